"""Contracts solved with all cards face up, in a second on one core."""

from collections.abc import Iterator

from benchmarks.harness import Figure, scaled, timed


def figures(scale: float) -> Iterator[Figure]:
    hands = scaled(200_000, scale)
    timed("run", "--hands", hands, "--stick-the-dealer", "--out", "saved")
    export = timed("export", "saved", "hands.parquet", "--open-hand")
    yield Figure("export --open-hand", hands / export.seconds, "hands/s", at_least=5000)
    deal = ("JHAH9HASTC", "JDQDKS9CQC", "KDADTSJSKC", "QHTH9SQSAC", "--upcard", "KH")
    yield Figure("solve: the 32 contracts of one deal", timed("solve", *deal).seconds, "s", at_most=1.5)
