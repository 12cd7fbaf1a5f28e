"""One hand, told as a player would: the deal, the bidding, each trick and the score."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.wording import card, cards, counted
from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.cards import SUITS, names_by_bit
from euchre_sim.engine.seats import DEALER, SEATS, on_dealers_team, partner_of
from euchre_sim.formats.card_text import SUIT_NAMES

Row: TypeAlias = Mapping[str, Any]

_RIVALS = {"a": "b", "b": "a"}


def hand_blocks(hand: Row, plays: Sequence[Row], names: Mapping[str, str]) -> list[Block]:
    """From a row of the exported hands, and that hand's rows of cards played."""
    dealers = hand["dealer_team"]
    teams = {seat: dealers if on_dealers_team(seat) else _RIVALS[dealers] for seat in SEATS}
    dealt = [
        [
            f"{seat} (dealer)" if seat == DEALER else str(seat),
            f"{team}: {names[team]}",
            cards(_trumps_first(hand[f"seat{seat}"].split(), hand["trump"])),
        ]
        for seat, team in teams.items()
    ]
    return [
        Table(["Seat", "Team", "Dealt"], dealt, labels=3),
        Text(f"Upcard: {card(hand['upcard'])}. Under it: {cards(hand['kitty'].split())}."),
        *(Text(line) for line in _bidding(hand)),
        *(_tricks(plays) if plays else ()),
        Text(_outcome(hand), "verdict"),
    ]


def _trumps_first(names: list[str], trump: str | None) -> list[str]:
    """Suit by suit from the top."""
    if trump is None:
        return names
    return [name for _, name in sorted(names_by_bit(SUITS.index(trump)).items(), reverse=True) if name in names]


def _bidding(hand: Row) -> Iterator[str]:
    if hand.get("farmer"):
        gave, took = cards(hand["farmer_gave"].split()), cards(hand["farmer_took"].split())
        is_farmer = all(name[0] in "9T" for name in hand[f"seat{hand['farmer']}"].split())
        deed = "has a farmer's hand" if is_farmer else "goes under"
        yield f"Seat {hand['farmer']} {deed}, and swaps {gave} for {took}."
    if hand["upcard"] == "BB":
        alone = ", then goes alone" if hand["alone"] else ""
        yield f"The dealer names {SUIT_NAMES[hand['trump']]} before looking{alone}."
    else:
        yield from _rounds(hand)
    if hand["alone"]:
        yield f"Seat {partner_of(hand['maker'])} sits out."
    if hand["discard"]:
        yield f"The dealer takes {card(hand['upcard'])} and discards {card(hand['discard'])}."
    if defender := hand.get("lone_defender"):
        yield f"Seat {defender} defends alone, and seat {partner_of(defender)} sits out."


def _rounds(hand: Row) -> Iterator[str]:
    said: dict[int, list[str]] = {}
    for _, round_, seat in BID_TURNS:
        calls = (round_, seat) == (hand["round"], hand["maker"])
        said.setdefault(round_, []).append(f"seat {seat} {_call(hand) if calls else 'passes'}")
        if calls:
            break
    for round_, bids in said.items():
        yield f"Round {round_}: {'all pass' if round_ != hand['round'] else ', '.join(bids)}."


def _call(hand: Row) -> str:
    suit = SUIT_NAMES[hand["trump"]]
    if hand["round"] == 1:
        words = f"{'picks' if hand['maker'] == DEALER else 'orders'} up {suit}"
    else:
        words = f"{'is stuck and ' if hand['stuck'] else ''}calls {suit} ({hand['call']})"
    return f"{words}, alone" if hand["alone"] else words


def _tricks(plays: Sequence[Row]) -> list[Block]:
    rows: dict[int, list[str]] = {}
    for played in plays:
        row = rows.setdefault(played["trick"], [str(played["trick"]), *[""] * len(SEATS), ""])
        row[played["seat"]] = f"{'>' if played['led'] else ' '} {card(played['card'])}"
        if played["won"]:
            row[-1] = f"seat {played['seat']} ({played['team']})"
    columns = ["Trick", *(f"Seat {seat}" for seat in SEATS), "Won by"]
    return [Table(columns, list(rows.values()), labels=len(columns)), Text("> marks the lead.", "note")]


def _outcome(hand: Row) -> str:
    if hand["outcome"] == "thrown_in":
        return "The hand is thrown in, and nobody scores."
    makers, points = hand["maker_team"], hand["points_a"] + hand["points_b"]
    taken = f"Team {makers} takes {counted(hand['maker_tricks'], 'trick')}"
    if hand["outcome"] == "euchred":
        return f"{taken} and is euchred. Team {_RIVALS[makers]} scores {points}."
    return f"{taken}{', a march,' if hand['outcome'] == 'march' else ''} and scores {points}."
