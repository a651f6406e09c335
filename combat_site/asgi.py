"""The ASGI application: Django for requests, one consumer for sockets."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "combat_site.settings")
http = get_asgi_application()

# These need the apps, which the line above loads.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter  # noqa: E402

from encounters.consumers import LiveConsumer  # noqa: E402

application = ProtocolTypeRouter(
    {"http": http, "websocket": AuthMiddlewareStack(LiveConsumer.as_asgi())}
)
