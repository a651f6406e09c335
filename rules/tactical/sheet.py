"""A Tactical character sheet."""

from enum import StrEnum
from functools import cached_property
from typing import Self

from msgspec.structs import replace

from rules import supplied
from rules.data import Data
from rules.memory import Remembers, remembered
from rules.shapes import Health, Meter
from rules.tactical import health
from rules.tactical.equipment import Armour, Weapon
from rules.words import signed
from rules.wounds import Harm, Wounds

HIGHEST_RATING = 10
WILLPOWER = "Willpower"
IMPROVISED = "improvised"

ATTRIBUTES = {
    "Mental": ("intelligence", "wits", "resolve"),
    "Physical": ("strength", "dexterity", "stamina"),
    "Social": ("presence", "manipulation", "composure"),
}
SKILLS = {
    "Mental": (
        *("academics", "computer", "crafts", "investigation"),
        *("medicine", "occult", "politics", "science"),
    ),
    "Physical": (
        *("athletics", "brawl", "drive", "firearms"),
        *("larceny", "stealth", "survival", "weaponry"),
    ),
    "Social": (
        *("animal ken", "empathy", "expression", "intimidation"),
        *("persuasion", "socialize", "streetwise", "subterfuge"),
    ),
}
ATTRIBUTE_NAMES = tuple(name for group in ATTRIBUTES.values() for name in group)
SKILL_NAMES = tuple(name for group in SKILLS.values() for name in group)
TRAITS = (*ATTRIBUTE_NAMES, *SKILL_NAMES)


class Merit(StrEnum):
    BRAWLING_DODGE = "Brawling Dodge"
    WEAPONRY_DODGE = "Weaponry Dodge"
    QUICK_DRAW_MELEE = "Quick Draw (melee weapons)"
    QUICK_DRAW_FIREARMS = "Quick Draw (firearms)"


class Limb(StrEnum):
    """The right arm stands for the good one, and the left for the off hand."""

    RIGHT_ARM = "right arm"
    LEFT_ARM = "left arm"
    RIGHT_LEG = "right leg"
    LEFT_LEG = "left leg"


ARMS = (Limb.RIGHT_ARM, Limb.LEFT_ARM)


class Maimed(StrEnum):
    USELESS = "useless"
    REMOVED = "removed"


class Specialty(Data, frozen=True):
    skill: str
    name: str


class Modifiers(Data, frozen=True):
    """What is added to each derived trait."""

    initiative: int = 0
    defense: int = 0
    speed: int = 0
    health: int = 0
    willpower: int = 0


class Sheet(Data, supplied.Sheet, Remembers, frozen=True, dict=True, tag="tactical"):
    traits: dict[str, int]  # by lower-case name
    specialties: tuple[Specialty, ...] = ()
    size: int = 5
    merits: tuple[Merit, ...] = ()
    defense_boon: int = 0
    modifiers: Modifiers = Modifiers()
    vampire: bool = False
    weapons: tuple[Weapon, ...] = ()
    armour: Armour | None = None
    willpower_spent: int = 0
    wounds: Wounds = Wounds()
    limbs: dict[Limb, Maimed] = {}
    unconscious: bool = False
    stable: bool = False

    def rating(self, trait: str) -> int:
        return self.traits.get(trait, 0)

    def specialises(self, skill: str, name: str = "") -> bool:
        return any(s.skill == skill and name in ("", s.name.lower()) for s in self.specialties)

    @cached_property
    def boxes(self) -> int:
        return max(self.rating("stamina") + self.size + self.modifiers.health, 1)

    @property
    def willpower(self) -> int:
        return max(self.rating("resolve") + self.rating("composure") + self.modifiers.willpower, 0)

    @property
    def willpower_points(self) -> int:
        return max(self.willpower - self.willpower_spent, 0)

    @property
    def penalty(self) -> int:
        return health.penalty(self.wounds, self.boxes)

    @property
    def defense(self) -> int:
        """Before the boon, which the dodging merits leave out."""
        lower = min(self.rating("dexterity"), self.rating("wits")) + self.modifiers.defense
        lost = sum(arm in self.limbs for arm in ARMS) + (self.armour.defense if self.armour else 0)
        return lower - lost

    @property
    def speed(self) -> int:
        natural = self.rating("strength") + self.rating("dexterity") + 5 + self.modifiers.speed
        return natural - self.penalty - (self.armour.speed if self.armour else 0)

    @property
    def lame(self) -> bool:
        return any(limb not in ARMS for limb in self.limbs)

    @property
    def reeling(self) -> bool:
        """The last box holds bashing: a Stamina roll each turn, or unconscious."""
        return self.wounds.total >= self.boxes and self.wounds.bashing > 0

    @property
    def dead(self) -> bool:
        return self.wounds.aggravated >= self.boxes

    @property
    def dying(self) -> bool:
        return self.wounds.total >= self.boxes and not self.wounds.bashing and not self.dead

    @cached_property
    def down(self) -> bool:
        return self.unconscious or self.dying or self.dead

    @remembered
    def health(self) -> Health:
        states = {
            "Dead": self.dead,
            "Stable" if self.stable else "Dying": self.dying,
            "Unconscious": self.unconscious,
            "Hurt": self.wounds.total > 0,
        }
        word = next((word for word, holds in states.items() if holds), "Unhurt")
        penalty = signed(-self.penalty) if self.penalty and not self.down else ""
        return Health(word, self.wounds.boxes(self.boxes), penalty)

    def meters(self) -> tuple[Meter, ...]:
        rounds = (
            Meter(f"{gun.name} rounds", gun.loaded, gun.clip) for gun in self.weapons if gun.clip
        )
        return (Meter(WILLPOWER, self.willpower_points, self.willpower), *rounds)

    def means(self) -> set[str]:
        return {weapon.name for weapon in self.weapons}

    def trait_names(self) -> list[str]:
        return list(TRAITS)

    def with_wounds(self, wounds: Wounds) -> Self:
        return replace(self, wounds=wounds, unconscious=False, stable=False)

    def hurt(self, harm: Harm, levels: int) -> Self:
        wounds = health.marked(self.wounds, self.boxes, harm, levels)
        return replace(self, wounds=wounds, stable=self.stable and not levels)

    def healed(self, levels: int) -> Self:
        return self if self.dead else self.with_wounds(self.wounds.less(levels))

    def with_points(self, meter: str, points: int) -> Self:
        if meter == WILLPOWER:
            return replace(self, willpower_spent=self.willpower - points)
        guns = (
            replace(w, fired=w.clip - points) if meter == f"{w.name} rounds" else w
            for w in self.weapons
        )
        return replace(self, weapons=tuple(guns))

    def after_fight(self, fought: supplied.Sheet) -> Self:
        assert isinstance(fought, Sheet)
        fired = {weapon.name: weapon.fired for weapon in fought.weapons}
        guns = (replace(w, fired=min(fired.get(w.name, w.fired), w.clip)) for w in self.weapons)
        return replace(
            self,
            weapons=tuple(guns),
            willpower_spent=min(fought.willpower_spent, self.willpower),
            wounds=fought.wounds.less(max(fought.wounds.total - self.boxes, 0)),
            limbs=fought.limbs,
            unconscious=fought.unconscious,
            stable=fought.stable,
        )
