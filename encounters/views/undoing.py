"""Undo: the latest step, or everything back to a line of the log."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from encounters import access, play
from encounters.access import Role, Visit
from encounters.undoing import retreat
from encounters.views.replies import command, done, request_key
from rules.refused import Refused


@command
def undo(request: HttpRequest, visit: Visit) -> HttpResponse:
    through = None
    if line := request.POST.get("line", ""):
        through = get_object_or_404(visit.fight.encounter.log, slug=line.replace("\0", "")).step
    keep_dice = through is not None and "new-dice" not in request.POST
    step = request.POST.get("step", "")
    play.undo(visit.campaign, request_key(request), step, through, keep_dice=keep_dice)
    return done()


@require_safe
def dialog(request: HttpRequest, role: Role, slug: str, line: str) -> HttpResponse:
    fight = access.visit(request, role, slug).fight
    row = get_object_or_404(fight.encounter.log, slug=line)
    try:
        summaries = [step.summary for step in retreat(fight, row.step).undone]
    except Refused:
        summaries = []
    context = {"summaries": summaries, "line": row.slug, "step": fight.step.slug}
    return render(request, "dialogs/undo.html", context)
