from contextlib import closing

import local_kafka
import pytest
from helpers import need
from kafka_site import Site

from earmark.pipeline import Enricher


@pytest.fixture
def enricher():
    return Enricher(device="cpu", threads=1)


@pytest.fixture(scope="session")
def kafka_tools():
    need(local_kafka.missing_tools())


@pytest.fixture(scope="session")
def broker(kafka_tools, tmp_path_factory):
    port = local_kafka.free_port()
    with local_kafka.running_broker(tmp_path_factory.mktemp("kafka"), port):
        yield f"{local_kafka.HOST}:{port}"


@pytest.fixture
def site_at(tmp_path):
    return lambda broker: closing(Site(broker, tmp_path))


@pytest.fixture
def bare_site(broker, site_at):
    with site_at(broker) as site:
        yield site


@pytest.fixture
def site(bare_site):
    bare_site.create_topics()
    return bare_site
