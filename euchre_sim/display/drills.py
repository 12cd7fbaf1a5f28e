"""The progress of a player's drills, for people to read."""

from euchre_sim.analysis.drills.progress import FEWEST_FOR_A_CHANGE, DrillTally, ProgressRecord
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.wording import capitalised, counted, listed, points
from euchre_sim.stats.estimates import NO_ESTIMATE

KIND_WORDS = {"bid": "bids", "discard": "discards", "lead": "first leads", "play": "later cards"}

_COLUMNS = ("Questions", "Missed", "Points lost a question")


def progress_blocks(found: ProgressRecord) -> list[Block]:
    if not found.questions:
        return [Text(progress_verdict(found), "verdict")]
    kinds = [[capitalised(KIND_WORDS[each.kind]), *_cells(each), points(each.change)] for each in found.kinds]
    return [
        Text(progress_verdict(found), "verdict"),
        Table(["Kind", *_COLUMNS, "Change"], kinds),
        Table(["Week of", *_COLUMNS], [[each.week, *_cells(each)] for each in found.weeks]),
        Text(
            f"{progress_caption(found)} Change compares the later half of a kind's new questions with the earlier, "
            f"once there are {FEWEST_FOR_A_CHANGE}. Weeks differ in their mix of kinds.",
            "note",
        ),
    ]


def progress_verdict(found: ProgressRecord) -> str:
    if not found.questions:
        return "No question has been answered yet. Start with: euchre-sim drill"
    record = f"You have missed {found.missed:,} of {counted(found.questions, 'question')}."
    if found.improved:
        return f"{record} You have clearly improved at {listed([KIND_WORDS[kind] for kind in found.improved])}."
    return f"{record} They show no clear improvement yet."


def progress_caption(found: ProgressRecord) -> str:
    return f"Repeated questions are left out: {found.repeats:,} so far. Intervals are 95%."


def _cells(tally: DrillTally) -> list[str]:
    cost = tally.cost
    shown = NO_ESTIMATE if cost.value is None else f"{cost:.2f} ({cost.low:.2f} to {cost.high:.2f})"
    return [f"{tally.questions:,}", f"{tally.missed:,}", shown]
