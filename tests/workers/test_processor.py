import msgpack
import msgspec
import pytest
from helpers import fields

from earmark.schemas import EarmarkError, Position
from earmark.workers import processor as processor_module
from earmark.workers.processor import Processor, Record
from earmark.workers.settings import WorkerSettings
from earmark.workers.stored_calls import IdleCalls, StoredCall, load_call


def record(offset, text, timestamp=1000.0):
    value = msgpack.packb(fields(text, utterance=f"{timestamp}-{offset}"))
    return Record(Position("in", 0, offset), timestamp, b"c", value)


def texts(outcome):
    return [msgpack.unpackb(each.value)["text"] for each in outcome.outgoing]


@pytest.fixture
def processor(enricher):
    return Processor(enricher, WorkerSettings("unused:1"))


def test_a_replay_skips_what_the_stored_state_has_seen(processor, enricher):
    records = [record(0, "hello"), record(1, "yes"), record(2, "goodbye")]
    stored = processor.process(records[:2], {}).calls
    assert texts(processor.process(records, stored)) == ["goodbye"]
    assert enricher.dropped == 0


def test_a_topic_made_anew_is_no_replay(processor):
    stored = processor.process([record(7, "hello")], {}).calls
    assert texts(processor.process([record(0, "again", timestamp=2000.0)], stored)) == ["again"]


def test_another_input_topic_is_no_replay(processor):
    stored = processor.process([record(7, "hello")], {}).calls
    elsewhere = record(0, "again")._replace(position=Position("other", 0, 0))
    assert texts(processor.process([elsewhere], stored)) == ["again"]


def test_an_answer_too_large_for_kafka_is_dead_lettered(processor, monkeypatch):
    monkeypatch.setattr(processor_module, "MAX_ANSWER_BYTES", 600)
    outcome = processor.process([record(0, "yes " * 200), record(1, "no")], {})
    assert [each.topic for each in outcome.outgoing] == ["asr.dead-letter", "asr.entities"]


def test_state_of_an_unknown_version_is_refused():
    with pytest.raises(EarmarkError, match="version 2"):
        load_call(msgpack.packb({"state": {"version": 2}}))


@pytest.mark.parametrize(
    ("timestamps", "committed", "expired"),
    [
        ([5000] * 9, 10, [b"0/c"]),
        ([1030] * 9, 10, []),
        ([1030] * 8 + [9e12], 10, []),
        ([9e12], 10, []),
        ([5000] * 9, 9, []),
    ],
    ids=["idle", "recent", "one wild timestamp", "only a wild timestamp", "not yet committed"],
)
def test_idle_calls_expire_by_record_time(timestamps, committed, expired):
    stored = msgspec.msgpack.encode(StoredCall(position=Position("in", 0, 9), timestamp=1000))
    idle = IdleCalls(idle_seconds=60)
    for call, timestamp in enumerate(timestamps):
        for _ in range(20):
            idle.see(0, call, timestamp)
    assert list(idle.expired(0, committed, {b"0/c": stored, b"1/c": stored})) == expired
