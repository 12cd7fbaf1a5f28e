"""Each block's answer on disk. A run's block has its hands beside it, as a Parquet part with a checksum."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from euchre_sim.formats.output_files import new_draft, writing
from euchre_sim.simulation.match import Block
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.folders import HANDS, PROGRESS, Folder

PART = "parquet"  # the key of a block's hands in its answer

_CHECKSUM, _DRAFT = "checksum", "draft"
_MAX_NAMED = 3


def tally_of(answer: Arrays) -> Arrays:
    """The arrays that add up."""
    return {name: array for name, array in answer.items() if name not in (PART, _CHECKSUM, _DRAFT)}


class Inventory(NamedTuple):
    """The blocks that a folder holds, in order."""

    sound: list[Block]
    broken: dict[Block, str]  # and what is wrong with each


@dataclass(frozen=True)
class SavedBlocks:
    """The numbered blocks of one stage. A run's stage has no name, and it alone has parts."""

    folder: Folder
    stage: str = ""
    per_number: int = 1  # 2 where the files are numbered in pairs

    def inventory(self) -> Inventory:
        """The sound blocks and the broken ones. It reads every file through, so damage anywhere is found."""
        prefix = f"block-{re.escape(self.stage)}-" if self.stage else "(?:part|block)-"
        files = (file.name for place in (HANDS, PROGRESS) for file in (self.folder.path / place).glob("*"))
        names = filter(None, (re.fullmatch(rf"{prefix}(\d+)-(\d+)\.(?:parquet|npz)", name) for name in files))
        blocks = {Block(self.per_number * int(name[1]), self.per_number * int(name[2])) for name in names}
        found = Inventory([], {})
        for block in sorted(blocks, key=lambda block: (block.first, -block.stop)):
            if fault := self._fault(block):
                found.broken[block] = fault
            elif not found.sound or found.sound[-1].stop <= block.first:  # format 1 lets them overlap
                found.sound.append(block)
        return found

    def read(self, block: Block) -> Arrays | None:
        arrays = self.folder.read_checkpoint(self._name(block))
        return arrays and tally_of(arrays)

    def drafted(self, block: Block, answer: Arrays) -> Arrays:
        """The answer with any hands moved to a draft file, outside the dataset. A local worker does this itself."""
        if PART not in answer:
            return answer
        draft = new_draft(self.folder.path)
        with writing(self.part_path(block)):
            draft.write_bytes(answer[PART].data)
        return {**tally_of(answer), _CHECKSUM: np.array(zlib.crc32(answer[PART].data)), _DRAFT: np.array(draft.name)}

    def write(self, block: Block, answer: Arrays) -> None:
        """Saves a block. The checkpoint goes first, so every part that exists can be checked."""
        arrays = dict(self.drafted(block, answer))
        draft = arrays.pop(_DRAFT, None)
        self.folder.write_checkpoint(self._name(block), arrays)
        if draft is not None:
            try:
                with writing(part := self.part_path(block)):
                    part.parent.mkdir(exist_ok=True)
                    (self.folder.path / str(draft)).replace(part)
            except BaseException:
                self.remove(block)
                raise

    def remove(self, block: Block) -> None:
        self.part_path(block).unlink(missing_ok=True)
        self.folder.checkpoint_path(self._name(block)).unlink(missing_ok=True)

    def part_path(self, block: Block) -> Path:
        return self.folder.path / HANDS / f"part-{self._name(block)}.parquet"

    def _name(self, block: Block) -> str:
        if not self.stage:
            return block.name
        return f"{self.stage}-{block.first // self.per_number}-{block.stop // self.per_number}"

    def _fault(self, block: Block) -> str | None:
        part, checkpoint = self.part_path(block), self.folder.read_checkpoint(self._name(block))
        if self.stage:
            return None if checkpoint else f"{self.folder.checkpoint_path(self._name(block))} is damaged"
        if not part.is_file():
            return f"{part} is missing"
        if checkpoint is None:
            return f"{part} cannot be checked, as its file in {PROGRESS}/ is missing or damaged"
        return f"{part} is damaged" if zlib.crc32(part.read_bytes()) != checkpoint[_CHECKSUM] else None


def in_brief(faults: list[str]) -> str:
    more = f"; and {len(faults) - _MAX_NAMED:,} more parts" if len(faults) > _MAX_NAMED else ""
    return "; ".join(faults[:_MAX_NAMED]) + more
