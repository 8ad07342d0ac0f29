import asyncio
import logging
import subprocess
import sys
import threading
from contextlib import suppress
from itertools import islice

import msgpack
import pytest
from helpers import event, wait_until

from earmark.client import (
    AsyncPublisher,
    AsyncSubscriber,
    ClusterError,
    Publisher,
    Subscriber,
    feed,
)
from earmark.schemas import BadRecordError, CallRecord, EnrichedEvent, Position

TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"


def output(event_id, *types, kind="utterance", call="c", final=True):
    shared = {"version": 1, "kind": kind, "event_id": event_id, "config": "", "call_id": call}
    entity = {"entity_id": "e", "start": 0, "end": 0, "text": "", "value": None, "confidence": 1.0}
    entities = [entity | {"type": each, "utterances": [], "speakers": []} for each in types]
    utterance = {"utterance_id": "0", "speaker": "caller", "final": final, "locale": "en-US"}
    utterance |= {"rank": 0, "text": "", "display": ""}
    rest = {"entities": entities, "intents": [], "reason": "idle", "turns": 1, "new_field": 1}
    return msgpack.packb(shared | utterance | rest)


def put(site, *values):
    with site.producer() as producer:
        for value in values:
            producer.send(site.settings.output, value, b"c", [("traceparent", TRACE.encode())], 0)


def subscriber(site, kind=Subscriber, **options):
    return kind(site.broker, site.settings.output, **options)


def ids_up_to_last(site, **options):
    """The ids that come, up to the one called `last`."""
    ids = []
    with subscriber(site, **options) as events:
        for each in events:
            if each.event_id == "last":
                events.stop()
            else:
                ids.append(each.event_id)
    return "".join(ids)


def test_importing_the_client_loads_no_model():
    heavy = ("earmark.pipeline", "earmark.workers", "numpy", "onnxruntime", "torch", "faust")
    code = f"import sys, earmark.client; sys.exit(any(each in sys.modules for each in {heavy}))"
    subprocess.run([sys.executable, "-P", "-c", code], check=True)


def test_filters_repeats_and_bad_records(site):
    put(
        site,
        output("a", "date"),
        output("b", "person", "date", kind="call"),
        output("a", "date"),
        output("c", kind="weather"),
        b"{",
        output("d", "person", call="other"),
        output("e", final=False),
        output("a", "date"),
        output("last", "person"),
    )
    bad = []
    assert ids_up_to_last(site, on_bad_record=lambda at, _: bad.append(at)) == "abde"
    assert bad == [Position(site.settings.output, 0, 4)]
    assert ids_up_to_last(site, kinds=["utterance"], partials=False) == "ad"
    assert ids_up_to_last(site, types=["person"], calls=["c"]) == "b"
    assert ids_up_to_last(site, window=2) == "abdea"


def test_events_are_typed_and_reading_can_start_from_now(site):
    put(site, output("old"))
    with subscriber(site, from_start=False) as events:
        put(site, output("a"), output("b", kind="call"))
        seen = [(type(each), events.headers) for each in events.events(quiet=2)]
    assert seen == [(kind, {"traceparent": TRACE}) for kind in (EnrichedEvent, CallRecord)]


def test_an_event_is_committed_only_after_its_handler_is_done(site):
    put(site, *map(output, ["a", "b", "c", "last"]))
    group, committed = site.settings.group, []

    def handle(event):
        committed.append(site.committed())
        if event.event_id == "b":
            raise RuntimeError

    with subscriber(site, group=group) as events:
        for _ in range(2):
            with pytest.raises(RuntimeError):
                events.run(handle)
    assert committed in ([0, 0, 0], [0, 1, 1])
    assert site.committed() == 1
    assert ids_up_to_last(site, group=group) == "bc"
    assert site.committed() == 4


def test_a_running_subscriber_commits_and_stops_from_another_thread(site):
    put(site, output("a"), output("b"))
    with subscriber(site, group=site.settings.group, types=["date"]) as events:
        thread = threading.Thread(target=events.run, args=[print])
        thread.start()
        try:
            site.wait_for_commits(2)
        finally:
            events.stop()
            thread.join()


def test_new_partitions_are_read_even_if_the_rejoin_outlasts_a_poll(site, monkeypatch):
    monkeypatch.setattr(feed, "_POLL_MS", 1)
    put(site, output("a"))
    with subscriber(site, group=site.settings.group) as events, site.admin() as admin:
        seen = [each.event_id for each in events.events(quiet=0.5)]
        admin.create_partitions({site.settings.output: 13})
        with site.producer() as producer:
            wait_until(
                lambda: len(admin.describe_topics([events.topic])[0]["partitions"]) == 13, "13"
            )
            producer.send(events.topic, output("b"), partition=12)
        events._feed.open().topics()  # the refresh that comes every five minutes
        stopper = threading.Timer(20, events.stop)
        stopper.start()
        seen += [each.event_id for each in islice(events, 1)]
        stopper.cancel()
    assert seen == ["a", "b"]


async def test_a_cancelled_async_handler_leaves_its_event_uncommitted(site):
    put(site, *map(output, ["a", "a", "b", "last"]))
    seen, stuck = [], asyncio.Event()

    async def handle(event):
        seen.append(event.event_id)
        if event.event_id == "b":
            stuck.set()
            await asyncio.Future()

    async with subscriber(site, AsyncSubscriber, group=site.settings.group) as events:
        task = asyncio.create_task(events.run(handle))
        await stuck.wait()
        task.cancel()
        await asyncio.wait([task])
    assert (seen, site.committed()) == (["a", "b"], 2)


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
def test_a_handler_that_would_never_be_awaited_is_refused(site):
    put(site, output("a"))
    with subscriber(site) as events, pytest.raises(TypeError, match="AsyncSubscriber"):
        events.run(lambda _: asyncio.sleep(0))


@pytest.mark.parametrize("options", [{"types": "date"}, {"kinds": ["calls"]}, {"window": -1}])
def test_filters_that_would_match_nothing_are_refused(options):
    with pytest.raises((TypeError, ValueError), match=r"kinds|window"):
        Subscriber("127.0.0.1:1", **options)


def test_the_publisher_keys_by_call_and_logs_no_speech(site, caplog):
    with caplog.at_level(logging.DEBUG), Publisher(site.broker, site.settings.input) as publisher:
        first = publisher.publish(event("sesame"), traceparent=TRACE)
        publisher.forward("c", {"text": "sesame"}, "vosk", speaker="agent", sensitive=True)
        publisher.end_call("c")
        with pytest.raises(BadRecordError, match="`speaker`"):
            publisher.forward("c", "{}", "vosk", speaker="robot")
    assert "sesame" not in caplog.text

    own, forwarded, end = site.records(site.settings.input)
    assert first.result() == Position(own.topic, own.partition, 0)
    assert {(each.key, each.partition) for each in (own, forwarded, end)} == {(b"c", own.partition)}
    assert dict(own.headers) == {
        "content-type": b"application/msgpack",
        "recogniser": b"earmark",
        "traceparent": TRACE.encode(),
    }
    assert forwarded.value == b'{"text":"sesame"}'
    assert dict(forwarded.headers) == {
        "recogniser": b"vosk",
        "speaker": b"agent",
        "sensitive": b"true",
    }
    assert msgpack.unpackb(end.value)["end_of_call"]


def test_a_failure_is_raised_once_by_its_future_or_else_by_flush(site):
    with Publisher(site.broker, site.settings.input) as publisher:
        with pytest.raises(BadRecordError, match="larger than Kafka accepts"):
            publisher.forward("c", b" " * 2**21, "vosk").result()
        publisher.flush()
        publisher.forward("c", b" " * 2**21, "vosk")
        with pytest.raises(BadRecordError, match="larger than Kafka accepts"):
            publisher.flush()


def test_a_brokers_refusal_is_raised_by_the_next_send(bare_site):
    topic = bare_site.settings.input
    with bare_site.admin() as admin:
        # No record's timestamp can be within the past and future that this topic allows.
        late = {"message.timestamp.before.max.ms": "0", "message.timestamp.after.max.ms": "0"}
        admin.create_topics({topic: {"num_partitions": 1, "configs": late}}, wait_for_metadata=True)
    publisher = Publisher(bare_site.broker, topic)
    with pytest.raises(ClusterError, match="InvalidTimestamp"):
        wait_until(lambda: not publisher.publish(event("hello")), "a refusal", seconds=30)
    with suppress(ClusterError):
        publisher.close()


async def test_the_async_publisher_keeps_a_calls_order(site):
    async with AsyncPublisher(site.broker, site.settings.input) as publisher:
        sends = [publisher.publish(event("hi", utterance=n)) for n in range(1500)]
        sends += [publisher.forward("c", "{}", "google"), publisher.end_call("c")]
        positions = await asyncio.gather(*sends)
        with pytest.raises(BadRecordError):
            await publisher.forward("c", b" " * 2**21, "vosk")
    assert [each.offset for each in positions] == list(range(1502))


def test_a_missing_topic_is_named(broker):
    with pytest.raises(ClusterError, match="no such topic: nowhere"):
        Publisher(broker, "nowhere")
    with pytest.raises(ClusterError, match="no such topic: nowhere"):
        next(iter(Subscriber(broker, "nowhere")))
