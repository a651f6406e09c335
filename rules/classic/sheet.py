"""A Classic character sheet."""

from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import Self

from msgspec.structs import replace

from rules import supplied
from rules.classic.equipment import Armour, Weapon
from rules.classic.forms import Form
from rules.data import Data
from rules.memory import Remembers, remembered
from rules.shapes import Health, Meter
from rules.words import signed
from rules.wounds import Harm, Wounds

HIGHEST_RATING = 10
WILLPOWER = "Willpower"
BLOOD = "Blood"

ATTRIBUTES = {
    "Physical": ("strength", "dexterity", "stamina"),
    "Social": ("charisma", "manipulation", "appearance"),
    "Mental": ("perception", "intelligence", "wits"),
}
# A sheet may hold any others besides.
ABILITIES = {
    "Talents": ("alertness", "athletics", "brawl", "dodge", "intimidation", "subterfuge"),
    "Skills": ("crafts", "drive", "firearms", "larceny", "melee", "stealth"),
    "Knowledges": ("academics", "investigation", "medicine", "occult", "science", "technology"),
}
USUAL_TRAITS = (
    *(trait for group in (ATTRIBUTES | ABILITIES).values() for trait in group),
    "willpower",
)


class Kind(StrEnum):
    MORTAL = "mortal"
    MAGE = "mage"
    CHANGELING = "changeling"
    GHOUL = "ghoul"
    VAMPIRE = "vampire"
    WEREWOLF = "werewolf"


class Fate(StrEnum):
    NONE = ""
    DEAD = "Dead"
    TORPOR = "In torpor"
    FINAL_DEATH = "Final Death"


class Level(Data, frozen=True):
    name: str
    penalty: int  # dice lost


STANDARD_TRACK = (
    Level("Bruised", 0),
    Level("Hurt", 1),
    Level("Injured", 1),
    Level("Wounded", 2),
    Level("Mauled", 2),
    Level("Crippled", 5),
    Level("Incapacitated", 0),
)


class Resource(Data, frozen=True):
    """Blood, Rage and the like. A `limit` of 0 is no limit a round."""

    name: str
    points: int
    maximum: int
    limit: int = 0


class Power(Data, frozen=True):
    """Extra actions by magic: at most `most` a round, each at `cost` from `resource`.

    With no resource they cost nothing, and the GM says how many are `granted`. One that
    `quickens`, like Celerity, adds `most` to initiative, and those not bought to Dexterity pools.
    """

    name: str
    most: int
    resource: str = ""
    cost: int = 1
    outside_limit: bool = False
    granted: int = 0
    quickens: bool = False

    @property
    def grant(self) -> str:
        return f"{self.name} actions granted"


class Favourite(Data, frozen=True):
    """An other action that is kept ready. `name` is its text."""

    name: str
    traits: tuple[str, ...] = ()
    resist: tuple[str, ...] = ()
    reflexive: bool = False


class Sheet(Data, supplied.Sheet, Remembers, frozen=True, dict=True, tag="classic"):
    traits: dict[str, int]  # by lower-case name
    kind: Kind = Kind.MORTAL
    initiative: int | None = None
    specialties: tuple[str, ...] = ()
    willpower: int = 3
    willpower_points: int = 3
    fortitude: int = 0
    potence: int = 0
    breed_form: bool = False  # while in none of `forms`
    soak: dict[Harm, int] = {}  # in place of the kind's own
    weapons: tuple[Weapon, ...] = ()
    armour: Armour | None = None
    track: tuple[Level, ...] = STANDARD_TRACK
    wounds: Wounds = Wounds()
    fate: Fate = Fate.NONE
    resources: tuple[Resource, ...] = ()
    powers: tuple[Power, ...] = ()
    chimerical: Wounds = Wounds()  # a changeling's second track
    forms: tuple[Form, ...] = ()
    form: str = ""
    favourites: tuple[Favourite, ...] = ()
    dropped: tuple[str, ...] = ()  # weapons knocked away, only ever during a fight

    def rating(self, trait: str) -> int:
        """In the present form."""
        return max(self.traits.get(trait, 0) + self.present_form.changes.get(trait, 0), 0)

    @cached_property
    def present_form(self) -> Form:
        """The one that is named; or else the breed form, or the character's own shape."""
        named = (form for form in self.forms if form.name == self.form)
        bred = (form for form in self.forms if form.breed)
        return next(chain(named, bred), None) or Form("", breed=self.breed_form)

    @property
    def has_breed(self) -> bool:
        return any(form.breed for form in self.forms)

    @property
    def shifted(self) -> bool:
        """A werewolf outside breed form."""
        return self.kind is Kind.WEREWOLF and not self.present_form.breed

    @property
    def blood(self) -> str:
        """The name of the blood pool, as this sheet writes it."""
        return next((r.name for r in self.resources if BLOOD.lower() in r.name.lower()), BLOOD)

    def resource(self, name: str) -> Resource | None:
        return next((resource for resource in self.resources if resource.name == name), None)

    @cached_property
    def level(self) -> Level:
        """The worst marked level, the only one that counts; of two tracks, the worse."""
        marks = [min(wounds.total, len(self.track)) for wounds in (self.wounds, self.chimerical)]
        if len(self.track) in marks:
            return self.track[-1]
        levels = (self.track[count - 1] for count in sorted(marks, reverse=True) if count)
        return max(levels, key=lambda level: level.penalty, default=Level("Unhurt", 0))

    @cached_property
    def down(self) -> bool:
        return bool(self.fate) or max(self.wounds.total, self.chimerical.total) >= len(self.track)

    def fitted(self, wounds: Wounds) -> Wounds:
        """Without the lightest marks, if there are too many for the track."""
        return wounds.less(max(wounds.total - len(self.track), 0))

    @remembered
    def health(self) -> Health:
        penalty = signed(-self.level.penalty) if self.level.penalty and not self.down else ""
        word, size = self.fate.value or self.level.name, len(self.track)
        health = Health(word, self.wounds.boxes(size), penalty)
        if not self.chimerical.total:
            return health
        return replace(health, second=self.chimerical.boxes(size), second_name="Chimerical")

    def with_weapon(self, changed: Weapon) -> Self:
        weapons = (changed if weapon.name == changed.name else weapon for weapon in self.weapons)
        return replace(self, weapons=tuple(weapons))

    def meters(self) -> tuple[Meter, ...]:
        return (
            Meter(WILLPOWER, self.willpower_points, self.willpower),
            *(Meter(r.name, r.points, r.maximum) for r in self.resources),
            *(Meter(p.grant, p.granted, p.most) for p in self.powers if not p.resource),
        )

    def with_wounds(self, wounds: Wounds) -> Self:
        return replace(self, wounds=wounds, fate=Fate.NONE)

    def hurt(self, harm: Harm, levels: int) -> Self:
        sheet = self
        for _ in range(levels):
            sheet = sheet._one_more_level(harm)
        return sheet

    def _one_more_level(self, harm: Harm) -> Self:
        wounds = self.wounds
        if wounds.total < len(self.track):
            return replace(self, wounds=wounds.plus(harm, 1))
        if wounds.bashing:
            worse = Harm.AGGRAVATED if harm is Harm.AGGRAVATED else Harm.LETHAL
            return replace(self, wounds=wounds.plus(Harm.BASHING, -1).plus(worse, 1))
        if self.kind is not Kind.VAMPIRE:
            return replace(self, fate=Fate.DEAD)
        if harm is Harm.AGGRAVATED:
            return replace(self, fate=Fate.FINAL_DEATH)
        return replace(self, fate=self.fate or Fate.TORPOR)

    def healed(self, levels: int) -> Self:
        return replace(self, wounds=self.wounds.less(levels))

    def means(self) -> set[str]:
        return {weapon.name for weapon in self.weapons} | {power.name for power in self.powers}

    def trait_names(self) -> list[str]:
        return list(dict.fromkeys([*USUAL_TRAITS, *self.traits]))

    def with_points(self, meter: str, points: int) -> Self:
        return replace(
            self,
            willpower_points=points if meter == WILLPOWER else self.willpower_points,
            resources=tuple(
                replace(r, points=points) if r.name == meter else r for r in self.resources
            ),
            powers=tuple(
                replace(p, granted=points) if p.grant == meter else p for p in self.powers
            ),
        )

    def after_fight(self, fought: supplied.Sheet) -> Self:
        assert isinstance(fought, Sheet)
        sheet = replace(self, wounds=self.fitted(fought.wounds), fate=fought.fate)
        if self.kind is Kind.CHANGELING:
            sheet = replace(sheet, chimerical=self.fitted(fought.chimerical))
        rounds = {weapon.name: weapon.rounds for weapon in fought.weapons if weapon.counted}
        for weapon in (weapon for weapon in self.weapons if weapon.name in rounds):
            sheet = sheet.with_weapon(weapon.holding(rounds[weapon.name]))
        left = {r.name: r.points for r in fought.resources} | {WILLPOWER: fought.willpower_points}
        for meter in self.meters():
            if meter.name in left:
                sheet = sheet.with_points(meter.name, min(left[meter.name], meter.maximum))
        return sheet
