"""Warnings of what a user may not have meant: settings and lines that cannot act, and code that cannot be repeated."""

from collections.abc import Iterable

from euchre_sim.engine.rules import Rules
from euchre_sim.errors import warn
from euchre_sim.players import settings
from euchre_sim.players.lines.layering import counter_of, layers_of
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.strategy import Strategy


def caution(strategies: Iterable[Strategy], *tables: Rules, in_games: bool, remedy: str = "") -> None:
    """Warns of whatever acts at none of the `tables`. `remedy` is the option that would bring a score."""
    for strategy in {each.name: each for each in strategies}.values():
        chosen = strategy.chosen_settings
        idle = [key for key in chosen if len(tables) == 1 or settings.why_idle(key, tables[-1], in_games=in_games)]
        warn_of_idle_settings(strategy.name, idle, tables[0], in_games=in_games, remedy=remedy)
        warn_of_idle_lines(strategy, *tables, in_games=in_games, remedy=remedy)
        _warn_if_unrepeatable(strategy, tables[-1], in_games=in_games)


def warn_of_idle_settings(name: str, keys: Iterable[str], rules: Rules, *, in_games: bool, remedy: str = "") -> None:
    """Warns of each setting that was chosen or is varied, but cannot act."""
    keys = sorted(keys)
    for key in keys:
        set_with_others = (
            not key.startswith("score") and "." in key and {*settings.keys_under(key.rpartition(".")[0])} <= {*keys}
        )
        if not set_with_others and (reason := settings.why_idle(key, rules, in_games=in_games)):
            _warn(f"{key} has no effect in {name}", reason, remedy)


def warn_of_idle_lines(strategy: Strategy, *tables: Rules, in_games: bool, remedy: str = "") -> None:
    for moment, lines in layers_of(strategy).lists.items():
        if own := [line for line in lines if line.is_users]:
            from euchre_sim.players.lines.idle import idle_lines

            for line, reason in idle_lines(moment, own, tables, counter_of(strategy), in_games=in_games):
                _warn(f"{line.said or line.text!r} never acts in {strategy.name}", reason, remedy)


def _warn_if_unrepeatable(strategy: Strategy, rules: Rules, *, in_games: bool) -> None:
    for code in layers_of(strategy).base.users_parts:
        from euchre_sim.players.user_code.repeating import unrepeatable

        if decision := unrepeatable(code, load_strategy("standard"), rules, in_games=in_games):
            _warn(
                f"{strategy.name} gave two answers to the same {decision} decision",
                "its results will vary for one seed, and with --jobs. "
                "Keep no state between calls, and take any randomness from view.rng",
            )


def _warn(finding: str, reason: str, remedy: str = "") -> None:
    advice = f" (use {remedy})" if remedy and reason == settings.NO_SCORE else ""
    warn(f"{finding}: {reason}{advice}.", stacklevel=4)
