"""Carries entity spans from a manual transcript to a recogniser's text of the same speech."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from earmark.training.examples import Span, Transcript
from earmark.training.spoken import in_words

_MOVE_COST = 0.15
# For a span that the alignment gave no word: how unlike it a neighbour may be and still be it.
_MAX_STRAY_ERROR_RATE = 0.5


def character_error_rate(said: Sequence[str], heard: Sequence[str]) -> float:
    reference = " ".join(said)
    return Levenshtein.distance(reference, " ".join(heard)) / max(len(reference), 1)


def aligned_edges(said: Sequence[str], heard: Sequence[str]) -> list[int]:
    """For each boundary between items of `said`, ends included, its place in `heard`."""
    edges = []
    for _, start, end, heard_start, heard_end in Levenshtein.opcodes(said, heard).as_list():
        stretch = (heard_end - heard_start) / max(end - start, 1)
        edges += [heard_start + round(step * stretch) for step in range(end - start)]
    return [*edges, len(heard)]


def nearer_form(said: Transcript, heard: Transcript) -> Transcript:
    """`said` with its numbers as written or as spoken, whichever is more like `heard`."""
    return min(said, in_words(said), key=lambda form: character_error_rate(form.words, heard.words))


def pair_spans(said: Transcript, heard: Transcript) -> Transcript:
    """`heard` with the spans of `said`, matched one to one by character error rate.

    The character alignment proposes a place for each span; its edges then move by up to a word
    where that lowers the error rate. A span that the recogniser dropped has no partner.
    """
    places = aligned_edges(" ".join(said.words) + " ", " ".join(heard.words) + " ")
    said_starts, heard_starts = (
        [0, *accumulate(len(word) + 1 for word in each.words)] for each in (said, heard)
    )
    middles = [
        start + len(word) / 2 for start, word in zip(heard_starts, heard.words, strict=False)
    ]
    spans: list[Span] = []
    free_from: dict[str, int] = {}
    for span in sorted(said.spans, key=lambda each: each.start):
        start, end = (
            bisect_right(middles, places[said_starts[edge]]) for edge in (span.start, span.end)
        )
        words = said.words[span.start : span.end]
        options = [
            (
                character_error_rate(words, heard.words[first:last]),
                abs(first - start) + abs(last - end),
                first,
                last,
            )
            for first in range(max(start - 1, free_from.get(span.type, 0)), start + 2)
            for last in range(max(end - 1, first + 1), min(end + 1, len(heard.words)) + 1)
        ]
        # A moved edge must earn its move, or a garbled name would shrink to its best word.
        best = min(options, key=lambda each: each[0] + _MOVE_COST * each[1], default=None)
        if best and (start < end or best[0] <= _MAX_STRAY_ERROR_RATE):
            *_, first, last = best
            spans.append(span._replace(start=first, end=last))
            free_from[span.type] = last
    return replace(heard, spans=spans)


def match_spans(said: Transcript, heard: Transcript) -> Transcript:
    """For two labelled transcripts: `heard`, each span keyed as its partner in `said` is.

    The pairs of least character error rate are made first.
    """
    pairs = sorted(
        (character_error_rate(said.words[a.start : a.end], heard.words[b.start : b.end]), a.key, n)
        for a in said.spans
        for n, b in enumerate(heard.spans)
        if a.type == b.type
    )
    keys: dict[int, int] = {}
    for _, key, number in pairs:
        if number not in keys and key not in keys.values():
            keys[number] = key
    spans = [span._replace(key=keys.get(n, -1 - n)) for n, span in enumerate(heard.spans)]
    return replace(heard, spans=spans)
