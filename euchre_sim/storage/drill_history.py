"""The history of a player's drills: one JSON file, which each answer replaces whole under a lock."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal, Self, TypeAlias

import msgspec
import platformdirs
from filelock import FileLock

from euchre_sim.engine.cards import SUITS
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import InputError
from euchre_sim.formats.output_files import PathLike, user_path, write_whole, writing
from euchre_sim.formats.records import Record
from euchre_sim.formats.text_files import read_text

FORMAT = 1
MAX_BYTES = 64 << 20

DrillKind: TypeAlias = Literal["bid", "discard", "lead", "play"]  # `play` is any card after the first
Origin: TypeAlias = Literal["new", "repeat", "game"]  # dealt afresh, missed before, or from a recorded game
_Card: TypeAlias = Annotated[str, msgspec.Meta(pattern="^([9TJQKA][CDSH]|BB)$")]


class SavedPosition(Record):
    """What the seat in turn knew, from which its hand can be replayed."""

    rules: Rules
    standing: tuple[int, int, int | None] | None  # our points, theirs, and the hands left
    seat: Annotated[int, msgspec.Meta(ge=1, le=4)]
    cards: list[_Card]  # as dealt
    took: list[_Card]  # from the kitty
    upcard: _Card
    choices: list[str]

    def with_suits_changed(self, change: int) -> Self:
        """The same position in other suits. Changes 1 to 3 move every suit and keep each bower's partner."""
        suits = str.maketrans(SUITS, "".join(SUITS[suit ^ change] for suit in range(len(SUITS))))
        cards, took, choices = (
            [name.translate(suits) for name in names] for names in (self.cards, self.took, self.choices)
        )
        return self.of(self, cards=sorted(cards), took=took, upcard=self.upcard.translate(suits), choices=choices)

    @property
    def key(self) -> bytes:
        """An identity that a change of suits leaves the same."""
        return min(msgspec.json.encode(self.with_suits_changed(change)) for change in range(len(SUITS)))


class DrillAnswer(Record):
    time: datetime
    kind: DrillKind
    origin: Origin
    position: SavedPosition
    choice: str
    best: str
    missed: bool
    cost: float  # in points


class _Version(Record):
    format: int


class _History(_Version):
    answers: list[DrillAnswer]


def history_path(typed: PathLike | None) -> Path:
    """The file named, or else the user's own."""
    own = platformdirs.user_data_path("euchre-sim", appauthor=False) / "drills.json"
    return own if typed is None else user_path(typed)


def read_answers(path: Path) -> list[DrillAnswer]:
    """Every answer so far, the oldest first. There is none if the file is missing or empty."""
    if not path.exists() or not (text := read_text(path, MAX_BYTES).strip()):
        return []
    try:
        if msgspec.json.decode(text, type=_Version).format > FORMAT:
            raise InputError(f"{path} was written by a newer euchre-sim. Upgrade, or name another --history.")
        return msgspec.json.decode(text, type=_History).answers
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path} is not a history of drills: {error}. Name another with --history.") from None


def add_answer(path: Path, answer: DrillAnswer) -> None:
    path = path.resolve()  # so that a link stays a link
    with writing(path), FileLock(path.with_name(f".{path.name}.lock")):
        write_whole(path, msgspec.json.encode(_History(format=FORMAT, answers=[*read_answers(path), answer])))
