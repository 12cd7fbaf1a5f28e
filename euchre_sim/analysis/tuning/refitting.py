"""A best response for any bidder: its own bids, but for kinds of hand on which another has clearly done better."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from euchre_sim.analysis.tuning.advantages import Advantages, TurnGains
from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.bits import Bits, Rows, Small, bit_at, first_nonempty, index_of
from euchre_sim.engine.cards import RANKS
from euchre_sim.engine.choices import ALONE, PASS, Decision
from euchre_sim.engine.hand import Policy
from euchre_sim.engine.views import BidView
from euchre_sim.players.catalogue import standard_count
from euchre_sim.players.facts import Facts
from euchre_sim.players.lines.bidding import suit_rank
from euchre_sim.players.strategy import Strategy

# A kind of hand: these facts of its best suit, each up to its limit, and three more digits.
_FACTS = {"trumps": 5, "right": 1, "left": 1, "aces": 3, "suits": 4, "other_jacks": 2, "next_trumps": 3}
_DIGITS = (*(most + 1 for most in _FACTS.values()), 2, 2, 3)
_KINDS = int(np.prod(_DIGITS))
_CLEARLY = 1.25  # standard errors
_LEAST_SPREAD = 4  # squared points, so that two lucky hands prove nothing


@dataclass(frozen=True, eq=False)
class _Refitted:
    base: Policy
    choices: Mapping[tuple[int, int], Small]  # by round and seat: each kind's place among `_options`

    def __call__(self, view: BidView) -> Bits:
        kinds, options = _options(view, self.base(view))
        return options[self.choices[view.round, view.seat].take(kinds), np.arange(len(view))]


def refitted(strategy: Strategy, seen: Advantages) -> Strategy:
    part = strategy.decider(Decision.BID)
    base = part.policies[Decision.BID]
    choices = {(turn.round, turn.seat): _best(seen.on_turn(n), base) for n, turn in enumerate(BID_TURNS)}
    digest = zlib.crc32(b"".join(each.tobytes() for each in choices.values()))
    definition = {"name": "refitted", "base": dict(part.definition), "choices": digest}
    return strategy.with_bids(definition, _Refitted(base, choices))


def _best(seen: TurnGains, base: Policy) -> Small:
    """For each kind of hand, the option whose gain over the bidder's own bid has the highest lower bound."""
    if not len(seen.view):
        return np.zeros(_KINDS, np.uint8)
    kinds, options = _options(seen.view, base(seen.view))
    worth = np.pad(seen.gains, ((0, 0), (0, 3)))[np.arange(len(kinds)), index_of(options)]  # a pass gains nothing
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
