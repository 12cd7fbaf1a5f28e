"""The cost of a drill's questions, by kind and by week."""

from datetime import date

from matplotlib.figure import Figure

from euchre_sim.analysis.drills.progress import ProgressRecord
from euchre_sim.display.drills import KIND_WORDS, progress_caption, progress_verdict
from euchre_sim.display.plots import marks
from euchre_sim.display.plots.style import new_plot


def drills_figure(found: ProgressRecord) -> Figure:
    with new_plot(progress_verdict(found), progress_caption(found), (9, 4)) as figure:
        by_kind, by_week = figure.subplots(1, 2, width_ratios=(2, 3))
        marks.bars(by_kind, [each.cost for each in found.kinds])
        marks.rows(by_kind, [KIND_WORDS[each.kind] for each in found.kinds] or [""])
        by_kind.set(title="By kind", xlabel="Points lost a question", xlim=(0, None))
        mondays = [date.fromisoformat(each.week) for each in found.weeks]
        days, labelled = [monday.toordinal() for monday in mondays], slice(None, None, len(mondays) // 7 + 1)
        marks.curve(by_week, days, [each.cost for each in found.weeks], marker="o")
        by_week.set_xticks(days[labelled], [f"{monday.day} {monday:%b}" for monday in mondays[labelled]])
        by_week.set(title="By week", ylabel="Points lost a question", ylim=(0, None))
    return figure
