"""A room is one table's sockets in this process. It hears of each change once, for all of them.

Waking every socket with a notice of its own would cost about as much as drawing one of them.
"""

import asyncio
import logging
from typing import Protocol

from channels.db import database_sync_to_async
from django.db import DatabaseError

from encounters.live import garbage
from encounters.live.broadcast import channel_layer, rooms_of
from encounters.live.pacing import let_frames_go
from encounters.models import Campaign

logger = logging.getLogger(__name__)

POLL_SECONDS = 2
POLLS_A_HEARTBEAT = 12


class Socket(Protocol):
    async def catch_up(self, revision: int | None) -> None: ...

    async def beat(self) -> None: ...


class Room:
    def __init__(self, campaign_slug: str) -> None:
        self.slug = campaign_slug
        self.sockets: list[Socket] = []
        self._opening = asyncio.Lock()
        self._listener: asyncio.Task[None] | None = None

    async def add(self, socket: Socket) -> None:
        """Once this returns, the socket misses no change."""
        self.sockets.append(socket)
        async with self._opening:
            if self._listener is None:
                self._channel = await channel_layer().new_channel()
                self._listener = asyncio.create_task(self._listen())
        # Each time, since a layer forgets a group's members after a day.
        await channel_layer().group_add(rooms_of(self.slug), self._channel)

    async def close(self) -> None:
        if self._listener:
            self._listener.cancel()
            await channel_layer().group_discard(rooms_of(self.slug), self._channel)

    async def catch_up(self, revision: int | None, *, beat: bool = False) -> None:
        for socket in list(self.sockets):
            try:
                await socket.catch_up(revision)
                if beat:
                    await socket.beat()
            except Exception:  # one socket's fault must not starve those after it
                logger.exception("A socket could not catch up")

    async def _listen(self) -> None:
        while True:
            notice = await channel_layer().receive(self._channel)
            await self.catch_up(notice["revision"])
            await let_frames_go(self.slug)
            garbage.after_a_change()


class Rooms:
    """A notice can be lost, so each process also polls for newer revisions."""

    def __init__(self) -> None:
        self.by_slug: dict[str, Room] = {}
        self._poller: asyncio.Task[None] | None = None

    async def enter(self, campaign_slug: str, socket: Socket) -> None:
        room = self.by_slug.setdefault(campaign_slug, Room(campaign_slug))
        if self._poller is None or self._poller.done():
            self._poller = asyncio.create_task(self._keep_polling())
        await room.add(socket)

    def leave(self, campaign_slug: str, socket: Socket) -> None:
        """An empty room closes at the next poll, since the room itself may be what calls this."""
        self.by_slug[campaign_slug].sockets.remove(socket)

    async def _keep_polling(self) -> None:
        polls = 0
        while self.by_slug:
            await asyncio.sleep(POLL_SECONDS)
            polls += 1
            try:
                await self._poll(polls)
            except DatabaseError as error:
                logger.warning("A poll found the database away: %s", error)
            except Exception:
                logger.exception("A poll failed")
        garbage.after_the_last_table()

    async def _poll(self, number: int) -> None:
        watched = list(self.by_slug.values())
        revisions = await database_sync_to_async(_revisions)([room.slug for room in watched])
        for room in watched:
            if room.sockets:
                # Spread over the polls by table, so that no one poll sends every heartbeat.
                beat = (number + hash(room.slug)) % POLLS_A_HEARTBEAT == 0
                await room.catch_up(revisions.get(room.slug), beat=beat)
            else:
                await self.by_slug.pop(room.slug).close()


def _revisions(slugs: list[str]) -> dict[str, int]:
    return dict(Campaign.objects.filter(slug__in=slugs).values_list("slug", "revision"))


rooms = Rooms()
