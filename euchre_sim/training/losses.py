"""The loss function of each skill."""

from collections.abc import Callable
from typing import TypeAlias

import jax
import jax.numpy as jnp
import numpy as np

from euchre_sim.engine.scoring import Outcome
from euchre_sim.players.expert.bidder import ENDING_OF_OUTPUT, FIRST_OUTPUTS
from euchre_sim.training.bid_rollouts import BID_OF_OUTPUT
from euchre_sim.training.examples import UNTRIED

Loss: TypeAlias = Callable[[jax.Array, jax.Array, jax.Array], jax.Array]  # of outputs, targets and worth

_CHOOSING_WEIGHT = 2.0
_CHOOSING_SOFTNESS = 0.15  # points
_OUTPUTS_OF_BID = np.equal.outer(BID_OF_OUTPUT, np.arange(len(FIRST_OUTPUTS))).astype(np.float32)


def cards(outputs: jax.Array, outcomes: jax.Array, worth: jax.Array) -> jax.Array:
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


def bids(chances: jax.Array, targets: jax.Array, worth: jax.Array) -> jax.Array:
    """The squared error of each ending's chance, and of the gaps in points between the bids."""
    tried = targets != UNTRIED
    errors = jnp.where(tried, chances - targets, 0)
    gap_errors = _centred((errors * worth[:, ENDING_OF_OUTPUT]) @ _OUTPUTS_OF_BID, tried[:, np.array(FIRST_OUTPUTS)])
    return (jnp.square(errors).sum(axis=1) + jnp.square(gap_errors).sum(axis=1)).mean()


def house(changes: jax.Array, targets: jax.Array, worth: jax.Array) -> jax.Array:
    errors = changes - targets
    return (jnp.square(errors).sum(axis=1) + jnp.square((errors * worth).sum(axis=1))).mean()


def _centred(values: jax.Array, among: jax.Array) -> jax.Array:
    values = jnp.where(among, values, 0).astype(jnp.float32)
    return jnp.where(among, values - values.sum(axis=-1, keepdims=True) / among.sum(axis=-1, keepdims=True), 0)
