"""A model on disk: settings, vocabulary, int8 weights and two graphs that borrow them."""

import hashlib
from pathlib import Path
from typing import Any

import msgspec
import safetensors.numpy
from numpy.typing import NDArray

from earmark.schemas import EarmarkError

FORMAT_VERSION = 1
BUNDLED = Path(__file__).with_name("model")

SETTINGS = "settings.json"
VOCABULARY = "vocabulary.txt"
WEIGHTS = "weights.safetensors"
TAGGER_GRAPH = "tagger.onnx"
LANGUAGE_GRAPH = "language.onnx"
_FILES = (SETTINGS, VOCABULARY, WEIGHTS, TAGGER_GRAPH, LANGUAGE_GRAPH)


class ModelError(EarmarkError):
    """A model folder that cannot be used."""


class Shape(msgspec.Struct, frozen=True):
    vocabulary: int
    width: int
    inner_width: int
    heads: int
    layers: int
    cues: int = 192
    space: int = 128
    classes: int = 5120


class Combination(msgspec.Struct, frozen=True):
    """Weights that turn the features of a hypothesis into its log-posterior."""

    recogniser: float = 1.0
    language: float = 0.0
    # Negative: the recogniser has already counted how common each word is.
    unigram: float = 0.0
    words: float = 0.0
    pieces: float = 0.0


class Settings(msgspec.Struct, frozen=True):
    version: int
    shape: Shape
    types: dict[str, str]  # each name's description
    scored: Combination  # for lists with the recogniser's scores
    ranked: Combination  # for lists with only an order


class _Versioned(msgspec.Struct):
    version: int


class ModelFolder:
    def __init__(self, path: Path = BUNDLED) -> None:
        self.path = path
        if missing := [name for name in _FILES if not (path / name).is_file()]:
            raise ModelError(f"{path} is not a model folder: it has no {missing[0]}")
        text = (path / SETTINGS).read_bytes()
        try:
            version = msgspec.json.decode(text, type=_Versioned).version
            if version != FORMAT_VERSION:
                raise ModelError(
                    f"{path} has model format {version}, and this release reads {FORMAT_VERSION}"
                )
            self.settings = msgspec.json.decode(text, type=Settings)
        except msgspec.DecodeError as error:
            raise ModelError(f"{path / SETTINGS} is damaged: {error}") from None
        if len((path / VOCABULARY).read_bytes().splitlines()) != self.settings.shape.vocabulary:
            raise ModelError(f"{path / VOCABULARY} is damaged: it is not the size of the network's")

    def weights(self) -> dict[str, NDArray[Any]]:
        try:
            return safetensors.numpy.load_file(self.path / WEIGHTS)
        except safetensors.SafetensorError as error:
            raise ModelError(f"{self.path / WEIGHTS} is damaged: {error}") from None

    def fingerprint(self) -> bytes:
        digest = hashlib.sha256()
        for name in _FILES:
            digest.update((self.path / name).read_bytes())
        return digest.digest()
