"""The `sharp` card player: `standard`, but for the kinds of position in which that loses most.

As there, each function lists its preferences in order, and a preference is nothing where it does not apply.
`usual` is what `standard` would play. Of several cards, the weakest goes.
"""

import numpy as np

from euchre_sim.engine.bits import Flags, count, first_nonempty, highest, lowest, unless_any, when, without_lowest
from euchre_sim.engine.cards import (
    ACES,
    KINGS,
    NEXT,
    RIGHT_BOWER,
    SIDE,
    TRUMP,
    Cards,
    in_suits,
    suit_lengths,
    whole_suits,
)
from euchre_sim.engine.hand import every_row
from euchre_sim.engine.scoring import TRICKS_TO_MAKE
from euchre_sim.engine.seats import left_of, same_team
from euchre_sim.engine.tricks import PLACES
from euchre_sim.engine.views import PlayView
from euchre_sim.players import standard_play
from euchre_sim.players.card_kinds import legal_winners
from euchre_sim.players.holdings import bosses, highest_rank, lowest_rank, outranked, singletons, suit_count, weakest

_LEFT, _PARTNER, _RIGHT = 1, 2, 3  # places on from the player in turn
_ONE_SHORT = TRICKS_TO_MAKE - 1  # tricks, of making the contract or of euchring it
_MANY_TRUMPS = 4  # still out


@every_row
def discard(view: PlayView) -> Cards:
    """Make the void in the other colour. Playing after a loner, make one even with an ace."""
    after_loner = view.contract.alone & _maker_at(view, _RIGHT) & (view.legal > SIDE)
    may_go = (~(NEXT | KINGS | ACES) & when(~view.contract.alone)) | when(after_loner)
    return first_nonempty(lowest_rank(singletons(view.legal & SIDE) & may_go), standard_play.discard(view))


@every_row
def play(view: PlayView) -> Cards:
    if view.tricks.place == 0:
        return _lead(view, standard_play.play(view))
    card = standard_play.contest(view)
    if view.tricks.place < PLACES - 1:
        card = (_second_hand, _third_hand)[view.tricks.place - 1](view, card, legal_winners(view))
    spare = _throw_off(view) | standard_play.voiding(view)  # one is for hands without a trump, and one for the rest
    return weakest(first_nonempty(card, spare, view.legal))


def _lead(view: PlayView, usual: Cards) -> Cards:
    """With no side boss to cash, set up a long suit while a trump can win the lead back, or else try next."""
    side, side_bosses = view.hand & SIDE, bosses(view.hand & SIDE, view.unseen)
    losers, has_boss = unless_any(side, side_bosses), view.hand & TRUMP > view.unseen
    long_suit = lowest_rank(in_suits(losers, suit_lengths(side) > 1))
    partner_may_trump = _voids(view, _PARTNER) <= SIDE
    three_suits = (suit_count(side) == 3) & ~_maker_at(view, _PARTNER)
    if view.tricks.number == 0:
        otherwise = _first_lead(view, usual, side_bosses, long_suit)
    else:
        otherwise = _later_lead(view, usual, side_bosses)
    return first_nonempty(
        long_suit & when(has_boss & partner_may_trump & ~_defenders_need_one(view)),
        highest(losers & NEXT) & when(three_suits),
        _low_trump_to_maker(view),
        otherwise,
        usual,
    )


def _low_trump_to_maker(view: PlayView) -> Cards:
    trumps = view.hand & TRUMP
    return lowest(trumps) & when(_maker_at(view, _PARTNER) & _many_trumps_out(view) & (trumps < view.unseen))


def _first_lead(view: PlayView, usual: Cards, side_bosses: Cards, long_suit: Cards) -> Cards:
    """A defender keeps an only ace from a loner, and to protect one leads a trump through seat 2's order."""
    trumps, alone = view.hand & TRUMP, view.contract.alone
    keeping_ace = highest_rank(view.hand & SIDE & ~whole_suits(side_bosses))
    through_maker = ~alone & _maker_at(view, _LEFT) & (view.contract.round == 1) & (side_bosses != 0)
    return first_nonempty(
        keeping_ace & when(alone & _defending(view) & (count(side_bosses) == 1)),
        highest(trumps ^ highest(trumps)) & when(through_maker),
        long_suit & when(~alone & (trumps != 0) & (usual <= SIDE)),
    )


def _later_lead(view: PlayView, usual: Cards, side_bosses: Cards) -> Cards:
    """Count the tricks that each side still needs. Once the defenders have no trump, do not draw the partner's."""
    trumps, side, trumps_out = view.hand & TRUMP, view.hand & SIDE, view.unseen & TRUMP
    has_boss, has_two, makers = trumps > view.unseen, count(trumps) >= 2, ~_defending(view)
    makers_need_one, side_usual = view.tricks.maker_tricks >= _ONE_SHORT, usual <= SIDE
    opponents_voids = _voids(view, _LEFT) & _voids(view, _RIGHT)
    only_partner_may_trump = (trumps_out & ~opponents_voids == 0) & (trumps_out & ~_voids(view, _PARTNER) != 0)
    still_out = suit_lengths(view.unseen)
    cashing = in_suits(side_bosses, still_out > 1) & when(makers & makers_need_one & ~(has_two | has_boss))
    sparing = first_nonempty(side_bosses, side) & when(makers & only_partner_may_trump)
    forcing = in_suits(side, still_out <= 2) & when(~makers & side_usual & (side_bosses == 0))
    march_is_gone = view.tricks.maker_tricks == view.tricks.number - 1
    return first_nonempty(
        lowest(trumps) & when(~makers & makers_need_one & side_usual),
        highest(trumps) & when(makers & _defenders_need_one(view)),
        highest_rank(cashing | sparing | forcing),
        lowest_rank(side ^ side_bosses) & when(march_is_gone & has_boss & has_two),
        highest(trumps) & when(has_boss & ~_many_trumps_out(view) & (_voids(view, _RIGHT) <= SIDE)),
    )


def _second_hand(view: PlayView, usual: Cards, winners: Cards) -> Cards:
    """Spare high trumps while the partner has yet to play, unless the trick is needed or the rest are sure."""
    tricks, trumps, needed = view.tricks, view.hand & TRUMP, _defenders_need_one(view)
    ruffs, suit_out = usual > tricks.suit_led, view.unseen & tricks.suit_led
    partner_may_win = suit_out & ~_voids(view, _PARTNER) > tricks.winning
    may_wait = partner_may_win & ~needed & ~_maker_at(view, _PARTNER)
    makes_void_instead = may_wait & _has_high_trump(view) & (standard_play.voiding(view) != 0)
    bare_right = (trumps == RIGHT_BOWER) & (count(suit_out) < 3)
    # Not the boss of trump, nor a high card that may be beaten anyway, nor nothing when the trick is needed.
    cheaply = ((usual > view.unseen | SIDE) & ~ruffs) | ((usual != 0) & (usual < suit_out)) | ((usual == 0) & needed)
    card = lowest(usual | winners & when(cheaply)) & when(~(ruffs & (makes_void_instead | bare_right)))
    if tricks.number:
        return card
    boss_trumps = trumps & -highest(view.unseen)
    can_draw_all = count(boss_trumps) > count(view.unseen & TRUMP)
    return first_nonempty(lowest(boss_trumps) & when(ruffs & can_draw_all & (view.hand & SIDE & ~ACES == 0)), card)


def _third_hand(view: PlayView, usual: Cards, winners: Cards) -> Cards:
    """With only small trumps, ruff higher than the lowest. Against a loner, keep a high trump and its guard."""
    has_high_trump = _has_high_trump(view)
    ruffs_higher = (usual > view.tricks.suit_led) & ~has_high_trump & ~_maker_at(view, _RIGHT)
    waits = view.contract.alone & _defending(view) & has_high_trump & (count(view.hand & TRUMP) >= 2)
    return first_nonempty(without_lowest(winners) & when(ruffs_higher), usual & when(~waits))


def _throw_off(view: PlayView) -> Cards:
    """Without a trump, let go of a suit that the opposing maker, or everyone, lacks. Else keep a king guarded."""
    side = unless_any(view.legal & ~view.tricks.suit_led, view.hand & TRUMP)
    spare = outranked(side, view.unseen) & ~whole_suits(side & KINGS)
    if view.tricks.number == 0:
        return spare
    on_left, on_right = (_voids(view, places) & when(_maker_at(view, places)) for places in (_LEFT, _RIGHT))
    return first_nonempty(side & (on_left | on_right | ~whole_suits(view.unseen)), spare)


def _defending(view: PlayView) -> Flags:
    return ~same_team(view.seat, view.contract.maker)


def _maker_at(view: PlayView, places_on: int) -> Flags:
    return np.equal(left_of(view.seat, places_on), view.contract.maker)


def _voids(view: PlayView, places_on: int) -> Cards:
    return view.tricks.voids[(view.tricks.place + places_on) % PLACES]


def _defenders_need_one(view: PlayView) -> Flags:
    return view.tricks.number - view.tricks.maker_tricks >= _ONE_SHORT


def _many_trumps_out(view: PlayView) -> Flags:
    return count(view.unseen & TRUMP) >= _MANY_TRUMPS


def _has_high_trump(view: PlayView) -> Flags:
    """Whether a trump is held that at most one unseen card beats."""
    return view.hand & TRUMP > view.unseen ^ highest(view.unseen)
