"""The situations that a seat can be in: all of them, to prove that a condition never fits, or else a sample."""

import functools
import itertools
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.bidding import BID_TURNS, Bidding, Turn, legal_bids
from euchre_sim.engine.bits import Bits, Rows, if_any, nth_lowest, without_lowest
from euchre_sim.engine.cards import BENNY, CARD_BITS, RANKS, SUITS, Cards, ranked
from euchre_sim.engine.choices import ALONE, PASS, WITH_PARTNER, calls_of
from euchre_sim.engine.contract import Contract
from euchre_sim.engine.dealing import HAND_SIZE, deal
from euchre_sim.engine.hand import Decider, HandState, decide
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import LIMITS, Rules
from euchre_sim.engine.score import Score
from euchre_sim.engine.seats import DEALER, NOBODY, SEATS, left_of
from euchre_sim.engine.tricks import first_leader
from euchre_sim.engine.views import View
from euchre_sim.errors import InputError
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.bid_tables import every_hand
from euchre_sim.players.facts import CARD_FACTS, SCORE_FACTS, Facts, Moment
from euchre_sim.players.holdings import best_discard
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.settings import NO_SCORE

# With a heart turned up, these stand for every order, next and crossing.
_TRUMPS = {1: "H", 2: "DS"}
_HASH_FACTOR = np.uint64(0x9E37_79B9_7F4A_7C15)
_STRIDES = (101, 1)  # a glance at some of the hands usually finds a fit


class Situations(NamedTuple):
    value_of: Callable[[str], Any]
    held: Cards  # ranked
    legal: Bits  # when bidding: the pass and this suit's bids, where they are open


def situations(
    moment: Moment | Literal["made"], names: Collection[str], rules: Rules, counter: PointCount, *, in_games: bool
) -> Iterator[Situations]:
    """Batches that between them show those facts in every combination. `made` is the maker's, at the first lead."""
    for stride, turn, benny in itertools.product(_STRIDES, BID_TURNS, range(rules.benny + 1)):
        for trump in _TRUMPS[turn.round] if not benny or (turn.round, turn.seat) == (1, DEALER) else "":
            hands, upcards = (cards[::stride] for cards in _hands_and_upcards(rules.benny, bool(benny)))
            suit = np.array([SUITS.index(trump)], np.uint8)
            legal = legal_bids(turn, calls_of(np.array([SUITS.index("H")])), if_any(upcards[:1] & BENNY), rules)
            legal = legal & (calls_of(suit) | PASS)
            dealt = Facts(hands, ranked(hands, suit), suit, upcards, np.uint8(turn.seat), np.uint8(turn.round), counter)
            for facts in _bidding(dealt) if moment == "bid" else _playing(dealt, turn, legal, rules, moment == "lead"):
                if in_games and SCORE_FACTS.intersection(names):
                    yield from _at_each_score(facts, names, legal, rules)
                else:
                    yield Situations(facts.value, facts.held, np.broadcast_to(legal, len(facts)))


def sample_views(deals: int, player: Decider, rules: Rules, *, in_games: bool) -> Iterator[View]:
    """Turn by turn, the views of the seats that have a choice, in fixed deals at random scores."""
    points = np.random.default_rng(0).integers(_most_points(rules), size=(2, deals), dtype=np.int16)
    score = Score(points[0], points[1], rules.hands_per_game) if in_games else None
    table: HandState = Bidding.start(deal(keys_for(deals, np.arange(deals), "sample"), rules), rules, score)
    while not (isinstance(table, Play) and table.finished):
        if len(rows := np.flatnonzero(without_lowest(table.legal))):
            yield table.view().take(rows)
        table = table.apply(decide(table, [player] * len(SEATS)))


def _most_points(rules: Rules) -> int:
    """The first score that no team can have before a hand."""
    return rules.hands_per_game * max(rules.lone_march_points, 4) if rules.hands_per_game else rules.game_to


def can_enumerate(moment: Moment | Literal["made"], names: Collection[str]) -> bool:
    """Whether `situations` can show these facts."""
    return moment not in ("play", "discard") and CARD_FACTS.keys().isdisjoint(names)


def check_can_fit(
    condition: Condition, moment: Moment | Literal["made"], rules: Rules, counter: PointCount, *, in_games: bool
) -> None:
    """Refuses a condition on facts that no hand fits. The situations of the card play are too many to try."""
    if not can_enumerate(moment, condition.names):
        return
    every = situations(moment, condition.names, rules, counter, in_games=in_games)
    if not any(condition.holds(each.value_of).any() for each in every):
        hint = f": {NO_SCORE}" if SCORE_FACTS.intersection(condition.names) and not in_games else " under these rules"
        raise InputError(f"No hand can fit {condition.text!r}{hint}.")


def distinct_rows(columns: Iterable[NDArray[Any]]) -> tuple[Rows, Rows]:
    """Groups equal rows by a hash. Gives the middle row of each group, and each row's group."""
    digest: Any = np.uint64(0)
    for column in columns:
        whole = np.nan_to_num(column * 1000).round().astype(np.int64) if column.dtype.kind == "f" else column
        digest = (digest ^ whole.astype(np.uint64)) * _HASH_FACTOR
        digest ^= digest >> np.uint64(29)
    _, copies, counts = np.unique(digest, return_inverse=True, return_counts=True)
    return np.argsort(copies, kind="stable")[counts.cumsum() - 1 - counts // 2], copies


@functools.cache
def _hands_and_upcards(with_benny: bool, benny_turned: bool) -> tuple[Cards, Cards]:
    upcards = np.array([BENNY] if benny_turned else [CARD_BITS[f"{rank}H"] for rank in RANKS], np.uint32)
    hands, upcards = (each.ravel() for each in np.meshgrid(every_hand(with_benny), upcards))
    return hands[hands & upcards == 0], upcards[hands & upcards == 0]


def _six_cards(facts: Facts) -> Cards:
    return facts.held | ranked(facts.upcard, facts.trump)


def _bidding(facts: Facts) -> Iterator[Facts]:
    picks_up = (facts.round, facts.seat) == (1, DEALER)
    yield replace(facts, held=_six_cards(facts) ^ best_discard(_six_cards(facts))) if picks_up else facts


def _playing(facts: Facts, turn: Turn, legal: Bits, rules: Rules, leads: bool) -> Iterator[Facts]:
    """After each bid open at that turn. A dealer who picks up may discard any card."""
    for alone in [alone for alone in (False, True) if legal[0] & (ALONE if alone else WITH_PARTNER)]:
        defenders = [NOBODY, *(left_of(turn.seat, places) for places in (1, 3) if alone and rules.defend_alone)]
        for seat in {_leader(facts, turn, alone, defender, rules) for defender in defenders} if leads else [turn.seat]:
            seen = replace(facts, seat=np.uint8(seat), maker=np.uint8(turn.seat), alone=np.bool_(alone))
            if (turn.round, seat) != (1, DEALER):
                yield seen
                continue
            six_cards = _six_cards(facts)
            for place in range(HAND_SIZE + 1):
                yield replace(seen, held=six_cards ^ nth_lowest(six_cards, np.array([place], np.uint8)))


def _leader(facts: Facts, turn: Turn, alone: bool, defender: int, rules: Rules) -> int:
    maker, round_, lone_defender, farmer = np.array([[turn.seat], [turn.round], [defender], [NOBODY]], np.uint8)
    contract = Contract(rules, facts.upcard[:1], facts.trump, maker, round_, np.array([alone]), lone_defender, farmer)
    return int(first_leader(contract)[0])


def _at_each_score(facts: Facts, names: Collection[str], legal: Bits, rules: Rules) -> Iterator[Situations]:
    """Only the hands that those facts tell apart are tried at every score."""
    others = {*names, "round", "call"} - SCORE_FACTS
    scores = np.arange(min(_most_points(rules), 2 * LIMITS["game_to"]))
    rows, theirs = (each.ravel() for each in np.meshgrid(distinct_rows(facts[name] for name in others)[0], scores))
    values = {name: facts[name][rows] for name in others} | {"them": theirs}
    for ours in scores:
        yield Situations((values | {"us": ours}).__getitem__, facts.held[rows], np.broadcast_to(legal, len(rows)))
