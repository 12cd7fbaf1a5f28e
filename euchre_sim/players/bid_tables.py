"""Bidding by look-up. A turn has only a million pairs of upcard and hand, and a long run meets each many times."""

import functools
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bidding import BID_TURNS, Bidding, Turn, legal_bids, turns
from euchre_sim.engine.bits import Bits, count, if_any, look_up, members
from euchre_sim.engine.cards import BENNY, PACK, RANKS, SUITS, Cards, rank_of
from euchre_sim.engine.choices import PASS, Decision, calls_of
from euchre_sim.engine.dealing import HAND_SIZE, Deal
from euchre_sim.engine.formulas import NoFormulaError
from euchre_sim.engine.hand import Policy, is_formula
from euchre_sim.engine.rng import draw
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import DEALER, SEATS
from euchre_sim.engine.tape import expected_repeats, expecting, is_stand_in
from euchre_sim.engine.views import BidView

Answers: TypeAlias = NDArray[Any]  # by the upcard's rank, the suit on offer, and the hand
_Function: TypeAlias = Callable[[BidView], NDArray[Any]]

ROWS_TO_FILL = 3_000_000  # asking about this many has cost about what filling takes
WITHOUT_DISCARD = tuple(turn for turn in BID_TURNS if turn != Turn(Decision.BID, 1, DEALER))

_TURNS_A_HAND = 3


@dataclass(frozen=True)
class Tabulated:
    """A bid policy behind a look-up table. It reads only the rules, turn, `legal`, upcard, hand and perhaps score."""

    policy: Policy = field(compare=False)
    key: Hashable  # changes whenever a choice might
    ignores_score: bool = False  # otherwise the policy itself is asked in games
    suits_alike: tuple[Turn, ...] = ()  # where exchanging the suits, colour for colour, just exchanges its bids
    patience: int = 1  # more for a policy so quick that a table takes longer to pay

    formula = True

    def __call__(self, view: BidView) -> Bits:
        if table := self.table(view):
            bids: Bits = table.entries(view) & view.legal
            return bids
        if is_stand_in(view.hand) and not is_formula(self.policy):
            raise NoFormulaError
        return self.policy(view)

    def table(self, view: BidView) -> "SeatTable | None":
        """The table that answers for this view, if there is one yet."""
        usable = view.score is None or self.ignores_score
        return table_for(view, self.key, self._answers, self.patience) if usable else None

    def _answers(self, turn: Turn, rules: Rules) -> Answers:
        if turn not in self.suits_alike:
            return all_answers(self.policy, turn, rules)
        bids, hands = all_answers(self.policy, turn, rules, suits=1)[:, 0], every_hand(rules.benny)
        exchanged = (bids.take(hand_numbers(_exchanged(hands, suit)), axis=1) for suit in range(len(SUITS)))
        return np.stack([_exchanged_calls(suit).take(each) for suit, each in enumerate(exchanged)], axis=1)


class SeatTable:
    """One seat's answers in both rounds. Hands that always get the same answers are one kind, so it stays in cache."""

    def __init__(self, *rounds: Answers) -> None:
        self._hands = rounds[0].shape[-1]
        by_rank = [each.reshape(len(each), -1) for each in rounds]
        by_rank = [each[:1] if (each == each[0]).all() else each for each in by_rank]
        answers = np.vstack(by_rank)
        weights = draw(np.arange(len(answers), dtype=np.uint64), "kinds")
        digests = sum(each.astype(np.uint64) * weight for each, weight in zip(answers, weights, strict=True))
        _, kinds = np.unique(digests, return_inverse=True)
        examples = np.zeros(kinds.max() + 1, np.intp)
        examples[kinds] = np.arange(len(kinds))
        assert np.array_equal(answers.take(examples.take(kinds), axis=1), answers)
        self._kinds = kinds.astype(np.min_scalar_type(len(examples)))
        self.rounds = [each.take(examples, axis=1) for each in by_rank]  # by the upcard's rank if it matters, and kind

    def entries(self, view: BidView, answers: NDArray[Any] | None = None) -> NDArray[Any]:
        """The answers at those tables: this round's, or any that were worked out from `rounds`."""
        answers = self.rounds[view.round - 1] if answers is None else answers
        kinds = look_up(self._kinds, view.suit * np.uint32(self._hands) + hand_numbers(view.hand))
        if len(answers) == 1:
            return look_up(answers, kinds)
        rank = rank_of(view.upcard)
        rank = rank - (rank > len(RANKS)) if view.rules.benny else rank
        return look_up(answers, rank * np.min_scalar_type(answers.size).type(answers.shape[1]) + kinds)


@dataclass
class _TableDemand:
    """How many rows a policy has been asked about, until its tables are filled."""

    key: Hashable
    rules: Rules
    rows: int = 0
    tables: list[SeatTable] | None = None


_demand = functools.lru_cache(maxsize=64)(_TableDemand)


def table_for(
    view: BidView, key: Hashable, answers: Callable[[Turn, Rules], Answers], patience: int
) -> SeatTable | None:
    """This seat's table, once the process has asked that key about enough rows to pay for it."""
    demand = _demand(key, view.rules)
    if demand.tables is None:
        if is_stand_in(view.hand):
            raise NoFormulaError
        demand.rows += len(view)
        if demand.rows + len(view) * _TURNS_A_HAND * expected_repeats.get() < ROWS_TO_FILL * patience:
            return None
        with expecting(-np.inf):  # filling one table is no reason to fill another
            by_seat = ([answers(turn, view.rules) for turn in BID_TURNS if turn.seat == seat] for seat in SEATS)
            demand.tables = [SeatTable(*rounds) for rounds in by_seat]
    return demand.tables[view.seat - 1] if is_stand_in(view.hand) or _is_usual(view) else None


def _is_usual(view: BidView) -> bool:
    """Whether a table can answer. A line may have ruled a bid out, and a hand under review may be unknown."""
    turn = Turn(view.decision, view.round, view.seat)
    legal = legal_bids(turn, calls_of(view.suit), if_any(view.upcard & BENNY), view.rules)
    return bool((((view.legal == legal) & (count(view.hand) == HAND_SIZE)) | (view.legal == 0)).all())


def all_answers(function: _Function, turn: Turn, rules: Rules, suits: int = 4, *, by_rank: bool = True) -> Answers:
    """The function's answer for every hand and upcard. Without `by_rank`, it may read only the upcard's suit."""
    return np.stack([_answers_in_suit(function, turn, rules, suit, by_rank=by_rank) for suit in range(suits)], axis=1)


def _answers_in_suit(function: _Function, turn: Turn, rules: Rules, suit: int, *, by_rank: bool) -> Answers:
    hands = every_hand(rules.benny)
    upcards = members(int(PACK) & 0xFF << 8 * suit)
    if not by_rank:
        return function(view_of(turn, rules, hands, upcards[0], suit))[None]
    if rules.benny and turn == Turn(Decision.BID, 1, DEALER):  # nobody else is asked when he is turned up
        upcards.append(int(BENNY))
    possible = [np.flatnonzero(hands & upcard == 0) for upcard in upcards]
    found = [
        function(view_of(turn, rules, hands[rows], card, suit)) for rows, card in zip(possible, upcards, strict=True)
    ]
    any_answer = np.empty(len(hands), found[0].dtype)  # for a hand that holds the upcard, so that it is no new kind
    for rows, answers in zip(possible, found, strict=True):
        any_answer[rows] = answers
    table = np.tile(any_answer, (len(upcards), 1))
    for rank, (rows, answers) in enumerate(zip(possible, found, strict=True)):
        table[rank, rows] = answers
    return table


def view_of(turn: Turn, rules: Rules, hands: Cards, upcard: Any, suit: Any) -> BidView:
    """That turn with each of the hands. The upcard and the suit on offer are one for all, or one for each."""
    nothing = np.zeros_like(hands)
    tables = Bidding.start(Deal((hands,) * len(SEATS), nothing + upcard, nothing, nothing), rules)
    offered = calls_of(np.full(len(hands), suit, np.uint8))
    return tables.replace(step=turns(rules).index(turn), offered=offered).view()


@functools.cache
def every_hand(benny: bool) -> Cards:
    """Every hand, in rising order."""
    halves = np.arange(1 << 16, dtype=np.uint32)
    low, high = (cards[cards & ~(PACK | BENNY * benny) == 0] for cards in (halves, halves << 16))
    pairs = (high[count(high) == HAND_SIZE - held, None] | low[count(low) == held] for held in range(HAND_SIZE + 1))
    return np.sort(np.concatenate([each.ravel() for each in pairs]))


@functools.cache
def _number_tables() -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
    hands = every_hand(benny=True)  # those with him come last
    first, after = np.searchsorted(hands, np.arange(1 << 16, dtype=np.uint32) << 16), np.zeros(1 << 16, np.intp)
    after[hands & 0xFFFF] = np.arange(len(hands)) - first[hands >> 16]
    return first.astype(np.uint16), after.astype(np.uint16)


def hand_numbers(hands: Cards) -> NDArray[np.uint16]:
    """Each hand's place in `every_hand`: where those with its spades and hearts begin, plus how far on it is."""
    first, after = _number_tables()
    return look_up(first, hands >> 16) + look_up(after, hands & 0xFFFF)


def _exchanged(hands: Cards, step: int) -> Cards:
    """The hands with each suit's cards moved to `suit ^ step`."""
    by_suit = (hands & PACK).astype("<u4").view(np.uint8).reshape(-1, len(SUITS))
    moved: Cards = by_suit.take(np.arange(len(SUITS)) ^ step, axis=1).view("<u4").ravel()
    return moved | hands & BENNY


def _exchanged_calls(step: int) -> Bits:
    """Every set of bids, with each call moved to `suit ^ step`."""
    sets = np.arange(2 * PASS, dtype=np.uint32)
    calls = [(sets >> call & 1) << (call ^ step) for call in range(2 * len(SUITS))]
    moved: Bits = np.bitwise_or.reduce([sets & PASS, *calls])
    return moved
