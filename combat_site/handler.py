"""Django's ASGI handler, made quicker for a site whose views are all synchronous."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.http.response import HttpResponseBase

MOST_IDLE = 8


class Handler(ASGIHandler):
    """Django's own starts a thread, and so a database connection, for each request, and changes
    thread twice in each middleware. This one keeps its threads, and changes to one once.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._idle: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(max_workers=1)
        async with ThreadSensitiveContext(executor=thread):
            with suppress(RequestAborted), await self.read_body(receive) as body:
                await self._serve(scope, body, send)
        if len(self._idle) < MOST_IDLE:
            self._idle.append(thread)

    async def _serve(self, scope: Any, body: IO[bytes], send: Any) -> None:
        """It does not listen for the browser leaving, since a thread cannot be stopped anyway."""
        response = await sync_to_async(self._respond)(scope, body)
        try:
            await self.send_response(response, send)
        finally:
            await sync_to_async(response.close)()

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        return response
