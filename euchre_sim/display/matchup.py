"""Who played, under which rules and at what score, in a sentence."""

from euchre_sim.analysis.matchup import About
from euchre_sim.display.wording import rules_in_words
from euchre_sim.formats.counts import score_text


def who_played(found: About) -> str:
    """`standard with fitz against expert, with expert card play; no house rules`."""
    teams = found.teams
    plays = {team.play for team in teams.values()}
    names = {
        key: team.strategy if len(plays) == 1 else f"{team.strategy} ({team.play} card play)"
        for key, team in teams.items()
    }
    ours = f"{names['a']} and {names['partner']}" if "partner" in names else names["a"]
    play = f", with {plays.pop()} card play" if len(plays) == 1 else ""
    return f"{ours} against {names['b']}{play}; {rules_in_words(found.rules, games=found.score is not None)}"


def at_score(found: About) -> str:
    """` at 8-9`, or nothing without a score."""
    return "" if found.score is None else f" at {score_text(found.score)}"
