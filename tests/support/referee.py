"""OpenSpiel's Euchre as a referee for exported hands. It knows stick-the-dealer and the lone defender."""

import functools

import pyspiel

from tests.support.oracle import DEALER, SEATS, cards_in, left, partner

PASS, FIRST_SUIT, GO_ALONE, WITH_PARTNER = 24, 25, 29, 30


@functools.cache
def _game(stick_the_dealer, defend_alone):
    return pyspiel.load_game("euchre", {"stick_the_dealer": stick_the_dealer, "allow_lone_defender": defend_alone})


def _action(card):
    return "9TJQKA".index(card[0]) * 4 + "CDHS".index(card[1])


def dealers_net_points(row, rules):
    """What OpenSpiel gives the dealer's team. None for the one kind of hand that it has no way to play."""
    hands = {seat: cards_in(row[f"seat{seat}"]) for seat in SEATS}
    if row.get("farmer"):
        kept = set(hands[row["farmer"]]) - set(cards_in(row["farmer_gave"]))
        hands[row["farmer"]] = sorted(kept) + cards_in(row["farmer_took"])
    upcard = row["upcard"]
    if row["discard"] == upcard:  # OpenSpiel forbids it, so turn up another of the dealer's cards of that suit
        stand_in = next((card for card in hands[DEALER] if card[1] == upcard[1]), None)
        if stand_in is None:
            return None
        hands[DEALER][hands[DEALER].index(stand_in)], upcard = upcard, stand_in

    state = _game(rules.stick_the_dealer, rules.defend_alone).new_initial_state()

    def act(action, seat=None):
        assert action in state.legal_actions(), state.action_to_string(action)
        assert seat is None or state.current_player() == seat - 1
        state.apply_action(action)

    act(DEALER - 1)
    for place in range(5):
        for seat in (DEALER, 1, 2, 3):
            act(_action(hands[seat][place]))
    act(_action(upcard))
    for turn in range(4 * row["round"] + row["maker"] - 5 if row["maker"] else 8):
        act(PASS, SEATS[turn % 4])
    if row["maker"]:
        _bid_and_play(row, rules, hands, act)
    assert state.is_terminal()
    return state.returns()[DEALER - 1]


def _bid_and_play(row, rules, hands, act):
    maker = row["maker"]
    act(FIRST_SUIT + "CDHS".index(row["trump"]), maker)
    if row["round"] == 1:  # there, a dealer who will sit out discards too
        act(_action(row["discard"] or hands[DEALER][0]), DEALER)
    act(GO_ALONE if row["alone"] else WITH_PARTNER, maker)
    if rules.defend_alone:  # there, the defenders are always asked, and the lower seat first
        for defender in sorted((left(maker), partner(left(maker)))):
            act(GO_ALONE if row["lone_defender"] == defender else WITH_PARTNER, defender)
            if row["lone_defender"] == defender:
                break
    for card in row["plays"].replace("|", "").split():
        act(_action(card))
