import json
import subprocess
import time

import msgpack
import pytest
from helpers import EARMARK, answers_of, fields, jsonl, of_kind, run, traffic, wait_until
from kafka.admin import ConfigResource
from vendors import SAVED, STREAMS, TURNS


def by_id(answers):
    return {answer["event_id"]: answer for answer in answers}


def test_answers_equal_those_of_enrich_and_keep_each_calls_order(site):
    events = traffic(calls=200)
    site.send(events)
    worker = site.start_worker()
    site.wait_for_commits(len(events))

    answers = site.answers()
    assert len(answers) == len(events)
    assert by_id(answers) == by_id(answers_of(run("enrich", "-", stdin=jsonl(events))))
    assert [a["utterance_id"] for a in answers if a["call_id"] == "call-7"] == list("01234567")
    record = site.records(site.settings.output)[0]
    assert record.key.decode() == answers[0]["call_id"]
    assert dict(record.headers)["content-type"] == b"application/msgpack"
    worker.terminate()
    assert worker.wait() == 0
    assert "Traceback" not in site.logs()


def test_bad_records_are_dead_lettered_without_speech_and_neighbours_answered(site):
    said = fields("open sesame", utterance=1)
    bad = [
        (b"c", json.dumps(said).encode()[:-4], "cut off"),
        (b"c", msgpack.packb(said | {"speaker": "open sesame"}), "speaker"),
        (b"c", None, "empty"),
        (b"other", msgpack.packb(said), "key"),
        (None, msgpack.packb(said), "key"),
    ]
    first, last = (json.dumps(fields("hello", utterance=n)).encode() for n in (0, 2))
    sent = site.send_raw([(b"c", first), *[each[:2] for each in bad], (b"c", last)], partition=3)
    site.start_worker()
    site.wait_for_commits(len(sent))

    assert [answer["utterance_id"] for answer in site.answers()] == ["0", "2"]
    letters = site.values(site.settings.dead_letter)
    for offset, (letter, (*_, cause)) in enumerate(zip(letters, bad, strict=True), 1):
        assert cause in letter["reason"]
        assert letter["source"] == {"topic": site.settings.input, "partition": 3, "offset": offset}
        assert letter["call_id"] == "c"
    assert "sesame" not in repr(letters) + site.logs()


@pytest.mark.parametrize(("options", "finals"), [((), [True]), (("--partials",), [False, True])])
def test_partials_are_answered_on_request(site, options, finals):
    site.send([fields("i want", final=False), fields("i want to pay")])
    site.start_worker("--encoding", "json", *options)
    site.wait_for_commits(2)
    records = site.records(site.settings.output)
    assert [json.loads(record.value)["final"] for record in records] == finals


def test_compressed_and_transactional_input_is_read_and_aborted_input_is_not(site):
    site.send([fields("squeezed " * 50, call="zipped")], partition=0, compression_type="gzip")
    with site.producer(transactional_id=site.settings.group) as producer:
        producer.init_transactions()
        for call in ("kept", "aborted", "kept too"):
            producer.begin_transaction()
            value = msgpack.packb(fields("hello", call=call))
            last = producer.send(site.settings.input, value, call.encode(), partition=0).get()
            (producer.abort_transaction if call == "aborted" else producer.commit_transaction)()
    site.start_worker()
    site.wait_for_commits(last.offset + 1)
    assert {answer["call_id"] for answer in site.answers()} == {"zipped", "kept", "kept too"}


def test_an_idle_call_gets_its_record_and_leaves_the_changelog(site):
    now, hour = int(time.time() * 1000), 3_600_000
    site.send([fields("i paid ten dollars", call="idle")], timestamp_ms=now - hour, partition=0)
    site.send([fields("hi", call=f"live-{n}") for n in range(12)], partition=0)
    site.start_worker()

    def latest():
        return {each.key: each.value for each in site.records(site.settings.changelog)}

    wait_until(lambda: latest().get(b"0/idle", b"not yet") is None, "a tombstone")
    assert latest()[b"0/live-0"]
    (record,) = of_kind("call", site.answers())
    assert (record["call_id"], record["reason"]) == ("idle", "idle")
    assert [entity["value"] for entity in record["entities"]] == ["10"]


def test_create_topics_matches_the_changelog_to_the_input(bare_site):
    topics = bare_site.settings
    refused = run(*bare_site.worker_arguments())
    assert refused.returncode == 1
    assert refused.stderr.count(b"\n") == 1
    assert b"--create-topics" in refused.stderr

    with bare_site.admin() as admin:
        admin.create_topics({topics.input: {"num_partitions": 3}}, wait_for_metadata=True)
        bare_site.start_worker("--create-topics")
        counts = {t["name"]: len(t["partitions"]) for t in admin.describe_topics(topics.topics)}
    assert [counts[name] for name in topics.topics] == [3, 12, 12, 3]


def test_raw_speech_is_kept_72_hours_and_the_changelog_is_compacted(site):
    topics = site.settings
    with site.admin() as admin:
        asked = [ConfigResource("TOPIC", name) for name in (topics.input, topics.changelog)]
        configs = admin.describe_configs(asked)["topic"]
    assert configs[topics.input]["retention.ms"]["value"] == str(72 * 3_600_000)
    assert configs[topics.changelog]["cleanup.policy"]["value"] == "compact"


def test_replay_and_tail(site, tmp_path):
    events = traffic(calls=2)
    too_large = fields(*["x" * 90_000] * 20)
    lines = jsonl(events) + b"{\n" + jsonl([too_large])
    at_broker = ["--broker", site.broker]
    replayed = run("replay", "-", *at_broker, "--input", site.settings.input, stdin=lines)
    assert replayed.returncode == 1
    assert replayed.stderr.decode().splitlines() == [
        "line 17: the JSON is cut off",
        "line 18: larger than Kafka accepts",
        f"events sent to {site.settings.input}: 16",
    ]

    site.start_worker()
    command = [*EARMARK, "tail", *at_broker, "--output", site.settings.output, "--from-start"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as tail:
        try:
            followed = [json.loads(tail.stdout.readline()) for _ in events]
        finally:
            tail.kill()
    assert by_id(followed) == by_id(site.answers())


def test_vendors_share_a_topic_and_their_counts_survive_a_restart(site):
    def send(turns):
        records = []
        for name, stream in STREAMS.items():
            for turn in turns:
                headers = [] if name == "vosk" else [("recogniser", stream.recogniser.encode())]
                if not stream.names_speakers:
                    headers.append(("speaker", turn.speaker.encode()))
                records += [
                    (name.encode(), json.dumps(m).encode(), headers) for m in stream.messages(turn)
                ]
        return len(site.send_raw(records))

    worker = site.start_worker("--from", "vosk")
    site.wait_for_commits(sent := send(TURNS[:8]))
    worker.terminate()
    worker.wait()
    sent += send(TURNS[8:])
    sent += len(
        site.send_raw([(name.encode(), None, [("end_of_call", b"true")]) for name in STREAMS])
    )
    site.start_worker("--from", "vosk")
    site.wait_for_commits(sent)

    calls = {name: [] for name in STREAMS}
    for each in site.values(site.settings.output):
        found = [(entity["type"], entity["value"]) for entity in each["entities"]]
        calls[each["call_id"]].append((each["kind"], each.get("text"), found))
    assert [kind for kind, *_ in calls["vosk"]] == ["utterance"] * (len(TURNS) + 1) + ["call"]
    assert [text for _, text, _ in calls["vosk"][6:10]] == ["[card_number]"] * 4
    assert all(each == calls["vosk"] for each in calls.values())
    assert site.records(site.settings.dead_letter) == []


def test_outputs_carry_their_source_and_trace_and_replay_ends_a_saved_call(site, tmp_path):
    trace = {"traceparent": b"00-" + b"a1" * 16 + b"-" + b"b2" * 8 + b"-01", "tracestate": b"k=v"}
    given = [*trace.items(), ("note", b"sesame")]
    closing = msgpack.packb(fields("hello", end_of_call=True))
    site.send_raw([(b"c", b'{"partial": "sesame"}', given), (b"c", closing, given)], partition=5)
    saved = tmp_path / "call.7.json"
    saved.write_text(json.dumps(SAVED["amazon channels"].document, indent=2))
    at_input = ["--broker", site.broker, "--input", site.settings.input]
    run("replay", saved, "--from", "amazon", *at_input, check=True)
    site.start_worker()
    site.wait_for_commits(2 + len(TURNS) + 1)

    own = [each for each in site.records(site.settings.output) if each.key == b"c"]
    records = [*site.records(site.settings.dead_letter), *own]
    source = {"source-topic": site.settings.input.encode(), "source-partition": b"5"}
    always = {"content-type": b"application/msgpack"} | source | trace
    assert [dict(each.headers) for each in records] == [
        always | {"source-offset": offset} for offset in (b"0", b"1", b"1")
    ]
    assert "it looks like vosk" in site.values(site.settings.dead_letter)[0]["reason"]
    *_, last = (each for each in site.values(site.settings.output) if each["call_id"] == "call.7")
    assert (last["kind"], last["reason"]) == ("call", "end_of_call")


def test_demo_through_kafka_shows_the_same_and_cleans_up(bare_site):
    through_kafka = run("demo", "--pause", 0, "--broker", bare_site.broker, check=True)
    in_process = run("demo", "--pause", 0, check=True)
    assert through_kafka.stdout.partition(b"\n\n")[2] == in_process.stdout.partition(b"\n\n")[2]
    with bare_site.admin() as admin:
        wait_until(lambda: "earmark-demo" not in str(admin.list_topics()), "the topics to go")
