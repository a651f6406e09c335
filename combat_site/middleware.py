"""What every response carries (a security policy, no caching, safe cookies), and static files."""

from collections.abc import Callable
from typing import Any

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from servestatic.middleware import ServeStaticMiddleware

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; base-uri 'none'; object-src 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
WRONG_HOST = (
    "This server was not told about this address.\n"
    "Start it again with --public-url and the address that you typed.\n"
)


def guard(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            host = request.get_host()
        except DisallowedHost:
            host = ""
        if host:
            response = get_response(request)
        else:
            response = HttpResponse(WRONG_HOST, status=400, content_type="text/plain")
        response["Content-Security-Policy"] = POLICY
        response.setdefault("Cache-Control", "no-store")
        # Decided for each request, so that the GM can use the plain local address while players
        # come through a tunnel. A forged header only makes its sender's own cookies stricter.
        forwarded = request.headers.get("X-Forwarded-Proto") == "https"
        if forwarded or f"https://{host}" == settings.PUBLIC_URL:
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


def static_files(get_response: Handler) -> Handler:
    """ServeStatic is asynchronous, and other requests should not change thread to get past it."""
    serve: Any = async_to_sync(ServeStaticMiddleware(sync_to_async(get_response)).__call__)

    def middleware(request: HttpRequest) -> HttpResponse:
        handler: Handler = serve if request.path.startswith(settings.STATIC_URL) else get_response
        return handler(request)

    return middleware
