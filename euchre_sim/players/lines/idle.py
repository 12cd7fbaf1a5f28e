"""Finding the lines that never act: by trying every hand where that can be done, and else by sampling."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np

from euchre_sim.engine.bits import Flags
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.views import PlayView
from euchre_sim.players.card_kinds import CARD_KINDS, LEAD_KINDS
from euchre_sim.players.facts import SCORE_FACTS, Facts, Moment
from euchre_sim.players.lines.policies import bits_of
from euchre_sim.players.lines.text import Line
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.settings import NO_SCORE
from euchre_sim.players.situations import Situations, can_enumerate, sample_views, situations

_SAMPLES = (1_000, 24_000)  # deals for each table of players; the first usually shows that every line acts
_PLAYERS = ("standard", "random:play=random")  # one reaches the strong contracts, and the other the strange ones
_NO_SUCH_BID, _NO_SUCH_CARD = "the rules forbid that bid wherever it fits", "no hand that fits it may play such a card"

# A batch of decisions: the value of each fact, and where a line's bid or kind of card is legal.
_Cases: TypeAlias = tuple[Callable[[str], Any], Callable[[Line], Flags]]


def idle_lines(
    moment: Moment, lines: Sequence[Line], tables: Sequence[Rules], counter: PointCount, *, in_games: bool
) -> Iterator[tuple[Line, str]]:
    """Each line that never acts, with the reason."""
    names = {name for line in lines for name in line.names}
    batches: Iterator[_Cases]
    if can_enumerate(moment, names) and (moment == "bid" or all(line.action in LEAD_KINDS for line in lines)):
        found = (each for rules in tables for each in situations(moment, names, rules, counter, in_games=in_games))
        batches, scope = (_enumerated(moment, each) for each in found), ""
    else:
        batches = _sampled(moment, tables, counter, in_games=in_games)
        scope = f"at any choice of cards in {sum(_SAMPLES) * len(_PLAYERS):,} sampled deals, "
    for number, reason in _idle(lines, batches).items():
        needs_score = SCORE_FACTS.intersection(lines[number].names) and not in_games
        yield lines[number], NO_SCORE if needs_score else scope + reason


def _idle(lines: Sequence[Line], batches: Iterator[_Cases]) -> dict[int, str]:
    """By each idle line's number, the nearest that it came to acting."""
    reasons = dict.fromkeys(range(len(lines)), "no hand fits it under these rules")
    for value_of, is_open in batches:
        taken: Any = np.False_
        taken_from_loners: Any = np.False_
        earlier: list[Any] = []
        for number, line in enumerate(lines[: max(reasons) + 1]):
            fitting = line.fits(value_of)
            acts = fitting & is_open(line) if fitting.any() else np.False_
            if number in reasons and (acts & ~(taken_from_loners if line.alone else taken)).any():
                del reasons[number]
            elif number in reasons and not reasons[number].startswith("earlier"):
                if acts.any():
                    rival = next(other for other, rows in zip(lines, earlier, strict=False) if (rows & acts).any())
                    reasons[number] = f"earlier lines, such as {rival.text!r}, take every hand that it fits"
                elif fitting.any():
                    reasons[number] = _NO_SUCH_BID if line.moment == "bid" else _NO_SUCH_CARD
            earlier.append(acts)
            taken = taken | acts
            taken_from_loners = taken_from_loners if line.keeps_loners else taken_from_loners | acts
        if not reasons:
            break
    return reasons


def _enumerated(moment: Moment, each: Situations) -> _Cases:
    if moment == "bid":
        return each.value_of, lambda line: each.legal & bits_of(line) != 0
    return each.value_of, lambda line: LEAD_KINDS[line.action].pick(each.held) != 0


def _names_a_card(view: PlayView, line: Line) -> Any:
    return CARD_KINDS[line.action].candidates(view) != 0


def _sampled(moment: Moment, tables: Sequence[Rules], counter: PointCount, *, in_games: bool) -> Iterator[_Cases]:
    wanted = Decision.DISCARD if moment == "discard" else Decision.PLAY
    for deals, name, rules in itertools.product(_SAMPLES, _PLAYERS, tables):
        for view in sample_views(deals, load_strategy(name), rules, in_games=in_games):
            if isinstance(view, PlayView) and view.decision is wanted:
                yield Facts.at_card(view, counter).value, functools.partial(_names_a_card, view)
                if moment != "play":
                    break
