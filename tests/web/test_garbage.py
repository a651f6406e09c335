"""A server seldom looks for garbage, so what every request makes must go without a search."""

import gc
from weakref import ref

import pytest
from channels.testing import HttpCommunicator

from combat_site.server.asgi_handler import PooledHandler
from tests.server.running import PATIENCE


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
