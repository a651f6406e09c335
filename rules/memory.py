"""A state or a sheet never changes, so a question about it need be worked out only once."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar


class Remembers:
    """For `Data` that has `dict=True`."""

    __slots__ = ()

    @cached_property
    def answers(self) -> dict[object, Any]:
        """They are neither stored nor passed on to a changed copy."""
        return {}


R = TypeVar("R", bound=Remembers)
P = ParamSpec("P")
T = TypeVar("T")


def remembered(query: Callable[Concatenate[R, P], T]) -> Callable[Concatenate[R, P], T]:
    """Keep a query's answers with its first argument. They are shared, so nobody may change one.

    The other arguments are told apart by identity, and kept so that no id is used again. A sheet
    outlives many states, so a query about one should have none.
    """

    @wraps(query)
    def recall(subject: R, /, *args: P.args, **kwargs: P.kwargs) -> T:
        answers: dict[object, tuple[T, object]] = subject.answers
        if kwargs:
            raise TypeError(f"{query.__name__} takes its arguments by position.")
        key = (query, *map(id, args)) if args else query
        if (known := answers.get(key)) is None:
            known = answers[key] = (query(subject, *args, **kwargs), args)
        return known[0]

    return recall
