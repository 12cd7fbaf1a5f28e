import pytest

import euchre_sim
from euchre_sim import Hand, InputError


class LastChoice:
    def choose(self, view):
        return view.legal[-1] if len(view.plays) or view.hand[:1] == ["AH"] else view.legal[0]

    bid = discard = play = swap = name_trump = defend_alone = choose


@pytest.mark.parametrize(
    "rules", [{}, {"benny": True, "stick_the_dealer": True, "defend_alone": True, "go_under": True}]
)
def test_stepping_with_a_plain_strategy_gives_the_hands_of_a_run(rules):
    player = LastChoice()
    run = euchre_sim.run(player, player, hands=12, seed=5, jobs=1, **rules)
    for row in run.scan_hands().collect().to_dicts():
        hand, cards = Hand(seed=5, deal=row["deal"], **rules), []
        while not hand.finished:
            view = hand.view
            assert (view.seat, view.legal, view.upcard) == (hand.seat, hand.legal, row["upcard"])
            hand, cards = hand.after(player.choose(view)), [card for _, card in view.plays]
        assert cards == (row["plays"] or "").replace("|", "").split()[:-1]
        dealers = (row["points_a"] - row["points_b"]) * (1 if row["dealer_team"] == "a" else -1)
        assert hand.points == {1: -dealers, 2: dealers, 3: -dealers, 4: dealers}


def test_a_hand_never_changes_and_refuses_what_is_not_legal():
    start = hand = Hand()
    for _ in range(8):
        hand = hand.after("pass")
    assert (start.seat, start.finished, hand.seat, hand.legal, hand.finished) == (1, False, None, [], True)
    for wrong, message in (
        (lambda: start.after("?"), "Seat 1 may choose: pass, "),
        (lambda: hand.after("pass"), "is finished"),
        (lambda: hand.view, "is finished"),
        (lambda: Hand(stick_the_deeler=True), "Did you mean"),
        (lambda: Hand(deal=-1), "deal"),
    ):
        with pytest.raises(InputError, match=message):
            wrong()
