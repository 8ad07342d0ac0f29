"""Writes a copy of a model folder in which types' thresholds have moved."""

import shutil
from collections.abc import Mapping
from pathlib import Path

import msgspec
import numpy as np
import safetensors.numpy

from earmark.pipeline.added_types import with_types
from earmark.pipeline.backends import open_backend
from earmark.pipeline.definitions import read_types
from earmark.pipeline.model_folder import SETTINGS, TABLES, VOCABULARY, ModelFolder
from earmark.pipeline.type_vectors import VectorMaker
from earmark.pipeline.vocabulary import Vocabulary

_TYPE_ROWS = "vectors.types"


class Thresholds:
    """The types of a `--types` file become the folder's own, with the vectors they have now."""

    def __init__(self, model: Path, types: Path | None) -> None:
        self._model, folder = model, ModelFolder(model)
        self._tables, settings = safetensors.numpy.load_file(model / TABLES), folder.settings
        own = read_types(types) if types else {}
        if new := {name: each for name, each in own.items() if name not in settings.types}:
            backend, vocabulary = open_backend(folder, "cpu", 1), Vocabulary(model / VOCABULARY)
            rows = VectorMaker(backend, vocabulary, settings.shape.space).new_types(new)
            self._tables[_TYPE_ROWS] = np.concatenate([self._tables[_TYPE_ROWS], rows])
        self._settings = with_types(settings, new)

    def write(self, out: Path, shifts: Mapping[str, float]) -> None:
        """A shift is in logits, and a positive one lets more spans through."""
        rows = self._tables[_TYPE_ROWS].copy()
        rows[:, -1] += [shifts.get(name, 0) for name in self._settings.types]
        out.mkdir(exist_ok=True)
        for file in self._model.iterdir():
            if file.is_file():
                shutil.copyfile(file, out / file.name)
        (out / TABLES).write_bytes(safetensors.numpy.save(self._tables | {_TYPE_ROWS: rows}))
        (out / SETTINGS).write_bytes(msgspec.json.format(msgspec.json.encode(self._settings)))
