"""What a change does once both teams have refitted their bidding to each side of it.

A fit is itself random, so the whole experiment is done several times over, each on deals of its own.
"""

import functools
import itertools
import math
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from euchre_sim.analysis.experiments.effect import Adapted, BeforeAndAfter, RuleEffect
from euchre_sim.analysis.experiments.plan import HANDS_A_GAME, Plan, rematch
from euchre_sim.analysis.tuning.advantages import Advantages, TurnGains, affordable_deals, seconds_a_deal
from euchre_sim.engine.bits import Bits, Rows, Small, bit_at, first_nonempty
from euchre_sim.engine.cards import RANKS
from euchre_sim.engine.choices import ALONE, PASS, Decision
from euchre_sim.engine.hand import Policy
from euchre_sim.engine.views import BidView
from euchre_sim.errors import warn
from euchre_sim.formats.records import Record
from euchre_sim.players.catalogue import standard_count
from euchre_sim.players.facts import Facts
from euchre_sim.players.lines.policies import suit_rank
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import Block, Match
from euchre_sim.stats.estimates import Estimate, mean
from euchre_sim.stats.precision import Amount
from euchre_sim.stats.sums import Arrays, added
from euchre_sim.storage.store import Store

_Found = TypeVar("_Found")

FITS = 6
_ROUNDS = 4
_DEALS_A_FIT = 500_000  # at most; a smaller count, or slow players, get fewer
_SECONDS_A_FIT = 20  # nominal
_LEAST_DEALS = 10_000
# A kind of hand: these facts of its best suit, each up to its limit, and three more digits.
_FACTS = {"trumps": 5, "right": 1, "left": 1, "aces": 3, "suits": 4, "other_jacks": 2, "next_trumps": 3}
_DIGITS = (*(most + 1 for most in _FACTS.values()), 2, 2, 3)
_KINDS = int(np.prod(_DIGITS))
_CLEARLY = 1.25  # standard errors
_LEAST_SPREAD = 4  # squared points, so that two lucky hands prove nothing


def deals_in(amount: Amount) -> int:
    """About as many duplicate deals as that count plays."""
    return math.ceil(amount.count * (HANDS_A_GAME if amount.in_games else 1) / 2)


def after_adapting(effect: RuleEffect, store: Store) -> BeforeAndAfter:
    amount, matches = effect.plan.amount, (effect.plan.match, effect.with_rule)
    deals = min(deals_in(amount), *(affordable_deals(match, _DEALS_A_FIT, _SECONDS_A_FIT) for match in matches))
    if deals < _LEAST_DEALS:
        warn(f"{2 * deals:,} hands are too few for the teams to adapt much, or to tell how far they are from it.")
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
    further = {"without_rule": without, "with_rule": with_rule}
    found.adapted = Adapted(fits=FITS, fitted_on=2 * deals, further_gain=further)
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
    seen, fresh = Advantages(match.rules), replace(match, in_games=False, stream=f"{stream} test")
    seen.gather(replace(match, stream=f"{stream} answer"), Block(0, deals))
    plan = Plan([match.a, match.b], fresh, Amount(2 * deals))
    return rematch(plan, refitted(match.a, seen), 2 * deals, "further", Store()).gain.value or 0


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


@dataclass(frozen=True, eq=False)
class _Refitted:
    base: Policy
    choices: Mapping[tuple[int, int], Small]  # by round and seat: each kind's place among `_options`

    def __call__(self, view: BidView) -> Bits:
        kinds, options = _options(view, self.base(view))
        return options[self.choices[view.round, view.seat].take(kinds), np.arange(len(view))]


def refitted(strategy: Strategy, seen: Advantages) -> Strategy:
    """A best response for any bidder: its own bids, but for kinds of hand on which another has clearly done better."""
    part = strategy.decider(Decision.BID)
    base = part.policies[Decision.BID]
    choices = {(turn.view.round, turn.view.seat): _best(turn, base) for turn in seen.by_turn()}
    digest = zlib.crc32(b"".join(each.tobytes() for each in choices.values()))
    definition = {"name": "refitted", "base": dict(part.definition), "choices": digest}
    return strategy.with_bids(definition, _Refitted(base, choices))


def _best(seen: TurnGains, base: Policy) -> Small:
    """For each kind of hand, the option whose gain over the bidder's own bid has the highest lower bound."""
    if not len(seen.view):
        return np.zeros(_KINDS, np.uint8)
    kinds, options = _options(seen.view, base(seen.view))
    worth = seen.of(options)
    lower_bounds = [np.zeros(_KINDS)]
    for gains in worth[1:] - worth[0]:
        total, spread = np.bincount(kinds, gains, _KINDS), np.bincount(kinds, gains**2, _KINDS)
        lower_bounds.append(total - _CLEARLY * np.sqrt(spread + _LEAST_SPREAD))
    return np.asarray(np.argmax(lower_bounds, axis=0), np.uint8)


def _options(view: BidView, own: Bits) -> tuple[Rows, Bits]:
    """Each hand's kind, and its bids: its own, a pass, the best suit and next, each with a partner or alone."""
    suits = view.suits_on_offer()
    best = np.argmax([suit_rank(Facts.at_bid(view, suit, standard_count()), n) for n, suit in enumerate(suits)], axis=0)
    facts = Facts.at_bid(view, np.choose(best, suits), standard_count())
    boldness = (own != PASS).astype(np.uint8) + (own & ALONE != 0)
    others = facts["upcard_rank"] == RANKS.index("J"), best == 0, boldness
    kinds = np.ravel_multi_index((*(facts[name] for name in _FACTS), *others), _DIGITS, mode="clip")
    bids = [np.full_like(own, PASS), *(bit_at(suit + alone) for suit in (facts.trump, suits[0]) for alone in (0, 4))]
    return np.asarray(kinds), np.array([own, *(first_nonempty(view.legal & bid, own) for bid in bids)])
