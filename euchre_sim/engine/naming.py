"""One row of a view, in the words that players use."""

from euchre_sim.engine.bits import members
from euchre_sim.engine.cards import card_names, names_by_bit
from euchre_sim.engine.choices import BID_BITS, DEFENCE_BITS, PASS, Decision, swaps
from euchre_sim.engine.views import BidView, View


def seat_in(view: View, row: int) -> int:
    return view.seat if isinstance(view, BidView) else int(view.seat[row])


def trump_in(view: View, row: int) -> int | None:
    """The trump that the view's cards are ranked by, if they are."""
    return None if isinstance(view, BidView) else int(view.contract.trump[row])


def hand_names(view: View, row: int) -> list[str]:
    return card_names(int(view.hand[row]), trump_in(view, row))


def legal_choices(view: View, row: int) -> dict[str, int]:
    """The bit of each legal choice, by its name: `pass`, `H alone`, `JD`, `alone`, or a farmer's `9C TC 9D`."""
    legal = int(view.legal[row])
    if view.decision in (Decision.PLAY, Decision.DISCARD):
        names = names_by_bit(trump_in(view, row))
        return {names[card]: card for card in reversed(members(legal))}
    if view.decision is Decision.SWAP:
        given = swaps(view.hand[row : row + 1])[:, 0].tolist()
        named = {"pass": int(PASS)} | {" ".join(card_names(cards)): 1 << index for index, cards in enumerate(given)}
    else:
        named = DEFENCE_BITS if view.decision is Decision.DEFEND_ALONE else BID_BITS
    return {name: bit for name, bit in named.items() if bit & legal}
