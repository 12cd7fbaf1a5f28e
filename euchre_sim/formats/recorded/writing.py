"""Simulated hands, and those played at the terminal, as recorded games: in EGN, or in the plain form on paper."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from euchre_sim.engine.cards import SUITS, card_names
from euchre_sim.engine.play import Play
from euchre_sim.engine.rules import ABOUT, HOUSE_RULES, LIMITS, Rules, hyphenated
from euchre_sim.engine.seats import SEATS, after_player, player_in, seat_of, team_of
from euchre_sim.engine.tricks import PLACES
from euchre_sim.errors import InputError, warn
from euchre_sim.formats.card_text import SUIT_NAMES, UNKNOWN
from euchre_sim.formats.counts import score_text
from euchre_sim.formats.egn.reading import read_ruleset
from euchre_sim.formats.egn.schema import (
    GAME,
    LONER_LEADS,
    LONGEST_NAME,
    LONGEST_TITLE,
    MAX_BYTES,
    MAX_DEALS,
    RULE_KEYS,
)
from euchre_sim.formats.output_files import output_file
from euchre_sim.formats.plain_text import one_line
from euchre_sim.formats.recorded.game import COMPASS, EVERYONE, Card, RecordedDeal, RecordedGame, Swap, Unknown
from euchre_sim.formats.text_files import read_text

_COMPASS = r'"North\b.*\s*"East\b.*\s*"South\b.*\s*"West\b.*'
# How each kind of game begins when it comes from a simulation, and what shows that somebody has added to it.
_SIMULATED = {
    ".egn": (
        rf'{{\n  "fileType".*\n.*\n.*\n *"title": ".* against .*\s*"players": \[\s*{_COMPASS}',
        "(?i)annotation|alternative",
    ),
    ".txt": (".*\n# Simulated by euchre-sim", "#(?! Simulated)"),
}
_VERSION = "1.4"  # readers of every later version take it too


def is_simulated(path: Path) -> bool:
    """Whether the file is a game as `export` wrote it, to which nobody has added."""
    opening, addition = _SIMULATED[path.suffix.lower()]
    try:
        text = read_text(path, MAX_BYTES)
    except InputError:
        return False
    return bool(re.match(opening, text)) and not re.search(addition, text)


def write_game(game: RecordedGame, path: Path, is_ours: Callable[[Path], bool] = is_simulated) -> None:
    with output_file(path, is_ours) as draft:
        draft.write_bytes((paper_text(game) if path.suffix.lower() == ".txt" else egn_text(game)).encode())


def game_from_rows(rows: Sequence[Mapping[str, Any]], rules: Rules, names: tuple[str, str]) -> RecordedGame:
    """Exported rows as one game, or loose hands as a game of that many. `names` are the two teams' strategies."""
    deals, dealer = [], EVERYONE[-1]
    for row in rows:  # the deal moves left to the next player of the right team
        dealer = after_player(dealer, 2 if "ab"[team_of(dealer)] == row["dealer_team"] else 1)
        deals.append(_deal_from_row(row, dealer))
    in_a_game = bool(rows) and rows[0].get("score_a") is not None
    return RecordedGame(
        title=" against ".join(names),
        players=COMPASS if names[0] == names[1] else tuple(f"{COMPASS[at]} ({names[team_of(at)]})" for at in EVERYONE),
        rules=rules if in_a_game else replace(rules, hands_per_game=max(len(deals), 1)),
        start=(rows[0]["score_a"], rows[0]["score_b"]) if in_a_game else (0, 0),
        deals=tuple(deals),
        to_score=in_a_game and not rules.hands_per_game,
    )


def deal_from_play(play: Play, dealer: int) -> RecordedDeal:
    """The record of a finished batch of one table."""
    contract, deal = play.contract, play.deal
    trump, hands = int(contract.trump[0]), {f"seat{seat}": deal.hands[seat - 1] for seat in SEATS}
    cards = [" ".join(card_names(int(card[0]), trump)) for card in play.tricks.cards]
    piles = hands | {"upcard": deal.upcard, "farmer_gave": play.farmer_gave, "farmer_took": deal.kitty}
    row = {
        **{name: " ".join(card_names(int(pile[0]))) for name, pile in piles.items()},
        **{name: int(getattr(contract, name)[0]) for name in ("round", "maker", "alone", "lone_defender", "farmer")},
        "trump": SUITS[trump],
        "discard": " ".join(card_names(int(play.discard[0]), trump)),
        "plays": " | ".join(" ".join(cards[lead : lead + PLACES]) for lead in range(0, len(cards), PLACES)),
    }
    return _deal_from_row(row, dealer)


def _deal_from_row(row: Mapping[str, Any], dealer: int) -> RecordedDeal:
    farmer, defender, made = row.get("farmer"), row.get("lone_defender"), bool(row["maker"])
    gave, took = (tuple(row[key].split()) if farmer else () for key in ("farmer_gave", "farmer_took"))
    passes = (int(row["round"]) - 1) * len(SEATS) + int(row["maker"]) - 1 if made else 2 * len(SEATS)
    return RecordedDeal(
        dealer=dealer,
        upcard=row["upcard"],
        hands=tuple(tuple(row[f"seat{seat_of(player, dealer)}"].split()) for player in EVERYONE),
        calls=("pass",) * passes + ((row["trump"],) if made else ()),
        alone=bool(row["alone"]),
        lone_defender=player_in(int(defender), dealer) if defender else None,
        discard=row["discard"] or None,
        tricks=tuple(tuple(trick.split()) for trick in row["plays"].split("|")) if made else (),
        swaps=(Swap(player_in(int(farmer), dealer), gave, took),) if farmer else (),
    )


def paper_text(game: RecordedGame) -> str:
    """A game in the form that a player could have written. The players go by the compass."""
    rules, usual = game.rules, Rules()
    changes = [ABOUT[name].words for name in HOUSE_RULES if getattr(rules, name)]
    changes += [
        f"{name.replace('_', ' ')} {getattr(rules, name)}"
        for name in LIMITS
        if getattr(rules, name) != getattr(usual, name) and (name != "game_to" or game.ends_at)
    ]
    changes += [rules.first_dealer] * (rules.first_dealer != usual.first_dealer)
    head = [
        f"title: {one_line(game.title).replace('#', ' ')}",
        "# Simulated by euchre-sim. North and South are team a.",
        f"players: {', '.join(COMPASS)}",
        f"score: {score_text(game.start)}",
        f"rules: {', '.join(changes) or 'none'}",
    ]
    return "\n\n".join("\n".join(lines) for lines in (head, *map(_deal_lines, game.deals))) + "\n"


def _deal_lines(deal: RecordedDeal) -> Iterator[str]:
    yield f"dealer: {COMPASS[deal.dealer]}"
    yield f"upcard: {_cards([deal.upcard])}"
    yield from (f"{name}: {_cards(hand)}" for name, hand in zip(COMPASS, deal.hands, strict=True) if hand)
    for swap in deal.swaps:
        yield f"swap: {COMPASS[swap.player]} gave {_cards(swap.gave)} took {_cards(swap.took)}"
    bids = [SUIT_NAMES.get(call, call) for call in deal.calls]
    if deal.trump and len(bids) <= len(SEATS) and deal.upcard != "BB":
        bids[-1] = "order"
    yield f"bids: {', '.join(bids)}{' alone' if deal.alone else ''}"
    if deal.discard:
        yield f"discard: {_cards([deal.discard])}"
    if deal.lone_defender is not None:
        yield f"lone defender: {COMPASS[deal.lone_defender]}"
    yield from (f"trick: {_cards(trick)}" for trick in deal.tricks)


def _cards(cards: Iterable[Card | Unknown]) -> str:
    return " ".join(card.replace("T", "10") if card else UNKNOWN for card in cards)


def egn_text(game: RecordedGame) -> str:
    """A game as a file that passes the format's schema."""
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
        bidding["discard"] = _egn_card(deal.discard)
    hands = list(deal.hands)
    for swap in deal.swaps:
        hands[swap.player] = swap.after(hands[swap.player])
        bidding["cardExchanges"] = [
            {"sender": swap.player, "receiver": swap.player, "cards": [*map(_egn_card, swap.gave)]},
            {"receiver": swap.player, "cards": [*map(_egn_card, swap.took)]},
        ]
    if deal.upcard == "BB":  # the format has no pick-up in round 2, and the hand follows from the play and the discard
        hands[deal.dealer] = ()
    play = {"phaseNumber": 1, "type": "TRICK_PLAY", "tricks": [[*map(_egn_card, trick)] for trick in deal.tricks]}
    dealt = [[*map(_egn_card, hand)] for hand in hands]
    state = {"dealer": deal.dealer, "upCard": _egn_card(deal.upcard), "playerCards": dealt}
    return {"dealNumber": number, "initialState": state, "phases": [bidding, play] if deal.tricks else [bidding]}


def _egn_card(card: Card | Unknown) -> str:
    return "B" if card == "BB" else (card or "Xx").capitalize()
