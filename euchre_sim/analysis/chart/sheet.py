"""The whole chart, a situation at a time."""

import functools

from euchre_sim.analysis.advice.stakes import Stakes
from euchre_sim.analysis.chart.entries import Entry, check_entries, entry_rows
from euchre_sim.analysis.chart.groups import SITUATIONS, Situation
from euchre_sim.analysis.chart.values import GroupRow, Survey
from euchre_sim.analysis.matchup import About, Matchup
from euchre_sim.analysis.odds.win_chances import win_chances
from euchre_sim.engine.seats import SEATS
from euchre_sim.formats.records import Record
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.storage.folders import SavedResult
from euchre_sim.storage.store import Store

MIN_HANDS = 50_000

_USUAL_HANDS = 30_000_000
_MAX_SECONDS = 200  # nominal; slow players get fewer hands by default
_ODDS_SHARE = 0.05  # of the time, for the chances of winning


class Sheet(About, SavedResult):
    """The bidding chart, as its JSON shows it."""

    chart: list[Entry]
    groups: list[GroupRow]
    hands: int
    assumptions: list[str]


class _Column(Record):
    """One situation's part of it, as a checkpoint keeps it."""

    chart: list[Entry]
    groups: list[GroupRow]
    hands: int
    assumptions: list[str]


def sheet(matchup: Matchup, hands: int | None, store: Store) -> Sheet:
    seconds_a_hand = bidding_seconds(matchup.players) / 2 + play_seconds(matchup.players)
    hands = hands or min(_USUAL_HANDS, int(_MAX_SECONDS / seconds_a_hand))
    rules, standing, seed = matchup.rules, matchup.standing, matchup.seed
    stakes = dict.fromkeys(SEATS, Stakes.in_points(rules))
    if standing is not None:
        seconds = hands * seconds_a_hand * _ODDS_SHARE
        chances = win_chances(matchup.players, rules, standing, seed=seed, seconds=seconds, store=store)
        stakes = {seat: Stakes.in_wins(chances, standing, seat) for seat in SEATS}
    tasks = {f"situation-{hands}.{number}": situation for number, situation in enumerate(SITUATIONS)}
    column_of = functools.partial(_column, matchup, stakes, hands // len(SITUATIONS))
    columns = store.records("Charting", column_of, tasks, _Column)
    return Sheet.of(
        matchup.about,
        chart=[row for column in columns for row in column.chart],
        groups=[row for column in columns for row in column.groups],
        hands=sum(column.hands for column in columns),
        assumptions=list(dict.fromkeys(text for column in columns for text in column.assumptions)),
    )


def _column(matchup: Matchup, stakes: dict[int, Stakes], hands: int, situation: Situation) -> _Column:
    survey = Survey(situation, matchup, stakes[situation.seat], hands)
    groups = survey.value_groups()
    entries = list(entry_rows(groups, survey.dealer.sizes, survey.stakes.a_point))
    check_entries(entries, survey)
    upcard = "a jack turned" if situation.upcard == "jack" else "some upcards"
    return _Column(
        chart=entries,
        groups=groups,
        hands=survey.hands,
        assumptions=[f"With {upcard}: {assumption}" for assumption in survey.sampler.assumptions],
    )
