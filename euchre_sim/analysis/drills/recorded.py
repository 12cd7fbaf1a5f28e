"""One player's part in recorded games: their decisions for a drill, and a deal to play again."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.review.questions import questions, recorded_hand, whole_deal
from euchre_sim.analysis.review.replay import scoresheets
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.seats import PLAYERS, team_of
from euchre_sim.errors import InputError, unknown
from euchre_sim.formats.recorded.game import RecordedGame, name_key
from euchre_sim.simulation.hand import FACE_DOWN, Hand


class PastHand(NamedTuple):
    """A deal to play again, from one player's seat."""

    hand: Hand  # with every card dealt, and played as far as the record goes
    number: int
    seat: int
    net_points: int | None  # of that player's team; None if the deal did not score
    names: tuple[str, ...] = ()  # clockwise from that player


def decisions_of(name: str, games: Sequence[RecordedGame]) -> Iterator[list[tuple[Position, str]]]:
    """For each of a player's games, the last first: every position known in full, and the choice made there."""
    name = _known_name(name, games)
    return (_decisions(game, game.players.index(name)) for game in reversed(games) if name in game.players)


def past_hand(games: Sequence[RecordedGame], number: int, name: str | None, seed: int) -> PastHand:
    """Deals count from 1, and on through a file's games. Without a name it is the first player's seat."""
    deals = [(game, index) for game in games for index in range(len(game.deals))]
    if number > len(deals):
        raise InputError(f"{games[0].file} has no deal {number}. It has {len(deals)}.")
    game, index = deals[number - 1]
    sheet, player = scoresheets([game])[0], 0 if name is None else game.players.index(_known_name(name, [game]))
    deal = sheet.deals[index]
    cards = whole_deal(deal, seed)
    assert deal.known
    record = recorded_hand(deal, deal.known, sheet.standing_at_stake(index))
    hand = Hand.start(cards, deal.rules, record.table.score)
    for before, choice in record.moves:
        if before.decision is Decision.SWAP and choice in ("pass", FACE_DOWN):
            continue
        while hand.decision is Decision.SWAP and len(hand.steps) < len(before.steps):
            hand = hand.after("pass")
        unplayed = (card for card in reversed(hand.legal) if card not in record.choices)
        hand = hand.after_unchecked(next(unplayed) if choice == FACE_DOWN else choice)
    net = deal.points[team_of(player)] - deal.points[1 - team_of(player)]
    names = tuple(game.players[(player + places) % PLAYERS] for places in range(PLAYERS))
    return PastHand(hand, number, deal.record.seat_of(player), net if deal.scored else None, names)


def _decisions(game: RecordedGame, player: int) -> list[tuple[Position, str]]:
    sheet = scoresheets([game])[0]
    return [
        (each.positions[0], each.choice)
        for index, deal in enumerate(sheet.deals)
        for each in questions(deal, sheet.standing_at_stake(index))[0]
        if each.hands[0].seat == deal.record.seat_of(player) and not (each.forgotten or each.discard_unknown)
        if each.choice in each.hands[0].legal
    ]


def _known_name(typed: str, games: Sequence[RecordedGame]) -> str:
    names = {name_key(name): name for game in games for name in game.players}
    if name_key(typed) not in names:
        raise unknown("player", typed, names.values())
    return names[name_key(typed)]
