"""Sockets. They only push: every command is a POST."""

import asyncio
import logging
import re
from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError
from django.http.request import split_domain_port, validate_host

from encounters.access import Role
from encounters.broadcast import announce, consoles_of, group_of
from encounters.crowding import CROWDED, Place
from encounters.feeds import Feed, NoAccess
from encounters.models import Campaign
from encounters.presence import Attendance, Presence
from encounters.rendering import draw
from encounters.tables import at_hand

logger = logging.getLogger(__name__)

ADDRESS = re.compile(rf"/(?P<role>{'|'.join(Role)})/(?P<slug>[a-z0-9]+)/live")
REFUSED = 4403  # after accepting: a page takes a failed handshake for an outage, and retries
POLL_SECONDS = 2
POLLS_A_HEARTBEAT = 12
HEARTBEAT = " "


class LiveConsumer(AsyncWebsocketConsumer):
    feed: Feed | None = None

    async def dispatch(self, message: Any) -> None:
        # Channels would first wait for its one database thread, behind every other table.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        scope: Any = self.scope
        address = ADDRESS.fullmatch(scope["path"])
        if address is None or not _from_our_page(dict(scope["headers"])):
            await self.close()
            return
        await self.accept()
        self._one_at_a_time = asyncio.Lock()
        self._presence, self._attendance = Presence(), Attendance(())
        who = (scope["cookies"], scope["user"].pk, scope["session"].session_key)
        try:
            feed = await database_sync_to_async(Feed)(Role(address["role"]), address["slug"], *who)
        except NoAccess:
            await self.close(REFUSED)
            return
        self._place = Place(feed.role, feed.slug, scope["user"].pk)
        if not self._place.take():
            await self.close(CROWDED)
            return
        # Join, and then read, so that no change falls between the two.
        for group in _groups(feed):
            await self.channel_layer.group_add(group, self.channel_name)
        self.feed = feed
        _watcher.watch(self)
        await self.catch_up()
        await self._say_here(online=True)
        if self.feed and feed.role is Role.GM:
            await announce(group_of(feed.campaign_slug), {"type": "roll_called"})

    async def disconnect(self, code: int) -> None:
        _watcher.sockets.discard(self)
        if feed := self.feed:
            self._place.leave()
            await self._say_here(online=False)
            self.feed = None
            for group in _groups(feed):
                await self.channel_layer.group_discard(group, self.channel_name)

    async def revised(self, notice: dict[str, int]) -> None:
        await self.catch_up(notice["revision"])

    async def nudged(self, notice: dict[str, list[str]]) -> None:
        if self.feed and self.feed.role is Role.SEAT and self.feed.slug in notice["seats"]:
            await self.send(draw("regions/notice.jinja", "The table is waiting for you."))

    async def roll_called(self, notice: object) -> None:
        await self._say_here(online=True)

    async def present(self, notice: dict[str, Any]) -> None:
        self._presence.hear(notice["socket"], notice["seat"], online=notice["online"])
        await self._show_attendance()

    async def beat(self) -> None:
        """A page cannot see pings. This lets it tell a quiet table from a dead line."""
        if self.feed:
            await self.send(HEARTBEAT)
            await self._say_here(online=True)
            await self._show_attendance()

    async def _say_here(self, *, online: bool) -> None:
        if self.feed and self.feed.role is Role.SEAT:
            here = {"socket": self.channel_name, "seat": self.feed.slug, "online": online}
            await announce(consoles_of(self.feed.campaign_slug), {"type": "present", **here})

    async def _show_attendance(self) -> None:
        if self.feed and (attendance := self._presence.of(self.feed.seats)) != self._attendance:
            self._attendance = attendance
            await self.send(draw("regions/online.jinja", attendance))

    async def catch_up(self, revision: int | None = None) -> None:
        async with self._one_at_a_time:
            if self.feed is None or (revision is not None and revision <= self.feed.revision):
                return
            try:
                for frame in await _frames(self.feed, revision):
                    await self.send(frame)
                await self._show_attendance()
            except NoAccess:
                await self.disconnect(REFUSED)
                await self.close(REFUSED)
            except DatabaseError as error:
                logger.warning("A socket will catch up at the next poll: %s", error)


def _groups(feed: Feed) -> list[str]:
    slug = feed.campaign_slug
    return [group_of(slug), consoles_of(slug)] if feed.role is Role.GM else [group_of(slug)]


async def _frames(feed: Feed, revision: int | None) -> list[str]:
    table = at_hand(feed.campaign_slug, revision) if revision else None
    if table and feed.can_follow(table):
        return feed.frames_for(table)
    return await database_sync_to_async(feed.frames)(revision)


def _from_our_page(headers: dict[bytes, bytes]) -> bool:
    """A browser sends cookies with a socket from any site, so the origin must be this one."""
    origin = headers.get(b"origin", b"").decode("latin-1")
    host = headers.get(b"host", b"").decode("latin-1")
    if origin and origin == settings.PUBLIC_URL:
        return True
    ours = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return ours and origin in (f"http://{host}", f"https://{host}")


class Watcher:
    """A notice can be lost, so each process also looks for newer revisions."""

    def __init__(self) -> None:
        self.sockets: set[LiveConsumer] = set()
        self._task: asyncio.Task[None] | None = None

    def watch(self, socket: LiveConsumer) -> None:
        self.sockets.add(socket)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        polls = 0
        while self.sockets:
            await asyncio.sleep(POLL_SECONDS)
            polls += 1
            try:
                await self._poll(polls)
            except DatabaseError as error:
                logger.warning("A poll found the database away: %s", error)
            except Exception:
                logger.exception("A poll failed")

    async def _poll(self, number: int) -> None:
        watched = {socket: socket.feed.campaign_slug for socket in self.sockets if socket.feed}
        revisions = await database_sync_to_async(_revisions)(set(watched.values()))
        for socket, slug in watched.items():
            try:
                await socket.catch_up(revisions.get(slug))
                # Tables take turns, or every one of them would wait for all the heartbeats.
                if (number + hash(slug)) % POLLS_A_HEARTBEAT == 0:
                    await socket.beat()
            except Exception:  # one table's fault must not starve the sockets after it
                logger.exception("A socket could not catch up")


def _revisions(slugs: set[str]) -> dict[str, int]:
    return dict(Campaign.objects.filter(slug__in=slugs).values_list("slug", "revision"))


_watcher = Watcher()
