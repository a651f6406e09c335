"""The shape of one row of the action table."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rules.classic.character.sheet import Sheet
from rules.classic.declaration.types import Action, Declaration, Move
from rules.engine.conditions import Purpose
from rules.engine.referee import Referee
from rules.engine.targets import standing_others
from rules.model.base import Data, remembered
from rules.model.display import Option
from rules.model.state import Fighter, State
from rules.powers.prices import Bill

Sentence = Callable[[State, Fighter, Action], str]
Targeting = Callable[[State, Fighter, Action], Sequence[Fighter]]
Play = Callable[[Referee, "Starting"], None]


class Starting(Data, frozen=True, gc=True):
    """A declared action whose moment has come. `index` is its slot in the actor's ledger."""

    actor: Fighter
    index: int
    action: Action
    new_target: bool


@dataclass(frozen=True)
class ActionSetting:
    """A list on the declaration form, from which one of an action's fields is picked."""

    name: str
    label: str
    options: Callable[[Sheet], Iterable[Option]]
    chosen: Callable[[Action], str]
    picked: Callable[[Action, str], Action]  # it raises `ValueError` for a key that is no option


@dataclass(frozen=True)
class ActionSpec:
    """All that the form, the checks, the costs and the turn know about one action."""

    move: Move
    label: str | Callable[[Sheet, Action], str]
    says: str | Sentence  # words to follow the fighter's name
    play: Play | None = None  # a defence has none, since it waits for an attack
    closed: Sentence = lambda *_: ""  # why it cannot be taken, when declared and when played
    check: Callable[[State, Fighter, Action, Declaration], None] = lambda *_: None  # or `Refused`
    cost: Callable[[Sheet, Action], Bill] = lambda *_: ()
    offered: Callable[[Sheet], list[Action]] | None = None  # by default, the one bare action
    aimed: bool | Callable[[Sheet, Action], bool] = False  # it needs a target
    targets: Targeting = lambda state, fighter, _: standing_others(state, fighter)
    in_reach: Targeting | None = None  # those of the targets whom it can get at; by default all
    purpose: Purpose | Callable[[Sheet, Action], Purpose] = Purpose.OTHER
    own_says: Sentence | None = None  # for its owner, where that tells more than `says`
    setting: ActionSetting | None = None
    details: Callable[[Sheet, Action], list[str]] = lambda *_: []  # in brackets after `says`
    remark: Sentence = lambda *_: ""  # a hint on the form
    rare: bool = False  # it is left out of the form's list while it is closed
    whole_turn: bool = False  # it cannot be an extra action

    def actions_for(self, sheet: Sheet) -> tuple[Action, ...]:
        return _actions_for(sheet, self)

    def name(self, sheet: Sheet, action: Action) -> str:
        return self.label if isinstance(self.label, str) else self.label(sheet, action)

    def wording(self, state: State, fighter: Fighter, action: Action, *, own: bool = False) -> str:
        says = self.own_says if own and self.own_says else self.says
        return says if isinstance(says, str) else says(state, fighter, action)

    def needs_target(self, sheet: Sheet, action: Action) -> bool:
        return self.aimed if isinstance(self.aimed, bool) else self.aimed(sheet, action)

    def purpose_of(self, sheet: Sheet, action: Action) -> Purpose:
        return self.purpose if isinstance(self.purpose, Purpose) else self.purpose(sheet, action)


@remembered
def _actions_for(sheet: Sheet, spec: ActionSpec) -> tuple[Action, ...]:
    return tuple(spec.offered(sheet)) if spec.offered else (Action(spec.move),)
