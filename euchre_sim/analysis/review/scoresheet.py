"""A recorded game, deal by deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.analysis.review.faults import Penalty
from euchre_sim.analysis.review.replay import Replayed, replay
from euchre_sim.formats.counts import score_text
from euchre_sim.formats.recorded.game import RecordedGame, TeamPoints


@dataclass(frozen=True)
class Scoresheet:
    """A game with its deals replayed, and the score after each."""

    game: RecordedGame
    deals: tuple[Replayed, ...]
    standings: tuple[Standing, ...]  # of players 0 and 2, before each deal and after the last
    length: int | None  # how many of the deals it took to end the game, if it ended

    def score(self, deals: int) -> TeamPoints:
        """The score after that many deals."""
        return self.standings[deals][:2]

    @property
    def final_score(self) -> TeamPoints:
        return self.score(len(self.deals))

    @property
    def winner(self) -> int | None:
        """0 for players 0 and 2, 1 for the others, and None for a tie or a game that did not end."""
        if self.length is None:
            return None
        first, second = self.score(self.length)
        return None if first == second else int(second > first)

    def after_the_end(self, index: int) -> bool:
        return self.length is not None and index >= self.length

    def standing_at_stake(self, index: int) -> Standing | None:
        """The score before that deal, where it bears on the play. Fixed deals are played for points."""
        game = self.game
        counts = game.ends_at and not game.rules.hands_per_game and min(game.start) >= 0
        return self.standings[index] if counts and not self.after_the_end(index) else None

    @property
    def notes(self) -> list[str]:
        by_deal = [f"Deal {number}. {note}" for number, deal in enumerate(self.deals, 1) for note in deal.notes]
        return [*self.game.notes, *by_deal]

    @property
    def warnings(self) -> list[str]:
        found = list(self.game.warnings)
        if self.length is not None and (extra := len(self.deals) - self.length):
            ending, score = "over" if self.winner is None else "won", score_text(self.score(self.length))
            found.append(
                f"The game was already {ending} at {score} after {self.length} of its {len(self.deals)} deals. "
                f"The final score counts the other {extra} too."
            )
        for deals, stated, line in self.game.stated_scores:
            if stated != self.score(deals):
                claim = f"Line {line} gives the score" if line else "The file gives the final score"
                found.append(f"{claim} as {score_text(stated)}, but its deals come to {score_text(self.score(deals))}.")
        return found


def scoresheets(games: Sequence[RecordedGame], penalty: Penalty | None = None) -> list[Scoresheet]:
    """All the games' deals are replayed together, which is many times faster than one by one."""
    deals = iter(replay([(record, game) for game in games for record in game.deals], penalty or Penalty()))
    return [_scoresheet(game, tuple(islice(deals, len(game.deals)))) for game in games]


def _scoresheet(game: RecordedGame, deals: tuple[Replayed, ...]) -> Scoresheet:
    standings = [Standing(*game.start, game.rules.hands_per_game)]
    for deal in deals:
        ours, theirs, hands_left = standings[-1]
        hands_left = hands_left and hands_left - deal.scored
        standings.append(Standing(ours + deal.points[0], theirs + deal.points[1], hands_left))
    ends = (index for index, standing in enumerate(standings) if _is_over(standing, game.ends_at))
    return Scoresheet(game, deals, tuple(standings), next(ends, None))


def _is_over(standing: Standing, ends_at: int | None) -> bool:
    return standing.hands_left == 0 or (ends_at is not None and max(standing.ours, standing.theirs) >= ends_at)
