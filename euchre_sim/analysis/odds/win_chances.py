"""The chance of winning from each score: hands are simulated at every score, and the game is solved backwards."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.odds.scored_hands import GROUPS, ScoredHands, possible_nets
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import PLAYERS, SEATS, player_in, team_of
from euchre_sim.errors import InputError
from euchre_sim.players.strategy import Strategy
from euchre_sim.stats.estimates import LEVEL, Estimate, t_quantile
from euchre_sim.stats.precision import Amount
from euchre_sim.storage.store import Stage, Store

# Along the first axis: from the whole sample, and then with each group of deals left out.
Replicates: TypeAlias = NDArray[np.float64]

MIN_HANDS = 4 * GROUPS
MAX_STANDINGS = 10_000

_MAX_DEFAULT_HANDS = 1_000_000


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
    simulations, row_of = _simulations(players, rules, list(following), seed)
    seconds_a_deal = sum(simulation.seconds_a_deal for simulation in dict(simulations).values())
    hands = hands or int(np.clip(_rounded(seconds / seconds_a_deal), MIN_HANDS, _MAX_DEFAULT_HANDS))
    counts = {}
    for number, (key, simulation) in enumerate(dict(simulations).items()):
        stage = Stage(
            f"seating{number}", "Playing every score", replace(simulation, threads=threads).counts, simulation.pace
        )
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
    players: Sequence[Strategy], rules: Rules, standings: list[Standing], seed: int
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
    return [(key, ScoredHands(seating, rules, list(rows[key]), seed)) for key, seating in pairs], row_of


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


def _rounded(count: float) -> float:
    return float(f"{count:.2g}")
