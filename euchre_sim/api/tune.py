"""`tune`: which settings are best together?"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Unpack

from euchre_sim.analysis.experiments.axes import settings_of
from euchre_sim.analysis.lines.bids.searches import MAX_LEARNED, learned
from euchre_sim.analysis.lines.cards.searches import default_card_deals, learned_cards
from euchre_sim.analysis.tuning.counts import counted, tuned
from euchre_sim.analysis.tuning.tuner import Tuned, default_deals, saved_copy, tuned_result
from euchre_sim.api.arguments import SavedTeams, command, optional_count
from euchre_sim.api.leaks import part_of_game, plan_for_fitting
from euchre_sim.api.options import Count
from euchre_sim.api.requests import kept, open_store, teams_from
from euchre_sim.api.result import Records, Result
from euchre_sim.api.strategy_files import command_line, strategy_file, write_strategy
from euchre_sim.display.experiments.tuning import tuning_blocks, tuning_verdict
from euchre_sim.errors import InputError
from euchre_sim.formats.output_files import PathLike
from euchre_sim.players.lines.layering import layers_of
from euchre_sim.players.loading import StrategyLike
from euchre_sim.players.small_count import small_count_of
from euchre_sim.players.strategy import Strategy
from euchre_sim.stats.precision import Amount


class Tuning(Result, Tuned):
    """A tuned strategy and its gain. Its tables are any of `changes`, `lines` and `count`, and `gain`."""

    _blocks = tuning_blocks
    _plot_name = "tuning"

    def _tables(self) -> Mapping[str, Records]:
        changes = [{key: str(cell) for key, cell in change.items()} for change in self.changes]
        gain = [{"before": self.before.net_points, "net_points": self.net_points, "gain": self.gain}]
        lines = [{"line": line, "sentence": said} for line, said in zip_longest(self.lines or (), self.sentences or ())]
        count = [{"fact": fact, "value": value} for fact, value in (self.count or {}).items()]
        tables: dict[str, Records] = {"lines": lines, "count": count, "changes": changes, "gain": gain}
        return {name: rows for name, rows in tables.items() if rows}


@command
def tune(
    to: PathLike | None = None,
    *,
    strategy: StrategyLike = "standard",
    against: StrategyLike = "standard",
    lines: Count | None = None,
    of: str = "bid",
    count: bool = False,
    **options: Unpack[SavedTeams],
) -> Tuning:
    """Fits a point count's settings, so many `lines` in words, or a small `count`, and writes it `to` a TOML file.

    Lines are `of` the "bid", "discard" or "play". It fits on `hands`, and measures the gain on half as many others.
    """
    teams, play = teams_from(strategy, against, options), options.get("play")
    length, file = optional_count(lines, "--lines", MAX_LEARNED), strategy_file(to, teams[0], options)
    if length and count:
        raise InputError("--lines learns rules in words, and --count fits a small count. Choose one.")
    if (moment := part_of_game(of)) != "bid" and not length:
        raise InputError(f"--of {moment} learns rules in words. Say how many, as in --lines 10.")
    form: dict[str, object] = {"lines": length} if length else {"count": True} if count else {}
    form |= {} if moment == "bid" else {"of": moment}
    plan = plan_for_fitting(teams, options, in_games_too=bool(form))
    if options.get("hands") is None:
        deals = default_deals(plan.match) if moment == "bid" else default_card_deals(plan.match, moment)
        plan = replace(plan, amount=Amount(2 * deals))
    if not length:
        _check_start(plan.match.a, has_settings=not count)
    with open_store("tune", plan.names, plan.settings(**form), options) as store:
        deals = plan.in_pairs.count // 2
        learn = learned if moment == "bid" else partial(learned_cards, moment=moment)
        fit = partial(learn, count=length) if length else counted if count else tuned
        best = fit(plan.match, deals=deals, store=store)
        found = tuned_result(plan, best, moment, store, has_settings=not form)
        places = [place for place in (file, store.folder and saved_copy(store.folder, found)) if place]
        found.file = str(places[0]) if places else None
        made_by = command_line("tune", plan.match, hands=plan.amount.count, **form, play=play)
        for place in places:
            write_strategy(place, best, f"Made by: {made_by}\n{tuning_verdict(found)}", play)
        return kept(Tuning, found, store)


def _check_start(start: Strategy, *, has_settings: bool) -> None:
    layers = layers_of(start)
    if layers.base.user_code is not None:
        raise InputError(f"{start.name} is Python code, which tune cannot change. Use leaks, or make it the --against.")
    if has_settings and layers.lists:
        raise InputError(f"{start.name} has rules in words. Improve them with --lines N, or tune its base.")
    if has_settings and small_count_of(start):
        raise InputError(f"{start.name} is a small count. Add --count to fit one.")
    if has_settings:
        settings_of(start)
