"""The declaration form: opening it, redrawing it as it changes, and sending it."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from encounters import access, desks, play
from encounters.access import Role, Visit
from encounters.desks import LONGEST_NOTE, Draft
from encounters.fights import Fight, Stale
from encounters.rendering import draw
from encounters.views.replies import command, done, request_key
from rules import declarations, plans, prompts
from rules.catalogue import ruleset_of
from rules.commands import Declare
from rules.log import Viewer
from rules.plans import AskIf
from rules.refused import Refused
from rules.view import Desk


class Rejected(Exception):
    """Carries a refused form, drawn as it was typed, out of the transaction."""


@require_safe
def on_behalf(request: HttpRequest, role: Role, slug: str, token: str) -> HttpResponse:
    """The form in a dialog, for a GM who declares for a player."""
    visit = access.visit(request, role, slug)
    form = None
    with suppress(Stale):
        fight = _running(visit)
        desk = _desk(fight, visit.viewer, token)
        form = desks.form_for(fight.state, desk, desks.first_draft(fight.state, desk), gm=True)
    return render(request, "dialogs/declare.html", {"it": form})


@command
def redraw(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The form with its current values, after a press, a change or a push. It stores nothing."""
    try:
        fight = _running(visit)
        desk = _desk(fight, visit.viewer, request.POST.get("token", ""))
    except Stale:
        return HttpResponse(status=204)
    state, fighter = fight.state, fight.state[desk.fighter]
    draft = _read(fight, request.POST)
    editor = desks.frontend_of(state).declarations
    edited = editor.edited(state, fighter, draft.declaration, request.POST.get("press", ""))
    refusal = None
    try:
        ruleset_of(state).check(state, fighter, edited)
    except Refused as doubt:
        # A text box that is still to be filled in is no mistake yet.
        refusal = None if doubt.field.endswith("text") else doubt
    return HttpResponse(_drawn(fight, visit, desk, replace(draft, declaration=edited), refusal))


@command
def declare(request: HttpRequest, visit: Visit) -> HttpResponse:
    """`how` is "repeat", "skip", "withdraw", or nothing for what the form holds."""
    how = request.POST.get("how", "")

    def decide(fight: Fight) -> list[play.Intent]:
        desk = _desk(fight, visit.viewer, request.POST.get("token", ""))
        mates = _group_mates(fight, visit.viewer, desk)
        if how == "withdraw":
            if desk.plan is None:
                raise Stale("There is no plan of yours to take back.")
            return [play.Ready(each.fighter, None) for each in (desk, *mates)]
        state, fighter = fight.state, fight.state[desk.fighter]
        draft = _read(fight, request.POST)
        if how == "repeat":
            repeated = desks.frontend_of(state).declarations.repeated(state, fighter)
            draft = replace(draft, declaration=repeated)
        elif how == "skip":
            draft = replace(draft, declaration=ruleset_of(state).no_action())
        try:
            intents = [_intent(fight, visit.viewer, desk, draft)]
        except Refused as refusal:
            raise Rejected(_drawn(fight, visit, desk, draft, refusal)) from None
        for mate in mates:
            with suppress(Refused):  # one that cannot do the same is asked by itself
                intents.append(_intent(fight, visit.viewer, mate, _fitted(fight, mate, draft)))
        return intents

    try:
        play.submit(visit.campaign, request_key(request), decide)
    except Rejected as rejected:
        return HttpResponse(rejected.args[0], status=422)
    return done()


@command
def repeat_all(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Each of the GM's fighters that has no plan carries on, or failing that does the usual."""

    def decide(fight: Fight) -> list[play.Intent]:
        _desk(fight, visit.viewer, request.POST.get("token", ""))
        seated = visit.table.seated
        open_desks = (d for d in fight.view(visit.viewer).desks if desks.lacks_a_plan(d))
        return [_carry_on(fight, visit.viewer, d) for d in open_desks if d.fighter not in seated]

    play.submit(visit.campaign, request_key(request), decide)
    return done()


def _carry_on(fight: Fight, viewer: Viewer, desk: Desk) -> play.Intent:
    state, fighter = fight.state, fight.state[desk.fighter]
    editor = desks.frontend_of(state).declarations
    with suppress(Refused):
        again = Draft(editor.repeated(state, fighter), "", AskIf.NEVER)
        fitted = _fitted(fight, desk, again)
        newly = fitted.declaration.targets() - again.declaration.targets()
        if all(state[target].side != fighter.side for target in newly):
            return _intent(fight, viewer, desk, fitted)
    return _intent(fight, viewer, desk, Draft(editor.opening(state, fighter), "", AskIf.NEVER))


def _group_mates(fight: Fight, viewer: Viewer, desk: Desk) -> list[Desk]:
    """A defence declared on the spot is one fighter's own."""
    if not desk.group or prompts.invited_to_declare(fight.state, desk.fighter):
        return []
    return [d for d in fight.view(viewer).desks if d.group == desk.group and d != desk]


def _fitted(fight: Fight, desk: Desk, draft: Draft) -> Draft:
    """With this fighter's own pool shared out, and a new target if its own has fallen."""
    state, editor = fight.state, desks.frontend_of(fight.state).declarations
    return replace(
        draft, declaration=editor.edited(state, state[desk.fighter], draft.declaration, "")
    )


def _intent(fight: Fight, viewer: Viewer, desk: Desk, draft: Draft) -> play.Intent:
    state, fighter = fight.state, fight.state[desk.fighter]
    if len(draft.note) > LONGEST_NOTE:
        raise Refused(f"A note holds at most {LONGEST_NOTE} characters.", "note")
    if state.held and not viewer.gm and prompts.invited_to_declare(state, fighter.id):
        raise Refused("The GM is holding play.")
    ruleset_of(state).check(state, fighter, draft.declaration)
    if desk.early:
        known = declarations.threats(state, fighter)
        plan = plans.Plan(draft.declaration, draft.note, draft.ask_if, known, by_gm=viewer.gm)
        return play.Ready(fighter.id, plan)
    return Declare(fighter.id, draft.declaration, draft.note, prompts.may_press_next(state, viewer))


def _running(visit: Visit) -> Fight:
    if visit.table.fight is None:
        raise Stale("No fight is running.")
    return visit.table.fight


def _desk(fight: Fight, viewer: Viewer, token: str) -> Desk:
    for desk in fight.view(viewer).desks:
        if desk.token == token:
            return desk
    raise Stale("That declaration is no longer open, so nothing changed.")


def _read(fight: Fight, data: QueryDict) -> Draft:
    ask_if = next((ask for ask in AskIf if ask == data.get("ask-if")), AskIf.NEVER)
    note = " ".join(data.get("note", "").replace("\0", "").split())
    return Draft(desks.frontend_of(fight.state).declarations.read(data), note, ask_if)


def _drawn(fight: Fight, visit: Visit, desk: Desk, draft: Draft, refusal: Refused | None) -> str:
    form = desks.form_for(fight.state, desk, draft, refusal, gm=visit.viewer.gm)
    return draw("forms/declaration.jinja", form, gm=visit.viewer.gm)
