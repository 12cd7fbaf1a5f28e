"""A learned player on disk: a folder with `expert.npz`, plain arrays that load without pickle."""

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

from euchre_sim.errors import InputError
from euchre_sim.players.expert import bid_features, bidder, card_features, house, suit_features
from euchre_sim.players.expert.network import Network
from euchre_sim.players.expert.stakes import ENDINGS, Frequencies
from euchre_sim.players.expert.suit_network import SuitNetwork

FORMAT_VERSION = 2  # a model with only the expert's networks is still written in format 1
FILE_NAME = "expert.npz"
SHIPPED = Path(__file__).parent
BY_NAME = {"expert": SHIPPED, "master": SHIPPED / "master"}
MAX_BYTES = 16 << 20


@dataclass(frozen=True, eq=False)
class Model:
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
        return self.bids.inputs == bid_features.MASTER_INPUTS

    @cached_property
    def digest(self) -> str:
        """Changes whenever a choice might."""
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
        masters = _network(arrays, "house"), _network(arrays, "close_calls", SuitNetwork)
        model = Model(cards, bids, tuple(about["frequencies"]), about["trained"], *masters)
    sizes = (
        (cards, card_features.INPUTS, card_features.OUTPUTS),
        (bids, bid_features.MASTER_INPUTS if model.bids_as_master else bid_features.INPUTS, bidder.OUTPUTS),
        (model.house, house.INPUTS, house.OUTPUTS),
        (model.close_calls, suit_features.INPUTS, card_features.OUTPUTS),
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
