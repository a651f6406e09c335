"""The ASGI application: Django for requests, one consumer for sockets."""

import gc
import os

import django

from combat_site.handler import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "combat_site.settings")
django.setup(set_prefix=False)
http = Handler()

# These need the apps, which `setup` loads.
from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import ProtocolTypeRouter  # noqa: E402

from encounters.consumers import LiveConsumer  # noqa: E402

application = ProtocolTypeRouter(
    {"http": http, "websocket": AuthMiddlewareStack(LiveConsumer.as_asgi())}
)

# The caches hold millions of objects and few cycles. At Python's usual pace, the collector would
# walk them all every few seconds, with every table waiting.
gc.freeze()
gc.set_threshold(20_000, 20, 100)
