"""`show`: one saved hand, trick by trick."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import polars as pl
from msgspec import UNSET, UnsetType

from euchre_sim.api.arguments import command
from euchre_sim.api.options import Count
from euchre_sim.api.result import Records, Result
from euchre_sim.api.run_result import Per, Run
from euchre_sim.api.saved import load_run
from euchre_sim.display.document import Block, Table, Text
from euchre_sim.display.wording import card, cards, counted, rules_in_words
from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.cards import SUITS, names_by_bit
from euchre_sim.engine.seats import DEALER, SEATS, on_dealers_team, partner_of
from euchre_sim.errors import InputError
from euchre_sim.formats.card_text import SUIT_NAMES
from euchre_sim.formats.counts import parse_count
from euchre_sim.formats.output_files import PathLike
from euchre_sim.simulation import match
from euchre_sim.stats.precision import MAX_HANDS

_RIVALS = {"a": "b", "b": "a"}


class ShownHand(Result):
    """One saved hand. Its JSON is the hand's exported row, and its table the cards played."""

    hand: int
    deal: int
    dealer_team: str
    seat1: str
    seat2: str
    seat3: str
    seat4: str
    upcard: str
    kitty: str
    round: int | None
    maker: int | None
    trump: str | None
    alone: bool
    maker_team: str | None
    call: str | None
    stuck: bool
    trumps: int | None
    discard: str | None
    plays: str | None
    maker_tricks: int
    outcome: str
    points_a: int
    points_b: int
    game: int | None = None
    score_a: int | None = None
    score_b: int | None = None
    lone_defender: int | UnsetType | None = UNSET
    farmer: int | UnsetType | None = UNSET
    farmer_gave: str | UnsetType | None = UNSET
    farmer_took: str | UnsetType | None = UNSET

    if TYPE_CHECKING:
        _run: ClassVar[Run]
        _cards: ClassVar[Records]

    def _blocks(self) -> Sequence[Block]:
        in_games = self.game is not None
        title = f"Game {self.game:,}, hand {self.hand}" if in_games else f"Hand {self.hand:,}"
        score = f" Score before it: a {self.score_a}, b {self.score_b}." if in_games else ""
        return [
            Text(title, "heading"),
            Text(f"Rules: {rules_in_words(self._run.rules, games=in_games)}.{score}"),
            _dealt(self),
            Text(f"Upcard: {card(self.upcard)}. Under it: {cards(self.kitty.split())}."),
            *map(Text, _bidding(self)),
            *(_tricks(self._cards) if self._cards else ()),
            Text(_outcome(self), "verdict"),
        ]

    def _tables(self) -> Mapping[str, Records]:
        return {"cards": self._cards}


@command
def show(folder: PathLike, hand: Count, *, game: Count | None = None) -> ShownHand:
    """A hand of a saved run, by its number from 0. In a run of games, hands count within `game`, by default 0."""
    number = parse_count(hand, "The hand's number", MAX_HANDS, least=0)
    run = load_run(folder, "show")
    span = chosen_game(run, game) or match.Block(number, number + 1)

    def rows(per: Per) -> list[dict[str, Any]]:
        parts = run._pieces(per, span)
        return [row for part in parts for row in part.filter(pl.col("hand") == number).collect().to_dicts()]

    if found := rows("hand"):
        return ShownHand(**found[0])._with(_run=run, _cards=rows("card"))
    if not run.games:
        raise InputError(f"{run.folder} has no hand {number:,}. {_saved_numbers(run)}")
    length = sum(part.select(pl.len()).collect().item() for part in run._pieces("hand", span))
    raise InputError(f"Game {span.first:,} has no hand {number:,}. Its hands are 0 to {length - 1}.")


def chosen_game(run: Run, game: Count | None) -> match.Block | None:
    """The block of that game, or else of the first. A run of plain hands has none."""
    if not run.games:
        if game is not None:
            raise InputError(f"{run.folder} holds plain hands, not games. Leave out --game.")
        return None
    number = parse_count(0 if game is None else game, "--game", MAX_HANDS, least=0)
    if not any(block.first <= number < block.stop for block in run._parts):
        raise InputError(f"{run.folder} has no game {number:,}. {_saved_numbers(run)}")
    return match.Block(number, number + 1)


def _saved_numbers(run: Run) -> str:
    return f"Its {run._saved.unit}s are 0 to {run._count - 1:,}{'' if run.finished else ', but not all are saved'}."


def _dealt(hand: ShownHand) -> Table:
    rows = []
    for seat in SEATS:
        team = hand.dealer_team if on_dealers_team(seat) else _RIVALS[hand.dealer_team]
        held = cards(_trumps_first(hand[f"seat{seat}"].split(), hand.trump))
        who = f"{seat} (dealer)" if seat == DEALER else str(seat)
        rows.append([who, f"{team}: {hand._run.teams[team].name}", held])
    return Table(["Seat", "Team", "Dealt"], rows, labels=3)


def _trumps_first(names: list[str], trump: str | None) -> list[str]:
    """Suit by suit from the top."""
    if trump is None:
        return names
    return [name for _, name in sorted(names_by_bit(SUITS.index(trump)).items(), reverse=True) if name in names]


def _bidding(hand: ShownHand) -> Iterator[str]:
    if hand.get("farmer"):
        gave, took = cards(hand["farmer_gave"].split()), cards(hand["farmer_took"].split())
        is_farmer = all(name[0] in "9T" for name in hand[f"seat{hand['farmer']}"].split())
        deed = "has a farmer's hand" if is_farmer else "goes under"
        yield f"Seat {hand['farmer']} {deed}, and swaps {gave} for {took}."
    if hand.upcard == "BB":
        alone = ", then goes alone" if hand.alone else ""
        yield f"The dealer names {SUIT_NAMES[hand['trump']]} before looking{alone}."
    else:
        yield from _rounds(hand)
    if hand.alone:
        yield f"Seat {partner_of(hand['maker'])} sits out."
    if hand.discard:
        yield f"The dealer takes {card(hand.upcard)} and discards {card(hand.discard)}."
    if defender := hand.get("lone_defender"):
        yield f"Seat {defender} defends alone, and seat {partner_of(defender)} sits out."


def _rounds(hand: ShownHand) -> Iterator[str]:
    said: dict[int, list[str]] = {}
    for _, round_, seat in BID_TURNS:
        calls = (round_, seat) == (hand.round, hand["maker"])
        said.setdefault(round_, []).append(f"seat {seat} {_call(hand) if calls else 'passes'}")
        if calls:
            break
    for round_, bids in said.items():
        yield f"Round {round_}: {'all pass' if round_ != hand.round else ', '.join(bids)}."


def _call(hand: ShownHand) -> str:
    suit = SUIT_NAMES[hand["trump"]]
    if hand.round == 1:
        words = f"{'picks' if hand['maker'] == DEALER else 'orders'} up {suit}"
    else:
        words = f"{'is stuck and ' if hand.stuck else ''}calls {suit} ({hand.call})"
    return f"{words}, alone" if hand.alone else words


def _tricks(plays: Records) -> list[Block]:
    rows: dict[int, list[str]] = {}
    for played in plays:
        row = rows.setdefault(played["trick"], [str(played["trick"]), *[""] * len(SEATS), ""])
        row[played["seat"]] = f"{'>' if played['led'] else ' '} {card(played['card'])}"
        if played["won"]:
            row[-1] = f"seat {played['seat']} ({played['team']})"
    columns = ["Trick", *(f"Seat {seat}" for seat in SEATS), "Won by"]
    return [Table(columns, list(rows.values()), labels=len(columns)), Text("> marks the lead.", "note")]


def _outcome(hand: ShownHand) -> str:
    if hand.outcome == "thrown_in":
        return "The hand is thrown in, and nobody scores."
    makers, points = hand["maker_team"], hand.points_a + hand.points_b
    taken = f"Team {makers} takes {counted(hand.maker_tricks, 'trick')}"
    if hand.outcome == "euchred":
        return f"{taken} and is euchred. Team {_RIVALS[makers]} scores {points}."
    return f"{taken}{', a march,' if hand.outcome == 'march' else ''} and scores {points}."
