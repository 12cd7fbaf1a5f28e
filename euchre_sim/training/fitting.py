"""Fitting a network to examples, with JAX and Optax, by the loss function of its skill."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from euchre_sim.engine.bits import Rows
from euchre_sim.engine.scoring import Outcome
from euchre_sim.players.expert import suit_network
from euchre_sim.players.expert.bidder import ENDING_OF_OUTPUT, FIRST_OUTPUTS
from euchre_sim.players.expert.network import MAX_ACTIVATION, Network
from euchre_sim.training.examples import BID_OF_OUTPUT, UNTRIED, Examples

BATCH = 4096

_SHARES = 2  # of a batch, each for a thread, which is twice as quick as JAX's own threads on layers so small
_PART = 256  # of a share, whose signals stay in cache
_MEMORY = 12_000_000  # examples; those of older policies damp the self-play
_WARM_UP_STEPS = 100
_AVERAGED_STEPS = 500
_WEIGHT_DECAY = 0.04
_CHOOSING_WEIGHT = 2.0
_CHOOSING_SOFTNESS = 0.15  # points
_OUTPUTS_OF_BID = np.equal.outer(BID_OF_OUTPUT, np.arange(len(FIRST_OUTPUTS))).astype(np.float32)


def _forward(kind: type[Network], layers: Any, features: jax.Array) -> jax.Array:
    signal = jnp.unpackbits(features, axis=1, bitorder="little").astype(jnp.float32)
    if kind is suit_network.SuitNetwork:
        return jnp.asarray(suit_network.forward(jnp, layers, signal, _activate))
    for weights, biases in layers[:-1]:
        signal = _activate(signal @ weights + biases)
    weights, biases = layers[-1]
    return jnp.dot(signal, weights) + jnp.asarray(biases)


@jax.custom_jvp
def _activate(sums: jax.Array) -> jax.Array:
    return jnp.clip(sums, 0, MAX_ACTIVATION)


# From the result alone, so that the sums need not be kept.
_activate.defjvps(lambda change, signal, _: jnp.where((signal > 0) & (signal < MAX_ACTIVATION), change, 0))


class Learner:
    """One network, its optimiser, and a replay buffer of recent examples."""

    def __init__(self, network: Network, skill: str, passes: int, rng: np.random.Generator) -> None:
        loss = {"cards": _cards_loss, "bids": _bids_loss, "house": _house_loss}[skill]
        # Muon evens out each layer's step, so rare kinds of position are learned as fast as common ones.
        optimiser = optax.contrib.muon(1.0, weight_decay=_WEIGHT_DECAY, consistent_rms=0.2)

        def misfit(layers: Any, features: jax.Array, targets: jax.Array, worth: jax.Array) -> jax.Array:
            return loss(_forward(type(network), layers, features), targets, worth.astype(jnp.float32))

        def gradient(layers: Any, share: Any) -> Any:
            def add(total: Any, part: Any) -> Any:
                return jax.tree.map(jnp.add, total, jax.grad(misfit)(layers, *part)), None

            parts = jax.tree.map(lambda array: array.reshape(-1, _PART, array.shape[1]), share)
            return jax.lax.scan(add, jax.tree.map(jnp.zeros_like, layers), parts)[0]

        def step(state: Any, by_share: Any, rate: float, blend: float) -> Any:
            layers, average, moments = state
            gradients = jax.tree.map(lambda *each: sum(each), *by_share)
            updates, moments = optimiser.update(gradients, moments, layers)
            layers = jax.tree.map(lambda weights, update: weights + rate * update, layers, updates)
            return layers, optax.incremental_update(layers, average, blend), moments

        layers = network.as_floats()
        self._kind = type(network)
        self._gradient, self._step = jax.jit(gradient), jax.jit(step)
        self._state = layers, layers, optimiser.init(layers)
        self._steps = 0
        self._passes = passes
        self._rng = rng
        self._memory: Examples | None = None
        self._seen = 0

    @property
    def network(self) -> Network:
        """The network with a running average of the weights, which plays better than the latest."""
        return self._kind.rounded_from(jax.device_get(self._state[1]))

    def fit(self, examples: Examples, rate: float) -> None:
        """Adds the examples to the buffer, and takes gradient steps on random batches of it."""
        memory = self._remember(examples)

        def gradient(rows: Rows) -> Any:
            return jax.block_until_ready(self._gradient(self._state[0], memory.take(rows).arrays))  # type: ignore[no-untyped-call]

        with ThreadPoolExecutor(_SHARES) as threads:
            for _ in range(-(-len(examples) * self._passes // BATCH)):
                self._steps += 1
                shares = self._rng.integers(min(self._seen, _MEMORY), size=(_SHARES, BATCH // _SHARES))
                warmed_up = min(1, self._steps / _WARM_UP_STEPS)
                blend = max(10 / (self._steps + 9), 1 / _AVERAGED_STEPS)
                self._state = self._step(self._state, list(threads.map(gradient, shares)), rate * warmed_up, blend)

    def _remember(self, examples: Examples) -> Examples:
        if self._memory is None:
            self._memory = Examples(*(np.zeros((_MEMORY, each.shape[1]), each.dtype) for each in examples.arrays))
        places = (self._seen + np.arange(len(examples))) % _MEMORY
        for remembered, new in zip(self._memory.arrays, examples.arrays, strict=True):
            remembered[places] = new
        self._seen += len(examples)
        return self._memory


def _cards_loss(outputs: jax.Array, outcomes: jax.Array, worth: jax.Array) -> jax.Array:
    """The squared error of each card's advantage, less the points won by a softmax choice, to sharpen close calls."""
    tried, worth = outcomes != UNTRIED, worth[:, :, None]
    steps = _centred(jnp.stack([outcomes >= Outcome.MADE, outcomes == Outcome.MARCH], axis=1), tried[:, None])
    advantages, values, misfit = (steps * worth).sum(axis=1), outputs, jnp.zeros(tried.shape)
    if outputs.ndim == steps.ndim:  # a master gives the two steps apart
        values = (outputs * jnp.abs(worth)).sum(axis=1)
        misfit = jnp.square(_centred(outputs, tried[:, None]) - steps * jnp.sign(worth)).sum(axis=1)
    misfit += jnp.square(_centred(values, tried) - advantages)
    chances = jax.nn.softmax(jnp.where(tried, values / _CHOOSING_SOFTNESS, -1e9))
    return (misfit - _CHOOSING_WEIGHT * chances * advantages).sum(axis=1).mean()


def _bids_loss(chances: jax.Array, targets: jax.Array, worth: jax.Array) -> jax.Array:
    """The squared error of each ending's chance, and of the gaps in points between the bids."""
    tried = targets != UNTRIED
    errors = jnp.where(tried, chances - targets, 0)
    gap_errors = _centred((errors * worth[:, ENDING_OF_OUTPUT]) @ _OUTPUTS_OF_BID, tried[:, np.array(FIRST_OUTPUTS)])
    return (jnp.square(errors).sum(axis=1) + jnp.square(gap_errors).sum(axis=1)).mean()


def _house_loss(changes: jax.Array, targets: jax.Array, worth: jax.Array) -> jax.Array:
    errors = changes - targets
    return (jnp.square(errors).sum(axis=1) + jnp.square((errors * worth).sum(axis=1))).mean()


def _centred(values: jax.Array, among: jax.Array) -> jax.Array:
    values = jnp.where(among, values, 0).astype(jnp.float32)
    return jnp.where(among, values - values.sum(axis=-1, keepdims=True) / among.sum(axis=-1, keepdims=True), 0)
