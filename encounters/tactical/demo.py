"""The Tactical demo: a warehouse, and fighters who between them can try every manoeuvre."""

from pathlib import Path

from msgspec.structs import replace

from encounters.casts import Demo, Part
from encounters.tactical.library import LIBRARY, armed, traits
from rules.commands import DoNow
from rules.geometry import Point
from rules.tactical.equipment import ARMOURS, WEAPONS, Carried
from rules.tactical.sheet import Merit, Sheet, Specialty
from rules.wounds import Wounds

ILSE = Sheet(
    traits(
        intelligence=3,
        wits=3,
        dexterity=3,
        composure=3,
        medicine=3,
        crafts=2,
        investigation=2,
        firearms=3,
        athletics=1,
    ),
    merits=(Merit.QUICK_DRAW_FIREARMS,),
    weapons=(*armed("Heavy pistol"), replace(WEAPONS["Knife"], carried=Carried.HIDDEN)),
    armour=ARMOURS["Thin vest"],
)
TOMAS = Sheet(
    traits(
        strength=4,
        dexterity=3,
        stamina=3,
        wits=3,
        manipulation=3,
        brawl=4,
        weaponry=3,
        athletics=3,
        subterfuge=2,
    ),
    specialties=(Specialty("weaponry", "Improvised"),),
    merits=(Merit.BRAWLING_DODGE,),
    weapons=armed("Large axe", "Throwing knife"),
    wounds=Wounds(bashing=1),
)

TACTICAL_DEMO = Demo(
    "The Warehouse",
    (
        Part("Ilse", ILSE, initiative_die=7, at=Point(7, 8)),
        Part("Tomas", TOMAS, initiative_die=5, at=Point(10, 13)),
        Part("Gunman", LIBRARY["Guard"], initiative_die=4, npc=True, at=Point(27, 6)),
        Part("Bruiser", LIBRARY["Thug"], initiative_die=2, npc=True, at=Point(19, 14)),
    ),
    picture=Path(__file__).with_name("warehouse.png"),
    yards_wide=36,
    props=(("Ilse", DoNow("", "device", {"name": "winch", "as-new": "2", "structure": "2"})),),
)
