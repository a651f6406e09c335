"""The GM's side of joining: links, seats, and who plays whom."""

import ipaddress
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST, require_safe

from encounters import access
from encounters.broadcast import changing
from encounters.guessing import proved_code
from encounters.keys import new_code, new_secret
from encounters.models import Campaign, Character, Claim, Plan, Seat
from encounters.views.replies import done


@require_safe
def invite(request: HttpRequest, slug: str) -> HttpResponse:
    return _dialog(request, access.owned(request, slug))


@require_POST
def change_links(request: HttpRequest, slug: str) -> HttpResponse:
    with changing(access.owned(request, slug)) as campaign:
        match request.POST.get("change"):
            case "open" | "close" as change:
                campaign.joining_open = change == "open"
            case "code":
                campaign.join_code = new_code()
            case "screen":
                campaign.screen_secret = new_secret()
            case _:
                raise Http404
        campaign.save()
    return _dialog(request, campaign)


@require_POST
def change_seat(request: HttpRequest, slug: str, seat_slug: str) -> HttpResponse:
    with changing(access.owned(request, slug)) as campaign:
        seat = get_object_or_404(campaign.seats, slug=seat_slug)
        match request.POST.get("change"):
            case "link":
                seat.secret = new_secret()
                seat.save()
                seat.claims.all().delete()
            case "remove":
                for character in seat.characters.all():
                    move(character, None)
                seat.delete()
            case _:
                raise Http404
    return _dialog(request, campaign)


@require_POST
def move_character(request: HttpRequest, slug: str, character: str) -> HttpResponse:
    with changing(access.owned(request, slug)) as campaign:
        seats = {"": None} | {seat.slug: seat for seat in campaign.seats.all()}
        if request.POST.get("seat") not in seats:
            raise Http404
        moved = get_object_or_404(campaign.characters, slug=character, npc=False)
        move(moved, seats[str(request.POST["seat"])])
    return _dialog(request, campaign)


@require_POST
def answer_claim(request: HttpRequest, slug: str, claim_slug: str) -> HttpResponse:
    with changing(access.owned(request, slug)) as campaign:
        claims = Claim.objects.filter(seat__campaign=campaign, slug=claim_slug)
        if request.POST.get("answer") == "yes":
            claims.update(approved=True)
        else:
            claims.delete()
    return done()


def move(character: Character, seat: Seat | None) -> None:
    """A ready plan is its maker's secret, so it does not go with the character."""
    if character.seat != seat:
        Plan.objects.filter(encounter__campaign=character.campaign, fighter=character.slug).delete()
        character.seat = seat
        character.save()


def join_link(request: HttpRequest, campaign: Campaign) -> str:
    return link_base(request) + reverse("join", args=[proved_code(campaign.join_code)])


def link_base(request: HttpRequest) -> str:
    return settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"


def _dialog(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    base, link = link_base(request), join_link(request, campaign)
    picture = segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff", border=3)
    context = {
        "campaign": campaign,
        "base": base,
        "link": link,
        "qr": mark_safe(picture),
        "reach": _reach(urlsplit(base).hostname or ""),
        "seats": campaign.seats.all(),
        "characters": campaign.characters.filter(npc=False),
    }
    return render(request, "dialogs/invite.html", context)


def _reach(host: str) -> str:
    """How far a link to that host works: on this "computer", on its "network", or "anywhere"."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if host.split(".")[-1] == "localhost":
            return "computer"
        return "network" if "." not in host or host.endswith(".local") else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "network" if address.is_private else "anywhere"
