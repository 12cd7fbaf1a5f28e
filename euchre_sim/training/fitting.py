"""Fitting a network to examples, with JAX and Optax."""

from collections.abc import Callable
from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
import optax

from euchre_sim.engine.rules import Rules
from euchre_sim.players.expert.bidder import ENDING_OF_OUTPUT, FIRST_OUTPUTS
from euchre_sim.players.expert.network import MAX_ACTIVATION, Network
from euchre_sim.players.expert.stakes import points_of_endings
from euchre_sim.training.rollouts import BID_OF_OUTPUT, UNTRIED, Examples

Loss: TypeAlias = Callable[[jax.Array, jax.Array], jax.Array]

BATCH = 1024

_MEMORY = 3_000_000  # examples; those of older policies damp the self-play
_WARM_UP_STEPS = 200
_AVERAGED_STEPS = 1000
_WEIGHT_DECAY = 0.02
_CHOOSING_WEIGHT = 2.0
_CHOOSING_SOFTNESS = 0.15  # points

_OUTPUTS_OF_BID = np.equal.outer(BID_OF_OUTPUT, np.arange(len(FIRST_OUTPUTS)))
_POINTS_OF_BID = (_OUTPUTS_OF_BID * np.take(points_of_endings(Rules()), ENDING_OF_OUTPUT)[:, None]).astype(np.float32)


def card_loss(values: jax.Array, targets: jax.Array) -> jax.Array:
    """Match each card's advantage, and gain points by choosing on those values, which sharpens the close calls."""
    tried = targets != UNTRIED
    advantages = _centred(targets, tried)
    chances = jax.nn.softmax(jnp.where(tried, values / _CHOOSING_SOFTNESS, -1e9))
    misfit = jnp.square(_centred(values, tried) - advantages)
    return (misfit - _CHOOSING_WEIGHT * chances * advantages).sum(axis=1).mean()


def bid_loss(chances: jax.Array, targets: jax.Array) -> jax.Array:
    """Match each ending's chance, and above all the gaps in points between the bids."""
    tried = targets != UNTRIED
    errors = jnp.where(tried, chances - targets, 0)
    gap_errors = _centred(errors @ _POINTS_OF_BID, tried[:, np.array(FIRST_OUTPUTS)])
    return (jnp.square(errors).sum(axis=1) + jnp.square(gap_errors).sum(axis=1)).mean()


# Each skill's loss, and its passes over an average example. With ten, the bidding came out weaker.
METHODS: dict[str, tuple[Loss, int]] = {"cards": (card_loss, 10), "bids": (bid_loss, 4)}


def _centred(values: jax.Array, among: jax.Array) -> jax.Array:
    values = jnp.where(among, values, 0).astype(jnp.float32)
    return jnp.where(among, values - values.sum(axis=1, keepdims=True) / among.sum(axis=1, keepdims=True), 0)


def _forward(layers: Any, features: jax.Array) -> jax.Array:
    signal = jnp.unpackbits(features, axis=1, bitorder="little").astype(jnp.float32)
    for weights, biases in layers[:-1]:
        signal = jnp.clip(signal @ weights + biases, 0, MAX_ACTIVATION)
    weights, biases = layers[-1]
    return jnp.dot(signal, weights) + jnp.asarray(biases)


class Learner:
    """One network, its optimiser, and its memory of recent examples."""

    def __init__(self, network: Network, loss: Loss, passes: int, rng: np.random.Generator) -> None:
        optimiser = optax.chain(optax.scale_by_adam(), optax.add_decayed_weights(_WEIGHT_DECAY))

        def step(state: Any, features: jax.Array, targets: jax.Array, rate: float, blend: float) -> Any:
            layers, average, moments = state
            gradients = jax.grad(lambda trial: loss(_forward(trial, features), targets))(layers)
            updates, moments = optimiser.update(gradients, moments, layers)
            layers = jax.tree.map(lambda weights, update: weights - rate * update, layers, updates)
            return layers, optax.incremental_update(layers, average, blend), moments

        layers = network.as_floats()
        self._step = jax.jit(step)
        self._state = layers, layers, optimiser.init(layers)
        self._steps = 0
        self._passes = passes
        self._rng = rng
        self._memory: Examples | None = None
        self._seen = 0

    @property
    def network(self) -> Network:
        """From a running average of the weights, which plays better than the latest."""
        return Network.rounded_from(jax.device_get(self._state[1]))

    def study(self, examples: Examples, rate: float) -> None:
        memory = self._remember(examples)
        for _ in range(-(-len(examples) * self._passes // BATCH)):
            self._steps += 1
            batch = memory.take(self._rng.integers(min(self._seen, _MEMORY), size=BATCH))
            warmed_up = min(1, self._steps / _WARM_UP_STEPS)
            blend = max(10 / (self._steps + 9), 1 / _AVERAGED_STEPS)
            self._state = self._step(self._state, batch.features, batch.targets, rate * warmed_up, blend)

    def _remember(self, examples: Examples) -> Examples:
        if self._memory is None:
            self._memory = Examples(
                np.zeros((_MEMORY, examples.features.shape[1]), np.uint8),
                np.zeros((_MEMORY, examples.targets.shape[1]), np.int8),
            )
        places = (self._seen + np.arange(len(examples))) % _MEMORY
        self._memory.features[places], self._memory.targets[places] = examples.features, examples.targets
        self._seen += len(examples)
        return self._memory
