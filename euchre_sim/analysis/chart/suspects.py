"""A rough guess at what each choice is worth to every single hand, good enough to say which ones to try."""

import itertools

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.chart.groups import GroupDealer
from euchre_sim.engine.bits import count, members
from euchre_sim.engine.cards import LEFT_BOWER, RIGHT_BOWER, SUITS, TRUMP, Cards, ranked

Floats = NDArray[np.float64]

# How many deals it takes to half believe that a feature matters, and that it matters otherwise to one holding.
_SHARED_DOUBT, _OWN_DOUBT = 20, 60
_STRENGTHS = range(2, 7)


def guessed_values(dealer: GroupDealer, layouts: Floats, totals: Floats) -> Floats:
    """By hand and choice, from how often each hand was dealt and what each choice brought it in all.

    A ridge regression for each holding of trumps, pulled towards the one that fits them all.
    """
    features, spans = _features(dealer), list(dealer.holdings.values())
    centres, grams, moments = [], [], []
    for span in spans:
        seen = span.start + np.flatnonzero(layouts[span])
        whole = max(layouts[seen].sum(), 1)
        centres.append((layouts[seen] @ features[seen] / whole, totals[seen].sum(axis=0) / whole))
        centred = features[seen] - centres[-1][0]
        grams.append(centred.T * layouts[seen] @ centred)
        moments.append(centred.T @ totals[seen])
    unit = np.eye(features.shape[1])
    shared = np.linalg.solve(sum(grams) + _SHARED_DOUBT * unit, sum(moments))
    guesses = np.zeros_like(totals)
    for span, (centre, mean), gram, moment in zip(spans, centres, grams, moments, strict=True):
        slopes = shared + np.linalg.solve(gram + _OWN_DOUBT * unit, moment - gram @ shared)
        guesses[span] = features[span] @ slopes + (mean - centre @ slopes)
    return guesses


def _features(dealer: GroupDealer) -> NDArray[np.bool_]:
    """The cards, the upcard, the group's aces and voids, and what a pass would leave to call."""
    hands, upcards = dealer.hands, dealer.upcards
    held = dealer.held(hands, upcards)
    aces, voids = (np.repeat([group[part] for group in dealer.groups], dealer.sizes) for part in (1, 2))
    strength = {suit: _strength(ranked(hands, np.array([at], np.uint8))) for at, suit in enumerate(SUITS)}
    strengths = strength["H"], strength["D"], np.maximum(strength["S"], strength["C"])
    columns = [held & np.uint32(card) != 0 for card in members(int(np.bitwise_or.reduce(held)))]
    columns += [upcards == card for card in np.unique(upcards)]
    columns += [each >= least for each, least in itertools.product((aces, voids), (1, 2))]
    columns += [each >= least for each, least in itertools.product(strengths, _STRENGTHS)]
    return np.stack(columns, axis=1)


def _strength(held: Cards) -> NDArray[np.uint8]:
    return count(held & TRUMP) + count(held & (LEFT_BOWER | RIGHT_BOWER))
