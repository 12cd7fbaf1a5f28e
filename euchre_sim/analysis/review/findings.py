"""A review as records, which are what `--json` prints and what the tables, plots and pages are made from."""

from collections.abc import Sequence
from itertools import takewhile

from euchre_sim.analysis.review.costs import Valued
from euchre_sim.analysis.review.faults import Fault, with_lines
from euchre_sim.analysis.review.recorded_hand import obstacle
from euchre_sim.analysis.review.replay import Replayed
from euchre_sim.analysis.review.reviewing import TEAMS, ReviewedGame, Split, points_lost, total
from euchre_sim.analysis.summary import Entrant
from euchre_sim.engine.cards import card_names
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import team_of
from euchre_sim.formats.card_text import is_unknown
from euchre_sim.formats.recorded.files import Skipped
from euchre_sim.formats.recorded.game import EVERYONE, TeamPoints
from euchre_sim.formats.records import Record
from euchre_sim.stats.estimates import Estimate

MAX_LISTED = 10
LEAST_LISTED = 0.05  # points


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
    not_valued: str | None = None  # why, if no decision was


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


class PlayerFindings(Record):
    """The result, the cards and the luck are those of the player's teams."""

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
    points: int  # the sum of final scores


class Findings(Record):
    games: list[GameFindings]
    costliest: list[PlacedDecision] | None = None
    players: list[PlayerFindings]
    teams: dict[str, Entrant]  # the stand-ins
    seed: int
    skipped: list[Skipped]


def game_findings(game: ReviewedGame, *, valued: bool) -> GameFindings:
    sheet, recorded = game.sheet, game.sheet.game
    return GameFindings(
        file=recorded.file,
        title=recorded.title,
        players=recorded.players,
        team_names=recorded.team_names or None,
        rules=recorded.rules,
        initial_score=recorded.start,
        final_score=sheet.final_score,
        finished=sheet.length is not None,
        winner=sheet.winner,
        warnings=sheet.warnings,
        notes=sheet.notes,
        initial_win=game.win(0) if game.chances else None,
        deals=[_deal(game, index, valued=valued) for index in range(len(sheet.deals))],
        split=[game.split(team) for team in TEAMS] if valued else None,
    )


def _deal(game: ReviewedGame, index: int, *, valued: bool) -> DealFindings:
    deal = game.sheet.deals[index]
    record, made = deal.record, deal.maker is not None
    decisions = [each for number, each in game.decisions if number == index]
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
        score=game.sheet.score(index + 1),
        faults=[with_lines(fault, record) for fault in deal.faults],
        after_the_end=game.sheet.after_the_end(index),
        win=game.win(index + 1) if game.chances else None,
        decisions=decisions if valued else None,
        not_valued=_why_not_valued(deal) if valued and not decisions else None,
    )


def _why_not_valued(deal: Replayed) -> str:
    if deal.known and any(hand.bit_count() == HAND_SIZE for hand in deal.known.held):
        return obstacle(deal) or "the record shows no choice by a player whose five cards are known"
    return obstacle(deal) or "no player's five cards are known"


def _plays(deal: Replayed) -> list[list[tuple[int, str]]]:
    """The tricks, as far as the first forgotten card."""
    if not (deal.known and deal.opening and deal.known.plays):
        return []
    known = takewhile(lambda each: not is_unknown(each.card), deal.known.plays)
    plays, size = [(deal.record.player_in(each.seat), each.card) for each in known], len(deal.opening.in_play)
    return [plays[lead : lead + size] for lead in range(0, len(plays), size)]


def decisions_in(games: Sequence[GameFindings]) -> list[PlacedDecision]:
    return [
        PlacedDecision.of(decision, game=number, deal=deal.deal, name=game.players[decision.player])
        for number, game in enumerate(games, 1)
        for deal in game.deals
        for decision in deal.decisions or ()
    ]


def costliest(games: Sequence[GameFindings]) -> list[PlacedDecision]:
    """Every mistake, and then other costly decisions until the list is full."""
    ranked = sorted(decisions_in(games), key=lambda each: (each.mistake, each.cost.value or 0), reverse=True)
    return [
        each
        for place, each in enumerate(ranked)
        if each.mistake or (place < MAX_LISTED and (each.cost.value or 0) >= LEAST_LISTED)
    ]


def by_player(games: Sequence[GameFindings]) -> list[PlayerFindings]:
    rows, decisions = [], decisions_in(games)
    for name in dict.fromkeys(name for game in games for name in game.players):
        seats = [(game, game.players.index(name)) for game in games if name in game.players]
        deals = [(deal, player, team_of(player)) for game, player in seats for deal in game.deals]
        row = PlayerFindings(
            name=name,
            games=len(seats),
            wins=sum(game.winner == team_of(player) for game, player in seats),
            result=sum(deal.points[team] - deal.points[1 - team] for deal, _, team in deals),
            points=sum(game.final_score[team_of(player)] for game, player in seats),
            reneges=sum(
                (fault.kind, fault.player) == ("renege", player) for deal, player, _ in deals for fault in deal.faults
            ),
        )
        if splits := [game.split[team_of(player)] for game, player in seats if game.split]:
            own = [each for each in decisions if each.name == name]
            row.cards, row.luck = total(each.cards for each in splits), total(each.luck for each in splits)
            row.decisions, row.mistakes = len(own), sum(each.mistake for each in own)
            row.cost = points_lost(each.cost for each in own)
        rows.append(row)
    return rows
