"""Set deals, stepped by the names of the choices."""

import numpy as np

from euchre_sim.engine.cards import CARD_BITS
from euchre_sim.engine.dealing import Deal
from euchre_sim.engine.hand import decide
from euchre_sim.engine.naming import legal_choices
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Score
from euchre_sim.players.loading import load_strategy
from euchre_sim.simulation.hand import Hand


def table_with(hands, upcard, *choices, score=None, **rules):
    """`hands` gives some seats' first cards, and the rest of the pack fills them. `score` is (dealers, others)."""
    held = {seat: hands.get(seat, "").split() for seat in (1, 2, 3, 4)}
    spare = [card for card in CARD_BITS if card not in (upcard, "BB") and all(card not in h for h in held.values())]
    for cards in held.values():
        cards += [spare.pop(0) for _ in range(5 - len(cards))]
    deal = Deal(tuple(map(_bits, held.values())), _bits([upcard]), _bits(spare[:3]), _bits([]))
    points = score and Score(*(np.array([side], np.int16) for side in score))
    return Hand.start(deal, Rules(**rules), points).after(*choices).table


def choice_of(strategy, table):
    bit = int(decide(table, [load_strategy(strategy)] * 4)[0])
    return next(name for name, choice in legal_choices(table.view(), 0).items() if choice == bit)


def _bits(cards):
    return np.array([sum(CARD_BITS[card] for card in cards)], np.uint32)
