"""What the person sees at one moment, as plain data. It trails the game while cards are on their way."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from rich.text import Text

from euchre_sim.engine.dealing import HAND_SIZE
from euchre_sim.tui.hand import EVERYONE, WEST, YOU, SeatedHand, Trick, arranged


class Spot(NamedTuple):
    kind: Literal["hand", "trick", "kitty"]
    player: int = YOU


KITTY = Spot("kitty")


class Flight(NamedTuple):
    """A card, or a packet of cards, on its way across the table."""

    card: str | None  # None if it is face down
    origin: Spot
    target: Spot
    packet: int = 1


class Banner(NamedTuple):
    title: Text
    lines: list[Text]
    team: int | None  # whose good news it is


@dataclass
class ScreenQuestion:
    """What the person can pick now: any of `cards`, or a button."""

    prompt: Text
    cards: list[str] = field(default_factory=list)
    buttons: dict[str, str] = field(default_factory=dict)  # each answer's label
    refusals: dict[str, Text] = field(default_factory=dict)  # why each other card in the hand cannot be picked
    picked: list[str] = field(default_factory=list)  # cards already set aside for a swap
    suggested: str | None = None  # where the cursor starts
    hand: SeatedHand | None = None  # if this is a decision in the game, on which the coach can advise

    @property
    def answers(self) -> list[str]:
        return [*self.cards, *self.buttons]


@dataclass
class Scene:
    points: tuple[int, int] | None  # ours, then theirs; None outside a game
    title: Text  # over the score
    dealer: int | None = None
    turn: int | None = None
    held: list[int] = field(default_factory=lambda: [0 for _ in EVERYONE])
    cards: list[str] = field(default_factory=list)  # yours, once you have picked them up
    revealed: dict[int, list[str]] = field(default_factory=dict)  # what everyone held, once the hand is over
    kitty: bool = False
    upcard: str | None = None
    said: dict[int, str] = field(default_factory=dict)
    trump: str | None = None
    maker: int | None = None
    loners: list[int] = field(default_factory=list)
    sitting_out: list[int] = field(default_factory=list)
    trick: Trick = field(default_factory=dict)
    winner: int | None = None  # of `trick`, as it is taken
    last_trick: Trick = field(default_factory=dict)
    winners: list[int] = field(default_factory=list)
    flights: list[Flight] = field(default_factory=list)
    flown: float = 0.0  # the share of the way
    banner: Banner | None = None
    news: Text = field(default_factory=Text)
    log: list[Text] = field(default_factory=list)
    lesson: Text | None = None  # the coach's words, shown in place of the log
    question: ScreenQuestion | None = None
    cursor: str | None = None  # the card or button in hand

    @classmethod
    def at(cls, hand: SeatedHand, title: Text) -> Self:
        """The table at your turn in a hand whose other cards are unknown."""
        tricks, is_bidding = hand.tricks, hand.round is not None
        scene = cls(hand.points, title, hand.dealer, kitty=is_bidding, upcard=hand.upcard if hand.round == 1 else None)
        scene.trick, scene.last_trick, scene.winners = tricks[-1], [{}, *tricks][-2], hand.winners
        scene.show_contract(hand)
        scene.show_cards(hand)
        scene.held[WEST:] = [HAND_SIZE - sum(player in trick for trick in tricks) for player in EVERYONE[WEST:]]
        return scene

    def show_contract(self, hand: SeatedHand) -> None:
        self.maker, self.loners = hand.maker, hand.loners
        self.sitting_out = [player for player in EVERYONE if hand.sits_out(player)]
        self.show_trump(hand.trump)

    def show_trump(self, trump: str | None) -> None:
        self.trump, self.cards = trump, arranged(self.cards, trump)

    def show_cards(self, hand: SeatedHand) -> None:
        """Brings the cards held up to date. Whoever sits out keeps theirs lying there."""
        for player in EVERYONE:
            if not hand.sits_out(player):
                self.held[player] = len(hand.cards_of(player))
        if not hand.sits_out(YOU):
            self.cards = arranged(hand.cards_of(YOU), self.trump)

    def reveal(self, hand: SeatedHand) -> None:
        """Turns up each player's cards, as they were at the last moment when they were five."""
        for player in EVERYONE:
            holdings = (move.before.cards_of(player) for move in reversed(hand.moves))
            self.revealed[player] = arranged(next(cards for cards in holdings if len(cards) == HAND_SIZE), self.trump)
        self.cards, self.held[YOU] = self.revealed[YOU], HAND_SIZE

    @property
    def slots(self) -> list[str]:
        """What the number keys stand for, from 1."""
        if self.question is None:
            return []
        return [*(self.cards if self.question.cards else []), *self.question.buttons]
