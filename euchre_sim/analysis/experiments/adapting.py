"""What a change does once both teams have refitted their bidding to each side of it.

A fit is itself random, so the whole experiment is done several times over, each on deals of its own.
"""

import functools
import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from euchre_sim.analysis.experiments.effect import Adapted, BeforeAndAfter, RuleEffect
from euchre_sim.analysis.tuning.advantages import Advantages, affordable_deals, seconds_a_deal
from euchre_sim.analysis.tuning.refitting import refitted
from euchre_sim.errors import warn
from euchre_sim.formats.records import Record
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.measures import run_measures
from euchre_sim.simulation.runner import play_match
from euchre_sim.stats.estimates import Estimate, mean
from euchre_sim.stats.metrics import Tally
from euchre_sim.stats.precision import Amount
from euchre_sim.stats.sums import Arrays, added
from euchre_sim.storage.store import Store

_Found = TypeVar("_Found")

FITS = 6
_ROUNDS = 4
_DEALS_A_FIT = 500_000  # at most; a smaller count, or slow players, get fewer
_SECONDS_A_FIT = 20  # nominal
_LEAST_DEALS = 10_000
_HANDS_A_GAME = 10


def deals_in(amount: Amount) -> int:
    """About as many duplicate deals as that count plays."""
    return math.ceil(amount.count * (_HANDS_A_GAME if amount.in_games else 1) / 2)


def after_adapting(effect: RuleEffect, store: Store) -> BeforeAndAfter:
    amount, matches = effect.plan.amount, (effect.plan.match, effect.with_rule)
    deals = min(deals_in(amount), *(affordable_deals(match, _DEALS_A_FIT, _SECONDS_A_FIT) for match in matches))
    if deals < _LEAST_DEALS:
        message = f"{2 * deals:,} hands are too few for the teams to adapt much, or to tell how far they are from it."
        warn(message)
    pairs = max(math.ceil(amount.count / 2), FITS)
    ends = [2 * (fit * pairs // FITS) for fit in range(FITS + 1)]
    tasks = {f"fit{effect.tag}-{amount.count}.{fit}": Block(*span) for fit, span in enumerate(itertools.pairwise(ends))}
    fits = {}
    with store.progress("Adapting", FITS) as advance:
        seconds = 3 * FITS * deals * seconds_a_deal(effect.with_rule)
        for name, arrays in store.answers(functools.partial(_one_fit, effect, deals), tasks, seconds):
            fits[name] = arrays
            advance(1)
    each = [fits[name] for name in tasks]
    found = _with_spread(effect.findings(added(each), finished=True), [effect.findings(arrays) for arrays in each])
    without, with_rule = map(_mean_of, np.array([arrays["further"] for arrays in each]).T)
    found.adapted = Adapted(
        fits=FITS, fitted_on=2 * deals, further_gain={"without_rule": without, "with_rule": with_rule}
    )
    return found


def _one_fit(effect: RuleEffect, deals: int, block: Block) -> Arrays:
    """One whole experiment. Both sides of the change are fitted on the same deals, so that luck largely cancels."""
    stream = f"fit {block.first}"
    without, with_rule = (_adapted(match, deals, stream) for match in (effect.plan.match, effect.with_rule))
    further = [_further_gain(match, deals // 2 + 1, stream) for match in (without, with_rule)]
    adapted = replace(effect, plan=replace(effect.plan, match=without), with_rule=with_rule)
    return {**adapted.play(block), "further": np.array(further)}


def _adapted(match: Match, deals: int, stream: str) -> Match:
    """The match after fictitious play: each round answers all the rounds so far, so the teams do not cycle."""
    alike = match.between_equals and match.partner is None
    evidence, now = [Advantages(match.rules) for _ in range(1 if alike else 2)], match
    for span in Block(0, deals).cut(math.ceil(deals / _ROUNDS)):
        ours = replace(now, stream=stream)
        for seen, side in zip(evidence, (ours, ours.for_b()), strict=False):
            seen.gather(side, span)
        a = refitted(match.a, evidence[0])
        now = replace(match, a=a, b=replace(a, name=match.b.name) if alike else refitted(match.b, evidence[1]))
    return replace(now, always_duplicate=match.duplicate)


def _further_gain(match: Match, deals: int, stream: str) -> float:
    """What one more best response by team a would gain, in points a hand on fresh deals."""
    seen, fresh = (
        Advantages(match.rules),
        replace(match, in_games=False, always_duplicate=True, stream=f"{stream} test"),
    )
    seen.gather(replace(match, stream=f"{stream} answer"), Block(0, deals))
    measures = run_measures(match.rules)

    def net_points(player: Strategy) -> int:
        sums = (measures.sums(results) for results in play_match(replace(fresh, a=player), Block(0, 2 * deals)))
        return sum(Tally(measures.names, each).total("a_points - b_points") for each in sums)

    return (net_points(refitted(match.a, seen)) - net_points(match.a)) / (2 * deals)


def _mean_of(values: Sequence[float]) -> Estimate:
    return mean(len(values), math.fsum(values), math.fsum(value**2 for value in values))


def _with_spread(pooled: _Found, fits: Sequence[Any]) -> _Found:
    """The same findings, with each interval at least as wide as the spread between the fits makes it."""
    widened: Any = pooled
    if isinstance(pooled, Record):
        fields = {
            name: _with_spread(getattr(pooled, name), [getattr(fit, name) for fit in fits])
            for name in pooled.__struct_fields__
        }
        widened = type(pooled)(**fields)
    elif isinstance(pooled, Mapping):
        widened = {key: _with_spread(item, [fit[key] for fit in fits]) for key, item in pooled.items()}
    elif isinstance(pooled, list):
        widened = [_with_spread(item, others) for item, *others in zip(pooled, *fits, strict=True)]
    elif isinstance(pooled, Estimate) and pooled.value is not None:
        margin = _mean_of([fit.value for fit in fits if fit.value is not None]).margin
        widened = Estimate.around(pooled.value, margin) if pooled.margin < margin < math.inf else pooled
    found: _Found = widened
    return found
