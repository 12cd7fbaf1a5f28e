"""The club table: the same question among rule players, who bid and defend more as people do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from euchre_sim.analysis.advice.advise import PRECISION, advise
from euchre_sim.analysis.advice.playouts import with_sharp_play
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.valuation import Advice
from euchre_sim.engine.seats import SEATS
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.strategy import Strategy

CLUB_PLAYER = "standard"

_COARSER, _EFFORT = 1.5, 0.1  # beside the first table's
_MAX_LAYOUTS = 1_000_000


def club_seating(seating: Sequence[Strategy], seat: int) -> list[Strategy]:
    """The asker, in that seat, keeps its bidding and has `sharp` play its cards."""
    club_player = load_strategy(CLUB_PLAYER)
    return [with_sharp_play(seating[seat - 1]) if other == seat else club_player for other in SEATS]


@dataclass(frozen=True)
class Consultation:
    """Advice among the players asked about, and perhaps at the club table too."""

    advice: Advice
    club: Advice | None

    @property
    def holds(self) -> bool:
        """False if the best choice is clearly behind another at the club table."""
        club, best = self.club, self.advice.best
        return club is None or not any(club.gap(other, best).side_of(0) > 0 for other in club.ranking)

    def is_mistake(self, choice: str, slack: float = 0) -> bool:
        """Whether it is clearly more than `slack` points behind the best at both tables."""
        return all(table.is_mistake(choice, slack) for table in (self.advice, self.club) if table)


def consult(position: Position, seating: Sequence[Strategy], *, club: bool = True, **options: Any) -> Consultation:
    """Asks both tables, or without `club` only the first. `options` are those of `advise`."""
    advice = advise(position, seating, **options)
    if not club:
        return Consultation(advice, None)
    options.pop("advance", None)
    options["precision"] = _COARSER * options.get("precision", PRECISION)
    options["effort"] = min(options.get("effort", 1), _EFFORT)
    options["layouts"] = options.get("layouts") and min(options["layouts"], _MAX_LAYOUTS)
    return Consultation(advice, advise(position, club_seating(seating, position.seat), **options))
