"""Decisions as a data set, with a row for each."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from euchre_sim.engine.cards import SUITS
from euchre_sim.simulation.endings import UNPLAYED
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.saved_facts import fact_series
from euchre_sim.storage.unpacking import card_list


def decision_rows(columns: Arrays, facts: Iterable[str], choices: Sequence[str]) -> pl.DataFrame:
    """`chosen` is empty where the strategy did none of these, and is the first kind if its lead is of several."""
    chosen, nets = columns["chosen"], np.where(columns["endings"] == UNPLAYED, np.nan, columns["nets"])
    frame = pl.DataFrame(
        {
            "deal": columns["deal"],
            "cards": columns["cards"],
            "upcard": columns["upcard"],
            "trump": pl.Series([*SUITS]).gather(columns["trump"]),
            **{name: fact_series(name, columns[name]) for name in facts},
            "chosen": pl.Series([*choices, None]).gather(
                np.where(chosen.any(axis=0), chosen.argmax(axis=0), len(choices))
            ),
            **{
                f"net_{name}": pl.Series(net, nan_to_null=True).cast(int)
                for name, net in zip(choices, nets, strict=True)
            },
        }
    )
    return frame.with_columns(cards=card_list(pl.col("cards")), upcard=card_list(pl.col("upcard")))
