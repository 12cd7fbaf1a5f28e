import itertools

import numpy as np
import pytest

import euchre_sim
from euchre_sim import InputError, Rules
from euchre_sim.players.expert import model as stored
from euchre_sim.players.loading import expert_from, load_player
from euchre_sim.simulation.workers import Workers
from euchre_sim.training import schedule
from euchre_sim.training.schedule import with_blank_networks, with_stake_inputs


@pytest.fixture(autouse=True)
def small_rounds(monkeypatch):
    monkeypatch.setattr("euchre_sim.training.schedule.DEALS_A_ROUND", 1536)
    monkeypatch.setattr("euchre_sim.training.schedule._HANDS_FOR_FREQUENCIES", 2000)
    monkeypatch.setattr("euchre_sim.training.fitting.BATCH", 512)


@pytest.mark.parametrize(
    ("skill", "grown", "strategy", "gain"),
    [
        ("cards", False, "standard:play={}", 0.1),
        ("cards", True, "standard:play={}", 0.1),
        ("bids", False, "{}:play=standard", 0.1),
        ("house", True, "{}:play=standard", 0.01),
    ],
)
def test_a_tiny_training_learns(skill, grown, strategy, gain, tmp_path, monkeypatch):
    if skill == "house":  # few deals come to its decisions
        monkeypatch.setattr("euchre_sim.training.schedule.DEALS_A_ROUND", 4096)
    blank = with_blank_networks(stored.read_model(stored.SHIPPED), [skill], seed=0, grown=False)
    start = schedule.Checkpoint(
        with_blank_networks(blank, [skill], seed=0, grown=grown)
    )  # so no first look does the work
    plan = schedule.TrainingPlan(Rules(), seed=0, seconds=1e9, skills=(skill,), teacher=load_player("sharp"))
    *_, trained = itertools.islice(schedule.train(start, plan, Workers()), 4)
    for name, progress in (("before", start), ("after", trained)):
        (tmp_path / name).mkdir()
        (tmp_path / name / stored.FILE_NAME).write_bytes(progress.model.to_bytes())
    after, before = strategy.format(tmp_path / "after"), strategy.format(tmp_path / "before")
    rules = Rules(go_under=skill == "house", defend_alone=skill == "house")
    assert euchre_sim.run(after, before, hands=4000, rules=rules, jobs=1, no_save=True).net_points.low > gain


def test_a_grown_bidder_starts_with_the_bids_that_it_had():
    expert = stored.read_model(stored.SHIPPED)
    grown = with_stake_inputs(expert)
    assert grown.bids_as_master
    runs = (euchre_sim.run(expert_from(each), games=50, jobs=1, no_save=True) for each in (expert, grown))
    assert len({run.net_points.value for run in runs}) == 1


def test_an_interrupted_training_goes_on_and_its_folder_is_a_strategy(cli, tmp_path, monkeypatch):
    whole_training = schedule.train

    def interrupted(*arguments):
        yield next(whole_training(*arguments))
        raise KeyboardInterrupt

    command = ["train", "--to", "mine", "--only", "bids", "--benny", "--hands", 200, "--jobs", 1, "--json"]
    with monkeypatch.context() as patch:
        patch.setattr(schedule, "train", interrupted)
        assert cli(*command, "--minutes", 5).code == 130
    stopped = stored.read_model(tmp_path / "mine")
    assert stopped.trained["rounds"] == 1

    result = cli(*command, "--minutes", (stopped.trained["seconds"] + 0.001) / 60)
    finished = stored.read_model(tmp_path / "mine")
    assert finished.trained["rounds"] == 2
    assert finished.digest != stopped.digest
    assert [row["against"] for row in result.json["strength"]] == ["standard", "expert"]
    assert cli("run", "--strategy", "mine", "--hands", 100, "--no-save", "--json").json["hands"] == 100

    other_rules = cli("train", "--to", "mine", "--only", "bids")
    assert other_rules.code == 2
    assert "benny" in other_rules.err
    assert stored.read_model(tmp_path / "mine").digest == finished.digest


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"minutes": 0}, "--minutes"),
        ({"minutes": float("nan")}, "--minutes"),
        ({"only": "bid"}, "Did you mean 'bids'"),
        ({"play": "nobody"}, "card player"),
        ({"only": "house", "against": "fitz"}, "Leave out --only house"),
        ({"start": "nowhere"}, "not a trained expert"),
    ],
)
def test_wrong_input_is_refused_before_any_work(arguments, message, tmp_path):
    with pytest.raises(InputError, match=message):
        euchre_sim.train(tmp_path / "new", **arguments)
    assert not (tmp_path / "new").exists()


def test_one_half_from_nothing_keeps_the_other_half_of_the_shipped_expert(tmp_path):
    euchre_sim.train(tmp_path, start="nothing", only="bids", minutes=0.001, hands=2, jobs=1)
    trained, shipped = stored.read_model(tmp_path), stored.read_model(stored.SHIPPED)
    assert np.array_equal(trained.cards.weights[0], shipped.cards.weights[0])
    assert not np.array_equal(trained.bids.weights[0], shipped.bids.weights[0])
