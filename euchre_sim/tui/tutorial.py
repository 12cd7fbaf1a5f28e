"""The guided first hand: a set deal, scripted players, and lessons that follow whatever the learner does."""

from dataclasses import replace

from rich.text import Text

from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import HAND_SIZE, Deal
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS, player_in
from euchre_sim.formats.card_text import card_set
from euchre_sim.simulation.hand import known_deal
from euchre_sim.tui.director import Director, SceneViewer
from euchre_sim.tui.game import Game, GameSetup
from euchre_sim.tui.hand import EAST, PARTNER, WEST, YOU, SeatedHand, role_of, short_name, suit_in_play
from euchre_sim.tui.narration import question_for
from euchre_sim.tui.words import Words

UPCARD, KITTY, BEST_TRUMP = "TS", ("QH", "TD", "JS"), "H"
# Everyone plays the first of these that is legal, and that is also what the coach suggests to you.
SCRIPT = {
    EAST: ("AD", "TH", "9C", "QS", "KS"),
    YOU: ("JD", "JH", "AH", "KC", "9D"),
    WEST: ("KD", "KH", "TC", "JC", "AS"),
    PARTNER: ("QD", "9H", "9S", "QC", "AC", UPCARD),
}


class ScriptedGame(Game):
    """The tutorial's hand. Your partner deals, everyone passes in round 1, and hearts are named in round 2."""

    def bot_choice(self, hand: SeatedHand) -> str:
        if hand.decision is Decision.BID:
            return BEST_TRUMP if hand.round == 2 and hand.turn in (YOU, PARTNER) else "pass"
        if hand.decision is Decision.DISCARD:
            return "9H"
        return next(card for card in SCRIPT[hand.turn] if card in hand.legal)

    def _deal(self) -> Deal:
        hands = [card_set(SCRIPT[player_in(seat, PARTNER)][:HAND_SIZE]) for seat in SEATS]
        return known_deal(hands, card_set([UPCARD]), card_set(KITTY))


class Tutorial(Director):
    KEYS = "chrgsq"

    def __init__(self, setup: GameSetup, words: Words, viewer: SceneViewer) -> None:
        super().__init__(replace(setup, rules=Rules(), score=(0, 0), hints=True), words, viewer)
        self.game = ScriptedGame(self.game.setup)
        self.game.first_dealer = PARTNER

    async def run(self) -> str:
        await self._teach("welcome")
        await self._teach("pack")
        hand = await self.play_hand()
        await self._teach("score")
        self.scene.lesson = self.words("lesson.farewell" if hand.our_net_points > 0 else "lesson.farewell_euchred")
        return await self.offer(self.words("lesson.ready"), "play", "tutorial", "settings")

    async def deal(self, hand: SeatedHand) -> None:
        self.scene.lesson = self.words("lesson.deal")
        await super().deal(hand)
        await self._teach("deal")
        await self._teach("upcard")
        self.scene.show_trump(BEST_TRUMP)
        await self._teach("bowers")
        await self._teach("left_bower")
        self.scene.show_trump(None)
        self.scene.lesson = self.words("lesson.bidding")

    async def your_choice(self, hand: SeatedHand) -> str:
        self.scene.turn = YOU
        suggested = self.game.bot_choice(hand)
        while True:
            self.scene.lesson = self._lesson_for(hand, suggested)
            choice = await self.viewer.ask(replace(question_for(hand, self.words), suggested=suggested))
            if choice == suggested or hand.decision is Decision.PLAY:
                return choice
            self.scene.lesson = self._doubt_of(hand, choice)
            if await self.offer(self.words("lesson.sure"), "take_back", "keep") == "keep":
                self.scene.lesson = self.words("lesson.your_way")
                return choice

    async def show_card(self, before: SeatedHand, card: str, hand: SeatedHand) -> None:
        await super().show_card(before, card, hand)
        if len(hand.winners) == 1 and not before.winners:
            await self._teach("first_trick", winner=self.words.player(hand.winners[0]))

    async def _teach(self, lesson: str, **values: object) -> None:
        self.scene.lesson = self.words(f"lesson.{lesson}", **values)
        await self.offer(Text(), "go_on")

    def _doubt_of(self, hand: SeatedHand, bid: str) -> Text:
        if bid == "pass":
            return self.words("doubt.pass")
        doubt = "order" if hand.round == 1 else "alone" if bid[0] == BEST_TRUMP else "suit"
        return self.words(f"doubt.{doubt}", suit=self.words.suit(bid[0]))

    def _lesson_for(self, hand: SeatedHand, suggested: str) -> Text:
        if hand.trump is None:
            return self.words(f"lesson.round_{hand.round}")
        trump, trick = hand.trump, hand.tricks[-1]
        left = next((card for card in hand.cards_of(YOU) if role_of(card, trump) == "left"), None)
        led = suit_in_play(next(iter(trick.values())), trump) if trick else None
        if led is None:
            lesson = "lead_trump" if role_of(suggested, trump) else "lead_side"
        elif suit_in_play(suggested, trump) != led:
            lesson = "void"
        elif left and led == trump:
            lesson = "left_follows"
        else:
            lesson = "left_stays" if left and left[1] == led else "follow"
        return self.words(
            f"lesson.{lesson}",
            card=self.words.card(suggested),
            left=short_name(left) if left else "",
            suit=self.words.suit(led or trump),
            trump=self.words.suit(trump),
        )
