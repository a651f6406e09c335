"""A state never changes, so a question about it need be worked out only once."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

if TYPE_CHECKING:
    from rules.state import State

P = ParamSpec("P")
T = TypeVar("T")


def remembered(query: Callable[Concatenate["State", P], T]) -> Callable[Concatenate["State", P], T]:
    """Keep a query's answers with the state. They are shared, so nobody may change one.

    The other arguments are told apart by identity, and kept so that no id is used again.
    """

    @wraps(query)
    def recall(state: "State", /, *args: P.args, **kwargs: P.kwargs) -> T:
        answers: dict[object, tuple[T, object, object]] = state.answers
        key = (query, *map(id, args), *kwargs, *map(id, kwargs.values()))
        if key not in answers:
            answers[key] = (query(state, *args, **kwargs), args, kwargs)
        return answers[key][0]

    return recall
