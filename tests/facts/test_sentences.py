import contextlib
import random
from pathlib import Path

import numpy as np
import pytest

import euchre_sim
from euchre_sim.engine.rules import Rules
from euchre_sim.errors import InputError
from euchre_sim.players.card_kinds import CARD_KINDS
from euchre_sim.players.facts import FACTS, known_at
from euchre_sim.players.lines.layering import layers_of
from euchre_sim.players.lines.text import BIDS, parse_line, parse_lines
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.sentences.phrases import SPOKEN
from euchre_sim.players.sentences.reading import read_sentence
from euchre_sim.players.sentences.simplify import OF_THE_TRICK, domains_at
from euchre_sim.players.sentences.writing import in_words, sentence

CASES = Path(__file__).parents[3] / "shared" / "cases" / "spoken-rules.txt"

BID_SENTENCES = """
If I have three trump and an off-suit ace, order it up. | order if trumps >= 3 and aces >= 1
Never turn down a bower. | bid if round = 1 and dealer and upcard = J
Always call next from 1st seat with the left and one more | call next if seat = 1 and left and trumps >= 2
Order it up alone with 4+ trumps | order alone if trumps >= 4
With both bowers and the ace of trump, go alone! | alone if bowers = 2 and trump_ace
Pick up a jack with one other trump | order if dealer and upcard = J and trumps - 1 >= 1
Pick it up if I’m two-suited and have two trump. | order if dealer and suits <= 2 and trumps >= 2
Don't order a bower into the dealer's hand. | pass if round = 1 and upcard = J
Call with three trump or both bowers in second seat | call if (trumps >= 3 or bowers = 2) and seat = 2
Order from first or third seat with 3 or more trump | order if seat in (1, 3) and trumps >= 3
Go alone with five trump, or four trump and an ace | alone if trumps >= 5 or trumps >= 4 and aces >= 1
Go alone with four trump and either the right or the left | alone if trumps >= 4 and (right or left)
Pass with no bower or ace | pass if bowers = 0 and aces = 0
Pass when I have fewer than two trump | pass if trumps < 2
Assist with a guarded left unless a nine is up | order if seat = 2 and left and trumps >= 2 and not upcard = 9
Bid with two green aces when we are behind by 4 | bid if aces - next_ace >= 2 and them - us >= 4
Call next when a jack is turned down | call next if round = 2 and upcard = J
Order it up with 3 trump and go alone | order alone if trumps >= 3
Go alone with both bowers and one more unless we have 8 or more | alone if bowers = 2 and trumps >= 3 and not us >= 8
Cross the river with 2-3 trumps and no singleton | call crossing if trumps = 2-3 and singletons = 0
Unless I have the right, donate at 9-6 and 9-7 | order if seat = 1 and not right and us = 9 and them in (6, 7)
Pass unless I have a bower and exactly one ace | pass if not (bowers >= 1 and aces = 1)
Order with three trump but not from third seat | order if trumps >= 3 and not seat = 3
Bid with the right and a trump without the left or an ace | bid if right and trumps >= 2 and not left and not aces >= 1
Order as dealer with two trump or in seat 2 with the right | order if dealer and trumps >= 2 or seat = 2 and right
Never cross with a king or better up | pass if call = crossing and upcard >= K
go alone if trumps + aces >= 4 unless upcard = J | alone if trumps + aces >= 4 and not upcard = J
Help my partner with a bower, unless I would go alone | order if seat = 2 and bowers >= 1 unless going alone
"""
CARD_SENTENCES = """
Lead an ace against a loner. | ace if place = 1 and role = defender and alone
Draw trump when my partner called it | top_trump if place = 1 and role = partner
On defense, lead a singleton | singleton if place = 1 and role = defender
Second hand low | lowest if place = 2
Play low when my partner has the trick | lowest if partner_winning
Trump high when they have two tricks | top_trump if place > 1 and not can_follow and their_tricks = 2
Win the trick cheaply in last place | cheapest_winner if place = 4
"""


def pairs(moment, table):
    return [(moment, *row.split(" | ")) for row in table.strip().splitlines()]


@pytest.mark.parametrize(("moment", "said", "meant"), pairs("bid", BID_SENTENCES) + pairs("play", CARD_SENTENCES))
def test_a_sentence_is_read_as_its_line(moment, said, meant):
    assert parse_line(moment, said) == parse_line(moment, meant)


@pytest.mark.parametrize(
    ("said", "words"),
    [
        ("Order with three trmps", "Unknown word 'trmps'. Did you mean: Order with three trump"),
        ("Order with three hearts", "'hearts' does not fit. The nearest form that works is: Order it up with"),
        ("With three trump", "does not say what to do"),
        ("Order with three trump and an ace or both bowers", "mixes 'and' with 'or'"),
        ("Order from first seat with three trump, or with both bowers", "put it before the verb"),
        ("Order without the right and three trump", "held or not"),
        ("Go alone with both bowers and the ace", "'the ace of trump'"),
        ("Never go alone at 8-0", "Say what to do instead"),
        ("Pass with only two trump", "Say 'exactly' or 'at most'"),
        ("Order with an ace and one more", "Name a trump first"),
        ("Donate without the right", "at what score"),
        ("Order, pass with two trump", "both 'Order' and 'pass'"),
        ("Order with three trump, go alone with four trump", "two rules"),
        ("Order with a bower. Pass.", "a line of its own"),
        ("Order with", "missing after 'with'"),
        ("Order with a count of 12", "First say what you count"),
        ("Lead an ace", "not a rule for bids"),
        ("Order as a defender", "known only once trump is named"),
        ("order if trumps >= 3-4", "is a range"),
        ("order with " + "an ace and " * 200, "at most 1,000 characters"),
    ],
)
def test_a_sentence_that_could_be_misread_is_refused(said, words):
    with pytest.raises(InputError) as refusal:
        parse_line("bid", said)
    assert words in str(refusal.value)


def test_every_form_that_an_error_offers_works():
    for example in SPOKEN["examples"]:
        assert parse_line(read_sentence(example).moment, example).condition


def test_any_words_are_read_or_refused():
    rng, read = random.Random(0), []
    words = "order pass alone lead never with no not or and , unless ( ) 2 trump ace right more either seat a if = -"
    for said in (" ".join(rng.choices(words.split(), k=rng.randint(1, 7))) for _ in range(300)):
        with contextlib.suppress(InputError):
            read.append(parse_line("bid", said).action)
    assert set() < set(read) <= set(BIDS)


def every_kind_of_row(moment, rng, rows=3000):
    """Values of the facts that are free of each other, but for those that a sentence takes for granted."""
    domains = {**dict.fromkeys(("us", "them", "count"), range(10)), **domains_at(moment, Rules())}
    table = {}
    for name, kind in known_at(moment).items():
        codes = [kind.words.index(each) if kind.words else each for each in domains[name]]
        table[name] = rng.choice(codes, rows).astype(bool if kind.type is bool else np.int16)
    table["dealer"], table["aces"] = table["seat"] == 4, rng.integers(3, size=rows) + table["next_ace"]
    return table | {name: table[name] & (table["place"] > 1) for name in OF_THE_TRICK if name in table}


def random_test(moment, rng):
    name = rng.choice(list(known_at(moment)))
    kind, sign = FACTS[name].kind, rng.choice(["=", "!=", "<=", ">="])
    if rng.random() < 0.2:
        sums = [
            "trumps + aces",
            "trumps + right + voids",
            "2 * trumps + left - other_jacks",
            "aces - next_ace",
            "us - them",
        ]
        return f"{rng.choice(sums)} {sign} {rng.randint(-1, 4)}"
    if kind.type is bool:
        return rng.choice([name, f"not {name}"])
    values = rng.sample(kind.words or range(5), 2)
    return rng.choice([f"{name} {'=' if kind.words else sign} {values[0]}", f"{name} in ({values[0]}, {values[1]})"])


def random_line(moment, rng):
    form = rng.choice(
        ["{}", "{} and {}", "{} and {} and {}", "{} and {} and {} and {}", "{} or {}", "{} and {} or {} and {}"]
    )
    form = rng.choice(
        [form, form, "{} and ({} or {})", "{} and not ({} and {})", "({} or {}) and ({} or {} and ({} or {}))"]
    )
    action = rng.choice([*BIDS, "alone", "order alone", "call next alone"] if moment == "bid" else list(CARD_KINDS))
    return parse_line(moment, f"{action} if " + form.format(*(random_test(moment, rng) for _ in range(6))))


@pytest.mark.parametrize("moment", ["bid", "lead", "play", "discard"])
def test_a_sentence_that_is_written_reads_back_as_the_same_rule(moment):
    rng, table = random.Random(moment), every_kind_of_row(moment, np.random.default_rng(0))
    lines = [random_line(moment, rng) for _ in range(150 if moment in ("bid", "play") else 30)]
    written = [(line, said) for line in lines if not (said := str(sentence(line))).startswith("No hand")]
    assert len(written) > len(lines) / 2
    for line, said in written:
        again = parse_line(moment, said)
        is_held = table["place"] > 1 if moment == "play" and line.action.endswith("winner") else np.ones(3000, bool)
        assert (again.action, again.alone) == (line.action, line.alone), said
        assert np.array_equal(again.fits(table.get) & is_held, line.fits(table.get) & is_held), (line.text, said)


def test_a_shared_sum_is_named_once_and_read_back():
    total = "2 * trumps + 2 * right + aces - other_jacks"
    lines = parse_lines("bid", [f"alone if {total} >= 9", f"order if {total} >= 6 and not us = 9 unless going alone"])
    count, sentences = in_words(lines)
    assert [count, *map(str, sentences)] == [
        "Your count is 2 for each trump, 2 more for the right bower and 1 for each side ace, "
        "less 1 for each jack of the other colour.",
        "Go alone when your count is 9 or more.",
        "Order it up when your count is 6 or more, except when your score is exactly 9, unless going alone.",
    ]
    assert parse_lines("bid", [count, *map(str, sentences)]) == lines
    assert in_words([*lines, parse_line("bid", "bid if trumps + aces >= 4")]).count == ""


MINE = """\
# How I play
Otherwise bid like cautious.
Play my cards like beginner
1. Order it up with three trump.   # the usual
- call next if seat = 1 and trumps >= 2
On the first lead, lead an ace as a defender.
Play low when my partner is winning.
Open with a singleton.
Discard a singleton with two trump.
"""


def test_a_text_file_is_a_strategy_that_prints_as_toml(cli):
    Path("mine.txt").write_text(MINE.replace("\n", "\r\n"), "utf-16")
    layers = layers_of(load_strategy("mine.txt"))
    assert [list(map(str, lines)) for lines in layers[1:]] == [
        ["order if trumps >= 3", "call next if seat = 1 and trumps >= 2"],
        ["ace if role = defender"],
        ["lowest if partner_winning", "singleton if trick = 1 and place = 1"],
        ["singleton if trumps >= 2"],
    ]
    assert layers.base.definition == load_strategy("cautious:play=beginner").definition
    printed = cli("strategies", "mine.txt").out
    assert '  # Order it up with three trump.\n  "order if trumps >= 3",' in printed
    assert "# In seat 1, call next with at least 2 trumps." in printed
    for name in ("printed.toml", "printed.txt"):
        Path(name).write_text(printed, "utf-8")
        assert load_strategy(name).definition == load_strategy("mine.txt").definition


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "Order with a bower.\n\nCall nxet with two trump.",
            ("mine.txt, line 3", "'nxet'", "Call next with two trump"),
        ),
        ('bids = ["order if trumps >= 3"', ("not valid TOML",)),
        ("Bid like standard\nbase: tuned\nPass.", ("line 2", "twice")),
    ],
)
def test_a_slip_in_a_text_file_is_placed(cli, text, words):
    Path("mine.txt").write_text(text, "utf-8")
    finished = cli("strategies", "mine.txt")
    assert (finished.code, [word for word in words if word not in finished.err]) == (2, [])


@pytest.mark.skipif(not CASES.exists(), reason="needs the shared cases")
def test_the_shared_sentences_mean_what_their_notes_say():
    notes = [line.partition("#")[2].strip() for line in CASES.read_text("utf-8").splitlines()[1:]]
    assert euchre_sim.strategies(CASES).bids == notes
