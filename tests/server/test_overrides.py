"""What combat_site/server buys, and that the library code under it is still what we read."""

import ast
import asyncio
import hashlib
import inspect
import re
import resource
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import Mock

import pytest
from channels.db import database_sync_to_async
from channels.layers import InMemoryChannelLayer

from combat_site.asgi import ServedConsumer
from combat_site.server import memory_layer
from combat_site.server.asgi_handler import THREADS
from tests.server.running import PATIENCE, wait_until
from tests.server.visitors import Visitor

# By our module: the library code that it replaces or leans on, and a digest of that code. When one
# fails, read what the library changed, make the same change in ours if it applies, and paste the
# new digest. Then raise the library's bound in pyproject.toml.
READ = {
    "asgi_handler": {
        "django.core.handlers.asgi:ASGIHandler.__init__": "985ba680",
        "django.core.handlers.asgi:ASGIHandler.__call__": "a90e2f70",
        "django.core.handlers.asgi:ASGIHandler.handle": "2b4aeff5",
    },
    "body_limits": {
        "twisted.web.http:Request.gotLength": "55cca352",
        "twisted.web.http:Request.handleContentChunk": "4e9fba8b",
        "twisted.web.http:Request.requestReceived": "d71aa803",
        "twisted.web.http:HTTPChannel.allHeadersReceived": "a3280b6c",
    },
    "connections": {
        "django.utils.connection:BaseConnectionHandler": "83bffc20",
        "django.db.backends.postgresql.base:DatabaseWrapper.get_new_connection": "5d45633d",
    },
    "daphne_server": {
        "daphne.server:Server.run": "628d0d09",
        "daphne.server:Server.stop": "a58227f7",
        "daphne.server:Server.handle_reply": "b4c73240",
        "daphne.http_protocol:HTTPFactory.buildProtocol": "ecf61130",
    },
    "dispatch": {"channels.consumer:AsyncConsumer.dispatch": "ab73f204"},
    "jinja_compiler": {
        "jinja2.compiler:CodeGenerator.visit_Getattr": "baac32de",
        "jinja2.compiler:CodeGenerator.visit_Call": "30e556ea",
        "jinja2.compiler:CodeGenerator.macro_body": "bb746abd",
        "jinja2.compiler:CodeGenerator.macro_def": "374c79b5",
        "jinja2.compiler:CodeGenerator._output_child_pre": "92c34b83",
    },
    "memory_layer": {
        "channels.layers:InMemoryChannelLayer.group_send": "00f75e5f",
        "channels.layers:InMemoryChannelLayer._clean_expired": "5ba553d6",
    },
    "redis_layer": {
        "channels_redis.pubsub:RedisPubSubChannelLayer._get_layer": "ddbc07ef",
        "channels_redis.pubsub:RedisSingleShardConnection": "53161da3",
    },
}


def digest_of(name):
    """Of its names, values and kinds of statement, so that comments and layout do not count."""
    tree = ast.parse(textwrap.dedent(inspect.getsource(resolve_name(name))))
    words = [
        (type(node).__name__, [getattr(node, a, None) for a in ("id", "attr", "arg", "name")])
        if not isinstance(node, ast.Constant)
        else ("Constant", str(node.value).split())
        for node in ast.walk(tree)
    ]
    return hashlib.sha256(repr(words).encode()).hexdigest()[:8]


@pytest.mark.parametrize("module", READ)
def test_the_library_code_under_an_override_is_what_we_read(module):
    assert {name: digest_of(name) for name in READ[module]} == READ[module]


def test_every_override_names_the_library_code_under_it():
    modules = {path.stem for path in Path(memory_layer.__file__).parent.glob("[!_]*.py")}
    assert modules == READ.keys()


def test_open_files_level_off_under_bursts_of_pages_and_static_files(serve):
    server = serve("--demo")
    gm, files = Visitor(server, "Classic GM"), Path(f"/proc/{server.process.pid}/fd")
    if not files.exists():
        pytest.skip("Only Linux lists a process's open files.")
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (256, 256))
    at_first = len(list(files.iterdir()))
    burst = [gm.path] * 20 + sorted({*re.findall(r'"(/static/[^"#]+)', gm.page)})
    with ThreadPoolExecutor(len(burst)) as browsers:
        for _ in range(12):
            answers = browsers.map(lambda path: gm._send("GET", path, None, {}).status, burst)
            assert set(answers) == {200}
    # The database and its log, for each of the handler's threads.
    wait_until(lambda: len(list(files.iterdir())) <= at_first + 2 * THREADS, "files to be closed")


async def test_a_push_does_not_wait_for_another_tables_query(transactional_db):
    release = threading.Event()
    slow_query = asyncio.create_task(database_sync_to_async(release.wait)(PATIENCE))
    await asyncio.sleep(0)
    await ServedConsumer().dispatch({"type": "roll_called"})
    assert not slow_query.done()
    release.set()
    assert await slow_query


async def test_the_memory_layer_looks_for_expired_messages_once_a_second(monkeypatch):
    sweep, clock = Mock(), Mock(monotonic=Mock(return_value=100))
    monkeypatch.setattr(InMemoryChannelLayer, "_clean_expired", sweep)
    monkeypatch.setattr(memory_layer, "time", clock)
    layer = memory_layer.MemoryLayer()
    for now, sweeps in ((100, 1), (100.5, 1), (101.5, 2)):
        clock.monotonic.return_value = now
        await layer.send("socket", {"type": "ping"})
        assert await layer.receive("socket") == {"type": "ping"}
        assert sweep.call_count == sweeps


async def test_a_socket_whose_queue_is_full_does_not_keep_a_notice_from_the_rest():
    layer = memory_layer.MemoryLayer(capacity=1)
    for socket in ("full", "sound"):
        await layer.group_add("table", socket)
    await layer.send("full", {"type": "old"})
    await layer.group_send("table", {"type": "new"})
    assert await layer.receive("sound") == {"type": "new"}


async def test_a_frame_for_a_socket_that_is_closing_is_dropped_and_no_fault():
    server = resolve_name("combat_site.server.daphne_server:DaphneServer")(None, "::1", 0, Mock())
    socket = resolve_name("daphne.ws_protocol:WebSocketProtocol")()
    socket.state, socket.client_addr, socket.sendFrame = socket.STATE_CLOSING, None, Mock()
    server.connections = {socket: {}}
    await server.handle_reply(socket, {"type": "websocket.send", "text": "Too late"})
    socket.sendFrame.assert_not_called()
    with pytest.raises(ValueError, match="both bytes and text"):
        await server.handle_reply(socket, {"type": "websocket.send", "text": "a", "bytes": b"a"})
