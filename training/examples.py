"""What the trainer learns from: transcripts with entity spans, counted in words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain
from typing import NamedTuple

from earmark.schemas.words import split_words


class Span(NamedTuple):
    type: str
    start: int
    end: int
    key: int = 0  # the same in the two transcripts of one utterance
    sure: bool = True  # an unsure span teaches neither that it is an entity nor that it is not


@dataclass(frozen=True, slots=True)
class Transcript:
    words: Sequence[str]
    spans: Sequence[Span] = ()
    confidences: Sequence[float] | None = None

    def rewritten(self, replacements: Sequence[Sequence[str]]) -> "Transcript":
        """Each word replaced by any number of words, with the spans moved to match."""
        edges = [0, *accumulate(map(len, replacements))]
        spans = [span._replace(start=edges[span.start], end=edges[span.end]) for span in self.spans]
        confidences = None
        if self.confidences:
            pairs = zip(self.confidences, replacements, strict=True)
            confidences = [confidence for confidence, words in pairs for _ in words]
        return Transcript(
            list(chain.from_iterable(replacements)),
            [span for span in spans if span.start < span.end],
            confidences,
        )


@dataclass(frozen=True, slots=True)
class Example:
    """An utterance: its transcript, and what real recognisers made of it, if any did.

    `unknown` lists the types that the corpus does not label, which stay out of the loss.
    """

    transcript: Transcript
    recognised: Sequence[Transcript] = ()
    context: Sequence[str] = ()
    unknown: frozenset[str] = frozenset()


UNSURE = "?"


def from_chunks(chunks: Iterable[tuple[str, str | None]]) -> Transcript:
    """A transcript of (text, type or None) chunks. A type ending in `UNSURE` is unsure."""
    words: list[str] = []
    spans: list[Span] = []
    for text, label in chunks:
        start = len(words)
        words += split_words(text)
        if label and len(words) > start:
            sure = not label.endswith(UNSURE)
            spans.append(Span(label.removesuffix(UNSURE), start, len(words), len(spans), sure))
    return Transcript(words, spans)


def from_offsets(text: str, labels: Iterable[tuple[int, int, str | None]]) -> Transcript:
    """A transcript from (start, end, type) in characters. The first of two that overlap wins."""
    chunks: list[tuple[str, str | None]] = []
    done = 0
    for start, end, label in sorted(labels, key=lambda each: each[:2]):
        if label and start >= done:
            chunks += [(text[done:start], None), (text[start:end], label)]
            done = end
    return from_chunks([*chunks, (text[done:], None)])


def join_neighbours(transcript: Transcript, types: Iterable[str]) -> Transcript:
    """Joins touching spans of the given types, for corpora that tag one entity in pieces."""
    spans: list[Span] = []
    for span in sorted(transcript.spans, key=lambda each: (each.type, each.start)):
        last = spans[-1] if spans else None
        if last and span.type == last.type and span.type in types and span.start <= last.end:
            spans[-1] = last._replace(end=max(span.end, last.end), sure=last.sure and span.sure)
        else:
            spans.append(span)
    return replace(transcript, spans=spans)
