"""The core: rescore, tag, mask, remember the call."""

import os
from collections import OrderedDict
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from earmark.pipeline.call_state import CallState
from earmark.pipeline.digits import runs, without_numbers
from earmark.pipeline.identity import Identity
from earmark.pipeline.masking import with_secrets
from earmark.pipeline.model_folder import BUNDLED, ModelFolder
from earmark.pipeline.packing import CONTEXT_PIECES
from earmark.pipeline.presentation import MaskedText, display
from earmark.pipeline.reading import Reader, Reading, hypotheses_of
from earmark.pipeline.tags import Rejection, Tag, covered
from earmark.schemas import EnrichedEvent, Entity, HypothesisEvent, NonEntity, Word
from earmark.schemas.enriched import EVENT_VERSION
from earmark.schemas.locales import DEFAULT_LOCALE, resolve_locale
from earmark.schemas.words import split_words

FilePath = str | os.PathLike[str]

DEFAULT_BATCH_SIZE = 64
MAX_OPEN_CALLS = 10_000
_MAX_DEFAULT_THREADS = 4
_LONGEST_CONTEXT_WORD = 32
_OTHER = {"caller": "agent", "agent": "caller"}


def _as_context(words: Sequence[str]) -> list[str]:
    return [word[:_LONGEST_CONTEXT_WORD] for word in without_numbers(words)[-CONTEXT_PIECES:]]


def _first_words(event: HypothesisEvent) -> list[str]:
    return split_words(hypotheses_of(event)[0].text)


class Enricher:
    """Answers hypothesis events. Use one from one thread at a time.

    `config` is a fingerprint of the model and runtime, and `dropped` counts the repeats and late
    partials that got no answer.
    """

    def __init__(
        self,
        model: FilePath | None = None,
        *,
        device: str = "auto",
        threads: int | None = None,
        batch_size: int = DEFAULT_BATCH_SIZE,
        locale: str = DEFAULT_LOCALE,
        lm: str | None = None,
        types: FilePath | None = None,
        intents: FilePath | None = None,
        explain: bool = False,
    ) -> None:
        if threads is None:
            threads = min(os.cpu_count() or 1, _MAX_DEFAULT_THREADS)
        if batch_size < 1 or threads < 1:
            raise ValueError("`batch_size` and `threads` must be at least 1")
        self.batch_size = batch_size
        self._locale = resolve_locale(locale)
        self._reader = Reader(
            ModelFolder(BUNDLED if model is None else Path(model)),
            device,
            threads,
            lm=lm,
            types=Path(types) if types else None,
            intents=Path(intents) if intents else None,
            explain=explain,
        )
        self._explain = explain
        self._calls: OrderedDict[str, CallState] = OrderedDict()
        self.runtime = self._reader.runtime
        self.config = self._reader.fingerprint[:8].hex()
        self.dropped = 0

    def enrich(self, events: Iterable[HypothesisEvent]) -> list[EnrichedEvent]:
        """The answers, in order. Calls are remembered from one use to the next."""
        answers: list[EnrichedEvent] = []
        remaining = iter(events)
        while batch := list(islice(remaining, self.batch_size)):
            calls = [self._call(event.call_id) for event in batch]
            answers += [answer for answer in self.answer(batch, calls) if answer]
        return answers

    def _call(self, call_id: str) -> CallState:
        call = self._calls.setdefault(call_id, CallState())
        self._calls.move_to_end(call_id)
        if len(self._calls) > MAX_OPEN_CALLS:
            self._calls.popitem(last=False)
        return call

    def answer(
        self, events: Sequence[HypothesisEvent], calls: Sequence[CallState]
    ) -> list[EnrichedEvent | None]:
        """One batch, beside each event's call, which is updated. A dropped event gives None."""
        expected = self._expected_contexts(events, calls)
        readings = self._reader.read(events, expected)
        answers: list[EnrichedEvent | None] = []
        for event, call, context, reading in zip(events, calls, expected, readings, strict=True):
            identity = Identity(event, call)
            if identity.is_stale():
                self.dropped += 1
                answers.append(None)
                continue
            actual = call.last_words.get(_OTHER[event.speaker], [])
            settled = reading if actual == context else self._reader.read([event], [actual])[0]
            answers.append(self._publish(event, call, identity, settled))
        return answers

    @staticmethod
    def _expected_contexts(
        events: Sequence[HypothesisEvent], calls: Sequence[CallState]
    ) -> list[list[str]]:
        """Each event's context, if no earlier turn of the batch proves a repeat or a secret.

        That lets the turns of one call share a batch. The rare wrong guess is read again.
        """
        last_words = {id(call): dict(call.last_words) for call in calls}
        contexts = []
        for event, call in zip(events, calls, strict=True):
            turns = last_words[id(call)]
            contexts.append(turns.get(_OTHER[event.speaker], []))
            if event.final and (words := _first_words(event)):
                turns[event.speaker] = _as_context(words)
            if event.final and event.end_of_call:
                turns.clear()
        return contexts

    def _publish(
        self, event: HypothesisEvent, call: CallState, identity: Identity, reading: Reading
    ) -> EnrichedEvent:
        tags = with_secrets(reading.words, reading.tags, event, call)
        masked = MaskedText(reading.text, tags)
        event_id = identity.event_id(masked.text)
        if event.final:
            _remember(event, call, identity, reading.words, tags)
        return EnrichedEvent(
            version=EVENT_VERSION,
            kind="utterance",
            event_id=event_id,
            config=self.config,
            call_id=event.call_id,
            utterance_id=event.utterance_id,
            speaker=event.speaker,
            stream_id=event.stream_id,
            final=event.final,
            time=event.time,
            locale=resolve_locale(event.locale, self._locale),
            start=event.start,
            end=event.end,
            end_of_call=event.end_of_call,
            rank=reading.rank,
            text=masked.text,
            display=display(masked.text),
            entities=[
                _entity(f"{event_id}-{number}", tag, masked, reading.details)
                for number, tag in enumerate(tags)
            ],
            intents=reading.intents,
            non_entities=_explained(reading.rejections, tags, masked) if self._explain else None,
        )


def _remember(
    event: HypothesisEvent,
    call: CallState,
    identity: Identity,
    words: Sequence[str],
    tags: Sequence[Tag],
) -> None:
    hidden = covered([tag for tag in tags if tag.secret])
    first = _first_words(event)
    # A losing first hypothesis was never checked for secrets.
    unchecked = first != list(words) and any(run.digits > 2 for run in runs(first))
    call.settle(identity.settled(masked=bool(hidden) or unchecked))
    if hidden:
        call.last_words[event.speaker] = _as_context(
            [word for index, word in enumerate(words) if index not in hidden]
        )
    elif first:
        call.last_words[event.speaker] = _as_context(first)
    if event.end_of_call:
        call.end()


def _explained(
    rejections: Sequence[Rejection], tags: Sequence[Tag], masked: MaskedText
) -> list[NonEntity]:
    hidden, found = covered(tag for tag in tags if tag.secret), []
    for each in rejections:
        if hidden.isdisjoint(covered([each])):
            start, end = masked.place(each.start, each.end)
            distance, threshold = round(each.distance, 4), round(each.threshold, 4)
            found.append(
                NonEntity(each.type, start, end, masked.text[start:end], distance, threshold)
            )
    return found


def _entity(
    entity_id: str, tag: Tag, masked: MaskedText, details: list[Word | None] | None
) -> Entity:
    place = masked.place(tag.start, tag.end)
    first, last = (details[tag.start], details[tag.end - 1]) if details else (None, None)
    return Entity(
        entity_id=entity_id,
        type=tag.type,
        start=place[0],
        end=place[1],
        text=masked.text[slice(*place)],
        value=None,
        confidence=round(tag.confidence, 3),
        start_time=first.start if first else None,
        end_time=last.end if last else None,
    )
