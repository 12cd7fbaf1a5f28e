"""The batched protocol, for strategies that run at the engine's own speed. See docs/python-strategies.md."""

from euchre_sim.engine.bits import count, first_nonempty, highest, lowest, when
from euchre_sim.engine.cards import ACES, CARD_BITS, LEFT_BOWER, RIGHT_BOWER, SIDE, SUITS, TRUMP, ranked, suit_of
from euchre_sim.engine.choices import ALONE, DEFEND_ALONE, PASS, WITH_PARTNER, calls_of
from euchre_sim.engine.views import BidView, PlayView
from euchre_sim.players.holdings import strongest, weakest
from euchre_sim.players.user_code.asking import batched
from euchre_sim.players.user_code.by_name import choose, fact

__all__ = [
    "ACES", "ALONE", "CARD_BITS", "DEFEND_ALONE", "LEFT_BOWER", "PASS", "RIGHT_BOWER", "SIDE", "SUITS", "TRUMP",
    "WITH_PARTNER", "BidView", "PlayView", "batched", "calls_of", "choose", "count", "fact", "first_nonempty",
    "highest", "lowest", "ranked", "strongest", "suit_of", "weakest", "when",
]  # fmt: skip
