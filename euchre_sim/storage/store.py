"""Long work, done a block at a time and kept, so that the same command goes on where it stopped."""

import functools
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext
from dataclasses import dataclass, field, replace
from typing import TypeAlias, TypeVar

import msgspec
import numpy as np

from euchre_sim.engine.tape import expecting
from euchre_sim.errors import InputError, warn
from euchre_sim.simulation.blocks import Pace
from euchre_sim.simulation.match import Block
from euchre_sim.simulation.workers import Workers
from euchre_sim.stats.precision import Amount
from euchre_sim.stats.sums import Arrays, added
from euchre_sim.storage.checkpoints import Inventory, SavedBlocks, in_brief, tally_of
from euchre_sim.storage.destination import check_room
from euchre_sim.storage.folders import Folder

_Task = TypeVar("_Task")
_Answer = TypeVar("_Answer")
Advance: TypeAlias = Callable[[float], None]

_MAX_PARTS_WAITING = 20  # in memory, on their way from a cluster to the disk


@dataclass(frozen=True)
class Stage:
    """Work that adds up over numbered hands, games or deals."""

    name: str  # of its checkpoints
    description: str  # beside its progress bar
    play: Callable[[Block], Arrays]
    pace: Pace
    per_number: int = 1  # 2 if its checkpoints are numbered in pairs
    bytes_each: int = 0
    add: Callable[[Iterable[Arrays]], Arrays] = added


@dataclass
class Total:
    """The sums of a stage over its first `count` hands, games or deals."""

    arrays: Arrays = field(default_factory=dict)
    count: int = 0
    saved: set[Block] = field(default_factory=set)  # the blocks on disk that hold them


@dataclass(frozen=True)
class Store:
    """Who does the work, where it is kept, and who is told of its progress. By default it keeps nothing."""

    workers: Workers = field(default_factory=Workers)
    folder: Folder | None = None
    progress: Callable[[str, float], AbstractContextManager[Advance]] = lambda *_: nullcontext(lambda _: None)
    on_reuse: Callable[[], None] = lambda: None  # called whenever saved work stands in for playing
    replays: bool = False  # a user's code may read files, so some of its saved work is played again as a check

    def total(
        self,
        stage: Stage,
        amount: Amount,
        margin: Callable[[Arrays], float] = lambda _: 0,
        so_far: Callable[[Arrays], None] = lambda _: None,
    ) -> Total:
        """Plays what the folder lacks. `margin` is what a precision applies to, and `so_far` follows each new block."""
        blocks = SavedBlocks(self.folder, stage.name, stage.per_number) if self.folder else None
        total, held = Total(), blocks.inventory() if blocks else Inventory([], {})
        if blocks and held.sound:
            first = held.sound[0]
            self._reuse(blocks.read(first) or {}, functools.partial(stage.play, first))
        for count, expected in amount.steps(lambda: margin(total.arrays), stage.pace.grain):
            if blocks:
                check_room(blocks.folder.path, expected * stage.bytes_each)
                _make_way(blocks, held, count, stage.pace.grain)
            with self.progress(stage.description, count) as advance:
                advance(total.count)
                for block, answer, is_new in self._blocks(stage, Block(total.count, count), blocks, held, total.saved):
                    total.arrays = stage.add([total.arrays, tally_of(answer)])
                    advance(block.size)
                    if is_new:
                        so_far(total.arrays)
            total.count = count
        return total

    def answers(
        self, function: Callable[[_Task], Arrays], tasks: Mapping[str, _Task], seconds: float | None = None
    ) -> Iterator[tuple[str, Arrays]]:
        """Each named task's answer: first those that are kept, and then the rest."""
        missing: dict[str, _Task] = {}
        for index, (name, task) in enumerate(tasks.items()):
            if kept := self.folder and self.folder.read_checkpoint(name):
                if index == len(missing):  # the first that is kept
                    self._reuse(kept, functools.partial(function, task))
                yield name, kept
            else:
                missing[name] = task
        if missing:
            with closing(self.workers.map(function, missing.values(), seconds)) as answers:
                for name, answer in zip(missing, answers, strict=True):
                    yield name, self._kept(name, answer)

    def records(
        self, title: str, work: Callable[[_Task], _Answer], tasks: Mapping[str, _Task], kind: type[_Answer]
    ) -> list[_Answer]:
        """Each named task's answer, in their order. It is of that `kind`, and is kept as JSON."""
        done = {}
        with self.progress(title, len(tasks)) as advance:
            for name, answer in self.answers(functools.partial(_as_json, work), tasks):
                done[name] = msgspec.json.decode(answer["json"].tobytes(), type=kind)
                advance(1)
        return [done[name] for name in tasks]

    def remembered(self, name: str, work: Callable[[], _Answer]) -> _Answer:
        """The answer, which must be JSON, of work that is done in this process."""
        kept = self.folder and self.folder.read_checkpoint(name)
        if kept:
            self.on_reuse()
        kept = kept or self._kept(name, {"json": np.array(json.dumps(work()))})
        answer: _Answer = json.loads(str(kept["json"]))
        return answer

    def forget(self, prefix: str) -> None:
        """Removes checkpoints that a later one has made needless."""
        if self.folder:
            pattern = self.folder.checkpoint_path(f"{prefix}*")
            for path in pattern.parent.glob(pattern.name):
                path.unlink()

    def _reuse(self, saved: Arrays, play_again: Callable[[], Arrays]) -> None:
        """Announces that saved work is used, and refuses it if a user's code now gives another answer."""
        if self.folder and self.replays:
            again = tally_of(play_again())
            if not all(np.array_equal(saved[name], again[name]) for name in saved.keys() & again.keys()):
                raise InputError(
                    f"The Python strategy does not play as it did when {self.folder.path} was saved. It may read a "
                    "file that has changed, or choose at random. Add --overwrite to play again, or use another --out."
                )
        self.on_reuse()

    def _kept(self, name: str, answer: Arrays) -> Arrays:
        if self.folder:
            self.folder.write_checkpoint(name, answer)
        return answer

    def _blocks(
        self, stage: Stage, span: Block, blocks: SavedBlocks | None, held: Inventory, saved: set[Block]
    ) -> Iterator[tuple[Block, Arrays, bool]]:
        """The answers that cover the span, and whether each was played just now."""
        touching = [block for block in held.sound if block.first < span.stop and span.first < block.stop]
        saved.update(touching)
        left = span.size
        for block in touching:
            if blocks and span.first <= block.first and block.stop <= span.stop:
                yield block, blocks.read(block) or stage.play(block), False
                left -= block.size
        on_cluster = self.workers.scheduler is not None
        drafting = None
        if blocks and stage.bytes_each and not on_cluster:  # a worker may have another current folder
            drafting = replace(blocks, folder=replace(blocks.folder, path=blocks.folder.path.absolute()))
        play = functools.partial(_play, stage.play, drafting, span.stop, self.workers.jobs)
        backlog = _MAX_PARTS_WAITING if on_cluster and stage.bytes_each and blocks else None
        seconds = left * stage.pace.seconds_each * stage.pace.real_share
        answers = self.workers.map(play, _unplayed(span, touching, stage.pace), seconds, backlog)
        with ExitStack() as stack:
            if blocks:
                stack.callback(blocks.folder.remove_drafts)
            for block, is_gap, answer in stack.enter_context(closing(answers)):
                if blocks and is_gap:
                    blocks.write(block, answer)
                    saved.add(block)
                yield block, answer, True


def _as_json(work: Callable[[_Task], object], task: _Task) -> Arrays:
    return {"json": np.frombuffer(msgspec.json.encode(work(task)), np.uint8)}


def _play(
    play: Callable[[Block], Arrays], blocks: SavedBlocks | None, stop: int, jobs: int, task: tuple[Block, bool]
) -> tuple[Block, bool, Arrays]:
    """Plays one block in a worker. A cluster's get no `blocks`: they send their hands back, and need no shared disk."""
    block, is_gap = task
    with expecting((stop - block.stop) / block.size / jobs):
        answer = play(block)
    return block, is_gap, blocks.drafted(block, answer) if blocks else answer


def _unplayed(span: Block, held: list[Block], pace: Pace) -> Iterator[tuple[Block, bool]]:
    """The gaps between saved blocks, and (not to be saved again) the wanted end of one that reaches past the span."""
    first = span.first
    for block in held:
        yield from ((gap, True) for gap in pace.blocks(Block(first, block.first)))
        wanted = Block(max(block.first, span.first), min(block.stop, span.stop))
        if wanted != block:
            yield wanted, False
        first = wanted.stop
    yield from ((gap, True) for gap in pace.blocks(Block(first, span.stop)))


def _make_way(blocks: SavedBlocks, held: Inventory, count: int, grain: int) -> None:
    """Removes what is about to be played again: broken blocks, and half a pair that gets its other half."""
    repairs = [block for block in held.broken if block.first < count]
    if repairs:
        faults = in_brief([held.broken.pop(block) for block in repairs])
        warn(f"{faults}. Playing those hands again.")
    halves = [block for block in held.sound if block.stop % grain and block.stop < count]
    for block in (*repairs, *halves):
        blocks.remove(block)
    held.sound[:] = [block for block in held.sound if block not in halves]
    blocks.folder.note(count=max([count, *(block.stop for block in (*held.sound, *held.broken))]))
