"""Games as players write them down."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import euchre_sim
from euchre_sim import InputError, Rules
from euchre_sim.formats.recorded.paper_reading import paper_game

PAPER = """\
Friday
players: Zoë, Bob, Cy, Dee
score: 4-6
rules: stick the dealer, farmer's hand

dealer: Dee
upcard: QH
Zoë: AS KS AC 9D 10D
Dee: JH JD AH KH 9C
bids: pass, pass, pass, order
discard: 9C
trick: AS JS 9S QH
trick: JH 9D QD 10C
trick: JD 10D QS 10S
trick: AH KS KC QC
trick: KH AC KD AD
"""


def review(cli, content):
    Path("game.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    return cli("review", "game.txt", "--quick", "--json")


def test_the_sample_in_the_docs(cli):
    sample = re.search(r"```text\n(.*?)```", (Path(__file__).parents[2] / "docs/review.md").read_text("utf-8"), re.S)
    (found,) = review(cli, sample[1]).json["games"]
    assert [(deal["points"], len(deal["faults"])) for deal in found["deals"]] == [([0, 2], 0), ([0, 0], 1)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_it_reads_the_same_however_it_was_saved(cli, encoding, newline):
    (expected,) = review(cli, PAPER).json["games"]
    assert (expected["final_score"], expected["players"][0], expected["title"]) == ([4, 8], "Zoë", "Friday")
    tidied = PAPER.replace("'", "’").replace("-", "–").replace(": ", ":\u00a0")
    assert review(cli, tidied.replace("\n", newline).encode(encoding)).json["games"] == [expected]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("upcard: QH", "  Up Card\t:queen of hearts  # a note: this"),
        ("Zoë: AS KS AC 9D 10D", "ZOE\u0308 : ♠AK ♣A ♦N10"),
        ("Dee: JH JD AH KH 9C", "d: R L AKh 9c\nBob:\n-----"),
        ("pass, pass, pass, order", "p p p pick it up"),
        ("trick: JH 9D", "Trick 2: R, 9♦,"),
        ("Zoë, Bob, Cy, Dee", "Zoë, Bob, Cy and Dee"),
        ("stick the dealer, farmer's hand", "Farmers-Hand and STICK_THE_DEALER; game to 10"),
        ("Friday", "# Written up later\nTitle: Friday"),
    ],
)
def test_other_ways_to_write_it(old, new):
    assert old in PAPER
    assert paper_game(PAPER.replace(old, new)) == paper_game(PAPER)


def test_little_is_needed():
    game = paper_game("Club night 7:30\ndealer: north\nupcard: 9c\nbids: p p p p next alone\ntrick: ? R")
    assert (game.title, game.players[1], game.rules, game.start) == ("Club night 7:30", "East", Rules(), (0, 0))
    assert (game.deals[0].trump, game.deals[0].alone, game.deals[0].tricks[0][1]) == ("S", True, "JS")


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("Friday\nplayers", "playrs", 1, "Did you mean 'players'?"),
        ("Friday", "North: AKQJ9s", 1, "Start the deal above it"),
        (", Dee\n", "\n", 2, "name four players"),
        ("Zoë, Bob, Cy, Dee", "Zoë and Cy, Bob and Dee", 2, "clockwise"),
        ("Bob, Cy", "Bob, Bob", 2, "add an initial"),
        ("4-6", "four all", 3, "such as 8-9"),
        ("stick the", "stik the", 4, "Did you mean 'stick the dealer'?"),
        ("farmer's hand", "game to 1000", 4, "from 1 to 100"),
        ("dealer: Dee\n", "dealer: Dea\n", 6, "Choose from: Zoë, Bob"),
        ("dealer: Dee\nupcard: QH", "upcard: QH\ndealer: Dee", 6, "Start the deal above it"),
        ("upcard: QH\n", "", 6, "no upcard"),
        ("upcard: QH", "upcard QH", 7, "no colon"),
        ("AS KS AC", "AS KS 8C", 8, "'8C' is not a card"),
        ("AS KS AC", "AS KS", 8, "takes 5 and has 4"),
        ("AS KS AC", "AS KS AS", 8, "AS is there twice"),
        ("Dee: JH", "Zoë: JH", 9, "second 'Zoë' line"),
        ("pass, order", "order, pass", 10, "stop at the call"),
        ("pass, order", "pas, order", 10, "'pas' is not a bid"),
        ("discard", "discart", 11, "Did you mean 'discard'?"),
        ("discard: 9C", "score: 0-0", 11, "before the first deal"),
        ("trick: JH", "trick 3: JH", 13, "trick 2 is due"),
        ("KD AD\n", "KD AD\ntrick: 9H", 17, "has 5 tricks"),
    ],
)
def test_a_slip_names_its_line_and_the_fix(cli, old, new, line, words):
    finished = review(cli, PAPER.replace(old, new))
    assert (finished.code, finished.out) == (2, "")
    assert f"game.txt: line {line}: " in finished.err
    assert words in finished.err


@pytest.mark.parametrize(
    ("old", "new", "kind", "lines"),
    [
        ("KD AD", "KD KC", "misdeal", "line 15 or line 16"),
        ("AS KS AC", "AS KS JH", "misdeal", "line 8 or line 9 or line 13"),
        ("QD 10C", "QD", "misdeal", "line 13"),
        ("pass, order", "pass, pass, hearts", "misdeal", "line 7 or line 9 or line 12"),
    ],
)
def test_a_deal_that_cannot_be_says_where_to_look(cli, old, new, kind, lines):
    (fault,) = review(cli, PAPER.replace(old, new)).json["games"][0]["deals"][0]["faults"]
    assert (fault["kind"], fault["message"].rpartition("correct ")[2]) == (kind, f"{lines}.")


def test_other_text_is_refused(cli):
    assert "Save it as plain text" in review(cli, "{\\rtf1 dealer: North}").err
    assert "at most 100 deals" in review(cli, "dealer: North\n" * 101).err
    assert "no line starts a deal" in review(cli, "Bring snacks").err


LINES = [
    *PAPER.splitlines(),
    "swap: Cy gave 9H 10H took ?",
    "lone defender: Bob",
    "rules: go under, benny",
    "bids: alone",
]
LINES += [
    "upcard: BB",
    "upcard: ?",
    "trick: ? ? ? ?",
    "bids: p",
    "Cy: 9h 10h 9c ? ?",
    "swap: Dee",
    "Bob: ?",
    ":",
    "swap: gave",
]


@settings(max_examples=40)
@given(st.dictionaries(st.integers(0, 15), st.sampled_from(["", *LINES]), max_size=3))
@pytest.mark.filterwarnings("ignore::euchre_sim.errors.EuchreWarning")
def test_any_muddle_is_reviewed_or_refused(tmp_path, changes):
    (tmp_path / "game.txt").write_text("\n".join((dict(enumerate(PAPER.splitlines())) | changes).values()), "utf-8")
    try:
        assert euchre_sim.review(tmp_path / "game.txt", quick=True, jobs=1).games[0].deals
    except InputError as error:
        assert "line" in str(error)  # noqa: PT017 - either outcome is right
