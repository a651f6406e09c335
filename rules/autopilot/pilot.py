"""What the autopilot asks of a rule set: its candidates, and the exact odds of each.

A rule set works them out with its own rules, in a made-up duel between the fighter and a stand-in,
who is an ordinary opponent standing as the real one is seen to. The answers are cached by `Kit`
and `Look`, which leave out whatever cannot change them.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol
from weakref import WeakValueDictionary

import msgspec

from rules.autopilot.picture import Aim, Threat
from rules.autopilot.spreads import NONE, Spread
from rules.model.base import Data, remembered, replace
from rules.model.geometry import Point
from rules.model.pools import TraitRoll
from rules.model.powers import Power, PowerChoice, Price
from rules.model.ruleset_types import Declaration, Ledger, Sheet, Task
from rules.model.state import Battlefield, Fighter, Options, Phase, Side, State
from rules.model.wounds import Injury
from rules.powers.prices import Bill

ME, STAND_IN = "me", "stand-in"
HERE = Point(0, 0)

Step = Literal["", "closer", "away"]  # a move that an attack does not need


@dataclass(frozen=True, eq=False)
class Kit:
    """A fighter as far as the odds depend on them, with full pools. Two alike are one object."""

    me: Fighter
    options: Options

    @staticmethod
    def of(me: Fighter, options: Options) -> "Kit":
        rest = (me.conditions, me.used_up, me.ledger, options.ruleset, options.house)
        key = _encoded(me.sheet), msgspec.msgpack.encode(rest)
        return _KITS.get(key) or _KITS.setdefault(key, Kit(me, options))


_KITS = WeakValueDictionary[tuple[bytes, bytes], Kit]()


@remembered
def _encoded(sheet: Sheet) -> bytes:
    return msgspec.msgpack.encode(sheet)


class Look(Data, frozen=True):
    """A target as far as the odds depend on it. With no battlefield there are no `yards`."""

    yards: float | None = None
    pose: Hashable = None


class Candidate(Data, frozen=True, gc=True):
    """A declaration against the stand-in. `words` name it in a reason, such as "two shots"."""

    declaration: Declaration
    words: str
    levels: Spread = NONE  # of damage, in this round
    later: Spread = NONE  # of the attack that it gets ready for the next
    guard: Hashable = None  # the rule set's own: how it leaves the fighter defended
    bill: Bill = ()
    step: Step = ""
    after: Kit | None = None  # the fighter in later rounds, if it leaves them better off


class Reaction(Data, frozen=True, gc=True):
    """An option for one who is attacked. With `chance` it works, and brings that `guard`."""

    key: str
    words: str
    guard: Hashable
    gives_up: bool = False  # the fighter's own action
    chance: float = 1
    points: int = 0
    after: Kit | None = None  # the fighter under it, if it is a power


class Attacked(Data, frozen=True):
    """A question for the target of an attack. `declining` is the option that does nothing."""

    threat: Threat
    declining: str


class Redirect(Data, frozen=True):
    """A question about an attack that cannot go as declared: the option that goes at each enemy."""

    ways: Mapping[str, str]
    otherwise: str


class Pilot(Hashable, Protocol):
    # What is seen. Only these are given a real state or somebody else's fighter.

    def pose(self, other: Fighter, *, read: bool) -> Hashable:
        """How the fighter is seen to stand; and to defend, if their declaration has been `read`."""

    def to_come(self, fighter: Fighter) -> Declaration:
        """What is left of the fighter's declaration."""

    def aims(self, fighter: Fighter, declaration: Declaration) -> tuple[Aim, ...]:
        """Its attacks with a weapon, as far as its public wording tells of them."""

    def asked(self, state: State, task: Task, keys: Sequence[str]) -> Attacked | Redirect | None:
        """What a task's question shows, with those open options. None has a usual answer."""

    # The fighter's own.

    def evened(self, me: Fighter) -> tuple[Sheet, Ledger]:
        """The fighter's sheet and ledger for a `Kit`."""

    def may_spend_willpower(self, me: Fighter) -> bool:
        """Whether the round's one point is still open."""

    def guard(self, me: Fighter) -> Hashable:
        """How the fighter is defended as things stand."""

    def gives_ground(self, declaration: Declaration) -> bool:
        """Whether it has a move away from somebody."""

    def powers_in(self, declaration: Declaration) -> Iterable[str]:
        """The names of the powers that it uses."""

    def aimed(self, declaration: Declaration, me: str, target: str) -> Declaration:
        """A candidate's declaration, with real fighters in place of `ME` and `STAND_IN`."""

    # Candidates.

    def ranges(self, kit: Kit) -> Sequence[float]:
        """The distances, shortest first, past each of which the fighter's candidates change."""

    def plain(self, kit: Kit, look: Look) -> Sequence[Candidate]:
        """One plain attack with each weapon, or what it takes to make one."""

    def clever(self, kit: Kit, look: Look) -> Sequence[Candidate]:
        """Everything else that is worth weighing, but for the powers that take the turn."""

    def flights(self, kit: Kit) -> Sequence[Declaration]:
        """Ways to run from the stand-in, the best first."""

    def using(self, kit: Kit, power: Power, choice: PowerChoice, target: str) -> Declaration:
        """A power as the turn's action."""

    def reactions(self, me: Fighter, kit: Kit, keys: Sequence[str]) -> Sequence[Reaction]:
        """Those of the open options that are the rule set's own ways to meet an attack."""

    # Odds.

    def stand_in(self, kit: Kit) -> Fighter:
        """The ordinary opponent."""

    def harm(self, kit: Kit, guard: Hashable, threats: tuple[Threat, ...]) -> Spread:
        """The levels that the stand-in would deal with those attacks, one after another."""

    def successes(self, roller: Fighter, options: Options, wanted: TraitRoll) -> Spread:
        """Of a roll for a power, or to resist one."""

    def injured(self, kit: Kit, injury: Injury) -> Spread:
        """The levels that the stand-in would take from it."""


def flees(pilot: Pilot, declaration: Declaration | None) -> bool:
    return declaration is not None and pilot.gives_ground(declaration) and not declaration.targets()


def duel(kit: Kit, look: Look, stand_in: Fighter) -> State:
    there = None if look.yards is None else Point(look.yards, 0)
    return State(
        kit.options,
        phase=Phase.DECLARE,
        fighters=(replace(kit.me, at=there and HERE), replace(stand_in, at=there)),
        battlefield=Battlefield() if there else None,
    )


def opponent(sheet: Sheet, ledger: Ledger) -> Fighter:
    return Fighter(STAND_IN, "", sheet, Side.FOES, ledger=ledger)


def billed(sheet: Sheet, prices: Iterable[Price]) -> Bill:
    """With each pool named as it is on the sheet."""
    meters = ((price, sheet.meter(price.pool)) for price in prices)
    return tuple(replace(price, pool=meter.name) if meter else price for price, meter in meters)
