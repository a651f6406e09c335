"""A Tactical sheet from notes, and a sheet in a few lines."""

import re

from msgspec.structs import replace

from encounters.importers import building, gear
from encounters.importers.notes import Notes, Phrase, shortened
from encounters.importers.vocabulary import key
from encounters.tactical.quick import QuickTactical
from encounters.tactical.sheet import DERIVED, HIGHEST_MODIFIER, LARGEST_SIZE, LOWEST_MODIFIER
from rules import supplied
from rules.refused import Refused
from rules.shapes import LONGEST_LABEL
from rules.tactical.equipment import ARMOURS, WEAPONS, Armour, Coverage, Style, Weapon
from rules.tactical.pools import initiative_rating
from rules.tactical.sheet import ATTRIBUTE_NAMES, SKILL_NAMES, TRAITS, Merit, Sheet, Specialty
from rules.wounds import Harm

QUICK = {name: name for name in ("initiative", "attack", "defense", "health")}
MERITS = {key(merit): merit for merit in Merit} | {"quickdrawmelee": Merit.QUICK_DRAW_MELEE}


def build(notes: Notes) -> Sheet:
    if building.is_ready_made(notes):
        sheet = building.from_pools(notes, QuickTactical, QUICK)
        assert isinstance(sheet, Sheet)
        used = ["attack"]
    else:
        skills = {skill: notes.value(skill) for skill in SKILL_NAMES}
        if not any(skills.values()):
            notes.guesses.append("It has no Skills.")
        ratings = building.attributes(notes, ATTRIBUTE_NAMES) | skills
        sheet = Sheet({trait: rating for trait, rating in ratings.items() if rating})
        used = list(TRAITS)
    building.leave_out_others(notes, [*used, *DERIVED, "size"])
    if notes.track:
        notes.leave_out(f"Health levels: {notes.track.text}")
    if not 1 <= (size := notes.value("size", sheet.size)) <= LARGEST_SIZE:
        place = notes.ratings["size"].place
        raise Refused(f"{place}: Size is {size}, but it runs from 1 to {LARGEST_SIZE}.")
    if not notes.kind and notes.likely_kind == "vampire":
        notes.guesses.append("It has a clan, so it is taken as a vampire.")
    carried, worn = gear.sort_out(notes, ARMOURS)
    weapons = [weapon for phrase in carried if (weapon := _weapon(notes, phrase))]
    sheet = replace(
        sheet,
        size=size,
        vampire=(notes.kind or notes.likely_kind) == "vampire",
        specialties=_specialties(notes),
        merits=_merits(notes),
        weapons=building.told_apart(notes, [*sheet.weapons, *weapons]),
        armour=_armour(notes, worn) if worn else None,
    )
    return _with_modifiers(notes, sheet)


def _derived(sheet: Sheet) -> dict[str, int]:
    return {
        "initiative": initiative_rating(sheet).total,
        "defense": sheet.defense,
        "speed": sheet.speed,
        "health": sheet.boxes,
        "willpower": sheet.willpower,
    }


def _with_modifiers(notes: Notes, sheet: Sheet) -> Sheet:
    """Make each printed figure come out. Books print them both with armour and without."""
    armoured, bare = _derived(sheet), _derived(replace(sheet, armour=None))
    for name in (name for name in DERIVED if name in notes.ratings):
        left, printed = building.points_and_rating(notes, name)
        if name == "willpower":
            sheet = replace(sheet, willpower_spent=printed - left)
        if printed in (armoured[name], bare[name]):
            continue
        modifier = getattr(sheet.modifiers, name) + printed - armoured[name]
        said = f"{name.title()} is {printed}, where its traits give {armoured[name]}"
        if not LOWEST_MODIFIER <= modifier <= HIGHEST_MODIFIER:
            raise Refused(f"{notes.ratings[name].place}: {said}. That is too far apart.")
        notes.guesses.append(f"{said}, so it has a modifier of {modifier:+}.")
        sheet = replace(sheet, modifiers=replace(sheet.modifiers, **{name: modifier}))
    return sheet


def _specialties(notes: Notes) -> tuple[Specialty, ...]:
    kept: dict[str, Specialty] = {}
    for skill, name in notes.specialties:
        specialty = Specialty(skill, shortened(name, LONGEST_LABEL))
        if skill not in SKILL_NAMES or kept.setdefault(name.casefold(), specialty) != specialty:
            notes.leave_out(f"the specialty {name}")
    return tuple(kept.values())


def _merits(notes: Notes) -> tuple[Merit, ...]:
    found = {written: MERITS.get(re.sub(r"\d", "", key(written))) for written in notes.merits}
    notes.left_out += [written for written, merit in found.items() if merit is None]
    return tuple(merit for merit in Merit if merit in found.values())


def _weapon(notes: Notes, phrase: Phrase) -> Weapon | None:
    if (said := gear.weapon_in(notes, phrase, WEAPONS)) is None:
        return None
    if said.like:
        weapon = WEAPONS[said.like]
    else:
        shot = "range" in said.figures
        weapon = Weapon("", Style.GUN if shot else Style.MELEE, 0, Harm.LETHAL)
        sort = "a gun" if shot else "a melee weapon"
        notes.guesses.append(f"{said.name} is taken as {sort} that does {said.harm or 'lethal'}.")
    if short := said.figures.get("range"):
        weapon = replace(weapon, short=short, medium=2 * short, long=4 * short)
    return replace(
        weapon,
        name=said.name,
        dice=weapon.dice if said.damage is None else said.damage,
        harm=said.harm or weapon.harm,
        clip=said.figures.get("clip", weapon.clip),
    )


def _armour(notes: Notes, phrase: Phrase) -> Armour | None:
    if (said := gear.armour_in(notes, phrase, ARMOURS)) is None:
        return None
    if len(said.ratings) == 3:
        cause = f"the armour is “{shortened(phrase.text)}”"
        raise Refused(f"{phrase.place}: {cause}. Give one rating, or general/ballistic.")
    if not said.like:
        notes.guesses.append("The armour is taken to cover the torso.")
    like = ARMOURS.get(said.like, Armour("", 0, 0, Coverage.TORSO))
    general, ballistic = (said.ratings * 2)[:2] or (like.general, like.ballistic)
    return replace(like, name=said.name or "Armour", general=general, ballistic=ballistic)


def traits(sheet: supplied.Sheet) -> dict[str, int]:
    assert isinstance(sheet, Sheet)
    return dict.fromkeys(ATTRIBUTE_NAMES, 0) | sheet.traits | {"willpower": sheet.willpower}


def summary(sheet: supplied.Sheet) -> dict[str, str]:
    assert isinstance(sheet, Sheet)
    armour = sheet.armour
    return {
        "Kind": "Vampire" if sheet.vampire else "",
        "Attributes": building.rated((t, sheet.rating(t)) for t in ATTRIBUTE_NAMES),
        "Skills": building.rated((t, sheet.rating(t)) for t in SKILL_NAMES if sheet.rating(t)),
        "Specialties": ", ".join(f"{s.skill.title()} ({s.name})" for s in sheet.specialties),
        "Merits": ", ".join(sheet.merits),
        "In a fight": building.rated([*_derived(sheet).items(), ("size", sheet.size)]),
        "Weapons": "\n".join(f"{w.name} ({w.style}, {w.dice} {w.harm})" for w in sheet.weapons),
        "Armour": f"{armour.name} {armour.general}/{armour.ballistic}" if armour else "",
        "Wounds": sheet.wounds.said if sheet.wounds.total else "",
    }
