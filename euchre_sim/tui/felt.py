"""Drawing the table and its cards, in two sizes: the four players, the trick, trump and the last trick."""

import textwrap
from typing import NamedTuple

from euchre_sim.engine.seats import team_of
from euchre_sim.tui import palette
from euchre_sim.tui.hand import EAST, PARTNER, RED_SUITS, WEST, YOU, role_of, short_name, suit_mark
from euchre_sim.tui.scene import KITTY, Banner, Flight, Scene, Spot
from euchre_sim.tui.widgets import Canvas, Ink
from euchre_sim.tui.words import Words


class CardSize(NamedTuple):
    width: int
    height: int
    fan_height: int  # of the cards that another player holds


SMALL, LARGE = CardSize(7, 5, 2), CardSize(11, 8, 3)
CROWN, STAR = "♛", "★"
ROOM_FOR_LARGE_CARDS = (78, 30)
DIRECTIONS = {YOU: (0, 1), WEST: (-1, 0), PARTNER: (0, -1), EAST: (1, 0)}

_QUIET = Ink(palette.MOSS)
_PIPS = {
    "H": ("▄██▄██▄", "███████", " ▀███▀ ", "   ▀   "),
    "D": ("  ▄█▄  ", "▄█████▄", " ▀███▀ ", "   ▀   "),
    "S": ("  ▄█▄  ", "▄█████▄", "██▀█▀██", "  ▄█▄  "),
    "C": ("  ▄███▄  ", " ▄▄▀█▀▄▄ ", "▀██▀█▀██▀", "   ▄█▄   "),
    "B": ("▄  ▄  ▄", "█▄███▄█", "███████", " BENNY "),
}
_SOLID_EDGE, _DIM_EDGE = ("▗▄▖", "▐ ▌", "▝▀▘"), ("╭╌╮", "╎ ╎", "╰╌╯")


class Felt:
    """One picture of a scene. Positions are the middles of things, unless they are called `left` or `top`."""

    def __init__(self, canvas: Canvas, scene: Scene, words: Words) -> None:
        self.canvas, self.scene, self.words = canvas, scene, words
        large = canvas.width >= ROOM_FOR_LARGE_CARDS[0] and canvas.height >= ROOM_FOR_LARGE_CARDS[1]
        self.size = size = LARGE if large else SMALL
        spare = max(canvas.height - (3 * size.height + size.fan_height + 3), 0)
        self.top = spare // 4
        self.hand_top = canvas.height - size.height - 1 - spare // 4
        self.x = canvas.width // 2
        self.y = min((self.top + size.fan_height + self.hand_top) // 2, self.hand_top - size.height - 1)
        self.reach = min(self.x - size.width + 1, 4 * size.width)  # to the opponents

    def draw(self) -> None:
        scene = self.scene
        for player in (WEST, PARTNER, EAST):
            self._draw_other_player(player)
        self._draw_you()
        self._draw_trump()
        self._draw_last_trick()
        if scene.kitty:
            left, top = self._corner(KITTY)
            if scene.upcard:
                draw_card(self.canvas, left, top, self.size, scene.upcard, scene.trump)
            else:
                draw_back(self.canvas, left, top, self.size)
        for player, card in scene.trick.items():
            corner = self._corner(Spot("trick", player))
            draw_card(self.canvas, *corner, self.size, card, scene.trump, glowing=player == scene.winner)
        for player, saying in scene.said.items():
            self._draw_saying(player, saying)
        for flight in scene.flights:
            self._draw_flight(flight)
        if scene.banner:
            self._draw_banner(scene.banner)

    def _corner(self, spot: Spot) -> tuple[int, int]:
        """The top left of a card that lies there."""
        width, height, _ = self.size
        across, down = DIRECTIONS[spot.player] if spot.kind != "kitty" else (0, 0)
        left, top = self.x - width // 2, self.y - (height + 1) // 2
        if spot.kind == "hand":
            return left + across * self.reach, {YOU: self.hand_top, PARTNER: self.top}.get(spot.player, top)
        return left + across * (width + 1), {1: self.y, -1: self.y - height}.get(down, top)

    def _plate(self, player: int) -> list[tuple[str, Ink]]:
        """A player's name, their part in this hand, and their tricks."""
        scene, colour = self.scene, palette.TEAMS[team_of(player)]
        name = self.words.player(player)
        in_turn = f"▸{name}◂", Ink(palette.BLACK, palette.GOLD, bold=True)
        if player in scene.sitting_out:
            part = self.words.about(player, "part.out").plain, _QUIET
        elif scene.trump and (player == scene.maker or player in scene.loners):
            word = self.words("part.alone" if player in scene.loners else "part.maker").plain
            part = f"{suit_mark(scene.trump)} {word}" if player == scene.maker else word, Ink(palette.GOLD, bold=True)
        else:
            part = self.words.about(player, "part.dealer").plain if player == scene.dealer else "", Ink()
        tricks = "●" * scene.winners.count(player), Ink(colour)
        return [in_turn if player == scene.turn else (f" {name} ", Ink(colour, palette.SHADE, True)), part, tricks]

    def _draw_other_player(self, player: int) -> None:
        name, part, tricks = self._plate(player)
        x, rows = self.x + DIRECTIONS[player][0] * self.reach, self.size.fan_height
        top = self.top if player == PARTNER else self.y - rows - 1
        self.canvas.centre(x, top, name)
        if cards := self.scene.revealed.get(player):
            draw_open_fan(self.canvas, x, top + 1, cards)
        else:
            draw_fan(self.canvas, x, top + 1, self.size, self.scene.held[player], player in self.scene.sitting_out)
        if player == PARTNER:
            beside = x - self.size.width
            for row, (text, ink) in enumerate((part, tricks), top):
                self.canvas.write(beside - len(text), row, text, ink)
        else:
            self.canvas.centre(x, top + rows + 1, part)
            self.canvas.centre(x, top + rows + 2, tricks)

    def _draw_you(self) -> None:
        scene, width = self.scene, self.size.width
        plate_x = max(self.x - 3 * width - 5, 5)
        for row, piece in enumerate(self._plate(YOU), self.hand_top + self.size.height // 2 - 1):
            self.canvas.centre(plate_x, row, piece)
        left = max(self.x - scene.held[YOU] * width // 2, plate_x + 5)
        for place in range(scene.held[YOU]):
            if scene.cards:
                self._draw_your_card(left + place * width, place)
            else:
                draw_back(self.canvas, left + place * width, self.hand_top, self.size)

    def _draw_your_card(self, left: int, place: int) -> None:
        scene, question = self.scene, self.scene.question
        card, under = scene.cards[place], (left + self.size.width // 2, self.hand_top + self.size.height)
        if question is None or not question.cards:
            draw_card(self.canvas, left, self.hand_top, self.size, card, scene.trump, dimmed=YOU in scene.sitting_out)
            return
        lit, in_hand = card in question.cards, card == scene.cursor
        top = self.hand_top - (in_hand or card in question.picked)
        draw_card(self.canvas, left, top, self.size, card, scene.trump, dimmed=not lit, glowing=in_hand, target=card)
        key = f"{place + 1} ✓" if card in question.picked else str(place + 1)
        if in_hand:
            self.canvas.centre(*under, (f"▸{key}◂", Ink(palette.BLACK, palette.GOLD, True, card)))
        elif lit:
            self.canvas.centre(*under, (key, Ink(bold=True, target=card)))

    def _draw_trump(self) -> None:
        if not (trump := self.scene.trump) or self.scene.maker is None:
            return
        ink = Ink(palette.RED if trump in RED_SUITS else palette.BLACK, palette.TRUMP_PAPER, bold=True)
        left = max(self.x - self.reach - self.size.width + 1, 0) + 1
        self.canvas.write(left, self.top, self.words("table.trump").plain, _QUIET)
        self.canvas.write(left, self.top + 1, self.words.suit_label(trump), ink)

    def _draw_last_trick(self) -> None:
        scene, x = self.scene, self.x + self.reach - 1
        if not scene.last_trick:
            return
        self.canvas.centre(x, self.top, (self.words("table.last_trick").plain, _QUIET))
        for player in sorted(scene.last_trick):
            across, down = DIRECTIONS[player]
            piece = chip(scene.last_trick[player], scene.trump, won=player == scene.winners[-1])
            self.canvas.centre(x + 4 * across, self.top + 2 + down, piece)

    def _draw_saying(self, player: int, saying: str) -> None:
        across, down = DIRECTIONS[player]
        text, (width, height, _) = f" {saying} ", self.size
        top = self._corner(KITTY)[1]
        x = self.x + across * (width // 2 + 1 + max(len(text) // 2 + 1, width // 2 + 3))
        y = {1: top + height + 1, -1: top - 1}.get(down, top + height // 2)
        called = player == self.scene.maker or player in self.scene.loners
        ink = Ink(palette.BLACK, palette.GOLD, bold=True) if called else Ink(palette.CHALK, palette.SHADE)
        self.canvas.centre(x, y, (text, ink))

    def _draw_flight(self, flight: Flight) -> None:
        eased = 1 - (1 - self.scene.flown) ** 2
        ends = zip(self._corner(flight.origin), self._corner(flight.target), strict=True)
        left, top = (round(start + (end - start) * eased) for start, end in ends)
        if flight.card:
            draw_card(self.canvas, left, top, self.size, flight.card, self.scene.trump)
        else:
            for place in range(flight.packet):
                draw_back(self.canvas, left + 2 * place - flight.packet + 1, top, self.size)

    def _draw_banner(self, banner: Banner) -> None:
        inside = 25 if self.size == SMALL else 39
        colour = palette.CHALK if banner.team is None else palette.TEAMS[banner.team]
        frame = Ink(colour, palette.PANEL, bold=True)
        rows = [(banner.title.plain, frame), ("", frame)]
        for line in banner.lines:
            ink = frame if any(span.style for span in line.spans) else Ink(ground=palette.PANEL)
            rows += [(part, ink) for part in textwrap.wrap(line.plain, inside - 2) or [""]]
        top = max(self.y - len(rows) // 2 - 1, self.top + 3)  # under the partner's cards
        self.canvas.centre(self.x, top, (f"╭{'─' * inside}╮", frame))
        for row, (text, ink) in enumerate(rows, top + 1):
            self.canvas.centre(self.x, row, ("│", frame), (text.center(inside), ink), ("│", frame))
        self.canvas.centre(self.x, top + len(rows) + 1, (f"╰{'─' * inside}╯", frame))


def draw_card(
    canvas: Canvas,
    x: int,
    y: int,
    size: CardSize,
    card: str,
    trump: str | None = None,
    *,
    dimmed: bool = False,
    glowing: bool = False,
    target: str | None = None,
) -> None:
    """A card face up. Trumps are gilded and starred, bowers crowned, and a dimmed card has a broken edge."""
    role, red = role_of(card, trump), card[1] in RED_SUITS
    if dimmed:
        paper, colour = palette.DIM_PAPER, palette.DIM_RED if red else palette.DIM_BLACK
    else:
        paper, colour = palette.TRUMP_PAPER if role else palette.PAPER, palette.RED if red else palette.BLACK
    ink = Ink(colour, paper, bold=not dimmed, target=target)
    edge = Ink(palette.GOLD if glowing else paper, target=target)
    _draw_blank(canvas, x, y, size, _DIM_EDGE if dimmed else _SOLID_EDGE, edge, ink)
    right, bottom = x + size.width - 2, y + size.height - 2
    rank, mark = ("B", STAR) if card == "BB" else (short_name(card)[:-1], suit_mark(card[1]))
    if size == LARGE:
        for row, line in enumerate(_PIPS[card[1]], y + 2):
            canvas.centre(x + size.width // 2, row, (line, ink))
        rank += "" if card == "BB" else mark
    else:
        canvas.centre(x + size.width // 2, y + 2, ("BENNY" if card == "BB" else mark, ink))
    canvas.write(x + 1, y + 1, rank, ink)
    canvas.write(right + 1 - len(rank), bottom, rank, ink)
    if role:
        badge = ink if dimmed else ink._replace(colour=palette.BRONZE)
        canvas.write(right, y + 1, CROWN if role in ("right", "left") else STAR, badge)


def draw_back(canvas: Canvas, x: int, y: int, size: CardSize) -> None:
    _draw_blank(canvas, x, y, size, _SOLID_EDGE, Ink(palette.PAPER), Ink(palette.BACK_PATTERN, palette.BACK), "╳")


def draw_fan(canvas: Canvas, x: int, y: int, size: CardSize, cards: int, dimmed: bool) -> None:
    """Another player's cards, face down and centred on x."""
    ink = Ink(palette.MOSS, palette.SHADE) if dimmed else Ink(palette.PAPER, palette.BACK)
    pattern = Ink(palette.FELT, palette.SHADE) if dimmed else Ink(palette.BACK_PATTERN, palette.BACK)
    one_card = ("▎", ink), ("╳" * (size.width // 5), pattern)
    for row in range(size.fan_height):
        canvas.centre(x, y + row, *one_card * cards)


def draw_open_fan(canvas: Canvas, x: int, y: int, cards: list[str]) -> None:
    """Another player's cards, face up in two rows."""
    for row, names in enumerate((cards[:3], cards[3:]), y):
        canvas.centre(x, row, (" " * 11, Ink(ground=palette.SHADE)))
        inks = (Ink(palette.CORAL if card[1] in RED_SUITS else palette.CHALK, bold=True) for card in names)
        canvas.centre(x, row, *((f" {_tiny_name(card)}", ink) for card, ink in zip(names, inks, strict=True)))


def chip(card: str, trump: str | None, *, won: bool = False) -> tuple[str, Ink]:
    """A card in four cells."""
    paper = palette.GOLD if won else palette.TRUMP_PAPER if role_of(card, trump) else palette.PAPER
    ink = Ink(palette.RED if card[1] in RED_SUITS else palette.BLACK, paper, bold=won)
    return f"{_tiny_name(card):>3}{'✓' if won else ' '}", ink


def _tiny_name(card: str) -> str:
    return f"B{STAR}" if card == "BB" else short_name(card)


def _draw_blank(
    canvas: Canvas, x: int, y: int, size: CardSize, edges: tuple[str, ...], edge: Ink, face: Ink, fill: str = " "
) -> None:
    inside = size.width - 2
    top, side, bottom = edges
    for row, line in enumerate((top, *[side] * (size.height - 2), bottom), y):
        canvas.write(x, row, line[0] + line[1] * inside + line[2], edge)
        if y < row < y + size.height - 1:
            canvas.write(x + 1, row, fill * inside, face)
