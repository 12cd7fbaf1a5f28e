"""Facts, conditions and lines, as users meet them: in reports, exports, estimates and advice."""

import re
from pathlib import Path

import polars as pl
import pytest

import euchre_sim
from euchre_sim.players.facts import CARD_FACTS, FACTS
from tests.support import plain_facts

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "facts.md").read_text("utf-8")
POINTS = pl.col("points_a")


@pytest.fixture(scope="module")
def run():
    return euchre_sim.run("cautious", "standard", hands=3000, jobs=1)


@pytest.fixture(scope="module")
def games():
    teams = "fitz:play=random", "standard:trump.right=200"
    return euchre_sim.run(*teams, games=60, benny=True, go_under=True, jobs=1)


def test_the_page_and_the_command_list_every_fact():
    assert [fact.name for fact in euchre_sim.strategies().facts] == list(FACTS)
    assert [name for name in FACTS if f"`{name}`" not in PAGE.partition("## Conditions")[0]] == []


def test_the_columns_are_the_makers_facts_at_the_first_lead(games):
    rows = games.scan_hands(facts=True).drop_nulls("maker").collect()
    for row in rows.to_dicts():
        seat, dealt = row["maker"], set(row[f"seat{row['maker']}"].split())
        if row["farmer"] == seat:
            dealt ^= {*row["farmer_gave"].split(), *row["farmer_took"].split()}
        held = (dealt | {row["upcard"]}) - {row["discard"]} if (seat, row["round"]) == (4, 1) else dealt
        score = (row["score_a"], row["score_b"])[:: 1 if row["maker_team"] == "a" else -1]
        expected = plain_facts.facts(dealt, held, row["trump"], row["upcard"], seat, row["round"], score)
        expected |= plain_facts.after_bidding(seat, seat, row["alone"])
        assert {name: row[name] for name in expected} == expected
    counts = rows.filter("right").partition_by("maker_team", as_dict=True)
    assert counts["a",]["count"].max() < 150 < counts["b",]["count"].min()  # each by its own strategy


@pytest.mark.parametrize("amount", [{"hands": 400}, {"games": 40}])
def test_a_partner_counts_by_its_own_strategy(amount):
    run = euchre_sim.run("never", partner="standard:trump.right=200", jobs=1, **amount)
    counts = run.scan_hands(facts=True).filter("right", maker_team="a").collect()["count"]
    assert counts.min() > 150 > run.estimate("count", "right and maker_team = b").high


@pytest.mark.parametrize(
    ("where", "same"),
    [
        ("trump >= 3 and trump = hearts", (pl.col("trumps") >= 3) & (pl.col("trump") == "H")),
        ("upcard = 10h or upcard = jack", pl.col("upcard").str.contains("TH|J")),
        ("not trumps = 3", pl.col("trumps") != 3),
        ("outcome = thrown in or maker_team = dealer_team", ~pl.col("maker").is_in([1, 3]).fill_null(False)),
        ("points_a - points_b = -2 and not us = 9", POINTS - pl.col("points_b") == -2),
    ],
)
def test_an_export_has_just_the_hands_that_fit(cli, run, where, same):
    expected = run.scan_hands().filter(same).collect()
    assert cli("export", run.folder, "some.parquet", "--where", where, "--first", 2, "--hands", 900).code == 0
    assert pl.read_parquet("some.parquet").equals(expected[2:902])
    assert len(expected) > 50


def test_a_report_splits_the_makers_that_fit(cli, run):
    cli("export", run.folder, "all.csv", "--facts")
    fitting = pl.read_csv("all.csv").filter(pl.col("trumps") == 3, pl.col("top_trumps") == 1)
    expected = fitting.group_by("aces", "right").agg(pl.len(), (pl.col("outcome") == "euchred").mean())
    where = "trumps = 3 and top_trumps = 1"
    found = cli("report", run.folder, "--where", where, "--by", "aces,right", "--json").json
    rows = [(row["aces"], row["right"], row["hands"], pytest.approx(row["euchred"]["value"])) for row in found["rows"]]
    assert (found["where"], rows) == (where, expected.sort("aces", "right").rows())
    (whole,) = euchre_sim.report(run.folder, where=where).rows
    assert whole["hands"] == len(fitting)
    assert whole["euchred"].value == pytest.approx(run.estimate("outcome = euchred", where).value)
    assert run.estimate_by("seat", "aces")["mean"].equals(run.estimate_by("maker", "aces")["mean"])


@pytest.mark.parametrize("command", [["report"], ["export", "some.csv"]])
@pytest.mark.parametrize(
    ("where", "words"),
    [
        ("alone and bowers = 3", "No hand can fit"),
        ("points_a = 3", "fits 'points_a = 3'"),
        ("outcom = made", "'outcome'?"),
    ],
)
def test_a_condition_that_nothing_fits_says_so(cli, run, command, where, words):
    finished = cli(command[0], run.folder, *command[1:], "--where", where)
    assert (finished.code, words in " ".join(finished.err.split())) == (2, True)
    assert not Path("some.csv").exists()


@pytest.mark.parametrize("place", ["value", "where", "by"])
@pytest.mark.parametrize(
    "beyond",
    [
        POINTS.mean().over("upcard"),
        POINTS - POINTS.max(),
        POINTS.shift(),
        POINTS.rank(),
        POINTS.cum_sum(),
        POINTS.rolling_mean(3),
        POINTS.reverse(),
        pl.col("maker").fill_null(strategy="forward"),
        pl.col("maker").drop_nulls(),
        pl.int_range(pl.len()),
    ],
    ids=str,
)
def test_what_looks_beyond_one_hand_is_refused(run, place, beyond):
    asked = {"by": "alone", "value": "points_a", "where": None} | {
        place: beyond.abs() > 1.5 if place == "where" else beyond
    }
    with pytest.raises(euchre_sim.InputError, match="beyond one hand"):
        run.estimate_by(**asked)


def test_windows_within_one_hand_work(run, games):
    for saved, hand in ((run, ["hand"]), (games, ["game", "hand"])):
        trumps_so_far = pl.col("is_trump").cum_sum().over(hand)
        expected = saved.scan_cards().filter(pl.col("led").shift().over(hand)).collect()
        assert saved.estimate_by("trick", "won", pl.col("led").shift().over(hand), per="card")["rows"].sum() == len(
            expected
        )
        mean = saved.scan_cards().select(trumps_so_far.mean()).collect().item()
        assert saved.estimate(trumps_so_far, per="card").value == pytest.approx(mean)
    with pytest.raises(euchre_sim.InputError, match="in games"):
        games.estimate(POINTS.mean().over("hand"))


def test_the_duckdb_recipe_gives_the_exported_columns_and_the_true_euchre_rate(run):
    duckdb = pytest.importorskip("duckdb")
    (recipe,) = re.findall(r"```sql\n(.*?)```", (DOCS / "saved-folders.md").read_text("utf-8"), re.DOTALL)
    with duckdb.connect() as database:
        (rate,) = database.execute(recipe.replace("DIR", run.folder.as_posix())).fetchone()
        rows = database.execute("FROM hands ORDER BY hand").fetchall()
        columns = [column[0] for column in database.description]
    assert rate == pytest.approx(run.rates["euchred"].value)
    assert run.rates["thrown_in"].value > 0.05
    assert rows == run.scan_hands().select(columns).collect().rows()


def test_the_pages_own_rule_plays_as_it_says_and_advice_names_the_line(cli):
    page = (DOCS / "rules-in-words.md").read_text("utf-8")
    Path("mine.txt").write_text(re.findall(r"```text\n(.*?)```", page, re.DOTALL)[0])
    finished = cli("run", "--strategy", "mine.txt", "--against", "mine.txt", "--hands", 3000, "--out", "mine")
    assert (finished.code, finished.err) == (0, "Saved in mine\n")
    makers = euchre_sim.load("mine").scan_hands(facts=True).drop_nulls("maker").collect()
    assert set(makers.filter("alone")["bowers"]) == {2}
    assert set(makers.filter(round=2, alone=False).select("seat", "call").rows()) == {(1, "next")}
    assert set(makers.filter(round=1, upcard_rank="J")["seat"]) == {1, 2, 4}
    asked = "hand", "JD AH KH AS 9C", "--upcard", "JH", "--strategy", "mine.txt", "--hands", 2, "--play", "standard"
    asked += "--against", "standard"
    assert cli(*asked, "--seat", 1, "--json").json["line"] == "order if trumps >= 3 and aces >= 1"
    assert 'would pass, by its line "pass if round = 1' in " ".join(cli(*asked, "--seat", 3).out.split())


@pytest.mark.filterwarnings("ignore:.*never acts")
@pytest.mark.parametrize("base", ["", 'base = "fitz"', 'base = "never"'])
def test_printed_lines_load_as_they_stand_and_idle_ones_are_warned_of(cli, base):
    Path("mine.toml").write_text(f'{base}\nbids = ["order if right", "order if bowers = 2"]\nleads = ["ace"]')
    printed = cli("strategies", "mine.toml")
    Path("copy.toml").write_text(printed.out)
    assert (
        euchre_sim.strategies("copy.toml")._strategy.definition
        == euchre_sim.strategies("mine.toml")._strategy.definition
    )
    for said in (printed.err, cli("run", "--strategy", "mine.toml", "--hands", 2).err):
        assert "'order if bowers = 2' never acts in mine.toml" in " ".join(said.split())


def test_a_run_has_no_facts_of_the_card_play(run):
    assert CARD_FACTS.keys().isdisjoint(run.scan_hands(facts=True).collect_schema())
    for question in ({"by": "place"}, {"by": "aces", "where": "trumps_out = 2"}):
        with pytest.raises(euchre_sim.InputError, match="changes from card to card"):
            run.by(question.pop("by"), **question)
