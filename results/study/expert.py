"""What the expert says of the point counts, of the study's findings and of the lore."""

import functools

import numpy as np

import euchre_sim
from euchre_sim.analysis.experiments.axes import settings_of
from euchre_sim.display.wording import number, percent, points
from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.bits import Bits
from euchre_sim.engine.choices import PASS, Decision
from euchre_sim.engine.seats import SEATS
from euchre_sim.engine.views import BidView
from euchre_sim.players.catalogue import PRESETS
from euchre_sim.players.loading import load_strategy
from euchre_sim.stats.estimates import Estimate
from results.study import habits, lore
from results.study.two_bids import Pairing, Question, findings
from results.study.writing import Section, Study, table

HANDS, GAMES = 1_000_000, 60_000
PLAYERS = ("standard", "expert")

_BELOW, _ABOVE = 9, 5  # counts tried either side of a seat's own threshold


def write(study: Study) -> None:
    ranking, best_count = _ranking(study)
    sections = [
        ranking,
        _given_away(study, best_count),
        _thresholds(study),
        _stick_the_dealer(study),
        lore.section(study),
        habits.section(study),
    ]
    study.page(
        "expert.md",
        "# What the expert does differently",
        "The [expert](../docs/expert.md) learned to bid and play by playing itself. Here it checks "
        "[the study](README.md), whose players follow rules.",
        *(text for section in sections for text in (f"## {section.question}", section.answer, *section.paragraphs)),
    )


def _ranking(study: Study) -> tuple[Section, str]:
    shared = {"jobs": study.jobs, "no_save": True}
    hands, games = study.scaled(HANDS), study.scaled(GAMES)
    result = euchre_sim.compare(["expert", *PRESETS], play="expert", hands=hands, **shared)
    leads = {pair["b"]: pair["net_points"] for pair in result.pairs if pair["a"] == "expert"}
    closest = min(leads, key=lambda name: leads[name].value)
    rows = [
        [
            f"`{row['strategy']}`",
            points(row["net_points"]),
            points(-leads[row["strategy"]]) if row["strategy"] in leads else "",
            *(f"{row[key].value:.0%}" for key in ("calls", "euchred", "alone")),
        ]
        for row in result.ranking
    ]
    cards = euchre_sim.run("standard:play=expert", "standard", hands=hands, **shared).net_points
    wins = [
        euchre_sim.run("expert", rival, games=games, **shared).games["win_rate"]
        for rival in ("standard", "expert:score=false")
    ]
    answer = (
        f"With expert card play for all, `{result.best}` is first. The point count that comes closest to the expert "
        f"is `{closest}`, {number(leads[closest])} points a hand behind."
    )
    paragraphs = [
        study.figure("expert-ranking", result.plot()),
        table(["Bidder", "Against all the others", "Against the expert", "Calls", "Euchred", "Alone"], rows),
        f"With equal bidding, its card play gains {number(cards)} points a hand on `standard`'s. It wins "
        f"{percent(wins[0])} of games against `standard`, and {percent(wins[1])} against itself blind to the score.",
        f"Each pair played {hands:,} hands, and each match {games:,} games. "
        f"Table: {study.csv('expert-pairs', result.table('pairs'))}.",
    ]
    return Section("Who is best now?", answer, paragraphs), closest


def _disagreement(name: str, view: BidView, experts: Bits) -> Pairing:
    counts = load_strategy(name).policies[Decision.BID](view)
    kinds = {
        "Passes a hand worth a bid": (counts == PASS) & (experts != PASS),
        "Bids a hand worth a pass": (counts != PASS) & (experts == PASS),
        "Wrong suit, or wrong about going alone": (counts != experts) & ((counts | experts) & PASS == 0),
    }
    return Pairing(experts, counts, kinds)


def _given_away(study: Study, name: str) -> Section:
    questions = [Question(turn.round, turn.seat, functools.partial(_disagreement, name)) for turn in BID_TURNS]
    found = findings(study, questions, HANDS)
    # A team sits in a given seat on half the deals.
    losses = {
        f"round {turn.round}, seat {turn.seat}": {kind: _times(500, each.gain_a_deal) for kind, each in kinds.items()}
        for turn, kinds in zip(BID_TURNS, found, strict=True)
    }
    turn, kind = max(
        ((turn, kind) for turn in losses for kind in losses[turn]), key=lambda at: losses[at[0]][at[1]].value
    )
    rows = [[turn.capitalize(), *map(number, kinds.values())] for turn, kinds in losses.items()]
    return Section(
        f"Where does `{name}` give points away?",
        f"Its largest leak is in {turn} ({kind.lower()}): {number(losses[turn][kind])} points in a thousand hands.",
        [
            table(["Points lost in 1,000 hands", *found[0]], rows),
            f"At a table of experts, one turn at a time takes `{name}`'s bid, on {study.scaled(HANDS):,} deals.",
        ],
    )


def _times(factor: float, estimate: Estimate) -> Estimate:
    return Estimate(*np.multiply(factor, list(vars(estimate).values())).tolist())


def _thresholds(study: Study) -> Section:
    own, rows, costs, moves = settings_of(load_strategy("standard")), [], [], []
    for seat in SEATS:
        key = f"order.seat{seat}"
        values = range(int(own[key]) - _BELOW, int(own[key]) + _ABOVE + 1)
        by_rule, by_expert = sweeps = [
            euchre_sim.sweep(key, values=values, play=play, hands=study.scaled(HANDS), jobs=study.jobs, no_save=True)
            for play in PLAYERS
        ]
        costs.append(next(point["behind_best"] for point in by_expert.points if point["setting"] == by_rule.best))
        moves.append(abs(by_rule.best - by_expert.best))
        best = [f"{each.best} ({min(each.as_good_as_best)} to {max(each.as_good_as_best)})" for each in sweeps]
        rows.append([f"Seat {seat}", *best, number(costs[-1])])
    return Section(
        "Do the order-up thresholds hold?",
        f"Under expert card play the best count moves by at most {max(moves)}. Keeping the count that suits standard "
        f"play costs at most {number(max(costs, key=lambda cost: cost.value))} points a hand in any one seat.",
        [
            table(["Best `standard` count", "Standard play", "Expert play", "Cost of not moving"], rows),
            f"Brackets hold the counts that cannot be told from the best, over {study.scaled(HANDS):,} hands each.",
        ],
    )


def _stick_the_dealer(study: Study) -> Section:
    hands = study.scaled(HANDS // 2)
    effects = {
        (name, play): euchre_sim.effect(
            "stick-the-dealer", strategy=name, against=name, play=play, hands=hands, jobs=study.jobs, no_save=True
        )
        for name in ("cautious", "standard", "expert")
        for play in PLAYERS
    }
    edges = {case: effect.change["dealer_net_points"] for case, effect in effects.items()}
    names = list(dict.fromkeys(name for name, _ in effects))
    rows = [
        [
            f"`{name}`",
            percent(effects[name, "expert"].without_rule["rates"]["thrown_in"]),
            *(points(edges[name, play]) for play in PLAYERS),
        ]
        for name in names
    ]
    same = sum(edges[name, "standard"].side_of(0) == edges[name, "expert"].side_of(0) for name in names)
    return Section(
        "Does the finding on stick the dealer hold?",
        f"The verdict is the same under both card players for {same} of these {len(names)} bidders. Among experts, "
        f"the rule moves the dealer's edge by {points(edges['expert', 'expert'])} points a hand.",
        [
            table(["Everyone bids as", "Thrown in without it", "Dealer's edge, standard play", "Expert play"], rows),
            f"The last two columns are the change that the rule makes, over {hands:,} hands both ways.",
        ],
    )
