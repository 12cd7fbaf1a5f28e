"""A review of recorded games, for people to read."""

from collections.abc import Sequence

from euchre_sim.analysis.review.findings import (
    MAX_LISTED,
    DealFindings,
    Findings,
    GameFindings,
    PlacedDecision,
    PlayerFindings,
    Split,
    costliest,
    decisions_in,
)
from euchre_sim.analysis.review.reviewing import SLACK
from euchre_sim.display.advice import TOTAL_POINTS_NOTE
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.wording import SUIT_SYMBOLS, cards, counted, listed, number, percent, points, rules_in_words
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.scoring import TRICKS, TRICKS_TO_MAKE
from euchre_sim.engine.seats import team_of
from euchre_sim.formats.counts import score_text
from euchre_sim.stats.estimates import Estimate

_FAULT_WORDS = {"misdeal": "misdeal", "renege": "renege", "unfinished": "unfinished", "unknown_cards": "unknown"}
_KINDS_SHOWN = 3
_PARTS = {"cards": "Cards dealt", "decisions": "Own decisions", "luck": "Other luck"}


def review_blocks(found: Findings) -> list[Block]:
    """One game in full. Of a season, the players and the faults, which leaves its games to the page and the JSON."""
    if len(found.games) == 1:
        return [Text(found.games[0].title, "heading"), *game_blocks(found.games[0]), *player_blocks(found)]
    faults = [Text(f"{game.title}. {fault}", "warning") for game in found.games for fault in _faults(game)]
    return [*player_blocks(found), *faults, Text("--html and --json have each game, deal by deal.", "note")]


def _faults(game: GameFindings) -> list[str]:
    return [f"Deal {deal.deal}. {fault.message}" for deal in game.deals for fault in deal.faults]


def game_blocks(game: GameFindings) -> list[Block]:
    return [
        Text(verdict(game), "verdict"),
        *(Text(f"{name}: {_partners(game, team)}.", "note") for team, name in enumerate(game.team_names or ())),
        Text(f"Rules: {rules_in_words(game.rules, games=True)}.", "note"),
        *(Text(note, "note") for note in game.notes),
        *([_deals(game)] if game.deals else []),
        *(Text(message, "warning") for message in (*_faults(game), *game.warnings)),
        *(Text(_could_make(game, deal)) for deal in game.deals if (deal.open_tricks or 0) >= TRICKS_TO_MAKE),
        *([_split(game, game.split)] if game.split and any(any(deal.points) for deal in game.deals) else []),
        *(_costliest(game) if game.split else []),
    ]


def _could_make(game: GameFindings, deal: DealFindings) -> str:
    return (
        f"Deal {deal.deal}. {contract_in_words(game, deal)} could have been made: with all cards face up, it takes "
        f"{deal.open_tricks} tricks against any defence."
    )


def player_blocks(found: Findings) -> list[Block]:
    """The table of players, what sets them apart, and the method."""
    skipped, several = [Text(f"Skipped. {each.reason}", "warning") for each in found.skipped], len(found.games) > 1
    if found.costliest is None:
        return [_players(found), *skipped] if several else [*skipped]
    kinds = [
        [row.name if place == 0 else "", each.kind, str(each.mistakes), number(each.cost)]
        for row in _in_order(found)
        for place, each in enumerate((row.kinds or [])[:_KINDS_SHOWN])
    ]
    table = Table(["Player", "Kind", "Mistakes", "Points lost"], kinds, "Costliest kinds of mistake", labels=2)
    method = (
        f"Each decision was valued from what its player could know, with the rest played by {stand_ins(found)}. "
        f"A mistake surely cost more than {SLACK} points, or their worth at that score"
        f"{', and at a club table too' if found.club else ''}, allowing for the "
        f"{counted(len(decisions_in(found.games)), 'decision')} looked at. Intervals are 95%. Only that of 100 "
        "decisions allows for the luck of the deals, so compare players by it."
    )
    notes = [Text(words, "note") for words in (method, *[TOTAL_POINTS_NOTE] * found.total_points)]
    return [_players(found), *_comparison(found), *([table] if several and kinds else []), *skipped, *notes]


def _comparison(found: Findings) -> list[Block]:
    if sum(bool(row.decisions) for row in found.players) < 2:
        return []
    clear = [
        f"{row.name}'s decisions clearly cost less than those of {listed(row.better_than)}."
        for row in _in_order(found)
        if row.better_than
    ]
    rest = "No other two can" if clear else "The players cannot"
    return [Text(" ".join([*clear, f"{rest} be told apart on these deals."]), "verdict")]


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
    """The better choice, and the points and the chance lost. They are empty if no choice did better."""
    cost, win = decision.own_cost or decision.cost, decision.win_cost
    if decision.best == decision.choice:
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
    shown = sorted(every, key=lambda each: -float(each.points_lost)) if few else costliest([game])
    mistakes, others = ([each for each in shown if each.mistake is wanted] for wanted in (True, False))
    blocks: list[Block] = [decisions_table(mistakes, "Mistakes") if mistakes else Text(_no_mistake(game), "verdict")]
    blocks += [note for deal in game.deals for note in not_valued(deal)]
    blocks += _unvalued(game)
    title = (
        "Not mistakes. A blank means that nothing did better." if few else "Costly perhaps, but not clearly mistakes"
    )
    blocks += [decisions_table(others, title)] if others else []
    if any(each.discard_unknown for each in shown):
        text = "Where a dealer's discard is not recorded, a mistake is one whichever card that was."
        blocks.append(Text(text, "note"))
    if any(each.cost.side_of(0) < 0 for each in shown):
        blocks.append(Text("Points lost are below zero where a choice gained points but risked the game.", "note"))
    assumed = dict.fromkeys(f"Deal {each.deal}. {words}" for each in shown for words in each.assumptions)
    return [*blocks, *(Text(words, "note") for words in assumed)]


def _unvalued(game: GameFindings) -> list[Block]:
    deals: dict[tuple[int, str], list[str]] = {}
    for deal in game.deals:
        for each in deal.unvalued or ():
            deals.setdefault((each.player, each.needs), []).append(str(deal.deal))
    rows = [[game.players[player], needs, ", ".join(each)] for (player, needs), each in sorted(deals.items())]
    return [Table(["Player", "The record needs", "Deals"], rows, "Decisions not valued", labels=3)] if rows else []


def _no_mistake(game: GameFindings) -> str:
    if not (valued := len(decisions_in([game]))):
        return "No decision could be valued."
    if any(deal.not_valued or deal.unvalued for deal in game.deals):
        return f"Of {counted(valued, 'decision')} that could be valued, none is clearly a mistake."
    return "No clear mistakes."


def not_valued(deal: DealFindings) -> list[Block]:
    why = f"Deal {deal.deal}. Nothing was valued, because {deal.not_valued}."
    return [Text(why, "note")] if deal.not_valued else []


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
            shown |= {"Decisions": str(row.decisions), "Mistakes": str(row.mistakes)}
            shown |= {} if several else {"Points\nlost": number(row.cost)}  # players' games differ in number
            shown["Lost in 100\ndecisions"] = number(row.cost_per_100 or Estimate())
        return shown

    rows = [cells(row) for row in _in_order(found)]
    title = f"Standings after {counted(len(found.games), 'game')}" if several else "By player"
    return Table(list(rows[0]), [list(row.values()) for row in rows], title)


def _in_order(found: Findings) -> list[PlayerFindings]:
    """By seat, or over several games by wins and then points."""
    on_points = all(game.rules.hands_per_game for game in found.games)  # as tournaments of fixed deals are
    standings = sorted(found.players, key=lambda row: (0 if on_points else -row.wins, -row.points))
    return standings if len(found.games) > 1 else found.players
