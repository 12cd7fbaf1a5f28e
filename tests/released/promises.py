"""What a release promises, observed through its public interface alone.

`python -m tests.released.promises 1.1.0 > tests/released/1.1.0.json` records it, with the release's own code on the
path: commit d7f3ecd for 1.0.0, and a111fc2 for 1.1.0.
"""

import contextlib
import inspect
import io
import json
import re
import shlex
import sys
import tempfile
import zlib
from pathlib import Path

import euchre_sim
from euchre_sim.cli.app import main

HOUSE_RULES = ("stick_the_dealer", "defend_alone", "farmers_hand", "benny", "canadian_loner", "loner_lead")
EVERY_RULE = dict.fromkeys(HOUSE_RULES, True)
STRATEGIES = (
    *("standard", "cautious", "aggressive", "trump-count", "fitz", "ohio", "tuned", "expert", "random", "never"),
    *("standard:play=beginner", "standard:play=random", "standard:play=expert", "expert:play=standard"),
)
TABLES = {
    "plain": {"hands": 2001},
    "house rules": {"hands": 4000, **EVERY_RULE},
    "games": {"games": 60},
    "late in games, with house rules": {"games": 60, "score": "9-6", "first_dealer": "low-cut", **EVERY_RULE},
    "fixed hands": {"games": 40, "hands_per_game": 4, "loner_euchred_points": 4},
}
FILES = Path(__file__).with_name("strategies")
_MATCHES_1_0 = {
    **{f"{name}: {table}": (name, options) for name in STRATEGIES for table, options in TABLES.items()},
    **{f"{name}: {rule}": (name, {"hands": 3000, rule: True}) for name in ("fitz", "expert") for rule in HOUSE_RULES},
}
_ADDED = ("ten-rules", "standard:play=sharp", "master:play=sharp", "words.toml", "layered.toml")
_MATCHES_1_1 = {
    **{f"{name}: {table}": (name, options) for name in _ADDED for table, options in TABLES.items()},
    **{f"{name}: go under": (name, {"hands": 2000, "go_under": True}) for name in ("fitz", "expert", *_ADDED)},
    "master: plain": ("master", {"hands": 1001}),
    "master: house rules": ("master", {"hands": 1000, "go_under": True, **EVERY_RULE}),
    "master: late in games": ("master", {"games": 100, "score": "7-6"}),
    "a mixed team": ("fitz", {"hands": 2000, "partner": "cautious"}),
}
MATCHES = {"1.0.0": _MATCHES_1_0, "1.1.0": _MATCHES_1_1}

_FLAGS = " ".join(f"--{rule.replace('_', '-')}" for rule in HOUSE_RULES)
_CHEAP = "--strategy standard --against standard --play standard"
_HAND = f"hand JH AH 9H AS 10C --upcard KH --seat 1 --hands 200 {_CHEAP}"
# In this order, since some read what others save.
_LINES_1_0 = (
    "run --strategy fitz --hands 300 --out hands",
    f"run --games 10 {_FLAGS} --out games",
    "report hands --by team,seat,round,upcard,call,stuck,alone,trumps",
    "report hands games",
    "show games 1",
    "export games game.egn",
    "strategies",
    "strategies fitz",
    "compare standard fitz ohio --hands 300 --out compare",
    "compare standard fitz --games 10 --out compare-games",
    "sweep --param order.seat1 --values 20,24,never --hands 300 --out sweep",
    "sweep --param order,call --shift -1,1 --games 10 --out grid",
    "effect stick-the-dealer --hands 300 --out effect",
    "effect benny --strategy fitz --games 10 --out effect-games",
    "tune --strategy trump-count --hands 2000 --out tune",
    "odds --score 8-8 --hands 128 --out odds",
    "odds --hands-per-game 2 --hands 128 --out odds-fixed",
    _HAND,
    f"{_HAND} --score 9-9 --partner fitz --bids pass,pass,pass,H",
    f"chart --hands 50k {_CHEAP} --out chart",
    "review game.egn --quick",
    "export hands two.egn --hands 2",
    f"review two.egn {_CHEAP}",
)
_LINES_1_1 = (
    "run --strategy fitz --partner cautious --go-under --hands 400 --out hands",
    'report hands --where "trumps = 3" --by aces',
    "export hands facts.csv --facts --open-hand --hands 20",
    "strategies",
    "strategies ten-rules",
    "strategies ten-rules --card card.md --lang es --play standard --hands 200",
    f'decisions --where "seat = 2 and round = 1" --by trumps --hands 300 {_CHEAP} --out bids',
    f"decisions --of lead --hands 300 {_CHEAP} --out leads",
    "leaks --strategy cautious --hands 20k --to mended.toml --out leaks",
    "tune --lines 2 --hands 8k --out lines",
    "sweep --param order.seat4 --values 18,22 --by upcard_rank --hands 600 --out sweep",
    "effect partner=cautious --adapt a --hands 20k --out adapt-a",
    "effect stick-the-dealer --adapt both --hands 4k --out adapt-both",
    f"{_HAND} --bids pass,pass,pass,H --played AS,9S,TS,KS",
    "hand JH AH 9H AS 10C --upcard KH --seat 1 --hands 200 --strategy ten-rules --against fitz --play sharp",
    "solve JHAH9HASTC JDQDKS9CQC KDADTSJSKC QHTH9SQSAC --upcard KH",
    "solve JHAH9HASTC JDQDKS9CQC KDADTSJSKC QHTH9SQSAC --upcard KH --bids H --played JH",
    "export hands two.txt --hands 2",
    f"review two.txt {_CHEAP}",
)
COMMAND_LINES = {"1.0.0": _LINES_1_0, "1.1.0": _LINES_1_1}
_TABLES_1_0 = {
    "hands": ("hands", "cards"),
    "games": ("hands", "cards"),
    "compare": ("ranking", "pairs"),
    "compare-games": ("ranking", "pairs"),
    "sweep": ("points", "typical_hands"),
    "grid": ("points",),
    "effect": ("changes", "stuck"),
    "tune": ("changes", "gain"),
    "odds": ("odds",),
    "odds-fixed": ("odds",),
    "chart": ("chart", "groups"),
}
_TABLES_1_1 = {
    "hands": ("hands", "cards", "hands --facts"),
    "bids": ("decisions", "options"),
    "leads": ("decisions", "options"),
    "leaks": ("leaks",),
    "lines": ("lines", "gain"),
    "sweep": ("points", "groups"),
    "adapt-a": ("changes",),
    "adapt-both": ("changes", "stuck"),
}
TABLE_NAMES = {"1.0.0": _TABLES_1_0, "1.1.0": _TABLES_1_1}
_COMMANDS_1_0 = (
    *("run", "report", "show", "export", "strategies", "compare", "sweep", "effect", "tune", "odds"),
    *("hand", "chart", "review", "play", "train"),
)
COMMANDS = {"1.0.0": _COMMANDS_1_0, "1.1.0": (*_COMMANDS_1_0, "leaks", "decisions", "solve")}


def checksum(release, match):
    """Of every card dealt, bid and played."""
    name, options = MATCHES[release][match]
    strategy = FILES / name if name.endswith(".toml") else name
    hands = euchre_sim.run(strategy, seed=7, jobs=1, **options).scan_hands()
    told = hands.select("dealer_team", "^seat.$", "upcard", "round", "maker", "trump", "alone", "discard", "plays")
    return zlib.crc32(told.collect().write_csv().encode())


def printed(line):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        assert main(shlex.split(line)) == 0, line
    return out.getvalue()


def key_paths(data, path=""):
    """Each estimate counts as one key."""
    if isinstance(data, list):
        return {found for item in data for found in key_paths(item, f"{path}[]")} or {f"{path}[]"}
    if not isinstance(data, dict):
        return {path}
    if data.keys() == {"value", "low", "high"}:
        return {f"{path}±"}
    return {found for key, item in data.items() for found in key_paths(item, f"{path}.{key}".lstrip("."))}


def keys_and_columns(release):
    """It saves in the current folder."""
    results = {line: json.loads(printed(f"{line} --json")) for line in COMMAND_LINES[release]}
    keys = {line: " ".join(sorted(key_paths(result))) for line, result in results.items()}
    columns = {}
    for folder, tables in TABLE_NAMES[release].items():
        for table in tables:
            printed(f"export {folder} columns.csv --table {table}")
            columns[f"{folder}: {table}"] = Path("columns.csv").read_text("utf-8-sig").partition("\n")[0].strip()
            Path("columns.csv").unlink()
    return {"keys": keys, "columns": columns}


def flags(command):
    """Those in the command's help, and the --no- forms that it also takes."""
    listed = set(re.findall(r"(?m)(?:^[│ *]{2,6}|/ |, )(--[a-z-]+)", printed(f"{command} --help")))
    negated = (f"--no-{flag[2:]}" for flag in listed)
    return " ".join(sorted([*listed, *(flag for flag in negated if flag not in listed and takes(command, [flag]))]))


def takes(command, flags):
    """Whether the command knows every flag. The --help after each is its value, if it wants one."""
    with contextlib.redirect_stdout(io.StringIO()):
        return main([command, *(word for flag in flags for word in (flag, "--help")), "--help"]) == 0


def parameters(command):
    """Those that may be given by position, in order, and then `*` and the rest."""
    every = inspect.signature(getattr(euchre_sim, command)).parameters.values()
    by_position = [each.name for each in every if each.kind is not each.KEYWORD_ONLY]
    return " ".join([*by_position, "*", *sorted(each.name for each in every if each.kind is each.KEYWORD_ONLY)])


if __name__ == "__main__":
    (release,) = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        promised = {
            "hands": {match: checksum(release, match) for match in MATCHES[release]},
            "flags": {command: flags(command) for command in COMMANDS[release]},
            "parameters": {command: parameters(command) for command in COMMANDS[release]},
            **keys_and_columns(release),
        }
    print(json.dumps(promised, indent=1, ensure_ascii=False))
