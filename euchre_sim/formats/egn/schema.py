"""The parts of a file that a review reads. Other keys are ignored, and those of version 1.0 are allowed."""

from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, field

from euchre_sim.formats.egn.record import MAX_DEALS

Player: TypeAlias = Annotated[int, Meta(ge=0, le=3)]
Cards: TypeAlias = Annotated[list[str | None], Meta(max_length=25)]
CardLists: TypeAlias = Annotated[list[Cards | None], Meta(max_length=10)]
Score: TypeAlias = Annotated[list[Annotated[int, Meta(ge=-1000, le=10_000)]], Meta(max_length=2)]


class Exchange(msgspec.Struct):
    receiver: int
    cards: Cards
    sender: int | None = None


class Phase(msgspec.Struct, rename="camel"):
    """Either phase, since files put `isAlone` in both."""

    calls: Annotated[list[str], Meta(max_length=16)] | None = None
    tricks: CardLists | None = None
    is_alone: bool | None = None
    alone_defender: Annotated[int, Meta(ge=-1, le=3)] | None = None
    discard: str | None = None
    card_exchanges: Annotated[list[Exchange], Meta(max_length=8)] | None = None


class InitialState(msgspec.Struct, rename="camel"):
    dealer: Player
    up_card: str | None
    player_cards: CardLists | None = None
    old_player_cards: CardLists | None = field(default=None, name="player_cards")
    kitty: Cards | None = None


class Deal(msgspec.Struct, rename="camel"):
    initial_state: InitialState
    phases: Annotated[list[Phase], Meta(max_length=10)] | None = None


class NamedPlayer(msgspec.Struct):
    name: str


class Metadata(msgspec.Struct, rename="camel"):
    title: str | None = None
    players: list[str | NamedPlayer | None] | None = None
    initial_score: Score | None = None
    final_score: Score | None = None
    ruleset: dict[str, Any] | None = None


class File(msgspec.Struct):
    deals: Annotated[list[Deal | str], Meta(max_length=MAX_DEALS)]
    metadata: Metadata = field(default_factory=Metadata)
