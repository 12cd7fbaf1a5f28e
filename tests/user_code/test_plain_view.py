"""What a plain Python strategy is shown, held against the exported hands."""

import dataclasses
from types import SimpleNamespace

import pytest

from euchre_sim import Rules, batched
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.rules import HOUSE_RULES
from tests.support import oracle
from tests.support.exported import exported_hands

ALL_RULES = Rules(**dict.fromkeys(HOUSE_RULES, True))


def at_random(view):
    return "pass" if "pass" in view.legal and view.rng.random() < 0.6 else view.rng.choice(view.legal)


def watched(**options):
    """The exported hands of a random strategy, and the views that it saw."""
    views = []

    def choose(view):
        views.append(view)
        return at_random(view)

    strategy = SimpleNamespace(**dict.fromkeys(map(str, Decision), choose))
    return exported_hands(strategy, "random", **options), views


@pytest.fixture(scope="module")
def hands_and_views():
    return watched(games=40, rules=ALL_RULES)


def test_views_during_play_tell_the_truth(hands_and_views):
    rows, views = hands_and_views
    late_views = [view for view in views if len(view.plays) >= 6]
    assert len(late_views) > 300
    for view in late_views:
        played = " ".join(card for _, card in view.plays)
        dealer_team = "a" if view.seat % 2 == 0 else "b"
        candidates = [row for row in rows if (row["upcard"], row["dealer_team"]) == (view.upcard, dealer_team)]
        (row,) = [row for row in candidates if (row["plays"] or "").replace("| ", "").startswith(played)]
        for name in ("round", "trump", "maker", "alone", "lone_defender", "farmer"):
            assert getattr(view, name) == row[name]
        assert view.score == (row["score_a"], row["score_b"])
        assert view.rules == ALL_RULES
        assert view.discard == (row["discard"] or None if view.seat == 4 else None)
        assert view.farmer_gave == (row["farmer_gave"].split() if view.seat == row["farmer"] else [])
        turns = [(seat, "pass") for seat in oracle.SEATS * 2][: view.round * 4 + view.maker - 5]
        assert view.bids == [*turns * (view.upcard != "BB"), (view.maker, view.trump + " alone" * view.alone)]
        for seat, card in [*view.plays, *((view.seat, card) for card in view.hand)]:
            assert card in f"{row[f'seat{seat}']} {row['upcard'] * (seat == 4)} {row['farmer_took']}".split()
        assert len(view.hand) == 5 - sum(seat == view.seat for seat, _ in view.plays)


def test_views_during_the_bidding(hands_and_views):
    views = [view for view in hands_and_views[1] if "pass" in view.legal and len(view.legal[1]) != 8 and not view.maker]
    assert {view.round for view in views} == {1, 2}
    for view in views:
        assert (view.trump, view.maker, view.alone, view.plays, view.discard) == (None, None, False, [], None)
        assert view.bids == [(seat, "pass") for seat in oracle.SEATS * 2][: view.round * 4 + view.seat - 5]


def test_helpers_agree_with_the_oracle(hands_and_views):
    for view in hands_and_views[1][::10]:
        assert view.partner == oracle.partner(view.seat)
        if view.trick:
            assert view.winning[1] == oracle.best_card([card for _, card in view.trick], view.trump)
        else:
            assert view.winning is None
        for trump in "CDHS":
            ladder = oracle.trumps_from_the_top(trump)
            assert view.trumps(trump) == [card for card in ladder if card in view.hand]
            assert [view.strength(card, trump) for card in ladder] == list(range(13, 5, -1))
            assert all(view.suit(card, trump) == oracle.suit(card, trump) for card in [*oracle.DECK, "BB"])


def test_helpers_before_there_is_a_trump(hands_and_views):
    view = next(view for view in hands_and_views[1] if view.trump is None)
    assert (view.suit("JD"), view.suit("BB"), view.strength("9H"), view.strength("AH")) == ("D", None, 0, 5)
    with pytest.raises(ValueError, match="name a suit"):
        view.trumps()
    with pytest.raises(ValueError, match="not 'hearts'"):
        view.trumps("hearts")


def test_a_view_is_plain_data_and_plain_hands_have_no_score():
    _, views = watched(hands=10)
    for view in views:
        assert (view.score, view.hands_left) == (None, None)
        kinds = {type(getattr(view, field.name)) for field in dataclasses.fields(view) if field.name != "_facts"}
        assert kinds <= {Rules, int, bool, str, list, type(None)}
        assert type(view._facts._view) in (batched.BidView, batched.PlayView)  # no more than a batched strategy gets


def test_a_seat_with_one_legal_choice_is_not_asked(hands_and_views):
    assert min(len(view.legal) for view in hands_and_views[1]) == 2


def test_random_choices_do_not_depend_on_the_length_of_the_run():
    def hands(count, seed=0):
        rows = exported_hands(SimpleNamespace(bid=at_random, play=at_random), "standard", hands=count, seed=seed)
        return sorted(rows, key=lambda row: row["hand"])

    assert hands(20) == hands(101)[:20]
