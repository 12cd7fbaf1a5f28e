"""How long `hand` takes beside release 1.1.0, and how wide its intervals are; and how long `positions` takes."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.harness import ROUNDS, Figure, Timing, scaled, timed, timed_release
from euchre_sim.analysis.advice.position import Position
from euchre_sim.engine.cards import card_names
from euchre_sim.engine.dealing import deal
from euchre_sim.engine.rng import keys_for
from euchre_sim.engine.rules import Rules
from euchre_sim.players.loading import load_strategy
from euchre_sim.simulation.hand import Hand

STANDARD = ("--strategy", "standard", "--against", "standard", "--play", "standard")
BID = ("JH AH 9H AS TC", "--upcard", "KH", "--seat", 1)
ON_LEAD = ("--upcard", "KH", "--seat", 1, "--bids", "pass,pass,pass,H")
POSITIONS = {
    "a bid": BID,
    "a bid at 0-0": (*BID, "--score", "0-0"),
    "a bid at 9-7": ("AH 9H AS KC TD", "--upcard", "QH", "--seat", 1, "--score", "9-7"),
    "the dealer's last bid": ("JS AS 9S KD TC", "--upcard", "KH", "--seat", 4, "--round", 2),
    "a lead": ("AS QS QD 9H TC", *ON_LEAD),
    "a lead of equal cards": ("AS KS QD 9H TC", *ON_LEAD),
}


def gap_ratio(now: Timing, before: Timing) -> float:
    """The margin of the best choice's lead over the next that is not its equal, beside the release's for the same."""
    ours, theirs = (
        {option["choice"]: option["behind"]["high"] - option["behind"]["value"] for option in each.json["options"]}
        for each in (now, before)
    )
    rival = next(choice for choice, margin in ours.items() if margin and theirs[choice])
    return float(ours[rival] / theirs[rival])


def table_of_positions(rows: int, *, bids_only: bool) -> str:
    """As CSV: one open decision from each of that many deals, a bid, or else any bid, discard or card."""
    lines, seating = ["cards,upcard,seat,bids,discard,played"], [load_strategy("standard")] * 4
    for number in range(rows):
        hand, open_ = Hand.start(deal(keys_for(0, np.array([number])), Rules()), Rules()), []
        while not hand.finished:
            open_ += [hand] if len(hand.legal) > 1 and (hand.decision == "bid" or not bids_only) else []
            hand = hand.after(hand.choice_of(seating))
        position = Position.of(open_[number % len(open_)])
        own_discard = [card for before, card in position.hand.moves if before.decision == "discard" and card != "?"]
        cells = [
            " ".join(card_names(position.cards)),
            position.hand.upcard,
            str(position.seat),
            " ".join(bid for _, bid in position.bids),
            "".join(own_discard),
            " ".join(card for trick in position.tricks for _, card in trick),
        ]
        lines.append(",".join(cells))
    return "\n".join(lines)


def figures(scale: float) -> Iterator[Figure]:
    for name, position in POSITIONS.items():
        rounds = [[time("hand", *position, "--json") for time in (timed_release, timed)] for _ in range(ROUNDS)]
        before, now = rounds[0]
        yield Figure(f"hand, with the club table: {name}", median(new.seconds for _, new in rounds), "s")
        ratio = median(old.seconds / new.seconds for old, new in rounds)
        yield Figure("  speed, in times release 1.1.0's", ratio, "times", at_least=2)
        yield Figure("  the best gap's interval, beside its", gap_ratio(now, before), "times", None, 1.2)
    yield Figure("hand, standard players: a bid", timed("hand", *BID, *STANDARD).seconds, "s", at_most=1.5)

    for kind, bids_only in (("bids", True), ("decisions of any kind", False)):
        with tempfile.TemporaryDirectory() as folder:
            table, rows = Path(folder, "positions.csv"), scaled(500, scale)
            table.write_text(table_of_positions(rows, bids_only=bids_only))
            timing = timed("positions", table, *STANDARD, "--no-save", "--json")
        nets = [option["net_points"] for row in timing.json["positions"] for option in row["options"]]
        yield Figure(f"positions, standard players: {rows} {kind}", timing.seconds, "s", at_most=15)
        yield Figure("  rows refused", sum(bool(row["error"]) for row in timing.json["positions"]), "", at_most=0)
        yield Figure("  widest interval, ±", max(net["high"] - net["value"] for net in nets), "points", at_most=0.05)
