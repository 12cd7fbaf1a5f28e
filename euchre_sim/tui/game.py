"""One game at the terminal: its setup, who sits where, the hands played and the score."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from euchre_sim.engine import games
from euchre_sim.engine.cards import CARD_NAMES
from euchre_sim.engine.dealing import Deal
from euchre_sim.engine.games import Standing, deal_in_game
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS, after_player, team_of
from euchre_sim.formats.recorded.game import RecordedGame
from euchre_sim.formats.recorded.writing import deal_from_play, write_game
from euchre_sim.players.strategy import Strategy
from euchre_sim.tui.hand import EVERYONE, US, SeatedHand, Trick
from euchre_sim.tui.words import Words

PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.45, "instant": 0.0}  # what every pause is multiplied by


@dataclass(frozen=True, kw_only=True)
class GameSetup:
    """What is settled before a game starts."""

    strategy: Strategy  # how the coach expects you to go on
    partner: Strategy
    against: Strategy
    rules: Rules
    seed: int
    score: tuple[int, int] = (0, 0)  # ours, then theirs, at the start
    lang: str = "en"
    hints: bool = True
    read_play: bool = True
    club_check: bool = False  # whether the coach asks a club table too
    pace: str = "normal"


class Game:
    """A game in progress. The person is player 0."""

    def __init__(self, setup: GameSetup) -> None:
        self.setup, self.rules = setup, setup.rules
        self.strategies = setup.strategy, setup.against, setup.partner, setup.against  # by player
        self.keys = keys_for(setup.seed, np.arange(1), "terminal games")
        self.first_dealer = int(games.first_dealer(self.keys, self.rules)[0])
        self._standing = Standing(*setup.score, self.rules.hands_per_game)
        self.hands: list[SeatedHand] = []  # finished

    @property
    def points(self) -> tuple[int, int]:
        return self._standing[:2]

    @property
    def over(self) -> bool:
        return self._standing.result(self.rules) is not None

    @property
    def dealer(self) -> int:
        return after_player(self.first_dealer, len(self.hands))

    def cards_to_black_jack(self) -> list[tuple[int, str]]:
        """Who got which card, as they went face up round the table to find the first dealer."""
        pack, first = games.face_up_pack(self.keys), int(games.first_dealt_to(self.keys)[0])
        shown = pack[: int(games.cards_before_black_jack(self.keys)[0]) + 1, 0].tolist()
        return [(after_player(first, place), CARD_NAMES[card]) for place, card in enumerate(shown)]

    def cuts(self) -> list[Trick]:
        """Each round of cutting for the first deal."""
        _, cuts = games.low_cut(self.keys)
        return [{player: CARD_NAMES[int(cut[player, 0])] for player in EVERYONE if cut[player, 0]} for cut in cuts]

    def next_hand(self) -> SeatedHand:
        score = self._standing.as_score(dealing=team_of(self.dealer) == US)
        return SeatedHand.start(self._deal(), self.rules, score, dealer=self.dealer)

    def seating(self, hand: SeatedHand) -> list[Strategy]:
        return [self.strategies[hand.player_at(seat)] for seat in SEATS]

    def bot_choice(self, hand: SeatedHand) -> str:
        return hand.choice_of(self.seating(hand))

    def record(self, hand: SeatedHand) -> None:
        """Scores a finished hand, and moves the deal on."""
        (self._standing,) = self._standing.after_each([hand.our_net_points])
        self.hands.append(hand)

    def save(self, path: Path, words: Words) -> None:
        """Writes the finished hands as EGN, for `review`."""
        recorded = RecordedGame(
            title=words("save.title", seed=self.setup.seed).plain,
            players=tuple(words.player(player) for player in EVERYONE),
            rules=self.rules,
            start=self.setup.score,
            deals=tuple(deal_from_play(hand.played_out, hand.dealer) for hand in self.hands),
            to_score=not self.rules.hands_per_game,
        )
        write_game(recorded, path, is_ours=lambda _: True)  # the name was unused when this game first took it

    def _deal(self) -> Deal:
        return deal_in_game(self.keys, len(self.hands), self.rules)
