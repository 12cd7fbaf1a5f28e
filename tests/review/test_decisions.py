"""What each decision cost, and who was lucky."""

import numpy as np
import pytest
from matplotlib.figure import Figure

import euchre_sim
from euchre_sim import Rules
from euchre_sim.analysis.review.replay import scoresheets
from euchre_sim.analysis.review.reviewing import worth_of_cards
from euchre_sim.engine.rng import keys_for
from euchre_sim.formats.recorded.files import read_games
from euchre_sim.formats.recorded.writing import game_from_rows, write_game
from euchre_sim.players.catalogue import STRONGEST_BIDDER
from euchre_sim.players.loading import load_strategy
from tests.support.browser import fits_a_phone, opened
from tests.support.exported import exported_hands
from tests.support.recorded import HANDS, LONE_TRICKS, TRICKS, deal, game, saved

STANDARD = {"strategy": "standard", "against": "standard", "play": "standard", "jobs": 1}
ODD_NAMES = ["[/b]", "<b>\x1b[2J\u202e", "=1+1", "$x^$"]

# Alone with four top trumps and an ace, Dee throws the ace on the first trick instead of trumping it.
THROWS_AN_ACE = deal("As 9s Ad | Ks Ts Qh | Jh 9d Kh | Jd Td Tc | Ah Ac Qc", isAlone=True, discard="9c")


@pytest.fixture(autouse=True, scope="module")
def rough_chances():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("euchre_sim.analysis.review.reviewing._SECONDS_FOR_CHANCES", 0.1)
        yield


def reviewed(folder, *games, **options):
    return euchre_sim.review([saved(each, folder / f"{n}.egn") for n, each in enumerate(games)], **STANDARD | options)


def decisions(result, **wanted):
    found = [each for deal in result.games[0]["deals"] for each in deal["decisions"]]
    return [each for each in found if all(each[key] == value for key, value in wanted.items())]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("review")


@pytest.fixture(scope="module")
def blunders(folder):
    """Two games, in which the same four sit differently."""
    renege = deal("As Qd", HANDS)
    games = (
        game(deal(), THROWS_AN_ACE, players=ODD_NAMES, title="<script>alert(1)</script>"),
        game(deal(hands=HANDS), renege, players=ODD_NAMES[::-1], start=(0, 7)),
    )
    return reviewed(folder, *games, html=folder / "review.html", plot=folder / "review.svg")


def test_planted_blunders_head_the_list(blunders):
    card, bid = [each for each in blunders.costliest if each["game"] == 1][:2]
    assert (card["deal"], card["player"], card["trick"], card["choice"], card["mistake"]) == (2, 3, 1, "AD", True)
    assert card["best"] in ("QH", "AH", "JD", "JH")
    assert 2 < card["cost"].low <= card["cost"].high < 3.1
    assert (bid["deal"], bid["choice"], bid["best"], bid["cost"].value, bid["mistake"]) == (1, "H", "H alone", 2, True)
    assert bid["win_cost"].low > 0.1


def test_a_partner_stands_in_for_player_2_alone(tmp_path, monkeypatch):
    seatings = []
    monkeypatch.setattr(
        "euchre_sim.analysis.review.reviewing.worth_of_cards",
        lambda *args: seatings.append([each.name for each in args[2]]) or worth_of_cards(*args),
    )
    monkeypatch.setattr("euchre_sim.analysis.review.reviewing.questions", lambda *_: ([], []))
    result = reviewed(tmp_path, game(deal(hands=HANDS)), partner="cautious", against="fitz")
    assert seatings[0] == ["standard", "fitz", "cautious", "fitz"]  # player 3 deals
    assert result.teams["partner"].strategy == "cautious"


def test_unknown_cards_are_not_taken_as_fact(blunders):
    (bid,) = [each for each in blunders.games[0]["deals"][0]["decisions"] if each["choice"] == "H"]
    assert (bid["discard_unknown"], set(bid["hand"])) == (True, {"JH", "JD", "AH", "KH"})
    assert [each["decision"] for each in decisions(blunders)].count("discard") == 1
    assert {each["player"] for each in blunders.games[0]["deals"][1]["decisions"]} == {0, 2, 3}  # 1 sat out


def test_the_score_decides_what_is_a_mistake(tmp_path):
    (bid,) = decisions(reviewed(tmp_path, game(deal(hands=HANDS), start=(0, 8))), choice="H")
    assert (bid["mistake"], bid["win_cost"].value) == (False, 0)


def test_a_decision_is_valued_as_hand_values_it(tmp_path):
    (card,) = decisions(reviewed(tmp_path, game(THROWS_AN_ACE, num_deals=1)), choice="AD")
    position = {"upcard": "QH", "seat": 4, "bids": "pass,pass,pass,H alone", "discard": "9C", "played": "AS 9S"}
    advice = euchre_sim.hand("JH JD AH AD 9C", **position, stick_the_dealer=True, **STANDARD)
    worth = {option["choice"]: option["net_points"].value for option in advice.options}
    assert card["cost"].value == pytest.approx(worth[card["best"]] - worth["AD"], abs=0.06)


def test_a_value_does_not_depend_on_what_the_player_could_not_see(tmp_path):
    other_cards = LONE_TRICKS.replace("Tc", "Kc").replace("Qc", "Jc").replace("Ad", "Kd")
    games = [game(deal(tricks, isAlone=True), num_deals=1) for tricks in (LONE_TRICKS, other_cards)]
    first, second = (decisions(reviewed(tmp_path, each), player=0)[:2] for each in games)
    assert first == second
    assert any(each["cost"].margin for each in first)


def test_the_parts_add_up_to_the_result(blunders):
    for found in blunders.games:
        for team, split in enumerate(found["split"]):
            parts = sum(split[part].value for part in ("cards", "decisions", "luck")) + split["faults"]
            assert parts == pytest.approx(split["result"])
            assert split["result"] == sum(each["points"][team] - each["points"][1 - team] for each in found["deals"])
    dealers = blunders.games[0]["split"][1]
    assert dealers["cards"].low > 5
    assert dealers["decisions"].high < -4
    assert blunders.games[1]["split"][1]["faults"] == -2


def test_the_cards_dealt_are_worth_what_they_win_in_the_long_run(tmp_path):
    rows = exported_hands("standard", "standard", hands=100)
    write_game(game_from_rows(rows, Rules(), ("a", "b")), tmp_path / "game.egn")
    seating, errors = [load_strategy("standard")] * 4, []
    for each in scoresheets(read_games(tmp_path / "game.egn"))[0].deals:
        worth = worth_of_cards(each, each.record.seat_of(0), seating, keys_for(len(errors), np.arange(100)))
        errors.append((each.points[0] - each.points[1] - worth.value, each.points[0] - each.points[1]))
    luck, result = np.transpose(errors)
    assert abs(luck.mean()) < 3 * luck.std() / np.sqrt(len(luck))
    assert luck.var() < 0.75 * result.var()


def test_players_are_summed_by_name_over_files(blunders):
    rows = {row["name"]: row for row in blunders.players}
    assert [(rows[name]["games"], rows[name]["result"]) for name in ("$x^$", "[/b]")] == [(2, 3), (2, -3)]
    assert rows["=1+1"]["reneges"] == 1
    table = blunders.table("decisions")
    assert rows["$x^$"]["decisions"] == table.filter(name="$x^$").height
    assert sum(row["mistakes"] for row in rows.values()) == table["mistake"].sum()
    assert blunders.table()["points_b"].to_list() == [2, 1, 2, 0]


def test_names_print_as_they_are_and_control_characters_never(blunders, folder):
    for text in (str(blunders), (folder / "review.svg").read_text()):
        assert all(name in text for name in ("[/b]", "=1+1", "$x^$"))
        assert not {"\x1b", "\u202e"} & set(text)
    assert "<b>" in str(blunders)


def test_one_game_is_drawn_into_a_users_own_axes(blunders, tmp_path):
    axes = Figure().subplots()
    assert euchre_sim.review(saved(game(deal()), tmp_path / "a.egn"), quick=True).plot(ax=axes) is axes.figure
    assert list(axes.lines[-1].get_ydata()) == [0, -2]
    with pytest.raises(euchre_sim.InputError, match="several panels"):
        blunders.plot(ax=axes)


def test_the_page_works_in_a_browser(blunders, folder):
    with opened(folder / "review.html") as page:
        assert page.locator("script, b").count() == 0
        assert all(name in page.inner_text("main") for name in ("<script>alert(1)</script>", "<b>", "[/b]", "$x^$"))
        assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True, True]
        second_deal = page.locator("details").nth(1)
        assert not second_deal.get_by_text("A♠ led").is_visible()
        second_deal.locator("summary").click()
        assert second_deal.get_by_text("A♠ led").is_visible()
        assert fits_a_phone(page)


@pytest.mark.filterwarnings("ignore::euchre_sim.errors.EuchreWarning")
@pytest.mark.parametrize(
    "terms", [{}, {"winning_score": 0}, {"num_deals": 100}, {"start": (11, 0)}, {"start": (-1, 0)}]
)
@pytest.mark.parametrize("deals", [[], [deal(TRICKS[:11]), deal("Qh")]])
def test_games_with_little_in_them_are_still_shown(tmp_path, terms, deals):
    result = reviewed(tmp_path, game(*deals, **terms))
    assert "No decision could be valued" in str(result)
    assert "No clear mistakes" not in str(result)
    assert len(result.plot().axes[0].lines[-1].get_xdata()) == len(deals) + 1


def test_a_deal_in_which_nothing_is_valued_says_why(tmp_path):
    gave_an_ace = [{"sender": 0, "receiver": 0, "cards": ["9c", "Th", "Jc"]}]
    reasons = {
        "it is a misdeal": deal("Qh"),
        "trump is not known": deal(upcard="Xx"),
        "the upcard is not known": deal(upcard="Xh"),
        "a bid breaks the rules": deal("", HANDS, calls="Pass " * 8),
        "do not allow its swap": deal(cardExchanges=gave_an_ace),
        "no player's five cards": deal(TRICKS[:11]),
        "shows no choice": deal("", "| " + HANDS.split("|")[1], calls="Pass"),
    }
    result = reviewed(tmp_path, game(*reasons.values(), deal("", HANDS, calls="Pass"), go_under=True, num_deals=8))
    *unvalued, valued = result.games[0].deals
    for words, found in zip(reasons, unvalued, strict=True):
        assert words in found.not_valued
        assert f"Deal {found.deal}. Nothing was valued, because {found.not_valued}" in str(result)
    assert [(each.player, each.decision) for each in valued.decisions] == [(2, "swap"), (0, "bid")]
    assert "not_valued" not in valued
    assert "No clear mistakes" not in str(result)


def test_one_hand_and_the_bidding_so_far_are_enough(tmp_path):
    (tmp_path / "hand.txt").write_text("rules: 1 hands\ndealer: West\nupcard: 9h\nEast: RLAKQh\nbids: pass, pass")
    (bid,) = euchre_sim.review(tmp_path / "hand.txt", **STANDARD).costliest
    assert (bid.name, bid.choice, bid.best, bid.mistake) == ("East", "pass", "H alone", True)
    (tmp_path / "hand.txt").write_text("rules: 1 hands\ndealer: West\nupcard: Jh\nNorth: Q.9.Q9.10\nbids: pass")
    assert "North 9♥ Q♠ Q♦ 9♦ 10♣ pass" in " ".join(str(euchre_sim.review(tmp_path / "hand.txt", **STANDARD)).split())


def test_workers_change_nothing(tmp_path):
    recorded = game(THROWS_AN_ACE, num_deals=1)
    assert reviewed(tmp_path, recorded, jobs=2).to_dict() == reviewed(tmp_path, recorded).to_dict()


def test_the_strongest_strategy_draws_hardly_any_complaints(tmp_path):
    euchre_sim.run(strategy=STRONGEST_BIDDER, against=STRONGEST_BIDDER, hands=4, out=tmp_path / "run", jobs=1)
    euchre_sim.export(tmp_path / "run", tmp_path / "game.egn")
    found = decisions(euchre_sim.review(tmp_path / "game.egn", jobs=1))
    assert len(found) > 40
    assert sum(each["mistake"] for each in found) <= len(found) / 20
