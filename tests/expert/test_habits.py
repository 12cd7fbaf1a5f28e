"""The habits of card play that players ask of a bot, from the bug reports of TricksterBots."""

from dataclasses import dataclass, field
from typing import Any

import pytest

from euchre_sim.analysis.advice.advise import advise
from euchre_sim.analysis.advice.answer import usual_choice
from euchre_sim.analysis.advice.typed_position import TypedPosition
from euchre_sim.engine.games import Standing
from euchre_sim.engine.rules import Rules
from euchre_sim.players.loading import load_strategy


@dataclass(frozen=True)
class Habit:
    """Hearts are always trump. Everyone before the maker passed."""

    words: str
    seat: int
    hand: str
    upcard: str
    passes: int
    call: str
    played: str
    keeps_it: str  # the choices that follow the habit
    rules: dict[str, Any] = field(default_factory=dict)
    score: Standing | None = None


STUCK = {"stick_the_dealer": True}
HABITS = (
    Habit("Draw trump before cashing aces", 1, "JH KH 9H AS TC", "9D", 4, "H", "", "JH,KH,9H"),
    Habit("Stop once the defenders have none", 1, "JH KH 9H AS TC", "9D", 4, "H", "JH 9S TH 9C", "AS,TC"),
    Habit("Lead your top trump to a partner who called", 1, "JD TH KS QC 9C", "9D", 6, "H", "", "JD"),
    Habit("But not to a stuck dealer", 2, "AS QH KC TC 9D", "9C", 7, "H", "9S AS TS JS", "KC,TC,9D", STUCK),
    Habit("Do not overtake a partner who is winning", 4, "AS QS JH KH TC", "9D", 7, "H", "9S KS TS", "QS"),
    Habit("Do not trump your partner's ace", 3, "9H QH KC TC 9D", "9C", 7, "H", "AS 9S", "KC,TC,9D"),
    Habit("Win as cheaply as is safe", 4, "JH AH 9H KC TC", "9D", 7, "H", "AS 9S TS", "9H"),
    Habit("Keep a guard for the left bower", 2, "JD 9H KS TC QD", "9D", 4, "H", "JH", "9H"),
    Habit("Of two aces, lead from the shorter suit", 1, "AS KS 9S AC TD", "9H", 3, "H", "", "AC"),
    Habit("A loner keeps the loser for last", 1, "JH JD AH AS 9C", "9D", 4, "H alone", "", "JH,JD,AH,AS"),
    Habit("Against a loner, do not lead your only ace", 1, "AS QS KC TC 9D", "QH", 3, "H alone", "", "QS,KC,TC,9D"),
    Habit("Discard to make a void", 4, "JH KH TS 9S QC", "QH", 3, "H", "", "QC"),
    Habit("Never go alone when two points win", 1, "JH JD AH KH AS", "9H", 0, "", "", "H", score=Standing(8, 5)),
)
KNOWN_LAPSES = {("master", "Do not overtake a partner who is winning")}  # docs/expert.md gives the cost


@pytest.mark.parametrize("habit", HABITS, ids=lambda habit: habit.words)
@pytest.mark.parametrize("name", ["expert", "master"])
def test_it_keeps_the_habit_or_does_no_worse(name, habit, request):
    if (name, habit.words) in KNOWN_LAPSES:
        request.applymarker(pytest.mark.xfail(strict=True, raises=AssertionError, reason="a known lapse"))
    player, keeping = load_strategy(name), habit.keeps_it.split(",")
    bids = ["pass"] * habit.passes + [habit.call] if habit.call else None
    typed = TypedPosition(habit.hand, habit.upcard, habit.seat, bids=bids, played=habit.played or None)
    position = typed.read(Rules(**habit.rules), habit.score)
    choice = usual_choice(position, player)
    if choice not in keeping:
        advice = advise(position, [player] * 4, layouts=3000)
        assert advice.points_gap(choice, min(keeping, key=advice.ranking.index)).high > 0
