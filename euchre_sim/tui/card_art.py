"""Drawing cards, in two sizes."""

from typing import NamedTuple

from euchre_sim.tui import palette
from euchre_sim.tui.canvas import Canvas, Ink
from euchre_sim.tui.faces import CROWN, RED_SUITS, STAR, role_of, short_name, suit_mark


class CardSize(NamedTuple):
    width: int
    height: int


SMALL, LARGE = CardSize(7, 5), CardSize(11, 8)

_PIPS = {
    "H": ("▄██▄██▄", "███████", " ▀███▀ ", "   ▀   "),
    "D": ("  ▄█▄  ", "▄█████▄", " ▀███▀ ", "   ▀   "),
    "S": ("  ▄█▄  ", "▄█████▄", "██▀█▀██", "  ▄█▄  "),
    "C": ("  ▄███▄  ", " ▄▄▀█▀▄▄ ", "▀██▀█▀██▀", "   ▄█▄   "),
    "B": ("▄  ▄  ▄", "█▄███▄█", "███████", " BENNY "),
}
_SOLID_EDGE, _DIM_EDGE = ("▗▄▖", "▐ ▌", "▝▀▘"), ("╭╌╮", "╎ ╎", "╰╌╯")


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
    for row in range(fan_height(size)):
        canvas.centre(x, y + row, *one_card * cards)


def draw_open_fan(canvas: Canvas, x: int, y: int, cards: list[str]) -> None:
    """Another player's cards, face up in two rows."""
    for row, names in enumerate((cards[:3], cards[3:]), y):
        canvas.centre(x, row, (" " * 11, Ink(ground=palette.SHADE)))
        inks = (Ink(palette.CORAL if card[1] in RED_SUITS else palette.CHALK, bold=True) for card in names)
        canvas.centre(x, row, *((f" {_tiny_name(card)}", ink) for card, ink in zip(names, inks, strict=True)))


def fan_height(size: CardSize) -> int:
    return 3 if size == LARGE else 2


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
