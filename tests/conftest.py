import os

import local_kafka
import pytest

from earmark.pipeline import Enricher


@pytest.fixture
def enricher():
    return Enricher(device="cpu", threads=1)


@pytest.fixture(scope="session")
def kafka_tools():
    if missing := local_kafka.missing_tools():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"the Kafka tests need {' and '.join(missing)} on the PATH")


@pytest.fixture(scope="session")
def broker(kafka_tools, tmp_path_factory):
    port = local_kafka.free_port()
    with local_kafka.running_broker(tmp_path_factory.mktemp("kafka"), port):
        yield f"{local_kafka.HOST}:{port}"
