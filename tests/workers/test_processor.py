import msgpack
import msgspec
import pytest
from helpers import fields

from earmark.pipeline import Enricher
from earmark.schemas import EarmarkError, Position
from earmark.workers import processor as processor_module
from earmark.workers.inputs import Record
from earmark.workers.processor import Processor
from earmark.workers.settings import WorkerSettings
from earmark.workers.stored_calls import IdleCalls, StoredCall, load_call


def record(offset, text, timestamp=1000.0, **more):
    value = msgpack.packb(fields(text, utterance=f"{timestamp}-{offset}", **more))
    return Record(Position("in", 0, offset), timestamp, b"c", value)


def sent(outgoing):
    return [msgpack.unpackb(each.value) for each in outgoing]


def texts(outcome):
    return [each["text"] for each in sent(outcome.outgoing)]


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


def test_the_records_timestamp_is_the_default_time_but_only_in_a_known_zone(processor):
    evening = record(0, "can you come tomorrow", timestamp=1_800_068_400.0)  # 03:00 UTC, 16 January
    zoned = Processor(Enricher(threads=1, timezone="America/Denver"), WorkerSettings("unused:1"))
    (answer,) = sent(zoned.process([evening], {}).outgoing)
    assert answer["time"] == "2027-01-15T20:00:00.000-07:00"
    assert answer["entities"][0]["value"] == "2027-01-16"
    (answer,) = sent(processor.process([evening], {}).outgoing)
    assert "time" not in answer
    assert answer["entities"][0]["value"] is None


def test_a_call_that_resumes_yields_a_further_record(processor):
    records = [
        record(0, "i paid ten dollars"),
        record(1, "i was charged six dollars", timestamp=9000.0, end_of_call=True),
    ]
    outcome = processor.process(records, {})
    _, paused, _, ended = sent(outcome.outgoing)
    assert (paused["reason"], paused["entities"][0]["value"]) == ("idle", "10")
    assert (ended["reason"], ended["entities"][0]["value"]) == ("end_of_call", "6")
    assert paused["event_id"] != ended["event_id"]
    assert processor.close(outcome.calls, outcome.calls, "idle").outgoing == []


def expired_after(idle, timestamps, last_heard=1000, committed=10):
    stored = msgspec.msgpack.encode(StoredCall(position=Position("in", 0, 9), timestamp=last_heard))
    for call, timestamp in enumerate(timestamps):
        for _ in range(20):
            idle.see(Position("in", 0, 10 + call), call, timestamp)
    assert idle.is_sweep_due(0) or len(timestamps) == 1
    return list(idle.expired(0, committed, {b"0/c": stored, b"1/c": stored}))


@pytest.mark.parametrize(
    ("timestamps", "committed", "expired"),
    [
        ([5000] * 9, 10, [b"0/c"]),
        ([5000] * 2, 10, [b"0/c"]),
        ([1030] * 9, 10, []),
        ([1030] * 8 + [9e12], 10, []),
        ([1030, 9e12], 10, []),
        ([9e12], 10, []),
        ([5000] * 9, 9, []),
    ],
    ids=["idle", "quiet", "recent", "one wild", "one of two wild", "only wild", "not committed"],
)
def test_idle_calls_expire_by_record_time(timestamps, committed, expired):
    assert expired_after(IdleCalls(idle_seconds=60), timestamps, committed=committed) == expired


def test_a_call_stamped_in_the_future_still_expires():
    idle = IdleCalls(idle_seconds=60)
    found = [expired_after(idle, [now] * 3, last_heard=9e12) for now in (1000, 1040, 1080)]
    assert found == [[], [], [b"0/c"]]


def vendors(*records, key=b"c"):
    return [
        Record(Position("in", 0, offset), 1000.0, key, value, list(headers.items()))
        for offset, (value, headers) in enumerate(records)
    ]


def test_a_vendors_bad_record_is_dead_lettered_with_its_cause(processor):
    said, vosk = b'{"text": "sesame"}', {"recogniser": b"vosk"}
    bad = [
        (said, {"recogniser": b"deepgram"}),
        (said, {"recogniser": b"sesame"}),
        (said, vosk | {"time": b"sesame"}),
        (said, vosk | {"locale": b"de-DE"}),
        (b'{"text": "sesame", "segment": 0}', {"recogniser": b"sherpa-onnx"}),
    ]
    records = vendors(*bad) + vendors((said, vosk), key=None) + vendors((said, vosk), key=b"\xff")
    outcome = processor.process(records, {})
    assert {each.topic for each in outcome.outgoing} == {"asr.dead-letter"}
    causes = ["not in the deepgram", "`recogniser`", "`time`", "English", "`final`", "key", "key"]
    for cause, letter in zip(causes, outcome.outgoing, strict=True):
        assert cause in msgpack.unpackb(letter.value)["reason"]
    assert b"sesame" not in repr(outcome).encode()


def test_a_vendors_answers_do_not_depend_on_where_batches_end(enricher):
    processor = Processor(enricher, WorkerSettings("unused:1", partials=True))
    said = [b'{"partial": "ye"}', b'{"text": "yes"}', b'{"text": ""}', b'{"text": "yes"}'] * 2
    records = vendors(*[(each, {"recogniser": b"vosk"}) for each in said])
    stored, one_by_one = {}, []
    for each in records:
        outcome = processor.process([each], stored)
        stored |= outcome.calls
        one_by_one += outcome.outgoing
    assert one_by_one == processor.process(records, {}).outgoing
    assert [msgpack.unpackb(each.value)["utterance_id"] for each in one_by_one] == list("001223")


def test_a_hypothesis_event_heeds_a_sensitive_header_and_not_a_foreign_one(processor):
    value = msgpack.packb(fields("it was forty dollars"))
    headers = {"sensitive": b"true", "start": b"noon", "traceparent": b"it was forty dollars"}
    outcome = processor.process(vendors((value, headers)), {})
    assert "forty" not in repr(outcome)
    assert [each.topic for each in outcome.outgoing] == ["asr.entities"]


@pytest.mark.parametrize(("recogniser", "letters"), [(b"sherpa-onnx", 0), (b"vosk", 1)])
def test_only_sherpa_onnx_signs_off_in_plain_text(processor, recogniser, letters):
    done = Record(Position("in", 0, 0), 1000.0, b"c", b"Done!", [("recogniser", recogniser)])
    assert len(processor.process([done], {}).letters) == letters
