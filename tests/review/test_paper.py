"""Games as players write them down."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import euchre_sim
from euchre_sim import InputError, Rules
from euchre_sim.analysis.review.findings import game_findings
from euchre_sim.analysis.review.replay import scoresheets
from euchre_sim.formats.recorded.paper import paper_game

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
    page = (Path(__file__).parents[2] / "docs/recorded-games.md").read_text("utf-8")
    sample = re.search(r"```text\n(.*?)```", page, re.S)
    (found,) = review(cli, sample[1]).json["games"]
    assert [(deal["points"], len(deal["faults"])) for deal in found["deals"]] == [([0, 2], 0), ([0, 0], 1)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_it_reads_the_same_however_it_was_saved(cli, encoding, newline):
    (expected,) = review(cli, PAPER).json["games"]
    assert (expected["final_score"], expected["players"][0], expected["title"]) == ([4, 8], "Zoë", "Friday")
    tidied = PAPER.replace("'", "’").replace("-", "–").replace(": ", ":\u00a0")
    assert review(cli, tidied.replace("\n", newline).encode(encoding)).json["games"] == [expected]


OTHER_WAYS = {
    "Friday": [
        "# Written up later\nTitle: Friday",
        *(f"Friday\n{date}" for date in ("3 Feb 2027", "2027-02-03", "Friday, February 3rd", "3/2/27 at 7:30 pm")),
        *(f"Friday\n{note}" for note in ("3 de febrero de 2027", "Date: last week", "Lugar: casa, score: ?", "===")),
    ],
    "players: Zoë, Bob, Cy, Dee": [
        *("Players: Zoë, Bob, Cy and Dee.", "**Players:** Zoë (me), Bob, Cy, & Dee", "Jugadores: Zoë, Bob, Cy y Dee"),
        *("players = Zoë / Bob / Cy / Dee", "Names - Zoë; Bob; Cy; Dee", "Players Zoë, Bob, Cy, Dee"),
        *("Players:\n- Zoë\n- Bob\n- Cy\n- Dee", "players: Zoë -> Bob -> Cy -> Dee"),
        "Players (clockwise): 1. Zoë, 2. Bob, 3. Cy, 4. Dee\nTeams: Zoë & Cy vs Bob & Dee",
    ],
    "score: 4-6": [
        *("Score was 4-6", "Marcador: 4-6.", "Puntos: 4-6"),
        *("Starting score: 4 to 6!", "Marcador: 4 a 6", "Score 4 - 6", "score: 4-6 (we are behind)"),
        *("Score: Zoë/Cy 4, Bob/Dee 6", "Score: Bob and Dee 6, Zoë and Cy 4", "score: 6 Bob, 4 Zoë"),
    ],
    "rules: stick the dealer, farmer's hand": [
        *("rules: Farmers-Hand and STICK_THE_DEALER; game to 10", "Table rules: STD + farmers, first to 10."),
        *("Reglas: repartidor obligado y mano del granjero", "Rules:\n• Hang the dealer\n• Farmer's hand\n• No joker"),
        *("Stick the dealer: yes\nFarmer's hand: yes\nBenny: no", "rules: screw the dealer\nrules: farmer's hand (3)"),
    ],
    "dealer: Dee": [
        *(
            "Dee deals",
            "Dee dealt.",
            "Dealer Dee",
            "Dealt by Dee",
            "Hand 1: Dee",
            "Deal #1 (Dee deals)",
            "DEALER = dee",
        ),
        *("## Deal 1\n1. Dealer: Dee!", "Mano 1\nRepartidor: Dee", "--- Hand 1 ---\n* Dealer – Dee (again)"),
        *("Dee's deal", "[First deal]\nDealer is Dee"),
        *("dealer: Dee\nscore: 4-6", "Deal: Dee", "dealer\tDee"),
    ],
    "dealer: Dee\nupcard: QH": ["Dealer: Dee, upcard: QH", "Deal 1.\nUp: QH\nDealer: Dee", "Deal 1: Dee | Flip: Q♥"],
    "upcard: QH": [
        *("  Up Card\t:queen of hearts  # a note: this", "upcard QH", "QH up", "Turned up the queen of hearts."),
        *("Carta volteada: reina de corazones", "Up-card: Q♥ (picked up later)"),
    ],
    "Zoë: AS KS AC 9D 10D": [
        *("ZOE\u0308 : ♠AK ♣A ♦N10", "Zoe's hand: AS, KS, AC, 9D and 10D.", "Zoë had AS KS AC 9D 10D"),
        *("2) Zoë (me) - AK♠️ A♣️ 9,10♦️", "Zoë AS KS AC 9D 10D", "Mano de Zoë: as de picas, KS, AC, 9D y 10D"),
    ],
    "Dee: JH JD AH KH 9C": ["d: R L AKh 9c\nBob:\n-----", "Dee (dealer): right, left, AH, KH, 9C"],
    "bids: pass, pass, pass, order": [
        *("Bids: Zoë, Bob and Cy pass, Dee takes it", "bids: pass, pass, the dealer picks it up"),
        *(
            "bids: p p p pick it up",
            "Bidding: Zoë passes; Bob passes; Cy passes; Dee orders hearts.",
            "Dee picks it up",
        ),
        *("Calls: Zoë: pass, Bob: pass, Cy: pass, Dee: hearts", "bids: Z p, B p, C p, D o", "pass, pass, pass, order"),
        *("Zoë: pass\nBob: pass\nCy passed\nDee: picked up", "Round 1: 3 passes, pick up", "bids: Dee called hearts"),
        *("Cantos: Zoë pasa, Bob pasa, Cy pasa, Dee la recoge", "bid: p/p/p/H\nTrump: hearts\nCaller: Dee"),
    ],
    "discard: 9C": ["Dee discards 9C", "Discarded: the nine of clubs", "Descarte: 9 de tréboles", "Dee discards: 9C"],
    "trick: JH 9D QD 10C": [
        *("Dee JH Zoe\u0308 9D Bob QD Cy 10C", "2nd: JH 9D QD 10C", "T2 JH 9D QD 10C"),
        *("Trick 2: R, 9♦, QD 10C", "Trick #2: JH 9D QD 10C", "2nd trick: JH-9D-QD-10C", "Second trick - JH 9D QD 10C"),
        *("2) JH 9D QD 10C", "(2) JH 9D QD 10C", "T2: JH 9D QD 10C", "2: JH 9D QD 10C", "2 JH 9D QD 10C"),
        *(
            "JH 9D QD 10C",
            "- JH → 9D → QD → 10C",
            "Baza 2: JH 9D QD 10C",
            "Trick 2 JH 9D QD 10C",
            "trick: JH | 9D | QD | TC",
        ),
        *(
            "trick: Dee JH, Zoë 9D, Bob QD, Cy 10C",
            "2. Dee: JH Zoë: 9D Bob: QD Cy: 10C",
            "trick: D JH, Z 9D, B QD, C TC",
        ),
        *(
            "Dee led JH, Zoë played 9D, Bob QD, Cy 10C",
            "trick: JH 9D QD 10C (Dee wins)",
            "trick: JH 9D QD TC - won by Dee",
        ),
        *("Dee: JH, Zoë: 9D, Bob: QD, Cy: 10C", "Trick two: Dee leads JH 9D QD 10C"),
    ],
    "trick: AS JS 9S QH\ntrick: JH": ["Tricks: AS JS 9S QH | JH", "Tricks:\n1. AS JS 9S QH\n2. JH"],
    "KD AD": ["KD AD\nScore: 4-8\nNote: a march, dealer: happy", "KD AD.\nFinal score: Bob & Dee 8, Zoë & Cy 4"],
}


@pytest.mark.parametrize(("old", "new"), [(old, new) for old, ways in OTHER_WAYS.items() for new in ways])
def test_other_ways_to_write_it(old, new):
    assert old in PAPER
    game = paper_game(PAPER.replace(old, new))
    assert game == paper_game(PAPER)
    found = game_findings(*scoresheets([game]))
    assert (found.warnings, found.notes, found.final_score) == ([], [], (4, 8))


@pytest.mark.parametrize(
    ("bids", "calls"),
    [
        ("Bob spades", "p p p p p S"),
        ("Bob orders it up alone", "p H"),
        ("all pass\nRound 2: p, next", "p p p p p D"),
        ("Zoë pass, Cy assists", "p p H"),
    ],
)
def test_passes_that_go_without_saying(bids, calls):
    (deal,) = paper_game(PAPER.replace("pass, pass, pass, order", bids)).deals
    assert deal.calls == tuple(calls.replace("p", "pass").split())


@pytest.mark.parametrize("first", ["House rules", "Table rules", "Reglas"])
def test_rules_on_the_first_line_are_no_title(first):
    game = paper_game(f"{first}: lone march points 5\ndealer: W\nupcard: 9S\nbids: p")
    assert (game.title, game.rules.lone_march_points) == ("", 5)


@pytest.mark.parametrize("title", ["Dealer's choice", "Game 3: the rematch", "Players club", "12 March", "Up north"])
def test_a_title_may_look_like_more(title):
    assert paper_game(PAPER.replace("Friday", title)).title == title


def test_a_skipped_line_and_a_wrong_running_score_earn_warnings(cli):
    (game,) = review(cli, PAPER.replace("discard:", "Bob went for crisps\ndiscard:") + "Weather: wet\nScore: 4-7").json[
        "games"
    ]
    assert [warning.partition(". ")[0] for warning in game["warnings"]] == [
        "Line 11 was skipped: 'Bob went for crisps'",
        "Line 18 was skipped: 'Weather: wet'",
        "Line 19 gives the score as 4-7, but its deals come to 4-8.",
    ]


def test_one_run_reports_every_bad_line(cli):
    text = PAPER.replace("4-6", "lots").replace("QH\nZ", "QX\nZ").replace("order", "oder").replace("KC QC", "KC 8C")
    errors = review(cli, text + "dealer: Eve\nupcard: 9H\nbids: p").err
    assert re.findall(r"game.txt: line (\d+)", errors) == ["3", "7", "10", "15", "17"]


def test_little_is_needed():
    game = paper_game("Club night 7:30\ndealer: north\nupcard: 9c\nbids: p p p p next alone\ntrick: ? R")
    assert (game.title, game.players[1], game.rules, game.start) == ("Club night 7:30", "East", Rules(), (0, 0))
    assert (game.deals[0].trump, game.deals[0].alone, game.deals[0].tricks[0][1]) == ("S", True, "JS")


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("Friday\nplayers", "playrs", 1, "Did you mean 'players'?"),
        ("Friday", "Zoë: AKQJ9s", 1, "Start the deal above it"),
        (", Dee\n", "\n", 2, "name four players"),
        ("Zoë, Bob, Cy, Dee", "Zoë and Cy, Bob and Dee", 2, "clockwise"),
        ("Bob, Cy", "Bob, Bob", 2, "add an initial"),
        ("4-6", "four all", 3, "such as 8-9"),
        ("stick the", "stik the", 4, "Did you mean 'stick the dealer'?"),
        ("farmer's hand", "game to 1000", 4, "from 1 to 100"),
        ("dealer: Dee\n", "dealer: Dea\n", 6, "Choose from: Zoë, Bob"),
        ("dealer: Dee\nupcard: QH", "upcard: QH\ndealer: Dee", 6, "Start the deal above it"),
        ("upcard: QH\n", "", 6, "no upcard"),
        ("Friday", "Our rules: none much", 1, "Did you mean 'rules'?"),
        ("Friday", "Tonight: go under", 1, "Unknown key"),
        ("Friday", "Stick the dealer", 1, "could be the title or a rule"),
        ("Bob, Cy, Dee", "Bob, Cy, Dee\nteams: Zoë & Bob v Cy & Dee", 3, "partners opposite"),
        ("4-6", "6-4 Bob", 3, "with Zoë's team first"),
        ("farmer's hand", "game to 15\nrules: game to 11", 5, "contradicts"),
        ("Zoë: AS", "Eve: AS", 8, "Unknown key or player 'Eve'"),
        ("pass, pass, pass", "Bob pass, Zoë pass", 10, "out of turn"),
        ("pass, order", "pass, Dee", 10, "the last name has no bid"),
        ("order\n", "order\ntrump: clubs\n", 11, "another suit"),
        ("order\n", "order\nmaker: Cy\n", 11, "another player"),
        ("discard: 9C", "Cy discards 9C", 11, "only the dealer"),
        ("trick: JH 9D QD 10C", "2. JH 9D QD 1C", 13, "'1C' is not a card"),
        ("AS KS AC", "AS KS 8C", 8, "'8C' is not a card"),
        ("AS KS AC", "AS KS", 8, "takes 5 and has 4"),
        ("AS KS AC", "AS KS AS", 8, "AS is there twice"),
        ("Dee: JH", "Zoë: JH", 9, "second 'Zoë' line"),
        ("pass, order", "order, pass", 10, "stop at the call"),
        ("pass, order", "pas, order", 10, "'pas' is not a bid"),
        ("discard", "discart", 11, "Did you mean 'discard'?"),
        ("discard: 9C", "rules: benny", 11, "before the first deal"),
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
        ("JH 9D QD 10C", "Zoë 9D, Bob QD, Cy 10C, Dee JH", "misdeal", "line 13"),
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
