"""`report`: saved results shown again, listed, split up, subtracted or pooled."""

import functools
import operator
from collections.abc import Mapping, Sequence
from typing import Any, Literal, overload

import numpy as np

from euchre_sim.analysis.summary import Changes, Summary, changes, summarise
from euchre_sim.api.arguments import command
from euchre_sim.api.result import Records, Result, page_path, plot_path
from euchre_sim.api.run_result import Breakdown, Run, RunSummary
from euchre_sim.api.saved import AnyResult, load, load_run
from euchre_sim.display import reports as words
from euchre_sim.display.document import Block, Text
from euchre_sim.display.progress import progress
from euchre_sim.errors import InputError, warn
from euchre_sim.formats.output_files import PathLike, user_path, write_output
from euchre_sim.simulation import match
from euchre_sim.simulation.measures import Samples, run_measures
from euchre_sim.stats.metrics import PairedTally, Tally
from euchre_sim.stats.sums import Sums
from euchre_sim.storage.destination import changed_settings
from euchre_sim.storage.folders import MANIFEST, latest, open_folder

_SAMPLES_AT_ONCE = {"hand": 1 << 16, "game": 1 << 13}


class Reports(Result):
    """Several saved results. Its table has a row for each."""

    reports: list[Result]

    def _rows(self) -> list[dict[str, Any]]:
        return words.listing([(each, each.folder, open_folder(each.folder).manifest) for each in self.reports])

    def _blocks(self) -> Sequence[Block]:
        if vars(self).get("_as_list"):
            return words.listing_blocks(self._rows())
        return [block for result in self.reports for block in result._blocks()]

    def _tables(self) -> Mapping[str, Records]:
        return {"results": self._rows()} if all(each.folder for each in self.reports) else {}  # breakdowns have none


class Difference(Result):
    """Run a less run b."""

    a: Summary
    b: Summary
    paired: bool
    difference: Changes

    def _blocks(self) -> Sequence[Block]:
        return words.difference_blocks(self.a, self.b, self.difference, paired=self.paired)

    def _tables(self) -> Mapping[str, Records]:
        rows = words.figure_rows(self.b, self.a, self.difference)
        return {"figures": [{"figure": r.key, "a": r.after, "b": r.before, "difference": r.change} for r in rows]}


class Pooled(RunSummary):
    """Runs that differ only in their seed, as one summary."""

    seeds: list[int]

    def _blocks(self) -> Sequence[Block]:
        return [*super()._blocks(), Text(f"Pooled from the seeds {', '.join(map(str, self.seeds))}.", "note")]


_File = PathLike | None
_Facts = str | Sequence[str]


@overload
def report(*folders: PathLike, difference: Literal[True], html: _File = None) -> Difference: ...
@overload
def report(*folders: PathLike, pool: Literal[True], html: _File = None, plot: _File = None) -> Pooled: ...
@overload
def report(
    folder: PathLike = ..., /, *, by: _Facts, where: str | None = None, html: _File = None, plot: _File = None
) -> Breakdown: ...
@overload
def report(*folders: PathLike, html: _File = None, plot: _File = None) -> AnyResult: ...
@overload
def report(
    *folders: PathLike,
    by: _Facts | None = None,
    where: str | None = None,
    difference: bool = False,
    pool: bool = False,
    html: _File = None,
    plot: _File = None,
) -> Any: ...
@command
def report(
    *folders: PathLike,
    by: _Facts | None = None,
    where: str | None = None,
    difference: bool = False,
    pool: bool = False,
    html: _File = None,
    plot: _File = None,
) -> Any:
    """Saved `folders` again, by default the latest. A folder that holds results gives a list of them.

    `where` picks out a run's makers, and `by` splits them up. `difference` and `pool` make one result of several runs.
    """
    page, picture = page_path(html), plot_path(plot)
    split = "--by" if by is not None else "--where" if where is not None else None
    if difference + pool + bool(split) > 1:
        raise InputError("--difference, --pool and --by or --where each ask another question. Give one of them.")
    under = [_results_under(folder) for folder in folders]
    named = [each for folder, found in zip(folders, under, strict=True) for each in found or [folder]]
    results: Sequence[Result]
    if difference:
        results = [_difference([load_run(folder, "--difference") for folder in named])]
    elif pool:
        results = [_pooled([load_run(folder, "--pool") for folder in named])]
    elif split:
        results = [load_run(folder, split).by(by, where) for folder in named or [latest()]]
    else:
        results = _readable(named) if any(under) else [load(folder) for folder in named or [latest()]]
    if picture and len(results) > 1:
        raise InputError("--plot draws one result. Give one folder, or use --html for them all.")
    if picture:
        results[0].plot(picture)
    if page:
        from euchre_sim.display.html.page import report_page

        write_output(page, report_page([(result._blocks(), result._figure()) for result in results]))
    as_list = any(under) and not (difference or pool or split)
    return Reports(reports=list(results))._with(_as_list=as_list) if as_list or len(results) > 1 else results[0]


def _results_under(folder: PathLike) -> Sequence[PathLike]:
    """The saved folders inside one that is not itself saved."""
    path = user_path(folder)
    try:
        return [] if (path / MANIFEST).exists() else sorted(manifest.parent for manifest in path.rglob(MANIFEST))
    except OSError:
        return []


def _readable(folders: Sequence[PathLike]) -> list[Result]:
    results: list[Result] = []
    for folder in folders:
        try:
            results.append(load(folder))
        except InputError as error:
            warn(f"Left out: {error}")
    if not results:
        raise InputError("No result there can be reported. Give the folder that a command printed.")
    return results


def _difference(runs: Sequence[Run]) -> Difference:
    if len(runs) != 2:
        raise InputError(f"--difference takes two runs, not {len(runs)}.")
    a, b = runs
    if a._settings["unit"] != b._settings["unit"]:
        raise InputError("One run is of hands and the other of games, so their figures do not compare.")
    if a._settings.get("deals") != b._settings.get("deals"):
        raise InputError("These runs were not given the same --deals, so it cannot be known which deals they share.")
    is_paired = a.seed == b.seed or _has_fixed_deals(a)
    if not is_paired:
        sums = _unpaired(b._tally.sums, a._tally.sums)
    elif unfinished := [run.folder for run in runs if not run.finished]:
        raise InputError(f"{unfinished[0]} is unfinished, so its deals cannot be paired. Run its command again first.")
    else:
        sums = _paired(b, a)
    change = changes(PairedTally(a._tally.names, sums), in_games=a.games is not None)
    summary_a, summary_b = (summarise(run._setup, run._tally) for run in runs)
    return Difference(a=summary_a, b=summary_b, paired=is_paired, difference=change)


def _pooled(runs: Sequence[Run]) -> Pooled:
    if len(runs) < 2:
        raise InputError("--pool takes two runs or more.")
    first, seeds = runs[0], [run.seed for run in runs]
    for run in runs[1:]:
        if changed := next(changed_settings("", {**first._settings, "seed": 0}, {**run._settings, "seed": 0}), None):
            raise InputError(f"{first.folder} and {run.folder} differ in more than their seed: {changed}.")
    if len(set(seeds)) < len(seeds) or _has_fixed_deals(first):
        raise InputError("Some of these runs share their deals, which would count twice. Pool runs of other seeds.")
    tally = Tally(first._tally.names, functools.reduce(operator.add, (run._tally.sums for run in runs)))
    return Pooled.of(summarise(first._setup, tally), finished=all(run.finished for run in runs), seeds=seeds)


def _has_fixed_deals(run: Run) -> bool:
    """Whether it played given deals with no card left to the seed."""
    return run.given_deals is not None and not run.given_deals.cards_left_out


def _paired(before: Run, after: Run) -> Sums:
    """The sums of both runs' measures side by side, deal by deal."""
    samples = max(-(-run._count // _sample_size(run)) for run in (before, after))
    total = Sums.empty(2 * len(after._tally.names))
    with progress("Reading", samples) as advance:
        for span in match.Block(0, samples).cut(_SAMPLES_AT_ONCE[after._saved.unit]):
            total += Sums.of(np.hstack([_samples(before, span), _samples(after, span)]))
            advance(span.size)
    return total


def _unpaired(before: Sums, after: Sums) -> Sums:
    """The same for runs with no sample in common, whose cross-products are all zero."""
    zeros = np.zeros_like(before.products)
    products = np.block([[before.products, zeros], [zeros, after.products]])
    return Sums(before.count + after.count, np.concatenate([before.totals, after.totals]), products)


def _sample_size(run: Run) -> int:
    """A sample is two deals, so that a run on duplicate deals lines up with one that plays each deal once."""
    return 4 if run.duplicate else 2


def _samples(run: Run, span: match.Block) -> Samples:
    """The run's measures for those samples. They are zero past its end."""
    measures, size = run_measures(run.rules), _sample_size(run)
    pairs = np.zeros((span.size * size // 2, len(measures.names)), np.int32)
    if span.first * size < run._count:
        played = measures.samples(run._saved.results(match.Block(span.first * size, span.stop * size)))
        pairs[: len(played)] = played
    return np.add.reduceat(pairs, np.arange(0, len(pairs), size // 2), dtype=np.int32)
