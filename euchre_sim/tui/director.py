"""The game loop: it changes the scene, pauses so that a person can follow, and asks. It knows no widgets."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Protocol, TypeAlias

from rich.text import Text

from euchre_sim.analysis.drills.recorded import PastHand
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.engine.seats import after_player
from euchre_sim.tui import narration
from euchre_sim.tui.game import Game, GameSetup
from euchre_sim.tui.hand import YOU, SeatedHand
from euchre_sim.tui.narration import label, question_for
from euchre_sim.tui.scene import KITTY, Flight, Scene, ScreenQuestion, Spot
from euchre_sim.tui.words import PLAYER_KEYS, Words

PACKETS = (3, 2, 3, 2, 2, 3, 2, 3)
SWAPPED_CARDS = 3
REPLAY = "replay"  # an answer to any question, which first plays the last hand again

FRAME, GLIDE, SHORT_PAUSE, PAUSE, LONG_PAUSE = 0.03, 0.18, 0.3, 0.6, 1.1  # seconds, at the normal pace


class SceneViewer(Protocol):
    """Whatever shows the scene and answers its questions: the screen, or a test."""

    def show(self) -> None: ...

    async def pause(self, seconds: float) -> None: ...

    async def ask(self, question: ScreenQuestion) -> str: ...

    def hand_ended(self, hand: SeatedHand) -> None: ...


class Director:
    """Plays a game out, one animation and one question at a time."""

    KEYS = "chrgasq"  # those of the screen's keys that apply

    def __init__(self, setup: GameSetup, words: Words, viewer: SceneViewer) -> None:
        self.game, self.words, self.viewer = Game(setup), words, viewer
        self.scene = Scene(setup.score, self._title())
        self.is_replaying = False

    async def run(self) -> str:
        """Plays to the end, and returns what comes next: `again`, `play`, `tutorial`, `settings` or `quit`."""
        await self._find_first_dealer()
        while not self.game.over:
            self.viewer.hand_ended(await self.play_hand())
            await self.offer(self.scene.news, "go_on" if self.game.over else "next_hand")
        self.scene.banner = narration.game_result(self.game.points, len(self.game.hands), self.words)
        return await self.offer(self.words("game.over"), "again", "settings", "quit")

    async def offer(self, prompt: Text, *answers: str) -> str:
        buttons = {answer: self.words(f"button.{answer}").plain for answer in answers}
        return await self._ask(ScreenQuestion(prompt, buttons=buttons))

    async def play_hand(self) -> SeatedHand:
        """Plays the game's next hand, and scores it."""
        hand = await self._play_out(self.game.next_hand(), self._title())
        self.game.record(hand)
        self.scene.points = us, them = self.game.points
        self.scene.news = self.words("game.score", us=us, them=them)
        return hand

    async def play_again(self, past: PastHand) -> None:
        """Plays a past deal for no score, and sets its result beside the first."""
        first, title = SeatedHand.seen_from(past.hand, past.seat), self.words("again.title", number=past.number)
        hand = await self._play_out(first.moves[0].before if first.moves else first, title, first.choices)
        self.scene.banner = narration.results_compared(hand, first, past.net_points, self.words)
        self.viewer.hand_ended(hand)

    async def _play_out(self, hand: SeatedHand, title: Text, record: tuple[str, ...] = ()) -> SeatedHand:
        """The others choose as in the `record`, until the play departs from it."""
        self.scene = scene = Scene(hand.points, title, hand.dealer, lesson=self.scene.lesson)
        await self.deal(hand)
        while not hand.finished:
            before, made = hand, len(hand.moves)
            recorded = next(iter(record[made:]), None) if record[:made] == hand.choices else None
            choice = await (self.your_choice(hand) if hand.turn == YOU else self._bot_choice(hand, recorded))
            hand = before.after(choice)
            await (self.show_card if before.decision is Decision.PLAY else self._show_move)(before, choice, hand)
        scene.turn, scene.kitty, scene.said = None, False, {}
        scene.reveal(hand)
        scene.banner = narration.hand_result(hand, self.words)
        return hand

    async def _ask(self, question: ScreenQuestion) -> str:
        while (answer := await self.viewer.ask(question)) == REPLAY:
            scene, last, (us, them) = self.scene, self.game.hands[-1], self.game.points
            self.is_replaying = True
            await self.play_again(PastHand(last, len(self.game.hands), last.seat_of(YOU), last.our_net_points))
            await self.offer(self.words("again.no_score", us=us, them=them), "back")
            self.scene, self.is_replaying = scene, False
        return answer

    def _title(self) -> Text:
        rules, number = self.game.rules, len(self.game.hands) + 1
        if rules.hands_per_game:
            return self.words("table.hand_of", number=number, hands=rules.hands_per_game)
        return self.words("table.hand_to", number=number, points=rules.game_to)

    async def deal(self, hand: SeatedHand) -> None:
        scene = self.scene
        await self._tell(self.words.about(hand.dealer, "news.deal"))
        for place, packet in enumerate(PACKETS, start=1):
            player = after_player(hand.dealer, place)
            scene.kitty = True
            await self._fly(Flight(None, KITTY, Spot("hand", player), packet))
            scene.held[player] += packet
            await self.viewer.pause(FRAME)
        await self.viewer.pause(SHORT_PAUSE)
        scene.upcard = hand.upcard
        self._look_at_cards(hand)
        news = "news.benny" if hand.upcard == "BB" else "news.upcard"
        await self._tell(self.words(news, card=self.words.card(hand.upcard)), PAUSE)

    async def your_choice(self, hand: SeatedHand) -> str:
        self.scene.turn = YOU
        question = question_for(hand, self.words)
        while (answer := await self._ask(question)) not in hand.legal:  # a swap, picked card by card
            picked = set(question.picked) ^ {answer}
            if len(picked) == SWAPPED_CARDS:
                return next(choice for choice in hand.legal if set(choice.split()) == picked)
            question = replace(question, picked=list(picked), suggested=answer)
        return answer

    async def show_card(self, before: SeatedHand, card: str, hand: SeatedHand) -> None:
        scene, player = self.scene, before.turn
        scene.held[player] -= 1
        scene.cards = [held for held in scene.cards if held != card]
        scene.news = self.words.about(player, "news.play" if scene.trick else "news.lead", card=self.words.card(card))
        await self._fly(Flight(card, Spot("hand", player), Spot("trick", player)))
        scene.trick[player] = card
        if len(hand.winners) > len(before.winners):
            await self._gather(hand.winners[-1])

    async def _gather(self, winner: int) -> None:
        scene = self.scene
        scene.turn, scene.winner = None, winner
        await self._tell(self.words.about(winner, "news.trick", card=self.words.card(scene.trick[winner])), LONG_PAUSE)
        trick, scene.trick, scene.winner = scene.trick, {}, None
        await self._fly(*(Flight(card, Spot("trick", player), Spot("hand", winner)) for player, card in trick.items()))
        scene.last_trick = trick
        scene.winners.append(winner)

    async def _bot_choice(self, hand: SeatedHand, recorded: str | None) -> str:
        if hand.decision is not Decision.SWAP:  # a pause there would give the cards away
            self.scene.turn = hand.turn
            await self.viewer.pause(PAUSE)
        return recorded if recorded and recorded in hand.legal else self.game.bot_choice(hand)

    async def _show_move(self, before: SeatedHand, choice: str, hand: SeatedHand) -> None:
        scene, player = self.scene, before.turn
        if before.decision is Decision.SWAP and choice == "pass":
            self._look_at_cards(hand)
            return
        await self._tell(narration.move_news(before, choice, self.words))
        if before.decision in (Decision.DISCARD, Decision.SWAP):
            packet = len(choice.split())
            scene.held[player] -= packet
            scene.cards = [card for card in scene.cards if card not in choice.split()]
            await self._fly(Flight(None, Spot("hand", player), KITTY, packet))
            scene.held[player] = HAND_SIZE
        else:
            scene.said[player] = label(before, choice, self.words)
        scene.show_contract(hand)
        if before.decision is Decision.NAME_TRUMP:
            scene.show_trump(choice)
        await self.viewer.pause(SHORT_PAUSE if choice == "pass" or before.decision is Decision.DISCARD else LONG_PAUSE)
        await self._clear_phase(before, hand)

    async def _clear_phase(self, before: SeatedHand, hand: SeatedHand) -> None:
        """Clears what the last phase left on the table."""
        scene = self.scene
        if before.round == 1 and hand.round == 2:
            scene.turn = None
            await self.viewer.pause(SHORT_PAUSE)
            scene.upcard, scene.said = None, {}
            await self._tell(self.words("news.turned_down", card=self.words.card(hand.upcard)), PAUSE)
        elif hand.decision is Decision.DISCARD:
            scene.upcard = None
            await self._fly(Flight(hand.upcard, KITTY, Spot("hand", hand.dealer)))
        elif hand.finished:
            await self.viewer.pause(PAUSE)
            return
        elif hand.decision is Decision.PLAY:
            scene.kitty, scene.upcard, scene.said = False, None, {}
        self._look_at_cards(hand)

    def _look_at_cards(self, hand: SeatedHand) -> None:
        if hand.decision is not Decision.NAME_TRUMP or hand.dealer != YOU:
            self.scene.show_cards(hand)

    async def _find_first_dealer(self) -> None:
        scene, dealer = self.scene, self.game.first_dealer
        if self.game.rules.first_dealer == "low-cut":
            for number, cut in enumerate(self.game.cuts()):
                await self._tell(self.words("news.cut_again" if number else "news.cut"), LONG_PAUSE)
                scene.trick = {}
                await self._turn_up(cut.items(), SHORT_PAUSE)
        else:
            await self._tell(self.words("news.black_jack"), PAUSE)
            await self._turn_up(self.game.cards_to_black_jack(), GLIDE)
        scene.winner = scene.dealer = dealer
        news = self.words.about(dealer, "news.first_dealer", card=self.words.card(scene.trick[dealer]))
        await self._tell(news, LONG_PAUSE + PAUSE)

    async def _turn_up(self, cards: Iterable[tuple[int, str]], seconds_each: float) -> None:
        for player, card in cards:
            await self._fly(Flight(card, KITTY, Spot("trick", player)))
            self.scene.trick[player] = card
            await self.viewer.pause(seconds_each)

    async def _fly(self, *flights: Flight) -> None:
        self.scene.flights = list(flights)
        frames = round(GLIDE / FRAME)
        for frame in range(frames):
            self.scene.flown = (frame + 0.5) / frames
            await self.viewer.pause(FRAME)
        self.scene.flights = []

    async def _tell(self, news: Text, seconds: float = 0) -> None:
        self.scene.news = news
        self.scene.log.append(news)
        await self.viewer.pause(seconds)


class RecordedDealDirector(Director):
    """Plays one recorded deal, as often as the person likes."""

    KEYS = "chrgq"

    def __init__(self, past: PastHand, setup: GameSetup, words: Words, viewer: SceneViewer) -> None:
        super().__init__(setup, words, viewer)
        self._past = past

    async def run(self) -> str:
        while True:
            await self.play_again(self._past)
            if await self.offer(self.words("again.once_more"), "same_deal", "quit") == "quit":
                return "quit"

    async def deal(self, hand: SeatedHand) -> None:
        await self._tell(self.words("again.seats", **dict(zip(PLAYER_KEYS, self._past.names, strict=True))))
        await super().deal(hand)


DirectorType: TypeAlias = Callable[[GameSetup, Words, SceneViewer], Director]
