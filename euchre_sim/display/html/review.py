"""A review as one page to share, where each deal opens to show its cards and its decisions."""

from euchre_sim.analysis.review.findings import DealFindings, Findings, GameFindings, decisions_in
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.html.page import picture, render
from euchre_sim.display.plots.review import review_figure
from euchre_sim.display.review import (
    contract_in_words,
    decisions_table,
    game_blocks,
    not_valued,
    outcome_in_words,
    player_blocks,
)
from euchre_sim.display.wording import card, cards, counted
from euchre_sim.engine.dealing import HAND_SIZE


def review_page(found: Findings) -> str:
    games = found.games
    sections = [
        {
            "title": game.title,
            "picture": picture(review_figure(found, [game])),
            "blocks": game_blocks(game),
            "deals": [(_summary(game, deal), _deal_blocks(game, deal)) for deal in game.deals],
        }
        for game in games
    ]
    title = games[0].title if len(games) == 1 else f"A review of {counted(len(games), 'game')}"
    return render("review.html", title=title, games=sections, players=player_blocks(found))


def _summary(game: GameFindings, deal: DealFindings) -> str:
    mistakes = sum(each.mistake for each in deal.decisions or ())
    parts = contract_in_words(game, deal), outcome_in_words(deal), counted(mistakes, "mistake") if mistakes else ""
    return f"Deal {deal.deal}: {', '.join(filter(None, parts))}"


def _deal_blocks(game: GameFindings, deal: DealFindings) -> list[Block]:
    upcard = card(deal.upcard) if deal.upcard else "an unknown card"
    blocks: list[Block] = [Text(f"{game.players[deal.dealer]} dealt, and turned up {upcard}.")]
    blocks += [Text(fault.message, "warning") for fault in deal.faults]
    if any(deal.hands):
        blocks.append(_cards_table(game, deal))
    if decisions := decisions_in([GameFindings.of(game, deals=[deal])]):
        blocks.append(decisions_table(decisions, "Decisions, with mistakes in bold", with_deal=False))
    return blocks + not_valued(deal)


def _cards_table(game: GameFindings, deal: DealFindings) -> Table:
    tricks = [
        {player: card(played) if place else f"{card(played)} led" for place, (player, played) in enumerate(trick)}
        for trick in deal.plays
    ]
    rows = [
        [name, cards(hand) + " ?" * (HAND_SIZE - len(hand)), *(trick.get(player, "") for trick in tricks)]
        for player, (name, hand) in enumerate(zip(game.players, deal.hands, strict=True))
    ]
    columns = ["Player", "Dealt", *(f"Trick {number}" for number in range(1, len(tricks) + 1))]
    return Table(columns, rows, labels=len(columns))
