"""Every kafka-python connection is made here, with one clear error for each failure."""

import logging
import re
import socket
import ssl
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, TypeVar

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer
from kafka.errors import AuthorizationError, KafkaError, SaslAuthenticationFailedError

from earmark.schemas import EarmarkError
from earmark.schemas.security import Security

_CONNECT_MS = 8_000
_DELIVERY_MS = 30_000
_DIAGNOSIS_SECONDS = 2

_Client = TypeVar("_Client")


class ClusterError(EarmarkError):
    """Kafka cannot be reached, or is not set up as Earmark needs."""


def servers(broker: str) -> list[str]:
    found = [server.strip() for server in broker.split(",")]
    for server in found:
        address = re.fullmatch(r"(?:[\w.-]+|\[[0-9a-fA-F:]+\]):([0-9]{1,5})", server)
        if not address or not 0 < int(address[1]) < 2**16:
            raise ClusterError("the broker must be HOST:PORT, or several with commas between")
    return found


def _connect(
    kind: Callable[..., _Client], broker: str, security: Security | None, **config: Any
) -> _Client:
    # kafka-python's debug log holds raw speech and passwords: a root level is not enough to get it.
    library = logging.getLogger("kafka")
    if library.level == logging.NOTSET and library.isEnabledFor(logging.DEBUG):
        library.setLevel(logging.INFO)
    security = security or Security.from_environment()
    config |= security.client_options()
    try:
        return kind(bootstrap_servers=servers(broker), bootstrap_timeout_ms=_CONNECT_MS, **config)
    except SaslAuthenticationFailedError:
        raise ClusterError(
            f"Kafka at {broker} refused the username and password for {config['sasl_mechanism']}"
        ) from None
    except KafkaError:
        raise ClusterError(_why_unusable(broker, config["ssl_context"])) from None


def _why_unusable(broker: str, tls: ssl.SSLContext | None) -> str:
    """kafka-python reports all of these as a timeout."""
    for server in servers(broker):
        host, _, port = server.rpartition(":")
        try:
            plain = socket.create_connection((host.strip("[]"), int(port)), _DIAGNOSIS_SECONDS)
        except OSError:
            continue
        with plain:
            cause = _tls_failure(plain, host.strip("[]"), tls) if tls else "it may need --tls"
        return f"cannot talk to Kafka at {server}: {cause}"
    return f"cannot reach a Kafka broker at {broker}"


def _tls_failure(plain: socket.socket, host: str, tls: ssl.SSLContext) -> str:
    try:
        secured = tls.wrap_socket(plain, server_hostname=host)
    except ssl.SSLCertVerificationError as error:
        return f"its certificate is not trusted ({error.verify_message.rstrip('.')})"
    except OSError:
        return "the TLS handshake failed, so the port may be for plain text or need a certificate"
    try:
        # In TLS 1.3, a client hears of its own certificate's fate only when it reads.
        with secured, suppress(TimeoutError):
            secured.recv(1)
    except OSError:
        return "it needs a client certificate that it trusts (--tls-cert and --tls-key)"
    return "TLS works, so check whether the port takes SASL, and by which mechanism"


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
            f"no such topic, or no ACL for it: {', '.join(missing)} "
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
