"""`chart`: what is the least I need to bid?"""

import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from euchre_sim.analysis.advice.trials import Stakes
from euchre_sim.analysis.chart.crib import assumptions_in_words, crib_rows, group_rows
from euchre_sim.analysis.chart.groups import SITUATIONS
from euchre_sim.analysis.chart.survey import Task, survey
from euchre_sim.analysis.odds.win_chances import win_chances
from euchre_sim.api.arguments import MAX_HANDS, Count, RuleOptions, ScoreLike, plot_path, workers_from
from euchre_sim.api.kept import KeptResult
from euchre_sim.api.matchup import Matchup
from euchre_sim.api.result import Records
from euchre_sim.display.chart import chart_blocks
from euchre_sim.display.document import Block
from euchre_sim.display.progress import progress
from euchre_sim.errors import EuchreWarning
from euchre_sim.formats.counts import parse_count
from euchre_sim.formats.output_files import PathLike, output_path
from euchre_sim.players.loading import StrategyLike
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.workers import Workers
from euchre_sim.storage.folders import Folder
from euchre_sim.storage.saving import Destination

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MIN_HANDS = 50_000

_USUAL_HANDS = 30_000_000
_MAX_SECONDS = 200  # nominal; slow players get fewer hands by default
_ODDS_SHARE = 0.05  # of the time, for the chances of winning


class Chart(KeptResult):
    """The weakest hands worth bidding (`chart`), and the value of each choice for every group of hands (`groups`)."""

    _kind = "chart"

    def _blocks(self) -> Sequence[Block]:
        return chart_blocks(self._found)

    def _tables(self) -> Mapping[str, Records]:
        return {name: self._found[name] for name in ("chart", "groups")}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.chart import chart_figure

        return chart_figure(self._found)


def chart(
    strategy: StrategyLike | None = None,
    against: StrategyLike | None = None,
    *,
    partner: StrategyLike | None = None,
    play: str | None = None,
    score: ScoreLike | None = None,
    hands: Count | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: PathLike | None = None,
    no_save: bool = False,
    overwrite: bool = False,
    csv: PathLike | None = None,
    plot: PathLike | None = None,
    **rules: Unpack[RuleOptions],
) -> Chart:
    """For each seat, round and kind of upcard, the weakest hands worth bidding and going alone with.

    `hands` is the most to play in all. With a `score`, worth is the chance of winning the game.
    """
    matchup = Matchup.for_advice(strategy, against, partner, play, score, seed, rules)
    count = None if hands is None else parse_count(hands, "--hands", MAX_HANDS, least=MIN_HANDS)
    workers, picture = workers_from(jobs, scheduler), plot_path(plot)
    sheet = None if csv is None else output_path(csv, (".csv",))
    destination = Destination(out, no_save, overwrite)
    result = Chart._worked_out(lambda: _surveyed(matchup, count, workers), matchup, count, destination)
    if result["assumptions"]:
        warnings.warn(
            "These strategies almost never pass as far as some turns, so those columns rest on an assumption.",
            EuchreWarning,
            stacklevel=2,
        )
    if sheet:
        from euchre_sim.formats.tables import write_table

        write_table(result.table(), sheet)
    if picture:
        result.plot(picture)
    return result


def reopen(folder: Folder) -> Chart:
    return Chart._reopened(folder)


def _surveyed(matchup: Matchup, hands: int | None, workers: Workers) -> dict[str, Any]:
    seconds_a_hand = bidding_seconds(matchup.players) / 2 + play_seconds(matchup.players)
    hands = hands or min(_USUAL_HANDS, int(_MAX_SECONDS / seconds_a_hand))
    seconds, rules, standing = hands * seconds_a_hand, matchup.rules, matchup.standing
    with progress("Charting", len(SITUATIONS)) as advance:
        stakes = dict.fromkeys((situation.seat for situation in SITUATIONS), Stakes.in_points(rules))
        if standing is not None:
            chances = win_chances(
                matchup.players, rules, standing, seed=matchup.seed, seconds=seconds * _ODDS_SHARE, workers=workers
            )
            stakes = {seat: Stakes.in_wins(chances, standing, seat) for seat in stakes}
        tasks = [
            Task(
                each,
                matchup.seating(each.seat),
                rules,
                standing,
                stakes[each.seat],
                hands // len(SITUATIONS),
                matchup.seed,
            )
            for each in SITUATIONS
        ]
        surveys = []
        for finished in workers.map(survey, tasks):
            surveys.append(finished)
            advance(1)
    return {
        "chart": [row for each in surveys for row in crib_rows(each)],
        "groups": [row for each in surveys for row in group_rows(each)],
        "hands": sum(each.hands for each in surveys),
        "assumptions": list(dict.fromkeys(text for each in surveys for text in assumptions_in_words(each))),
    }
