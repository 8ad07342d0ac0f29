"""Shares a manual transcript out among a recogniser's events, however the two were cut."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

from msgspec.structs import replace
from rapidfuzz.distance import LCSseq

from earmark.schemas.labelled import Label, LabelledEvent, Truth
from earmark.schemas.words import split_words, word_offsets
from earmark.training.examples import Transcript, from_offsets
from earmark.training.files import ManualUtterance, TrainingError, read_events, read_manual
from earmark.training.pairing import aligned_edges, nearer_form, pair_spans

# Unrelated English texts share about a tenth of their words in order.
_LEAST_SHARED, _LEAST_WORDS_JUDGED = 0.18, 50
# How far a cut may move to where the manual transcript starts an utterance.
_REACH = 6


def align_files(manual_file: Path, asr_file: Path) -> list[LabelledEvent]:
    """The finals of every call that has a manual transcript, labelled, a call at a time."""
    manual: dict[str, dict[int, ManualUtterance]] = defaultdict(dict)
    for line, utterance in read_manual(manual_file).items():
        manual[utterance.call_id][line] = utterance
    recognised: dict[str, list[LabelledEvent]] = defaultdict(list)
    for event in read_events(asr_file):
        recognised[event.call_id].append(event)
    labelled = []
    for call_id, lines in manual.items():
        try:
            if call_id not in recognised:
                raise ValueError(f"{asr_file} has no final event with this `call_id`")
            labelled += align_call(list(lines.values()), recognised[call_id])
        except ValueError as error:
            raise TrainingError(f"{manual_file}, line {min(lines)}: {error}") from None
    return labelled


def align_call(
    manual: Sequence[ManualUtterance], events: Sequence[LabelledEvent]
) -> list[LabelledEvent]:
    speakers = {event.speaker for event in events}
    if {each.speaker for each in manual} != speakers:
        return list(map(_labelled, events, _truths(manual, events), strict=True))
    # People talk over each other, so two channels need not be in the transcript's order.
    truths = {
        speaker: _truths(
            [each for each in manual if each.speaker == speaker],
            [each for each in events if each.speaker == speaker],
        )
        for speaker in speakers
    }
    return [_labelled(event, next(truths[event.speaker])) for event in events]


def _truths(manual: Sequence[ManualUtterance], events: Sequence[LabelledEvent]) -> Iterator[Truth]:
    text = " ".join(each.text for each in manual)
    starts = [0, *accumulate(len(each.text) + 1 for each in manual)]
    spans = sorted(
        (start + label.span[0], start + label.span[1], number, label)
        for number, (start, label) in enumerate(
            (start, label)
            for start, each in zip(starts, manual, strict=False)
            for label in each.entities or ()
        )
        if label.span
    )
    tagged = any(each.entities is not None for each in manual)
    places = [0, *(start for start, _ in word_offsets(text)[1:]), len(text)]
    cuts = _cuts([split_words(e.text) for e in manual], [split_words(e.first_text) for e in events])
    span_starts, longest = [s[0] for s in spans], max((s[1] - s[0] for s in spans), default=0)
    for first, after in pairwise(cuts):
        start, part = places[first], text[places[first] : places[after]].rstrip()
        end = start + len(part)
        nearby = spans[bisect_left(span_starts, start - longest) : bisect_right(span_starts, end)]
        labels = [
            replace(label, start=max(left, start) - start, end=min(right, end) - start)
            for left, right, _, label in nearby
            if max(left, start) < min(right, end)
        ]
        yield Truth(part, text_entities=labels if tagged else None)


def _cuts(said: Sequence[list[str]], heard: Sequence[list[str]]) -> list[int]:
    """Where each part of `heard` begins among the words said, and where the last one ends."""
    said_words, heard_words = ([word for part in each for word in part] for each in (said, heard))
    fewest = min(len(said_words), len(heard_words))
    shared = LCSseq.similarity(said_words, heard_words)
    if fewest >= _LEAST_WORDS_JUDGED and shared < _LEAST_SHARED * fewest:
        raise ValueError("the recogniser's words for this call are of some other speech")
    starts = aligned_edges(heard_words, said_words)
    ends = [
        len(said_words) - edge for edge in aligned_edges(heard_words[::-1], said_words[::-1])[::-1]
    ]
    breaks, cuts = {0, *accumulate(map(len, said))}, [0]
    for place in accumulate(map(len, heard[:-1])):
        # Words that the recogniser dropped at a cut could belong to either side of it.
        low, high = sorted((starts[place], ends[place]))
        options = range(high, max(low, high - _REACH) - 1, -1)
        cuts.append(max(cuts[-1], next((cut for cut in options if cut in breaks), high)))
    return [*cuts, len(said_words)]


def _labelled(event: LabelledEvent, truth: Truth) -> LabelledEvent:
    if truth.text_entities is not None:
        # A span's key is its place in the list of labels.
        said = from_offsets(
            truth.text or "",
            ((*each.span, str(n)) for n, each in enumerate(truth.text_entities) if each.span),
        )
        labels = {span.key: truth.text_entities[int(span.type)] for span in said.spans}
        typed = Transcript(said.words, [s._replace(type=labels[s.key].type) for s in said.spans])
        heard = Transcript(split_words(event.first_text))
        heard = pair_spans(nearer_form(typed, heard), heard)
        offsets = word_offsets(event.first_text)
        entities: list[Label] = [
            replace(labels[span.key], start=offsets[span.start][0], end=offsets[span.end - 1][1])
            for span in heard.spans
        ]
        truth = replace(truth, entities=entities)
    return replace(event, truth=truth)
