"""Sends names, postcodes and the values of types with a catalogue to be repaired by sound."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from earmark.pipeline.hearing import Guess, Hearing, Setting
from earmark.pipeline.pooling import Alignment
from earmark.pipeline.repair import Catalogue, repair
from earmark.pipeline.repair.answers import answer_span, asked_for, may_answer
from earmark.pipeline.tags import Tag, covered
from earmark.pipeline.values import read_value

REPAIRED_TYPES = frozenset({"person", "postcode"})
# The chance that an entry, heard word for word where the tagger saw nothing, is meant as one.
_PROPOSED_CONFIDENCE = 0.75
# Likewise for a turn that follows a question and can be repaired into an answer.
_ANSWER_CONFIDENCE = 0.85
_LEAST_ANSWER = 0.1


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

    def with_answer(
        self,
        hearings: Sequence[Hearing],
        tags: Sequence[Tag],
        question: Sequence[str],
        setting: Setting,
        known: Callable[[str], Sequence[Guess]],
    ) -> list[Tag]:
        """The tags, or one for the whole turn if that reads better as the value asked for.

        A name that was heard as "tennis shop" looks like none until it has been repaired.
        """
        words, kind = hearings[0].words, asked_for(question)
        if not kind or not (span := answer_span(kind, words)):
            return list(tags)
        own = [tag for tag in tags if tag.type == kind]
        others = [tag for tag in tags if tag.type != kind]
        if covered(own).issuperset(range(*span)) or any(
            tag.secret or own or tag.confidence > _ANSWER_CONFIDENCE for tag in others
        ):
            return list(tags)

        def best(start: int, end: int) -> Guess:
            spans = (Alignment(words, h.words).carried(start, end) for h in hearings)
            heard = [
                Hearing(each.words[slice(*span)], each.posterior)
                for each, span in zip(hearings, spans, strict=True)
            ]
            return next(iter(self.guesses(kind, heard, setting, known(kind))), Guess("", 0.0))

        whole = best(*span)
        tagged = [best(tag.start, tag.end) for tag in own]
        # A part of a name is easier to be sure of than the whole, but less of an answer.
        least = max((g.probability * (1 if " " in g.value else 0.5) for g in tagged), default=0)
        if whole.probability < max(_LEAST_ANSWER, least) or not may_answer(
            kind, words[slice(*span)], whole, setting.locale
        ):
            return list(tags)
        return [Tag(*span, kind, max([_ANSWER_CONFIDENCE, *(tag.confidence for tag in own)]))]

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
        guess.with_probability(guess.probability * rest)
        for guess in read
        if guess.value.casefold() not in entries
    ]
    return sorted([*listed, *unlisted], key=lambda guess: -guess.probability)
