"""Simulated hands, and those played at the terminal, as records."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from euchre_sim.engine.cards import SUITS, card_names
from euchre_sim.engine.play import Play
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS, after_player, player_in, seat_of, team_of
from euchre_sim.engine.tricks import PLACES
from euchre_sim.formats.recorded.game import COMPASS, EVERYONE, RecordedDeal, RecordedGame, Swap


def game_from_rows(rows: Sequence[Mapping[str, Any]], rules: Rules, names: tuple[str, str]) -> RecordedGame:
    """Exported hands: one game, or loose hands as a game of that many. `names` are the strategies of teams a and b."""
    deals, dealer = [], EVERYONE[-1]
    for row in rows:  # the deal moves left to the next player of the right team
        dealer = after_player(dealer, 2 if "ab"[team_of(dealer)] == row["dealer_team"] else 1)
        deals.append(_deal_from_row(row, dealer))
    in_a_game = bool(rows) and rows[0].get("score_a") is not None
    return RecordedGame(
        title=" against ".join(names),
        players=COMPASS if names[0] == names[1] else tuple(f"{COMPASS[at]} ({names[team_of(at)]})" for at in EVERYONE),
        rules=rules if in_a_game else replace(rules, hands_per_game=max(len(deals), 1)),
        start=(rows[0]["score_a"], rows[0]["score_b"]) if in_a_game else (0, 0),
        deals=tuple(deals),
        to_score=in_a_game and not rules.hands_per_game,
    )


def deal_from_play(play: Play, dealer: int) -> RecordedDeal:
    """From a finished batch of one table."""
    contract, deal = play.contract, play.deal
    trump = int(contract.trump[0])
    cards = [" ".join(card_names(int(card[0]), trump)) for card in play.tricks.cards]
    row = {
        **{f"seat{seat}": " ".join(card_names(int(deal.hands[seat - 1][0]))) for seat in SEATS},
        "upcard": card_names(int(deal.upcard[0]))[0],
        "round": int(contract.round[0]),
        "maker": int(contract.maker[0]),
        "trump": SUITS[trump],
        "alone": bool(contract.alone[0]),
        "discard": " ".join(card_names(int(play.discard[0]), trump)),
        "plays": " | ".join(" ".join(cards[lead : lead + PLACES]) for lead in range(0, len(cards), PLACES)),
        "lone_defender": int(contract.lone_defender[0]),
        "farmer": int(contract.farmer[0]),
        "farmer_gave": " ".join(card_names(int(play.farmer_gave[0]))),
        "farmer_took": " ".join(card_names(int(deal.kitty[0]))),
    }
    return _deal_from_row(row, dealer)


def _deal_from_row(row: Mapping[str, Any], dealer: int) -> RecordedDeal:
    farmer, defender, made = row.get("farmer"), row.get("lone_defender"), bool(row["maker"])
    gave, took = (tuple(row[key].split()) if farmer else () for key in ("farmer_gave", "farmer_took"))
    passes = (int(row["round"]) - 1) * len(SEATS) + int(row["maker"]) - 1 if made else 2 * len(SEATS)
    return RecordedDeal(
        dealer=dealer,
        upcard=row["upcard"],
        hands=tuple(tuple(row[f"seat{seat_of(player, dealer)}"].split()) for player in EVERYONE),
        calls=("pass",) * passes + ((row["trump"],) if made else ()),
        alone=bool(row["alone"]),
        lone_defender=player_in(int(defender), dealer) if defender else None,
        discard=row["discard"] or None,
        tricks=tuple(tuple(trick.split()) for trick in row["plays"].split("|")) if made else (),
        swaps=(Swap(player_in(int(farmer), dealer), gave, took),) if farmer else (),
    )
