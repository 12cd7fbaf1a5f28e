"""`export`: saved hands or tables, for other programs."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import polars as pl

from euchre_sim.analysis.open_hand import with_open_tricks
from euchre_sim.api.arguments import command
from euchre_sim.api.decisions import Decisions
from euchre_sim.api.options import Count
from euchre_sim.api.result import Result
from euchre_sim.api.run_result import Per, Run
from euchre_sim.api.saved import load
from euchre_sim.api.show import chosen_game
from euchre_sim.display.document import Block, Text
from euchre_sim.display.wording import counted
from euchre_sim.engine.rules import HOUSE_RULES, Rules
from euchre_sim.errors import InputError, unknown, warn
from euchre_sim.formats.counts import parse_count
from euchre_sim.formats.egn.schema import MAX_DEALS
from euchre_sim.formats.output_files import PathLike, output_path
from euchre_sim.formats.recorded.writing import game_from_rows, write_game
from euchre_sim.formats.tables import write_table
from euchre_sim.players.facts import HAND_FACTS
from euchre_sim.simulation import match
from euchre_sim.stats.precision import MAX_HANDS
from euchre_sim.storage import unpacking
from euchre_sim.storage.folders import HANDS, PROGRESS

_ROWS_AT_ONCE = 1 << 15


class Exported(Result):
    file: Path
    rows: int

    def _blocks(self) -> Sequence[Block]:
        return [Text(f"Wrote {counted(self.rows, 'deal' if _is_game(self.file) else 'row')} to {self.file}")]


class _Wanted(NamedTuple):
    per: Per
    span: match.Block | None
    where: str | None
    skipped: int
    most: int | None
    facts: bool


@command
def export(
    folder: PathLike,
    file: PathLike,
    *,
    hands: Count | None = None,
    first: Count | None = None,
    game: Count | None = None,
    table: str | None = None,
    facts: bool = False,
    where: str | None = None,
    open_hand: bool = False,
) -> Exported:
    """Writes a run's hands as .csv, .parquet, .egn or .txt, or the tables of compare, sweep, effect or tune.

    `game` and `where` pick out hands. Of those, `first` are skipped and `hands` at most are written. `table` names
    another table than the main one; a run has `hands` and `cards`. A file there that is no export is kept, renamed.
    """
    path = output_path(file, (".csv", ".parquet", ".egn", ".txt"))
    skipped = parse_count(first or 0, "--first", MAX_HANDS, least=0)
    most = None if hands is None else parse_count(hands, "--hands", MAX_HANDS)
    result: Result = load(folder)
    if result.folder and path.resolve().parent in [(result.folder / name).resolve() for name in (HANDS, PROGRESS)]:
        raise InputError(f"{path.parent} belongs to the saved run. Export to another folder.")
    if isinstance(result, Decisions) and table in (None, "decisions", "cards"):
        if _is_game(path) or game is not None or open_hand:
            raise InputError(f"{folder} holds decisions, not whole hands. Export them as .csv or .parquet.")
        rows = write_table(result._frames(skipped, most, where, cards=table == "cards"), path)
        return Exported(file=path, rows=rows)
    if not isinstance(result, Run):
        if _is_game(path) or facts or open_hand or (hands, first, game, where) != (None,) * 4:
            raise InputError(f"{folder} holds tables, not hands. Export it whole, as .csv or .parquet.")
        return Exported(file=path, rows=write_table(result.table(table), path))
    if table not in (None, "hands", "cards"):
        raise unknown("table", str(table), ("hands", "cards"))
    if _is_game(path) and (facts or table == "cards"):
        raise InputError("Cards and facts are columns of a table. Export them as .csv or .parquet.")
    if table == "cards" and (hands, first) != (None, None) and (result.games or where is not None):
        raise InputError(
            "--first and --hands cannot count cards in games, or with --where. Use --game or --where alone."
        )
    if open_hand and (_is_game(path) or table == "cards"):
        raise InputError("--open-hand adds a column to the table of hands. Export that, as .csv or .parquet.")
    # A game's deals belong together, but hands picked by a condition may come from any game.
    span = chosen_game(result, game) if game is not None or (_is_game(path) and where is None) else None
    wanted = _Wanted("card" if table == "cards" else "hand", span, where, skipped, most, facts)
    if _is_game(path):
        return Exported(file=path, rows=_export_game(result, path, wanted, game is not None))
    frames = (with_open_tricks(frame, result.rules) if open_hand else frame for frame in _frames(result, wanted))
    return Exported(file=path, rows=write_table(frames, path, _is_of_hands))


def _is_game(path: Path) -> bool:
    return path.suffix.lower() in (".egn", ".txt")


def _is_of_hands(columns: list[str]) -> bool:
    """Whether these are the columns of some export of hands or cards, whatever its rules and options."""
    every_rule = Rules(**dict.fromkeys(HOUSE_RULES, True))  # type: ignore[arg-type]
    known = {*unpacking.hand_columns(every_rule, in_games=True), *unpacking.CARD_COLUMNS, *HAND_FACTS, "open_tricks"}
    return columns[:3] == ["hand", "deal", "dealer_team"] and known.issuperset(columns)


def _frames(run: Run, wanted: _Wanted) -> Iterator[pl.DataFrame]:
    per, span, where, skipped, most, facts = wanted
    if not run.games and where is None:  # hands are found by number, without reading those before
        span, skipped, most = match.Block(skipped, run._count if most is None else skipped + most), 0, None
    fits = run._saved.condition(where, per)
    columns, written = run._saved.scan(per, facts=facts).collect_schema().names(), 0
    for piece in run._pieces(per, span, _ROWS_AT_ONCE, facts=facts or where is not None):
        frame = piece.filter(fits).select(columns).collect()
        rows = frame.slice(skipped, None if most is None else most - written)
        skipped, written = max(skipped - len(frame), 0), written + len(rows)
        yield rows
        if written == most:
            return
    if not written:
        lack = f"{per} fits {where!r}" if where else "card was played" if per == "card" else "hand is saved"
        raise InputError(f"There is nothing to export: no {lack}{' from --first on' if wanted.skipped else ''}.")


def _export_game(run: Run, path: Path, wanted: _Wanted, game_was_named: bool) -> int:
    game, most = wanted.span, wanted.most
    if most is not None and most > MAX_DEALS:
        raise InputError(f"Such a file holds at most {MAX_DEALS} deals. Ask for fewer, or export .csv or .parquet.")
    rows = [row for frame in _frames(run, wanted._replace(most=most or MAX_DEALS + 1)) for row in frame.to_dicts()]
    others_left_out = len(rows) > MAX_DEALS or (game is not None and not game_was_named and run._count > 1)
    del rows[MAX_DEALS:]
    if wanted.where is not None:  # they are loose hands, which no score joins
        rows = [row | {"score_a": None} for row in rows]
    write_game(game_from_rows(rows, run.rules, (run.teams["a"].strategy, run.teams["b"].strategy)), path)
    if most is None and others_left_out:
        chosen = f"hands {rows[0]['hand']:,} to {rows[-1]['hand']:,}" + (f" of game {game.first:,}" if game else "")
        warn(
            f"Such a file holds one game of at most {MAX_DEALS} deals, and the run has more. This one has {chosen}. "
            f"Choose others with {'--game or ' if game else ''}--first and --hands."
        )
    return len(rows)
