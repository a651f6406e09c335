"""The declaration form around a rule set's own part of it."""

from collections.abc import Container, Iterable

from encounters.fights.current import Fight
from encounters.forms.choices import Detail
from encounters.forms.targets import Chooser
from encounters.rulesets.registry import FRONTENDS, DraftShape, Frontend
from rules.engine.plans import AskIf, flaw
from rules.engine.prompts import invited_to_declare
from rules.errors import Refused
from rules.model.base import Data, replace
from rules.model.log import Viewer
from rules.model.ruleset_types import Declaration
from rules.model.state import Mode, State
from rules.registry import ruleset_of
from rules.view.types import Declarer

LONGEST_NOTE = 200


class Draft(Data, frozen=True):
    """A declaration as it is being written."""

    declaration: Declaration
    note: str
    ask_if: AskIf


class DeclarationForm(Data, frozen=True, cache_hash=True):
    declarer: Declarer
    template: str
    body: DraftShape
    note: str
    ask_if: AskIf
    can_repeat: bool
    hidden: bool
    error: str
    note_error: str
    whole: bool
    unsaved: bool  # it has a ready plan, and shows something else
    offers_to_ask: bool = False  # only of a plan, in the mode where its owner can see declarations


def frontend_of(state: State) -> Frontend:
    return FRONTENDS[state.options.ruleset]


def lacks_a_plan(declarer: Declarer) -> bool:
    return declarer.plan is None or bool(declarer.objection)


def left_to_the_gm(
    fight: Fight, declarers: Iterable[Declarer], seated: Container[str]
) -> list[Declarer]:
    """Those for whom "All repeat" declares. A hidden NPC acts only when the GM says so."""
    return [d for d in declarers if d.fighter not in seated and not fight.state[d.fighter].hidden]


def one_for_each_group(state: State, every: Iterable[Declarer]) -> list[Declarer]:
    """A group's declarer is that of whichever member is due, or else of the first to declare.

    One who is fleeing, say, does not speak for those who are not.
    """
    groups: dict[str, list[Declarer]] = {}
    for declarer in every:
        groups.setdefault(declarer.group or declarer.fighter, []).append(declarer)
    return [_group_declarer(state, members) for members in groups.values()]


def _group_declarer(state: State, members: list[Declarer]) -> Declarer:
    declarer = max(members, key=lambda member: (member.due, lacks_a_plan(member)))
    if len(members) == 1:
        return declarer
    free = next((m for m in members if lacks_a_plan(m) and not m.compelled), None)
    if free and declarer.compelled and not invited_to_declare(state, declarer.fighter):
        declarer = replace(free, due=declarer.due, early=declarer.early)
    return replace(declarer, name=f"{declarer.name.rpartition(' ')[0]} ×{len(members)}")


def first_draft(fight: Fight, declarer: Declarer, viewer: Viewer) -> Draft:
    """The viewer's ready plan, or the one that they took back, or something legal to start from."""
    state, fighter = fight.state, fight.state[declarer.fighter]
    if plan := declarer.plan:
        return Draft(plan.declaration, plan.note, plan.ask_if)
    old = fight.taken_back(fighter.id, viewer)
    if old and not flaw(state, fighter, old):
        return Draft(old.declaration, old.note, old.ask_if)
    usual = ruleset_of(state).usual_declaration(state, fighter)
    if old:
        return Draft(usual, old.note, old.ask_if)
    return Draft(usual, "", AskIf.NEVER if fighter.run_by_gm else AskIf.ME)


def form_for(
    state: State,
    declarer: Declarer,
    draft: Draft,
    refusal: Refused | None = None,
    *,
    gm: bool,
    brief: bool = False,
    whole: bool = False,
) -> DeclarationForm:
    """A `brief` form is one line if it can be. Only a `whole` one has its longer lists."""
    detail = Detail.LINE if brief else Detail.WHOLE if whole else Detail.USUAL
    editor, fighter = frontend_of(state).declarations, state[declarer.fighter]
    field = refusal.field if refusal else None
    form = DeclarationForm(
        declarer,
        editor.template,
        editor.shape(Chooser(state, fighter, gm, detail), draft.declaration, refusal),
        draft.note,
        draft.ask_if,
        can_repeat=fighter.previous is not None,
        hidden=gm and fighter.hidden,
        error=refusal.sentence if refusal and not field else "",
        note_error=refusal.sentence if refusal and field == "note" else "",
        whole=detail is Detail.WHOLE,
        unsaved=_departs_from_its_plan(state, declarer, draft.declaration),
    )
    return headed(form, state, declarer)


def _departs_from_its_plan(state: State, declarer: Declarer, declaration: Declaration) -> bool:
    if declarer.plan is None or declarer.objection or declaration == declarer.plan.declaration:
        return False
    fighter = state[declarer.fighter]
    return declaration != ruleset_of(state).fitted(state, fighter, declarer.plan.declaration)


def headed(form: DeclarationForm, state: State, declarer: Declarer) -> DeclarationForm:
    """The same form, for its declarer as they are now: their turn may have come."""
    asks = declarer.early and state.mode is Mode.DECLARE_UP
    return replace(form, declarer=declarer, offers_to_ask=asks)
