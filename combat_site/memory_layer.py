"""The channel layer of a single process."""

import time

from channels.layers import InMemoryChannelLayer


class MemoryLayer(InMemoryChannelLayer):
    """Channels' own looks through every socket on each send and receive. Once a second will do."""

    _swept = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() - self._swept > 1:
            self._swept = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
