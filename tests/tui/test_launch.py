import os
import select
import signal
import subprocess
import sys

import pytest

from euchre_sim.engine.rules import Rules
from euchre_sim.tui import launch


@pytest.mark.parametrize(("lang", "message"), [("en", "needs a terminal"), ("es", "necesita una terminal")])
def test_without_a_terminal_it_says_so(cli, lang, message):
    finished = cli("play", "--lang", lang)
    assert (finished.code, finished.out) == (2, "")
    assert message in finished.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--lang fr", "Choose from: en, es"),
        ("--pace fsat", "Did you mean 'fast'"),
        ("--partner agressive", "Did you mean 'aggressive'"),
        ("--game-to 5 --score 5-0", "is over"),
        ("--seed -1", "--seed"),
    ],
)
def test_wrong_input_is_refused_before_the_screen_opens(cli, arguments, message):
    finished = cli("play", *arguments.split())
    assert finished.code == 2
    assert message in finished.err


def test_the_flags_reach_the_game_and_the_seed_is_fresh_unless_given(cli, monkeypatch):
    setups = []
    monkeypatch.setattr(launch, "at_a_terminal", lambda: True)
    monkeypatch.setattr(launch, "run_app", lambda options, director: setups.append(options.setup()))
    flags = (
        "--strategy fitz --against ohio --play beginner --benny --game-to 15 --score 8-9 --seed 0 --lang ES --no-hints"
    )
    cli("play", *flags.split())
    for _ in range(3):
        cli("play", "--partner", "cautious")
    given, *fresh = setups
    assert (given.strategy.name, given.partner.name, given.against.name) == ("fitz", "fitz", "ohio")
    assert (given.against.play, given.rules) == ("beginner", Rules(benny=True, game_to=15))
    assert (given.score, given.seed, given.lang, given.hints) == ((8, 9), 0, "es", False)
    assert fresh[0].partner.name == "cautious" != fresh[0].strategy.name
    assert len({setup.seed for setup in fresh}) > 1


@pytest.mark.parametrize(("stop", "code"), [(b"q", 0), (b"\x03", 130), (signal.SIGTERM, 130)])
def test_quitting_restores_a_real_terminal(stop, code):
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    modes = termios.tcgetattr(theirs)
    command = [sys.executable, "-c", "from euchre_sim.cli.app import main; raise SystemExit(main())"]
    arguments = ["play", "--seed", "42", "--lang", "en"]
    environment = os.environ | {"TERM": "xterm"}
    process = subprocess.Popen(command + arguments, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)

    def read_until(words):
        shown = b""
        while words not in shown:
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 1 << 16)
        return shown

    try:
        read_until(b"play a game")
        os.write(ours, b"\r")
        read_until(b"black jack deals")
        os.write(ours, stop) if isinstance(stop, bytes) else process.send_signal(stop)
        farewell = read_until(b"--seed 42")
        assert process.wait(60) == code
        assert termios.tcgetattr(theirs) == modes
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    for restored in (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l"):  # the main screen, the cursor, the mouse
        assert restored in farewell
