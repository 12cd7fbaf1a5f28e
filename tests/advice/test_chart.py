import csv
import math
import re

import numpy as np
import pytest

import euchre_sim
from euchre_sim.analysis.chart.sheet import _Claim, check_entries, entry_rows
from euchre_sim.analysis.chart.values import HOLDINGS, GroupDealer, GroupRow, HandGroup, Situation, Survey
from euchre_sim.analysis.matchup import Matchup
from euchre_sim.analysis.odds.win_chances import Stakes, win_chances
from euchre_sim.display.chart import needs as shown
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.games import Standing
from euchre_sim.engine.hand import play_hands
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.players.loading import load_strategy
from euchre_sim.simulation.endings import ended
from euchre_sim.stats.estimates import Estimate
from tests.support.positions import table_with

PLAYERS = {"strategy": "standard", "against": "standard", "play": "standard"}
STANDARD = (load_strategy("standard"),) * 4


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("chart")


@pytest.fixture(scope="module")
def chart(folder):
    return euchre_sim.chart(**PLAYERS, hands="120k", jobs=1, stick_the_dealer=True, canadian_loner=True, out=folder)


def needs(rows, **where):
    return {row["needs"] for row in rows if where.items() <= row.items()}


def entries_of(survey):
    return list(entry_rows(survey.value_groups(), survey.dealer.sizes, survey.stakes.a_point))


def survey_of(situation, seating=STANDARD, rules=None, standing=None, hands=100_000):
    rules, players = rules or Rules(), tuple(np.roll(seating, 1 - situation.seat))
    stakes = Stakes.in_points(rules)
    if standing:
        stakes = Stakes.in_wins(win_chances(seating, rules, standing, hands=5000), standing, situation.seat)
    return Survey(situation, Matchup(players, rules, standing, seed=0), stakes, hands)


@pytest.mark.parametrize(
    ("situation", "cards", "upcard", "benny", "group"),
    [
        (Situation(1, "order", "low"), "JH JD 9H AS KS", "TH", False, HandGroup("RLx", 1, 2)),
        (Situation(1, "next", "not jack"), "JH AD AH AS 9C", "TH", False, HandGroup("LA", 2, 0)),
        (Situation(4, "order", "jack"), "9H AS KS QS 9C", "JH", False, HandGroup("Rx", 1, 2)),
        (Situation(3, "crossing", "any"), "JC AS KS QS 9D", "JH", False, HandGroup("Lxxx", 0, 2)),
        (Situation(2, "order", "ace"), "BB JD 9H AS 9C", "AH", True, HandGroup("BLx", 1, 1)),
    ],
)
def test_hands_are_grouped_as_players_think(situation, cards, upcard, benny, group):
    dealer = GroupDealer(situation, Rules(benny=benny))
    table = table_with({situation.seat: cards}, upcard, benny=benny)
    assert dealer.groups[dealer.groups_of(table.deal)[0]] == group
    assert dealer.sizes.sum() == len(situation.upcards) * math.comb(23 + benny, 5)


def test_a_groups_value_is_the_average_of_its_hands_in_an_ordinary_run():
    situation = Situation(3, "order", "low")
    seating = (STANDARD[0], STANDARD[0], load_strategy("never"), STANDARD[0])
    deals = deal(keys_for(3, np.arange(600_000)), Rules())
    deals = deals.take(np.flatnonzero(np.isin(deals.upcard, situation.upcards)))
    play = play_hands(deals, seating, Rules())
    reached = (play.contract.round != 1) | (play.contract.maker > 2)
    groups, nets = GroupDealer(situation, Rules()).groups_of(deals)[reached], play.net_points(3)[reached]
    errors = []
    for index, row in enumerate(survey_of(situation, seating, hands=150_000).value_groups()):
        real, passing = nets[groups == index], row.passing
        if len(real) > 200 and row.layouts > 50:
            errors.append(
                (passing.value - real.mean()) / math.hypot(passing.margin / 1.96, real.std() / len(real) ** 0.5)
            )
    assert len(errors) > 30
    assert abs(np.mean(errors)) < 0.55
    assert np.std(errors) < 1.4


def test_the_line_is_drawn_where_following_it_gains_most():
    def rung(aces, voids, size, gain):
        place = {"seat": 1, "round": 1, "call": "order", "upcard": "low", "trumps": "Rx"}
        values = dict.fromkeys(("passing", "with_partner", "alone"), Estimate())
        gains = {"bid_gain": Estimate.around(gain, 0.02), "alone_gain": Estimate.around(-1, 0.1)}
        return GroupRow(**place, side_aces=aces, voids=voids, layouts=100, **values, **gains), size

    def bid_row(*ladder):
        return next(entry_rows(*zip(*ladder, strict=True), 1))

    ladder = [rung(0, 0, 9, -0.3), rung(0, 1, 9, -0.2), rung(0, 2, 1, 0.1), rung(1, 0, 9, -0.1), rung(1, 1, 9, 0.2)]
    assert (bid_row(*ladder)["needs"], bid_row(*ladder)["clear"]) == ("Av", True)
    assert bid_row(*ladder[:3])["needs"] == "vv"
    assert bid_row(*ladder[:2])["needs"] == "never"
    assert bid_row(rung(0, 1, 9, -0.2), rung(1, 1, 9, 0.2))["needs"] == "A"
    assert not bid_row(rung(0, 1, 9, -0.01), rung(1, 1, 9, 0.2))["clear"]


def test_values_come_from_play_and_not_from_the_bidders_thresholds():
    rows = list(entries_of(survey_of(Situation(1, "order", "low"), (load_strategy("never"),) * 4, hands=40_000)))
    assert needs(rows, trumps="RLx", alone=False) == {"any"}
    assert needs(rows, trumps="none", alone=False) == {"never"}


def test_the_score_moves_the_line():
    situation = Situation(4, "order", "low")
    assert needs((entries_of(survey_of(situation, hands=40_000))), trumps="RLxx", alone=True) == {"any"}
    needing_one = entries_of(survey_of(situation, standing=Standing(9, 9), hands=40_000))
    assert needs(needing_one, trumps="RLxx", alone=True) == {"never"}


def checked(survey):
    entries = {(entry.trumps, entry.alone): entry for entry in entries_of(survey)}
    entries["xxx", False].needs = "any"  # as it is on average, by too little for a small survey to show
    check_entries(list(entries.values()), survey)
    return entries


def test_any_and_never_are_said_only_if_the_likeliest_exception_agrees():
    entries = checked(survey_of(Situation(1, "order", "low"), hands=300_000))
    cells = ("xxxxx", False), ("xxx", False), ("RL", False), ("none", False)
    assert [shown(entries[cell]) for cell in cells] == ["any", "most", "few", "–"]
    small = entries["xxx", False]
    assert (small.needs, small.exception.split()[-2:]) == ("any", ["JS", "JC"])
    advice = euchre_sim.hand(small.exception, upcard=small.exception_upcard, seat=1, hands=4000, **PLAYERS)
    best, second = advice.options[:2]
    assert best["choice"] == "pass"
    assert float(second["behind"]) == pytest.approx(small.exception_gain.value, abs=2 * small.exception_gain.margin)


def test_noise_alone_names_no_exception_and_too_few_deals_prove_nothing(monkeypatch):
    rng = np.random.default_rng(0)
    endings = np.flatnonzero(np.abs(ended(Rules()).net_points(1)) == 1)
    monkeypatch.setattr(
        "euchre_sim.analysis.chart.values.after_each_bid",
        lambda tables, bids, _: rng.choice(endings, (len(bids), len(tables.deal))),
    )
    entries = checked(survey_of(Situation(1, "order", "ace"), hands=60_000)).values()
    claims = [entry for entry in entries if entry.needs in ("any", "never")]
    assert len(claims) > 10
    assert not any(entry.exception for entry in claims)
    assert sum(entry.sure for entry in claims) <= 1


def test_the_chart_covers_every_turn_and_follows_the_rules(chart):
    assert len({(row["seat"], row["call"], row["upcard"]) for row in chart.chart}) == 24
    assert {row["trumps"] for row in chart.chart} == {name or "none" for name in HOLDINGS}
    assert needs(chart.chart, seat=4, round=2, alone=False) == {"must"}
    canadian = [row["needs"] for row in chart.chart if (row["seat"], row["round"]) == (2, 1)]
    assert canadian[::2] == canadian[1::2]
    assert not needs(chart.chart, seat=1, call="order", upcard="jack", trumps="Rx")
    assert 0 < chart.hands <= 120_000


def test_it_is_a_table_a_csv_and_one_page_and_asking_again_reuses_it(chart, folder, cli, tmp_path):
    flags = [word for name, value in PLAYERS.items() for word in (f"--{name}", value)]
    flags += ["--stick-the-dealer", "--canadian-loner", "--hands", "120k", "--out", folder]
    finished = cli("chart", *flags, "--csv", "chart.csv", "--plot", "chart.pdf")
    assert "Seat 4, the dealer" in finished.out
    assert "A cell averages over" in finished.out
    assert max(len(line) for line in finished.out.splitlines() if line.startswith("───")) <= 80
    assert finished.out.strip() == str(chart)
    with (tmp_path / "chart.csv").open(encoding="utf-8-sig") as file:
        assert [row["needs"] for row in csv.DictReader(file)] == [row["needs"] for row in chart.chart]
    pdf = (tmp_path / "chart.pdf").read_bytes()
    width, height = map(float, re.search(rb"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+)", pdf).groups())
    assert b"/Count 1" in pdf
    assert width <= 595  # A4
    assert height <= 792  # Letter
    assert euchre_sim.load(folder).to_dict() == chart.to_dict()


@pytest.mark.parametrize(
    ("wins", "sure", "is_exception"), [(490, False, False), (480, True, False), (550, False, False), (600, False, True)]
)
def test_a_check_allows_for_its_repeated_looks_and_for_every_other_cell(wins, sure, is_exception):
    """In 1,000 deals the other choice gains a point so many times, and otherwise loses one: ± 0.062 at one look."""
    stakes, counts = Stakes(np.array([[0.0, 1.0]]), 1), np.zeros((2, 2, 2, 2), np.int64)
    counts[0, 0, 0, 0], counts[1, 0, 1, 0], counts[1, 0, 0, 1] = 1000, wins, 1000 - wins
    claim = _Claim(None, slice(0), advised=[0], others=[1])
    assert (claim.is_sure(counts, stakes), bool(claim.clear_gain(counts, stakes, claims=20))) == (sure, is_exception)
