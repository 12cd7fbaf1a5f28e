"""What does stick the dealer change?"""

from typing import Any

import euchre_sim
from results.study.examples import checked, shown
from results.study.setting import CLUB, EASY, PLAY, STRONG, STRONGEST, Study
from results.study.writing import Section, csv, percent, side, signed, table, times

HANDS, GAMES = 4_000_000, 100_000  # without the rule, and again with it
ADAPTING_HANDS, ADVICE_HANDS, CHECK_HANDS = 1_000_000, 2_000_000, 150_000
TIMID = "cautious"

_SMALL = 0.02  # points a hand: about a point in five games
_RARE = 0.005  # of hands


def _effect(study: Study, case: str, bidder: str, play: str = PLAY, **options: Any) -> Any:
    saved = study.saved(f"stick-{case}-{bidder}")
    return euchre_sim.effect("stick-the-dealer", strategy=bidder, against=bidder, play=play, **options, **saved)


def section(study: Study) -> Section:
    hands, adapting, checking = map(study.scaled, (HANDS, ADAPTING_HANDS, CHECK_HANDS))
    fixed = {name: _effect(study, "fixed", name, hands=hands) for name in (TIMID, CLUB, "ten-rules", STRONG)}
    adapted = {name: _effect(study, "adapted", name, adapt="both", hands=adapting) for name in (TIMID, CLUB)}
    checks = {name: _effect(study, STRONGEST, name, STRONGEST, hands=checking) for name in (CLUB, STRONGEST)}
    effects = {
        f"`{name}`{note}": effect
        for note, each in (("", fixed), (", once adapted", adapted), (f", with `{STRONGEST}` card play", checks))
        for name, effect in each.items()
    }
    rows = [
        [
            case,
            percent(effect.without_rule.rates.thrown_in),
            signed(effect.without_rule.dealer_net_points),
            signed(effect.change.dealer_net_points),
        ]
        for case, effect in effects.items()
    ]
    link = csv(study, "stick-the-dealer", {case.replace("`", ""): effect.table() for case, effect in effects.items()})
    shorter = {
        name: times(-1, _effect(study, "games", name, games=study.scaled(GAMES)).change.games.hands_per_game)
        for name in (TIMID, CLUB)
    }
    edges = [effect.change.dealer_net_points for effect in effects.values()]
    study.require(all(abs(float(edge)) < _SMALL for edge in edges), "stick the dealer changes little")
    study.require(all(side(each) > 0 for each in shorter.values()), "stick the dealer shortens games")
    study.require(all(side(each[CLUB].change.dealer_net_points) < 0 for each in (fixed, checks)), "it costs dealers")
    thrown_in = (float(effect.without_rule.rates.thrown_in) for effect in (*adapted.values(), checks[STRONGEST]))
    study.require(max(thrown_in) < _RARE, "good bidders throw in almost nothing")
    unsettled = max((gain for each in adapted.values() for gain in each.adapted.further_gain.values()), key=float)
    return Section(
        "What does stick the dealer change?",
        f"Little. Club players throw in {fixed[CLUB].without_rule.rates.thrown_in:.1%} of hands, and playing those out "
        f"costs the dealer's team {times(-1, fixed[CLUB].change.dealer_net_points)} points a hand. Once both teams "
        f"have adapted, the change is {signed(adapted[CLUB].change.dealer_net_points)}: good bidders throw in almost "
        "nothing anyway.",
        [
            table(["Everyone bids as", "Thrown in without it", "The deal is worth", "The rule changes that by"], rows),
            "The deal's worth is the points a hand of the dealer's team. Fixed players bid the same with the rule as "
            "without it. *Adapted* ones have refitted their bidding to each, so they have mended their other faults "
            f"too; one more refit would gain a team at most {unsettled}.",
            _forced(fixed[CLUB]),
            f"The rule also shortens a game to 10, by {shorter[TIMID]} hands among `{TIMID}` players and by "
            f"{shorter[CLUB]} among club players. Fixed tables played {hands:,} hands both ways, adapted ones "
            f"{adapting:,}, and the last two {checking:,}. Table: {link}.",
            "### What a club player should change",
            *_advice(study),
        ],
    )


def _forced(effect: Any) -> str:
    stuck, forced = effect.stuck, effect.forced
    return (
        f"A dealer is *stuck* after any seven passes, which among club players is {percent(stuck.share)} of hands. "
        f"Many would have called anyway, so stuck dealers score {signed(stuck.net_points)} points, and are euchred "
        f"{stuck.euchred:.0%} of the time. Those who are really *forced*, since they pass without the rule, score "
        f"{signed(forced.net_points)}, and are euchred {forced.euchred:.0%} of the time."
    )


def _advice(study: Study) -> list[str]:
    advice = _effect(study, "advice", CLUB, adapt="a", hands=study.scaled(ADVICE_HANDS)).advice
    club = {"strategy": CLUB, "against": CLUB, "play": PLAY, "stick_the_dealer": True}
    rows = []
    for leak in advice:
        hand, cards = leak.example, " ".join(leak.example.hand)
        says = checked(study, cards, hand.upcard, hand.seat, bids=hand.bid != "pass", round=hand.round, **club)
        rows.append([leak.sentence, shown(cards, hand.upcard, hand.round), says, signed(leak.gain)])
    mended = study.duel("stick-easy", EASY, CLUB, HANDS, stick_the_dealer=True)
    study.require(float(mended) > 5 * sum(float(leak.gain) for leak in advice), "the count gains far more")
    return [
        "Turning the card down does not get the dealer out of calling, and that moves a few close bids.",
        table(["The rule to add", "For example", "`hand` says", "Points a hand"], rows, labels=3),
        f"These are all that `effect stick-the-dealer --adapt a` finds for `{CLUB}`. Bidding well matters far more: "
        f"under this rule [the count to carry](crib-sheet.md) beats `{CLUB}` by {mended} points a hand.",
    ]
