"""The declaration form around a rule set's own part of it."""

from collections.abc import Hashable, Iterable

from msgspec.structs import replace

from encounters.frontends import FRONTENDS, Frontend
from rules.data import Data
from rules.plans import AskIf
from rules.refused import Refused
from rules.state import Mode, State
from rules.supplied import Declaration
from rules.view import Desk

LONGEST_NOTE = 200


class Draft(Data, frozen=True):
    """A declaration as it is being written."""

    declaration: Declaration
    note: str
    ask_if: AskIf


class DeskForm(Data, frozen=True):
    desk: Desk
    template: str
    body: Hashable
    note: str
    ask_if: AskIf | None  # None where nobody can see a declaration in time to mind it
    can_repeat: bool
    error: str
    note_error: str


def frontend_of(state: State) -> Frontend:
    return FRONTENDS[state.options.ruleset]


def lacks_a_plan(desk: Desk) -> bool:
    return desk.plan is None or bool(desk.objection)


def one_for_each_group(every: Iterable[Desk]) -> list[Desk]:
    """A group's desk is that of whichever member is due, or else of the first to declare."""
    groups: dict[str, list[Desk]] = {}
    for desk in every:
        groups.setdefault(desk.group or desk.fighter, []).append(desk)
    return [_speaker(members) for members in groups.values()]


def _speaker(members: list[Desk]) -> Desk:
    desk = max(members, key=lambda member: (member.due, lacks_a_plan(member)))
    if len(members) == 1:
        return desk
    return replace(desk, name=f"{desk.name.rpartition(' ')[0]} ×{len(members)}")


def first_draft(state: State, desk: Desk) -> Draft:
    """The ready plan, if the viewer may see one; or else something legal to start from."""
    fighter = state[desk.fighter]
    if plan := desk.plan:
        return Draft(plan.declaration, plan.note, plan.ask_if)
    opening = frontend_of(state).declarations.opening(state, fighter)
    return Draft(opening, "", AskIf.NEVER if fighter.npc else AskIf.ME)


def form_for(
    state: State,
    desk: Desk,
    draft: Draft,
    refusal: Refused | None = None,
    *,
    gm: bool,
    brief: bool = False,
) -> DeskForm:
    editor, fighter = frontend_of(state).declarations, state[desk.fighter]
    field = refusal.field if refusal else None
    return DeskForm(
        desk,
        editor.template,
        editor.shape(state, fighter, draft.declaration, refusal, gm=gm, brief=brief),
        draft.note,
        draft.ask_if if desk.early and state.mode is Mode.DECLARE_UP else None,
        can_repeat=fighter.previous is not None,
        error=refusal.sentence if refusal and not field else "",
        note_error=refusal.sentence if refusal and field == "note" else "",
    )
