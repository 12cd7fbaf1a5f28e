"""Files as people save them, and files that are not games."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import euchre_sim
from euchre_sim.analysis.review.questions import questions
from euchre_sim.analysis.review.replay import scoresheets
from euchre_sim.formats.recorded.files import read_games
from tests.support.recorded import HANDS, deal, game, saved

GAME = game(deal(hands=HANDS, discard="9c"), players=["Zoë", {"name": "Bob", "id": "7"}, "Cy", "Dee"])
TEXT = json.dumps(GAME, indent=1, ensure_ascii=False)


def review(cli, content, name="game.egn"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return cli("review", name, "--quick", "--json")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252"])
def test_encodings_and_line_endings_read_the_same(cli, encoding):
    expected = review(cli, TEXT).json
    assert expected["games"][0]["players"] == ["Zoë", "Bob", "Cy", "Dee"]
    assert review(cli, TEXT.replace("\n", "\r\n").encode(encoding)).json == expected


def test_numbers_may_be_written_as_text_or_with_a_point(cli):
    (found,) = review(cli, json.dumps(game(deal(dealer="3"), start=(2.0, "3")))).json["games"]
    assert found["final_score"] == [2, 5]
    rules = review(cli, json.dumps(game(loner_march_score=5.0, winning_score=1.5e1))).json["games"][0]["rules"]
    assert (rules["lone_march_points"], rules["game_to"]) == (5, 15)
    assert "whole number" in review(cli, json.dumps(game(loner_march_score=4.5))).err


def test_version_one_keys_and_empty_cards(cli):
    old = deal()
    old["initialState"] |= {"kitty": ["9h", "Th", ""], "player_cards": [[], [], [], ["Jh", "Jd", "Ah", "Kh", "9c"]]}
    old["phases"][1]["initialLead"] = 0
    (found,) = review(cli, json.dumps(game(old) | {"version": "1.0.0"})).json["games"][0]["deals"]
    assert (found["points"], found["faults"], len(found["hands"][3])) == ([0, 2], [], 5)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "is empty"),
        ('{\n "deals": [\n  {,}]}', "line 3, column 4"),
        (TEXT[:200], "not valid JSON at line"),
        ('{"deals":\n' + "[" * 100_000, "nests more than 32 deep"),
        (TEXT.replace('"Friday"', '"Friday", "notes": ' + "[" * 31 + "]" * 31), "nests more than 32 deep"),
        (" " * (5 << 20) + TEXT, "limit of 4 MB"),
        ("[1]", "no EGN game"),
        ('{"fileType": "Euchre Match Notation", "deals": []}', "no EGN game"),
        (b"\x00\x0a\x14Euchre Game Notation\x12\x031.4\x1a\x81\x01", "it is damaged"),
        (b"\x01\x0a\x14Euchre Game Notation\x12\x031.4\x1a\x00\x01\x22", "it is damaged"),
        (json.dumps(game(deal(), "AbCd09==")), "packed deal at `$.deals[1]` is damaged"),
        (json.dumps(game(*[deal()] * 101)), "<= 100 at `$.deals`"),
        (json.dumps(game(deal(dealer=4))), "`$.deals[0].initialState.dealer`"),
        (TEXT.replace('"dealer": 3', '"dealer": ' + "9" * 5000), "initialState.dealer"),
        (json.dumps(game(deal("As \x1b[2J"))), "in `$.deals[0]` is no card"),
        (json.dumps(game(deal(calls="Knock"))), "'Knock' in `$.deals[0]` is no call"),
        (json.dumps(game(min_rank=7)), "min_rank` is 7, a variant"),
        (json.dumps(game(std="yes")), "ruleset.std` must be true or false"),
        (json.dumps(game(winning_score=10**9)), "winning_score` must be a whole number from 1 to 100"),
    ],
    ids=lambda value: str(value)[:24].encode("unicode_escape").decode(),
)
def test_a_bad_file_is_named_with_the_place(cli, content, words):
    finished = review(cli, content, "bad.egn")
    assert (finished.code, finished.out) == (2, "")
    assert "bad.egn" in finished.err
    assert words in finished.err
    assert "\x1b" not in finished.err


def test_a_comment_may_hold_a_line_break_and_nest_to_the_limit(cli):
    text = TEXT.replace('"Friday"', '"Fri\n\tday", "notes": ' + "[" * 30 + "]" * 30)
    assert review(cli, text).json["games"][0]["title"] == "Fri day"


def test_the_notation_of_version_1_6(cli):
    short = game(deal(calls="p p p o")) | {"version": "1.6.4"}
    short["metadata"]["teamNames"] = ["Aces", "Bowers"]
    finished = review(cli, json.dumps(short))
    (found,) = finished.json["games"]
    assert (found["final_score"], found["team_names"], finished.err) == ([0, 2], ["Aces", "Bowers"], "")
    assert "Aces 0, Bowers 2" in cli("review", "game.egn", "--quick").out
    for version in ("1.7", "1.10", 2):
        assert "is newer than the 1.6" in review(cli, json.dumps(short | {"version": version})).err


def test_odd_values_that_a_review_can_do_without_are_ignored(cli):
    odd = game(deal(initialLead=[1]), players=[{"name": "Ann", "id": 1.5, "playerIds": {"club": 7}}]) | {"games": 3}
    odd["metadata"]["teamNames"] = "AB"
    (found,) = review(cli, json.dumps(odd)).json["games"]
    assert (found["players"][0], found["final_score"], "team_names" in found) == ("Ann", [0, 2], False)


def test_the_formats_default_is_pointed_out(cli):
    for ruleset, said in (({}, True), ({"joker": True}, True), ({"std": True}, False), ({"std": False}, False)):
        review(cli, json.dumps(game(deal(), **ruleset)))
        assert ("Stick the dealer is the format's default" in cli("review", "game.egn", "--quick").out) is said


@pytest.mark.parametrize(("leader", "valued"), [(2, {0, 1, 2}), (1, set())])
def test_an_old_file_names_its_first_leader(tmp_path, leader, valued):
    """Bob is alone. The loner lead explains a lead by Cy, and no rule a lead by Bob."""
    hearts = {2: "9s Ks Ah | ", 1: "Ah 9s Ks | "}[leader]
    old = deal(hearts + "Jh Ts 9d | Jd Qc Td | Kh Ad Ac | Th Tc As", calls="Pass Order", is_alone=True)
    old["phases"][1]["initialLead"] = leader
    (found,) = scoresheets(read_games(saved(game(old), tmp_path / "old.egn")))[0].deals
    assert found.points == (0, 4)
    assert "leads first, as the record says" in found.notes[0]
    played = [each.positions[0] for each in questions(found, None)[0] if each.positions[0].decision == "play"]
    assert {found.record.player_in(position.seat) for position in played} == valued


def places_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places_in(value[key], (*path, key))


BUSY = json.loads(
    json.dumps(game(deal(hands=HANDS, discard="9c", isAlone=False, aloneDefender=-1), joker=True, go_under=True))
)
BUSY["deals"][0]["phases"][1]["initialLead"] = 0
BUSY["deals"][0]["phases"][0]["cardExchanges"] = []
BUSY["metadata"]["ruleset"] |= {"winning_score": 10, "num_deals": 0, "loner_lead": "LEFT_OF_LONER"}
ODD = [
    None,
    True,
    0,
    2,
    -1,
    1.5,
    "",
    "Xx",
    "Xt",
    "Jg",
    "B",
    "R",
    "Qh",
    "Jh",
    "Order",
    "s",
    "\ud800",
    [],
    {},
    ["Qh"],
    [[]],
]
ODD += [[{"receiver": 3, "cards": ["Qh", "Xx"]}], [{"sender": 0, "receiver": 9, "cards": ["As"]}]]


@settings(max_examples=200)
@given(st.lists(st.tuples(st.sampled_from([*places_in(BUSY)][1:]), st.sampled_from(ODD)), min_size=1, max_size=3))
@pytest.mark.filterwarnings("ignore::euchre_sim.errors.EuchreWarning")
def test_any_damaged_game_is_reviewed_or_refused(tmp_path, changes):
    data = json.loads(json.dumps(BUSY))
    for (*parents, key), value in sorted(changes, key=lambda change: -len(change[0])):
        holder = data
        for parent in parents:
            holder = holder[parent]
        holder[key] = value
    try:
        result = euchre_sim.review(saved(data, tmp_path / "game.egn"), quick=True, jobs=1)
    except euchre_sim.InputError as error:
        assert "game.egn" in str(error)  # noqa: PT017 - either outcome is right
    else:
        assert result.to_dict()["games"][0]["title"] in str(result)
