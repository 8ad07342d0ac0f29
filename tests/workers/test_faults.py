import signal
import time

import msgpack
import pytest
from helpers import fields, run, traffic, wait_until
from kafka import KafkaConsumer, OffsetAndMetadata, TopicPartition
from kafka.admin import ConfigResource
from kafka_site import altered

from earmark.client import Subscriber


def test_a_card_number_stays_masked_across_a_restart(site):
    worker = site.start_worker()
    site.send(
        [
            fields("what is the long card number", speaker="agent"),
            fields("four nine two nine", utterance=1),
        ]
    )
    site.wait_for_commits(2)
    worker.terminate()
    worker.wait()
    # Two digits pass for a quantity unless the question is remembered.
    site.send([fields("four nine two nine", utterance=1), fields("sixty one", utterance=2)])
    site.start_worker()
    site.wait_for_commits(4)

    assert [answer["text"] for answer in site.answers()][1:] == ["[card_number]"] * 2
    stored = b"".join(record.value or b"" for record in site.records(site.settings.changelog))
    assert b"card" in stored
    assert b"nine" not in stored
    assert b"sixty" not in stored
    wait_until(lambda: len(site.stored_calls()) == 1, "the first worker's copy to go")


def test_numbers_are_masked_when_their_question_has_left_the_log(site):
    turns = [fields("and the security code", speaker="agent"), fields("seventy two", utterance=1)]
    site.send(turns, partition=0)
    with site.admin() as admin:
        admin.delete_records({TopicPartition(site.settings.input, 0): 1})
    site.start_worker()
    site.wait_for_commits(2)
    assert [answer["text"] for answer in site.answers()] == ["[digits]"]
    assert "state may be missing" in site.logs()


def test_a_worker_that_cannot_deliver_still_stops_on_sigterm(site):
    worker = site.start_worker()
    site.send([fields("hello")])
    site.wait_for_commits(1)
    with site.admin() as admin:
        admin.delete_topics([site.settings.output])
    site.send([fields("hello again", utterance=1)])
    wait_until(lambda: site.settings.output in site.logs() or "produce" in site.logs(), "a retry")
    worker.terminate()
    assert worker.wait(timeout=90) == 0
    assert site.committed() == 1
    assert "Traceback" not in site.logs()


def test_an_answer_that_the_broker_refuses_is_not_committed(site):
    def limit_output(size):
        with site.admin() as admin:
            limit = ConfigResource("TOPIC", site.settings.output, {"max.message.bytes": size})
            admin.alter_configs([limit])

    limit_output("100")
    site.send([fields("open sesame")])
    assert site.start_worker().wait() == 1
    assert site.committed() == 0
    assert "not committed" in site.logs()
    assert "sesame" not in site.logs()

    limit_output("1000000")
    site.start_worker()
    site.wait_for_commits(1)
    assert [answer["text"] for answer in site.answers()] == ["open sesame"]


@pytest.mark.parametrize("loss", ["offsets reset", "changelog emptied"])
def test_numbers_are_masked_when_state_may_be_missing(site, loss):
    topics = site.settings
    site.send([fields("and the security code", speaker="agent")], partition=0)
    if loss == "offsets reset":
        with KafkaConsumer(bootstrap_servers=site.broker, group_id=topics.group) as tool:
            tool.commit({TopicPartition(topics.input, 0): OffsetAndMetadata(1, "", -1)})
    else:
        worker = site.start_worker()
        site.wait_for_commits(1)
        worker.terminate()
        worker.wait()
        with site.admin() as admin:
            admin.delete_topics([topics.changelog])
            wait_until(lambda: topics.changelog not in admin.list_topics(), "the topic to go")
        site.create_topics()
    site.send([fields("seventy two", utterance=1)], partition=0)
    worker = site.start_worker()
    site.wait_for_commits(2)
    assert site.answers()[-1]["text"] == "[digits]"
    assert worker.metric("state_gaps_total") == 1


def test_a_worker_that_wakes_from_a_freeze_cannot_undo_its_successors_state(site):
    site.send([fields("hello freeze")], partition=0)
    frozen = site.launch_worker(program=altered("freezes"))
    wait_until(lambda: "freezing" in site.logs(), "the freeze")
    site.send([fields("and the security code", speaker="agent")], partition=0)
    successor = site.start_worker()
    site.wait_for_commits(2)
    successor.kill()
    frozen.send_signal(signal.SIGCONT)
    wait_until(lambda: len(site.stored_calls()) == 2, "the stale write")
    frozen.terminate()
    site.send([fields("seventy two", utterance=1)], partition=0)
    site.start_worker()
    site.wait_for_commits(3)
    assert site.answers()[-1]["text"] == "[card_security_code]"
    wait_until(lambda: len(site.stored_calls()) == 1, "the older copies to go")


def test_an_event_that_crashes_the_model_is_set_aside_and_can_be_redriven(site):
    topics, evening = site.settings, int(time.time() * 1000) - 60_000
    events = traffic(calls=5)
    events.insert(17, fields("sesame cost ten dollars", call="call-1", utterance="x"))
    sent = site.send(events, partition=4, timestamp_ms=evening)
    broken = site.start_worker(program=altered("fails_on_sesame"))
    site.wait_for_commits(len(sent))
    assert len(site.answers()) == len(events) - 1
    (letter,) = site.values(topics.dead_letter)
    assert letter["source"]["offset"] == 17
    assert "RuntimeError" in letter["reason"]
    assert broken.metric("dead_letters_total", cause="model_failure") == 1
    assert "sesame" not in repr(letter) + site.logs()
    broken.terminate()

    command = ["redrive", "--broker", site.broker, "--group", topics.group]
    command += ["--input", topics.input, "--dead-letter", topics.dead_letter]
    listed = f"{topics.input}[4]@17\n".encode()
    outputs = [run(*command, *more, check=True).stdout for more in (["--dry-run"], [], [])]
    assert outputs == [listed, listed, b""]
    again = site.records(topics.input)[-1]
    assert (again.partition, again.offset, again.timestamp) == (4, len(events), evening)
    site.start_worker()
    site.wait_for_commits(len(sent) + 1)
    assert site.answers()[-1]["display"] == "sesame cost $10"

    with site.admin() as admin:
        admin.delete_records({TopicPartition(topics.input, 4): 20})
    with site.producer() as producer:
        producer.send(topics.dead_letter, msgpack.packb({"kind": "other"}), partition=0).get()
    expired = run(*command, "--all")
    assert expired.returncode == 1
    assert b"@17: no longer in the input topic" in expired.stderr
    assert b": not a dead letter" in expired.stderr


@pytest.mark.parametrize("codec", ["lz4", "snappy", "zstd"])
def test_topics_that_the_broker_compresses_are_read_and_redriven(bare_site, codec):
    site, topics = bare_site, bare_site.settings
    options = {"num_partitions": 1, "replication_factor": 1, "configs": {"compression.type": codec}}
    with site.admin() as admin:
        admin.create_topics(
            dict.fromkeys((topics.input, topics.output, topics.dead_letter), options)
        )
    site.send([fields("i paid ten dollars"), fields("hello") | {"speaker": "robot"}])
    worker = site.start_worker("--create-topics")
    site.wait_for_commits(2)
    worker.terminate()

    command = ["redrive", "--all", "--broker", site.broker, "--group", topics.group]
    command += ["--input", topics.input, "--dead-letter", topics.dead_letter]
    assert run(*command, check=True).stdout == f"{topics.input}[0]@1\n".encode()
    with Subscriber(site.broker, topics.output, from_start=True) as events:
        assert next(iter(events)).display == "i paid $10"


def test_a_model_that_fails_on_everything_stops_the_worker_and_commits_nothing(site):
    site.send([fields("open sesame")], partition=5)
    assert site.launch_worker(program=altered("fails")).wait() == 1
    assert "the model fails on every event" in site.logs()
    assert "sesame" not in site.logs()
    assert site.committed() == 0
    assert site.records(site.settings.dead_letter) == []
