"""Lines worth putting in front of a strategy: found on one set of deals, screened on another, measured on a third."""

from collections.abc import Sequence

import msgspec

from euchre_sim.analysis.experiments import scale
from euchre_sim.analysis.experiments.plan import Experiment
from euchre_sim.analysis.lines.board import Board, TurnBoard
from euchre_sim.analysis.lines.measuring import measure
from euchre_sim.analysis.lines.search import Lines, LineSearch
from euchre_sim.analysis.lines.vocabulary import conditions
from euchre_sim.analysis.tuning.advantages import Advantages, affordable_deals
from euchre_sim.engine.cards import CARD_NAMES, card_names
from euchre_sim.engine.choices import BID_BITS
from euchre_sim.formats.records import Record
from euchre_sim.players.lines.text import parse_lines
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.match import Block, Match
from euchre_sim.stats.estimates import EXACTLY_ZERO, Estimate, level_for, ratio
from euchre_sim.stats.metrics import Metric, Tally
from euchre_sim.storage.store import Store

MAX_LEAKS = 8

_DEFAULT_DEALS, _DEFAULT_SECONDS = 1_000_000, 40  # nominal
_COUNTS = 24  # that a line may name
_BID_NAMES = {bit: name for name, bit in BID_BITS.items()}


class Example(Record):
    """The kind of hand on which a line gained most."""

    seat: int
    round: int
    hand: list[str]
    upcard: str
    bid: str  # by the line


class Suspect(Record):
    line: str
    now: str  # what is bid with the example, without the line
    example: Example


class Leak(Suspect):
    share: Estimate  # of hands, in which it changes a bid
    gain: Estimate  # given the lines before it


class Mending(Experiment):
    """`hands` are those in each of the three sets."""

    leaks: list[Leak]
    gain: Estimate  # of all the lines
    file: str | None


def default_deals(matches: Sequence[Match]) -> int:
    """Python code gets half the time, as it is asked again for every line."""
    seconds = _DEFAULT_SECONDS / (2 if matches[0].a.user_code else 1)
    return min(affordable_deals(match, _DEFAULT_DEALS, seconds) for match in matches)


def find_leaks(matches: Sequence[Match], deals: int, store: Store) -> tuple[list[Leak], Estimate]:
    """Of team a in the first match. With a second, only lines that gain clearly less there. Also their whole gain."""
    found = store.remembered(f"suspects-{deals}", lambda: msgspec.to_builtins(_suspects(matches, deals, store)))
    store.forget(f"tried-{deals}")
    suspects = msgspec.convert(found, list[Suspect])
    suspects = _screened(matches, suspects, level_for(len(suspects)), deals, store)
    if not suspects:
        return [], EXACTLY_ZERO
    tally = measure(matches[:1], _lines(suspects), deals, "measuring", store)

    def gain(*lines: int) -> Estimate:
        return tally.estimate(Metric("", " + ".join(f"gain0_{n}" for n in lines), is_share=False))

    leaks = [
        Leak.of(each, share=tally.estimate(Metric("", f"changed0_{n}")), gain=gain(n))
        for n, each in enumerate(suspects)
    ]
    return leaks, gain(*range(len(leaks)))


def _screened(
    matches: Sequence[Match], suspects: list[Suspect], level: float, deals: int, store: Store
) -> list[Suspect]:
    """A line may have gained only by mending one that is dropped, so those left are screened again."""
    if not suspects:
        return []
    tally = measure(matches, _lines(suspects), deals, "screening", store)
    kept = [each for n, each in enumerate(suspects) if _clearly_gains(tally, n, len(matches), level)]
    return kept if kept == suspects[: len(kept)] else _screened(matches, kept, level, deals, store)


def _lines(suspects: Sequence[Suspect]) -> Lines:
    return parse_lines("bid", [each.line for each in suspects])


def _clearly_gains(tally: Tally, line: int, matches: int, level: float) -> bool:
    formulas = [f"gain0_{line}", f"gain0_{line} - gain1_{line}"][:matches]
    gains = (ratio(tally.sums, tally.weights(each), tally.weights("hands"), level=level, step=1) for each in formulas)
    return all(gain.side_of(0) > 0 for gain in gains)


def _suspects(matches: Sequence[Match], deals: int, store: Store) -> list[Suspect]:
    boards, tests = [], list[str]()
    for number, match in enumerate(matches):
        seen = Advantages(match.rules)
        with store.progress("Trying every bid", deals) as advance:
            seen.gather(match, Block(0, deals), f"tried-{deals}.{number}", store, advance)
        tests = tests or conditions(_telling_counts(match.a))
        boards.append(Board(seen, match.a, tests))
    search, suspects = LineSearch(boards, tests, deals), list[Suspect]()
    lines: Lines = ()
    with store.progress("Searching", MAX_LEAKS) as advance:
        while len(lines) < MAX_LEAKS:
            # On the board two partners can both claim one deal, so real play judges such a line against a narrower one.
            found = (search.extended(lines, [len(lines)], partners=partners) for partners in (False, True))
            if not (rivals := [longer for longer in dict.fromkeys(found) if longer != lines]):
                break
            lines = (
                max(rivals, key=lambda longer: _last_gain(matches[0], longer, deals, store))
                if rivals[1:]
                else rivals[0]
            )
            suspects.append(_with_example(boards[0], lines))
            advance(1)
    return suspects


def _last_gain(match: Match, lines: Lines, deals: int, store: Store) -> float:
    return measure([match], lines, deals // 6 + 1, "finding", Store(store.workers)).total(f"gain0_{len(lines) - 1}")


def _telling_counts(strategy: Strategy) -> list[float]:
    """Round numbers over the range in which bids are close. Only a strategy that counts points has any."""
    if strategy.point_count is None:
        return []
    settings, spread = strategy.point_count.settings, scale.spread(strategy.point_count.settings)
    step = max(scale.grain(settings), scale.round_step(spread / 5))
    first = round(spread / step)
    return [round(step * steps, 3) for steps in range(first, first + min(round(4.5 * spread / step), _COUNTS))]


def _with_example(board: Board, lines: Lines) -> Suspect:
    """For the last of the lines."""

    def best_of(turn: TurnBoard) -> tuple[float, int, TurnBoard]:
        gains = turn.gains(turn.bids(lines)) - turn.gains(turn.bids(lines[:-1]))
        return float(gains.max()), int(gains.argmax()), turn

    _, row, turn = max(map(best_of, board.turns), key=lambda found: found[0])
    view, (now, bid) = turn.view, (_BID_NAMES[int(turn.bids(some)[row])] for some in (lines[:-1], lines))
    hand, upcard = card_names(int(view.hand[row])), CARD_NAMES[int(view.upcard[row])]
    example = Example(seat=view.seat, round=view.round, hand=hand, upcard=upcard, bid=bid)
    return Suspect(line=lines[-1].text, now=now, example=example)
