"""How a point-count bidder bends to the score of a game."""

import numpy as np

from euchre_sim.engine.bits import Flags, count
from euchre_sim.engine.cards import LEFT_BOWER, RIGHT_BOWER, TRUMP, Cards, ranked, suit_of
from euchre_sim.engine.score import Points
from euchre_sim.engine.scoring import EUCHRE_POINTS, MARCH_POINTS
from euchre_sim.engine.seats import everywhere
from euchre_sim.engine.views import BidView
from euchre_sim.players.counting import Counts, units
from euchre_sim.players.settings import Settings

_TRUMP_ACE = LEFT_BOWER >> np.uint32(1)


def apply_to(view: BidView) -> bool:
    """Whether there is a winning score to heed. Plain hands and games of fixed hands have none."""
    return view.score is not None and view.score.hands_left is None


def adjusted(settings: Settings, view: BidView, counts: Counts, least: int, lone_hand: Flags) -> tuple[Flags, Flags]:
    """Whether to call, and whether alone, once the habits have had their say."""
    assert view.score is not None
    we_need, they_need = (view.rules.game_to - points for points in view.score.seen_from(everywhere(view.seat, 1)))
    calls = counts >= least + _shift(settings, "we", we_need) + _shift(settings, "they", they_need)
    if settings["score.donate"] and (view.round, view.seat) == (1, 1):
        only_a_loner_wins = (they_need > EUCHRE_POINTS) & (they_need <= view.rules.lone_march_points)
        exposed = ~stops_a_loner(ranked(view.hand, suit_of(view.upcard)))
        calls |= (we_need == 1) & only_a_loner_wins & exposed
    return calls, lone_hand & (we_need > MARCH_POINTS) if settings["score.no_needless_loner"] else lone_hand


def _shift(settings: Settings, team: str, need: Points) -> Counts:
    one, two = (np.int32(units(settings[f"score.{team}_need_{word}"])) for word in ("one", "two"))
    shift: Counts = (need == 1) * one + (need == 2) * two
    return shift


def stops_a_loner(hand: Cards) -> Flags:
    """Whether the hand has a sure trick: the right bower, a guarded left, or a twice-guarded ace."""
    trumps = count(hand & TRUMP)
    stops: Flags = (
        (hand & RIGHT_BOWER != 0)
        | ((hand & LEFT_BOWER != 0) & (trumps >= 2))
        | ((hand & _TRUMP_ACE != 0) & (trumps >= 3))
    )
    return stops
