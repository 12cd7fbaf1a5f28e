import numpy as np
import pytest

import euchre_sim
from euchre_sim.analysis.odds.win_chances import GROUPS, ScoredHands, possible_nets, win_chances
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.games import Standing
from euchre_sim.engine.hand import play_hands, seated
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import HOUSE_RULES, Rules
from euchre_sim.players.catalogue import BIDDERS
from euchre_sim.players.loading import load_strategy
from euchre_sim.simulation.match import Block
from euchre_sim.simulation.runner import play_games

STANDARD = load_strategy("standard")
EVERY_RULE = Rules(**dict.fromkeys(HOUSE_RULES, True), game_to=5)


def really_won(ours, theirs, rules, standing, dealing, games):
    """Our result in each of that many games, played to the end."""
    teams, start = ((ours, theirs), standing[:2]) if dealing else ((theirs, ours), standing.reversed()[:2])
    results = []
    for hand in play_games(keys_for(9, np.arange(games)), seated(*teams), rules, start):
        dealers_lead = np.sign(hand.after.dealers - hand.after.others)[hand.ends_game]
        results.append((1 + dealers_lead * (1 if (hand.number % 2 == 0) == dealing else -1)) / 2)
    return np.concatenate(results)


def assert_agrees(ours, theirs, rules, standings, hands, games):
    chances = win_chances((ours, theirs) * 2, rules, standings[0], hands=hands)
    for standing in standings:
        for dealer in (0, 1):
            win, real = chances.win(standing, dealer), really_won(ours, theirs, rules, standing, dealer == 0, games)
            assert abs(win.value - real.mean()) < 3.6 * np.hypot(win.margin / 2, real.std() / games**0.5), standing


@pytest.mark.parametrize(
    ("against", "rules", "standings"),
    [
        ("standard", Rules(), [(0, 0), (0, 9), (9, 6), (7, 9), (8, 8), (9, 9)]),
        ("never", Rules(game_to=4), [(0, 0), (0, 3)]),
        ("aggressive:play=beginner", EVERY_RULE, [(0, 0), (1, 4), (4, 3)]),
        ("cautious", Rules(hands_per_game=3), [(2, 3, 3)]),
    ],
    ids=["alike", "throw-ins", "every rule", "fixed hands"],
)
def test_odds_agree_with_games_really_played(against, rules, standings):
    assert_agrees(STANDARD, load_strategy(against), rules, [Standing(*each) for each in standings], 10_000, 10_000)


def test_odds_respect_a_strategy_that_bids_to_the_score():
    def bid(view):
        """Throws the game away at one score."""
        return view.legal[-1] if view.score == (2, 1) else view.legal[0]

    reckless, rules = load_strategy(bid), Rules(game_to=3)
    assert_agrees(reckless, STANDARD, rules, [Standing(1, 1), Standing(2, 1)], 2000, 2000)


@pytest.mark.parametrize("bidder", BIDDERS)
def test_sharing_the_play_between_scores_changes_no_hand(bidder):
    rules = Rules(stick_the_dealer=True) if bidder == "master" else EVERY_RULE  # in the odds only its bids see a score
    seating = (load_strategy(bidder, "sharp"), STANDARD) * 2
    standings = [Standing(0, 0), Standing(1, 4), Standing(4, 2)]
    counts = ScoredHands(seating, rules, standings, seed=0).counts(Block(0, 20 * GROUPS))["counts"]
    deals = deal(keys_for(0, np.arange(20 * GROUPS), "odds"), rules)
    for standing, found in zip(standings, counts.sum(axis=1), strict=True):
        nets = play_hands(deals, seating, rules, standing.as_score(dealing=True, tables=len(deals))).net_points(4)
        assert found.tolist() == [(nets == net).sum() for net in possible_nets(rules)]


def test_intervals_allow_for_the_deals_that_scores_share():
    players, rules, start = (STANDARD, load_strategy("cautious")) * 2, Rules(game_to=4), Standing(0, 0)
    truth = win_chances(players, rules, hands=60_000, seed=1000).win(start, 0).value
    wins = [win_chances(players, rules, hands=500, seed=seed).win(start, 0) for seed in range(56)]
    assert sum(not win.side_of(truth) for win in wins) >= 49
    assert np.mean([win.margin for win in wins]) / 2.04 == pytest.approx(np.std([win.value for win in wins]), rel=0.25)


def test_each_player_sees_the_same_table_from_its_own_side():
    players = STANDARD, load_strategy("cautious"), load_strategy("never"), load_strategy("aggressive")
    rules = Rules(game_to=3)
    turned = win_chances(players, rules, hands=500).seen_by(1)
    direct = win_chances((*players[1:], players[0]), rules, hands=500)
    for dealer in range(4):
        assert turned.win(Standing(2, 1), dealer).value == pytest.approx(direct.win(Standing(2, 1), dealer).value)
    assert (turned.win(Standing(3, 1), 0).low, turned.win(Standing(1, 4), 0).high) == (1, 0)


def test_a_game_to_ten_has_two_hundred_rows_a_table_and_a_heat_map(cli, tmp_path):
    rows = cli("odds", "--hands", 1000, "--jobs", 1, "--json", "--plot", "odds.png").json["odds"]
    wins = {(row["us"], row["them"], row["dealing"]): row["win"] for row in rows}
    assert len(rows) == len(wins) == 200
    assert all(0 <= win["low"] < win["value"] < win["high"] <= 1 for win in wins.values())
    assert all(
        win["value"] == pytest.approx(1 - wins[them, us, not we]["value"]) for (us, them, we), win in wins.items()
    )
    assert (tmp_path / "odds.png").read_bytes().startswith(b"\x89PNG")
    assert f"{100 * wins[9, 9, True]['value']:.1f}" in cli("odds", "--hands", 1000).out
    assert cli("report", "--json").json["odds"] == rows


def test_jobs_change_nothing():
    settings = {"game_to": 3, "hands": 250_000, "no_save": True}
    assert euchre_sim.odds(jobs=1, **settings).to_dict() == euchre_sim.odds(jobs=2, **settings).to_dict()


def test_fixed_hands_go_by_the_lead_and_the_hands_left(cli):
    finished = cli("odds", "--hands-per-game", 2, "--score", "5-0", "--hands", 2000, "--json", "--plot", "odds.svg")
    wins = {(row["us"], row["them"], row["hands_left"]): row["win"]["value"] for row in finished.json["odds"]}
    assert wins[5, 0, 1] == 1
    assert 0.5 < wins[1, 0, 1] < wins[5, 0, 2] < 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--strategy never --against never", "throw in every hand"),
        ("--hands 5", "--hands must be"),
        ("--hands-per-game 100", "Make it shorter"),
        ("--plot odds.txt", ".png"),
    ],
)
def test_what_cannot_be_worked_out_is_refused(cli, arguments, message):
    finished = cli("odds", "--jobs", 1, *arguments.split())
    assert finished.code == 2
    assert message in finished.err


def test_with_a_partner_either_of_the_two_is_as_likely_to_deal():
    found = euchre_sim.odds(partner="never", game_to=2, hands=4000, jobs=1, no_save=True)
    chances = win_chances((STANDARD, STANDARD, load_strategy("never"), STANDARD), Rules(game_to=2), hands=4000)
    by_dealer = [chances.win(Standing(0, 0), dealer).value for dealer in range(4)]
    assert by_dealer[0] - by_dealer[2] > 0.01
    assert [row.win.value for row in found.odds[:2]] == pytest.approx(np.reshape(by_dealer, (2, 2)).mean(axis=0))
    assert "as standard and never," in str(found)
