"""What a release promises, observed through its public interface alone.

`python -m tests.released.promises > tests/released/1.0.0.json` recorded it at commit d7f3ecd.
"""

import contextlib
import io
import json
import re
import tempfile
import zlib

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
MATCHES = {
    **{f"{name}: {table}": (name, options) for name in STRATEGIES for table, options in TABLES.items()},
    **{f"{name}: {rule}": (name, {"hands": 3000, rule: True}) for name in ("fitz", "expert") for rule in HOUSE_RULES},
}

_FLAGS = " ".join(f"--{rule.replace('_', '-')}" for rule in HOUSE_RULES)
_CHEAP = "--strategy standard --against standard --play standard"
_HAND = f"hand JH AH 9H AS 10C --upcard KH --seat 1 --hands 200 {_CHEAP}"
# In this order, since some read what others save.
COMMAND_LINES = (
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
TABLE_NAMES = {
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
COMMANDS = (
    *("run", "report", "show", "export", "strategies", "compare", "sweep", "effect", "tune", "odds"),
    *("hand", "chart", "review", "play", "train"),
)


def checksum(match):
    """Of every card dealt, bid and played."""
    name, options = MATCHES[match]
    hands = euchre_sim.run(name, seed=7, jobs=1, **options).scan_hands()
    told = hands.select("dealer_team", "^seat.$", "upcard", "round", "maker", "trump", "alone", "discard", "plays")
    return zlib.crc32(told.collect().write_csv().encode())


def printed(line):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        assert main(line.split()) == 0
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


def keys_and_columns():
    """It saves in the current folder."""
    keys = {line: " ".join(sorted(key_paths(json.loads(printed(f"{line} --json"))))) for line in COMMAND_LINES}
    columns = {}
    for folder, tables in TABLE_NAMES.items():
        for table in tables:
            printed(f"export {folder} {folder}-{table}.csv --table {table}")
            with open(f"{folder}-{table}.csv", encoding="utf-8-sig") as file:  # noqa: PTH123
                columns[f"{folder}: {table}"] = file.readline().strip()
    return {"keys": keys, "columns": columns}


def flags(command):
    options = printed(f"{command} --help").partition("Options:")[2]
    return " ".join(sorted(set(re.findall(r"(?:^  |/ |, )(--[a-z-]+)", options, re.MULTILINE))))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        promised = {
            "hands": {match: checksum(match) for match in MATCHES},
            "flags": {command: flags(command) for command in COMMANDS},
            **keys_and_columns(),
        }
    print(json.dumps(promised, indent=1, ensure_ascii=False))
