import ast
import re
import tomllib
from pathlib import Path

import pytest

from euchre_sim import tui
from euchre_sim.engine.choices import Decision
from euchre_sim.engine.rules import ABOUT, HOUSE_RULES
from euchre_sim.formats.messages import LANGUAGES, local_language
from euchre_sim.tui.opening_screen import OPTIONS
from euchre_sim.tui.words import Words
from tests.support.terminal import options_for, setup_for

ENGLISH = Words("en").catalogue
ROOT = Path(__file__).parents[2]


def keys_in_the_source():
    """Each string that looks like a message's key, as a pattern with a wildcard for every computed part."""
    sections = "|".join({key.partition(".")[0] for key in ENGLISH})
    page = (ROOT / "euchre_sim/display/html/templates/quiz_page.html").read_text(encoding="utf-8")
    yield from map(re.escape, re.findall(r'words\("([\w.]+)"', page))
    for path in Path(tui.__file__).parent.glob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        pieces = {id(piece) for node in nodes if isinstance(node, ast.JoinedStr) for piece in node.values}
        for node in nodes:
            if isinstance(node, ast.JoinedStr | ast.Constant) and id(node) not in pieces:
                parts = getattr(node, "values", [node])
                key = "".join(str(part.value) if isinstance(part, ast.Constant) else "*" for part in parts)
                if re.fullmatch(rf"({sections})\.[\w.*]+", key):
                    yield re.escape(key).replace(r"\*", r"\w+") + r"(\.you|\.other)?"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_message_or_value_is_missing_from_a_catalogue(lang):
    def values(catalogue):
        return {key: set(re.findall(r"\{(\w+)\}", text)) for key, text in catalogue.items()}

    assert values(Words(lang).catalogue) == values(ENGLISH)
    assert [key for key, text in Words(lang).catalogue.items() if text.count("*") % 2 or not text] == []


def test_the_source_and_the_catalogue_have_the_same_keys():
    patterns = set(keys_in_the_source())
    assert [pattern for pattern in patterns if not any(re.fullmatch(pattern, key) for key in ENGLISH)] == []
    unused = {key for key in ENGLISH if not any(re.fullmatch(pattern, key) for pattern in patterns)}
    assert {key for key in unused if not key.endswith((".one", ".many"))} == set()
    assert {f"moment.{decision}" for decision in Decision} <= ENGLISH.keys()
    assert {key.replace(".you", ".other") for key in ENGLISH if key.startswith(("news.", "part."))} <= ENGLISH.keys()


@pytest.mark.parametrize("name", OPTIONS)
def test_every_setting_and_value_has_its_words(name):
    options = options_for(setup_for())
    assert {f"option.{name}", f"help.{name}"} <= ENGLISH.keys()
    for _ in range(4):
        options.cycle(name, 1)
        assert options.shown(name, Words("es"))


def test_a_rule_that_no_catalogue_knows_takes_its_declared_words(monkeypatch):
    monkeypatch.setattr("euchre_sim.tui.words.Messages", lambda *_: {})
    assert Words("es")("option.go_under").plain == "Go under"
    assert Words("es")("help.go_under").plain == ABOUT["go_under"].meaning


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_prompt_fits_its_line(lang):
    words = Words(lang)
    card, suit = words.card("TD"), words.suit("D")
    longest = {"card": card, "lead": card, "left": "J♦", "suit": suit, "trump": suit, "who": words("subject.partner")}
    longest |= {"number": 4, "cards": "10♦ 10♣ 10♥ 10♠"}
    prompts = [key for key in ENGLISH if key.startswith(("ask.", "refuse.", "news.", "notice.", "game.over"))]
    assert [key for key in prompts if len(words(key, **longest)) > 78] == []


def test_a_value_is_never_markup():
    told = Words("en")("save.failed", reason="*[red]{x}*\x1b")
    assert told.plain == "Not saved: *[red]{x}*"
    assert not told.spans


@pytest.mark.parametrize(
    ("variables", "lang"),
    [
        ({"LANG": "es_MX.UTF-8"}, "es"),
        ({"LANG": "es_ES.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "es:en"}, "es"),
        ({"LANG": "et_EE.UTF-8"}, "en"),
        ({}, "es"),
    ],
)
def test_the_language_follows_the_locale(monkeypatch, variables, lang):
    monkeypatch.setattr("locale.getlocale", lambda: ("Spanish_Spain", "1252"))  # as on Windows
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert local_language() == lang


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_rules_name_every_house_rule_as_the_opening_screen_does(lang):
    words = Words(lang)
    for rule in HOUSE_RULES:
        assert f"**{words(f'option.{rule}')}** (`--{rule.replace('_', '-')}`)" in words.page("rules")


def test_the_glossaries_pair_the_same_terms():
    english, spanish = (re.findall(r"\*\*(.+)\*\* \|.*\| (.+) \|", Words(lang).page("glossary")) for lang in LANGUAGES)
    assert ("Trick", "Baza") in english
    assert set(english) == {(term, translation) for translation, term in spanish}


def test_the_wheel_carries_the_pages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    carried = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    for page in ("rules.md", "glossary.md", "es"):
        assert carried[f"docs/{page}"] == f"euchre_sim/tui/pages/{page}"
