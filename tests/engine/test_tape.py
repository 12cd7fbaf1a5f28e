"""A tape gives exactly what the code that it was recorded from gives."""

import functools

import numpy as np
import pytest

import euchre_sim
from euchre_sim import Rules
from euchre_sim.engine import hand, tape
from euchre_sim.engine.bits import if_any, if_none, look_up, when
from euchre_sim.engine.cards import whole_suits
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import is_formula, play_hands, seated
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import HOUSE_RULES
from euchre_sim.players import bid_tables, catalogue
from euchre_sim.players.loading import load_strategy

EVERY_RULE = Rules(**dict.fromkeys(HOUSE_RULES, True))
PLAYERS = [name for name, player in catalogue.FIXED_PLAYERS.items() if is_formula(player.policies[Decision.PLAY])]


def contents(value):
    arrays = []
    return tape._shape(value, arrays), [array.tolist() for array in arrays]


@pytest.fixture
def both_ways(monkeypatch):
    """Runs a function without tapes and with them, and returns the tapes replayed."""

    def compare(function):
        replayed, replay = [], tape.Tape.replay
        tape._recorder.cache_clear()
        monkeypatch.setattr(tape, "ROWS_TO_RECORD", np.inf)
        plain = contents(function())
        monkeypatch.setattr(tape, "ROWS_TO_RECORD", 0)
        monkeypatch.setattr("euchre_sim.engine.replay._CHUNK_BYTES", 30_000)
        monkeypatch.setattr(tape.Tape, "replay", lambda *given: replayed.append(replay(*given)) or replayed[-1])
        assert contents(function()) == plain
        monkeypatch.setattr(tape.Tape, "replay", replay)
        return replayed

    return compare


@pytest.mark.parametrize("rules", [Rules(), EVERY_RULE], ids=["plain", "all rules"])
@pytest.mark.parametrize("player", PLAYERS)
def test_taped_hands_are_the_same_hands(both_ways, player, rules):
    seating = seated(load_strategy("aggressive"), load_strategy(f"standard:play={player}"))
    replayed = both_ways(lambda: play_hands(deal(keys_for(1, np.arange(5001)), rules), seating, rules))
    assert replayed[-1].finished


@pytest.mark.parametrize("size", [{"hands": 3001}, {"games": 101}], ids=["hands", "games"])
def test_tapes_and_tables_change_no_result_and_no_saved_hand(monkeypatch, tmp_path, size):
    def results(folder, rows):
        tape._recorder.cache_clear()
        monkeypatch.setattr(tape, "ROWS_TO_RECORD", rows)
        monkeypatch.setattr(bid_tables, "ROWS_TO_FILL", rows)
        run = euchre_sim.run("fitz", "standard", out=tmp_path / folder, jobs=1, **size)
        sweep = euchre_sim.sweep(param="order", values="20:23", hands=2000, jobs=1, no_save=True)
        return run.net_points, run.scan_hands().collect().rows(), sweep.to_dict()["points"]

    bid_tables._demand.cache_clear()
    assert results("plain", np.inf) == results("taped", 0)


def random_formula(seed):
    def formula(first, second, small):
        rng = np.random.default_rng(seed)
        sets, smalls = [first, second], [small]
        for _ in range(40):
            x, y = (sets[index] for index in rng.integers(max(len(sets) - 6, 0), len(sets), size=2))
            byte, number = smalls[rng.integers(len(smalls))], int(rng.choice([0, 1, 3, 0xFF00, 0xFFFF_FFFF]))
            wide = [x & y, x | y, x ^ y, x - y, -x, ~x, ~~x, x & number & 0xFF, number | x, x * number, x + number + 1]
            wide += [x & if_any(y), if_none(y) & x, x & when(byte > 3), x & ~y, x >> byte, x ^ x, np.maximum(x, y)]
            wide += [whole_suits(x ^ first) & 0x101, np.zeros_like(x) | y, byte.astype(np.uint32)]
            wide += [look_up(np.arange(9, dtype=np.uint32) ** 2, byte & 7), np.sign(x) & 2, np.sign(x) & y]
            wide += [~whole_suits(first), ~-x, -(np.uint32(3) << (x & 63)), ~(-byte).astype(np.uint32)]
            seat = ((byte + number % 7) & 3) + 1
            narrow = [(seat + 6) & 3, (seat + 6) & 7, (seat + 2) & 5, np.bitwise_count(x & 0xFF00_0000)]
            narrow += [byte << 3, byte >> 2, x.astype(np.uint8), (x == y).view(np.uint8), byte * (x > y)]
            sets.append(wide[rng.integers(len(wide))])
            smalls.append(narrow[rng.integers(len(narrow))])
        return (*sets[::3], *smalls[::5])

    return formula


@pytest.mark.parametrize("seed", range(30))
def test_simplifying_changes_no_result(both_ways, seed):
    rng = np.random.default_rng(seed)
    sets = rng.integers(1 << 32, size=(2, 1100), dtype=np.uint32) * (rng.random((2, 1100)) < 0.7)
    small, formula = rng.integers(12, size=1100, dtype=np.uint8), random_formula(seed)
    assert both_ways(lambda: tape.taped(formula, *sets, small))


@pytest.mark.parametrize(
    "peek",
    [
        lambda x: x.any(),
        lambda x: divmod(x, 2),
        lambda x: np.arange(9)[x],
        lambda x: x @ x,
        lambda x: bool(x[0]),
        lambda x: np.where(x, 1, 0),
        lambda x: np.array([x]),
        np.add.reduce,
    ],
)
def test_code_that_looks_at_the_data_runs_without_a_tape(both_ways, peek):
    def function(cards):
        return cards + np.uint32(np.sum(peek(cards)))

    assert not both_ways(lambda: tape.taped(function, np.arange(1, 9, dtype=np.uint32)))


def counts_its_rows(cards):
    return cards + np.arange(len(cards), dtype=np.uint32)


def changes_a_view(cards):
    copy = cards + 1
    suits = copy.view(np.uint8)
    suits &= 3
    return copy


def changes_an_alias(cards):
    found = alias = np.zeros(len(cards), np.uint32)
    alias |= cards
    return found ^ (cards >> 1)


def changes_its_argument(cards):
    cards ^= 1
    return cards + 1


@pytest.mark.parametrize("function", [counts_its_rows, changes_a_view, changes_an_alias, changes_its_argument])
def test_code_that_tracing_could_misread_gives_its_own_answer(monkeypatch, function):
    monkeypatch.setattr(tape, "ROWS_TO_RECORD", 0)
    for rows in (1, 2, 3000):
        given, plainly_given = (np.arange(rows, dtype=np.uint32) * 77 for _ in range(2))
        assert np.array_equal(tape.taped(function, given), function(plainly_given))
        assert np.array_equal(given, plainly_given)


def test_a_change_through_a_view_is_taped(both_ways):
    assert both_ways(lambda: tape.taped(changes_a_view, np.arange(2000, dtype=np.uint32)))


def test_a_fault_in_recording_is_not_hidden(monkeypatch):
    monkeypatch.setattr(tape, "ROWS_TO_RECORD", 0)
    monkeypatch.setattr(tape.Program, "_steps", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        tape.taped(lambda cards: cards + 1, np.arange(9))


@pytest.fixture
def recorded(monkeypatch):
    """The recorders that a test uses, which start afresh."""
    recorders = []
    made = functools.cache(lambda *key: recorders.append(tape._TapeRecorder(*key)) or recorders[-1])
    monkeypatch.setattr(tape, "_recorder", made)
    return recorders


def test_a_short_run_records_nothing(recorded):
    euchre_sim.run(hands=10_000, jobs=1, no_save=True)
    assert recorded
    assert not any(each.tape for each in recorded)


@pytest.mark.parametrize("size", [{"hands": 500_000}, {"games": 40_000}], ids=["hands", "games"])
def test_a_long_run_bids_and_plays_from_tapes(monkeypatch, recorded, size):
    monkeypatch.setattr(bid_tables, "ROWS_TO_FILL", 0)
    euchre_sim.run(jobs=1, no_save=True, **size)
    asked = []
    monkeypatch.setattr(hand, "_check", lambda choice, view, seating: asked.append(view.decision))
    euchre_sim.run(jobs=1, no_save=True, **{unit: count // 100 for unit, count in size.items()})
    assert not asked
