"""Real sockets, on the application that daphne serves."""

import asyncio
import gc
from unittest.mock import AsyncMock, Mock
from weakref import ref

import pytest
from asgiref.sync import sync_to_async
from channels.layers import get_channel_layer
from channels.testing import WebsocketCommunicator

from combat_site.asgi import application
from encounters.auth.access import Role
from encounters.live import consumers, rooms
from encounters.live.broadcast import rooms_of
from encounters.models import Seat
from rules.model import commands
from tests.server.running import PATIENCE
from tests.web.builders import CAST
from tests.web.test_sharing import lend

ADMITTED = {
    Role.GM: {"gm"},
    Role.SEAT: {"seat"},
    Role.SCREEN: {"gm", "seat", "other_seat", "screen"},
}
REFUSED = {"type": "websocket.close", "code": consumers.REFUSED}


@pytest.fixture
def game(live_game):
    assert live_game.other_gm
    return live_game.begin()


@pytest.fixture(autouse=True)
def no_heartbeat(monkeypatch):
    """On a busy machine, one would come before the frame that a test waits for."""
    monkeypatch.setattr(rooms, "POLLS_A_HEARTBEAT", 10**12)


@pytest.fixture
def no_poll(monkeypatch):
    monkeypatch.setattr(rooms, "POLL_SECONDS", 3600)


@pytest.fixture
async def socket():
    """Opens a browser's socket, and gives it with what the server first said."""
    opened = []

    async def connect(browser, path=None, origin="http://localhost", host="localhost"):
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in browser.cookies.items())
        headers = {"host": host, "origin": origin, "cookie": cookies}
        sent = [(name.encode(), value.encode()) for name, value in headers.items() if value]
        line = WebsocketCommunicator(application, f"{path or browser.path}live", sent)
        opened.append(line)
        accepted, _ = await line.connect(PATIENCE)
        return line, await line.receive_output(PATIENCE) if accepted else None

    yield connect
    for line in (line for line in opened if not line.future.done()):
        await line.disconnect(timeout=PATIENCE)
    if poll := rooms.rooms._poller:
        poll.cancel()
        await asyncio.wait([poll])
        rooms.rooms._poller = None
    while rooms.rooms.by_slug:
        await rooms.rooms.by_slug.popitem()[1].close()


async def test_each_socket_admits_whom_its_page_admits(game, socket):
    paths = {Role.GM: game.gm.path, Role.SEAT: game.seat.path, Role.SCREEN: game.screen.path}
    for role in Role:
        for who in CAST:
            _, first = await socket(getattr(game, who), paths[role])
            assert "Raven" in first["text"] if who in ADMITTED[role] else first == REFUSED
    assert (await socket(game.gm, "/gm/nosuchslug/"))[1] == REFUSED
    assert (await socket(game.gm, "/elsewhere/"))[1] is None


async def test_a_socket_opens_only_from_our_own_pages(game, socket, settings):
    settings.PUBLIC_URL = "https://table.example"
    for origin in ("", "null", "https://elsewhere.example", "http://localhost:81"):
        assert (await socket(game.gm, origin=origin))[1] is None
    assert (await socket(game.gm, origin="http://x.example", host="x.example"))[1] is None
    assert "Raven" in (await socket(game.gm, origin=settings.PUBLIC_URL))[1]["text"]


async def test_a_command_is_pushed_and_a_secret_before_it_is_not(game, socket):
    screen, _ = await socket(game.screen)
    await sync_to_async(game.other_seat.declare)("Missy")
    await sync_to_async(game.gm.press)("Hold")
    assert "The GM holds play." in await screen.receive_from(PATIENCE)


@pytest.mark.usefixtures("no_poll")
async def test_replacing_a_link_and_signing_out_close_their_sockets(game, socket):
    (seat, _), (gm, _) = await socket(game.seat), await socket(game.gm)
    ann = await Seat.objects.aget(name="Ann")
    await sync_to_async(game.gm.send)(f"seats/{ann.slug}", {"change": "link"})
    assert await seat.receive_output(PATIENCE) == REFUSED
    await sync_to_async(game.gm.send)("/sign-out")
    while "online" in (last := await gm.receive_output(PATIENCE)).get("text", ""):
        pass
    assert last == REFUSED


async def hears(line, words):
    """The first frame that holds these words."""
    while words not in (frame := await line.receive_from(PATIENCE)):
        pass
    return frame


async def test_the_gm_sees_who_was_there_first_who_comes_and_who_goes(game, socket):
    ann, _ = await socket(game.seat)
    gm, _ = await socket(game.gm)
    assert "Ben offline" in await hears(gm, "Ann online")
    await socket(game.other_seat)
    assert "Ann online" in await hears(gm, "Ben online")
    await ann.disconnect(timeout=PATIENCE)
    assert "Ben online" in await hears(gm, "Ann offline")


async def test_a_quiet_table_has_a_heartbeat(game, socket, monkeypatch):
    monkeypatch.setattr(rooms, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(rooms, "POLLS_A_HEARTBEAT", 3)
    screen, _ = await socket(game.screen)
    assert [await screen.receive_from(PATIENCE) for _ in range(2)] == [consumers.HEARTBEAT] * 2


async def test_old_garbage_goes_once_no_table_is_watched(game, socket, monkeypatch):
    monkeypatch.setattr(rooms, "POLL_SECONDS", 0.01)
    screen, _ = await socket(game.screen)
    knot = Mock()
    knot.itself, garbage = knot, ref(knot)
    gc.collect()  # which makes it old
    del knot
    assert garbage() is not None
    await screen.disconnect(timeout=PATIENCE)
    await asyncio.wait_for(rooms.rooms._poller, PATIENCE)
    assert garbage() is None


async def test_a_nudge_rings_only_the_seat_that_play_waits_for(game, socket):
    slow, *others = [(await socket(browser))[0] for browser in game.outsiders]
    await sync_to_async(game.gm.press)("Nudge")
    await sync_to_async(game.gm.press)("Hold")
    assert "The table is waiting for you." in await slow.receive_from(PATIENCE)
    for line in others:
        assert "The GM holds play." in await line.receive_from(PATIENCE)


@pytest.fixture
def notices_fail(monkeypatch):
    monkeypatch.setattr(rooms, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(get_channel_layer(), "group_send", AsyncMock(side_effect=ConnectionError))


@pytest.mark.usefixtures("notices_fail")
async def test_a_command_whose_notice_fails_succeeds_and_the_poll_brings_it(game, socket):
    screen, _ = await socket(game.screen)
    assert (await sync_to_async(game.gm.press)("Hold")).status_code == 204
    assert "The GM holds play." in await screen.receive_from(PATIENCE)


@pytest.mark.parametrize("by", ["notices_fail", "no_poll"])
async def test_a_fault_on_one_socket_does_not_keep_a_change_from_the_rest(
    game, socket, request, by
):
    request.getfixturevalue(by)
    await socket(game.screen)
    sound, _ = await socket(game.seat)
    faulty = rooms.rooms.by_slug[game.slug].sockets[0]
    faulty.feed.frames_for = Mock(side_effect=ValueError)
    for label, news in (("Hold", "The GM holds play."), ("Resume", "Play goes on.")):
        await sync_to_async(game.gm.press)(label)
        assert news in await sound.receive_from(PATIENCE)


@pytest.mark.usefixtures("no_poll")
async def test_the_rest_still_follow_when_a_socket_leaves_or_is_put_out(game, socket):
    (first, _), (put_out, _) = await socket(game.screen), await socket(game.seat)
    stays, _ = await socket(game.other_seat)
    await first.disconnect(timeout=PATIENCE)
    ann = await Seat.objects.aget(name="Ann")
    await sync_to_async(game.gm.send)(f"seats/{ann.slug}", {"change": "link"})
    assert await put_out.receive_output(PATIENCE) == REFUSED
    await sync_to_async(game.gm.press)("Hold")
    assert await hears(stays, "The GM holds play.")
    assert len(rooms.rooms.by_slug[game.slug].sockets) == 1


async def test_a_table_has_one_listener_which_goes_with_its_last_viewer(game, socket, monkeypatch):
    def listeners():
        return len(get_channel_layer().groups.get(rooms_of(game.slug), ()))

    monkeypatch.setattr(rooms, "POLL_SECONDS", 0.01)
    for label, news in (("Hold", "The GM holds play."), ("Resume", "Play goes on.")):
        lines = [line for line, _ in await asyncio.gather(*map(socket, game.outsiders))]
        assert listeners() == 1
        await sync_to_async(game.gm.press)(label)
        for line in lines:
            await hears(line, news)
            await line.disconnect(timeout=PATIENCE)
        await asyncio.wait_for(rooms.rooms._poller, PATIENCE)
        assert (listeners(), rooms.rooms.by_slug) == (0, {})


async def test_the_party_pages_socket_admits_the_same_and_counts_a_player_as_online(game, socket):
    console, _ = await socket(game.gm)
    for path, admitted in ((game.gm.path, "gm"), (game.seat.path, "seat")):
        for who in CAST:
            _, first = await socket(getattr(game, who), f"{path}party/")
            assert 'id="party-head"' in first["text"] if who == admitted else first == REFUSED
    assert (await socket(game.screen, f"{game.screen.path}party/"))[1] is None
    while "Ann online" not in (await console.receive_output(PATIENCE))["text"]:
        pass


@pytest.mark.usefixtures("no_poll")
async def test_a_seat_follows_its_lent_npc_into_hiding_and_out(live_game, socket):
    game = await sync_to_async(lambda: lend(live_game).begin())()
    seat, _ = await socket(game.seat)
    for hidden in (True, False):
        await sync_to_async(game.do)(commands.SetStealth(game.ids["Thor"], hidden))
        await hears(seat, '<ol id="log" hx-swap-oob="morph">')
