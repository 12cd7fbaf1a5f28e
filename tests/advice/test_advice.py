import numpy as np
import pytest

import euchre_sim
from euchre_sim.analysis.advice.advise import advise
from euchre_sim.analysis.advice.typed_position import TypedPosition
from euchre_sim.engine.cards import CARD_BITS
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import BATCH_ROWS, play_hands
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.players.loading import load_strategy

PLAYERS = {"strategy": "standard", "against": "standard", "play": "standard"}
FLAGS = [word for name, value in PLAYERS.items() for word in (f"--{name}", value)]
STANDARD = [load_strategy("standard")] * 4
TOP_FIVE = "JH JD AH KH QH"


def options_of(cards, upcard, seat, **more):
    return {option["choice"]: option for option in euchre_sim.hand(cards, upcard, seat, **PLAYERS | more).options}


def test_five_top_trumps_are_worth_exactly_four_alone_and_two_with_a_partner(cli):
    found = cli("hand", TOP_FIVE, "--upcard", "9H", "--seat", 1, *FLAGS, "--json").json
    options = {option["choice"]: option for option in found["options"]}
    assert options["H alone"]["net_points"] == {"value": 4, "low": 4, "high": 4}
    assert options["H"]["net_points"] == {"value": 2, "low": 2, "high": 2}
    assert options["H alone"]["outcomes"]["we_march_alone"]["value"] == 1
    assert (found["best"], found["clear"]) == ("H alone", True)
    assert max(option["net_points"]["high"] - option["net_points"]["value"] for option in options.values()) <= 0.02


def with_cards_moved(deals, seat, cards, upcard):
    """Ordinary deals with the cards renamed, so that the seat holds these. The rest stay as random as they were."""
    rng = np.random.default_rng(0)
    pack = np.array([bit for name, bit in CARD_BITS.items() if name != "BB"], np.uint32)
    piles = [*deals.hands, deals.upcard, deals.kitty]
    owner = sum(index * (pile[:, None] & pack != 0) for index, pile in enumerate(piles))
    by_role = np.argsort((owner != seat - 1) * 2 - (owner == 4) + rng.random(owner.shape) / 2, axis=1)
    named = [CARD_BITS[card] for card in [*cards.split(), upcard]]
    renamed = np.array(named + [card for card in pack if card not in named], np.uint32)
    owner = np.take_along_axis(owner, by_role, axis=1)
    *hands, turned, kitty = ((renamed * (owner == index)).sum(axis=1, dtype=np.uint32) for index in range(6))
    return deals.replace(hands=tuple(hands), upcard=turned, kitty=kitty)


@pytest.mark.parametrize(
    ("cards", "upcard", "seat", "round_"),
    [("JH AH 9H AS TC", "KH", 3, 1), ("JS 9S AD QC TC", "QH", 2, 1), ("JD QD AS KS 9C", "9H", 1, 2)],
)
def test_advice_on_a_bid_agrees_with_matching_hands_in_an_ordinary_run(cards, upcard, seat, round_):
    deals = with_cards_moved(deal(keys_for(5, np.arange(2 * BATCH_ROWS)), Rules()), seat, cards, upcard)
    seating = [load_strategy("standard" if other % 2 == seat % 2 else "aggressive") for other in (1, 2, 3, 4)]
    play = play_hands(deals, seating, Rules())
    turn = 4 * play.contract.round.astype(int) + play.contract.maker
    nets = play.net_points(seat)[~play.contract.made | (turn >= 4 * round_ + seat)]
    result = euchre_sim.hand(cards, upcard, seat, round=round_, hands=5000, **PLAYERS | {"against": "aggressive"})
    advised = next(option for option in result.options if option["choice"] == result.usual_choice)["net_points"]
    assert len(nets) > 1000
    assert abs(advised.value - nets.mean()) < 3.5 * np.hypot(advised.margin / 1.96, nets.std() / len(nets) ** 0.5)


def test_a_score_ranks_by_the_chance_of_winning():
    marginal = {"cards": "JH AH KH AS KS", "upcard": "9H", "seat": 4, "hands": 4000}
    assert next(iter(options_of(**marginal))) == "H alone"
    assert "win" not in options_of(**marginal)["H"]
    at_the_end = options_of(**marginal, score="9-9")
    assert at_the_end["H"]["win"].value > 0.97
    assert [option["win"].value for option in at_the_end.values()] == sorted(
        (option["win"].value for option in at_the_end.values()), reverse=True
    )


@pytest.mark.parametrize(("seat", "we_deal_next"), [(1, True), (2, False)])
def test_a_sure_two_points_lead_to_the_odds_of_the_next_score_and_dealer(seat, we_deal_next):
    win = options_of(TOP_FIVE, "9H", seat, score="7-9", hands=200, against="standard:score.donate=false")["H"]["win"]
    rows = euchre_sim.odds(score="9-9", hands="100k", seed=1, jobs=1, no_save=True).odds
    expected = next(row["win"] for row in rows if row["dealing"] == we_deal_next)
    assert 0 < win.margin < 0.01
    assert win.value == pytest.approx(expected.value, abs=0.012)


def test_the_last_of_fixed_hands_decides_the_game():
    options = options_of(TOP_FIVE, "9H", 1, score="3-5", hands_per_game=1, hands=100)
    assert (options["H alone"]["win"].value, options["H"]["win"].value) == (1, 0.5)


def test_cards_that_come_to_the_same_are_not_told_apart(cli):
    position = [TOP_FIVE, "--upcard", "9H", "--seat", 1, "--bids", "H alone", *FLAGS]
    found = cli("hand", *position, "--json").json
    assert not found["clear"]
    assert len(found["close"]) == 5
    assert "which are equal cards" in cli("hand", *position).out
    assert "Too close to call" in cli("hand", "JH AH 9H AS TC", "--upcard", "KH", "--seat", 1, *FLAGS, "--hands", 3).out


def test_a_bid_that_the_strategy_never_makes_falls_back_and_says_so(cli):
    position = ["AS KS QD 9H TC", "--upcard", "KH", "--seat", 1, "--bids", "p,p,p,H", "--hands", 500]
    finished = cli("hand", *position, *FLAGS, "--against", "never", "--json")
    assert finished.json["assumptions"] == [
        "Seat 4 (never) would never, or almost never, bid H. The advice assumes that it chose as standard would."
    ]
    assert "falls back" in finished.err


def test_a_bid_that_nobody_would_make_is_taken_to_say_nothing():
    with pytest.warns(euchre_sim.EuchreWarning, match="falls back"):
        result = euchre_sim.hand(TOP_FIVE, "9H", 2, bids="H alone", played="9C", hands=500, **PLAYERS)
    assert ["says nothing" in text for text in result.assumptions] == [True]
    assert result.layouts == 500


def test_the_askers_own_choices_are_taken_as_given():
    assert not euchre_sim.hand(TOP_FIVE, "9H", 1, round=2, hands=100, **PLAYERS).assumptions


def test_a_partner_of_another_kind_sits_opposite():
    passing = options_of("9S TS 9D TC QC", "JH", 2, against="never", partner="never", hands=500)["pass"]
    assert passing["outcomes"]["thrown_in"].value == 1


def test_a_point_count_shows_its_count_beside_the_threshold(cli, tmp_path):
    (tmp_path / "mine.toml").write_text("trump.right = 10\ntrump.ace = 2.5\norder = 12\norder_alone = 'never'\n")
    position = ["JH AH 9S AS TC", "--upcard", "KH", "--seat", 1, *FLAGS, "--strategy", "mine.toml", "--hands", 50]
    count = cli("hand", *position, "--json").json["count"]
    assert (count["count"], count["threshold"], count["alone_threshold"]) == (12.5, 12, "never")
    assert "counts 12.5 in hearts" in cli("hand", *position).out


def test_the_same_seed_repeats_and_a_plot_is_drawn(cli, tmp_path):
    position = ["j♥️,A♥,9h,as,10-C", "--upcard", "K♥", "--seat", 1, *FLAGS, "--hands", 300, "--json"]
    assert cli("hand", *position).json == cli("hand", *position, "--jobs", 2, "--plot", "hand.svg").json
    assert cli("hand", *position).json["options"] != cli("hand", *position, "--seed", 1).json["options"]
    assert "<svg" in (tmp_path / "hand.svg").read_text()


def test_intervals_cover_the_true_value_and_gap_as_often_as_they_claim():
    position = TypedPosition("JH AH 9H AS TC", "KH", 3).read(Rules())
    truth = advise(position, STANDARD, layouts=100_000, among=["H", "pass"], seed=1000)
    value, gap = truth.option("H").net_points.value, truth.gap("H", "pass").value
    samples = [advise(position, STANDARD, layouts=300, among=["H", "pass"], seed=seed) for seed in range(120)]
    assert 106 <= sum(not each.option("H").net_points.side_of(value) for each in samples) < 120
    assert 106 <= sum(not each.gap("H", "pass").side_of(gap) for each in samples) < 120


def test_sampling_stops_when_the_answer_is_clear_or_the_effort_is_spent():
    position = TypedPosition(TOP_FIVE, "9H", 1).read(Rules())
    early, full = advise(position, STANDARD, until_clear="pass"), advise(position, STANDARD)
    assert early.layouts < full.layouts / 4
    assert early.option("pass").behind.side_of(0) == 1
    less, more = (advise(position, STANDARD, precision=0.001, effort=effort).layouts for effort in (0.01, 0.02))
    assert 1000 < 1.5 * less < more < 2.5 * less < 50_000
