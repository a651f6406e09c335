"""Free rolls, called rolls and the GM's secret ones."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from encounters import access, play
from encounters.access import Role, Visit
from encounters.fights import Fight, Stale
from encounters.forms.rolls import RollForm
from encounters.views.replies import check_fight, command, done, request_key
from rules.refused import Refused


@require_safe
def dialog(request: HttpRequest, role: Role, slug: str) -> HttpResponse:
    visit = access.visit(request, role, slug)
    return _dialog(request, visit, RollForm(None, visit.fight.state, visit.viewer), 200)


@command
def roll(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = RollForm(request.POST, visit.fight.state, visit.viewer)

    def decide(fight: Fight) -> list[play.Intent]:
        check_fight(request, fight)
        name = visit.seat.name if visit.seat else "The GM"
        return [*form.commands(request.POST.get("how", ""), name)]

    if form.is_valid():
        try:
            play.submit(visit.campaign, request_key(request), decide)
            return done()
        except Stale:
            raise
        except Refused as refusal:
            form.add_error(None, refusal.sentence)
    return _dialog(request, visit, form, 422)


def _dialog(request: HttpRequest, visit: Visit, form: RollForm, status: int) -> HttpResponse:
    context = {"form": form, "fight": visit.fight.encounter.slug, "gm": visit.viewer.gm}
    return render(request, "dialogs/roll.html", context, status=status)
