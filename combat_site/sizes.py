"""Refusing a request that is too large, as soon as its headers say so.

daphne stores a whole body before the application hears of it, so this has to sit inside daphne.
"""

import re
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server

MEGABYTE = 1024 * 1024
USUAL_MEGABYTES = 1
# Each has a megabyte more than its files may, for the form around them. Within that megabyte
# the view refuses, beside the field.
UPLOADS = {
    re.compile(rb"/gm/\w+/lay-out"): 10,
    re.compile(rb"/(gm|seat)/\w+/characters/import"): 25,
    re.compile(rb"/campaigns/import"): 100,
}
LARGEST_FRAME = 4096  # bytes, from a page, which has no reason to send any
LINGER = 5  # seconds; a browser that is cut off while it sends does not show the answer


def limit_sizes(server: Server) -> None:
    """Call it once the server has its factories, and before it accepts anybody."""
    build = server.http_factory.buildProtocol

    def build_limited(address: object) -> Any:
        protocol = build(address)
        protocol.requestFactory = LimitedRequest
        return protocol

    server.http_factory.buildProtocol = build_limited
    server.ws_factory.setProtocolOptions(maxFramePayloadSize=LARGEST_FRAME, failByDrop=False)


class LimitedRequest(WebRequest):  # type: ignore[misc]
    _refused = False
    _received = 0

    def gotLength(self, length: int | None) -> None:
        # Twisted would parse every form on the event loop, for nobody to read.
        self._parsePOSTFormSubmission = False
        path = self.channel._path.partition(b"?")[0]
        upload = next((most for route, most in UPLOADS.items() if route.fullmatch(path)), 0)
        self._stated = upload or USUAL_MEGABYTES
        self._most = (upload + USUAL_MEGABYTES) * MEGABYTE
        if length and length > self._most:
            self.requestHeaders.removeHeader(b"Expect")
            self._refuse()
        super().gotLength(0 if self._refused else length)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > self._most and not self._refused:
            self._refuse()
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._refused:
            self.transport.loseConnection()
        else:
            super().requestReceived(command, path, version)

    def _refuse(self) -> None:
        self._refused = True
        sentence = f"Not accepted: that is larger than {self._stated} MB, the limit here."
        lines = [
            "HTTP/1.1 413 Content Too Large",
            "Connection: close",
            "Content-Type: text/plain; charset=utf-8",
            f"Content-Length: {len(sentence)}",
        ]
        self.transport.write("\r\n".join([*lines, "", sentence]).encode())
        self.channel.callLater(LINGER, self.transport.abortConnection)
