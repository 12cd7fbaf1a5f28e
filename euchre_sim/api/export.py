"""`export`: saved hands or tables, for other programs."""

import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from euchre_sim.api.command import command
from euchre_sim.api.options import Count
from euchre_sim.api.result import Result
from euchre_sim.api.run_result import Run
from euchre_sim.api.saved import load
from euchre_sim.api.show import chosen_game
from euchre_sim.display.document import Block, Text
from euchre_sim.display.wording import counted
from euchre_sim.errors import EuchreWarning, InputError, unknown
from euchre_sim.formats.counts import parse_count
from euchre_sim.formats.output_files import PathLike, output_path
from euchre_sim.formats.recorded.files import write_game
from euchre_sim.formats.recorded.game import MAX_DEALS
from euchre_sim.formats.recorded.simulated import game_from_rows
from euchre_sim.formats.tables import write_table
from euchre_sim.simulation import match
from euchre_sim.stats.precision import MAX_HANDS
from euchre_sim.storage.folders import HANDS, PROGRESS

_ROWS_AT_ONCE = 1 << 15


class Exported(Result):
    file: Path
    rows: int

    def _blocks(self) -> Sequence[Block]:
        return [Text(f"Wrote {counted(self.rows, 'deal' if _is_game(self.file) else 'row')} to {self.file}")]


@command
def export(
    folder: PathLike,
    file: PathLike,
    *,
    hands: Count | None = None,
    first: Count | None = None,
    game: Count | None = None,
    table: str | None = None,
) -> Exported:
    """Writes a run's hands as .csv, .parquet, .egn or .txt, or the tables of compare, sweep, effect or tune.

    `game` picks one game. Of what is left, `first` hands are skipped and `hands` at most are written.
    `table` names another table than the main one; a run has `hands` and `cards`.
    """
    path = output_path(file, (".csv", ".parquet", ".egn", ".txt"))
    skipped = parse_count(first or 0, "--first", MAX_HANDS, least=0)
    most = None if hands is None else parse_count(hands, "--hands", MAX_HANDS)
    result = load(folder)
    if result.folder and path.resolve().parent in [(result.folder / name).resolve() for name in (HANDS, PROGRESS)]:
        raise InputError(f"{path.parent} belongs to the saved run. Export to another folder.")
    if not isinstance(result, Run):
        if _is_game(path) or (hands, first, game) != (None, None, None):
            raise InputError(f"{folder} holds tables, not hands. Export it whole, as .csv or .parquet.")
        return Exported(file=path, rows=write_table(result.table(table), path))
    if table not in (None, "hands", "cards"):
        raise unknown("table", str(table), ("hands", "cards"))
    if table == "cards" and (_is_game(path) or (result.games and (hands, first) != (None, None))):
        raise InputError("Cards are exported as .csv or .parquet, and from games they are chosen with --game.")
    span = chosen_game(result, game) if game is not None or _is_game(path) else None
    if _is_game(path):
        return Exported(file=path, rows=_export_game(result, path, span, skipped, most))
    return Exported(file=path, rows=write_table(_frames(result, span, skipped, most, cards=table == "cards"), path))


def _is_game(path: Path) -> bool:
    return path.suffix.lower() in (".egn", ".txt")


def _frames(
    run: Run, span: match.Block | None, skipped: int, most: int | None, *, cards: bool = False
) -> Iterator[pl.DataFrame]:
    if not run.games:  # hands are found by number, without reading those before
        span, skipped, most = match.Block(skipped, run._count if most is None else skipped + most), 0, None
    written = 0
    for piece in run._pieces("card" if cards else "hand", span, _ROWS_AT_ONCE):
        frame = piece.collect()
        wanted = frame.slice(skipped, None if most is None else most - written)
        skipped, written = max(skipped - len(frame), 0), written + len(wanted)
        yield wanted
        if written == most:
            return
    if not written:
        raise InputError(
            f"There is nothing to export: no {'card was played' if cards else 'hand is saved'} from --first on."
        )


def _export_game(run: Run, path: Path, game: match.Block | None, skipped: int, most: int | None) -> int:
    if most is not None and most > MAX_DEALS:
        raise InputError(f"Such a file holds at most {MAX_DEALS} deals. Ask for fewer, or export .csv or .parquet.")
    rows = [row for frame in _frames(run, game, skipped, most or MAX_DEALS) for row in frame.to_dicts()]
    write_game(game_from_rows(rows, run.rules, (run.teams["a"].strategy, run.teams["b"].strategy)), path)
    if most is None and len(rows) < run.hands:
        chosen = f"hands {rows[0]['hand']:,} to {rows[-1]['hand']:,}" + (f" of game {game.first:,}" if game else "")
        warnings.warn(
            f"Such a file holds one game of at most {MAX_DEALS} deals, and the run has more. This one has {chosen}. "
            f"Choose others with {'--game or ' if game else ''}--first and --hands.",
            EuchreWarning,
            stacklevel=3,
        )
    return len(rows)
