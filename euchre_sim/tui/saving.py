"""Saving a game as EGN, for `review`."""

from pathlib import Path

from euchre_sim.tui.game import Game
from euchre_sim.tui.hand import EVERYONE
from euchre_sim.tui.words import Words


def save(game: Game, path: Path, words: Words) -> None:
    """The finished hands."""
    from euchre_sim.formats.recorded.files import write_game
    from euchre_sim.formats.recorded.game import RecordedGame
    from euchre_sim.formats.recorded.simulated import deal_from_play

    recorded = RecordedGame(
        title=words("save.title", seed=game.setup.seed).plain,
        players=tuple(words.player(player) for player in EVERYONE),
        rules=game.rules,
        start=game.setup.score,
        deals=tuple(deal_from_play(hand.played_out, hand.dealer) for hand in game.hands),
        to_score=not game.rules.hands_per_game,
    )
    write_game(recorded, path)
