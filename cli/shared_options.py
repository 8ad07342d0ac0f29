"""Lets commands share a group of options."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from typing import Any

Command = Callable[..., None]


def with_options(parameter: str, make: Callable[..., object]) -> Callable[[Command], Command]:
    """Puts the options of `make` in place of a command's parameter, which gets its result."""
    shared = signature(make).parameters

    def decorate(command: Command) -> Command:
        own = [
            each.replace(kind=Parameter.KEYWORD_ONLY)
            for each in signature(command).parameters.values()
            if each.name != parameter
        ]

        @wraps(command)
        def run(**values: Any) -> None:
            values[parameter] = make(**{name: values.pop(name) for name in shared})
            command(**values)

        parameters = [*own, *shared.values()]
        run.__dict__["__signature__"] = signature(command).replace(parameters=parameters)
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorate
