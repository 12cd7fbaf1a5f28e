"""The makers' tricks when everyone sees every card and plays perfectly: an alpha-beta search of many tables at once.

Each search asks only whether a side can take so many tricks. Its likeliest card is tried first at every table, and the
other cards only at the tables where that one failed.
"""

import functools
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bidding import BID_TURNS, Bidding, legal_bids
from euchre_sim.engine.bits import ONE, Flags, Rows, Small, above, first_nonempty, highest, lowest, members, when
from euchre_sim.engine.cards import CARD_BITS, NINES, SIDE, SUITS, TRUMP, Cards, ranked, whole_suits
from euchre_sim.engine.choices import ALONE, PASS, WITH_PARTNER
from euchre_sim.engine.contract import Contract
from euchre_sim.engine.dealing import Deal
from euchre_sim.engine.play import Play
from euchre_sim.engine.preparation import Preparation
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import DEALER, SEATS, same_team
from euchre_sim.engine.tricks import PLACES, legal_cards, sure_tricks, turned
from euchre_sim.players.holdings import best_discard, bosses, weakest

if TYPE_CHECKING:
    import polars as pl

_FEW_TABLES = 2500  # below this, a second pass costs more than the cards that it might spare
_SUIT_ENDS = NINES << np.uint32(7) & SIDE


@dataclass(frozen=True)
class _Node(Batch):
    """A node of the search: as much of a `Play` as bears on the result, and several times cheaper to copy."""

    hands: tuple[Cards, ...]  # by place
    suit_led: Cards
    winning: Cards
    winning_place: Small
    needed: NDArray[np.int8]  # by the leader's side
    place: int
    tricks_left: int

    def after(self, card: Cards) -> Self:
        hands = tuple(hand ^ card if place == self.place else hand for place, hand in enumerate(self.hands))
        if self.place == 0:
            return self.replace(hands=hands, suit_led=whole_suits(card).reshape(card.shape), winning=card, place=1)
        winning = np.maximum(self.winning, card & (self.suit_led | TRUMP))
        winning_place = np.maximum(self.winning_place, (winning != self.winning).view(np.uint8) * np.uint8(self.place))
        return self.replace(hands=hands, winning=winning, winning_place=winning_place, place=self.place + 1)


def open_tricks(play: Play) -> Small:
    """The makers' tricks in the whole hand, with perfect play from where each table stands."""
    tricks = play.tricks
    if play.finished:
        return play.maker_tricks
    left, nothing = TRICKS - tricks.number, np.zeros_like(tricks.maker_tricks)
    winning_place = sum(
        (np.equal(card, tricks.winning) * np.uint8(place) for place, card in enumerate(tricks.current)), nothing
    )
    node = _Node(play.hands, tricks.suit_led, tricks.winning, winning_place, nothing.view(np.int8), tricks.place, left)
    least, most = nothing.copy(), play.contract.made * np.uint8(left)
    while len(rows := np.flatnonzero(least < most)):
        middle = (least[rows] + most[rows] + 1) // 2
        reached = _leaders_succeed(node.take(rows).replace(needed=middle.view(np.int8))).ravel()
        least[rows[reached]], most[rows[~reached]] = middle[reached], middle[~reached] - 1
    by_makers = np.where(same_team(tricks.leaders[-1], play.contract.maker), least, left - least)
    return (tricks.maker_tricks + by_makers) * play.contract.made


def each_choice(legal: Cards) -> tuple[Rows, Cards]:
    """Every card of each set, beside its row. An empty set gives one empty choice."""
    rows, cards = [np.arange(len(legal))], [lowest(legal)]
    while len(more := np.flatnonzero(legal != cards[-1])):
        legal = (legal ^ cards[-1])[more]
        rows.append(rows[-1][more])
        cards.append(lowest(legal))
    return np.concatenate(rows), np.concatenate(cards)


def every_contract(opening: Bidding) -> Preparation:
    """A table for each call that one deal allows, in the order of the bidding."""
    offered = opening.offered | opening.benny_turned & (WITH_PARTNER | ALONE)
    calls = [
        members(int(legal_bids(turn, offered, opening.benny_turned, opening.rules)[0] & ~PASS)) for turn in BID_TURNS
    ]
    passes = np.repeat(np.arange(len(calls), dtype=np.uint8), [len(each) for each in calls])
    tables = opening.take(np.zeros(len(passes), np.intp))
    return tables.replace(call=np.array([call for each in calls for call in each], np.uint32), passes=passes).settled()


def first_lead(table: Preparation, discard: Cards) -> Play:
    """The tables at the first lead, after that discard. Only a seat that the contract names defends alone."""
    after = table.apply(discard)
    while isinstance(after, Preparation):
        after = after.apply(np.zeros_like(discard))
    return after


def best_discards(table: Preparation, among: Cards) -> tuple[Cards, Small]:
    """The discard that is best for the dealer's side, the usual one if that is as good, and the makers' tricks."""
    rows, cards = each_choice(among)
    tricks = open_tricks(first_lead(table.take(rows), cards))
    for_dealer = np.where(same_team(table.contract.maker[rows], DEALER), 1, -1) * tricks
    order = np.lexsort((cards != best_discard(table.legal)[rows], -for_dealer, rows))
    best = order[np.diff(rows[order], prepend=-1) != 0]
    return cards[best], tricks[best]


def with_open_tricks(hands: "pl.DataFrame", rules: Rules) -> "pl.DataFrame":
    """Exported hands, with the makers' tricks after perfect play from the first lead."""
    import polars as pl

    def cards(name: str) -> Cards:
        bits = pl.element().replace_strict(CARD_BITS, return_dtype=pl.UInt32)
        return hands[name].cast(pl.String).str.split(" ").list.eval(bits).list.sum().fill_null(0).to_numpy()

    def small(name: str) -> Small:
        return hands.get_column(name, default=pl.zeros(len(hands), eager=True)).fill_null(0).cast(pl.UInt8).to_numpy()

    suits = hands["trump"].cast(pl.String).cast(pl.Enum(list(SUITS)))
    trump = suits.to_physical().fill_null(0).cast(pl.UInt8).to_numpy()
    upcard, farmer = cards("upcard"), small("farmer")
    gave, took = (cards(name) if rules.swaps else np.zeros_like(upcard) for name in ("farmer_gave", "farmer_took"))
    held = tuple(cards(f"seat{seat}") ^ (gave | took) * (farmer == seat) for seat in SEATS)
    contract = Contract(
        rules, upcard, trump, small("maker"), small("round"), small("alone") > 0, small("lone_defender"), farmer
    )
    table = Preparation.start(Deal(held, upcard, took, took), held, gave, contract, None)
    tricks = pl.Series(open_tricks(first_lead(table, ranked(cards("discard"), trump))), dtype=pl.Int64)
    return hands.with_columns(open_tricks=pl.when(pl.col("maker").is_not_null()).then(tricks))


def _leaders_succeed(node: _Node) -> Flags:
    """Whether the side that leads this trick takes the tricks that it needs."""
    if node.place == PLACES:
        return _after_trick(node)
    hand = node.hands[node.place]
    legal = legal_cards(hand, node.suit_led) if node.place else hand
    if node.tricks_left == 1:
        return _leaders_succeed(node.after(legal))
    wanted = node.place % 2 == 0
    if node.tricks_left == 2:  # both cards at once, along a new axis for each place
        both = np.stack([lowest(legal), highest(legal)]).reshape(2, *[1] * (node.place - 1), *legal.shape)
        either: Flags = (np.logical_or if wanted else np.logical_and)(*_leaders_succeed(node.after(both)))
        return either
    cards = _distinct(legal, node)
    if len(cards) < _FEW_TABLES:
        return _any_succeeds(node, np.arange(len(cards)), cards, np.full(len(cards), not wanted))
    first = _likeliest(cards, node)
    succeeds, cards = _leaders_succeed(node.after(first)), cards ^ first
    rows = np.flatnonzero((succeeds != wanted) & (cards != 0))
    return _any_succeeds(node, rows, cards[rows], succeeds) if len(rows) else succeeds


def _any_succeeds(node: _Node, rows: Rows, cards: Cards, succeeds: Flags) -> Flags:
    """`succeeds`, changed at those of the rows where one of the cards gives the player in turn its way."""
    repeats, card = each_choice(cards)
    rows, wanted = rows[repeats], node.place % 2 == 0
    succeeds[rows[_leaders_succeed(node.take(rows).after(card)) == wanted]] = wanted
    return succeeds


def _after_trick(node: _Node) -> Flags:
    kept_lead, left = node.winning_place & 1 == 0, node.tricks_left - 1
    needed: NDArray[np.int8] = node.needed - kept_lead
    if not left:
        return needed <= 0
    ours, theirs = node.hands[::2], node.hands[1::2]
    if left == 1:
        led = functools.reduce(np.add, (hand * (node.winning_place == place) for place, hand in enumerate(node.hands)))
        counting = whole_suits(led).reshape(led.shape) | TRUMP
        our_best, their_best = (np.maximum(one & counting, other & counting) for one, other in (ours, theirs))
        takes_last: Flags = our_best > their_best
        return needed <= takes_last
    succeeds: Flags = needed <= sure_tricks(ours, theirs)
    rows = np.flatnonzero(~succeeds & (needed <= left - sure_tricks(theirs, ours)))
    if len(rows):
        kept_lead, needed, hands = kept_lead[rows], needed[rows], tuple(hand[rows] for hand in node.hands)
        nothing = np.zeros(len(rows), np.uint8)
        needed = np.where(kept_lead, needed, left + 1 - needed)
        hands = turned(hands, node.winning_place[rows])
        succeeds[rows] = _leaders_succeed(_Node(hands, hands[0], hands[0], nothing, needed, 0, left)) == kept_lead
    return succeeds


def _distinct(legal: Cards, node: _Node) -> Cards:
    """The lowest of cards that nothing separates. The sum carries each card's bit up to the next card in play."""
    first, second, third, fourth = node.hands
    live = first | second | third | fourth | _SUIT_ENDS | (node.winning if node.place else 0)
    return legal & ~((legal << ONE) + ~live)


def _likeliest(cards: Cards, node: _Node) -> Cards:
    """The card to try first: a boss on lead, or else the cheapest safe winner unless the partner has the trick."""
    if node.place == 0:
        boss_cards = bosses(cards, node.hands[1] | node.hands[3])
        return first_nonempty(highest(boss_cards), weakest(cards))
    counting = node.suit_led | TRUMP
    to_beat = node.winning & when(node.winning_place & 1 != node.place % 2)
    if node.place < PLACES - 1:
        to_beat = np.maximum(to_beat, highest(legal_cards(node.hands[node.place + 1], node.suit_led) & counting))
    partners = node.winning & when(node.winning_place & 1 == node.place % 2)
    if node.place == 1:
        partners = legal_cards(node.hands[-1], node.suit_led) & counting
    winners = cards & counting & above(to_beat) & when(partners < to_beat)
    return first_nonempty(lowest(winners), weakest(cards))
