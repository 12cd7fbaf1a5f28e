"""A recorded deal up to its first lead: its contract, who leads, where its cards are, and what can be wrong with it."""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations, zip_longest
from typing import Literal, NamedTuple, TypeAlias

from euchre_sim.analysis.advice.layouts import FARMERS_CARDS, pack_of
from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.cards import CARD_BITS
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.contract import Contract
from euchre_sim.engine.dealing import HAND_SIZE, KITTY_SIZE
from euchre_sim.engine.play import Play
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import DEALER, NOBODY, SEATS
from euchre_sim.engine.tricks import first_leader
from euchre_sim.formats.card_text import card_set
from euchre_sim.formats.recorded.game import EVERYONE, UNKNOWN_CALL, RecordedDeal, RecordedGame, Swap, Unknown
from euchre_sim.formats.records import Record
from euchre_sim.simulation.hand import FACE_DOWN, Hand, known_deal

Kind: TypeAlias = Literal["misdeal", "renege", "illegal_bid", "unfinished", "unknown_cards"]


class Fault(Record):
    kind: Kind
    message: str
    player: int | None
    trick: int | None  # from 1
    card: str | None


def fault(
    kind: Kind, message: str, player: int | None = None, trick: int | None = None, card: str | None = None
) -> Fault:
    return Fault(kind=kind, message=message, player=player, trick=trick, card=card)


class UnplayableError(Exception):
    """The record cannot be replayed any further, and nobody scores."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def misdeal(
    cause: str, player: int | None = None, trick: int | None = None, card: str | None = None
) -> UnplayableError:
    return UnplayableError(fault("misdeal", f"Misdeal: {cause}. Nobody scores.", player, trick, card))


_STOPS_IN_THE_BIDDING = fault("unfinished", "Unfinished: the record stops in the bidding. Nobody scores.")


@dataclass(frozen=True)
class StartOfPlay:
    """The start of play. It holds no cards: its upcard is a stand-in, of the right suit."""

    contract: Contract  # of one table
    leader: int
    in_play: tuple[int, ...]  # seats
    picked_up: bool
    illegal_bids: tuple[tuple[int, str], ...]  # the seat, and what it did


class KnownSwap(NamedTuple):
    """What is known of a swap with the kitty, as printed sets."""

    seat: int
    gave: int
    kept: int
    took: int


@dataclass(frozen=True)
class Placement:
    """The cards that a record lists, by where they are at the first lead. All are printed sets."""

    pack: int
    hands: tuple[int, ...]  # seats 1 to 4, with the upcard if it was taken, and without a known discard
    discard: int
    buried: int  # all that is known to be in no hand
    discard_unknown: bool  # so the dealer's hand is one card too long
    swaps: tuple[KnownSwap, ...]


class Script(NamedTuple):
    """A recorded deal, ready for its tricks to be read."""

    record: RecordedDeal
    names: Sequence[str]
    opening: StartOfPlay
    placement: Placement
    cards: list[tuple[int, int]]  # in the order played: the printed set that each may be, and any seat named for it
    faults: list[Fault]
    notes: list[str]

    @property
    def is_plain(self) -> bool:
        """Whether it names every card of five tricks, and so has one reading and can share a batch."""
        return 0 < len(self.cards) == TRICKS * len(self.opening.in_play) and all(map(all, self.record.tricks))


def recorded_bid(hand: Hand, calls: Sequence[str], alone: bool, lone_defender: int) -> str:
    """The recorded choice at a turn to name trump, to bid or to defend alone. It is a pass where the record ends."""
    if hand.decision is Decision.DEFEND_ALONE:
        return "alone" if hand.seat == lone_defender else "pass"
    suit = next((call for call in calls if call != "pass"), "pass")
    if suit == "pass" or hand.decision is Decision.NAME_TRUMP:
        return suit
    is_the_call = hand.upcard == "BB" or BID_TURNS[calls.index(suit)] == (Decision.BID, hand.round, hand.seat)
    return (f"{suit} alone" if alone else suit) if is_the_call else "pass"


def script_of(record: RecordedDeal, game: RecordedGame) -> Script:
    """A bid that broke the rules stands as it was made, but a deal that is impossible raises `UnplayableError`."""
    rules, names, notes = game.rules, game.players, []
    swapped = [swap.gave + swap.took for swap in record.swaps]
    for card in chain((record.upcard, record.discard), record.kitty, *record.hands, *record.tricks, *swapped):
        if card and not CARD_BITS.get(card, 0) & pack_of(rules):
            raise misdeal(f"the pack under the file's rules has no {card}", card=card)
    _check_calls(record, names)
    upcard = "BB" if record.upcard == "BB" else "9" + (record.upcard or "9C")[1]
    found = _opening(rules, upcard, record.calls, record.alone, record.lone_defenders_seat)
    defender = record.lone_defender
    if defender is not None and record.alone and found.in_play and not found.contract.lone_defender[0]:
        raise misdeal(f"{names[defender]} cannot defend alone here under the file's rules", defender)
    faults = [] if record.trump or len(record.calls) >= len(BID_TURNS) else [_STOPS_IN_THE_BIDDING]
    for seat, deed in found.illegal_bids if record.upcard else ():
        player = record.player_in(seat)
        faults.append(fault("illegal_bid", f"{names[player]} {deed}. The deal is scored as played.", player))
    if record.leader is not None and (leader := record.seat_of(record.leader)) in set(found.in_play) - {found.leader}:
        due = names[record.player_in(found.leader)]
        notes.append(f"{names[record.leader]} leads first, as the record says. By its rules {due} would.")
        other = found.contract.replace(rules=replace(rules, loner_lead=not rules.loner_lead))  # which may explain it
        found = replace(found, leader=leader, contract=other if first_leader(other)[0] == leader else found.contract)
    placement = _placement(record, rules, names, picked_up=found.picked_up)
    cards = _cards_in_order(record, len(found.in_play), placement.pack & ~placement.buried)
    return Script(record, names, found, placement, cards, faults, notes)


@functools.lru_cache(maxsize=4096)  # a season has few different auctions
def _opening(rules: Rules, upcard: str, calls: tuple[str, ...], alone: bool, lone_defender: int) -> StartOfPlay:
    hand = Hand.start(known_deal([0] * len(SEATS), CARD_BITS[upcard]), rules)
    while not isinstance(hand.table, Play):
        unseen = {Decision.SWAP: "pass", Decision.DISCARD: FACE_DOWN}.get(hand.decision)
        hand = hand.after_unchecked(unseen or recorded_bid(hand, calls, alone, lone_defender))
    contract, bids = hand.table.contract, [move for move in hand.moves if move.before.decision is Decision.BID]
    return StartOfPlay(
        contract,
        leader=int(first_leader(contract)[0]),
        in_play=tuple(seat for seat in SEATS if not contract.sits_out(seat)[0]),
        picked_up=bool(contract.picked_up[0]),
        illegal_bids=tuple(
            (before.seat, _breach(before, bid)) for before, bid in bids[: len(calls)] if bid not in before.legal
        ),
    )


def _breach(hand: Hand, bid: str) -> str:
    if bid == "pass":
        return "passes in round 2, although the file's rules stick the dealer"
    if hand.round == 2:
        return "calls the suit that was turned down"
    if f"{bid} alone" in hand.legal:
        return "orders without going alone, although the file's rules have the Canadian loner"
    return "names a suit other than the upcard's in round 1"


def _check_calls(record: RecordedDeal, names: Sequence[str]) -> None:
    calls = [turn for turn, call in enumerate(record.calls) if call != "pass"]
    if UNKNOWN_CALL in record.calls:
        raise UnplayableError(fault("unknown_cards", "The record does not say which suit was trump. Nobody scores."))
    if len(calls) > 1:
        raise misdeal("trump is named twice")
    if calls and calls[0] >= len(BID_TURNS):
        raise misdeal("trump is named after all had passed twice")
    if not calls and record.tricks:
        raise misdeal("cards are played although nobody named trump")
    if record.upcard == "BB" and not calls and len(record.calls) < len(BID_TURNS):
        raise UnplayableError(_STOPS_IN_THE_BIDDING)
    if record.upcard == "BB" and (not calls or calls[0] not in (0, DEALER - 1)):
        raise misdeal(f"Benny is turned up, so the dealer, {names[record.dealer]}, must name trump")


def _placement(record: RecordedDeal, rules: Rules, names: Sequence[str], *, picked_up: bool) -> Placement:
    """The record's placement, or a misdeal if it has a card in two places or too many in one hand."""
    if any(record.hands[len(EVERYONE) :]):
        raise misdeal("more than four hands are listed")
    discard = record.discard if picked_up else None
    hands = [list(record.hands[record.player_in(seat)]) for seat in SEATS]
    swaps = tuple(_known_swap(swap, record) for swap in record.swaps)
    for swap in record.swaps:
        hands[record.seat_of(swap.player) - 1] = list(swap.after(record.hands[swap.player]))
    if picked_up:  # files list the dealer's hand from before the pick-up or from after it
        dealers = hands[DEALER - 1]
        dealers += [card for card in dict.fromkeys((record.upcard, discard)) if card and card not in dealers]
    for seat, hand in zip(SEATS, hands, strict=True):
        if len(hand) > HAND_SIZE + (seat == DEALER and picked_up):
            raise misdeal(f"{names[record.player_in(seat)]} holds too many cards", record.player_in(seat))
    moved = {record.upcard, discard, *(card for swap in record.swaps for card in swap.gave + swap.took)}
    buried = [card for card in record.kitty if card not in moved]
    buried += [card for swap in record.swaps for card in swap.gave]
    buried += [record.upcard] if record.upcard and not picked_up else []
    for card, times in Counter(chain(*hands, buried)).items():
        if card and times > 1:
            raise misdeal(f"{card} is dealt twice", card=card)
    thrown = CARD_BITS[discard] if discard else 0
    held = tuple(card_set(filter(None, hand)) & ~thrown for hand in hands)
    return Placement(pack_of(rules), held, thrown, card_set(buried) | thrown, picked_up and not discard, swaps)


def _known_swap(swap: Swap, record: RecordedDeal) -> KnownSwap:
    """The cards kept are known only if the hand is listed from before the swap, and so has a card that was given."""
    gave, took = card_set(swap.gave), card_set(swap.took)
    listed = card_set(card for card in record.hands[swap.player] if card and card != record.upcard)
    return KnownSwap(record.seat_of(swap.player), gave, listed & ~gave & ~took if listed & gave else 0, took)


def possible_swaps(record: RecordedDeal) -> Iterator[RecordedDeal]:
    """The record with each swap that it leaves open: any three nines and tens of a listed hand."""
    for swap in record.swaps or [Swap(player, (), ()) for player in EVERYONE]:
        low = [card for card in record.hands[swap.player] if card and CARD_BITS.get(card, 0) & FARMERS_CARDS]
        for gave in combinations(low, KITTY_SIZE):
            if set(swap.gave) < set(gave) and len(record.swaps) <= 1:
                yield replace(record, swaps=(replace(swap, gave=gave),), kitty=())


def surest_swap(records: Sequence[RecordedDeal]) -> RecordedDeal:
    """The first of several `possible_swaps`, without the cards that its player gives in some and keeps in others."""
    (swap,), hands = records[0].swaps, list(records[0].hands)
    given = [set(each.swaps[0].gave) for each in records if each.swaps[0].player == swap.player]
    doubtful = set.union(*given) - set.intersection(*given)
    hands[swap.player] = tuple(card for card in hands[swap.player] if card not in doubtful)
    sure = replace(swap, gave=tuple(card for card in swap.gave if card not in doubtful))
    return replace(records[0], hands=tuple(hands), swaps=(sure,))


def _cards_in_order(record: RecordedDeal, players: int, spare: int) -> list[tuple[int, int]]:
    """A script's cards. An unknown one may be any `spare` card that the tricks do not name."""
    if len(record.tricks) > TRICKS:
        raise misdeal(f"the record has {len(record.tricks)} tricks")
    cards: list[str | Unknown] = []
    seats = []
    for number, written in enumerate(record.tricks, 1):
        trick = list(zip_longest(written, record.played_by[number - 1] if record.played_by else ()))
        while len(trick) > players and (blanks := [each for each in trick if each[0] == Unknown()]):
            trick.remove(blanks[0])  # for a seat that sat out
        if len(trick) > players or (len(trick) < players and number < len(record.tricks)):
            raise misdeal(f"trick {number} has {len(trick)} of its {players} cards", trick=number)
        for card, player in trick:
            if card and card in cards:
                raise misdeal(f"{card} is played twice", trick=number, card=card)
            cards.append(card)
            seats.append(NOBODY if player is None else record.seat_of(player))
    spare &= ~card_set([card for card in cards if card])
    sets = (card.among & spare if isinstance(card, Unknown) else CARD_BITS[card] for card in cards)
    return list(zip(sets, seats, strict=True))
