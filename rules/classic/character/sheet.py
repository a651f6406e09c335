"""A Classic character sheet."""

from collections.abc import Collection, Iterator
from typing import Self, final

from rules.classic.character.creatures import (
    CREATURES,
    TRAIT_MAXIMUM_BY_GENERATION,
    USUAL_TRAIT_MAXIMUM,
    Creature,
    CreatureSpec,
    Fate,
)
from rules.classic.character.equipment import Armour, Weapon
from rules.classic.character.ratings import BEST_REALM, RATED_POOLS, REALMS, USUAL_VIRTUE, VIRTUES
from rules.model import ruleset_types
from rules.model.amounts import Figures
from rules.model.base import Data, cached_property, remembered, remembered_change, replace, varied
from rules.model.conditions import Condition, Stat
from rules.model.display import Health, Meter
from rules.model.mending import Mending
from rules.model.powers import On, Power, PowerRoll, Price, Targets, When
from rules.model.shapeshifting import Form
from rules.model.sheet import WILLPOWER, Resource
from rules.model.wounds import Harm, Wounds
from rules.powers import library
from rules.powers.effects.ask import Ask
from rules.powers.effects.change import ChangeStat
from rules.powers.effects.extra import Extra
from rules.text import signed

HIGHEST_RATING = 10

ATTRIBUTES = {
    "Physical": ("strength", "dexterity", "stamina"),
    "Social": ("charisma", "manipulation", "appearance"),
    "Mental": ("perception", "intelligence", "wits"),
}
ATTRIBUTE_NAMES = tuple(name for group in ATTRIBUTES.values() for name in group)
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


class ExtraActions(Data, frozen=True):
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

    @property
    def power(self) -> Power:
        """The GM sets its difficulty and picks its effect, as for an Other action."""
        return Power(
            self.name,
            When.REFLEXIVE if self.reflexive else When.ACTION,
            (Ask(on=On.ANY),),
            targets=Targets.ONE if self.resist else Targets.SELF,
            roll=PowerRoll(self.traits, resist=self.resist, gm_sets=True) if self.traits else None,
        )


@final
class Sheet(
    Data,
    ruleset_types.Sheet,
    frozen=True,
    gc=True,
    dict=True,
    weakref=True,
    tag="classic",
    rename={"extra_actions": "powers", "powers": "own_powers"},
):
    has_difficulties = True

    traits: dict[str, int]  # by lower-case name
    kind: Creature = Creature.MORTAL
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
    extra_actions: tuple[ExtraActions, ...] = ()
    chimerical: Wounds = Wounds()  # a changeling's second track
    forms: tuple[Form, ...] = ()
    form: str = ""
    favourites: tuple[Favourite, ...] = ()
    dropped: tuple[str, ...] = ()  # weapons knocked away, only ever during a fight
    generation: int = 0  # a vampire's, if it is known
    powers: tuple[Power, ...] = ()
    lasting: tuple[Condition, ...] = ()
    groups: dict[str, str] = {}  # the group of each of the user's own ratings that is no Ability
    notes: str = ""  # for whoever may edit the sheet; a fight's copy has none
    mending: tuple[Mending, ...] = ()

    @cached_property
    def creature(self) -> CreatureSpec:
        return CREATURES[self.kind]

    @property
    def kind_name(self) -> str:
        return self.kind.value

    def own_rating(self, trait: str) -> int:
        if trait in self.traits:
            return self.traits[trait]
        if trait in ("willpower", "potence", "fortitude", "generation"):
            rating: int = getattr(self, trait)
            return rating
        if trait == BEST_REALM:
            return max(self.traits.get(realm, 0) for realm in REALMS)
        if trait in RATED_POOLS and (pool := self.meter(trait)):
            return pool.maximum
        return USUAL_VIRTUE if trait in VIRTUES else 0

    def can_keep(self, trait: str) -> bool:
        """Blood holds an Attribute one dot above the Generation's maximum. Higher dots fade."""
        most = TRAIT_MAXIMUM_BY_GENERATION.get(self.generation, USUAL_TRAIT_MAXIMUM)
        return self.kind is not Creature.VAMPIRE or self.rating(trait) <= most + 1

    def inborn(self) -> Iterator[Power]:
        yield from library.inborn("classic", self.kind)
        if self.soak:
            soaks = (
                ChangeStat(Stat.SOAK, dice, "set", (harm,)) for harm, dice in self.soak.items()
            )
            yield Power("Soak", When.ALWAYS, tuple(soaks))
        yield from (favourite.power for favourite in self.favourites)

    @cached_property
    def all_extra_actions(self) -> tuple[ExtraActions, ...]:
        """From the sheet's own list, from passive powers, and from effects that last."""
        found = {extra.name: extra for extra in self.extra_actions}
        listed = {name.lower() for name in found}  # these take the place of a power of their name
        passive = (p for p in self.all_powers.values() if p.when is When.ALWAYS)
        for power in (p for p in passive if p.name.lower() not in listed):
            for effect in (e for e in power.effects if isinstance(e, Extra)):
                most = effect.amount("count", Figures(self.own_rating))
                price = next(iter(power.prices), Price("", 0))
                found[power.name] = ExtraActions(
                    power.name,
                    most,
                    price.pool,
                    price.points,
                    price.outside_limit,
                    most,
                    effect.quickens,
                )
        for condition in self.lasting:
            if condition.extra_actions and not condition.uncounted:
                count = condition.extra_actions
                found[condition.name] = ExtraActions(condition.name, count, granted=count)
        return tuple(extra for extra in found.values() if extra.most)

    def tags(self) -> set[str]:
        return {
            self.kind,
            self.present_form.name.lower(),
            "shifted" if self.shifted else "unshifted",
        }

    @cached_property
    def levels(self) -> tuple[Level, ...]:
        """The track. An effect adds levels, or takes them, at its Bruised end."""
        more = max(self.changed(Stat.HEALTH, len(self.track)), 1) - len(self.track)
        return (*[STANDARD_TRACK[0]] * more, *self.track[max(-more, 0) :])

    @cached_property
    def penalty(self) -> int:
        """A full track's last level has no figure, so it counts as the worst that has one."""
        penalty = max(level.penalty for level in (self.levels if self.down else (self.level,)))
        return penalty and max(self.changed(Stat.WOUND_PENALTY, penalty), 0)

    def refitted(self, before: ruleset_types.Sheet) -> Self:
        """Added levels are marked first, so their marks go with them."""
        assert isinstance(before, Sheet)
        lost = len(before.levels) - len(self.levels)
        return replace(self, wounds=self.wounds.less(lost), chimerical=self.fitted(self.chimerical))

    @property
    def shifted(self) -> bool:
        """A werewolf outside breed form."""
        form = self.present_form
        return self.creature.shifts and not (form.breed if form.name else self.breed_form)

    @cached_property
    def level(self) -> Level:
        """The worst marked level, the only one that counts; of two tracks, the worse."""
        marks = [min(wounds.total, len(self.levels)) for wounds in (self.wounds, self.chimerical)]
        if len(self.levels) in marks:
            return self.levels[-1]
        levels = (self.levels[count - 1] for count in sorted(marks, reverse=True) if count)
        return max(levels, key=lambda level: level.penalty, default=Level("Unhurt", 0))

    @cached_property
    def down(self) -> bool:
        return bool(self.fate) or max(self.wounds.total, self.chimerical.total) >= len(self.levels)

    @property
    def dead(self) -> bool:
        return self.fate in (Fate.DEAD, Fate.FINAL_DEATH)

    def fitted(self, wounds: Wounds) -> Wounds:
        """Without the lightest marks, if there are too many for the track."""
        return wounds.less(max(wounds.total - len(self.levels), 0))

    @remembered
    def health(self) -> Health:
        penalty = signed(-self.penalty) if self.penalty and not self.down else ""
        word, size = self.fate.value or self.level.name, len(self.levels)
        health = Health(word, self.wounds.boxes(size), penalty)
        if not self.chimerical.total:
            return health
        return replace(health, second=self.chimerical.boxes(size), second_name="Chimerical")

    @remembered_change
    def with_weapon(self, changed: Weapon) -> Self:
        weapons = (changed if weapon.name == changed.name else weapon for weapon in self.weapons)
        return varied(self, weapons=tuple(weapons))

    @remembered
    def meters(self) -> tuple[Meter, ...]:
        return (
            Meter(WILLPOWER, self.willpower_points, self.willpower),
            *(Meter(r.name, r.points, r.maximum) for r in self.resources),
            *(Meter(p.grant, p.granted, p.most) for p in self.extra_actions if not p.resource),
        )

    def with_wounds(self, wounds: Wounds) -> Self:
        return varied(self, wounds=wounds, fate=Fate.NONE)

    @remembered_change
    def hurt(self, harm: Harm, levels: int) -> Self:
        sheet: Sheet = self
        if at_once := max(min(levels, len(self.levels) - self.wounds.total), 0):
            sheet = varied(self, wounds=self.wounds.plus(harm, at_once))
        for _ in range(levels - at_once):
            sheet = sheet._past_the_track(harm)
        return sheet

    def _past_the_track(self, harm: Harm) -> Self:
        wounds = self.wounds
        if wounds.bashing:
            worse = Harm.AGGRAVATED if harm is Harm.AGGRAVATED else Harm.LETHAL
            return varied(self, wounds=wounds.plus(Harm.BASHING, -1).plus(worse, 1))
        if harm is Harm.AGGRAVATED:
            return varied(self, fate=self.creature.aggravated_fate)
        return varied(self, fate=self.fate or self.creature.fate)

    def healed(self, levels: int, kinds: Collection[Harm] = tuple(Harm)) -> Self:
        return varied(self, wounds=self.wounds.less(levels, kinds))

    def means(self) -> set[str]:
        return {
            *(w.name for w in self.weapons),
            *(e.name for e in self.extra_actions),
            *(p.name for p in self.powers),
        }

    def trait_names(self) -> list[str]:
        held = (t for t in (*RATED_POOLS, BEST_REALM, "potence", "fortitude") if self.own_rating(t))
        return list(dict.fromkeys([*USUAL_TRAITS, *self.traits, *held]))

    @remembered_change
    def with_points(self, meter: str, points: int) -> Self:
        return varied(
            self,
            willpower_points=points if meter == WILLPOWER else self.willpower_points,
            resources=tuple(
                replace(r, points=points) if r.name == meter else r for r in self.resources
            ),
            extra_actions=tuple(
                replace(p, granted=points) if p.grant == meter else p for p in self.extra_actions
            ),
        )

    def back_in_fight(self, fought: ruleset_types.Sheet) -> Self:
        assert isinstance(fought, Sheet)
        has_form = fought.form in ("", *(form.name for form in self.forms))
        return replace(self, form=fought.form if has_form else self.form, dropped=fought.dropped)

    def after_fight(self, fought: ruleset_types.Sheet) -> Self:
        assert isinstance(fought, Sheet)
        sheet = replace(
            self,
            wounds=self.fitted(fought.wounds),
            mending=fought.mending,
            fate=fought.fate,
            powers=self.learned_in(fought),
        )
        if self.creature.chimerical_track:
            sheet = replace(sheet, chimerical=self.fitted(fought.chimerical))
        rounds = {weapon.name: weapon.rounds for weapon in fought.weapons if weapon.counted}
        for weapon in (weapon for weapon in self.weapons if weapon.name in rounds):
            sheet = sheet.with_weapon(weapon.holding(rounds[weapon.name]))
        left = {r.name: r.points for r in fought.resources} | {WILLPOWER: fought.willpower_points}
        for meter in self.meters():
            if meter.name in left:
                sheet = sheet.with_points(meter.name, min(left[meter.name], meter.maximum))
        return sheet
