"""What a Tactical fighter can declare: a list of actions."""

from enum import StrEnum

from rules.model import ruleset_types
from rules.model.base import Data
from rules.model.geometry import Goal
from rules.model.powers import PowerChoice
from rules.tactical.character.equipment import Region
from rules.tactical.character.sheet import Limb


class Do(StrEnum):
    """Every action and manoeuvre. `table.ACTIONS` has a row for each."""

    ATTACK = "attack"
    DODGE = "dodge"
    AIM = "aim"
    DISABLE_LIMB = "disable-limb"
    GRAPPLE = "grapple"
    OVERPOWER = "overpower"
    CONVERT = "convert"
    FEINT = "feint"
    SHOVE = "shove"
    ACQUIRE = "acquire"
    CLEAR_JAM = "clear-jam"
    IMPROVISE = "improvise"
    JURY_RIG = "jury-rig"
    ASSESS = "assess"
    TRIAGE = "triage"
    INVESTIGATE = "investigate"
    NEGOTIATE = "negotiate"
    OTHER = "other"
    MOVE = "move"
    FOLLOW = "follow"
    DRAW = "draw"
    SHEATHE = "sheathe"
    RELOAD = "reload"
    GRAB = "grab"
    STAND = "stand"
    JUMP = "jump"
    SURVEY = "survey"
    RAISE_DEFENSE = "raise-defense"
    LOWER_DEFENSE = "lower-defense"
    SPRINT = "sprint"
    DROP_PRONE = "drop-prone"
    CROUCH = "crouch"
    SPRING_UP = "spring-up"
    DROP = "drop"
    ORDERS = "orders"
    POWER = "power"


EVASIONS = (Do.FEINT, Do.SHOVE)
STRIKES = (Do.ATTACK, Do.DISABLE_LIMB, Do.GRAPPLE)


class Band(StrEnum):
    POINT_BLANK = "point-blank"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


RANGE_PENALTY = {Band.POINT_BLANK: 0, Band.SHORT: 0, Band.MEDIUM: 2, Band.LONG: 4}


class Burst(Data, frozen=True):
    dice: int
    rounds: int
    targets: int


BURSTS = {
    "": Burst(0, 1, 1),
    "short": Burst(1, 3, 1),
    "medium": Burst(2, 10, 3),
    "long": Burst(3, 20, 10),
}

# What an attack can be aimed at: its penalty, and the region whose armour it meets.
AIMED_AT = {
    "torso": (1, Region.TORSO),
    Limb.RIGHT_ARM.value: (2, Region.ARMS),
    Limb.LEFT_ARM.value: (2, Region.ARMS),
    Limb.RIGHT_LEG.value: (2, Region.LEGS),
    Limb.LEFT_LEG.value: (2, Region.LEGS),
    "head": (3, Region.HEAD),
    "hand": (4, Region.HANDS),
    "heart": (4, Region.TORSO),
    "eye": (5, Region.HEAD),
}
MOST_CONCEALMENT = 3


class Action(Data, frozen=True):
    """One action. `how` is its one variant: the weapon, the kind of jump, a follower's place."""

    do: Do
    target: str = ""
    how: str = ""
    times: int = 1  # the Movements given to a Move or a Follow
    goal: Goal = Goal()
    yards: int = 0  # with no battlefield: how far a Move goes if not all the way, or a Follow's gap
    text: str = ""
    traits: tuple[str, ...] = ()
    resist: tuple[str, ...] = ()
    willpower: bool = False
    specialty: bool = False

    # An attack's own.
    part: str = ""
    band: Band = Band.SHORT
    concealment: int = 0
    burst: str = ""
    also: tuple[str, ...] = ()
    all_out: bool = False
    band_for: str = ""  # in a draft whose target has just changed: whom `band` was chosen for

    no_gap: bool = False  # a Follow's gap was typed as 0; without this, 0 keeps the carried gap
    use: PowerChoice | None = None  # the power that it is, or that goes with its attack


class Declaration(
    Data, ruleset_types.Declaration, frozen=True, tag="tactical", rename={"actions": "steps"}
):
    actions: tuple[Action, ...] = ()

    @property
    def willpower_points(self) -> int:
        return sum(action.willpower for action in self.actions)

    def targets(self) -> frozenset[str]:
        return frozenset([t for action in self.actions for t in (action.target, *action.also) if t])
