"""Over many seeds, the stated error matches the spread that is seen."""

import numpy as np
import pytest

import euchre_sim
from euchre_sim.analysis.summary import DEALER_NET_POINTS, GAME_FIGURES, NET_POINTS, RATES, TEAM_FIGURES
from euchre_sim.engine.rules import Rules
from euchre_sim.players.loading import load_strategy
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.tally import samples
from euchre_sim.stats.sums import Sums

FIGURES = [NET_POINTS, DEALER_NET_POINTS, RATES["euchred"], TEAM_FIGURES["a"]["calls"], TEAM_FIGURES["b"]["march"]]


def assert_honest(estimates, tolerance):
    values = np.array([estimate.value for estimate in estimates])
    stated = np.mean([estimate.margin for estimate in estimates]) / 1.96
    assert values.std(ddof=1) / stated == pytest.approx(1, abs=tolerance)
    assert np.mean([estimate.low <= values.mean() <= estimate.high for estimate in estimates]) > 0.88


@pytest.mark.parametrize("strategy", ["standard", "fitz"])
def test_hands_over_many_seeds(strategy):
    teams = load_strategy(strategy), load_strategy("standard")
    tallies = [Sums.of(samples(Match(*teams, Rules(), seed), Block(0, 1000))) for seed in range(150)]
    for figure in FIGURES:
        assert_honest([figure.of(tally) for tally in tallies], tolerance=0.2)


@pytest.mark.parametrize("strategy", ["standard", "fitz"])
def test_games_over_many_stretches(strategy):
    match = Match(load_strategy(strategy), load_strategy("standard"), Rules(), 0, in_games=True)
    tallies = [Sums.of(stretch) for stretch in np.split(samples(match, Block(0, 40_000)), 200)]
    for figure in [*FIGURES, *GAME_FIGURES.values()]:
        assert_honest([figure.of(tally) for tally in tallies], tolerance=0.18)


def test_stopping_when_sure_stays_honest():
    runs = [euchre_sim.run(precision=0.045, seed=seed, jobs=1, no_save=True) for seed in range(100)]
    assert all(0.035 < run.net_points.margin <= 0.045 for run in runs)
    assert sum(run.net_points.side_of(0) != 0 for run in runs) <= 11  # the truth is zero, and five are expected
    assert_honest([run.net_points for run in runs], tolerance=0.25)
