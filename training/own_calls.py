"""A user's transcripts and labelled events, as turns that are safe to learn from."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

from earmark.pipeline.candidates import Candidates, candidates_of, hypotheses_of
from earmark.pipeline.digits import without_numbers
from earmark.pipeline.enricher import Enricher
from earmark.pipeline.presentation import word_details
from earmark.pipeline.tags import covered
from earmark.schemas import Hypothesis
from earmark.schemas.labelled import Label, LabelledEvent, Truth
from earmark.training.examples import UNSURE, Example, Transcript, from_offsets
from earmark.training.pairing import aligned_edges, match_spans, nearer_form, pair_spans
from earmark.training.scrambling import public_words, scrambled

_MOST_WORDS = 48


@dataclass(frozen=True)
class Turn:
    """What is None was not given. `group` is what a held-out slice takes or leaves whole."""

    group: str
    said: Transcript | None
    heard: Transcript | None
    candidates: Candidates | None
    context: Sequence[str]
    tagged: bool
    intents: Sequence[str] | None

    @property
    def transcript(self) -> Transcript:
        return self.said or self.heard or Transcript([])

    def examples(self) -> Iterator[Example]:
        """The turn in parts that are short enough to read at once."""
        whole, heard = self.transcript, self.heard if self.said else None
        places = aligned_edges(whole.words, heard.words) if heard else []
        intent = self.intents[0] if self.intents else None
        for start, end in pairwise(_cuts(whole)):
            recognised = [heard.part(places[start] if start else 0, places[end])] if heard else []
            yield Example(whole.part(start, end), recognised, self.context, intent=intent)


def _cuts(transcript: Transcript) -> list[int]:
    inside = {index for span in transcript.spans for index in range(span.start + 1, span.end)}
    cuts = [0]
    while (latest := cuts[-1] + _MOST_WORDS) < len(transcript.words):
        cuts.append(next((c for c in range(latest, cuts[-1], -1) if c not in inside), latest))
    return [*cuts, len(transcript.words)] if transcript.words else []


def plain_events(lines: Sequence[str]) -> list[LabelledEvent]:
    """Lines as one call, since the cue for a secret may stand on the line before it."""
    return [LabelledEvent("text", "line", [Hypothesis("")], truth=Truth(line)) for line in lines]


def turns(
    events: Sequence[LabelledEvent], masker: Enricher, secrets: Container[str], random: Random
) -> list[Turn]:
    """One for each event. `masker` has seen none of the calls."""
    truths = [event.truth or Truth() for event in events]
    said = [t.text or event.first_text for event, t in zip(events, truths, strict=True)]
    verdicts = [public_words(masker, events, said, secrets, "said")]
    if any(event.first_text for event in events):
        first_texts = [event.first_text for event in events]
        verdicts.append(public_words(masker, events, first_texts, secrets, "heard"))
    last_words: dict[tuple[str, bool], Sequence[str]] = defaultdict(tuple)
    found = []
    for event, truth, *public in zip(events, truths, *verdicts, strict=True):
        caller = event.speaker == "caller"
        turn = _turn(event, truth, last_words[event.call_id, not caller])
        found.append(_without_secrets(turn, public, secrets, random))
        if found[-1].heard:
            last_words[event.call_id, caller] = without_numbers(found[-1].heard.words)
    return found


def _transcript(text: str, labels: Sequence[Label]) -> Transcript:
    spans: list[tuple[int, int, str]] = []
    for label in labels:
        start = text.lower().find(label.value.lower()) if label.value else -1
        if label.span:
            spans.append((*label.span, label.type))
        elif start >= 0:
            spans.append((start, start + len(label.value or ""), label.type))
        else:
            # A value that is not written as it was said could be any of the words.
            spans.append((0, len(text), label.type + UNSURE))
    return from_offsets(text, spans)


def _turn(event: LabelledEvent, truth: Truth, context: Sequence[str]) -> Turn:
    said = None if truth.text is None else _transcript(truth.text, truth.text_entities or ())
    heard = _transcript(event.first_text, truth.entities or ())
    details = word_details(hypotheses_of(event)[0], heard.words) or []
    confidences = [word.confidence for word in details if word and word.confidence is not None]
    if confidences and len(confidences) == len(heard.words):
        heard = replace(heard, confidences=confidences)
    if said and truth.entities is None:
        heard = pair_spans(nearer_form(said, heard), heard)
    elif said and truth.text_entities is None:
        said = pair_spans(heard, said)
    elif said:
        heard = match_spans(said, heard)
    choices = candidates_of(event, context)
    return Turn(
        event.call_id,
        said,
        heard if heard.words else None,
        choices if said and len(choices.words) > 1 else None,
        context,
        tagged=truth.entities is not None or truth.text_entities is not None,
        intents=truth.intents,
    )


def _without_secrets(
    turn: Turn, public: Sequence[set[str] | None], secrets: Container[str], random: Random
) -> Turn:
    transcripts = [each for each in (turn.said, turn.heard) if each]
    labelled = {
        each.words[index]
        for each in transcripts
        for index in covered(span for span in each.spans if span.type in secrets)
    }
    verdicts = [each for each in public if each is not None]
    if not (labelled or verdicts):
        return turn
    kept = {word for each in transcripts for word in each.words}.intersection(*verdicts) - labelled
    said, heard = (
        each and replace(each, words=scrambled(each.words, kept, random))
        for each in (turn.said, turn.heard)
    )
    return replace(turn, said=said, heard=heard, candidates=None)
