"""Every kafka-python connection is made here, with one clear error for each failure."""

import logging
import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer
from kafka.errors import AuthorizationError, KafkaError

from earmark.schemas import EarmarkError
from earmark.schemas.security import Security

_CONNECT_MS = 8_000
_DELIVERY_MS = 30_000


class ClusterError(EarmarkError):
    """Kafka cannot be reached, or is not set up as Earmark needs."""


def servers(broker: str) -> list[str]:
    found = [server.strip() for server in broker.split(",")]
    for server in found:
        address = re.fullmatch(r"(?:[\w.-]+|\[[0-9a-fA-F:]+\]):([0-9]{1,5})", server)
        if not address or not 0 < int(address[1]) < 2**16:
            raise ClusterError("the broker must be HOST:PORT, or several with commas between")
    return found


def _connect[Client](
    kind: Callable[..., Client], broker: str, security: Security | None, **config: Any
) -> Client:
    # kafka-python's debug log holds raw speech and passwords: a root level is not enough to get it.
    library = logging.getLogger("kafka")
    if library.level == logging.NOTSET and library.isEnabledFor(logging.DEBUG):
        library.setLevel(logging.INFO)
    security = security or Security.from_environment()
    options = security.client_options()
    try:
        return kind(
            bootstrap_servers=servers(broker), bootstrap_timeout_ms=_CONNECT_MS, **options, **config
        )
    except KafkaError:
        raise _unusable(broker, options) from None


def _unusable(broker: str, options: Mapping[str, Any]) -> ClusterError:
    from earmark.client.diagnosis import diagnose  # slow to import

    for server in servers(broker):
        if cause := diagnose(server, options):
            return ClusterError(f"cannot use Kafka at {server}: {cause}")
    return ClusterError(f"cannot reach a Kafka broker at {broker}")


def refusal(broker: str, error: BaseException) -> ClusterError:
    outcome = "has no ACL that allows this" if isinstance(error, AuthorizationError) else "failed"
    return ClusterError(f"Kafka at {broker} {outcome}: {type(error).__name__}")


@contextmanager
def reporting(broker: str) -> Iterator[None]:
    try:
        yield
    except KafkaError as error:
        raise refusal(broker, error) from None


@contextmanager
def admin(broker: str, security: Security | None = None) -> Iterator[KafkaAdminClient]:
    with closing(_connect(KafkaAdminClient, broker, security)) as client, reporting(broker):
        yield client


def require(existing: Container[str], topics: Iterable[str]) -> None:
    if missing := [topic for topic in topics if topic not in existing]:
        raise ClusterError(
            f"no such topic: {', '.join(missing)}, or no ACL for it "
            "(`earmark worker --create-topics` creates topics)"
        )


def _require_topic(broker: str, topic: str, security: Security | None) -> None:
    with admin(broker, security) as client:
        require(client.list_topics(), [topic])


def producer(broker: str, topic: str, security: Security | None = None) -> KafkaProducer:
    """It is idempotent, so a retry neither repeats nor reorders."""
    _require_topic(broker, topic, security)
    return _connect(
        KafkaProducer,
        broker,
        security,
        enable_idempotence=True,
        max_block_ms=_DELIVERY_MS,
        request_timeout_ms=_DELIVERY_MS // 2,
        delivery_timeout_ms=_DELIVERY_MS,
    )


def consumer(
    broker: str,
    topic: str,
    group: str | None,
    *,
    from_start: bool,
    security: Security | None = None,
) -> KafkaConsumer:
    _require_topic(broker, topic, security)
    return _connect(
        KafkaConsumer,
        broker,
        security,
        group_id=group,
        enable_auto_commit=False,
        auto_offset_reset="earliest" if from_start else "latest",
        isolation_level="read_committed",
    )
