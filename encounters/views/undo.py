"""Undo: the latest step, or everything back to a line of the log."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from encounters.auth import access
from encounters.auth.access import Role, Visit
from encounters.fights import play
from encounters.fights.current import Fight, Stale
from encounters.fights.log_lines import told_to
from encounters.fights.undo import steps_to_undo
from encounters.models import LogEntry
from encounters.views.replies import command, done, request_key
from rules.errors import Refused
from rules.model.display import Words
from rules.model.log import GM

MOST_LISTED = 100  # of the steps that would be taken back


@command
def undo(request: HttpRequest, visit: Visit) -> HttpResponse:
    key, step = request_key(request), request.POST.get("step", "")
    line = request.POST.get("line", "").replace("\0", "")
    if not line:
        play.undo(visit.campaign, key, step)
        return done()
    row = get_object_or_404(visit.fight.encounter.log, slug=line)
    try:
        play.undo(visit.campaign, key, step, row.step, keep_dice="new-dice" not in request.POST)
    except Stale as refusal:
        # The dialog is drawn again, so that the GM sees what else would go and can press again.
        fight = access.visit(request, visit.role, visit.campaign.slug).fight
        if fight.encounter != row.encounter:
            raise
        return _dialog(request, fight, row, refusal.sentence)
    return done()


@require_safe
def dialog(request: HttpRequest, role: Role, slug: str, line: str) -> HttpResponse:
    fight = access.visit(request, role, slug).fight
    return _dialog(request, fight, get_object_or_404(fight.encounter.log, slug=line))


@require_safe
def rounds(request: HttpRequest, role: Role, slug: str) -> HttpResponse:
    """A button for the first line of each round, which may be far down the log."""
    fight = access.visit(request, role, slug).fight
    rows = fight.encounter.log.filter(undone=False, entry_json__contains=" begins.")
    leads = ((row.slug, told.lead) for row in rows if (told := told_to(row, GM)))
    starts = [
        (slug, lead.text.partition(" begins.")[0])
        for slug, lead in leads
        if isinstance(lead, Words) and lead.role == "round"
    ]
    return render(request, "dialogs/rounds.html", {"starts": starts})


def _dialog(request: HttpRequest, fight: Fight, row: LogEntry, error: str = "") -> HttpResponse:
    context: dict[str, object] = {"line": row.slug, "step": fight.step.slug, "error": error}
    try:
        back = steps_to_undo(fight, row.step)
    except Refused as refusal:
        context["why_not"] = refusal.sentence
    else:
        count, summaries = len(back.undone), back.summaries(MOST_LISTED)
        context |= {"count": count, "summaries": summaries, "more": count - len(summaries)}
        context["round"] = back.state.round if back.state.round != fight.state.round else None
    return render(request, "dialogs/undo.html", context, status=409 if error else 200)
