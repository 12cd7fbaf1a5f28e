"""The parts of a file that a review reads. Other keys are ignored, and those of older versions are allowed.

What a review can do without is `Any`, so that an odd value there is ignored too.
"""

from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, field

from euchre_sim.formats.recorded.game import MAX_DEALS

GAME, MATCH = "Euchre Game Notation", "Euchre Match Notation"
NEWEST = {GAME: (1, 6), MATCH: (1, 2)}
MAX_GAMES = 100

# Each of this project's rules, by its key in a ruleset. The loner lead is a word there.
RULE_KEYS = {
    "stick_the_dealer": "std",
    "canadian_loner": "canadian",
    "defend_alone": "defend_alone",
    "farmers_hand": "farmers",
    "go_under": "go_under",
    "benny": "joker",
    "lone_march_points": "loner_march_score",
    "loner_euchred_points": "loner_euchred_score",
}
LONER_LEADS = ("LEFT_OF_DEALER", "LEFT_OF_LONER")
OLD_KEYS = {
    "file_type": "fileType",
    "initial_score": "initialScore",
    "player_ids": "playerIds",
    "max_deals": "num_deals",
    "initial_state": "initialState",
    "up_card": "upCard",
    "player_cards": "playerCards",
    "is_alone": "isAlone",
    "alone_defender": "aloneDefender",
    "card_exchanges": "cardExchanges",
    "initial_lead": "initialLead",
}

Player: TypeAlias = Annotated[int, Meta(ge=0, le=3)]
PlayerOrNobody: TypeAlias = Annotated[int, Meta(ge=-1, le=3)]
Cards: TypeAlias = Annotated[list[str | None], Meta(max_length=25)]
CardLists: TypeAlias = Annotated[list[Cards | None], Meta(max_length=10)]
Score: TypeAlias = Annotated[list[Annotated[int, Meta(ge=-1000, le=10_000)]], Meta(max_length=2)]
Seats: TypeAlias = Annotated[list[str | int], Meta(min_length=4, max_length=4)]


class Part(msgspec.Struct, rename="camel"):
    pass


class Exchange(Part):
    receiver: int
    cards: Cards = []
    sender: int | None = None


class Phase(Part):
    """Either phase, since files put `isAlone` in both."""

    calls: Annotated[list[str], Meta(max_length=16)] | None = None
    tricks: CardLists | None = None
    is_alone: bool | None = None
    alone_defender: PlayerOrNobody | None = None
    discard: str | None = None
    card_exchanges: Annotated[list[Exchange], Meta(max_length=8)] | None = None
    initial_lead: Any = None


class InitialState(Part):
    dealer: Player
    up_card: str | None
    player_cards: CardLists | None = None
    kitty: Cards | None = None


class EgnDeal(Part):
    initial_state: InitialState
    phases: Annotated[list[Phase], Meta(max_length=10)] | None = None


class NamedPlayer(Part):
    name: str
    id: Any = None  # within a match
    player_ids: Any = None


class Metadata(Part):
    title: str | None = None
    players: list[str | NamedPlayer | None] | None = None
    team_names: Any = None
    initial_score: Score | None = None
    final_score: Score | None = None
    ruleset: dict[str, Any] | None = None


class EgnGame(Part):
    deals: Annotated[list[EgnDeal | str], Meta(max_length=MAX_DEALS)]
    version: Any = None
    metadata: Metadata = field(default_factory=Metadata)


class EgnTeam(Part):
    name: str
    player_ids: list[str | int] | None = None


class MatchMetadata(Part):
    title: str | None = None
    players: list[NamedPlayer] = []
    teams: list[EgnTeam] | None = None


class MatchGame(Part):
    game_data: EgnGame
    players_override: Seats | None = None
    players: Seats | None = None  # its name in version 1.0


class EgnMatch(Part):
    games: Annotated[list[MatchGame], Meta(min_length=1, max_length=MAX_GAMES)]
    version: Any = None
    metadata: MatchMetadata = field(default_factory=MatchMetadata)
