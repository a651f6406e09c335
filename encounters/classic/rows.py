"""The rows of a Classic sheet: weapons, armour, pools, extra actions and further Abilities."""

from django.forms import Form
from msgspec.structs import asdict

from encounters.forms.fields import Dots, Number, Pick, Text, Tick
from encounters.forms.sheets import Listing, Values
from rules.classic.equipment import ARMOURS, WEAPONS, Armour, Style, Weapon
from rules.classic.rolls import EASIEST, HARDEST
from rules.classic.sheet import HIGHEST_RATING, WILLPOWER, Power, Resource
from rules.shapes import LONGEST_LABEL
from rules.wounds import Harm

MOST_POINTS = 100


class AbilityRow(Form):
    name = Text("Ability", LONGEST_LABEL)
    rating = Dots("Rating", 0, HIGHEST_RATING)


class WeaponRow(Form):
    name = Text("Weapon", LONGEST_LABEL)
    style = Pick("Rolls", Style, ["Melee", "Brawl", "Firearms"])
    damage = Number("Damage", 0, 30)
    harm = Pick("Kind", Harm)
    difficulty = Number("Difficulty", EASIEST, HARDEST)
    accuracy = Number("Accuracy", -10, 10)
    range = Number("Range", 0, 5000)
    rate = Number("Rate", 1, 10)
    clip = Number("Clip", 0, 500)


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
            Power("Celerity", 1, "Blood", outside_limit=True),
            Power("Rage", 2, "Rage"),
            Power("Time", 2, cost=0),
            Power("Quicksilver", 2, cost=0),
            Power("", 1),
        ),
    ),
}
