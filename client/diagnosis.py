"""Why a connection failed. kafka-python reports every cause as a timeout, and aiokafka does not."""

import asyncio
import ssl
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from aiokafka.conn import create_conn
from aiokafka.errors import (
    IllegalSaslStateError,
    KafkaError,
    SaslAuthenticationFailed,
    UnsupportedSaslMechanismError,
)

_ATTEMPT_MS = 4000


def diagnose(server: str, options: Mapping[str, Any]) -> str | None:
    """What to put right, or None if nothing answers there."""
    # The caller's thread may already be running an event loop.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, _cause(server, options)).result()


async def _cause(server: str, options: Mapping[str, Any]) -> str | None:
    host, _, port = server.rpartition(":")
    mechanism = options.get("sasl_mechanism")
    try:
        opened = await create_conn(
            host.strip("[]"), int(port), request_timeout_ms=_ATTEMPT_MS, **options
        )
    except SaslAuthenticationFailed:
        return f"it refused the username and password for {mechanism}"
    except UnsupportedSaslMechanismError, IllegalSaslStateError:
        return f"this port does not take SASL by {mechanism}"
    except ssl.SSLCertVerificationError as error:
        return f"its certificate is not trusted ({error.verify_message.rstrip('.')})"
    except ssl.SSLError, ConnectionResetError, KafkaError:
        if not options["ssl_context"]:
            return "it hung up, so the port may need --tls"
        return (
            "it hung up: the port is for plain text, or needs a client certificate that it trusts"
        )
    except OSError:
        return None
    opened.close()
    return "it gave no metadata" + ("" if mechanism else ", so the port may need --sasl-mechanism")
