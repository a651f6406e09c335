"""daphne's server, set up with our size limits, and raising when it cannot listen.

daphne has no setting for a request's class or for how a socket is failed. It only logs a port that
is in use, and then returns as though it had been stopped.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from combat_site.server.body_limits import LimitedRequest
from rules.errors import Refused

LARGEST_INCOMING_FRAME = 4096  # bytes; a page has no reason to send any


class DaphneServer(Server):  # type: ignore[misc]
    """`listening` is called with the port, before the first connection is accepted."""

    def __init__(
        self, application: object, interface: str, port: int, listening: Callable[[int], None]
    ) -> None:
        super().__init__(
            application,
            endpoints=build_endpoint_description_strings(host=interface, port=port),
            websocket_timeout=-1,
            websocket_max_frame_size=LARGEST_INCOMING_FRAME,
            ready_callable=self._ready,
        )
        self._listening = listening

    async def handle_reply(self, protocol: object, message: object) -> None:
        """daphne drops a frame for a socket that has closed, but raises if it is still closing."""
        with suppress(Disconnected):
            await super().handle_reply(protocol, message)

    def listen_error(self, failure: Any) -> None:
        self._listen_error = failure.value
        self.stop()

    def run(self) -> None:
        super().run()
        if self.abort_start:
            raise Refused(f"{self._listen_error} Choose another --port or --host.")

    def _ready(self) -> None:
        """daphne makes its factories in `run`, so they cannot be changed any sooner."""
        build = self.http_factory.buildProtocol

        def build_limited(address: object) -> Any:
            protocol = build(address)
            protocol.requestFactory = LimitedRequest
            return protocol

        self.http_factory.buildProtocol = build_limited
        self.ws_factory.setProtocolOptions(failByDrop=False)  # close with a code that says why
        self._listening(self.listening_addresses[0][1])
