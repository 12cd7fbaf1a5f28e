"""Saving a game as EGN, for `review`."""

import itertools
from pathlib import Path

from euchre_sim.formats.output_files import write_whole
from euchre_sim.tui.game import Game
from euchre_sim.tui.hand import EVERYONE
from euchre_sim.tui.words import Words


def free_path(game: Game) -> Path:
    """A name in the current folder that no file has."""
    stem = f"euchre-{game.setup.seed}"
    paths = (Path(f"{stem}.egn" if copy == 1 else f"{stem}-{copy}.egn") for copy in itertools.count(1))
    return next(path for path in paths if not path.exists())


def save(game: Game, path: Path, words: Words) -> None:
    """The finished hands."""
    from euchre_sim.formats.egn.writing import deal_from_play, egn_text

    deals = [deal_from_play(hand.played_out, hand.dealer) for hand in game.hands]
    players = [words.player(player) for player in EVERYONE]
    title = words("save.title", seed=game.setup.seed).plain
    write_whole(path, egn_text(deals, game.rules, players, title=title, start=game.setup.score))
