"""Takes the picture of the terminal game, cell by cell: `python -m docs.images.play`."""

import asyncio
import dataclasses
from pathlib import Path

from matplotlib import get_data_path
from PIL import Image, ImageDraw, ImageFont

from euchre_sim.players.loading import load_strategy
from tests.support.terminal import Sitting, setup_for

COLUMNS, ROWS, WIDTH, HEIGHT = 108, 34, 18, 34
# A font leaves gaps between these, so they are filled in: left, top, right and bottom, in quarters of a cell.
BLOCKS = {"█": "0044", "▀": "0042", "▄": "0244", "▌": "0024", "▐": "2044", "▎": "0014"}
BLOCKS |= {"▘": "0022", "▝": "2042", "▖": "0224", "▗": "2244"}
FONTS = {
    bold: ImageFont.truetype(Path(get_data_path(), "fonts", "ttf", f"DejaVuSansMono{'-Bold' * bold}.ttf"), 30)
    for bold in (False, True)
}


async def screen():
    setup = setup_for(partner="expert", against="expert", seed=1277, score=(7, 6))
    async with Sitting(dataclasses.replace(setup, strategy=load_strategy("expert")), size=(COLUMNS, ROWS)) as you:
        await you.choose("H", "9D")
        await you.press("right", "c")
        await you.hear_coach()
        return you.app.screen._compositor.render_strips()


def drawn(strips):
    picture = Image.new("RGB", (COLUMNS * WIDTH, ROWS * HEIGHT))
    pen = ImageDraw.Draw(picture)
    for row, strip in enumerate(strips):
        for column, (letter, style) in enumerate((letter, part.style) for part in strip for letter in part.text):
            x, y = column * WIDTH, row * HEIGHT
            paper, ink = style.bgcolor.get_truecolor(), (style.color or style.bgcolor).get_truecolor()
            pen.rectangle((x, y, x + WIDTH - 1, y + HEIGHT - 1), paper)
            if letter in BLOCKS:
                left, top, right, bottom = (int(quarters) / 4 for quarters in BLOCKS[letter])
                pen.rectangle((x + left * WIDTH, y + top * HEIGHT, x + right * WIDTH - 1, y + bottom * HEIGHT - 1), ink)
            else:
                pen.text((x, y - 1), letter, ink, FONTS[bool(style.bold)])
    return picture.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


if __name__ == "__main__":
    drawn(asyncio.run(screen())).save(Path(__file__).with_suffix(".png"), optimize=True)
