"""The worker's log: a JSON object on each line."""

import json
import logging
import time
from datetime import UTC, datetime

from earmark.workers.failures import described

_QUIET_SECONDS = 30


class _Throttle(logging.Filter):
    """While a broker is down, its client logs the same few lines fifty times a second."""

    def __init__(self) -> None:
        super().__init__()
        self._last: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("earmark"):
            return True
        source, now = (record.pathname, record.lineno), time.monotonic()
        if source in self._last and now - self._last[source] < _QUIET_SECONDS:
            return False
        self._last[source] = now
        return True


class _Json(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info and record.exc_info[1]:
            line["error"] = described(record.exc_info[1])
        return json.dumps(line)


def log_to_stderr() -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_Throttle())
    handler.setFormatter(_Json())
    logging.basicConfig(handlers=[handler])
    logging.captureWarnings(True)
    for name in ("earmark.workers.worker", "earmark.cli"):
        logging.getLogger(name).setLevel(logging.INFO)
