"""The `standard` card player: a club player's habits, each kept because it wins points.

Each function lists its preferences in order. A preference is a card, or nothing at the tables where it does not apply.
"""

from euchre_sim.engine.bits import above, first_nonempty, highest, if_any, if_none, lowest, select, when, without_lowest
from euchre_sim.engine.cards import SIDE, TRUMP, Cards, whole_suits
from euchre_sim.engine.hand import every_row
from euchre_sim.engine.scoring import TRICKS_TO_MAKE
from euchre_sim.engine.seats import same_team
from euchre_sim.engine.views import PlayView
from euchre_sim.players.discarding import best_discard
from euchre_sim.players.holdings import bosses, bottoms, highest_rank, lowest_rank, singletons, weakest

_SECOND, _THIRD, _LAST = 1, 2, 3  # places in the trick
_LATE = 2  # tricks complete


@every_row
def discard(view: PlayView) -> Cards:
    return best_discard(view.legal)


@every_row
def play(view: PlayView) -> Cards:
    boss_cards = bosses(view.hand, view.unseen)
    if view.tricks.place == 0:
        return first_nonempty(_trump_lead(view, boss_cards), _side_lead(view, boss_cards), highest(view.hand))
    winners = view.legal & (view.tricks.suit_led | TRUMP) & above(view.tricks.winning)
    contest = (_second_hand, _third_hand, _last_hand)[view.tricks.place - 1]
    return first_nonempty(contest(view, winners, boss_cards), _throw_off(view, boss_cards))


def _trump_lead(view: PlayView, boss_cards: Cards) -> Cards:
    """The makers draw trump and keep a last loser for last. Late in the hand, a defender cashes a boss trump."""
    contract, tricks = view.contract, view.tricks
    top = highest(view.hand & TRUMP)
    has_more_trumps = if_any((view.hand & TRUMP) ^ top)
    loner_runs_trump = when(contract.alone) & (has_more_trumps | when(tricks.maker_tricks >= TRICKS_TO_MAKE))
    one_loser_at_most = if_none(without_lowest(view.hand & SIDE & ~boss_cards))
    loser_last = top & (boss_cards | loner_runs_trump) & one_loser_at_most
    as_makers = first_nonempty(_drawing_trump(view, top, boss_cards), loser_last)
    makers = when(same_team(view.seat, contract.maker))
    return select(makers, as_makers, top & boss_cards) if tricks.number >= _LATE else as_makers & makers


def _drawing_trump(view: PlayView, top: Cards, boss_cards: Cards) -> Cards:
    """While the defenders may have trump: the maker leads it from strength, and the partner leads it once."""
    contract, tricks = view.contract, view.tricks
    lower = (view.hand & TRUMP) ^ top
    has_two, has_side_boss = if_any(lower), if_any(boss_cards & SIDE)
    strong = if_any(without_lowest(lower)) | (has_two & has_side_boss)
    as_maker = first_nonempty(
        top & boss_cards & (has_two | has_side_boss),
        select(when(contract.alone), top, highest(lower)) & strong,  # a partner may win a lower lead
    )
    as_partner = top & (boss_cards | if_none(tricks.played & TRUMP))
    defenders_may_trump = if_any(view.unseen & TRUMP & ~(tricks.voids[_SECOND] & tricks.voids[_LAST]))
    return select(when(view.seat == contract.maker), as_maker, as_partner) & defenders_may_trump


def _side_lead(view: PlayView, boss_cards: Cards) -> Cards:
    """Cash the boss card that is least likely to be trumped, or else lead low early and high late."""
    side, side_bosses = view.hand & SIDE, boss_cards & SIDE
    beyond_two = view.unseen
    for _ in range(2):
        beyond_two = beyond_two ^ bottoms(beyond_two)
    beyond_three = beyond_two ^ bottoms(beyond_two)
    safest = first_nonempty(side_bosses & whole_suits(beyond_three), side_bosses & whole_suits(beyond_two), side_bosses)
    if view.tricks.number >= _LATE:
        return highest_rank(first_nonempty(safest, side))
    return first_nonempty(highest_rank(safest), lowest_rank(side))


def _second_hand(view: PlayView, winners: Cards, boss_cards: Cards) -> Cards:
    """Play high in a side suit, and trump low. Save a boss trump while partner may yet win the trick."""
    tricks = view.tricks
    following, ruff = winners & tricks.suit_led, lowest(winners & ~tricks.suit_led)
    partner_may_win = if_any(view.unseen & tricks.suit_led & above(tricks.winning) & ~tricks.voids[_LAST])
    sure = bosses(following, view.unseen & ~tricks.voids[_THIRD])
    return first_nonempty(lowest(sure), highest(following & SIDE)) | (ruff & ~(boss_cards & partner_may_win))


def _third_hand(view: PlayView, winners: Cards, boss_cards: Cards) -> Cards:
    """Win as cheaply as is safe, or else play high. Leave the trick to a partner who led the boss of the suit."""
    tricks = view.tricks
    last_may_hold = view.unseen & tricks.suit_led & ~tricks.voids[_LAST]
    following = winners & tricks.suit_led
    sure = bosses(following, last_may_hold)
    best = first_nonempty(lowest(sure), highest(following), lowest(winners))
    return best & (if_none(tricks.cards[-2] & tricks.winning) | if_any(last_may_hold & above(tricks.winning)))


def _last_hand(view: PlayView, winners: Cards, boss_cards: Cards) -> Cards:
    return lowest(winners) & if_none(view.tricks.cards[-2] & view.tricks.winning)


def _throw_off(view: PlayView, boss_cards: Cards) -> Cards:
    """With a trump to use, make a void. Otherwise the lowest card."""
    voiding = singletons(view.legal & SIDE) & ~boss_cards & if_any(view.hand & TRUMP)
    return weakest(first_nonempty(voiding, view.legal))
