"""A game as a file that passes the format's schema."""

import json
from collections.abc import Iterable
from typing import Any

from euchre_sim.engine.rules import ABOUT, hyphenated
from euchre_sim.engine.seats import SEATS
from euchre_sim.errors import InputError, warn
from euchre_sim.formats.egn.reading import read_ruleset
from euchre_sim.formats.egn.schema import GAME, LONER_LEADS, RULE_KEYS
from euchre_sim.formats.recorded.game import (
    LONGEST_NAME,
    LONGEST_TITLE,
    MAX_DEALS,
    Card,
    RecordedDeal,
    RecordedGame,
    Unknown,
)

_VERSION = "1.4"  # readers of every later version take it too


def egn_text(game: RecordedGame) -> str:
    if len(game.deals) > MAX_DEALS:
        raise InputError(f"An EGN file holds at most {MAX_DEALS} deals, and this game has {len(game.deals)}.")
    metadata = {
        "title": game.title[:LONGEST_TITLE],
        "players": [name[:LONGEST_NAME] for name in game.players],
        "initialScore": game.start,
        "ruleset": _ruleset(game),
    }
    head = json.dumps({"fileType": GAME, "version": _VERSION, "metadata": metadata}, indent=2)
    lines = ",\n".join(f"    {json.dumps(_deal_json(number, deal))}" for number, deal in enumerate(game.deals))
    return head.removesuffix("\n}") + f',\n  "deals": [\n{lines}\n  ]\n}}\n'  # a line for each deal


def _ruleset(game: RecordedGame) -> dict[str, Any]:
    """The game's rules by the format's keys, with a warning of any that would not be read back."""
    rules = game.rules
    ruleset = {key: getattr(rules, name) for name, key in RULE_KEYS.items()}
    ruleset["loner_lead"] = LONER_LEADS[rules.loner_lead]
    ruleset |= {"winning_score": rules.game_to} if game.to_score else {"num_deals": rules.hands_per_game}
    held, _ = read_ruleset(dict(ruleset))
    unused = () if game.to_score else ("game_to",)
    if lost := [name for name in ABOUT if getattr(held, name) != getattr(rules, name) and name not in unused]:
        warn(f"EGN cannot hold the rule {' or '.join(map(hyphenated, lost))}. A .txt file can.")
    return ruleset


def _deal_json(number: int, deal: RecordedDeal) -> dict[str, Any]:
    calls = ["Pass" if call == "pass" else call.lower() for call in deal.calls]
    if deal.upcard == "BB":  # round 1 allows only an order, which would name no suit
        calls = ["Pass"] * len(SEATS) + calls
    elif len(calls) <= len(SEATS):
        calls[-1] = "Order"
    bidding: dict[str, Any] = {"phaseNumber": 0, "type": "EUCHRE_BIDDING", "calls": calls, "isAlone": deal.alone}
    if deal.lone_defender is not None:
        bidding["aloneDefender"] = deal.lone_defender
    if deal.discard:
        bidding["discard"] = _card(deal.discard)
    hands = list(deal.hands)
    for swap in deal.swaps:
        hands[swap.player] = swap.after(hands[swap.player])
        bidding["cardExchanges"] = [
            {"sender": swap.player, "receiver": swap.player, "cards": _cards(swap.gave)},
            {"receiver": swap.player, "cards": _cards(swap.took)},
        ]
    if deal.upcard == "BB":  # the format has no pick-up in round 2, and the hand follows from the play and the discard
        hands[deal.dealer] = ()
    play = {"phaseNumber": 1, "type": "TRICK_PLAY", "tricks": [_cards(trick) for trick in deal.tricks]}
    state = {"dealer": deal.dealer, "upCard": _card(deal.upcard), "playerCards": [_cards(hand) for hand in hands]}
    return {"dealNumber": number, "initialState": state, "phases": [bidding, play] if deal.tricks else [bidding]}


def _cards(cards: Iterable[Card | Unknown]) -> list[str]:
    return [_card(card) for card in cards]


def _card(card: Card | Unknown) -> str:
    return "B" if card == "BB" else (card or "Xx").capitalize()
