"""Failures, overload and redriven records, without a broker."""

import msgpack
import pytest
from helpers import fields

from earmark.schemas import Position
from earmark.workers.backlog import Backlog
from earmark.workers.failures import WorkerError
from earmark.workers.inputs import REDRIVEN_HEADER, Record
from earmark.workers.isolation import MOST_FAILING_CALLS, Isolator
from earmark.workers.metrics import Count
from earmark.workers.processor import Processor
from earmark.workers.settings import WorkerSettings


def records(*events):
    return [
        Record(Position("in", 0, offset), 1000.0, each["call_id"].encode(), msgpack.packb(each))
        for offset, each in enumerate(events)
    ]


def redriven(record):
    return record._replace(headers=[(REDRIVEN_HEADER, b"0")])


def texts(outcome):
    return [msgpack.unpackb(each.value).get("text") for each in outcome.outgoing]


@pytest.fixture
def isolator(enricher):
    """Its model fails on the word "sesame", and only after it has changed the calls' state."""
    respond = enricher.respond

    def fragile(events, *more):
        responses = respond(events, *more)
        if any("sesame" in each.hypotheses[0].text for each in events):
            raise ValueError("sesame")
        return responses

    enricher.respond = fragile
    return Isolator(Processor(enricher, WorkerSettings("unused:1", partials=True)))


def test_batch_mates_are_answered_and_the_lost_turn_is_taken_for_a_cue(isolator):
    said = ["hello", "sesame what is the security code", "seventy two"]
    events = [fields(text, utterance=number) for number, text in enumerate(said)]
    outcome = isolator.process(records(*events, fields("seventy two", call="other")), {})
    assert texts(outcome) == ["hello", None, "[digits]", "seventy two"]
    assert [letter.source.offset for letter in outcome.letters] == [1]
    assert "sesame" not in repr(outcome)


def test_failures_in_many_calls_with_no_answer_between_stop_the_worker(isolator):
    failing = [fields("sesame", call=f"c{number}") for number in range(MOST_FAILING_CALLS)]
    one_call = [fields("sesame", utterance=number) for number in range(12)]
    assert len(isolator.process(records(*one_call, fields("hi", call="d")), {}).letters) == 12
    assert len(isolator.process([*map(redriven, records(*failing))], {}).letters) == len(failing)
    isolator.process(records(*failing[:5]), {})
    with pytest.raises(WorkerError, match="fails on every event: ValueError"):
        isolator.process(records(*failing[5:]), {})


def test_a_redriven_turn_is_masked_with_care_and_leaves_its_call_where_it_stood(isolator):
    late_digits, question, late_cue, answer = records(
        fields("sixty one"),
        fields("and the security code", speaker="agent"),
        fields("let me give you my order number", utterance=1),
        fields("seven two nine", utterance=2),
    )
    outcome = isolator.process([redriven(late_digits), question, redriven(late_cue), answer], {})
    assert texts(outcome)[::3] == ["[digits]", "[card_security_code]"]


def test_a_redriven_turn_does_not_settle_a_secret_that_is_still_due(isolator):
    question, late_digits, answer = records(
        fields("and your social security number", speaker="agent"),
        fields("one two three four five six seven eight nine"),
        fields("my number is 536 90 4399", utterance=1),
    )
    outcome = isolator.process([question, redriven(late_digits), answer], {})
    assert texts(outcome)[-1] == "my number is [ssn]"


def test_only_superseded_partials_are_skipped_and_only_when_behind(isolator):
    batch = records(
        fields("i", final=False),
        fields("how", final=False, speaker="agent"),
        fields("i want", final=False, call="other"),
        fields("i want", final=False),
        fields("i want to pay"),
        fields("my", final=False, utterance=1),
        fields("my bill", final=False, utterance=1),
    )
    assert len(texts(isolator.process(batch, {}))) == len(batch)
    outcome = isolator.process(batch, {}, behind=True)
    assert texts(outcome) == ["how", "i want", "i want to pay", "my bill"]
    assert outcome.counts[Count.SKIPPED, "superseded"] == 3


def test_the_backlog_is_bounded_in_bytes_and_large_records_make_small_batches():
    backlog = Backlog(batch_size=64)
    while backlog.has_room.is_set():
        backlog.add(Record(Position("in", 0, 0), 0, b"c", bytes(200_000)))
    assert len(backlog) == 21
    assert len(backlog.take()) == 2
    assert backlog.has_room.is_set()
