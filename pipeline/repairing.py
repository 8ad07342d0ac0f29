"""Sends names, postcodes and the values of types with a catalogue to be repaired by sound."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from earmark.pipeline.hearing import Guess, Hearing, Setting
from earmark.pipeline.repair import Catalogue, repair
from earmark.pipeline.tags import Tag, covered
from earmark.pipeline.values import read_value

REPAIRED_TYPES = frozenset({"person", "postcode"})
# The chance that an entry, heard word for word where the tagger saw nothing, is meant as one.
_PROPOSED_CONFIDENCE = 0.75


class Repairs:
    """The catalogues, by type, and the guesses that they and the public tables allow."""

    def __init__(self, catalogues: Mapping[str, Path]) -> None:
        self._catalogues = {kind: Catalogue(catalogues[kind]) for kind in sorted(catalogues)}

    @property
    def fingerprints(self) -> dict[str, bytes]:
        return {kind: each.fingerprint for kind, each in self._catalogues.items()}

    def refresh(self) -> None:
        for catalogue in self._catalogues.values():
            catalogue.refresh()

    def with_exact_hits(self, words: Sequence[str], tags: Sequence[Tag]) -> list[Tag]:
        """The tags in order, with the entries that stand word for word outside them."""
        found = list(tags)
        for kind, catalogue in self._catalogues.items():
            taken = covered(found)
            found += [
                Tag(start, end, kind, _PROPOSED_CONFIDENCE)
                for start, end in catalogue.exact_spans(words)
                if taken.isdisjoint(range(start, end))
            ]
        return sorted(found)

    def guesses(
        self, kind: str, hearings: Sequence[Hearing], setting: Setting, known: Sequence[Guess]
    ) -> list[Guess]:
        """For a span of any type, likeliest first. `known` is what the call has said of it."""
        catalogue = self._catalogues.get(kind)
        if kind in REPAIRED_TYPES:
            return repair(kind, hearings, setting, catalogue, known)
        read = read_value(kind, hearings, setting)
        if catalogue is None:
            return read
        return _with_unlisted(repair(kind, hearings, setting, catalogue), read)


def _with_unlisted(listed: list[Guess], read: list[Guess]) -> list[Guess]:
    """What the entries leave over goes to the words as they were heard."""
    rest = max(0.0, 1 - sum(guess.probability for guess in listed))
    entries = {guess.value.casefold() for guess in listed}
    unlisted = [
        guess._replace(probability=guess.probability * rest)
        for guess in read
        if guess.value.casefold() not in entries
    ]
    return sorted([*listed, *unlisted], key=lambda guess: -guess.probability)
