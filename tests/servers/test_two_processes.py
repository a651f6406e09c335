"""Two servers that share a PostgreSQL and a Redis, both started for the test alone."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import pytest
import redis

from tests.servers.clients import Client
from tests.servers.running import PATIENCE, free_port, wait_until


@contextmanager
def running(*command, **options):
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, **options)
    try:
        yield
    finally:
        process.send_signal(signal.SIGINT)
        process.wait(PATIENCE)


@pytest.fixture
def database_url():
    debians = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not (initdb := shutil.which("initdb") or debians):
        pytest.skip("PostgreSQL is not installed.")
    port = free_port()
    url = f"postgresql://postgres@127.0.0.1:{port}/postgres"

    def answers():
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return True

    # PostgreSQL refuses to run as root, and its own user cannot enter pytest's folders.
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:
            options["user"] = "postgres"
            shutil.chown(folder, "postgres")
        setup = ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run([initdb, *setup], check=True, stdout=subprocess.DEVNULL, **options)
        postgres = Path(initdb).resolve().with_name("postgres")
        with running(
            postgres, "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F", **options
        ):
            wait_until(answers, "PostgreSQL")
            yield url


@pytest.fixture
def redis_url(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed.")
    port = free_port()
    url = f"redis://127.0.0.1:{port}"

    def answers():
        with suppress(redis.ConnectionError), redis.from_url(url) as connection:
            return connection.ping()

    with running("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", cwd=tmp_path):
        wait_until(answers, "Redis")
        yield url


def test_a_command_posted_to_one_process_reaches_a_socket_on_another(
    database_url, redis_url, serve
):
    one, other = (serve("--demo", DATABASE_URL=database_url, REDIS_URL=redis_url) for _ in range(2))
    assert [Client(server).get("/healthz").status for server in (one, other)] == [200, 200]
    assert not list(one.data_dir.glob("*.sqlite3"))
    raven, screen = Client(one), Client(other)
    token = re.search(r'name="token" value="([^"]+)"', raven.get(one.links["Raven"]).text)[1]
    screen.get(one.links["Classic screen"])
    campaign = screen.path.split("/")[2]

    with screen.socket() as live, redis.from_url(redis_url) as broker, broker.pubsub() as notices:
        live.read_until("Waiting for Raven")
        # Polling would bring the change as well, so look at what goes through Redis.
        (group,) = wait_until(lambda: broker.pubsub_channels(f"*{campaign}*"), "a subscription")
        notices.subscribe(group)
        assert notices.get_message(timeout=PATIENCE)["type"] == "subscribe"

        assert raven.post(f"{raven.path}declare", token=token, how="skip").status == 204
        assert b"revision" in notices.get_message(timeout=PATIENCE)["data"]
        assert "Sealed" in live.read_until("Waiting for Thor")
