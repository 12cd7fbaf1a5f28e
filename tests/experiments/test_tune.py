import shlex
from pathlib import Path

import pytest

import euchre_sim
from euchre_sim.analysis.tuning import advantages
from euchre_sim.analysis.tuning.counts import best_thresholds
from euchre_sim.analysis.tuning.tuner import default_deals
from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.rules import HOUSE_RULES, Rules
from euchre_sim.players.catalogue import PRESETS
from euchre_sim.players.loading import load_strategy, with_settings
from euchre_sim.simulation.match import Block, Match
from tests.support.agreement import agree

QUICK = {"jobs": 1, "no_save": True}


def test_tuning_fitz_gains_what_it_claims_in_round_numbers(tmp_path):
    file = tmp_path / "mine.toml"
    result = euchre_sim.tune(file, strategy="fitz", against="fitz", hands=30_000, **QUICK)
    assert result.gain.low > 0.03
    assert agree(result.net_points, euchre_sim.run(file, "fitz", hands=50_000, seed=1, **QUICK).net_points)
    assert load_strategy(file).point_count.settings == result.settings
    assert {change["setting"].partition(".")[0] for change in result.changes} >= {"order", "call_alone", "trump"}
    assert all(change["after"] == "never" or change["after"] % 0.5 == 0 for change in result.changes)


@pytest.mark.parametrize("rules", [Rules(), Rules(stick_the_dealer=True, canadian_loner=True, farmers_hand=True)])
@pytest.mark.parametrize("turn", [0, 1, 3, 4, 7])
def test_the_gain_foreseen_for_a_turn_is_the_gain_in_play(monkeypatch, rules, turn):
    monkeypatch.setattr(advantages, "_ONE_SLIP_IN", 2**31)
    start, against = load_strategy("trump-count:order=4,call=4"), load_strategy("cautious:play=beginner")
    # Without this, the two crossing suits can tie, and which is called depends on how the suits are turned.
    start = with_settings(start, {"crossing": -5})
    evidence = advantages.Advantages(rules)
    evidence.gather(Match(start, against, rules, 0), Block(0, 4000))
    fit = best_thresholds(start.point_count, evidence.by_turn()[turn], step=1000)
    keys = start.point_count.threshold_keys(*BID_TURNS[turn][1:])
    silent = with_settings(start, dict.fromkeys(keys, "never"))
    best, passing = (
        euchre_sim.run(each, against, hands=8000, rules=rules, **QUICK).net_points.value * 8000
        for each in (with_settings(start, fit.moved), silent)
    )
    if rules.stick_the_dealer and turn == 7:
        assert fit.moved.keys() <= {"call_alone.seat4"}
        assert best >= passing
    else:
        assert fit.gain == pytest.approx(best - passing, abs=1e-6)


def test_the_command_in_the_file_makes_it_again_and_edits_are_kept(cli):
    options = "--strategy", "ohio:play=beginner", "--benny", "--seed", 2, "--hands", 200
    assert cli("tune", "--to", "mine.toml", *options).code == 0
    file = Path("mine.toml")
    text = file.read_text()
    assert load_strategy(file).play == "beginner"
    command = shlex.split(text.splitlines()[0].partition("euchre-sim")[2])
    assert cli(*command, "--to", file).code == 0
    assert file.read_text() == text
    file.write_text(text + "# my note\n")
    refused = cli("tune", "--to", file)
    assert (refused.code, file.read_text()) == (2, text + "# my note\n")
    assert "--overwrite" in refused.err


def test_slow_players_get_fewer_deals():
    standard, own = load_strategy("standard"), load_strategy(play)
    assert (
        10_000 < default_deals(Match(standard, own, Rules(), 0)) < default_deals(Match(standard, standard, Rules(), 0))
    )


def play(view):
    return view.legal[0]


@pytest.mark.parametrize(
    ("arguments", "words"), [("--strategy random", "no point-count settings"), ("--to mine.txt", ".toml")]
)
def test_wrong_input_is_named(cli, arguments, words):
    finished = cli("tune", *arguments.split())
    assert finished.code == 2
    assert words in finished.err


def test_tuned_beats_fitz_by_a_twentieth_of_a_point():
    assert euchre_sim.run("tuned", "fitz", hands=500_000, seed=1, **QUICK).net_points.low > 0.05


def test_ten_rules_are_ten_and_beat_the_best_point_count():
    assert len(euchre_sim.strategies("ten-rules").bids) == 10
    assert euchre_sim.run("ten-rules", "tuned", hands=400_000, seed=1, **QUICK).net_points.low > 0


def test_tuned_wins_games_under_every_house_rule_at_once():
    run = euchre_sim.run("tuned", "standard", games=6000, **dict.fromkeys(HOUSE_RULES, True), **QUICK)
    assert run.games["win_rate"].low > 0.5


@pytest.mark.parametrize("other", sorted(PRESETS.keys() - {"tuned", "fitz"}))
def test_tuned_beats_every_other_point_count(other):
    assert euchre_sim.run("tuned", other, hands=50_000, seed=1, **QUICK).net_points.low > 0


@pytest.mark.parametrize("idle", ["--game-to 5", "--strategy standard:score.donate=false"])
def test_a_warning_advises_no_flag_that_tune_lacks(cli, idle):
    warning = cli("tune", "--hands", 20, "--no-save", *idle.split()).err
    assert "has no effect" in warning
    assert "--games" not in warning
