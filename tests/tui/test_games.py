"""Whole games and set situations, through the pilot."""

import json
from pathlib import Path

import pytest

import euchre_sim
from euchre_sim.engine.rules import HOUSE_RULES
from euchre_sim.errors import StrategyError
from euchre_sim.formats.messages import LANGUAGES
from euchre_sim.tui.hand import EAST, PARTNER, WEST, YOU
from euchre_sim.tui.words import Words
from tests.support.terminal import Sitting, bidder, piloted, setup_for, stack_the_deck

FIVE_BEST_HEARTS = "JH JD AH KH QH"
MIXED = "JD AD 9D KS QC"


@pytest.mark.parametrize(("lang", "rules"), [("en", {}), ("es", dict.fromkeys(HOUSE_RULES, True))])
@piloted
async def test_a_whole_game_is_saved_for_review_with_the_score_on_screen(lang, rules):
    async with Sitting(setup_for(lang=lang, game_to=5, score=(1, 2), **rules)) as you:
        while "again" not in you.scene.slots:
            await you.press("enter")
        ours, theirs = you.game.points
        assert max(ours, theirs) >= 5 > min(ours, theirs)
        assert Words(lang)("game.won.us" if ours > theirs else "game.won.them").plain in you.text
        assert Words(lang)("game.score", us=ours, them=theirs).plain in you.text
        await you.press("s")
        assert "euchre-sim review euchre-1.egn" in you.text
        await you.choose("again")
        assert (you.game.setup.seed, you.game.points) == (2, (1, 2))
    (reviewed,) = euchre_sim.review("euchre-1.egn", quick=True).to_dict()["games"]
    assert reviewed["final_score"] == [ours, theirs]
    assert not any(deal["faults"] for deal in reviewed["deals"])


@pytest.mark.parametrize(("lang", "alone", "out"), [("en", "♥ Alone", "Sit out"), ("es", "♥ Solo", "No juegas")])
@piloted
async def test_you_sit_out_your_partners_loner(monkeypatch, lang, alone, out):
    stack_the_deck(monkeypatch, dealer=WEST, yours=MIXED, upcard="9H")
    async with Sitting(setup_for(lang=lang, partner=bidder("H alone"), against="never")) as you:
        (hand,) = you.game.hands  # played out without a question to you
        assert all(trick.keys() == {WEST, PARTNER, EAST} for trick in hand.tricks[:5])
        assert alone in you.text
        assert out in you.text
        assert await you.hear_coach() == Words(lang)("coach.no_decision").plain


@pytest.mark.parametrize(("lang", "stuck"), [("en", "You are stuck"), ("es", "Repartidor obligado")])
@piloted
async def test_a_stuck_dealer_cannot_pass(monkeypatch, lang, stuck):
    stack_the_deck(monkeypatch, dealer=YOU, yours=FIVE_BEST_HEARTS, upcard="9S")
    async with Sitting(setup_for(lang=lang, partner="never", against="never", stick_the_dealer=True)) as you:
        await you.press("p", "p")
        assert stuck in you.text
        assert you.scene.slots == ["C", "D", "H", "C alone", "D alone", "H alone"]
        await you.press("right", "right", "down", "enter")
        await you.finish_hand()
        assert you.game.points == (4, 0)
        assert Words(lang)("result.lone_march.title").plain in you.text


@pytest.mark.parametrize(("lang", "title", "tie"), [("en", "Thrown in", "A tie"), ("es", "Mano anulada", "Empate")])
@piloted
async def test_a_thrown_in_hand_scores_nothing_and_moves_the_deal(lang, title, tie):
    setup = setup_for(lang=lang, partner="never", against="never", hands_per_game=2, first_dealer="low-cut")
    async with Sitting(setup) as you:
        first_dealer = you.scene.dealer
        await you.press("p", "p")
        assert title in you.text
        await you.press("enter")
        assert (you.scene.dealer, you.scene.points) == ((first_dealer + 1) % 4, (0, 0))
        await you.press("p", "p", "enter")
        assert tie in you.text


@piloted
async def test_the_left_bower_joins_the_trumps_and_cannot_follow_its_printed_suit(monkeypatch):
    stack_the_deck(monkeypatch, dealer=PARTNER, yours="JD AD JH KS QC", upcard="9H")
    leads_a_diamond = bidder("pass")
    leads_a_diamond.play = lambda view: next((card for card in view.legal if card[1] == "D"), view.legal[0])
    async with Sitting(setup_for(against=leads_a_diamond)) as you:
        assert "♛" not in you.text
        await you.click("Order it up")
        assert you.scene.cards[:2] == ["JH", "JD"]
        assert you.text.count("♛") == 2
        assert you.text.count("╭╌") == 4  # all but the ace are dimmed
        await you.press("h", "2")
        assert "left bower" not in you.text
        await you.press("h", "2")
        assert "The J♦ is the left bower, so it counts as hearts" in you.text
        await you.click("K ")
        assert "You must follow suit" in you.text
        assert len(you.scene.cards) == 5
        await you.click("A  ")
        assert you.scene.last_trick[YOU] == "AD"
        assert "Last trick" in you.text


@piloted
async def test_the_dealer_picks_up_discards_and_plays_even_the_last_card(monkeypatch):
    stack_the_deck(monkeypatch, dealer=YOU, yours=FIVE_BEST_HEARTS, upcard="9H")
    async with Sitting(setup_for(partner="never", against="never")) as you:
        await you.click("Pick it up")
        await you.choose("9H", "JH", "JD", "AH", "KH")
        assert you.scene.slots == ["QH"]
        await you.press("c")
        assert "nothing to weigh" in you.text
        await you.choose("QH")
        assert "A march!" in you.text
        assert "2 points to us" in you.text


@piloted
async def test_with_benny_turned_the_dealer_names_trump_before_looking(monkeypatch):
    stack_the_deck(monkeypatch, dealer=YOU, yours=MIXED, upcard="BB")
    async with Sitting(setup_for(benny=True)) as you:
        assert "BENNY" in you.text
        assert you.scene.cards == []
        await you.click("Diamonds")
        assert set(you.scene.cards) == set(MIXED.split())
        assert "♛" in you.text
        await you.click("Together")
        assert you.scene.slots[:2] == ["BB", "JD"]


@piloted
async def test_a_farmer_picks_three_cards_and_may_put_one_back(monkeypatch):
    stack_the_deck(monkeypatch, dealer=EAST, yours="9C TC 9D TD 9S", upcard="AS")
    async with Sitting(setup_for(farmers_hand=True)) as you:
        await you.choose("9C", "TC", "TC", "9D", "9S")
        assert set(you.scene.cards) == {"TC", "TD", "QH", "KH", "AH"}


@piloted
async def test_only_nines_and_tens_go_under(monkeypatch):
    stack_the_deck(monkeypatch, dealer=EAST, yours="9C TC 9D AC KC", upcard="AS")
    async with Sitting(setup_for(go_under=True)) as you:
        await you.choose("9C", "AC")
        assert "Only nines and tens can go under." in you.text
        await you.choose("TC", "9D")
        assert {"AC", "KC"} < set(you.scene.cards)
        assert not {"9C", "TC", "9D"} & set(you.scene.cards)


@piloted
async def test_a_lone_defender_scores_four(monkeypatch):
    stack_the_deck(monkeypatch, dealer=YOU, yours=FIVE_BEST_HEARTS, upcard="9H")
    async with Sitting(setup_for(partner="never", against=bidder("H alone"), defend_alone=True)) as you:
        await you.choose("9H", "alone")
        assert sorted(you.scene.sitting_out) == [PARTNER, EAST]
        await you.finish_hand()
        assert "Euchred single-handed!" in you.text
        assert you.game.points == (4, 0)


@piloted
async def test_the_canadian_loner_leaves_the_dealers_partner_no_plain_order(monkeypatch):
    stack_the_deck(monkeypatch, dealer=PARTNER, yours=MIXED, upcard="9H")
    async with Sitting(setup_for(against="never", canadian_loner=True, loner_lead=True)) as you:
        assert you.scene.slots == ["pass", "H alone"]
        await you.choose("H alone")
        assert list(you.scene.trick) == [WEST, EAST]


@piloted
async def test_saving_replaces_its_own_file_and_no_other():
    Path("euchre-1.egn").write_text("an older game")
    async with Sitting(setup_for(partner="never", against="never")) as you:
        await you.press("s")
        assert "nothing to save" in you.text
        await you.press("p", "p", "s", "enter", "p", "p", "s")
    assert Path("euchre-1.egn").read_text() == "an older game"
    assert len(json.loads(Path("euchre-1-2.egn").read_text())["deals"]) == 2
    assert len(list(Path().iterdir())) == 2


@piloted
async def test_a_failing_strategy_ends_the_app_with_its_error(monkeypatch):
    stack_the_deck(monkeypatch, dealer=YOU, yours=MIXED, upcard="9H")
    broken = bidder()
    broken.bid = lambda view: "no trump"
    async with Sitting(setup_for(against=broken)) as you:
        assert isinstance(you.app.return_value, StrategyError)


@pytest.mark.parametrize("lang", LANGUAGES)
@piloted
async def test_the_rules_and_the_glossary_open_over_a_game(monkeypatch, lang):
    whole_page = Words.page
    monkeypatch.setattr(Words, "page", lambda *page: whole_page(*page)[:500])  # long tables are slow to lay out
    async with Sitting(setup_for(lang=lang, partner="never", against="never")) as you:
        table = you.text
        for key, heading in zip(
            "rg", {"en": ("The rules", "Glossary"), "es": ("Las reglas", "Glosario")}[lang], strict=True
        ):
            await you.press(key)
            await you.until(lambda heading=heading: heading in "".join(you.lines[:-1]))
        await you.click("Esc")
        await you.until(lambda: you.text == table)


@pytest.mark.parametrize(("lang", "keys"), [("en", "A Again  S Save  Q Quit"), ("es", "A Repetir S Guardar Q Salir")])
@piloted
async def test_a_key_replays_the_last_hand_for_no_score_and_returns_to_the_game(monkeypatch, lang, keys):
    stack_the_deck(monkeypatch, dealer=EAST, yours=FIVE_BEST_HEARTS, upcard="9H")
    words = Words(lang)
    async with Sitting(setup_for(lang=lang, partner="never", against="never")) as you:
        await you.press("a")
        assert keys in you.text
        assert words("notice.no_replay").plain in you.text
        await you.choose("H")
        await you.finish_hand()
        await you.press("enter")
        table = you.text
        await you.press("a")
        await you.choose("H alone")
        await you.finish_hand()
        now, then = (words("result.points.us", points=words.count("points", each)).plain for each in (4, 2))
        assert you.text.index(now) < you.text.index(words("again.before").plain) < you.text.index(then)
        await you.press("enter")
        assert (you.text, you.game.points, len(you.game.hands)) == (table, (2, 0), 1)
