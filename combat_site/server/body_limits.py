"""Refusing a request that is too large, as soon as its headers say so.

daphne stores a whole body, of any size, before the application hears of it. Only an override of
Twisted's request can keep a stranger from filling the disk and the memory.
"""

import re

from daphne.http_protocol import WebRequest

from encounters.views.errors import refusal

MEGABYTE = 1024 * 1024
USUAL_MEGABYTES = 1
# Megabytes of files, by address. A request may be one more, for the form around them; within that
# megabyte it is the view that refuses, beside the field.
UPLOADS = {
    re.compile(rb"/gm/\w+/lay-out"): 10,
    re.compile(rb"/(gm|seat)/\w+/(characters/[\w-]+|fighter/[\w-]+/sheet)/portrait"): 10,
    re.compile(rb"/(gm|seat)/\w+/characters/import"): 25,
    re.compile(rb"/campaigns/import"): 100,
}
LINGER = 5  # seconds; a browser that is cut off while it sends does not show the answer


class LimitedRequest(WebRequest):  # type: ignore[misc]
    _refused = False
    _received = 0

    def gotLength(self, length: int | None) -> None:
        # Twisted would parse every form on the event loop, though Django parses it again.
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
        response = refusal(
            f"Not accepted: that is larger than {self._stated} MB, the limit here. "
            "Make it smaller, or send less at a time.",
            413,
            as_page=b"text/html" in (self.getHeader(b"Accept") or b""),
        )
        response["Connection"], response["Content-Length"] = "close", len(response.content)
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())
        self.channel.callLater(LINGER, self.transport.abortConnection)
