"""A trained expert on disk: a folder with `expert.npz`, plain arrays that load without pickle."""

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
from euchre_sim.players.expert import bid_features, bidder, card_features
from euchre_sim.players.expert.network import Network
from euchre_sim.players.expert.stakes import ENDINGS, Frequencies

FORMAT_VERSION = 1
FILE_NAME = "expert.npz"
SHIPPED = Path(__file__).parent
MAX_BYTES = 16 << 20


@dataclass(frozen=True, eq=False)
class Model:
    cards: Network
    bids: Network
    frequencies: Frequencies
    trained: Mapping[str, Any]  # how: rules, seed and minutes

    @cached_property
    def digest(self) -> str:
        """Changes whenever a choice might."""
        content = hashlib.sha256(repr(self.frequencies).encode())
        for array in self._arrays().values():
            content.update(array.astype("<i4").tobytes())
        return content.hexdigest()[:16]

    def to_bytes(self) -> bytes:
        about = {"format": FORMAT_VERSION, "frequencies": self.frequencies, "trained": dict(self.trained)}
        file = io.BytesIO()
        np.savez_compressed(file, about=np.array(json.dumps(about)), **self._arrays())
        return file.getvalue()

    def _arrays(self) -> dict[str, Any]:
        return {
            f"{name}.{kind}.{layer}": array
            for name, network in (("cards", self.cards), ("bids", self.bids))
            for kind, arrays in (("weights", network.weights), ("biases", network.biases))
            for layer, array in enumerate(arrays)
        }


def read_model(folder: Path) -> Model:
    path = folder / FILE_NAME
    if not path.is_file():
        raise InputError(f"{folder} is not a trained expert: it has no {FILE_NAME}. Make one with `train --to DIR`.")
    try:
        return _read(path)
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
        model = Model(
            _network(arrays, "cards"), _network(arrays, "bids"), tuple(about["frequencies"]), about["trained"]
        )
    shaped = model.cards.fits(card_features.INPUTS, card_features.OUTPUTS) and model.bids.fits(
        bid_features.INPUTS, bidder.OUTPUTS
    )
    if not (shaped and len(model.frequencies) == ENDINGS and model.cards.is_exact() and model.bids.is_exact()):
        raise ValueError("its arrays have the wrong shape or size")
    return model


def _network(arrays: Mapping[str, Any], name: str) -> Network:
    layers = range(sum(key.startswith(f"{name}.weights.") for key in arrays))
    return Network(
        tuple(arrays[f"{name}.weights.{layer}"].astype(np.int16, casting="safe") for layer in layers),
        tuple(arrays[f"{name}.biases.{layer}"].astype(np.int32, casting="safe") for layer in layers),
    )
