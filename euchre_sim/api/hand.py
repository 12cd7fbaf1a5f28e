"""`hand`: what should I do now?"""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

from threadpoolctl import threadpool_limits

from euchre_sim.analysis.advice.advise import Advice, advise
from euchre_sim.analysis.advice.habit import counted_hand, usual_choice
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.typed_position import TypedPosition
from euchre_sim.analysis.odds.win_chances import win_chances
from euchre_sim.api.arguments import Count, RuleOptions, ScoreLike, plot_path, workers_from
from euchre_sim.api.matchup import Matchup
from euchre_sim.api.result import Records, Result
from euchre_sim.display.advice import advice_blocks
from euchre_sim.display.document import Block
from euchre_sim.display.progress import progress
from euchre_sim.engine.cards import CARD_NAMES, SUITS
from euchre_sim.engine.choices import ALONE
from euchre_sim.engine.naming import hand_names, trump_in
from euchre_sim.engine.seats import SEATS
from euchre_sim.errors import EuchreWarning
from euchre_sim.formats.card_text import Typed
from euchre_sim.formats.counts import parse_count
from euchre_sim.formats.output_files import PathLike
from euchre_sim.players.loading import StrategyLike

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_LAYOUTS = 10**9

_ODDS_SECONDS = 0.6


@dataclass(repr=False)
class HandAdvice(Result):
    """Each legal choice with its worth, the best first."""

    _found: Mapping[str, Any]

    def _data(self) -> Mapping[str, Any]:
        return self._found

    def _blocks(self) -> Sequence[Block]:
        return advice_blocks(self._found)

    def _tables(self) -> Mapping[str, Records]:
        options = self._found["options"]
        return {"options": [{key: row[key] for key in row if key != "outcomes"} | row["outcomes"] for row in options]}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.advice import advice_figure

        return advice_figure(self._found)


def hand(
    cards: Typed,
    upcard: str,
    seat: int,
    *,
    round: int | None = None,
    bids: Typed | None = None,
    discard: str | None = None,
    played: Typed | None = None,
    trump: str | None = None,
    farmer: int | None = None,
    gave: Typed | None = None,
    took: Typed | None = None,
    lone_defender: int | None = None,
    score: ScoreLike | None = None,
    strategy: StrategyLike | None = None,
    against: StrategyLike | None = None,
    partner: StrategyLike | None = None,
    play: str | None = None,
    hands: Count | None = None,
    seed: int = 0,
    jobs: int | None = None,
    plot: PathLike | None = None,
    **rules: Unpack[RuleOptions],
) -> HandAdvice:
    """Values each choice open to a seat that was dealt `cards`: a bid, a discard, a card or a house rule's choice.

    `bids` run from seat 1, and `played` are the cards played since. With a `score`, the chance of winning ranks the
    choices. `hands` is how many to play for each choice; by default, enough for ±0.02 points or a few seconds.
    """
    matchup = Matchup.for_advice(strategy, against, partner, play, score, seed, rules)
    position = TypedPosition(
        cards,
        upcard,
        parse_count(seat, "--seat", len(SEATS)),
        round=_whole(round, "--round", 1, 2),
        bids=bids,
        discard=discard,
        played=played,
        trump=trump,
        farmer=_whole(farmer, "--farmer", 1, len(SEATS)),
        gave=gave,
        took=took,
        lone_defender=_whole(lone_defender, "--lone-defender", 0, len(SEATS)),
    ).read(matchup.rules, matchup.standing)
    layouts, workers, path = (
        _whole(hands, "--hands", 2, MAX_LAYOUTS),
        workers_from(1 if jobs is None else jobs),
        plot_path(plot),
    )

    seating, chances = matchup.seating(position.seat), None
    with progress("Playing", layouts) as advance, threadpool_limits(1):
        if matchup.standing is not None:
            # A larger sample of layouts deserves finer chances to go with it.
            seconds = _ODDS_SECONDS * min(max((layouts or 0) / 50_000, 1), 100)
            chances = win_chances(
                matchup.players, matchup.rules, matchup.standing, seed=matchup.seed, seconds=seconds, workers=workers
            )
        advice = advise(position, seating, chances=chances, seed=matchup.seed, layouts=layouts, advance=advance)
    if advice.assumptions:
        warnings.warn(
            "These strategies would almost never have chosen that way, so the advice falls back on an assumption.",
            EuchreWarning,
            stacklevel=2,
        )
    own = matchup.players[0]
    habit = {"usual_choice": usual_choice(position, own), "count": counted_hand(position, own)}
    result = HandAdvice(_asked(position) | _answered(advice) | habit | matchup.about)
    if path:
        result.plot(path)
    return result


def _whole(typed: Count | None, name: str, least: int, most: int) -> int | None:
    return None if typed is None else parse_count(typed, name, most, least)


def _asked(position: Position) -> dict[str, Any]:
    view = position.table.view()
    trump = trump_in(view, 0)
    return {
        "decision": str(position.decision),
        "seat": position.seat,
        "round": position.passes // len(SEATS) + 1,
        "hand": hand_names(view, 0),
        "upcard": CARD_NAMES[position.upcard],
        "trump": None if trump is None else SUITS[trump],
        "maker": None if trump is None else position.passes % len(SEATS) + 1,
        "alone": bool(position.call & ALONE),
        "trick": [CARD_NAMES[card] for card in position.plays[len(position.plays) // 4 * 4 :] if card],
    }


def _answered(advice: Advice) -> dict[str, Any]:
    return {
        "options": [{key: item for key, item in vars(option).items() if item is not None} for option in advice.options],
        "best": advice.best,
        "clear": advice.clear,
        "close": advice.close,
        "layouts": advice.layouts,
        "assumptions": [str(assumption) for assumption in advice.assumptions],
    }
