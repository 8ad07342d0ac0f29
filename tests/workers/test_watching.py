"""Metrics, probes and logs, and what they show under overload."""

import json
import re

from helpers import fields, of_kind, run, wait_until
from kafka_site import altered

from earmark.workers.worker import BEHIND_RECORDS


def test_two_workers_serve_metrics_and_probes_on_loopback_with_no_call_data(site):
    workers = [site.launch_worker(), site.launch_worker()]
    wait_until(lambda: all(each.assignments()[-1:] == [6] for each in workers), "an even share")
    turns = ["i paid ten dollars for sesame", "my card number is four nine two nine"]
    site.send(fields(text, call="private", utterance=n) for n, text in enumerate(turns))
    site.send_raw([(b"private", b"{")])
    site.wait_for_commits(3)

    def total(name, **labels):
        return sum(worker.metric(name, **labels) for worker in workers)

    assert total("records_total") == 3
    assert total("entities_total", type="money") == total("masks_total", type="card_number") == 1
    assert total("masks_total") == total("dead_letters_total") == total("calls") == 1
    assert total("latency_seconds_count") == total("outputs_total") == 2
    assert total("batch_fill_sum") == 3 / 256
    for worker in workers:
        paths = ("/livez", "/readyz", "/", "/table/calls/private")
        assert [worker.get(path)[0] for path in paths] == [200, 200, 404, 404]
        assert not re.search("private|sesame", worker.get("/metrics")[1])
    lines = [json.loads(line) for line in site.logs().splitlines()]
    assert all(line.keys() >= {"time", "level", "logger", "message"} for line in lines)
    ports = re.findall(r"metrics at http://127\.0\.0\.1:(\d+)", site.logs())
    assert len(set(ports)) == 2

    clash = run(*site.worker_arguments(), "--metrics-port", ports[0])
    assert clash.returncode == 1
    assert "cannot serve metrics" in json.loads(clash.stderr)["message"]


def test_probes_notice_a_stalled_stream_which_stops_fetching(site):
    worker = site.start_worker("--stall-timeout", "8", program=altered("hangs"))
    wait_until(lambda: worker.get("/readyz")[0] == 200, "readiness")
    site.send(fields("hang on", utterance=number) for number in range(3000))
    wait_until(lambda: worker.get("/readyz")[0] == 503, "readiness to fail")
    wait_until(lambda: worker.get("/livez")[0] == 503, "liveness to fail")
    assert worker.metric("backlog_records") <= 1300
    assert worker.metric("lag_records") >= 1600


def test_a_worker_that_is_behind_skips_superseded_partials_and_counts_them(site):
    events = [
        fields("yes", call=f"c{call}", final=draft == 19)
        for call in range(BEHIND_RECORDS // 4)
        for draft in range(20)
    ]
    site.send(events, linger_ms=50)
    worker = site.start_worker("--partials", "--stall-timeout", "8")
    site.wait_for_commits(len(events))
    answers, skipped = site.answers(), worker.metric("skipped_total", reason="superseded")
    assert sum(each["final"] for each in answers) == len(events) // 20
    assert len(answers) + skipped == len(events)
    assert skipped > 0


def test_state_is_bounded_and_a_call_that_loses_its_state_stays_masked(site):
    site.send([fields("and the security code", speaker="agent")], partition=0)
    site.send([fields("hello", call=f"c{number}") for number in range(60)], partition=0)
    worker = site.start_worker("--max-state", "0.02")
    wait_until(lambda: of_kind("call", site.answers()), "the stalest calls to close")
    # Only committed calls can close, so it may take more than one sweep.
    site.wait_for_commits(61)
    wait_until(lambda: worker.metric("state_bytes") <= 20_000, "the state to shrink")
    assert worker.metric("state_bytes") <= 20_000
    assert ("c", "too_many_calls") in [
        (each["call_id"], each["reason"]) for each in of_kind("call", site.answers())
    ]
    site.send([fields("seventy two", utterance=1)], partition=0)
    site.wait_for_commits(62)
    texts = [each.get("text") for each in site.answers() if each["call_id"] == "c"]
    assert texts == ["and the security code", None, "[digits]"]
