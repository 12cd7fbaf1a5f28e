"""The study's front page: three questions, and their answers."""

from results.study import stick_the_dealer, strategies, thresholds
from results.study.writing import Study

FURTHER_PAGES = {
    "crib-sheet": "Which ten rules should I carry?",
    "chart": "What is the least I need to bid?",
    "expert": "What does the expert do differently?",
}


def write(study: Study) -> None:
    sections = [question.section(study) for question in (strategies, thresholds, stick_the_dealer)]
    study.page(
        "README.md",
        "# Three Euchre arguments, settled",
        "\n".join(f"- **{section.question}** {section.answer}" for section in sections),
        "*Net points* are our points less theirs, per hand. Both sides hold the same cards in turn, so luck mostly "
        "cancels. The players are programs, so each answer is checked with weaker card play and other opponents.",
        *(paragraph for section in sections for paragraph in (f"## {section.question}", *section.paragraphs)),
        "## More",
        "\n".join(f"- [{title}]({name}.md)" for name, title in FURTHER_PAGES.items()),
    )
