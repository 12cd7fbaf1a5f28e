import csv
import datetime

import polars as pl
import pytest

import euchre_sim
from euchre_sim.analysis.advice import answer

PLAYERS = {"strategy": "standard", "against": "standard", "play": "standard"}
FLAGS = [word for name, value in PLAYERS.items() for word in (f"--{name}", value)]
QUIZ = """Who;Cards;Upcard;Seat;Round;Bids;Score;Choice;best
Ann;JH AH 9H AS 10C;KH;1;;;;order;?
Bob;JD QD AS KS 9C;9H;1;2;;9-9;next;
=Cy;AS KS QD 9H TC;KH;1;;p,p,p,H;;Q♦;
Dee;AS KS QD 9H;KH;1;;;;;
Eve;AS KS QD 9H TC;KH;1;;;12-3;;
Fay;AS KS QD 9H TC;KH;1;;;;spades;
Gus;AS KS QD 9H TC;;dealer;;;;;
"""


@pytest.fixture
def quiz(tmp_path):
    (tmp_path / "quiz.csv").write_text(QUIZ, "utf-8-sig")
    return tmp_path / "quiz.csv"


def test_each_row_is_valued_as_hand_would_and_a_bad_row_stops_nothing(cli, quiz, tmp_path):
    finished = cli("positions", quiz, *FLAGS, "--hands", 300, "--jobs", 1, "--out", "quiz", "--json")
    rows = finished.json["positions"]
    assert (finished.code, [row["row"] for row in rows]) == (0, [1, 2, 3, 4, 5, 6, 7])
    lead = euchre_sim.hand("AS KS QD 9H TC", "KH", 1, bids="p,p,p,H", hands=300, **PLAYERS).to_dict()
    assert [rows[2][key] for key in ("best", "clear", "options")] == [lead["best"], lead["clear"], lead["options"]]
    for row, choice in zip(rows, ("H", "D", "QD"), strict=False):
        assert row["cost"] == next(option["behind"] for option in row["options"] if option["choice"] == choice)
    assert [row["ranked_by"] for row in rows[:2]] == ["net_points", "win"]
    faults = ["five cards", "is over", "not a choice", "no upcard"]
    assert [fault in row["error"] for fault, row in zip(faults, rows[3:], strict=True)] == [True] * 4

    assert cli("report", "quiz", "--json").json == finished.json
    assert "3 positions valued, and 4 refused" in cli("report", "quiz").out
    cli("export", "quiz", "valued.csv")
    with (tmp_path / "valued.csv").open(encoding="utf-8-sig") as file:
        exported = list(csv.DictReader(file))
    assert (exported[0]["Who"], exported[0]["given_best"], exported[0]["best"]) == ("Ann", "?", rows[0]["best"])
    assert exported[2]["Who"] == "'=Cy"


def test_a_frame_is_valued_to_the_precision_asked_with_any_columns_carried_along():
    frame = pl.DataFrame({"cards": [["JH", "AH", "9H", "AS", "TC"]], "upcard": ["KH"], "seat": [3.0]})
    frame = frame.with_columns(day=datetime.date(2026, 1, 2), gap=float("nan"))
    found = euchre_sim.positions(frame, precision=0.04, jobs=1, **PLAYERS)
    assert 0.035 < max(option.net_points.margin for option in found.positions[0].options) <= 0.04
    assert found.table("options")["day"].to_list() == ["2026-01-02"] * 3
    assert found.to_dict()["positions"][0]["cost"] is None


def test_a_stopped_table_goes_on_and_a_changed_one_is_another_setting(tmp_path, monkeypatch):
    frame = pl.DataFrame({"cards": ["JH AH 9H AS TC"] * 3, "upcard": ["KH"] * 3, "seat": [1, 2, 3]})
    options, value, asked = {"hands": 200, "jobs": 1, "out": tmp_path / "out", **PLAYERS}, answer.consult, []

    def consult(position, *arguments, **more):
        asked.append(position.seat)
        if len(asked) == 3:
            raise KeyboardInterrupt
        return value(position, *arguments, **more)

    monkeypatch.setattr(answer, "consult", consult)
    monkeypatch.setattr(answer, "_SECONDS_A_TASK", 0.001)
    with pytest.raises(KeyboardInterrupt):
        euchre_sim.positions(frame, **options)
    assert [row.row for row in euchre_sim.positions(frame, **options).positions] == [1, 2, 3]
    assert asked == [1, 2, 3, 3]
    with pytest.raises(euchre_sim.InputError, match="other settings"):
        euchre_sim.positions(frame.reverse(), **options)


def test_exported_card_decisions_are_positions(tmp_path):
    decisions = euchre_sim.decisions(of="play", hands=200, jobs=1, defend_alone=True, **PLAYERS)
    euchre_sim.export(decisions.folder, tmp_path / "cards.parquet", table="cards")
    cards = pl.read_parquet(tmp_path / "cards.parquet").rename({"card": "choice"}).gather_every(40)
    found = euchre_sim.positions(cards, hands=150, jobs=1, defend_alone=True, **PLAYERS)
    assert [row.error for row in found.positions] == [None] * len(cards)
    assert all(row.cost.value >= 0 for row in found.positions)


@pytest.mark.parametrize(
    ("text", "message"), [("cards,seat\nJH,1\n", "no column upcard"), ("cards,upcard,seat\n", "no rows")]
)
def test_a_table_that_holds_no_positions_is_refused(cli, tmp_path, text, message):
    (tmp_path / "bad.csv").write_text(text)
    finished = cli("positions", "bad.csv")
    assert (finished.code, message in finished.err) == (2, True)
