import pytest

from tests.servers.running import Server


@pytest.fixture
def serve(tmp_path):
    """`serve(*flags, **env)` gives a running server. A traceback from one fails the test."""
    servers = []

    def start(*flags, **env):
        servers.append(Server(tmp_path / f"server-{len(servers)}", *flags, **env))
        return servers[-1].start()

    yield start
    for server in servers:
        server.kill()
    for server in servers:
        assert "Traceback" not in server.errors, server.errors
