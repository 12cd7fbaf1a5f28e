"""A tuning's result, and the strategy file that it leaves."""

import itertools
import shlex
from pathlib import Path

from euchre_sim.analysis.experiments.axes import settings_of
from euchre_sim.analysis.experiments.ledgers import Lead
from euchre_sim.analysis.experiments.plan import Experiment, Plan
from euchre_sim.analysis.experiments.rematch import rematch
from euchre_sim.analysis.lines.bids.learning import learned
from euchre_sim.analysis.tuning.tuner import tuned
from euchre_sim.engine.rules import Rules, hyphenated
from euchre_sim.formats.records import Record
from euchre_sim.formats.signed_files import is_replaceable
from euchre_sim.players.lines.layering import layers_of
from euchre_sim.players.settings import Value
from euchre_sim.simulation.match import Match
from euchre_sim.stats.estimates import Estimate
from euchre_sim.storage.folders import Folder
from euchre_sim.storage.results import is_largest
from euchre_sim.storage.store import Store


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
    changes: list[SettingChange]
    settings: dict[str, Value]
    lines: list[str] | None = None
    has_base: bool | None = None  # whether a base decides where no line does; otherwise that is a pass
    file: str | None

    def _size(self) -> tuple[int, bool]:
        return self.tuned_on, self.finished


def tuned_result(plan: Plan, lines: int | None, store: Store) -> Tuned:
    """Fits a list of that many lines, or else a point count's settings, and measures the gain on fresh deals."""
    match, deals = plan.match, plan.in_pairs.count // 2
    best = tuned(match, deals, store) if lines is None else learned(match, lines, deals, store)
    fresh = rematch(plan, best, deals, f"fresh.{deals}", store)
    before, after = (settings_of(each) if lines is None else {} for each in (match.a, best))
    return Tuned.of(
        plan.heading(fresh.hands, 0, finished=True),
        tuned_on=2 * deals,
        net_points=fresh.net_points,
        before=fresh.before,
        gain=fresh.gain,
        changes=[
            SettingChange(setting=key, before=old, after=after[key]) for key, old in before.items() if after[key] != old
        ],
        settings=dict(after),
        lines=None if lines is None else [line.text for line in layers_of(best).bids],
        has_base=None if lines is None else bool(best.point_count or best.root),
        file=None,
    )


def saved_copy(folder: Folder, found: Tuned) -> Path:
    """The strategy's file in the saved folder: `tuned.toml`, unless that was tuned on more hands or has been edited."""
    others = (f"tuned-{found.tuned_on}{f'-{copy}' * (copy > 1)}.toml" for copy in itertools.count(1))
    names = itertools.chain(["tuned.toml"] if is_largest(folder, found) else [], others)
    name = next(name for name in names if is_replaceable(folder.path / name))
    return folder.claim(name)


def command_line(command: str, match: Match, hands: int, **options: object) -> str:
    """The shell command that writes the same strategy file again."""
    usual = {**vars(Rules()), "seed": 0}
    words = ["--strategy", match.a.name, "--against", match.b.name, "--hands", str(hands)]
    for name, value in {
        **options,
        "partner": match.partner and match.partner.name,
        "seed": match.seed,
        **vars(match.rules),
    }.items():
        if value != usual.get(name):
            words += [f"--{hyphenated(name)}", *([] if value is True else [str(getattr(value, "__name__", value))])]
    return shlex.join(["euchre-sim", command, *words])
