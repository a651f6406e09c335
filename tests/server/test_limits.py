"""Each limit that docs/server.md states, and how it refuses."""

import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest
from msgspec.structs import replace

from combat_site.middleware import BURST
from encounters.auth import rate_limit
from encounters.auth.access import Role
from encounters.live.socket_limits import CROWDED, MOST_SOCKETS
from rules.errors import Refused
from rules.model import commands
from tests.server.forking import ForkedServer
from tests.server.running import PATIENCE, wait_until
from tests.server.visitors import Visitor, said
from tests.web.builders import Browser

MEGABYTE = 1024 * 1024


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = ForkedServer(tmp_path_factory.mktemp("limits"), "--demo")
    try:
        yield server.start()
    finally:
        server.kill()
    assert server.errors == ""


def answer_to(server, path, header, body=b""):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line:
        line.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode() + body)
        response = HTTPResponse(line)
        response.begin()
        return response.status, response.read().decode()


@pytest.mark.parametrize(
    ("path", "megabytes"),
    [
        ("/nowhere", 1),
        ("/seat/any/declare", 1),
        ("/gm/any/lay-out", 10),
        ("/seat/any/characters/any/portrait", 10),
        ("/seat/any/characters/import", 25),
        ("/campaigns/import", 100),
    ],
)
def test_a_request_that_is_too_large_is_refused_before_its_body_is_sent(server, path, megabytes):
    refusal = f"Not accepted: that is larger than {megabytes} MB, the limit here. "
    refusal += "Make it smaller, or send less at a time."
    header = f"Content-Length: {(megabytes + 1) * MEGABYTE + 1}"
    assert answer_to(server, path, header) == (413, refusal)


def test_a_body_that_does_not_say_its_length_is_refused_once_it_is_too_long(server):
    endless = (b"10000\r\n" + bytes(0x10000) + b"\r\n") * 17
    assert answer_to(server, "/j/", "Transfer-Encoding: chunked", endless)[0] == 413


def test_an_upload_may_be_larger_than_a_command(server):
    gm, padding = Visitor(server, "Classic GM"), "x" * 2 * MEGABYTE
    assert gm.post(f"{gm.path}roll", padding=padding).status == 413
    assert gm.post("/campaigns/import", padding=padding).status == 302
    assert gm.post(f"{gm.path}lay-out", padding=padding).status in (409, 422)


def test_a_frame_that_is_too_large_closes_its_socket(server):
    with Visitor(server, "Missy").socket() as live:
        live.read_until("Missy")
        live.send(b"x" * 4097)
        assert live.close_code() == 1009


def test_a_seat_has_so_many_sockets_and_gets_one_back_when_a_tab_closes(server):
    raven = Visitor(server, "Raven")
    with ExitStack() as stack:
        tabs = [stack.enter_context(raven.socket()) for _ in range(MOST_SOCKETS[Role.SEAT])]
        for tab in tabs:
            tab.read_until("Raven")
        assert stack.enter_context(raven.socket()).close_code() == CROWDED
        stack.enter_context(Visitor(server, "Missy").socket()).read_until("Raven")
        assert raven.roll("crowded").status == 204
        tabs[0].read_until(said("crowded"))
        tabs[0].__exit__()

        def admitted():
            with raven.socket() as tab:
                return "Raven" in str(tab._frame())

        wait_until(admitted, "a free place")


def test_commands_that_come_too_fast_are_refused_for_their_sender_alone(
    game, settings, monkeypatch
):
    game.begin()
    clock = type("Clock", (), {"monotonic": lambda: now})
    now, settings.COMMANDS_A_SECOND = rate_limit.time.monotonic() // 1 + 2, 2
    monkeypatch.setattr(rate_limit, "time", clock)
    for _ in range(2 * BURST):
        assert game.seat.send("redraw").status_code == 204
        assert game.stranger.send(f"{game.other_seat.path}redraw").status_code == 404
    refused = game.seat.send("redraw")
    assert (refused.status_code, "too fast" in refused.text) == (429, True)
    assert game.seat.fetch().status_code == 200
    assert game.other_seat.send("redraw").status_code == 204
    now += 1
    assert game.seat.send("redraw").status_code == 204


def test_a_note_has_200_characters(game):
    game.begin()
    assert "at most 200 characters" in game.seat.declare("Raven", 422, note="x" * 201).text
    game.seat.declare("Raven", note="x" * 200)


def test_a_table_has_50_seats(game):
    campaign = game.campaign
    for number in range(47):
        campaign.seats.create(name=f"Player {number}")
    link, form = f"/j/{campaign.join_code}", {"name": "Late", "character": "none"}
    assert Browser().send(link, form).status_code == 302
    assert "has its 50 players already" in Browser().send(link, form).text
    assert campaign.seats.count() == 50


def test_a_fight_has_100_fighters(game):
    game.begin()
    extras = [replace(game["Thor"], id=f"extra{n}", name=f"Extra {n}") for n in range(98)]
    game.do(commands.Join(tuple(extras[:97])))
    with pytest.raises(Refused, match="at most 100 fighters"):
        game.do(commands.Join((extras[97],)))
    assert len(game.state.order) == 100


def test_a_pool_has_100_dice(game):
    form = {"fight": game.begin().fight.encounter.slug, "difficulty": 6}
    refused = game.seat.send("roll", form | {"dice": 101})
    assert (refused.status_code, "100" in refused.text) == (422, True)
    assert game.seat.send("roll", form | {"dice": 100}).status_code == 204
    with_traits = form | {"who": game.ids["Raven"], "first": "dexterity", "dice": 100}
    assert "A pool holds 100 dice" in game.seat.send("roll", with_traits).text


def test_a_plain_form_that_is_too_large_gets_a_page(server):
    status, page = answer_to(server, "/j/", f"Accept: text/html\r\nContent-Length: {2 * MEGABYTE}")
    assert (status, '<p role="alert">Not accepted: that is larger than 1 MB' in page) == (413, True)
