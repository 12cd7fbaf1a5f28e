"""The two searches for lines of discards or plays: for the leaks of a strategy, and for the best short list."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from euchre_sim.analysis.decisions.sampling import CardTurn, DecisionQuery, card_turns
from euchre_sim.analysis.lines import leaks
from euchre_sim.analysis.lines.cards.gains import CardEvidence, CardGains
from euchre_sim.analysis.lines.editing import dead_among, own_list, split_by_score, with_list
from euchre_sim.analysis.lines.leaks import Example, Suspect
from euchre_sim.analysis.lines.search import Lines, LineSearch
from euchre_sim.engine.bits import Rows
from euchre_sim.engine.cards import CARD_NAMES, SUITS, Cards, card_names
from euchre_sim.engine.hand import decide, play_out
from euchre_sim.formats.conditions import Condition
from euchre_sim.players.card_kinds import CARD_KINDS
from euchre_sim.players.facts import ROLES, Moment
from euchre_sim.players.lines.text import Line, parse_lines
from euchre_sim.players.strategy import Strategy
from euchre_sim.simulation.contracts import settled
from euchre_sim.simulation.match import Block, Match
from euchre_sim.simulation.rollouts import roll_out
from euchre_sim.simulation.sides import Side, sides
from euchre_sim.storage.store import Store

_SECONDS_FOR_LEAKS, _SECONDS_TO_LEARN = 60, 300  # nominal, by default
_FEWEST_FOR_ROUNDS, _ROWS_A_KIND = 40_000, 100_000
_FIRST_BONUS = 0.15  # so that the worst habit comes first, unless an exception in front of it gains much
_DEALS_AT_ONCE = 1024  # in the search for an example


@dataclass(frozen=True)
class CardLeaks:
    """The `LeakSearch` for discards or plays."""

    matches: Sequence[Match]
    moment: Moment
    where: Condition | None = None

    @cached_property
    def _gains(self) -> CardGains:
        return CardGains(DecisionQuery(self.matches[0], self.moment, self.where), self.matches[0].a, (), _FIRST_BONUS)

    @property
    def default_deals(self) -> int:
        return self._gains.affordable_deals(_SECONDS_FOR_LEAKS)

    def seconds_a_deal(self, lines: int) -> float:
        """About a twentieth of what is played to gather the evidence is played again for each line."""
        return self._gains.seconds_a_deal * (lines + 4) / 20

    def suspects(self, deals: int, store: Store) -> list[Suspect]:
        """A large leak changes the later play, so it is learned in rounds. The other deals then show the small ones."""
        early, seen = deals // 4 * (deals >= _FEWEST_FOR_ROUNDS), replace(self._gains, parts=[])
        lines = self._gains.best_list(leaks.MAX_LEAKS, early, store, self._player) if early else ()
        with store.progress("Trying every card", deals - early) as advance:
            match = replace(self.matches[0], a=self._player(lines))
            seen.gather(match, Block(early, deals), f"tried-{deals}", store, advance)
        search = LineSearch(CardEvidence(seen, _ROWS_A_KIND))
        while len(lines) < leaks.MAX_LEAKS and (longer := search.extended(lines, [len(lines)])) != lines:
            lines = longer
        return list(filter(None, (self._with_example(lines[: count + 1], deals) for count in range(len(lines)))))

    def changes(self, match: Match, side: Side, lines: Sequence[str]) -> Iterator[tuple[Rows, NDArray[Any]]]:
        """A deal is played again only from the first line on that names another card than the player's own."""
        parsed = parse_lines(self.moment, lines)
        first_line = np.full(len(side.numbers), len(parsed))
        for turn in card_turns(side, self.moment, self.where):
            chosen, view = decide(turn.table, side.seating), turn.table.view()
            for number, line in enumerate(parsed):
                if (fits := line.fits(turn.facts.value)).any():
                    card = CARD_KINDS[line.action].card(view)
                    np.minimum.at(first_line, turn.rows[fits & (card != 0) & (card != chosen)], number)
        rows = np.flatnonzero(first_line < len(parsed))
        prepared = settled(side.table.opening.take(rows), side.table.contracts(side.seating, rows=rows))

        def played(count: int, among: Rows) -> tuple[Cards, NDArray[Any]]:
            play = play_out(prepared.take(among), side.with_player(self._player(parsed[:count])))
            return np.array([play.discard, *play.tricks.cards]), play.net_points(side.seats[0])

        cards, nets = played(0, np.arange(len(rows)))
        for count in range(1, len(parsed) + 1):
            among = np.flatnonzero(first_line[rows] < count)
            new_cards, new_nets = played(count, among)
            differs = (new_cards != cards[:, among]).any(axis=0)
            yield rows[among[differs]], (new_nets - nets[among])[differs]
            cards[:, among], nets[among] = new_cards, new_nets

    def mended(self, lines: Sequence[str]) -> tuple[Sequence[Line], Strategy]:
        """Its lines about the score come first, then the new ones, and then those that they leave anything to do."""
        new, strategy, rules = parse_lines(self.moment, lines), self.matches[0].a, self.matches[0].rules
        scored, others = split_by_score(strategy, self.moment, rules)
        if others:
            dead = {*dead_among([*new, *others], strategy, rules)} - {*dead_among(others, strategy, rules)}
            others = tuple(line for line in others if line not in dead)
        return new, with_list(strategy, self.moment, [*scored, *new, *others])

    def _player(self, lines: Lines) -> Strategy:
        strategy = self.matches[0].a
        return with_list(strategy, self.moment, [*lines, *own_list(strategy, self.moment)])

    def _with_example(self, lines: Lines, deals: int) -> Suspect | None:
        """The last of the lines, with an early decision at which it gains, if any of so many deals has one."""
        players = [self._player(lines[:-1]), self._player(lines)]
        for block in Block(0, deals).cut(_DEALS_AT_ONCE):
            for side in sides(replace(self.matches[0], a=players[1]), np.arange(*block)):
                for turn in card_turns(side, self.moment, lines[-1].condition):
                    cards = np.array([decide(turn.table, side.with_player(player)) for player in players])
                    now, with_it = side.net_points[roll_out(turn.table, cards, side.seating).endings]
                    if (with_it > now).any():
                        return _suspect(lines[-1], turn, cards, int(np.argmax(with_it > now)))
        return None


def _suspect(line: Line, turn: CardTurn, cards: Cards, row: int) -> Suspect:
    """`cards` has a row for the card played without the line, and one for that with it."""
    facts, trump = turn.facts, int(turn.facts.trump[row])
    named = (card_names(int(each[row]), trump) for each in (*cards, *turn.table.tricks.current))
    now, with_it, *on_table = itertools.chain(*named)
    example = Example(
        seat=int(facts["seat"][row]),
        round=int(facts["round"][row]),
        hand=card_names(int(facts.held[row]), trump),
        upcard=CARD_NAMES[int(facts.upcard[row])],
        trump=SUITS[trump],
        role=ROLES[facts["role"][row]],
        alone=bool(facts["alone"][row]),
        on_table=on_table,
        card=with_it,
    )
    return Suspect(line=line.text, now=now, example=example)


def default_card_deals(match: Match, moment: Moment) -> int:
    return CardGains(DecisionQuery(match, moment, None), match.a).affordable_deals(_SECONDS_TO_LEARN)


def learned_cards(match: Match, moment: Moment, count: int, deals: int, store: Store) -> Strategy:
    """Team a with a list of at most that many lines in front of its card player. It starts from its own lines."""
    scored, own = split_by_score(match.a, moment, match.rules)
    seen = CardGains(DecisionQuery(match, moment, None), with_list(match.a, moment, ()), own)
    lines = seen.best_list(count, deals, store, lambda lines: with_list(match.a, moment, lines))
    return with_list(match.a, moment, [*scored, *lines])
