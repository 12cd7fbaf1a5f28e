"""`effect`: what does a house rule, or another player, change?"""

import shlex
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, Unpack

from euchre_sim.analysis.experiments.adapting import after_adapting, deals_in
from euchre_sim.analysis.experiments.effect import BY, BeforeAndAfter, GroupEffect, RuleEffect, without_and_with
from euchre_sim.analysis.experiments.plan import Plan
from euchre_sim.analysis.lines.bids.searches import BidLeaks
from euchre_sim.analysis.lines.leaks import find_leaks
from euchre_sim.api.arguments import Contest, command
from euchre_sim.api.leaks import leak_rows, mended_file_from
from euchre_sim.api.requests import kept, open_store, plan_from, teams_from
from euchre_sim.api.result import Records, Result
from euchre_sim.api.strategy_files import command_line, write_strategy
from euchre_sim.display.experiments.effect import advice_verdict, effect_blocks, figures_of
from euchre_sim.engine.rules import hyphenated
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.output_files import PathLike
from euchre_sim.formats.text_files import plain_key
from euchre_sim.players.cautions import caution
from euchre_sim.players.loading import PlayerLike, StrategyLike, load_strategy


class Effect(Result, BeforeAndAfter):
    """What a change does. Its tables are `changes`, and any `stuck`, `forced`, `groups` and `advice`."""

    _blocks = effect_blocks
    _plot_name = "effect"

    def _tables(self) -> Mapping[str, Records]:
        def rows(sides: BeforeAndAfter | GroupEffect) -> list[dict[str, Any]]:
            return [
                {"figure": row.key, "without_rule": row.before, "with_rule": row.after, "change": row.change}
                for row in figures_of(sides)
            ]

        others: dict[str, Records] = {
            "stuck": [self.stuck] if self.stuck else [],
            "forced": [self.forced] if self.forced else [],
            "groups": [group.key | row for group in self.groups or () for row in rows(group)],
            "advice": leak_rows(self.advice or ()),
        }
        return {"changes": rows(self)} | {name: rows for name, rows in others.items() if rows}


@command
def effect(
    rule: str,
    *,
    adapt: Literal["a", "both"] | None = None,
    to: PathLike | None = None,
    by: str | None = None,
    strategy: StrategyLike = "standard",
    against: StrategyLike = "standard",
    **options: Unpack[Contest],
) -> Effect:
    """Plays the same deals without a `rule` and with it. That is a house rule, `partner=S` or `against=S`.

    `adapt="a"` adds advice on what to do differently, and writes the advised strategy `to` a TOML file.
    `adapt="both"` lets both teams refit their bidding first.
    `by="upcard_rank"` also gives the change for each rank of upcard. `precision` is that of the changes in net
    points, or in games of those in the win rates.
    """
    hands, games, play = options.get("hands"), options.get("games"), options.get("play")
    if adapt not in (None, "a", "both"):
        raise unknown("way to adapt", str(adapt), ("a", "both"))
    if adapt == "both" and options.get("precision") is not None:
        raise InputError("With --adapt both the fits' own spread sets the precision. Give --hands or --games instead.")
    if to is not None and adapt != "a":
        raise InputError("--to writes the strategy that --adapt a advises. Add --adapt a, or leave --to out.")
    teams = teams_from(strategy, against, options)
    file = mended_file_from(to, strategy, teams[0], options)
    plan = plan_from(teams, options, warn=False)
    change, stored = _change(rule, plan, play)
    if by is not None:
        change = _split(change, by)
    matches = change.with_rule, change.plan.match
    players = (player for match in matches for player in match.seating(True))
    caution(players, *(match.rules for match in reversed(matches)), in_games=plan.match.in_games, remedy="--games")
    settings = change.plan.settings(rule=stored, **({"adapt": adapt} if adapt else {}), **({"by": BY} if by else {}))
    with open_store("effect", plan.names, settings, options) as store:
        found = after_adapting(change, store) if adapt == "both" else change.run(store)
        if adapt == "a":
            search = BidLeaks([replace(match, in_games=False) for match in matches])
            deals = search.default_deals if (hands, games) == (None, None) else deals_in(plan.amount)
            found.advice, found.mend, mended = find_leaks(search, deals, store)
            if file:
                found.mend.file, name = str(file), f"effect {shlex.quote(rule)} --adapt a"
                made_by = command_line(name, plan.match, hands=hands, games=games, play=play)
                write_strategy(file, mended, f"Made by: {made_by}\n{advice_verdict(found)}", play, start=teams[0])
        return kept(Effect, found, store)


def _split(change: RuleEffect, by: str) -> RuleEffect:
    if plain_key(by) not in (BY, "upcard"):
        raise InputError(f"A change can be split by {BY} alone, not {by!r}: other facts move with the bidding.")
    if change.with_rule.in_games:
        raise InputError("A game has many upcards, so --by cannot split games. Use --hands.")
    return replace(change, by_upcard=True)


def _change(typed: str, plan: Plan, play: PlayerLike | None) -> tuple[RuleEffect, dict[str, Any]]:
    """The experiment that the typed change asks for, and its description among the saved settings."""
    who, _, source = str(typed).partition("=")
    if (who := who.strip().lower()) not in ("partner", "against"):
        name, without, with_rule = without_and_with(typed, plan.match.rules)
        before, after = replace(plan.match, rules=without), replace(plan.match, rules=with_rule)
        return RuleEffect(replace(plan, match=before), hyphenated(name), after), {name: getattr(with_rule, name)}
    if not source.strip():
        raise InputError(f"Say who, as in {who}=cautious.")
    newcomer, before = load_strategy(source.strip(), play), replace(plan.match, always_duplicate=True)
    if who == "partner":  # on both sides only the player adapts
        before = replace(before, partner=before.partner or before.a)
    after = replace(before, partner=newcomer) if who == "partner" else replace(before, b=newcomer)
    return RuleEffect(replace(plan, match=before), f"{who}={newcomer.name}", after), {who: newcomer.definition}
