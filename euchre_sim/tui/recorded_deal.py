"""A recorded deal, played again from one player's seat."""

from euchre_sim.analysis.drills.recorded import RecordedSeat
from euchre_sim.tui.director import Director, SceneViewer
from euchre_sim.tui.game import GameSetup
from euchre_sim.tui.hand import PastHand, SeatedHand
from euchre_sim.tui.words import PLAYER_KEYS, Words


class RecordedDealDirector(Director):
    KEYS = "chrgq"

    def __init__(self, deal: RecordedSeat, setup: GameSetup, words: Words, viewer: SceneViewer) -> None:
        super().__init__(setup, words, viewer)
        self._past = PastHand(SeatedHand.seen_from(deal.hand, deal.seat), deal.number, deal.net_points)
        self._seats = words("again.seats", **dict(zip(PLAYER_KEYS, deal.names, strict=True)))

    async def run(self) -> str:
        while True:
            await self.play_again(self._past)
            if await self.offer(self.words("again.once_more"), "again", "quit") == "quit":
                return "quit"

    async def deal(self, hand: SeatedHand) -> None:
        self.scene.log.append(self._seats)
        await super().deal(hand)
