import numpy as np
import pytest

from euchre_sim.display.wording import percent, points
from euchre_sim.stats.estimates import (
    Estimate,
    difference,
    level_for,
    mean,
    proportion,
    rate,
    ratio,
    t_quantile,
)
from euchre_sim.stats.sums import Sums

FIRST, SECOND = np.eye(2)


def with_ones(values):
    return Sums.of(np.column_stack([values, np.ones(len(values))]))


@pytest.mark.parametrize(
    ("degrees", "level", "tabled"),
    [
        (1, 0.95, 12.706),
        (2, 0.95, 4.303),
        (9, 0.95, 2.262),
        (30, 0.99, 2.750),
        (120, 0.95, 1.980),
        (10**6, 0.95, 1.960),
    ],
)
def test_t_quantiles_match_the_tables(degrees, level, tabled):
    assert t_quantile(degrees, level) == pytest.approx(tabled, abs=1e-3)


def test_a_mean_is_the_textbook_one_and_a_ratio_over_ones_is_the_same():
    values = np.array([2, 4, 4, 4, 5, 5, 7, 9])
    for estimate in (mean(8, values.sum(), (values**2).sum()), ratio(with_ones(values), FIRST, SECOND)):
        assert estimate.value == 5
        assert estimate.margin == pytest.approx(2.3646 * values.std(ddof=1) / 8**0.5, rel=1e-4)


def test_wilsons_interval_has_a_width_with_no_hits():
    assert vars(proportion(0, 100)) == pytest.approx({"value": 0, "low": 0, "high": 0.03699}, abs=1e-5)
    assert vars(proportion(30, 100)) == pytest.approx({"value": 0.3, "low": 0.21895, "high": 0.39585}, abs=1e-5)
    assert rate(with_ones(np.zeros(100)), FIRST, SECOND).high == pytest.approx(0.03699, abs=1e-5)


def test_a_rate_is_no_surer_for_counting_each_trial_twice():
    trials = np.column_stack([np.arange(100) < 30, np.ones(100)])
    once, twice = (rate(Sums.of(trials * copies), FIRST, SECOND) for copies in (1, 2))
    assert vars(twice) == pytest.approx(vars(once))


def test_equal_samples_look_exact_only_without_a_step():
    sums = with_ones(np.zeros(1000))
    assert ratio(sums, FIRST, SECOND).margin == 0
    assert ratio(sums, FIRST, SECOND, step=1).margin == pytest.approx(3.84 / 1000, rel=0.01)


def test_a_paired_difference_cancels_shared_luck():
    luck, gain = np.arange(200) % 17, np.arange(200) % 2
    first, second, ones = np.eye(3)
    paired = difference(Sums.of(np.column_stack([luck + gain, luck, np.ones(200)])), (first, ones), (second, ones))
    assert vars(paired) == pytest.approx(vars(mean(200, 100, 100)))


def test_too_little_gives_nulls():
    one_has_calls = Sums.of(np.array([[1, 2], [0, 0], [0, 0]]))
    for estimate in (mean(1, 3, 9), proportion(1, 1), rate(one_has_calls, FIRST, SECOND)):
        assert estimate == -estimate == Estimate(None, None, None)
        assert estimate.side_of(0) == 0


def test_sums_merge_exactly():
    samples = np.arange(60).reshape(20, 3) % 7
    merged, whole = Sums.of(samples[:7]) + Sums.of(samples[7:]), Sums.of(samples)
    assert merged.count == 20
    assert np.array_equal(merged.products, whole.products)


def test_levels():
    assert level_for(5) == pytest.approx(0.99)


def test_figures_show_the_digits_that_the_interval_supports():
    assert points(Estimate.around(0.123456, 0.0042)) == "+0.123 ± 0.004"
    assert points(Estimate.around(-0.00001, 0.05)) == "+0.00 ± 0.05"
    assert percent(Estimate.around(0.12345, 0.0012)) == "12.35% ± 0.12"
    assert percent(proportion(0, 100)) == "0.0% (0.0 to 3.7)"


def test_an_estimate_formats_like_a_number_and_prints_to_its_precision():
    estimate = Estimate.around(0.123456, 0.0042)
    assert (f"{estimate:.1%}", f"{estimate:+8.2f}", float(estimate)) == ("12.3%", "   +0.12", 0.123456)
    assert str(estimate) == f"{estimate}" == "0.123 ± 0.004"
    assert estimate.standard_error == pytest.approx(0.0042 / 1.96, rel=1e-4)
    assert (str(Estimate()), f"{Estimate():.2f}") == ("–", "nan")
