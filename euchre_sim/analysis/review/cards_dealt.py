"""What a team's cards were worth before anything else was known."""

import numpy as np

from euchre_sim.analysis.advice.layouts import KITTY_SIZE
from euchre_sim.analysis.advice.piles import ANY_CARD, Pile, PileDealer
from euchre_sim.analysis.review.placement import pack_of
from euchre_sim.analysis.review.replay import Known
from euchre_sim.engine.dealing import HAND_SIZE, Deal, rng_seeds
from euchre_sim.engine.hand import Seating, play_hands
from euchre_sim.engine.rng import Keys
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS, partner_of
from euchre_sim.stats.estimates import Estimate, mean


def worth_of_cards(known: Known, upcard: int, seat: int, seating: Seating, rules: Rules, keys: Keys) -> Estimate:
    """The net points of that seat's team, with its two hands and this upcard against any other hands.

    Where a card of its own is unknown, it is any of those that the record leaves open.
    """
    ours = (seat, partner_of(seat))
    held = [known.hands[each - 1] if each in ours else 0 for each in SEATS]
    open_cards = known.unplaced | (sum(known.held) & ~sum(known.hands))  # a swap may hide which cards were dealt
    piles = [
        Pile(HAND_SIZE - hand.bit_count(), open_cards if each in ours else ANY_CARD)
        for each, hand in zip(SEATS, held, strict=True)
    ]
    dealer = PileDealer(pack_of(rules) & ~upcard & ~sum(held), [*piles, Pile(KITTY_SIZE), Pile(int(rules.benny))])
    *drawn, kitty, _ = dealer.deal(keys)
    hands = tuple(cards | np.uint32(hand) for cards, hand in zip(drawn, held, strict=True))
    deals = Deal(hands, np.full(len(keys), upcard, np.uint32), kitty, rng_seeds(keys))
    nets = play_hands(deals, seating, rules).net_points(seat).astype(np.float64)
    return mean(len(nets), nets.sum(), np.square(nets).sum())
