"""The yardstick: a Channels broadcast of 5 KB, with no middleware, database or template."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpRequest, HttpResponse
from django.urls import path

PAYLOAD = "x" * 5000

settings.configure(
    ROOT_URLCONF=__name__,
    ALLOWED_HOSTS=["127.0.0.1"],
    CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
)


async def broadcast(request: HttpRequest) -> HttpResponse:
    layer = get_channel_layer()
    assert layer is not None
    await layer.group_send("table", {"type": "push"})
    return HttpResponse(status=204)


class Listener(AsyncWebsocketConsumer):
    groups = ["table"]

    async def push(self, notice: Any) -> None:
        await self.send(PAYLOAD)


urlpatterns = [path("", broadcast)]
application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": Listener.as_asgi()})
