"""The model that training starts from: with untrained networks, or with new inputs for the score."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from euchre_sim.players.expert import bid_features, bidder, card_features, house, suit_network
from euchre_sim.players.expert.model import Model
from euchre_sim.players.expert.network import Network

_SIZES = {
    "cards": (card_features.INPUTS, 144, 96, 64, card_features.OUTPUTS),
    "bids": (bid_features.INPUTS, 128, 96, 64, bidder.OUTPUTS),
    "house": (house.INPUTS, 96, 64, house.OUTPUTS),
}
_MASTERS_CARDS = suit_network.shapes(suit=64, table=128, turns=3)


def with_blank_networks(model: Model, skills: Sequence[str], seed: int, *, grown: bool) -> Model:
    """The model with a blank network for each of those skills."""
    rng = np.random.default_rng(seed)
    for skill in skills:
        if grown and skill == "cards":
            network = _random(suit_network.SuitNetwork, _MASTERS_CARDS, rng)
        else:
            network = _random(Network, list(itertools.pairwise(_SIZES[skill])), rng)
        model = replace(with_network(model, skill, network), trained={**model.trained, f"knows_{skill}": False})
    return model


def with_stake_inputs(model: Model) -> Model:
    """The model with a master's inputs to its bidding. They have no weight yet, so its bids are the same."""
    first, *rest = model.bids.weights
    first = np.pad(first, ((0, bid_features.MASTER_INPUTS - len(first)), (0, 0)))
    return replace(model, bids=replace(model.bids, weights=(first, *rest)))


def network_for(model: Model, skill: str) -> Network:
    """The network that learns that skill. In a master's card play it is the one for close calls."""
    network: Network = model.close_calls if skill == "cards" and model.close_calls else getattr(model, skill)
    return network


def with_network(model: Model, skill: str, network: Network) -> Model:
    name = "close_calls" if isinstance(network, suit_network.SuitNetwork) else skill
    return replace(model, **{name: network})  # type: ignore[arg-type]


def _random(kind: type[Network], shapes: Sequence[tuple[int, int]], rng: np.random.Generator) -> Network:
    spreads = [*(np.sqrt(2 / inputs) for inputs, _ in shapes[:-1]), 0.01]
    return kind.rounded_from(
        [
            (rng.normal(0, spread, shape).astype(np.float32), np.zeros(shape[1], np.float32))
            for spread, shape in zip(spreads, shapes, strict=True)
        ]
    )
