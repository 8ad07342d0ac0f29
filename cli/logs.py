"""The worker's log."""

import logging
import time

_QUIET_SECONDS = 30


class _Throttle(logging.Filter):
    """While a broker is down, its client logs the same few lines fifty times a second."""

    def __init__(self) -> None:
        super().__init__()
        self._last: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if not record.name.startswith("aiokafka"):
            return True
        source, now = (record.pathname, record.lineno), time.monotonic()
        if source in self._last and now - self._last[source] < _QUIET_SECONDS:
            return False
        self._last[source] = now
        return True


def log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_Throttle())
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(name)s: %(message)s", handlers=[handler]
    )
    logging.getLogger("earmark.workers.worker").setLevel(logging.INFO)
