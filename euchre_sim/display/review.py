"""A review of recorded games, for people to read."""

from collections.abc import Sequence

from euchre_sim.analysis.review.costs import SLACK
from euchre_sim.analysis.review.findings import (
    MAX_LISTED,
    DealFindings,
    Findings,
    GameFindings,
    PlacedDecision,
    PlayerFindings,
    costliest,
    decisions_in,
)
from euchre_sim.analysis.review.reviewing import Split
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.wording import SUIT_SYMBOLS, cards, counted, number, percent, points, rules_in_words
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.scoring import TRICKS, TRICKS_TO_MAKE
from euchre_sim.engine.seats import team_of
from euchre_sim.formats.counts import score_text

_FAULT_WORDS = {"misdeal": "misdeal", "renege": "renege", "unfinished": "unfinished", "unknown_cards": "unknown"}
_PARTS = {"cards": "Cards dealt", "decisions": "Own decisions", "luck": "Other luck"}


def review_blocks(found: Findings) -> list[Block]:
    games = [block for game in found.games for block in (Text(game.title, "heading"), *game_blocks(game))]
    return [*games, *closing_blocks(found)]


def game_blocks(game: GameFindings) -> list[Block]:
    faults = [f"Deal {deal.deal}. {fault.message}" for deal in game.deals for fault in deal.faults]
    return [
        Text(verdict(game), "verdict"),
        *(Text(f"{name}: {_partners(game, team)}.", "note") for team, name in enumerate(game.team_names or ())),
        Text(f"Rules: {rules_in_words(game.rules, games=True)}.", "note"),
        *(Text(note, "note") for note in game.notes),
        *([_deals(game)] if game.deals else []),
        *(Text(message, "warning") for message in (*faults, *game.warnings)),
        *(Text(_could_make(game, deal)) for deal in game.deals if (deal.open_tricks or 0) >= TRICKS_TO_MAKE),
        *([_split(game, game.split)] if game.split and any(any(deal.points) for deal in game.deals) else []),
        *(_costliest(game) if game.split else []),
    ]


def _could_make(game: GameFindings, deal: DealFindings) -> str:
    return (
        f"Deal {deal.deal}. {contract_in_words(game, deal)} could have been made: with all cards face up, it takes "
        f"{deal.open_tricks} tricks against any defence."
    )


def closing_blocks(found: Findings) -> list[Block]:
    players: list[Block] = [_players(found)] if found.costliest is not None or len(found.games) > 1 else []
    players += [Text(f"Skipped. {each.reason}", "warning") for each in found.skipped]
    if found.costliest is None:
        return players
    method = (
        f"Each decision was valued from what its player could know, with the rest played by {stand_ins(found)}. "
        f"Intervals are 95%. A mistake surely cost more than {SLACK} points, or their worth at that score, allowing "
        f"for the {counted(len(decisions_in(found.games)), 'decision')} looked at. A player whose cards the record "
        "does not show is not judged."
    )
    return [*players, Text(method, "note")]


def stand_ins(found: Findings) -> str:
    names = [
        team.strategy if team.strategy == team.play else f"{team.strategy} ({team.play} card play)"
        for team in found.teams.values()
    ]
    return " and ".join(dict.fromkeys(names))


def team_name(game: GameFindings, team: int) -> str:
    return game.team_names[team] if game.team_names else _partners(game, team)


def _partners(game: GameFindings, team: int) -> str:
    return " and ".join(game.players[team::2])


def verdict(game: GameFindings) -> str:
    first, second = game.final_score
    if game.winner is not None and game.deals and not game.deals[-1].after_the_end:
        winners, losers = team_name(game, game.winner), team_name(game, 1 - game.winner)
        return f"{winners} beat {losers} {max(first, second)}-{min(first, second)}."
    ending = "." if game.finished else ", with the game not over."
    return f"{team_name(game, 0)} {first}, {team_name(game, 1)} {second}{ending}"


def contract_in_words(game: GameFindings, deal: DealFindings) -> str:
    if deal.maker is None or deal.trump is None:
        return ""
    alone = " alone, v. 1" if deal.lone_defender is not None else " alone" if deal.alone else ""
    return f"{game.players[deal.maker]} {SUIT_SYMBOLS[deal.trump]}{alone}"


def outcome_in_words(deal: DealFindings) -> str:
    if words := [_FAULT_WORDS[fault.kind] for fault in deal.faults if fault.kind in _FAULT_WORDS]:
        return words[0]
    if deal.maker is None:
        return "thrown in"
    if deal.maker_tricks is None:
        return "scored" if deal.points[team_of(deal.maker)] else "euchred"
    return "march" if deal.maker_tricks == TRICKS else "made" if deal.maker_tricks >= TRICKS_TO_MAKE else "euchred"


def decisions_table(decisions: Sequence[PlacedDecision], title: str, *, with_deal: bool = True) -> Table:
    scored = any(each.win_cost for each in decisions)
    rows = [
        [
            f"{each.deal}, {_moment(each)}" if with_deal else _moment(each),
            each.name,
            cards(each.hand) + (" ?" if each.discard_unknown and each.decision == Decision.BID else ""),
            _choice(each.choice, each.decision),
            *(_loss(each) if scored else _loss(each)[:-1]),
        ]
        for each in decisions
    ]
    columns = ["Deal" if with_deal else "When", "Player", "Held", "Chose", "Better", "Points\nlost"]
    if scored:
        columns.append("Win chance\nlost")
    marked = [] if with_deal else [row for row, each in enumerate(decisions) if each.mistake]
    return Table(columns, rows, title, labels=5, marked=marked)


def _loss(decision: PlacedDecision) -> list[str]:
    """The better choice, and the points and the chance lost. Empty unless it did better on the fresh sample too."""
    cost, win = decision.cost, decision.win_cost
    if ((win or cost).value or 0) <= 0:
        return ["", "", ""]
    chance = f"{win.value:.1%} ± {100 * win.margin:.1f}" if win else ""
    return [_choice(decision.best, decision.decision), f"{cost.value:.2f} ± {cost.margin:.2f}", chance]


def _moment(decision: PlacedDecision) -> str:
    words = {Decision.BID: f"round {decision.round}", Decision.PLAY: f"trick {decision.trick}"}
    return words.get(decision.decision) or str(decision.decision).replace("_", " ")


def _choice(choice: str, decision: Decision) -> str:
    if choice in ("pass", "alone"):
        return choice
    return SUIT_SYMBOLS[choice[0]] + choice[1:] if decision == Decision.BID else cards(choice.split())


def _deals(game: GameFindings) -> Table:
    has_chances = game.initial_win is not None
    rows = [
        [
            str(deal.deal),
            game.players[deal.dealer],
            contract_in_words(game, deal),
            outcome_in_words(deal),
            score_text(deal.points),
            score_text(deal.score),
            *([percent(deal.win)] if deal.win else []),
        ]
        for deal in game.deals
    ]
    columns = ["Deal", "Dealer", "Maker", "Result", "Points", "Score", *(["Win chance"] if has_chances else [])]
    start = f" and starting from {score_text(game.initial_score)}" if any(game.initial_score) else ""
    return Table(columns, rows, f"Deal by deal, with {team_name(game, 0)} first{start}", labels=4)


def _split(game: GameFindings, split: Sequence[Split]) -> Table:
    rows = [[words, *(points(team[part]) for team in split)] for part, words in _PARTS.items()]
    if any(team.faults for team in split):
        rows.append(["Reneges", *(f"{team.faults:+}" for team in split)])
    rows.append(["Result", *(f"{team.result:+}" for team in split)])
    return Table(
        ["", team_name(game, 0), team_name(game, 1)], rows, "Luck or play, in net points", marked=[len(rows) - 1]
    )


def _costliest(game: GameFindings) -> list[Block]:
    every = decisions_in([game])
    few = len(every) <= MAX_LISTED
    listed = sorted(every, key=lambda each: -(each.cost.value or 0)) if few else costliest([game])
    mistakes, others = ([each for each in listed if each.mistake is wanted] for wanted in (True, False))
    blocks: list[Block] = [decisions_table(mistakes, "Mistakes") if mistakes else Text(_no_mistake(game), "verdict")]
    blocks += [Text(f"Deal {deal.deal}. {not_valued(deal)}", "note") for deal in game.deals if deal.not_valued]
    if others and few:
        blocks.append(decisions_table(others, "Not mistakes. A blank means that nothing did better."))
    elif others:
        blocks.append(decisions_table(others, "Costly perhaps, but not clearly mistakes"))
    if any(each.discard_unknown for each in listed):
        text = "Where a dealer's discard is not recorded, a mistake is one whichever card that was."
        blocks.append(Text(text, "note"))
    if any(each.cost.side_of(0) < 0 for each in listed):
        blocks.append(Text("Points lost are below zero where a choice gained points but risked the game.", "note"))
    assumed = dict.fromkeys(f"Deal {each.deal}. {words}" for each in listed for words in each.assumptions)
    return [*blocks, *(Text(words, "note") for words in assumed)]


def _no_mistake(game: GameFindings) -> str:
    if not (valued := len(decisions_in([game]))):
        return "No decision could be valued."
    if any(deal.not_valued for deal in game.deals):
        return f"Of {counted(valued, 'decision')} that could be valued, none is clearly a mistake."
    return "No clear mistakes."


def not_valued(deal: DealFindings) -> str:
    return f"Nothing was valued, because {deal.not_valued}."


def _players(found: Findings) -> Table:
    several, reneged = len(found.games) > 1, any(row.reneges for row in found.players)

    def cells(row: PlayerFindings) -> dict[str, str]:
        shown = {"Player": row.name}
        if several:
            shown |= {"Won": f"{row.wins} of {row.games}", "Points": str(row.points), "Net\npoints": f"{row.result:+}"}
        if several and row.cards:
            shown["Team's\ncards"] = points(row.cards)
        if reneged:
            shown["Reneges"] = str(row.reneges)
        if row.cost:
            shown |= {"Decisions": str(row.decisions), "Mistakes": str(row.mistakes), "Points\nlost": number(row.cost)}
        return shown

    on_points = all(game.rules.hands_per_game for game in found.games)  # as tournaments of fixed deals are
    standings = sorted(found.players, key=lambda row: (0 if on_points else -row.wins, -row.points))
    rows = [cells(row) for row in (standings if several else found.players)]
    return Table(list(rows[0]), [list(row.values()) for row in rows], "By player")
