"""What a sweep varies: a setting, and values to try. One count bids on 2.5 and another on 23, so steps suit each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from euchre_sim.engine.cards import ranked, suit_of
from euchre_sim.engine.dealing import HAND_SIZE, deal
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.counts import MAX_POINTS, ValuesLike, parse_values
from euchre_sim.formats.text_files import plain_key
from euchre_sim.players.catalogue import PRESETS
from euchre_sim.players.counting import UNIT, HandCounter, units
from euchre_sim.players.settings import (
    DECIMALS,
    DEFAULTS,
    NEVER,
    Settings,
    Value,
    checked,
    is_numeric,
    is_threshold,
    keys_under,
)
from euchre_sim.players.strategy import Strategy

_MAX_DEFAULT_STEPS = 8  # each way
_NOT_SWEPT = ("play", "benny_suit")
_ROUND_STEPS = (0.001, 0.005, 0.01, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 20, 50)
_SAMPLE = 4096


@dataclass(frozen=True)
class Axis:
    param: str
    keys: Sequence[str]  # the settings that it stands for
    shifts: bool  # whether the values are added to the strategy's own
    values: Sequence[Value]
    step: float = 0  # of a default range, which may grow

    def changes(self, settings: Settings, value: Value) -> dict[str, Value]:
        """The settings at one point. A threshold of `never` stays so under any shift."""
        if not self.shifts:
            return dict.fromkeys(self.keys, value)
        own = {key: settings[key] for key in self.keys}
        return checked({key: NEVER if old == NEVER else float(old) + float(value) for key, old in own.items()})

    def is_open_at(self, value: Value) -> bool:
        """Whether the value is at an end of a default range, with nothing tried beyond it."""
        return bool(self.step) and value != NEVER and value in (self.values[0], self.values[-1])

    def widened(self, settings: Settings, best: Value) -> "Axis":
        """The axis made half as long again beyond the best, if that is at an open end and the limits allow."""
        if not self.is_open_at(best):
            return self
        step = -self.step if best == self.values[0] else self.step
        more = [round(float(best) + step * steps, DECIMALS) for steps in range(1, len(self.values) // 2 + 1)]
        try:
            return replace(self, values=parse_values([*self.values, *more], "--values"))._within_limits(settings)
        except InputError:
            return self

    def _within_limits(self, settings: Settings) -> "Axis":
        for end in (self.values[0], self.values[-1]):
            checked(self.changes(settings, end))
        return self


def settings_of(strategy: Strategy) -> Settings:
    if strategy.point_count is None:
        raise InputError(f"{strategy.name} has no point-count settings to vary. Start from: {', '.join(PRESETS)}.")
    return strategy.point_count.settings


def axis_for(param: str, settings: Settings, values: ValuesLike | None, shift: ValuesLike | None) -> Axis:
    """The axis that sweeps a setting. Without values or shifts, its range suits the strategy's scale."""
    (name, keys), step = _named(param), 0.0
    if values is None and shift is None:
        if not is_numeric(keys[0]):
            values = "false,true"
        elif name == "min_trumps":
            values = range(HAND_SIZE + 1)
        elif all(settings[key] == NEVER for key in keys):
            values, step = [*_default_values(settings), NEVER], _step(settings)
        else:
            shift, step = _default_shifts(settings, is_threshold(keys[0])), _step(settings)
    if values is not None:
        distinct = dict.fromkeys(checked({name: value})[keys[0]] for value in parse_values(values, "--values"))
        return Axis(name, keys, False, list(distinct), step)
    assert shift is not None
    if not is_numeric(keys[0]):
        raise InputError(f"{name} is a switch, so it cannot be shifted. Leave --shift out to try it off and on.")
    if all(settings[key] == NEVER for key in keys):
        raise InputError(f"{name} is never in this strategy, so it cannot be shifted. Use --values.")
    shifts = parse_values(shift, "--shift")
    if isinstance(shifts[-1], str):
        raise InputError(f"--shift takes numbers, not {shifts[-1]!r}. Use --values for that.")
    return Axis(name, keys, True, shifts, step)._within_limits(settings)


def check_grid(axes: Sequence[Axis]) -> None:
    if len(axes) == 2 and (both := set(axes[0].keys) & set(axes[1].keys)):
        raise InputError(f"{axes[0].param} and {axes[1].param} both set {min(both)}. Choose settings that differ.")
    if (points := math.prod(len(axis.values) for axis in axes)) > MAX_POINTS:
        raise InputError(f"The grid has {points:,} points, and the limit is {MAX_POINTS:,}. Narrow a range.")


def watched(axes: Sequence[Axis]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The seats and the rounds whose bids those settings decide."""
    keys = [key for axis in axes for key in axis.keys]
    seats = {seat for key in keys for seat in SEATS if ".seat" not in key or key.endswith(str(seat))}
    not_in = {1: ("call", "next", "crossing", "bonus.round2"), 2: ("order", "upcard", "bonus.round1")}
    rounds = (round_ for round_ in (1, 2) if not all(key.startswith(not_in[round_]) for key in keys))
    return tuple(sorted(seats)), tuple(rounds)


def _named(param: str) -> tuple[str, list[str]]:
    name = plain_key(param)
    choices = dict.fromkeys(key.partition(".")[0] for key in DEFAULTS if key not in _NOT_SWEPT)
    if name in _NOT_SWEPT:
        raise InputError(f"{name} is not a number, so use compare for it. Sweep one of: {', '.join(choices)}.")
    if "." not in name and name not in choices:
        raise unknown("setting", param, choices)
    return name, keys_under(name)


def _step(settings: Settings) -> float:
    """A round step that suits the count, and is no finer than the least by which two counts can differ."""
    values = (value for key, value in settings.items() if is_numeric(key) and not is_threshold(key))
    grain = float(math.gcd(*map(units, values)) / UNIT)
    return max(grain, round_step(spread(settings) / 5))


def _default_shifts(settings: Settings, of_threshold: bool) -> list[float]:
    step = _step(settings)
    steps = min(round(1.5 * spread(settings) / step), _MAX_DEFAULT_STEPS)
    steps = max(steps if of_threshold else steps // 2, 2)
    return [round(index * step, DECIMALS) for index in range(-steps, steps + 1)]


def _default_values(settings: Settings) -> list[float]:
    """The thresholds to try, from about an average hand's count to a rare one's."""
    step, width = _step(settings), spread(settings)
    return [round(index * step, DECIMALS) for index in range(int(1.5 * width / step), int(5 * width / step) + 1)]


def spread(settings: Settings) -> float:
    """The standard deviation of a random hand's count, or 1 where all hands count alike."""
    cards = deal(keys_for(0, np.arange(_SAMPLE), "scale"), Rules())
    counts = HandCounter({**settings, "min_trumps": 0})(ranked(cards.hands[0], suit_of(cards.upcard)))
    return float(counts.std()) / UNIT or 1


def round_step(most: float) -> float:
    """The largest round step that is no more than this."""
    return max((step for step in _ROUND_STEPS if step <= most), default=_ROUND_STEPS[0])
