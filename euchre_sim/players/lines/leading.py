"""The card that each kind of first lead names in a ranked hand."""

from collections.abc import Callable, Mapping

from euchre_sim.engine.cards import Cards
from euchre_sim.players.card_kinds import LEAD_KINDS, break_tie

LEAD_CARDS: Mapping[str, Callable[[Cards], Cards]] = {
    name: lambda hand, kind=kind: break_tie(kind.pick(hand), hand) for name, kind in LEAD_KINDS.items()
}
