"""`decisions`: with this kind of hand, what is each choice worth?"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from euchre_sim.analysis.decisions.sampling import Sampler
from euchre_sim.analysis.decisions.turns import CHOICES, Question
from euchre_sim.analysis.decisions.values import DecisionValues, Valuer
from euchre_sim.api.arguments import amount_from
from euchre_sim.api.command import command
from euchre_sim.api.options import Count, SavedWork
from euchre_sim.api.requests import advised, open_store, question_from
from euchre_sim.api.result import Records, Result
from euchre_sim.display.decisions import decision_blocks
from euchre_sim.display.document import Block
from euchre_sim.errors import InputError, unknown
from euchre_sim.players.facts import Moment, condition_at
from euchre_sim.players.loading import PlayerLike, StrategyLike
from euchre_sim.simulation.match import Match
from euchre_sim.storage.checkpoints import SavedBlocks, in_brief
from euchre_sim.storage.folders import open_folder

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_DECISIONS = 10**9


class Decisions(Result, DecisionValues):
    """Each choice's worth. Its table is `options`, and `scan_decisions` has a row for each decision."""

    def scan_decisions(self) -> "pl.LazyFrame":
        """The data set. Nothing is read until it is collected."""
        import polars as pl

        return pl.scan_parquet(self._parts(), glob=False, hive_partitioning=False).head(self.hands)

    def _frames(self, first: int, most: int | None, where: str | None) -> Iterator["pl.DataFrame"]:
        """Those of the rows that fit, a part at a time."""
        import polars as pl

        if first >= self.hands:
            raise InputError(f"There is nothing to export: the decisions are 0 to {self.hands - 1:,}.")
        fits = condition_at("bid" if self.moment == "bid" else "lead", where).expression() if where else pl.lit(True)
        left, stop = self.hands, first + (most or self.hands)
        for part in self._parts():
            whole = pl.read_parquet(part, glob=False, hive_partitioning=False)[:left]
            frame = whole.filter(fits)
            yield frame[max(first, 0) : stop]
            left, first, stop = left - len(whole), first - len(frame), stop - len(frame)
            if min(left, stop) <= 0:
                return

    def _parts(self) -> list[Path]:
        if self.folder is None:
            raise InputError("That needs the decisions themselves. They were not saved, so run it without no_save.")
        blocks = SavedBlocks(open_folder(self.folder))
        sound, broken = blocks.inventory()
        if broken or sum(block.size for block in sound) < self.hands:
            fault = in_brief(list(broken.values())) or f"{self.folder} lacks some of its decisions"
            raise InputError(f"{fault}. Run the same command again to repair it.")
        return [blocks.part_path(block).absolute() for block in sound]

    def _blocks(self) -> Sequence[Block]:
        return decision_blocks(self)

    def _tables(self) -> Mapping[str, Records]:
        rows = [
            group.key | {"decisions": group.decisions} | option | {"best": option.choice == group.best}
            for group in self.groups
            for option in group.options
        ]
        return {"options": rows}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.decisions import decisions_figure

        return decisions_figure(self)

    def _panel(self, axes: "Axes") -> None:
        from euchre_sim.display.plots.decisions import decisions_panel

        decisions_panel(axes, self)


@command
def decisions(
    where: str | None = None,
    *,
    by: str | Sequence[str] | None = None,
    of: Moment = "bid",
    strategy: StrategyLike | None = None,
    against: StrategyLike | None = None,
    partner: StrategyLike | None = None,
    play: PlayerLike | None = None,
    hands: Count | None = None,
    precision: float | str | None = None,
    **options: Unpack[SavedWork],
) -> Decisions:
    """Plays out every choice at team a's bids, or first leads, that fit the condition `where`, split `by` facts.

    `hands` counts the decisions. By default it goes on to ±0.02 points, or for some seconds.
    """
    if of not in CHOICES:
        raise unknown("kind of decision", str(of), CHOICES)
    matchup = advised(strategy, against, partner, play, None, options, remedy="")
    ours, theirs, beside, _ = matchup.players
    match = Match(ours, theirs, matchup.rules, matchup.seed, partner=None if partner is None else beside)
    condition, facts = question_from(match, of, where, by)
    amount = None if hands is None and precision is None else amount_from(hands, None, precision, 0, MAX_DECISIONS)
    sampler = Sampler.after_a_look(Question(match, of, condition), facts, saving=not options.get("no_save"))
    settings = {
        **matchup.settings,
        "of": of,
        "where": condition and condition.text,
        "by": facts,
        "one_seat": bool(match.partner),
    }
    with open_store("decisions", matchup.names, settings, options) as store:
        return Decisions.of(Valuer(sampler, matchup.about).run(amount, store))._saved_in(store.folder)
