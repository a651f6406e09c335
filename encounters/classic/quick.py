"""A quick NPC: a few ready-made pools, from which a sheet is worked backwards."""

from enum import StrEnum

from encounters.classic.sheet import ATTRIBUTE_NAMES, MOST_LEVELS
from encounters.forms.fields import Number, Pick
from encounters.forms.npcs import QuickSheet
from rules.classic.equipment import Style, Weapon
from rules.classic.sheet import HIGHEST_RATING, STANDARD_TRACK, Level, Sheet
from rules.wounds import Harm

MOST_DICE = 2 * HIGHEST_RATING
ORDINARY = 3  # the most that goes on an Attribute while an Ability or a weapon can take the rest
GUN_RANGE, GUN_RATE = 25, 3


class Fighting(StrEnum):
    CLOSE = "close"
    RANGED = "ranged"


class QuickClassic(QuickSheet):
    initiative = Number("Initiative", 0, MOST_DICE, initial=5)
    attack = Number("Attack", 1, MOST_DICE, initial=5)
    damage = Number("Damage", 0, MOST_DICE, initial=4)
    harm = Pick("Kind of damage", Harm, initial=Harm.LETHAL)
    fighting = Pick("Close or ranged", Fighting, initial=Fighting.CLOSE)
    defence = Number("Defence", 1, MOST_DICE, initial=4)
    soak = Number("Soak", 0, MOST_DICE, initial=2)
    health = Number("Health levels", 1, MOST_LEVELS, initial=len(STANDARD_TRACK))

    def sheet(self) -> Sheet:
        """No block or parry may exceed the defence, so the weapon's accuracy makes up the rest."""
        given = self.cleaned_data
        attack, defence, damage = given["attack"], given["defence"], given["damage"]
        ranged = given["fighting"] is Fighting.RANGED
        dexterity = _attribute(defence)
        dodge = defence - dexterity
        skill = min(max(attack - dexterity, 0), HIGHEST_RATING if ranged else dodge)
        strength, wits = min(damage, ORDINARY), _attribute(given["initiative"])
        traits = dict.fromkeys(ATTRIBUTE_NAMES, 2) | {
            "strength": strength,
            "dexterity": dexterity,
            "wits": wits,
            "athletics": dodge,
            "brawl": min(skill, dodge),
            "firearms" if ranged else "melee": skill,
        }
        accuracy, harm = attack - dexterity - skill, given["harm"]
        weapon = (
            Weapon(
                "Gun", Style.GUN, damage, harm, accuracy=accuracy, range=GUN_RANGE, rate=GUN_RATE
            )
            if ranged
            else Weapon("Weapon", Style.MELEE, damage - strength, harm, accuracy=accuracy)
        )
        return Sheet(
            {trait: rating for trait, rating in traits.items() if rating},
            initiative=given["initiative"] - wits,
            soak=dict.fromkeys(Harm, given["soak"]),
            weapons=(weapon,),
            track=_track(given["health"]),
        )


def _attribute(pool: int) -> int:
    return max(min(pool, ORDINARY), pool - HIGHEST_RATING)


def _track(size: int) -> tuple[Level, ...]:
    """The standard track, stretched or squeezed."""
    *hurt, out = STANDARD_TRACK
    return (*(hurt[place * len(hurt) // (size - 1)] for place in range(size - 1)), out)
