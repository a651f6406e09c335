"""The map and its picture; and the join code, which shares the screen with them."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from encounters.pictures import MOST_BYTES
from rules import commands
from rules.geometry import Point
from tests.web.builders import image, stored
from tests.web.dom import parse

NOT_A_PICTURE = "That file is not a whole PNG, JPEG or WebP picture."


def upload(game, data, expect=204):
    values = game.gm.page("battlefield").find("form").values()
    values["picture"] = SimpleUploadedFile("map.png", data, "image/png")
    headers = {"X-CSRFToken": game.gm.cookies["csrftoken"].value}
    response = game.gm.post(f"{game.gm.path}lay-out", values, headers=headers)
    assert response.status_code == expect
    return response


def map_of(browser):
    return browser.page().find(id="map")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_is_served_to_the_table_as_what_it_is(game, kind):
    upload(game.begin(), data := image(kind))
    for browser in (game.gm, game.seat, game.screen):
        drawn = map_of(browser).find("image")
        served = browser.fetch(drawn["href"])
        assert (float(drawn["width"]), float(drawn["height"])) == (40, 20)
        assert (served.content, served["Content-Type"]) == (data, f"image/{kind.lower()}")


def test_what_is_no_whole_picture_or_is_too_large_is_refused_and_changes_nothing(game):
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    halves = (image(kind, (99, 99))[:-900] for kind in ("PNG", "JPEG", "WEBP"))
    refused = dict.fromkeys((b"Just words", svg, image("GIF"), *halves), NOT_A_PICTURE)
    refused[image().ljust(MOST_BYTES + 1)] = "That file is larger than 10 MB."
    game.begin().lay_out()
    before = stored()
    for data, sentence in refused.items():
        assert parse(upload(game, data, 422)).errors_beside("picture") == [sentence]
    assert stored() == before


def test_only_the_picture_on_the_table_is_served(game):
    first = map_of(game.begin().lay_out().seat).find("image")["href"]
    second = map_of(game.lay_out().seat).find("image")["href"]
    assert [game.seat.fetch(url).status_code for url in (first, second)] == [404, 200]
    game.gm.press("Undo")
    assert [game.seat.fetch(url).status_code for url in (first, second)] == [200, 404]
    game.gm.press("Put it away", game.gm.page("battlefield"))
    assert (game.seat.fetch(first).status_code, map_of(game.seat).elements) == (404, [])


def test_w9_a_hidden_npc_is_not_on_a_players_map_and_does_not_move_its_frame(game):
    game.begin("Missy", "Lurker", "Raven").lay_out()
    feeds = [browser.listening() for browser in game.outsiders]
    game.gm.rule(game.ids["Lurker"], "place", at="300, 200")
    assert [feed.frames() for feed in feeds] == [[], [], []]
    assert ["Lurker" in map_of(b).text for b in (game.gm, game.seat)] == [True, False]


def test_a_move_is_on_the_map_only_once_it_is_played(tactical_game):
    game = tactical_game.begin("Raven").lay_out()
    game.do(commands.Place(game.ids["Raven"], Point(0, 0)))
    before = list(map_of(game.screen).find("svg").outline())
    move = {"0-do": "move", "0-goal": "spot", "0-goal-spot": "3, 4"}
    game.seat.send("declare", {"token": game.seat.form("Raven").values()["token"], **move})
    assert list(map_of(game.screen).find("svg").outline()) == before
    game.seat.press("Next")
    assert "Raven at 3, 4" in map_of(game.screen).find("svg")["aria-label"]


def test_the_screen_shows_the_join_code_only_while_joining_is_open(game):
    code, feed = game.campaign.join_code, game.screen.listening()
    page = game.screen.page()
    qr = page.find(id="welcome").find("img")["src"]
    assert code in page.text
    assert game.screen.fetch(qr).status_code == 200
    game.gm.send("links", {"change": "close"})
    page.apply("".join(feed.frames()))
    assert code not in page.text + game.screen.fetch().text
    assert game.screen.fetch(qr).status_code == 404
