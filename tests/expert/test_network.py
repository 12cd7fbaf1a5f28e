import io
import json
from dataclasses import replace

import numpy as np
import pytest

from euchre_sim import InputError
from euchre_sim.players.expert import model as stored
from euchre_sim.players.expert.network import ACTIVATION_SCALE, MAX_ACTIVATION, WEIGHT_SCALE

SHIPPED = stored.read_model(stored.SHIPPED)


def in_whole_numbers(network, features):
    signal = np.unpackbits(features, axis=1, bitorder="little").astype(np.int64) * ACTIVATION_SCALE
    for weights, biases in zip(network.weights[:-1], network.biases, strict=False):
        sums = signal @ weights.astype(np.int64) + biases
        signal = np.rint(sums / WEIGHT_SCALE).astype(np.int64).clip(0, MAX_ACTIVATION * ACTIVATION_SCALE)
    return signal @ network.weights[-1].astype(np.int64) + network.biases[-1]


@pytest.mark.parametrize("network", [SHIPPED.cards, SHIPPED.bids], ids=["cards", "bids"])
def test_float_products_equal_whole_number_arithmetic_at_any_batch_size(network):
    features = np.random.default_rng(0).integers(256, size=(700, len(network.weights[0]) // 8), dtype=np.uint8)
    expected = in_whole_numbers(network, features)
    for rows in (1, 7, 700):
        assert np.array_equal(network(features[:rows]), expected[:rows])


def test_the_shipped_weights_are_small():
    assert (stored.SHIPPED / stored.FILE_NAME).stat().st_size < 2_000_000


def test_a_model_reads_back_unchanged(tmp_path):
    (tmp_path / stored.FILE_NAME).write_bytes(SHIPPED.to_bytes())
    assert stored.read_model(tmp_path).digest == SHIPPED.digest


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
        (too_large, "wrong shape or size"),
        (lambda: saved(about=np.array([{}], object)), "damaged"),
        (lambda: saved(about=json.dumps({"format": stored.FORMAT_VERSION + 1})), "newer euchre-sim"),
    ],
)
def test_a_bad_model_is_refused_with_its_cause(content, message, tmp_path):
    (tmp_path / stored.FILE_NAME).write_bytes(content())
    with pytest.raises(InputError, match=message):
        stored.read_model(tmp_path)
