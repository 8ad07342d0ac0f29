"""What the trainer learns from: transcripts with entity spans, counted in words."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain
from typing import NamedTuple

from earmark.schemas.words import split_words, word_offsets

# Types beyond the model's own, by name, each with one or more descriptions.
Schema = Mapping[str, Sequence[str]]
UNSURE = "?"
# The built-in types that any text may hold.
GENERAL_TYPES = frozenset(
    {"person", "organization", "location", "address", "date", "time", "money", "percent", "number"}
)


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

    def rewritten(self, replacements: Sequence[Sequence[str]]) -> Transcript:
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

    def part(self, start: int, end: int) -> Transcript:
        """Words `start` up to `end`, with what lies of each span among them."""
        spans = [
            span._replace(start=max(span.start, start) - start, end=min(span.end, end) - start)
            for span in self.spans
            if span.start < end and start < span.end
        ]
        confidences = self.confidences and self.confidences[start:end]
        return Transcript(self.words[start:end], spans, confidences)

    def phrase(self, span: Span) -> str:
        return " ".join(self.words[span.start : span.end])


@dataclass(frozen=True, slots=True)
class Example:
    """An utterance: its transcript, and what real recognisers made of it, if any did.

    `unknown` lists the model's own types that the corpus does not label, which stay out of the
    loss, and `schema` the other types that it does label.
    """

    transcript: Transcript
    recognised: Sequence[Transcript] = ()
    context: Sequence[str] = ()
    unknown: frozenset[str] = frozenset()
    schema: Schema = field(default_factory=dict)
    intent: str | None = None


class Meaning(NamedTuple):
    """Words that should mean what `text` does, and what the other texts of its intent do."""

    words: tuple[int, int] | None  # None for the whole transcript
    text: str
    kin: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Lesson:
    """One or two transcripts of an utterance, the manual one first, ready for the tagger.

    `others` has a description for each labelled type beyond the model's own. `foreign` describes
    types of other domains, which are taken to be absent unless they resemble a labelled one.
    """

    transcripts: Sequence[Transcript]
    context: Sequence[str] = ()
    unknown: frozenset[str] = frozenset()
    others: Mapping[str, str] = field(default_factory=dict)
    foreign: Sequence[str] = ()
    meanings: Sequence[Meaning] = ()


def from_offsets(text: str, labels: Iterable[tuple[int, int, str | None]]) -> Transcript:
    """A transcript from (start, end, type) in characters. A type ending in `UNSURE` is unsure."""
    offsets = word_offsets(text)
    starts, ends = [start for start, _ in offsets], [end for _, end in offsets]
    spans: list[Span] = []
    for start, end, label in dict.fromkeys(labels):
        first, after = bisect_right(ends, start), bisect_left(starts, end)
        if label and first < after:
            sure = not label.endswith(UNSURE)
            spans.append(Span(label.removesuffix(UNSURE), first, after, len(spans), sure))
    return Transcript(split_words(text), spans)


def from_chunks(chunks: Iterable[tuple[str, *tuple[str | None, ...]]]) -> Transcript:
    """A transcript of chunks, each of which is a text and then its types, if any."""
    whole = ""
    labels = []
    for text, *types in chunks:
        labels += [(len(whole), len(whole) + len(text), kind) for kind in types]
        whole += f"{text} "
    return from_offsets(whole, labels)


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
