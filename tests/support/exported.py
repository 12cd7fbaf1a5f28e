"""Hands as a user gets them: run, saved, exported and read back."""

import tempfile
from pathlib import Path

import polars as pl

import euchre_sim


def exported_hands(strategy, against, where=True, **options):
    with tempfile.TemporaryDirectory() as folder:
        run, file = Path(folder) / "run", Path(folder) / "hands.parquet"
        euchre_sim.run(strategy=strategy, against=against, out=run, **{"jobs": 1} | options)
        euchre_sim.export(run, file)
        return pl.read_parquet(file).filter(where).to_dicts()
