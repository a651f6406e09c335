"""Data that the garbage collector passes over must not be able to be part of a cycle."""

import importlib
import pkgutil
from collections.abc import Callable
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec

import encounters
import rules
from rules.model.base import Data, Remembers, RulesetData
from rules.model.state import Fighter


def descendants(kind):
    return {kind}.union(*map(descendants, kind.__subclasses__()))


def may_hold_a_cache(hint, seen):
    if get_origin(hint) is Literal or hint in seen:
        return False
    seen.add(hint)
    if hint in (Any, object) or isinstance(hint, TypeVar) or get_origin(hint) is Callable:
        return True
    inside = list(get_args(hint))
    if isinstance(hint, type) and issubclass(hint, Remembers | Data | RulesetData):
        if issubclass(hint, Remembers):
            return True
        inside += hint.__subclasses__()
        if issubclass(hint, Data):
            inside += [field.type for field in msgspec.structs.fields(hint)]
    return any(may_hold_a_cache(part, seen) for part in inside)


def test_data_that_can_hold_a_cache_is_left_to_the_collector():
    for package in (rules, encounters):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    ours = [kind for kind in descendants(Data) - {Data} if not kind.__module__.startswith("tests.")]
    passed_over = [kind for kind in ours if not kind.__struct_config__.gc]
    assert passed_over
    assert [kind for kind in passed_over if may_hold_a_cache(kind, set())] == []


def test_a_cache_is_found_however_deep_it_lies():
    assert may_hold_a_cache(dict[str, tuple[Fighter, ...] | None], set())
    assert not may_hold_a_cache(dict[str, tuple[int, ...] | None], set())
