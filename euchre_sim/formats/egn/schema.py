"""The parts of a file that a review reads. Other keys are ignored, and those of older versions are allowed.

What a review can do without is `Any`, so that an odd value there is ignored too.
"""

import re
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, field

GAME, MATCH = "Euchre Game Notation", "Euchre Match Notation"
NEWEST = {GAME: (1, 6), MATCH: (1, 2)}
# The limits of a file, which hold for a game on paper too.
MAX_BYTES, MAX_GAMES, MAX_DEALS = 4 << 20, 100, 100
LONGEST_NAME, LONGEST_TITLE = 64, 128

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
# Older versions have these keys in snake case, and one by another name.
_OF_A_GAME = ("fileType", "initialScore", "playerIds", "initialState", "upCard", "playerCards")
_OF_A_PHASE = ("isAlone", "aloneDefender", "cardExchanges", "initialLead")
OLD_KEYS = {re.sub("[A-Z]", r"_\g<0>", key).lower(): key for key in _OF_A_GAME + _OF_A_PHASE}
OLD_KEYS["max_deals"] = "num_deals"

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


# The same in binary files, as number:key:type. A * repeats, and a message without keys stands for what it holds.
MESSAGES = {
    "Condensed": "1:fileType:string 2:version:string 3:metadata:Metadata 4:deals:*string",
    "Expanded": "1:fileType:string 2:version:string 3:metadata:Metadata 4:deals:*Deal",
    "Metadata": "2:title:string 4:players:*Player 5:initialScore:*int32 7:ruleset:Ruleset 8:finalScore:*int32 "
    "9:teamNames:*string",
    "Ruleset": "1:std:bool 2:min_rank:int32 3:winning_score:int32 4:canadian:bool 5:loner_lead:int32 6:farmers:bool "
    "7:partners_best:bool 8:go_under:bool 9:joker:bool 10:allow_no_trump:bool 11:fast_break:bool "
    "12:four_trick_tokens:bool 13:loner_march_score:int32 14:loner_euchred_score:int32 15:defend_alone:bool "
    "16:num_players:int32 17:num_deals:int32",
    "Player": "1::string 2::NamedPlayer",
    "NamedPlayer": "1:name:string 2:playerIds:*Id",
    "Id": "1:id:string 2:source:string",
    "Deal": "2:initialState:State 3:phases:*Phase",
    "State": "1:dealer:int32 2:upCard:string 4:playerCards:*Cards",
    "Phase": "1::Bidding 2::Play",
    "Bidding": "2:calls:*string 3:isAlone:bool 4:aloneDefender:int32 5:discard:string 6:cardExchanges:*Exchange",
    "Exchange": "1:sender:int32 2:receiver:int32 3:cards:*string",
    "Play": "3:tricks:*Cards",
    "Cards": "1::*string",
    "Match": "1:fileType:string 2:version:string 3:metadata:MatchMetadata 4:games:*MatchGame",
    "MatchMetadata": "2:title:string 4:players:*MatchPlayer 8:teams:*Team",
    "MatchPlayer": "1:id:string 2:name:string 3:playerIds:*Id",
    "Team": "2:name:string 3:playerIds:*string",
    "MatchGame": "2:playersOverride:*string 3:gameData:string",
}
