"""Choosing a drill's questions: a player's own mistakes, those missed before, and new ones.

New ones are found by rejection sampling, among decisions at a club table on which a panel of rule players disagrees.
"""

import functools
import itertools
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple, Self

import numpy as np

from euchre_sim.analysis.advice.advise import Consultation, advise, club_seating, consult
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.valuation import Advice
from euchre_sim.analysis.matchup import Matchup
from euchre_sim.analysis.odds.win_chances import win_chances
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.bits import Flags
from euchre_sim.engine.cards import TRUMP, card_names, rank_of
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.games import Standing
from euchre_sim.engine.hand import HandState, Seating, decide
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.engine.seats import SEATS, on_dealers_team
from euchre_sim.engine.views import BidView
from euchre_sim.formats.card_text import card_set
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.catalogue import standard_count
from euchre_sim.players.facts import FACTS, Facts, condition_at
from euchre_sim.players.loading import load_strategy
from euchre_sim.simulation.hand import Hand, known_deal
from euchre_sim.storage.drill_history import DrillAnswer, DrillKind, Origin, SavedPosition

_DEALS_AT_ONCE, _MOST_BARREN_DEALS = 2048, 200_000
# Bidders and card players. The first plays the hand up to the question.
_PANEL = (("standard", "standard"), ("tuned", "sharp"), ("trump-count", "beginner"), ("aggressive", "beginner"))
_LIKENESS = {"bid": ("seat", "round"), "discard": ("role",), "lead": ("role", "alone"), "play": ("role", "place")}

LEAST_COST = 0.05  # points: a miss clearly costs more than this

_PRECISION, _ODDS_SECONDS, _CHEAP_LAYOUTS = 0.04, 0.3, 1500  # so that nobody waits long for a question
_MOST_REJECTED = 200  # candidates in a row, before a topic counts as used up
_PATIENCE_FOR_VARIETY = 60  # candidates, before an answer that is already common will do
_RECENT = 20  # answers of a kind, which say how weak it is
_REMEMBERED = 2000  # answers, whose questions are known again
_REPEAT_EVERY = 3


class Topic(NamedTuple):
    """A kind of decision, and the conditions that it must fit."""

    kind: DrillKind
    conditions: tuple[Condition, ...] = ()

    def fits(self, table: HandState) -> Flags:
        """At which tables the decision in turn is such a one. In round 2, any suit on offer may fit."""
        view, fits = table.view(), np.zeros(len(table.deal), np.bool_)
        if kind_of(table) == self.kind:
            for suit in view.suits_on_offer() if isinstance(view, BidView) else [None]:
                facts = Facts.of(view, standard_count(), suit)
                fits |= np.logical_and.reduce([facts.fit(each) for each in self.conditions])
        return fits

    def like(self, hand: Hand) -> Self:
        """The topic narrowed to decisions like this one: the same seat and round, or the same role and place."""
        facts = Facts.of(hand.table.view(), standard_count())
        same = " and ".join(f"{name} = {FACTS[name].shown(facts[name][0])}" for name in _LIKENESS[self.kind])
        return self._replace(conditions=(*self.conditions, condition_at(self.kind, same)))


def kind_of(table: HandState) -> DrillKind | None:
    if isinstance(table, Play):
        return "play" if table.tricks.cards else "lead"
    return "bid" if table.decision is Decision.BID else "discard" if table.decision is Decision.DISCARD else None


def candidates(topic: Topic, rules: Rules, dice: random.Random) -> Iterator[tuple[Hand, set[str]]]:
    """Hands at a disputed decision, each with the panel's choices. They end when too many deals in a row have none."""
    seed, panel, barren = dice.getrandbits(64), _panel(), 0
    for first in itertools.count(0, _DEALS_AT_ONCE):
        deals = deal(keys_for(seed, np.arange(first, first + _DEALS_AT_ONCE), "drills"), rules)
        found = list(_disputes(topic, Bidding.start(deals, rules)))
        if (barren := 0 if found else barren + _DEALS_AT_ONCE) > _MOST_BARREN_DEALS:
            return
        for row, step in dict(dice.sample(found, len(found))).items():  # at most one of each deal
            hand = Hand.start(deals.take(np.array([row])), rules)
            while len(hand.steps) < step:
                hand = hand.after(hand.choice_of(panel[0]))
            yield hand, {hand.choice_of(seating) for seating in panel}


def _disputes(topic: Topic, table: HandState) -> Iterator[tuple[int, int]]:
    """The row and the engine's step of each decision that fits the topic and divides the panel."""
    club, *others = _panel()
    for step in itertools.count():
        if isinstance(table, Play) and (table.last_trick or (table.tricks.cards and topic.kind != "play")):
            return
        usual = decide(table, club)
        if (fits := topic.fits(table)).any():
            disputed = np.any([decide(table, seating) != usual for seating in others], axis=0)
            yield from ((row, step) for row in np.flatnonzero(fits & disputed).tolist())
        table = table.apply(usual)


@functools.cache
def _panel() -> list[Seating]:
    return [[load_strategy(bidder, player)] * len(SEATS) for bidder, player in _PANEL]


@dataclass(frozen=True)
class Exercise:
    """One question of a drill, with the advice that answers it."""

    kind: DrillKind
    origin: Origin
    position: Position
    matchup: Matchup
    consultation: Consultation
    recorded_choice: str | None = None  # for a mistake from a game

    def answered(self, choice: str) -> DrillAnswer:
        advice = self.consultation.advice
        return DrillAnswer(
            time=datetime.now().astimezone().replace(microsecond=0),
            kind=self.kind,
            origin=self.origin,
            position=_saved(self.position),
            choice=choice,
            best=advice.best,
            missed=self.consultation.is_mistake(choice),
            cost=round(_cost(advice, choice), 4),
        )


class ExerciseFinder:
    """An iterator of exercises on some topics. The same seed and history give the same ones."""

    def __init__(self, topics: Sequence[Topic], matchup: Matchup, history: Sequence[DrillAnswer], threads: int) -> None:
        self._topics, self._matchup, self._history, self._threads = topics, matchup, history, threads
        self._dice = random.Random(matchup.seed)
        self._answered = {answer.position.key: answer for answer in history[-_REMEMBERED:]}  # the last to each

    def exercises(self, games: Iterable[Sequence[tuple[Position, str]]] = ()) -> Iterator[Exercise]:
        """`games` are a player's recorded decisions. After the mistakes among them come others like those."""
        like_mistakes = []
        for topic, exercise in itertools.chain.from_iterable(map(self._mistakes, games)):
            like_mistakes.append(topic.like(exercise.position.hand))
            yield exercise
        repeats = self._repeats()
        for number, exercise in enumerate(itertools.chain(self._mixed(like_mistakes), self._mixed(self._topics)), 1):
            yield exercise
            if number % (_REPEAT_EVERY - 1) == 1:
                yield from itertools.islice(repeats, 1)

    def _mistakes(self, decisions: Sequence[tuple[Position, str]]) -> Iterator[tuple[Topic, Exercise]]:
        """One game's mistakes that no drill has asked about, the costliest at a club table first."""
        suspects = []
        for position, choice in decisions:
            topic, is_new = self._topic_of(position), _saved(position).key not in self._answered
            if topic and is_new and (look := self._cheap_look(position)).is_mistake(choice, LEAST_COST):
                suspects.append((_cost(look, choice), topic, position, choice))
        for _, topic, position, choice in sorted(suspects, key=lambda suspect: -suspect[0]):
            if (exercise := self._confirmed(topic, "game", position)).consultation.is_mistake(choice, LEAST_COST):
                yield topic, replace(exercise, recorded_choice=choice)

    def _repeats(self) -> Iterator[Exercise]:
        """The questions whose last answer was a miss, the longest ago first, in other suits."""
        missed = (answer for answer in self._answered.values() if answer.missed)
        for answer in sorted(missed, key=lambda answer: str(answer.time)):
            position = _restored(answer.position.with_suits_changed(self._dice.randrange(1, 4)))
            if topic := self._topic_of(position):
                yield self._confirmed(topic, "repeat", position)

    def _mixed(self, topics: Sequence[Topic]) -> Iterator[Exercise]:
        """New questions, with each topic drawn in proportion to the share of its kind that was lately missed."""
        streams = {topic: self._new(topic) for topic in topics}
        for bids in [topic for topic in streams if topic.kind == "bid"][:1]:  # the quickest to find comes first
            yield from itertools.islice(streams[bids], 1)
        while streams:
            (topic,) = self._dice.choices(list(streams), [self._miss_rate(topic.kind) for topic in streams])
            if exercise := next(streams[topic], None):
                yield exercise
            else:
                del streams[topic]

    def _miss_rate(self, kind: DrillKind) -> float:
        recent = [answer.missed for answer in self._history if answer.kind == kind][-_RECENT:]
        return (sum(recent) + 1) / (len(recent) + 2)

    def _new(self, topic: Topic) -> Iterator[Exercise]:
        """Candidates that have one clearly best choice at both tables, and a panel's choice that is a mistake."""
        answers, rejected = Counter[tuple[object, ...]](), 0
        for hand, tempting in candidates(topic, self._matchup.rules, self._dice):
            if (rejected := rejected + 1) > _MOST_REJECTED:
                return
            look = self._cheap_look(position := Position.of(hand))
            sort = _sort_of_answer(hand, look.best)
            too_common = answers[sort] > (answers.total() + 1) / 2 and rejected < _PATIENCE_FOR_VARIETY
            if too_common or not _is_worth_asking(Consultation(look, None), tempting):
                continue
            exercise = self._confirmed(topic, "new", position)
            if exercise.consultation.advice.best == look.best and _is_worth_asking(exercise.consultation, tempting):
                answers[sort], rejected = answers[sort] + 1, 0
                yield exercise

    def _topic_of(self, position: Position) -> Topic | None:
        return next((topic for topic in self._topics if topic.fits(position.table)[0]), None)

    def _cheap_look(self, position: Position) -> Advice:
        """Advice in points at the club table alone, on other layouts than those that confirm it."""
        seating = club_seating(self._matchup.seating(position.seat), position.seat)
        return advise(position, seating, seed=self._matchup.seed ^ 1, layouts=_CHEAP_LAYOUTS, doubt=None)

    def _confirmed(self, topic: Topic, origin: Origin, position: Position) -> Exercise:
        matchup = replace(self._matchup, rules=position.rules, standing=position.standing)
        chances = position.standing and win_chances(
            matchup.players, matchup.rules, position.standing, seed=matchup.seed, seconds=_ODDS_SECONDS
        )
        seating = matchup.seating(position.seat)
        found = consult(
            position, seating, chances=chances, seed=matchup.seed, precision=_PRECISION, threads=self._threads
        )
        return Exercise(topic.kind, origin, position, matchup, found)


def _is_worth_asking(found: Consultation, tempting: set[str]) -> bool:
    best, *others = found.advice.ranking
    is_clear = all(found.is_mistake(choice, LEAST_COST) for choice in others)
    return is_clear and found.holds and tempting != {best} and not found.advice.assumptions


def _sort_of_answer(hand: Hand, best: str) -> tuple[object, ...]:
    """What a guesser might always answer: a pass, a call or a loner; a trump or a side card, high or low."""
    if hand.round:
        return best == "pass", best.endswith("alone")
    ranks = rank_of(np.array([hand.legal[best], *hand.legal.values()], np.uint32))
    return hand.legal[best] & TRUMP != 0, ranks[0] > ranks.mean()


def _cost(advice: Advice, choice: str) -> float:
    """In points. At a score it is the chance of winning that was lost, over what a point is worth there."""
    return max(float(advice.gap(advice.best, choice)), 0) / (advice.stakes.a_point or 1)


def _saved(position: Position) -> SavedPosition:
    return SavedPosition(
        rules=position.rules,
        standing=position.standing,
        seat=position.seat,
        cards=card_names(position.cards),
        took=card_names(position.took),
        upcard=position.hand.upcard,
        choices=list(position.hand.choices),
    )


def _restored(saved: SavedPosition) -> Position:
    hands = [card_set(saved.cards) * (seat == saved.seat) for seat in SEATS]
    score = saved.standing and Standing(*saved.standing).as_score(dealing=on_dealers_team(saved.seat))
    hand = Hand.start(known_deal(hands, card_set([saved.upcard]), card_set(saved.took)), saved.rules, score)
    return Position(hand.after(*saved.choices), saved.seat)
