"""A fight at one moment. Nothing here grows with the length of the fight."""

from enum import StrEnum

from rules.model.base import Data, Remembers, cached_property, replace
from rules.model.conditions import Condition, Status
from rules.model.display import Question
from rules.model.geometry import Point
from rules.model.log import EVERYBODY, GM_ALONE, Audience, Entry
from rules.model.portrait import Portrait
from rules.model.powers import Power
from rules.model.rolls import Rolled
from rules.model.ruleset_types import Declaration, HouseRules, Ledger, Sheet, Task
from rules.model.temperament import Temperament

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
    BETWEEN = "between"  # two fights: the party is at the table, and no round is played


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


class Cue(StrEnum):
    """The GM's word on who makes this round's declaration for a fighter on autopilot."""

    NONE = ""
    ASKED = "asked"  # the autopilot, though the fighter is hidden
    OVERRULED = "overruled"  # a person


class Options(Data, frozen=True):
    """A campaign's settings."""

    ruleset: str
    house: HouseRules
    npc_health: NpcHealth = NpcHealth.WORD
    gm_keeps_next: bool = False
    real_dice: bool = False
    gm_approves_powers: bool = False
    no_gm: bool = False  # a practice, in which whatever would ask the GM gets its usual answer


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
    unplayed: bool = False  # lost before its turn came
    compelled: bool = False  # by a status, so it is not one to repeat
    own_summary: str = ""  # for its owner, where it tells more than `summary`
    reason: str = ""  # if it is the autopilot's; for the GM alone

    def summary_for(self, *, own: bool) -> str:
        return self.own_summary if own and self.own_summary else self.summary


class Adjustment(Data, frozen=True):
    """Dice and difficulty that the GM adds to a fighter's next action."""

    dice: int = 0
    difficulty: int = 0
    reason: str = ""
    next_round: bool = False  # it came when the fighter had no action left in this one


NO_ADJUSTMENT = Adjustment()


class Battlefield(Data, frozen=True):
    """`picture` names a background, which covers `width` by `height` yards from the corner."""

    picture: str = ""
    width: float = 0
    height: float = 0


class Fighter(Data, Remembers, frozen=True, gc=True, dict=True):
    id: str
    name: str
    sheet: Sheet
    side: Side = Side.PARTY
    portrait: Portrait = Portrait()
    npc: bool = False
    lent: bool = False  # an NPC whom a player plays; to everybody else it is an NPC still
    copy: bool = False  # one of several numbered from one character; nothing carries over
    copy_of: str = ""  # that character, if it is a saved one
    left: bool = False  # removed, and kept in case they come back
    fled: bool = False  # left by running away, and so is out of the fight but not fallen
    written_back: bool = False  # the saved sheet took their wounds and points when they left
    hidden: bool = False
    unmet: bool = False  # hidden ever since it joined
    lettered: bool = False  # its name ends in a letter, which is the GM's alone
    stays_hidden: bool = False
    grants_defence: bool = False
    surprised: bool = False
    surprise_lasts: bool = False  # into the next round, since it has cost no turn in this one
    late: bool = False  # joined during this round, and acts from the next
    away: bool = False
    asks: bool = True  # the standing answer: ask before each defence, or never
    real_dice: bool = False
    temperament: Temperament | None = None  # with one, the autopilot plays the fighter
    group: str = ""  # those with the same share an initiative and declare together
    conditions: tuple[Condition, ...] = ()
    at: Point | None = None
    initiative: Initiative | None = None
    previous: Declaration | None = None
    previous_sealed: bool = False  # it was never revealed, since the fighter was hidden
    used_up: tuple[str, ...] = ()  # the once-a-fight powers that have been used
    unsaved: Power | None = None  # the latest improvised power, which can be saved to the sheet

    # The rest is cleared each round.
    declared: Declared | None = None
    ledger: Ledger | None = None
    adjustment: Adjustment = NO_ADJUSTMENT
    next_pass: int = 0  # pass 0 is the fighter's turn; a rule set may add later ones
    delayed: bool = False
    quiet: bool = False  # answered "not this round"
    cue: Cue = Cue.NONE

    @cached_property
    def current(self) -> Sheet:
        """The sheet with the fighter's lasting effects. Play reads this, and not `sheet`."""
        if not self.conditions:
            return self.sheet
        return self.sheet.under(tuple(c for c in self.conditions if not c.secret))

    def succeeding(self, earlier: "Fighter") -> "Fighter":
        """This fighter, with the earlier copy's cached properties if what they read is alike."""
        if (
            self.sheet is earlier.sheet
            and self.conditions is earlier.conditions
            and self.left == earlier.left
            and self.hidden == earlier.hidden
            and self.surprised == earlier.surprised
            and self.late == earlier.late
        ):
            known = self.__dict__
            known |= earlier.__dict__
            known.pop("answers", None)
        return self

    def has(self, status: Status) -> bool:
        return bool(self.conditions) and any(status in c.statuses for c in self.conditions)

    @cached_property
    def standing(self) -> bool:
        return not self.left and not self.current.down

    @cached_property
    def alert(self) -> bool:
        """Standing, and neither surprised nor helpless, and so able to declare and to defend."""
        helpless = bool(self.conditions) and self.has(Status.HELPLESS)
        return self.standing and not self.surprised and not helpless

    @cached_property
    def active(self) -> bool:
        """Whether the fighter has a turn in this round."""
        return self.alert and not self.late

    @cached_property
    def visible(self) -> bool:
        return not self.left and not self.hidden

    @property
    def run_by_gm(self) -> bool:
        """An NPC that no player plays. A lent one is the GM's for as long as it is hidden."""
        return self.npc and (self.hidden or not self.lent)

    @property
    def wants_asking(self) -> bool:
        asks = self.temperament.defends if self.temperament else self.asks
        return asks and not self.quiet and not self.away

    @property
    def declares_by_itself(self) -> bool:
        """Whether the autopilot is to declare. A hidden fighter never acts unasked."""
        willing = self.cue is Cue.ASKED if self.hidden else self.cue is not Cue.OVERRULED
        return willing and self.temperament is not None

    @property
    def owner(self) -> Audience:
        return Audience(fighters=(self.id,))

    @property
    def onlookers(self) -> Audience:
        return GM_ALONE if self.hidden else EVERYBODY


class Paused(Data, frozen=True, gc=True):
    """A task that waits for an answer. `stack` holds the tasks to run after it, last one first."""

    serial: int
    task: Task
    stack: tuple[Task, ...] = ()


class Card(Data, frozen=True):
    """One action shown on the stage. It stays `open` until all its rolls are made.

    The card of a `fall` is about its actor, who has just gone down.
    """

    actor: str
    entry: Entry
    open: bool = True
    aside: bool = False
    target: str = ""
    fall: bool = False


class State(Data, Remembers, frozen=True, gc=True, dict=True):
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
    # By character: the conditions from before the fight, which a fighter takes on joining it.
    brought: dict[str, tuple[Condition, ...]] = {}
    throwers: tuple[str, ...] = ()  # the characters who threw real dice before the fight

    @cached_property
    def by_id(self) -> dict[str, Fighter]:
        return {fighter.id: fighter for fighter in self.fighters}

    def find(self, fighter_id: str) -> Fighter | None:
        return self.by_id.get(fighter_id)

    def __getitem__(self, fighter_id: str) -> Fighter:
        return self.by_id[fighter_id]

    @cached_property
    def _ids_in_order(self) -> list[str]:
        present = [fighter for fighter in self.fighters if not fighter.left]
        present.sort(key=lambda f: f.initiative.speed if f.initiative else (), reverse=True)
        return [fighter.id for fighter in present]

    @cached_property
    def order(self) -> tuple[Fighter, ...]:
        """Everybody present, fastest first; before initiative, as they joined."""
        return tuple(map(self.by_id.__getitem__, self._ids_in_order))

    def with_fighter(self, updated: Fighter) -> "State":
        """A copy in which that fighter takes the place of the one with the same id."""
        by_id = self.by_id.copy()
        if (old := by_id[updated.id]) is updated:
            return self
        by_id[updated.id] = updated.succeeding(old)
        state = replace(self, fighters=tuple(by_id.values()))
        known = state.__dict__
        known["by_id"] = by_id
        same_place = updated.initiative is old.initiative and updated.left == old.left
        if same_place and "_ids_in_order" in self.__dict__:
            known["_ids_in_order"] = self._ids_in_order
        return state

    def succeeding(self, earlier: "State") -> "State":
        """This state, spared working out again who is where if its fighters are the earlier's."""
        if self.fighters is earlier.fighters:
            known = self.__dict__
            known["by_id"], known["_ids_in_order"] = earlier.by_id, earlier._ids_in_order
        return self

    def calling(self, fighter_id: str) -> "State":
        """With Next pressed for that fighter. No query reads `called`, so every answer holds."""
        if fighter_id == self.called:
            return self
        state = replace(self, called=fighter_id)
        state.__dict__.update(self.__dict__)
        return state

    def without_rolls(self) -> "State":
        """As a command starts. No query reads `rolled`, so every cached answer still holds."""
        if not self.rolled:
            return self
        state = replace(self, rolled=())
        state.__dict__.update(self.__dict__)
        return state

    @cached_property
    def _questions(self) -> dict[int, Question | None]:
        return {}

    def question_of(self, paused: Paused) -> Question | None:
        """What a paused task asks now."""
        if paused.serial not in self._questions:
            self._questions[paused.serial] = paused.task.question(self)
        return self._questions[paused.serial]

    def pausing(self, task: Task, stack: tuple[Task, ...], question: Question | None) -> "State":
        """A copy in which the task waits. It has just asked `question`, and need not again."""
        paused = Paused(self.serial + 1, task, stack)
        state = replace(self, paused=(*self.paused, paused), serial=paused.serial).succeeding(self)
        state._questions[paused.serial] = question
        return state

    def faster_than(self, fighter: Fighter) -> list[Fighter]:
        """The visible fighters ahead in the order, fastest first."""
        place = self._ids_in_order.index(fighter.id)
        return [other for other in self.order[:place] if not other.hidden]
