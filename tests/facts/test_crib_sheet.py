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
from euchre_sim.engine.rules import Rules
from euchre_sim.formats.conditions import Condition, Kind
from euchre_sim.formats.messages import LANGUAGES, Messages
from euchre_sim.players.card_kinds import CARD_KINDS
from euchre_sim.players.facts import FACTS, Fact, condition_at
from euchre_sim.players.lines.text import BIDS, lines_as_toml, parse_line, parse_lines
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.sentences.simplify import OneOf, Several, domains_at, simplified
from euchre_sim.players.sentences.writing import PHRASES, in_words, sentence
from tests.support.browser import fits_a_phone, opened

QUICK = ("--play", "standard", "--hands", 2000, "--jobs", 1, "--lang", "en")
MINE = ["alone if bowers = 2 and trumps + aces >= 4", "order if trumps >= 3", "call next if seat = 1 and trumps >= 2"]


def said(text, lang="en", **rules):
    return str(sentence(parse_line("play" if text.split()[0] in CARD_KINDS else "bid", text), Rules(**rules), lang))


def written(name="mine.toml", bids=MINE, leads=(), plays=(), **more):
    lists = {moment: lines for moment, lines in {"bid": bids, "lead": leads, "play": plays}.items() if lines}
    Path(name).write_text(lines_as_toml(lists, **more), "utf-8")
    return name


def pages(file):
    return int(re.search(rb"/Count (\d+)", Path(file).read_bytes())[1])


@pytest.mark.parametrize(
    ("line", "english"),
    [
        (MINE[0], "Go alone with both bowers when your trumps plus your side aces come to 4 or more."),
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
        ("ace if place = 1 and role = defender and alone", "Against a loner, lead a side ace."),
        (
            "lowest if boss_winning and partner_winning",
            "Play your lowest card when your partner is winning with a boss.",
        ),
        ("cheapest_winner if place = 4", "Playing last, beat the best card as cheaply as you can."),
        (
            "boss if place = 1 and trumps >= 2 and trumps_out <= 3",
            "Lead a side boss when there are at most 3 trumps still out and you hold at least 2 trumps.",
        ),
        (
            "lowest if not can_follow and not can_win",
            "Play your lowest card on lead, or when you cannot follow suit and you cannot beat the best card.",
        ),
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
    lines = [*BIDS, *(f"{bid} alone" for bid in BIDS[1:]), *CARD_KINDS]
    for name, fact in FACTS.items():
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
            if not key.startswith(("rule.", "round.v", "both.role.maker", "trumps_out.0_", "trumps_out.1"))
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


@settings(max_examples=40)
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


def test_card_rules_are_charged_for_themselves_alone(cli):
    card = cli(
        "strategies", written(bids=[], leads=["low_side"], base="never"), "--card", "a.md", *QUICK, "--json"
    ).json
    assert (card["cost"]["value"], card["card_cost"]["value"]) == (0, 0)  # nobody bids, so no card is played
    card = cli("strategies", written(bids=[], leads=["low_side"], base="cautious"), "--card", "a.md", *QUICK, "--json")
    run = euchre_sim.run("mine.toml", "cautious", hands=2000, jobs=1, no_save=True)
    assert card.json["cost"] == pytest.approx(vars(-run.net_points))


def test_card_rules_are_grouped_and_a_beginners_habits_complete_them(cli):
    plays = ["boss if place = 1", "lowest if partner_winning", "low_trump if trumps >= 3"]
    card = cli(
        "strategies", written(bids=[], plays=plays, base="easy", play="beginner"), "--card", "a.md", *QUICK, "--json"
    )
    sections = dict(part.split("\n", 1) for part in Path("a.md").read_text("utf-8").split("## ")[1:])
    assert re.findall(r"\*\*(.*?)\*\*", sections["Leading"])[:2] == ["Lead a side boss", "Lead your lowest trump"]
    assert re.findall(r"\d. \*\*(.*?)\*\*", sections["Following"]) == [
        "Play your lowest card",
        "Play your lowest trump",
    ]
    assert "Always **discard your lowest card**." in sections["Discarding as dealer"]
    assert "Bidding by your count" in sections
    run = euchre_sim.run("mine.toml", "easy", hands=2000, jobs=1, no_save=True)
    assert card.json["card_cost"] == pytest.approx(vars(-run.net_points))


def bid_from_the_sheet(page, view):
    """As a player would, who has nothing but the sheet's words."""
    said_count = re.search(r"Your count is (.*?)\.", page)[1]
    worth = {what: int(points) for points, what in re.findall(r"(\d+) (?:more )?for (?:each|the) (\w+)", said_count)}
    table = {
        row[0]: re.findall(r"(\d+) \((\d+)\)", row[1]) for row in re.findall(r"\| (Order|Call next|Cross)(.*)", page)
    }
    turned = view.upcard[1]
    twin = dict(zip("HDSC", "DHCS", strict=True))

    def judged(trump):
        cards = [*view.hand, view.upcard] if (view.round, view.seat) == (1, 4) else list(view.hand)
        trumps = [card for card in cards if card[1] == trump or card == f"J{twin[trump]}"]
        side = [card for card in cards if card not in trumps]
        if len(cards) == 6:
            suits = [card[1] for card in side]
            order = sorted(side, key=lambda card: (card[0] == "A", suits.count(card[1]) > 1))
            side, trumps = (order[1:], trumps) if side else (side, sorted(trumps, key=lambda card: card[0] == "J")[1:])
        held = {"trump": len(trumps), "right": f"J{trump}" in trumps, "left": f"J{twin[trump]}" in trumps}
        held |= {"side": sum(card[0] == "A" for card in side), "void": 3 - len({card[1] for card in side})}
        ranks = sorted(("9TQKAJ".index(card[0]) + (card == f"J{trump}") for card in trumps), reverse=True)
        return sum(worth[what] * held[what] for what in worth), trump == twin[turned], len(trumps), ranks

    on_offer = [turned] if view.round == 1 else [suit for suit in "HDSC" if suit != turned]
    best = max(map(judged, on_offer))
    to_bid, alone = map(int, table["Order" if view.round == 1 else "Call next" if best[1] else "Cross"][view.seat - 1])
    suits = [suit for suit in on_offer if judged(suit) == best]
    return [f"{suit} alone" for suit in suits] if best[0] >= alone else suits if best[0] >= to_bid else ["pass"]


def test_the_sheet_of_a_count_is_all_that_it_takes_to_bid_as_easy(cli):
    for file in ("a.md", "a.pdf"):
        cli("strategies", "easy", "--card", file, *QUICK)
    assert pages("a.pdf") == 1
    page, easy, rounds = Path("a.md").read_text("utf-8"), load_strategy("easy"), set()
    for deal in range(25):
        hand = euchre_sim.Hand(deal=deal)
        while not hand.finished:  # everybody passes, so that every turn is tried
            assert hand._hand.choice_of([easy] * 4) in bid_from_the_sheet(page, hand.view), hand.view
            rounds.add(hand.view.round)
            hand = hand.after("pass")
    assert rounds == {1, 2}


def test_a_pdf_warns_of_letters_that_its_font_lacks(cli):
    assert "lacks '花'" in cli("strategies", written("花 é.toml"), "--card", "a.pdf", *QUICK).err


def test_a_name_stays_text(cli, tmp_path):
    name = written("<img src=x onerror=alert(1)> *$x^$* [a](b).toml")
    assert [cli("strategies", name, "--card", f"a.{kind}", *QUICK).code for kind in ("md", "pdf", "html")] == [0] * 3
    assert Path("a.md").read_text("utf-8").startswith(r"# Euchre crib sheet: \<img src=x onerror=alert(1)\> \*\$x^")
    with opened(tmp_path / "a.html") as page:
        assert page.inner_text("h1").endswith(name.removesuffix(".toml"))
        assert page.locator("ol li").all_inner_texts() == list(map(str, in_words(parse_lines("bid", MINE)).sentences))
        assert fits_a_phone(page)


@pytest.mark.parametrize(("count", "fits"), [(60, True), (85, False)])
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
