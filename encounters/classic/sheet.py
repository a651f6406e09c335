"""The Classic sheet editor."""

import re
from typing import Any

from django.core.exceptions import ValidationError
from django.forms import BoundField
from msgspec.structs import asdict

from encounters.classic.rows import LISTINGS
from encounters.forms.fields import Dots, Number, Pick, Text, Tick
from encounters.forms.sheets import SheetEditor, Values
from rules import supplied
from rules.classic.equipment import Armour, Weapon
from rules.classic.sheet import (
    ABILITIES,
    ATTRIBUTES,
    HIGHEST_RATING,
    Fate,
    Kind,
    Level,
    Power,
    Resource,
    Sheet,
)
from rules.wounds import Harm, Wounds

ATTRIBUTE_NAMES = [name for group in ATTRIBUTES.values() for name in group]
PRINTED = [*ATTRIBUTE_NAMES, *(name for group in ABILITIES.values() for name in group)]
MOST_LEVELS = 30
LEVEL = re.compile(r"(?P<name>[^\d]*?)\s*(?:[-−–]?\s*(?P<penalty>\d{1,2}))?")


class ClassicSheet(SheetEditor):
    template = "classic/sheet.html"
    listings = LISTINGS

    kind = Pick("Kind of creature", Kind, help_text="It sets what the character can soak.")
    breed_form = Tick("In breed form", "Such a werewolf cannot soak aggravated damage.")
    initiative = Number(
        "Initiative",
        0,
        HIGHEST_RATING,
        required=False,
        help_text="Added to Wits. Left blank, it is Dexterity.",
    )
    specialties = Text(
        "Specialties", 300, required=False, help_text="With commas between: rapiers, quick."
    )
    willpower = Dots("Willpower", 1, HIGHEST_RATING)
    willpower_points = Number(
        "Willpower points", 0, HIGHEST_RATING, required=False, help_text="Left blank, all of them."
    )
    fortitude = Dots("Fortitude", 0, HIGHEST_RATING)
    track = Text("Health levels", 600, help_text="Each with its penalty. The last one is out.")
    fate = Pick("State", Fate, ["Alive", *list(Fate)[1:]])

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for trait in PRINTED:
            self.fields[trait] = Dots(trait.title(), 0, HIGHEST_RATING)
        for harm in Harm:
            self.fields[harm] = Number(harm.capitalize(), 0, MOST_LEVELS)
            self.fields[f"soak_{harm}"] = Number(f"Soak {harm}", 0, 30, required=False)

    def attributes(self) -> list[tuple[str, list[BoundField]]]:
        return [(group, [self[name] for name in names]) for group, names in ATTRIBUTES.items()]

    def abilities(self) -> list[tuple[str, list[BoundField]]]:
        return [(group, [self[name] for name in names]) for group, names in ABILITIES.items()]

    @classmethod
    def blank(cls) -> Sheet:
        return Sheet(dict.fromkeys(ATTRIBUTE_NAMES, 2))

    @classmethod
    def showing(cls, name: str, sheet: supplied.Sheet) -> "ClassicSheet":
        assert isinstance(sheet, Sheet)
        spent = sheet.willpower_points < sheet.willpower
        values = {
            **asdict(sheet),
            **asdict(sheet.wounds),
            **{trait: sheet.rating(trait) for trait in PRINTED},
            **{f"soak_{harm}": dice for harm, dice in sheet.soak.items()},
            "name": name,
            "specialties": ", ".join(sheet.specialties),
            "willpower_points": sheet.willpower_points if spent else None,
            "track": ", ".join(_written(level) for level in sheet.track),
        }
        further = (trait for trait in sheet.traits if trait not in PRINTED)
        rows: dict[str, list[Values]] = {
            "abilities": [{"name": t.title(), "rating": sheet.rating(t)} for t in further],
            "weapons": [asdict(weapon) for weapon in sheet.weapons],
            "armour": [asdict(sheet.armour)] if sheet.armour else [],
            "resources": [asdict(resource) for resource in sheet.resources],
            "powers": [asdict(power) for power in sheet.powers],
        }
        return cls(values=values, rows=rows)

    @classmethod
    def complete(cls, rows: dict[str, list[Values]]) -> None:
        """A power brings the pool that pays for it."""
        ready = LISTINGS["resources"].picks
        for power in rows["powers"]:
            wanted = power["resource"]
            if wanted in ready and all(pool["name"] != wanted for pool in rows["resources"]):
                rows["resources"].append(ready[wanted])

    def clean_track(self) -> tuple[Level, ...]:
        levels = []
        for written in filter(None, map(str.strip, self.cleaned_data["track"].split(","))):
            found = LEVEL.fullmatch(written)
            if found is None:
                raise ValidationError(f"“{written}” is not a level. Write it like “Hurt -1”.")
            penalty = int(found["penalty"] or 0)
            levels.append(Level(found["name"] or ("Hurt" if penalty else "Bruised"), penalty))
        if not 1 <= len(levels) <= MOST_LEVELS:
            raise ValidationError(f"A track has 1 to {MOST_LEVELS} levels.")
        return tuple(levels)

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        if (given.get("willpower_points") or 0) > given.get("willpower", HIGHEST_RATING):
            self.add_error("willpower_points", "There cannot be more points than the rating.")
        marks = sum(given.get(harm, 0) for harm in Harm)
        if "track" in given and marks > len(given["track"]):
            self.add_error("bashing", f"That is {marks} marks on {len(given['track'])} levels.")
        for row in (row for row in self.rows["abilities"].forms if row.is_valid()):
            if row.cleaned_data["name"].lower() in (*PRINTED, "willpower", "fortitude"):
                row.add_error("name", "That trait has its own place on the sheet.")
        pools = {
            (row["name"].value() or "").strip().lower() for row in self.rows["resources"].forms
        }
        for row in (row for row in self.rows["powers"].forms if row.is_valid()):
            if (paid_from := row.cleaned_data["resource"]) and paid_from.lower() not in pools:
                row.add_error("resource", f"The sheet has no pool called {paid_from}.")

    def sheet(self) -> Sheet:
        given, rows = self.cleaned_data, {key: rows.values for key, rows in self.rows.items()}
        traits = {trait: given[trait] for trait in PRINTED if given[trait]}
        points = given["willpower_points"]
        pools = {row["name"].lower(): row["name"] for row in rows["resources"]}
        return Sheet(
            traits | {row["name"].lower(): row["rating"] for row in rows["abilities"]},
            kind=given["kind"],
            initiative=given["initiative"],
            specialties=tuple(filter(None, map(str.strip, given["specialties"].split(",")))),
            willpower=given["willpower"],
            willpower_points=given["willpower"] if points is None else points,
            fortitude=given["fortitude"],
            breed_form=given["breed_form"],
            soak={h: given[f"soak_{h}"] for h in Harm if given[f"soak_{h}"] is not None},
            weapons=tuple(Weapon(**row) for row in rows["weapons"]),
            armour=next((Armour(**row) for row in rows["armour"]), None),
            track=given["track"],
            wounds=Wounds(**{harm.value: given[harm] for harm in Harm}),
            fate=given["fate"],
            resources=tuple(Resource(**row) for row in rows["resources"]),
            powers=tuple(
                Power(**row | {"resource": pools.get(row["resource"].lower(), "")})
                for row in rows["powers"]
            ),
        )


def _written(level: Level) -> str:
    return f"{level.name} -{level.penalty}" if level.penalty else level.name
