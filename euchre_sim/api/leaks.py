"""`leaks`: where does my bidding or my card play lose, and what should I change first?"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from euchre_sim.analysis.experiments.plan import Plan
from euchre_sim.analysis.lines.bids.searches import BidLeaks
from euchre_sim.analysis.lines.cards.searches import CardLeaks
from euchre_sim.analysis.lines.leaks import Leak, Mending, find_leaks
from euchre_sim.api.arguments import Contest, SavedTeams, amount_from, command
from euchre_sim.api.options import SavedWork
from euchre_sim.api.requests import kept, open_store, plan_from, question_from, teams_from
from euchre_sim.api.result import Records, Result
from euchre_sim.api.strategy_files import command_line, strategy_file, write_strategy
from euchre_sim.display.experiments.leaks import leak_blocks, leaks_verdict
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.output_files import PathLike
from euchre_sim.players.facts import Moment
from euchre_sim.players.loading import StrategyLike
from euchre_sim.players.strategy import Strategy


class Leaks(Result, Mending):
    """Lines to put in front of a strategy, in order. Its table is `leaks`."""

    _blocks = leak_blocks
    _plot_name = "leaks"

    def _tables(self) -> Mapping[str, Records]:
        return {"leaks": leak_rows(self.leaks)}


def leak_rows(leaks: Sequence[Leak]) -> Records:
    return [
        {key: leak[key] for key in ("line", "share", "gain", "now")}
        | {key: " ".join(value) if isinstance(value, list) else value for key, value in leak.example.items()}
        | {"sentence": leak.sentence}
        for leak in leaks
    ]


@command
def leaks(
    strategy: StrategyLike = "standard",
    against: StrategyLike = "standard",
    *,
    of: str = "bid",
    where: str | None = None,
    to: PathLike | None = None,
    **options: Unpack[SavedTeams],
) -> Leaks:
    """Finds short lines that gain when put in front of `strategy`, and writes the mended strategy `to` a TOML file.

    They are `of` the "bid", "discard" or "play", and `where` narrows the search. Lines are found on `hands`, screened
    on as many others, and measured on a third set.
    """
    teams, play = teams_from(strategy, against, options), options.get("play")
    plan, moment = plan_for_fitting(teams, options), part_of_game(of)
    condition, _ = question_from(plan.match, moment, where, None)
    search = BidLeaks([plan.match], condition) if moment == "bid" else CardLeaks([plan.match], moment, condition)
    deals = search.default_deals if options.get("hands") is None else plan.in_pairs.count // 2
    file, scope = mended_file_from(to, strategy, teams[0], options), {"where": condition.text} if condition else {}
    scope |= {} if moment == "bid" else {"of": moment}
    with open_store("leaks", plan.names, plan.settings(**scope), options) as store:
        lines, mend, mended = find_leaks(search, deals, store)
        heading = plan.heading(2 * deals, 0, finished=True)
        found = Mending.of(
            heading, mend, leaks=lines, file=file and str(file), where=scope.get("where"), moment=scope.get("of")
        )
        if file:
            made_by = command_line("leaks", plan.match, hands=2 * deals, play=play, **scope)
            write_strategy(file, mended, f"Made by: {made_by}\n{leaks_verdict(found)}", play, start=teams[0])
        return kept(Leaks, found, store)


def part_of_game(of: str) -> Moment:
    """The `--of` of a search for lines."""
    parts: dict[str, Moment] = {"bid": "bid", "discard": "discard", "play": "play"}
    if of not in parts:
        raise unknown("part of the game", str(of), parts)
    return parts[of]


def plan_for_fitting(teams: Sequence[Strategy], options: SavedTeams, *, in_games_too: bool = True) -> Plan:
    """A plan of plain hands. If its result is also tried in games, nothing about the score is idle."""
    contest = Contest(**options, score=None, games=None, precision=None)
    amount = amount_from(contest, 1)
    plan = plan_from(teams, contest, replace(amount, in_games=in_games_too), games=in_games_too)
    return replace(plan, match=replace(plan.match, in_games=False), amount=amount)


def mended_file_from(to: PathLike | None, source: StrategyLike, start: Strategy, options: SavedWork) -> Path | None:
    """The path of `--to`, for a file that names the strategy as its base."""
    if to is not None and not isinstance(source, str | os.PathLike):
        raise InputError("A file can build only on a strategy that has a name or a file. Leave out `to`, or save it.")
    return strategy_file(to, start, options)
