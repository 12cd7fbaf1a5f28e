"""A game in the plain form that a player could have written."""

from collections.abc import Iterable, Iterator

from euchre_sim.engine.rules import ABOUT, HOUSE_RULES, LIMITS, Rules
from euchre_sim.engine.seats import SEATS
from euchre_sim.formats.card_text import SUIT_NAMES, UNKNOWN
from euchre_sim.formats.counts import score_text
from euchre_sim.formats.plain_text import one_line
from euchre_sim.formats.recorded.game import COMPASS, Card, RecordedDeal, RecordedGame, Unknown


def paper_text(game: RecordedGame) -> str:
    """The players go by the compass."""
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
