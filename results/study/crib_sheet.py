"""Ten rules to carry."""

import euchre_sim
from euchre_sim.display.crib_sheet.files import markdown, write_page
from euchre_sim.display.crib_sheet.page import page_of
from euchre_sim.players.loading import load_strategy
from results.study.writing import Study

BIDDER = "ten-rules"
HANDS = 1_000_000


def write(study: Study) -> None:
    strategy, figures, hands = load_strategy(BIDDER), study.folder / "figures", study.scaled(HANDS)
    sheet = euchre_sim.strategies(BIDDER, card=figures / "crib-sheet.pdf", lang="en", hands=hands, jobs=study.jobs)
    write_page(page_of(strategy, sheet, "es"), figures / "crib-sheet-es.pdf")
    title, *paragraphs, _ = markdown(page_of(strategy, sheet, "en"))
    links = (
        "[Print it from the PDF](figures/crib-sheet.pdf), [en español](figures/crib-sheet-es.pdf), or "
        "[make one from your own rules](../docs/facts.md#a-crib-sheet)."
    )
    study.page("crib-sheet.md", title, links, *paragraphs)
