#!/usr/bin/env python3
"""Runs Apache Kafka on loopback until interrupted. Needs Java 25 and Maven.

The first run fetches Kafka from Maven Central into the user's cache folder.
"""

import argparse
import base64
import hashlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

HOST = "127.0.0.1"
_POM = Path(__file__).with_name("kafka") / "pom.xml"
_COPY = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies"
_START_SECONDS = 120
_PROPERTIES = """\
process.roles=broker,controller
node.id=1
controller.quorum.bootstrap.servers={host}:{controller_port}
listeners=PLAINTEXT://{host}:{port},CONTROLLER://{host}:{controller_port}
controller.listener.names=CONTROLLER
listener.security.protocol.map=CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT
log.dirs={data}
auto.create.topics.enable=false
offsets.topic.num.partitions=1
offsets.topic.replication.factor=1
transaction.state.log.num.partitions=1
transaction.state.log.replication.factor=1
transaction.state.log.min.isr=1
share.coordinator.state.topic.replication.factor=1
share.coordinator.state.topic.min.isr=1
group.initial.rebalance.delay.ms=0
"""


def missing_tools() -> list[str]:
    return [tool for tool in ("java", "mvn") if not shutil.which(tool)]


def free_port() -> int:
    with socket.create_server((HOST, 0)) as server:
        return int(server.getsockname()[1])


def fetch_jars() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "earmark"
    jars = cache / f"kafka-{hashlib.sha256(_POM.read_bytes()).hexdigest()[:12]}"
    if not jars.exists():
        print("Fetching Apache Kafka from Maven Central...", file=sys.stderr)
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as scratch:
            pom = shutil.copy(_POM, scratch)
            command = ["mvn", "-q", "-B", "-f", pom, _COPY, f"-DoutputDirectory={scratch}/jars"]
            subprocess.run(command, check=True)
            Path(scratch, "jars").rename(jars)
    return jars


@contextmanager
def running_broker(folder: Path, port: int, more: str = "") -> Iterator[subprocess.Popen[bytes]]:
    """A broker that accepts connections. It carries on from any data already in the folder.

    `more` is lines of server.properties, which override ours and may use the same {names}.
    """
    socket.create_server((HOST, port)).close()  # fails if another server has the port
    java = ["java", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-cp", f"{fetch_jars()}/*"]
    properties, log = folder / "server.properties", folder / "broker.log"
    if not properties.exists():
        properties.write_text(
            (_PROPERTIES + more).format(
                host=HOST, port=port, controller_port=free_port(), data=folder / "data"
            )
        )
        cluster = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
        arguments = ["format", "--standalone", f"--cluster-id={cluster}", f"--config={properties}"]
        subprocess.run(
            [*java, "kafka.tools.StorageTool", *arguments], check=True, capture_output=True
        )
    with log.open("wb") as output:
        broker = subprocess.Popen([*java, "kafka.Kafka", properties], stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + _START_SECONDS
        while b"Kafka Server started" not in log.read_bytes():
            if broker.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"Kafka did not start:\n{log.read_text()[-2000:]}")
            time.sleep(0.2)
        yield broker
    finally:
        broker.kill()
        broker.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=9092)
    port = parser.parse_args().port
    if missing := missing_tools():
        sys.exit(f"Kafka needs {' and '.join(missing)} on the PATH")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with (
            suppress(KeyboardInterrupt),
            TemporaryDirectory(prefix="earmark-kafka-") as folder,
            running_broker(Path(folder), port) as broker,
        ):
            print(
                f"Kafka is ready at {HOST}:{port}. Ctrl-C stops it and deletes its data.",
                flush=True,
            )
            broker.wait()
    except (OSError, RuntimeError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
