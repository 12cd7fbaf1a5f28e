"""The sheet to carry: one count for the bidding, and a page of card rules."""

import euchre_sim
from results.study.setting import EASY, SEED, Study
from results.study.writing import page

SHEET, HANDS = f"{EASY}:play=by-the-book", 2_000_000
FILES = {"runs/study/sheet.md": "en", "figures/crib-sheet.pdf": "en", "figures/crib-sheet-es.pdf": "es"}


def write(study: Study) -> None:
    options = {"hands": study.scaled(HANDS), "seed": SEED, "jobs": study.jobs}
    for file, lang in FILES.items():
        euchre_sim.strategies(SHEET, card=study.fresh_path(file), lang=lang, **options)
    title, *paragraphs, _ = study.path("runs/study/sheet.md").read_text("utf-8").split("\n\n")
    links = (
        "[Print it from the PDF](figures/crib-sheet.pdf), [en español](figures/crib-sheet-es.pdf), or "
        "[make one from your own rules](../docs/rules-in-words.md#a-crib-sheet)."
    )
    page(study, "crib-sheet.md", title, links, *paragraphs)
