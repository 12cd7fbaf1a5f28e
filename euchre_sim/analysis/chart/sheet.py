"""The whole chart, a situation at a time."""

import msgspec
import numpy as np

from euchre_sim.analysis.advice.stakes import Stakes
from euchre_sim.analysis.chart.entries import Entry, GroupRow, entry_rows, group_rows
from euchre_sim.analysis.chart.exceptions import check_entries
from euchre_sim.analysis.chart.groups import SITUATIONS
from euchre_sim.analysis.chart.values import Survey, Task
from euchre_sim.analysis.matchup import About, Matchup
from euchre_sim.analysis.odds.win_chances import win_chances
from euchre_sim.engine.seats import SEATS
from euchre_sim.formats.records import Record
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.results import SavedResult
from euchre_sim.storage.store import Store

MIN_HANDS = 50_000

_USUAL_HANDS = 30_000_000
_MAX_SECONDS = 200  # nominal; slow players get fewer hands by default
_ODDS_SHARE = 0.05  # of the time, for the chances of winning


class Sheet(About, SavedResult):
    chart: list[Entry]
    groups: list[GroupRow]
    hands: int
    assumptions: list[str]

    def _size(self) -> tuple[int, bool]:
        return self.hands, True


class _Column(Record):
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
    each = hands // len(SITUATIONS)
    tasks = {
        f"situation-{hands}.{number}": Task(at, matchup.seating(at.seat), rules, standing, stakes[at.seat], each, seed)
        for number, at in enumerate(SITUATIONS)
    }
    done = {}
    with store.progress("Charting", len(tasks)) as advance:
        for name, answer in store.answers(_column, tasks):
            done[name] = msgspec.json.decode(answer["json"].tobytes(), type=_Column)
            advance(1)
    columns = [done[name] for name in tasks]
    return Sheet.of(
        matchup.about,
        chart=[row for column in columns for row in column.chart],
        groups=[row for column in columns for row in column.groups],
        hands=sum(column.hands for column in columns),
        assumptions=list(dict.fromkeys(text for column in columns for text in column.assumptions)),
    )


def _column(task: Task) -> Arrays:
    survey = Survey(task)
    found = survey.value_groups()
    entries = [*entry_rows(found)]
    check_entries(entries, survey)
    upcard = "a jack turned" if task.situation.upcard == "jack" else "some upcards"
    column = _Column(
        chart=entries,
        groups=[*group_rows(found)],
        hands=survey.hands,
        assumptions=[f"With {upcard}: {assumption}" for assumption in survey.sampler.clues.assumptions],
    )
    return {"json": np.frombuffer(msgspec.json.encode(column), np.uint8)}
