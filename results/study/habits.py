"""The habits of card play that players look for in a bot, each put to the expert as a position."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from euchre_sim.analysis.advice.advise import advise
from euchre_sim.analysis.advice.habit import usual_choice
from euchre_sim.analysis.advice.typed_position import TypedPosition
from euchre_sim.analysis.odds.standings import Standing
from euchre_sim.display.wording import card, points
from euchre_sim.engine.rules import Rules
from euchre_sim.players.loading import load_strategy
from euchre_sim.stats.estimates import Estimate
from results.study.writing import Section, Study, table

LAYOUTS = 40_000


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


class Answer(NamedTuple):
    choice: str
    gain: Estimate | None  # on the best choice that keeps the habit; None when the expert keeps it


def put_to_expert(habit: Habit, layouts: int) -> Answer:
    expert, keeping = load_strategy("expert"), habit.keeps_it.split(",")
    bids = ["pass"] * habit.passes + [habit.call] if habit.call else None
    typed = TypedPosition(habit.hand, habit.upcard, habit.seat, bids=bids, played=habit.played or None)
    position = typed.read(Rules(**habit.rules), habit.score)
    choice = usual_choice(position, expert)
    if choice in keeping:
        return Answer(choice, None)
    advice = advise(position, [expert] * 4, layouts=layouts)
    return Answer(choice, advice.points_gap(choice, min(keeping, key=advice.ranking.index)))


def section(study: Study) -> Section:
    answers = [put_to_expert(habit, study.scaled(LAYOUTS)) for habit in HABITS]
    rows = [
        [
            habit.words,
            _position(habit),
            _cards(choice) if habit.call else choice,
            "keeps it" if gain is None else points(gain),
        ]
        for habit, (choice, gain) in zip(HABITS, answers, strict=True)
    ]
    gains = [gain for _, gain in answers if gain is not None]
    worse = sum(gain.side_of(0) < 0 for gain in gains)
    departures = f" Of its {len(gains)} other choices, {worse or 'none'} did clearly worse." if gains else ""
    return Section(
        "Does it have a good player's habits?",
        f"It keeps {len(HABITS) - len(gains)} of {len(HABITS)} habits that players ask of a bot.{departures}",
        [
            table(["Habit", "Position, with hearts trump", "The expert", "Its gain on the habit"], rows, labels=3),
            f"The habits come from players' bug reports to TricksterBots. Gains are net points over "
            f"{study.scaled(LAYOUTS):,} layouts that fit the bidding, with experts in every seat.",
        ],
    )


def _position(habit: Habit) -> str:
    facts = [f"Seat {habit.seat} holds {_cards(habit.hand)}", f"{card(habit.upcard)} up"]
    if habit.call:
        facts.append(f"seat {habit.passes % 4 + 1} called{habit.call.removeprefix('H')}")
    if habit.played:
        facts.append(f"played {_cards(habit.played)}")
    if habit.score:
        facts.append(f"at {habit.score.ours}-{habit.score.theirs}")
    return "; ".join(facts)


def _cards(names: str) -> str:
    return " ".join(map(card, names.split()))
