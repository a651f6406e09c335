"""What the types cannot say of an archive's data: that it fits together, and can be shown."""

from collections.abc import Collection, Iterator, Sequence

from django.core.validators import validate_slug

from encounters.access import Role, Visit
from encounters.fights import Fight
from encounters.frontends import FRONTENDS
from encounters.lineups import MOST_COPIES
from encounters.models import Campaign, Entrant, Step
from encounters.regions import drawing_for
from encounters.tables import Table
from rules.catalogue import RULESETS
from rules.log import GM, SCREEN, Viewer
from rules.refused import Refused
from rules.state import Options, Side, State
from rules.supplied import Sheet
from rules.visibility import any_time_for

MOST_BOXES = 500


def check_options(options: Options) -> None:
    if options.ruleset not in RULESETS:
        raise Refused("Its rule set is not one that this server has.")
    if type(options.house) is not type(RULESETS[options.ruleset].house_rules()):
        raise Refused("Its house rules are another rule set’s.")


def check_sheet(sheet: Sheet, ruleset: str) -> None:
    if type(sheet) is not type(FRONTENDS[ruleset].sheet.blank()):
        raise Refused("It holds a sheet of another rule set.")
    if len(sheet.health().boxes) > MOST_BOXES:
        raise Refused(f"It holds a health track of more than {MOST_BOXES} boxes.")
    sheet.meters()


def check_entrant(entrant: Entrant) -> None:
    Side(entrant.side)
    if not 1 <= entrant.count <= MOST_COPIES:
        raise Refused(f"Its count is not from 1 to {MOST_COPIES}.")


def check_state(state: State, ruleset: str, pictures: Collection[str]) -> None:
    check_options(state.options)
    if state.options.ruleset != ruleset:
        raise Refused("It is played by another rule set than the campaign.")
    ids = {fighter.id for fighter in state.fighters}
    if len(ids) < len(state.fighters):
        raise Refused("Two of its fighters have one id.")
    declaration = type(RULESETS[ruleset].no_action())
    for fighter in state.fighters:
        validate_slug(fighter.id)
        check_sheet(fighter.sheet, ruleset)
        if "\0" in fighter.name:  # a name reaches a step's summary, where PostgreSQL refuses this
            raise Refused("A fighter’s name holds a null character.")
        declared = (fighter.previous, fighter.declared and fighter.declared.declaration)
        if any(each and not isinstance(each, declaration) for each in declared):
            raise Refused("It holds a declaration of another rule set.")
    actors = {task.actor for paused in state.paused for task in (paused.task, *paused.stack)}
    if (actors | {state.called}) - ids - {""}:
        raise Refused("It waits for a fighter who is not in it.")
    if state.battlefield and state.battlefield.picture not in ("", *pictures):
        raise Refused("Its battlefield’s picture is missing.")


def check_place(step: Step, steps_before: int) -> None:
    follows = step.number == steps_before + 1 and 1 <= step.origin <= step.number
    if not follows or not (step.parent is None or 1 <= step.parent < step.origin):
        raise Refused("It does not follow from the steps before it.")


def undo_path(steps: Sequence[Step]) -> Iterator[Step]:
    """A fight's latest step, and each that Undo can bring back."""
    number: int | None = len(steps)
    while number:
        yield steps[number - 1]
        number = steps[number - 1].parent


def try_showing(campaign: Campaign, step: Step, *, to_all: bool) -> None:
    """Draw the console as it would be at that step, and the others' views too if `to_all`."""
    state = step.state
    fight = Fight(step.encounter, step, state, {})
    table = Table(campaign, fight, 0, [], 0, [], [], [], [])
    drawing_for(Visit(Role.GM, table, GM))
    if to_all:
        drawing_for(Visit(Role.SCREEN, table, SCREEN))
        for fighter in state.order:
            fight.view(Viewer(fighters=frozenset({fighter.id})))
            any_time_for(state, GM, fighter)
