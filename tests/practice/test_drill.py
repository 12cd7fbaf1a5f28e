"""Drills: the questions, the terminal, the page, and a recorded deal played again."""

import functools
import itertools
import shlex
import shutil
from pathlib import Path

import pytest

import euchre_sim
from euchre_sim.analysis.drills.exercises import ExerciseFinder, Topic
from euchre_sim.analysis.drills.recorded import past_hand
from euchre_sim.api.requests import advised
from euchre_sim.formats.card_text import card_set
from euchre_sim.formats.recorded.files import gather_games
from euchre_sim.players import catalogue
from euchre_sim.simulation.hand import Hand, known_deal
from euchre_sim.storage.drill_history import DrillAnswer, read_answers
from euchre_sim.tui.director import RecordedDealDirector
from euchre_sim.tui.drill import DrillDirector
from euchre_sim.tui.words import Words
from tests.support import browser
from tests.support.terminal import Sitting, piloted, setup_for

FORMAT_1 = Path(__file__).with_name("drills-format-1.json")
# Ann passes a hand that cannot lose. Only her cards and those played are known.
FRIDAY = """
players: Ann, Bob, Cy, Di
dealer: Di
upcard: 9H
Ann: JH JD AH KH AS
bids: pass, pass, pass, pass, pass, clubs
trick: AS 9S TS QS
trick: JH 9C TH QH
trick: JC 9D TC JD
trick: JS TD QC KH
trick: AC KD QD AH
"""


@pytest.fixture(autouse=True)
def rule_players(monkeypatch, tmp_path):
    monkeypatch.setattr(catalogue, "STRONGEST_BIDDER", "tuned")
    monkeypatch.setattr(catalogue, "STRONGEST_PLAYER", "sharp")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr("euchre_sim.analysis.drills.exercises._MOST_BARREN_DEALS", 5000)
    monkeypatch.chdir(tmp_path)
    Path("friday.txt").write_text(FRIDAY)


def finder(*kinds, history=()):
    return ExerciseFinder([Topic(kind) for kind in kinds], advised(None, None, {}), history, 1)


@pytest.mark.parametrize(
    ("options", "is_such"),
    [
        ({"where": "seat = 2 and round = 1"}, lambda each: (each.decision, each.seat, each.round) == ("bid", 2, 1)),
        ({"of": "discard", "benny": True}, lambda each: each.decision == "discard" and each.rules.benny),
        ({"of": "lead", "where": "role = maker"}, lambda each: len(each.hand) == 5 and each.maker == each.seat),
        ({"where": "trick = 2 and place = 2"}, lambda each: (len(each.hand), len(each.trick)) == (4, 1)),
    ],
    ids=["bid", "discard", "lead", "play"],
)
def test_a_question_fits_and_has_a_clear_answer_that_fresh_layouts_bear_out(cli, options, is_such):
    for question in euchre_sim.drill(count=1, seed=1, jobs=1, **options).questions:
        assert is_such(question)
        assert question.clear
        assert question.holds
        assert cli(*shlex.split(question.command)[1:], "--json").json["best"] == question.best


def test_the_answers_vary_even_if_the_candidates_do_not(monkeypatch):
    def candidate(cards):
        deal = known_deal([card_set(cards.split()), 0, 0, 0], card_set(["9H"]))
        return Hand.start(deal, euchre_sim.Rules()), {"H"}

    stream = [candidate("9C TC 9S TS 9D")] * 4 + [candidate("JH JD AH KH QH")]
    monkeypatch.setattr("euchre_sim.analysis.drills.exercises.candidates", lambda *_: stream)
    assert [each.consultation.advice.best for each in finder("bid").exercises()] == ["pass", "pass", "H alone"]


def test_a_seed_repeats_a_drill():
    first, again, other = (euchre_sim.drill(count=1, seed=seed).questions for seed in (2, 2, 3))
    assert first == again != other


def test_a_players_own_mistake_comes_first_and_then_others_like_it():
    *mistakes, other = euchre_sim.drill("friday.txt", player="ann", of="bid", count=3, seed=0).questions
    assert {(each.best, *each.score) for each in mistakes} == {("H alone", 0, 0), ("D alone", 0, 0)}
    assert (other.seat, other.score) == (1, None)


def test_a_missed_question_comes_back_in_other_suits_until_it_is_answered():
    history = read_answers(FORMAT_1)
    _, again = itertools.islice(finder("bid", history=history).exercises(), 2)
    answer, missed = again.answered(again.consultation.advice.best), history[2]
    assert (answer.origin, answer.position.key) == ("repeat", missed.position.key)
    assert answer.best == answer.position.upcard[1] != missed.best
    assert {each.origin for each in itertools.islice(finder("bid", history=[*history, answer]).exercises(), 2)} == {
        "new"
    }


def test_a_weak_kind_comes_more_often(monkeypatch):
    monkeypatch.setattr(ExerciseFinder, "_new", lambda _, topic: itertools.repeat(topic.kind))
    first = read_answers(FORMAT_1)[0]
    history = [DrillAnswer.of(first, kind=kind, missed=kind == "lead") for kind in ("lead", "bid") for _ in range(8)]
    kinds = list(itertools.islice(finder("bid", "lead", history=history).exercises(), 200))
    assert 0 < kinds.count("bid") < 40


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("drill", "needs a terminal"),
        ("drill --of led --json", "Did you mean 'lead'"),
        ("drill --of bid --where 'trick = 2' --json", "only once trump is named"),
        ("drill --where 'trumps > 6' --json", "No question worth asking"),
        ("drill --count 0 --json", "--count"),
        ("drill friday.txt --json", "--player"),
        ("drill friday.txt --player Anne --json", "Ann, Bob, Cy, Di"),
        ("drill --plot cost.png", "Add --progress"),
        ("play --deal friday.txt --number 2", "has no deal 2"),
        ("play --deal friday.txt --benny", "its own rules"),
        ("play --player Ann", "Add --deal"),
    ],
)
def test_wrong_input_is_refused_with_its_cause(cli, arguments, message):
    finished = cli(*shlex.split(arguments), "--lang", "en")
    assert finished.code == 2
    assert message in finished.err


@pytest.mark.parametrize(("lang", "kind"), [("en", "bid"), ("es", "play")])
@piloted
async def test_each_answer_is_marked_explained_and_saved_at_once(lang, kind):
    path, words = Path("mine.json"), Words(lang)
    exercises = list(itertools.islice(finder(kind).exercises(), 2))
    director = functools.partial(DrillDirector, iter(exercises), 2, path, [])
    async with Sitting(setup_for(lang=lang), director=director) as you:
        for number, (exercise, rank, mark) in enumerate(zip(exercises, (-1, 0), "✗✓", strict=True), 1):
            assert words("drill.number", number=number, count=2).plain in you.text
            assert you.notes == " ".join(" ".join(line.plain for line in you.scene.log).split())  # all in sight
            await you.press("c")
            assert words("coach.margins").plain not in you.text
            await you.choose(choice := exercise.consultation.advice.ranking[rank])
            assert mark in you.text
            assert words("coach.margins").plain in you.notes
            assert "%" in you.notes.rpartition(":")[2]  # the reason
            assert [answer.choice for answer in read_answers(path)][number - 1 :] == [choice]
            await you.press("enter")
    assert [(answer.missed, answer.cost > 0) for answer in read_answers(path)] == [(True, True), (False, False)]


def test_the_page_works_on_a_phone_without_scripts():
    shutil.copy(FORMAT_1, "drills.json")
    questions = euchre_sim.drill(html="quiz.html", count=2, seed=3, lang="en").questions
    assert "<script" not in Path("quiz.html").read_text(encoding="utf-8")
    assert Path("drills.json").read_bytes() == FORMAT_1.read_bytes()
    with browser.opened(Path("quiz.html"), browser.PHONE) as page:
        for section, question in zip(page.locator("section").all(), questions, strict=True):
            assert "±" not in section.inner_text()
            marks = []
            for choice in section.locator("summary").all():
                choice.click()
                assert question.reason in section.inner_text()
                marks += [mark for mark in "✓≈✗" if mark in section.inner_text()]
            assert (len(marks), marks.count("✓"), "✗" in marks) == (len(question.options), 1, True)
        assert browser.fits_a_phone(page)


@piloted
async def test_a_recorded_deal_follows_its_record_until_you_depart_from_it():
    deal = past_hand(gather_games(["friday.txt"])[0], 1, "Ann", seed=0)
    async with Sitting(setup_for(), director=functools.partial(RecordedDealDirector, deal)) as you:
        assert "You are Ann, with Cy. West is Bob" in you.notes
        await you.choose("pass", "pass", "AS", "JH", "JD", "KH", "AH")
        assert you.text.count("1 point to them") == 2
        await you.choose("same_deal", "H alone")
        await you.finish_hand()
        assert you.text.index("4 points to us") < you.text.index("The first time") < you.text.index("1 point to them")


def test_an_unrecorded_discard_may_be_of_a_suit_that_the_dealer_then_lacked():
    tricks = ("AC 9H KC JH", "AS 9S TS KS", "AH KH QH TH", "AD KD QD TD", "QS JS 9D JD")
    Path("void.txt").write_text(
        "dealer: West\nupcard: JH\nbids: pass, pass, pass, order\n" + "".join(f"trick: {each}\n" for each in tricks)
    )
    past = past_hand(gather_games(["void.txt"])[0], 1, "West", seed=0)
    assert past.hand.finished
    assert past.hand.choices[4] in ("9C", "TC", "JC", "QC")
