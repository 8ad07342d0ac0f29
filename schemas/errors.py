"""Errors that users can act on. Their messages never quote speech."""


class EarmarkError(Exception):
    """A failure whose message is all that a user needs."""


class BadRecordError(EarmarkError, ValueError):
    """A record that is not a valid event. `call_id` is set when that much could be read."""

    def __init__(self, reason: str, call_id: str | None = None) -> None:
        super().__init__(reason)
        self.call_id = call_id
