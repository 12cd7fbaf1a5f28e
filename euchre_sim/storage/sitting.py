"""Playing a match up to a count, going on from whatever its folder holds."""

import functools
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing

from euchre_sim.errors import EuchreWarning
from euchre_sim.simulation.blocks import Pace
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.tally import MEASURES, Tally
from euchre_sim.simulation.workers import Workers
from euchre_sim.stats.sums import Sums
from euchre_sim.storage.folders import Folder
from euchre_sim.storage.packing import Recorder
from euchre_sim.storage.parts import Survey, in_brief, remove_part, survey, write_part


def play_block(match: Match, task: tuple[Block, bool]) -> tuple[Block, Sums, bytes | None]:
    """A worker's task. It sends the part back and writes nothing, so a cluster needs no shared disk."""
    block, keep = task
    tally, recorder = Tally(match, block), Recorder(match, block)
    for played in match.play(block):
        tally.add(played)
        if keep:
            recorder.add(played)
    return block, tally.sums(), recorder.parquet() if keep else None


class Sitting:
    """`tally` covers the first `done` hands or games, and `parts` are the saved blocks that hold them."""

    def __init__(self, match: Match, pace: Pace, workers: Workers, folder: Folder | None) -> None:
        self._match, self._pace, self._workers, self._folder = match, pace, workers, folder
        self._saved = survey(folder) if folder else Survey({}, {})
        self.tally, self.done = Sums.empty(len(MEASURES)), 0
        self.parts: set[Block] = set()

    def play_to(self, count: int, advance: Callable[[float], None]) -> None:
        span = Block(self.done, count)
        self._make_way(count)
        held = [block for block in self._saved.sound if block.first < span.stop and span.first < block.stop]
        reused = [block for block in held if span.first <= block.first and block.stop <= span.stop]
        self.parts.update(held)
        for block in reused:
            self.tally += self._saved.sound[block]
            advance(block.size)
        seconds = (span.size - sum(block.size for block in reused)) * self._pace.seconds_each
        play = functools.partial(play_block, self._match)
        with closing(self._workers.map(play, self._tasks(span, held), seconds)) as answers:
            for block, tally, parquet in answers:
                if self._folder and parquet:
                    write_part(self._folder, block, tally, parquet)
                    self.parts.add(block)
                self.tally += tally
                advance(block.size)
        self.done = count

    def _tasks(self, span: Block, held: list[Block]) -> Iterator[tuple[Block, bool]]:
        """The gaps between the saved parts, and the wanted end of a part that holds more than is asked for."""
        first, saving = span.first, self._folder is not None
        for part in held:
            yield from ((block, saving) for block in self._pace.blocks(Block(first, part.first)))
            wanted = Block(max(part.first, span.first), min(part.stop, span.stop))
            if wanted != part:
                yield wanted, False
            first = wanted.stop
        yield from ((block, saving) for block in self._pace.blocks(Block(first, span.stop)))

    def _make_way(self, count: int) -> None:
        """Removes what is about to be played again: broken parts, and half a pair that gets its other half."""
        if self._folder is None:
            return
        sound, broken = self._saved.sound, self._saved.broken
        repairs = [block for block in broken if block.first < count]
        if repairs:
            faults = in_brief([broken.pop(block) for block in repairs])
            warnings.warn(f"{faults}. Playing those hands again.", EuchreWarning, stacklevel=4)
        for block in [*repairs, *(block for block in sound if block.stop % 2 and block.stop < count)]:
            remove_part(self._folder, block)
            sound.pop(block, None)
        self._folder.note(count=max([count, *(block.stop for block in (*sound, *broken))]))
