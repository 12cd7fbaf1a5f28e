"""Who played, under which rules and how often: the words that head a result and caption its plot."""

from collections.abc import Sequence

from euchre_sim.analysis.experiments.plan import Experiment
from euchre_sim.analysis.matchup import About
from euchre_sim.analysis.summary import Entrant
from euchre_sim.display.document import Text
from euchre_sim.display.summary import given_deals_text
from euchre_sim.display.wording import counted, listed, number, percent, points, rules_in_words
from euchre_sim.formats.counts import score_text
from euchre_sim.stats.estimates import Estimate


def who_played(found: About) -> str:
    """`standard with fitz against expert, with expert card play; no house rules`."""
    who = _who([found.teams["a"], found.teams["b"]], found.teams.get("partner"))
    return f"{who}; {rules_in_words(found.rules, games=found.score is not None)}"


def _who(entrants: Sequence[Entrant], partner: Entrant | None) -> str:
    """The strategies, with the first one's partner beside it. Card play that they all share is named once."""
    everyone = [*entrants, *filter(None, [partner])]
    plays = {each.play for each in everyone}
    names = [each.strategy + f" ({each.play} card play)" * (len(plays) > 1) for each in everyone]
    if partner:
        names = [f"{names[0]} and {names[-1]}", *names[1:-1]]
    who = " against ".join(names) if len(names) == 2 else listed(names)
    return f"{who}, with {plays.pop()} card play" if len(plays) == 1 else who


def at_score(found: About) -> str:
    """` at 8-9`, or nothing without a score."""
    return "" if found.score is None else f" at {score_text(found.score)}"


def stake_text(findings: Experiment, estimate: Estimate, *, is_gap: bool = False) -> str:
    return percent(estimate, signed=is_gap) if findings.games else points(estimate)


def gap_words(findings: Experiment, gap: Estimate) -> str:
    """A gap's size and unit, without its sign."""
    size = -gap if (gap.value or 0) < 0 else gap
    return f"{percent(size)} of games" if findings.games else f"{number(size)} points a hand"


def circumstances(findings: Experiment, each: str = "", hands: int | None = None) -> str:
    """A caption: `standard against fitz, with standard card play; no house rules; 1,000,000 hands a pair; seed 0.`"""
    games, partner = findings.games, findings.partner
    who = _who(findings.strategies, None if partner == findings.strategies[0] else partner)
    count = counted(games.count, "game") if games else counted(hands or findings.hands, "hand")
    start = f" from {score_text(games.score)}" if games and any(games.score) else ""
    rules = rules_in_words(findings.rules, games=bool(games))
    return f"{who}; {rules}; {count}{start}{each}; seed {findings.seed}.{given_deals_text(findings.given_deals)}"


def opening(findings: Experiment, title: str, about: str) -> list[Text]:
    unfinished = [] if findings.finished else [Text("Unfinished: these are the figures so far.", "warning")]
    return [Text(title, "heading"), Text(about, "note"), *unfinished]
