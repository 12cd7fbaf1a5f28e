"""Numbers, cards and rules in the words that results use."""

import math

from euchre_sim.engine.rules import ABOUT, HOUSE_RULES, Rules
from euchre_sim.stats.estimates import Estimate

NO_ESTIMATE = "–"
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
RULE_NAMES = {rule: ABOUT[rule].words for rule in HOUSE_RULES}


def number(estimate: Estimate, *, signed: bool = False) -> str:
    """`0.123 ± 0.004`, with as many decimals as the interval supports."""
    if estimate.value is None:
        return NO_ESTIMATE
    decimals = _decimals(estimate.margin, least=2, most=5)
    return f"{estimate.value:{'+' if signed else ''}z.{decimals}f} ± {estimate.margin:.{decimals}f}"


def points(estimate: Estimate) -> str:
    """`+0.123 ± 0.004`."""
    return number(estimate, signed=True)


def percent(estimate: Estimate, *, signed: bool = False) -> str:
    """`12.3% ± 0.4`, or `0.0% (0.0 to 3.7)` where the interval is lopsided."""
    if estimate.value is None or estimate.low is None or estimate.high is None:
        return NO_ESTIMATE
    value, low, high, margin = (100 * share for share in (estimate.value, estimate.low, estimate.high, estimate.margin))
    decimals = _decimals(margin, least=1, most=3)
    text = f"{value:{'+' if signed else ''}z.{decimals}f}%"
    if abs((low + high) / 2 - value) > max(margin / 5, 10**-decimals / 2):
        return f"{text} ({low:.{decimals}f} to {high:.{decimals}f})"
    return f"{text} ± {margin:.{decimals}f}"


def _decimals(margin: float, least: int, most: int) -> int:
    """Enough to show the margin's first digit, and its second too if the first is a 1 or a 2."""
    return min(max(math.ceil(-math.log10(margin / 3)), least), most) if margin > 0 else least


def counted(count: int, noun: str) -> str:
    """`1 hand`, `2,000 hands`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def card(name: str) -> str:
    """`TH` as `10♥`."""
    return "Benny" if name == "BB" else name[0].replace("T", "10") + SUIT_SYMBOLS[name[1]]


def rules_in_words(rules: Rules, *, games: bool = False) -> str:
    """`no house rules`, or `stick the dealer, Benny; games to 10`."""
    usual = Rules()
    changes = [name for rule, name in RULE_NAMES.items() if getattr(rules, rule)]
    if rules.lone_march_points != usual.lone_march_points:
        changes.append(f"{rules.lone_march_points} for a lone march")
    if rules.loner_euchred_points != usual.loner_euchred_points:
        changes.append(f"{rules.loner_euchred_points} for euchring a loner")
    words = ", ".join(changes) or "no house rules"
    if not games:
        return words
    length = f"of {counted(rules.hands_per_game, 'hand')}" if rules.hands_per_game else f"to {rules.game_to}"
    return f"{words}; games {length}" + (", low cut deals first" if rules.first_dealer == "low-cut" else "")
