"""What reaches a pipe, and a console that takes no escape codes."""

import errno
import io
import os
import subprocess
import sys

import pytest
import rich.console

from euchre_sim.display.console import print_blocks
from euchre_sim.display.document import Table, Text

BLOCKS = [Text("Heading", "heading"), Table(["a", "b"], [["♠", ""]], marked=[0])]


def test_redirected_output_is_utf8_whatever_the_locale(tmp_path):
    (tmp_path / "game.txt").write_text("dealer: North\nupcard: 9s\nbids: order")
    plain_locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    command = [sys.executable, "-m", "euchre_sim", "review", tmp_path / "game.txt", "--quick"]
    printed = subprocess.run(command, env=os.environ | plain_locale, capture_output=True, check=True).stdout.decode()
    assert "East ♠" in printed
    assert not [line for line in printed.splitlines() if line != line.rstrip()]


def test_rich_does_all_the_writing(monkeypatch):
    """Only Rich knows when to call the classic Windows console in place of writing codes."""
    stream, printed = io.StringIO(), []
    monkeypatch.setattr(rich.console.Console, "print", lambda _, text, **__: printed.append(text))
    print_blocks(BLOCKS, stream)
    assert stream.getvalue() == ""
    assert (printed[0].plain, printed[0].spans[0].style.bold, printed[-1].plain) == ("Heading", True, "♠")


def test_a_closed_pipe_is_left_to_the_command():
    class Closed(io.StringIO):
        def write(self, text):
            raise BrokenPipeError

    with pytest.raises(BrokenPipeError) as raised:
        print_blocks(BLOCKS, Closed())
    assert raised.value.errno == errno.EPIPE  # which the command goes by
