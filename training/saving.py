"""Puts a trained network into a model folder, with the vectors and tables that go with it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from numpy.typing import NDArray

from earmark.pipeline.backends import Backend, open_backend
from earmark.pipeline.definitions import Definition
from earmark.pipeline.intents import intent_vectors
from earmark.pipeline.language import LanguageScorer, TreeScorer
from earmark.pipeline.model_folder import VOCABULARY, ModelFolder, Settings
from earmark.pipeline.network import Network
from earmark.pipeline.rescoring import Rescorer
from earmark.pipeline.type_vectors import VectorMaker
from earmark.pipeline.vocabulary import Vocabulary
from earmark.training.export import write_network, write_settings, write_tables


@contextmanager
def whole_folder(out: Path, scratch: Path) -> Iterator[Path]:
    """A folder that becomes `out` once it is complete. `scratch` is on the same file system."""
    with TemporaryDirectory(dir=scratch) as parent:
        folder = Path(parent, out.name)
        folder.mkdir()
        yield folder
        folder.rename(out)


def _on_cpu(folder: ModelFolder) -> Backend:
    return open_backend(folder, "cpu", torch.get_num_threads())


def write_model(
    folder: Path,
    network: Network,
    vocabulary: Vocabulary,
    settings: Settings,
    tables: Mapping[str, Mapping[str, NDArray[Any]]],
    intents: Mapping[str, Definition],
) -> None:
    """`tables` has the n-grams, and the vectors of the intents if `intents` is empty."""
    write_network(folder, network, vocabulary)
    write_settings(folder, settings)
    write_tables(folder, **tables)
    # The int8 graph reads the descriptions, as it will read a user's.
    maker = VectorMaker(_on_cpu(ModelFolder(folder)), vocabulary, settings.shape.space)
    texts = maker.intent_texts(intents)
    vectors = {
        "types": maker.trained_types(settings.types),
        "intents": intent_vectors(texts) if texts else tables["vectors"]["intents"],
    }
    write_tables(folder, **{**tables, "vectors": vectors})


def open_rescorer(path: Path, language: LanguageScorer | None = None) -> Rescorer:
    folder = ModelFolder(path)
    vocabulary = Vocabulary(path / VOCABULARY)
    language = language or TreeScorer(_on_cpu(folder), vocabulary)
    return Rescorer(language, folder.settings.own, vocabulary, folder)
