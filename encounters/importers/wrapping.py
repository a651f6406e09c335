"""Lines put back together, since text from a PDF wraps anywhere, even inside a word."""

import re

from encounters.importers.entries import EMPTY, FILLED
from encounters.importers.limits import LONGEST_LINE, MOST_LINES
from encounters.importers.notes import Phrase
from encounters.importers.vocabulary import HEADINGS, KNOWN_WORDS, TRAITS, key
from rules.refused import Refused

DOTS = FILLED + EMPTY
BOLD = re.compile(r"(\*\*|__)([^\W\d_][^*_]{0,60})(?<! )\1")
BULLET = re.compile(r"^(?:[-–•*>]|#{1,6}) (?=[^\W\d_])")
LAST_WORDS = re.compile(r"[^\W\d_](?:[^\W\d_]|[ -])*$")
FIRST_WORDS = re.compile(r"[^\W\d_](?:[^\W\d_]|[ -])*")


def unwrapped(text: str, unit: str = "Line") -> list[Phrase]:
    """Each whole line, with the place where it starts. Empty lines are kept."""
    if text.count("\n") > MOST_LINES:
        raise Refused(f"It has over {MOST_LINES:,} lines, the limit.")
    lines: list[Phrase] = []
    for number, raw in enumerate(text.split("\n"), 1):
        line, place = BULLET.sub("", BOLD.sub(r"\2", " ".join(raw.split()))), f"{unit} {number}"
        joined = _joined(lines[-1].text, line) if line and lines and lines[-1].text else None
        lines.append(Phrase(line, place) if joined is None else Phrase(joined, lines.pop().place))
        if len(lines[-1].text) > LONGEST_LINE:
            raise Refused(f"{lines[-1].place}: it is over {LONGEST_LINE:,} letters, the limit.")
    return lines


def _joined(above: str, line: str) -> str | None:
    last, first = LAST_WORDS.search(above[-40:]), FIRST_WORDS.match(line[:40])
    if last and first and _one_word(last[0], first[0]):
        return above.removesuffix("-") + line
    if above[-1] in DOTS and re.match(rf"[{DOTS}]+(?![{DOTS}]| ?[^\W\d_])", line):
        return above + line if line.strip("*") or len(line) < 3 else None
    if (above[-1].isdigit() or above[-2:] in (" -", " −")) and re.match(r"\d ?([,;(]|$)", line):
        return above + line
    ending = key(re.split(r"[,;\d]|: ", above[-40:].rstrip(":= "))[-1])
    awaited = ending in TRAITS or ending in HEADINGS or "," in above
    rating = re.match(rf"[-−+]?\d(?![.)] [^\W\d_]+$)|[{DOTS}]", line) and not above[-1].isdigit()
    unclosed = above.rfind("(") > above.rfind(")") and ")" in line
    ends_list = above[-1] in ",;"
    broken = last and line[0].islower() and re.search(r"\d, [^,\d]+$", above[-60:])
    if unclosed or ends_list or broken or line[0] in ",;:=(" or (rating and awaited):
        return f"{above} {line}" if key(line) or len(line) < 3 or line[0] in DOTS else None
    return None


def _one_word(ending: str, beginning: str) -> bool:
    endings = {key(ending), key(ending.split()[-1])}
    beginnings = {key(beginning), key(beginning.split()[0])}
    return any(start + end in KNOWN_WORDS for start in endings for end in beginnings if start)
