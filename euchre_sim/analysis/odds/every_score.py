"""The odds from every score, as rows."""

from euchre_sim.analysis.matchup import About, Matchup
from euchre_sim.analysis.odds.win_chances import win_chances
from euchre_sim.formats.records import Record
from euchre_sim.stats.estimates import Estimate
from euchre_sim.storage.results import SavedResult
from euchre_sim.storage.store import Store

_SECONDS = 8  # nominal, for the default number of hands


class Chance(Record):
    us: int
    them: int
    hands_left: int | None = None
    dealing: bool
    win: Estimate


class EveryScore(About, SavedResult):
    odds: list[Chance]
    hands: int  # at each score


def every_score(matchup: Matchup, hands: int | None, store: Store) -> EveryScore:
    chances = win_chances(
        matchup.players, matchup.rules, matchup.standing, seed=matchup.seed, hands=hands, seconds=_SECONDS, store=store
    )
    rows = [
        Chance(us=at.ours, them=at.theirs, hands_left=at.hands_left, dealing=dealing, win=chances.win(at, *dealers))
        for at in reversed(list(chances.table))
        for dealing, dealers in ((True, (0, 2)), (False, (1, 3)))
    ]
    return EveryScore.of(matchup.about, odds=rows, hands=chances.hands)
