import numpy as np
import pytest

import euchre_sim
from euchre_sim.analysis.advice.advise import advise
from euchre_sim.analysis.advice.clues import DOUBT_OF_PEOPLE, DOUBT_OF_STRATEGIES, STRAY_CARDS, Sampler
from euchre_sim.analysis.advice.position import Position
from euchre_sim.analysis.advice.typed_position import TypedPosition
from euchre_sim.engine.bits import count, nth_lowest
from euchre_sim.engine.cards import ranked
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.hand import decide, play_out
from euchre_sim.engine.rules import Rules
from euchre_sim.players.loading import load_strategy

PLAYERS = {"strategy": "standard", "against": "standard", "play": "standard"}
STANDARD = [load_strategy("standard")] * 4
LATE = {"cards": "JD 9H QH 9S TC", "upcard": "9D", "seat": 1, "bids": "p,p,p,p,H", "played": "9S AS TS QS AC 9C QC TC"}
LATE["played"] += " KS JS TD QH"
AS_DEALER = {
    "cards": "JH QH AS 9S TC",
    "upcard": "KH",
    "seat": 4,
    "bids": "p,p,p,H",
    "discard": "TC",
    "played": "AD TD 9D",
}
BEHIND_DEALER = {"cards": "KH TH AC QS 9D", "upcard": "QH", "seat": 1, "bids": "p,p,p,H", "played": "AC 9C KC 9H JH"}


def results_of_hands_that_went_so(position: Position, seating, doubt):
    """With no weighing: the others play for themselves, and the hands in which they play another card are dropped."""
    rng = np.random.default_rng(0)
    actions = [action for action in position.actions if action.decision is Decision.PLAY]
    # Layouts with forgotten cards come weighed by the ways to choose those, so there it starts from the first lead.
    start = Position(position.hand.moves[-len(actions)].before, position.seat) if position.forgotten else position
    layouts = Sampler(start, seating, seed=1).take(40_000)
    table = layouts.replayed(start, actions[0].step)
    strays = rng.random((5, len(layouts))) < doubt
    for action in actions:
        if action.seat != position.seat:
            any_card = nth_lowest(table.legal, rng.integers(count(table.legal)).astype(np.uint8))
            chosen = np.where(
                strays[action.seat] & (rng.random(len(any_card)) < STRAY_CARDS), any_card, decide(table, seating)
            )
            told = action.choice or ranked(np.array([position.forgotten[action.step]], np.uint32), table.contract.trump)
            fits = (chosen & told != 0) & (table.seat == action.seat)
            table, strays = table.apply(chosen).take(np.flatnonzero(fits)), strays[:, fits]
        else:
            table = table.apply(np.full(len(table.deal), action.choice, np.uint32))
    return {
        name: play_out(table.apply(np.full(len(table.deal), card, np.uint32)), seating).net_points(position.seat)
        for name, card in position.choices.items()
    }


@pytest.mark.parametrize(
    ("typed", "play", "doubt"),
    [
        (LATE, "standard", DOUBT_OF_PEOPLE),
        (AS_DEALER, "random", DOUBT_OF_STRATEGIES),
        (AS_DEALER, "sharp", DOUBT_OF_STRATEGIES),
        (BEHIND_DEALER, "standard", DOUBT_OF_STRATEGIES),
        (AS_DEALER | {"played": "?D ? ?D"}, "standard", DOUBT_OF_STRATEGIES),
    ],
)
def test_advice_agrees_with_the_hands_in_which_the_same_cards_were_played(typed, play, doubt):
    position, seating = TypedPosition(**typed).read(Rules()), [load_strategy("standard", play)] * 4
    advice = advise(position, seating, doubt=doubt, layouts=3000)
    for choice, nets in results_of_hands_that_went_so(position, seating, doubt).items():
        advised = advice.option(choice).net_points
        assert len(nets) > 100
        assert abs(advised.value - nets.mean()) <= 3.5 * np.hypot(advised.margin / 2, nets.std() / len(nets) ** 0.5)


def test_reading_can_be_switched_off():
    position = TypedPosition(**BEHIND_DEALER).read(Rules())
    read, unread = (euchre_sim.hand(**BEHIND_DEALER, **PLAYERS, hands=2000, no_read_play=no) for no in (False, True))
    layouts = Sampler(position, STANDARD, seed=0).take(2000)
    table = layouts.replayed(position, position.steps).apply(np.full(2000, position.choices[unread.best], np.uint32))
    assert unread.options[0].net_points.value == pytest.approx(play_out(table, STANDARD).net_points(1).mean())
    assert abs(read.options[0].net_points.value - unread.options[0].net_points.value) > 0.1


def test_a_card_that_no_strategy_would_play_is_advised_on_as_precisely():
    trumps_partners_ace = {"cards": "JH QH KS 9S TC", "upcard": "9C", "seat": 4, "bids": "p,p,p,p,p,p,p,H"}
    found = euchre_sim.hand(**trumps_partners_ace, played="AD 9D JD", **PLAYERS)
    assert max(option.net_points.margin for option in found.options) <= 0.02
    assert not found.assumptions


def test_the_reason_gives_the_rates_measured():
    found = euchre_sim.hand("JD QD AS KS 9C", "9H", 1, **PLAYERS, hands=2000)
    passing, ordering = (option.outcomes for option in found.options[:2])
    assert found.reason.startswith("If you pass, the other side orders ")
    assert f"if you order hearts, your side is euchred {ordering['we_are_euchred'].value:.0%} of" in found.reason
    theirs = sum(share.value for name, share in passing.items() if name.startswith("they"))
    assert 0.3 < int(found.reason.split("orders ")[1].split("%")[0]) / 100 <= theirs + 0.005
    assert found.reason in str(found)


@pytest.mark.parametrize(
    ("cards", "more", "words"),
    [
        ("JD JH AD KD 9C", {"strategy": "standard:order=never,order_alone=never", "against": "never"}, "calls next"),
        ("JS JC AS KS 9D", {"strategy": "standard:order=never,order_alone=never", "against": "never"}, "crosses"),
        ("9S TS 9C TC 9D", {"strategy": "never", "against": "never"}, "If you pass, the hand is thrown in;"),
        ("JH JD AH KH QH", {}, "alone, your side is never euchred and marches 100% of the time;"),
        ("9S TS 9C TC 9D", {"farmers_hand": True}, "your side scores"),
    ],
)
def test_the_reason_names_what_follows(cards, more, words):
    assert words in euchre_sim.hand(cards, "9H", 1, **PLAYERS | more, hands=200).reason
