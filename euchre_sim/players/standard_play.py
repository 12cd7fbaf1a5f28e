"""The `standard` card player: a club player's habits, each kept because it wins points.

Each function lists its preferences in order. A preference is a card, or nothing at the tables where it does not apply.
Of two sets with no card in common, the greater has the highest card, so `trumps > view.unseen` says we hold the boss.
"""

import numpy as np

from euchre_sim.engine.bits import ONE, Flags, count, first_nonempty, highest, lowest, when, without_lowest
from euchre_sim.engine.cards import SIDE, TRUMP, Cards, in_suits, suit_lengths
from euchre_sim.engine.hand import every_row
from euchre_sim.engine.scoring import TRICKS_TO_MAKE
from euchre_sim.engine.seats import same_team
from euchre_sim.engine.views import PlayView
from euchre_sim.players.card_kinds import legal_winners
from euchre_sim.players.holdings import best_discard, bosses, highest_rank, lowest_rank, outranked, singletons, weakest

_SECOND, _THIRD, _LAST = 1, 2, 3  # places in the trick
_LATE = 2  # tricks complete


@every_row
def discard(view: PlayView) -> Cards:
    return best_discard(view.legal)


@every_row
def play(view: PlayView) -> Cards:
    if view.tricks.place == 0:
        side_bosses = bosses(view.hand & SIDE, view.unseen)
        trump = _trump_lead(view, side_bosses)
        return first_nonempty(trump, _side_lead(view, side_bosses), highest(view.hand & TRUMP))
    return weakest(first_nonempty(contest(view), voiding(view), view.legal))


def contest(view: PlayView) -> Cards:
    """The cards with which to try for the trick, if any. The lowest will do."""
    return (_second_hand, _third_hand, _last_hand)[view.tricks.place - 1](view, legal_winners(view))


def _trump_lead(view: PlayView, side_bosses: Cards) -> Cards:
    """The makers draw trump and keep a last loser for last. Late in the hand, a defender cashes a boss trump."""
    contract, tricks, trumps = view.contract, view.tricks, view.hand & TRUMP
    has_boss, has_two = trumps > view.unseen, count(trumps) >= 2
    loner_runs_trump = contract.alone & (has_two | (tricks.maker_tricks >= TRICKS_TO_MAKE))
    one_loser_at_most = without_lowest((view.hand & SIDE) ^ side_bosses) == 0
    draws = _draws_trump(view, side_bosses)
    leads = same_team(view.seat, contract.maker) & (draws | ((has_boss | loner_runs_trump) & one_loser_at_most))
    if tricks.number >= _LATE:
        leads |= ~same_team(view.seat, contract.maker) & has_boss
    partner_may_win = draws & (view.seat == contract.maker) & ~(has_boss | contract.alone)  # so lead the second best
    return highest(trumps ^ (highest(trumps) & when(partner_may_win))) & when(leads)


def _draws_trump(view: PlayView, side_bosses: Cards) -> Flags:
    """While the defenders may have trump: the maker leads it from strength, and the partner leads it once."""
    tricks, trumps, is_maker = view.tricks, view.hand & TRUMP, np.equal(view.seat, view.contract.maker)
    has_boss, has_two, has_side_boss = trumps > view.unseen, count(trumps) >= 2, side_bosses != 0
    as_maker = (count(trumps) >= 3) | (has_two & has_side_boss) | (has_boss & (has_two | has_side_boss))
    as_partner = has_boss | (tricks.played <= SIDE)
    defenders_may_trump = view.unseen & ~(tricks.voids[_SECOND] & tricks.voids[_LAST]) > SIDE
    draws: Flags = ((is_maker & as_maker) | (~is_maker & as_partner)) & defenders_may_trump
    return draws


def _side_lead(view: PlayView, side_bosses: Cards) -> Cards:
    """Cash the boss card that is least likely to be trumped, or else lead low early and high late."""
    still_out = suit_lengths(view.unseen)
    cashed = first_nonempty(in_suits(side_bosses, still_out > 3), in_suits(side_bosses, still_out > 2), side_bosses)
    if view.tricks.number >= _LATE:
        return highest_rank(first_nonempty(cashed, view.hand & SIDE))
    return first_nonempty(highest_rank(cashed), lowest_rank(view.hand & SIDE))


def _second_hand(view: PlayView, winners: Cards) -> Cards:
    """Play high in a side suit, but in trump only a sure winner. Trump low, and save a boss while partner may win."""
    tricks, unseen_of_suit = view.tricks, view.unseen & view.tricks.suit_led
    third_may_hold = unseen_of_suit & ~tricks.voids[_THIRD]
    card = lowest(_safest(winners, third_may_hold))
    ruffs_with_boss = (card > tricks.suit_led) & (card > view.unseen)
    partner_may_win = unseen_of_suit & ~tricks.voids[_LAST] > tricks.winning
    return card & when((card > third_may_hold & TRUMP) & ~(ruffs_with_boss & partner_may_win))


def _third_hand(view: PlayView, winners: Cards) -> Cards:
    """Win as cheaply as is safe, or else play high. Leave the trick to a partner who led the boss of the suit."""
    tricks = view.tricks
    last_may_hold = view.unseen & tricks.suit_led & ~tricks.voids[_LAST]
    contested = np.not_equal(tricks.cards[-2], tricks.winning) | (last_may_hold > tricks.winning)
    return _safest(winners, last_may_hold) & when(contested)


def _last_hand(view: PlayView, winners: Cards) -> Cards:
    return winners & when(np.not_equal(view.tricks.cards[-2], view.tricks.winning))


def _safest(one_suit: Cards, rivals: Cards) -> Cards:
    """The cards that beat every rival, or else the highest."""
    return one_suit & -highest(np.minimum(one_suit, rivals) | ONE)


def voiding(view: PlayView) -> Cards:
    """The singletons to throw off for a void, while there is a trump to use. A boss card stays."""
    cards: Cards = np.minimum(outranked(singletons(view.legal & SIDE), view.unseen), view.hand & TRUMP)
    return cards  # as any trump is greater, they are lost only without one
