import io
import json
import runpy
import sys
import warnings
from dataclasses import replace

import numpy as np
import pytest

import euchre_sim
from euchre_sim import InputError
from euchre_sim.players.expert import model as stored
from euchre_sim.players.expert.network import ACTIVATION_SCALE, MAX_ACTIVATION, WEIGHT_SCALE
from euchre_sim.players.expert.suit_network import SUIT_BYTES, TABLE_BYTES
from euchre_sim.stats.sums import Sums

SHIPPED, MASTER = (stored.read_model(stored.BY_NAME[name]) for name in ("expert", "master"))


def in_whole_numbers(network, features):
    signal = np.unpackbits(features, axis=1, bitorder="little").astype(np.int64) * ACTIVATION_SCALE
    for weights, biases in zip(network.weights[:-1], network.biases, strict=False):
        sums = signal @ weights.astype(np.int64) + biases
        signal = np.rint(sums / WEIGHT_SCALE).astype(np.int64).clip(0, MAX_ACTIVATION * ACTIVATION_SCALE)
    return signal @ network.weights[-1].astype(np.int64) + network.biases[-1]


@pytest.mark.parametrize("network", [SHIPPED.cards, SHIPPED.bids, MASTER.bids, MASTER.house])
def test_float_products_equal_whole_number_arithmetic_at_any_batch_size(network):
    features = np.random.default_rng(0).integers(256, size=(700, len(network.weights[0]) // 8), dtype=np.uint8)
    expected = in_whole_numbers(network, features)
    for rows in (1, 7, 700):
        assert np.array_equal(network(features[:rows]), expected[:rows])


@pytest.mark.parametrize("digests_clash", [False, True])
def test_repeated_rows_get_the_outputs_that_they_would_alone(digests_clash, monkeypatch):
    if digests_clash:
        monkeypatch.setattr("euchre_sim.players.expert.network.draw", lambda keys, _: keys * 0)
    rng = np.random.default_rng(0)
    features = rng.integers(256, size=(40, SHIPPED.cards.inputs // 8), dtype=np.uint8)[rng.integers(40, size=300)]
    assert np.array_equal(SHIPPED.cards.once_each(features), SHIPPED.cards(features))


def test_the_suit_network_is_whole_number_arithmetic_too():
    def activate(sums):
        return np.rint(sums / WEIGHT_SCALE).astype(np.int64).clip(0, MAX_ACTIVATION * ACTIVATION_SCALE)

    def layer(number, *inputs):
        return np.hstack(inputs) @ network.weights[number].astype(np.int64) + network.biases[number]

    network = MASTER.close_calls
    features = np.random.default_rng(0).integers(256, size=(300, 4 * SUIT_BYTES + TABLE_BYTES), dtype=np.uint8)
    bits = np.unpackbits(features, axis=1, bitorder="little").astype(np.int64) * ACTIVATION_SCALE
    *suits, table = np.split(bits, 8 * SUIT_BYTES * np.arange(1, 5), axis=1)
    suits = [activate(layer(0, suit)) for suit in suits]
    for turn in range(1, len(network.weights) - 1, 2):
        table = activate(layer(turn, table, activate(sum(suits[:3]) * WEIGHT_SCALE), suits[3]))
        suits = [activate(layer(turn + 1, suit, table)) for suit in suits]
    expected = np.concatenate([layer(-1, suit).reshape(-1, 2, 8) for suit in suits], axis=2)
    for rows in (1, 7, 300):
        assert np.array_equal(network(features[:rows]), expected[:rows])


@pytest.mark.parametrize("folder", stored.BY_NAME.values(), ids=stored.BY_NAME)
def test_the_shipped_weights_are_small(folder):
    assert (folder / stored.FILE_NAME).stat().st_size < 2_000_000


@pytest.mark.parametrize(("model", "version"), [(SHIPPED, 1), (MASTER, 2), (replace(SHIPPED, house=MASTER.house), 2)])
def test_a_model_reads_back_unchanged_from_the_oldest_format_that_holds_it(model, version, tmp_path):
    (tmp_path / stored.FILE_NAME).write_bytes(model.to_bytes())
    assert stored.read_model(tmp_path).digest == model.digest
    with np.load(tmp_path / stored.FILE_NAME) as arrays:
        assert json.loads(str(arrays["about"]))["format"] == version


def too_large():
    first, second, *rest = SHIPPED.bids.weights
    return replace(SHIPPED, bids=replace(SHIPPED.bids, weights=(first, np.full_like(second, 30000), *rest))).to_bytes()


def saved(**arrays):
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: SHIPPED.to_bytes()[:5000], "damaged"),
        (lambda: replace(SHIPPED, cards=SHIPPED.bids).to_bytes(), "wrong shape"),
        (lambda: replace(MASTER, house=MASTER.bids).to_bytes(), "wrong shape"),
        (lambda: replace(MASTER, close_calls=MASTER.bids).to_bytes(), "wrong shape"),
        (too_large, "wrong shape or size"),
        (lambda: saved(about=np.array([{}], object)), "damaged"),
        (lambda: saved(about=json.dumps({"format": stored.FORMAT_VERSION + 1})), "newer euchre-sim"),
    ],
)
def test_a_bad_model_is_refused_with_its_cause(content, message, tmp_path):
    (tmp_path / stored.FILE_NAME).write_bytes(content())
    with pytest.raises(InputError, match=message):
        stored.read_model(tmp_path)


@pytest.mark.parametrize(("platform", "warned"), [("darwin", 1), ("linux", 2)])
def test_on_a_mac_only_users_own_matrix_products_may_warn(monkeypatch, platform, warned):
    huge = np.full((1, 1), 1e300)
    with warnings.catch_warnings(record=True, action="always") as caught, monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        runpy.run_path(euchre_sim.__file__)
        assert Sums.of(huge).products == huge @ huge
    assert len(caught) == warned
