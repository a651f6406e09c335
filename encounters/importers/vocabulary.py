"""The words that people use for what is on a sheet. Each table is looked up by `key`."""

import re
import unicodedata
from enum import Enum, auto

from rules.classic import equipment as classic_equipment
from rules.classic import sheet as classic
from rules.tactical import equipment as tactical_equipment
from rules.tactical import sheet as tactical


def key(written: str) -> str:
    """
    >>> key(" Animal-Ken: "), key("DÉFENSE")
    ('animalken', 'defense')
    """
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", written).casefold())


def _words(listed: str) -> tuple[str, ...]:
    return tuple(word.replace("_", " ") for word in listed.split())


CLASSIC_ATTRIBUTES = tuple(name for group in classic.ATTRIBUTES.values() for name in group)
CLASSIC_ABILITIES = tuple(name for group in classic.ABILITIES.values() for name in group)
ATTRIBUTES = {*CLASSIC_ATTRIBUTES, *tactical.ATTRIBUTE_NAMES}
ABILITIES = {
    *CLASSIC_ABILITIES,
    *tactical.SKILL_NAMES,
    *_words(
        "archery awareness bureaucracy cosmology demolitions enigmas esoterica etiquette finance "
        "gremayre intuition kenning law leadership linguistics martial_arts meditation "
        "performance primal-urge repair research rituals security"
    ),
}
DISCIPLINES = ("celerity", "fortitude", "potence")
POOLS = ("blood", "rage", "glamour", "quintessence")
FIGURES = ("initiative", "attack", "damage", "defense", "soak", "health", "speed", "size")
# A block or a table has one of these, or it is no character.
CORE = {*ATTRIBUTES, "attack"} - {"presence"}
# Rated like Abilities, and often printed straight after them.
UNUSED = _words(
    "age arete banality conscience conviction courage experience faith generation gnosis "
    "humanity instinct morality paradox path rank road selfcontrol xp"
)

_SHORT = {
    "strength": "str",
    "dexterity": "dex",
    "stamina": "sta stam",
    "charisma": "cha char",
    "manipulation": "man manip",
    "appearance": "app",
    "perception": "per perc",
    "intelligence": "int intel",
    "wits": "wit",
    "resolve": "res",
    "presence": "pre pres",
    "composure": "com comp",
    "willpower": "will wp",
    "initiative": "init ini initiativemod initiativemodifier",
    "defense": "def defence",
    "attack": "atk attackpool attackdice",
    "damage": "dmg",
    "health": "hp",
    "blood": "bloodpool bloodpoints",
    "crafts": "craft",
    "computer": "computers",
    "firearms": "firearm",
    "socialize": "socialise",
    "athletics": "athletic",
}
TRAITS = {
    **{key(n): n for n in (*ATTRIBUTES, *ABILITIES, *DISCIPLINES, *POOLS, *FIGURES, "willpower")},
    **{short: name for name, shorts in _SHORT.items() for short in shorts.split()},
}


class Part(Enum):
    """What comes after a heading."""

    NAME = auto()
    KIND = auto()
    LINEAGE = auto()
    STATS = auto()
    ABILITIES = auto()
    POWERS = auto()
    MERITS = auto()
    SPECIALTIES = auto()
    WEAPONS = auto()
    ARMOUR = auto()
    TRACK = auto()
    PROSE = auto()


LINEAGES = {"clan": "vampire", "tribe": "werewolf", "auspice": "werewolf", "kith": "changeling"}
HEADINGS = {
    word: part
    for part, words in {
        Part.NAME: "name character charactername npc npcname fullname",
        Part.KIND: "kind type splat creature template species",
        Part.LINEAGE: " ".join(LINEAGES),
        Part.STATS: "attributes physical social mental stats statistics traits advantages combat "
        "physicalattributes socialattributes mentalattributes pools",
        Part.ABILITIES: "abilities talents skills knowledges knowledge physicalskills "
        "socialskills mentalskills otherabilities",
        Part.POWERS: "disciplines powers gifts spheres arts backgrounds virtues",
        Part.MERITS: "merits flaws",
        Part.SPECIALTIES: "specialties specialities specialty speciality",
        Part.WEAPONS: "weapons weapon attacks weaponsattacks equipment gear possessions",
        Part.ARMOUR: "armour armor armourrating armorrating",
        Part.TRACK: "healthlevels healthtrack",
        Part.PROSE: "notes note history background description image concept quote nature "
        "demeanor demeanour player chronicle virtue vice roleplayinghints",
    }.items()
    for word in words.split()
}
KNOWN_WORDS = {
    *TRAITS,
    *HEADINGS,
    *UNUSED,
    *(key(level.name) for level in classic.STANDARD_TRACK),
    *map(key, (*classic.Kind, *tactical.Merit, "OK")),
    *map(key, (*classic_equipment.WEAPONS, *classic_equipment.ARMOURS)),
    *map(key, (*tactical_equipment.WEAPONS, *tactical_equipment.ARMOURS)),
}
