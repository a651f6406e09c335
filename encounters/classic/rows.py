"""The rows of a Classic sheet: weapons, armour, pools, powers, forms, favourites and Abilities."""

import re

from django.core.exceptions import ValidationError
from django.forms import Form
from msgspec.structs import asdict

from encounters.forms.fields import Dots, Number, Pick, Text, Tick
from encounters.forms.sheets import Listing, Values
from rules.classic import forms
from rules.classic.equipment import ARMOURS, WEAPONS, Armour, Style, Weapon
from rules.classic.rolls import EASIEST, HARDEST
from rules.classic.sheet import HIGHEST_RATING, USUAL_TRAITS, WILLPOWER, Favourite, Power, Resource
from rules.shapes import LONGEST_LABEL
from rules.wounds import Harm

MOST_POINTS = 100
CHANGE = re.compile(r"(?P<trait>[^\d+−–-]+?)\s*(?P<sign>[-+−–])\s*(?P<dots>\d{1,2})")
FIVE_FORMS = "A werewolf’s five"


def parts(typed: str, between: str = ",") -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, typed.split(between))))


class AbilityRow(Form):
    name = Text("Ability", LONGEST_LABEL)
    rating = Dots("Rating", 0, HIGHEST_RATING)


class WeaponRow(Form):
    name = Text("Weapon", LONGEST_LABEL)
    style = Pick("Rolls", Style, ["Melee", "Brawl", "Firearms", "Athletics, thrown"])
    damage = Number("Damage", 0, 30)
    harm = Pick("Kind", Harm)
    difficulty = Number("Difficulty", EASIEST, HARDEST)
    accuracy = Number("Accuracy", -20, 20)
    range = Number("Range", 0, 5000)
    rate = Number("Rate", 1, 10)
    clip = Number("Clip", 0, 500)
    loaded = Number("Loaded", 0, 500, required=False)
    automatic = Tick("Automatic")
    silver = Tick("Silver")
    chimerical = Tick("Chimerical")

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("loaded") is not None and given["loaded"] > given.get("clip", given["loaded"]):
            self.add_error("loaded", f"The clip holds at most {given['clip']}.")


class ArmourRow(Form):
    name = Text("Armour", LONGEST_LABEL)
    bashing = Number("Bashing", 0, HIGHEST_RATING)
    lethal = Number("Lethal", 0, HIGHEST_RATING)
    aggravated = Number("Aggravated", 0, HIGHEST_RATING)
    penalty = Number("Dexterity penalty", 0, HIGHEST_RATING)


class ResourceRow(Form):
    name = Text("Pool", LONGEST_LABEL)
    points = Number("Points", 0, MOST_POINTS)
    maximum = Number("Maximum", 1, MOST_POINTS)
    limit = Number("Limit a round", 0, MOST_POINTS)

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("points", 0) > given.get("maximum", MOST_POINTS):
            self.add_error("points", f"The pool holds at most {given['maximum']}.")
        if given.get("name", "").casefold() == WILLPOWER.casefold():
            self.add_error("name", "Willpower has its own place on the sheet.")


class PowerRow(Form):
    name = Text("Power", LONGEST_LABEL)
    most = Number("Most a round", 1, HIGHEST_RATING)
    resource = Text("Paid from", LONGEST_LABEL, required=False)
    cost = Number("Cost of each", 0, MOST_POINTS)
    outside_limit = Tick("Outside the pool’s limit")
    quickens = Tick("Adds to initiative and Dexterity")


class FormRow(Form):
    name = Text("Form", LONGEST_LABEL)
    changes = Text("Changes to traits", 300, required=False)
    weapons = Text("Natural weapons", 200, required=False)
    soak = Number("More soak", -HIGHEST_RATING, HIGHEST_RATING)
    resource = Text("Paid from", LONGEST_LABEL, required=False)
    cost = Number("Cost", 0, MOST_POINTS)
    breed = Tick("Breed form")

    def clean_changes(self) -> dict[str, int]:
        changes = {}
        for written in parts(self.cleaned_data["changes"]):
            found = CHANGE.fullmatch(written)
            if found is None:
                raise ValidationError(f"“{written}” is not a change. Write it like “Strength +2”.")
            dots = int(found["dots"])
            changes[found["trait"].lower()] = dots if found["sign"] == "+" else -dots
        return changes

    def clean_weapons(self) -> tuple[str, ...]:
        return parts(self.cleaned_data["weapons"])


class FavouriteRow(Form):
    name = Text("Favourite action", LONGEST_LABEL)
    traits = Text("Pool", 100, required=False)
    resist = Text("Resisted by", 100, required=False)
    reflexive = Tick("Reflexive")

    def clean_traits(self) -> tuple[str, ...]:
        return _pool(self.cleaned_data["traits"])

    def clean_resist(self) -> tuple[str, ...]:
        resist = _pool(self.cleaned_data["resist"])
        if unknown := [trait for trait in resist if trait not in USUAL_TRAITS]:
            raise ValidationError(f"{unknown[0].title()} is not a trait that everybody has.")
        if resist and self.cleaned_data.get("traits") == ():
            raise ValidationError("Only an action with a pool can be resisted.")
        return resist


def _pool(typed: str) -> tuple[str, ...]:
    traits = parts(typed.lower(), "+")
    if len(traits) > 2:
        raise ValidationError("A pool is one or two traits, like “Wits + Occult”.")
    return traits


def form_row(form: forms.Form) -> Values:
    changes = ", ".join(f"{trait.title()} {dots:+}" for trait, dots in form.changes.items())
    return asdict(form) | {"changes": changes, "weapons": ", ".join(form.weapons)}


def favourite_row(kept: Favourite) -> Values:
    pools = {"traits": kept.traits, "resist": kept.resist}
    return asdict(kept) | {key: " + ".join(pool).title() for key, pool in pools.items()}


def _picks(*ready: Weapon | Armour | Resource | Power) -> dict[str, Values]:
    """Each by its name; the one with no name is filled in by hand."""
    return {item.name or "Something else": asdict(item) for item in ready}


LISTINGS = {
    "abilities": Listing("Ability", AbilityRow, {"Another Ability": {"rating": 1}}, most=40),
    "weapons": Listing(
        "weapon", WeaponRow, _picks(*WEAPONS.values(), Weapon("", Style.MELEE, 1, Harm.LETHAL))
    ),
    "armour": Listing("armour", ArmourRow, _picks(*ARMOURS.values(), Armour("", 1, 1, 1, 0)), 1),
    "resources": Listing(
        "pool",
        ResourceRow,
        _picks(
            Resource("Blood", 10, 10, limit=1),
            Resource("Rage", 5, 10),
            Resource("Glamour", 4, 10),
            Resource("Quintessence", 5, 20),
            Resource("", 5, 10),
        ),
    ),
    "powers": Listing(
        "power",
        PowerRow,
        _picks(
            Power("Celerity", 1, "Blood", outside_limit=True, quickens=True),
            Power("Rage", 2, "Rage"),
            Power("Time", 2, cost=0),
            Power("Quicksilver", 2, cost=0),
            Power("", 1),
        ),
    ),
    "forms": Listing(
        "form",
        FormRow,
        {
            FIVE_FORMS: {"name": FIVE_FORMS},
            **{form.name: form_row(form) for form in forms.WEREWOLF_FORMS},
            "Something else": form_row(forms.Form("")),
        },
    ),
    "favourites": Listing("favourite", FavouriteRow, {"Another": favourite_row(Favourite(""))}),
}
