import json
import re
import subprocess
import sys
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import urlopen
from uuid import uuid4

import msgpack
from helpers import EARMARK, ROOT, wait_until
from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer, TopicPartition
from kafka.errors import KafkaError
from prometheus_client.parser import text_string_to_metric_families

from earmark.workers.cluster import prepare_topics
from earmark.workers.settings import WorkerSettings


def altered(how):
    """The earmark program, with one of the changes in altered_worker.py."""
    return [sys.executable, "-P", str(ROOT / "tests/altered_worker.py"), how]


class WorkerProcess(subprocess.Popen):
    def __init__(self, command, log):
        self.log = log
        with log.open("wb") as output:
            super().__init__(command, stderr=output)

    def assignments(self):
        """How many partitions it had after each rebalance."""
        return [int(each) for each in re.findall(r"reading (\d+) partitions", self.log.read_text())]

    def get(self, path):
        address = re.search(r"metrics at (http://[^/]+)", self.log.read_text())[1]
        try:
            with urlopen(address + path) as response:
                return response.status, response.read().decode()
        except HTTPError as error:
            return error.code, ""

    def metric(self, name, **labels):
        """The sum of its series that have these labels."""
        return sum(
            sample.value
            for family in text_string_to_metric_families(self.get("/metrics")[1])
            for sample in family.samples
            if sample.name == f"earmark_{name}" and labels.items() <= sample.labels.items()
        )


class Site:
    """Topics and workers of one test, driven with plain kafka-python and msgpack."""

    def __init__(self, broker, folder):
        name = uuid4().hex[:8]
        self.broker, self.folder, self.workers = broker, folder, []
        self.settings = WorkerSettings(broker, f"{name}.in", f"{name}.out", f"{name}.dead", name)
        self._consumers, self._read = {}, {}

    def create_topics(self):
        prepare_topics(self.settings, create=True)

    def admin(self):
        return closing(KafkaAdminClient(bootstrap_servers=self.broker))

    def worker_arguments(self):
        topics = self.settings
        arguments = ["worker", "--broker", self.broker, "--group", topics.group, "--threads", "1"]
        arguments += ["--input", topics.input, "--output", topics.output]
        return [*arguments, "--dead-letter", topics.dead_letter]

    def launch_worker(self, *options, program=EARMARK):
        log = self.folder / f"worker-{len(self.workers)}.log"
        self.workers.append(WorkerProcess([*program, *self.worker_arguments(), *options], log))
        return self.workers[-1]

    def start_worker(self, *options, **more):
        worker = self.launch_worker(*options, **more)
        wait_until(lambda: worker.assignments() or worker.poll(), "the worker to join")
        return worker

    def logs(self):
        return "".join(path.read_text() for path in sorted(self.folder.glob("worker-*.log")))

    def producer(self, **config):
        return closing(KafkaProducer(bootstrap_servers=self.broker, **config))

    def send_raw(self, records, timestamp_ms=None, partition=None, **config):
        """Each record is a key and a value, and optionally headers."""
        with self.producer(**config) as producer:
            topic, more = (
                self.settings.input,
                {"timestamp_ms": timestamp_ms, "partition": partition},
            )
            sent = [
                producer.send(topic, value, key, *headers, **more)
                for key, value, *headers in records
            ]
            return [delivery.get() for delivery in sent]

    def send(self, events, **more):
        return self.send_raw([(e["call_id"].encode(), msgpack.packb(e)) for e in events], **more)

    def records(self, topic):
        """Everything on the topic so far."""
        if topic not in self._consumers:
            consumer = KafkaConsumer(bootstrap_servers=self.broker, auto_offset_reset="earliest")
            consumer.assign(
                [TopicPartition(topic, p) for p in consumer.partitions_for_topic(topic)]
            )
            self._consumers[topic], self._read[topic] = consumer, []
        consumer = self._consumers[topic]
        ends = consumer.end_offsets(list(consumer.assignment()))
        while any(consumer.position(partition) < end for partition, end in ends.items()):
            self._read[topic] += [r for batch in consumer.poll(200).values() for r in batch]
        return self._read[topic]

    def values(self, topic):
        return [
            json.loads(each.value) if each.value.startswith(b"{") else msgpack.unpackb(each.value)
            for each in self.records(topic)
        ]

    def answers(self):
        return self.values(self.settings.output)

    def stored_calls(self):
        """What the changelog holds once it is compacted."""
        latest = {each.key: each.value for each in self.records(self.settings.changelog)}
        return {key.decode(): value for key, value in latest.items() if value}

    def committed(self):
        with self.admin() as admin:
            while True:
                try:
                    offsets = admin.list_group_offsets(self.settings.group)[self.settings.group]
                    return sum(each.offset for each in offsets.values())
                except KafkaError as error:
                    # A broker that has just started is still loading its groups.
                    if not error.retriable:
                        raise

    def wait_for_commits(self, count):
        wait_until(lambda: self.committed() >= count, f"{count} committed records", pause=0.2)

    def close(self):
        for worker in self.workers:
            worker.kill()
            worker.wait()
        for consumer in self._consumers.values():
            consumer.close()
        print(self.logs(), file=sys.stderr)
