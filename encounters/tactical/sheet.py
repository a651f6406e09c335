"""The Tactical sheet editor."""

from typing import Any

from django import forms
from django.forms import BoundField
from msgspec.structs import asdict

from encounters.forms.fields import Dots, Number, Tick
from encounters.forms.sheets import SheetEditor, Values
from encounters.tactical.rows import LISTINGS
from rules import supplied
from rules.tactical.equipment import Armour, Weapon
from rules.tactical.sheet import (
    ATTRIBUTE_NAMES,
    ATTRIBUTES,
    HIGHEST_RATING,
    SKILLS,
    TRAITS,
    Limb,
    Maimed,
    Merit,
    Modifiers,
    Sheet,
    Specialty,
)
from rules.wounds import Harm, Wounds

DERIVED = {
    "initiative": "Dexterity + Composure",
    "defense": "The lower of Dexterity and Wits",
    "speed": "Strength + Dexterity + 5",
    "health": "Stamina + Size",
    "willpower": "Resolve + Composure",
}
LOWEST_MODIFIER, HIGHEST_MODIFIER = -10, 20
LARGEST_SIZE = 30
MOST_MARKS = 60


class TacticalSheet(SheetEditor):
    template = "tactical/sheet.html"
    listings = LISTINGS

    size = Number("Size", 1, LARGEST_SIZE)
    vampire = Tick("Vampire", "Gunfire does bashing.")
    defense_boon = Number("Defense boon", 0, 10, help_text="Added before any doubling.")
    willpower_spent = Number("Willpower spent", 0, 40)
    unconscious = Tick("Unconscious")
    stable = Tick("Stable, if dying")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for trait in TRAITS:
            self.fields[_key(trait)] = Dots(trait.title(), 0, HIGHEST_RATING)
        for name, formula in DERIVED.items():
            self.fields[name] = Number(
                f"{name.title()} modifier", LOWEST_MODIFIER, HIGHEST_MODIFIER, help_text=formula
            )
        for merit in Merit:
            self.fields[merit.name] = Tick(merit.value)
        for harm in Harm:
            self.fields[harm] = Number(harm.capitalize(), 0, MOST_MARKS)
        states = [("", "Sound"), *((how.value, how.capitalize()) for how in Maimed)]
        for limb in Limb:
            field = forms.ChoiceField(label=limb.capitalize(), choices=states, required=False)
            self.fields[limb.name] = field

    def attributes(self) -> list[tuple[str, list[BoundField]]]:
        return [(group, [self[name] for name in names]) for group, names in ATTRIBUTES.items()]

    def skills(self) -> list[tuple[str, list[BoundField]]]:
        return [(group, [self[_key(name)] for name in names]) for group, names in SKILLS.items()]

    def derived(self) -> list[BoundField]:
        return [self[name] for name in (*DERIVED, "defense_boon")]

    def merits(self) -> list[BoundField]:
        return [self[merit.name] for merit in Merit]

    def marks(self) -> list[BoundField]:
        return [self[name] for name in (*Harm, "willpower_spent", "unconscious", "stable")]

    def limbs(self) -> list[BoundField]:
        return [self[limb.name] for limb in Limb]

    @classmethod
    def blank(cls) -> Sheet:
        return Sheet(dict.fromkeys(ATTRIBUTE_NAMES, 2))

    @classmethod
    def showing(cls, name: str, sheet: supplied.Sheet) -> "TacticalSheet":
        assert isinstance(sheet, Sheet)
        values = {
            **asdict(sheet),
            **asdict(sheet.wounds),
            **asdict(sheet.modifiers),
            **{_key(trait): sheet.rating(trait) for trait in TRAITS},
            **{merit.name: True for merit in sheet.merits},
            **{limb.name: how for limb, how in sheet.limbs.items()},
            "name": name,
        }
        rows: dict[str, list[Values]] = {
            "specialties": [asdict(specialty) for specialty in sheet.specialties],
            "weapons": [asdict(weapon) for weapon in sheet.weapons],
            "armour": [asdict(sheet.armour)] if sheet.armour else [],
        }
        return cls(values=values, rows=rows)

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        sheet = self._without_rows()
        if sheet.wounds.total > sheet.boxes:
            self.add_error("bashing", f"That is {sheet.wounds.total} marks in {sheet.boxes} boxes.")
        if sheet.willpower_spent > sheet.willpower:
            self.add_error("willpower_spent", f"Willpower is only {sheet.willpower}.")

    def sheet(self) -> Sheet:
        return self._without_rows(
            specialties=tuple(Specialty(**row) for row in self.rows["specialties"].values),
            weapons=tuple(Weapon(**row) for row in self.rows["weapons"].values),
            armour=next((Armour(**row) for row in self.rows["armour"].values), None),
        )

    def _without_rows(self, **rows: Any) -> Sheet:
        given = self.cleaned_data
        plain = ("size", "vampire", "defense_boon", "willpower_spent", "unconscious", "stable")
        return Sheet(
            {trait: given[_key(trait)] for trait in TRAITS if given[_key(trait)]},
            merits=tuple(merit for merit in Merit if given[merit.name]),
            modifiers=Modifiers(**{name: given[name] for name in DERIVED}),
            wounds=Wounds(**{harm.value: given[harm] for harm in Harm}),
            limbs={limb: Maimed(given[limb.name]) for limb in Limb if given[limb.name]},
            **{name: given[name] for name in plain},
            **rows,
        )


def _key(trait: str) -> str:
    return trait.replace(" ", "_")
