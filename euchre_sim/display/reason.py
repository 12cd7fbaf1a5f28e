"""Why the best choice is best: how the hand ended after it and after its nearest rival, and what it rests on."""

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.advice.answer import Answer
from euchre_sim.analysis.advice.playouts import THROWN_IN
from euchre_sim.analysis.advice.valuation import Advice
from euchre_sim.display.position import choice_in_words
from euchre_sim.display.wording import capitalised
from euchre_sim.engine.choices import Decision

_CALL_WORDS = ("orders", "calls next", "crosses")  # for `CALLS`
_PARTNERS_WORDS = {
    "orders": "orders {} of the time",
    "calls": "calls {} of the time",
    "donates": "donates: orders {} of the time, and is mostly euchred, to stop a loner",
    "takes_trick": "takes this trick {} of the time",
}


def reason(found: Answer, advice: Advice) -> str:
    clauses = (_clause(choice, found, advice) for choice in filter(None, (found.best, advice.rival)))
    endings = capitalised("; ".join(clauses)) + "."
    if (part := advice.partners_part) is None:
        return endings
    deed = _PARTNERS_WORDS[part.deed].format(_percent(part.share))
    return f"{endings} This rests on your partner, who, if you {choice_in_words(found.best, found)}, {deed}."


def _clause(choice: str, found: Answer, advice: Advice) -> str:
    shares = advice.endings(choice).sum(axis=0)
    # By call, and from the makers' euchre up to their lone march.
    sides = {"your side": shares[:, THROWN_IN - 1 :: -1], "the other side": shares[:, THROWN_IN + 1 :]}
    deed = f"if you {choice_in_words(choice, found)}"
    if found.decision == Decision.SWAP:
        scores = sides["your side"][:, 1:].sum() + sides["the other side"][:, 0].sum()
        return f"{deed}, your side scores {_percent(scores)} of the time"
    if not any(made.any() for made in sides.values()):
        return f"{deed}, the hand is thrown in"
    side, call, made = max(
        ((side, call, made) for side, calls in sides.items() for call, made in zip(_CALL_WORDS, calls, strict=True)),
        key=lambda commonest: commonest[-1].sum(),
    )
    if (found.decision, choice) == (Decision.BID, "pass"):
        scores = _percent(made[1:].sum() / made.sum())
        return f"{deed}, {side} {call} {_percent(made.sum())} of the time, and then scores {scores}"
    return f"{deed}, {side} {_results(made)}"


def _results(made: NDArray[np.float64]) -> str:
    euchred, marches = _percent(made[0] / made.sum()), _percent(made[2:].sum() / made.sum())
    if not made[0]:
        return f"is never euchred and marches {marches} of the time" if made[2:].any() else "always takes one point"
    return f"is euchred {euchred} of the time" + (f" and marches {marches}" if made[2:].any() else "")


def _percent(share: float) -> str:
    """Rounding never makes a rare thing impossible, or a likely one certain."""
    words = f"{share:.0%}"
    return {"0%": "under 1%", "100%": "over 99%"}.get(words, words) if 0 < round(share, 9) < 1 else words
