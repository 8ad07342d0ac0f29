"""The fault suite. `scripts/faults` runs it at full size."""

import signal
import time
from contextlib import ExitStack
from random import Random

import local_kafka
import pytest
from helpers import fields, of_kind, wait_until
from kafka_site import altered
from payments import Callers, audit, leaks, payment_call

pytestmark = pytest.mark.timeout(3600)


@pytest.fixture
def whole(request):
    return request.config.getoption("--whole")


class Fleet:
    def __init__(self, site, callers, **how):
        self._site, self._callers, self._how, self._random = site, callers, how, Random(0)
        self.workers = []

    def add(self):
        self.workers.append(self._site.launch_worker("--partials", **self._how))

    def wait_until_shared(self):
        def shares():
            assert all(each.poll() is None for each in self.workers), "a worker has stopped"
            return [(each.assignments() or [0])[-1] for each in self.workers]

        wait_until(lambda: set(shares()) == {12 // len(self.workers)}, "an even share")

    def take_busy_worker(self):
        worker = self.workers.pop(self._random.randrange(len(self.workers)))
        wait_until(lambda: worker.assignments(), "the worker to join")
        before = worker.metric("records_total")
        self._callers.burst(300)
        wait_until(lambda: worker.metric("records_total") > before + 20, "work in hand")
        time.sleep(self._random.uniform(0, 0.2))
        return worker

    def kill(self, times):
        for _ in range(times):
            self.take_busy_worker().kill()
            self.add()

    def freeze(self):
        worker = self.take_busy_worker()
        worker.send_signal(signal.SIGSTOP)
        self.wait_until_shared()
        self._site.wait_for_commits(self._site.committed() + 200)
        worker.send_signal(signal.SIGCONT)
        self.workers.append(worker)

    def remove(self):
        worker = self.take_busy_worker()
        worker.terminate()
        assert worker.wait() == 0


def finish(site, callers, more=0):
    sent = [each.get() for each in callers.deliveries + callers.cut_off]
    site.wait_for_commits(len(sent) + more)


def test_kills_a_freeze_a_broker_restart_and_scaling_lose_and_leak_nothing(
    kafka_tools, site_at, tmp_path, whole
):
    port, kills = local_kafka.free_port(), 10 if whole else 1
    with ExitStack() as broker, site_at(f"{local_kafka.HOST}:{port}") as site:
        broker.enter_context(local_kafka.running_broker(tmp_path, port))
        site.create_topics()
        with Callers(site, events_a_second=30) as callers:
            fleet = Fleet(site, callers)
            fleet.add()
            fleet.kill(kills)
            fleet.add()
            fleet.add()
            fleet.wait_until_shared()
            fleet.kill(kills)
            fleet.wait_until_shared()
            fleet.freeze()
            fleet.wait_until_shared()
            fleet.workers.append(fleet.take_busy_worker())
            broker.close()
            broker.enter_context(local_kafka.running_broker(tmp_path, port))
            fleet.remove()
            fleet.remove()
            fleet.wait_until_shared()
        finish(site, callers)
        found = audit(site, callers.events, callers.cut_off)
        print(f"\n{2 * kills} kills, {len(callers.events)} events: {found}")
        assert (found.lost, found.unexpected, found.calls_out_of_order, found.leaks) == (0, 0, 0, 0)
        assert found.unequal <= found.expected / 1000


def test_a_rolling_restart_keeps_every_calls_state(site, whole):
    calls = [f"open{number}" for number in range(5000 if whole else 100)]
    opening = [
        *(fields("i want to pay forty dollars", call=call) for call in calls),
        *(fields("and the long card number", call=call, speaker="agent") for call in calls),
    ]
    closing = [fields("sixty one", call=call, utterance=1, end_of_call=True) for call in calls]
    site.send(opening)
    old = [site.launch_worker(), site.launch_worker()]
    site.wait_for_commits(len(opening))
    wait_until(lambda: all(each.assignments()[-1:] == [6] for each in old), "an even share")
    with Callers(site, events_a_second=30) as callers:
        for worker in old:
            site.start_worker()
            worker.terminate()
            assert worker.wait() == 0
        site.wait_for_commits(len(opening) + len(callers.events) + 60)
        live = len(callers.deliveries)
    finish(site, callers, len(opening))
    site.send(closing)
    finish(site, callers, len(opening) + len(closing))

    found = audit(site, opening + callers.events + closing, callers.cut_off)
    print(f"\n{len(calls)} open calls: {found}")
    print(f"longest pause: {longest_wait(site, callers.deliveries[:live]):.1f} s")
    assert found == (found.expected, 0, 0, 0, 0, 0, 0)
    records = [each for each in of_kind("call", site.answers()) if "open" in each["call_id"]]
    assert [each["turns"] for each in records] == [3] * len(calls)


def longest_wait(site, deliveries):
    sent = {(at.partition, at.offset): at.timestamp for at in (each.get() for each in deliveries)}
    waits = []
    for record in site.records(site.settings.output):
        headers = dict(record.headers)
        source = int(headers["source-partition"]), int(headers["source-offset"])
        waits.append(record.timestamp - sent.get(source, record.timestamp))
    return max(waits) / 1000


def test_the_audit_sees_each_piece_of_a_secret():
    finals = [each for each in payment_call("c", Random(0)) if each.get("final", True)]
    assert [leaks(each["hypotheses"][0]) for each in finals] == [0] * 4 + [1] * 6 + [0, 1, 0]
    assert leaks({"value": "4929"}) == 1


def test_the_audit_reports_losses_when_a_worker_acknowledges_before_delivery(site, whole):
    if not whole:
        pytest.skip("only in the whole suite")
    with Callers(site, events_a_second=30) as callers:
        fleet = Fleet(site, callers, program=altered("acknowledges_early"))
        fleet.add()
        fleet.workers.append(fleet.take_busy_worker())
        fleet.kill(1)
    finish(site, callers)
    time.sleep(2)  # what it holds back and has not lost
    found = audit(site, callers.events, callers.cut_off)
    print(f"\nacknowledging before delivery: {found}")
    assert found.lost > 0
