"""A Classic character sheet."""

from enum import StrEnum
from typing import Self

from msgspec.structs import replace

from rules import supplied
from rules.classic.equipment import Armour, Weapon
from rules.data import Data
from rules.shapes import Health, Meter
from rules.words import signed
from rules.wounds import Harm, Wounds

HIGHEST_RATING = 10
WILLPOWER = "Willpower"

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

    With no resource they cost nothing, and the GM says how many are `granted`.
    """

    name: str
    most: int
    resource: str = ""
    cost: int = 1
    outside_limit: bool = False
    granted: int = 0

    @property
    def grant(self) -> str:
        return f"{self.name} actions granted"


class Sheet(Data, supplied.Sheet, frozen=True, tag="classic"):
    traits: dict[str, int]  # by lower-case name
    kind: Kind = Kind.MORTAL
    initiative: int | None = None
    specialties: tuple[str, ...] = ()
    willpower: int = 3
    willpower_points: int = 3
    fortitude: int = 0
    breed_form: bool = False
    soak: dict[Harm, int] = {}  # in place of the kind's own
    weapons: tuple[Weapon, ...] = ()
    armour: Armour | None = None
    track: tuple[Level, ...] = STANDARD_TRACK
    wounds: Wounds = Wounds()
    fate: Fate = Fate.NONE
    resources: tuple[Resource, ...] = ()
    powers: tuple[Power, ...] = ()

    def rating(self, trait: str) -> int:
        return self.traits.get(trait, 0)

    def resource(self, name: str) -> Resource | None:
        return next((resource for resource in self.resources if resource.name == name), None)

    @property
    def level(self) -> Level:
        """The worst marked level, the only one that counts."""
        marks = min(self.wounds.total, len(self.track))
        return self.track[marks - 1] if marks else Level("Unhurt", 0)

    @property
    def down(self) -> bool:
        return bool(self.fate) or self.wounds.total >= len(self.track)

    def health(self) -> Health:
        penalty = signed(-self.level.penalty) if self.level.penalty and not self.down else ""
        word = self.fate.value or self.level.name
        return Health(word, self.wounds.boxes(len(self.track)), penalty)

    def meters(self) -> tuple[Meter, ...]:
        return (
            Meter(WILLPOWER, self.willpower_points, self.willpower),
            *(Meter(r.name, r.points, r.maximum) for r in self.resources),
            *(Meter(p.grant, p.granted, p.most) for p in self.powers if not p.resource),
        )

    def with_wounds(self, wounds: Wounds) -> Self:
        return replace(self, wounds=wounds, fate=Fate.NONE)

    def hurt(self, harm: Harm, levels: int) -> Self:
        from rules.classic.health import wounded

        return wounded(self, harm, levels)  # type: ignore[return-value]

    def healed(self, levels: int) -> Self:
        return replace(self, wounds=self.wounds.less(levels))

    def means(self) -> set[str]:
        return {weapon.name for weapon in self.weapons} | {power.name for power in self.powers}

    def trait_names(self) -> list[str]:
        usual = (trait for group in (ATTRIBUTES | ABILITIES).values() for trait in group)
        return list(dict.fromkeys([*usual, "willpower", *self.traits]))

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
        wounds = fought.wounds.less(max(fought.wounds.total - len(self.track), 0))
        sheet = replace(self, wounds=wounds, fate=fought.fate)
        left = {r.name: r.points for r in fought.resources} | {WILLPOWER: fought.willpower_points}
        for meter in self.meters():
            if meter.name in left:
                sheet = sheet.with_points(meter.name, min(left[meter.name], meter.maximum))
        return sheet
