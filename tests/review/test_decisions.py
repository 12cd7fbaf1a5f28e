"""What each decision cost, and who was lucky."""

import numpy as np
import pytest
from matplotlib.figure import Figure

import euchre_sim
from euchre_sim import Rules
from euchre_sim.analysis.advice.advise import advise
from euchre_sim.analysis.advice.playouts import is_slow
from euchre_sim.analysis.review.findings import compare_players
from euchre_sim.analysis.review.questions import questions
from euchre_sim.analysis.review.replay import scoresheets
from euchre_sim.analysis.review.reviewing import Method, Valuer, worth_of_cards
from euchre_sim.engine.rng import keys_for
from euchre_sim.formats.recorded.files import read_games
from euchre_sim.formats.recorded.paper import paper_game
from euchre_sim.formats.recorded.writing import game_from_rows, write_game
from euchre_sim.players.catalogue import STRONGEST_BIDDER
from euchre_sim.players.loading import load_strategy
from tests.support.browser import fits_a_phone, opened
from tests.support.exported import exported_hands
from tests.support.recorded import HANDS, LONE_TRICKS, NAMES, TRICKS, deal, game, saved

STANDARD = {"strategy": "standard", "against": "standard", "play": "standard", "jobs": 1}
ODD_NAMES = ["[/b]", "<b>\x1b[2J\u202e", "=1+1", "$x^$"]

# Alone with four top trumps and an ace, Dee throws the ace on the first trick instead of trumping it.
THROWS_AN_ACE = deal("As 9s Ad | Ks Ts Qh | Jh 9d Kh | Jd Td Tc | Ah Ac Qc", isAlone=True, discard="9c")


@pytest.fixture(autouse=True, scope="module")
def rough_chances():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("euchre_sim.analysis.review.reviewing._SECONDS_FOR_CHANCES", 0.02)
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


def on_paper(folder, text, **options):
    (folder / "game.txt").write_text(f"players: {', '.join(NAMES)}\n{text}", "utf-8")
    return euchre_sim.review(folder / "game.txt", **{"jobs": 1} | options)


# Dee is alone in hearts. Ann sees the queen and jack of diamonds go, and throws one of her two aces.
FORGOTTEN = """rules: 1 hands
dealer: Dee\nupcard: QH\nAnn: AC AS 9D 10D 9S\nbids: p p p alone
1. 9D xD QH\n2. JH 10D ?\n3. JD 9S ?S\n4. AH AS ?\n5. KS AC ?"""


def test_decisions_after_a_forgotten_card_are_valued(tmp_path):
    result = on_paper(tmp_path, FORGOTTEN, **STANDARD)
    assert [each.trick for each in decisions(result, player=0)] == [None, 1, 2, 3, 4]
    (ace,) = decisions(result, player=0, trick=4)
    position = {"upcard": "QH", "seat": 1, "bids": "p p p alone", "played": "9D ?D QH JH 10D ? JD 9S ?S AH"}
    worth = {each.choice: each.net_points for each in euchre_sim.hand("AC AS 9D TD 9S", **position, **STANDARD).options}
    assert ace.cost.value == pytest.approx(float(worth[ace.best]) - float(worth["AS"]), abs=0.1)
    assert float(worth[ace.best]) == pytest.approx(max(map(float, worth.values())), abs=0.1)


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("Dee: QH AH KH 9H AS\nbids: p p p order", {3: "the discard"}),
        ("Dee: JH AH KH 9H AS\nbids: p p p order\ntrick: 9S 10S QS AS", {3: "the discard"}),
        ("Ann: AS KS AC KC 9D\nbids: p p p order\n1. xS 9S 10S JS\n2. AC", {0: "the card played to trick 1"}),
        ("Bob: AS KS AC KC 9D\nbids: p p p order\n1. ? AS", {1: "the suit led to trick 1"}),
        ("Ann: AS KS AC KC 9D\nbids: p p p order\n1. 9D ? ? ?\n2. ? ? ?", {0: "who took trick 1"}),
    ],
)
def test_what_cannot_be_valued_is_listed_with_what_it_needs(tmp_path, text, needs):
    result = on_paper(tmp_path, f"rules: 1 hands\ndealer: Dee\nupcard: QH\n{text}", **STANDARD)
    listed = {each.player: each.needs for each in result.games[0].deals[0].unvalued}
    assert listed == dict.fromkeys(range(4), "the five cards dealt") | needs
    assert all(f"{NAMES[player]} {words} 1" in " ".join(str(result).split()) for player, words in needs.items())


def test_total_points_rank_by_a_sides_own(tmp_path):
    text = "dealer: Dee\nupcard: JH\nAnn: 9S 10S 9C 10C 9D\nbids: order"
    net, own = (on_paper(tmp_path, text, total_points=each, **STANDARD) for each in (False, True))
    (in_net,), (in_own,) = decisions(net), decisions(own)
    assert (in_net.kind, "own_cost" in in_net, in_own.win_cost) == ("thin call", False, None)
    assert 0 <= in_own.own_cost.value < in_net.cost.value / 2  # a euchre costs the side no points of its own
    assert "still play for net points" in " ".join(str(own).split())


def test_equal_cards_are_no_mistake_even_among_masters(tmp_path):
    text = "rules: 8 hands\ndealer: Dee\nupcard: 9S\nAnn: AS KS 10S AH QC\nbids: order\n1. AH 9H 10H JH"
    (lead,) = decisions(on_paper(tmp_path, f"{text}\n2. KS"), trick=2)
    assert lead.best != "AS"
    assert not lead.mistake


def test_a_mistake_must_be_one_at_the_club_table_too():
    """Opponents who bid at random are easy to euchre, so it is only against them that this hand should wait."""
    (sheet,) = scoresheets([paper_game("dealer: W\nupcard: 9H\nNorth: JH JD KH 9S 10C\nbids: order")])
    ((question,), _), record = questions(sheet.deals[0], None), sheet.deals[0].record
    players = [load_strategy(name) for name in ("standard", "random", "never", "random")]
    valued = [
        Valuer(Method(players, 0, None, club, False), record, 0, None, 1).value(question) for club in (False, True)
    ]
    assert [(each.best, each.mistake) for each in valued] == [("pass", True), ("pass", False)]


def test_a_long_review_spares_master_the_choices_that_a_glance_clears(tmp_path, monkeypatch):
    slow = []

    def advise_and_note(position, seating, **options):
        slow.extend([position.steps] * is_slow(seating))
        return advise(position, seating, **options)

    monkeypatch.setattr("euchre_sim.analysis.review.reviewing.advise", advise_and_note)
    (sheet,) = scoresheets(read_games(saved(game(THROWS_AN_ACE), tmp_path / "game.egn")))
    asked, _ = questions(sheet.deals[0], None)
    method = Method([load_strategy(STRONGEST_BIDDER)] * 4, 0, None, club=True, total_points=False)
    valued = list(map(Valuer(method, sheet.deals[0].record, 0, None, decisions=200).value, asked))
    assert [(each.choice, each.kind) for each in valued if each.mistake] == [("AD", "trumping or throwing off")]
    assert len(set(slow)) <= len(asked) / 4


def test_a_season_gives_each_players_costliest_kinds_of_mistake(blunders):
    (dealer,) = [row for row in blunders.players if row.name == "$x^$"]
    assert [(each.kind, each.mistakes) for each in dealer.kinds] == [
        ("trumping or throwing off", 1),
        ("missed loner", 1),
    ]
    text = " ".join(str(blunders).split())
    assert text.startswith("Standings after 2 games")
    assert "$x^$ trumping or throwing off 1" in text
    assert "The players cannot be told apart" in text
    assert dealer.cost_per_100.value == pytest.approx(100 * dealer.cost.value / dealer.decisions)


def random_costs(rng, deals, blunder_rates):
    """Each deal has four decisions by each player, most of which cost nothing."""
    costs = rng.exponential(0.5, (deals, 4, len(blunder_rates))) * (rng.random((deals, 4, 1)) < 0.5)
    costs *= rng.random(costs.shape) < blunder_rates
    return [[(str(player), cost) for row in each for player, cost in enumerate(row)] for each in costs]


def test_equal_players_are_seldom_told_apart_and_their_intervals_cover():
    rng, names = np.random.default_rng(0), list("012345")
    seasons = [compare_players(names, random_costs(rng, 60, [0.4] * 6)).values() for _ in range(100)]
    assert sum(any(better_than for _, better_than in each) for each in seasons) <= 8
    assert np.mean([cost.side_of(100 * 0.5 * 0.5 * 0.4) == 0 for each in seasons for cost, _ in each]) > 0.9


def test_a_worse_player_is_told_apart_in_a_season():
    found = compare_players(list("012"), random_costs(np.random.default_rng(0), 300, [0.1, 0.1, 0.4]))
    assert [better_than for _, better_than in found.values()] == [["2"], ["2"], []]


def test_the_strongest_strategy_draws_hardly_any_complaints(tmp_path):
    euchre_sim.run(strategy=STRONGEST_BIDDER, against=STRONGEST_BIDDER, hands=4, out=tmp_path / "run", jobs=1)
    euchre_sim.export(tmp_path / "run", tmp_path / "game.egn")
    found = decisions(euchre_sim.review(tmp_path / "game.egn", jobs=1))
    assert len(found) > 40
    assert sum(each["mistake"] for each in found) <= len(found) / 20
