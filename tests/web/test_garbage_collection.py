"""A server seldom looks for garbage, and passes over most data. Neither may leak memory."""

import gc
import importlib
import pkgutil
from collections.abc import Callable
from typing import Any, Literal, TypeVar, get_args, get_origin
from weakref import ref

import msgspec
import pytest
from channels.testing import HttpCommunicator

import encounters
import rules
from combat_site.server.asgi_handler import PooledHandler
from rules.model.base import Data, Remembers, RulesetData
from rules.model.state import Fighter
from rules.serialization import _descendants
from tests.server.running import PATIENCE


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
    ours = [kind for kind in _descendants(Data) if not kind.__module__.startswith("tests.")]
    passed_over = [kind for kind in ours if not kind.__struct_config__.gc]
    assert passed_over
    assert [kind for kind in passed_over if may_hold_a_cache(kind, set())] == []


def test_a_cache_is_found_however_deep_it_lies():
    assert may_hold_a_cache(dict[str, tuple[Fighter, ...] | None], set())
    assert not may_hold_a_cache(dict[str, tuple[int, ...] | None], set())


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("no_collector")
async def test_an_answered_request_is_freed_at_once(live_game):
    requests = []

    class Watched(PooledHandler):
        def get_response(self, request):
            requests.append(ref(request))
            return super().get_response(request)

    asking = HttpCommunicator(Watched(), "GET", "/healthz", headers=[(b"host", b"localhost")])
    assert (await asking.get_response(PATIENCE))["status"] == 200
    await asking.wait(PATIENCE)
    assert [request() for request in requests] == [None]
