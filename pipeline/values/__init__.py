"""Spoken values as a program can use them: dates, times, amounts, codes and places."""

from earmark.pipeline.values.amendment import amended
from earmark.pipeline.values.continuation import (
    continued,
    continued_over,
    is_complete,
    opening_length,
    types_that_continue,
)
from earmark.pipeline.values.punctuation import punctuated
from earmark.pipeline.values.reading import read_value
from earmark.pipeline.values.writing import written

__all__ = [
    "amended",
    "continued",
    "continued_over",
    "is_complete",
    "opening_length",
    "punctuated",
    "read_value",
    "types_that_continue",
    "written",
]
