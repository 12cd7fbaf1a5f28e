"""Whether a contract that was lost could have been made."""

from euchre_sim.analysis.advice.position import one
from euchre_sim.analysis.open_hand.search import open_tricks
from euchre_sim.analysis.review.calls import led_as_recorded, to_first_lead
from euchre_sim.analysis.review.replay import Replayed
from euchre_sim.engine.bits import count
from euchre_sim.engine.cards import ranked
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.play import Play
from euchre_sim.engine.seats import team_of


def open_tricks_if_euchred(deal: Replayed, names: tuple[str, ...]) -> int | None:
    """The makers' tricks with perfect play from the first lead, if every card that was held then is known."""
    if deal.known is None or deal.maker is None or deal.has("renege") or not deal.points[1 - team_of(deal.maker)]:
        return None
    empty = led_as_recorded(to_first_lead(deal.record, deal.rules, names)[0], deal.record)
    contract = empty.contract
    *others, dealers, discard = (ranked(one(cards), contract.trump) for cards in (*deal.known.held, deal.known.discard))
    play = Play.start(empty.replace(hands=(*others, (dealers | contract.picked_up) & ~discard)), empty.tricks)
    whole = all(count(hand) == HAND_SIZE or out for hand, out in zip(play.hands, play.tricks.voids, strict=True))
    return int(open_tricks(play)[0]) if whole else None
