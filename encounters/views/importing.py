"""Characters in, by way of a preview, and characters out."""

from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_safe

from encounters import access
from encounters.access import Role, Visit
from encounters.broadcast import changing
from encounters.importers import blanks, exports
from encounters.importers.limits import LARGEST_FILE
from encounters.importers.notes import Imported
from encounters.importers.reading import BUILDERS, Source, read
from encounters.keys import new_slug
from encounters.models import Character
from encounters.views.characters import MOST_FOR_A_SEAT
from encounters.views.downloads import attachment
from rules import saving
from rules.refused import Refused
from rules.words import listed

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MOST_NAMED = 8


@require_http_methods(["GET", "HEAD", "POST"])
def bring_in(request: HttpRequest, role: Role, slug: str) -> HttpResponse:
    visit = access.visit(request, role, slug)
    if request.method != "POST":
        return _page(request, visit)
    try:
        if "previewed" in request.POST:
            return _confirm(request, visit)
        return _preview(request, visit)
    except Refused as refusal:
        return _page(request, visit, {"refusal": refusal.sentence}, status=422)


@require_safe
def template(request: HttpRequest, role: Role, slug: str) -> HttpResponse:
    ruleset = access.visit(request, role, slug).campaign.options.ruleset
    if "csv" in request.GET:
        return attachment(blanks.as_csv(ruleset), f"{ruleset}-characters.csv", "text/csv")
    return attachment(blanks.as_xlsx(ruleset), f"{ruleset}-characters.xlsx", XLSX)


@require_safe
def export(request: HttpRequest, role: Role, slug: str, character: str = "") -> HttpResponse:
    visit = access.visit(request, role, slug)
    own = (visit.seat or visit.campaign).characters
    chosen = [get_object_or_404(own, slug=character)] if character else list(own.all())
    title = chosen[0].name if character else f"{visit.seat or visit.campaign} characters"
    content = exports.write((each.name, each.npc, each.sheet) for each in chosen)
    name = slugify(title, allow_unicode=True) or "character"
    return attachment(content, f"{name}.json", "application/json")


def _sources(request: HttpRequest) -> Iterator[Source]:
    if (pasted := request.POST.get("text", "")).strip():
        yield Source(pasted.encode())
    for file in request.FILES.getlist("files"):
        yield Source(file.read(LARGEST_FILE + 1), file.name or "")


def _preview(request: HttpRequest, visit: Visit) -> HttpResponse:
    characters = read(_sources(request), visit.campaign.options.ruleset)
    if not characters:
        raise Refused("Paste a character, or choose a file.")
    _check_room(visit, len(characters))
    # A player is compared only with their own, since an NPC's name may be a secret.
    names = {each.name.casefold() for each in (visit.seat or visit.campaign).characters.all()}
    as_npc = request.POST.get("as") != "players"
    # Each gets its slug now, by which a second confirmation is known.
    made = [(new_slug(), c.name, saving.dump(c.sheet).decode()) for c in characters]
    cards = []
    for (slug, name, _), character in zip(made, characters, strict=True):
        cards.append(_card(slug, character, as_npc, taken=name.casefold() in names))
        names.add(name.casefold())
    previewed = signing.dumps(made, salt=_salt(visit), compress=True)
    return _page(request, visit, {"cards": cards, "previewed": previewed})


def _card(slug: str, character: Imported, as_npc: bool, *, taken: bool) -> dict[str, Any]:
    twin = [f"There is already a {character.name}. This adds another."] * taken
    lines = BUILDERS[character.ruleset].summary(character.sheet)
    return {
        "slug": slug,
        "name": character.name,
        "npc": as_npc if character.npc is None else character.npc,
        "lines": [(label, text) for label, text in lines.items() if text],
        "warnings": [*twin, *character.warnings],
    }


def _confirm(request: HttpRequest, visit: Visit) -> HttpResponse:
    try:
        made = signing.loads(request.POST["previewed"], salt=_salt(visit))
    except signing.BadSignature:
        raise Refused("That preview is no longer good. Preview the characters again.") from None
    npcs = set(request.POST.getlist("npc")) if visit.viewer.gm else set()
    with changing(visit.campaign) as campaign:
        if campaign.characters.filter(slug__in=[slug for slug, _, _ in made]).exists():
            messages.info(request, "That import was already made, so nothing more was added.")
            return redirect(_way_back(visit))
        _check_room(visit, len(made))
        characters = []
        for slug, name, sheet in made:
            character = Character(campaign=campaign, slug=slug, name=name, seat=visit.seat)
            character.npc, character.sheet = slug in npcs, saving.load_sheet(sheet, saving.FORMAT)
            characters.append(character)
        Character.objects.bulk_create(characters)
    names = listed(c.name for c in characters) if len(made) <= MOST_NAMED else ""
    messages.success(request, f"Imported {names or f'{len(made)} characters'}.")
    return redirect(_way_back(visit))


def _salt(visit: Visit) -> str:
    return f"import {saving.FORMAT} {visit.path}"


def _check_room(visit: Visit, more: int) -> None:
    if visit.seat and (held := visit.seat.characters.count()) + more > MOST_FOR_A_SEAT:
        raise Refused(
            f"A player can have at most {MOST_FOR_A_SEAT} characters. "
            f"You have {held}, and this would add {more}."
        )


def _way_back(visit: Visit) -> str:
    """A seat's own page shows no messages, so a player comes back to this one."""
    if visit.seat:
        return reverse("seat:import", args=[visit.seat.slug])
    return reverse("gm:campaign", args=[visit.campaign.slug])


def _page(
    request: HttpRequest, visit: Visit, more: dict[str, Any] | None = None, status: int = 200
) -> HttpResponse:
    context = {
        "title": "Import characters",
        "gm": visit.viewer.gm,
        "campaign_name": visit.campaign.name,
        "rules": visit.campaign.options.ruleset.title(),
        "way_back": visit.path if visit.seat else _way_back(visit),
        "own": (visit.seat or visit.campaign).characters.all(),
        "text": request.POST.get("text", ""),
        "as_players": request.POST.get("as") == "players",
        "had_files": bool(request.FILES),
    }
    return render(request, "importing/page.html", context | (more or {}), status=status)
