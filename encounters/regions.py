"""What the console, a seat and the screen are each made of."""

from urllib.parse import urlsplit

from django.conf import settings

from encounters import desks
from encounters.access import Role, Visit
from encounters.fights import Fight
from encounters.maps import map_of
from encounters.models import Character
from encounters.rendering import Drawing, Stack
from rules.data import Data
from rules.log import Told
from rules.prompts import Kind
from rules.shapes import Health, Meter
from rules.state import Mode, Phase
from rules.view import Choice, Clock, Desk, Now, Row, Sealed, View


class Named(Data, frozen=True):
    slug: str
    name: str


class Banner(Data, frozen=True):
    title: str
    clock: Clock | None
    mine: tuple[Row, ...] = ()


class Controls(Data, frozen=True):
    """The GM's. `undo` names the step that Undo would take back."""

    fight: str
    running: bool
    held: bool
    next_mode: Mode
    undo: Named | None
    modes: tuple[Mode, ...] = tuple(Mode)


class Moment(Data, frozen=True):
    now: Now
    choices: tuple[Choice, ...] = ()
    sealed: tuple[Sealed, ...] = ()
    waiting_for: tuple[Desk, ...] = ()  # players for whom the GM can declare
    nudge: bool = False
    story: str = ""  # the slug of a fight that is over
    stalled: bool = False  # every plan that is due is ready, and waits to be told


class Stage(Data, frozen=True):
    cards: tuple[Told, ...]


class Place(Data, frozen=True):
    """A row of the order, and for the GM the token with which to declare for a player."""

    row: Row
    declare: str = ""


class Knock(Data, frozen=True):
    slug: str
    code: str
    seat: str


class Door(Data, frozen=True):
    """What waits for the GM outside the fight."""

    fight: str
    knocks: tuple[Knock, ...]
    outside: tuple[Named, ...]
    prepared: tuple[Named, ...]


class Own(Data, frozen=True):
    slug: str
    name: str
    fighting: bool
    health: Health | None
    meters: tuple[Meter, ...]


class Roster(Data, frozen=True):
    player: str
    own: tuple[Own, ...]
    free: tuple[Named, ...]


def drawing_for(visit: Visit) -> Drawing:
    """Every region of the visitor's page but the log, drawn once a revision."""
    views, path = visit.table.easel.views, visit.path
    if path not in views:
        views[path] = _drawing(visit)
    return views[path]


def _drawing(visit: Visit) -> Drawing:
    fight, gm, draw = visit.table.fight, visit.viewer.gm, visit.table.easel.draw
    view = fight.view(visit.viewer) if fight else None
    rows = view.rows if view else ()
    seated = visit.table.seated if gm else ()
    for_players = {d.fighter: d for d in view.desks if d.fighter in seated} if view else {}
    tokens = {fighter: desk.token for fighter, desk in for_players.items()}
    order = (Place(row, tokens.get(row.id, "")) for row in rows)
    banner = Banner(
        fight.encounter.name if fight else visit.campaign.name,
        view.clock if view else None,
        tuple(row for row in rows if row.mine),
    )
    drawing: Drawing = {
        "banner": draw(f"regions/{visit.role}_banner.jinja", banner),
        "now": draw("regions/now.jinja", _moment(visit, view, for_players), gm=gm),
        "stage": draw("regions/stage.jinja", Stage(view.cards if view else ())),
        "order": Stack(
            "order", {f"row-{p.row.id}": draw("regions/row.jinja", p, gm=gm) for p in order}
        ),
    }
    scene = (
        map_of(view.scene, fight.encounter.slug, whole=gm)
        if fight and view and view.scene
        else None
    )
    drawing["map"] = draw("regions/map.jinja", scene, gm=gm)
    if visit.role is not Role.SCREEN:
        drawing["desks"] = _desks(visit, view, for_players)
    if visit.role is Role.GM:
        drawing["controls"] = draw("regions/controls.jinja", _controls(fight) if fight else None)
        drawing["door"] = draw("regions/door.jinja", _door(visit))
        drawing["all"] = draw("regions/all.jinja", _all_at_once(view, for_players))
    if visit.role is Role.SCREEN:
        campaign = visit.campaign
        welcome = Named(campaign.join_code, urlsplit(settings.PUBLIC_URL).netloc)
        drawing["welcome"] = draw(
            "regions/welcome.jinja", welcome if campaign.joining_open else None
        )
    if visit.role is Role.SEAT:
        drawing["roster"] = draw("regions/roster.jinja", _roster(visit))
    return drawing


def _moment(visit: Visit, view: View | None, for_players: dict[str, Desk]) -> Moment:
    if view is None:
        hint = (
            "Start one with the buttons beside this."
            if visit.viewer.gm
            else "This page follows as soon as one starts."
        )
        return Moment(Now("No fight yet", hint))
    ready = {row.id for row in view.rows if row.status == "ready"}
    due = [desk for desk in view.desks if desk.due]
    asked = any(choice.kind is Kind.QUESTION and choice.due for choice in view.choices)
    slow = (row.id for row in view.rows if row.status in ("deciding", "next"))
    over = view.clock.phase is Phase.OVER and visit.role is not Role.SCREEN
    return Moment(
        view.now,
        view.choices,
        () if visit.viewer.gm else view.sealed,
        tuple(d for d in due if d.fighter in for_players and d.fighter not in ready),
        nudge=visit.viewer.gm and not visit.table.seated.isdisjoint(slow),
        story=visit.fight.encounter.slug if over else "",
        stalled=visit.viewer.gm
        and bool(due)
        and not asked
        and all(d.fighter in ready for d in due),
    )


def _desks(visit: Visit, view: View | None, skip: dict[str, Desk]) -> Stack:
    fight, gm, draw = visit.table.fight, visit.viewer.gm, visit.table.easel.draw
    if fight is None or view is None:
        return Stack("desks", {})
    forms = (
        desks.form_for(
            fight.state,
            desk,
            desks.first_draft(fight.state, desk),
            gm=gm,
            brief=gm and not desk.due,
        )
        for desk in desks.one_for_each_group(d for d in view.desks if d.fighter not in skip)
    )
    items = {f"desk-{form.desk.token}": draw("regions/desk.jinja", form, gm=gm) for form in forms}
    return Stack("desks", items)


def _all_at_once(view: View | None, skip: dict[str, Desk]) -> Named | None:
    """The button that declares for all of the GM's fighters: a token, and its label."""
    waiting = (d for d in view.desks if d.fighter not in skip) if view else ()
    desk = next(filter(desks.lacks_a_plan, waiting), None)
    if view is None or desk is None:
        return None
    return Named(
        desk.token, "All repeat last round" if view.clock.round > 1 else "All do the usual"
    )


def _controls(fight: Fight) -> Controls:
    step, state = fight.step, fight.state
    undo = None if step.parent is None else Named(step.slug, step.summary)
    return Controls(fight.encounter.slug, fight.running, state.held, state.next_mode, undo)


def _door(visit: Visit) -> Door:
    table, fight = visit.table, visit.table.fight
    seats = {seat.pk: seat.name for seat in table.seats}
    running = fight if fight and fight.running else None
    outside = [
        c for c in table.characters if running and c.seat_id and not running.state.find(c.slug)
    ]
    return Door(
        running.encounter.slug if running else "",
        tuple(Knock(c.slug, str(c), seats[c.seat_id]) for c in table.claims if c.seat_id in seats),
        tuple(Named(character.slug, character.name) for character in outside),
        tuple(Named(encounter.slug, encounter.name) for encounter in table.prepared),
    )


def _roster(visit: Visit) -> Roster:
    assert visit.seat is not None
    free = (c for c in visit.table.characters if not c.npc and c.seat_id is None)
    return Roster(
        visit.seat.name,
        tuple(_own(visit.table.fight, c) for c in visit.table.characters_of(visit.seat)),
        tuple(Named(character.slug, character.name) for character in free),
    )


def _own(fight: Fight | None, character: Character) -> Own:
    if fight and fight.holds(character.slug):
        return Own(character.slug, character.name, True, None, ())
    sheet = character.sheet
    return Own(character.slug, character.name, False, sheet.health(), sheet.meters())
