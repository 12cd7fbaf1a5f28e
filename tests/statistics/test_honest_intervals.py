"""Over many seeds, the stated error matches the spread that is seen."""

import numpy as np
import pytest

import euchre_sim
from euchre_sim.analysis.summary import Setup, summarise
from euchre_sim.engine.rules import Rules
from euchre_sim.players.loading import load_strategy
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.measures import run_measures
from euchre_sim.simulation.runner import play_match
from euchre_sim.stats.metrics import Tally
from euchre_sim.stats.sums import Sums

MEASURES = run_measures(Rules())
QUICK = {"jobs": 1, "no_save": True}


def samples(match, count):
    return np.concatenate([MEASURES.samples(results) for results in play_match(match, Block(0, count))])


def figures(match, some_samples):
    summary = summarise(Setup.from_match(match), Tally(MEASURES.names, Sums.of(some_samples)))
    a, b = summary.teams.values()
    games = summary.games
    of_games = [games.win_rate, games.hands_per_game, games.first_dealer_win_rate] if games else []
    return summary.net_points, summary.dealer_net_points, summary.rates.euchred, a.calls, b.march, *of_games


def assert_honest(estimates, tolerance):
    values = np.array([estimate.value for estimate in estimates])
    stated = np.mean([estimate.margin for estimate in estimates]) / 1.96
    assert values.std(ddof=1) / stated == pytest.approx(1, abs=tolerance)
    assert np.mean([estimate.low <= values.mean() <= estimate.high for estimate in estimates]) > 0.88


@pytest.mark.parametrize("strategy", ["standard", "fitz"])
def test_hands_over_many_seeds(strategy):
    teams = load_strategy(strategy), load_strategy("standard")
    matches = [Match(*teams, Rules(), seed) for seed in range(150)]
    for estimates in zip(*(figures(match, samples(match, 1000)) for match in matches), strict=True):
        assert_honest(estimates, tolerance=0.2)


@pytest.mark.parametrize("strategy", ["standard", "fitz"])
def test_games_over_many_stretches(strategy):
    match = Match(load_strategy(strategy), load_strategy("standard"), Rules(), 0, in_games=True)
    for estimates in zip(*(figures(match, some) for some in np.split(samples(match, 40_000), 200)), strict=True):
        assert_honest(estimates, tolerance=0.18)


def test_stopping_when_sure_stays_honest():
    runs = [euchre_sim.run(precision=0.045, seed=seed, jobs=1, no_save=True) for seed in range(100)]
    assert all(0.035 < run.net_points.margin <= 0.045 for run in runs)
    assert sum(run.net_points.side_of(0) != 0 for run in runs) <= 11  # the truth is zero, and five are expected
    assert_honest([run.net_points for run in runs], tolerance=0.25)


@pytest.mark.parametrize(
    ("precision", "figure"),
    [
        (0.025, lambda **options: euchre_sim.compare("fitz", "ohio", **options).pairs[0].net_points),
        (0.012, lambda **options: euchre_sim.sweep("call", values=12, **options).points[0].net_points),
        (0.04, lambda **options: euchre_sim.effect("benny", **options).change.dealer_net_points),
    ],
    ids=["compare", "sweep", "effect"],
)
def test_an_experiment_that_stops_when_sure_stays_honest(monkeypatch, precision, figure):
    monkeypatch.setattr("euchre_sim.analysis.experiments.sweep.typical_hands", lambda *_: [])
    monkeypatch.setattr("euchre_sim.analysis.experiments.sweep.rematch", lambda *_: None)
    estimates = [figure(precision=precision, seed=seed, **QUICK) for seed in range(60)]
    assert all(0.7 * precision < estimate.margin <= precision for estimate in estimates)
    assert_honest(estimates, tolerance=0.3)
