"""`show`: one saved hand, trick by trick."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import polars as pl
from msgspec import UNSET, UnsetType

from euchre_sim.api.arguments import command
from euchre_sim.api.options import Count
from euchre_sim.api.result import Records, Result
from euchre_sim.api.run_result import Per, Run
from euchre_sim.api.saved import load_run
from euchre_sim.display.document import Block, Text
from euchre_sim.display.hand_story import hand_blocks
from euchre_sim.display.wording import rules_in_words
from euchre_sim.errors import InputError
from euchre_sim.formats.counts import parse_count
from euchre_sim.formats.output_files import PathLike
from euchre_sim.simulation import match
from euchre_sim.stats.precision import MAX_HANDS


class ShownHand(Result):
    """One saved hand. Its JSON is the hand's exported row, and its table the cards played."""

    hand: int
    deal: int
    dealer_team: str
    seat1: str
    seat2: str
    seat3: str
    seat4: str
    upcard: str
    kitty: str
    round: int | None
    maker: int | None
    trump: str | None
    alone: bool
    maker_team: str | None
    call: str | None
    stuck: bool
    trumps: int | None
    discard: str | None
    plays: str | None
    maker_tricks: int
    outcome: str
    points_a: int
    points_b: int
    game: int | None = None
    score_a: int | None = None
    score_b: int | None = None
    lone_defender: int | UnsetType | None = UNSET
    farmer: int | UnsetType | None = UNSET
    farmer_gave: str | UnsetType | None = UNSET
    farmer_took: str | UnsetType | None = UNSET

    if TYPE_CHECKING:
        _run: ClassVar[Run]
        _cards: ClassVar[Records]

    def _blocks(self) -> Sequence[Block]:
        in_games, names = self.game is not None, {side: team.name for side, team in self._run.teams.items()}
        title = f"Game {self.game:,}, hand {self.hand}" if in_games else f"Hand {self.hand:,}"
        score = f" Score before it: a {self.score_a}, b {self.score_b}." if in_games else ""
        return [
            Text(title, "heading"),
            Text(f"Rules: {rules_in_words(self._run.rules, games=in_games)}.{score}"),
            *hand_blocks(self, self._cards, names),
        ]

    def _tables(self) -> Mapping[str, Records]:
        return {"cards": self._cards}


@command
def show(folder: PathLike, hand: Count, *, game: Count | None = None) -> ShownHand:
    """A hand of a saved run, by its number from 0. In a run of games, hands count within `game`, by default 0."""
    number = parse_count(hand, "The hand's number", MAX_HANDS, least=0)
    run = load_run(folder, "show")
    span = chosen_game(run, game) or match.Block(number, number + 1)

    def rows(per: Per) -> list[dict[str, Any]]:
        parts = run._pieces(per, span)
        return [row for part in parts for row in part.filter(pl.col("hand") == number).collect().to_dicts()]

    if found := rows("hand"):
        return ShownHand(**found[0])._with(_run=run, _cards=rows("card"))
    if not run.games:
        raise InputError(f"{run.folder} has no hand {number:,}. {_saved_numbers(run)}")
    length = sum(part.select(pl.len()).collect().item() for part in run._pieces("hand", span))
    raise InputError(f"Game {span.first:,} has no hand {number:,}. Its hands are 0 to {length - 1}.")


def chosen_game(run: Run, game: Count | None) -> match.Block | None:
    """The block of that game, or else of the first. A run of plain hands has none."""
    if not run.games:
        if game is not None:
            raise InputError(f"{run.folder} holds plain hands, not games. Leave out --game.")
        return None
    number = parse_count(0 if game is None else game, "--game", MAX_HANDS, least=0)
    if not any(block.first <= number < block.stop for block in run._parts):
        raise InputError(f"{run.folder} has no game {number:,}. {_saved_numbers(run)}")
    return match.Block(number, number + 1)


def _saved_numbers(run: Run) -> str:
    return f"Its {run._saved.unit}s are 0 to {run._count - 1:,}{'' if run.finished else ', but not all are saved'}."
