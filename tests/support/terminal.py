"""Sitting at the terminal game with Textual's pilot, at deals and against players that a test sets up."""

import asyncio
import functools
import time
from types import SimpleNamespace

from textual import events

from euchre_sim.engine.cards import CARD_BITS
from euchre_sim.engine.rules import Rules
from euchre_sim.formats.card_text import card_set
from euchre_sim.players.loading import load_strategy
from euchre_sim.simulation.hand import known_deal
from euchre_sim.tui import game
from euchre_sim.tui.game import GameSetup
from euchre_sim.tui.game_screen import GameScreen
from euchre_sim.tui.launch import EuchreApp
from euchre_sim.tui.opening_screen import SetupChooser

PATIENCE = 60  # seconds, before a test that waits for the screen gives up


def piloted(test):
    @functools.wraps(test)
    def run(*arguments, **keywords):
        asyncio.run(test(*arguments, **keywords))

    return run


def setup_for(*, partner="standard", against="standard", lang="en", seed=1, score=(0, 0), pace="instant", **rules):
    seats = {"strategy": "standard", "partner": partner, "against": against}
    strategies = {seat: load_strategy(source) for seat, source in seats.items()}
    return GameSetup(**strategies, rules=Rules(**rules), seed=seed, score=score, lang=lang, pace=pace)


def options_for(setup):
    return SetupChooser(
        setup, {seat: getattr(setup, seat).name for seat in ("strategy", "partner", "against")}, "standard"
    )


def bidder(*wishes):
    """Makes the first of these bids that is legal."""
    return SimpleNamespace(bid=lambda view: next(bid for bid in (*wishes, *view.legal) if bid in view.legal))


def stack_the_deck(monkeypatch, *, dealer, yours, upcard):
    """Gives you these cards in every hand. The rest go out in order, a card to each other player in turn."""
    rest = [card for card in CARD_BITS if card not in (*yours.split(), upcard, "BB")]

    def deal(self):
        others = iter(rest[place:15:3] for place in range(3))
        piles = [yours.split() if (self.dealer + seat) % 4 == 0 else next(others) for seat in (1, 2, 3, 4)]
        return known_deal([card_set(pile) for pile in piles], card_set([upcard]), card_set(rest[15:18]))

    monkeypatch.setattr(game.Game, "_deal", deal)
    monkeypatch.setattr(game.Game, "dealer", property(lambda self: (dealer + len(self.hands)) % 4))


class Sitting:
    """A person at the app, who goes by what the screen shows."""

    def __init__(self, setup, *, director=None, start=True, size=(80, 24)):
        self.app = EuchreApp(options_for(setup), director)
        self._running, self._start = self.app.run_test(size=size), start and not director

    async def __aenter__(self):
        self.pilot = await self._running.__aenter__()
        await (self.press("enter") if self._start else self.settle())
        return self

    async def __aexit__(self, *error):
        await self._running.__aexit__(*error)

    @property
    def scene(self):
        return self.app.screen.director.scene

    @property
    def game(self):
        return self.app.screen.game

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def notes(self):
        """As much of the panel beside the table as is in sight, unwrapped."""
        box = self.app.screen.notes.scrollable_content_region
        return " ".join(" ".join(line[box.x : box.right] for line in self.lines[box.y : box.bottom]).split())

    async def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.005)
        await self.pilot.pause(0)

    async def settle(self):
        await self.pilot.pause(0)
        await self.until(lambda: self.app._exit or not isinstance(self.app.screen, GameScreen) or self.scene.question)

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, None))  # the pilot's own press sleeps until the CPU is idle
            await self.pilot.pause(0)
            await self.settle()

    async def choose(self, *answers):
        """By their number keys."""
        for answer in answers:
            await self.press(str(self.scene.slots.index(answer) + 1))

    async def click(self, words):
        """On the lowest place where the screen shows them."""
        y, line = next((y, line) for y, line in reversed(list(enumerate(self.lines))) if words in line)
        await self.pilot.click(offset=(line.index(words), y))
        await self.settle()

    async def finish_hand(self):
        while not self.scene.banner:
            await self.press("enter")

    async def hear_coach(self):
        screen = self.app.screen
        await self.until(lambda: screen.notes.coaching not in (None, screen.words("coach.thinking")))
        await self.pilot.pause()
        return self.notes
