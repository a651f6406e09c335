"""Giving a campaign an NPC with no sheet to fill in: from the library, or from a few pools."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from encounters import access
from encounters.broadcast import changing
from encounters.forms.lineups import NameForm
from encounters.frontends import FRONTENDS
from encounters.models import Character


@require_http_methods(["GET", "HEAD", "POST"])
def ready_made(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = access.owned(request, slug)
    frontend = FRONTENDS[campaign.options.ruleset]
    picked = request.POST.get("library", "")
    named, pools = NameForm(request.POST or None), frontend.quick(request.POST or None)
    if picked in frontend.library:
        character = Character(campaign=campaign, name=picked, npc=True)
        character.sheet = frontend.library[picked]
    elif named.is_valid() and pools.is_valid():
        character = Character(
            campaign=campaign, name=named.cleaned_data["name"], npc=True, quick=True
        )
        character.sheet = pools.sheet()
    else:
        context = {"campaign": campaign, "library": frontend.library, "forms": (named, pools)}
        return render(request, "campaigns/npcs.html", context)
    with changing(campaign):
        character.save()
    return redirect("gm:campaign", slug)
