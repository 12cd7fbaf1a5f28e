"""Bidding by look-up. A turn has only a million pairs of upcard and hand, and a long run meets each many times."""

import functools
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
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
from euchre_sim.engine.tape import is_stand_in
from euchre_sim.engine.views import BidView

Answers: TypeAlias = NDArray[Any]  # by the suit on offer, the hand, and the upcard's rank
_Function: TypeAlias = Callable[[BidView], NDArray[Any]]

ROWS_TO_FILL = 3_000_000  # asking about this many has cost about what filling takes
WITHOUT_DISCARD = tuple(turn for turn in BID_TURNS if turn != Turn(Decision.BID, 1, DEALER))

_TURNS_A_HAND = 3
_repeats: ContextVar[float] = ContextVar("repeats", default=0)


@dataclass(frozen=True)
class Tabulated:
    """A bid policy that reads only the rules, the turn, `legal`, the upcard and the hand, and perhaps the score."""

    policy: Policy = field(compare=False)
    key: Hashable  # changes whenever a choice might
    ignores_score: bool = False  # otherwise the policy itself is asked in games
    suits_alike: tuple[Turn, ...] = ()  # where exchanging the suits, colour for colour, just exchanges its bids
    patience: int = 1  # more for a policy so quick that a table takes longer to pay

    formula = True

    def __call__(self, view: BidView) -> Bits:
        usable = view.score is None or self.ignores_score
        if usable and (table := table_for(view, self.key, self._answers, self.patience)):
            bids: Bits = table.entries(view) & view.legal
            return bids
        if is_stand_in(view.hand) and not is_formula(self.policy):
            raise NoFormulaError
        return self.policy(view)

    def _answers(self, turn: Turn, rules: Rules) -> Answers:
        if turn not in self.suits_alike:
            return all_answers(self.policy, turn, rules)
        bids = all_answers(self.policy, turn, rules, suits=1)[0]
        exchanged = (bids[_places(_exchanged(every_hand(rules.benny), suit))] for suit in range(len(SUITS)))
        return np.array([_exchanged_calls(suit)[each] for suit, each in enumerate(exchanged)])


class SeatTable:
    """Hands that get the same answers at every upcard of a suit are of one kind. That keeps the table in cache."""

    def __init__(self, *rounds: Answers) -> None:
        self._hands = rounds[0].shape[1]
        by_hand = [each.reshape(-1, each.shape[-1]) for each in rounds]
        by_hand = [each[:, :1] if (each == each[:, :1]).all() else each for each in by_hand]
        answers = np.hstack(by_hand)
        digests = answers.astype(np.uint64) @ draw(np.arange(answers.shape[1], dtype=np.uint64), "kinds")
        _, examples, kinds = np.unique(digests, return_index=True, return_inverse=True)
        assert np.array_equal(answers[examples].take(kinds, axis=0), answers)
        self._kinds, self._count = kinds.astype(np.min_scalar_type(len(examples))), len(examples)
        self._answers = [each[examples].T.ravel() for each in by_hand]

    def entries(self, view: BidView) -> NDArray[Any]:
        answers = self._answers[view.round - 1]
        kinds = look_up(self._kinds, view.suit * np.uint32(self._hands) + _places(view.hand))
        if len(answers) == self._count:
            return look_up(answers, kinds)
        rank = rank_of(view.upcard)
        rank = rank - (rank > len(RANKS)) if view.rules.benny else rank
        return look_up(answers, rank * np.uint32(self._count) + kinds)


@dataclass
class _Demand:
    rows: int = 0
    tables: list[SeatTable] | None = None


@functools.lru_cache(maxsize=64)
def _demand(key: Hashable, rules: Rules) -> _Demand:
    return _Demand()


@contextmanager
def expecting(repeats: float) -> Iterator[None]:
    """This process will do the work within that many times more, so a long run may fill its tables at once."""
    token = _repeats.set(repeats)
    try:
        yield
    finally:
        _repeats.reset(token)


def table_for(
    view: BidView, key: Hashable, answers: Callable[[Turn, Rules], Answers], patience: int
) -> SeatTable | None:
    """This seat's table, once the process has asked that key about enough rows to pay for it."""
    demand = _demand(key, view.rules)
    if demand.tables is None:
        if is_stand_in(view.hand):
            raise NoFormulaError
        demand.rows += len(view)
        if demand.rows + len(view) * _TURNS_A_HAND * _repeats.get() < ROWS_TO_FILL * patience:
            return None
        with expecting(-np.inf):  # filling one table is no reason to fill another
            by_seat = ([answers(turn, view.rules) for turn in BID_TURNS if turn.seat == seat] for seat in SEATS)
            demand.tables = [SeatTable(*rounds) for rounds in by_seat]
    return demand.tables[view.seat - 1] if is_stand_in(view.hand) or _is_usual(view) else None


def _is_usual(view: BidView) -> bool:
    """A line may have ruled a bid out, and a hand under review may be unknown."""
    turn = Turn(view.decision, view.round, view.seat)
    legal = legal_bids(turn, calls_of(view.suit), if_any(view.upcard & BENNY), view.rules)
    return bool((((view.legal == legal) & (count(view.hand) == HAND_SIZE)) | (view.legal == 0)).all())


def all_answers(function: _Function, turn: Turn, rules: Rules, suits: int = 4, *, by_rank: bool = True) -> Answers:
    """Without `by_rank`, the function must look at no more of the upcard than its suit."""
    return np.array([_answers_in_suit(function, turn, rules, suit, by_rank=by_rank) for suit in range(suits)])


def _answers_in_suit(function: _Function, turn: Turn, rules: Rules, suit: int, *, by_rank: bool) -> Answers:
    hands = every_hand(rules.benny)
    upcards = members(int(PACK) & 0xFF << 8 * suit)
    if not by_rank:
        return function(_view(turn, rules, hands, upcards[0], suit))[:, None]
    if rules.benny and turn == Turn(Decision.BID, 1, DEALER):  # nobody else is asked when he is turned up
        upcards.append(int(BENNY))
    possible = [np.flatnonzero(hands & upcard == 0) for upcard in upcards]
    found = [
        function(_view(turn, rules, hands[rows], card, suit)) for rows, card in zip(possible, upcards, strict=True)
    ]
    any_answer = np.empty(len(hands), found[0].dtype)  # for a hand that holds the upcard, so that it is no new kind
    for rows, answers in zip(possible, found, strict=True):
        any_answer[rows] = answers
    table = np.tile(any_answer, (len(upcards), 1))
    for rank, (rows, answers) in enumerate(zip(possible, found, strict=True)):
        table[rank, rows] = answers
    return table.T


def _view(turn: Turn, rules: Rules, hands: Cards, upcard: int, suit: int) -> BidView:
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
def _place_tables() -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
    hands = every_hand(benny=True)  # those with him come last
    first, after = np.searchsorted(hands, np.arange(1 << 16, dtype=np.uint32) << 16), np.zeros(1 << 16, np.intp)
    after[hands & 0xFFFF] = np.arange(len(hands)) - first[hands >> 16]
    return first.astype(np.uint16), after.astype(np.uint16)


def _places(hands: Cards) -> NDArray[np.uint16]:
    """In `_hands`: where those with the same spades and hearts begin, and how far on the clubs and diamonds are."""
    first, after = _place_tables()
    return look_up(first, hands >> 16) + look_up(after, hands & 0xFFFF)


def _exchanged(hands: Cards, step: int) -> Cards:
    """With each suit's cards moved to `suit ^ step`."""
    by_suit = (hands & PACK).astype("<u4").view(np.uint8).reshape(-1, len(SUITS))
    moved: Cards = by_suit.take(np.arange(len(SUITS)) ^ step, axis=1).view("<u4").ravel()
    return moved | hands & BENNY


def _exchanged_calls(step: int) -> Bits:
    """Every set of bids, with each call moved to `suit ^ step`."""
    sets = np.arange(2 * PASS, dtype=np.uint32)
    calls = [(sets >> call & 1) << (call ^ step) for call in range(2 * len(SUITS))]
    moved: Bits = np.bitwise_or.reduce([sets & PASS, *calls])
    return moved
