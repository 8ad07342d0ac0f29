"""Conditions on figures, such as `entities.macro_f1>=0.8`, that a release must meet."""

import operator
import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from earmark.evaluation.errors import EvaluationError
from earmark.evaluation.figures import is_count

WORSE = "baseline.worse"

_FORM = re.compile(r"([^<>=]+)(>=|<=|==|>|<)\s*(-?(?:[0-9]+\.?[0-9]*|\.[0-9]+))\s*(%?)\s*")
_TESTS = {
    ">=": operator.ge,
    "<=": operator.le,
    "==": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
}
# Rounding in an average must not fail a figure that is exactly on its bound.
_PLACES = 12


class Requirement(NamedTuple):
    name: str
    test: str
    bound: float

    def __str__(self) -> str:
        return f"{self.name}{self.test}{self.bound:g}"

    def is_met(self, value: float | None) -> bool:
        """What could not be measured meets nothing."""
        if value is None:
            return False
        return bool(_TESTS[self.test](round(value, _PLACES), round(self.bound, _PLACES)))


def requirement(text: str, names: Collection[str]) -> Requirement:
    if not (form := _FORM.fullmatch(text)):
        raise EvaluationError(
            f"`{text}` is no requirement: write it as 'entities.macro_f1>=0.8', with the quotes"
        )
    name, bound = form[1].strip(), float(form[3]) / (100 if form[4] else 1)
    if name == WORSE and name not in names:
        raise EvaluationError(f"`{WORSE}` needs --baseline")
    if name not in names:
        hint = "".join(f"; the nearest is `{each}`" for each in get_close_matches(name, names, 1))
        raise EvaluationError(f"`{name}` is no figure{hint}")
    if bound > 1 and not (is_count(name) or name == WORSE):
        raise EvaluationError(f"`{name}` is a fraction: write {bound / 100:g} or {bound:g}%")
    return Requirement(name, form[2], bound)
