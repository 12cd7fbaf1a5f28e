"""Who played, under which rules and how often: the words that head a result and caption its plot."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from euchre_sim.display.document import Text
from euchre_sim.display.wording import counted, number, percent, points, rules_in_words
from euchre_sim.stats.estimates import Estimate

Findings: TypeAlias = Mapping[str, Any]


def in_games(findings: Findings) -> bool:
    return "games" in findings


def stake(findings: Findings) -> str:
    """The key of what strategies are judged by."""
    return "win_rate" if in_games(findings) else "net_points"


def stake_text(findings: Findings, estimate: Estimate, *, is_gap: bool = False) -> str:
    return percent(estimate, signed=is_gap) if in_games(findings) else points(estimate)


def gap_words(findings: Findings, gap: Estimate) -> str:
    """Its size, without a sign."""
    size = -gap if (gap.value or 0) < 0 else gap
    return f"{percent(size)} of games" if in_games(findings) else f"{number(size)} points a hand"


def listed(words: Sequence[str]) -> str:
    """`a`, `a and b`, `a, b and c`."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def circumstances(findings: Findings, each: str = "", hands: str = "hands") -> str:
    """`standard against fitz, with standard card play; no house rules; 1,000,000 hands a pair; seed 0.`"""
    entrants = findings["strategies"]
    players = {entrant["play"] for entrant in entrants}
    names = [
        entrant["strategy"] + (f" ({entrant['play']} card play)" if len(players) > 1 else "") for entrant in entrants
    ]
    who = " against ".join(names) if len(names) == 2 else listed(names)
    if len(players) == 1:
        who += f", with {players.pop()} card play"
    games = findings.get("games")
    count = counted(games["count"], "game") if games else counted(findings[hands], "hand")
    start = " from {}-{}".format(*games["score"]) if games and any(games["score"]) else ""
    rules = rules_in_words(findings["rules"], games=bool(games))
    return f"{who}; {rules}; {count}{start}{each}; seed {findings['seed']}."


def opening(findings: Findings, title: str, about: str) -> list[Text]:
    unfinished = [] if findings["finished"] else [Text("Unfinished: these are the figures so far.", "warning")]
    return [Text(title, "heading"), Text(about, "note"), *unfinished]
