"""`declareup serve`: migrate, listen, and print the links that let somebody in."""

import socket
import sys

import django
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection

from combat_site.addresses import EVERY_INTERFACE, bracketed
from combat_site.sizes import limit_sizes
from combat_site.upgrading import alone_at_the_database, open_database
from rules.refused import Refused


def serve(host: str, port: int, *, demo: bool) -> None:
    try:
        interface = str(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][4][0])
    except (OSError, UnicodeError):
        sys.exit(f"Cannot listen on {host}: this computer knows no such address.")
    try:
        django.setup()
        with alone_at_the_database():
            open_database()
            links = _links(demo=demo)
    except Refused as refusal:
        sys.exit(refusal.sentence)
    except OSError as error:
        sys.exit(f"Cannot use the data folder: {error}")
    except ImproperlyConfigured as error:
        driver = " Install declare-up[postgres]." if "psycopg" in str(error) else ""
        sys.exit(f"Cannot start: {' '.join(str(error).split()).rstrip('.')}.{driver}")
    except DatabaseError as error:
        sys.exit(f"Cannot use the database: {' '.join(str(error).split())}")
    connection.close()

    from combat_site.asgi import application

    def announce() -> None:
        limit_sizes(server)
        shown = "127.0.0.1" if host in EVERY_INTERFACE else bracketed(host)
        local = f"http://{shown}:{server.listening_addresses[0][1]}"
        lines = [f"Declare Up is running at {local}/ with its data in {settings.DATA_DIR}"]
        lines += [f"{label}: {settings.PUBLIC_URL or local}{path}" for label, path in links]
        print(*lines, "Press Ctrl+C to stop.", sep="\n", flush=True)

    server = Server(
        application,
        endpoints=build_endpoint_description_strings(host=interface, port=port),
        websocket_timeout=-1,
        ready_callable=announce,
    )
    server.listen_error = lambda failure: _cannot_listen(server, failure.value)
    server.run()
    if server.abort_start:
        sys.exit(1)


def _cannot_listen(server: Server, error: Exception) -> None:
    print(f"{error} Choose another --port or --host.", file=sys.stderr)
    server.stop()


def _links(*, demo: bool) -> list[tuple[str, str]]:
    from encounters.accounts import first_gm_link
    from encounters.demo import demo_links

    links = demo_links() if demo else []
    if path := first_gm_link():
        links.append(("Create the first GM account", path))
    return links
