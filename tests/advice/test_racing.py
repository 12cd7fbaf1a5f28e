from dataclasses import replace

import pytest

from euchre_sim.analysis.advice.advise import advise
from euchre_sim.analysis.advice.typed_position import TypedPosition
from euchre_sim.engine.rules import Rules
from euchre_sim.players.loading import load_strategy

QUICK = load_strategy("standard")
# Rule players that claim to be slow are raced as a network would be.
STANDARD, SLOW = [QUICK] * 4, [replace(QUICK, player=replace(QUICK.player, seconds=4e-6))] * 4
BID = TypedPosition("JH AH 9H AS TC", "KH", 1).read(Rules())
LEAD = TypedPosition("AS KS QD 9H TC", "KH", 1, bids="p,p,p,H").read(Rules())


def test_a_beaten_choice_is_dropped_and_the_best_gap_stays_nearly_as_sharp():
    raced, plain = (advise(BID, seating, precision=0.03) for seating in (SLOW, STANDARD))
    assert raced.ranking == plain.ranking == ["H alone", "H", "pass"]
    assert raced.layouts_of("pass") < raced.layouts / 2
    assert raced.layouts < 0.6 * plain.layouts  # without control variates it would take 0.75 at least
    assert raced.options[1].behind.margin < 1.2 * plain.options[1].behind.margin


def test_values_gaps_and_outcomes_agree_with_each_other_after_a_race():
    best, *others = advise(BID, SLOW, precision=0.03).options
    for option in others:
        assert option.behind.value == pytest.approx(best.net_points.value - option.net_points.value)
    shares = [share.value for share in best.outcomes.values()]
    nets = (4, 2, 1, -2, 0, 2, -1, -2, -4)
    assert sum(shares) == pytest.approx(1)
    assert sum(share * net for share, net in zip(shares, nets, strict=True)) == pytest.approx(best.net_points.value)


def test_threads_change_nothing():
    assert advise(LEAD, SLOW, effort=0.3, threads=3).options == advise(LEAD, SLOW, effort=0.3).options


def test_intervals_cover_after_dropping_and_control_variates():
    truth = advise(BID, STANDARD, layouts=150_000, seed=1000)
    races = [advise(BID, SLOW, effort=0.15, seed=seed) for seed in range(70)]
    assert all(len(race.playouts.results) > len(race.equals) > len(race.contenders()) for race in races)
    errors = {
        name: [(estimate(race).value - estimate(truth).value) / estimate(race).standard_error for race in races]
        for name, estimate in {
            "best": lambda advice: advice.option("H alone").net_points,
            "dropped": lambda advice: advice.option("pass").net_points,
            "gap": lambda advice: advice.gap("H alone", "H"),
            "gap to the dropped": lambda advice: advice.gap("H alone", "pass"),
        }.items()
    }
    spreads = {name: (sum(error**2 for error in each) / len(each)) ** 0.5 for name, each in errors.items()}
    assert spreads == pytest.approx(dict.fromkeys(errors, 1), abs=0.25)


def barely_clear(gap_of):
    """Advice in which that gap is clear at one look, but not at one of several."""
    looks = (advise(LEAD, STANDARD, layouts=400, seed=seed) for seed in range(100))
    return next(advice for advice in looks if 1 < gap_of(advice).value / (gap_of(advice).margin or 1) < 1.3)


def test_a_choice_is_not_dropped_on_a_gap_that_repeated_looks_could_explain():
    advice = barely_clear(lambda advice: advice.options[-1].behind)
    last = advice.ranking[-1]
    assert last not in (*advice.close, advice.rival)
    assert set(advice.equals[last]) & set(advice.contenders())


def test_a_choice_has_not_settled_on_a_bound_that_repeated_looks_could_explain():
    advice = barely_clear(lambda advice: advice.lead_over(advice.rival))
    highest = max(advice.gap(other, advice.rival).high for other in advice.ranking)
    assert not advice.has_settled(advice.rival, 1.01 * highest)
    assert advice.has_settled(advice.rival, 1.5 * highest)


def test_equal_cards_get_the_best_ones_value_with_an_interval_that_allows_for_picking_it():
    apart = advise(LEAD, STANDARD, layouts=200, among=["QD", "TC"])
    together = replace(apart, equals=dict.fromkeys(apart.equals, tuple(apart.equals)))
    best, values = apart.options[0].net_points, [option.net_points for option in together.options]
    assert apart.options[1].behind.margin > apart.options[1].behind.value > 0
    assert values[0] == values[1]
    assert values[0].value == best.value
    assert values[0].margin == pytest.approx(best.margin * 2.24 / 1.96, rel=0.01)
    assert together.options[1].behind.margin == 0
