"""Saved work by a user's code, whose answers may rest on a file that its fingerprint cannot see."""

from pathlib import Path

import pytest

MODEL = """\
from pathlib import Path

def bid(view):
    return view.legal[min(int(Path("model.txt").read_text()), len(view.legal) - 1)]
"""
RULE_PLAYERS = "--against standard --play standard"


@pytest.mark.parametrize(
    "command",
    [
        "run --strategy mine.py --hands 40",
        "compare fitz mine.py --hands 40",
        "effect partner=mine.py --hands 40",
        f"decisions --strategy mine.py {RULE_PLAYERS} --hands 40",
        "odds --strategy mine.py --score 9-9 --hands 128",
    ],
)
def test_a_changed_data_file_is_refused_and_overwrite_plays_again(cli, command):
    Path("mine.py").write_text(MODEL)
    Path("model.txt").write_text("0")
    arguments = *command.split(), "--jobs", 1, "--json"
    first, again = cli(*arguments), cli(*arguments)
    assert again.json == first.json
    assert ("Reusing" in first.err, "Reusing" in again.err) == (False, True)
    Path("model.txt").write_text("1")
    refused = cli(*arguments)
    assert (refused.code, "does not play as it did" in refused.err) == (2, True)
    assert cli(*arguments, "--overwrite").json == cli(*arguments, "--no-save").json != first.json
