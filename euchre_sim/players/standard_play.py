"""The `standard` card player."""

from euchre_sim.game.bits import above, first_nonempty, highest, if_none, lowest, when
from euchre_sim.game.cards import SIDE, TRUMP, Cards
from euchre_sim.game.seats import same_team
from euchre_sim.game.table import every_row
from euchre_sim.game.views import PlayView
from euchre_sim.players.discarding import best_discard
from euchre_sim.players.holdings import bosses, weakest


@every_row
def discard(view: PlayView) -> Cards:
    return best_discard(view.legal)


@every_row
def play(view: PlayView) -> Cards:
    hand, tricks = view.hand, view.tricks
    boss = bosses(hand, view.unseen)
    if tricks.place == 0:
        makers = when(same_team(view.seat, view.contract.maker))
        return first_nonempty(highest(boss & TRUMP) & makers, lowest(boss & SIDE), weakest(hand))
    winners = view.legal & (tricks.suit_led | TRUMP) & above(tricks.winning)
    if tricks.place > 1:
        winners = winners & if_none(tricks.cards[-2] & tricks.winning)
    return first_nonempty(lowest(winners), weakest(view.legal))
