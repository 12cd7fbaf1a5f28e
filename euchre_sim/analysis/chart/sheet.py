"""The chart, a rule that a player can follow: with these trumps, the least that the rest must hold.

Hands with the same trumps stand on a ladder, by side aces and then by voids. The line is drawn across the ladder where
bidding every hand above it gains most. `any` and `never` speak of every hand, which an average cannot show, so the
likeliest exception is picked on one set of deals and tried on fresh ones.
"""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.playouts import Floats
from euchre_sim.analysis.chart.values import ALONE, PASSING, SITUATIONS, ChartPlace, GroupRow, Situation, Survey
from euchre_sim.analysis.matchup import About, Matchup
from euchre_sim.analysis.odds.win_chances import Stakes, chances_for
from euchre_sim.engine.bits import Rows, count, members
from euchre_sim.engine.cards import LEFT_BOWER, RIGHT_BOWER, SUITS, TRUMP, card_names, ranked
from euchre_sim.engine.seats import SEATS
from euchre_sim.formats.records import Record
from euchre_sim.simulation.costs import bidding_seconds, play_seconds
from euchre_sim.stats.estimates import Estimate, level_for
from euchre_sim.storage.folders import SavedResult
from euchre_sim.storage.store import Store

MIN_HANDS = 50_000
ANY, NEVER, MUST = "any", "never", "must"

_USUAL_HANDS = 30_000_000
_MAX_SECONDS = 200  # nominal; slow players get fewer hands by default
_ODDS_SHARE = 0.05  # of the time, for the chances of winning
_NEGLIGIBLE = 0.005  # points; a bolder choice has to gain more, so that noise does not decide between equals
_SLACK = 0.05  # points; an entry is sure if its likeliest exception gains less than this by ignoring it

_SCOUTED, _SCOUTING_SHARE = 30, 0.25  # hands for each entry, and their share of the deals
_LOOKS = (0.1, 0.15, 0.2, 0.3)  # the shares of the deals between one look at the results and the next
_FEWEST_LAYOUTS, _FEWEST_FOR_A_TIE = 30, 200
# How many deals it takes to half believe that a feature matters, and that it matters otherwise to one holding.
_SHARED_DOUBT, _OWN_DOUBT = 20, 60
_STRENGTHS = range(2, 7)


class Entry(ChartPlace, omit_defaults=False):
    """The least that the side cards must hold. `gain` is that of the weakest hand to bid, or else of the strongest."""

    alone: bool
    needs: str
    side_aces: int | None
    voids: int | None
    gain: Estimate
    clear: bool
    sure: bool = False  # whether an `any` or a `never` holds even for the hand least likely to agree
    exception: str = ""  # that hand, if it clearly disagrees
    exception_upcard: str = ""
    exception_gain: Estimate = Estimate()


class Sheet(About, SavedResult):
    """The bidding chart, as its JSON shows it."""

    chart: list[Entry]
    groups: list[GroupRow]
    hands: int
    assumptions: list[str]


class _Column(Record):
    """One situation's part of it, as a checkpoint keeps it."""

    chart: list[Entry]
    groups: list[GroupRow]
    hands: int
    assumptions: list[str]


def sheet(matchup: Matchup, hands: int | None, store: Store) -> Sheet:
    seconds_a_hand = bidding_seconds(matchup.players) / 2 + play_seconds(matchup.players)
    hands = hands or min(_USUAL_HANDS, int(_MAX_SECONDS / seconds_a_hand))
    stakes = dict.fromkeys(SEATS, Stakes.in_points(matchup.rules))
    if standing := matchup.standing:
        chances = chances_for(matchup, seconds=hands * seconds_a_hand * _ODDS_SHARE, store=store)
        stakes = {seat: Stakes.in_wins(chances, standing, seat) for seat in SEATS}
    tasks = {f"situation-{hands}.{number}": situation for number, situation in enumerate(SITUATIONS)}
    column_of = functools.partial(_column, matchup, stakes, hands // len(SITUATIONS))
    columns = store.records("Charting", column_of, tasks, _Column)
    return Sheet.of(
        matchup.about,
        chart=[row for column in columns for row in column.chart],
        groups=[row for column in columns for row in column.groups],
        hands=sum(column.hands for column in columns),
        assumptions=list(dict.fromkeys(text for column in columns for text in column.assumptions)),
    )


def _column(matchup: Matchup, stakes: dict[int, Stakes], hands: int, situation: Situation) -> _Column:
    survey = Survey(situation, matchup, stakes[situation.seat], hands)
    groups = survey.value_groups()
    entries = list(entry_rows(groups, survey.dealer.sizes, survey.stakes.a_point))
    check_entries(entries, survey)
    upcard = "a jack turned" if situation.upcard == "jack" else "some upcards"
    assumptions = [f"With {upcard}: {assumption}" for assumption in survey.sampler.assumptions]
    return _Column(chart=entries, groups=groups, hands=survey.hands, assumptions=assumptions)


def entry_rows(groups: Sequence[GroupRow], sizes: Iterable[int], a_point: float) -> Iterator[Entry]:
    """Two for each holding of trumps: the least to bid, and to go alone. `sizes` count the hands in each group."""
    measured = [(row, size) for row, size in zip(groups, sizes, strict=True) if row.alone_gain.value is not None]
    for _, alike in itertools.groupby(measured, lambda each: each[0].trumps):
        ladder, weights = zip(*alike, strict=True)
        bid_gains = [row.bid_gain for row in ladder if row.bid_gain.value is not None]  # none for a stuck dealer
        alone_gains = [row.alone_gain for row in ladder]
        alone = _line(weights, alone_gains, a_point)
        bid = min(_line(weights, bid_gains, a_point), alone) if bid_gains else 0
        place = {name: ladder[0][name] for name in ChartPlace.__struct_fields__}
        yield Entry(**place, alone=False, **_entry(ladder, bid_gains, bid))
        yield Entry(**place, alone=True, **_entry(ladder, alone_gains, alone))


def _line(sizes: Sequence[int], gains: list[Estimate], a_point: float) -> int:
    """The lowest rung to bid on, or the ladder's length for none."""
    each = [size * (float(gain) - _NEGLIGIBLE * a_point) for size, gain in zip(sizes, gains, strict=True)]
    return len(gains) - int(np.argmax(np.cumsum([0, *reversed(each)])))


def _entry(ladder: Sequence[GroupRow], gains: list[Estimate], line: int) -> dict[str, Any]:
    if not gains:
        return {"needs": MUST, "side_aces": 0, "voids": 0, "gain": Estimate(), "clear": True}
    beside = gains[max(line - 1, 0) : line + 1]
    clear = all(gain.side_of(0) or not gain.margin for gain in beside)
    if line == len(ladder):
        return {"needs": NEVER, "side_aces": None, "voids": None, "gain": gains[-1], "clear": clear}
    aces, voids = ladder[line].side_aces, ladder[line].voids
    if line == 0 or ladder[line - 1].side_aces < aces:
        voids = 0  # the fewest that such a hand can have, so no condition
    needs = ("A" * aces + "v" * voids) or ANY
    return {"needs": needs, "side_aces": aces, "voids": voids, "gain": gains[line], "clear": clear}


@dataclass(frozen=True)
class _Claim:
    """That every hand with these trumps does best with one of `advised`. Choices go by their place."""

    entry: Entry
    hands: slice
    advised: list[int]
    others: list[int]

    def suspects(self, guesses: Floats, most: int) -> Rows:
        """The hands that seem to gain most by another choice."""
        values = guesses[self.hands]
        regret = values[:, self.others].max(axis=1) - values[:, self.advised].max(axis=1)
        return np.argsort(-regret, kind="stable")[:most] + int(self.hands.start)

    def gaps(self, counts: NDArray[np.int64], stakes: Stakes, level: float) -> list[list[Estimate]]:
        """What each other choice gained on each advised one."""
        return [[stakes.gap(counts, other, advised, level) for advised in self.advised] for other in self.others]

    def is_sure(self, counts: NDArray[np.int64], stakes: Stakes) -> bool:
        gaps = self.gaps(counts, stakes, level_for(len(_LOOKS)))
        ties_count = counts[0, 0].sum() >= _FEWEST_FOR_A_TIE  # choices that have never differed show no margin
        limit = _SLACK * stakes.a_point
        return all(any(gap.side_of(limit) < 0 and (gap.margin or ties_count) for gap in row) for row in gaps)

    def clear_gain(self, counts: NDArray[np.int64], stakes: Stakes, claims: int) -> Estimate | None:
        """That of another choice, if it stands after allowing for every entry of the chart and every look."""
        strict = self.gaps(counts, stakes, level_for(len(SITUATIONS) * claims * len(self.others) * len(_LOOKS)))
        pairs = zip(strict, self.gaps(counts, stakes, level_for(1)), strict=True)
        gains = [min(usual, key=float) for row, usual in pairs if all(gap.side_of(0) > 0 for gap in row)]
        return max(gains, key=float, default=None)


def check_entries(entries: Sequence[Entry], survey: Survey) -> None:
    """Marks each `any` and `never` that is sure, and names the hand where one is clearly wrong."""
    if not (claims := list(_claims(entries, survey))):
        return
    dealer, stakes, layouts = survey.dealer, survey.stakes, survey.for_checking

    def suspects(most: int) -> list[Rows]:
        guesses = _guessed_values(survey)
        return [claim.suspects(guesses, most) for claim in claims]

    survey.try_hands(np.unique(np.concatenate(suspects(_SCOUTED))), int(layouts * _SCOUTING_SHARE))
    open_ = [(claim, int(hands[0])) for claim, hands in zip(claims, suspects(1), strict=True)]
    counts: dict[int, NDArray[np.int64]] = {}
    for share in _LOOKS:
        hands = np.unique([hand for _, hand in open_])
        for hand, more in zip(hands.tolist(), survey.try_hands(hands, int(layouts * share)), strict=True):
            counts[hand] = more + counts.get(hand, 0)
        for claim, hand in (each for each in open_ if counts[each[1]][0, 0].sum() >= _FEWEST_LAYOUTS):
            entry = claim.entry
            if gain := claim.clear_gain(counts[hand], stakes, len(claims)):
                entry.exception, entry.exception_gain = " ".join(card_names(int(dealer.hands[hand]))), gain
                (entry.exception_upcard,) = card_names(int(dealer.upcards[hand]))
            else:
                entry.sure = claim.is_sure(counts[hand], stakes)
        if not (open_ := [(claim, hand) for claim, hand in open_ if not (claim.entry.sure or claim.entry.exception)]):
            break


def _claims(entries: Sequence[Entry], survey: Survey) -> Iterator[_Claim]:
    for entry in entries:
        if entry.needs in (ANY, NEVER):
            bold = np.array([choice == ALONE if entry.alone else choice != PASSING for choice in survey.choices])
            advised, others = (np.flatnonzero(bold == (entry.needs == word)).tolist() for word in (ANY, NEVER))
            yield _Claim(entry, survey.dealer.holdings[entry.trumps], advised, others)


def _guessed_values(survey: Survey) -> Floats:
    """A rough value for each hand and choice, from how often the hand was dealt and what the choice brought.

    A ridge regression for each holding of trumps, pulled towards the one that fits them all.
    """
    layouts, totals = survey.layouts, survey.totals
    features, spans = _features(survey), list(survey.dealer.holdings.values())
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


def _features(survey: Survey) -> NDArray[np.bool_]:
    """The cards, the upcard, the group's aces and voids, and what a pass would leave to call."""
    dealer, hands, upcards = survey.dealer, survey.dealer.hands, survey.dealer.upcards
    held = dealer.held(hands, upcards)
    aces, voids = (np.repeat([group[part] for group in dealer.groups], dealer.sizes) for part in (1, 2))
    in_suit = {suit: ranked(hands, np.array([at], np.uint8)) for at, suit in enumerate(SUITS)}
    strength = {suit: count(each & TRUMP) + count(each & (LEFT_BOWER | RIGHT_BOWER)) for suit, each in in_suit.items()}
    strengths = strength["H"], strength["D"], np.maximum(strength["S"], strength["C"])
    columns = [held & np.uint32(card) != 0 for card in members(int(np.bitwise_or.reduce(held)))]
    columns += [upcards == card for card in np.unique(upcards)]
    columns += [each >= least for each, least in itertools.product((aces, voids), (1, 2))]
    columns += [each >= least for each, least in itertools.product(strengths, _STRENGTHS)]
    return np.stack(columns, axis=1)
