"""A Classic sheet from notes, and a sheet in a few lines."""

import re

from msgspec.structs import replace

from encounters.classic.quick import QuickClassic
from encounters.classic.sheet import MOST_LEVELS
from encounters.importers import building, gear
from encounters.importers.entries import items
from encounters.importers.notes import Notes, Phrase, shortened
from encounters.importers.vocabulary import (
    ATTRIBUTES,
    CLASSIC_ATTRIBUTES,
    DISCIPLINES,
    FIGURES,
    POOLS,
    key,
)
from rules import supplied
from rules.classic.equipment import ARMOURS, WEAPONS, Armour, Style, Weapon
from rules.classic.health import soak_pool
from rules.classic.pools import initiative_rating
from rules.classic.sheet import (
    HIGHEST_RATING,
    STANDARD_TRACK,
    Kind,
    Level,
    Power,
    Resource,
    Sheet,
)
from rules.refused import Refused
from rules.wounds import Harm

USUAL_WILLPOWER, USUAL_POOL, USUAL_RANGE = 3, 10, 20
LEVEL = re.compile(
    r"(?P<name>[^\W\d_][^\d(−–-]*?)?? ?\(?(?:[-−–]? ?(?P<penalty>\d{1,2}))?\)?"
    r"(?: ?\(?[x×] ?(?P<count>\d{1,2})\)?)?\.?",
    re.IGNORECASE,
)
NAMED = {key(level.name): level for level in STANDARD_TRACK}
BY_PENALTY = {0: "Bruised", 1: "Hurt", 2: "Wounded", 3: "Mauled", 4: "Mauled"}
SIGNS = {
    **dict.fromkeys(("blood", *DISCIPLINES), Kind.VAMPIRE),
    "rage": Kind.WEREWOLF,
    "glamour": Kind.CHANGELING,
    "quintessence": Kind.MAGE,
}
QUICK = {name: name for name in ("initiative", "attack", "damage", "soak", "health")}
NOT_ABILITIES = {*ATTRIBUTES, *DISCIPLINES, *POOLS, *FIGURES, "willpower"}


def build(notes: Notes) -> Sheet:
    ready_made = building.is_ready_made(notes)
    if ready_made:
        sheet = building.from_pools(notes, QuickClassic, QUICK | {"defence": "defense"})
        assert isinstance(sheet, Sheet)
        used = [*QUICK, "defense"]
    else:
        abilities = {t: r.value for t, r in notes.ratings.items() if t not in NOT_ABILITIES}
        if not any(abilities.values()):
            notes.guesses.append("It has no Abilities.")
        traits = building.attributes(notes, CLASSIC_ATTRIBUTES) | abilities
        sheet = Sheet({trait: rating for trait, rating in traits.items() if rating})
        used = [*traits, "initiative", "soak", "health"]
    building.leave_out_others(notes, [*used, *DISCIPLINES, *POOLS, "willpower"])
    notes.left_out += notes.merits
    carried, worn = gear.sort_out(notes, ARMOURS)
    weapons = [weapon for phrase in carried if (weapon := _weapon(notes, phrase))]
    points, willpower = _willpower(notes)
    resources, powers = _pools(notes)
    sheet = replace(
        sheet,
        kind=_kind(notes),
        specialties=tuple(dict.fromkeys(name for _, name in notes.specialties)),
        willpower=willpower,
        willpower_points=points,
        fortitude=notes.value("fortitude"),
        potence=notes.value("potence"),
        weapons=building.told_apart(notes, [*sheet.weapons, *weapons]),
        armour=_armour(notes, worn) if worn else None,
        track=_track(notes),
        resources=resources,
        powers=powers,
    )
    return _with_initiative(notes, _with_soak(notes, sheet))


def _kind(notes: Notes) -> Kind:
    signs = (kind for trait, kind in SIGNS.items() if notes.value(trait))
    kind = Kind(notes.kind or notes.likely_kind or next(signs, Kind.MORTAL))
    if not notes.kind and kind is not Kind.MORTAL:
        notes.guesses.append(f"No kind of creature is given. It looks like a {kind}.")
    if kind is Kind.WEREWOLF:
        notes.guesses.append(
            "Forms are not imported. Until you add them on the sheet, it has these Attributes, "
            "and soaks and heals as it does outside its breed form."
        )
    return kind


def _willpower(notes: Notes) -> tuple[int, int]:
    given = notes.ratings.get("willpower")
    if given is None or not any((given.value, *given.more)):
        notes.guesses.append(f"It has no Willpower, so that is taken as {USUAL_WILLPOWER}.")
        return USUAL_WILLPOWER, USUAL_WILLPOWER
    points, rating = building.points_and_rating(notes, "willpower")
    if rating > HIGHEST_RATING:
        cause = f"Willpower is {rating}, but a rating runs from 0 to {HIGHEST_RATING}"
        raise Refused(f"{given.place}: {cause}.")
    return points, rating


def _pools(notes: Notes) -> tuple[tuple[Resource, ...], tuple[Power, ...]]:
    pools: dict[str, Resource] = {}
    for pool, given in notes.ratings.items():
        if pool not in POOLS or not any((given.value, *given.more)):
            continue
        limit = int(pool == "blood")
        if limit and given.more and 0 < given.more[0] < given.value:
            points, most, limit = given.value, given.value, given.more[0]
            notes.guesses.append(f"Blood {given.written} was read as {most}, at {limit} a round.")
        else:
            points, most = building.points_and_rating(notes, pool)
        most = most if given.more else max(most, USUAL_POOL)
        pools[pool] = Resource(pool.title(), points, most, limit)
    powers = []
    if celerity := notes.value("celerity"):
        if "blood" not in pools:
            pools["blood"] = Resource("Blood", USUAL_POOL, USUAL_POOL, 1)
            notes.guesses.append(f"Celerity needs blood, so it has a pool of {USUAL_POOL}.")
        powers.append(Power("Celerity", celerity, "Blood", outside_limit=True, quickens=True))
    if "rage" in pools:
        powers.append(Power("Rage", 2, "Rage"))
        notes.guesses.append("Rage is taken to buy up to 2 extra actions a round.")
    return tuple(pools.values()), tuple(powers)


def _weapon(notes: Notes, phrase: Phrase) -> Weapon | None:
    if (said := gear.weapon_in(notes, phrase, WEAPONS)) is None:
        return None
    if said.like:
        weapon = WEAPONS[said.like]
    elif said.adds_strength:
        weapon = Weapon(
            "", Style.THROWN if "range" in said.figures else Style.MELEE, 0, Harm.LETHAL
        )
    elif said.figures.keys() & {"range", "rate", "clip"}:
        weapon = Weapon("", Style.GUN, 0, Harm.LETHAL, range=USUAL_RANGE)
    else:
        weapon = Weapon("", Style.MELEE, 0, Harm.LETHAL)
    if said.damage is not None and not said.adds_strength and weapon.style is not Style.GUN:
        notes.guesses.append(f"{said.name}’s damage of {said.damage} is added to Strength.")
    if not said.like and not said.harm:
        notes.guesses.append(f"{said.name} is taken to do lethal damage.")
    return replace(
        weapon,
        name=said.name,
        damage=weapon.damage if said.damage is None else said.damage,
        harm=said.harm or weapon.harm,
        difficulty=said.figures.get("diff", weapon.difficulty),
        silver="silver" in said.name.lower(),
        **{name: said.figures[name] for name in ("range", "rate", "clip") if name in said.figures},
    )


def _armour(notes: Notes, phrase: Phrase) -> Armour | None:
    if (said := gear.armour_in(notes, phrase, ARMOURS)) is None:
        return None
    if len(said.ratings) == 2:
        cause = f"the armour is “{shortened(phrase.text)}”"
        raise Refused(f"{phrase.place}: {cause}. Give one rating, or bashing/lethal/aggravated.")
    like = ARMOURS.get(said.like, Armour("", 0, 0, 0, 0))
    bashing, lethal, aggravated = (said.ratings * 3)[:3] or map(like.against, Harm)
    penalty = said.figures.get("penalty", like.penalty)
    return Armour(said.name or "Armour", bashing, lethal, aggravated, penalty)


def _track(notes: Notes) -> tuple[Level, ...]:
    if notes.track is None:
        return _stretched(notes) if "health" in notes.ratings else STANDARD_TRACK
    text, place = notes.track
    levels: list[Level] = []
    for written in items(re.sub(r"/|,(?=\d)|(?<=[\dK]) (?=[-−–]\d|OK|Inc)", ", ", text)):
        found = LEVEL.fullmatch(written[:60])
        name = key(found["name"] or "") if found else ""
        name = "incapacitated" if name in ("incap", "inc", "out", "dead", "destroyed") else name
        if not found or not (found["penalty"] or name in ("ok", *NAMED)):
            cause = f"“{shortened(written)}” is not a health level"
            raise Refused(f"{place}: {cause}. Write them like “OK x2, -1, -2, Incapacitated”.")
        penalty = int(found["penalty"] or NAMED.get(name, STANDARD_TRACK[0]).penalty)
        label = NAMED[name].name if name in NAMED else BY_PENALTY.get(penalty, "Crippled")
        levels += [Level(label, penalty)] * int(found["count"] or 1)
    if levels[-1:] != [STANDARD_TRACK[-1]]:
        levels.append(STANDARD_TRACK[-1])
        notes.guesses.append("Incapacitated was added as the last health level.")
    if len(levels) > MOST_LEVELS:
        raise Refused(f"{place}: that is {len(levels)} health levels, of at most {MOST_LEVELS}.")
    if notes.value("health", len(levels)) != len(levels):
        raise Refused(f"{place}: {len(levels)} levels, but Health is {notes.value('health')}.")
    usual = [level.penalty for level in levels] == [level.penalty for level in STANDARD_TRACK]
    return STANDARD_TRACK if usual else tuple(levels)


def _stretched(notes: Notes) -> tuple[Level, ...]:
    only = Notes(notes.place, ratings={"health": notes.ratings["health"]})
    sheet = building.from_pools(only, QuickClassic, {"health": "health"})
    assert isinstance(sheet, Sheet)
    return sheet.track


def _with_soak(notes: Notes, sheet: Sheet) -> Sheet:
    """A printed soak has the armour in it. One number is for bashing, unless it is all we have."""
    if (given := notes.ratings.get("soak")) is None:
        return sheet
    printed = (given.value, *given.more)
    if not given.more and not sheet.soak and given.value == soak_pool(sheet, Harm.BASHING).total:
        return sheet
    own = dict(sheet.soak)
    for harm, dice in zip(Harm, printed * 3, strict=False):
        if dice != soak_pool(sheet, harm).total:
            own[harm] = dice - (sheet.armour.against(harm) if sheet.armour else 0)
    if min(own.values(), default=0) < 0:
        raise Refused(f"{given.place}: Soak is {given.written}, less than the armour alone gives.")
    if own != sheet.soak:
        notes.guesses.append(f"Soak {given.written} is used in place of what its traits give.")
    return replace(sheet, soak=own)


def _with_initiative(notes: Notes, sheet: Sheet) -> Sheet:
    """A printed Initiative is the whole rating, and the sheet's is only what is added to Wits."""
    given = notes.ratings.get("initiative")
    if given is None or given.value == initiative_rating(sheet).total:
        return sheet
    others = initiative_rating(replace(sheet, initiative=HIGHEST_RATING)).total - HIGHEST_RATING
    if not 0 <= given.value - others <= HIGHEST_RATING:
        span = f"with these traits it runs from {others} to {others + HIGHEST_RATING}"
        raise Refused(f"{given.place}: Initiative is {given.value}, but {span}.")
    notes.guesses.append(f"Initiative {given.value} is taken as the whole rating, Wits included.")
    return replace(sheet, initiative=given.value - others)


def traits(sheet: supplied.Sheet) -> dict[str, int]:
    assert isinstance(sheet, Sheet)
    powers = {"fortitude": sheet.fortitude, "potence": sheet.potence}
    powers |= {key(power.name): power.most for power in sheet.powers if power.name == "Celerity"}
    attributes = dict.fromkeys(CLASSIC_ATTRIBUTES, 0)
    rest = {name: rating for name, rating in powers.items() if rating}
    return attributes | sheet.traits | rest | {"willpower": sheet.willpower}


def summary(sheet: supplied.Sheet) -> dict[str, str]:
    assert isinstance(sheet, Sheet)
    soak = "/".join(str(soak_pool(sheet, harm).total) for harm in Harm)
    powers = [("Fortitude", sheet.fortitude), ("Potence", sheet.potence)]
    powers += [(power.name, power.most) for power in sheet.powers]
    armour = sheet.armour
    return {
        "Kind": sheet.kind.capitalize(),
        "Attributes": building.rated((t, sheet.traits.get(t, 0)) for t in CLASSIC_ATTRIBUTES),
        "Abilities": building.rated(t for t in sheet.traits.items() if t[0] not in ATTRIBUTES),
        "Specialties": ", ".join(sheet.specialties),
        "In a fight": f"Initiative {initiative_rating(sheet).total}, soak {soak}",
        "Points": ", ".join(f"{m.name} {m.points} of {m.maximum}" for m in sheet.meters()),
        "Powers": building.rated(power for power in powers if power[1]),
        "Weapons": "\n".join(map(_weapon_line, sheet.weapons)),
        "Armour": f"{armour.name} {armour.bashing}/{armour.lethal}/{armour.aggravated}, "
        f"penalty {armour.penalty}"
        if armour
        else "",
        "Health": ", ".join(f"−{v.penalty}" if v.penalty else v.name for v in sheet.track),
        "Wounds": sheet.wounds.said if sheet.wounds.total else "",
        "Forms": ", ".join(form.name for form in sheet.forms),
        "Favourites": ", ".join(kept.name for kept in sheet.favourites),
    }


def _weapon_line(weapon: Weapon) -> str:
    damage = weapon.damage if weapon.style is Style.GUN else f"Strength + {weapon.damage}"
    reach = f", {weapon.range} yards" * weapon.ranged + f", clip {weapon.clip}" * weapon.counted
    return f"{weapon.name} ({damage} {weapon.harm}, difficulty {weapon.difficulty}{reach})"
