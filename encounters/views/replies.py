"""How a command is answered. Success says nothing: the socket brings the change to everybody."""

import re
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from encounters import access, play
from encounters.access import Role, Visit
from encounters.fights import Fight, Stale
from encounters.keys import new_secret
from encounters.regions import drawing_for
from encounters.rendering import changes, draw
from rules.refused import Refused
from rules.shapes import Blank

P = ParamSpec("P")


def request_key(request: HttpRequest) -> str:
    """The browser's name for this command, by which a retry is known."""
    key = request.headers.get("X-Request-Key", "")
    return key if re.fullmatch(r"[\w-]{8,64}", key, re.ASCII) else new_secret()


def done() -> HttpResponse:
    return trigger_client_event(HttpResponse(status=204), "done")


def command(
    view: Callable[Concatenate[HttpRequest, Visit, P], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Admit the visitor to a POST, and turn a refusal into a sentence on their page."""

    @wraps(view)
    def admitted(
        request: HttpRequest, role: Role, slug: str, *args: P.args, **kwargs: P.kwargs
    ) -> HttpResponse:
        visit = access.visit(request, role, slug)
        try:
            return view(request, visit, *args, **kwargs)
        except Stale as refusal:
            fresh = changes(drawing_for(access.visit(request, role, slug)), {})
            return notice(refusal, 409, "".join(fresh))
        except Refused as refusal:
            return notice(refusal, 422)

    return require_POST(admitted)


def check_fight(request: HttpRequest, fight: Fight) -> None:
    if request.POST.get("fight") != fight.encounter.slug or not fight.running:
        raise Stale("That fight is no longer running, so nothing changed.")


def typed_in(request: HttpRequest, blanks: Iterable[Blank]) -> dict[str, str]:
    return {blank.key: request.POST.get(blank.key, "") for blank in blanks}


def answered(
    request: HttpRequest, visit: Visit, decide: Callable[[Fight], play.Intent]
) -> HttpResponse:
    """Submit a choice. For a bad blank only its sentence is sent, so whatever was typed stays."""
    try:
        play.submit(visit.campaign, request_key(request), decide)
    except Refused as refusal:
        if not refusal.field:
            raise
        place = f"error-{request.POST.get('token', '')}-{refusal.field}"
        context = {"id": place, "sentence": refusal.sentence}
        return render(request, "forms/blank_error.html", context, status=422)
    return done()


def notice(refusal: Refused, status: int, regions: str = "") -> HttpResponse:
    sentence = draw("regions/notice.jinja", refusal.sentence)
    return HttpResponse(f"{sentence}{regions}", status=status)
