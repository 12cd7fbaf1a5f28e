"""Is the lore right? Each saying is given to a whole team, and denied to another."""

import json
import re
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import polars as pl

import euchre_sim
from euchre_sim import Estimate
from results.study.examples import checked, shown
from results.study.sayings import DONATE, SAYINGS, Case
from results.study.setting import CLUB, PLAY, SEED, STRONG, STRONGEST, Study
from results.study.writing import csv, listed, page, signed, table, times


class Table(NamedTuple):
    bidder: str
    play: str
    hands: Mapping[str, int]  # by the kind of line; a lead comes up less often than a bid
    games: int


TABLES = {
    "club": Table(CLUB, PLAY, {"bids": 2_000_000, "leads": 4_000_000}, 1_000_000),
    "strong": Table(STRONG, PLAY, {"bids": 2_000_000, "leads": 4_000_000}, 200_000),
    f"`{STRONGEST}`": Table(STRONGEST, STRONGEST, {"bids": 160_000, "leads": 320_000}, 40_000),
}
CASES = [(saying, case) for saying, cases in SAYINGS.items() for case in cases]
DONATION = "9S TS QC 9D TC", "KH"


def as_toml(base: str, key: str, lines: list[str]) -> str:
    return f'base = "{base}"\n{key} = {json.dumps(lines)}\n'


def gain(study: Study, saying: str, case: Case, at: Table) -> Estimate:
    """Of following it: points in 100 hands, or for a donation, wins in 100 games from 9-6."""
    name = re.sub(r"\W+", "-", f"lore {saying} {case.when} {at.bidder} {at.play}".lower())
    follow, refuse = (study.path(f"runs/study/{team}.toml") for team in ("follow", "refuse"))
    follow.write_text(as_toml(at.bidder, case.key, case.follow), "utf-8")
    refuse.write_text(as_toml(at.bidder, case.key, case.refuse), "utf-8")
    if saying != DONATE:
        return times(100, study.duel(name, follow, refuse, at.hands[case.key], at.play))
    # The two teams cannot both lead 9-6, so each plays the same deals against the same opponents.
    games, saved = study.scaled(at.games), study.saved(name)
    effect = euchre_sim.effect(
        f"against={follow}", strategy=at.bidder, against=refuse, play=at.play, games=games, score="6-9", **saved
    )
    return times(-100, effect["change"]["games"]["win_rate"])


def verdict(gains: Mapping[str, Estimate], rows: int) -> str:
    """It is plain if two tables agree and none clearly disagrees. Otherwise it names the tables."""
    errors = NormalDist().inv_cdf(1 - 0.025 / rows)  # Bonferroni's correction
    clear = {name: float(each) for name, each in gains.items() if abs(float(each)) > errors * each.standard_error}
    sides = {"right": [name for name in clear if clear[name] > 0], "wrong": [name for name in clear if clear[name] < 0]}
    found = {word: names for word, names in sides.items() if names}
    if len(found) == 1 and len(clear) >= 2:
        return next(iter(found))
    return "; ".join(f"{word} at {listed(names)}" for word, names in found.items()) or "too close to call"


def tested(
    study: Study, cases: Sequence[tuple[str, Case]], tables: Mapping[str, Table]
) -> tuple[list[list[str]], list[list[str]], list[dict[str, Any]]]:
    """Each case at each table, as rows: of its verdict and figures, of its lines, and for the CSV file."""
    results, lines, records = [], [], []
    for index, (saying, case) in enumerate(cases):
        gains = {name: gain(study, saying, case, at) for name, at in tables.items()}
        label = ["" if index and cases[index - 1][0] == saying else f"**{saying}**", case.when]
        figures = (signed(each) + " †" * (saying == DONATE) for each in gains.values())
        results.append([*label, verdict(gains, len(cases)), *figures])
        lines.append([*label, *("<br>".join(f"`{line}`" for line in team) for team in (case.follow, case.refuse))])
        records += [{"saying": saying, "when": case.when, "table": at.strip("`"), **vars(gains[at])} for at in gains]
    return results, lines, records


def write(study: Study) -> None:
    results, lines, records = tested(study, CASES, TABLES)
    strong, check = list(TABLES.values())[1:]
    sample = SAYINGS["Call next from seat 1"][0]
    page(
        study,
        "lore.md",
        "# Is the lore right?",
        "Each saying is given to both players of one team, and denied to both players of another. In all else the "
        "teams are alike, and they play the same cards in turn. The figures are the points that following it gains "
        "in 100 hands, so a saying that seldom comes up gains little, however right it is.",
        f"At the **club** table everyone bids as `{CLUB}`, and at the **strong** one as `{STRONG}`, both with `{PLAY}` "
        f"card play. At the last, `{STRONGEST}` does the bidding and plays the cards.",
        table(["Saying", "", "Verdict", "Club", "Strong", f"`{STRONGEST}`"], results, labels=3),
        "† Wins in 100 games that stand at 9-6, with either team to deal. To donate is to order up from seat 1 and "
        "risk a euchre, so that the dealer cannot win with a loner. For example, holding "
        f"{shown(*DONATION)}, `hand --score 9-6` says {checked(study, *DONATION, 1, bids=True, score='9-6')}, "
        "over a pass.",
        "A verdict is plain when two tables clearly agree and none clearly disagrees, allowing for the number of "
        "rows. A row is an average over its hands, and the leads are the first of the hand. "
        "[The lore of card play](card-play.md) has its own page. "
        f"Table: {csv(study, 'lore', pl.DataFrame(records).rename({'value': 'gain'}))}.",
        "## Try it yourself",
        "Put each team's [lines](../docs/rules-in-words.md) in a file, under `bids` or, for a lead, `leads`. "
        "Where they are silent, the base decides. This is the strong table's test of next with two trumps:",
        "```toml\n"
        f"# follow.toml\n{as_toml(STRONG, 'bids', sample.follow)}```\n\n```toml\n"
        f"# refuse.toml\n{as_toml(STRONG, 'bids', sample.refuse)}```",
        "```sh\n"
        f"euchre-sim compare follow.toml refuse.toml --play {PLAY} --hands {strong.hands['bids']} --seed {SEED}\n"
        "# For a donation. Team a is the one that trails, so its loss is the gain.\n"
        f"euchre-sim effect against=follow.toml --strategy {STRONG} --against refuse.toml --score 6-9 --play {PLAY} "
        f"--games {strong.games} --seed {SEED}\n```",
        f"A lead is tried on {strong.hands['leads']:,} hands. The last table plays {check.hands['bids']:,} for a bid, "
        f"{check.hands['leads']:,} for a lead and {check.games:,} games, and the club table "
        f"{TABLES['club'].games:,} games.",
        table(["Saying", "", "The team that follows it", "The team that does not"], lines, labels=4),
    )
