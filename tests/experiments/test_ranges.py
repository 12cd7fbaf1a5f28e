import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from euchre_sim.errors import InputError
from euchre_sim.formats.counts import MAX_POINTS, parse_values

THOUSANDTHS = st.integers(-1_000_000, 1_000_000)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("16:19", [16, 17, 18, 19]),
        ("16:21:2", [16, 18, 20]),
        (" −1 .. +1 ", [-1, 0, 1]),
        ("1 to 3", [1, 2, 3]),
        ("0:0.3:.1", [0, 0.1, 0.2, 0.3]),
        ("22, NEVER; 18 18.0,20:21", [18, 20, 21, 22, "never"]),
        (2.5, [2.5]),
        (range(3), [0, 1, 2]),
        (np.arange(0, 0.35, 0.1), [0, 0.1, 0.2, 0.3]),
        ([False, True], ["false", "true"]),
    ],
)
def test_values_as_people_give_them(typed, values):
    assert parse_values(typed, "--values") == values


@pytest.mark.parametrize(
    "typed",
    ["", ",", "3:1", "1:3:0", "1:3:-1", "1:", "1:2:3:4", "16-30", "nan", "0:inf", "0:1:1e-9", "0:1e99", "1e999", []],
)
def test_nonsense_is_refused(typed):
    with pytest.raises(InputError, match="--values"):
        parse_values(typed, "--values")


def test_the_limit_is_exact_and_holds_for_endless_input():
    assert len(parse_values(f"1:{MAX_POINTS}", "--values")) == MAX_POINTS
    for typed in (f"0:{MAX_POINTS}", "1:600,601:1200", itertools.count(), "1," * 10**6):
        with pytest.raises(InputError, match="limit of 1,000"):
            parse_values(typed, "--values")


@given(THOUSANDTHS, st.integers(1, 10_000), st.integers(0, 50), st.data())
def test_a_range_has_both_ends_and_even_steps(first, step, steps, data):
    last = first + step * steps + data.draw(st.integers(0, step - 1))
    values = parse_values(f"{first / 1000}:{last / 1000}:{step / 1000}", "--values")
    assert values == [(first + step * index) / 1000 for index in range(steps + 1)]


@given(st.lists(THOUSANDTHS, min_size=1), st.sampled_from([",", " ", ", ", ";"]))
def test_a_list_reads_the_same_in_any_order_as_text_or_numbers(thousandths, separator):
    numbers = [each / 1000 for each in thousandths]
    as_text = parse_values(separator.join(map(str, numbers)), "--values")
    assert as_text == parse_values(numbers, "--values") == sorted(set(numbers))


@given(st.text() | st.text("0123456789:.,-+e "))
def test_any_text_gives_a_bounded_list_or_a_clear_error(text):
    try:
        values = parse_values(text, "--values")
    except InputError:
        return
    assert 1 <= len(values) <= MAX_POINTS
    assert parse_values(values, "--values") == values
