"""A learned player: its networks, their file `expert.npz` (plain arrays, with no pickle), and its policies."""

import functools
import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from euchre_sim.engine.bidding import BID_TURNS
from euchre_sim.engine.choices import Decision
from euchre_sim.errors import InputError
from euchre_sim.players.bid_tables import Tabulated
from euchre_sim.players.expert import bidder, card_features, house, suit_network
from euchre_sim.players.expert.card_player import CardPlayer
from euchre_sim.players.expert.network import Network
from euchre_sim.players.expert.stakes import ENDINGS, Frequencies
from euchre_sim.players.point_count import PointCount
from euchre_sim.players.strategy import NETWORK_SECONDS, PLAYERS_DECISIONS, PolicySet

FORMAT_VERSION = 2  # a model with only the expert's networks is still written in format 1
FILE_NAME = "expert.npz"
SHIPPED = Path(__file__).parent
BY_NAME = {"expert": SHIPPED, "master": SHIPPED / "master"}
MAX_BYTES = 16 << 20

_MASTERS_SECONDS = 2 * NETWORK_SECONDS


@dataclass(frozen=True, eq=False)
class Model:
    """The networks of an expert, or with the further two, of a master."""

    cards: Network
    bids: Network
    frequencies: Frequencies
    trained: Mapping[str, Any]  # how: rules, seed and minutes
    house: Network | None = None
    close_calls: Network | None = None

    @property
    def plays_as_master(self) -> bool:
        return self.close_calls is not None

    @property
    def bids_as_master(self) -> bool:
        return self.bids.inputs == bidder.MASTER_INPUTS

    @cached_property
    def digest(self) -> str:
        """A hash that changes whenever a choice might."""
        content = hashlib.sha256(repr(self.frequencies).encode())
        for array in self._arrays().values():
            content.update(array.astype("<i4").tobytes())
        return content.hexdigest()[:16]

    def to_bytes(self) -> bytes:
        version = FORMAT_VERSION if self.plays_as_master or self.bids_as_master or self.house else 1
        about = {"format": version, "frequencies": self.frequencies, "trained": dict(self.trained)}
        file = io.BytesIO()
        np.savez_compressed(file, about=np.array(json.dumps(about)), **self._arrays())
        return file.getvalue()

    def _arrays(self) -> dict[str, Any]:
        networks = {"cards": self.cards, "bids": self.bids, "house": self.house, "close_calls": self.close_calls}
        return {
            f"{name}.{kind}.{layer}": array
            for name, network in networks.items()
            if network
            for kind, arrays in (("weights", network.weights), ("biases", network.biases))
            for layer, array in enumerate(arrays)
        }


def expert_bidder(model: Model, house_rules: PointCount, *, sees_score: bool = True) -> PolicySet:
    """The model as a bidder. The point count takes the house rules' decisions, unless the model has learned them."""
    frequencies = model.frequencies if sees_score else None
    definition = {"name": "master" if model.bids_as_master else "expert", "weights": model.digest, "score": sees_score}
    policy = bidder.Bidder(model.bids, frequencies, model.digest)
    bid = Tabulated(policy, repr(definition), not sees_score, suits_alike=BID_TURNS)
    learned = dict.fromkeys(house.DECISIONS, house.House(model.house, frequencies)) if model.house else {}
    return PolicySet(definition, house_rules.policies | learned | {Decision.BID: bid}, sees_score, NETWORK_SECONDS)


def expert_player(model: Model, *, sees_score: bool = True) -> PolicySet:
    player = CardPlayer(model.cards, model.close_calls, model.frequencies if sees_score else None)
    policies = dict.fromkeys(PLAYERS_DECISIONS, player)
    if model.plays_as_master:
        definition = {"name": "master", "weights": model.digest, "score": sees_score}
        return PolicySet(definition, policies, sees_score, _MASTERS_SECONDS, sees_score_slightly=True)
    return PolicySet({"name": "expert", "weights": model.digest}, policies, seconds=NETWORK_SECONDS)


def read_model(folder: Path) -> Model:
    path = folder / FILE_NAME
    if not path.is_file():
        raise InputError(f"{folder} is not a trained expert: it has no {FILE_NAME}. Make one with `train --to DIR`.")
    try:
        return _read_built_in(path) if folder in BY_NAME.values() else _read(path)
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{path} is damaged ({error}). Restore it, or train again.") from error


def _read(path: Path) -> Model:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise InputError(f"{path} holds more than the limit of {MAX_BYTES >> 20} MB.")
    with np.load(path, allow_pickle=False) as arrays:
        about = json.loads(str(arrays["about"]))
        if about["format"] > FORMAT_VERSION:
            raise InputError(f"{path} is in format {about['format']}, from a newer euchre-sim. Upgrade to use it.")
        cards, bids = _network(arrays, "cards"), _network(arrays, "bids")
        if not (cards and bids):
            raise ValueError("a network is missing")
        masters = _network(arrays, "house"), _network(arrays, "close_calls", suit_network.SuitNetwork)
        model = Model(cards, bids, tuple(about["frequencies"]), about["trained"], *masters)
    sizes = (
        (cards, card_features.INPUTS, card_features.OUTPUTS),
        (bids, bidder.MASTER_INPUTS if model.bids_as_master else bidder.INPUTS, bidder.OUTPUTS),
        (model.house, house.INPUTS, house.OUTPUTS),
        (model.close_calls, suit_network.INPUTS, card_features.OUTPUTS),
    )
    sound = all(network.fits(inputs, outputs) and network.is_exact() for network, inputs, outputs in sizes if network)
    if not (sound and len(model.frequencies) == ENDINGS):
        raise ValueError("its arrays have the wrong shape or size")
    return model


_read_built_in = functools.cache(_read)


def _network(arrays: Mapping[str, Any], name: str, kind: type[Network] = Network) -> Network | None:
    layers = range(sum(key.startswith(f"{name}.weights.") for key in arrays))
    if not layers:
        return None
    return kind(
        tuple(arrays[f"{name}.weights.{layer}"].astype(np.int16, casting="safe") for layer in layers),
        tuple(arrays[f"{name}.biases.{layer}"].astype(np.int32, casting="safe") for layer in layers),
    )
