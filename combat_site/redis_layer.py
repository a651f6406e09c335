"""channels-redis's pub/sub layer, made to outlast Redis.

That one fails a socket that opens while Redis is away. This one remembers the subscription and
makes it later, and the poll keeps the socket's view right meanwhile.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection
from redis import RedisError

logger = logging.getLogger(__name__)

PATIENCE = 2  # seconds for Redis to answer
REST = 1  # seconds for which it is not asked again after a failure
AWAY = (RedisError, OSError)


class LastingLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def _get_layer(self) -> Any:
        layer = super()._get_layer()
        if not isinstance(layer._shards[0], LastingShard):
            layer._shards = [LastingShard(shard.host, layer) for shard in layer._shards]
        return layer


class LastingShard(RedisSingleShardConnection):  # type: ignore[misc]
    _pubsub: Any

    def __init__(self, host: object, layer: object) -> None:
        super().__init__(host, layer)
        self._wanted: set[str] = set()
        self._unsettled: set[str] = set()  # of which Redis has yet to be told
        self._resting_until = 0.0

    async def publish(self, channel: str, message: bytes) -> None:
        async with self._asking():
            await super().publish(channel, message)

    async def subscribe(self, channel: str) -> None:
        if channel not in self._wanted:
            self._wanted.add(channel)
            self._unsettled.add(channel)
        self._ensure_redis()
        self._ensure_receiver()
        with suppress(*AWAY):
            await self._settle()

    async def unsubscribe(self, channel: str) -> None:
        self._wanted.discard(channel)
        self._unsettled.add(channel)

    async def _settle(self) -> None:
        if not self._unsettled:
            return
        async with self._asking(), self._lock:
            channels = set(self._unsettled)
            joining = channels & self._wanted
            if joining:
                await self._pubsub.subscribe(*joining)
            if leaving := channels - joining:
                await self._pubsub.unsubscribe(*leaving)
            # A channel that was wanted or dropped again during those waits stays unsettled.
            self._unsettled -= (joining & self._wanted) | (leaving - self._wanted)

    @asynccontextmanager
    async def _asking(self) -> AsyncIterator[None]:
        if time.monotonic() < self._resting_until:
            raise ConnectionError("Redis is not answering.")
        try:
            async with asyncio.timeout(PATIENCE):
                yield
        except AWAY:
            self._resting_until = time.monotonic() + REST
            raise

    async def _do_receiving(self) -> None:
        while True:
            try:
                await self._settle()
                if self._pubsub.subscribed:
                    self._receive_message(await self._pubsub.get_message(True, timeout=0.1))
                else:
                    await asyncio.sleep(0.1)
            except Exception as error:  # whatever it was, this task must go on
                logger.warning("Views will follow by the poll until Redis answers: %r", error)
                async with self._lock:
                    broken, self._pubsub = self._pubsub, self._redis.pubsub()
                    self._unsettled = set(self._wanted)
                with suppress(Exception):
                    await broken.aclose()
                await asyncio.sleep(REST)
