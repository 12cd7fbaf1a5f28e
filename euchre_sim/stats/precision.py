"""How much to play: a count, or enough for an interval of a given width."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from euchre_sim.errors import InputError, warn

MAX_HANDS = 10**12
_FIRST_HANDS, _FIRST_GAMES = 2048, 512  # enough to know the spread
_MAX_GROWTH = 32  # keeps an early, rough guess from overshooting
_TO_SPARE = 1.03


@dataclass(frozen=True)
class Amount:
    count: int  # of hands, or games; with a precision, a ceiling
    in_games: bool = False
    precision: float | None = None
    warns: bool = True  # of a ceiling that comes first

    def steps(self, margin: Callable[[], float], grain: int = 2) -> Iterator[tuple[int, int]]:
        """Each count to play to, and the count expected in all.

        It goes by the interval's width and never by where it lies, so stopping biases nothing.
        """
        if self.precision is None:
            yield self.count, self.count
            return
        count = min(_FIRST_GAMES if self.in_games else _FIRST_HANDS, self.count)
        yield count, count
        while (width := margin()) > self.precision:
            needed = count * min(width / self.precision, MAX_HANDS) ** 2
            if count == self.count:
                message = f"Stopped at the count given, {count:,}, before reaching ±{self.precision:g}."
                if self.warns:
                    warn(f"{message} Allow more to go on.")
                return
            if needed > self.count == MAX_HANDS and width < math.inf:
                raise InputError(
                    f"--precision {self.precision:g} needs about {needed:.0e} hands, past the limit of {MAX_HANDS:.0e}."
                )
            count = min(grain * math.ceil(min(needed * _TO_SPARE, count * _MAX_GROWTH) / grain), self.count)
            yield count, round(min(needed, self.count)) if width < math.inf else count
