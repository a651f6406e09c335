"""A limit on commands a second, which costs no query."""

import re
from collections.abc import Callable
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import sync_and_async_middleware

from encounters.access import Role, cookie_name
from encounters.throttling import Allowances

SEAT = re.compile(rf"/{Role.SEAT}/(\w+)/")
BURST = 10  # seconds' worth of commands that may come at once
TOO_FAST = "Not done: this page is sending commands too fast. Wait a second, and press it again."

_allowances = Allowances()


@sync_and_async_middleware
def pace(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    async def asynchronous(request: HttpRequest) -> Any:
        return _refusal(request) or await get_response(request)

    def synchronous(request: HttpRequest) -> Any:
        return _refusal(request) or get_response(request)

    return asynchronous if iscoroutinefunction(get_response) else synchronous


def _refusal(request: HttpRequest) -> HttpResponse | None:
    if request.method != "POST":
        return None
    # By the secret that lets the sender in, so that nobody can spend another's allowance.
    seat = SEAT.match(request.path)
    name = cookie_name(Role.SEAT, seat[1]) if seat else settings.SESSION_COOKIE_NAME
    secret = request.COOKIES.get(name, "")[:64]
    if not secret or not _allowances.take({secret: settings.COMMANDS_A_SECOND * BURST}, BURST):
        return None
    return HttpResponse(TOO_FAST, "text/plain; charset=utf-8", 429, headers={"Retry-After": "1"})
