"""Spoken values as a program can use them: dates, times, amounts, codes and places."""

from earmark.pipeline.values.continuation import continued, is_complete
from earmark.pipeline.values.reading import read_value
from earmark.pipeline.values.writing import written

__all__ = ["continued", "is_complete", "read_value", "written"]
