"""What follows a heading or fills a cell: ratings, lists and names."""

import re

from encounters.importers.notes import MOST_PHRASES, Notes, Phrase, Rating, shortened
from encounters.importers.vocabulary import (
    ABILITIES,
    ATTRIBUTES,
    DISCIPLINES,
    HEADINGS,
    LINEAGES,
    TRAITS,
    UNUSED,
    Part,
    key,
)
from rules.classic.sheet import Kind
from rules.refused import Refused

FILLED, EMPTY = "•●⬤⚫◉■◆★∙*", "○◯⚪◦□◇☆"
NUMBER = r"[-−+]?\d{1,9}(?:\.0+)?(?: ?/ ?\d{1,9}){0,5}(?![\d/]|\.\d)"
RATING = rf"(?:{NUMBER}|[{FILLED}{EMPTY}](?: ?[{FILLED}{EMPTY}]){{0,99}}(?:[oO]{{1,9}}\b)?)"
BRACKET = r"[(\[][^()\[\]]{0,200}[)\]]"
VALUE = rf"(?P<rating>{RATING})(?: ?(?:dice|dots?)\b)?(?P<after>(?: ?{BRACKET}){{0,3}})"
RATED = re.compile(
    rf"(?P<name>[^\W\d_](?:[^\W\d_]|[ '’&]|-(?=[^\W\d_])){{0,40}}?)(?: ?(?P<before>{BRACKET}))?"
    rf"(?: ?(?:[:=]|[-–—] |[–—]|[._]{{1,60}}))? ?{VALUE}(?:\.? |\.?$)"
)
BARE_VALUE = re.compile(VALUE)
ITEM = re.compile(rf"(?:{BRACKET}|(?<=\d),(?=\d)|[^,;|\n])+")
LABEL = re.compile(r"(?P<name>[^:=(\[]{1,40})[:=] ?(?P<rest>.*)")
NOTHING = {"", "none", "n/a", "na", "nil", "no", "null"}
NUMBER_WORDS = re.compile("zero|one|two|three|four|five|six|seven|eight|nine|ten")
LEVELS = re.compile(r"\b(ok|bruised|hurt|incap)|(^|[ ,])[-−–] ?\d.*[-−–] ?\d", re.IGNORECASE)


def items(text: str) -> list[str]:
    """
    >>> items("Brawl 3 (kicks, holds); Dodge 2,")
    ['Brawl 3 (kicks, holds)', 'Dodge 2']
    """
    return [item for found in ITEM.findall(text) if (item := " ".join(found.split()))]


def is_dotted(text: str) -> bool:
    """Whether it ends in a rating of dots, which `key` would pass over."""
    return text.endswith((*FILLED, *EMPTY)) and not re.fullmatch(r"\*.*|\w+\*", text)


def traits_in(text: str) -> set[str]:
    found = (RATED.match(item.rpartition(": ")[2]) or RATED.match(item) for item in items(text))
    return {TRAITS.get(key(rated["name"]), "") for rated in found if rated} - {""}


def read_part(notes: Notes, heading: str, text: str, place: str) -> None:
    """Take in what stands under a heading, which may be "" or one that we do not know."""
    part = HEADINGS.get(key(heading))
    said = f"{heading}: {text}" if heading else text
    if _is_nothing(text) and part is not Part.NAME:
        return
    if part is Part.NAME and not notes.name:
        notes.name = text
    elif part is Part.KIND and (kinds := [kind for kind in Kind if kind in key(text)]):
        notes.kind = kinds[0]
    elif part is Part.KIND and key(text) == "human":
        notes.kind = Kind.MORTAL
    elif part is Part.TRACK:
        read_rating(notes, "health", text, place)
    elif part in (Part.NAME, Part.KIND, Part.LINEAGE, Part.PROSE):
        notes.likely_kind = LINEAGES.get(key(heading), notes.likely_kind)
        notes.leave_out(said)
    else:
        for item in items(text):
            _read_item(notes, part, item, place)
    if len(notes.weapons) + len(notes.armour) + len(notes.specialties) > MOST_PHRASES:
        raise Refused(f"{place}: one character has over {MOST_PHRASES} things listed.")


def read_rating(notes: Notes, trait: str, text: str, place: str) -> None:
    """Take in all that is given for one trait."""
    text = re.sub(r"^'|(?<=\d),0{1,2}$|\.$", "", " ".join(text.split()))
    if found := BARE_VALUE.fullmatch(text):
        _rate(notes, trait, found, place)
    elif trait == "health" and LEVELS.search(text):
        if notes.track and key(notes.track.text) != key(text):
            raise Refused(f"{place}: the health levels are given twice. Keep one of the two.")
        notes.track = Phrase(text, place)
    elif _is_nothing(text):
        return
    elif _must_be_number(trait, text):
        cause = f"{trait.title()} is “{shortened(text)}”"
        raise Refused(f"{place}: {cause}. Give a whole number, or dots.")
    else:
        notes.leave_out(f"{trait.title()}: {text}")


def _is_nothing(text: str) -> bool:
    return text.strip(" -–—._").lower() in NOTHING


def _must_be_number(trait: str, text: str) -> bool:
    """Appearance and Size are also headings for a few words of description."""
    if trait == "appearance" and " " in text and not text[0].isdigit():
        return False
    worded = trait in ("appearance", "size", "speed", "attack") and text[0].isalpha()
    return not worded or bool(NUMBER_WORDS.fullmatch(key(text)))


def _read_item(notes: Notes, part: Part | None, item: str, place: str) -> None:
    rated = RATED.match(item)
    if not (rated and key(rated["name"]) in TRAITS):
        if part in (Part.WEAPONS, Part.ARMOUR):
            (notes.weapons if part is Part.WEAPONS else notes.armour).append(Phrase(item, place))
            return
        if part is Part.MERITS:
            notes.merits.append(item)
            return
        if part is Part.SPECIALTIES:
            trait, *names = re.split(r" ?[(:] ?", item.rstrip(")"), maxsplit=1)
            if names and key(trait) not in TRAITS:
                trait, names = names[0], [trait]
            known = TRAITS.get(key(trait), "") if names else ""
            notes.specialties.append((known, names[0] if known else item))
            return
    at = 0
    while rated := RATED.match(item, at):
        at, name = rated.end(), rated["name"].strip()
        trait = TRAITS.get(key(name), "")
        if part is Part.POWERS and trait in ("presence", *ABILITIES):
            trait = ""
        elif not trait and part is Part.ABILITIES and key(name) not in (*UNUSED, *HEADINGS):
            trait = name.lower()
        if trait:
            _rate(notes, trait, rated, place)
        elif HEADINGS.get(key(name)) is Part.ARMOUR:
            notes.armour.append(Phrase(rated["rating"] + rated["after"], place))
        else:
            notes.leave_out(rated[0])
    _read_rest(notes, part, item[at:], place)


def _read_rest(notes: Notes, part: Part | None, rest: str, place: str) -> None:
    """Words with no rating that we can read. After a trait's name, that is a mistake."""
    first, _, others = rest.partition(" ")
    if labelled := LABEL.fullmatch(rest):
        first, others = labelled["name"], labelled["rest"]
    trait = TRAITS.get(key(first), "")
    numeric = re.match(r"[-−+.]?\d", others) or NUMBER_WORDS.fullmatch(key(others))
    listed = part in (Part.STATS, Part.ABILITIES) and " " not in others
    if trait and others and (labelled or numeric or listed):
        read_rating(notes, trait, others, place)
    elif labelled and RATED.match(others) and key(first) not in UNUSED:
        notes.leave_out(first)
        _read_item(notes, None, others.replace(":", " ").replace("=", " "), place)
    elif (stuck := re.match(r"([^\W\d_]+)([-−+]?\d.*)", rest)) and key(stuck[1]) in TRAITS:
        read_rating(notes, TRAITS[key(stuck[1])], stuck[2], place)
    else:
        notes.leave_out(rest)


def _rate(notes: Notes, trait: str, found: re.Match[str], place: str) -> None:
    written = found["rating"].replace("−", "-")
    if written[0] in FILLED + EMPTY:
        numbers = [sum(dot in FILLED for dot in written)]
    else:
        numbers = [int(number.partition(".")[0]) for number in written.split("/")]
    notes.rate(trait, Rating(numbers[0], place, tuple(numbers[1:])))
    for bracket in re.findall(BRACKET, (found.groupdict().get("before") or "") + found["after"]):
        inside = bracket[1:-1]
        if re.search(r"[\d+=]", inside) or trait in DISCIPLINES:
            if "+" not in inside:
                notes.leave_out(f"{bracket} after {trait.title()}")
        elif trait in ATTRIBUTES or trait in ABILITIES or key(trait) not in TRAITS:
            notes.specialties += [(trait, name) for name in items(inside)]
