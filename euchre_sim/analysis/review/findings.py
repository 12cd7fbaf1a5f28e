"""A review as records, which are what `--json` prints and what the tables, plots and pages are made from."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, takewhile

import numpy as np

from euchre_sim.analysis.odds.win_chances import WinChances
from euchre_sim.analysis.review.opening import Fault
from euchre_sim.analysis.review.questions import Unvalued
from euchre_sim.analysis.review.replay import Replayed, Scoresheet
from euchre_sim.analysis.summary import Entrant
from euchre_sim.engine.cards import card_names
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import team_of
from euchre_sim.formats.card_text import is_unknown
from euchre_sim.formats.recorded.files import Skipped
from euchre_sim.formats.recorded.game import EVERYONE, RecordedDeal, TeamPoints
from euchre_sim.formats.records import Record
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate, difference, level_for, ratio
from euchre_sim.stats.sums import Sums

MAX_LISTED = 10
LEAST_LISTED = 0.05  # points

_A_MISTAKE = 0.5  # points that one more deal could cost a player, even if none has cost anything yet


class Valued(Record):
    """One decision, and what it cost."""

    player: int
    decision: Decision
    seat: int
    round: int | None  # of a bid
    trick: int | None  # of a card, from 1
    hand: list[str]
    choice: str
    best: str  # the choice itself, if no other did better
    kind: str | None = None  # of error, if another did
    cost: Estimate  # in net points
    own_cost: Estimate | None = None  # in the side's own points, where those rank the choices
    win_cost: Estimate | None  # in the chance of winning the game
    mistake: bool
    discard_unknown: bool
    assumptions: list[str]

    @property
    def points_lost(self) -> Estimate:
        """The cost in the points that count. A choice that gained points but risked the game earns no credit."""
        cost = self.own_cost or self.cost
        return cost if cost.side_of(0) >= 0 else EXACTLY_ZERO


class DealFindings(Record):
    deal: int  # from 1
    dealer: int
    upcard: str | None
    hands: list[list[str]]  # by player: the cards known, as dealt
    maker: int | None
    trump: str | None
    alone: bool
    lone_defender: int | None
    plays: list[list[tuple[int, str]]]  # by trick: player and card
    maker_tricks: int | None
    open_tricks: int | None  # of makers who were euchred: with all cards face up
    points: TeamPoints
    score: TeamPoints
    faults: list[Fault]
    after_the_end: bool
    win: Estimate | None = None  # the chance of players 0 and 2 after it
    decisions: list[Valued] | None = None
    unvalued: list[Unvalued] | None = None
    not_valued: str | None = None  # why, if no decision was


class Split(Record):
    """A team's points less the other's, which the four parts add up to."""

    result: int
    cards: Estimate
    decisions: Estimate  # its own: minus what they cost
    faults: int  # the net points of deals that ended in a renege
    luck: Estimate


class GameFindings(Record):
    file: str
    title: str
    players: tuple[str, ...]
    team_names: tuple[str, ...] | None = None
    rules: Rules
    initial_score: TeamPoints
    final_score: TeamPoints
    finished: bool
    winner: int | None
    warnings: list[str]
    notes: list[str]
    initial_win: Estimate | None = None
    deals: list[DealFindings]
    split: list[Split] | None = None  # by team


class PlacedDecision(Valued):
    game: int
    deal: int
    name: str


class KindOfMistake(Record):
    kind: str
    mistakes: int
    cost: Estimate


class PlayerFindings(Record):
    """One player's games. The result, the cards and the luck are those of the player's teams."""

    name: str
    games: int
    wins: int
    result: int
    reneges: int
    cards: Estimate | None = None
    luck: Estimate | None = None
    decisions: int | None = None
    mistakes: int | None = None
    cost: Estimate | None = None
    cost_per_100: Estimate | None = None  # with an interval over deals, and so for the player's next games
    better_than: list[str] | None = None  # the players whose decisions clearly cost more
    kinds: list[KindOfMistake] | None = None  # the costliest first
    points: int  # the sum of final scores


class Findings(Record):
    games: list[GameFindings]
    costliest: list[PlacedDecision] | None = None
    players: list[PlayerFindings]
    teams: dict[str, Entrant]  # the stand-ins
    club: bool  # whether a mistake had to be one at the club table too
    total_points: bool
    seed: int
    skipped: list[Skipped]


def game_findings(sheet: Scoresheet, chances: WinChances | None = None) -> GameFindings:
    """A game's scores and faults, before any decision is valued."""
    recorded = sheet.game
    notes = [f"Deal {number}. {note}" for number, deal in enumerate(sheet.deals, 1) for note in deal.notes]
    return GameFindings(
        file=recorded.file,
        title=recorded.title,
        players=recorded.players,
        team_names=recorded.team_names or None,
        rules=recorded.rules,
        initial_score=recorded.start,
        final_score=sheet.score(len(sheet.deals)),
        finished=sheet.length is not None,
        winner=sheet.winner,
        warnings=sheet.warnings,
        notes=[*recorded.notes, *notes],
        initial_win=_win(sheet, chances, 0) if chances else None,
        deals=[_deal(sheet, chances, index) for index in range(len(sheet.deals))],
    )


def _deal(sheet: Scoresheet, chances: WinChances | None, index: int) -> DealFindings:
    deal = sheet.deals[index]
    record, made = deal.record, deal.maker is not None
    return DealFindings(
        deal=index + 1,
        dealer=record.dealer,
        upcard=record.upcard,
        hands=[card_names(deal.known.hands[record.seat_of(player) - 1] if deal.known else 0) for player in EVERYONE],
        maker=deal.maker,
        trump=deal.trump,
        alone=made and record.alone,
        lone_defender=record.lone_defender if made and record.alone else None,
        plays=_plays(deal),
        maker_tricks=deal.maker_tricks,
        open_tricks=deal.open_tricks,
        points=deal.points,
        score=sheet.score(index + 1),
        faults=[_with_lines(fault, record) for fault in deal.faults],
        after_the_end=sheet.after_the_end(index),
        win=_win(sheet, chances, index + 1) if chances else None,
    )


def _with_lines(found: Fault, record: RecordedDeal) -> Fault:
    """On paper, a fault may be a slip of the pen, so it says where to look."""
    if not record.lines or found.kind in ("unfinished", "unknown_cards"):
        return found
    keys = [found.card or "", f"trick {found.trick}"]
    if found.kind != "illegal_bid":
        keys.append(f"hand {found.player}")
    lines = sorted({line for key in keys for line in record.lines.get(key, ())}) or record.lines["bids"]
    where = " or ".join(f"line {line}" for line in lines)
    return Fault.of(found, message=f"{found.message} If that is a slip of the pen, correct {where}.")


def _win(sheet: Scoresheet, chances: WinChances, deals: int) -> Estimate:
    """The chance of players 0 and 2 after that many deals."""
    if sheet.after_the_end(deals):
        return Estimate.around(0.5 if sheet.winner is None else 1 - sheet.winner, 0)
    records = sheet.game.deals
    dealer = records[deals].dealer if deals < len(records) else records[-1].dealer + sheet.deals[-1].scored
    return chances.win(sheet.standings[deals], dealer)


def _plays(deal: Replayed) -> list[list[tuple[int, str]]]:
    """The tricks, as far as the first forgotten card."""
    if not (deal.known and deal.opening and deal.known.plays):
        return []
    known = takewhile(lambda each: not is_unknown(each.card), deal.known.plays)
    plays, size = [(deal.record.player_in(each.seat), each.card) for each in known], len(deal.opening.in_play)
    return [plays[lead : lead + size] for lead in range(0, len(plays), size)]


def total(estimates: Iterable[Estimate]) -> Estimate:
    """The sum of independent estimates."""
    known = [(each.value, each.margin) for each in estimates if each.value is not None]
    return Estimate.around(sum(value for value, _ in known), math.hypot(*(margin for _, margin in known)))


def decisions_in(games: Sequence[GameFindings]) -> list[PlacedDecision]:
    return [
        PlacedDecision.of(decision, game=number, deal=deal.deal, name=game.players[decision.player])
        for number, game in enumerate(games, 1)
        for deal in game.deals
        for decision in deal.decisions or ()
    ]


def costliest(games: Sequence[GameFindings]) -> list[PlacedDecision]:
    """Every mistake, and then other costly decisions until the list is full."""
    ranked = sorted(decisions_in(games), key=lambda each: (each.mistake, float(each.points_lost)), reverse=True)
    others = [each for each in ranked[:MAX_LISTED] if not each.mistake and float(each.points_lost) >= LEAST_LISTED]
    return [each for each in ranked if each.mistake] + others


def by_player(games: Sequence[GameFindings]) -> list[PlayerFindings]:
    seats = defaultdict(list)
    for game in games:
        for player, name in enumerate(game.players):
            seats[name].append((game, player))
    rows = {name: _player(name, each) for name, each in seats.items()}
    deals = [(game.players, deal.decisions) for game in games for deal in game.deals if deal.decisions]
    by_deal = [[(names[each.player], float(each.points_lost)) for each in decisions] for names, decisions in deals]
    if any(game.split for game in games):
        for name, (cost, better_than) in compare_players(list(rows), by_deal).items():
            rows[name].cost_per_100, rows[name].better_than = cost, better_than
    return list(rows.values())


def _player(name: str, seats: Sequence[tuple[GameFindings, int]]) -> PlayerFindings:
    deals = [(deal, player, team_of(player)) for game, player in seats for deal in game.deals]
    faults = [fault for deal, player, _ in deals for fault in deal.faults if fault.player == player]
    row = PlayerFindings(
        name=name,
        games=len(seats),
        wins=sum(game.winner == team_of(player) for game, player in seats),
        result=sum(deal.points[team] - deal.points[1 - team] for deal, _, team in deals),
        points=sum(game.final_score[team_of(player)] for game, player in seats),
        reneges=sum(fault.kind == "renege" for fault in faults),
    )
    if splits := [game.split[team_of(player)] for game, player in seats if game.split]:
        own = [each for deal, player, _ in deals for each in deal.decisions or () if each.player == player]
        row.cards, row.luck = total(each.cards for each in splits), total(each.luck for each in splits)
        row.decisions, row.mistakes = len(own), sum(each.mistake for each in own)
        row.cost, row.kinds = total(each.points_lost for each in own), _kinds(own)
    return row


def _kinds(decisions: Sequence[Valued]) -> list[KindOfMistake]:
    costs = defaultdict(list)
    for each in decisions:
        if each.mistake and each.kind:
            costs[each.kind].append(each.points_lost)
    kinds = [KindOfMistake(kind=kind, mistakes=len(each), cost=total(each)) for kind, each in costs.items()]
    return sorted(kinds, key=lambda each: -float(each.cost))


def compare_players(
    names: Sequence[str], deals: Sequence[Sequence[tuple[str, float]]]
) -> Mapping[str, tuple[Estimate, list[str]]]:
    """Each player's cost of 100 decisions, and the players with a clearly higher one, from each deal's costs.

    A deal is one sample, since its decisions hang together. "Clearly" allows for every pair of players (Bonferroni).
    """
    column = {name: index for index, name in enumerate(names)}
    samples = np.zeros((len(deals), len(names), 2))
    for row, decisions in zip(samples, deals, strict=True):
        for name, cost in decisions:
            row[column[name]] += 100 * cost, 1
    sums, step = Sums.of(samples.reshape(len(deals), 2 * len(names))), 100 * _A_MISTAKE
    weights = np.eye(2 * len(names))
    ratios = {name: (weights[2 * index], weights[2 * index + 1]) for name, index in column.items()}
    found = {name: (ratio(sums, *ratios[name], step=step), list[str]()) for name in names}
    pairs = list(combinations(names, 2))
    for pair in pairs:
        better, worse = sorted(pair, key=lambda name: float(found[name][0]))
        if difference(sums, ratios[better], ratios[worse], level=level_for(len(pairs)), step=step).side_of(0) < 0:
            found[better][1].append(worse)
    return found
