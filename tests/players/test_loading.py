import warnings

import pytest

from euchre_sim import EuchreWarning, InputError, Rules
from euchre_sim.players import catalogue
from euchre_sim.players.cautions import warn_of_idle_settings
from euchre_sim.players.loading import load_strategy
from euchre_sim.players.settings import as_toml


def settings_of(source):
    return load_strategy(source).point_count.settings


def test_one_seat_wins_over_all_seats_in_either_order():
    for typed in ("standard:order=20,order.seat3=never", "standard:order.seat3=never,order=20"):
        assert [settings_of(typed)[f"order.seat{seat}"] for seat in (1, 2, 3, 4)] == [20, 20, "never", 20]


def test_a_file_and_the_command_line_say_the_same(tmp_path):
    (tmp_path / "first.toml").write_text('base = "standard"\norder.seat1 = 22\n')
    (tmp_path / "second.toml").write_text('base = "first.toml"\nplay = "beginner"\n')
    expected = load_strategy("standard:order.seat1=22,play=beginner").definition
    assert load_strategy(tmp_path / "second.toml").definition == expected
    assert load_strategy(f"{tmp_path / 'first.toml'}:play=beginner").definition == expected


def test_words_need_no_quotes_and_quoted_text_is_left_alone(tmp_path):
    (tmp_path / "first.toml").write_text('base = "standard:play=beginner,call=never"  # it\'s = mine\n')
    (tmp_path / "second.toml").write_text(
        "base = first.toml\norder = { seat1 = Never, seat2 = 20 }\nscore.donate=off # why?\nfarmers_swap = FALSE\n"
    )
    typed = "standard:play=beginner,call=never,order.seat1=never,order.seat2=20,score.donate=off,farmers_swap=off"
    assert load_strategy(tmp_path / "second.toml").definition == load_strategy(typed).definition


@pytest.mark.parametrize(("text", "lack"), [("order.seat1 = 22", "no card values"), ("trump = 1", "no threshold")])
def test_a_forgotten_base_earns_a_warning(text, lack, tmp_path):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.warns(EuchreWarning, match=f'{lack}.*base = "standard"'):
        load_strategy(tmp_path / "mine.toml")
    (tmp_path / "mine.toml").write_text("order.seat1 = 3\ntrump = 1")
    with warnings.catch_warnings(action="error"):
        load_strategy(tmp_path / "mine.toml")


@pytest.mark.parametrize("name", catalogue.PRESETS)
def test_a_preset_spelled_out_is_the_same_strategy(name, tmp_path):
    (tmp_path / "copy.toml").write_text(as_toml(settings_of(name), "A copy"))
    assert load_strategy(tmp_path / "copy.toml").definition == load_strategy(name).definition


def test_a_strategys_own_card_play_wins_over_the_shared_one():
    assert load_strategy("fitz", play="random").play == "random"
    assert load_strategy("fitz:play=beginner", play="random").play == "beginner"
    assert load_strategy("fitz").play == "standard"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("agressive", "Did you mean 'aggressive'"),
        ("standard:ordr.seat1=22", "Did you mean 'order.seat1'"),
        ("standard:order.seat5=22", "order.seat4"),
        ("standard:order=nan", "must be a number"),
        ("standard:trump.right=never", "must be a number"),
        ("standard:order", "has no value"),
        ("standard:play=best", "Unknown card player"),
        ("random:order=3", "only bids, leads, plays, discards and play can be set"),
    ],
)
def test_wrong_input_names_its_cause(typed, message):
    with pytest.raises(InputError, match=message):
        load_strategy(typed)


def warn(typed, rules, in_games=False):
    strategy = load_strategy(typed)
    warn_of_idle_settings(strategy.name, strategy.chosen_settings, rules, in_games=in_games)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("standard:score.donate=off", "no score"),
        ("standard:score.donate=on", "no score"),
        ("standard:defend_alone=25", "--defend-alone is off"),
    ],
)
def test_a_setting_that_cannot_act_earns_a_warning(typed, reason):
    with pytest.warns(EuchreWarning, match=reason):
        warn(typed, Rules())
    with warnings.catch_warnings(action="error"):
        warn(typed, Rules(defend_alone=True), in_games=True)


def test_a_presets_own_settings_earn_no_warning(tmp_path):
    (tmp_path / "mine.toml").write_text('base = "cautious"\norder = 20\n')
    assert load_strategy(tmp_path / "mine.toml").chosen_settings == {f"order.seat{seat}" for seat in (1, 2, 3, 4)}


def test_a_huge_unclosed_string_is_refused(tmp_path):
    (tmp_path / "mine.toml").write_text('base = "' + '\\"' * 400_000)
    with pytest.raises(InputError, match="not valid TOML"):
        load_strategy(tmp_path / "mine.toml")
