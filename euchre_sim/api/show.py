"""`show`: one saved hand, trick by trick."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from euchre_sim.analysis.summary import Setup
from euchre_sim.api.arguments import MAX_HANDS, Count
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


@dataclass(repr=False)
class ShownHand(Result):
    """Its JSON is the hand's exported row, and its table the cards played."""

    _setup: Setup
    _hand: Mapping[str, Any]
    _cards: Records

    def _data(self) -> Mapping[str, Any]:
        return self._hand

    def _blocks(self) -> Sequence[Block]:
        hand, in_games = self._hand, self._setup.in_games
        title = f"Game {hand['game']:,}, hand {hand['hand']}" if in_games else f"Hand {hand['hand']:,}"
        score = f" Score before it: a {hand['score_a']}, b {hand['score_b']}." if in_games else ""
        return [
            Text(title, "heading"),
            Text(f"Rules: {rules_in_words(self._setup.rules, games=in_games)}.{score}"),
            *hand_blocks(hand, self._cards, dict(zip("ab", self._setup.names, strict=True))),
        ]

    def _tables(self) -> Mapping[str, Records]:
        return {"cards": self._cards}


def show(folder: PathLike, hand: Count, *, game: Count | None = None) -> ShownHand:
    """A hand of a saved run, by its number from 0. In a run of games, hands count within `game`, by default 0."""
    number = parse_count(hand, "The hand's number", MAX_HANDS, least=0)
    run = load_run(folder, "show")
    span = chosen_game(run, game) or match.Block(number, number + 1)

    def rows(per: Per) -> list[dict[str, Any]]:
        parts = run._pieces(per, span)
        return [row for part in parts for row in part.filter(pl.col("hand") == number).collect().to_dicts()]

    if found := rows("hand"):
        return ShownHand(run._setup, found[0], rows("card"))
    if not run._setup.in_games:
        raise InputError(f"{run.folder} has no hand {number:,}. {_saved_numbers(run)}")
    length = sum(part.select(pl.len()).collect().item() for part in run._pieces("hand", span))
    raise InputError(f"Game {span.first:,} has no hand {number:,}. Its hands are 0 to {length - 1}.")


def chosen_game(run: Run, game: Count | None) -> match.Block | None:
    """In a run of games, that one, or else the first."""
    if not run._setup.in_games:
        if game is not None:
            raise InputError(f"{run.folder} holds plain hands, not games. Leave out --game.")
        return None
    number = parse_count(0 if game is None else game, "--game", MAX_HANDS, least=0)
    if not any(block.first <= number < block.stop for block in run._parts):
        raise InputError(f"{run.folder} has no game {number:,}. {_saved_numbers(run)}")
    return match.Block(number, number + 1)


def _saved_numbers(run: Run) -> str:
    return f"Its {run._saved.unit}s are 0 to {run._count - 1:,}{', but not all are saved' if run._shortfall else ''}."
