"""The coach beside that of release 1.1.0, and the wait for a drill's first question."""

import statistics
from collections.abc import Iterator

from benchmarks.harness import ROUNDS, Figure, release_folder, timed, timed_python

HANDS, DRILLS = 2, 8

# Runs in either version: the coach's seconds over a game's first hands, and the margin of each best gap.
_COACHING = """
import json, sys, time
sys.path[:0] = sys.argv[2:]
from threadpoolctl import threadpool_limits
from euchre_sim.tui import coach, game, launch

def sit(options, _):
    playing, seconds, margins = game.Game(options.setup()), 0, []
    adviser, choose = coach.Coach(playing), getattr(playing, "bot_choice", None) or playing.bots_choice
    for _ in range(int(sys.argv[1])):
        hand = playing.next_hand()
        while not hand.finished:
            hand = hand.after(choose(hand))
        with threadpool_limits(1):
            started = time.perf_counter()
            found = [adviser.advice(move.before).result() for move in coach.your_decisions(hand)]
            seconds += time.perf_counter() - started
        margins += [getattr(each, "advice", each).options[1].behind.margin for each in found]
        playing.record(hand)
    print(json.dumps([seconds, margins]))

launch.at_a_terminal = launch._at_a_terminal = lambda: True
launch.run_app = launch._run = sit
launch.play(seed=1)
"""


def figures(scale: float) -> Iterator[Figure]:
    hands = max(round(HANDS * scale), 1)
    versions = [release_folder().name], []
    rounds = [[timed_python("-c", _COACHING, hands, *path).json for path in versions] for _ in range(ROUNDS)]
    (_, released_margins), (_, margins) = rounds[0]
    widths = [now / before for now, before in zip(margins, released_margins, strict=True) if now and before]
    yield Figure("The coach: a hand's decisions", statistics.median(now[0] for _, now in rounds) / hands, "s")
    ratio = statistics.median(before[0] / now[0] for before, now in rounds)
    yield Figure("  speed, in times release 1.1.0's", ratio, "times", at_least=2)
    yield Figure("  the best gap's interval beside its, on average", statistics.mean(widths), "times", at_most=1.2)
    first = ("drill", "--count", 1, "--json", "--history", "none.json", "--seed")
    waits = [timed(*first, seed).seconds for seed in range(max(round(DRILLS * scale), 1))]
    yield Figure("A drill's first question, the median", statistics.median(waits), "s")
    yield Figure("  the slowest", max(waits), "s", at_most=3)
