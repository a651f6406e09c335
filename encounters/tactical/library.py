"""Ready-made Tactical NPCs."""

from msgspec.structs import replace

from rules.tactical.equipment import ARMOURS, WEAPONS, Carried, Style, Weapon
from rules.tactical.sheet import ATTRIBUTE_NAMES, Merit, Modifiers, Sheet
from rules.wounds import Harm


def traits(**ratings: int) -> dict[str, int]:
    """Any Attribute that is not given is 2."""
    return dict.fromkeys(ATTRIBUTE_NAMES, 2) | ratings


def armed(first: str, *others: str) -> tuple[Weapon, ...]:
    """The first in hand, and the rest sheathed."""
    return (replace(WEAPONS[first], carried=Carried.IN_HAND), *(WEAPONS[name] for name in others))


def _natural(name: str, dice: int, harm: Harm = Harm.LETHAL) -> Weapon:
    return Weapon(name, Style.UNARMED, dice, harm)


LIBRARY: dict[str, Sheet] = {
    "Thug": Sheet(traits(strength=3, brawl=2, weaponry=1, intimidation=2), weapons=armed("Club")),
    "Guard": Sheet(
        traits(brawl=1, firearms=2, weaponry=1, athletics=1),
        weapons=armed("Light pistol", "Club"),
        armour=ARMOURS["Thin vest"],
    ),
    "Cultist": Sheet(traits(resolve=3, weaponry=2, occult=2), weapons=armed("Knife")),
    "Attack dog": Sheet(
        traits(strength=3, dexterity=3, stamina=3, wits=3, intelligence=1, brawl=3, athletics=3),
        size=3,
        modifiers=Modifiers(speed=2),
        weapons=(_natural("Bite", 2),),
    ),
    "Detective": Sheet(
        traits(wits=3, composure=3, firearms=3, brawl=2, investigation=3, athletics=1),
        merits=(Merit.QUICK_DRAW_FIREARMS,),
        weapons=(WEAPONS["Heavy pistol"],),
    ),
    "Assault officer": Sheet(
        traits(strength=3, dexterity=3, stamina=3, wits=3, firearms=3, brawl=2, athletics=2),
        weapons=armed("Submachine gun", "Light pistol"),
        armour=ARMOURS["Flak jacket"],
    ),
    "Sniper": Sheet(
        traits(dexterity=4, wits=3, composure=4, firearms=4, stealth=3), weapons=armed("Rifle")
    ),
    "Young vampire": Sheet(
        traits(strength=3, dexterity=3, stamina=3, wits=3, brawl=2, athletics=2, subterfuge=2),
        vampire=True,
        weapons=(_natural("Fangs", 0),),
    ),
    "Werewolf": Sheet(
        traits(strength=6, dexterity=4, stamina=5, wits=3, brawl=4, athletics=3),
        size=7,
        modifiers=Modifiers(speed=2),
        weapons=(_natural("Claws", 1), _natural("Bite", 2)),
    ),
    "Elder vampire": Sheet(
        traits(
            strength=6, dexterity=5, stamina=6, wits=5, resolve=5, composure=5, weaponry=5, brawl=4
        ),
        merits=(Merit.WEAPONRY_DODGE, Merit.QUICK_DRAW_MELEE),
        defense_boon=1,
        vampire=True,
        weapons=(*armed("Sword"), _natural("Claws", 1, Harm.AGGRAVATED)),
    ),
}
