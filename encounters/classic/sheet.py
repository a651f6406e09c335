"""The Classic sheet editor."""

import re
from collections.abc import Container
from typing import Any

from django.core.exceptions import ValidationError
from django.forms import BoundField
from msgspec.structs import asdict

from encounters.classic.rows import FIVE_FORMS, LISTINGS, favourite_row, form_row, parts
from encounters.forms.fields import Dots, Number, Pick, Text, Tick
from encounters.forms.sheets import SheetEditor, Values
from rules import supplied
from rules.classic.equipment import Armour, Weapon
from rules.classic.forms import WEREWOLF_FORMS, Form
from rules.classic.sheet import (
    ABILITIES,
    ATTRIBUTES,
    HIGHEST_RATING,
    Fate,
    Favourite,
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
    breed_form = Tick("In breed form", "For a werewolf with no forms below.")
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
    potence = Dots("Potence", 0, HIGHEST_RATING, required=False)
    form = Text(
        "Starts a fight as", required=False, help_text="The name of a form, or blank for none."
    )
    track = Text("Health levels", 600, help_text="Each with its penalty. The last one is out.")
    fate = Pick("State", Fate, ["Alive", *list(Fate)[1:]])

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for trait in PRINTED:
            self.fields[trait] = Dots(trait.title(), 0, HIGHEST_RATING)
        for harm in Harm:
            self.fields[harm] = Number(harm.capitalize(), 0, MOST_LEVELS)
            self.fields[f"soak_{harm}"] = Number(f"Soak {harm}", 0, 30, required=False)
            label = f"Chimerical {harm}"
            self.fields[f"chimerical_{harm}"] = Number(label, 0, MOST_LEVELS, required=False)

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
            **{trait: sheet.traits.get(trait, 0) for trait in PRINTED},
            **{f"chimerical_{harm}": sheet.chimerical.of(harm) for harm in Harm},
            **{f"soak_{harm}": dice for harm, dice in sheet.soak.items()},
            "name": name,
            "specialties": ", ".join(sheet.specialties),
            "willpower_points": sheet.willpower_points if spent else None,
            "track": ", ".join(_written(level) for level in sheet.track),
        }
        further = (trait for trait in sheet.traits if trait not in PRINTED)
        rows: dict[str, list[Values]] = {
            "abilities": [{"name": t.title(), "rating": sheet.traits[t]} for t in further],
            "weapons": [asdict(weapon) for weapon in sheet.weapons],
            "armour": [asdict(sheet.armour)] if sheet.armour else [],
            "resources": [asdict(resource) for resource in sheet.resources],
            "powers": [asdict(power) for power in sheet.powers],
            "forms": [form_row(form) for form in sheet.forms],
            "favourites": [favourite_row(kept) for kept in sheet.favourites],
        }
        return cls(values=values, rows=rows)

    @classmethod
    def complete(cls, rows: dict[str, list[Values]]) -> None:
        """A power or a form brings the pool that pays for it, and a form its natural weapons."""
        forms = [row for row in rows["forms"] if row["name"] != FIVE_FORMS]
        if len(forms) < len(rows["forms"]):
            there = {row["name"] for row in forms}
            forms += [form_row(form) for form in WEREWOLF_FORMS if form.name not in there]
        rows["forms"] = forms[: LISTINGS["forms"].most]
        wanted = [("resources", row["resource"]) for row in (*rows["powers"], *forms)]
        wanted += [("weapons", name) for row in forms for name in parts(row["weapons"] or "")]
        for key, name in wanted:
            ready = LISTINGS[key].picks
            if name in ready and all(row["name"] != name for row in rows[key]):
                rows[key].append(ready[name])

    def clean_track(self) -> tuple[Level, ...]:
        levels = []
        for written in parts(self.cleaned_data["track"]):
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
        for track in ("", "chimerical_"):
            marks = sum(given.get(track + harm) or 0 for harm in Harm)
            if "track" in given and marks > len(given["track"]):
                sentence = f"That is {marks} marks on {len(given['track'])} levels."
                self.add_error(f"{track}bashing", sentence)
            elif track and marks and given.get("kind") is not Kind.CHANGELING:
                self.add_error(f"{track}bashing", "Only a changeling has a chimerical track.")
        for row in (row for row in self.rows["abilities"].forms if row.is_valid()):
            if row.cleaned_data["name"].lower() in (*PRINTED, "willpower", "fortitude", "potence"):
                row.add_error("name", "That trait has its own place on the sheet.")
        if given.get("form") and given["form"].lower() not in self._names("forms"):
            self.add_error("form", f"The sheet has no form called {given['form']}.")
        traits = [*PRINTED, *self._names("abilities")]
        self._check_names("powers", "resource", "pool", self._names("resources"))
        self._check_names("forms", "resource", "pool", self._names("resources"))
        self._check_names("forms", "weapons", "weapon", self._names("weapons"))
        self._check_names("forms", "changes", "trait", traits)
        self._check_names("favourites", "traits", "trait", [*traits, "willpower"])

    def _names(self, key: str) -> dict[str, str]:
        """The names of those rows as they are written, by their lower case."""
        names = (" ".join((row["name"].value() or "").split()) for row in self.rows[key].forms)
        return {name.lower(): name for name in names}

    def _check_names(self, key: str, field: str, noun: str, known: Container[str]) -> None:
        for row in (row for row in self.rows[key].forms if row.is_valid()):
            named = row.cleaned_data[field]
            for name in filter(None, [named] if isinstance(named, str) else named):
                if name.lower() not in known:
                    row.add_error(field, f"The sheet has no {noun} called {name}.")

    def sheet(self) -> Sheet:
        given, rows = self.cleaned_data, {key: rows.values for key, rows in self.rows.items()}
        traits = {trait: given[trait] for trait in PRINTED if given[trait]}
        points = given["willpower_points"]
        pools, weapons = self._names("resources"), self._names("weapons")
        for row in (*rows["powers"], *rows["forms"]):
            row["resource"] = pools.get(row["resource"].lower(), "")
        for row in rows["forms"]:
            row["weapons"] = tuple(weapons[name.lower()] for name in row["weapons"])
        return Sheet(
            traits | {row["name"].lower(): row["rating"] for row in rows["abilities"]},
            kind=given["kind"],
            initiative=given["initiative"],
            specialties=parts(given["specialties"]),
            willpower=given["willpower"],
            willpower_points=given["willpower"] if points is None else points,
            fortitude=given["fortitude"],
            potence=given["potence"] or 0,
            breed_form=given["breed_form"],
            soak={h: given[f"soak_{h}"] for h in Harm if given[f"soak_{h}"] is not None},
            weapons=tuple(Weapon(**row) for row in rows["weapons"]),
            armour=next((Armour(**row) for row in rows["armour"]), None),
            track=given["track"],
            wounds=Wounds(**{harm.value: given[harm] for harm in Harm}),
            fate=given["fate"],
            resources=tuple(Resource(**row) for row in rows["resources"]),
            powers=tuple(Power(**row) for row in rows["powers"]),
            chimerical=Wounds(**{h.value: given[f"chimerical_{h}"] or 0 for h in Harm}),
            forms=tuple(Form(**row) for row in rows["forms"]),
            form=self._names("forms").get(given["form"].lower(), ""),
            favourites=tuple(Favourite(**row) for row in rows["favourites"]),
        )


def _written(level: Level) -> str:
    return f"{level.name} -{level.penalty}" if level.penalty else level.name
