"""Tuning in rounds, whatever is fitted, and measuring the result on fresh deals."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol, TypeVar

import msgspec

from euchre_sim.analysis.experiments.axes import settings_of
from euchre_sim.analysis.experiments.ledgers import Lead
from euchre_sim.analysis.experiments.plan import Experiment, Plan, rematch, rematch_in_games
from euchre_sim.analysis.tuning.advantages import affordable_deals
from euchre_sim.formats.output_files import is_replaceable
from euchre_sim.formats.records import Record
from euchre_sim.players.facts import Moment
from euchre_sim.players.lines.layering import layers_of
from euchre_sim.players.sentences.writing import in_words, shared_sum
from euchre_sim.players.settings import Value
from euchre_sim.players.small_count import small_count_of
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import Block, Match
from euchre_sim.stats.estimates import Estimate
from euchre_sim.storage.folders import Folder, is_largest
from euchre_sim.storage.store import Advance, Store

ROUND_ENDS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)  # as shares of the deals: most are played once the settings are close
_MIN_IN_A_ROUND = 10_000
_DEFAULT_DEALS, _DEFAULT_SECONDS = 2_000_000, 600  # nominal


class Gathering(Protocol):
    """Evidence that grows from round to round, as `Advantages` does."""

    def fade(self) -> None: ...

    def gather(self, match: Match, deals: Block, name: str, store: Store, advance: Advance) -> None: ...


_Fit = TypeVar("_Fit")
_Seen = TypeVar("_Seen", bound=Gathering)


def default_deals(match: Match) -> int:
    return affordable_deals(match, _DEFAULT_DEALS, _DEFAULT_SECONDS)


def in_rounds(
    match: Match,
    deals: int,
    store: Store,
    improve: Callable[[Strategy, _Seen, float], _Fit],
    player_of: Callable[[_Fit], Strategy],
    ends: Sequence[float],
    seen: _Seen,
) -> Strategy:
    """Policy iteration: gathers gains with the player so far, improves it, and repeats until each of the `ends`.

    `improve` gets that player, all the evidence and how many deals that is worth, and returns a fit as JSON.
    """

    def fitted(advance: Advance) -> _Fit:
        player, played, weight = match.a, 0, 0.0
        for end in [end for end in ends if end * deals >= _MIN_IN_A_ROUND] or [1]:
            span = Block(played, math.ceil(end * deals))
            seen.fade()
            seen.gather(replace(match, a=player), span, f"tuning-{deals}", store, advance)
            played, weight = span.stop, weight / 4 + span.size
            fit = store.remembered(f"tuning-{deals}-fit-{played}", partial(improve, player, seen, weight))
            player = player_of(fit)
        return fit

    with store.progress("Tuning", deals) as advance:
        best = store.remembered(f"tuned-{deals}", partial(fitted, advance))
    store.forget(f"tuning-{deals}-")
    return player_of(best)


class SettingChange(Record):
    setting: str
    before: Value
    after: Value


class Tuned(Experiment):
    """The result of `tune`. `hands` counts the fresh ones that the gain was measured on."""

    tuned_on: int
    net_points: Estimate
    before: Lead
    gain: Estimate
    win_rate: Estimate | None = None  # in games
    win_gain: Estimate | None = None
    changes: list[SettingChange]
    settings: dict[str, Value]
    moment: str | None = msgspec.field(name="of", default=None)  # of the lines, unless they are bids
    lines: list[str] | None = None
    sentences: list[str] | None = None  # the lines in English
    count: dict[str, int] | None = None  # a small count's values, or the sum that the sentences call "your count"
    thresholds: dict[str, list[int | str]] | None = None  # a small count's, as in its file
    has_base: bool | None = None  # whether a base decides where no line does; otherwise that is a pass
    file: str | None

    def _size(self) -> tuple[int, bool]:
        return self.tuned_on, self.finished


def tuned_result(plan: Plan, best: Strategy, moment: Moment, store: Store, *, has_settings: bool) -> Tuned:
    """Measures the fitted strategy on fresh deals. Lines and small counts, which have no settings, play games too."""
    match, deals = plan.match, plan.in_pairs.count // 2
    fresh = rematch(plan, best, deals, f"fresh.{deals}", store)
    before, after = (settings_of(each) if has_settings else {} for each in (match.a, best))
    found = Tuned.of(
        plan.heading(fresh.hands, 0, finished=True),
        tuned_on=2 * deals,
        net_points=fresh.net_points,
        before=fresh.before,
        gain=fresh.gain,
        changes=[
            SettingChange(setting=key, before=old, after=after[key]) for key, old in before.items() if after[key] != old
        ],
        settings=dict(after),
        file=None,
    )
    if has_settings:
        return found
    games, layers, small_count = rematch_in_games(match, best, deals, store), layers_of(best), small_count_of(best)
    found.win_rate, found.win_gain = games.win_rate, games.gain
    lines = layers.lists.get(moment, ())
    if small_count and moment == "bid" and not lines:
        found.count, found.thresholds = dict(small_count.values), small_count.rows
    else:
        found.moment, found.lines = None if moment == "bid" else moment, [line.text for line in lines]
        found.has_base = moment != "bid" or not layers.base.bidder.only_passes
        found.sentences = list(map(str, in_words(lines, match.rules).sentences))
        found.count = dict(shared_sum(lines)) or None
    return found


def saved_copy(folder: Folder, found: Tuned) -> Path:
    """The strategy's file in the saved folder: `tuned.toml`, unless that was tuned on more hands or has been edited."""
    others = (f"tuned-{found.tuned_on}{f'-{copy}' * (copy > 1)}.toml" for copy in itertools.count(1))
    names = itertools.chain(["tuned.toml"] if is_largest(folder, found) else [], others)
    name = next(name for name in names if is_replaceable(folder.path / name))
    return folder.claim(name)
