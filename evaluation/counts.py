"""All that figures are made from, as integers that merge exactly. They hold no speech.

A hash of its id puts each call in one of a fixed number of groups. Partitions and resampling
take whole groups, so neither splits a call, and the size does not grow with the calls.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from earmark.evaluation.errors import EvaluationError
from earmark.evaluation.matrices import Key, Tally

FORMAT_VERSION = 1
GROUPS = 128
_KEY_LENGTHS = {"rows": 2, "speech": 2, "cell": 4, "confused": 4, "slice": 5, "bin": 5}
_MAX_FILE_BYTES = 256 * 1024 * 1024

_Count = Annotated[int, msgspec.Meta(gt=-(2**53), lt=2**53)]
_Row = Annotated[list[_Count], msgspec.Meta(min_length=GROUPS, max_length=GROUPS)]


def group_of(call_id: str) -> int:
    return blake2b(call_id.encode(), digest_size=8).digest()[0] % GROUPS


class _Versioned(msgspec.Struct):
    version: int


class _Stored(_Versioned):
    config: str
    sources: dict[str, list[int]]
    counts: list[tuple[Key, _Row]]

    def __post_init__(self) -> None:
        if any(not key or _KEY_LENGTHS.get(key[0]) != len(key) for key, _ in self.counts):
            raise ValueError("a count has an unknown name")


@dataclass
class Counts:
    """`config` is the model's fingerprint. `sources` has the groups counted of each input."""

    config: str
    sources: dict[str, frozenset[int]] = field(default_factory=dict)
    table: dict[Key, list[int]] = field(default_factory=dict)

    def add(self, call_id: str, tally: Tally) -> None:
        group = group_of(call_id)
        for key, count in tally.items():
            if count:
                self._row(key)[group] += count

    def _row(self, key: Key) -> list[int]:
        return self.table.get(key) or self.table.setdefault(key, [0] * GROUPS)

    def __add__(self, other: Counts) -> Counts:
        if self.config != other.config:
            raise EvaluationError("the counts come from different models or options")
        merged = Counts(self.config, dict(self.sources))
        for source, groups in other.sources.items():
            if groups & (earlier := self.sources.get(source, frozenset())):
                raise EvaluationError("the counts overlap: some calls would be counted twice")
            merged.sources[source] = groups | earlier
        for key, row in (*self.table.items(), *other.table.items()):
            merged.table[key] = [a + b for a, b in zip(merged._row(key), row, strict=True)]
        return merged

    @property
    def is_whole(self) -> bool:
        return all(len(groups) == GROUPS for groups in self.sources.values())

    @property
    def labelled_groups(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.table.get(("speech", "utterances"), []))

    def total(self, groups: Collection[int] = range(GROUPS)) -> Tally:
        totals = {key: sum(row[group] for group in groups) for key, row in self.table.items()}
        return Tally({key: total for key, total in totals.items() if total})

    def save(self, path: Path) -> None:
        sources = {source: sorted(self.sources[source]) for source in sorted(self.sources)}
        rows = sorted((key, row) for key, row in self.table.items() if any(row))
        stored = _Stored(FORMAT_VERSION, self.config, sources, rows)
        path.write_bytes(msgspec.json.encode(stored) + b"\n")

    @classmethod
    def load(cls, path: Path) -> Counts:
        with path.open("rb") as file:
            content = file.read(_MAX_FILE_BYTES)
        try:
            version = msgspec.json.decode(content, type=_Versioned).version
            if version != FORMAT_VERSION:
                raise EvaluationError(
                    f"{path} has counts format {version}, and this release reads {FORMAT_VERSION}"
                )
            stored = msgspec.json.decode(content, type=_Stored)
        except (ValueError, RecursionError) as error:
            raise EvaluationError(f"{path} is no file of counts from --save: {error}") from None
        sources = {source: frozenset(groups) for source, groups in stored.sources.items()}
        return cls(stored.config, sources, dict(stored.counts))
