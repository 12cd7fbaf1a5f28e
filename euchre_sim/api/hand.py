"""`hand`: what should I do now?"""

import os
from collections.abc import Mapping, Sequence
from typing import Unpack

from threadpoolctl import threadpool_limits

from euchre_sim.analysis.advice.advise import Consultation, consult
from euchre_sim.analysis.advice.answer import Answer, answer
from euchre_sim.analysis.advice.clues import DOUBT_OF_STRATEGIES
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.typed_position import TypedPosition, hand_command
from euchre_sim.analysis.matchup import Matchup
from euchre_sim.analysis.odds.win_chances import chances_for
from euchre_sim.api.arguments import MAX_JOBS, AtScore, command, optional_count
from euchre_sim.api.requests import advised
from euchre_sim.api.result import Records, Result
from euchre_sim.display.advice import advice_blocks, reason
from euchre_sim.display.document import Block
from euchre_sim.display.progress import progress
from euchre_sim.errors import warn
from euchre_sim.formats.card_text import Typed
from euchre_sim.players.loading import StrategyLike

MAX_LAYOUTS = 10**9

_MAX_THREADS = 4  # more would wait for the GIL


class HandAdvice(Result, Answer):
    """Each legal choice with its worth, the best first."""

    reason: str
    command: str  # that asks this again

    _plot_name = "advice"

    def _blocks(self) -> Sequence[Block]:
        return list(vars(self)["_text"])

    def _tables(self) -> Mapping[str, Records]:
        return {"options": [option.columns for option in self.options]}


def hand_advice(position: Position, consultation: Consultation, matchup: Matchup, **options: object) -> HandAdvice:
    """`hand`'s result. `options` are those that its command needs beside the position, such as `against`."""
    found, command = answer(position, consultation, matchup), hand_command(position, **options)
    result = HandAdvice.of(found, reason=reason(found, consultation.advice), command=command)
    return result._with(_text=advice_blocks(found, position, consultation, matchup.players[0], command))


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
    strategy: StrategyLike | None = None,
    against: StrategyLike | None = None,
    total_points: bool = False,
    no_read_play: bool = False,
    **options: Unpack[AtScore],
) -> HandAdvice:
    """Values each choice open to a seat that was dealt `cards`: a bid, a discard, a card or a house rule's choice.

    `bids` run from seat 1, and `played` are the cards played since, with `?` or `?C` for a forgotten one. With a
    `score`, the chance of winning ranks the choices. `hands` is how many to play for each choice; by default, enough
    for about ±0.02 points. Unless a strategy is named, the same question is put to a club table too.
    """
    matchup, partner, play = advised(strategy, against, options), options.get("partner"), options.get("play")
    typed = TypedPosition(cards, upcard, seat, round, bids, discard, played, trump, farmer, gave, took, lone_defender)
    position = typed.read(matchup.rules, matchup.standing)
    layouts = optional_count(options.get("hands"), "--hands", MAX_LAYOUTS, least=2)
    threads = min(optional_count(options.get("jobs"), "--jobs", MAX_JOBS) or os.cpu_count() or 1, _MAX_THREADS)
    ours, theirs, partners, _ = matchup.players
    with progress("Playing", layouts) as advance, threadpool_limits(1):
        consultation = consult(
            position,
            matchup.seating(position.seat),
            club=strategy is None and against is None and partner is None,
            chances=matchup.standing and chances_for(matchup, layouts, threads=threads),
            total_points=total_points,
            seed=matchup.seed,
            layouts=layouts,
            doubt=None if no_read_play else DOUBT_OF_STRATEGIES,
            threads=threads,
            advance=advance,
        )
    if consultation.advice.assumptions:
        warn("These strategies would almost never have chosen that way, so the advice falls back on an assumption.")
    return hand_advice(
        position,
        consultation,
        matchup,
        strategy=None if strategy is None else ours.name,
        against=None if against is None else theirs.name,
        partner=None if partner is None else partners.name,
        play=play if play is None or isinstance(play, str | os.PathLike) else ours.play,
        hands=layouts,
        total_points=total_points,
        no_read_play=no_read_play,
        seed=matchup.seed or None,
    )
