"""Playing a block of a run, and packing its hands as a Parquet part.

Workers run this, so it loads neither polars nor pandas.
"""

import functools
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from euchre_sim.engine.batch import Batch
from euchre_sim.engine.bits import Bits, Small, count, index_of
from euchre_sim.engine.cards import BENNY, CARD_NAMES, RANKS, SUITS, TRUMP, printed
from euchre_sim.engine.play import Play
from euchre_sim.engine.scoring import TRICKS
from euchre_sim.engine.seats import DEALER
from euchre_sim.engine.tricks import PLACES, turned
from euchre_sim.simulation.match import Block, Match, PackedHands, Recording
from euchre_sim.simulation.measures import run_measures
from euchre_sim.simulation.runner import play_match
from euchre_sim.stats.sums import Arrays, added
from euchre_sim.storage.checkpoints import PART

Columns: TypeAlias = dict[str, NDArray[Any]]

BYTES_A_HAND = 42  # in games with house rules; 37 for plain hands
DEALS_A_GAME = 100_000  # more than any game can last, so a deal's number is its pair's and then its own
CARD_WIDTH = 5  # bits: a card is the index of its bit
NO_CARD = 7  # an index that no card has
LEADER_SHIFT, WINNER_SHIFT = 20, 22  # in a trick, above its four cards
KITTY_PILE = 6  # after the four seats and the upcard; pile 0 is the card that lies under Benny's kitty
TRICK_COLUMNS = tuple(f"trick{number}" for number in range(1, TRICKS + 1))
PILE_COLUMNS = ("piles0", "piles1", "piles2")  # column i has the cards whose pile's number has bit i

_MOST_BYTES_A_HAND, _MOST_OTHER_BYTES = 2 * BYTES_A_HAND, 1 << 16
_CARD_WORDS = (*(rank + suit for suit in SUITS for rank in RANKS), "", CARD_NAMES[int(BENNY)])
_WORDS = {"dealer_team": ("b", "a"), "trump": (*SUITS, ""), "upcard": _CARD_WORDS, "discard": _CARD_WORDS}
_RARE_COLUMNS = ("lone_defender", "farmer", "farmer_gave")  # mostly zero, so smallest in a dictionary
_PLAIN_COLUMNS = ("alone", *PILE_COLUMNS, *TRICK_COLUMNS)  # the rest go as differences, which drops unused bits


def play_block(match: Match, saving: bool, block: Block) -> Arrays:
    """A worker's task in a run: the block's tally, and its hands if they are to be saved."""
    measures, recorder = run_measures(match.rules), Recorder(match, block) if saving else None
    batches = play_match(match, block, Recording(pack, recorder.add) if recorder else None)
    tally = added(measures.sums(results).arrays() for results in batches)
    return {**tally, PART: recorder.parquet()} if recorder else tally


@dataclass(frozen=True)
class Packed(Batch):
    """Most columns of a part, as if team a had dealt."""

    names: tuple[str, ...]
    columns: tuple[NDArray[Any], ...]


class Recorder:
    """Gathers a block's hands in the order of their numbers."""

    def __init__(self, match: Match, block: Block) -> None:
        self._match, self._block = match, block
        self._batches: list[tuple[Any, int, Columns]] = []

    def add(self, played: PackedHands) -> None:
        columns = dict(zip(played.hands.names, played.hands.columns, strict=True))
        for dealers, others in (("points_a", "points_b"), ("score_a", "score_b")):
            if dealers in columns:
                moved = (columns[dealers] - columns[others]) * ~played.a_deals
                columns |= {dealers: columns[dealers] - moved, others: columns[others] + moved}
        numbers, first = played.numbers, self._block.first
        places = slice(numbers.first - first, numbers.stop - first) if isinstance(numbers, Block) else numbers - first
        self._batches.append((places, played.number, {"dealer_team": played.a_deals.view(np.uint8)} | columns))

    def parquet(self) -> NDArray[np.uint8]:
        """The bytes of the part."""
        numbers = np.arange(*self._block)
        pairs = numbers // 2 if self._match.duplicate else numbers
        if self._match.in_games:
            lengths = np.bincount(np.concatenate([games for games, _, _ in self._batches]))
            starts = lengths.cumsum() - lengths
            hands = np.arange(lengths.sum()) - starts.repeat(lengths)
            table = {
                "game": numbers.repeat(lengths),
                "hand": hands,
                "deal": pairs.repeat(lengths) * DEALS_A_GAME + hands,
            }
            rows = [starts[games] + number for games, number, _ in self._batches]
        else:
            table = {"hand": numbers, "deal": pairs}
            rows = [places for places, _, _ in self._batches]
        for name, example in list(self._batches[0][2].items()):
            table[name] = np.empty(len(table["hand"]), example.dtype)
            for places, (_, _, columns) in zip(rows, self._batches, strict=True):
                table[name][places] = columns.pop(name)
        return _parquet(table)


def pack(play: Play) -> Packed:
    """The columns of finished hands. It is a formula, so it shares the tape of the card play."""
    contract, rules, net = play.contract, play.contract.rules, play.net_points(DEALER).astype(np.int8)
    columns: Columns = {
        "upcard": _card_word(play.deal.upcard),
        "round": contract.round,
        "maker": contract.maker,
        "trump": contract.trump * contract.made + np.uint8(len(SUITS)) * ~contract.made,
        "alone": contract.alone,
        "trumps": _makers_trumps(play),
        "discard": _card_word(printed(play.discard, contract.trump)),
        "maker_tricks": play.maker_tricks,
        "points_a": net * (net > 0),
        "points_b": -net * (net < 0),
    }
    if play.score is not None:
        columns |= {"score_a": play.score.dealers, "score_b": play.score.others}
    if rules.defend_alone:
        columns["lone_defender"] = contract.lone_defender
    if rules.swaps:
        columns |= {"farmer": contract.farmer, "farmer_gave": play.farmer_gave}
    piles = dict(enumerate((*play.deal.hands, play.deal.upcard, play.deal.kitty), 1))
    for bit, name in enumerate(PILE_COLUMNS):
        columns[name] = functools.reduce(np.bitwise_or, (cards for number, cards in piles.items() if number >> bit & 1))
    columns |= {name: _trick(play, number) for number, name in enumerate(TRICK_COLUMNS)}
    return Packed(tuple(columns), tuple(columns.values()))


def _card_word(card: Bits) -> Small:
    """A printed card's place in `_CARD_WORDS`, which has no gaps between the suits."""
    index = index_of(card)
    return index - index // 8 * (8 - len(RANKS))


def _card_code(card: Bits) -> Small:
    index = index_of(card)
    code: Small = np.minimum(index, index ^ np.uint8(32 + NO_CARD))  # which changes only the 32 of an empty set
    return code


def _makers_trumps(play: Play) -> Small:
    """How many trumps the maker began the play with."""
    contract = play.contract
    held = turned(play.ever_held, contract.maker - play.tricks.leaders[-1])[0]
    return count(held & play.unburied & TRUMP)


def _trick(play: Play, number: int) -> Bits:
    """One trick in one number: its four cards, its leader and its winner."""
    leader, winner = play.tricks.leaders[number : number + 2]
    packed = ((leader - 1) | (winner - 1) * np.uint8(1 << WINNER_SHIFT - LEADER_SHIFT)).astype(np.uint32)
    for card in reversed(play.tricks.cards[number * PLACES : (number + 1) * PLACES]):
        packed <<= CARD_WIDTH
        packed |= _card_code(card)
    return packed


def _parquet(columns: Columns) -> NDArray[np.uint8]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def array(values: NDArray[Any]) -> Any:  # `pa.array` would import pandas
        data = np.packbits(values, bitorder="little") if values.dtype == np.bool_ else values
        return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(data)])

    def worded(places: Small, words: tuple[str, ...]) -> Any:
        ends = pa.py_buffer(np.cumsum([0, *map(len, words)], dtype=np.int32))
        dictionary = pa.StringArray.from_buffers(len(words), ends, pa.py_buffer("".join(words).encode()))
        return pa.DictionaryArray.from_arrays(array(places.view(np.int8)), dictionary, safe=False)

    arrays = {
        name: worded(values, _WORDS[name]) if name in _WORDS else array(values) for name, values in columns.items()
    }
    schema = pa.schema(pa.field(name, values.type, nullable=False) for name, values in arrays.items())
    in_dictionary = [*_WORDS, *(name for name in _RARE_COLUMNS if name in columns)]
    numbers = columns.keys() - in_dictionary
    encodings = {name: "PLAIN" if name in _PLAIN_COLUMNS else "DELTA_BINARY_PACKED" for name in numbers}
    rows = len(columns["hand"])
    part = np.empty(_MOST_BYTES_A_HAND * rows + _MOST_OTHER_BYTES, np.uint8)  # a sink that grows copies itself often
    sink = pa.FixedSizeBufferWriter(pa.py_buffer(part))
    with pq.ParquetWriter(
        sink,
        schema,
        compression="none",
        store_schema=False,
        use_dictionary=in_dictionary,
        column_encoding=encodings,
        write_statistics=["game" if "game" in columns else "hand"],
        write_batch_size=1 << 14,
    ) as writer:
        writer.write_table(pa.Table.from_arrays(list(arrays.values()), schema=schema))
    return part[: sink.tell()]
