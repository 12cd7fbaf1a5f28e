"""A tuning's result, and the strategy file that it leaves."""

import itertools
import shlex
from pathlib import Path

from euchre_sim.analysis.experiments.axes import settings_of
from euchre_sim.analysis.experiments.ledgers import Lead
from euchre_sim.analysis.experiments.plan import Experiment, Plan
from euchre_sim.analysis.experiments.rematch import rematch
from euchre_sim.analysis.tuning.tuner import tuned
from euchre_sim.engine.rules import Rules, hyphenated
from euchre_sim.formats.records import Record
from euchre_sim.formats.signed_files import is_replaceable
from euchre_sim.players.settings import Value
from euchre_sim.stats.estimates import Estimate
from euchre_sim.storage.folders import Folder
from euchre_sim.storage.results import is_largest
from euchre_sim.storage.store import Store


class Change(Record):
    setting: str
    before: Value
    after: Value


class Tuned(Experiment):
    """`hands` counts the fresh ones that the gain was measured on."""

    tuned_on: int
    net_points: Estimate
    before: Lead
    gain: Estimate
    changes: list[Change]
    settings: dict[str, Value]
    file: str | None

    def _size(self) -> tuple[int, bool]:
        return self.tuned_on, self.finished


def tune_settings(plan: Plan, store: Store) -> Tuned:
    deals = plan.in_pairs.count // 2
    best = tuned(plan.match, deals, store)
    fresh, after = rematch(plan, best, deals, f"fresh.{deals}", store), settings_of(best)
    changes = (Change(setting=key, before=old, after=after[key]) for key, old in settings_of(plan.match.a).items())
    return Tuned.of(
        plan.heading(fresh.hands, 0, finished=True),
        tuned_on=2 * deals,
        net_points=fresh.net_points,
        before=fresh.before,
        gain=fresh.gain,
        changes=[change for change in changes if change.after != change.before],
        settings=dict(after),
        file=None,
    )


def saved_copy(folder: Folder, found: Tuned) -> Path:
    """`tuned.toml`, unless that was tuned on more hands or has been edited."""
    others = (f"tuned-{found.tuned_on}{f'-{copy}' * (copy > 1)}.toml" for copy in itertools.count(1))
    names = itertools.chain(["tuned.toml"] * is_largest(folder, found), others)
    name = next(name for name in names if is_replaceable(folder.path / name))
    return folder.claim(name)


def command_line(command: str, plan: Plan, **options: object) -> str:
    """The one that gives the same file again."""
    match, usual = plan.match, {**vars(Rules()), "seed": 0}
    words = ["--strategy", match.a.name, "--against", match.b.name, "--hands", str(plan.amount.count)]
    for name, value in {
        **options,
        "partner": match.partner and match.partner.name,
        "seed": match.seed,
        **vars(match.rules),
    }.items():
        if value != usual.get(name):
            words += [f"--{hyphenated(name)}", *([] if value is True else [str(value)])]
    return shlex.join(["euchre-sim", command, *words])
