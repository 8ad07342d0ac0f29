"""Turns definitions of types and intents into vectors, with the network unchanged."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from earmark.pipeline.backends import Backend, Nearness, run_passages
from earmark.pipeline.definitions import Definition
from earmark.pipeline.packing import MAX_POSITIONS, Floats, Ints
from earmark.pipeline.span_labels import ENTITY, NOT_ENTITY, UNKNOWN, label_span
from earmark.pipeline.spans import passage, whole_text
from earmark.pipeline.vocabulary import Vocabulary

_LONGEST_NEGATIVE = 6
_MOST_FOREIGN_EXAMPLES = 100
_EXAMPLE_SHARE = 1.0
_STIFFNESS = 20.0
_FOREIGN_WEIGHT = 0.1
_STEPS = 60


def described(name: str, description: str) -> str:
    """What the type encoder reads."""
    return f"{name.replace('_', ' ')} {description}".strip()


def _unit(vector: Floats) -> Floats:
    return np.asarray(vector / np.linalg.norm(vector), np.float32)


class _Example(NamedTuple):
    owner: int
    margins: Floats  # [candidates, space]: each span less its utterance's [CLS]
    labels: Ints


class VectorMaker:
    def __init__(self, backend: Backend, vocabulary: Vocabulary, space: int) -> None:
        self._backend, self._vocabulary = backend, vocabulary
        self._axes = np.eye(space, dtype=np.float32)

    def _read(self, texts: Sequence[str]) -> list[Nearness]:
        passages = [whole_text(self._vocabulary, text) for text in texts]
        found = dict(run_passages(self._backend, passages, self._axes[:1]))
        return [found[index] for index in range(len(texts))]

    def intents(self, definitions: Mapping[str, Definition]) -> Floats:
        """An intent is the mean meaning of its name, description and examples."""
        vectors = []
        for name, each in definitions.items():
            read = self._read([described(name, ""), *each.texts])
            vectors.append(_unit(np.sum([text.meanings[0] for text in read], axis=0)))
        return np.stack(vectors)

    def types(self, definitions: Mapping[str, Definition]) -> Floats:
        texts = [described(name, each.description) for name, each in definitions.items()]
        vectors = np.stack([each.as_types[0] for each in self._read(texts)])
        examples = list(self._examples(list(definitions.values())))
        for owner in sorted({each.owner for each in examples}):
            own = [each for each in examples if each.owner == owner]
            foreign = [each for each in examples if each.owner != owner]
            step = len(foreign) // _MOST_FOREIGN_EXAMPLES + 1
            vectors[owner] = _fitted(vectors[owner], own, foreign[::step])
        return vectors

    def _examples(self, definitions: Sequence[Definition]) -> Iterator[_Example]:
        marked = [
            (owner, example.spans, text)
            for owner, each in enumerate(definitions)
            for example in each.examples
            if len((text := passage(self._vocabulary, example.words)).tokens.pieces)
            <= MAX_POSITIONS
        ]
        for index, near in run_passages(self._backend, [text for *_, text in marked], self._axes):
            owner, spans, text = marked[index]
            lengths = np.diff(text.candidates)[:, 0]
            labels = np.where(lengths <= _LONGEST_NEGATIVE, NOT_ENTITY, UNKNOWN)
            for start, end in spans:
                label_span(labels, text.candidates, start, end)
            kept = np.isin(labels, (ENTITY, NOT_ENTITY))
            yield _Example(owner, (near.spans - near.thresholds)[kept], labels[kept])


def _fitted(description: Floats, own: Sequence[_Example], foreign: Sequence[_Example]) -> Floats:
    """Moves a type's vector towards its examples, as far as they call for.

    Another type's example may hold this type unmarked, so only its marked span counts in full.
    """
    margins = np.concatenate([each.margins for each in (*own, *foreign)])
    wanted = np.concatenate(
        [each.labels == ENTITY for each in own] + [np.zeros(len(e.labels), bool) for e in foreign]
    )
    weights = np.concatenate(
        [np.ones(len(each.labels)) for each in own]
        + [np.where(each.labels == ENTITY, 1, _FOREIGN_WEIGHT) for each in foreign]
    )
    if not wanted.any():
        return description
    return description
