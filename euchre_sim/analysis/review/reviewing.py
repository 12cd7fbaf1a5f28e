"""Whole games: every decision valued, and each team's result split into cards, decisions and luck."""

import functools
import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.analysis.odds.win_chances import WinChances, win_chances
from euchre_sim.analysis.review.cards_dealt import worth_of_cards
from euchre_sim.analysis.review.costs import Valued, Valuer
from euchre_sim.analysis.review.questions import Question, questions
from euchre_sim.analysis.review.replay import Replayed
from euchre_sim.analysis.review.scoresheet import Scoresheet
from euchre_sim.engine.cards import CARD_BITS
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS, team_of
from euchre_sim.errors import InputError, StrategyError
from euchre_sim.formats.recorded.game import EVERYONE
from euchre_sim.formats.records import Record
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.workers import Workers
from euchre_sim.stats.estimates import Estimate, level_for
from euchre_sim.storage.store import Store

TEAMS = (0, 1)  # and each team's first player

_LAYOUTS_FOR_CARDS = 1000
_SECONDS_FOR_CHANCES = 2
_SECONDS_A_TASK = 0.1  # at the least


class Split(Record):
    """A team's points less the other's, which the four parts add up to."""

    result: int
    cards: Estimate
    decisions: Estimate  # its own: minus what they cost
    faults: int  # the net points of deals that ended in a renege
    luck: Estimate


@dataclass
class ReviewedGame:
    sheet: Scoresheet
    chances: WinChances | None = None  # for players 0 and 2
    decisions: list[tuple[int, Valued]] = field(default_factory=list)  # each with its deal's index
    cards: list[tuple[int, Estimate]] = field(default_factory=list)  # each with its team

    def win(self, deals: int) -> Estimate | None:
        """The chance of players 0 and 2 after that many deals."""
        sheet = self.sheet
        if sheet.after_the_end(deals):
            return Estimate.around(0.5 if sheet.winner is None else 1 - sheet.winner, 0)
        if self.chances is None:
            return None
        records = sheet.game.deals
        dealer = records[deals].dealer if deals < len(records) else records[-1].dealer + sheet.deals[-1].scored
        return self.chances.win(sheet.standings[deals], dealer)

    def split(self, team: int) -> Split:
        def net(deals: Iterable[Replayed]) -> int:
            return sum(deal.points[team] - deal.points[1 - team] for deal in deals)

        result, faults = net(self.sheet.deals), net(deal for deal in self.sheet.deals if deal.has("renege"))
        cards = total(worth for owner, worth in self.cards if owner == team)
        decisions = -points_lost(each.cost for _, each in self.decisions if team_of(each.player) == team)
        luck = total([Estimate.around(result - faults, 0), -cards, -decisions])
        return Split(result=result, cards=cards, decisions=decisions, faults=faults, luck=luck)


def total(estimates: Iterable[Estimate]) -> Estimate:
    """The sum of independent estimates."""
    known = [(each.value, each.margin) for each in estimates if each.value is not None]
    return Estimate.around(sum(value for value, _ in known), math.hypot(*(margin for _, margin in known)))


def points_lost(costs: Iterable[Estimate]) -> Estimate:
    """A choice that gained points, but lost on the chance of winning, earns no credit."""
    return total(cost for cost in costs if cost.side_of(0) >= 0)


def with_chances(
    sheets: Sequence[Scoresheet], players: Sequence[Strategy], seed: int, workers: Workers
) -> list[ReviewedGame]:
    """Games under the same rules share a table of chances."""

    @functools.cache
    def chances(rules: Rules, start: Standing) -> WinChances | None:
        try:
            return win_chances(players, rules, start, seed=seed, seconds=_SECONDS_FOR_CHANCES, store=Store(workers))
        except StrategyError:
            raise
        except InputError:  # too many scores to work out, or strategies that never end a game
            return None

    def chances_in(sheet: Scoresheet) -> WinChances | None:
        game, start = sheet.game, sheet.standings[0]
        ends_one_way = (game.ends_at is None) != (start.hands_left is None)
        if not ends_one_way or min(game.start) < 0 or sheet.length == 0 or not game.deals:
            return None
        return chances(game.rules, Standing(0, 0) if game.ends_at else start)

    return [ReviewedGame(sheet, chances_in(sheet)) for sheet in sheets]


def value_games(
    games: Sequence[ReviewedGame],
    players: Sequence[Strategy],
    seed: int,
    workers: Workers,
    advance: Callable[[float], None],
    doubt: float | None,
) -> None:
    """Fills in each game's decisions and cards. `advance` is told each share of the work as it is done."""
    asked = [[_questions(game, index) for index in range(len(game.sheet.deals))] for game in games]
    level = level_for(sum(len(deal) for game in asked for deal in game))
    tasks = [
        task
        for game, deals in zip(games, asked, strict=True)
        for index, found in enumerate(deals)
        for task in _tasks(game, index, found, players, seed, level, doubt)
    ]
    answers = workers.map(operator.call, [work for _, _, work in tasks], len(tasks) * _SECONDS_A_TASK)
    for (into, label, _), answer in zip(tasks, answers, strict=True):
        into.append((label, answer))
        advance(1 / len(tasks))


def _questions(game: ReviewedGame, index: int) -> list[Question]:
    return [each for each in questions(game.sheet.deals[index], _standing(game, index))[0] if not each.forgotten]


def _standing(game: ReviewedGame, index: int) -> Standing | None:
    """The score counts in a game to a winning score. Fixed deals are played for points, as tournaments add them up."""
    counts = game.chances and game.sheet.game.ends_at and not game.sheet.after_the_end(index)
    return game.sheet.standings[index] if counts else None


def _tasks(
    game: ReviewedGame,
    index: int,
    asked: list[Question],
    players: Sequence[Strategy],
    seed: int,
    level: float,
    doubt: float | None,
) -> Iterator[tuple[list[Any], int, Callable[[], Any]]]:
    """Each piece of a deal's work, after the list and the label that its answer gets."""
    deal = game.sheet.deals[index]
    record, rules = deal.record, deal.rules
    seating = [players[record.player_in(seat)] for seat in SEATS]
    seen_by = [game.chances and game.chances.seen_by(player) for player in EVERYONE]
    for question in asked:
        player = record.player_in(question.hands[0].seat)
        valuer = Valuer(player, seating, seen_by[player], level, f"{seed} {index}", doubt)
        yield game.decisions, index, functools.partial(valuer.value, question)
    if deal.scored and deal.known and record.upcard and not deal.has("renege"):
        for team in TEAMS:
            keys = keys_for(seed, np.arange(_LAYOUTS_FOR_CARDS), f"cards {index} {team} {record.upcard}")
            upcard, seat = CARD_BITS[record.upcard], record.seat_of(team)
            yield game.cards, team, functools.partial(worth_of_cards, deal.known, upcard, seat, seating, rules, keys)
