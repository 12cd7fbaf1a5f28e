"""Recorded games, replayed: each deal's points, its faults, what is known of its hands, and the score after it."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice, takewhile
from operator import and_
from typing import Any, NamedTuple, Self

import numpy as np

from euchre_sim.analysis.open_hand import open_tricks
from euchre_sim.analysis.review.opening import (
    Fault,
    KnownSwap,
    Script,
    StartOfPlay,
    UnplayableError,
    fault,
    possible_swaps,
    script_of,
    surest_swap,
)
from euchre_sim.analysis.review.readings import NO_RENEGE, TrickReading, at_first_lead, read_tricks
from euchre_sim.engine.cards import CARD_BITS, SUITS, names_by_bit
from euchre_sim.engine.dealing import HAND_SIZE, KITTY_SIZE
from euchre_sim.engine.games import Standing
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import DEALER, left_of, team_of
from euchre_sim.engine.tricks import PLACES
from euchre_sim.formats.card_text import UNKNOWN, is_unknown
from euchre_sim.formats.counts import score_text
from euchre_sim.formats.recorded.game import RecordedDeal, RecordedGame, TeamPoints


@dataclass(frozen=True)
class Penalty:
    """What a renege gives the other team."""

    points: int = 2
    against_a_loner: int = 4


class Played(NamedTuple):
    """One card of a trick."""

    seat: int
    card: str  # or `?` or `?C`, if it is forgotten
    example: str  # the card, or one that it may have been


@dataclass(frozen=True)
class Known:
    """What follows for certain from a record. Sets of cards are printed, and a hand may be partly known."""

    held: tuple[int, ...]  # seats 1 to 4, in the bidding
    swaps: tuple[KnownSwap, ...]
    discard: int
    unplaced: int  # the cards that may be anywhere
    plays: tuple[Played, ...]  # up to any renege, or until it is in doubt whose turn it is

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
    opening: StartOfPlay | None = None
    known: Known | None = None
    notes: tuple[str, ...] = ()
    points: TeamPoints = (0, 0)
    scored: bool = False  # if not, the deal is no part of the game
    maker: int | None = None  # a player
    trump: str | None = None
    maker_tricks: int | None = None  # if all five are known
    open_tricks: int | None = None  # of makers who were euchred: with all cards face up

    def has(self, *kinds: str) -> bool:
        return any(each.kind in kinds for each in self.faults)

    def with_fault(self, *about: Any) -> Self:
        return replace(self, faults=(*self.faults, fault(*about)))

    def scoring(self, player: int, net: int) -> Self:
        """The deal with those net points for that player's team."""
        net = -net if team_of(player) else net
        return replace(self, points=(max(net, 0), max(-net, 0)), scored=True)


def _replay(deals: Sequence[tuple[RecordedDeal, RecordedGame]], penalty: Penalty) -> list[Replayed]:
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
    found, scripts = {}, {}
    for index, (record, game) in enumerate(deals):
        try:
            scripts[index] = script_of(record, game)
        except UnplayableError as error:
            found[index] = Replayed(record, game.rules, (error.fault,))
    for group in _grouped(scripts, lambda index: deals[index][1].rules if scripts[index].is_plain else index):
        for index, readings in zip(group, read_tricks([scripts[index] for index in group]), strict=True):
            found[index] = _played_out(scripts[index], readings, penalty)
    return [found[index] for index in range(len(deals))]


def _played_out(script: Script, readings: list[TrickReading] | Fault, penalty: Penalty) -> Replayed:
    """A deal scores if every reading, and every way that its missing tricks could go, gives the same points."""
    record, contract = script.record, script.opening.contract
    if isinstance(readings, Fault):
        return Replayed(record, contract.rules, (readings,))
    readings = [each for each in readings if each.first_renege == NO_RENEGE] or readings  # the benefit of the doubt
    known = _known(script, readings)
    deal = Replayed(record, contract.rules, tuple(script.faults), script.opening, known, tuple(script.notes))
    if not script.opening.in_play:
        return replace(deal, scored=not deal.has("unfinished"))
    deal = replace(deal, maker=record.player_in(int(contract.maker[0])), trump=SUITS[contract.trump[0]])
    if readings[0].first_renege != NO_RENEGE:
        return _reneged(deal, script, readings, penalty)
    tricks, net = len(readings[0].cards) // PLACES, _agreed(net for each in readings for net in each.dealers_nets)
    ending = "Nobody scores." if net is None else "Its result was already certain, and counts."
    if tricks < TRICKS and not readings[0].cut_short:
        stop = f"after trick {tricks}" if tricks else "before a trick is complete"
        deal = deal.with_fault("unfinished", f"Unfinished: the record stops {stop}. {ending}")
    elif net is None:
        deal = deal.with_fault("unknown_cards", f"Too many cards are unknown to tell the result. {ending}")
    taken = _agreed(each.maker_tricks for each in readings) if tricks == TRICKS else None
    return deal if net is None else replace(deal.scoring(record.dealer, net), maker_tricks=taken)


def _reneged(deal: Replayed, script: Script, readings: list[TrickReading], penalty: Penalty) -> Replayed:
    turn = _agreed(each.first_renege for each in readings)
    if turn is None or (played := _played_at(turn, script, readings)) is None:
        return deal.with_fault("unknown_cards", "Someone reneged, but unknown cards hide who did so first.")
    player, trick = deal.record.player_in(played.seat), turn // PLACES + 1
    card = None if is_unknown(played.card) else played.card
    rivals_are_two = all(left_of(played.seat, places) in script.opening.in_play for places in (1, 3))
    points = penalty.points if rivals_are_two else penalty.against_a_loner
    message = (
        f"Renege: {script.names[player]} plays {card or 'an unknown card'} in trick {trick} while able to "
        f"follow suit. The other team scores {points}."
    )
    return deal.with_fault("renege", message, player, trick, card).scoring(player, -points)


def _played_at(turn: int, script: Script, readings: list[TrickReading]) -> Played | None:
    """What the readings agree on at that turn, if they agree on whose it is. A seat that sits out has no card."""
    if (seat := _agreed(each.seats[turn] for each in readings)) is None:
        return None
    names, cards = names_by_bit(int(script.opening.contract.trump[0])), {each.cards[turn] for each in readings}
    example = names.get(readings[0].cards[turn], "")
    if len(cards) == 1 and not any(each.doubtful & each.cards[turn] for each in readings):
        return Played(seat, example, example)
    nine = _agreed(1 << (card.bit_length() - 1 & ~7) for card in cards)  # the lowest card of a ranked suit
    return Played(seat, UNKNOWN + (names[nine][1] if nine else ""), example)


def _known(script: Script, readings: list[TrickReading]) -> Known:
    placement = script.placement
    shown = [reduce(and_, cards) for cards in zip(*(each.shown for each in readings), strict=True)]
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
    turns = range(min(len(readings[0].cards), *(each.first_renege for each in readings)))
    plays = takewhile(bool, (_played_at(turn, script, readings) for turn in turns))
    return Known(tuple(hands), swaps, discard, unplaced, tuple(each for each in plays if each and each.card))


def _hands_if_euchred(deal: Replayed) -> list[int] | None:
    """The hands at the first lead, if the makers were euchred and every card in play is known."""
    known, start = deal.known, deal.opening
    if not (known and start) or deal.maker is None or deal.has("renege") or not deal.points[1 - team_of(deal.maker)]:
        return None
    *hands, dealers = known.held
    hands.append((dealers | CARD_BITS.get(deal.record.upcard or "", 0) * start.picked_up) & ~known.discard)
    return hands if all(hands[seat - 1].bit_count() == HAND_SIZE for seat in start.in_play) else None


def _agreed(values: Iterable[int]) -> int | None:
    """The value that every reading gives, if there is one."""
    return distinct.pop() if len(distinct := set(values)) == 1 else None


@dataclass(frozen=True)
class Scoresheet:
    """A game with its deals replayed, and the score after each."""

    game: RecordedGame
    deals: tuple[Replayed, ...]
    standings: tuple[Standing, ...]  # of players 0 and 2, before each deal and after the last
    length: int | None  # how many of the deals it took to end the game, if it ended

    def score(self, deals: int) -> TeamPoints:
        """The score after that many deals."""
        return self.standings[deals][:2]

    @property
    def winner(self) -> int | None:
        """0 for players 0 and 2, 1 for the others, and None for a tie or a game that did not end."""
        if self.length is None:
            return None
        first, second = self.score(self.length)
        return None if first == second else int(second > first)

    def after_the_end(self, index: int) -> bool:
        return self.length is not None and index >= self.length

    def standing_at_stake(self, index: int) -> Standing | None:
        """The score before that deal, where it bears on the play. Fixed deals are played for points."""
        game = self.game
        counts = game.ends_at and not game.rules.hands_per_game and min(game.start) >= 0
        return self.standings[index] if counts and not self.after_the_end(index) else None

    @property
    def warnings(self) -> list[str]:
        found = list(self.game.warnings)
        if self.length is not None and (extra := len(self.deals) - self.length):
            ending, score = "over" if self.winner is None else "won", score_text(self.score(self.length))
            found.append(
                f"The game was already {ending} at {score} after {self.length} of its {len(self.deals)} deals. "
                f"The final score counts the other {extra} too."
            )
        for deals, stated, line in self.game.stated_scores:
            if stated != self.score(deals):
                claim = f"Line {line} gives the score" if line else "The file gives the final score"
                found.append(f"{claim} as {score_text(stated)}, but its deals come to {score_text(self.score(deals))}.")
        return found


def scoresheets(games: Sequence[RecordedGame], penalty: Penalty | None = None) -> list[Scoresheet]:
    """All the games' deals are replayed together, which is many times faster than one by one."""
    deals = iter(_replay([(record, game) for game in games for record in game.deals], penalty or Penalty()))
    return [_scoresheet(game, tuple(islice(deals, len(game.deals)))) for game in games]


def _scoresheet(game: RecordedGame, deals: tuple[Replayed, ...]) -> Scoresheet:
    standings = [Standing(*game.start, game.rules.hands_per_game)]
    for deal in deals:
        ours, theirs, hands_left = standings[-1]
        hands_left = hands_left and hands_left - deal.scored
        standings.append(Standing(ours + deal.points[0], theirs + deal.points[1], hands_left))
    ends_at = game.ends_at or math.inf
    ends = (index for index, each in enumerate(standings) if each.hands_left == 0 or max(each[:2]) >= ends_at)
    return Scoresheet(game, deals, tuple(standings), next(ends, None))
