"""Ready-made NPCs, weakest first."""

from typing import Any

from msgspec.structs import replace

from encounters.classic.sheet import ATTRIBUTE_NAMES
from rules.classic.equipment import ARMOURS, WEAPONS, Style, Weapon
from rules.classic.forms import WEREWOLF_FORMS
from rules.classic.sheet import BLOOD, Favourite, Kind, Power, Resource, Sheet
from rules.wounds import Harm


def _npc(willpower: int, *weapons: str | Weapon, armour: str = "", **fields: Any) -> Sheet:
    """A keyword that is no field of a sheet is a trait. An Attribute that is not given is 2."""
    own = {name: fields.pop(name) for name in Sheet.__struct_fields__ if name in fields}
    return Sheet(
        dict.fromkeys(ATTRIBUTE_NAMES, 2) | fields,
        willpower=willpower,
        willpower_points=willpower,
        weapons=tuple(WEAPONS[w] if isinstance(w, str) else w for w in weapons),
        armour=ARMOURS[armour] if armour else None,
        **own,
    )


def _celerity(dots: int) -> tuple[Power, ...]:
    return (Power("Celerity", dots, BLOOD, outside_limit=True, quickens=True),)


# fmt: off
LIBRARY: dict[str, Sheet] = {
    "Thug": _npc(3, "Club", strength=3, brawl=2, melee=2, athletics=1, intimidation=2),
    "Guard": _npc(
        4, "Light pistol", "Club", armour="Reinforced clothing",
        stamina=3, alertness=2, athletics=2, brawl=2, firearms=2, melee=2,
    ),
    "Attack dog": _npc(
        3, Weapon("Bite", Style.NATURAL, 1, Harm.LETHAL),
        strength=3, dexterity=3, perception=3, intelligence=1, wits=3, athletics=3, brawl=3,
    ),
    "Soldier": _npc(
        5, "Assault rifle", "Knife", armour="Vest",
        strength=3, dexterity=3, stamina=3, perception=3, wits=3,
        alertness=2, athletics=3, brawl=2, firearms=3, melee=2,
    ),
    "Hunter": _npc(
        7, "Shotgun", replace(WEAPONS["Knife"], name="Silver knife", silver=True), "Stake",
        armour="Reinforced clothing",
        dexterity=3, stamina=3, perception=3, wits=3,
        athletics=2, brawl=2, firearms=3, melee=3, occult=3,
    ),
    "Ghoul bodyguard": _npc(
        5, "Heavy pistol", "Knife", armour="Armoured shirt", kind=Kind.GHOUL, potence=1,
        strength=3, dexterity=3, stamina=3, wits=3, athletics=2, brawl=3, firearms=3, melee=2,
    ),
    "Fae knight": _npc(
        6, replace(WEAPONS["Sword"], chimerical=True), armour="Armoured shirt",
        kind=Kind.CHANGELING, resources=(Resource("Glamour", 5, 10),),
        strength=3, dexterity=4, stamina=3, charisma=3, wits=3, athletics=3, brawl=1, melee=4,
    ),
    "Young vampire": _npc(
        5, "Knife", "Light pistol", kind=Kind.VAMPIRE, potence=1,
        resources=(Resource(BLOOD, 8, 10, limit=1),), powers=_celerity(1),
        strength=3, dexterity=3, stamina=3, wits=3, athletics=2, brawl=3, firearms=1, melee=2,
    ),
    "Werewolf": _npc(
        5, "Claws", "Bite", kind=Kind.WEREWOLF, forms=WEREWOLF_FORMS, form="Crinos",
        resources=(Resource("Rage", 5, 5),), powers=(Power("Rage", 2, "Rage"),),
        strength=3, dexterity=3, stamina=3, perception=3, wits=3,
        athletics=3, brawl=4, intimidation=3,
    ),
    "Elder vampire": _npc(
        9, "Sword", kind=Kind.VAMPIRE, potence=3, fortitude=4, specialties=("Swords",),
        resources=(Resource(BLOOD, 18, 20, limit=4),), powers=_celerity(3),
        favourites=(Favourite("Command", ("manipulation", "intimidation"), ("willpower",)),),
        strength=4, dexterity=5, stamina=5, charisma=4, manipulation=5, perception=4,
        intelligence=4, wits=5, athletics=3, brawl=4, dodge=4, intimidation=5, melee=5,
    ),
}
# fmt: on
