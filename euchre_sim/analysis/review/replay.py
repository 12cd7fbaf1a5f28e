"""Recorded deals, replayed: each one's points, its faults, and what can be known of its hands."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from euchre_sim.analysis.advice.layouts import KITTY_SIZE
from euchre_sim.analysis.open_hand.search import open_tricks
from euchre_sim.analysis.review.faults import Fault, Penalty, UnplayableError, fault
from euchre_sim.analysis.review.opening import (
    KnownSwap,
    Opening,
    at_first_lead,
    check_pack,
    led_as_recorded,
    opening,
    place_cards,
    possible_swaps,
    surest_swap,
)
from euchre_sim.analysis.review.readings import Agreed, Script, cards_in_order, read_tricks
from euchre_sim.engine.cards import CARD_BITS, NINES, SUITS, names_by_bit
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import DEALER, left_of, team_of
from euchre_sim.engine.tricks import PLACES
from euchre_sim.formats.card_text import UNKNOWN
from euchre_sim.formats.recorded.game import RecordedDeal, RecordedGame, TeamPoints


class Played(NamedTuple):
    """One card of a trick."""

    seat: int
    card: str  # or `?` or `?C`, if it is forgotten
    example: str  # the card, or one that it may have been


@dataclass(frozen=True)
class Known:
    """What follows for certain from a record. Sets of cards are printed, and a hand may be partly known."""

    held: tuple[int, ...]  # seats 1 to 4, in the bidding
    swaps: tuple[KnownSwap, ...] = ()
    discard: int = 0
    unplaced: int = 0  # the cards that may be anywhere
    plays: tuple[Played, ...] = ()  # up to any renege, or until it is in doubt whose turn it is

    @property
    def hands(self) -> list[int]:
        """The hands as dealt."""
        hands = list(self.held)
        for seat, gave, kept, took in self.swaps:
            hands[seat - 1] = gave | (hands[seat - 1] & ~took if took.bit_count() == KITTY_SIZE else kept)
        return hands


@dataclass(frozen=True)
class Replayed:
    """A recorded deal, and what became of it."""

    record: RecordedDeal
    rules: Rules  # as this deal was played
    faults: tuple[Fault, ...]
    opening: Opening | None = None
    points: TeamPoints = (0, 0)
    scored: bool = False  # if not, the deal is no part of the game
    maker: int | None = None  # a player
    trump: str | None = None
    maker_tricks: int | None = None  # if all five are known
    open_tricks: int | None = None  # of makers who were euchred: with all cards face up
    known: Known | None = None
    notes: tuple[str, ...] = ()

    def has(self, *kinds: str) -> bool:
        return any(each.kind in kinds for each in self.faults)


def replay(deals: Sequence[tuple[RecordedDeal, RecordedGame]], penalty: Penalty) -> list[Replayed]:
    """Each deal, under the rules of its game."""
    found = _as_written(deals, penalty)
    found = [_with_likely_swap(each, game, penalty) for each, (_, game) in zip(found, deals, strict=True)]
    hands = {index: cards for index, each in enumerate(found) if (cards := _hands_if_euchred(each))}
    for group in _grouped(hands, lambda index: found[index].rules):
        openings = [each for index in group if (each := found[index].opening)]
        play = at_first_lead(openings, np.array([hands[index] for index in group], np.uint32).T)
        for index, tricks in zip(group, open_tricks(play).tolist(), strict=True):
            found[index] = replace(found[index], open_tricks=tricks)
    return found


def _grouped(indices: Iterable[int], key: Callable[[int], Hashable]) -> list[list[int]]:
    groups = defaultdict(list)
    for index in indices:
        groups[key(index)].append(index)
    return list(groups.values())


def _with_likely_swap(deal: Replayed, game: RecordedGame, penalty: Penalty) -> Replayed:
    """A record need not tell of a swap, so nobody is blamed for a fault that one would explain."""
    if not (game.rules.swaps and deal.has("misdeal", "renege")):
        return deal
    tried = _as_written([(each, game) for each in possible_swaps(deal.record)], penalty)
    fitting = [each.record for each in tried if not each.has("misdeal", "renege")]
    fitting = fitting or [each.record for each in tried if deal.has("misdeal") and not each.has("misdeal")]
    if not fitting:
        return deal
    (deal,) = _as_written([(surest_swap(fitting), game)], penalty)
    farmer = game.players[deal.record.swaps[0].player]
    note = f"The cards fit if {farmer} swapped three with the kitty, so that is assumed."
    return replace(deal, notes=(*deal.notes, note))


def _as_written(deals: Sequence[tuple[RecordedDeal, RecordedGame]], penalty: Penalty) -> list[Replayed]:
    found, scripts = [], {}
    for index, (record, game) in enumerate(deals):
        try:
            deal, scripts[index] = _opened(record, game)
        except UnplayableError as error:
            deal = Replayed(record, game.rules, (error.fault,))
        found.append(deal)
    plain = [index for index, script in scripts.items() if script.is_plain and script.opening.in_play]
    for group in (*_grouped(plain, lambda index: deals[index][1].rules), *([each] for each in scripts.keys() - plain)):
        for place, agreed in read_tricks([scripts[index] for index in group]).items():
            found[group[place]] = _played_out(found[group[place]], scripts[group[place]], agreed, penalty)
    return found


def _opened(record: RecordedDeal, game: RecordedGame) -> tuple[Replayed, Script]:
    """The deal as far as its first lead, and the script of its tricks."""
    names, notes = game.players, []
    check_pack(record, game.rules)
    by_the_rules, faults = opening(record, game.rules, names)
    start = led_as_recorded(by_the_rules, record)
    if start is not by_the_rules:
        leader, due = (names[record.player_in(each.leader)] for each in (start, by_the_rules))
        notes.append(f"{leader} leads first, as the record says. By its rules {due} would.")
    placement = place_cards(record, game.rules, names, picked_up=start.picked_up)
    cards = cards_in_order(record, len(start.in_play), placement.pack & ~placement.buried)
    deal = Replayed(record, start.contract.rules, tuple(faults), start, notes=tuple(notes))
    return deal, Script(record, names, start, placement, cards)


def _played_out(deal: Replayed, script: Script, agreed: Agreed | Fault, penalty: Penalty) -> Replayed:
    if isinstance(agreed, Fault):
        return Replayed(deal.record, deal.rules, (agreed,))
    record, contract = deal.record, script.opening.contract
    deal = replace(deal, known=_known(script, agreed))
    if not script.opening.in_play:
        return replace(deal, scored=not deal.has("unfinished"))
    deal = replace(deal, maker=record.player_in(int(contract.maker[0])), trump=SUITS[contract.trump[0]])
    if agreed.first_renege is not None:
        return _reneged(deal, script, agreed, agreed.first_renege, penalty)
    tricks, net = len(agreed.cards) // PLACES, agreed.dealers_net
    ending = "Nobody scores." if net is None else "Its result was already certain, and counts."
    if tricks < TRICKS and not agreed.cut_short:
        stop = f"after trick {tricks}" if tricks else "before a trick is complete"
        deal = _with(deal, fault("unfinished", f"Unfinished: the record stops {stop}. {ending}"))
    elif net is None:
        deal = _with(deal, fault("unknown_cards", f"Too many cards are unknown to tell the result. {ending}"))
    if net is None:
        return deal
    return replace(deal, points=_points(record.dealer, net), scored=True, maker_tricks=agreed.maker_tricks)


def _reneged(deal: Replayed, script: Script, agreed: Agreed, turn: int, penalty: Penalty) -> Replayed:
    if not agreed.renege_is_certain or (seat := agreed.seats[turn]) is None:
        return _with(deal, fault("unknown_cards", "Someone reneged, but unknown cards hide who did so first."))
    player, trick = deal.record.player_in(seat), turn // PLACES + 1
    card = names_by_bit(int(script.opening.contract.trump[0])).get(agreed.cards[turn] or 0)
    rivals_are_two = all(left_of(seat, places) in script.opening.in_play for places in (1, 3))
    points = penalty.points if rivals_are_two else penalty.against_a_loner
    message = (
        f"Renege: {script.names[player]} plays {card or 'an unknown card'} in trick {trick} while able to "
        f"follow suit. The other team scores {points}."
    )
    deal = _with(deal, fault("renege", message, player, trick, card))
    return replace(deal, points=_points(player, -points), scored=True)


def _known(script: Script, agreed: Agreed) -> Known:
    placement, shown = script.placement, agreed.shown
    hands = [seen | held for seen, held in zip(shown, placement.hands, strict=True)]
    discard = placement.discard
    if placement.discard_unknown and shown[DEALER - 1].bit_count() == HAND_SIZE:
        discard = hands[DEALER - 1] & ~shown[DEALER - 1]
    unplaced = placement.pack & ~placement.buried & ~sum(hands)
    hands[DEALER - 1] = (hands[DEALER - 1] | discard) & ~CARD_BITS.get(script.record.upcard or "", 0)
    swaps = tuple(  # beside the two that it kept, a player's cards came from the kitty
        swap._replace(took=hands[swap.seat - 1] & ~swap.kept)
        if swap.kept.bit_count() == HAND_SIZE - KITTY_SIZE
        else swap
        for swap in placement.swaps
    )
    names, plays = names_by_bit(int(script.opening.contract.trump[0])), []
    turns = zip(agreed.seats, agreed.cards, agreed.suits, agreed.example[: agreed.first_renege], strict=False)
    for seat, card, suit, example in turns:
        if seat is None:
            break
        if example:
            forgotten = UNKNOWN + (names[suit & int(NINES)][1] if suit else "")
            plays.append(Played(seat, names[card] if card else forgotten, names[example]))
    return Known(tuple(hands), swaps, discard, unplaced, tuple(plays))


def _hands_if_euchred(deal: Replayed) -> list[int] | None:
    """The hands at the first lead, if the makers were euchred and every card in play is known."""
    known, start = deal.known, deal.opening
    if not (known and start) or deal.maker is None or deal.has("renege") or not deal.points[1 - team_of(deal.maker)]:
        return None
    *hands, dealers = known.held
    hands.append((dealers | CARD_BITS.get(deal.record.upcard or "", 0) * start.picked_up) & ~known.discard)
    return hands if all(hands[seat - 1].bit_count() == HAND_SIZE for seat in start.in_play) else None


def _points(player: int, net: int) -> TeamPoints:
    """The points of both teams, from the net points of that player's."""
    net = -net if team_of(player) else net
    return max(net, 0), max(-net, 0)


def _with(deal: Replayed, found: Fault) -> Replayed:
    return replace(deal, faults=(*deal.faults, found))
