"""From a command's arguments to what it is asked: who plays, how, and where the work is kept."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from threadpoolctl import threadpool_limits

from euchre_sim.analysis.experiments.plan import Plan
from euchre_sim.analysis.matchup import Matchup
from euchre_sim.api import arguments
from euchre_sim.api.arguments import AtScore, Contest, Teams, rules_from, score_from, seed_from
from euchre_sim.api.options import FromShell, SavedWork
from euchre_sim.api.result import Result
from euchre_sim.display.console import say
from euchre_sim.display.progress import progress
from euchre_sim.engine.games import Standing
from euchre_sim.errors import InputError, warn
from euchre_sim.players import catalogue
from euchre_sim.players.cautions import caution
from euchre_sim.players.lines.layering import counter_of
from euchre_sim.players.loading import PlayerLike, StrategyLike, load_strategy
from euchre_sim.players.settings import NO_SCORE
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.costs import slowest_hand
from euchre_sim.simulation.match import Match
from euchre_sim.stats.precision import Amount
from euchre_sim.storage.destination import Destination, is_empty
from euchre_sim.storage.folders import RESULT, SavedResult, keep_result, read_result
from euchre_sim.storage.store import Store

if TYPE_CHECKING:
    from euchre_sim.formats.conditions import Condition
    from euchre_sim.formats.tables import TableLike
    from euchre_sim.players.facts import Moment

_Result = TypeVar("_Result", bound=Result)
_Loader = Callable[[StrategyLike, PlayerLike], Strategy]

DEFAULT_HANDS, _DEFAULT_SLOW_HANDS = 1_000_000, 100_000
_SLOW = 5e-6  # seconds a hand
_ONLY_HANDS = "here: only plain hands are played"


def teams_from(strategy: StrategyLike, against: StrategyLike, options: Teams) -> list[Strategy]:
    return [load_strategy(source, options.get("play")) for source in (strategy, against)]


def question_from(
    match: Match, moment: "Moment", where: str | None, by: str | Sequence[str] | None
) -> tuple["Condition | None", list[str]]:
    """The condition and the facts of `--where` and `--by`."""
    from euchre_sim.players.facts import SCORE_FACTS, condition_at, facts_named
    from euchre_sim.players.situations import check_can_fit

    condition = None if where is None else condition_at(moment, where)
    facts = [] if by is None else facts_named(moment, by)
    if not match.in_games and (scored := SCORE_FACTS.intersection(facts)):
        raise InputError(f"--by {min(scored)} cannot split them: {NO_SCORE}.")
    if condition:
        check_can_fit(condition, moment, match.rules, counter_of(match.a), in_games=match.in_games)
    return condition, facts


def plan_from(
    teams: Sequence[Strategy], options: Contest, amount: Amount | None = None, *, games: bool = True, warn: bool = True
) -> Plan:
    """The plan of a match. `games` is whether the command can play games; `warn`, of settings that cannot act."""
    default_hands = _DEFAULT_SLOW_HANDS if slowest_hand(teams) > _SLOW else DEFAULT_HANDS
    amount = amount or arguments.amount_from(options, default_hands)
    rules, score, beside = rules_from(options), options.get("score"), options.get("partner")
    partner = None if beside is None else load_strategy(beside, options.get("play"))
    if not amount.in_games:
        if score is not None:
            raise InputError("--score is where games start, and plain hands have none. Add --games N.")
        arguments.warn_of_idle_game_rules(options, "on plain hands. Add --games" if games else _ONLY_HANDS)
    if warn:
        caution(filter(None, [*teams, partner]), rules, in_games=amount.in_games, remedy="--games" if games else "")
    seed, start = seed_from(options.get("seed")), score_from(score, rules) or (0, 0)
    return Plan(teams, Match(teams[0], teams[1], rules, seed, amount.in_games, start, partner=partner), amount)


def with_deals(plan: Plan, deals: "TableLike | None", options: Contest) -> Plan:
    """The plan on a user's own deals, if there are any. Unless the hands are counted, it goes through them once."""
    if deals is None:
        return plan
    from euchre_sim.storage.deal_files import MAX_IN_MEMORY, read_deals

    if plan.match.in_games:
        raise InputError("--deals gives single deals, and a game needs as many as it takes. Leave out --games.")
    given, amount = read_deals(deals, plan.match.rules), plan.amount
    about = given.about
    if options.get("scheduler") and about.rows > MAX_IN_MEMORY:
        raise InputError(f"A cluster takes at most {MAX_IN_MEMORY:,} given deals. Leave out --scheduler.")
    once = about.rows * (1 + plan.match.duplicate)
    if options.get("hands") is None and not (amount.precision and about.cards_left_out):
        amount = replace(amount, count=once)
    if amount.count > once and not about.cards_left_out:
        raise InputError(
            f"The deals in {about.file} make {once:,} hands, and playing them again would add no evidence. "
            "Ask for no more, or leave some cards out to be dealt at random."
        )
    return replace(plan, match=replace(plan.match, deals=given), amount=amount)


def strongest_unless(source: StrategyLike | None, play: PlayerLike | None) -> Strategy:
    """A strategy for advice, in which whatever is not named is the strongest that is built in."""
    return load_strategy(catalogue.STRONGEST_BIDDER if source is None else source, play, catalogue.STRONGEST_PLAYER)


def advised(
    a: StrategyLike, b: StrategyLike, options: AtScore, remedy: str = "--score", load: _Loader = strongest_unless
) -> Matchup:
    """The matchup that a question is about. `remedy` is what a warning suggests for a setting that needs a score."""
    play, beside, rules = options.get("play"), options.get("partner"), rules_from(options)
    ours = load(a, play)
    theirs, partner = ours if b is a else load(b, play), ours if beside is None else load(beside, play)
    points = score_from(options.get("score"), rules)
    caution((ours, theirs, partner), rules, in_games=points is not None, remedy=remedy)
    if options.get("first_dealer") is not None:
        warn("--first-dealer has no effect here: the dealer is known.")
    if points is None:
        reason = "without --score" if remedy else _ONLY_HANDS
        arguments.warn_of_idle_game_rules(options | {"first_dealer": None}, reason)
    standing = None if points is None else Standing(*points, rules.hands_per_game)
    return Matchup((ours, theirs, partner, theirs), rules, standing, seed_from(options.get("seed")))


@contextmanager
def open_store(
    kind: str, names: Sequence[str], settings: Mapping[str, Any], options: SavedWork, bytes_needed: int = 0
) -> Iterator[Store]:
    """The command's store. Its folder is locked, and holds either nothing or earlier work with the same settings."""
    workers, out = arguments.workers_from(options.get("jobs"), options.get("scheduler")), options.get("out")
    no_save, overwrite = bool(options.get("no_save")), bool(options.get("overwrite"))
    by_users = _has_users_code(settings)
    typed = out.folder if isinstance(out, FromShell) else out
    destination = Destination(typed, no_save, overwrite, from_shell=isinstance(out, FromShell), afresh=by_users)
    # The matrix products of a search or a network are small, so more threads only slow them on a busy machine.
    with destination.open(kind, names, settings, bytes_needed) as folder, threadpool_limits(1):
        store = Store(workers, folder, progress)
        if folder and not is_empty(folder.path, folder.manifest):
            notice = f"Reusing the hands already played in {folder.path}"
            store = replace(store, on_reuse=functools.cache(lambda: say(notice, "dim")), replays=by_users)
        yield store


def _has_users_code(settings: object) -> bool:
    """Whether any strategy that the settings spell out is written in Python."""
    if isinstance(settings, Mapping):
        return "code" in settings or any(map(_has_users_code, settings.values()))
    return isinstance(settings, list | tuple) and any(map(_has_users_code, settings))


def kept(result: type[_Result], found: SavedResult, store: Store, name: str = RESULT) -> _Result:
    """The findings as that kind of result, once they are kept in the store's folder."""
    keep_result(store.folder, found, name)
    return result.of(found)._saved_in(store.folder)


def for_each_count(
    kind: str,
    work: Callable[[Matchup, int | None, Store], SavedResult],
    result: type[_Result],
    matchup: Matchup,
    hands: int | None,
    options: SavedWork,
) -> _Result:
    """A result that has a file for each count of hands, so that asking again is instant."""
    assert issubclass(result, SavedResult)
    with open_store(kind, matchup.names, matchup.settings, options) as store:
        name = f"result-{hands or 'default'}.json"
        if earlier := None if store.replays else read_result(store.folder, result, name):
            store.on_reuse()
            return result.of(earlier, matchup.about)._saved_in(store.folder)
        return kept(result, work(matchup, hands, store), store, name)
