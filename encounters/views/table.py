"""The three views, and the commands that answer a prompt."""

from io import BytesIO

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from encounters import access, logbook, play
from encounters.access import Role, Visit
from encounters.broadcast import notify
from encounters.fights import Fight
from encounters.regions import drawing_for
from encounters.views.invites import join_link
from encounters.views.replies import answered, command, done, request_key, typed_in
from rules import prompts
from rules.commands import Answer
from rules.refused import Refused


@require_safe
@ensure_csrf_cookie
def page(request: HttpRequest, role: Role, slug: str) -> HttpResponse:
    visit = access.visit(request, role, slug)
    context = {
        "regions": drawing_for(visit),
        "log": logbook.listing(logbook.page(visit)),
        "path": visit.path,
        "title": visit.campaign.name,
        "campaign_slug": visit.campaign.slug,
    }
    return render(request, f"views/{role}.html", context)


@require_safe
def older_lines(request: HttpRequest, role: Role, slug: str, line: str) -> HttpResponse:
    visit = access.visit(request, role, slug)
    if visit.table.fight is None:
        raise Http404
    before = get_object_or_404(visit.table.fight.encounter.log, slug=line)
    if before.entry.told_to(visit.viewer) is None:
        raise Http404
    return HttpResponse(logbook.page(visit, before))


@command
def answer(request: HttpRequest, visit: Visit) -> HttpResponse:
    token, choice = request.POST.get("token", ""), request.POST.get("choice", "")

    def decide(fight: Fight) -> Answer:
        prompt = fight.prompt(token, visit.viewer)
        if reason := prompts.barred(fight.state, prompt, visit.viewer):
            raise Refused(reason)
        offered = prompts.options_for(fight.state, prompt, visit.viewer)
        if all(option.key != choice for option in offered):
            raise Refused("That is not one of your choices.")
        return Answer(prompt.key, choice, typed_in(request, prompt.blanks))

    return answered(request, visit, decide)


@command
def go_on(request: HttpRequest, visit: Visit) -> HttpResponse:
    play.submit(visit.campaign, request_key(request), lambda fight: play.GoOn())
    return done()


@command
def nudge(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Ring the seats that play is waiting for."""
    seats = [
        seat.slug
        for seat in visit.table.seats
        if visit.fight.view(access.viewer_at(visit.table, seat)).now.yours
    ]
    notify(visit.campaign.slug, {"type": "nudged", "seats": seats})
    return done()


@require_safe
def join_qr(request: HttpRequest, role: Role, slug: str, code: str) -> HttpResponse:
    campaign = access.visit(request, role, slug).campaign
    if not campaign.joining_open or code != campaign.join_code:
        raise Http404
    picture = BytesIO()
    segno.make_qr(join_link(request, campaign)).save(
        picture, "svg", omitsize=True, light="#fff", border=2
    )
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
