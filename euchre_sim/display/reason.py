"""Why the best choice is best, in one line: how the hand ended after it, and after its nearest rival."""

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.advise import OUTCOMES, Advice
from euchre_sim.analysis.advice.answer import Answer
from euchre_sim.display.advice import choice_in_words
from euchre_sim.display.wording import capitalised
from euchre_sim.engine.choices import Decision
from euchre_sim.players.facts import CALLS

_THROWN_IN = OUTCOMES.index("thrown_in")
_CALL_WORDS = dict(zip(CALLS, ("orders", "calls next", "crosses"), strict=True))


def reason(found: Answer, advice: Advice) -> str:
    rivals = [option.choice for option in found.options if option.behind.value or option.behind.margin]
    clauses = (_clause(choice, found, advice) for choice in (found.best, *rivals[:1]))
    return capitalised("; ".join(clauses)) + "."


def _clause(choice: str, found: Answer, advice: Advice) -> str:
    counts = advice.endings[advice.choices.index(choice)]
    # By call, and from the makers' euchre up to their lone march.
    sides = {"your side": counts[:, _THROWN_IN - 1 :: -1], "the other side": counts[:, _THROWN_IN + 1 :]}
    deed, layouts = f"if you {choice_in_words(choice, found)}", advice.layouts
    if found.decision == Decision.SWAP:
        scores = sides["your side"][:, 1:].sum() + sides["the other side"][:, 0].sum()
        return f"{deed}, your side scores {_share(scores, layouts)} of the time"
    if not any(made.any() for made in sides.values()):
        return f"{deed}, the hand is thrown in"
    side, call, made = max(
        ((side, call, made) for side, calls in sides.items() for call, made in zip(CALLS, calls, strict=True)),
        key=lambda commonest: commonest[-1].sum(),
    )
    if (found.decision, choice) == (Decision.BID, "pass"):
        how_often, scores = _share(made.sum(), layouts), _share(made[1:].sum(), made.sum())
        return f"{deed}, {side} {_CALL_WORDS[call]} {how_often} of the time, and then scores {scores}"
    return f"{deed}, {side} {_results(made)}"


def _results(made: NDArray[np.int64]) -> str:
    euchred, marches = _share(made[0], made.sum()), _share(made[2:].sum(), made.sum())
    if not made[0]:
        return f"is never euchred and marches {marches} of the time" if made[2:].any() else "always takes one point"
    return f"is euchred {euchred} of the time" + (f" and marches {marches}" if made[2:].any() else "")


def _share(hits: int, tries: int) -> str:
    """Rounding never makes a rare thing impossible, or a likely one certain."""
    words = f"{hits / tries:.0%}"
    return {"0%": "under 1%", "100%": "over 99%"}.get(words, words) if 0 < hits < tries else words
