"""Stat blocks, as books print them and people type them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from encounters.importers import entries
from encounters.importers.limits import check_count
from encounters.importers.notes import Notes, Phrase, shortened
from encounters.importers.vocabulary import CORE, HEADINGS, TRAITS, Part, key
from encounters.importers.wrapping import unwrapped
from encounters.models import LONGEST_NAME
from rules.refused import Refused

LABEL = re.compile(r"(?<![^\W\d_])(?:([^\W\d_]{1,20})[ /])?([^\W\d_]{1,20}) ?[:=]")
DASH = re.compile(r" [-–—] (?=[^\W\d_])")
DECORATION = " -–—=#*_~[]:"
ONE_VALUE = (Part.NAME, Part.KIND, Part.LINEAGE, Part.PROSE, Part.TRACK)


def read(text: str, unit: str = "Line") -> list[Notes]:
    lines = [Phrase(_with_colon(line), place) for line, place in unwrapped(text, unit)]
    if not (starts := _starts(lines)):
        return []
    # A stray "Strength 5" under a line of prose is a trait given twice, not somebody else.
    later = (
        start for start, end in pairwise([*starts[1:], len(lines)]) if _whole(lines[start:end])
    )
    starts = [0, *later]
    return [_block(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]


def _with_colon(line: str) -> str:
    """A dash between a name or a heading and its ratings does a colon's work."""
    found = DASH.search(line)
    if found and not entries.traits_in(line[: found.start()]) and ":" not in line[: found.start()]:
        rest = line[found.end() :]
        return f"{line[: found.start()]}: {rest}" if entries.traits_in(rest) & CORE else line
    return line


def _starts(lines: list[Phrase]) -> list[int]:
    """Another character starts at the name before a core trait that comes round again."""
    starts: list[int] = []
    seen: set[str] = set()
    since = 0
    for index, line in enumerate(lines):
        traits = _core(line.text)
        if traits and not starts:
            starts.append(0)
        elif traits & seen and (title := _title(lines, since, index + 1)) is not None:
            starts.append(title)
            check_count(len(starts))
            seen = set()
        if traits:
            seen, since = seen | traits, index + 1
    return starts


def _title(lines: list[Phrase], start: int, end: int) -> int | None:
    """The line that is likeliest to be a name: a labelled one, or one that opens a paragraph."""
    places = range(start, end)
    for index in reversed(places):
        if any(HEADINGS.get(key(h)) is Part.NAME for h, _ in _parts(lines[index].text)):
            return index
    titles = [index for index in places if _name_in(lines[index].text)]
    if opening := [i for i in titles if i == 0 or not key(lines[i - 1].text)]:
        return opening[-1]
    return titles[-1] if start and titles else None


def _name_in(line: str) -> str:
    """The name that a line could be, or that opens it: "Guard: Initiative 5, Attack 6"."""
    name, _, rest = line.strip(DECORATION).partition(":")
    if rest and not entries.traits_in(rest) & {*CORE, "initiative"}:
        return ""
    sentence = name.endswith((".", "!", "?")) and not re.search(r"\b\w{1,2}\.$", name)
    known = key(name) in HEADINGS or TRAITS.get(key(name)) == key(name) or entries.traits_in(name)
    headed = _parts(name)[0][0] if name else ""
    return "" if sentence or known or headed or len(name) > LONGEST_NAME or not key(name) else name


def _block(lines: list[Phrase]) -> Notes:
    rated = (i for i, line in enumerate(lines) if _core(line.text))
    title = _title(lines, 0, next(rated, 0) + 1)
    notes = Notes(lines[title or 0].place)
    section = ""
    for index, (line, place) in enumerate(lines):
        if index == title and not _parts(line)[0][0] and (name := _name_in(line)):
            notes.name, line, section = name, line.strip(DECORATION)[len(name) + 1 :], ""
        if key(line) in HEADINGS and not entries.is_dotted(line):
            section = line.strip(DECORATION)
            continue
        part = HEADINGS.get(key(section))
        if (not line and part is not Part.ABILITIES) or (
            part in ONE_VALUE and entries.traits_in(line)
        ):
            section = ""
        for heading, text in _parts(line):
            if heading and part is not Part.ABILITIES:
                section = ""
            if key(heading) == "name" and notes.name not in ("", text):
                cause = "a second name, with no Attributes of its own"
                raise Refused(f"{place}: “{shortened(text)}” is {cause}.")
            entries.read_part(notes, heading or section, text, place)
    return notes


def _core(line: str) -> set[str]:
    return {trait for _, text in _parts(line) for trait in entries.traits_in(text)} & CORE


def _whole(lines: list[Phrase]) -> bool:
    traits = {trait for line in lines for trait in _core(line.text)}
    return "attack" in traits or len(traits) > 2 or key(_parts(lines[0].text)[0][0]) == "name"


def _parts(line: str) -> list[tuple[str, str]]:
    """A line's headings, each with its text. What comes before the first has none."""
    cuts = list(_headings(line))
    if not cuts and (found := re.match(r"(?i)(health levels|[^\W\d_]+) (?=.*\d)", line)):
        part = HEADINGS.get(key(found[1]))
        if part in (Part.TRACK, Part.ARMOUR) or (part and entries.traits_in(line[found.end() :])):
            cuts = [(0, found.end(), found[1])]
    parts = []
    for (_, start, heading), (end, _, _) in pairwise([(0, 0, ""), *cuts, (len(line), 0, "")]):
        if (text := line[start:end].strip(" ,;|")) or heading:
            parts += _own_text(heading, text)
    return parts or [("", "")]


def _headings(line: str) -> Iterator[tuple[int, int, str]]:
    for found in LABEL.finditer(line):
        if line.rfind("(", 0, found.start()) > line.rfind(")", 0, found.start()):
            continue
        if key(found[0]) in HEADINGS:
            yield found.start(), found.end(), found[0][:-1].strip()
        elif key(found[0]) == "attack" and line[found.end() :].lstrip()[:1].isalpha():
            yield found.start(), found.end(), "Attacks"
        elif key(found[0]) == "health" and entries.LEVELS.search(line[found.end() :]):
            yield found.start(), found.end(), "Health levels"
        elif not found[1] or found[1].islower() or key(found[2]) not in HEADINGS:
            continue
        elif found.start():
            yield found.start(2), found.end(), found[2]


def _own_text(heading: str, text: str) -> list[tuple[str, str]]:
    """A name or a track ends where ratings begin: "Name: Ilse, Strength 3"."""
    if heading and HEADINGS[key(heading)] in ONE_VALUE:
        for comma in re.finditer(r"[,;|.] ", text):
            rated = entries.RATED.match(text[comma.end() :].replace(",", " "))
            if rated and key(rated["name"]) in TRAITS and HEADINGS[key(heading)] is not Part.PROSE:
                return [(heading, text[: comma.start()]), ("", text[comma.end() :])]
    return [(heading, text)]
