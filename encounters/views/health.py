"""`/healthz`: whether the database and the channel layer answer."""

import asyncio

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from encounters.models import Campaign

PATIENCE = 3  # seconds


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return _plain("The database does not answer.", 503)
    try:
        async_to_sync(_reach_the_layer)()
    except Exception:  # each kind of layer has errors of its own
        return _plain("The channel layer does not answer.", 503)
    return _plain("ok", 200)


async def _reach_the_layer() -> None:
    layer = get_channel_layer()
    assert layer is not None
    await asyncio.wait_for(layer.group_send("healthz", {"type": "ping"}), PATIENCE)


def _plain(sentence: str, status: int) -> HttpResponse:
    return HttpResponse(f"{sentence}\n", status=status, content_type="text/plain")
