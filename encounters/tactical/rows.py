"""The rows of a Tactical sheet: specialties, weapons and armour."""

from django import forms
from django.forms import Form
from msgspec.structs import asdict

from encounters.forms.fields import Number, Pick, Text, Tick
from encounters.forms.sheets import Listing
from rules.shapes import LONGEST_LABEL
from rules.tactical.equipment import ARMOURS, WEAPONS, Armour, Carried, Coverage, Style, Weapon
from rules.tactical.ledger import FOUND
from rules.tactical.sheet import SKILL_NAMES
from rules.wounds import Harm

FARTHEST = 5000


class SpecialtyRow(Form):
    name = Text("Specialty", LONGEST_LABEL)
    skill = forms.ChoiceField(label="In", choices=[(s, s.title()) for s in SKILL_NAMES])


class WeaponRow(Form):
    name = Text("Weapon", LONGEST_LABEL)
    style = Pick("Sort", Style)
    carried = Pick("Carried", Carried)
    dice = Number("Dice", 0, 20)
    harm = Pick("Kind", Harm)
    again = Number("Again on", 8, 10)
    short = Number("Short", 0, FARTHEST)
    medium = Number("Medium", 0, FARTHEST)
    long = Number("Long", 0, FARTHEST)
    clip = Number("Clip", 0, 500)
    fired = Number("Fired", 0, 500)
    loose_rounds = Tick("Loose rounds")
    automatic = Tick("Automatic")
    quick_sheathe = Tick("Put away freely")

    def clean(self) -> None:
        given = self.cleaned_data
        if self.errors:
            return
        if given["name"] == FOUND:
            self.add_error("name", "Give it a name in words.")
        if given["fired"] > given["clip"]:
            self.add_error("fired", f"The clip holds only {given['clip']}.")
        if not given["style"].close and not 0 < given["short"] <= given["medium"] <= given["long"]:
            self.add_error("long", "Give three ranges in yards, from short to long.")


class ArmourRow(Form):
    name = Text("Armour", LONGEST_LABEL)
    general = Number("General", 0, 10)
    ballistic = Number("Ballistic", 0, 10)
    covers = Pick("Covers", Coverage)
    defense = Number("Defense lost", 0, 10)
    speed = Number("Speed lost", 0, 10)
    bulletproof = Tick("Bulletproof")


_OTHER_WEAPON = Weapon("", Style.MELEE, 1, Harm.LETHAL)
_OTHER_ARMOUR = Armour("", 1, 0, Coverage.TORSO)

LISTINGS = {
    "specialties": Listing(
        "specialty",
        SpecialtyRow,
        {
            "Any specialty": {"skill": "brawl"},
            "Improvised, in Weaponry": {"name": "Improvised", "skill": "weaponry"},
        },
    ),
    "weapons": Listing(
        "weapon",
        WeaponRow,
        {w.name or "Something else": asdict(w) for w in (*WEAPONS.values(), _OTHER_WEAPON)},
    ),
    "armour": Listing(
        "armour",
        ArmourRow,
        {a.name or "Something else": asdict(a) for a in (*ARMOURS.values(), _OTHER_ARMOUR)},
        most=1,
    ),
}
