"""A review of recorded games, for people to read."""

from collections.abc import Sequence

from euchre_sim.analysis.review import findings
from euchre_sim.analysis.review.findings import DealFindings, Findings, GameFindings, PlacedDecision, PlayerFindings
from euchre_sim.analysis.review.reviewing import SLACK
from euchre_sim.display.advice import TOTAL_POINTS_NOTE
from euchre_sim.display.document import NARROW, Block, Table, Text
from euchre_sim.display.wording import SUIT_SYMBOLS, card, cards, counted, listed, percent, rules_in_words
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.scoring import TRICKS, TRICKS_TO_MAKE
from euchre_sim.engine.seats import team_of
from euchre_sim.formats.counts import score_text
from euchre_sim.stats.estimates import Estimate

_KINDS_SHOWN = 3
_PARTS = {"cards": "Cards dealt", "decisions": "Own decisions", "luck": "Other luck"}


def review_blocks(found: Findings) -> list[Block]:
    """One game in full. Of a season, the players and the faults, which leaves its games to the page and the JSON."""
    if len(found.games) == 1:
        return [Text(found.games[0].title, "heading"), *game_blocks(found.games[0]), *player_blocks(found)]
    faults = [Text(f"{game.title}: {fault}", "warning") for game in found.games for fault in _faults(game)]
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
        f"Deal {deal.deal}. {_contract(game, deal)} could have been made: with all cards face up, it takes "
        f"{deal.open_tricks} tricks against any defence."
    )


def player_blocks(found: Findings) -> list[Block]:
    """The table of players, what sets them apart, and the method."""
    skipped, several = [Text(f"Skipped. {each.reason}", "warning") for each in found.skipped], len(found.games) > 1
    if found.costliest is None:
        return [_players(found), *skipped] if several else [*skipped]
    kinds = [
        [row.name if place == 0 else "", each.kind, str(each.mistakes), _figure(each.cost)]
        for row in _in_order(found)
        for place, each in enumerate((row.kinds or [])[:_KINDS_SHOWN])
    ]
    table = Table(["Player", "Kind", "Mistakes", "Points lost"], kinds, "Costliest kinds of mistake", labels=2)
    method = (
        f"Each decision was valued from what its player could know, with the rest played by {stand_ins(found)}. "
        f"A mistake surely cost more than {SLACK} points, or their worth at that score"
        f"{', and at a club table too' if found.club else ''}, allowing for the "
        f"{counted(len(findings.decisions_in(found.games)), 'decision')} looked at. Intervals are 95%. "
        "Only that of 100 decisions allows for the luck of the deals, so compare players by it."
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


def _contract(game: GameFindings, deal: DealFindings) -> str:
    if deal.maker is None or deal.trump is None:
        return ""
    alone = " alone, v. 1" if deal.lone_defender is not None else " alone" if deal.alone else ""
    return f"{game.players[deal.maker]} {SUIT_SYMBOLS[deal.trump]}{alone}"


def _outcome(deal: DealFindings) -> str:
    if words := [fault.kind.removesuffix("_cards") for fault in deal.faults if fault.kind != "illegal_bid"]:
        return words[0]
    if deal.maker is None:
        return "thrown in"
    if deal.maker_tricks is None:
        return "scored" if deal.points[team_of(deal.maker)] else "euchred"
    return "march" if deal.maker_tricks == TRICKS else "made" if deal.maker_tricks >= TRICKS_TO_MAKE else "euchred"


def _decisions(decisions: Sequence[PlacedDecision], title: str, *, with_deal: bool = True) -> Table:
    def cells(each: PlacedDecision) -> dict[str, str | None]:
        moments = {Decision.BID: f"round {each.round}", Decision.PLAY: f"trick {each.trick}"}
        when, win = moments.get(each.decision) or each.decision.replace("_", " "), each.win_cost
        is_beaten = each.best != each.choice
        return {
            "Deal" if with_deal else "When": f"{each.deal}, {when}" if with_deal else when,
            "Player": each.name,
            "Held": cards(each.hand) + (" ?" if each.discard_unknown and each.decision == Decision.BID else ""),
            "Chose": _choice(each.choice, each.decision),
            "Better": _choice(each.best, each.decision) if is_beaten else "",
            "Points\nlost": _figure(each.own_cost or each.cost) if is_beaten else "",
            "Win chance\nlost": f"{win.value:.1%} ± {100 * win.margin:.1f}" * is_beaten if win else None,
        }

    marked = [] if with_deal else [row for row, each in enumerate(decisions) if each.mistake]
    return Table.of(list(map(cells, decisions)), title, labels=5, marked=marked)


def _figure(estimate: Estimate, decimals: int = 2, sign: str = "") -> str:
    """With a fixed number of decimals, so that a column can be read down."""
    return f"{estimate.value:{sign}z.{decimals}f} ± {estimate.margin:.{decimals}f}"


def _choice(choice: str, decision: Decision) -> str:
    if choice in ("pass", "alone"):
        return choice
    return SUIT_SYMBOLS[choice[0]] + choice[1:] if decision == Decision.BID else cards(choice.split())


def _deals(game: GameFindings) -> Table:
    rows = [
        {
            "Deal": str(deal.deal),
            "Dealer": game.players[deal.dealer],
            "Maker": _contract(game, deal),
            "Result": _outcome(deal),
            "Points": score_text(deal.points),
            "Score": score_text(deal.score),
            "Win chance": percent(deal.win) if deal.win else None,
        }
        for deal in game.deals
    ]
    start = f" and starting from {score_text(game.initial_score)}" if any(game.initial_score) else ""
    return Table.of(rows, f"Deal by deal, with {team_name(game, 0)} first{start}", labels=4)


def _split(game: GameFindings, split: Sequence[findings.Split]) -> Table:
    rows = [[words, *(_figure(team[part], sign="+") for team in split)] for part, words in _PARTS.items()]
    if any(team.faults for team in split):
        rows.append(["Reneges", *(f"{team.faults:+}" for team in split)])
    rows.append(["Result", *(f"{team.result:+}" for team in split)])
    columns = ["", team_name(game, 0), team_name(game, 1)]
    return Table(columns, rows, "Luck or play, in net points", marked=[len(rows) - 1])


def _costliest(game: GameFindings) -> list[Block]:
    every = findings.decisions_in([game])
    few = len(every) <= findings.MAX_LISTED
    shown = sorted(every, key=lambda each: -float(each.points_lost)) if few else findings.costliest([game])
    mistakes, others = ([each for each in shown if each.mistake is wanted] for wanted in (True, False))
    blocks: list[Block] = [_decisions(mistakes, "Mistakes") if mistakes else Text(_no_mistake(game), "verdict")]
    title = "Costly perhaps, but not clearly mistakes"
    if others:
        blocks.append(_decisions(others, "Not mistakes. A blank means that nothing did better." if few else title))
    if any(each.discard_unknown for each in shown):
        text = "Where a dealer's discard is not recorded, a mistake is one whichever card that was."
        blocks.append(Text(text, "note"))
    if any(each.cost.side_of(0) < 0 for each in shown):
        blocks.append(Text("Points lost are below zero where a choice gained points but risked the game.", "note"))
    assumed = dict.fromkeys(f"Deal {each.deal}. {words}" for each in shown for words in each.assumptions)
    left_out = [note for deal in game.deals for note in _not_valued(deal)]
    return [*blocks, *(Text(words, "note") for words in assumed), *_unvalued(game), *left_out]


def _unvalued(game: GameFindings) -> list[Block]:
    deals: dict[tuple[int, str], list[str]] = {}
    for deal in game.deals:
        for each in deal.unvalued or ():
            deals.setdefault((each.player, each.needs), []).append(str(deal.deal))
    rows = [[game.players[player], needs, ", ".join(each)] for (player, needs), each in sorted(deals.items())]
    return [Table(["Player", "The record needs", "Deals"], rows, "Decisions not valued", labels=3)] if rows else []


def _no_mistake(game: GameFindings) -> str:
    if not (valued := len(findings.decisions_in([game]))):
        return "No decision could be valued."
    if any(deal.not_valued or deal.unvalued for deal in game.deals):
        return f"Of {counted(valued, 'decision')} that could be valued, none is clearly a mistake."
    return "No clear mistakes."


def _not_valued(deal: DealFindings) -> list[Block]:
    why = f"Deal {deal.deal}. Nothing was valued, because {deal.not_valued}."
    return [Text(why, "note")] if deal.not_valued else []


def _players(found: Findings) -> Table:
    reneged, several = any(row.reneges for row in found.players), len(found.games) > 1

    def cells(row: PlayerFindings) -> dict[str, str | None]:
        season = {"Won": f"{row.wins} of {row.games}", "Points": str(row.points), "Net\npoints": f"{row.result:+}"}
        per_100 = row.cost_per_100 or Estimate()
        lost = _figure(per_100, 1) if per_100.margin <= float(per_100) else "too few deals"
        return {
            "Player": row.name,
            **(season if several else {}),
            "Team's\ncards": _figure(row.cards, 1, "+") if several and row.cards else None,
            "Reneges": str(row.reneges) if reneged else None,
            "Mistakes in\ndecisions": f"{row.mistakes} in {row.decisions}" if row.cost else None,
            "Points\nlost": _figure(row.cost) if row.cost and not several else None,  # players' games differ in number
            "Lost in 100\ndecisions": lost if row.cost else None,
        }

    title = f"Standings after {counted(len(found.games), 'game')}" if several else "By player"
    return Table.of(list(map(cells, _in_order(found))), title, width=NARROW)


def _in_order(found: Findings) -> list[PlayerFindings]:
    """By seat, or over several games by wins and then points."""
    on_points = all(game.rules.hands_per_game for game in found.games)  # as tournaments of fixed deals are
    standings = sorted(found.players, key=lambda row: (0 if on_points else -row.wins, -row.points))
    return standings if len(found.games) > 1 else found.players


def deal_details(game: GameFindings, deal: DealFindings) -> tuple[str, list[Block]]:
    """For the page: a line on the deal, and the cards and decisions that open under it."""
    decisions = findings.decisions_in([GameFindings.of(game, deals=[deal])])
    mistakes = sum(each.mistake for each in decisions)
    parts = _contract(game, deal), _outcome(deal), counted(mistakes, "mistake") if mistakes else ""
    upcard = card(deal.upcard) if deal.upcard else "an unknown card"
    blocks: list[Block] = [Text(f"{game.players[deal.dealer]} dealt, and turned up {upcard}.")]
    blocks += [Text(fault.message, "warning") for fault in deal.faults]
    if any(deal.hands):
        blocks.append(_cards_table(game, deal))
    if decisions:
        blocks.append(_decisions(decisions, "Decisions, with mistakes in bold", with_deal=False))
    return f"Deal {deal.deal}: {', '.join(filter(None, parts))}", blocks + _not_valued(deal)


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
    is_cut = tricks and not deal.faults and (len(tricks) < TRICKS or len(tricks[-1]) < len(tricks[0]))
    return Table(columns, rows, "The play, up to the first forgotten card" if is_cut else "", labels=len(columns))
