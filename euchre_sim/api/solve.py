"""`solve`: with all cards face up, who makes what?"""

from collections.abc import Mapping
from typing import Unpack

from euchre_sim.analysis.open_hand.solution import Solution, solve_deal
from euchre_sim.api import arguments
from euchre_sim.api.arguments import command
from euchre_sim.api.options import Count
from euchre_sim.api.result import Records, Result
from euchre_sim.display.solution import solution_blocks
from euchre_sim.engine.rules import RuleOptions
from euchre_sim.engine.seats import SEATS
from euchre_sim.formats.card_text import Typed


class Solved(Result, Solution):
    """The makers' tricks with perfect play: in each contract, or after each card that may be played next."""

    _blocks = solution_blocks

    def _tables(self) -> Mapping[str, Records]:
        return {**({"options": self.options} if self.options else {}), "contracts": self.contracts}


@command
def solve(
    *hands: Typed,
    upcard: str,
    bids: Typed | None = None,
    discard: str | None = None,
    played: Typed | None = None,
    lone_defender: int | None = None,
    seed: Count | None = None,
    jobs: Count | None = None,
    **rules: Unpack[RuleOptions],
) -> Solved:
    """The makers' tricks when everyone sees the four `hands`, of seats 1 to 4, and plays perfectly.

    It solves every contract, or with `bids` up to a call, each card that may follow those `played`.
    """
    arguments.seed_from(seed), arguments.workers_from(jobs)  # checked as everywhere, though neither is needed
    arguments.warn_of_idle_game_rules(rules, "on one deal")
    defender = arguments.optional_count(lone_defender, "--lone-defender", len(SEATS), least=0)
    return Solved.of(solve_deal(hands, upcard, bids, discard, played, defender or 0, arguments.rules_from(rules)))
