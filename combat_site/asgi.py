"""The ASGI application: Django for requests, and a consumer for each kind of socket."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "combat_site.settings")
django.setup(set_prefix=False)

# These need the apps, which `setup` loads.
from channels.auth import AuthMiddleware  # noqa: E402
from channels.routing import ProtocolTypeRouter  # noqa: E402
from channels.sessions import CookieMiddleware, SessionMiddleware  # noqa: E402

from combat_site.null_characters import DropSocketCookies  # noqa: E402
from combat_site.server.asgi_handler import PooledHandler  # noqa: E402
from combat_site.server.dispatch import DispatchAtOnce  # noqa: E402
from encounters.live import garbage  # noqa: E402
from encounters.live.consumers import LiveConsumer  # noqa: E402
from encounters.live.forecast_socket import FORECAST, ForecastConsumer  # noqa: E402


class ServedConsumer(DispatchAtOnce, LiveConsumer):
    pass


class ServedForecast(DispatchAtOnce, ForecastConsumer):
    pass


live_view, forecast = ServedConsumer.as_asgi(), ServedForecast.as_asgi()


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    consumer = forecast if FORECAST.fullmatch(scope["path"]) else live_view
    await consumer(scope, receive, send)


signed_in = SessionMiddleware(AuthMiddleware(sockets))
application = ProtocolTypeRouter(
    {"http": PooledHandler(), "websocket": CookieMiddleware(DropSocketCookies(signed_in))}
)

garbage.slow_the_collector()
