import json
import re
import shutil
import subprocess
from contextlib import closing
from urllib.request import urlopen
from uuid import uuid4

import msgpack
import yaml
from helpers import EARMARK, ROOT, fields, need, wait_until
from kafka import KafkaAdminClient, KafkaProducer
from prometheus_client import generate_latest
from prometheus_client.parser import text_string_to_metric_families

from earmark.evaluation import ConfusionMatrices
from earmark.evaluation.window import Window

RULES = ROOT / "deploy/prometheus/accuracy.rules.yml"


def samples(text):
    families = text_string_to_metric_families(text.decode())
    return {
        (each.name.removeprefix("earmark_feedback_"), *sorted(each.labels.values())): each.value
        for family in families
        for each in family.samples
    }


def test_the_window_follows_a_topic_and_shows_a_drop(broker, tmp_path):
    topic, log = uuid4().hex, tmp_path / "log"
    with closing(KafkaAdminClient(bootstrap_servers=broker)) as admin:
        admin.create_topics({topic: {"num_partitions": 2, "replication_factor": 1}})

    def send(intent, encode, *more):
        events = (
            fields("i want a refund", call=uuid4().hex, truth={"intents": [intent]})
            for _ in range(20)
        )
        with closing(KafkaProducer(bootstrap_servers=broker)) as producer:
            for record in (*more, *map(encode, events)):
                producer.send(topic, record).get()

    def scrape():
        with urlopen(re.search(r"http://127\.0\.0\.1:\S+", log.read_text())[0]) as response:
            return samples(response.read())

    send("refund", msgpack.packb)
    options = ["--broker", broker, "--feedback", topic, "--window", "20", "--feedback-port", "0"]
    with log.open("wb") as output:
        follower = subprocess.Popen([*EARMARK, "evaluate", *options], stderr=output)
    try:
        wait_until(lambda: "/metrics" in log.read_text() or follower.poll(), "the metrics port")
        wait_until(lambda: scrape()["utterances",] == 20, "a full window")
        assert scrape()["score", "intents", "micro_f1"] == 1
        send("cancel", lambda each: json.dumps(each).encode(), b'{"text": "four nine two"}')
        wait_until(lambda: scrape()["score", "intents", "micro_f1"] == 0, "the drop")
        wait_until(lambda: scrape()["bad_records_total",] == 1, "the bad record")
        found = scrape()
    finally:
        follower.terminate()
        follower.wait()
    assert found["utterances",] == found["matrix", "cancel", "fn", "intents"] == 20
    assert ("class_score", "cancel", "intents", "precision") not in found
    assert re.search(rf"skipped {topic}\[\d\]@\d+", log.read_text())
    assert "four nine" not in log.read_text()
    used = set(re.findall(r"earmark_feedback_(\w+)", RULES.read_text()))
    assert used <= {name for name, *_ in found}


def exported(right, labels, leaks=0):
    window = Window(labels)
    for number in range(labels):
        matrices = ConfusionMatrices()
        matrices.add("intents", ["refund"], ["refund"] if number < right else [])
        speech = {"utterances": 1, "secrets": 1, "leaks": int(number < leaks)}
        matrices.counts.update({("speech", name): count for name, count in speech.items()})
        window.add(matrices.counts)
    lines = generate_latest(window).decode().splitlines()
    return dict(line.rsplit(" ", 1) for line in lines if not line.startswith("#"))


def alerts_after(before, after, alerts):
    """Ten hours of one window's metrics, and then an hour of another's."""
    values = {name: f"{before[name]}+0x600 {after[name]}+0x60" for name in after}
    firing = [{"labels": f'{{alertname="{name}"}}', "value": 1} for name in alerts]
    expression = 'count by (alertname) (ALERTS{alertstate="firing"})'
    return {
        "interval": "1m",
        "input_series": [{"series": name, "values": each} for name, each in values.items()],
        "promql_expr_test": [
            {"expr": expression, "eval_time": "10h", "exp_samples": []},
            {"expr": expression, "eval_time": "11h", "exp_samples": firing},
        ],
    }


def test_the_alerts_fire_on_a_drop_and_not_on_noise(tmp_path):
    need([] if shutil.which("promtool") else ["promtool"])
    good = exported(270, 300)
    tests = [
        alerts_after(good, exported(150, 300), ["EarmarkAccuracyDropped", "EarmarkClassDropped"]),
        alerts_after(good, exported(262, 300), []),
        alerts_after(exported(18, 20), exported(9, 20), []),
        alerts_after(good, exported(270, 300, leaks=1), ["EarmarkSecretLeaked"]),
    ]
    (tmp_path / "test.yml").write_text(yaml.dump({"rule_files": [str(RULES)], "tests": tests}))
    subprocess.run(["promtool", "test", "rules", tmp_path / "test.yml"], check=True)
