"""Reading a table of deals, checked and packed a piece at a time, so that memory stays flat."""

import functools
import hashlib
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from euchre_sim.engine.bits import count
from euchre_sim.engine.cards import BENNY, CARD_BITS, card_names
from euchre_sim.engine.dealing import HAND_SIZE, KITTY_SIZE
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import InputError
from euchre_sim.formats.card_text import UNKNOWN, parse_cards
from euchre_sim.formats.tables import ROW, TableLike, name_of, read_table
from euchre_sim.simulation.match import DEAL_RECORD, DealsAbout, GivenDeals
from euchre_sim.storage.destination import temporary_folder

MAX_IN_MEMORY = 1 << 15  # deals, which then travel with each task, to a cluster too

_PILES = {"seat1": HAND_SIZE, "seat2": HAND_SIZE, "seat3": HAND_SIZE, "seat4": HAND_SIZE, "upcard": 1}
_SIZES = _PILES | {"kitty": KITTY_SIZE}
_RECORDS_AT_ONCE = 1 << 17


def read_deals(source: TableLike, rules: Rules) -> GivenDeals:
    path, digest = temporary_folder() / "deals", hashlib.sha256()
    rows, highest, left_out = 0, np.iinfo(np.int64).min, False
    with path.open("wb", buffering=0) as file:
        for frame in read_table(source, [*_SIZES, "deal"]):
            try:
                records = _records(frame, rules)
            except InputError as error:
                raise InputError(f"In {name_of(source)}, {error}") from None
            if not len(records):
                continue
            if "deal" in frame.columns:
                records = _unseen(records, path, rows, highest)
            file.write(records.tobytes())
            digest.update(records["piles"].tobytes())
            rows, highest = rows + len(records), records["number"].max(initial=highest)
            left_out |= bool((count(records["piles"][:, : len(_PILES)]) < [*_PILES.values()]).any())
    if not rows:
        raise InputError(f"{name_of(source)} has no deals. Put one in each row, under seat1 to seat4 and upcard.")
    about = DealsAbout(file=name_of(source), rows=rows, cards_left_out=left_out)
    return GivenDeals(about, digest.hexdigest(), np.fromfile(path, DEAL_RECORD) if rows <= MAX_IN_MEMORY else path)


def _records(frame: pl.DataFrame, rules: Rules) -> NDArray[Any]:
    if not (given := _SIZES.keys() & frame.columns):
        raise InputError("no column is named seat1 to seat4 or upcard. Name them in a header.")
    frame = frame.filter(pl.any_horizontal(pl.col(given).is_not_null()))
    records, seen = np.zeros(len(frame), DEAL_RECORD), np.zeros(len(frame), np.uint32)
    for index, name in enumerate(_SIZES):
        cards = records["piles"][:, index] = _column(frame, name, rules) if name in frame.columns else 0 * seen
        if (twice := cards & seen).any():
            row = int(np.flatnonzero(twice)[0])
            first = next(other for other, pile in zip(_SIZES, records["piles"][row], strict=True) if pile & twice[row])
            raise InputError(f"row {frame[ROW][row]}: {card_names(twice[row])[0]} is in both {first} and {name}.")
        seen |= cards
    if "deal" in frame.columns:  # a row without a number is a deal of its own
        label = pl.col("deal")
        hashed = pl.when(label.is_not_null()).then(label.hash().reinterpret(signed=True))
        number = pl.coalesce(label.cast(int, strict=False), hashed, -pl.col(ROW).cast(int))
        records["number"] = frame.select(number).to_series()
    return records


def _column(frame: pl.DataFrame, name: str, rules: Rules) -> NDArray[np.uint32]:
    """A set of cards for each row. Each distinct cell is read once."""
    cells, sets = frame[name].fill_null(""), {}
    for cell in cells.unique(maintain_order=True):
        try:
            sets[cell] = _cards(cell, _SIZES[name], rules.benny)
        except InputError as error:
            raise InputError(f"row {frame.filter(cells == cell)[ROW][0]}, {name}: {error}") from None
    return cells.replace_strict(sets, return_dtype=pl.UInt32).to_numpy() if sets else np.zeros(0, np.uint32)


@functools.lru_cache(maxsize=1 << 16)
def _cards(cell: str, most: int, with_benny: bool) -> int:
    names = cell.split()
    if not all(name in CARD_BITS for name in names):  # an export's cells need no parser
        names = [name for name in parse_cards(cell, unknown=True) if name != UNKNOWN]
    for name in names:
        if name not in CARD_BITS:
            raise InputError(f"{name} is a suit and no card. Name the card, or leave it out.")
        if names.count(name) > 1:
            raise InputError(f"{name} is there twice.")
        if CARD_BITS[name] == BENNY and not with_benny:
            raise InputError("Benny (BB) is not in the pack. Add --benny.")
    if len(names) > most + (with_benny and most == KITTY_SIZE):  # the last of Benny's kitty lies under the rest
        raise InputError(f"{' '.join(names)} is {len(names)} cards, and there is room for {most}.")
    return sum(CARD_BITS[name] for name in names[:most])


def _unseen(records: NDArray[Any], path: Path, written: int, highest: int) -> NDArray[Any]:
    """The records whose number and cards are new. Numbers mostly rise, so the file is seldom read again."""
    _, firsts = np.unique(records.view(f"V{DEAL_RECORD.itemsize}"), return_index=True)
    records = records[np.sort(firsts)]
    for stop in range(written, 0, -_RECORDS_AT_ONCE):
        suspects = np.flatnonzero(records["number"] <= highest)
        if not len(suspects):
            break
        start = max(stop - _RECORDS_AT_ONCE, 0)
        earlier = np.fromfile(path, DEAL_RECORD, stop - start, offset=start * DEAL_RECORD.itemsize)
        known = {each.tobytes() for each in earlier[np.isin(earlier["number"], records["number"][suspects])]}
        records = np.delete(records, [row for row in suspects if records[row].tobytes() in known])
    return records
