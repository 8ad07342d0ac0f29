"""Failures, told without an exception's own message, which might quote speech."""

from pathlib import Path
from traceback import extract_tb

from earmark.schemas import EarmarkError


class WorkerError(EarmarkError):
    """The worker stopped rather than lose an event. A restart resumes from its last commit."""


def described(error: BaseException) -> str:
    frames = extract_tb(error.__traceback__)
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return type(error).__name__ + place
