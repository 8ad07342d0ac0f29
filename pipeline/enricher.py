"""The core: rescore, tag, mask, resolve values, remember the call."""

import os
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from earmark.pipeline.call_record import call_record
from earmark.pipeline.call_state import CallState
from earmark.pipeline.candidates import Candidates, candidates_of, hypotheses_of
from earmark.pipeline.clock import spoken_at, time_zone, wall_clock
from earmark.pipeline.definitions import Definition
from earmark.pipeline.digits import runs, without_numbers
from earmark.pipeline.hearing import Setting
from earmark.pipeline.identity import Identity, digest
from earmark.pipeline.model_folder import BUNDLED, ModelFolder
from earmark.pipeline.overruling import safest
from earmark.pipeline.packing import CONTEXT_PIECES
from earmark.pipeline.presentation import MaskedText
from earmark.pipeline.publishing import displayed, entity, explained
from earmark.pipeline.reading import Reader, Reading
from earmark.pipeline.repairing import Repairs
from earmark.pipeline.resolving import Turn
from earmark.pipeline.tags import Tag, covered
from earmark.pipeline.warm_up import load_tables
from earmark.schemas import (
    CallRecord,
    ClosingReason,
    EarmarkError,
    EnrichedEvent,
    HypothesisEvent,
    Intent,
    Output,
)
from earmark.schemas.enriched import EVENT_VERSION
from earmark.schemas.locales import DEFAULT_LOCALE, resolve_locale
from earmark.schemas.words import split_words

FilePath = str | os.PathLike[str]

MAX_OPEN_CALLS = 10_000
_MAX_DEFAULT_THREADS = 4
_LONGEST_CONTEXT_WORD = 32
_OTHER = {"caller": "agent", "agent": "caller"}
_LISTABLE_TYPES = "person organization location address postcode reference_number".split()


class Response(NamedTuple):
    """What one event yields, in the order in which to publish it."""

    after_pause: CallRecord | None
    answer: EnrichedEvent | None  # None for a repeat or a late partial
    at_end: CallRecord | None


class Arrival(NamedTuple):
    """What Kafka knows of an event."""

    timestamp: float | None = None
    after_pause: bool = False  # so long a one that the call's record is due first


def _as_context(words: Sequence[str]) -> list[str]:
    return [word[:_LONGEST_CONTEXT_WORD] for word in without_numbers(words)[-CONTEXT_PIECES:]]


class Enricher:
    """Answers hypothesis events. Use one from one thread at a time.

    `dropped` counts the repeats and late partials that got no answer.
    """

    def __init__(
        self,
        model: FilePath | None = None,
        *,
        device: str = "auto",
        threads: int | None = None,
        batch_size: int | None = None,
        locale: str = DEFAULT_LOCALE,
        timezone: str | None = None,
        lm: str | None = None,
        types: FilePath | None = None,
        intents: FilePath | None = None,
        catalogs: Mapping[str, FilePath] | None = None,
        explain: bool = False,
    ) -> None:
        if threads is None:
            threads = min(os.cpu_count() or 1, _MAX_DEFAULT_THREADS)
        if (batch_size is not None and batch_size < 1) or threads < 1:
            raise ValueError("`batch_size` and `threads` must be at least 1")
        self._locale = resolve_locale(locale)
        self._zone = time_zone(timezone) if timezone else None
        self._reader = Reader(
            ModelFolder(BUNDLED if model is None else Path(model)),
            device,
            threads,
            lm=lm,
            types=Path(types) if types else None,
            intents=Path(intents) if intents else None,
            explain=explain,
        )
        self._repairs = Repairs(_catalogue_files(catalogs or {}, self._reader.types))
        load_tables(self._locale)
        self._explain = explain
        self._calls: OrderedDict[str, CallState] = OrderedDict()
        self.batch_size = batch_size or self._reader.batch_size
        self.runtime = self._reader.runtime
        self.config = self._fingerprint()
        self.dropped = 0

    def _fingerprint(self) -> str:
        defaults = (self._locale, str(self._zone))
        return digest(self._reader.fingerprint, self._repairs.fingerprints, defaults, size=8).hex()

    def enrich(self, events: Iterable[HypothesisEvent]) -> list[EnrichedEvent]:
        """The answers, in order. Calls are remembered from one use to the next."""
        return [each for each in self.outputs(events) if isinstance(each, EnrichedEvent)]

    def outputs(self, events: Iterable[HypothesisEvent]) -> Iterator[Output]:
        """The answers in order, and among them the record of each call that ends."""
        remaining = iter(events)
        while batch := list(islice(remaining, self.batch_size)):
            for response in self.respond(batch, [self._call(event.call_id) for event in batch]):
                yield from filter(None, response)
            while len(self._calls) > MAX_OPEN_CALLS:
                if record := self.close(*self._calls.popitem(last=False), "too_many_calls"):
                    yield record

    def close_calls(self) -> list[CallRecord]:
        """The records of the calls that `enrich` and `outputs` have left open."""
        records = (self.close(*call, "end_of_input") for call in self._calls.items())
        return [record for record in records if record]

    def _call(self, call_id: str) -> CallState:
        call = self._calls.setdefault(call_id, CallState())
        self._calls.move_to_end(call_id)
        return call

    def close(self, call_id: str, call: CallState, reason: ClosingReason) -> CallRecord | None:
        """The call's record, unless it has had no final since its last."""
        record = call_record(call_id, call, reason, self.config) if call.turns else None
        call.start_record()
        return record

    def respond(
        self,
        events: Sequence[HypothesisEvent],
        calls: Sequence[CallState],
        arrivals: Sequence[Arrival] | None = None,
    ) -> list[Response]:
        """One batch, beside each event's call, which is updated."""
        self._repairs.refresh()
        self.config = self._fingerprint()
        expected = self._expected_lists(events, calls)
        readings = self._reader.read(events, expected)
        arrivals = arrivals or [Arrival()] * len(events)
        return list(map(self._respond, events, calls, arrivals, expected, readings, strict=True))

    def _respond(
        self,
        event: HypothesisEvent,
        call: CallState,
        arrival: Arrival,
        expected: Candidates,
        reading: Reading,
    ) -> Response:
        after_pause = self.close(event.call_id, call, "idle") if arrival.after_pause else None
        identity = Identity(event, call)
        if identity.is_stale():
            self.dropped += 1
            return Response(after_pause, None, None)
        if (actual := call.last_words.get(_OTHER[event.speaker], [])) != expected.context:
            (reading,) = self._reader.read([event], [candidates_of(event, actual)])
        time = spoken_at(event, arrival.timestamp, self._zone)
        answer = self._publish(event, call, identity, reading, time)
        if not (event.final and event.end_of_call):
            return Response(after_pause, answer, None)
        call.end()
        return Response(after_pause, answer, self.close(event.call_id, call, "end_of_call"))

    @staticmethod
    def _expected_lists(
        events: Sequence[HypothesisEvent], calls: Sequence[CallState]
    ) -> list[Candidates]:
        """Each in its context, if no earlier turn of the batch proves a repeat or a secret.

        That lets the turns of one call share a batch. The rare wrong guess is read again.
        """
        last_words = {id(call): dict(call.last_words) for call in calls}
        lists = []
        for event, call in zip(events, calls, strict=True):
            turns = last_words[id(call)]
            lists.append(candidates_of(event, turns.get(_OTHER[event.speaker], [])))
            if event.final and (words := lists[-1].words[0]):
                turns[event.speaker] = _as_context(words)
            if event.final and event.end_of_call:
                turns.clear()
        return lists

    def _publish(
        self,
        event: HypothesisEvent,
        call: CallState,
        identity: Identity,
        reading: Reading,
        time: str | None,
    ) -> EnrichedEvent:
        setting = Setting(resolve_locale(event.locale, self._locale), wall_clock(time))
        make_turn = partial(Turn, event, setting=setting, repairs=self._repairs)
        reading, turn = safest(reading, call, make_turn)
        masked = MaskedText(reading.text, turn.tags)
        event_id = identity.event_id(masked.text)
        found = turn.resolve(event_id)
        if any(tag.secret for tag in turn.tags):
            # An exact confidence would be a checksum of the secret.
            blurred = [Intent(each.name, round(each.confidence, 1)) for each in reading.intents]
            reading = reading._replace(intents=blurred)
        if event.final:
            _remember(event, call, identity, reading, turn.tags)
            call.last_event_id = event_id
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
            time=time,
            locale=setting.locale,
            start=event.start,
            end=event.end,
            end_of_call=event.end_of_call,
            rank=reading.rank,
            text=masked.text,
            display=displayed(found, reading.words, masked, setting),
            entities=[entity(each, masked, reading.details) for each in found],
            intents=reading.intents,
            non_entities=explained(reading.rejections, turn.tags, masked)
            if self._explain
            else None,
        )


def _catalogue_files(
    given: Mapping[str, FilePath], types: Mapping[str, Definition]
) -> dict[str, Path]:
    files = {name: each.catalog for name, each in types.items() if each.catalog}
    files |= {name: Path(path) for name, path in given.items()}
    allowed = [*_LISTABLE_TYPES, *(name for name, each in types.items() if not each.secret)]
    if refused := next((name for name in files if name not in allowed), None):
        raise EarmarkError(f"`{refused}` can have no catalogue; these can: {', '.join(allowed)}")
    return files


def _remember(
    event: HypothesisEvent,
    call: CallState,
    identity: Identity,
    reading: Reading,
    tags: Sequence[Tag],
) -> None:
    words = reading.words
    hidden = covered([tag for tag in tags if tag.secret])
    first, favourite = split_words(hypotheses_of(event)[0].text), reading.favourite or reading
    # A first hypothesis that lost may not have been checked for secrets.
    unchecked = first != list(words) and any(run.digits > 2 for run in runs(first))
    call.settle(identity.settled(masked=bool(hidden) or unchecked))
    if hidden:
        call.last_words[event.speaker] = _as_context(
            [word for index, word in enumerate(words) if index not in hidden]
        )
    elif favourite.words:
        call.last_words[event.speaker] = _as_context(favourite.words)
    call.turns += 1
    for intent in reading.intents:
        call.intents[intent.name] = max(intent.confidence, call.intents.get(intent.name, 0))
