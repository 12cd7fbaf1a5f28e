"""The same deals without a house rule and with it."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

import numpy as np

from euchre_sim.analysis.experiments.plan import Experiment, Plan
from euchre_sim.analysis.lines.leaks import Leak, Mend
from euchre_sim.analysis.summary import Changes, Setup, Summary, changes, estimates, summarise
from euchre_sim.engine.bits import Flags
from euchre_sim.engine.cards import CARD_BITS, RANKS
from euchre_sim.engine.rules import HOUSE_RULES, LIMITS, Rules, hyphenated
from euchre_sim.engine.scoring import Outcome
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.card_text import card_set
from euchre_sim.formats.counts import parse_count
from euchre_sim.formats.records import Record
from euchre_sim.formats.text_files import plain_key
from euchre_sim.simulation.endings import UNPLAYED, Endings, ended
from euchre_sim.simulation.match import Block, HandResults, Match, Results
from euchre_sim.simulation.measures import run_measures
from euchre_sim.simulation.runner import play_match
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate
from euchre_sim.stats.metrics import Metric, PairedTally, Tally
from euchre_sim.stats.sums import Arrays, Sums, added
from euchre_sim.storage.folders import periodic_saver
from euchre_sim.storage.store import Store

_POINT_RULES = {"lone_march_points": 5, "loner_euchred_points": 4}  # and the values tried when none is given
_OF_FORCED = ("hands", "stuck", "stuck_euchred", "stuck_march", "stuck_net_points")
BY = "upcard_rank"  # the one fact that a change cannot move, as it belongs to the deal


class Stuck(Record):
    """How often the dealer must call after seven passes, and how those hands end."""

    share: Annotated[Estimate, Metric("Of all hands", "stuck")]
    euchred: Annotated[Estimate, Metric("Euchred", "stuck_euchred", "stuck")]
    made: Annotated[Estimate, Metric("Made", "stuck - stuck_euchred - stuck_march", "stuck")]
    march: Annotated[Estimate, Metric("March", "stuck_march", "stuck")]
    net_points: Annotated[Estimate, Metric("Net points", "stuck_net_points", "stuck", is_share=False)]


class Adapted(Record):
    fits: int  # independent ones
    fitted_on: int  # hands, for each fit and each side
    further_gain: dict[str, Estimate]  # on each side, of one more best response by team a


class Sides(Record):
    """Every figure without the change and with it, and their paired difference."""

    without_rule: Summary
    with_rule: Summary
    change: Changes


class GroupEffect(Sides):
    key: dict[str, str]


class BeforeAndAfter(Experiment):
    rule: str
    without_rule: Summary
    with_rule: Summary
    change: Changes
    stuck: Stuck | None = None
    forced: Stuck | None = None  # those of the stuck dealers whose hand is thrown in without the rule
    groups: list[GroupEffect] | None = None
    advice: list[Leak] | None = None
    mend: Mend | None = None  # what the advice does together
    adapted: Adapted | None = None


def without_and_with(typed: str, table: Rules) -> tuple[str, Rules, Rules]:
    """The name of a typed rule, such as `loner-euchred-points=4`, and the table's rules without it and with it."""
    text, equals, value = str(typed).partition("=")
    name = plain_key(text).replace("'", "").replace("’", "").lstrip("_")
    flag = hyphenated(name)
    if name not in (*HOUSE_RULES, *_POINT_RULES):
        raise unknown("rule", text, map(hyphenated, (*HOUSE_RULES, *_POINT_RULES, "partner=S", "against=S")))
    usual, own = getattr(Rules(), name), getattr(table, name)
    changed: Any = True
    if name in _POINT_RULES:
        changed = parse_count(value, flag, LIMITS[name]) if equals else _POINT_RULES[name] if own == usual else own
        if changed == usual:
            raise InputError(f"{flag} is {usual} without the rule too. Try {flag}={_POINT_RULES[name]}.")
    elif equals:
        raise InputError(f"{flag} takes no value: it is tried both off and on.")
    return name, replace(table, **{name: usual}), replace(table, **{name: changed})


@dataclass(frozen=True)
class RuleEffect:
    """The experiment: two matches on the same deals, counted together so that their differences are paired."""

    plan: Plan  # without the rule
    rule: str  # or another change, as typed
    with_rule: Match
    by_upcard: bool = False

    @property
    def _sticks_the_dealer(self) -> bool:
        return self.rule == "stick-the-dealer"

    @property
    def tag(self) -> str:
        """Keeps these checkpoints apart from those of release 1.1.0, which counted no forced calls."""
        return ".forced" * self._sticks_the_dealer

    def run(self, store: Store) -> BeforeAndAfter:
        stage = self.plan.stage(f"both{self.tag}", "Playing", self.play, matches=2, in_pairs=False)
        total = store.total(stage, self.plan.amount, self._margin, periodic_saver(store.folder, self.findings))
        return self.findings(total.arrays, finished=True)

    def play(self, block: Block) -> Arrays:
        sides = (play_match(match, block) for match in (self.plan.match, self.with_rule))
        return added(map(self._counted, self.with_rule.batches(block), *sides))

    def _counted(self, batch: Block, without: Results, with_rule: Results) -> Arrays:
        arrays = {**self._paired(without, with_rule).arrays()}
        if self._sticks_the_dealer:
            arrays |= _forced(without, with_rule, self.with_rule.rules).arrays("forced_")
        if self.by_upcard:
            assert isinstance(without, HandResults)
            assert isinstance(with_rule, HandResults)
            hands = np.arange(batch.first, batch.stop + batch.stop % 2)
            upcards = self.with_rule.dealt(hands // 2 if self.with_rule.duplicate else hands).upcard.reshape(-1, 2).T
            for rank in self._ranks:
                fits = upcards & card_set(name for name in CARD_BITS if name[0] == rank[0]) != 0
                arrays |= self._paired(_only(without, fits), _only(with_rule, fits)).arrays(f"{rank}_")
        return arrays

    def _paired(self, without: Results, with_rule: Results) -> Sums:
        before, after = run_measures(self.plan.match.rules), run_measures(self.with_rule.rules)
        return Sums.of(np.hstack([before.samples(without), after.samples(with_rule)]))

    @property
    def _ranks(self) -> list[str]:
        return [*RANKS, *["BB"] * self.with_rule.rules.benny]

    def _margin(self, arrays: Arrays) -> float:
        change = self.findings(arrays).change
        if change.games:
            return max(change.games.win_rate.margin, change.games.first_dealer_win_rate.margin)
        return max(change.net_points.margin, change.dealer_net_points.margin)

    def findings(self, arrays: Arrays, *, finished: bool = False) -> BeforeAndAfter:
        rules = self.with_rule.rules
        names = run_measures(rules).names
        both = PairedTally(names, Sums.from_arrays(arrays))
        heading = self.plan.heading(both.after.total("hands"), both.after.total("games"), finished=finished)
        found = BeforeAndAfter.of(heading, self._sides(both), rule=self.rule)
        if self._sticks_the_dealer:
            forced = Tally(_OF_FORCED, Sums.from_arrays(arrays, "forced_"))
            found.stuck, found.forced = (Stuck(**estimates(Stuck, tally, rules)) for tally in (both.after, forced))
        if self.by_upcard:
            tallies = {rank: PairedTally(names, Sums.from_arrays(arrays, f"{rank}_")) for rank in self._ranks}
            found.groups = [GroupEffect.of(self._sides(tallies[rank]), key={BY: rank}) for rank in tallies]
        return found

    def _sides(self, both: PairedTally) -> Sides:
        return Sides(
            without_rule=_summary(self.plan.match, both.before),
            with_rule=_summary(self.with_rule, both.after),
            change=changes(both, in_games=self.with_rule.in_games),
        )


def _only(results: HandResults, fits: Flags) -> HandResults:
    """The pairs with a hand that fits, in which any other hand counts as unplayed."""
    endings = np.where(fits, [results.a_dealing, results.b_dealing], UNPLAYED)[:, fits.any(axis=0)]
    return HandResults(endings[0], endings[1], results.duplicate)


def _forced(without: Results, with_rule: Results, rules: Rules) -> Sums:
    """Counts the stuck dealers who pass the same deal without the rule. In games, only deals that both sides reach."""
    says, sides = ended(rules), (_by_hand(without), _by_hand(with_rule))
    before, after = (each[:, :, : min(side.shape[2] for side in sides)] for each in sides)
    both_played = says.played[before] & says.played[after]
    forced, outcome = both_played & (says.outcome[before] == Outcome.THROWN_IN) & says.stuck[after], says.outcome[after]
    of_forced = True, outcome == Outcome.EUCHRED, outcome == Outcome.MARCH, says.maker_points[after]
    return Sums.of(np.array([both_played, *(forced * each for each in of_forced)]).sum(axis=(2, 3)).T)


def _by_hand(results: Results) -> Endings:
    """The endings by sample, by its first or second half, and by the hand's place in its game."""
    if isinstance(results, HandResults):
        return np.stack([results.a_dealing, results.b_dealing], axis=1)[:, :, None]
    by_game = np.pad(results.endings.T, ((0, len(results.winners) % 2), (0, 0)))
    return by_game.reshape(-1, 2, len(results.endings))


def _summary(match: Match, tally: Tally) -> Summary:
    summary = summarise(Setup.from_match(match), tally)
    if match.is_mirrored:
        summary.net_points = EXACTLY_ZERO
    return summary
