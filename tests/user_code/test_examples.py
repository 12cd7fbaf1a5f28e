"""The examples in the docs run as written, but for their number of hands."""

import re
import shlex
from pathlib import Path

import pytest

from euchre_sim import batched
from euchre_sim.players.user_code.plain_view import PlainView
from tests.support.exported import exported_hands

DOCS = Path(__file__).parents[2] / "docs"


def blocks_in(page):
    """From its heading on, if the name has one."""
    file, _, heading = page.partition("#")
    text = (DOCS / file).read_text("utf-8")
    start = text.lower().index(f"# {heading.replace('-', ' ')}")
    return re.findall(r"```(sh|toml|python)\n(.*?)```", text[start:], re.DOTALL)


@pytest.mark.parametrize(
    ("page", "commands"), [("strategies.md", 4), ("python-strategies.md", 3), ("recorded-games.md#writing-egn", 3)]
)
def test_the_examples_run(cli, monkeypatch, page, commands):
    monkeypatch.setattr("euchre_sim.api.arguments.usable_cores", lambda: 1)
    finished = []
    for language, text in blocks_in(page):
        if name := re.match(r"# (\S+\.(py|toml))\n", text):
            Path(name[1]).write_text(text)
        elif language == "python":
            exec(text.replace("20_000", "200"), names := {"__name__": "__main__"})
            assert names["result"].net_points.value > 0
        else:
            finished += [
                cli(*shlex.split(re.sub(r"--hands \S+", "--hands 400", line))[1:]) for line in text.splitlines()
            ]
    assert [each.code for each in finished] == [0] * commands, [each.err for each in finished]


def test_the_batched_example_plays_as_its_plain_twin(tmp_path):
    class Twin:
        def bid(self, view):
            return next((bid for bid in view.legal if len(bid) == 1 and view.fact("trumps", bid) > 2), view.legal[0])

    (tmp_path / "mine.py").write_text(blocks_in("python-strategies.md#batched-strategies")[0][1])
    rows = [exported_hands(each, "never", hands=400, stick_the_dealer=True) for each in (tmp_path / "mine.py", Twin())]
    batched_bids, plain_bids = ([(row["round"], row["maker"], row["trump"]) for row in each] for each in rows)
    assert batched_bids == plain_bids


def test_a_method_may_be_batched():
    class Passer:
        @batched.batched
        def bid(self, view):
            return view.legal & batched.PASS

    assert exported_hands(Passer(), "standard", hands=50) == exported_hands("never", "standard", hands=50)


def test_the_references_name_all_that_is_public():
    view_names = [name for name in {*vars(PlainView), *PlainView.__annotations__} if not name.startswith("_")]
    plain, _, at_once = (DOCS / "python-strategies.md").read_text("utf-8").partition("## Batched strategies")
    for text, names in ((plain, view_names), (at_once, batched.__all__)):
        assert [name for name in names if not re.search(rf"`[^`\n]*\b{name}\b[^`\n]*`", text)] == []
