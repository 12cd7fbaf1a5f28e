import pickle

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from euchre_sim.engine.rules import Rules
from euchre_sim.errors import InputError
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
        ("trumps * 2 > 3", "'*' is out of place after 'trumps'"),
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


WORDS = "trumps right call upcard seat dealer next J 1 2.5 yes and or not in ( ) , + - = < '' é".split()  # noqa: SIM905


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
