"""Every route, as everybody. A route that is not in `RULES` fails."""

import logging
import re
from contextlib import contextmanager
from typing import NamedTuple

import pytest
from django.db import transaction
from django.test.client import ClientHandler
from django.urls import URLResolver, get_resolver, reverse

from combat_site.log_format import WithoutSecrets
from encounters.auth.accounts import demo_gm, invite, try_it_secret
from encounters.live import cache
from encounters.live.broadcast import changing
from encounters.models import Campaign, Claim, EntryLink, Seat
from tests.web.builders import CAST, PASSWORD, Browser, stored

ANYBODY, GM, SEAT = set(CAST), {"gm"}, {"seat"}
THE_TABLE = {"gm", "seat", "other_seat", "screen"}
TAKE_ANY_NAME = ("gm:claim", "gm:on-behalf", "gm:counted")
PUBLIC = "https://table.example"


class Rule(NamedTuple):
    who: set[str]
    methods: str


def rules(who, namespace, *, get="", post="", both=""):
    kinds = {"GET": get, "POST": post, "GET POST": both}
    return {
        namespace + name: Rule(who, methods)
        for methods, names in kinds.items()
        for name in names.split()
    }


PLAYING = {
    "get": "page older-lines picture portrait counted fighter dice fights fight "
    "fight-portrait download-log party party-form",
    "post": "answer declare redraw do-now ruling roll autopilot say party-change party-restock",
    "both": "new-character character new-portrait practise",
}
RULES = {
    # The secret in an address is what lets its holder in; the test below tries wrong ones.
    **rules(
        ANYBODY,
        "",
        get="home healthz seat-requests demo personal-link join-portrait screen-link overlay-link",
        post="sign-out new-campaign thats-me",
        both="sign-in code join",
    ),
    **rules(ANYBODY, "", post="import-campaign"),
    **rules(ANYBODY, "", both="new-gm try-it"),
    # Only the seat of a practice has these, and test_practice.py tries them.
    **rules(set(), "seat:", post="practise-on practise-again leave-practice"),
    **rules({"gm", "other_gm"}, "", both="invitations"),
    **rules(GM, "", get="import-progress"),
    **rules(GM, "gm:", get="export", post="all-on-autopilot"),
    # Only its claimant may wait, and this server has its first GM.
    **rules(set(), "", get="waiting", both="first-gm"),
    **rules(THE_TABLE, "screen:", get="page older-lines picture portrait qr overlay"),
    **rules(SEAT, "seat:", **PLAYING),
    **rules(SEAT, "seat:", get="odds", post="take give-back roll-traits", both="discord"),
    **rules(
        GM,
        "gm:",
        get="rest-preview discord-status",
        post="remove-remark party-restock-all party-undo pass-time "
        "discord-test discord-remove discord-dismiss discord-player",
        both="copy-character-to copy-power-to lend discord",
    ),
    **rules(
        GM,
        "gm:",
        get="undo-to rounds battlefield",
        post="repeat-all nudge reinforce-library reinforce-quick fight-now lay-out",
        both="fighter-sheet fighter-portrait npcs new-power power delete-power",
    ),
    **rules(GM, "gm:", **PLAYING),
    **rules(GM, "gm:", get="forecast", post="forecast-lineup"),
    **rules(SEAT, "seat:", get="import-template export-characters export-character", both="import"),
    **rules(GM, "gm:", get="import-template export-characters export-character", both="import"),
    **rules(
        GM,
        "gm:",
        get="on-behalf inspector reinforcements invite campaign",
        post="pace replay go-on undo rule reinforce links seat claim copy move-character "
        "copy-character start-encounter copy-encounter",
        both="options delete delete-character new-encounter encounter delete-encounter",
    ),
}


def routes(patterns=None, namespace="", above=""):
    """Each route's name, and the names of its arguments."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        pattern = above + str(entry.pattern)
        if isinstance(entry, URLResolver):
            inner = f"{entry.namespace}:" if entry.namespace else ""
            yield from routes(entry.url_patterns, namespace + inner, pattern)
        else:
            yield namespace + entry.name, re.findall(r"<(?:\w+:)?(\w+)>", pattern)


def addresses(game):
    """Each route's address in a running fight, and one form that most of them accept."""
    picture = game.lay_out().state.battlefield.picture
    assert game.gm.send("say", {"text": "Welcome.", "to": "all"}).status_code == 204
    campaign, fight, raven = game.campaign, game.fight, game.ids["Raven"]
    seat = campaign.seats.first()
    portrait = campaign.portraits.create(data=b"").slug
    with changing(campaign):
        campaign.characters.filter(slug=raven).update(picture=portrait)
    user, entry = demo_gm()
    demo = Campaign(owner=user, name="Demo")
    demo.options = campaign.options
    demo.save()
    token = fight.step.tokens[f"declare/1/{raven}"]
    usual = {
        "slug": campaign.slug,
        "code": campaign.join_code,
        "seat_slug": seat.slug,
        "claim_slug": seat.claims.create().slug,
        "character": raven,
        "fighter_id": raven,
        "key": "standing",
        "encounter": fight.encounter.slug,
        "line": fight.encounter.log.last().slug,
        "token": token,
        "name": picture,
        "picture": portrait,
        "power": campaign.powers.create(power_json='{"name":"Hex"}', format=1).slug,
        "job": campaign.owner.imports.create(file_name="chicago.zip").slug,
        "remark": campaign.remarks.last().slug,
        "what": "marks",
    }
    special = {
        "demo": {"secret": entry.secret, "slug": demo.slug},
        "try-it": {"secret": try_it_secret(entry)},
        "first-gm": {"secret": EntryLink.objects.create().secret},
        "new-gm": {"secret": invite(campaign.owner).secret},
        "personal-link": {"secret": seat.secret},
        "screen-link": {"secret": campaign.screen_secret},
        "overlay-link": {"secret": campaign.screen_secret},
    }
    found = {}
    for name, arguments in routes():
        known = usual | ({"slug": seat.slug} if name.startswith("seat:") else {})
        known |= special.get(name, {})
        found[name] = reverse(name, kwargs={argument: known[argument] for argument in arguments})
    form = {"token": token, "how": "skip", "fight": fight.encounter.slug, "ruling": "hold"}
    form |= {"add": "1 Guard", "pace": "quick"}
    return found, form | {"step": fight.step.slug, "change": "link", "seat": "", "answer": "yes"}


@contextmanager
def rolled_back(browser):
    cookies = browser.cookies.output(header="", sep=";")
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    browser.cookies.clear()
    browser.cookies.load(cookies)
    cache._tables.clear()


def test_every_route_says_who_may_use_it():
    assert sorted(name for name, _ in routes()) == sorted(RULES)


@pytest.mark.parametrize("who", CAST)
def test_a_route_gives_404_and_changes_nothing_for_whoever_may_not_use_it(game, who):
    browser = getattr(game.begin(), who)
    found, form = addresses(game)
    missing = browser.get("/no/such/page").text
    before = stored()
    for name, url in found.items():
        for method in RULES[name].methods.split() if who not in RULES[name].who else ():
            response = browser.get(url) if method == "GET" else browser.send(url, form)
            assert response.status_code == 404, (method, name)
            assert response.text == missing or name in ("waiting", "first-gm"), (method, name)
            assert "default-src 'self'" in response["Content-Security-Policy"]
    assert stored() == before


@pytest.mark.parametrize("who", CAST)
def test_a_route_answers_those_who_may_use_it_and_only_by_its_methods(game, who):
    browser = getattr(game.begin(), who)
    found, form = addresses(game)
    for name, url in found.items():
        for method in ("GET", "POST") if who in RULES[name].who else ():
            data = form | {"change": "code"} if name == "gm:links" else form
            with rolled_back(browser):
                response = browser.get(url) if method == "GET" else browser.send(url, data)
            allowed = (200, 204, 302, 409, 422) if method in RULES[name].methods else (405,)
            assert response.status_code in allowed, (method, name)
            assert "default-src 'self'" in response["Content-Security-Policy"]
            kept = (
                name.endswith(("picture", "portrait"))
                and "POST" not in RULES[name].methods
                and method == "GET"
            )
            assert ("private" if kept else "no-store") in response["Cache-Control"]


def test_no_secret_in_an_address_reaches_the_log():
    for name, arguments in routes():
        if secrets := {"secret", "code"}.intersection(arguments):
            values = {each: "hush" if each in secrets else "x" for each in arguments}
            record = logging.makeLogRecord({"msg": reverse(name, kwargs=values)})
            assert "hush" not in WithoutSecrets().format(record), name


def test_a_wrong_secret_opens_nothing(game):
    found, _ = addresses(game.begin())
    for name in ("demo", "try-it", "first-gm", "new-gm", "personal-link", "screen-link", "join"):
        wrong = re.sub(r"^(/[^/]+/)", r"\1x", found[name])
        response = game.stranger.get(wrong)
        assert (response.status_code, dict(response.cookies)) == (404, {}), name


def test_another_gm_cannot_reach_our_things_through_their_own_campaign(game):
    found, form = addresses(game.begin())
    other_gm = game.other_gm
    theirs = Campaign.objects.get(name="Berlin")
    before = stored()
    for name, arguments in routes():
        if name.startswith("gm:") and len(arguments) > 1:
            url = found[name].replace(game.slug, theirs.slug)
            for response in (other_gm.get(url), other_gm.send(url, form)):
                assert response.status_code in (404, 405) or name in TAKE_ANY_NAME
                assert "Raven" not in response.text
    assert stored() | {"Campaign": None} == before | {"Campaign": None}


def test_a_seat_cannot_reach_another_fighter_through_its_own_address(game):
    found, form = addresses(game.begin("Missy", "Lurker", "Thor", "Raven"))
    before = stored()
    for name in (
        "seat:fighter",
        "seat:do-now",
        "seat:odds",
        "seat:ruling",
        "seat:character",
        "seat:new-portrait",
        "seat:practise",
    ):
        for other in ("Missy", "Thor", "Lurker"):
            url = found[name].replace(game.ids["Raven"], game.ids[other])
            for method in RULES[name].methods.split():
                response = game.seat.get(url) if method == "GET" else game.seat.send(url, form)
                assert response.status_code == 404, (name, other)
    assert stored() == before


@pytest.mark.parametrize("public", [False, True])
def test_every_post_needs_our_token_and_our_origin(game, settings, public):
    found, form = addresses(game.begin())
    where = {}
    if public:
        settings.PUBLIC_URL, settings.CSRF_TRUSTED_ORIGINS = PUBLIC, [PUBLIC]
        settings.ALLOWED_HOSTS = ["localhost", "table.example"]
        for browser in (game.gm, game.seat):
            browser.handler = ClientHandler()  # the middleware reads the settings once
        where = {"host": "table.example", "origin": PUBLIC}
    before = stored()
    for name, url in found.items():
        browser = game.seat if name.startswith("seat:") else game.gm
        assert browser.post(url, form, headers=where).status_code == 403, name
        forged = browser.send(url, form, **where | {"origin": "https://elsewhere.example"})
        assert forged.status_code == 403, name
        assert "default-src 'self'" in forged["Content-Security-Policy"]
    assert stored() == before
    assert game.gm.send("rule", form, **where).status_code == 204


@pytest.mark.parametrize(("host", "secure"), [("localhost", False), ("table.example", True)])
def test_cookies_are_secure_only_through_the_public_address(game, settings, host, secure):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = PUBLIC, ["localhost", "table.example"]
    browser, headers = Browser(), {"host": host}
    browser.get(f"/p/{Seat.objects.first().secret}", headers=headers)
    browser.get(f"/s/{game.campaign.screen_secret}", headers=headers)
    browser.send("/sign-in", {"username": "gm", "password": PASSWORD}, host=host)
    browser.send(f"/j/{game.campaign.join_code}/{Seat.objects.last().slug}", host=host)
    assert Claim.objects.exists()
    assert [bool(cookie["secure"]) for cookie in browser.cookies.values()] == [secure] * 6
    assert [name for name, c in browser.cookies.items() if not c["httponly"]] == ["csrftoken"]


@pytest.mark.parametrize(("url", "host"), [("/static/icon.svg", "localhost"), ("/", "x.example")])
def test_static_files_and_a_wrong_host_get_the_policy_too(url, host):
    response = Browser().head(url, headers={"host": host})
    assert "Content-Security-Policy" in response
