"""`Hand`: one hand to step through, for those who write their own agents or front ends."""

import copy
from typing import Self, Unpack

import numpy as np

from euchre_sim.api.arguments import rules_from, seed_from
from euchre_sim.api.options import RULES, Count
from euchre_sim.engine import dealing
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import RuleOptions
from euchre_sim.engine.seats import SEATS
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.counts import parse_count
from euchre_sim.players.user_code.plain_view import PlainView, plain_views
from euchre_sim.simulation import hand
from euchre_sim.stats.precision import MAX_HANDS


class Hand:
    """The hand that a `run` with this seed has under this `deal` number. It never changes: `after` gives a new one."""

    def __init__(self, seed: Count = 0, deal: Count = 0, **rules: Unpack[RuleOptions]) -> None:
        if strangers := sorted(rules.keys() - RULES.keys()):
            raise unknown("rule", strangers[0], RULES)
        number, table = parse_count(deal, "deal", MAX_HANDS, least=0), rules_from(rules)
        self._hand = hand.Hand.start(dealing.deal(keys_for(seed_from(seed), np.array([number]), "deals"), table), table)

    @property
    def finished(self) -> bool:
        return self._hand.finished

    @property
    def seat(self) -> int | None:
        """The seat in turn, from 1 to 4, or None once the hand is finished."""
        return None if self.finished else self._hand.seat

    @property
    def legal(self) -> list[str]:
        """The choices open to that seat."""
        return [] if self.finished else list(self._hand.legal)

    @property
    def view(self) -> PlainView:
        """What that seat knows, as a plain strategy gets it."""
        if self.finished:
            raise InputError("The hand is finished, so no seat has a view. Its result is in points.")
        return next(plain_views(self._hand.table.view()))[0]

    @property
    def points(self) -> dict[int, int]:
        """For each seat, its team's points less the other team's. All are 0 until the hand is finished."""
        table = self._hand.table
        return {
            seat: int(table.net_points(seat)[0]) if isinstance(table, Play) and table.finished else 0 for seat in SEATS
        }

    def after(self, choice: str) -> Self:
        """The hand after one of the `legal` choices."""
        if choice not in (legal := self.legal):
            hint = f"Seat {self.seat} may choose: {', '.join(legal)}." if legal else "The hand is finished."
            raise InputError(f"{choice!r} is not legal here. {hint}")
        after = copy.copy(self)
        after._hand = self._hand.after(choice)
        return after

    def __repr__(self) -> str:
        state = f"points={self.points}" if self.finished else f"seat={self.seat} legal={self.legal}"
        return f"<Hand after={list(self._hand.choices)} {state}>"
