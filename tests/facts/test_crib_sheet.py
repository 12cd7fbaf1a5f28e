import itertools
import re
import string
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import euchre_sim
from euchre_sim.display import crib_sheet
from euchre_sim.display.languages import LANGUAGES
from euchre_sim.engine.rules import Rules
from euchre_sim.formats.conditions import Condition, Kind
from euchre_sim.formats.messages import Messages
from euchre_sim.players.facts import FACTS, HAND_FACTS, Fact, condition_at
from euchre_sim.players.lines.text import BIDS, LEADS, lines_as_toml, parse_line
from euchre_sim.players.sentences.simplify import OneOf, Several, domains_at, simplified
from euchre_sim.players.sentences.writing import PHRASES, sentence
from tests.support.browser import fits_a_phone, opened

QUICK = ("--play", "standard", "--hands", 2000, "--jobs", 1, "--lang", "en")
MINE = ["alone if bowers = 2 and trumps + aces >= 4", "order if trumps >= 3", "call next if seat = 1 and trumps >= 2"]


def said(text, lang="en", **rules):
    return str(sentence(parse_line("lead" if text.split()[0] in LEADS else "bid", text), Rules(**rules), lang))


def written(name="mine.toml", bids=MINE, **more):
    Path(name).write_text(lines_as_toml(bids, **more), "utf-8")
    return name


def pages(file):
    return int(re.search(rb"/Count (\d+)", Path(file).read_bytes())[1])


@pytest.mark.parametrize(
    ("line", "english"),
    [
        (MINE[0], "Go alone with both bowers and at least 4 cards that are trumps or side aces."),
        ("order if seat in (1, 3) and trumps > 2", "In seat 1 or 3, order it up with at least 3 trumps."),
        (
            "order if dealer and right and not left",
            "As dealer, pick it up with the right bower but without the left bower.",
        ),
        (
            "call next if other_jacks = 0 and 2 <= trumps <= 3",
            "Call next with 2 or 3 trumps and no jack of the other colour.",
        ),
        (
            "bid if aces + right + trumps >= 5",
            "Make it trump when your trumps (the right counts twice) plus your side aces come to 5 or more.",
        ),
        ("call if trumps + voids >= 4", "In round 2, call a suit when your trumps plus your voids come to 4 or more."),
        ("pass if not (upcard = J or upcard = A)", "Pass when the upcard is not a jack or an ace."),
        (
            "pass if us >= 9 and not count >= 20.5",
            "Pass when your score is 9 or more and your point count is less than 20.5.",
        ),
        ("bid if us - them > 2", "Make it trump when your score minus their score is 3 or more."),
        (
            "alone if voids = 2 and (right or left)",
            "Go alone with exactly 2 voids, but only with the right bower or with the left bower.",
        ),
        (
            "alone if trumps = 5 or right and left",
            "Go alone with exactly 5 trumps, or with the right bower and the left bower.",
        ),
        ("pass if seat = 3", "In seat 3, pass with any hand."),
        ("bid if dealer and seat = 1", "No hand fits the line “bid if dealer and seat = 1”."),
        ("ace if role = defender and alone", "On the first lead, against a loner, lead a side ace."),
    ],
)
def test_lines_read_as_english(line, english):
    assert said(line) == english


@pytest.mark.parametrize(
    ("line", "spanish"),
    [
        ("order if dealer and bowers = 2", "Como repartidor, recógela con las dos jotas mayores."),
        (
            "call if right and aces = 0 and voids = 0",
            "En la segunda ronda, canta un palo con la Jota derecha y sin ases laterales ni fallos.",
        ),
        (
            "pass if them in (7, 8) and count < 9.5",
            "Pasa si la puntuación rival es 7 u 8 y el valor de tu mano es menos de 9,5.",
        ),
    ],
)
def test_lines_read_as_spanish(line, spanish):
    assert said(line, "es") == spanish


def test_benny_is_named_only_where_it_is_played():
    assert said("pass if upcard > K") == "Pass when the upcard is an ace."
    assert said("pass if upcard > K", benny=True) == "Pass when the upcard is an ace or Benny."


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_fact_and_action_has_words_of_its_own(lang):
    tests = {bool: ("{}", "not {}"), int: ("{} = 1", "{} = 2", "{} + trumps > 3"), float: ("{} > 1", "{} >= 1")}
    lines = [*BIDS, *(f"{bid} alone" for bid in BIDS[1:]), *LEADS]
    for name, fact in HAND_FACTS.items():
        forms = [f"{{}} = {word}" for word in fact.kind.words] or tests[fact.kind.type]
        lines += [f"ace if {form.format(name)}" for form in forms]
    sentences = {said(line, lang, benny=True) for line in lines}
    assert len(sentences) == len(lines)
    assert not [each for each in sentences if re.search("[_{}“«]|  | [.,]", each)]


def test_the_languages_have_the_same_messages():
    def blanks(lang):
        messages = {
            key: text
            for key, text in Messages(lang, PHRASES, Path(crib_sheet.__file__).parent).items()
            if not key.startswith(("rule.", "round.v"))
        }
        nouns = {None, "one", "many"}
        return {key: {part[1] for part in string.Formatter().parse(text)} - nouns for key, text in messages.items()}

    assert blanks("en") == blanks("es")


ATOMS = ["right", "dealer", "seat in (1, 4)", "seat < 3", "trumps > 2", "trumps != 4", "trumps <= 1.5", "upcard >= Q"]
ATOMS += ["us in (0, 2)", "us > 1", "trumps + right < 3", "us - trumps > 0.5", "right + right = 2", "1 > 2"]
CONDITIONS = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: (
        inner.map("not ({})".format) | st.builds("({}) {} ({})".format, inner, st.sampled_from(["and", "or"]), inner)
    ),
    max_leaves=6,
)
COLUMNS = np.array(list(itertools.product((0, 1), range(1, 5), range(6), range(6), range(4)))).T
TABLE = dict(zip(("right", "seat", "trumps", "upcard_rank", "us"), COLUMNS, strict=True))
TABLE |= {"right": TABLE["right"] == 1, "dealer": TABLE["seat"] == 4}


def holds(plain):
    if isinstance(plain, Several):
        each = [np.full(COLUMNS.shape[1], plain.every), *map(holds, plain.parts)]
        return np.all(each, axis=0) if plain.every else np.any(each, axis=0)
    if isinstance(plain, OneOf):
        return np.array([FACTS[plain.name].shown(code) in plain.values for code in TABLE[plain.name]])
    return Condition("", plain, tuple((name, FACTS[name].kind) for name in TABLE)).holds(TABLE.get)


@settings(max_examples=80)
@given(CONDITIONS)
def test_putting_a_condition_plainly_never_changes_its_meaning(text):
    condition = condition_at("bid", text)
    assert (holds(simplified(condition.tree, domains_at("bid", Rules()))) == condition.holds(TABLE.get)).all()
    assert all(said(f"bid if {text}", lang).endswith(".") for lang in LANGUAGES)


def test_a_fact_that_no_catalogue_knows_still_prints(cli, monkeypatch):
    monkeypatch.setitem(FACTS, "long_suit", Fact("The longest suit's length", Kind(int), FACTS["trumps"].of))
    monkeypatch.setitem(FACTS, "lucky", Fact("Whether it feels right", Kind(bool), FACTS["right"].of))
    out = cli("strategies", written(bids=["bid if long_suit > 2 and not lucky"]), "--card", "new.md", *QUICK).out
    assert "Make it trump when “long suit” is 3 or more and “lucky” is false." in out
    assert "“long suit”: The longest suit's length." in out


def test_the_cost_is_what_a_run_finds_with_equal_card_play(cli):
    card = cli("strategies", written(play="beginner"), "--card", "a.md", *QUICK, "--seed", 4, "--benny", "--json").json
    against = f"{card['teams']['b']['strategy']}:play=beginner"
    run = euchre_sim.run("mine.toml", against, hands=2000, seed=4, benny=True, jobs=1, no_save=True)
    assert card["cost"] == pytest.approx(vars(-run.net_points))
    assert [each["line"] for each in card["lines"]] == MINE
    page = Path("a.md").read_text("utf-8")
    assert f"lose {-run.net_points} points a hand" in page
    assert "2,000 simulated hands on duplicate deals, with beginner card play on both sides; Benny; seed 4." in page
    assert "If no line fits, **pass**." in page


def test_it_tells_what_the_base_the_rules_and_the_score_do(cli):
    mine = written(bids=["pass if them = 9"], leads=["top_trump if role = partner"], base="fitz")
    cli("strategies", mine, "--card", "a.md", *QUICK, "--lang", "es", "--stick-the-dealer")
    page = Path("a.md").read_text("utf-8")
    for words in (
        "**canta como de costumbre**",
        "los de fitz",
        "El repartidor obligado",
        "sin marcador",
        "**sal de tu",
    ):
        assert words in page


def test_a_name_stays_text(cli, tmp_path):
    name = written("<img src=x onerror=alert(1)> *$x^$* [a](b).toml")
    assert [cli("strategies", name, "--card", f"a.{kind}", *QUICK).code for kind in ("md", "pdf", "html")] == [0] * 3
    assert Path("a.md").read_text("utf-8").startswith(r"# Euchre crib sheet: \<img src=x onerror=alert(1)\> \*\$x^")
    with opened(tmp_path / "a.html") as page:
        assert page.inner_text("h1").endswith(name.removesuffix(".toml"))
        assert page.locator("li").all_inner_texts() == [said(line) for line in MINE]
        assert fits_a_phone(page)


@pytest.mark.parametrize(("count", "fits"), [(60, True), (120, False)])
def test_a_long_list_shrinks_to_one_page_until_it_could_not_be_read(cli, count, fits):
    mine = written(bids=[f"bid if count >= {45 - number / 4}" for number in range(count)])
    finished = cli("strategies", mine, "--card", "a.pdf", *QUICK)
    assert (pages("a.pdf") == 1, "too many to read on one page" not in finished.err) == (fits, fits)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("standard --card a.pdf", "standard has no rules in words"),
        ("--card a.pdf", "Name the strategy"),
        ("mine.toml --card a.docx", ".pdf or .html"),
        ("mine.toml --card a.pdf --lang fr", "language"),
        ("mine.toml --card a.pdf --hands 2", "--hands must be"),
        ("mine.toml --lang es", "Add --card"),
    ],
)
def test_wrong_requests_are_refused(cli, arguments, message):
    written()
    finished = cli("strategies", *arguments.split())
    assert (finished.code, message in finished.err, list(Path().glob("a.*"))) == (2, True, [])
