"""A review as plain data, which is what `--json` prints and what the tables, plots and pages are made from."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from euchre_sim.analysis.review.replay import Replayed
from euchre_sim.analysis.review.reviewing import TEAMS, ReviewedGame, points_lost, total
from euchre_sim.engine.cards import card_names
from euchre_sim.formats.egn.record import PLAYERS

Found: TypeAlias = Mapping[str, Any]

MAX_LISTED = 10
LEAST_LISTED = 0.05  # points


def game_findings(game: ReviewedGame, file: str, *, valued: bool) -> dict[str, Any]:
    sheet, recorded = game.sheet, game.sheet.game
    found = {
        "file": file,
        "title": recorded.title,
        "players": recorded.players,
        "rules": recorded.rules,
        "initial_score": recorded.start,
        "final_score": sheet.final_score,
        "finished": sheet.length is not None,
        "winner": sheet.winner,
        "warnings": sheet.warnings,
        **({"initial_win": game.win(0)} if game.chances else {}),
        "deals": [_deal(game, index, valued=valued) for index in range(len(sheet.deals))],
    }
    return found | ({"split": [vars(game.split(team)) for team in TEAMS]} if valued else {})


def _deal(game: ReviewedGame, index: int, *, valued: bool) -> dict[str, Any]:
    deal = game.sheet.deals[index]
    record, made = deal.record, deal.maker is not None
    decisions = [
        {"player": game.player_of(index, each), **vars(each)} for number, each in game.decisions if number == index
    ]
    return {
        "deal": index + 1,
        "dealer": record.dealer,
        "upcard": record.upcard,
        "hands": _hands(deal),
        "maker": deal.maker,
        "trump": deal.trump,
        "alone": made and record.alone,
        "lone_defender": record.lone_defender if made and record.alone else None,
        "plays": _plays(deal),
        "maker_tricks": deal.maker_tricks,
        "points": deal.points,
        "score": game.sheet.score(index + 1),
        "faults": [dataclasses.asdict(fault) for fault in deal.faults],
        "after_the_end": game.sheet.after_the_end(index),
        **({"win": game.win(index + 1)} if game.chances else {}),
        **({"decisions": decisions} if valued else {}),
    }


def _hands(deal: Replayed) -> list[list[str]]:
    return [card_names(deal.known.hands[deal.record.seat_of(player) - 1] if deal.known else 0) for player in PLAYERS]


def _plays(deal: Replayed) -> list[list[tuple[int, str]]]:
    plays = deal.known.plays if deal.known else ()
    tricks = [plays[lead : lead + len(PLAYERS)] for lead in range(0, len(plays), len(PLAYERS))]
    return [[(deal.record.player_in(seat), card) for seat, card in trick if card] for trick in tricks]


def decisions_in(games: Sequence[Found]) -> list[dict[str, Any]]:
    return [
        {"game": number, "deal": deal["deal"], "name": game["players"][decision["player"]], **decision}
        for number, game in enumerate(games, 1)
        for deal in game["deals"]
        for decision in deal.get("decisions", ())
    ]


def costliest(games: Sequence[Found]) -> list[dict[str, Any]]:
    """Every mistake, and then other costly decisions until the list is full."""
    ranked = sorted(decisions_in(games), key=lambda each: (each["mistake"], each["cost"].value or 0), reverse=True)
    return [
        each
        for place, each in enumerate(ranked)
        if each["mistake"] or (place < MAX_LISTED and (each["cost"].value or 0) >= LEAST_LISTED)
    ]


def by_player(games: Sequence[Found], *, valued: bool) -> list[dict[str, Any]]:
    """Players are told apart by name. The result, the cards and the luck are those of the player's teams."""
    rows, decisions = [], decisions_in(games)
    for name in dict.fromkeys(name for game in games for name in game["players"]):
        sides = [(game, team) for game in games for team in TEAMS if name in game["players"][team::2]]
        deals = [(deal, team, game["players"]) for game, team in sides for deal in game["deals"]]
        reneges = [
            fault
            for deal, team, names in deals
            for fault in deal["faults"]
            if fault["kind"] == "renege" and fault["player"] % 2 == team and names[fault["player"]] == name
        ]
        row = {
            "name": name,
            "games": len(sides),
            "wins": sum(game["winner"] == team for game, team in sides),
            "result": sum(deal["points"][team] - deal["points"][1 - team] for deal, team, _ in deals),
            "reneges": len(reneges),
        }
        if valued:
            own = [each for each in decisions if each["name"] == name]
            row |= {part: total(game["split"][team][part] for game, team in sides) for part in ("cards", "luck")}
            row |= {"decisions": len(own), "mistakes": sum(each["mistake"] for each in own)}
            row |= {"cost": points_lost(each["cost"] for each in own)}
        rows.append(row)
    return rows
