import pytest

from euchre_sim.engine.rules import Rules
from euchre_sim.tui.hand import EAST
from euchre_sim.tui.opening_screen import OPTIONS
from tests.support.terminal import Sitting, options_for, piloted, setup_for, stack_the_deck


@piloted
async def test_the_opening_screen_sets_up_the_game_by_key_and_mouse():
    async with Sitting(setup_for(lone_march_points=5), start=False) as you:
        await you.click("Stick the dealer")
        await you.click("to 10")
        await you.press("up", "right", "up", "right", "up", "up", "right")
        assert "Repartidor obligado" in you.text
        opponents = you.app.options.values["against"]
        await you.press("enter")
        assert you.game.rules == Rules(stick_the_dealer=True, game_to=15, lone_march_points=5)
        assert you.game.setup.against.name == opponents != "standard"
        assert (
            you.game.setup.partner.play == you.game.setup.against.play == you.app.options.values["play"] != "standard"
        )
        assert "partida a 15" in you.text


@pytest.mark.parametrize("name", OPTIONS)
def test_what_the_flags_gave_stays_on_offer(name):
    given = setup_for(partner="standard:order=5", game_to=7, loner_euchred_points=3)
    options = options_for(given)
    first = dict(options.values)
    options.cycle(name, 1)
    assert options.values != first
    options.cycle(name, -1)
    assert options.setup() == given


def test_a_shorter_game_than_the_starting_score_starts_level():
    options = options_for(setup_for(score=(8, 2)))
    options.cycle("length", -1)
    assert (options.setup().rules.game_to, options.setup().score) == (5, (0, 0))


@piloted
async def test_it_survives_any_size_and_comes_back_unchanged(monkeypatch):
    stack_the_deck(monkeypatch, dealer=EAST, yours="JH AD 9D KS QC", upcard="9H")
    async with Sitting(setup_for()) as you:
        before = you.text
        for size, sign in (((160, 50), "███████"), ((50, 12), "Enlarge to 80×24"), ((2, 2), ""), ((80, 24), before)):
            await you.pilot.resize_terminal(*size)
            await you.press("right", "right", "right")
            await you.until(lambda sign=sign: sign in you.text)


@piloted
async def test_without_colour_the_red_suits_are_hollow(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    stack_the_deck(monkeypatch, dealer=EAST, yours="JH AD 9D KS QC", upcard="9H")
    async with Sitting(setup_for()) as you:
        assert set("♡♢♠♣♥♦") & set(you.text) == set("♡♢♠♣")


@piloted
async def test_space_skips_to_your_turn_and_never_chooses_for_you():
    async with Sitting(setup_for(partner="never", against="never", pace="slow"), start=False) as you:
        await you.pilot.press("enter")
        await you.until(lambda: "The first black jack deals." in you.text)
        await you.press("space")
        question = you.scene.question
        await you.press("space")
        assert you.scene.question is question


@pytest.mark.parametrize(("key", "raised"), [("q", type(None)), ("ctrl+c", KeyboardInterrupt)])
@piloted
async def test_you_can_quit_in_the_middle_of_the_deal(key, raised):
    async with Sitting(setup_for(pace="slow"), start=False) as you:
        await you.pilot.press("enter")
        await you.until(lambda: "The first black jack deals." in you.text)
        await you.press(key)
    assert you.app.return_code == 0
    assert isinstance(you.app.return_value, raised)
