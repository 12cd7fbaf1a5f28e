import pytest

from euchre_sim.formats.messages import LANGUAGES
from euchre_sim.tui.tutorial import Tutorial
from euchre_sim.tui.words import Words
from tests.support.terminal import Sitting, piloted, setup_for


def lesson_in_full(you):
    lesson = " ".join(you.scene.lesson.plain.split())
    assert you.notes == lesson, "the lesson does not fit its panel"
    return lesson


async def follow_the_coach(you, until="tutorial"):
    """The lessons seen on the way to a question with that answer."""
    lessons = [lesson_in_full(you)]
    while until not in you.scene.slots:
        await you.press("enter")
        lessons.append(lesson_in_full(you))
    return lessons


@pytest.mark.parametrize(
    ("lang", "topics"),
    [
        ("en", ["packets", "right bower", "Round 1", "Round 2", "J♦ is dimmed", "J♦ is lit", "euchred"]),
        (
            "es",
            ["tandas", "Jota derecha", "Primera r", "Segunda r", "J♦ está apagada", "J♦ está encendida", "euchrados"],
        ),
    ],
)
@piloted
async def test_the_guided_hand_teaches_each_topic_in_turn_whatever_the_settings(lang, topics):
    setup = setup_for(lang=lang, partner="random", against="aggressive", benny=True, canadian_loner=True)
    async with Sitting(setup, director=Tutorial) as you:
        taught = " ".join(await follow_the_coach(you))
        places = [taught.index(topic) for topic in topics]
        assert places == sorted(places)
        assert len(taught.split()) < 3 * 200  # three minutes' reading
        assert you.game.points == (1, 0)
        await you.choose("play")
        assert you.game.rules.benny
        assert you.scene.lesson is None


@pytest.mark.parametrize(
    ("lang", "bids", "trump"),
    [
        ("en", ["S alone"], "S"),
        ("es", ["pass", "pass"], "H"),
        ("en", ["pass", "D"], "D"),
        ("es", ["pass", "H alone"], "H"),
    ],
)
@piloted
async def test_a_learner_who_insists_on_another_bid_still_finishes_the_hand(lang, bids, trump):
    async with Sitting(setup_for(lang=lang), director=Tutorial) as you:
        await follow_the_coach(you, until="pass")
        await you.choose(*bids)
        lesson_in_full(you)
        await you.choose("keep")
        assert you.scene.trump == trump
        while not you.scene.banner:
            lesson_in_full(you)
            await you.press("right", "enter")  # never the card suggested, if there is another
        await follow_the_coach(you)
        assert sum(you.game.points) > 0


@pytest.mark.parametrize("lang", LANGUAGES)
@piloted
async def test_the_opening_screen_offers_it_and_a_bid_can_be_taken_back(lang):
    async with Sitting(setup_for(lang=lang), start=False) as you:
        await you.click(Words(lang)("opening.learn").plain)
        lessons = await follow_the_coach(you, until="pass")
        await you.choose("S")
        assert lesson_in_full(you) != lessons[-1]
        await you.choose("take_back")
        assert (lesson_in_full(you), you.scene.trump) == (lessons[-1], None)
