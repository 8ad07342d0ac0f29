"""When an utterance was spoken, which is never asked of this machine's clock or zone."""

from datetime import datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from earmark.schemas import EarmarkError, HypothesisEvent

_TO_THE_MINUTE = len("2027-01-04T09:12")


def time_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except ZoneInfoNotFoundError, ValueError, OSError:
        raise EarmarkError(f"`{name}` is not a time zone's name, such as Europe/London") from None


def spoken_at(event: HypothesisEvent, timestamp: float | None, zone: ZoneInfo | None) -> str | None:
    """The event's own time, or else its record's in the zone, as RFC 3339."""
    if event.time or not (zone and timestamp and timestamp > 0):
        return event.time
    try:
        return datetime.fromtimestamp(timestamp, zone).isoformat(timespec="milliseconds")
    except OverflowError, ValueError, OSError:
        return None


def wall_clock(time: str | None) -> datetime | None:
    """What the speaker's own clock showed."""
    return datetime.fromisoformat(time[:_TO_THE_MINUTE]) if time else None
