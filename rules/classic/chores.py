"""The actions with no roll, each of which takes the turn. Adding one is adding a row."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from rules import battlefield, declarations, telling
from rules.classic import arms, body, holds, movement
from rules.classic.actions import Action, Move
from rules.classic.equipment import Style
from rules.classic.ledger import pose, sheet_of, stance_of
from rules.classic.modifiers import Cover
from rules.classic.sheet import Kind, Sheet
from rules.geometry import Goal
from rules.referee import Referee
from rules.state import Fighter, State

Wording = Callable[[State, Fighter, Action], str]


@dataclass(frozen=True)
class Chore:
    """`offered` gives the actions that a sheet starts from; by default, the one bare action.

    A `rare` one is left out of the form's list while it is closed.
    """

    label: str
    words: Wording
    effect: Callable[[Referee, Fighter, Action], None]
    closed: Wording
    offered: Callable[[Sheet], list[Action]] | None = None
    rare: bool = False
    once: bool = False  # it cannot be an extra action


def do(referee: Referee, fighter_id: str, action: Action) -> None:
    chore, fighter = CHORES[action.move], referee[fighter_id]
    if action.move not in movement.PACES:
        words = chore.words(referee.state, fighter, action)
        declarations.display(referee, fighter_id, words)
        referee.tell(telling.about(fighter, f"{fighter.name} {words}."))
    chore.effect(referee, fighter, action)


def _always(words: str) -> Wording:
    return lambda *_: words


def _pace(pace: Move) -> Chore:
    def words(state: State, fighter: Fighter, action: Action) -> str:
        return f"{pace}s{battlefield.heading(state, action.goal or Goal())}"

    def effect(referee: Referee, fighter: Fighter, action: Action) -> None:
        yards = movement.speed(sheet_of(fighter), pace)
        movement.go(referee, fighter.id, f"{pace}s", action.goal or Goal(), yards)

    return Chore(pace.capitalize(), words, effect, lambda state, f, _: movement.rooted(state, f))


def _aim(referee: Referee, fighter: Fighter, action: Action) -> None:
    stance = stance_of(fighter)
    so_far = stance.aim if stance.aiming_at == action.target else 0
    dice = min(so_far + 1, sheet_of(fighter).rating("perception"))
    pose(referee, fighter.id, aiming_at=action.target, aim=dice)


def _cannot_aim(state: State, fighter: Fighter, action: Action) -> str:
    sheet = sheet_of(fighter)
    if not any(weapon.ranged for weapon in arms.in_hand(sheet)):
        return "Aiming needs a ranged weapon in hand."
    return "" if sheet.rating("perception") else "Aiming needs a dot of Perception."


def _reloads(state: State, fighter: Fighter, action: Action) -> str:
    thrown = arms.weapons(sheet_of(fighter))[action.weapon].style is Style.THROWN
    return f"{'retrieves' if thrown else 'reloads'} the {action.weapon.lower()}"


def _reload(referee: Referee, fighter: Fighter, action: Action) -> None:
    sheet = sheet_of(fighter)
    weapon = arms.weapons(sheet)[action.weapon]
    referee.update(fighter.id, sheet=sheet.with_weapon(weapon.holding(weapon.clip)))


def _cannot_reload(state: State, fighter: Fighter, action: Action) -> str:
    sheet = sheet_of(fighter)
    weapon = arms.weapons(sheet)[action.weapon]
    return arms.out_of_hand(sheet, weapon) or "It is full." * (weapon.rounds == weapon.clip)


def _takes_cover(state: State, fighter: Fighter, action: Action) -> str:
    return {
        Cover.NONE: "leaves cover",
        Cover.WALL: "takes cover behind a wall",
        Cover.HEAD: "takes cover, with only the head showing",
    }[action.cover]


CHORES = {
    Move.KEEP_HOLD: Chore(
        "Keep the hold",
        _always("keeps the hold"),
        lambda *_: None,
        lambda state, f, _: "" if holds.held_by(state, f) else f"{f.name} is holding nobody.",
        rare=True,
    ),
    Move.STAND: Chore(
        "Stand up",
        _always("stands up"),
        lambda referee, f, _: pose(referee, f.id, prone=False),
        lambda state, f, _: "" if stance_of(f).prone else f"{f.name} is not prone.",
        rare=True,
    ),
    Move.PICK_UP: Chore(
        "Pick up weapon",
        _always("picks up a weapon"),
        lambda referee, f, _: _pick_up(referee, f),
        lambda state, f, _: "" if sheet_of(f).dropped else f"{f.name} has dropped nothing.",
        rare=True,
    ),
    Move.RELOAD: Chore(
        "Reload",
        _reloads,
        _reload,
        _cannot_reload,
        lambda sheet: [Action(Move.RELOAD, weapon=w.name) for w in sheet.weapons if w.counted],
    ),
    Move.AIM: Chore(
        "Aim",
        lambda state, _, action: f"aims at {state[action.target].name}",
        _aim,
        _cannot_aim,
        lambda sheet: [Action(Move.AIM)] * any(weapon.ranged for weapon in sheet.weapons),
        once=True,
    ),
    **{pace: _pace(pace) for pace in movement.PACES},
    Move.COVER: Chore(
        "Take cover",
        _takes_cover,
        lambda referee, f, action: pose(referee, f.id, cover=action.cover),
        _always(""),
    ),
    Move.DROP: Chore(
        "Drop prone",
        _always("drops prone"),
        lambda referee, f, _: pose(referee, f.id, prone=True),
        lambda state, f, _: f"{f.name} is prone already." * stance_of(f).prone,
        rare=True,
    ),
    Move.HEAL: Chore(
        "Heal with blood",
        _always("pauses to recover"),  # others read this, and must not learn of the blood
        lambda referee, f, action: body.mend(referee, f.id, action.levels),
        lambda state, f, _: "" if body.mendable(sheet_of(f)) else "No bashing or lethal to heal.",
        lambda sheet: [Action(Move.HEAL)] * (sheet.kind is Kind.VAMPIRE),
        once=True,
    ),
}


def _pick_up(referee: Referee, fighter: Fighter) -> None:
    sheet = sheet_of(fighter)
    referee.update(fighter.id, sheet=replace(sheet, dropped=sheet.dropped[1:]))
