"""Reading a fight afterwards, or so far: its summary, its whole log, and that as a file."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from encounters import access, chronicle, logbook
from encounters.access import Role, Visit
from encounters.fights import Fight
from encounters.models import Encounter
from encounters.views.downloads import attachment
from rules.state import SECONDS_A_ROUND, Phase
from rules.view import View
from rules.words import listed


@require_safe
def index(request: HttpRequest, role: Role, slug: str) -> HttpResponse:
    visit = access.visit(request, role, slug)
    begun = visit.campaign.encounters.filter(steps__number=1).order_by("-steps__pk")
    context = {"fights": begun, "way_back": visit.path, "title": visit.campaign.name}
    return render(request, "past/index.html", context)


@require_safe
def fight(request: HttpRequest, role: Role, slug: str, encounter: str) -> HttpResponse:
    visit = access.visit(request, role, slug)
    subject, view = _begun(visit, encounter)
    lines = (logbook.line_for(row, visit.viewer, live=False) for row in subject.log.all())
    context = {
        "title": subject.name,
        "summary": _summary(view),
        "rows": view.rows,
        "lines": [line for line in lines if line],
        "way_back": visit.path,
        "campaign_name": visit.campaign.name,
    }
    return render(request, "past/fight.html", context)


@require_safe
def download(request: HttpRequest, role: Role, slug: str, encounter: str) -> HttpResponse:
    visit = access.visit(request, role, slug)
    subject, view = _begun(visit, encounter)
    text = chronicle.markdown(subject.name, _summary(view), subject.log.all(), visit.viewer)
    name = f"{slugify(subject.name) or 'fight'}.md"
    return attachment(text, name, "text/markdown; charset=utf-8")


def _begun(visit: Visit, slug: str) -> tuple[Encounter, View]:
    encounter = get_object_or_404(visit.campaign.encounters, slug=slug, steps__number=1)
    return encounter, Fight.load(encounter).view(visit.viewer)


def _summary(view: View) -> list[str]:
    rounds = view.clock.round
    length = f"{rounds} round{'s' * (rounds != 1)}, {rounds * SECONDS_A_ROUND} seconds"
    standing = listed(row.name for row in view.rows if not row.down)
    down = listed(row.name for row in view.rows if row.down)
    return [
        f"It lasted {length}." if view.clock.phase is Phase.OVER else f"So far: {length}.",
        f"Standing: {standing or 'nobody'}.",
        f"Down: {down or 'nobody'}.",
    ]
