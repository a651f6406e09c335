import json

import pytest
from msgspec.structs import fields

from encounters.frontends import FRONTENDS
from encounters.importers import exports
from rules import saving
from rules.classic import equipment as arms
from rules.classic import sheet as classic
from rules.classic.forms import Form
from rules.tactical import equipment as gear
from rules.tactical import sheet as tactical
from rules.wounds import Harm, Wounds
from tests.importers.builders import imported, one, refusal

CLASSIC = classic.Sheet(
    {"strength": 3, "animal ken": 2},
    kind=classic.Kind.CHANGELING,
    initiative=0,
    specialties=("rapiers", "quick"),
    willpower=7,
    willpower_points=0,
    fortitude=1,
    potence=2,
    breed_form=True,
    soak={Harm.LETHAL: 0},
    weapons=(arms.Weapon("Gun", arms.Style.GUN, 4, Harm.LETHAL, 7, -1, 9, 2, 6, 0, *[True] * 3),),
    armour=arms.ARMOURS["Vest"],
    track=(classic.Level("Fine", 0), classic.Level("Sore", 3), classic.Level("Out", 0)),
    wounds=Wounds(1, 1, 1),
    fate=classic.Fate.DEAD,
    resources=(classic.Resource("Glamour", 2, 9, 1),),
    powers=(classic.Power("Quicksilver", 2, "Glamour", 2, outside_limit=True, quickens=True),),
    chimerical=Wounds(lethal=2),
    forms=(Form("Hare", {"strength": -1}, 1, ("Gun",), "Glamour", 1, breed=True),),
    form="Hare",
    favourites=(classic.Favourite("Calm it", ("wits", "animal ken"), ("willpower",), True),),
)
TACTICAL = tactical.Sheet(
    {"resolve": 3, "animal ken": 2},
    specialties=(tactical.Specialty("animal ken", "Dogs"),),
    size=6,
    merits=tuple(tactical.Merit),
    defense_boon=1,
    modifiers=tactical.Modifiers(1, -1, 2, 3, 4),
    vampire=True,
    weapons=(
        gear.Weapon(
            *("Gun", gear.Style.GUN, 2, Harm.LETHAL, 9, 5, 10, 20, 6, 2, True, True, True),
            carried=gear.Carried.HIDDEN,
        ),
    ),
    armour=gear.ARMOURS["Riot gear"],
    willpower_spent=2,
    wounds=Wounds(1, 2, 3),
    limbs={tactical.Limb.LEFT_ARM: tactical.Maimed.USELESS},
    unconscious=True,
    stable=True,
)


def exported(sheet=CLASSIC, **changes):
    data = json.loads(exports.write([("Zoë", True, sheet)]))
    data["characters"][0]["sheet"] |= changes
    return data


@pytest.mark.parametrize("sheet", [CLASSIC, TACTICAL])
def test_every_field_of_a_sheet_comes_back(sheet):
    stored = exported(sheet)["characters"][0]["sheet"]
    # Nothing is dropped outside a fight.
    assert {field.name for field in fields(sheet)} - stored.keys() <= {"dropped"}
    zoe = one(exported(sheet))
    assert (zoe.name, zoe.npc, zoe.sheet, zoe.warnings) == ("Zoë", True, sheet, ())


@pytest.mark.parametrize("ruleset", FRONTENDS)
def test_the_demo_comes_back(ruleset):
    cast = [(part.name, part.npc, part.sheet) for part in FRONTENDS[ruleset].demo.cast]
    assert [(c.name, c.npc, c.sheet) for c in imported(exports.write(cast))] == cast


def test_a_newer_format_is_refused():
    assert exported()["format"] == saving.FORMAT
    assert "newer version" in refusal(exported() | {"format": saving.FORMAT + 1})


@pytest.mark.parametrize(
    ("sheet", "changes", "cause"),
    [
        (CLASSIC, {"traits": {"strength": 40}}, "Strength is “40”"),
        (CLASSIC, {"track": []}, "Health levels"),
        (CLASSIC, {"wounds": {"lethal": -1}}, "Lethal is “-1”"),
        (CLASSIC, {"resources": []}, "no pool called Glamour"),
        (CLASSIC, {"willpower": "high"}, "sheet.willpower: Expected int"),
        (CLASSIC, {"favourites": [{"name": f"F{n}"} for n in range(21)]}, "a sheet holds 20"),
        (TACTICAL, {"size": 10**12}, "Size"),
        (TACTICAL, {"type": "fifth"}, "classic or tactical"),
    ],
)
def test_an_edit_that_the_sheet_editor_would_refuse_is_refused(sheet, changes, cause):
    assert cause in refusal(exported(sheet, **changes))


def test_a_field_that_is_passed_over_or_changed_is_reported():
    said = " ".join(one(exported(wepons=[], dropped=["Gun"])).warnings)
    assert all(word in said for word in ("wepons", "dropped"))


def test_a_key_given_twice_with_two_values_is_refused():
    text = json.dumps(exported()).replace('"potence"', '"potence":1,"potence"')
    assert "'potence' twice" in refusal(text)
