"""Many hands without widgets: each moment of the scene is checked against the game."""

import asyncio
import random

import pytest

from euchre_sim.engine.rules import HOUSE_RULES
from euchre_sim.formats.messages import LANGUAGES
from euchre_sim.tui.director import Director
from euchre_sim.tui.game import Game
from euchre_sim.tui.hand import EVERYONE, YOU, arranged
from euchre_sim.tui.words import Words
from tests.support.terminal import setup_for


class Watcher:
    """Answers at random, and notes what it was shown."""

    def __init__(self, setup):
        self.director = Director(setup, Words(setup.lang), self)
        self.random = random.Random(0)
        self.faces, self.packets = set(), []

    def watch(self):
        asyncio.run(self.director.run())
        return self

    async def pause(self, seconds):
        scene = self.director.scene
        if any(scene.held):
            self.faces |= {scene.upcard, *scene.cards, *scene.trick.values(), *(each.card for each in scene.flights)}
        if not scene.upcard and scene.held not in self.packets[-1:] and len(self.packets) < 9:
            self.packets.append(list(scene.held))

    async def ask(self, question):
        if hand := question.hand:
            scene = self.director.scene
            assert (scene.trick, scene.winners) == (hand.tricks[-1], hand.winners)
            assert scene.trump == hand.trump or (hand.upcard, hand.decision) == ("BB", "bid")
            assert set(scene.cards) == set(hand.cards_of(YOU)) or hand.decision == "name_trump"
            assert all(scene.held[each] == len(hand.cards_of(each)) for each in EVERYONE if not hand.sits_out(each))
        return self.random.choice(question.answers)

    def hand_ended(self, hand):
        yours = {card for move in hand.moves for card in move.before.cards_of(YOU)}
        played = {card for trick in hand.tricks for card in trick.values()}
        assert self.faces <= {None, hand.upcard, *yours, *played}
        self.faces = set()


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("house_rules", [(), HOUSE_RULES])
def test_the_scene_agrees_with_the_game_and_hides_the_other_hands(lang, house_rules):
    rules = dict.fromkeys(house_rules, True)
    watcher = Watcher(setup_for(lang=lang, partner="random", hands_per_game=24, **rules)).watch()
    game = watcher.director.game
    assert len(game.hands) == 24
    assert game.points[0] - game.points[1] == sum(hand.our_net_points for hand in game.hands)


def test_the_deal_goes_round_twice_in_packets_of_two_and_three():
    watcher = Watcher(setup_for(hands_per_game=1)).watch()
    from_seat_1 = [(watcher.director.game.first_dealer + seat) % 4 for seat in (1, 2, 3, 4)]
    assert [[held[player] for player in from_seat_1] for held in watcher.packets[::4]] == [
        [0] * 4,
        [3, 2, 3, 2],
        [5] * 4,
    ]


def test_a_seed_repeats_a_game():
    def moves(seed):
        hands = Watcher(setup_for(seed=seed, hands_per_game=3)).watch().director.game.hands
        return [(hand.dealer, [move.choice for move in hand.moves]) for hand in hands]

    assert moves(7) == moves(7) != moves(8)


@pytest.mark.parametrize("seed", range(8))
def test_the_cards_shown_choose_the_first_dealer(seed):
    game = Game(setup_for(seed=seed))
    *earlier, (player, card) = game.cards_to_black_jack()
    assert (player, card in ("JC", "JS")) == (game.first_dealer, True)
    assert not {"JC", "JS"} & {card for _, card in earlier}
    game = Game(setup_for(seed=seed, first_dealer="low-cut"))
    last_cut = game.cuts()[-1]
    assert min(last_cut, key=lambda player: "9TJQKA".index(last_cut[player][0])) == game.first_dealer


@pytest.mark.parametrize(
    ("trump", "order"), [(None, "BB JD 9D AC AH"), ("H", "BB JD AH AC 9D"), ("C", "BB AC JD 9D AH")]
)
def test_a_hand_is_held_with_trumps_first_and_colours_apart(trump, order):
    assert arranged(["9D", "AH", "BB", "AC", "JD"], trump) == order.split()
