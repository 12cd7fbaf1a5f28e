import functools

import numpy as np
import polars as pl
import pytest

import euchre_sim
from euchre_sim.analysis import open_hand
from euchre_sim.engine.bidding import Bidding
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.hand import decide
from euchre_sim.engine.play import Play
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.players.loading import load_strategy
from tests.support import oracle, recorded

HANDS = ("JH AH 9H AS TC", "JD QD KS 9C QC", "KD AD TS JS KC", "QH TH 9S QS AC")


def perfect_tricks(hands, trump, maker, leader):
    """A plain search of every card, by the oracle's rules. `hands` has the seats in play."""
    seats = sorted(hands)

    @functools.cache
    def can_take(needed, held, leader, trick=()):
        order = sorted(seats, key=lambda seat: (seat - leader) % 4)
        if len(trick) == len(seats):
            winner = order[trick.index(oracle.best_card(trick, trump))]
            return can_take(needed - (winner % 2 == maker % 2), held, winner)
        seat = order[len(trick)]
        hand = [card for card in hands[seat] if card in held]
        if not 0 < needed <= len(hand):
            return needed <= 0
        cards = oracle.playable(hand, trick and trick[0], trump)
        results = (can_take(needed, held - {card}, leader, (*trick, card)) for card in cards)
        return any(results) if seat % 2 == maker % 2 else all(results)

    held = frozenset(card for hand in hands.values() for card in hand)
    return next(tricks for tricks in range(6) if not can_take(tricks + 1, held, leader))


def as_played(row):
    """The hands and the leader of an exported hand, from the cards played."""
    hands = {seat: set(row[f"seat{seat}"].split()) for seat in oracle.SEATS}
    hands[4] |= {row["upcard"]}
    if row.get("farmer"):
        hands[row["farmer"]] ^= {*row["farmer_gave"].split(), *row["farmer_took"].split()}
    played = row["plays"].replace("|", "").split()
    hands = {seat: hand & set(played) for seat, hand in hands.items() if hand & set(played)}
    return hands, next(seat for seat, hand in hands.items() if played[0] in hand)


@pytest.mark.parametrize("rules", [{}, dict.fromkeys(["benny", "go_under", "defend_alone", "loner_lead"], True)])
def test_the_exported_column_is_what_a_plain_search_finds(tmp_path, rules):
    run = euchre_sim.run("random:play=standard", "standard", hands=24, jobs=1, out=tmp_path / "run", **rules)
    euchre_sim.export(run.folder, tmp_path / "hands.parquet", open_hand=True)
    rows = pl.read_parquet(tmp_path / "hands.parquet").to_dicts()
    assert len({row["open_tricks"] for row in rows}) > 3
    for row in rows:
        hands, leader = as_played(row)
        assert row["open_tricks"] == perfect_tricks(hands, row["trump"], row["maker"], leader)


def test_a_hand_thrown_in_has_no_open_tricks(tmp_path):
    run = euchre_sim.run("never", "never", hands=4, jobs=1, out=tmp_path / "run")
    euchre_sim.export(run.folder, tmp_path / "hands.csv", open_hand=True)
    assert pl.read_csv(tmp_path / "hands.csv")["open_tricks"].to_list() == [None] * 4
    with pytest.raises(euchre_sim.InputError, match="adds a column"):
        euchre_sim.export(run.folder, tmp_path / "game.egn", open_hand=True)


def test_every_position_is_worth_its_best_card_whether_or_not_cards_are_tried_in_turn(monkeypatch):
    rules, seating = Rules(benny=True, defend_alone=True), [load_strategy("standard", "random")] * 4
    table = Bidding.start(deal(keys_for(3, np.arange(60)), rules), rules)
    while not (isinstance(table, Play) and table.finished):
        if isinstance(table, Play) and len(table.tricks.cards) > 2:
            rows, cards = open_hand.each_choice(table.legal)
            monkeypatch.setattr(open_hand, "_FEW_TABLES", 10**9)
            after = open_hand.open_tricks(table.take(rows).apply(cards))
            monkeypatch.setattr(open_hand, "_FEW_TABLES", 40)
            best = [max if makers else min for makers in table.seat % 2 == table.contract.maker % 2]
            assert open_hand.open_tricks(table).tolist() == [pick(after[rows == row]) for row, pick in enumerate(best)]
        table = table.apply(decide(table, seating))


def test_each_contract_is_solved_with_the_best_discard(cli):
    contracts = cli("solve", *HANDS, "--upcard", "KH", "--json").json["contracts"]
    assert len({(each["maker"], each["trump"], each["alone"]) for each in contracts}) == len(contracts) == 32
    for each in (each for each in contracts if each["alone"] and each["trump"] in "HS"):
        hands = {seat: set(hand.split()) for seat, hand in enumerate(HANDS, 1) if seat != oracle.partner(each["maker"])}
        six = hands[4] | {"KH"} if each["trump"] == "H" and 4 in hands else ()
        tricks = {
            card: perfect_tricks(hands | ({4: six - {card}} if six else {}), each["trump"], each["maker"], min(hands))
            for card in six or [None]
        }
        assert each["tricks"] == tricks[each["discard"]] == (min if each["maker"] % 2 else max)(tricks.values())


def test_the_rules_and_the_passes_so_far_say_which_contracts_there_are():
    def contracts(upcard, **more):
        return [
            (each.maker, each.trump, each.alone) for each in euchre_sim.solve(*HANDS, upcard=upcard, **more).contracts
        ]

    assert contracts("KH", canadian_loner=True, bids="pass")[:2] == [(2, "H", True), (3, "H", False)]
    assert sorted(contracts("BB", benny=True)) == [(4, suit, alone) for suit in "CDHS" for alone in (False, True)]
    assert contracts("BB", benny=True, bids="S alone") == [(4, "S", True)]


def test_each_card_is_valued_from_the_middle_of_a_hand():
    found = euchre_sim.solve(*" ".join(HANDS).split(), upcard="KH", bids="pass,H", discard="AC", played="TC 9C KC")
    assert (found.seat, found.contracts[0].discard) == (4, "AC")
    after_trumping = {1: "JH AH 9H AS", 2: "JD QD KS QC", 3: "KD AD TS JS", 4: "QH KH 9S QS"}
    tricks = 1 + perfect_tricks({seat: hand.split() for seat, hand in after_trumping.items()}, "H", 2, 4)
    assert {option.choice: option.maker_tricks for option in found.options}["TH"] == tricks
    assert found.options[0].maker_tricks == max(option.maker_tricks for option in found.options)


def test_a_discard_that_is_not_given_fits_the_cards_played():
    assert euchre_sim.solve(*HANDS, upcard="KH", bids="H", played="TC 9C KC TH").contracts[0].discard == "AC"


@pytest.mark.parametrize(
    ("hands", "more", "words"),
    [
        (HANDS[:3], {}, "four hands of five cards"),
        (("JH AH", *HANDS[1:]), {}, "Seat 1's hand must be five cards"),
        ((HANDS[1], *HANDS[1:]), {}, "both in seat 1's hand and in seat 2's"),
        (HANDS, {"upcard": "JH"}, "JH is both the upcard and"),
        (HANDS, {"played": "JH"}, "need --bids"),
        (HANDS, {"bids": "S"}, "cannot bid 'S' in round 1"),
        (HANDS, {"bids": "H", "discard": "JH"}, "cannot have discarded JH"),
        (HANDS, {"bids": "H", "played": "AS QD"}, "Seat 2 cannot have played QD to trick 1: it had to follow suit"),
        (HANDS, {"bids": "H alone", "lone_defender": 2}, "cannot defend alone"),
    ],
)
def test_what_could_not_happen_is_refused(hands, more, words):
    with pytest.raises(euchre_sim.InputError, match=words):
        euchre_sim.solve(*hands, **{"upcard": "KH"} | more)


def test_review_says_when_a_lost_contract_could_have_been_made(tmp_path):
    run = euchre_sim.run("aggressive:play=random", "aggressive", hands=30, jobs=1, out=tmp_path / "run")
    for name in ("hands.csv", "game.egn"):
        euchre_sim.export(run.folder, tmp_path / name, open_hand=name == "hands.csv")
    rows, review = pl.read_csv(tmp_path / "hands.csv").to_dicts(), euchre_sim.review(tmp_path / "game.egn", quick=True)
    lost = [row["open_tricks"] if row["outcome"] == "euchred" else None for row in rows]
    assert [each.open_tricks for each in review.games[0].deals] == lost
    assert 0 < str(review).count("could have been made") == sum((tricks or 0) >= 3 for tricks in lost) < 10


def test_review_does_not_guess_at_unknown_cards(tmp_path):
    three_tricks = "As Js 9s Qh | Jh 9d Qd Tc | Jd Td Qs Ts"
    (found,) = recorded.quickly(recorded.game(recorded.deal(three_tricks, calls="Order")), tmp_path)["deals"]
    assert (found["points"], found["open_tricks"]) == ([0, 2], None)
