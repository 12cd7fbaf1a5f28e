import functools
import re
import threading

import pytest

from euchre_sim.analysis.advice import advise
from euchre_sim.analysis.odds import win_chances
from euchre_sim.errors import EuchreError
from euchre_sim.tui.coach import Coach
from euchre_sim.tui.game import Game
from euchre_sim.tui.hand import EAST, YOU
from tests.support.terminal import Sitting, piloted, setup_for, stack_the_deck

SURE_MARCH = {"dealer": EAST, "yours": "JH JD AH KH QH", "upcard": "9H"}


@pytest.fixture(autouse=True)
def coach(monkeypatch):
    """The real advice, on few deals."""
    monkeypatch.setattr(advise, "advise", functools.partial(advise.advise, effort=0.02))
    monkeypatch.setattr("euchre_sim.tui.coach.win_chances", functools.partial(win_chances.win_chances, hands=2000))


@pytest.mark.parametrize(
    ("lang", "best", "slip"),
    [
        (
            "en",
            "Best: Alone You march alone 100% of the time, and 0% after Order it up.",
            "your bid in round 1. You chose: Order it up Better: Alone",
        ),
        (
            "es",
            "Lo mejor: Solo Das capote en solitario el 100%",
            "tu canto de la ronda 1. Elegiste: La pido Era mejor: Solo",
        ),
    ],
)
@piloted
async def test_she_values_each_choice_and_names_the_costliest_decision(monkeypatch, lang, best, slip):
    stack_the_deck(monkeypatch, **SURE_MARCH)
    async with Sitting(setup_for(lang=lang)) as you:
        await you.press("c")
        values = await you.hear_coach()
        assert re.findall(r"[+-]\d\.\d\d", values)[0] == "+4.00"
        assert len(re.findall(r"\d\.\d%", values)) == 4  # three choices and the margin
        assert "+2.00" in values
        assert best in values
        await you.choose("H")
        assert best not in you.notes
        await you.finish_hand()
        assert slip in await you.hear_coach()


@piloted
async def test_she_says_that_equal_cards_are_equal(monkeypatch):
    stack_the_deck(monkeypatch, **SURE_MARCH)
    async with Sitting(setup_for()) as you:
        await you.choose("H")
        await you.press("c")
        assert "Equally good:" in await you.hear_coach()


@piloted
async def test_she_counts_in_points_where_a_game_has_no_odds(monkeypatch):
    stack_the_deck(monkeypatch, **SURE_MARCH)
    monkeypatch.setattr(win_chances, "MAX_STANDINGS", 1)
    async with Sitting(setup_for()) as you:
        await you.press("c")
        assert (await you.hear_coach()).startswith("Points Alone +4.00 Order it up +2.00 Pass")
        await you.choose("H")
        await you.finish_hand()
        assert "the cost in points was 2.00" in await you.hear_coach()


@piloted
async def test_she_blames_nothing_when_the_game_is_won_either_way(monkeypatch):
    stack_the_deck(monkeypatch, **SURE_MARCH)
    async with Sitting(setup_for(score=(9, 0))) as you:
        await you.choose("H")
        await you.finish_hand()
        assert "None of your decisions" in await you.hear_coach()


@piloted
async def test_the_game_goes_on_while_she_thinks(monkeypatch):
    stack_the_deck(monkeypatch, **SURE_MARCH)
    released = threading.Event()
    monkeypatch.setattr(Coach, "_advise", lambda *_: released.wait())
    async with Sitting(setup_for()) as you:
        await you.press("c")
        assert you.notes == "Thinking…"
        await you.choose("H", "JH")
        assert you.scene.winners == [YOU]
    released.set()


@piloted
async def test_she_advises_on_every_kind_of_decision_within_her_panel(monkeypatch):
    stack_the_deck(monkeypatch, dealer=YOU, yours="9C TC 9D TD 9S", upcard="BB")
    async with Sitting(setup_for(lang="es", benny=True, farmers_hand=True)) as you:
        for decision, answer in (("swap", "pass"), ("name_trump", "D"), ("bid", "D"), ("discard", "9S")):
            assert you.scene.question.hand.decision == decision
            await you.press("c")
            shown = await you.hear_coach()
            assert "Margen" in shown
            assert shown == " ".join(you.app.screen.notes.coaching.plain.split())
            await you.choose(answer)


@piloted
async def test_the_game_goes_on_when_she_fails(monkeypatch):
    def fail(*_, **__):
        raise EuchreError("No deal fits.")

    stack_the_deck(monkeypatch, **SURE_MARCH)
    monkeypatch.setattr(advise, "advise", fail)
    async with Sitting(setup_for()) as you:
        await you.press("c")
        assert await you.hear_coach() == "I cannot work this one out. No deal fits."
        await you.choose("H")
        assert you.scene.trump == "H"


def test_her_advice_does_not_depend_on_the_hidden_cards(monkeypatch):
    stack_the_deck(monkeypatch, dealer=EAST, yours="JH 9H AS KD QC", upcard="TH")

    def options(order):
        game = Game(setup_for())
        deal = game._deal()
        game._deal = lambda: deal.replace(hands=tuple(deal.hands[seat] for seat in order))
        coach = Coach(game)
        advice = coach.advice(game.next_hand()).result().advice
        coach.stop()
        return advice.options

    assert options((0, 1, 2, 3)) == options((0, 3, 1, 2))
