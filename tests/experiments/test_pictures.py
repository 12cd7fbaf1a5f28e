"""Plots and the shareable page."""

import sys
import warnings
from dataclasses import replace
from xml.etree import ElementTree

import matplotlib as mpl
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import euchre_sim
from euchre_sim.display.plots.style import new_plot
from euchre_sim.players.loading import load_strategy
from tests.support.browser import fits_a_phone, opened

NAME = "<b>$x^$=1+1"
SIGNATURES = {"png": b"\x89PNG", "svg": b"<?xml", "pdf": b"%PDF"}


def named(name):
    return replace(load_strategy("fitz"), name=name)


def every_kind(count):
    options = {"strategy": named(NAME), "jobs": 1, "benny": True}
    run = euchre_sim.run(hands=count, **options)
    return {
        "run": run,
        "by": run.by("round,seat"),
        "run of games": euchre_sim.run(games=count, **options),
        "compare": euchre_sim.compare(named(NAME), "ohio", hands=count, benny=True),
        "compare in games": euchre_sim.compare(named(NAME), "ohio", games=count, benny=True),
        "sweep": euchre_sim.sweep("order", values="18:21,never", hands=count, **options),
        "switch": euchre_sim.sweep("score.donate", games=count, **options),
        "grid": euchre_sim.sweep("order,call", shift="0:1", hands=count, **options),
        "effect": euchre_sim.effect("stick-the-dealer", games=count, **options),
        "tune": euchre_sim.tune(hands=count, **options),
        "by groups": euchre_sim.sweep("order.seat4", values="18,20", by="right", hands=count, **options),
        "lines": euchre_sim.tune(lines=1, hands=count, **options),
        "leaks": euchre_sim.leaks(hands=count, **options),
    }


@pytest.fixture(scope="module")
def results():
    return every_kind(200)


def texts(figure):
    figure.draw_without_rendering()
    return " ".join(" ".join(text.get_text().split()) for text in figure.findobj(Text))


def test_every_plot_names_strategies_rules_and_hands_as_plain_text(results):
    for kind, result in results.items():
        words = texts(result.plot())
        assert NAME in words, kind
        assert "Benny" in words, kind
        assert "200 hands" in words or "200 games" in words, kind
        assert "95% interval" in words or kind == "by groups", kind
    assert "matplotlib.pyplot" not in sys.modules


@pytest.mark.usefixtures("brief_fits", "no_trial_games")
def test_one_hand_is_too_little_to_estimate_from_but_still_prints_and_plots():
    for kind, result in every_kind(1).items():
        assert "nan" not in repr(result).split(), kind
        assert NAME in texts(result.plot()), kind


def test_the_curve_is_the_sweep(results):
    sweep = results["sweep"]
    line = sweep.plot().axes[0].lines[0]
    assert line.get_xydata().tolist() == [[point["setting"], point["net_points"].value] for point in sweep.points[:-1]]


@pytest.mark.parametrize("kind", SIGNATURES)
def test_a_plot_is_saved_in_the_format_named(cli, tmp_path, kind):
    assert cli("compare", "fitz", "ohio", "--hands", 100, "--no-save", "--plot", f"a.{kind.upper()}").code == 0
    (file,) = tmp_path.iterdir()
    assert file.read_bytes().startswith(SIGNATURES[kind])


@pytest.mark.filterwarnings("error", "ignore:No installed font")
def test_odd_names_and_a_users_own_style_do_no_harm(tmp_path):
    result = euchre_sim.compare(named("\x1b\x00漢字" + "long" * 200), named("_$"), hands=100)
    with mpl.rc_context({"text.usetex": True}):
        result.plot(tmp_path / "plot.svg")
        assert mpl.rcParams["text.usetex"]
    assert ElementTree.parse(tmp_path / "plot.svg").getroot().tag.endswith("svg")


def test_a_notebook_shows_names_as_text(results):
    assert "&lt;b&gt;$x^$" in results["compare"]._repr_html_()


def test_the_page_stands_alone_in_a_browser_and_on_a_phone(results, tmp_path):
    folders = [results[kind].folder for kind in ("run", "compare", "sweep", "effect", "tune")]
    euchre_sim.report(*folders, html=tmp_path / "page.html")
    with opened(tmp_path / "page.html") as page:
        sections = page.locator("section").all()
        assert len(sections) == len(folders)
        for section in sections:
            assert NAME in section.inner_text()
            assert section.locator("td").count() > 0
            assert section.locator("img").evaluate("image => image.naturalWidth") > 0
        assert page.locator("b").count() == 0
        assert fits_a_phone(page)


@pytest.mark.parametrize("kind", ["compare", "sweep", "grid"])
def test_a_main_panel_is_drawn_into_a_users_own_axes(results, kind):
    figure = Figure()
    left, right = figure.subplots(1, 2)
    assert results[kind].plot(ax=right) is figure
    assert (left.has_data(), right.has_data(), bool(right.get_xlabel())) == (False, True, True)
    with pytest.raises(euchre_sim.InputError, match="several panels"):
        results["effect"].plot(ax=left)


def test_letters_that_the_usual_font_lacks_come_from_another_or_are_warned_of():
    with warnings.catch_warnings(action="error"), new_plot("\N{MATHEMATICAL BOLD FRAKTUR CAPITAL A}", "") as figure:
        figure.subplots().barh(["a"], [1])
    assert len(figure.texts[0].get_fontfamily()) == 2  # matplotlib's own STIX has it
    unassigned = "\U000323ff"
    with pytest.warns(euchre_sim.EuchreWarning, match="No installed font"), new_plot("", "") as figure:
        figure.subplots().barh([unassigned], [1])


@pytest.mark.parametrize("asked", [{}, {"by": "right"}, {"by": "trumps,aces"}, {"by": "role,aces", "of": "lead"}])
def test_decisions_are_drawn_and_printed_however_they_are_split(asked):
    for count in (1, 300):
        result = euchre_sim.decisions(
            strategy=named(NAME), against="fitz", play="standard", hands=count, jobs=1, **asked
        )
        assert NAME in texts(result.plot())
        assert "nan" not in repr(result).split()
