"""`chart`: what is the least I need to bid?"""

from typing import Unpack

from euchre_sim.analysis.chart.sheet import MIN_HANDS, Sheet, sheet
from euchre_sim.api.arguments import SavedAtScore, command, optional_count
from euchre_sim.api.requests import advised, for_each_count
from euchre_sim.api.result import Result
from euchre_sim.display.chart import chart_blocks
from euchre_sim.errors import warn
from euchre_sim.formats.output_files import PathLike, output_path
from euchre_sim.players.loading import StrategyLike
from euchre_sim.stats.precision import MAX_HANDS


class Chart(Result, Sheet):
    """The weakest hands worth bidding (`chart`), and the value of each choice for every group of hands (`groups`)."""

    _blocks = chart_blocks
    _table_keys = ("chart", "groups")
    _plot_name = "chart"


@command
def chart(
    strategy: StrategyLike | None = None,
    against: StrategyLike | None = None,
    *,
    csv: PathLike | None = None,
    **options: Unpack[SavedAtScore],
) -> Chart:
    """For each seat, round and kind of upcard, the weakest hands worth bidding and going alone with.

    `hands` is the most to play in all. With a `score`, worth is the chance of winning the game.
    """
    matchup = advised(strategy, against, options)
    count = optional_count(options.get("hands"), "--hands", MAX_HANDS, MIN_HANDS)
    spreadsheet = None if csv is None else output_path(csv, (".csv",))
    result = for_each_count("chart", sheet, Chart, matchup, count, options)
    if result.assumptions:
        warn("These strategies almost never pass as far as some turns, so those columns rest on an assumption.")
    if spreadsheet:
        from euchre_sim.formats.tables import write_table

        write_table(result.table(), spreadsheet)
    return result
