"""The GM's rulings, and the one that a player can make."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from encounters import access, play
from encounters.access import Role, Visit
from encounters.fights import Fight, Stale
from encounters.forms.rulings import FIGHTER_FORMS, TABLE_RULINGS, FighterForm
from encounters.frontends import FRONTENDS
from encounters.templating import fingerprint
from encounters.views.replies import answered, check_fight, command, done, request_key, typed_in
from rules.commands import Command, DoNow, SetSheet
from rules.refused import Refused
from rules.rulings import present
from rules.state import Fighter
from rules.visibility import any_time_for


@require_safe
def fighter(request: HttpRequest, role: Role, slug: str, fighter_id: str) -> HttpResponse:
    visit = access.visit(request, role, slug)
    fight, subject = _subject(visit, fighter_id)
    forms = [
        form(None, fight.state, subject) for form in _forms_open_to(visit, fight, subject).values()
    ]
    context = {
        "name": subject.name,
        "forms": forms,
        "gm": visit.viewer.gm,
        "fighter_id": subject.id,
        "choices": any_time_for(fight.state, visit.viewer, subject) if forms else (),
        "post_to": f"fighter/{subject.id}/now",
        "fight": fight.encounter.slug,
    }
    return render(request, "dialogs/fighter.html", context)


@command
def do_now(request: HttpRequest, visit: Visit, fighter_id: str) -> HttpResponse:
    _subject(visit, fighter_id)
    choice = request.POST.get("choice", "")

    def decide(fight: Fight) -> DoNow:
        check_fight(request, fight)
        for offered in any_time_for(fight.state, visit.viewer, present(fight.state, fighter_id)):
            if any(option.key == choice for option in offered.options):
                if offered.barred:
                    raise Refused(offered.barred)
                return DoNow(fighter_id, choice, typed_in(request, offered.blanks))
        raise Refused("That cannot be done now.")

    return answered(request, visit, decide)


@command
def rule_on_fighter(request: HttpRequest, visit: Visit, fighter_id: str, key: str) -> HttpResponse:
    if key not in FIGHTER_FORMS or not (visit.viewer.gm or FIGHTER_FORMS[key].for_players):
        raise Http404
    fight, subject = _subject(visit, fighter_id)
    form = FIGHTER_FORMS[key](request.POST, fight.state, subject)
    if form.is_valid():
        try:
            return _rule(request, visit, form.command())
        except Stale:
            raise
        except Refused as refusal:
            form.add_error(None, refusal.sentence)
    context = {"form": form, "fight": request.POST.get("fight")}
    return render(request, "forms/ruling.html", context, status=422)


@command
def rule_on_table(request: HttpRequest, visit: Visit) -> HttpResponse:
    ruling = TABLE_RULINGS.get(request.POST.get("ruling", ""))
    if ruling is None:
        raise Refused("That is not one of the choices.")
    return _rule(request, visit, ruling)


@require_http_methods(["GET", "HEAD", "POST"])
def sheet(request: HttpRequest, role: Role, slug: str, fighter_id: str) -> HttpResponse:
    """The sheet editor, on the copy that a fighter brought to this fight."""
    visit = access.visit(request, role, slug)
    fight, subject = _subject(visit, fighter_id)
    editor = FRONTENDS[fight.state.options.ruleset].sheet
    opened = request.POST.get("version") or fingerprint(subject.sheet)
    if request.method != "POST":
        form = editor.showing(subject.name, subject.sheet)
    elif press := request.POST.get("press"):
        form = editor.pressed(request.POST, press)
    elif (form := editor(request.POST)).is_valid():
        # Wounds and points that changed while the editor was open are newer than its own.
        edited = form.sheet()
        if opened != fingerprint(subject.sheet):
            edited = edited.after_fight(subject.sheet)
        try:
            _rule(request, visit, SetSheet(subject.id, edited))
            return redirect(visit.path)
        except Refused as refusal:
            form.add_error(None, refusal.sentence)
    context = {
        "form": form,
        "version": opened,
        "title": f"{subject.name}, for this fight alone",
        "fight": fight.encounter.slug,
        "way_back": visit.path,
        "campaign_name": visit.campaign.name,
    }
    return render(request, "campaigns/character.html", context)


def _rule(request: HttpRequest, visit: Visit, ruling: Command) -> HttpResponse:
    def decide(fight: Fight) -> Command:
        check_fight(request, fight)
        return ruling

    play.submit(visit.campaign, request_key(request), decide)
    return done()


def _subject(visit: Visit, fighter_id: str) -> tuple[Fight, Fighter]:
    fight = visit.table.fight
    subject = fight.state.find(fighter_id) if fight else None
    if fight is None or subject is None or not visit.viewer.controls(fighter_id):
        raise Http404
    return fight, subject


def _forms_open_to(visit: Visit, fight: Fight, subject: Fighter) -> dict[str, type[FighterForm]]:
    return {
        key: form
        for key, form in FIGHTER_FORMS.items()
        if fight.holds(subject.id) and form.applies(fight.state, subject)
        if visit.viewer.gm or form.for_players
    }
