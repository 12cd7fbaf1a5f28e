"""A review of recorded games, for people to read."""

from collections.abc import Callable, Sequence

from euchre_sim.analysis.review.costs import SLACK
from euchre_sim.analysis.review.findings import Found, costliest, decisions_in
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.wording import SUIT_SYMBOLS, card, counted, number, percent, points, rules_in_words
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.scoring import TRICKS, TRICKS_TO_MAKE

_FAULT_WORDS = {"misdeal": "misdeal", "renege": "renege", "unfinished": "unfinished", "unknown_cards": "unknown"}
_PARTS = {"cards": "Cards dealt", "decisions": "Own decisions", "luck": "Other luck"}


def review_blocks(found: Found) -> list[Block]:
    games = [block for game in found["games"] for block in (Text(game["title"], "heading"), *game_blocks(game))]
    return [*games, *closing_blocks(found)]


def game_blocks(game: Found) -> list[Block]:
    faults = [f"Deal {deal['deal']}. {fault['message']}" for deal in game["deals"] for fault in deal["faults"]]
    return [
        Text(verdict(game), "verdict"),
        Text(f"Rules: {rules_in_words(game['rules'], games=True)}.", "note"),
        *([_deals(game)] if game["deals"] else []),
        *(Text(message, "warning") for message in (*faults, *game["warnings"])),
        *([_split(game), *_costliest(game)] if "split" in game else []),
    ]


def closing_blocks(found: Found) -> list[Block]:
    players: list[Block] = [_players(found)] if "costliest" in found or len(found["games"]) > 1 else []
    if "costliest" not in found:
        return players
    method = (
        f"Each decision was valued from what its player could know, with the rest played by {stand_ins(found)}. "
        f"Intervals are 95%. A mistake surely cost more than {SLACK} points, or their worth at that score, allowing "
        f"for the {counted(len(decisions_in(found['games'])), 'decision')} looked at. A player whose cards the record "
        "does not show is not judged."
    )
    return [*players, Text(method, "note")]


def stand_ins(found: Found) -> str:
    names = [
        team["strategy"] if team["strategy"] == team["play"] else f"{team['strategy']} ({team['play']} card play)"
        for team in found["teams"].values()
    ]
    return " and ".join(dict.fromkeys(names))


def team_name(game: Found, team: int) -> str:
    return " and ".join(game["players"][team::2])


def verdict(game: Found) -> str:
    first, second = game["final_score"]
    if game["winner"] is not None and game["deals"] and not game["deals"][-1]["after_the_end"]:
        winner = game["winner"]
        return (
            f"{team_name(game, winner)} beat {team_name(game, 1 - winner)} {max(first, second)}-{min(first, second)}."
        )
    ending = "." if game["finished"] else ", with the game not over."
    return f"{team_name(game, 0)} {first}, {team_name(game, 1)} {second}{ending}"


def contract_in_words(game: Found, deal: Found) -> str:
    if deal["maker"] is None:
        return ""
    alone = " alone, v. 1" if deal["lone_defender"] is not None else " alone" if deal["alone"] else ""
    return f"{game['players'][deal['maker']]} {SUIT_SYMBOLS[deal['trump']]}{alone}"


def outcome_in_words(deal: Found) -> str:
    if words := [_FAULT_WORDS[fault["kind"]] for fault in deal["faults"] if fault["kind"] in _FAULT_WORDS]:
        return words[0]
    if deal["maker"] is None:
        return "thrown in"
    if deal["maker_tricks"] is None:
        return "scored" if deal["points"][deal["maker"] % 2] else "euchred"
    return (
        "march" if deal["maker_tricks"] == TRICKS else "made" if deal["maker_tricks"] >= TRICKS_TO_MAKE else "euchred"
    )


def cards(names: Sequence[str]) -> str:
    return " ".join(map(card, names))


def decisions_table(decisions: Sequence[Found], title: str, *, with_deal: bool = True) -> Table:
    scored = any(each["win_cost"] for each in decisions)
    rows = [
        [
            f"{each['deal']}, {_moment(each)}" if with_deal else _moment(each),
            each["name"],
            cards(each["hand"]) + " ?" * (each["discard_unknown"] and each["decision"] == Decision.BID),
            _choice(each["choice"], each["decision"]),
            *_loss(each, scored=scored),
        ]
        for each in decisions
    ]
    columns = ["Deal" if with_deal else "When", "Player", "Held", "Chose", "Better", "Points\nlost"]
    marked = [] if with_deal else [row for row, each in enumerate(decisions) if each["mistake"]]
    return Table(columns + ["Win chance\nlost"] * scored, rows, title, labels=5, marked=marked)


def _loss(decision: Found, *, scored: bool) -> list[str]:
    """Empty unless the other choice did better on the fresh sample too."""
    if ((decision["win_cost"] or decision["cost"]).value or 0) <= 0:
        return [""] * (2 + scored)
    cost, win = decision["cost"], decision["win_cost"]
    chance = f"{win.value:.1%} ± {100 * win.margin:.1f}" if win else ""
    return [
        _choice(decision["best"], decision["decision"]),
        f"{cost.value:.2f} ± {cost.margin:.2f}",
        *[chance] * scored,
    ]


def _moment(decision: Found) -> str:
    words = {Decision.BID: f"round {decision['round']}", Decision.PLAY: f"trick {decision['trick']}"}
    return words.get(decision["decision"]) or str(decision["decision"]).replace("_", " ")


def _choice(choice: str, decision: Decision) -> str:
    if choice in ("pass", "alone"):
        return choice
    return SUIT_SYMBOLS[choice[0]] + choice[1:] if decision == Decision.BID else cards(choice.split())


def _deals(game: Found) -> Table:
    has_chances = "initial_win" in game
    rows = [
        [
            str(deal["deal"]),
            game["players"][deal["dealer"]],
            contract_in_words(game, deal),
            outcome_in_words(deal),
            "{}-{}".format(*deal["points"]),
            "{}-{}".format(*deal["score"]),
            *([percent(deal["win"])] if has_chances else []),
        ]
        for deal in game["deals"]
    ]
    columns = ["Deal", "Dealer", "Maker", "Result", "Points", "Score", *(["Win chance"] if has_chances else [])]
    start = " and starting from {}-{}".format(*game["initial_score"]) if any(game["initial_score"]) else ""
    return Table(columns, rows, f"Deal by deal, with {team_name(game, 0)} first{start}", labels=4)


def _split(game: Found) -> Table:
    split = game["split"]
    rows = [[words, *(points(team[part]) for team in split)] for part, words in _PARTS.items()]
    if any(team["faults"] for team in split):
        rows.append(["Reneges", *(f"{team['faults']:+}" for team in split)])
    rows.append(["Result", *(f"{team['result']:+}" for team in split)])
    return Table(
        ["", team_name(game, 0), team_name(game, 1)], rows, "Luck or play, in net points", marked=[len(rows) - 1]
    )


def _costliest(game: Found) -> list[Block]:
    listed = costliest([game])
    mistakes, others = ([each for each in listed if each["mistake"] is wanted] for wanted in (True, False))
    blocks: list[Block] = [decisions_table(mistakes, "Mistakes") if mistakes else Text("No clear mistakes.", "verdict")]
    if others:
        blocks.append(decisions_table(others, "Costly perhaps, but not clearly mistakes"))
    if any(each["discard_unknown"] for each in listed):
        text = "Where a dealer's discard is not recorded, a mistake is one whichever card that was."
        blocks.append(Text(text, "note"))
    if any(each["cost"].side_of(0) < 0 for each in listed):
        blocks.append(Text("Points lost are below zero where a choice gained points but risked the game.", "note"))
    assumed = dict.fromkeys(f"Deal {each['deal']}. {words}" for each in listed for words in each["assumptions"])
    return [*blocks, *(Text(words, "note") for words in assumed)]


def _players(found: Found) -> Table:
    several, valued = len(found["games"]) > 1, "costliest" in found
    cells: dict[str, tuple[bool, Callable[[Found], str]]] = {
        "Won": (several, lambda row: f"{row['wins']} of {row['games']}"),
        "Net\npoints": (several, lambda row: f"{row['result']:+}"),
        "Team's\ncards": (several and valued, lambda row: points(row["cards"])),
        "Reneges": (any(row["reneges"] for row in found["players"]), lambda row: str(row["reneges"])),
        "Decisions": (valued, lambda row: str(row["decisions"])),
        "Mistakes": (valued, lambda row: str(row["mistakes"])),
        "Points\nlost": (valued, lambda row: number(row["cost"])),
    }
    shown = {column: cell for column, (wanted, cell) in cells.items() if wanted}
    rows = [[row["name"], *(cell(row) for cell in shown.values())] for row in found["players"]]
    return Table(["Player", *shown], rows, "By player")
