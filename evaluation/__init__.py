"""Measures a model on labelled calls. `ConfusionMatrices` serves any classifier on its own."""

from earmark.evaluation.errors import EvaluationError
from earmark.evaluation.matrices import Cells, ConfusionMatrices

__all__ = ["Cells", "ConfusionMatrices", "EvaluationError"]
