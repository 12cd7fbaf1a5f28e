"""Leaks: lines that gain in front of a strategy, found, screened and measured on three sets of deals."""

import functools
import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Protocol

import msgspec
import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.experiments.plan import Experiment, rematch_in_games
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.formats.records import Record
from euchre_sim.players.lines.text import Line
from euchre_sim.players.sentences.writing import in_words, shared_sum
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.blocks import Pace
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.sides import Side, sides
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate, level_for, ratio
from euchre_sim.stats.metrics import Metric, Tally
from euchre_sim.stats.precision import Amount
from euchre_sim.stats.sums import Arrays, Sums
from euchre_sim.storage.store import Stage, Store

MAX_LEAKS = 8


class Example(Record):
    """A decision at which a line gained. It has the line's `bid`, or else its `card` and the fields before that."""

    seat: int
    round: int
    hand: list[str]
    upcard: str
    bid: str | None = None
    trump: str | None = None
    role: str | None = None
    alone: bool | None = None
    on_table: list[str] | None = None  # the trick so far
    card: str | None = None


class Suspect(Record):
    """A line that gained on the deals that it was found on."""

    line: str
    now: str  # the choice in the example, without the line
    example: Example


class Leak(Suspect):
    """A line that passed the screening, with its figures on fresh deals."""

    sentence: str | None = None  # the line in English; a result from release 1.1.0 has none
    share: Estimate  # of hands, in which it changes a choice
    gain: Estimate  # given the lines before it


class Mend(Record):
    """What the lines do together."""

    gain: Estimate  # in points a hand
    win_gain: Estimate | None = None  # in the share of games won
    count: dict[str, int] | None = None  # the sum that their sentences call "your count"
    file: str | None


class Mending(Experiment):
    """The result of `leaks`, which ends with the fields of a `Mend`. `hands` are those in each of the three sets."""

    moment: str | None = msgspec.field(name="of", default=None)  # unless it is the bid
    where: str | None = None
    leaks: list[Leak]
    gain: Estimate
    win_gain: Estimate | None = None
    count: dict[str, int] | None = None
    file: str | None


class LeakSearch(Protocol):
    """What is particular to one part of the game. It is sent to the workers."""

    @property
    def matches(self) -> Sequence[Match]:
        """The leaks are team a's in the first. With a second, a line must gain clearly less there."""

    def suspects(self, deals: int, store: Store) -> list[Suspect]:
        """The lines that gain on the first so many deals, in the order in which they would stand."""

    def changes(self, match: Match, side: Side, lines: Sequence[str]) -> Iterator[tuple[Rows, NDArray[Any]]]:
        """For each line, given those above it: the distinct rows of the side that it changes, and its gain on each."""

    def seconds_a_deal(self, lines: int) -> float:
        """The nominal cost of `changes` for one match."""

    def mended(self, lines: Sequence[str]) -> tuple[Sequence[Line], Strategy]:
        """The screened lines in the form in which they are added, and team a with them."""


def find_leaks(search: LeakSearch, deals: int, store: Store) -> tuple[list[Leak], Mend, Strategy]:
    """The lines that clearly gain, their gain together, and the mended strategy. Each set has so many deals."""
    match = search.matches[0]
    found = store.remembered(f"found-{deals}", lambda: msgspec.to_builtins(search.suspects(deals, store)))
    store.forget(f"tried-{deals}")
    suspects = msgspec.convert(found, list[Suspect])
    suspects = _screened(search, suspects, level_for(len(suspects)), deals, store)
    if not suspects:
        return [], Mend(gain=EXACTLY_ZERO, win_gain=EXACTLY_ZERO, file=None), match.a
    tally = measure(search, search.matches[:1], [each.line for each in suspects], deals, "measuring", store)

    def share(line: int) -> Estimate:
        return tally.estimate(Metric("", f"changed0_{line}"))

    def gain(*lines: int) -> Estimate:
        return tally.estimate(Metric("", " + ".join(f"gain0_{n}" for n in lines), is_share=False))

    lines, mended = search.mended([each.line for each in suspects])
    sentences = in_words(lines, match.rules).sentences
    leaks = [
        Leak.of(each, line=lines[n].text, sentence=str(sentences[n]), share=share(n), gain=gain(n))
        for n, each in enumerate(suspects)
    ]
    games, count = rematch_in_games(match, mended, deals, store), dict(shared_sum(lines)) or None
    return leaks, Mend(gain=gain(*range(len(leaks))), win_gain=games.gain, count=count, file=None), mended


def measure(
    search: LeakSearch, matches: Sequence[Match], lines: Sequence[str], deals: int, stream: str, store: Store
) -> Tally:
    """Plays the lines on a stream of deals. The tally has `hands`, and `gain{m}_{n}` and `changed{m}_{n}` for match m
    and line n. A sample is a deal, in both seatings."""
    matches = [replace(match, stream=f"{stream} deals") for match in matches]
    seconds = len(matches) * search.seconds_a_deal(len(lines))
    size = min(1 << round(-math.log2(seconds)), BATCH_ROWS)
    name = f"{stream}.{zlib.crc32(repr(list(lines)).encode()):x}"
    play = functools.partial(_play, search, matches, lines)
    stage = Stage(name, f"{stream.capitalize()} lines", play, Pace(seconds, size, size))
    names = [f"{what}{m}_{n}" for m in range(len(matches)) for n in range(len(lines)) for what in ("gain", "changed")]
    return Tally(["hands", *names], Sums.from_arrays(store.total(stage, Amount(deals)).arrays))


def _play(search: LeakSearch, matches: Sequence[Match], lines: Sequence[str], block: Block) -> Arrays:
    samples = np.zeros((len(matches), len(lines), 2, block.size), np.int8)
    for match, of_match in zip(matches, samples, strict=True):
        for side in sides(match, np.arange(*block)):
            for (gain, changed), (rows, gains) in zip(of_match, search.changes(match, side, lines), strict=True):
                gain[side.numbers[rows] - block.first] += gains
                changed[side.numbers[rows] - block.first] += 1
    return Sums.of(np.vstack([np.full(block.size, 2), samples.reshape(-1, block.size)]).T).arrays()


def _screened(search: LeakSearch, suspects: list[Suspect], level: float, deals: int, store: Store) -> list[Suspect]:
    """Those that clearly gain. One may have gained only by mending another that is dropped, so the rest go again."""
    if not suspects:
        return []
    tally = measure(search, search.matches, [each.line for each in suspects], deals, "screening", store)
    kept = [each for n, each in enumerate(suspects) if _clearly_gains(tally, n, len(search.matches), level)]
    return kept if kept == suspects[: len(kept)] else _screened(search, kept, level, deals, store)


def _clearly_gains(tally: Tally, line: int, matches: int, level: float) -> bool:
    formulas = [f"gain0_{line}", f"gain0_{line} - gain1_{line}"][:matches]
    gains = (ratio(tally.sums, tally.weights(each), tally.weights("hands"), level=level, step=1) for each in formulas)
    return all(gain.side_of(0) > 0 for gain in gains)
