"""One recorded deal, replayed: its points, its faults, and what can be known of its hands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.layouts import KITTY_SIZE
from euchre_sim.analysis.advice.position import one
from euchre_sim.analysis.review.calls import led_as_recorded, to_first_lead
from euchre_sim.analysis.review.faults import Fault, Penalty, UnplayableError, fault
from euchre_sim.analysis.review.listed import Swapped, check_pack, listed_cards, possible_swaps, what_is_sure
from euchre_sim.analysis.review.readings import Readings, read_tricks
from euchre_sim.engine.cards import CARD_BITS, SUITS, names_by_bit
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import TRICKS, net_points
from euchre_sim.engine.seats import DEALER, left_of, team_of
from euchre_sim.engine.tricks import PLACES
from euchre_sim.formats.recorded.game import RecordedDeal, TeamPoints


@dataclass(frozen=True)
class Known:
    """What follows for certain from a record. Sets of cards are printed, and a hand may be partly known."""

    held: tuple[int, ...]  # seats 1 to 4, in the bidding
    swaps: tuple[Swapped, ...]
    discard: int
    unplaced: int  # the cards that may be anywhere
    plays: tuple[tuple[int, str | None], ...]  # seat and card, up to any renege or doubt; None for a seat sitting out

    @property
    def hands(self) -> list[int]:
        """As dealt."""
        hands = list(self.held)
        for seat, gave, kept, took in self.swaps:
            hands[seat - 1] = gave | (hands[seat - 1] & ~took if took.bit_count() == KITTY_SIZE else kept)
        return hands


@dataclass(frozen=True)
class Replayed:
    record: RecordedDeal
    rules: Rules  # as this deal was played
    faults: tuple[Fault, ...]
    points: TeamPoints = (0, 0)
    scored: bool = False  # if not, the deal is no part of the game
    maker: int | None = None  # a player
    trump: str | None = None
    maker_tricks: int | None = None  # if all five are known
    known: Known | None = None
    notes: tuple[str, ...] = ()

    def has(self, *kinds: str) -> bool:
        return any(each.kind in kinds for each in self.faults)


def replay(record: RecordedDeal, rules: Rules, names: Sequence[str], penalty: Penalty) -> Replayed:
    """A record need not tell of a swap, so nobody is blamed for a fault that one would explain."""
    deal = _as_written(record, rules, names, penalty)
    if not (rules.swaps and deal.has("misdeal", "renege")):
        return deal
    tried = [_as_written(each, rules, names, penalty) for each in possible_swaps(record)]
    fitting = [each.record for each in tried if not each.has("misdeal", "renege")]
    fitting = fitting or [each.record for each in tried if deal.has("misdeal") and not each.has("misdeal")]
    if not fitting:
        return deal
    deal = _as_written(what_is_sure(fitting), rules, names, penalty)
    note = f"The cards fit if {names[deal.record.swaps[0].player]} swapped three with the kitty, so that is assumed."
    return replace(deal, notes=(*deal.notes, note))


def _as_written(record: RecordedDeal, rules: Rules, names: Sequence[str], penalty: Penalty) -> Replayed:
    try:
        check_pack(record, rules)
        by_the_rules, faults = to_first_lead(record, rules, names)
        start = led_as_recorded(by_the_rules, record)
        contract = start.contract
        picked_up = bool(contract.replace(upcard=one(1)).picked_up[0])  # the real card may be unknown
        readings = read_tricks(start, record, listed_cards(record, rules, names, picked_up=picked_up), names)
    except UnplayableError as error:
        return Replayed(record, rules, (error.fault,))
    deal = Replayed(record, contract.rules, tuple(faults))
    if not contract.made[0]:
        return replace(deal, scored=not deal.has("unfinished"), known=_known(readings, record, 0))
    if start is not by_the_rules:
        leader, due = (names[record.player_in(int(table.seat[0]))] for table in (start, by_the_rules))
        deal = replace(deal, notes=(f"{leader} leads first, as the record says. By its rules {due} would.",))
    reneges = readings.first_reneges()
    if (reneges < 0).any():  # an unknown card is not held against anyone
        readings, reneges = readings.take(np.flatnonzero(reneges < 0)), reneges[reneges < 0]
    maker, trump = record.player_in(int(contract.maker[0])), SUITS[contract.trump[0]]
    plays = int(reneges.min()) if reneges[0] >= 0 else len(readings.play.tricks.cards)
    deal = replace(deal, maker=maker, trump=trump, known=_known(readings, record, plays))
    return _reneged(deal, readings, reneges, names, penalty) if reneges[0] >= 0 else _played(deal, readings)


def _played(deal: Replayed, readings: Readings) -> Replayed:
    """A deal scores if every reading, and every way that its missing tricks could go, gives the same points."""
    play = readings.play
    taken, missing = play.tricks.maker_tricks, TRICKS - play.tricks.number
    nets = [net_points(play.contract, tricks, deal.record.seat_of(0)) for tricks in (taken, taken + missing)]
    net = _agreed(np.concatenate(nets))
    ending = "Nobody scores." if net is None else "Its result was already certain, and counts."
    if missing and not readings.cut_short:
        stop = f"after trick {play.tricks.number}" if play.tricks.number else "before a trick is complete"
        deal = _with(deal, fault("unfinished", f"Unfinished: the record stops {stop}. {ending}"))
    elif net is None:
        deal = _with(deal, fault("unknown_cards", f"Too many cards are unknown to tell the result. {ending}"))
    if net is None:
        return deal
    return replace(deal, points=_points(net), scored=True, maker_tricks=None if missing else _agreed(taken))


def _reneged(
    deal: Replayed, readings: Readings, reneges: NDArray[np.intp], names: Sequence[str], penalty: Penalty
) -> Replayed:
    tricks, contract, index = readings.play.tricks, readings.play.contract, _agreed(reneges)
    if index is None or (seat := _agreed(tricks.seat_of(index))) is None:
        return _with(deal, fault("unknown_cards", "Someone reneged, but unknown cards hide who did so first."))
    player, trick = deal.record.player_in(seat), index // PLACES + 1
    card = names_by_bit(int(contract.trump[0])).get(readings.card_at(index) or 0)
    rivals_sit_out = any(contract.sits_out(left_of(seat, places))[0] for places in (1, 3))
    points = penalty.against_a_loner if rivals_sit_out else penalty.points
    message = (
        f"Renege: {names[player]} plays {card or 'an unknown card'} in trick {trick} while able to "
        f"follow suit. The other team scores {points}."
    )
    deal = _with(deal, fault("renege", message, player, trick, card))
    return replace(deal, points=_points(points if team_of(player) else -points), scored=True)


def _known(readings: Readings, record: RecordedDeal, plays: int) -> Known:
    listed, tricks = readings.listed, readings.play.tricks
    shown = np.bitwise_and.reduce(readings.sure, axis=1).tolist()
    hands = [seen | held for seen, held in zip(shown, listed.hands, strict=True)]
    discard = listed.discard
    if listed.discard_unknown and shown[DEALER - 1].bit_count() == HAND_SIZE:
        discard = hands[DEALER - 1] & ~shown[DEALER - 1]
    unplaced = listed.pack & ~listed.buried & ~sum(hands)
    hands[DEALER - 1] = (hands[DEALER - 1] | discard) & ~CARD_BITS.get(record.upcard or "", 0)
    swaps = tuple(  # beside the two that it kept, a player's cards came from the kitty
        swap._replace(took=hands[swap.seat - 1] & ~swap.kept)
        if swap.kept.bit_count() == HAND_SIZE - KITTY_SIZE
        else swap
        for swap in listed.swaps
    )
    names, certain = names_by_bit(int(readings.play.contract.trump[0])), []
    for index in range(plays):
        seat_, card = _agreed(tricks.seat_of(index)), readings.card_at(index)
        if seat_ is None or card is None:
            break
        certain.append((seat_, names.get(card)))
    return Known(tuple(hands), swaps, discard, unplaced, tuple(certain))


def _agreed(values: NDArray[np.integer]) -> int | None:
    """The value that every reading gives, if there is one."""
    return int(values[0]) if (values == values[0]).all() else None


def _points(net: int) -> TeamPoints:
    return max(net, 0), max(-net, 0)


def _with(deal: Replayed, found: Fault) -> Replayed:
    return replace(deal, faults=(*deal.faults, found))
