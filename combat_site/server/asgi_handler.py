"""Django's ASGI handler, run on a fixed pool of threads.

Django's own starts a thread, and so a database connection, for each request, and changes thread
twice in each middleware. Our views are all synchronous, so this one changes thread once. That
halves the processor time of a small page, and caps the connections and open files.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any

from asgiref.sync import async_to_sync, sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.http import HttpResponseBase

# Each keeps two files open on SQLite, and macOS allows a process 256. With the sockets' thread,
# they must also fit in the pool of 20 connections to PostgreSQL.
THREADS = 16


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        pool = ThreadPoolExecutor(THREADS, "request")
        self._serve_in_pool = sync_to_async(self._serve, thread_sensitive=False, executor=pool)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """It does not listen for the browser leaving, since a thread cannot be stopped anyway."""
        with suppress(RequestAborted):
            if response := await self._serve_in_pool(scope, await self.read_body(receive), send):
                await self.send_response(response, send)

    def _serve(self, scope: Any, body: IO[bytes], send: Any) -> HttpResponseBase | None:
        """The response to send, or None for a stream, which is sent from here as it is read."""
        with body:
            request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            try:
                if not response.streaming:
                    return response
                # No slow browser holds the thread: daphne buffers whatever it is given.
                async_to_sync(self.send_response)(response, send)
                return None
            finally:
                response.close()  # in this thread, since it releases this thread's connection
                if request:
                    vars(request).clear()  # it refers to itself, so it would wait for the collector
