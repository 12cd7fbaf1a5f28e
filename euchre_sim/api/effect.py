"""What does a house rule change?"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from euchre_sim.analysis.experiments.effect import BeforeAndAfter, RuleEffect, without_and_with
from euchre_sim.api.arguments import ScoreLike
from euchre_sim.api.command import command
from euchre_sim.api.options import Count, SavedWork
from euchre_sim.api.requests import experiment_amount, open_store, plan_from, teams_from
from euchre_sim.api.result import Records, Result
from euchre_sim.display.document import Block
from euchre_sim.display.experiments.effect import effect_blocks, figures_of
from euchre_sim.players.cautions import caution
from euchre_sim.players.loading import StrategyLike

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Effect(Result, BeforeAndAfter):
    """The same deals without a rule and with it. Its tables are `changes` and, for stick the dealer, `stuck`."""

    def _blocks(self) -> Sequence[Block]:
        return effect_blocks(self)

    def _tables(self) -> Mapping[str, Records]:
        changes = [
            {"figure": row.key, "without_rule": row.without_rule, "with_rule": row.with_rule, "change": row.change}
            for row in figures_of(self)
        ]
        return {"changes": changes, **({"stuck": [self.stuck]} if self.stuck else {})}

    def _figure(self) -> "Figure":
        from euchre_sim.display.plots.effect import effect_figure

        return effect_figure(self)


@command
def effect(
    rule: str,
    *,
    strategy: StrategyLike = "standard",
    against: StrategyLike = "standard",
    partner: StrategyLike | None = None,
    play: str | None = None,
    hands: Count | None = None,
    games: Count | None = None,
    precision: float | str | None = None,
    score: ScoreLike | None = None,
    **options: Unpack[SavedWork],
) -> Effect:
    """Plays the same deals without a house `rule` and with it. Any other rules hold on both sides.

    `precision` is that of the changes in net points, or in games of those in the win rates.
    """
    teams, beside = teams_from(strategy, against, partner, play)
    plan = plan_from(teams, experiment_amount(teams, hands, games, precision), score, options, beside, warn=False)
    name, without, with_rule = without_and_with(rule, plan.match.rules)
    plan, in_games = replace(plan, match=replace(plan.match, rules=without)), plan.match.in_games
    caution(teams, without, with_rule, in_games=in_games, remedy="--games")
    with open_store("effect", plan.names, plan.settings(rule={name: getattr(with_rule, name)}), options) as store:
        found = RuleEffect(plan, name, replace(plan.match, rules=with_rule)).run(store)
    return Effect.of(found)._saved_in(store.folder)
