"""A round robin in words and tables."""

from euchre_sim.analysis.experiments.compare import Ranking
from euchre_sim.analysis.experiments.ledgers import stake_of
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.matchup import circumstances, gap_words, opening
from euchre_sim.display.wording import counted, listed, percent, points
from euchre_sim.stats.estimates import NO_ESTIMATE, Estimate

_MAX_MATRIX_COLUMNS = 8


def comparison_blocks(findings: Ranking) -> list[Block]:
    sources = [[row.strategy, points(row.as_makers), points(row.as_defenders)] for row in findings.ranking]
    habits = [[row.strategy, *map(percent, (row.calls, row.euchred, row.march, row.alone))] for row in findings.ranking]
    return [
        *opening(findings, "Which strategy is best?", comparison_caption(findings)),
        Text(comparison_verdict(findings), "verdict"),
        _ranking(findings),
        *_pairs(findings),
        Table(["Strategy", "On its own calls", "On its opponents'"], sources, "Where its net points a hand come from"),
        Table(["Strategy", "Calls", "Euchred", "Marches", "Alone"], habits, "How each one bids"),
        Text("Calls are a share of hands; euchres, marches and loners are shares of its own calls.", "note"),
    ]


def comparison_caption(findings: Ranking) -> str:
    return circumstances(findings, " for each pair, on duplicate deals")


def head_to_head(findings: Ranking) -> dict[tuple[str, str], tuple[Estimate, bool]]:
    """Each strategy's lead over each opponent, and whether that lead is real."""
    even = 0.5 if findings.games else 0
    leads = {}
    for pair in findings.pairs:
        lead = stake_of(pair).shifted(-even)
        leads[pair.a, pair.b], leads[pair.b, pair.a] = (lead, pair.real), (-lead, pair.real)
    return leads


def lead_text(findings: Ranking, lead: Estimate) -> str:
    """A bare figure for a matrix: the share of games won, or net points."""
    if lead.value is None:
        return NO_ESTIMATE
    return f"{lead.value + 0.5:.1%}" if findings.games else f"{lead.value:+z.3f}"


def comparison_verdict(findings: Ranking) -> str:
    best, second, *_ = (row.strategy for row in findings.ranking)
    if not findings.clearly_best:
        return f"No strategy is clearly best on these deals. {best} is ahead of {second}, perhaps by luck."
    leads = head_to_head(findings)
    if unbeaten := [b for (a, b), (lead, real) in leads.items() if a == best and not (real and lead.side_of(0) > 0)]:
        return f"{best} is best overall, but does not clearly beat {listed(unbeaten)} head to head."
    lead, _ = leads[best, second]
    if findings.games:
        return f"{best} is best. It wins {percent(lead.shifted(0.5))} of its games against {second}, the runner-up."
    return f"{best} is best. It beats {second}, the runner-up, by {gap_words(findings, lead)}."


def _ranking(findings: Ranking) -> Table:
    gaps = {True: "clear", False: "not clear", None: ""}
    won = ["Games won"] if findings.games else []
    rows = [
        [
            f"{place}. {row.strategy}",
            *([percent(row.win_rate)] if row.win_rate else []),
            points(row.net_points),
            gaps[row.clear_of_next],
        ]
        for place, row in enumerate(findings.ranking, 1)
    ]
    return Table(["Strategy", *won, "Net points a hand", "Lead over next"], rows, "Against all the others")


def _pairs(findings: Ranking) -> list[Block]:
    names, leads = [row.strategy for row in findings.ranking], head_to_head(findings)

    def cell(a: str, b: str) -> str:
        return "" if a == b else lead_text(findings, leads[a, b][0]) + ("" if leads[a, b][1] else "?")

    title = f"{'Games won' if findings.games else 'Net points a hand'}, row against column"
    matrices = [
        Table(
            ["Strategy", *(f"v {index + 1}" for index in columns)],
            [[f"{place}. {a}", *(cell(a, names[index]) for index in columns)] for place, a in enumerate(names, 1)],
            title,
        )
        for first in range(0, len(names), _MAX_MATRIX_COLUMNS)
        for columns in [range(len(names))[first : first + _MAX_MATRIX_COLUMNS]]
    ]
    margins = [lead.margin for lead, _ in leads.values() if lead.value is not None]
    widest = f"{max(margins, default=0):{'.2%' if findings.games else '.4f'}}"
    note = f"A ? marks a gap that may be luck, allowing for {counted(len(findings.pairs), 'comparison')}."
    return [*matrices, Text(f"Each 95% interval is ± {widest} or less. {note}" if margins else note, "note")]
