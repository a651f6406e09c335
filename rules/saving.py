"""Data to JSON and back. What is stored carries `FORMAT` beside it."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec

from rules import catalogue  # noqa: F401  (a rule set's kinds exist once it is imported)
from rules.refused import Refused
from rules.supplied import Sheet

FORMAT = 1

# By format: what turns plain JSON of that format into the next. It is told the kind that is wanted.
UPGRADES: dict[int, Callable[[Any, type], Any]] = {}

T = TypeVar("T")


class TooNew(Refused):
    """Data of a format that this version does not know yet."""

    def __init__(self) -> None:
        super().__init__("This was saved by a newer version of Declare Up. Upgrade to open it.")


def dump(data: object) -> bytes:
    return msgspec.json.encode(data, order="deterministic")


def load(stored: bytes | str, kind: type[T], version: int = FORMAT) -> T:
    if version > FORMAT:
        raise TooNew
    if version < FORMAT:
        stored = _upgraded(stored, kind, version)
    return msgspec.json.decode(stored, type=kind, dec_hook=_supplied)


def load_sheet(stored: str, version: int) -> Sheet:
    """Any rule set's sheet: its tag says which."""
    return load(stored, Sheet, version)  # type: ignore[type-abstract]


def _upgraded(stored: bytes | str, kind: type, version: int) -> bytes:
    plain = msgspec.json.decode(stored)
    for older in range(version, FORMAT):
        if older not in UPGRADES:
            raise ValueError(f"There is no upgrade from format {older}.")
        plain = UPGRADES[older](plain, kind)
    return dump(plain)


def _supplied(base: type, fields: dict[str, Any]) -> object:
    return msgspec.convert(fields, _kind(base, fields["type"]), dec_hook=_supplied)


@cache
def _kind(base: type, tag: str) -> type:
    kinds: list[type] = base.__subclasses__()
    for kind in kinds:
        if issubclass(kind, msgspec.Struct) and kind.__struct_config__.tag == tag:
            return kind
    raise ValueError(f"There is no {base.__name__} called {tag!r}.")
