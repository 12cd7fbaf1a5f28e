"""Whether reading the play predicts simulated hands better, and whether its intervals still cover."""

from collections.abc import Iterator

import numpy as np

from benchmarks.harness import Figure, scaled
from euchre_sim.analysis.advice.advise import advise
from euchre_sim.analysis.advice.clues import DOUBT_OF_PEOPLE, DOUBT_OF_STRATEGIES
from euchre_sim.analysis.advice.position import Position
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import without_lowest
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import Seating, decide, play_out
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.players.loading import load_strategy
from euchre_sim.simulation.hand import Hand
from euchre_sim.stats.estimates import Estimate

CARDS_DOWN = range(1, 15)
ASSUMED = [load_strategy("standard", "sharp")] * 4
NO_DOUBT = 1e-9


def decisions(seating: Seating, each: int) -> Iterator[tuple[Position, str, int]]:
    """Positions with a choice of cards, no two from one deal: the card played, and the points that followed."""
    for cards in CARDS_DOWN:
        table = Bidding.start(deal(keys_for(cards, np.arange(10 * each)), Rules()), Rules())
        while not (isinstance(table, Play) and len(table.tricks.cards) == cards):
            table = table.apply(decide(table, seating))
        chosen, nets = decide(table, seating), play_out(table, seating).net_points(table.seat)
        for row in np.flatnonzero(without_lowest(table.legal))[:each]:
            hand = Hand.start(table.deal.take(np.array([row])), Rules())
            while not (isinstance(hand.table, Play) and len(hand.table.tricks.cards) == cards):
                hand = hand.after(hand.choice_of(seating))
            position = Position.of(hand)
            yield position, next(name for name, card in position.choices.items() if card == chosen[row]), nets[row]


def value(position: Position, card: str, doubt: float | None, seed: int) -> Estimate:
    advice = advise(position, ASSUMED, among=[card], effort=0.2, precision=0.03, doubt=doubt, seed=seed)
    return advice.option(card).net_points


def figures(scale: float) -> Iterator[Figure]:
    for really, doubt in (("sharp", DOUBT_OF_STRATEGIES), ("expert", DOUBT_OF_PEOPLE)):
        gains, covered = [], []
        for position, card, net in decisions([load_strategy("standard", really)] * 4, scaled(50, scale)):
            unread, read = (value(position, card, each, seed=0) for each in (None, doubt))
            gains.append((unread.value - net) ** 2 - (read.value - net) ** 2)
            if really == "sharp":  # the truth is then the mean of the hands that sharp would have played just so
                exact = value(position, card, NO_DOUBT, seed=1)
                covered.append([abs(x.value - exact.value) <= np.hypot(x.margin, exact.margin) for x in (read, unread)])
        name = f"{really}'s cards, read as sharp's, in {len(gains)} positions"
        yield Figure(f"{name}: squared error saved", np.mean(gains), "points²", at_least=0)
        yield Figure("  95% interval, ±", 2 * np.std(gains) / len(gains) ** 0.5, "points²")
        if covered:
            read, unread = 100 * np.mean(covered, axis=0)
            yield Figure("  intervals that cover", read, "%", at_least=92)
            yield Figure("  without reading", unread, "%")
