"""Lines found by search: leaks, learned lists, and adapting to a change."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import euchre_sim
from euchre_sim.analysis.experiments import adapting
from euchre_sim.analysis.lines import leaks
from euchre_sim.analysis.lines.bids import searches
from euchre_sim.analysis.lines.bids.gains import VERBS, line_of
from euchre_sim.analysis.lines.bids.searches import BidLeaks
from euchre_sim.analysis.lines.editing import shortenings
from euchre_sim.players.lines.layering import layers_of, with_lines
from euchre_sim.players.lines.text import parse_line
from euchre_sim.players.loading import load_strategy, without_base

QUICK = {"jobs": 1, "no_save": True}
PLANTED = 'base = "tuned"\nbids = ["pass if round = 1 and dealer and upcard = J and count < 29.5"]'


@pytest.fixture(autouse=True)
def few_hands_probed(monkeypatch):
    monkeypatch.setattr(searches, "_MOST_PROBED", 16)


def net_points(strategy, hands=100_000):
    return euchre_sim.run(strategy, hands=hands, seed=5, **QUICK).net_points


def suspect(monkeypatch, *lines):
    example = leaks.Example(seat=1, round=1, hand=[], upcard="9H", bid="H")
    suspects = [leaks.Suspect(line=line, now="pass", example=example) for line in lines]
    monkeypatch.setattr(BidLeaks, "suspects", lambda *_: suspects)


def test_a_line_that_only_mends_a_dropped_one_is_dropped_too(monkeypatch):
    lines = "pass if round = 1 and dealer", "bid if seat = 2 and trumps >= 1"
    suspect(monkeypatch, *lines)
    both = [with_lines(load_strategy("tuned"), lines[:count]) for count in (1, 2)]
    assert net_points(both[1], 20_000).low > net_points(both[0], 20_000).high
    assert euchre_sim.leaks("tuned", hands=20_000, **QUICK).leaks == []


def test_a_planted_leak_comes_first_and_its_line_wins_the_cost_back(cli, monkeypatch):
    monkeypatch.setattr(leaks, "MAX_LEAKS", 2)
    Path("leaky.toml").write_text(PLANTED)
    found = cli(
        "leaks", "--strategy", "leaky.toml", "--hands", "40k", "--to", "mended.toml", "--jobs", 1, "--json"
    ).json
    first = found["leaks"][0]
    assert (first["now"], first["example"]["seat"], first["example"]["upcard"][0]) == ("pass", 4, "J")
    sound, leaky = net_points("tuned").value, net_points("leaky.toml").value
    assert net_points(with_lines(load_strategy("leaky.toml"), [first["line"]])).value - leaky >= 0.8 * (sound - leaky)
    gain = found["gain"]
    assert gain["value"] == pytest.approx(sum(leak["gain"]["value"] for leak in found["leaks"]))
    assert net_points("mended.toml").value - leaky == pytest.approx(gain["value"], abs=gain["high"] - gain["low"])


def test_python_code_has_leaks_too(cli, monkeypatch):
    monkeypatch.setattr(leaks, "MAX_LEAKS", 1)
    Path("mute.py").write_text("def bid(view):\n    return 'pass'\n")
    shown = cli("leaks", "--strategy", "mute.py", "--hands", 3000, "--to", "mended.toml", "--jobs", 1)
    assert "In front of mute.py, 1 line would gain" in shown.out
    assert net_points("mended.toml", 4000).low > net_points("mute.py", 4000).high


def test_a_mended_file_never_replaces_its_base(cli):
    Path("leaky.toml").write_text(PLANTED)
    assert cli("leaks", "--strategy", "leaky.toml", "--to", "./leaky.toml").code == 2
    assert Path("leaky.toml").read_text() == PLANTED


def test_screening_lets_worthless_lines_through_no_more_often_than_it_says(monkeypatch):
    """Against itself on other deals a line gains just what it gains without the change, so all advice is false."""
    lines = ["order if trumps >= 3", "call next if trumps >= 2", "order if dealer and trumps >= 2"]
    suspect(monkeypatch, *lines)
    monkeypatch.setattr(leaks, "measure", _on_unshared_deals(leaks.measure))
    advised = [
        euchre_sim.effect("against=standard", adapt="a", strategy="cautious", hands=1000, seed=seed, **QUICK).advice
        for seed in range(30)
    ]
    assert sum(map(bool, advised)) <= 3


def _on_unshared_deals(measure):
    return lambda search, matches, *rest: measure(
        search, [replace(m, seed=m.seed + 1000 * n) for n, m in enumerate(matches)], *rest
    )


def test_a_change_that_changes_nothing_needs_no_advice_though_the_strategy_leaks(cli):
    shown = cli("effect", "against=standard", "--adapt", "a", "--strategy", "never", "--hands", 4000, "--jobs", 1)
    assert "never need change nothing" in shown.out


def test_advice_for_a_mute_partner_gains_what_it_claims(monkeypatch):
    monkeypatch.setattr(leaks, "MAX_LEAKS", 1)
    (advice,) = euchre_sim.effect("partner=never", adapt="a", strategy="tuned", hands=40_000, **QUICK).advice
    advised = with_lines(load_strategy("tuned"), [advice.line])

    def gain(partner):
        runs = (euchre_sim.run(each, partner=partner, hands=100_000, seed=5, **QUICK) for each in (advised, "tuned"))
        return np.subtract(*(run.net_points.value for run in runs))

    assert gain("never") == pytest.approx(advice.gain.value, abs=2 * advice.gain.margin)
    assert gain("never") > gain("tuned")


@pytest.mark.filterwarnings("ignore:.*never acts in shorter")
def test_a_learned_list_is_short_and_improves_when_it_may_grow(cli):
    common = ("--hands", "16k", "--jobs", 1, "--json", "--no-save")
    two = cli("tune", "--lines", 2, "--to", "two.toml", *common).json
    assert len(two["lines"]) == 2
    lines, whole = [parse_line("bid", line) for line in two["lines"]], net_points("two.toml", 100_000).value
    assert whole == pytest.approx(two["net_points"]["value"], abs=0.025)
    for place, line in enumerate(lines):
        for shorter in shortenings(line):
            others = with_lines(without_base("shorter"), [*lines[:place], shorter, *lines[place + 1 :]])
            assert net_points(others, 100_000).value < whole
    three = cli("tune", "--lines", 3, "--strategy", "two.toml", *common).json
    assert (len(three["lines"]), three["gain"]["low"] > 0) == (3, True)


def test_the_search_writes_lines_plainly():
    tests = ["aces >= 1", "aces <= 1", "right"]
    assert line_of(VERBS[1], [2, 4], tests).text == "order if seat in (2, 4) and aces = 1 and right"


def test_once_both_adapt_timid_teams_throw_in_less_and_seeds_agree(monkeypatch):
    monkeypatch.setattr(adapting, "FITS", 3)
    monkeypatch.setattr(adapting, "_ROUNDS", 2)
    teams = {"strategy": "cautious", "against": "cautious", "hands": 20_000, **QUICK}
    fixed = euchre_sim.effect("stick-the-dealer", **teams)
    runs = [euchre_sim.effect("stick-the-dealer", adapt="both", seed=seed, **teams) for seed in range(2)]
    assert runs[0].without_rule.rates.thrown_in.high < fixed.without_rule.rates.thrown_in.low
    assert runs[0].adapted.further_gain.keys() == {"without_rule", "with_rule"}
    one, other = (run.change.dealer_net_points for run in runs)
    assert abs(one.value - other.value) < np.hypot(one.margin, other.margin)


@pytest.mark.parametrize("base", ["mute.py", "expert:score=false,play=beginner", "standard:order=30"])
def test_an_improved_list_keeps_its_base(cli, base):
    Path("mute.py").write_text("def bid(view):\n    return 'pass'\n")
    Path("mine.toml").write_text(f'base = "{base}"\nbids = ["order if trumps = 0"]')
    Path("better").mkdir()
    assert cli("tune", "--lines", 1, "--strategy", "mine.toml", "--hands", 600, "--to", "better/mine.toml").code == 0
    improved = layers_of(load_strategy("better/mine.toml"))
    assert "order if trumps = 0" not in map(str, improved.bids)
    assert improved.base.definition == load_strategy(base).definition
