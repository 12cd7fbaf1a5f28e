"""Two strategies on duplicate deals, or in duplicate games. One sample is both plays of a deal, or a pair of games."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.experiments.endings import Endings, endings_of
from euchre_sim.analysis.experiments.shared_play import SharedPlay, can_share, manner
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.dealing import Deal, deal
from euchre_sim.engine.games import play_games
from euchre_sim.engine.hand import BATCH_ROWS, play_hands, seated
from euchre_sim.engine.rng import Keys, keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.players.strategy import Strategy

Match: TypeAlias = tuple[Strategy, Strategy]

HALF_WINS_A_PAIR = 4  # wins are counted in halves, because a tie is half a win


class Leg(NamedTuple):
    """One hand of some samples."""

    a_deals: bool
    samples: Rows | slice
    endings: Endings


@dataclass(frozen=True)
class Duel:
    size: int
    legs: Sequence[Leg]
    half_wins: NDArray[np.int8] | None = None  # team a's, in each pair of games

    def reversed(self) -> "Duel":
        """As team b sees it."""
        half_wins = None if self.half_wins is None else HALF_WINS_A_PAIR - self.half_wins
        return Duel(self.size, [leg._replace(a_deals=not leg.a_deals) for leg in self.legs], half_wins)


@dataclass(frozen=True)
class Trial:
    """Everything but the players that decides the samples."""

    rules: Rules
    seed: int
    in_games: bool = False
    start: tuple[int, int] = (0, 0)  # of games: team a's points, then team b's
    stream: str = "deals"

    def batches(self, samples: range) -> Iterator[Keys]:
        for first in samples[::BATCH_ROWS]:
            yield keys_for(self.seed, np.arange(first, min(first + BATCH_ROWS, samples.stop)), self.stream)

    def duels(self, keys: Keys, matches: Sequence[Match]) -> Iterator[Duel]:
        """Each match, played on the same cards."""
        if self.in_games:
            return (self._games(keys, *match) for match in matches)
        seatings = [seating for a, b in matches for seating in ((a, b), (b, a))]
        endings = iter(_endings(deal(keys, self.rules), seatings, self.rules))
        return (
            Duel(len(keys), [Leg(a_deals, slice(None), next(endings)) for a_deals in (True, False)]) for _ in matches
        )

    def _games(self, keys: Keys, a: Strategy, b: Strategy) -> Duel:
        legs, half_wins = [], np.zeros(len(keys), np.int8)
        for a_first, teams, start in ((True, (a, b), self.start), (False, (b, a), self.start[::-1])):
            for hand in play_games(keys, *teams, self.rules, start):
                a_deals = a_first == (hand.number % 2 == 0)
                legs.append(Leg(a_deals, hand.games, endings_of(hand.play)))
                dealers_lead = np.sign(hand.after.dealers - hand.after.others)[hand.ends_game]
                half_wins[hand.games[hand.ends_game]] += 1 + (dealers_lead if a_deals else -dealers_lead)
        return Duel(len(keys), legs, half_wins)


def _endings(cards: Deal, seatings: Sequence[Match], rules: Rules) -> list[Endings]:
    """For each pair of dealers and others."""
    endings: dict[int, Endings] = {}
    alike: dict[Hashable, list[int]] = defaultdict(list)
    for index, (dealers, others) in enumerate(seatings):
        if can_share(dealers) and can_share(others):
            alike[manner(dealers, rules), manner(others, rules)].append(index)
        else:
            endings[index] = endings_of(play_hands(cards, seated(dealers, others), rules))
    for indices in alike.values():
        shared = SharedPlay(cards, *seatings[indices[0]], rules)
        contracts = [shared.contracts(*seatings[index]) for index in indices]
        shared.fill(map(shared.cells, contracts))
        endings.update(zip(indices, map(shared.endings, map(shared.cells, contracts)), strict=True))
    return [endings[index] for index in range(len(seatings))]
