"""What each line gains in real play, given the lines before it."""

import functools
import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bits import Rows
from euchre_sim.engine.hand import BATCH_ROWS
from euchre_sim.players.facts import Facts
from euchre_sim.players.lines.layering import counter_of, with_lines
from euchre_sim.players.lines.text import Line
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.blocks import Pace
from euchre_sim.simulation.contracts import reaches
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.sides import Side, sides
from euchre_sim.stats.metrics import Tally
from euchre_sim.stats.precision import Amount
from euchre_sim.stats.sums import Arrays, Sums
from euchre_sim.storage.store import Stage, Store

_SECONDS_A_LINE = 0.1e-6  # nominal, for a deal


def measure(matches: Sequence[Match], lines: Sequence[Line], deals: int, stream: str, store: Store) -> Tally:
    """It has `hands`, and for match m and line n, `gain{m}_{n}` and `changed{m}_{n}`. A sample is a deal."""
    matches = [replace(match, stream=f"{stream} deals") for match in matches]
    seating = matches[0].seating(True)
    seconds = len(matches) * (3 * bidding_seconds(seating) + play_seconds(seating) + len(lines) * _SECONDS_A_LINE)
    size = min(1 << round(-math.log2(seconds)), BATCH_ROWS)
    name = f"{stream}.{zlib.crc32(repr([*map(str, lines)]).encode()):x}"
    stage = Stage(
        name, f"{stream.capitalize()} lines", functools.partial(_play, matches, lines), Pace(seconds, size, size)
    )
    names = [f"{what}{m}_{n}" for m in range(len(matches)) for n in range(len(lines)) for what in ("gain", "changed")]
    return Tally(["hands", *names], Sums.from_arrays(store.total(stage, Amount(deals)).arrays))


def _play(matches: Sequence[Match], lines: Sequence[Line], block: Block) -> Arrays:
    samples = np.zeros((len(matches), len(lines), 2, block.size), np.int8)
    for match, of_match in zip(matches, samples, strict=True):
        players = [with_lines(match.a, lines[: count + 1]) for count in range(len(lines))]
        for side in sides(match, np.arange(*block)):
            for (gain, changed), (rows, gains) in zip(of_match, _changes(side, lines, players), strict=True):
                gain[side.numbers[rows] - block.first] += gains
                changed[side.numbers[rows] - block.first] += 1
    return Sums.of(np.vstack([np.full(block.size, 2), samples.reshape(-1, block.size)]).T).arrays()


def _changes(side: Side, lines: Sequence[Line], players: Sequence[Strategy]) -> Iterator[tuple[Rows, NDArray[Any]]]:
    """For each line, the deals whose contract it changes and what that gains. Only those are bid again and played."""
    table, views = side.table, {turn: side.table.at(turn).view() for turn in side.turns}
    counter, contracts = counter_of(players[0]), table.contracts(side.seating)
    facts = [
        (turn, Facts.at_bid(view, suit, counter)) for turn, view in views.items() for suit in view.suits_on_offer()
    ]
    changed, cells = [], list[Rows]()
    for line, player in zip(lines, players, strict=True):
        fits = (
            fitting & reaches(contracts, turn) for turn, each in facts if (fitting := line.fits(each.value)).any()
        )
        rows = np.flatnonzero(functools.reduce(np.logical_or, fits, np.False_))
        new = table.contracts(side.with_player(player), rows=rows) if len(rows) else contracts[rows]
        rows, new = rows[new != contracts[rows]], new[new != contracts[rows]]
        changed.append(rows)
        cells += table.cells(new, rows), table.cells(contracts[rows], rows)
        contracts = contracts.copy()
        contracts[rows] = new
    nets = [side.net_points[endings] for endings in table.endings(*cells)]
    return zip(changed, map(np.subtract, nets[::2], nets[1::2]), strict=True)
