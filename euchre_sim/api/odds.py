"""`odds`: who wins from this score?"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from euchre_sim.analysis.odds.win_chances import MIN_HANDS, win_chances
from euchre_sim.api.arguments import MAX_HANDS, Count, RuleOptions, ScoreLike, plot_path, workers_from
from euchre_sim.api.kept import KeptResult
from euchre_sim.api.matchup import Matchup
from euchre_sim.api.result import Records
from euchre_sim.display.document import Block
from euchre_sim.display.odds import odds_blocks
from euchre_sim.display.progress import progress
from euchre_sim.formats.counts import parse_count
from euchre_sim.formats.output_files import PathLike
from euchre_sim.players.loading import StrategyLike, load_strategy
from euchre_sim.simulation.workers import Workers
from euchre_sim.storage.folders import Folder
from euchre_sim.storage.saving import Destination

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SECONDS = 8  # nominal, for the default number of hands


class Odds(KeptResult):
    """Team a's chance of winning from each score, with the deal and without."""

    _kind = "odds"

    def _blocks(self) -> Sequence[Block]:
        return odds_blocks(self._found)

    def _tables(self) -> Mapping[str, Records]:
        return {"odds": self._found["odds"]}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.odds import odds_figure

        return odds_figure(self._found)


def odds(
    strategy: StrategyLike = "standard",
    against: StrategyLike = "standard",
    *,
    play: str | None = None,
    score: ScoreLike | None = None,
    hands: Count | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: PathLike | None = None,
    no_save: bool = False,
    overwrite: bool = False,
    plot: PathLike | None = None,
    **rules: Unpack[RuleOptions],
) -> Odds:
    """The chance of winning from every score, or from `score` and all that can follow it.

    `hands` are played at each score; by default, as many as take a few seconds.
    """
    ours, theirs = load_strategy(strategy, play), load_strategy(against, play)
    matchup = Matchup.of(ours, theirs, ours, (0, 0) if score is None else score, seed, rules)
    count = None if hands is None else parse_count(hands, "--hands", MAX_HANDS, least=MIN_HANDS)
    workers, path = workers_from(jobs, scheduler), plot_path(plot)
    destination = Destination(out, no_save, overwrite)
    result = Odds._worked_out(lambda: _solved(matchup, count, workers), matchup, count, destination)
    if path:
        result.plot(path)
    return result


def reopen(folder: Folder) -> Odds:
    return Odds._reopened(folder)


def _solved(matchup: Matchup, hands: int | None, workers: Workers) -> dict[str, Any]:
    with progress("Playing every score", 1) as advance:
        chances = win_chances(
            matchup.players,
            matchup.rules,
            matchup.standing,
            seed=matchup.seed,
            hands=hands,
            seconds=_SECONDS,
            workers=workers,
            advance=advance,
        )
    rows = [
        {"us": standing.ours, "them": standing.theirs}
        | ({} if standing.hands_left is None else {"hands_left": standing.hands_left})
        | {"dealing": dealer == 0, "win": chances.win(standing, dealer)}
        for standing in reversed(list(chances.table))
        for dealer in (0, 1)
    ]
    return {"odds": rows, "hands": chances.hands}
