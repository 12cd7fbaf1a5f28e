"""Deals that a user gives, in place of those that a seed makes."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Rows
from euchre_sim.engine.dealing import Deal, deal_around
from euchre_sim.engine.rng import Keys
from euchre_sim.engine.rules import Rules
from euchre_sim.formats.records import Record

# A deal on disk: the cards given for the four seats, the upcard and the kitty, and the number in its `deal` column.
DEAL_RECORD = np.dtype([("piles", np.uint32, 6), ("number", np.int64)])


class DealsAbout(Record):
    """What a result says of its given deals."""

    file: str
    rows: int  # those that share a `deal` count once
    cards_left_out: bool


@dataclass(frozen=True, eq=False)
class GivenDeals:
    about: DealsAbout
    digest: str  # of the cards, so that a changed file is a changed setting
    records: NDArray[Any] | Path  # many stay in a temporary file, of which a batch reads only its own part

    def dealt(self, numbers: Rows, keys: Keys, rules: Rules) -> Deal:
        """The deals of those numbers, which go round the rows. The keys deal whatever a row leaves out."""
        laps, rows = np.divmod(numbers, self.about.rows)
        if self.about.rows % 2 == 0:  # dealers and partners take turns, so each lap must bring a row the other's
            rows ^= laps % 2
        records = np.memmap(self.records, DEAL_RECORD, "r") if isinstance(self.records, Path) else self.records
        return deal_around(np.asarray(records["piles"][rows]).T.copy(), keys, rules)
