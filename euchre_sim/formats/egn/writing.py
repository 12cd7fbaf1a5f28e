"""Simulated and played hands as a file that passes the format's schema."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from euchre_sim.engine.cards import SUITS, card_names
from euchre_sim.engine.play import Play
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS
from euchre_sim.engine.tricks import PLACES
from euchre_sim.errors import InputError
from euchre_sim.formats.egn.record import (
    FILE_TYPE,
    LONER_LEADS,
    LONGEST_NAME,
    MAX_DEALS,
    PLAYERS,
    RULE_KEYS,
    Card,
    RecordedDeal,
    Swap,
    TeamPoints,
)
from euchre_sim.formats.output_files import write_whole

_VERSION = "1.4"
_LONGEST_TITLE = 128
_COMPASS = ("North", "East", "South", "West")


def deal_from_play(play: Play, dealer: int) -> RecordedDeal:
    """From a finished batch of one table."""
    contract, deal = play.contract, play.deal
    trump = int(contract.trump[0])
    cards = [" ".join(card_names(int(card[0]), trump)) for card in play.tricks.cards]
    row = {
        **{f"seat{seat}": " ".join(card_names(int(deal.hands[seat - 1][0]))) for seat in SEATS},
        "upcard": card_names(int(deal.upcard[0]))[0],
        "round": int(contract.round[0]),
        "maker": int(contract.maker[0]),
        "trump": SUITS[trump],
        "alone": bool(contract.alone[0]),
        "discard": " ".join(card_names(int(play.discard[0]), trump)),
        "plays": " | ".join(" ".join(cards[lead : lead + PLACES]) for lead in range(0, len(cards), PLACES)),
        "lone_defender": int(contract.lone_defender[0]),
        "farmer": int(contract.farmer[0]),
        "farmer_gave": " ".join(card_names(int(play.farmer_gave[0]))),
        "farmer_took": " ".join(card_names(int(deal.kitty[0]))),
    }
    return _deal_from_row(row, dealer)


def write_egn(rows: Sequence[Mapping[str, Any]], rules: Rules, names: tuple[str, str], path: Path) -> None:
    """Exported hands: one game, or loose hands. `names` are the strategies of teams a and b."""
    deals, dealer = [], PLAYERS[-1]
    for row in rows:  # the deal moves left to the next player of the right team
        same_team = "ab"[dealer % 2] == row["dealer_team"]
        dealer = (dealer + 1 + same_team) % len(PLAYERS)
        deals.append(_deal_from_row(row, dealer))
    players = [_COMPASS[player] + f" ({names[player % 2]})" * (names[0] != names[1]) for player in PLAYERS]
    start = (rows[0]["score_a"], rows[0]["score_b"]) if rows and rows[0].get("score_a") is not None else None
    write_whole(path, egn_text(deals, rules, players, title=" against ".join(names), start=start))


def egn_text(
    deals: Sequence[RecordedDeal], rules: Rules, players: Sequence[str], *, title: str, start: TeamPoints | None
) -> str:
    """`start` is the score before the first deal. Without one, the deals are loose hands and no score ends them."""
    if len(deals) > MAX_DEALS:
        raise InputError(f"An EGN file holds at most {MAX_DEALS} deals, and this game has {len(deals)}.")
    fixed_deals = max(len(deals), 1) if start is None else rules.hands_per_game
    metadata = {
        "title": title[:_LONGEST_TITLE],
        "players": [name[:LONGEST_NAME] for name in players],
        "initialScore": start or (0, 0),
        "ruleset": {key: getattr(rules, name) for name, key in RULE_KEYS.items()}
        | {"loner_lead": LONER_LEADS[rules.loner_lead]}
        | ({"num_deals": fixed_deals} if fixed_deals else {"winning_score": rules.game_to}),
    }
    head = json.dumps({"fileType": FILE_TYPE, "version": _VERSION, "metadata": metadata}, indent=2)
    lines = ",\n".join(f"    {json.dumps(_deal_json(number, deal))}" for number, deal in enumerate(deals))
    return head.removesuffix("\n}") + f',\n  "deals": [\n{lines}\n  ]\n}}\n'  # a line for each deal


def _deal_from_row(row: Mapping[str, Any], dealer: int) -> RecordedDeal:
    def player_in(seat: int | None) -> int | None:
        return (dealer + int(seat)) % len(PLAYERS) if seat else None

    hands = {player_in(seat): row[f"seat{seat}"].split() for seat in SEATS}
    swaps = []
    if (farmer := player_in(row.get("farmer"))) is not None:
        swaps.append(Swap(farmer, tuple(row["farmer_gave"].split()), tuple(row["farmer_took"].split())))
        hands[farmer] = [*(card for card in hands[farmer] if card not in swaps[0].gave), *swaps[0].took]
    made = bool(row["maker"])
    passes = (int(row["round"]) - 1) * len(SEATS) + int(row["maker"]) - 1 if made else 2 * len(SEATS)
    return RecordedDeal(
        dealer=dealer,
        upcard=row["upcard"],
        hands=tuple(tuple(hands[player]) for player in PLAYERS),
        calls=("pass",) * passes + (row["trump"],) * made,
        alone=bool(row["alone"]),
        lone_defender=player_in(row.get("lone_defender")),
        discard=row["discard"] or None,
        tricks=tuple(tuple(trick.split()) for trick in row["plays"].split("|")) if made else (),
        swaps=tuple(swaps),
    )


def _deal_json(number: int, deal: RecordedDeal) -> dict[str, Any]:
    calls = ["Pass" if call == "pass" else call.lower() for call in deal.calls]
    if len(calls) <= len(SEATS) and deal.upcard != "BB":  # Benny has no suit to order, so the dealer's call names it
        calls[-1] = "Order"
    bidding: dict[str, Any] = {"phaseNumber": 0, "type": "EUCHRE_BIDDING", "calls": calls, "isAlone": deal.alone}
    if deal.lone_defender is not None:
        bidding["aloneDefender"] = deal.lone_defender
    if deal.discard:
        bidding["discard"] = _card(deal.discard)
    for swap in deal.swaps:
        bidding["cardExchanges"] = [
            {"sender": swap.player, "receiver": swap.player, "cards": _cards(swap.gave)},
            {"receiver": swap.player, "cards": _cards(swap.took)},
        ]
    play = {"phaseNumber": 1, "type": "TRICK_PLAY", "tricks": [_cards(trick) for trick in deal.tricks]}
    state = {"dealer": deal.dealer, "upCard": _card(deal.upcard), "playerCards": [_cards(hand) for hand in deal.hands]}
    return {"dealNumber": number, "initialState": state, "phases": [bidding, play] if deal.tricks else [bidding]}


def _cards(cards: Iterable[Card]) -> list[str]:
    return [_card(card) for card in cards]


def _card(card: Card) -> str:
    return "B" if card == "BB" else (card or "Xx").capitalize()
