"""Numbers, cards and rules in the words that results use."""

from collections.abc import Iterable

from euchre_sim.engine.rules import ABOUT, Rules
from euchre_sim.engine.seats import DEALER
from euchre_sim.formats.card_text import SUIT_NAMES
from euchre_sim.formats.plain_text import capitalised as capitalised
from euchre_sim.formats.plain_text import listed as listed
from euchre_sim.stats.estimates import NO_ESTIMATE, Estimate, decimals_for

SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def number(estimate: Estimate) -> str:
    return str(estimate)


def points(estimate: Estimate) -> str:
    """A signed estimate: `+0.123 ± 0.004`."""
    text = str(estimate)
    return f"+{text}" if text[0].isdigit() else text


def percent(estimate: Estimate, *, signed: bool = False) -> str:
    """A share: `12.3% ± 0.4`, or `0.0% (0.0 to 3.7)` where the interval is lopsided."""
    if estimate.value is None or estimate.low is None or estimate.high is None:
        return NO_ESTIMATE
    value, low, high, margin = (100 * share for share in (estimate.value, estimate.low, estimate.high, estimate.margin))
    decimals = decimals_for(margin, least=1, most=3)
    text = f"{value:{'+' if signed else ''}z.{decimals}f}%"
    if abs((low + high) / 2 - value) > max(margin / 5, 10**-decimals / 2):
        return f"{text} ({low:.{decimals}f} to {high:.{decimals}f})"
    return f"{text} ± {margin:.{decimals}f}"


def counted(count: int, noun: str) -> str:
    """A count with its noun: `1 hand`, `2,000 hands`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def card(name: str) -> str:
    """A card's name for people: `TH` as `10♥`."""
    return "Benny" if name == "BB" else name[0].replace("T", "10") + SUIT_SYMBOLS[name[1]]


def cards(names: Iterable[str]) -> str:
    return " ".join(map(card, names))


def bid_in_words(bid: str, round_: int, seat: int) -> str:
    """A bid for people: `H alone` as `order hearts alone`."""
    verb = "call" if round_ == 2 else "pick up" if seat == DEALER else "order"
    return bid if bid == "pass" else f"{verb} {SUIT_NAMES[bid[0]]}{bid[1:]}"


def house_rules(rules: Rules) -> dict[str, str]:
    """Each rule of a hand that is not as usual, and its words."""
    usual = Rules()
    changed = [name for name in ABOUT if getattr(rules, name) != getattr(usual, name) and not ABOUT[name].games_only]
    return {name: ABOUT[name].words.format(getattr(rules, name)) for name in changed}


def rules_in_words(rules: Rules, *, games: bool = False) -> str:
    """The rules as a phrase: `no house rules`, or `stick the dealer, Benny; games to 10`."""
    words = ", ".join(house_rules(rules).values()) or "no house rules"
    if not games:
        return words
    length = f"of {counted(rules.hands_per_game, 'hand')}" if rules.hands_per_game else f"to {rules.game_to}"
    return f"{words}; games {length}" + (", low cut deals first" if rules.first_dealer == "low-cut" else "")
