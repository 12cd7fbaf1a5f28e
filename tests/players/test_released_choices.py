"""A seed keeps its deals, and a released strategy its choices. An improvement gets a new name, not a new checksum."""

import zlib

import numpy as np
import pytest

from euchre_sim import Rules
from euchre_sim.game.rules import HOUSE_RULES
from euchre_sim.players import catalogue
from euchre_sim.players.loading import load_strategy
from euchre_sim.runs.match import Block, Match

EVERY_RULE = Rules(**dict.fromkeys(HOUSE_RULES, True))
RELEASED = {
    "standard": 3591315438,
    "cautious": 2068764023,
    "aggressive": 689632562,
    "trump-count": 1452692239,
    "fitz": 2282253648,
    "ohio": 1285276199,
    "tuned": 3354304687,
    "expert": 2050250741,
    "random": 3362787726,
    "never": 2050341446,
    "standard:play=beginner": 738795943,
    "standard:play=random": 194978928,
}


def checksum(name):
    ours, theirs, total = load_strategy(name), load_strategy("standard"), 0
    for rules, in_games, count in ((Rules(), False, 2000), (EVERY_RULE, False, 2000), (Rules(), True, 100)):
        for played in Match(ours, theirs, rules, seed=0, in_games=in_games).play(Block(0, count)):
            play, contract = played.play, played.play.contract
            facts = *play.deal.hands, contract.maker, contract.trump * contract.made, play.discard, *play.tricks.cards
            total = zlib.crc32(np.array(facts, "<u4").tobytes(), total)
    return total


@pytest.mark.parametrize("name", [*catalogue.BIDDERS, *(f"standard:play={name}" for name in ("beginner", "random"))])
def test_it_plays_as_it_was_released(name):
    assert checksum(name) == RELEASED[name]
