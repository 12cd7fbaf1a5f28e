"""The study's front page: three questions, and their answers."""

from results.study import stick_the_dealer, strategies, thresholds
from results.study.setting import PLAY, SEED, STRONGEST, Study
from results.study.writing import page


def write(study: Study) -> None:
    sections = [question.section(study) for question in (thresholds, strategies, stick_the_dealer)]
    page(
        study,
        "README.md",
        "# Three Euchre arguments, settled",
        "\n".join(f"- **{section.question}** {section.answer}" for section in sections),
        "Also: [the sheet to carry](crib-sheet.md), [what card play costs](card-play.md), "
        "[the lore of bidding](lore.md), and [a chart of the least you need to bid](chart.md).",
        "*Points a hand* are our points less theirs. Both teams hold the same cards in turn, so luck mostly cancels. "
        "Seat 1 is on the dealer's left, and seat 2 is the dealer's partner. No house rule is on unless it is named.",
        f"The players are programs, and people may differ. The large tables use [`{PLAY}`](../docs/strategies.md) "
        f"card play, and each answer is checked with `{STRONGEST}`, the strongest bidder and card player built in. "
        f"Everything is measured on the deals of `--seed {SEED}`, to which nothing was fitted.",
        *(paragraph for section in sections for paragraph in (f"## {section.question}", *section.paragraphs)),
    )
