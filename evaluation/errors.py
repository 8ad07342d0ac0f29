"""The error that evaluation raises."""

from earmark.schemas import EarmarkError


class EvaluationError(EarmarkError):
    """Labels, counts or a request from which no honest figure can be made."""
