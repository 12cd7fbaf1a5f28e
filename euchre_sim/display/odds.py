"""The odds from every score, as two grids: with the deal and without."""

from collections.abc import Mapping
from dataclasses import dataclass

from euchre_sim.analysis.odds.win_chances import EveryScore
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.matchup import who_played
from euchre_sim.display.wording import counted, percent
from euchre_sim.formats.counts import score_text
from euchre_sim.stats.estimates import Estimate

_COLUMNS_A_TABLE = 11
_WIDEST_LEAD = 10  # shown; the rows of data go further


@dataclass(frozen=True)
class Grid:
    title: str
    down: str  # what the rows count
    across: str
    cells: Mapping[tuple[int, int], Estimate]

    @property
    def rows(self) -> list[int]:
        return sorted({row for row, _ in self.cells})

    @property
    def columns(self) -> list[int]:
        return sorted({column for _, column in self.cells})


def grids(found: EveryScore) -> list[Grid]:
    """By each team's points, or in a game of fixed hands by the lead and the hands left."""
    made = []
    for dealing, title in ((True, "We deal"), (False, "They deal")):
        rows = [row for row in found.odds if row.dealing == dealing]
        if found.rules.hands_per_game is None:
            cells = {(row.us, row.them): row.win for row in rows}
            made.append(Grid(title, "our points", "their points", cells))
        else:
            start = rows[0].us - rows[0].them
            by_lead = {(row.us - row.them, row.hands_left or 0): row.win for row in rows}
            cells = {key: win for key, win in by_lead.items() if abs(key[0] - start) <= _WIDEST_LEAD}
            made.append(Grid(title, "our lead", "hands left", cells))
    return made


def odds_blocks(found: EveryScore) -> list[Block]:
    tables = [
        _table(grid, grid.columns[first : first + _COLUMNS_A_TABLE])
        for grid in grids(found)
        for first in range(0, len(grid.columns), _COLUMNS_A_TABLE)
    ]
    return [Text(title(found), "heading"), Text(verdict(found), "verdict"), *tables, Text(method(found), "note")]


def title(found: EveryScore) -> str:
    ours = " and ".join(team.strategy for key, team in found.teams.items() if key != "b")
    return f"Our chance of winning the game as {ours}, in percent"


def verdict(found: EveryScore) -> str:
    with_deal, without = (percent(row.win) for row in found.odds[:2])
    return f"From {score_text(found.score or ())} we win {with_deal} with the deal, and {without} without."


def method(found: EveryScore) -> str:
    widest = max(row.win.margin for row in found.odds)
    return (
        f"Worked out from {counted(found.hands, 'hand')} at each score, played by {who_played(found)}. "
        f"The widest 95% interval is ± {100 * widest:.1f}."
    )


def _table(grid: Grid, columns: list[int]) -> Table:
    def shown(win: Estimate | None) -> str:
        return "" if win is None or win.value is None else f"{100 * win.value:.1f}".replace("100.0", "100")

    rows = [[str(row), *(shown(grid.cells.get((row, column))) for column in columns)] for row in grid.rows]
    return Table(["", *map(str, columns)], rows, title=f"{grid.title}: {grid.down} down, {grid.across} across")
