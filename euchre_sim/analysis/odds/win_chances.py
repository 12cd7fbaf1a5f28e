"""The chance of winning from each score: hands are simulated at every score, and the game is solved backwards.

Strategies that see the score in their bids alone bid each deal at every score, and share a table of contracts. Those
whose other choices may depend on it, as users' code may, play fresh deals at each one. The chances set the *stakes*
of a hand at a score.
"""

import itertools
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.matchup import About, Matchup
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.games import Standing
from euchre_sim.engine.hand import BATCH_ROWS, play_hands
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.score import Points, Score
from euchre_sim.engine.scoring import point_table
from euchre_sim.engine.seats import DEALER, PLAYERS, SEATS, player_in, team_of
from euchre_sim.errors import InputError
from euchre_sim.formats.records import Record
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.blocks import Pace
from euchre_sim.simulation.contracts import ContractTable
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.simulation.endings import ended
from euchre_sim.simulation.match import Block
from euchre_sim.simulation.workers import in_threads
from euchre_sim.stats.estimates import LEVEL, Estimate, mean, t_quantile
from euchre_sim.stats.precision import Amount
from euchre_sim.stats.sums import Arrays
from euchre_sim.storage.folders import SavedResult
from euchre_sim.storage.store import Stage, Store

GROUPS = 32  # of deals; leaving each out in turn shows how far the sample sways a result

_CONTRACTS_A_DEAL = 2  # that some score brings about, roughly
_SECONDS_A_TASK = 0.7
# Along the first axis: from the whole sample, and then with each group of deals left out.
Replicates: TypeAlias = NDArray[np.float64]

MIN_HANDS = 4 * GROUPS
MAX_STANDINGS = 10_000

_MAX_DEFAULT_HANDS = 1_000_000
_SECONDS_FOR_ODDS, _SECONDS_FOR_ADVICE = 8, 0.6  # nominal


def possible_nets(rules: Rules) -> list[int]:
    """Every number of net points that a hand can bring, lowest first."""
    points = point_table(rules)
    return sorted({*points.ravel().tolist(), *(-points).ravel().tolist()})


@dataclass(frozen=True)
class ScoredHands:
    """The simulation of one seating at some standings."""

    seating: tuple[Strategy, ...]
    rules: Rules
    standings: Sequence[Standing]  # the dealers' points first, sorted by hands left
    seed: int
    threads: int = 1

    @property
    def seconds_a_deal(self) -> float:
        """The nominal time to try one deal at every score."""
        bidding, play = bidding_seconds(self.seating), play_seconds(self.seating)
        plays = len(self.standings) if self._plays_to_the_score else min(len(self.standings), _CONTRACTS_A_DEAL)
        return len(self.standings) * bidding + plays * play

    @property
    def pace(self) -> Pace:
        size = 2 * int(np.clip(_SECONDS_A_TASK / self.seconds_a_deal, GROUPS, BATCH_ROWS) / 2)
        return Pace(self.seconds_a_deal, size, size)

    def counts(self, deals: Block) -> Arrays:
        """How often the dealers netted each of `possible_nets`, by standing and group of deals."""
        numbers = np.arange(*deals)
        play = self._fresh_deals if self._plays_to_the_score else self._shared_deals
        nets = np.hstack(in_threads(play, numbers, self.seating, deals.size * self.seconds_a_deal, self.threads))
        possible = possible_nets(self.rules)
        places = np.searchsorted(possible, np.arange(possible[0], possible[-1] + 1)).take(nets - possible[0])
        groups = np.arange(len(self.standings))[:, None] * GROUPS + numbers % GROUPS
        shape = (len(self.standings), GROUPS, len(possible))
        counts = np.bincount((groups * len(possible) + places).ravel(), minlength=np.prod(shape))
        return {"counts": counts.reshape(shape)}

    @property
    def _plays_to_the_score(self) -> bool:
        """Whether each score gets its own play. With `master`, sharing gains far more precision than it costs."""
        return any(
            each.user_code or (each.player.sees_score and not each.player.sees_score_slightly) for each in self.seating
        )

    def _fresh_deals(self, numbers: Rows) -> Points:
        nets = []
        for standings, rows, score in self._batches(len(numbers)):
            keys = keys_for(self.seed, numbers[rows] * len(self.standings) + standings, "odds")
            nets.append(play_hands(deal(keys, self.rules), self.seating, self.rules, score).net_points(DEALER))
        return np.concatenate(nets).reshape(-1, len(numbers))

    def _shared_deals(self, numbers: Rows) -> Points:
        opening = Bidding.start(deal(keys_for(self.seed, numbers, "odds"), self.rules), self.rules)
        table, batches = ContractTable(opening, self.seating), self._batches(len(numbers))
        cells = np.concatenate(
            [table.cells(table.contracts(self.seating, 0, rows, score), rows) for _, rows, score in batches]
        )
        table.play([np.flatnonzero(np.bincount(cells))])
        return ended(self.rules).net_points(DEALER).take(table.endings(cells)[0]).reshape(-1, len(numbers))

    def _batches(self, deals: int) -> Iterator[tuple[Rows, Rows, Score]]:
        """Every standing with every deal: which standing each row has, which deal, and the score."""
        dealers, others = np.array([standing[:2] for standing in self.standings], np.int16).T
        stop = 0
        for hands_left, alike in itertools.groupby(self.standings, lambda standing: standing.hands_left):
            start, stop = stop, stop + len(list(alike)) * deals
            for first in range(start, stop, BATCH_ROWS):
                standings, rows = np.divmod(np.arange(first, min(first + BATCH_ROWS, stop)), deals)
                yield standings, rows, Score(dealers[standings], others[standings], hands_left)


@dataclass(frozen=True)
class WinChances:
    """The chance that players 0 and 2, of four who sit clockwise, win the game from each standing."""

    rules: Rules
    hands: int  # played at each score
    table: Mapping[Standing, Replicates]  # a column for each dealer

    def win(self, standing: Standing, *dealers: int) -> Estimate:
        """The chance, when any of those players is as likely to deal next."""
        chance = np.mean([self.replicates(standing, dealer) for dealer in dealers], axis=0)
        margin = jackknife_margin(chance)
        return Estimate(*np.clip([chance[0], chance[0] - margin, chance[0] + margin], 0, 1).round(12).tolist())

    def replicates(self, standing: Standing, dealer: int) -> Replicates:
        result = standing.result(self.rules)
        return self.table[standing.reduced()][:, dealer % PLAYERS] if result is None else np.full(GROUPS + 1, result)

    def seen_by(self, player: int) -> Self:
        """The same chances, with that player as player 0."""
        turned = {standing: np.roll(chances, -player, axis=1) for standing, chances in self.table.items()}
        if team_of(player):
            turned = {standing.reversed(): 1 - chances for standing, chances in turned.items()}
        return replace(self, table=turned)


def jackknife_margin(replicates: Replicates, level: float = LEVEL) -> float:
    return t_quantile(GROUPS - 1, level) * math.sqrt((GROUPS - 1) * np.var(replicates[1:] - replicates[0]))


def win_chances(
    players: Sequence[Strategy],
    rules: Rules,
    start: Standing | None = None,
    *,
    seed: int = 0,
    hands: int | None = None,
    seconds: float = 1,
    store: Store | None = None,
    threads: int = 1,
) -> WinChances:
    """The chances from every score that can follow `start`. Without `hands`, it works for about `seconds`."""
    following = _following((start or Standing(0, 0, rules.hands_per_game)).reduced(), rules)
    simulations, row_of = _simulations(players, rules, list(following), seed, threads)
    seconds_a_deal = sum(simulation.seconds_a_deal for simulation in dict(simulations).values())
    hands = hands or int(np.clip(float(f"{seconds / seconds_a_deal:.2g}"), MIN_HANDS, _MAX_DEFAULT_HANDS))
    counts = {}
    for number, (key, simulation) in enumerate(dict(simulations).items()):
        stage = Stage(f"seating{number}", "Playing every score", simulation.counts, simulation.pace)
        counts[key] = (store or Store()).total(stage, Amount(hands)).arrays["counts"]
    chances = WinChances(rules, hands, table := {})
    for standing, successors in following.items():
        by_dealer = [counts[key][row_of[standing, dealer]] for dealer, (key, _) in enumerate(simulations)]
        ours = np.stack([seen[:, ::-1] if team_of(dealer) else seen for dealer, seen in enumerate(by_dealer)], axis=1)
        table[standing] = _solved(standing, successors, ours, chances)
    return chances


def _following(start: Standing, rules: Rules) -> dict[Standing, list[Standing]]:
    """Where each of `possible_nets` leads from each unfinished standing. Later standings come first."""
    found: dict[Standing, list[Standing]] = {}
    waiting, seen, nets = [start], {start}, possible_nets(rules)
    while waiting:
        standing = waiting.pop()
        if standing.result(rules) is None:
            found[standing] = [after.reduced() for after in standing.after_each(nets)]
            waiting += set(found[standing]) - seen
            seen.update(found[standing])
        if len(found) > MAX_STANDINGS:
            raise InputError(f"This game has more than {MAX_STANDINGS:,} scores to work out. Make it shorter.")
    return dict(sorted(found.items(), key=lambda item: (item[0].hands_left, -item[0].ours, -item[0].theirs)))


def _simulations(
    players: Sequence[Strategy], rules: Rules, standings: list[Standing], seed: int, threads: int
) -> tuple[list[tuple[str, ScoredHands]], dict[tuple[Standing, int], int]]:
    """For each dealer, the hands to play and a key that equal seatings share; then each standing's row among them."""
    watched = any(player.sees_score for player in players)
    seatings = [tuple(players[player_in(seat, dealer)] for seat in SEATS) for dealer in range(PLAYERS)]
    keys = [json.dumps([strategy.definition for strategy in seating]) for seating in seatings]
    rows: dict[str, dict[Standing, int]] = {key: {} for key in keys}
    row_of = {}
    for standing in standings:
        for dealer, key in enumerate(keys):
            as_dealt = (standing.reversed() if team_of(dealer) else standing) if watched else standings[-1]
            row_of[standing, dealer] = rows[key].setdefault(as_dealt, len(rows[key]))
    pairs = zip(keys, seatings, strict=True)
    return [(key, ScoredHands(seating, rules, list(rows[key]), seed, threads)) for key, seating in pairs], row_of


def _solved(standing: Standing, successors: list[Standing], counts: NDArray[np.int64], later: WinChances) -> Replicates:
    """The chances at one standing, from those after it. `counts` are of our net points, by group, dealer and net."""
    whole = counts.sum(axis=0, keepdims=True)
    kept = np.concatenate([whole, whole - counts])
    shares = kept / kept.sum(axis=2, keepdims=True)
    onward, again = np.zeros((2, GROUPS + 1, PLAYERS))
    for net, after in enumerate(successors):
        if after == standing:
            again = shares[:, :, net]
        elif after in later.table:
            onward += shares[:, :, net] * np.roll(later.table[after], -1, axis=1)
        else:
            onward += shares[:, :, net] * later.replicates(after, 0)[0]
    full_circle = again.prod(axis=1, keepdims=True)
    if full_circle.max() == 1:
        raise InputError(
            f"A game cannot go on from {standing.ours}-{standing.theirs}: these strategies throw in every hand, or "
            "nearly. Use a strategy that bids, --stick-the-dealer or --hands-per-game."
        )
    # A throw-in passes the deal at the same score, and four in a row bring it back.
    chance = onward
    for _ in range(PLAYERS - 1):
        chance = onward + again * np.roll(chance, -1, axis=1)
    solved: Replicates = chance / (1 - full_circle)
    return solved


@dataclass(frozen=True, eq=False)
class Stakes:
    """The worth of each of `possible_nets`, in points or in the chance of winning the game."""

    worth: Replicates  # points are known exactly, and have a single row
    a_point: float  # roughly what one point is worth

    @classmethod
    def in_points(cls, rules: Rules, *, own: bool = False) -> Self:
        """Net points, or with `own`, those of the team alone."""
        nets = np.array([possible_nets(rules)], np.float64)
        return cls(nets.clip(min=0) if own else nets, 1)

    @classmethod
    def in_wins(cls, chances: WinChances, standing: Standing, seat: int) -> Self:
        """For player 0, who sits in that seat."""
        nets, next_dealer = possible_nets(chances.rules), DEALER - seat + 1
        worth = np.stack([chances.replicates(after, next_dealer) for after in standing.after_each(nets)], axis=1)
        return cls(worth, float(np.ptp(worth[0]) / np.ptp(nets)))

    def widened(self, sampled: Estimate, shares: NDArray[np.float64], level: float) -> Estimate:
        """An estimate that weighs each net by its share, with the doubt of the chances added to its interval."""
        if sampled.value is None or len(self.worth) == 1:
            return sampled
        doubt = round(jackknife_margin(self.worth @ shares, level), 12)
        return Estimate.around(sampled.value, math.hypot(sampled.margin, doubt))

    def value(self, counts: NDArray[np.int64], choice: int) -> Estimate:
        """A choice's mean worth. `counts[a, b, i, j]` is how many layouts gave choice a net i, and choice b net j."""
        seen = counts[choice, choice].diagonal()
        return self.widened(counted_mean(seen, self.worth[0], LEVEL), seen / max(seen.sum(), 1), LEVEL)

    def gap(self, counts: NDArray[np.int64], better: int, worse: int, level: float = LEVEL) -> Estimate:
        """The paired difference of two choices, from the same counts. It is exactly zero if they never differed."""
        pairs, differences = counts[better, worse], self.worth[0, :, None] - self.worth[0]
        step = self.a_point if (pairs * differences).any() else 0
        shares = (pairs.sum(axis=1) - pairs.sum(axis=0)) / max(pairs.sum(), 1)
        return self.widened(counted_mean(pairs.ravel(), differences.ravel(), level, step), shares, level)


def counted_mean(counts: NDArray[np.int64], values: NDArray[np.float64], level: float, step: float = 0) -> Estimate:
    return mean(int(counts.sum()), float(counts @ values), float(counts @ values**2), level=level, step=step)


class Chance(Record):
    """Team a's chance of winning from one score."""

    us: int
    them: int
    hands_left: int | None = None
    dealing: bool
    win: Estimate


class EveryScore(About, SavedResult):
    """The result of `odds`."""

    odds: list[Chance]
    hands: int  # at each score


def chances_for(matchup: Matchup, layouts: int | None = None, **work: Any) -> WinChances:
    """The chances from the matchup's score. Unless `work` sets the seconds, more `layouts` get finer ones."""
    work.setdefault("seconds", _SECONDS_FOR_ADVICE * min(max((layouts or 0) / 50_000, 1), 100))
    return win_chances(matchup.players, matchup.rules, matchup.standing, seed=matchup.seed, **work)


def every_score(matchup: Matchup, hands: int | None, store: Store) -> EveryScore:
    chances = chances_for(matchup, hands=hands, seconds=_SECONDS_FOR_ODDS, store=store)
    rows = [
        Chance(us=at.ours, them=at.theirs, hands_left=at.hands_left, dealing=dealing, win=chances.win(at, *dealers))
        for at in reversed(list(chances.table))
        for dealing, dealers in ((True, (0, 2)), (False, (1, 3)))
    ]
    return EveryScore.of(matchup.about, odds=rows, hands=chances.hands)
