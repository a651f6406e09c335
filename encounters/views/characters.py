"""The sheet editor, for the GM and for a player's own characters."""

import zlib

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from encounters import access, copies
from encounters.access import Role, Visit
from encounters.broadcast import changing
from encounters.fights import running_fight
from encounters.forms.sheets import SheetEditor
from encounters.frontends import FRONTENDS
from encounters.models import Campaign, Character
from encounters.views.confirming import confirm_deleting
from encounters.views.invites import move

MOST_FOR_A_SEAT = 20


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, role: Role, slug: str, character: str = "") -> HttpResponse:
    visit = access.visit(request, role, slug)
    editor = FRONTENDS[visit.campaign.options.ruleset].sheet
    subject = _subject(request, visit, visit.campaign, character)
    if request.method != "POST":
        sheet = subject.sheet if subject.pk else editor.blank()
        return _page(
            request, visit, subject, editor.showing(subject.name, sheet), _version(subject)
        )
    version = request.POST.get("version", "")
    if press := request.POST.get("press"):
        return _page(request, visit, subject, editor.pressed(request.POST, press), version)
    form = editor(request.POST)
    with changing(visit.campaign) as campaign:
        subject = _subject(request, visit, campaign, character)
        if form.is_valid() and (objection := _objection(visit, campaign, subject, version)):
            form.add_error(None, objection)
            version = _version(subject)
        if not form.is_valid():
            return _page(request, visit, subject, form, version)
        _save(request, visit, campaign, subject, form)
    return redirect(_way_back(visit))


@require_POST
def copy(request: HttpRequest, slug: str, character: str) -> HttpResponse:
    with changing(access.owned(request, slug)) as campaign:
        made = copies.of_character(get_object_or_404(campaign.characters, slug=character))
    return redirect("gm:character", slug, made.slug)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, slug: str, character: str) -> HttpResponse:
    campaign = access.owned(request, slug)
    subject = get_object_or_404(campaign.characters, slug=character)
    if request.method != "POST":
        return confirm_deleting(request, campaign, subject.name, "Past fights keep their logs.")
    with changing(campaign) as campaign:
        if _fighting(campaign, subject):
            messages.error(request, f"{subject} is in the fight. Remove them from it first.")
        else:
            subject.delete()
    return redirect("gm:campaign", slug)


def _subject(request: HttpRequest, visit: Visit, campaign: Campaign, slug: str) -> Character:
    if not slug:
        npc = visit.viewer.gm and request.GET.get("npc") is not None
        return Character(campaign=campaign, seat=visit.seat, npc=npc)
    return get_object_or_404((visit.seat or campaign).characters, slug=slug)


def _version(character: Character) -> str:
    return str(zlib.crc32(character.sheet_json.encode()))


def _fighting(campaign: Campaign, character: Character) -> bool:
    fight = running_fight(campaign)
    return fight is not None and fight.holds(character.slug)


def _objection(visit: Visit, campaign: Campaign, character: Character, version: str) -> str:
    if visit.seat and _fighting(campaign, character):
        return f"{character} is in a fight. The sheet can be changed once it is over."
    if visit.seat and not character.pk and visit.seat.characters.count() >= MOST_FOR_A_SEAT:
        return f"A player can have at most {MOST_FOR_A_SEAT} characters."
    if character.pk and version != _version(character):
        return (
            "A fight or somebody else changed this sheet after you opened it. "
            "Save again to keep your version instead."
        )
    return ""


def _save(
    request: HttpRequest, visit: Visit, campaign: Campaign, character: Character, form: SheetEditor
) -> None:
    character.name, character.sheet = form.cleaned_data["name"], form.sheet()
    # A fighter's secrets were given out by what it was when it joined.
    if visit.viewer.gm and not _fighting(campaign, character):
        character.npc = "npc" in request.POST
    character.save()
    if character.npc:
        move(character, None)


def _page(
    request: HttpRequest, visit: Visit, character: Character, form: SheetEditor, version: str
) -> HttpResponse:
    fighting = _fighting(visit.campaign, character)
    context = {
        "form": form,
        "version": version,
        "title": character.name or "New character",
        "gm": visit.viewer.gm,
        "npc": "npc" in request.POST if request.POST and not fighting else character.npc,
        "fighting": fighting,
        "way_back": _way_back(visit),
        "campaign_name": visit.campaign.name,
    }
    return render(request, "campaigns/character.html", context)


def _way_back(visit: Visit) -> str:
    return visit.path if visit.seat else reverse("gm:campaign", args=[visit.campaign.slug])
