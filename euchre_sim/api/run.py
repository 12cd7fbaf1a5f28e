"""`run`: one strategy against another."""

import dataclasses
import warnings
from collections.abc import Callable
from typing import Any, Unpack

from euchre_sim.analysis.summary import GAME_FIGURES, NET_POINTS, Setup
from euchre_sim.api import arguments
from euchre_sim.api.arguments import Count, RuleOptions, ScoreLike
from euchre_sim.api.run_result import Run
from euchre_sim.display.progress import progress
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import EuchreWarning, InputError
from euchre_sim.formats.output_files import PathLike
from euchre_sim.players.loading import StrategyLike, load_strategy, warn_of_idle_settings
from euchre_sim.simulation.blocks import pace_of
from euchre_sim.simulation.match import Block, Match
from euchre_sim.stats import precision as stages
from euchre_sim.storage.packing import BYTES_A_HAND
from euchre_sim.storage.saving import Destination, check_room
from euchre_sim.storage.sitting import Sitting, play_block

DEFAULT_HANDS = 1_000_000
_TRIAL = Block(0, 100)


def run(
    strategy: StrategyLike = "standard",
    against: StrategyLike = "standard",
    *,
    hands: Count | None = None,
    games: Count | None = None,
    precision: float | str | None = None,
    play: str | None = None,
    score: ScoreLike | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: PathLike | None = None,
    no_save: bool = False,
    overwrite: bool = False,
    plot: PathLike | None = None,
    **rules: Unpack[RuleOptions],
) -> Run:
    """Plays a million hands, or as many `hands` or `games` as asked, on duplicate deals if the teams differ.

    With `precision`, it plays until the net points (in games, the win rate) are known to plus or minus that much,
    and the count is only a ceiling. Into a folder that has some of the hands already, it plays the rest.
    """
    count, in_games = arguments.hands_or_games(hands, games, DEFAULT_HANDS)
    margin = None if precision is None else stages.precision_from(precision)
    match = _match(strategy, against, play, score, seed, rules, in_games=in_games)
    destination, picture = Destination(out, no_save, overwrite), arguments.plot_path(plot)
    workers, pace, setup = arguments.workers_from(jobs, scheduler), pace_of(match, saving=not no_save), Setup.of(match)
    if overwrite and not in_games:  # a strategy that fails at once must not cost the saved run
        play_block(match, (_TRIAL, False))
    if scheduler and no_save:  # nothing large comes back, and fewer tasks let one scheduler feed more workers
        pace = dataclasses.replace(pace, largest=8 * pace.largest)
    bytes_each = round(pace.hands_each * BYTES_A_HAND)
    with destination.open("run", setup.names, _settings(match), 0 if margin else count * bytes_each) as folder:
        if folder:
            folder.note(names=setup.names, card_players=setup.card_players, duplicate=setup.duplicate)
        sitting = Sitting(match, pace, workers, folder)

        def play_to(stop: int, expected: float) -> None:
            if folder and margin:
                check_room(folder.path, round(expected * bytes_each))
            with progress(f"Playing {stop:,} {'games' if in_games else 'hands'}", stop) as advance:
                advance(sitting.done)
                sitting.play_to(stop, advance)

        if margin is None:
            play_to(count, count)
        else:
            _until_sure(sitting, play_to, margin, None if hands is games else count, in_games=in_games)
    result = Run(setup, sitting.tally, sitting.done, folder, sorted(sitting.parts))
    if picture:
        result.plot(picture)
    return result


def _match(
    strategy: StrategyLike,
    against: StrategyLike,
    play: str | None,
    score: ScoreLike | None,
    seed: int,
    options: RuleOptions,
    *,
    in_games: bool,
) -> Match:
    rules, usual = arguments.rules_from(options), Rules()
    if not in_games:
        if score is not None:
            raise InputError("--score is where games start. Add --games N.")
        arguments.warn_of_idle_game_rules(options)
        rules = dataclasses.replace(rules, game_to=usual.game_to, hands_per_game=None, first_dealer=usual.first_dealer)
    a, b = load_strategy(strategy, play), load_strategy(against, play)
    for team in (a, b):
        warn_of_idle_settings(team.name, team.chosen_settings, rules, in_games=in_games)
    return Match(a, b, rules, arguments.seed_from(seed), in_games, arguments.score_from(score, rules) or (0, 0))


def _settings(match: Match) -> dict[str, Any]:
    return {
        "unit": "games" if match.in_games else "hands",
        "seed": match.seed,
        "score": match.start,
        "rules": dataclasses.asdict(match.rules),
        "strategy": match.a.definition,
        "against": match.b.definition,
    }


def _until_sure(
    sitting: Sitting, play_to: Callable[[int, float], None], margin: float, ceiling: int | None, *, in_games: bool
) -> None:
    figure = GAME_FIGURES["win_rate"] if in_games else NET_POINTS
    most = ceiling or arguments.MAX_HANDS
    count = min(stages.FIRST_GAMES if in_games else stages.FIRST_HANDS, most)
    play_to(count, count)
    while (estimate := figure.of(sitting.tally)).margin > margin:
        needed = stages.count_needed(count, estimate, margin)
        if count == ceiling:
            message = f"Stopped at the count given, {ceiling:,}, before reaching ±{margin:g}. Allow more to go on."
            warnings.warn(message, EuchreWarning, stacklevel=3)
            return
        if needed > most and ceiling is None:
            raise InputError(f"--precision {margin:g} needs about {needed:.0e} hands, past the limit of {most:.0e}.")
        count = min(stages.next_count(count, needed), most)
        play_to(count, min(needed, most))
