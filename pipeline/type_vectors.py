"""Turns definitions of types and intents into vectors, with the network unchanged."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from earmark.pipeline.backends import Backend, Nearness, Types, run_passages
from earmark.pipeline.definitions import BUILT_IN_INTENTS, Definition, read_intents
from earmark.pipeline.intents import Texts
from earmark.pipeline.packing import MAX_POSITIONS, Floats, Ints
from earmark.pipeline.span_labels import ENTITY, NOT_ENTITY, UNKNOWN, label_span
from earmark.pipeline.spans import passage, whole_text
from earmark.pipeline.vocabulary import Vocabulary
from earmark.schemas.words import split_words

_ENOUGH_TEXTS = 3
_LONGEST_NEGATIVE = 6
_MOST_FOREIGN_EXAMPLES = 100
# A type that the network never trained on is nearer its entities than other spans, but not by much.
_LENIENCY = 2.0
# The margin by which everyday turns usually miss a new type, and how much of any more is made up.
_USUAL_MISS, _MADE_UP = 7.9, 0.5
_STIFFNESS, _LENIENCY_STIFFNESS = 150.0, 10.0
_ENTITY_WEIGHT, _FOREIGN_ENTITY_WEIGHT, _FOREIGN_WEIGHT = 10.0, 2.5, 0.3
_START_LENGTH = 0.6
_LOOKALIKE = 0.9
_NEWTON_STEPS = 8
_FLAT = 1e-4


def described(name: str, description: str) -> str:
    """What the type encoder reads."""
    return f"{name.replace('_', ' ')} {description}".strip()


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
        found = dict(run_passages(self._backend, passages, Types.exact(self._axes[:1])))
        return [found[index] for index in range(len(texts))]

    def intent_texts(self, definitions: Mapping[str, Definition]) -> list[Texts]:
        """An intent is known by its description and examples, and by its name if those are few."""
        texts = [
            [*each.texts, *[described(name, "")] * (len(each.texts) < _ENOUGH_TEXTS)]
            for name, each in definitions.items()
        ]
        return [
            Texts(list(map(split_words, each)), np.stack([t.meanings[0] for t in self._read(each)]))
            for each in texts
        ]

    def trained_types(self, descriptions: Mapping[str, str]) -> Floats:
        """A row for each type: its vector, then the logits by which its threshold is eased."""
        vectors = self._as_types([described(name, text) for name, text in descriptions.items()])
        return np.pad(vectors, ((0, 0), (0, 1)))

    def new_types(self, definitions: Mapping[str, Definition]) -> Floats:
        named = self._as_types([described(name, e.description) for name, e in definitions.items()])
        vectors = self._from_descriptions(list(definitions.values()), named)
        examples = list(self._examples(list(definitions.values())))
        for owner in sorted({each.owner for each in examples if ENTITY in each.labels}):
            own = [each for each in examples if each.owner == owner]
            foreign = [each for each in examples if each.owner != owner]
            step = len(foreign) // _MOST_FOREIGN_EXAMPLES + 1
            vectors[owner] = _fitted(named[owner], own, foreign[::step])
        return vectors

    def _as_types(self, texts: Sequence[str]) -> Floats:
        return np.stack([each.as_types[0] for each in self._read(texts)])

    def _from_descriptions(self, definitions: Sequence[Definition], named: Floats) -> Floats:
        """Each is read without its name as well, since a name can mislead: "plan", "cover"."""
        bare = named.copy()
        if worded := [row for row, each in enumerate(definitions) if each.description]:
            bare[worded] = self._as_types([definitions[row].description for row in worded])
        vectors = _unit(named + bare).astype(np.float32)
        eased = _MADE_UP * (self._usual_misses(vectors) - _USUAL_MISS)
        # A secret is never made harder to find.
        least = [0 if each.secret else -np.inf for each in definitions]
        return np.column_stack([vectors, _LENIENCY + np.maximum(eased, least)]).astype(np.float32)

    def _usual_misses(self, vectors: Floats) -> Floats:
        """By how much a turn's nearest span misses each type. Some lie near every span."""
        turns = [turn for each in read_intents(BUILT_IN_INTENTS).values() for turn in each.examples]
        passages = [passage(self._vocabulary, each.words) for each in turns]
        found = run_passages(self._backend, passages, Types.exact(vectors))
        misses: Floats = np.median([(n.thresholds - n.spans).min(0) for _, n in found], axis=0)
        return misses

    def _examples(self, definitions: Sequence[Definition]) -> Iterator[_Example]:
        marked = [
            (owner, example.spans, text)
            for owner, each in enumerate(definitions)
            for example in each.examples
            if len((text := passage(self._vocabulary, example.words)).tokens.pieces)
            <= MAX_POSITIONS
        ]
        passages = [text for *_, text in marked]
        for index, near in run_passages(self._backend, passages, Types.exact(self._axes)):
            owner, spans, text = marked[index]
            lengths = np.diff(text.candidates)[:, 0]
            labels = np.where(lengths <= _LONGEST_NEGATIVE, NOT_ENTITY, UNKNOWN)
            for start, end in spans:
                label_span(labels, text.candidates, start, end)
            kept = np.isin(labels, (ENTITY, NOT_ENTITY))
            yield _Example(owner, (near.spans - near.thresholds)[kept], labels[kept])


def _unit(vectors: NDArray[np.floating]) -> NDArray[np.float64]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9))


def _fitted(description: Floats, own: Sequence[_Example], foreign: Sequence[_Example]) -> Floats:
    """Moves a type towards its examples, as far as they call for: a regularised logistic fit.

    Another type's example may hold this type unmarked, so only its marked span counts in full,
    and one that looks like this type's own does not count at all.
    """
    margins = np.concatenate([each.margins for each in (*own, *foreign)], dtype=np.float64)
    marked = np.concatenate([each.labels == ENTITY for each in (*own, *foreign)])
    is_own = np.arange(len(marked)) < sum(len(each.labels) for each in own)
    wanted = marked & is_own
    weights = np.select(
        [wanted, marked, is_own], [_ENTITY_WEIGHT, _FOREIGN_ENTITY_WEIGHT, 1], _FOREIGN_WEIGHT
    )
    directions = _unit(margins)
    weights[~is_own & ~marked & ((directions @ directions[wanted].T).max(1) > _LOOKALIKE)] = 0
    start: NDArray[np.float64] = np.append(_START_LENGTH * description, np.float64(_LENIENCY))
    rows = np.column_stack([margins, np.ones(len(margins))]) * np.where(wanted, 1, -1)[:, None]
    stiffness = np.append(np.full(len(start) - 1, _STIFFNESS), _LENIENCY_STIFFNESS)

    def loss(change: NDArray[np.float64]) -> float:
        return float(
            weights @ np.logaddexp(0, -rows @ (start + change)) + stiffness @ change**2 / 2
        )

    change = np.zeros(len(start))
    for _ in range(_NEWTON_STEPS):
        wrong = 1 / (1 + np.exp(rows @ (start + change)))
        curvature = weights * wrong * (1 - wrong)
        close = curvature > _FLAT
        hessian = (rows[close].T * curvature[close]) @ rows[close] + np.diag(stiffness)
        step = np.linalg.solve(hessian, rows.T @ (weights * wrong) - stiffness * change)
        change = min((change + step * size for size in (1, 0.3, 0.1, 0)), key=loss)
    return (start + change).astype(np.float32)
