"""A fight at one moment. Nothing here grows with the length of the fight."""

from enum import StrEnum
from functools import cached_property

from rules.data import Data
from rules.geometry import Point
from rules.log import EVERYBODY, GM_ALONE, Audience, Entry
from rules.memory import Remembers
from rules.supplied import Declaration, HouseRules, Ledger, Sheet, Task
from rules.throws import Rolled

SECONDS_A_ROUND = 3


class Mode(StrEnum):
    DECLARE_UP = "up"
    ALL_AT_ONCE = "together"
    DECLARE_AND_RESOLVE = "resolve"

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()


class Phase(StrEnum):
    SET_UP = "set-up"
    DECLARE = "declare"
    RESOLVE = "resolve"
    OVER = "over"


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"
    RIVALS = "rivals"
    BYSTANDERS = "bystanders"

    @property
    def label(self) -> str:
        return self.capitalize()


class NpcHealth(StrEnum):
    WORD = "word"
    TRACK = "track"
    NOTHING = "nothing"


class Options(Data, frozen=True):
    """A campaign's settings."""

    ruleset: str
    house: HouseRules
    npc_health: NpcHealth = NpcHealth.WORD
    gm_keeps_next: bool = False
    real_dice: bool = False


class Initiative(Data, frozen=True):
    total: int
    rating: int
    roll_off: tuple[int, ...] = ()

    @property
    def speed(self) -> tuple[int, ...]:
        return (self.total, self.rating, *self.roll_off)


class Declared(Data, frozen=True):
    """A committed declaration, with its wording and audience fixed."""

    declaration: Declaration
    summary: str
    audience: Audience
    note: str = ""
    cost: str = ""
    revealed: bool = False
    lost: bool = False


class Adjustment(Data, frozen=True):
    """What the GM adds to a fighter's coming action."""

    dice: int = 0
    difficulty: int = 0
    reason: str = ""


class Condition(Data, frozen=True):
    """It lasts for `rounds` more, this one included, or with 0 until it is cleared."""

    name: str
    dice: int = 0
    difficulty: int = 0
    soak: int = 0
    rounds: int = 0
    secret: bool = False


class Battlefield(Data, frozen=True):
    """`picture` names a background, which covers `width` by `height` yards from the corner."""

    picture: str = ""
    width: float = 0
    height: float = 0


class Fighter(Data, frozen=True):
    id: str
    name: str
    sheet: Sheet
    side: Side = Side.PARTY
    npc: bool = False
    copy: bool = False  # one of several numbered from one character; nothing carries over
    left: bool = False  # removed, and kept only so that wounds carry over
    hidden: bool = False
    unmet: bool = False  # hidden ever since it joined
    lettered: bool = False  # its name ends in a letter, which is the GM's alone
    stays_hidden: bool = False
    grants_defence: bool = False
    surprised: bool = False
    late: bool = False  # joined during this round, and acts from the next
    away: bool = False
    asks: bool = True  # the standing answer: ask before each defence, or never
    real_dice: bool = False
    group: str = ""  # those with the same share an initiative and declare together
    conditions: tuple[Condition, ...] = ()
    at: Point | None = None
    initiative: Initiative | None = None
    previous: Declaration | None = None

    # The rest is cleared each round.
    declared: Declared | None = None
    ledger: Ledger | None = None
    adjustment: Adjustment = Adjustment()
    next_pass: int = 0  # pass 0 is the fighter's turn; a rule set may add later ones
    delayed: bool = False
    quiet: bool = False  # answered "not this round"

    @property
    def standing(self) -> bool:
        return not self.left and not self.sheet.down

    @property
    def alert(self) -> bool:
        """Able to hold a declaration or to defend."""
        return self.standing and not self.surprised

    @property
    def active(self) -> bool:
        """Has a turn in this round."""
        return self.alert and not self.late

    @property
    def visible(self) -> bool:
        return not self.left and not self.hidden

    @property
    def wants_asking(self) -> bool:
        return self.asks and not self.quiet and not self.away

    @property
    def owner(self) -> Audience:
        return Audience(fighters=(self.id,))

    @property
    def onlookers(self) -> Audience:
        return GM_ALONE if self.hidden else EVERYBODY


class Paused(Data, frozen=True):
    """A task that waits for an answer, with the tasks stacked under it, top last."""

    serial: int
    task: Task
    stack: tuple[Task, ...] = ()


class Card(Data, frozen=True):
    """One action on show. It stays `open` while its rolls are still coming."""

    actor: str
    entry: Entry
    open: bool = True
    aside: bool = False


class State(Data, Remembers, frozen=True, dict=True):
    options: Options
    mode: Mode = Mode.DECLARE_UP
    next_mode: Mode = Mode.DECLARE_UP
    phase: Phase = Phase.SET_UP
    round: int = 0
    fighters: tuple[Fighter, ...] = ()
    battlefield: Battlefield | None = None
    held: bool = False
    called: str = ""  # Next was pressed for this fighter, whose turn has not yet started
    paused: tuple[Paused, ...] = ()
    serial: int = 0
    cards: tuple[Card, ...] = ()
    rolled: tuple[Rolled, ...] = ()  # by the latest command
    kept: tuple[Rolled, ...] = ()  # undone, and waiting to be played again

    @cached_property
    def _by_id(self) -> dict[str, Fighter]:
        return {fighter.id: fighter for fighter in self.fighters}

    def find(self, fighter_id: str) -> Fighter | None:
        return self._by_id.get(fighter_id)

    def __getitem__(self, fighter_id: str) -> Fighter:
        return self._by_id[fighter_id]

    @cached_property
    def order(self) -> list[Fighter]:
        """Everybody present, fastest first; before initiative, as they joined."""
        present = (fighter for fighter in self.fighters if not fighter.left)
        return sorted(
            present, key=lambda f: f.initiative.speed if f.initiative else (), reverse=True
        )

    def faster_than(self, fighter: Fighter) -> list[Fighter]:
        """The visible fighters ahead in the order, fastest first."""
        order = self.order
        place = [other.id for other in order].index(fighter.id)
        return [other for other in order[:place] if other.visible]
