"""`hand`: what should I do now?"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Unpack

from threadpoolctl import threadpool_limits

from euchre_sim.analysis.advice.advise import advise
from euchre_sim.analysis.advice.answer import Answer, answer
from euchre_sim.analysis.advice.card_clues import DOUBT_OF_STRATEGIES
from euchre_sim.analysis.advice.typed_position import TypedPosition
from euchre_sim.analysis.odds.win_chances import win_chances
from euchre_sim.api.arguments import ScoreLike, optional_count, workers_from
from euchre_sim.api.command import command
from euchre_sim.api.options import Count, Work
from euchre_sim.api.requests import advised
from euchre_sim.api.result import Records, Result
from euchre_sim.display.advice import advice_blocks
from euchre_sim.display.document import Block
from euchre_sim.display.progress import progress
from euchre_sim.display.reason import reason
from euchre_sim.errors import warn
from euchre_sim.formats.card_text import Typed
from euchre_sim.formats.counts import parse_seat
from euchre_sim.players.loading import PlayerLike, StrategyLike
from euchre_sim.storage.store import Store

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_LAYOUTS = 10**9

_ODDS_SECONDS = 0.6


class HandAdvice(Result, Answer):
    """Each legal choice with its worth, the best first."""

    reason: str

    def _blocks(self) -> Sequence[Block]:
        return advice_blocks(self, self.reason)

    def _tables(self) -> Mapping[str, Records]:
        return {"options": [{key: row[key] for key in row if key != "outcomes"} | row.outcomes for row in self.options]}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.advice import advice_figure

        return advice_figure(self)

    def _panel(self, axes: "Axes") -> None:
        from euchre_sim.display.plots.advice import advice_panel

        advice_panel(axes, self)


@command
def hand(
    cards: Typed,
    upcard: str,
    seat: int | str,
    *,
    round: int | None = None,
    bids: Typed | None = None,
    discard: str | None = None,
    played: Typed | None = None,
    trump: str | None = None,
    farmer: int | str | None = None,
    gave: Typed | None = None,
    took: Typed | None = None,
    lone_defender: int | str | None = None,
    score: ScoreLike | None = None,
    strategy: StrategyLike | None = None,
    against: StrategyLike | None = None,
    partner: StrategyLike | None = None,
    play: PlayerLike | None = None,
    hands: Count | None = None,
    no_read_play: bool = False,
    **options: Unpack[Work],
) -> HandAdvice:
    """Values each choice open to a seat that was dealt `cards`: a bid, a discard, a card or a house rule's choice.

    `bids` run from seat 1, and `played` are the cards played since. With a `score`, the chance of winning ranks the
    choices. `hands` is how many to play for each choice; by default, enough for ±0.02 points or a few seconds.
    """
    matchup = advised(strategy, against, partner, play, score, options)
    position = TypedPosition(
        cards,
        upcard,
        parse_seat(seat, "--seat"),
        round=optional_count(round, "--round", 2),
        bids=bids,
        discard=discard,
        played=played,
        trump=trump,
        farmer=None if farmer is None else parse_seat(farmer, "--farmer"),
        gave=gave,
        took=took,
        lone_defender=None if lone_defender is None else parse_seat(lone_defender, "--lone-defender", least=0),
    ).read(matchup.rules, matchup.standing)
    layouts = optional_count(hands, "--hands", MAX_LAYOUTS, least=2)
    store = Store(workers_from(1 if (jobs := options.get("jobs")) is None else jobs))
    seating, chances = matchup.seating(position.seat), None
    with progress("Playing", layouts) as advance, threadpool_limits(1):
        if matchup.standing is not None:
            # A larger sample of layouts deserves finer chances to go with it.
            seconds = _ODDS_SECONDS * min(max((layouts or 0) / 50_000, 1), 100)
            chances = win_chances(
                matchup.players, matchup.rules, matchup.standing, seed=matchup.seed, seconds=seconds, store=store
            )
        doubt = None if no_read_play else DOUBT_OF_STRATEGIES
        advice = advise(
            position, seating, chances=chances, seed=matchup.seed, layouts=layouts, doubt=doubt, advance=advance
        )
    if advice.assumptions:
        warn("These strategies would almost never have chosen that way, so the advice falls back on an assumption.")
    found = answer(position, advice, matchup)
    return HandAdvice.of(found, reason=reason(found, advice))
