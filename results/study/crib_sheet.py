"""Ten rules to carry."""

import euchre_sim
from results.study.setting import SEED, Study
from results.study.strategies import CHECK_HANDS
from results.study.writing import page

FILES = {"crib-sheet.md": "en", "figures/crib-sheet.pdf": "en", "figures/crib-sheet-es.pdf": "es"}


def write(study: Study) -> None:
    hands = study.scaled(CHECK_HANDS)  # the front page's hands, so that the cost is the same figure
    for file, lang in FILES.items():
        euchre_sim.strategies("ten-rules", card=study.path(file), lang=lang, hands=hands, seed=SEED, jobs=study.jobs)
    title, *paragraphs, _ = study.path("crib-sheet.md").read_text("utf-8").split("\n\n")
    links = (
        "[Print it from the PDF](figures/crib-sheet.pdf), [en español](figures/crib-sheet-es.pdf), or "
        "[make one from your own rules](../docs/rules-in-words.md#a-crib-sheet)."
    )
    page(study, "crib-sheet.md", title, links, *paragraphs)
