"""Exported hands come back with the same points, however much of them a record leaves out."""

import json
import tempfile
import warnings
from dataclasses import replace
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import euchre_sim
from euchre_sim import Rules
from euchre_sim.analysis.review.questions import questions
from euchre_sim.analysis.review.replay import scoresheets
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import play_hands
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import HOUSE_RULES
from euchre_sim.formats.egn.schema import RULE_KEYS
from euchre_sim.formats.recorded.files import read_games
from euchre_sim.formats.recorded.game import RecordedGame
from euchre_sim.formats.recorded.writing import deal_from_play, egn_text, game_from_rows, write_game
from euchre_sim.players.loading import load_strategy
from tests.support.exported import exported_hands
from tests.support.recorded import NAMES, corpus, quickly, saved

RANDOM = "random:play=random"
ALL_RULES = Rules(**dict.fromkeys(HOUSE_RULES, True))
POINTS = st.integers(1, 8)
RULES = st.builds(
    Rules, **dict.fromkeys(HOUSE_RULES, st.booleans()), lone_march_points=POINTS, loner_euchred_points=POINTS
)
LENGTHS = st.sampled_from(
    [{"hands": 12}, {"games": 1}, {"games": 1, "hands_per_game": 8}, {"games": 1, "score": "3-7"}]
)


def points_in(rows):
    return [[row["points_a"], row["points_b"]] for row in rows]


@settings(max_examples=15)
@given(RULES, LENGTHS, st.sampled_from([RANDOM, "standard", "never"]), st.integers(0, 1000))
@example(ALL_RULES, {"games": 1, "game_to": 15}, RANDOM, 0)
def test_export_then_review_gives_the_same_points(rules, length, against, seed):
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("error", euchre_sim.EuchreWarning)
        run, file = Path(folder) / "run", Path(folder) / ("game.txt" if seed % 2 else "game.egn")
        result = euchre_sim.run(
            strategy="aggressive", against=against, rules=rules, seed=seed, out=run, jobs=1, **length
        )
        rows = result.scan_hands().collect().to_dicts()
        euchre_sim.export(run, file)
        (game,) = euchre_sim.review(file, quick=True).to_dict()["games"]
    assert [deal["points"] for deal in game["deals"]] == points_in(rows)
    assert [deal["dealer"] % 2 for deal in game["deals"]] == ["ab".index(row["dealer_team"]) for row in rows]
    assert not any(deal["faults"] for deal in game["deals"])
    assert game["finished"]


@pytest.fixture(scope="module")
def rare_hands(tmp_path_factory):
    """Rows and their file, with every house rule at work."""
    rows = exported_hands(RANDOM, "standard", hands=9000, rules=ALL_RULES)
    kinds = (
        lambda row: row["farmer"],
        lambda row: row["upcard"] == "BB",
        lambda row: row["lone_defender"],
        lambda row: row["discard"] == row["upcard"],
        lambda row: row["stuck"],
        lambda row: row["round"] == 1 and not row["alone"],
    )
    chosen = [row for kind in kinds for row in [*filter(kind, rows)][:8]]
    assert len(chosen) == 48
    path = tmp_path_factory.mktemp("egn") / "rare.egn"
    for file in (path, path.with_suffix(".txt")):
        write_game(game_from_rows(chosen, ALL_RULES, ("x: #" * 50, "standard")), file)
    return chosen, path


def test_rare_hands_come_back_whole(rare_hands, tmp_path):
    rows, path = rare_hands
    game = quickly(json.loads(path.read_text()), tmp_path)
    assert [deal["points"] for deal in game["deals"]] == points_in(rows)
    for row, found in zip(rows, game["deals"], strict=True):
        assert found["faults"] == []
        for seat in (1, 2, 3, 4):
            assert set(found["hands"][(found["dealer"] + seat) % 4]) == set(row[f"seat{seat}"].split())


def test_round_1_of_a_written_file_has_only_passes_and_orders(rare_hands):
    deals = json.loads(rare_hands[1].read_text())["deals"]
    assert {call for each in deals for call in each["phases"][0]["calls"][:4]} == {"Pass", "Order"}
    assert sum(each["initialState"]["upCard"] == "B" for each in deals) >= 8


def test_a_rule_that_egn_cannot_hold_is_not_dropped_in_silence(monkeypatch):
    game = RecordedGame(title="t", players=NAMES, rules=ALL_RULES, start=(0, 0), deals=(), to_score=True)
    with pytest.warns(euchre_sim.EuchreWarning, match="cannot hold the rule first-dealer"):
        egn_text(replace(game, rules=Rules(first_dealer="low-cut")))
    monkeypatch.delitem(RULE_KEYS, "go_under")
    with pytest.warns(euchre_sim.EuchreWarning, match="cannot hold the rule go-under"):
        egn_text(game)


def test_only_an_export_that_leaves_hands_out_unasked_says_so(cli):
    cli("run", "--games", 4, "--out", "games", "--jobs", 1)
    assert cli("export", "games", "whole.egn", "--game", 1).err == ""
    assert "the run has more" in cli("export", "games", "first.egn").err
    for hands, cut_short in ((100, False), (102, True)):
        cli("run", "--hands", hands, "--out", hands, "--jobs", 1)
        assert ("the run has more" in cli("export", hands, f"{hands}.txt").err) == cut_short


def test_paper_says_all_that_egn_does(rare_hands):
    (egn,), (paper,) = read_games(rare_hands[1]), read_games(rare_hands[1].with_suffix(".txt"))
    assert (paper.rules, paper.ends_at, paper.start) == (egn.rules, egn.ends_at, egn.start)
    for ours, theirs in zip(
        *(scoresheets([replace(game, deals=game.deals[::3])])[0].deals for game in (paper, egn)), strict=True
    ):
        assert (ours.points, ours.faults, ours.known.hands) == (theirs.points, (), theirs.known.hands)
        assert (ours.known.plays, ours.known.discard) == (theirs.known.plays, theirs.known.discard)


@pytest.mark.parametrize("left_out", ["the swap", "what was taken", "what was given"])
def test_a_swap_is_worked_out_from_the_hand_as_dealt(rare_hands, tmp_path, left_out):
    rows, path = rare_hands
    data = json.loads(path.read_text())
    swapped = [(row, each) for row, each in zip(rows, data["deals"], strict=True) if row["farmer"]][:8]
    for row, each in swapped:
        farmer = (each["initialState"]["dealer"] + row["farmer"]) % 4
        each["initialState"]["playerCards"][farmer] = row[f"seat{row['farmer']}"].replace("BB", "B").split()
        gave, took = each["phases"][0]["cardExchanges"]
        each["phases"][0]["cardExchanges"] = {"the swap": [], "what was taken": [gave], "what was given": [took]}[
            left_out
        ]
    saved(data | {"deals": [each for _, each in swapped]}, tmp_path / "game.egn")
    swaps = []
    for (row, _), found in zip(swapped, scoresheets(read_games(tmp_path / "game.egn"))[0].deals, strict=True):
        assert (list(found.points), found.faults) == ([row["points_a"], row["points_b"]], ())
        for question in questions(found, None)[0]:
            assert question.choice in question.positions[0].choices
            if question.positions[0].decision == "swap" and question.choice != "pass":
                swaps.append(set(question.choice.split()) == set(row["farmer_gave"].split()))
    assert len(swaps) >= 4
    assert all(swaps)


def test_every_kind_of_decision_is_found_again(rare_hands):
    sheet = scoresheets(read_games(rare_hands[1]))[0]
    asked = [question for each in sheet.deals for question in questions(each, None)[0]]
    assert {each.positions[0].decision for each in asked} == {"swap", "bid", "discard", "defend_alone", "play"}
    assert all(each.choice in each.positions[0].choices for each in asked)


def test_written_files_pass_the_schema(rare_hands, tmp_path):
    validator = jsonschema.Draft7Validator(json.loads((corpus() / "egn-schema-v1.json").read_text()))
    validator.validate(json.loads(rare_hands[1].read_text()))
    for options in ({"hands": 5}, {"games": 1, "hands_per_game": 3}):
        rows = exported_hands("never", "never", **options)
        write_game(game_from_rows(rows, Rules(), ("a", "b")), tmp_path / "thrown.egn")
        validator.validate(json.loads((tmp_path / "thrown.egn").read_text()))


@pytest.mark.parametrize(("blanks", "listed"), [(0, False), (1, False), (1, True), (3, False), (9, False)])
def test_what_is_left_out_is_worked_out_or_left_open_but_never_guessed(rare_hands, tmp_path, blanks, listed):
    rows, path = rare_hands
    data, rng = json.loads(path.read_text()), np.random.default_rng(blanks)
    every = 4 if blanks > 3 else 1  # such deals have thousands of readings each
    rows, data["deals"] = rows[::every], data["deals"][::every]
    for each in data["deals"]:
        if not listed:
            del each["initialState"]["playerCards"]
            each["phases"][0].pop("discard", None)
        tricks = each["phases"][1]["tricks"]
        for place in rng.choice(5 * len(tricks[0]), blanks, replace=False):
            tricks[place % 5][place // 5] = "Xx"
    deals = quickly(data, tmp_path)["deals"]
    for row, found in zip(rows, deals, strict=True):
        assert [fault["kind"] for fault in found["faults"]] in ([], ["unknown_cards"])
        assert found["points"] == ([0, 0] if found["faults"] else [row["points_a"], row["points_b"]])
        for seat in (1, 2, 3, 4):
            assert set(found["hands"][(found["dealer"] + seat) % 4]) <= set(row[f"seat{seat}"].split())
    unscored = sum(bool(found["faults"]) for found in deals)
    assert unscored == 0 if listed or not blanks else 0 < unscored <= (len(deals) / 2 if blanks == 1 else len(deals))


@pytest.mark.parametrize("rules", [Rules(), ALL_RULES])
def test_tables_played_one_at_a_time_are_written_too(rules, tmp_path):
    seating = [load_strategy(name) for name in ("never", RANDOM, "cautious", "never")][:: 1 if rules.benny else -1]
    play = play_hands(deal(keys_for(1, np.arange(3000)), rules), seating, rules)
    rows = np.concatenate(
        [np.flatnonzero(play.contract.farmer)[:3], np.flatnonzero(~play.contract.made)[:3], range(20)]
    )
    deals = [deal_from_play(play.take(np.array([row])), dealer=0) for row in rows]
    recorded = RecordedGame(
        title="t", players=NAMES, rules=replace(rules, hands_per_game=100), start=(0, 0), deals=deals, to_score=False
    )
    game = quickly(json.loads(egn_text(recorded)), tmp_path)
    assert [deal["points"][0] - deal["points"][1] for deal in game["deals"]] == play.net_points(4)[rows].tolist()
    assert not any(deal["faults"] for deal in game["deals"])
