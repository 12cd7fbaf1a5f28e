"""Who played, under which rules and how often: the words that head a result and caption its plot."""

from euchre_sim.analysis.experiments.plan import Experiment
from euchre_sim.display.document import Text
from euchre_sim.display.summary import given_deals_text
from euchre_sim.display.wording import counted, listed, number, percent, points, rules_in_words
from euchre_sim.stats.estimates import Estimate


def stake_text(findings: Experiment, estimate: Estimate, *, is_gap: bool = False) -> str:
    return percent(estimate, signed=is_gap) if findings.games else points(estimate)


def gap_words(findings: Experiment, gap: Estimate) -> str:
    """A gap's size and unit, without its sign."""
    size = -gap if (gap.value or 0) < 0 else gap
    return f"{percent(size)} of games" if findings.games else f"{number(size)} points a hand"


def circumstances(findings: Experiment, each: str = "", hands: int | None = None) -> str:
    """A caption: `standard against fitz, with standard card play; no house rules; 1,000,000 hands a pair; seed 0.`"""
    entrants = findings.strategies
    players = {entrant.play for entrant in entrants}
    names = [entrant.strategy + (f" ({entrant.play} card play)" if len(players) > 1 else "") for entrant in entrants]
    if findings.partner and findings.partner != entrants[0]:
        names[0] += f" and {findings.partner.strategy}"
    who = " against ".join(names) if len(names) == 2 else listed(names)
    if len(players) == 1:
        who += f", with {players.pop()} card play"
    games = findings.games
    count = counted(games.count, "game") if games else counted(hands or findings.hands, "hand")
    start = " from {}-{}".format(*games.score) if games and any(games.score) else ""
    rules = rules_in_words(findings.rules, games=bool(games))
    return f"{who}; {rules}; {count}{start}{each}; seed {findings.seed}.{given_deals_text(findings.given_deals)}"


def opening(findings: Experiment, title: str, about: str) -> list[Text]:
    unfinished = [] if findings.finished else [Text("Unfinished: these are the figures so far.", "warning")]
    return [Text(title, "heading"), Text(about, "note"), *unfinished]
