"""The bases of all the rules' data, a checked `replace`, and the caches for queries about data."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec, Protocol, TypeVar, TypeVarTuple
from weakref import ref

import msgspec

MUTABLE = (list, dict, set)
FEW_COPIES, MANY_COPIES = 4, 400  # that `varied` keeps of one sheet

P = ParamSpec("P")
Copy = TypeVar("Copy", covariant=True)


class Data(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """Immutable, typed data. Defaults are not stored, so a stored field's default never changes.

    A class's `rename` gives the name under which a field is stored, which never changes either.

    The garbage collector passes it over, which is safe for what cannot be part of a cycle. A class
    that can hold a state, a fighter or a sheet can be, through their caches, and needs `gc=True`.
    """


class RulesetData:
    """Data whose shape a rule set chooses, and which the core only carries.

    Each concrete class is also `Data`, with a tag by which `serialization` finds it again.
    """

    __slots__ = ()


class Replaceable(Protocol[P, Copy]):
    def __replace__(self, /, *args: P.args, **changes: P.kwargs) -> Copy: ...


if TYPE_CHECKING:
    from functools import cached_property as cached_property

    def replace(data: Replaceable[P, Copy], /, *args: P.args, **changes: P.kwargs) -> Copy:
        """msgspec's `replace`, typed so that mypy checks the name and the type of each change."""

else:
    replace = msgspec.structs.replace

    class cached_property:
        """As in `functools`, but without the lock that makes it slow in Python 3.11."""

        def __init__(self, query: Callable[[Any], Any]) -> None:
            self.query, self.name, self.__doc__ = query, query.__name__, query.__doc__

        def __get__(self, subject: Any, owner: type | None = None) -> Any:
            if subject is None:
                return self
            answer = subject.__dict__[self.name] = self.query(subject)
            return answer


class Remembers:
    """Lets `Data` that has `dict=True` cache the answers to `remembered` queries."""

    __slots__ = ()

    @cached_property
    def answers(self) -> dict[object, Any]:
        """The cache. It is neither stored nor passed on to a changed copy."""
        return {}


Subject = TypeVar("Subject", bound=Remembers)
Others = TypeVarTuple("Others")
Answer = TypeVar("Answer", bound=Hashable)


def remembered(
    query: Callable[[Subject, *Others], Answer],
) -> Callable[[Subject, *Others], Answer]:
    """Cache a query's answers on its first argument: a state, a fighter or a sheet.

    Every caller gets the same answer, so it must be immutable: a tuple, a frozenset, `Data` or a
    `MappingProxyType`. The other arguments are compared by identity, and kept alive so that no id
    is reused. A sheet outlives many states, so a query about a sheet should take no others.
    """

    @wraps(query)
    def recall(subject: Subject, /, *others: *Others) -> Answer:
        answers: dict[object, tuple[Answer, object]] = subject.answers
        key = (query, *map(id, others)) if others else query
        if (known := answers.get(key)) is None:
            known = answers[key] = (_shareable(query(subject, *others)), others)
        return known[0]

    return recall


def remembered_by_value(
    query: Callable[[Subject, *Others], Answer],
) -> Callable[[Subject, *Others], Answer]:
    """As `remembered`, for other arguments that are hashable and few, such as a roll's traits."""
    name = id(query)  # the collector stops looking at a key that holds no function

    @wraps(query)
    def recall(subject: Subject, /, *others: *Others) -> Answer:
        answers: dict[object, Answer] = subject.answers
        try:
            return answers[name, others]
        except KeyError:
            pass
        answer = answers[name, others] = _shareable(query(subject, *others))
        return answer

    return recall


def remembered_change(
    change: Callable[[Subject, *Others], Subject],
) -> Callable[[Subject, *Others], Subject]:
    """As `remembered_by_value`, for a `varied` copy. How long that is kept is left to `varied`."""

    @wraps(change)
    def recall(subject: Subject, /, *others: *Others) -> Subject:
        answers: dict[object, ref[Subject]] = subject.answers
        known = answers.get((change, others))
        if known is None or (copy := known()) is None:
            copy = change(subject, *others)
            answers[change, others] = ref(copy)
        return copy

    return recall


def not_twice(check: Callable[[Subject, *Others], None]) -> Callable[[Subject, *Others], None]:
    """Skip a check that has just passed: the autopilot checks what the engine then checks again."""

    @wraps(check)
    def once(subject: Subject, /, *others: *Others) -> None:
        if subject.answers.get(check) != others:
            check(subject, *others)
            subject.answers[check] = others

    return once


def _shareable(answer: Answer) -> Answer:
    if isinstance(answer, MUTABLE):
        raise TypeError("A remembered answer is shared, so it must be immutable.")
    return answer


def varied(data: Replaceable[P, Copy], /, *args: P.args, **changes: P.kwargs) -> Copy:
    """Like `replace`, but a copy that has been made before is given again, with all its caches.

    It is for what play keeps changing on a sheet, such as wounds, points and conditions. The
    changes must be hashable.
    """
    origin: tuple[Any, dict[str, object]] = data.__dict__.get("_varies") or (data, {})
    original, earlier = origin
    differences = earlier | changes
    for name, value in changes.items():
        if value == getattr(original, name):
            del differences[name]
    copies: dict[object, Copy] = original.__dict__.setdefault("_copies", {})
    key = frozenset(differences.items())
    if (copy := copies.get(key) if differences else original) is None:
        if len(copies) >= vars(original).get("_room", FEW_COPIES):
            copies.clear()
        copy = copies[key] = msgspec.structs.replace(original, **differences)
        vars(copy)["_varies"] = (original, differences)
    return copy


def original_of(data: Subject) -> Subject:
    """What this was `varied` from, or else itself. They differ only in what play changes."""
    original: Subject = vars(data).get("_varies", (data,))[0]
    return original


def keep_many_copies(data: Remembers) -> None:
    """Have `varied` spend memory on this sheet, which will be hurt alike in fight after fight."""
    vars(original_of(data))["_room"] = MANY_COPIES
