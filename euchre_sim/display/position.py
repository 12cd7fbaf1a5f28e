"""A position in words: the question that it asks, and all that led up to it."""

from euchre_sim.analysis.advice.answer import Answer
from euchre_sim.analysis.advice.position import Position
from euchre_sim.display.matchup import at_score
from euchre_sim.display.wording import SUIT_SYMBOLS, bid_in_words, card, cards
from euchre_sim.engine.cards import card_names
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.seats import SEATS
from euchre_sim.formats.card_text import SUIT_NAMES, UNKNOWN, is_unknown
from euchre_sim.simulation.hand import FACE_DOWN


def question(found: Answer) -> str:
    if found.decision == Decision.NAME_TRUMP:
        return f"Benny is turned up{at_score(found)}, so the dealer names trump before looking"
    holding = f"Seat {found.seat} holds {cards(found.hand)}{at_score(found)}"
    if found.trump is None:
        return f"{holding}, with {card(found.upcard)} turned {'up' if found.round == 1 else 'down'}"
    called = f"seat {found.maker} named {SUIT_NAMES[found.trump]}{', alone' if found.alone else ''}"
    return f"{holding}; {called}" + (f"; on the table: {' '.join(map(_card, found.trick))}" if found.trick else "")


def choice_in_words(choice: str, found: Answer) -> str:
    decision = found.decision
    if decision in (Decision.PLAY, Decision.DISCARD):
        return f"{'lead' if decision == Decision.PLAY and not found.trick else decision} {card(choice)}"
    if decision == Decision.DEFEND_ALONE:
        return "defend together" if choice == "pass" else "defend alone"
    if decision == Decision.SWAP:
        return "keep the hand" if choice == "pass" else f"give {cards(choice.split())}"
    if decision == Decision.NAME_TRUMP:
        return f"name {SUIT_NAMES[choice[0]]}"
    return bid_in_words(choice, found.round, found.seat)


def story(position: Position) -> list[str]:
    """A line for the deal, one for the bids, and one for each trick. What the question itself says is left out."""
    hand, standing = position.hand, position.standing
    deal = [f"Upcard {card(hand.upcard)}."] if hand.contract else []
    if set(card_names(position.cards)) != set(hand.held(position.seat)):
        deal.append(f"You were dealt {cards(card_names(position.cards))}.")
    deal += filter(None, (_aside(position, before.decision, before.seat, choice) for before, choice in hand.moves))
    if standing and standing.hands_left:
        deal.append(f"Hands left, counting this one: {standing.hands_left}.")
    lines = [" ".join(deal), _bids(position)]
    winners = [trick[0][0] if trick else position.seat for trick in position.tricks[1:]]
    for number, trick in enumerate(filter(None, position.tricks)):
        played = ", ".join(f"{_who(position, seat)} {_card(name)}" for seat, name in trick)
        taken = f"; {_who(position, winners[number])} took it" if number < len(winners) else ""
        lines.append(f"Trick {number + 1}: {played}{taken}.")
    return list(filter(None, lines))


def _bids(position: Position) -> str:
    bids = [bid_in_words(bid, turn // len(SEATS) + 1, seat) for turn, (seat, bid) in enumerate(position.bids)]
    rounds = [", ".join(bids[first : first + len(SEATS)]) for first in range(0, len(bids), len(SEATS))]
    return f"Bids, from seat {position.bids[0][0]}: {'; '.join(rounds)}." if bids else ""


def _aside(position: Position, decision: Decision, seat: int, choice: str) -> str | None:
    """A swap, the asker's discard, or a lone defence."""
    if decision is Decision.SWAP and choice != "pass":
        own = f"You gave {cards(choice.split())} for {cards(card_names(position.took))}." if position.took else None
        return own or f"Seat {seat} swapped with the kitty."
    if decision is Decision.DISCARD and choice != FACE_DOWN:
        return f"You put down {card(choice)}."
    if decision is Decision.DEFEND_ALONE and choice != "pass":
        return f"Seat {seat} defends alone."
    return None


def _who(position: Position, seat: int) -> str:
    return "you" if seat == position.seat else f"seat {seat}"


def _card(name: str) -> str:
    return UNKNOWN + SUIT_SYMBOLS.get(name[1:], "") if is_unknown(name) else card(name)
