"""The package as a type checker, an editor and a notebook see it."""

import inspect
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import euchre_sim
from euchre_sim.api.commands import COMMANDS
from euchre_sim.engine.rules import ABOUT, RuleOptions

PACKAGE = Path(euchre_sim.__file__).parent
SCRIPT = """\
import euchre_sim

run = euchre_sim.run("fitz", hands="1M", go_under=True, jobs=1)
margin: float = run.net_points.margin + run.teams["a"].calls.standard_error + run.rates.euchred.margin
best: str = euchre_sim.compare("fitz", "ohio").ranking[0].strategy
folder: object = euchre_sim.load("a").table().height, euchre_sim.load("a").ranking, euchre_sim.load("a", "run").rates
euchre_sim.load("a", "run").ranking  # wrong
euchre_sim.load("a").table(1)  # wrong
euchre_sim.report("a", "b", difference=True).pared  # wrong
euchre_sim.swep("order")  # wrong
euchre_sim.run(stick_the_deeler=True)  # wrong
run.net_pionts  # wrong
run.rates.euchered  # wrong
euchre_sim.odds(no_save="yes")  # wrong
"""


def test_the_project_is_built_on_the_packages_of_its_design():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text())["project"]
    needed = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}
    source = "".join(path.read_text("utf-8") for path in PACKAGE.rglob("*.py"))
    for package in ("typer", "numpy", "pandas", "polars", "matplotlib", "joblib"):
        assert package in needed
        assert re.search(rf"(import|from) {package}\b", source), package
    assert "pytest" in project["optional-dependencies"]["dev"]
    assert all((PACKAGE.parent / name).exists() for name in ("notebooks", "tests", "results", "Makefile"))


def test_a_slip_is_a_type_error(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, "-m", "mypy", tmp_path / "script.py"]
    report = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True).stdout
    wrong = [number for number, line in enumerate(SCRIPT.splitlines(), 1) if line.endswith("# wrong")]
    assert [int(number) for number in re.findall(r":(\d+): error", report)] == wrong, report


def test_dir_and_a_star_import_give_the_public_names():
    names = {}
    exec("from euchre_sim import *", names)
    assert {*COMMANDS, "load", "Rules", "Estimate", "InputError"} <= names.keys() & set(dir(euchre_sim))


@pytest.mark.parametrize("name", COMMANDS)
def test_a_functions_parameters_are_its_commands_options_and_are_in_its_docstring(name):
    function = getattr(euchre_sim, name)
    parameters = inspect.signature(function).parameters.keys() - {"named"}
    assert parameters == COMMANDS[name].options.keys()
    assert all(f"\n    {parameter}: " in function.__doc__ for parameter in parameters)


def test_an_unknown_keyword_gets_the_nearest_of_all_that_the_function_takes():
    with pytest.raises(euchre_sim.InputError, match=r"Did you mean 'hands'.*precision.*seed.*benny"):
        euchre_sim.run(hnds=5)


def test_type_checkers_know_every_rule():
    assert RuleOptions.__annotations__.keys() == {"rules", *ABOUT}


def test_a_new_rule_reaches_commands_functions_and_help_from_its_declaration(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "euchre_sim")
    rules = tmp_path / "euchre_sim/engine/rules.py"
    declared = '    no_table_talk: bool = _rule(False, "no table talk", "Hush.")\n    benny: bool ='
    rules.write_text(rules.read_text().replace("    benny: bool =", declared))
    script = (
        "import euchre_sim; from euchre_sim.cli.app import main\n"
        "main(['hand', '--help']); main('effect no-table-talk --hands 10 --no-save'.split())\n"
        "print(euchre_sim.run('expert', hands=10, no_table_talk=True))"
    )
    printed = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True).stdout
    for words in ("--no-table-talk", "Hush.", "What does no table talk change?", "Rules: no table talk."):
        assert words in printed
