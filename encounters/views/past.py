"""Reading a fight afterwards, or so far: its summary, its log in pages, and that as a file."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.defaultfilters import pluralize
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from encounters.auth import access
from encounters.auth.access import Role, Visit
from encounters.fights import history, markdown, past_log
from encounters.fights.current import Fight
from encounters.fights.log_lines import told_to
from encounters.models import Damaged, Encounter, LogEntry
from encounters.ui import log, remarks
from encounters.ui.order import places_of
from encounters.views.downloads import attachment
from rules.errors import Refused
from rules.model.state import SECONDS_A_ROUND, Phase
from rules.text import counted, listed
from rules.view.types import Row, View

MOST_SUMMED_UP = 25  # in the list, the newest; each takes reading its last step
MOST_FACES = 8


@require_safe
def index(request: HttpRequest, role: Role, slug: str) -> HttpResponse:
    visit = access.visit(request, role, slug)
    begun = visit.campaign.encounters.filter(interlude=False, steps__number=1)
    fights = [
        (each, *(_at_a_glance(visit, each) if place < MOST_SUMMED_UP else ([], "")))
        for place, each in enumerate(begun.order_by("-steps__pk"))
    ]
    context = {"fights": fights, "way_back": visit.path, "title": visit.campaign.name}
    return render(request, "past/index.html", context)


@require_safe
def fight(request: HttpRequest, role: Role, slug: str, encounter: str) -> HttpResponse:
    visit = access.visit(request, role, slug)
    subject, view, summary = _begun(visit, encounter)
    page = _page_asked_for(request, visit, subject)
    context = {
        "title": subject.name,
        "started": subject.started,
        "summary": summary,
        "rows": view.rows if view else (),
        "lines": [log.line_for(row, visit.viewer, live=False) for row in page.lines],
        "rounds": _rounds_on(page, subject),
        "earlier": page.lines[0].slug if page.has_earlier and page.lines else "",
        "later": page.lines[-1].slug if page.has_later else "",
        "way_back": visit.path,
        "campaign_name": visit.campaign.name,
    }
    return render(request, "past/fight.html", context)


@require_safe
def download(request: HttpRequest, role: Role, slug: str, encounter: str) -> HttpResponse:
    visit = access.visit(request, role, slug)
    subject, view, summary = _begun(visit, encounter)
    running = view is not None and view.clock.phase is not Phase.OVER
    rows = remarks.among(past_log.readable(subject, visit.viewer), visit, to_the_end=running)
    text = markdown.markdown(subject.name, summary, rows, visit.viewer)
    name = f"{slugify(subject.name) or 'fight'}.md"
    return attachment(text, name, "text/markdown; charset=utf-8")


def _page_asked_for(request: HttpRequest, visit: Visit, encounter: Encounter) -> past_log.Page:
    """A page is named by the line next to it, so that it stays put while the fight goes on."""

    def line(slug: str) -> LogEntry:
        found = encounter.log.filter(slug=slug).first()
        if found is None or told_to(found, visit.viewer) is None:
            raise Http404
        return found

    after, before = request.GET.get("after"), request.GET.get("before")
    if before:
        return past_log.page_before(
            encounter, visit.viewer, None if before == "end" else line(before)
        )
    return past_log.page_after(encounter, visit.viewer, line(after) if after else None)


def _rounds_on(page: past_log.Page, encounter: Encounter) -> str:
    """Such as "Rounds 5 to 9". A damaged step does not say which round it is in."""
    ends = page.lines[:1] + page.lines[-1:]
    steps = encounter.steps.filter(number__in=[row.step for row in ends])
    states = filter(None, map(history.readable_state, steps))
    rounds = sorted({str(max(state.round, 1)) for state in states}, key=int)
    return f"Round{pluralize(rounds)} {' to '.join(rounds)}" if rounds else ""


def _at_a_glance(visit: Visit, encounter: Encounter) -> tuple[list[Row], str]:
    """Who fought, with one face for a group, and how it went."""
    try:
        view = Fight.load(encounter).view(visit.viewer)
    except Refused as refusal:
        return [], refusal.sentence
    over = view.clock.phase is Phase.OVER
    length = counted(view.clock.round, "round") if over else "Running now"
    down = sum(row.down for row in view.rows)
    faces = [place.rows[0] for place in places_of(view.rows)[:MOST_FACES]]
    return faces, f"{length} · {down} of {len(view.rows)} down" if down else length


def _begun(visit: Visit, slug: str) -> tuple[Encounter, View | None, list[str]]:
    """A fight that has started, its view unless no step can be read, and its summary."""
    fights = visit.campaign.encounters.filter(interlude=False)
    encounter = get_object_or_404(fights, slug=slug, steps__number=1)
    try:
        stored = Fight.load(encounter)
    except Damaged as damage:
        return encounter, None, [damage.sentence]
    view = stored.view(visit.viewer)
    warning = ["Its latest step is damaged, so this is as of the last sound one."]
    return encounter, view, warning + _summary(view) if stored.damage else _summary(view)


def _summary(view: View) -> list[str]:
    rounds = view.clock.round
    length = f"{rounds} round{pluralize(rounds)}, {rounds * SECONDS_A_ROUND} seconds"
    standing = listed(row.name for row in view.rows if not row.down)
    down = listed(row.name for row in view.rows if row.down)
    return [
        f"It lasted {length}." if view.clock.phase is Phase.OVER else f"So far: {length}.",
        f"Standing: {standing or 'nobody'}.",
        f"Down: {down or 'nobody'}.",
    ]
