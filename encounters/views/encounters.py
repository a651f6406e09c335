"""Preparing encounters, and starting one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.middleware import HtmxDetails

from encounters import access, copies, play
from encounters.broadcast import changing
from encounters.fights import running_fight
from encounters.forms.lineups import EncounterForm
from encounters.lineups import usual_side
from encounters.models import Encounter, Entrant
from encounters.views.confirming import confirm_deleting
from encounters.views.replies import done, notice
from rules.refused import Refused
from rules.rulings import MOST_FIGHTERS


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, slug: str, encounter: str = "") -> HttpResponse:
    campaign = access.owned(request, slug)
    if encounter:
        subject = get_object_or_404(campaign.encounters, slug=encounter)
        entrants, begun = list(subject.entrants.all()), subject.steps.exists()
    else:
        subject, begun = Encounter(campaign=campaign), False
        party = campaign.characters.filter(npc=False)
        entrants = [Entrant(character=c, side=usual_side(c)) for c in party]
    form = EncounterForm(
        request.POST or None,
        [] if begun else campaign.characters.all(),
        entrants,
        initial={"name": subject.name, "mode": subject.mode, "on_map": subject.on_map},
    )
    form.fields["mode"].disabled = form.fields["on_map"].disabled = begun
    if not form.is_valid():
        context = {"campaign": campaign, "form": form, "title": subject.name, "begun": begun}
        return render(request, "campaigns/encounter.html", context)
    with changing(campaign):
        subject.name, subject.mode = form.cleaned_data["name"], form.cleaned_data["mode"]
        subject.on_map = form.cleaned_data["on_map"]
        subject.save()
        if not begun:
            subject.entrants.all().delete()
            for entrant in form.entrants():
                entrant.encounter = subject
                entrant.save()
    return _start(request, subject) if "start" in request.POST else redirect("gm:campaign", slug)


@require_POST
def start(request: HttpRequest, slug: str, encounter: str) -> HttpResponse:
    subject = get_object_or_404(access.owned(request, slug).encounters, slug=encounter)
    return _start(request, subject)


@require_POST
def fight_now(request: HttpRequest, slug: str) -> HttpResponse:
    """An encounter of the whole party, started at once. The GM adds the rest on the console."""
    with changing(access.owned(request, slug)) as campaign:
        fight = running_fight(campaign)
        name = f"Fight {campaign.encounters.count() + 1}"
        encounter = fight.encounter if fight else campaign.encounters.create(name=name)
        for character in () if fight else campaign.characters.filter(npc=False)[:MOST_FIGHTERS]:
            encounter.entrants.create(character=character, side=usual_side(character))
        return _start(request, encounter)


@require_POST
def copy(request: HttpRequest, slug: str, encounter: str) -> HttpResponse:
    with changing(access.owned(request, slug)) as campaign:
        made = copies.of_encounter(get_object_or_404(campaign.encounters, slug=encounter))
    return redirect("gm:encounter", slug, made.slug)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, slug: str, encounter: str) -> HttpResponse:
    campaign = access.owned(request, slug)
    subject = get_object_or_404(campaign.encounters, slug=encounter)
    if request.method != "POST":
        lost = "Its log goes with it. If it is still running, no wounds or points carry over."
        return confirm_deleting(request, campaign, subject.name, lost)
    with changing(campaign):
        subject.delete()
    return redirect("gm:campaign", slug)


def _start(request: HttpRequest, encounter: Encounter) -> HttpResponse:
    """From the console, which needs no new page, or from a campaign's."""
    on_console = bool(HtmxDetails(request))
    try:
        play.start(encounter)
    except Refused as refusal:
        if on_console:
            return notice(refusal, 422)
        messages.error(request, refusal.sentence)
        return redirect("gm:campaign", encounter.campaign.slug)
    return done() if on_console else redirect("gm:page", encounter.campaign.slug)
