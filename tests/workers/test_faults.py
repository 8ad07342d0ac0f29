import asyncio

import local_kafka
import pytest
from helpers import answers_of, fields, jsonl, run, traffic, wait_until
from kafka import TopicPartition
from kafka.admin import ConfigResource

from earmark.workers.worker import Worker, WorkerError


def assert_answered_as_in_a_calm_run(site, events):
    """At least once: every answer is there, and any repeat is the same to the letter."""
    calm = {a["event_id"]: a for a in answers_of(run("enrich", "-", stdin=jsonl(events)))}
    answers = site.answers()
    assert {answer["event_id"] for answer in answers} == set(calm)
    assert all(answer == calm[answer["event_id"]] for answer in answers)


def test_nothing_is_lost_when_workers_join_are_killed_and_leave(site):
    events = traffic(calls=100, exchanges=30)
    site.send(events[:4000])
    first = site.start_worker()
    site.wait_for_commits(200)
    second = site.start_worker()
    site.wait_for_commits(site.committed() + 200)
    first.kill()
    site.send(events[4000:])
    site.start_worker()
    second.terminate()
    site.wait_for_commits(len(events))
    assert second.wait() == 0
    assert_answered_as_in_a_calm_run(site, events)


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
    stored = b"".join(record.value for record in site.records(site.settings.changelog))
    assert b"card" in stored
    assert b"nine" not in stored
    assert b"sixty" not in stored


def test_numbers_are_masked_when_their_question_has_left_the_log(site):
    turns = [fields("and the security code", speaker="agent"), fields("seventy two", utterance=1)]
    site.send(turns, partition=0)
    with site.admin() as admin:
        admin.delete_records({TopicPartition(site.settings.input, 0): 1})
    site.start_worker()
    site.wait_for_commits(2)
    assert [answer["text"] for answer in site.answers()] == ["[digits]"]
    assert "left the topic unread" in site.logs()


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


async def test_a_failing_model_stops_the_worker_and_commits_nothing(site, enricher, tmp_path):
    def fail(events, *_):
        raise RuntimeError(events[0].hypotheses[0].text)

    enricher.respond = fail
    site.send([fields("open sesame")], partition=5)
    with pytest.raises(WorkerError, match=r"RuntimeError in the batch from .*\[5\]@0") as raised:
        await Worker(enricher, site.settings, tmp_path).run(asyncio.Event())
    assert "sesame" not in str(raised.value)
    assert site.committed() == 0


def test_work_goes_on_after_the_broker_restarts(kafka_tools, site_at, tmp_path):
    port, events = local_kafka.free_port(), traffic(calls=100, exchanges=10)
    with site_at(f"{local_kafka.HOST}:{port}") as site:
        with local_kafka.running_broker(tmp_path, port):
            site.create_topics()
            site.send(events)
            worker = site.start_worker()
            site.wait_for_commits(100)
        with local_kafka.running_broker(tmp_path, port):
            wait_until(lambda: worker.poll() or site.committed() == len(events), "the last commit")
            assert worker.poll() is None
            assert_answered_as_in_a_calm_run(site, events)
