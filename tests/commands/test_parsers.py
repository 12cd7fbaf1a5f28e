"""Whatever is typed is either read rightly or refused with a message."""

import contextlib
import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

from euchre_sim import InputError, Rules
from euchre_sim.api.arguments import rules_from
from euchre_sim.engine.rules import HOUSE_RULES
from euchre_sim.formats.counts import parse_count, parse_score
from euchre_sim.formats.text_files import read_settings, read_text
from euchre_sim.players import settings
from euchre_sim.players.loading import load_strategy

MOST = 10**12
SAVED_AS = st.tuples(
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([str.lower, str.upper, str.title]),
)
RULES = st.builds(
    Rules,
    **dict.fromkeys(HOUSE_RULES, st.booleans()),
    lone_march_points=st.integers(1, 20),
    game_to=st.integers(1, 100),
    first_dealer=st.sampled_from(["black-jack", "low-cut"]),
)
NUMERIC_SETTINGS = st.dictionaries(
    st.sampled_from([key for key in settings.DEFAULTS if settings.is_numeric(key)]),
    st.integers(-8000, 8000).map(lambda eighths: eighths / 8),
    min_size=1,
)
VALUES = st.sampled_from(["nan", "inf", "2.5", "-1", "1e999", "true", '"x"', "[1]", "{}", "1979-05-27", "9" * 5000, ""])


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("typed") / "José's table.toml"


def save(file, lines, saved_as):
    encoding, newline, case = saved_as
    file.write_bytes(newline.join(map(case, ["# café", *lines, ""])).encode(encoding))


@given(st.integers(1, MOST))
def test_counts_read_the_same_however_written(count):
    forms = [count, float(count), f" {count} ", f"{count:,}", f"{count:_}", f"{count:.12e}"]
    forms += [f"{count // 1000}.{count % 1000:03}k", f"{count // 10**6}.{count % 10**6:06} M"]
    assert {parse_count(form, "--hands", MOST) for form in forms} == {count}


@pytest.mark.parametrize("typed", [0, 2.5, True, "inf", "", "1,5", "1.000", "1.0005k", "1e999", "1e13", "9" * 200])
def test_counts_that_are_refused(typed):
    with pytest.raises(InputError, match="--hands"):
        parse_count(typed, "--hands", MOST)


@given(st.text() | st.text("0123456789.,_eEkMb+- "))
def test_any_text_is_a_count_or_a_score_or_is_refused(text):
    with contextlib.suppress(InputError):
        assert 1 <= parse_count(text, "--hands", MOST) <= MOST
    with contextlib.suppress(InputError):
        assert min(parse_score(text)) >= 0


@pytest.mark.parametrize("typed", ["8-9", " 8 – 9 ", "8:9", "8 to 9", (8, 9), [8, 9]])
def test_scores(typed):
    assert parse_score(typed) == (8, 9)


@given(RULES, SAVED_AS, st.sampled_from("-_"))
def test_a_rules_file_reads_the_same_however_saved(file, rules, saved_as, dash):
    values = {key.replace("_", dash): value for key, value in dataclasses.asdict(rules).items() if value is not None}
    save(file, [f"{key} = {value!r}".replace("'", '"') for key, value in values.items()], saved_as)
    assert rules_from({"rules": file}) == rules


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["", "a=1 ", "# ±±±±§§§\na=1", "a=1# ♠♥♦♣ 😀 ", "# É", "#" + "王小明" * 30])
def test_short_and_odd_texts_are_read_as_saved(file, text, encoding):
    saved = text.encode(encoding, errors="replace")
    file.write_bytes(saved)
    assert read_text(file) == saved.decode(encoding)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("never # why", "never"),
        ("\xa0True\xa0", True),
        ("“a = b, c”", "a = b, c"),
        ('"José’s”', "José’s"),
        ("[“call = ‘next’”,\xa0‘pass’]", ["call = ‘next’", "pass"]),
        ('"call = “next”,\xa0x = True"', "call = “next”,\xa0x = True"),
        ("'“x” = y'", "“x” = y"),
        ('"""\ncall = next\n“x” = True # \\""" = y\n"""', 'call = next\n“x” = True # """ = y\n'),
        ("'''\nit's = next\n\xa0x = y'''", "it's = next\n\xa0x = y"),
    ],
)
def test_toml_is_mended_outside_its_strings_and_never_inside(file, typed, value):
    file.write_text(f"```toml\nkey = {typed}\nnext = off\n```", encoding="utf-8")
    assert read_settings(file) == {"key": value, "next": "off"}


def test_flags_override_a_rules_file(cli, file):
    file.write_text("benny = true\nloner-lead = true\nhands-per-game = 8")
    summary = cli("run", "--games", 2, "--rules", file, "--no-benny", "--game-to", 5, "--no-save", "--json").json
    assert Rules(**summary["rules"]) == Rules(loner_lead=True, game_to=5)


def test_a_summarys_rules_can_be_given_back():
    assert rules_from({"rules": dataclasses.asdict(Rules(hands_per_game=8))}) == Rules(hands_per_game=8)


def test_a_wrong_rule_names_the_file_and_the_nearest(file):
    file.write_text("stick-the-deeler = true")
    with pytest.raises(InputError, match=r"table\.toml.*Did you mean 'stick_the_dealer'"):
        rules_from({"rules": file})


@given(NUMERIC_SETTINGS, SAVED_AS)
def test_a_strategy_reads_the_same_typed_or_however_saved(file, changes, saved_as):
    save(file, ['base = "fitz"', *(f"{key} = {value}" for key, value in changes.items())], saved_as)
    typed = load_strategy(saved_as[2]("fitz:" + ", ".join(f"{key}={value}" for key, value in changes.items())))
    assert changes.items() <= typed.point_count.settings.items()
    assert load_strategy(file).definition == typed.definition


@given(
    st.text() | st.lists(st.sampled_from([*":=,./~\0 ", "standard", "order", "play", "x" * 300]) | VALUES).map("".join)
)
def test_any_text_is_a_strategy_or_is_refused(text):
    with contextlib.suppress(InputError):
        assert load_strategy(text).name == text


@pytest.mark.filterwarnings("ignore::euchre_sim.errors.EuchreWarning")
@given(st.binary() | st.tuples(st.sampled_from(["base", "play", "order", "benny", "game_to"]), VALUES))
def test_any_file_is_a_strategy_or_rules_or_is_refused(file, content):
    file.write_bytes(content if isinstance(content, bytes) else " = ".join(content).encode())
    with contextlib.suppress(InputError):
        assert isinstance(rules_from({"rules": file}), Rules)
    with contextlib.suppress(InputError):
        assert load_strategy(file).policies
