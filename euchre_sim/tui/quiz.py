"""A drill as one web page without scripts, in the terminal game's words."""

from collections.abc import Sequence
from typing import Any

from rich.text import Text

from euchre_sim.analysis.drills.exercises import Exercise
from euchre_sim.api.hand import HandAdvice
from euchre_sim.display import wording
from euchre_sim.display.html.page import render
from euchre_sim.tui import coach_notes, narration
from euchre_sim.tui.drill import marked_answer
from euchre_sim.tui.faces import arranged, role_of
from euchre_sim.tui.hand import YOU, SeatedHand
from euchre_sim.tui.questions import label, question_for
from euchre_sim.tui.words import Words


def quiz_page(exercises: Sequence[Exercise], advice: Sequence[HandAdvice], words: Words) -> str:
    questions = [_question(*both, words) for both in zip(exercises, advice, strict=True)]
    return render("quiz_page.html", title=words("quiz.title").plain, lang=words.lang, words=words, questions=questions)


def _question(exercise: Exercise, found: HandAdvice, words: Words) -> dict[str, Any]:
    hand = SeatedHand.seen_from(exercise.position.hand, exercise.position.seat)
    story, cards = narration.story(hand, words), arranged(hand.cards_of(YOU), hand.trump)
    score = [words("game.score", us=hand.points[0], them=hand.points[1])] if hand.points else []
    in_own_words = Text(" ").join(coach_notes.reason(hand, exercise.consultation.advice, None, words))
    return {
        "story": [*score, *story],
        "trick": [(words.player(player), _face(card, hand)) for player, card in hand.tricks[-1].items()],
        "upcard": _face(hand.upcard, hand) if hand.round == 1 else None,
        "cards": [_face(card, hand) for card in cards],
        "prompt": question_for(hand, words).prompt,
        "choices": [
            (label(hand, choice, words), marked_answer(hand, exercise, choice, words), exercise.answered(choice).missed)
            for choice in (hand.legal if hand.round else [card for card in cards if card in hand.legal])
        ],
        "values": [
            (label(hand, each.choice, words), wording.points(each.net_points), each.win and wording.percent(each.win))
            for each in found.options
        ],
        "reason": found.reason if words.lang == "en" else in_own_words,
        "command": found.command,
    }


def _face(card: str, hand: SeatedHand) -> dict[str, str]:
    return {"name": wording.card(card), "role": "trump" if role_of(card, hand.trump) else ""}
