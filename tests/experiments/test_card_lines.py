"""Lines of card play found by search: leaks, learned lists, and `by-the-book`."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest

import euchre_sim
from euchre_sim import Rules
from euchre_sim.analysis.lines import leaks
from euchre_sim.analysis.lines.cards.searches import CardLeaks
from euchre_sim.analysis.lines.editing import tests_of as conditions_of
from euchre_sim.players import catalogue
from euchre_sim.players.lines.layering import layers_of, with_lines
from euchre_sim.players.loading import load_strategy
from euchre_sim.simulation.match import Match
from euchre_sim.simulation.sides import sides

QUICK = {"jobs": 1, "no_save": True}


def net_points(strategy, hands=40_000):
    return euchre_sim.run(strategy, hands=hands, seed=5, **QUICK).net_points


def beside_the_place(line):
    return [test for test in conditions_of(line.condition) if not test.startswith("place")]


@pytest.mark.parametrize(
    ("of", "habit"),
    [
        ("play", 'plays = ["highest_winner if place = 4 and partner_winning"]'),
        ("play", 'leads = ["low_side if role = maker and trumps >= 3 and right"]'),
        ("discard", 'discards = ["ace if trumps >= 3"]'),
    ],
)
def test_a_planted_habit_comes_first_and_the_claimed_gain_holds_on_fresh_deals(cli, monkeypatch, of, habit):
    monkeypatch.setattr(leaks, "MAX_LEAKS", 2)
    Path("leaky.toml").write_text(f'base = "standard"\n{habit}')
    found = euchre_sim.leaks("leaky.toml", of=of, hands=8_000, to="mended.toml", **QUICK)
    leaky, mended, first = net_points("leaky.toml"), net_points("mended.toml"), found.leaks[0]
    assert first.gain.high > 0.8 * -leaky.value > sum(leak.gain.value for leak in found.leaks[1:])
    assert mended.value - leaky.value >= 0.8 * -leaky.value
    assert mended.value - leaky.value == pytest.approx(found.gain.value, abs=1.5 * found.gain.margin)
    assert first.now != first.example.card
    assert {first.now, first.example.card} <= {*first.example.hand}
    assert all(len(beside_the_place(line)) <= 3 for line in layers_of(load_strategy("mended.toml")).lists[of][:1])
    assert (found["of"], found.table().height) == (of, len(found.leaks))
    assert "On the table" in str(found)


@pytest.mark.usefixtures("cli")
def test_each_line_changes_and_gains_what_two_whole_runs_say():
    lines = ["lowest if place = 2 and trump_led", "top_trump if place = 1 and alone", "singleton if trick >= 3"]
    rules, standard = Rules(defend_alone=True), load_strategy("standard")
    match, runs = Match(standard, load_strategy("aggressive"), rules, 0), []
    for count in range(len(lines) + 1):
        run = euchre_sim.run(with_lines(standard, plays=lines[:count]), "aggressive", hands=1000, rules=rules, jobs=1)
        runs.append(
            run.scan_hands()
            .filter(dealer_team="a")
            .select("plays", net=pl.col("points_a") - pl.col("points_b"))
            .collect()
        )
    changes = CardLeaks([match], "play").changes(match, next(sides(match, np.arange(500))), lines)
    for (rows, gains), before, after in zip(changes, runs, runs[1:], strict=False):
        assert rows.tolist() == (before["plays"] != after["plays"]).arg_true().to_list() != []
        assert gains.tolist() == (after["net"] - before["net"]).gather(rows).to_list()


@pytest.mark.usefixtures("cli")
def test_a_mend_leaves_lines_about_the_score_in_front_and_drops_those_that_it_kills():
    at_nine, habit, other = "highest_winner if us = 9", "highest_winner if place = 4 and partner_winning", "boss"
    start, line = with_lines(load_strategy("standard"), plays=[habit, at_nine, other]), "lowest if partner_winning"
    _, mended = CardLeaks([Match(start, start, Rules(), 0)], "play").mended([line])
    assert [each.text for each in layers_of(mended).plays] == [at_nine, line, other]


def test_where_narrows_every_line(monkeypatch):
    monkeypatch.setattr(leaks, "MAX_LEAKS", 2)
    where = "alone and role = defender"
    found = euchre_sim.leaks("standard:play=random", of="play", where=where, hands=12_000, **QUICK)
    assert [where in leak.line for leak in found.leaks] == [True, True]
    assert {(leak.example.role, leak.example.alone) for leak in found.leaks} == {("defender", True)}


@pytest.mark.parametrize("of", ["discard", "play"])
def test_too_few_hands_find_nothing(of):
    assert euchre_sim.leaks(of=of, hands=2, **QUICK).leaks == []
    assert euchre_sim.tune(lines=2, of=of, hands=2, **QUICK).lines == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("leaks", "--of", "plays"), "Did you mean 'play'"),
        (("leaks", "--of", "discard", "--where", "trick = 2"), "never came to"),
        (("tune", "--of", "play"), "--lines 10"),
    ],
)
def test_a_question_without_an_answer_says_why(cli, monkeypatch, arguments, words):
    monkeypatch.setattr("euchre_sim.analysis.decisions.sampling._PILOT_SECONDS", 0.001)
    refused = cli(*arguments, "--no-save")
    assert (refused.code, words in refused.err) == (2, True)


@pytest.mark.usefixtures("cli")
def test_a_few_learned_lines_win_back_half_of_what_a_beginner_loses():
    found = euchre_sim.tune("three.toml", strategy="standard:play=beginner", lines=3, of="play", hands=6_000, **QUICK)
    assert [line.text for line in layers_of(load_strategy("three.toml")).plays] == found.lines
    assert len(found.lines) == len(found.sentences) == 3
    assert found.gain.high > -found.before.net_points.value / 2
    assert found.net_points.low < net_points("three.toml").value < found.net_points.high
    assert "Otherwise, play as beginner does." in str(found)


def test_by_the_book_is_fifteen_short_lines_and_nearly_as_good_as_standard():
    layers = layers_of(load_strategy(catalogue.preset_path("by-the-book")))
    lines = [*layers.leads, *layers.plays, *layers.discards]
    assert (layers.base.play, len(lines), max(len(beside_the_place(line)) for line in lines)) == ("beginner", 15, 2)
    assert net_points("standard:play=by-the-book").low > -0.035
