"""Kinds of card, such as `top_trump`. Each is declared once, and picks from the legal cards, so none can renege."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from euchre_sim.engine.bits import first_nonempty, highest, lowest
from euchre_sim.engine.cards import ACES, NEXT, SIDE, TRUMP, Cards, in_suits, suit_lengths
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.views import PlayView
from euchre_sim.players.holdings import at_highest_rank, at_lowest_rank, bosses, singletons


def legal_winners(view: PlayView) -> Cards:
    """The legal cards that beat the best so far, which are all of one suit. There are none on lead."""
    return view.legal & (view.tricks.suit_led | TRUMP) & -view.tricks.winning


def _longest_side_suits(cards: Cards) -> Cards:
    side = cards & SIDE
    return first_nonempty(*(in_suits(side, suit_lengths(side) > shorter) for shorter in (2, 1)), side)


class CardKind(NamedTuple):
    """A kind of card: the weakest of some of the legal cards."""

    meaning: str
    pick: Callable[[Cards], Cards]  # those of some ranked cards that are of this kind
    among: Callable[[PlayView], Cards] = lambda view: view.legal

    def candidates(self, view: PlayView) -> Cards:
        """The legal cards of this kind."""
        return self.pick(self.among(view)) & view.legal

    def card(self, view: PlayView) -> Cards:
        """The one card that this kind names, or nothing."""
        return one_of(self.candidates(view), view)


def one_of(candidates: Cards, view: PlayView) -> Cards:
    """The lowest side card, or else the lowest trump. A tie goes to the shorter suit, and then to the other colour."""
    tied, lengths = first_nonempty(at_lowest_rank(candidates & SIDE), candidates), suit_lengths(view.legal)
    telling = range(1, (HAND_SIZE - view.tricks.number + 1) // 2)  # it takes three cards to tell lengths apart, or five
    shortest = first_nonempty(*(in_suits(tied, lengths <= length) for length in telling), tied)
    return lowest(first_nonempty(shortest & ~NEXT, shortest))


# The kinds that a first lead is classed by. They ask nothing but the cards held.
LEAD_KINDS: Mapping[str, CardKind] = {
    "top_trump": CardKind("The highest trump", lambda cards: highest(cards & TRUMP)),
    "low_trump": CardKind("The lowest trump", lambda cards: cards & TRUMP),
    "ace": CardKind("A side ace", lambda cards: cards & (SIDE & ACES)),
    "singleton": CardKind("The lowest lone side card that is no ace", lambda cards: singletons(cards) & (SIDE & ~ACES)),
    "next": CardKind("The lowest side card of trump's colour", lambda cards: cards & NEXT),
    "high_side": CardKind(
        "The highest side card that is no ace", lambda cards: at_highest_rank(cards & (SIDE & ~ACES))
    ),
    "low_side": CardKind("The lowest side card", lambda cards: cards & SIDE),
}
CARD_KINDS: Mapping[str, CardKind] = {
    **LEAD_KINDS,
    "lowest": CardKind("The lowest side card, or else the lowest trump", lambda cards: cards),
    "boss": CardKind(
        "The highest side boss", at_highest_rank, among=lambda view: bosses(view.legal & SIDE, view.unseen)
    ),
    "second_trump": CardKind("The second highest trump", lambda cards: highest((cards ^ highest(cards)) & TRUMP)),
    "long_suit": CardKind("The lowest of the longest side suit", _longest_side_suits),
    "cheapest_winner": CardKind("The lowest card that beats the best so far", lambda cards: cards, among=legal_winners),
    "highest_winner": CardKind("The highest card that beats the best so far", highest, among=legal_winners),
}
DISCARD_KINDS = {name: kind for name, kind in CARD_KINDS.items() if kind.among is not legal_winners}
