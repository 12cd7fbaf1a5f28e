"""`decisions`: with this kind of hand, what is each choice worth?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from euchre_sim.analysis.decisions.sampling import CHOICES, DecisionQuery, DecisionSampler
from euchre_sim.analysis.decisions.values import DecisionValues, value_decisions
from euchre_sim.api.arguments import Contest, SavedAtScore, amount_from, command
from euchre_sim.api.requests import advised, kept, open_store, question_from
from euchre_sim.api.result import Records, Result
from euchre_sim.display.decisions import decision_blocks
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.condition_text import parse_condition
from euchre_sim.players.facts import Moment, kinds_at
from euchre_sim.players.loading import StrategyLike
from euchre_sim.simulation.match import Match
from euchre_sim.storage.checkpoints import SavedBlocks, in_brief
from euchre_sim.storage.folders import open_folder

if TYPE_CHECKING:
    import polars as pl

MAX_DECISIONS = 10**9


class Decisions(Result, DecisionValues):
    """Each choice's worth. Its table is `options`, and `scan_decisions` has a row for each decision."""

    _blocks = decision_blocks
    _plot_name = "decisions"

    def scan_decisions(self) -> "pl.LazyFrame":
        """The data set, with a row for each decision. Nothing is read until it is collected."""
        from euchre_sim.storage.decision_rows import by_decision

        return by_decision(self._scan())

    def scan_cards(self) -> "pl.LazyFrame":
        """The data set of discards or plays, with a row for each decision and legal card."""
        from euchre_sim.storage.decision_rows import by_card

        return by_card(self._scan().with_row_index("decision"))

    def _scan(self) -> "pl.LazyFrame":
        import polars as pl

        return pl.scan_parquet(self._parts(), glob=False, hive_partitioning=False).head(self.hands)

    def _frames(self, first: int, most: int | None, where: str | None, *, cards: bool) -> Iterator["pl.DataFrame"]:
        """The rows to export, a part at a time. `first` and `most` count the decisions that fit."""
        import polars as pl

        from euchre_sim.storage.decision_rows import by_card, by_decision

        if first >= self.hands:
            raise InputError(f"There is nothing to export: the decisions are 0 to {self.hands - 1:,}.")
        fits = parse_condition(where, kinds_at(self.moment)).expression() if where else pl.lit(True)
        done, stop = 0, first + (most or self.hands)
        for part in self._parts():
            whole = pl.read_parquet(part, glob=False, hive_partitioning=False)[: self.hands - done]
            frame = whole.with_row_index("decision", done).filter(fits)
            rows = frame[max(first, 0) : stop]
            yield by_card(rows) if cards else by_decision(rows.drop("decision"))
            done, first, stop = done + len(whole), first - len(frame), stop - len(frame)
            if done == self.hands or stop <= 0:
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

    def _tables(self) -> Mapping[str, Records]:
        rows = [
            group.key | {"decisions": group.decisions} | option | {"best": option.choice == group.best}
            for group in self.groups
            for option in group.options
        ]
        return {"options": rows}


@command
def decisions(
    where: str | None = None,
    *,
    by: str | Sequence[str] | None = None,
    of: Moment = "bid",
    strategy: StrategyLike | None = None,
    against: StrategyLike | None = None,
    precision: float | str | None = None,
    **options: Unpack[SavedAtScore],
) -> Decisions:
    """Plays out every choice at team a's decisions that fit the condition `where`, split `by` facts.

    They are `of` one kind: "bid", "discard", "lead" (the first) or "play". With a `score`, the chance of winning ranks
    the choices. `hands` counts the decisions. By default it goes on to ±0.02 points, or for some seconds.
    """
    if of not in CHOICES:
        raise unknown("kind of decision", str(of), CHOICES)
    matchup = advised(strategy, against, options)
    ours, theirs, beside, _ = matchup.players
    match = Match(ours, theirs, matchup.rules, matchup.seed, partner=None if options.get("partner") is None else beside)
    points = matchup.standing and matchup.standing[:2]
    condition, facts = question_from(replace(match, in_games=bool(points)), of, where, by)
    asked = Contest(**options, games=None, precision=precision)
    amount = None if asked.get("hands") is None and precision is None else amount_from(asked, 0, MAX_DECISIONS)
    sampler = DecisionSampler.from_pilot(DecisionQuery(match, of, condition, points), saving=not options.get("no_save"))
    settings = {
        **matchup.settings,
        "of": of,
        "where": condition and condition.text,
        "by": facts,
        "one_seat": bool(match.partner),
    }
    with open_store("decisions", matchup.names, settings, options) as store:
        return kept(Decisions, value_decisions(sampler, facts, matchup, amount, store), store)
