"""Everything that can be done to a fight. A command answers a prompt or names its target."""

from typing import Literal

from rules.model.base import Data
from rules.model.conditions import Condition
from rules.model.geometry import Point
from rules.model.pools import FreeRoll
from rules.model.portrait import Portrait
from rules.model.ruleset_types import Declaration, Sheet
from rules.model.state import Adjustment, Battlefield, Fighter, Mode, Options, Side
from rules.model.temperament import Temperament
from rules.model.wounds import Harm, Wounds

THE_GM = "The GM"  # who makes a ruling, as the log says it, unless it is `by` a player


class Answer(Data, frozen=True, tag="answer"):
    """One of a prompt's options, with the blanks that it needs."""

    prompt: str
    choice: str
    values: dict[str, str] = {}


class Declare(Data, frozen=True, tag="declare"):
    """Commit a declaration. If it is already the fighter's turn, `and_act` also presses Next."""

    fighter: str
    declaration: Declaration
    note: str = ""
    and_act: bool = False


class DoNow(Data, frozen=True, tag="do-now"):
    """One of the things that a rule set lets be done with a fighter at any time."""

    fighter: str
    choice: str
    values: dict[str, str] = {}


class RollFreely(Data, frozen=True, tag="roll"):
    """A roll outside any action. With no fighter it has no traits, and is logged under `name`."""

    wanted: FreeRoll
    fighter: str = ""
    name: str = THE_GM
    secret: bool = False


class CallForRoll(Data, frozen=True, tag="call-for-roll"):
    wanted: FreeRoll
    fighters: tuple[str, ...]


class Join(Data, frozen=True, gc=True, tag="join"):
    """Add fighters. Once the fight has begun, they act from the next round unless `now`."""

    fighters: tuple[Fighter, ...]
    now: bool = False


class Remove(Data, frozen=True, tag="remove"):
    fighter: str
    fled: bool = False


class SetInitiative(Data, frozen=True, tag="initiative"):
    fighter: str
    total: int


class Place(Data, frozen=True, tag="place"):
    fighter: str
    at: Point


class SetWounds(Data, frozen=True, tag="wounds"):
    fighter: str
    wounds: Wounds
    by: str = THE_GM


class SetSecondTrack(Data, frozen=True, tag="second-track"):
    fighter: str
    wounds: Wounds
    by: str = THE_GM


class Reorder(Data, frozen=True, tag="reorder"):
    """Take another fighter's initiative, to go just before or `after` them."""

    fighter: str
    other: str
    after: bool = False


class Reopen(Data, frozen=True, tag="reopen"):
    fighter: str


class Hurt(Data, frozen=True, tag="hurt"):
    """Deal damage by a ruling or, with no `harm`, heal."""

    fighter: str
    levels: int
    harm: Harm | None


class SetSheet(Data, frozen=True, gc=True, tag="sheet"):
    """Replace a fighter's sheet for this fight. The saved character does not change."""

    fighter: str
    sheet: Sheet


class SetPoints(Data, frozen=True, tag="points"):
    fighter: str
    points: dict[str, int]
    by: str = THE_GM


class Adjust(Data, frozen=True, tag="adjust"):
    fighter: str
    adjustment: Adjustment


class SetStealth(Data, frozen=True, tag="stealth"):
    fighter: str
    hidden: bool
    stays_hidden: bool = False
    grants_defence: bool = False


class SetFooting(Data, frozen=True, tag="footing"):
    fighter: str
    side: Side
    surprised: bool = False
    alone: bool = False  # leaves any group


class SetStanding(Data, frozen=True, tag="standing"):
    """Set a fighter's standing answers. It is the one ruling that their own player can make."""

    fighter: str
    asks: bool = True
    away: bool = False
    real_dice: bool = False


class SetLent(Data, frozen=True, tag="lent"):
    """Say that an NPC is now played from a seat, or is the GM's again."""

    fighter: str
    lent: bool


class AddCondition(Data, frozen=True, tag="condition"):
    fighter: str
    condition: Condition
    by: str = THE_GM


class ClearCondition(Data, frozen=True, tag="clear-condition"):
    fighter: str
    name: str
    place: int | None = None  # among the fighter's conditions, to tell namesakes apart
    by: str = THE_GM


class SetBrought(Data, frozen=True, tag="brought"):
    """The conditions of a character who is sitting this fight out, or has left it."""

    character: str
    name: str
    conditions: tuple[Condition, ...]


class SetMode(Data, frozen=True, tag="mode"):
    mode: Mode


class SetOptions(Data, frozen=True, tag="options"):
    options: Options


class SetBattlefield(Data, frozen=True, tag="battlefield"):
    battlefield: Battlefield | None


class SetPortrait(Data, frozen=True, tag="portrait"):
    """For one fighter, or for the copies of one NPC."""

    fighters: tuple[str, ...]
    portrait: Portrait


class PassTime(Data, frozen=True, tag="time"):
    """These fighters rest. The `helped` take up whatever their rule set offers them."""

    minutes: int
    fighters: tuple[str, ...]
    helped: tuple[str, ...] = ()


class Restock(Data, frozen=True, tag="restock"):
    """Reload these fighters' weapons, or refill their pools."""

    what: Literal["reload", "refill"]
    fighters: tuple[str, ...]
    by: str = THE_GM


class Hold(Data, frozen=True, tag="hold"):
    held: bool


class End(Data, frozen=True, tag="end"):
    pass


class SetTemperament(Data, frozen=True, tag="temperament"):
    """Hand fighters to the autopilot or, with no temperament, take them back."""

    fighters: tuple[str, ...]
    temperament: Temperament | None


class CueAutopilot(Data, frozen=True, tag="cue-autopilot"):
    """Let the autopilot make this round's declaration, though it is hidden or was overruled."""

    fighter: str


class ByAutopilot(Data, frozen=True, tag="autopilot"):
    """What the autopilot does for a fighter, with its reason, which only the GM is told."""

    fighter: str
    command: Answer | Declare | DoNow | Remove
    reason: str


FighterRuling = (
    Remove
    | SetInitiative
    | Place
    | Reorder
    | Reopen
    | Hurt
    | SetSheet
    | AddCondition
    | SetWounds
    | SetSecondTrack
    | SetPoints
    | Adjust
    | SetStealth
    | SetFooting
    | SetStanding
    | SetLent
    | ClearCondition
    | CueAutopilot
)
TableRuling = (
    Join
    | SetMode
    | SetOptions
    | SetBattlefield
    | SetPortrait
    | SetTemperament
    | PassTime
    | Restock
    | SetBrought
    | Hold
    | End
)
DirectCommand = Answer | Declare | DoNow | RollFreely | CallForRoll | FighterRuling | TableRuling
Command = DirectCommand | ByAutopilot
