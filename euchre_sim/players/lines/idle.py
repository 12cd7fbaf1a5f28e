"""Finding the lines that can never act."""

from collections.abc import Iterator, Sequence

import numpy as np

from euchre_sim.engine.bits import Small
from euchre_sim.engine.rules import Rules
from euchre_sim.players.facts import SCORE_FACTS, Moment
from euchre_sim.players.lines.bidding import NO_LINE, first_fitting
from euchre_sim.players.lines.leading import LEAD_CARDS
from euchre_sim.players.lines.text import Line
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.settings import NO_SCORE
from euchre_sim.players.situations import Situations, situations

_NOT_OPEN = {"bid": "the rules forbid that bid wherever it fits", "lead": "no hand that fits it holds such a card"}


def idle_lines(
    moment: Moment, lines: Sequence[Line], tables: Sequence[Rules], counter: PointCount, *, in_games: bool
) -> Iterator[tuple[Line, str]]:
    """Each with the reason."""
    reasons = dict.fromkeys(range(len(lines)), "no hand fits it under these rules")
    names = {name for line in lines for name in line.names}
    for each in (each for rules in tables for each in situations(moment, names, rules, counter, in_games=in_games)):
        first = _first(moment, lines[: max(reasons, default=-1) + 1], each)
        for place in np.flatnonzero(np.bincount(first)).tolist():
            reasons.pop(place, None)
        if not reasons:
            return
        for place in [place for place in reasons if not reasons[place].startswith("earlier")]:
            if len(rows := np.flatnonzero(_first(moment, [lines[place]], each) != NO_LINE)):
                reasons[place] = f"earlier lines, such as {lines[first[rows[0]]].text!r}, take every hand that it fits"
            elif np.any(lines[place].fits(each.value_of)):
                reasons[place] = _NOT_OPEN[moment]
    for place, reason in reasons.items():
        yield lines[place], NO_SCORE if SCORE_FACTS.intersection(lines[place].names) and not in_games else reason


def _first(moment: Moment, lines: Sequence[Line], each: Situations) -> Small:
    if moment == "bid":
        return first_fitting(lines, each.value_of, each.legal)
    first = np.full(len(each.held), NO_LINE, np.uint8)
    for place, line in reversed(list(enumerate(lines))):
        if (fitting := line.fits(each.value_of)).any():
            first[fitting & (LEAD_CARDS[line.action](each.held) != 0)] = place
    return first
