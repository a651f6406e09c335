"""Weapons and armour in words: a name that we may know, and any figures beside it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from encounters.importers.entries import BRACKET
from encounters.importers.notes import Notes, Phrase, shortened
from encounters.importers.vocabulary import key
from rules.shapes import LONGEST_LABEL
from rules.wounds import Harm

DAMAGE = re.compile(
    r"(?:\b(?:damage|dmg):? ?)?(?P<strength>\bstr(?:ength)? ?\+? ?)?(?<![\d.])\+?(?P<dice>\d{1,3})"
    r" ?(?:dice )?\(?(?P<harm>bashing|lethal|agg(?:ravated)?|[bla])\b\)?"
    r"|(?:\b(?:damage|dmg):? ?|(?P<plus>\bstr(?:ength)? ?\+ ?))(?P<bare>\d{1,3})\b",
    re.IGNORECASE,
)
FIGURE = re.compile(r"\b(diff|range|rate|clip|penalty)[a-z]*\.?:? ?[-−]?(\d{1,5})\b", re.IGNORECASE)
ARMOUR_RATING = re.compile(r"(?<![\w.])\+?(\d{1,3})(?:\.0)?(?: ?/ ?(\d{1,3}))?(?: ?/ ?(\d{1,3}))?")
HARMS = {harm[0]: harm for harm in Harm}
# For a word in a name that is on no list, the nearest things that may be.
NEAREST = {
    "pistol": ("Light pistol",),
    "handgun": ("Light pistol",),
    "revolver": ("Light revolver",),
    "smg": ("Submachine gun",),
    "dagger": ("Knife",),
    "katana": ("Sword",),
    "bat": ("Club",),
    "baton": ("Club",),
    "claw": ("Claws",),
    "axe": ("Large axe",),
    "kevlar": ("Vest", "Thin vest"),
    "vest": ("Thin vest",),
}
BARE_HANDS = {"fist", "fists", "punch", "kick", "unarmed"}


@dataclass(frozen=True)
class Described:
    """`like` is the listed thing whose figures it starts from, if there is one."""

    name: str
    like: str
    damage: int | None
    harm: Harm | None
    adds_strength: bool
    figures: dict[str, int]
    ratings: tuple[int, ...]


def weapon_in(notes: Notes, phrase: Phrase, listed: Iterable[str]) -> Described | None:
    """A listed weapon, or a named one with its damage. Anything else is left out."""
    said = _described(notes, phrase, listed, worn=False)
    if said.like or (said.damage is not None and said.name and key(said.name) not in BARE_HANDS):
        return said
    notes.leave_out(phrase.text)
    return None


def armour_in(notes: Notes, phrase: Phrase, listed: Iterable[str]) -> Described | None:
    """A listed armour, or one with a rating. Anything else is left out."""
    said = _described(notes, phrase, listed, worn=True)
    if said.like or said.ratings:
        return said
    notes.leave_out(phrase.text)
    return None


def _described(notes: Notes, phrase: Phrase, listed: Iterable[str], *, worn: bool) -> Described:
    text = re.sub(r"(?i)\barmor", "armour", phrase.text).rstrip(".")
    figures = {name.lower(): int(number) for name, number in FIGURE.findall(text)}
    text = FIGURE.sub("|", text)
    damage = None if worn else DAMAGE.search(text)
    rating = ARMOUR_RATING.search(text) if worn else None
    text = text.replace(found[0], "|", 1) if (found := damage or rating) else text
    name = re.split(r"[(\[|:]| [-–—] ", text)[0].strip(" -–—") or text.strip(" |()[]")
    like = _like(name, listed)
    if rating and not like and text.startswith("|"):
        name = ""
    exact = key(like) == key(name)
    if like and not exact:
        notes.guesses.append(f"{shortened(name)} starts from the figures for {like}.")
    if (like or found) and key(rest := text.replace(name, "", 1)):
        notes.leave_out(f"{rest.replace('|', '').strip(' ,()-')} after {name}")
    return Described(
        like if exact else shortened(re.sub(BRACKET, "", name), LONGEST_LABEL),
        like,
        int(damage["dice"] or damage["bare"]) if damage else None,
        HARMS.get(damage["harm"][0].lower()) if damage and damage["harm"] else None,
        bool(damage and (damage["strength"] or damage["plus"])),
        figures,
        tuple(int(number) for number in rating.groups() if number) if rating else (),
    )


def sort_out(notes: Notes, armours: Iterable[str]) -> tuple[list[Phrase], Phrase | None]:
    """The weapons, and the one armour that is worn. A list of equipment may hold both."""
    names = list(armours)
    carried = [p for p in notes.weapons if _like(p.text.replace("rmor", "rmour"), names)]
    worn = [p for p in (*notes.armour, *carried) if not re.fullmatch(r"[0/. ]+", p.text)]
    for spare in worn[1:]:
        notes.leave_out(spare.text)
    return [p for p in notes.weapons if p not in carried], next(iter(worn), None)


def _like(name: str, listed: Iterable[str]) -> str:
    names = sorted(listed, key=len, reverse=True)
    words = {key(word) for word in re.split(r"\W+", name)}
    same = (known for known in names if key(known) == key(name))
    within = (known for known in names if words >= set(known.lower().split()))
    near = (n for word, nearest in NEAREST.items() if word in words for n in nearest if n in names)
    return next(same, "") or next(within, "") or next(near, "")
