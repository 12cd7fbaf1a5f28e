import pickle
import random

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from euchre_sim.engine.cards import CARD_BITS
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import InputError
from euchre_sim.formats.condition_text import parse_condition
from euchre_sim.formats.conditions import Kind
from euchre_sim.players.catalogue import standard_count
from euchre_sim.players.facts import FACTS, condition_at
from euchre_sim.players.situations import check_can_fit

RNG = np.random.default_rng(0)
VALUES = {
    **{name: RNG.integers(5, size=200, dtype=np.uint8) for name in ("trumps", "aces", "seat", "maker", "upcard_rank")},
    **{name: RNG.random(200) < 0.5 for name in ("right", "left", "trump_ace")},
    "role": RNG.integers(3, size=200, dtype=np.uint8),
    "us": np.full(200, np.nan),
}
ROWS = [{name: FACTS[name].shown(values[row]) for name, values in VALUES.items()} for row in range(200)]


@pytest.mark.parametrize(
    ("typed", "in_python"),
    [
        ("trumps >= 3 and aces >= 1", "trumps >= 3 and aces >= 1"),
        ("RIGHT AND NOT Left Or aces == 2", "(right and not left) or aces == 2"),
        ("not (right or left) and seat <> 2", "not (right or left) and seat != 2"),
        ("seat in (1, 3)", "seat in (1, 3)"),
        ("seat not in [1, 3] and trumps + aces in (2, 4)", "seat not in (1, 3) and trumps + aces in (2, 4)"),
        ("upcard = J or upcard = 10", "upcard_rank in 'JT'"),
        ("upcard in (jack, “Queen”, t) and upcard_rank ≠ nine", "upcard_rank in 'JQT'"),
        ("upcard < J or Q <= upcard", "upcard_rank != 'J'"),
        ("“trump ≥ 3”", "trumps >= 3"),
        ("aces – trumps < -1", "aces - trumps < -1"),
        ("trumps - (aces - 1) => 2.5", "trumps - aces + 1 >= 2.5"),
        ("1 < trumps ≤ 3", "1 < trumps <= 3"),
        ("right + left + trump ace >= 2", "right + left + trump_ace >= 2"),
        ("right = no & trump-ace = True", "not right and trump_ace"),
        ("role = maker or maker = dealer or seat = maker", "role == 'maker' or maker == 4 or seat == maker"),
        ("role != ‘partner’", "role != 'partner'"),
        ("us = 9 or us != 9 or us not in (1, 2) or us + aces < 99 or right", "right"),
        ("3 in (trumps, aces)", "trumps == 3 or aces == 3"),
        ("trumps = 3-4 or right", "3 <= trumps <= 4 or right"),
        ("seat in 1-2 and upcard not in (9, Q–K)", "seat in (1, 2) and upcard_rank in 'TJA'"),
        ("us != 3-4 or 3 × trumps - aces * 2 > 4", "3 * trumps - 2 * aces > 4"),
        ("not us < 5 and 1 = 1", "True"),
    ],
)
def test_a_condition_means_what_it_says_on_arrays_and_on_columns(typed, in_python):
    condition = pickle.loads(pickle.dumps(condition_at("lead", typed)))
    expected = [bool(eval(in_python, {}, row)) for row in ROWS]
    assert np.broadcast_to(condition.holds(VALUES.get), len(ROWS)).tolist() == expected
    table = pl.DataFrame(ROWS, schema_overrides={"us": pl.Int64})
    assert table.with_columns(fits=condition.expression())["fits"].to_list() == expected


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("trmups >= 3", "Did you mean 'trumps'?"),
        ("trumps >= and aces = 1", "'and' is out of place after 'trumps >='"),
        ("trumps >= 3 aces = 1", "'aces' is out of place after 'trumps >= 3'"),
        ("trumps / 2 > 3", "'/' is out of place after 'trumps'"),
        ("trumps * aces > 3", "a whole number from 1 to 20"),
        ("trumps >= 3-4", "3-4 is a range, so it goes with ="),
        ("us = 9-6", "Put the lower end first"),
        ("upcard = A-Q", "Put the lower end first"),
        ("trumps = 3-4 + aces", "A range is two plain numbers"),
        ("us - them = -1-2", "A range is two plain numbers"),
        ("trumps = yes", "Compare this one with a number"),
        ("(trumps >= 3", "a bracket is missing"),
        ("trumps >=", "a fact or a value is missing"),
        ("aces", "as in aces = 1"),
        ("seat = 1 or 3", "A number is not a yes or no"),
        ("upcard = 8", "Choose from: 9, T, J, Q, K, A, BB"),
        ("call = nxt", "Did you mean 'next'?"),
        ("call > next", "no order"),
        ("crossing", "Write call = crossing"),
        ("call + 1 = 2", "not a number"),
        ("(aces > 1) + 1 = 2", "Only facts and numbers"),
        ("role = maker", "role is known only once trump is named"),
        ("__import__('os').system('ls')", "out of place"),
        (" ", "empty"),
        ("(" * 21 + "right" + ")" * 21, "at most 20 deep"),
        ("not " * 200 + "right", "at most 20 deep"),
        ("right or " * 200, "at most 1,000 characters"),
    ],
)
def test_a_slip_is_named(typed, words):
    with pytest.raises(InputError) as refusal:
        condition_at("bid", typed)
    assert words in str(refusal.value)


def random_sum(rng):
    """The same as typed and in Python. It begins with a fact, so that it cannot be taken for a range."""
    text = rng.choice(["trumps", "aces", "seat", "2 * trumps", "aces * 3", "-aces"])
    for _ in range(rng.choice([0, 0, 1, 2])):
        text += rng.choice([" + ", " - "]) + rng.choice(["trumps", "aces", "right", "1", "(aces - left)", "2 * left"])
    return text


def random_test(rng):
    """A condition as typed, and as Python, which is the independent evaluator."""
    total, other, low, sign = (
        random_sum(rng),
        random_sum(rng),
        rng.randrange(4),
        rng.choice(["<", "<=", ">", ">=", "!="]),
    )
    high, word = low + rng.randrange(3), rng.choice(["in", "not in"])
    first, last = sorted(rng.sample(range(6), 2))
    ranks = "9TJQKA"
    return rng.choice(
        [
            (flag := rng.choice(["right", "left"]), flag),
            (f"{total} {sign} {other}",) * 2,
            (f"{low} {sign} {total} <= {high}",) * 2,
            (f"{total} = {low}", f"{total} == {low}"),
            (f"{total} = {low}-{high}", f"{low} <= {total} <= {high}"),
            (f"{low}-{high} != {total}", f"not {low} <= {total} <= {high}"),
            (f"{low} {word} ({total}, {other})",) * 2,
            (f"{total} {word} ({low}, {other}, {high})",) * 2,
            (f"{total} {word} (0, {low}-{high})", f"{total} {word} (0, *range({low}, {high + 1}))"),
            (f"upcard {sign} {ranks[first]}", f"'{ranks}'.index(upcard_rank) {sign} {first}"),
            (f"upcard {word} ({ranks[first]}-{ranks[last]})", f"upcard_rank {word} '{ranks[first : last + 1]}'"),
            (f"role {word} (maker, defender)", f"role {word} ('maker', 'defender')"),
        ]
    )


def random_condition(rng, depth=3):
    if depth == 0 or rng.random() < 0.3:
        typed, in_python = random_test(rng)
        return typed, f"({in_python})"
    form = rng.choice(["{} and {}", "{} or {}", "not {} and {}", "not ({} or {})", "({} or {})"])
    return tuple(map(form.format, random_condition(rng, depth - 1), random_condition(rng, depth - 1)))


def test_random_conditions_agree_with_python():
    rng, table = random.Random(0), pl.DataFrame(ROWS, schema_overrides={"us": pl.Int64})
    for typed, in_python in (random_condition(rng) for _ in range(150)):
        condition, code = condition_at("lead", typed), compile(in_python, "", "eval")
        expected = [bool(eval(code, {}, row)) for row in ROWS]
        assert np.broadcast_to(condition.holds(VALUES.get), len(ROWS)).tolist() == expected, typed
        assert table.with_columns(fits=condition.expression())["fits"].to_list() == expected, typed


CARD = Kind(str, tuple(CARD_BITS))
COLUMNS = {"kitty": Kind(str), "plays": Kind(str, ordered=True), "upcard": CARD, "card": CARD}
COLUMNS["upcard_rank"] = FACTS["upcard_rank"].kind


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("JH in kitty", [True, False, False]),
        ("10c not in kitty", [True, False, True]),
        ("JH in (kitty, plays)", [True, True, False]),
        ("kitty = '9C JH AS'", [True, False, False]),
        ("plays = 'KH QH TH 9H'", [False, False, True]),
        ("upcard in (JD, A)", [True, True, False]),
        ("upcard not in (JD, A)", [False, False, True]),
        ("card = upcard", [False, True, False]),
    ],
)
def test_cards_are_found_in_a_tables_columns(typed, expected):
    table = pl.DataFrame(
        {
            "kitty": ["JH AS 9C", "AS TC 9C", "AS KC 9C"],
            "plays": ["9H TH QH KH", "JH QH TH 9H", "KH QH TH 9H"],
            "upcard": ["JD", "AD", "JS"],
            "upcard_rank": ["J", "A", "J"],
            "card": ["9H", "AD", "KH"],
        }
    )
    assert table.select(parse_condition(typed, COLUMNS).expression()).to_series().to_list() == expected


@pytest.mark.parametrize(
    ("typed", "offer"),
    [("kitty = JH", "JH in kitty"), ("kitty != JH", "JH in kitty"), ("card in kitty", "JH in kitty")],
)
def test_a_list_of_cards_is_not_compared_with_one_card(typed, offer):
    with pytest.raises(InputError, match=offer):
        parse_condition(typed, COLUMNS)


WORDS = "trumps right call upcard seat dealer next J 1 2.5 yes and or not in ( ) , + - * = < '' é".split()  # noqa: SIM905


@given(st.lists(st.sampled_from(WORDS), max_size=9))
def test_any_words_are_read_or_refused(words):
    try:
        condition = condition_at("lead", " ".join(words))
    except InputError:
        return
    assert condition.holds(lambda name: np.zeros(2, bool if FACTS[name].kind.type is bool else np.uint8)).dtype == bool


@pytest.mark.parametrize(
    ("moment", "typed", "rules", "fits"),
    [
        ("bid", "top_trumps = 3 and trump_king and trump_nine and upcard = Q and round = 1", {}, True),
        ("bid", "trumps = 4 and aces = 2", {}, False),
        ("bid", "right and round = 1 and upcard = J and not dealer", {}, False),
        ("bid", "upcard = BB", {}, False),
        ("bid", "upcard = BB and top_trumps = 4", {"benny": True}, True),
        ("bid", "us = 9 and them = 6 and trumps = 0", {"game_to": 10}, True),
        ("bid", "us = 9", {"game_to": 5}, False),
        ("bid", "us = 9", {}, False),
        ("lead", "dealer", {}, False),
        ("lead", "dealer and trumps = 0 and round = 1", {"loner_lead": True}, True),
        ("made", "role = defender", {}, False),
    ],
)
def test_a_condition_that_nothing_fits_is_refused_without_a_deal(moment, typed, rules, fits):
    arguments = condition_at("lead", typed), moment, Rules(**rules), standard_count()
    if fits:
        check_can_fit(*arguments, in_games="game_to" in rules)
    else:
        with pytest.raises(InputError, match="No hand can fit"):
            check_can_fit(*arguments, in_games="game_to" in rules)
