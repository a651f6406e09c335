"""Actors exported from Foundry VTT's World of Darkness 20 system."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from encounters.classic.sheet import MOST_LEVELS
from encounters.importers import building, classic
from encounters.importers.entries import items
from encounters.importers.notes import Notes, Rating, shortened
from encounters.importers.vocabulary import CLASSIC_ATTRIBUTES, DISCIPLINES, TRAITS, key
from rules.classic.equipment import ABILITY_FOR, Armour, Style, Weapon
from rules.classic.health import soak_pool
from rules.classic.rolls import STANDARD
from rules.classic.sheet import STANDARD_TRACK, Kind, Level, Sheet
from rules.refused import Refused
from rules.shapes import LONGEST_LABEL
from rules.wounds import Harm, Wounds

KINDS = {key(kind): kind for kind in Kind} | {"changingbreed": Kind.WEREWOLF}
GROUPS = ("talent", "skill", "knowledge")
WEAPON_ITEMS = ("meleeweapon", "rangedweapon")
MOST_ITEMS = 2000


@dataclass(frozen=True)
class Node:
    """A place in the JSON. Whatever is missing is empty, and a wrong type is refused by path."""

    value: Any
    path: str = ""

    def __getitem__(self, name: str) -> "Node":
        inner = self.value.get(name) if isinstance(self.value, dict) else None
        return Node(inner, f"{self.path}.{name}".removeprefix("."))

    def __bool__(self) -> bool:
        return self.value not in (None, "", {}, [])

    @property
    def place(self) -> str:
        return f"At {shortened(self.path, 80)}"

    @property
    def system(self) -> "Node":
        return self["system"] or self["data"]

    @property
    def text(self) -> str:
        return " ".join(self.value.split()) if isinstance(self.value, str) else ""

    @property
    def ticked(self) -> bool:
        return str(self.value).lower() in ("true", "1")

    def number(self, otherwise: int = 0) -> int:
        if not self:
            return otherwise
        if found := re.fullmatch(r"\s*([-+]?\d{1,9})(\.0*)?\s*", str(self.value)):
            return int(found[1])
        raise Refused(f"{self.place}: “{shortened(str(self.value))}” is not a whole number.")

    def members(self) -> Iterator[tuple[str, "Node"]]:
        if self and not isinstance(self.value, dict):
            raise Refused(f"{self.place}: an object was expected.")
        return ((name, self[name]) for name in self.value or ())

    def entries(self) -> list["Node"]:
        if self and (not isinstance(self.value, list) or len(self.value) > MOST_ITEMS):
            raise Refused(f"{self.place}: a list of up to {MOST_ITEMS:,} items was expected.")
        return [Node(v, f"{self.path}[{index}]") for index, v in enumerate(self.value or ())]


def read(actor: Node) -> tuple[Notes, Sheet]:
    system = actor.system
    _check_is_actor(actor)
    notes = Notes(actor.place if actor.path else "", actor["name"].text)
    things = actor["items"].entries()
    _read_kind(notes, actor)
    for name in CLASSIC_ATTRIBUTES:
        _rate(notes, name, system["attributes"][name])
    for name, ability in system["abilities"].members():
        for inner, rated in ability.members() if name in GROUPS else [(name, ability)]:
            _rate(notes, inner, rated)
    pools = dict(system["advantages"].members())
    for thing in things:
        _read_item(notes, thing, pools)
    blood_limit = _read_pools(notes, system, pools)
    sheet = classic.build(notes)
    weapons = [_weapon(notes, thing) for thing in things if key(thing["type"].text) in WEAPON_ITEMS]
    damage = system["health"]["damage"]
    sheet = replace(
        sheet,
        weapons=building.told_apart(notes, weapons),
        armour=_armour(notes, things),
        track=_track(system["health"]),
        wounds=_wounds(damage),
        chimerical=_wounds(damage["chimerical"]) if sheet.kind is Kind.CHANGELING else Wounds(),
        resources=tuple(replace(r, limit=r.limit and blood_limit) for r in sheet.resources),
    )
    _compare(notes, system, sheet)
    return notes, sheet


def _check_is_actor(actor: Node) -> None:
    where = f"{actor.place}: " if actor.path else ""
    attributes, kind = actor.system["attributes"], shortened(actor["type"].text)
    if not actor.system or not kind:
        raise Refused(f"{where}This JSON is neither a Foundry actor nor a Declare Up export.")
    if not attributes and "items" not in actor.value:
        raise Refused(f"{where}This is a Foundry item ({kind}), not a character. Export an actor.")
    if not (attributes["appearance"] or attributes["perception"]):
        if attributes["charisma"] and attributes["composure"]:
            raise Refused(f"{where}This is a fifth edition actor, which cannot be played here.")
        raise Refused(f"{where}This actor has no World of Darkness 20 Attributes.")


def _read_kind(notes: Notes, actor: Node) -> None:
    settings = actor.system["settings"]
    written = settings["splat"].text if key(actor["type"].text) == "pc" else actor["type"].text
    ghoul = key(settings["variant"].text) == Kind.GHOUL
    notes.kind = Kind.GHOUL if ghoul else KINDS.get(key(written), Kind.MORTAL)
    if key(written) not in KINDS:
        said = f"“{shortened(written)}” is no kind that we play" if written else "It has no kind"
        notes.guesses.append(f"{said}, so it soaks as a {notes.kind}.")


def _rate(notes: Notes, name: str, rated: Node) -> None:
    """By `value`: `total` already has the armour in it."""
    given = rated["value"] if isinstance(rated.value, dict) else rated
    trait = TRAITS.get(key(name), shortened(name.lower(), LONGEST_LABEL))
    if given and key(trait) and (given.number() or trait in CLASSIC_ATTRIBUTES):
        notes.rate(trait, Rating(given.number(), given.place))
        notes.specialties += [(trait, each) for each in items(rated["speciality"].text[:200])]


def _read_item(notes: Notes, thing: Node, pools: dict[str, Node]) -> None:
    kind, name, system = key(thing["type"].text), thing["name"].text, thing.system
    if kind == "ability" or system["type"].text.endswith("secondability"):
        _rate(notes, system["id"].text or name, system)
    elif kind == "advantage":
        pools[key(system["id"].text or name)] = system
    elif system["type"].text == "wod.types.discipline" and key(name) in DISCIPLINES:
        _rate(notes, name, system)
    elif kind not in (*WEAPON_ITEMS, "armor"):
        notes.leave_out(f"the power named {name}" if key(name) in DISCIPLINES else name)


def _read_pools(notes: Notes, system: Node, pools: dict[str, Node]) -> int:
    """Note Willpower and the pools, and give the most blood that can be spent in a round."""
    for name in ("willpower", "rage", "glamour"):
        pool = pools.get(name) or system[name]
        if rating := pool["permanent"].number():
            points = pool["temporary"].number(rating)
            most = rating if name == "willpower" else max(pool["max"].number(10), rating, points)
            notes.rate(name, Rating(min(points, most), pool.place, (most,)))
    blood = pools.get("bloodpool") or system["bloodpool"]
    points = blood["temporary"].number()
    if blood and (points or notes.kind in (Kind.VAMPIRE, Kind.GHOUL)):
        notes.rate("blood", Rating(points, blood.place, (max(blood["max"].number(10), points),)))
    return blood["perturn"].number(1) or 1


def _weapon(notes: Notes, thing: Node) -> Weapon:
    system, name = thing.system, shortened(thing["name"].text, LONGEST_LABEL) or "Weapon"
    attack, damage = system["attack"], system["damage"]
    ability, adds = key(attack["ability"].text), key(damage["attribute"].text)
    if key(thing["type"].text) == "rangedweapon":
        style = Style.THROWN if adds == "strength" else Style.GUN
    else:
        style = Style.NATURAL if ability == "brawl" else Style.MELEE
    if (key(attack["attribute"].text), ability) != ("dexterity", ABILITY_FOR[style]):
        notes.guesses.append(f"{name} will roll Dexterity + {ABILITY_FOR[style].title()}.")
    if style is not Style.GUN and adds != "strength":
        notes.guesses.append(f"{name} will add Strength to its damage.")
    harm = next((harm for harm in Harm if harm == key(damage["type"].text)), None)
    if harm is None:
        notes.guesses.append(f"{name} is taken to do lethal damage.")
    clip, loaded = system["clip"]["max"].number(), system["clip"]["value"].number()
    return Weapon(
        name,
        style,
        damage["bonus"].number(),
        harm or Harm.LETHAL,
        difficulty=system["difficulty"].number() or STANDARD,
        accuracy=attack["accuracy"].number(),
        range=system["range"].number(),
        rate=system["rate"].number() or 1,
        clip=clip,
        # Few tables count rounds in Foundry, so an empty gun is one that nobody loaded.
        loaded=loaded if 0 < loaded < clip else None,
        automatic=system["mode"]["hasburst"].ticked or system["mode"]["hasfullauto"].ticked,
        silver="silver" in name.lower(),
    )


def _armour(notes: Notes, things: list[Node]) -> Armour | None:
    owned = [thing for thing in things if key(thing["type"].text) == "armor"]
    worn = [thing for thing in owned if thing.system["isequipped"].ticked]
    notes.left_out[:0] = [f"{t['name'].text} (not worn)" for t in owned if t not in worn]
    if not worn:
        return None
    name = shortened(" and ".join(thing["name"].text for thing in worn), LONGEST_LABEL)
    bashing, lethal, aggravated = (sum(t.system["soak"][h].number() for t in worn) for h in Harm)
    penalty = sum(abs(thing.system["dexpenalty"].number()) for thing in worn)
    return Armour(name or "Armour", bashing, lethal, aggravated, penalty)


def _track(health: Node) -> tuple[Level, ...]:
    levels: list[Level] = []
    for usual in STANDARD_TRACK:
        level = health[usual.name.lower()]
        count = level["total"].number(level["value"].number(1))
        if not 0 <= count <= MOST_LEVELS:
            raise Refused(f"{level.place}: {count} levels, where a track holds {MOST_LEVELS}.")
        out = usual is STANDARD_TRACK[-1]
        penalty = 0 if out else abs(level["penalty"].number(usual.penalty))
        levels += [Level(usual.name, penalty)] * count
    return tuple(levels)


def _wounds(damage: Node) -> Wounds:
    return Wounds(**{harm.value: damage[harm].number() for harm in Harm})


def _compare(notes: Notes, system: Node, sheet: Sheet) -> None:
    """Foundry's totals take in bonuses that we leave out, so say where they differ."""
    theirs = [system["soak"][harm].number() for harm in Harm]
    ours = [soak_pool(sheet, harm).total for harm in Harm]
    if any(theirs) and theirs != ours:
        there, here = ("/".join(map(str, soak)) for soak in (theirs, ours))
        notes.guesses.append(f"Foundry shows soak {there}, and here it comes to {here}.")
    if bonus := system["initiative"]["bonus"].number():
        notes.leave_out(f"an initiative bonus of {bonus}")
