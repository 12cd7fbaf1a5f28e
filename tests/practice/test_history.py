"""The history of drills, and the progress that it shows."""

import json
import multiprocessing
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import euchre_sim
from euchre_sim.analysis.drills.progress import progress_of
from euchre_sim.storage.drill_history import DrillAnswer, add_answer, history_path, read_answers

FORMAT_1 = Path(__file__).with_name("drills-format-1.json")
FIRST = read_answers(FORMAT_1)[0]


def answers(costs, kind="bid", origin="new"):
    start = datetime(2026, 1, 5, tzinfo=UTC)
    return [
        DrillAnswer.of(
            FIRST, time=start + timedelta(hours=4 * number), kind=kind, origin=origin, missed=cost > 0, cost=cost
        )
        for number, cost in enumerate(costs)
    ]


def test_a_history_in_format_1_is_read(cli):
    record = cli("drill", "--progress", "--history", FORMAT_1, "--json").json
    assert (record["questions"], record["missed"], record["repeats"]) == (3, 1, 1)
    assert [(week["week"], week["questions"]) for week in record["weeks"]] == [("2026-03-02", 2), ("2026-03-09", 1)]
    assert record["cost"]["value"] == pytest.approx(0.2)


def test_an_empty_record_prints_and_plots_and_writes_no_history(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    assert "No question has been answered" in cli("drill", "--progress", "--plot", tmp_path / "empty.png").out
    assert (tmp_path / "empty.png").stat().st_size
    assert history_path(None) == tmp_path / "data" / "drills.json"
    assert not (tmp_path / "data").exists()


def add_ten(path):
    for answer in answers([0.0] * 10):
        add_answer(path, answer)


def test_two_drills_at_once_lose_no_answer(tmp_path):
    path = tmp_path / "new folder" / "drills.json"
    other = multiprocessing.get_context().Process(target=add_ten, args=[path])
    other.start()
    add_ten(path)
    other.join()
    assert len(read_answers(path)) == 20


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("my shopping list", "is not a history of drills"),
        (FORMAT_1.read_text()[:200], "is not a history of drills"),
        (json.dumps({"format": 2, "sessions": []}), "newer euchre-sim"),
    ],
)
def test_any_other_file_is_refused_and_kept(tmp_path, text, message):
    (path := tmp_path / "notes.txt").write_text(text)
    for use in (lambda: add_answer(path, FIRST), lambda: euchre_sim.drill(history=path, progress=True)):
        with pytest.raises(euchre_sim.InputError, match=message):
            use()
    assert path.read_text() == text


def costs(dice, count, miss_rate):
    return [dice.expovariate(2) * (dice.random() < miss_rate) for _ in range(count)]


def test_an_improvement_is_claimed_when_it_is_real_and_seldom_otherwise():
    dice, kinds = random.Random(1), ("bid", "discard", "lead", "play")
    steady = [progress_of([a for kind in kinds for a in answers(costs(dice, 60, 0.5), kind)]) for _ in range(300)]
    assert sum(bool(record.improved) for record in steady) <= 0.025 * len(steady)  # fails without the correction
    assert sum(record.cost.low <= 0.25 <= record.cost.high for record in steady) >= 0.92 * len(steady)
    assert progress_of(answers(costs(dice, 100, 0.7) + costs(dice, 100, 0.1), "lead")).improved == ["lead"]


def test_no_improvement_comes_of_easier_kinds_of_repeats_or_of_starting_with_ones_own_mistakes():
    hard, easy = [0.9, 1.0] * 20, [0.0, 0.1] * 20
    assert not progress_of(answers(hard) + answers(easy, "discard")).improved
    assert not progress_of(answers(hard) + answers(easy, origin="repeat")).improved
    assert not progress_of(answers(hard, origin="game") + answers(easy)).improved
