"""A run's saved hands. Each part has a checkpoint beside it, with its tally and its checksum."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from euchre_sim.formats.output_files import write_whole
from euchre_sim.simulation.match import Block
from euchre_sim.stats.sums import Sums
from euchre_sim.storage.checkpoints import checkpoint_path, read_checkpoint, write_checkpoint
from euchre_sim.storage.folders import HANDS, PROGRESS, Folder

_NAME = re.compile(r"(?:part|block)-(\d{13})-(\d{13})\.(?:parquet|npz)")
_MAX_NAMED = 3


@dataclass(frozen=True)
class Survey:
    """What a folder holds, in the order of the hands."""

    sound: dict[Block, Sums]
    broken: dict[Block, str]  # and what is wrong with each


def survey(folder: Folder) -> Survey:
    """Reads every part through, so damage anywhere in one is found."""
    names = (_NAME.fullmatch(file.name) for place in (HANDS, PROGRESS) for file in (folder.path / place).glob("*"))
    found = Survey({}, {})
    for block in sorted({Block(int(name[1]), int(name[2])) for name in names if name}):
        path, checkpoint = part_path(folder, block), read_checkpoint(folder, block.name)
        if not path.is_file():
            found.broken[block] = f"{path} is missing"
        elif checkpoint is None:
            found.broken[block] = f"{path} cannot be checked, as its file in {PROGRESS}/ is missing or damaged"
        elif zlib.crc32(path.read_bytes()) != checkpoint["checksum"]:
            found.broken[block] = f"{path} is damaged"
        else:
            found.sound[block] = Sums.from_arrays(checkpoint)
    return found


def in_brief(faults: list[str]) -> str:
    more = f"; and {len(faults) - _MAX_NAMED:,} more parts" if len(faults) > _MAX_NAMED else ""
    return "; ".join(faults[:_MAX_NAMED]) + more


def part_path(folder: Folder, block: Block) -> Path:
    return folder.path / HANDS / f"part-{block.name}.parquet"


def write_part(folder: Folder, block: Block, tally: Sums, parquet: bytes) -> None:
    """The checkpoint goes first, so every part that exists can be checked. Drafts stay out of the dataset."""
    write_checkpoint(folder, block.name, {**tally.arrays(), "checksum": np.array(zlib.crc32(parquet))})
    try:
        write_whole(part_path(folder, block), parquet, drafts=folder.path)
    except BaseException:
        remove_part(folder, block)
        raise


def remove_part(folder: Folder, block: Block) -> None:
    part_path(folder, block).unlink(missing_ok=True)
    checkpoint_path(folder, block.name).unlink(missing_ok=True)
