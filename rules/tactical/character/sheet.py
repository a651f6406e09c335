"""A Tactical character sheet."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import Self, final

from rules.model import ruleset_types
from rules.model.base import (
    Data,
    cached_property,
    remembered,
    remembered_by_value,
    remembered_change,
    replace,
    varied,
)
from rules.model.conditions import Condition, Stat
from rules.model.display import Health, Meter
from rules.model.mending import Mending
from rules.model.powers import Power
from rules.model.shapeshifting import Form
from rules.model.sheet import WILLPOWER, Resource
from rules.model.wounds import Harm, Wounds
from rules.powers import library
from rules.tactical.character import health
from rules.tactical.character.creatures import CREATURES, Creature
from rules.tactical.character.equipment import FISTS, Armour, Style, Weapon
from rules.text import signed

HIGHEST_RATING = 10
IMPROVISED = "improvised"
DERIVED_FIGURES = ("defense", "speed", "willpower")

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


@final
class Sheet(
    Data, ruleset_types.Sheet, frozen=True, gc=True, dict=True, weakref=True, tag="tactical"
):
    has_difficulties = False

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
    resources: tuple[Resource, ...] = ()
    powers: tuple[Power, ...] = ()
    forms: tuple[Form, ...] = ()
    form: str = ""
    lasting: tuple[Condition, ...] = ()
    kind: Creature = Creature.MORTAL  # a vampire is stored as the tick; read `creature`
    notes: str = ""  # for whoever may edit the sheet; a fight's copy has none
    groups: dict[str, str] = {}  # the group of each of the user's own ratings that is in one
    mending: tuple[Mending, ...] = ()

    @property
    def creature(self) -> Creature:
        return Creature.VAMPIRE if self.vampire else self.kind

    @property
    def kind_name(self) -> str:
        return self.creature.value

    def as_creature(self, creature: Creature) -> Self:
        """Of that kind, with nothing else changed."""
        vampire = creature is Creature.VAMPIRE
        return replace(self, vampire=vampire, kind=Creature.MORTAL if vampire else creature)

    def completed(self, creature: Creature) -> Self:
        """Of that kind, with its forms, a dot of its potency, and the pool that the dots give.

        A pool that the sheet has already keeps its points, as far as they fit.
        """
        spec = CREATURES[creature]
        traits = self.traits
        if spec.potency and not self.own_rating(spec.potency):
            traits = traits | {spec.potency: 1}
        pools = {resource.name: resource for resource in self.resources}
        if full := spec.pool_at(traits.get(spec.potency, 0)):
            held = pools.get(full.name, full)
            fitted = replace(full, points=min(held.points, full.maximum))
            pools[full.name] = fitted if spec.potency else held
        return replace(
            self.as_creature(creature),
            traits=traits,
            resources=tuple(pools.values()),
            forms=self.forms or spec.forms,
        )

    def own_rating(self, trait: str) -> int:
        return self.size if trait == "size" else self.traits.get(trait, 0)

    def figure(self, name: str) -> int:
        """A power can also count Defense, Speed and Willpower."""
        if name in DERIVED_FIGURES:
            derived: int = getattr(self, name)
            return max(derived + (self.defense_boon if name == "defense" else 0), 0)
        return super().figure(name)

    def inborn(self) -> Iterable[Power]:
        return library.inborn("tactical", self.creature)

    def tags(self) -> set[str]:
        return {self.creature, self.present_form.name.lower()}

    def refitted(self, before: ruleset_types.Sheet) -> Self:
        """Each mark that no longer has a box is taken again, and so makes another one worse."""
        kept = self.wounds.less(max(self.wounds.total - self.boxes, 0))
        wounds = kept
        for harm in Harm:
            wounds = health.marked(wounds, self.boxes, harm, self.wounds.of(harm) - kept.of(harm))
        return replace(self, wounds=wounds)

    @cached_property
    def usual_weapons(self) -> Mapping[str, Weapon]:
        return MappingProxyType(self.weapons_with({}))

    def weapons_with(self, found: dict[str, Weapon]) -> dict[str, Weapon]:
        """By key: the sheet's, any from a power or a form, those found, and bare hands."""
        elsewhere = {name for form in self.forms for name in form.weapons}
        elsewhere -= set(self.present_form.weapons)
        owned = {weapon.name: weapon for weapon in self.weapons if weapon.name not in elsewhere}
        for given in self.granted_weapons():
            owned[given.name] = Weapon(given.name, Style.UNARMED, given.damage, given.harm)
        return owned | found | ({} if FISTS.name in owned else {FISTS.name: FISTS})

    @remembered_change
    def with_fired(self, key: str, fired: int) -> Self:
        guns = (replace(w, fired=fired) if w.name == key else w for w in self.weapons)
        return varied(self, weapons=tuple(guns))

    def specialises(self, skill: str, name: str = "") -> bool:
        return any(s.skill == skill and name in ("", s.name.lower()) for s in self.specialties)

    @cached_property
    def boxes(self) -> int:
        natural = self.rating("stamina") + self.rating("size") + self.modifiers.health
        return max(self.changed(Stat.HEALTH, natural), 1)

    @cached_property
    def willpower(self) -> int:
        return max(self.rating("resolve") + self.rating("composure") + self.modifiers.willpower, 0)

    @property
    def willpower_points(self) -> int:
        return max(self.willpower - self.willpower_spent, 0)

    @cached_property
    def penalty(self) -> int:
        penalty = health.penalty(self.wounds, self.boxes)
        return penalty and max(self.changed(Stat.WOUND_PENALTY, penalty), 0)

    @property
    def defense(self) -> int:
        return self.defense_against(())

    @remembered_by_value
    def defense_against(self, tags: tuple[str, ...]) -> int:
        """Against an attack with those tags. Before the boon, which dodging merits leave out."""
        lower = min(self.rating("dexterity"), self.rating("wits"))
        lost = sum(arm in self.limbs for arm in ARMS) + (self.armour.defense if self.armour else 0)
        return self.changed(Stat.DEFENSE, lower, tags) + self.modifiers.defense - lost

    @cached_property
    def speed(self) -> int:
        natural = self.rating("strength") + self.rating("dexterity") + 5 + self.modifiers.speed
        slowed = natural - self.penalty - (self.armour.speed if self.armour else 0)
        return self.changed(Stat.SPEED, slowed)

    @property
    def lame(self) -> bool:
        return any(limb not in ARMS for limb in self.limbs)

    @cached_property
    def may_pass_out(self) -> bool:
        """The last box holds bashing: a Stamina roll each turn, or unconscious."""
        return self.wounds.total >= self.boxes and self.wounds.bashing > 0 and not self.painless

    @property
    def painless(self) -> bool:
        """Ruling: whatever sets the wound penalty to nothing spares the roll to stay conscious."""
        changes = (c for each in self.conditions for c in each.changes_to(Stat.WOUND_PENALTY))
        return any(change.how == "set" and change.by <= 0 for change in changes)

    @cached_property
    def dead(self) -> bool:
        return self.wounds.aggravated >= self.boxes

    @cached_property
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

    @remembered
    def meters(self) -> tuple[Meter, ...]:
        rounds = (
            Meter(f"{gun.name} rounds", gun.loaded, gun.clip) for gun in self.weapons if gun.clip
        )
        pools = (Meter(pool.name, pool.points, pool.maximum) for pool in self.resources)
        return (Meter(WILLPOWER, self.willpower_points, self.willpower), *pools, *rounds)

    def means(self) -> set[str]:
        return {*(weapon.name for weapon in self.weapons), *(power.name for power in self.powers)}

    def trait_names(self) -> list[str]:
        return list(dict.fromkeys([*TRAITS, *self.traits]))

    def with_wounds(self, wounds: Wounds) -> Self:
        return varied(self, wounds=wounds, unconscious=False, stable=False)

    @remembered_change
    def hurt(self, harm: Harm, levels: int) -> Self:
        wounds = health.marked(self.wounds, self.boxes, harm, levels)
        return varied(self, wounds=wounds, stable=self.stable and not levels)

    def healed(self, levels: int, kinds: Collection[Harm] = tuple(Harm)) -> Self:
        return self if self.dead else self.with_wounds(self.wounds.less(levels, kinds))

    @remembered_change
    def with_points(self, meter: str, points: int) -> Self:
        if meter == WILLPOWER:
            return varied(self, willpower_spent=self.willpower - points)
        guns = (
            replace(w, fired=w.clip - points) if meter == f"{w.name} rounds" else w
            for w in self.weapons
        )
        pools = (replace(r, points=points) if r.name == meter else r for r in self.resources)
        return varied(self, weapons=tuple(guns), resources=tuple(pools))

    def back_in_fight(self, fought: ruleset_types.Sheet) -> Self:
        has_form = fought.form in ("", *(form.name for form in self.forms))
        return self.in_form(fought.form) if has_form else self

    def after_fight(self, fought: ruleset_types.Sheet) -> Self:
        """The boxes that a form or an effect lent go, and their marks are taken again.

        One whom that would bring down keeps the form, and so can heal before leaving it.
        """
        assert isinstance(fought, Sheet)
        home = fought.in_form(self.form).refitted(fought)
        falls = home.down and home.wounds != fought.wounds
        if falls and (kept := self.back_in_fight(fought)).form != self.form:
            return kept.after_fight(fought)
        wounds = home.wounds
        left = {pool.name: pool.points for pool in fought.resources}
        pools = (
            replace(r, points=min(left.get(r.name, r.points), r.maximum)) for r in self.resources
        )
        fired = {weapon.name: weapon.fired for weapon in fought.weapons}
        guns = (replace(w, fired=min(fired.get(w.name, w.fired), w.clip)) for w in self.weapons)
        return replace(
            self,
            weapons=tuple(guns),
            willpower_spent=min(fought.willpower_spent, self.willpower),
            wounds=wounds.less(max(wounds.total - self.boxes, 0)),
            mending=fought.mending,
            resources=tuple(pools),
            powers=self.learned_in(fought),
            limbs=fought.limbs,
            unconscious=fought.unconscious,
            stable=fought.stable,
        )
