"""A model on disk: settings, vocabulary, weights, two graphs that borrow them, and tables."""

import hashlib
from pathlib import Path
from typing import Any, Literal

import msgspec
import safetensors
from numpy.typing import NDArray

from earmark.pipeline.candidates import Candidates
from earmark.schemas import EarmarkError

FORMAT_VERSION = 2
# In version 1, the shape ends at `classes` and the tagger graph takes no `leniency`.
_READABLE = (1, FORMAT_VERSION)
BUNDLED = Path(__file__).with_name("model")
# Of the answers that the `brief` weights are fitted on, 95% are no longer.
_BRIEF_WORDS = 8

SETTINGS = "settings.json"
VOCABULARY = "vocabulary.txt"
WEIGHTS = "weights.safetensors"
TAGGER_GRAPH = "tagger.onnx"
LANGUAGE_GRAPH = "language.onnx"
TABLES = "tables.safetensors"
FILES = (SETTINGS, VOCABULARY, WEIGHTS, TAGGER_GRAPH, LANGUAGE_GRAPH, TABLES)


class ModelError(EarmarkError):
    """A model folder that cannot be used."""


class Shape(msgspec.Struct, frozen=True):
    vocabulary: int
    width: int
    inner_width: int
    heads: int
    layers: int
    cues: int = 192
    space: int = 256
    shared_layers: int = 2  # of the encoder, that the language model reads through
    language_layers: int = 2  # its own, above those
    classes: int = 5120
    head_width: int = 32
    activation: Literal["gelu", "relu"] = "gelu"
    ranged_classes: bool = False  # whether the softmax's input is rounded on a set scale


class Combination(msgspec.Struct, frozen=True):
    """Weights that turn the features of a hypothesis into its log-posterior."""

    recogniser: float = 1.0
    language: float = 0.0
    # Negative: the recogniser has already counted how common each word is.
    unigram: float = 0.0
    ngrams: float = 0.0
    unknown_words: float = 0.0
    words: float = 0.0
    pieces: float = 0.0
    dissent: float = 0.0
    learnt: float = 0.0


class Combinations(msgspec.Struct, frozen=True):
    scored: Combination = Combination()  # for lists with the recogniser's scores
    ranked: Combination = Combination()  # for lists with only an order
    brief: Combination | None = None  # for those of them that are a few words long

    def of(self, candidates: Candidates) -> Combination:
        weights: Combination = getattr(self, self.kind_of(candidates))
        return weights

    def kind_of(self, candidates: Candidates) -> str:
        """The field that weighs such a list."""
        if candidates.scored:
            return "scored"
        return "brief" if self.brief and len(candidates.words[0]) <= _BRIEF_WORDS else "ranked"


class SecretLead(msgspec.Struct, frozen=True):
    """Words that announce a user's secret type, and the words that such a secret takes."""

    words: tuple[str, ...]
    type: str
    length: int


class Settings(msgspec.Struct, frozen=True):
    version: int
    shape: Shape
    types: dict[str, str]  # each name's description
    secret_types: list[str]
    intents: list[str]
    own: Combinations = Combinations()
    external: Combinations = Combinations()  # with another language model
    secret_leads: tuple[SecretLead, ...] = ()


class _Versioned(msgspec.Struct):
    version: int


class ModelFolder:
    def __init__(self, path: Path = BUNDLED) -> None:
        self.path = path
        if missing := [name for name in FILES if not (path / name).is_file()]:
            raise ModelError(f"{path} is not a model folder: it has no {missing[0]}")
        text = (path / SETTINGS).read_bytes()
        try:
            version = msgspec.json.decode(text, type=_Versioned).version
            if version not in _READABLE:
                raise ModelError(
                    f"{path} has model format {version}, "
                    f"and this release reads up to {FORMAT_VERSION}"
                )
            self.settings = msgspec.json.decode(text, type=Settings)
        except msgspec.DecodeError as error:
            raise ModelError(f"{path / SETTINGS} is damaged: {error}") from None
        if len((path / VOCABULARY).read_bytes().splitlines()) != self.settings.shape.vocabulary:
            raise ModelError(f"{path / VOCABULARY} is damaged: it is not the size of the network's")

    def _arrays(self, file: str, prefix: str) -> dict[str, NDArray[Any]]:
        try:
            with safetensors.safe_open(self.path / file, "numpy") as stored:
                names = [name for name in stored.offset_keys() if name.startswith(prefix)]
                found = {name.removeprefix(prefix): stored.get_tensor(name) for name in names}
        except safetensors.SafetensorError as error:
            raise ModelError(f"{self.path / file} is damaged: {error}") from None
        if not found:
            raise ModelError(f"{self.path / file} is damaged: it has no `{prefix}`")
        return found

    def weights(self) -> dict[str, NDArray[Any]]:
        return self._arrays(WEIGHTS, "")

    def weight(self, name: str) -> NDArray[Any]:
        return self._arrays(WEIGHTS, name)[""]

    def table(self, name: str) -> dict[str, NDArray[Any]]:
        """The arrays of `general` or `learnt` n-grams, or the `vectors` of types and intents."""
        return self._arrays(TABLES, f"{name}.")

    def fingerprint(self) -> bytes:
        digest = hashlib.sha256()
        for name in FILES:
            digest.update((self.path / name).read_bytes())
        return digest.digest()
