"""Everything that can be done to a fight. A command answers a prompt or names its target."""

from rules.data import Data
from rules.geometry import Point
from rules.pools import FreeRoll
from rules.state import Adjustment, Battlefield, Condition, Fighter, Mode, Options, Side
from rules.supplied import Declaration, Sheet
from rules.wounds import Harm, Wounds


class Answer(Data, frozen=True, tag="answer"):
    """One of a prompt's options, with the blanks that it needs."""

    prompt: str
    choice: str
    values: dict[str, str] = {}


class Declare(Data, frozen=True, tag="declare"):
    """If it is already the fighter's turn, `and_act` stands for the press of Next."""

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
    """With no fighter, it is just so many dice, rolled by somebody of that `name`."""

    wanted: FreeRoll
    fighter: str = ""
    name: str = "The GM"
    secret: bool = False


class CallForRoll(Data, frozen=True, tag="call-for-roll"):
    wanted: FreeRoll
    fighters: tuple[str, ...]


class Join(Data, frozen=True, tag="join"):
    """Once the fight has begun, they act from the next round unless `now`."""

    fighters: tuple[Fighter, ...]
    now: bool = False


class Remove(Data, frozen=True, tag="remove"):
    fighter: str


class SetInitiative(Data, frozen=True, tag="initiative"):
    fighter: str
    total: int


class Place(Data, frozen=True, tag="place"):
    fighter: str
    at: Point


class SetWounds(Data, frozen=True, tag="wounds"):
    fighter: str
    wounds: Wounds


class Reorder(Data, frozen=True, tag="reorder"):
    """Take another fighter's initiative, to go just before or `after` them."""

    fighter: str
    other: str
    after: bool = False


class Reopen(Data, frozen=True, tag="reopen"):
    fighter: str


class Hurt(Data, frozen=True, tag="hurt"):
    """With no `harm`, it heals."""

    fighter: str
    levels: int
    harm: Harm | None


class SetSheet(Data, frozen=True, tag="sheet"):
    """For this fight alone."""

    fighter: str
    sheet: Sheet


class SetPoints(Data, frozen=True, tag="points"):
    fighter: str
    points: dict[str, int]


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
    """The one ruling that a player can make too, for their own fighter."""

    fighter: str
    asks: bool = True
    away: bool = False
    real_dice: bool = False


class AddCondition(Data, frozen=True, tag="condition"):
    fighter: str
    condition: Condition


class ClearCondition(Data, frozen=True, tag="clear-condition"):
    fighter: str
    name: str


class SetMode(Data, frozen=True, tag="mode"):
    mode: Mode


class SetOptions(Data, frozen=True, tag="options"):
    options: Options


class SetBattlefield(Data, frozen=True, tag="battlefield"):
    battlefield: Battlefield | None


class Hold(Data, frozen=True, tag="hold"):
    held: bool


class End(Data, frozen=True, tag="end"):
    pass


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
    | SetPoints
    | Adjust
    | SetStealth
    | SetFooting
    | SetStanding
    | ClearCondition
)
TableRuling = Join | SetMode | SetOptions | SetBattlefield | Hold | End
Command = Answer | Declare | DoNow | RollFreely | CallForRoll | FighterRuling | TableRuling
