"""Bytes to text, and JSON text to plain data."""

import codecs
import json
import re
import unicodedata
from typing import Any

from charset_normalizer import from_bytes

from encounters.importers.limits import DEEPEST
from rules.refused import Refused

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
LEGACY = ["cp1252", "mac_roman", "cp1250", "cp1251", "cp850"]
NOT_WESTERN = re.compile(r"[^\x00-\x7f\xa0À-ÿœš•–—‘’“”«»…·°€£]|[À-ÿ]{4}")
INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]")
# What copying brings along: a chat's code fence, an opening comment, a terminal's colours.
WRAPPING = re.compile(r"^```\w* *$|\A//.*|\x1b\[[\d;]*m", re.MULTILINE)
BINARY = re.compile(r"[\x00-\x08\x0e-\x1f]")
NOT_TEXT = "It is not text, JSON or an .xlsx workbook. From a PDF, copy the text and paste it."


def text_of(data: bytes) -> tuple[str, list[str]]:
    """The text, with plain line ends and spaces, and a warning if the encoding was a guess."""
    if data.startswith((b"%PDF", b"{\\rtf")):
        raise Refused(NOT_TEXT)
    text, warnings = _decoded(data)
    text = re.sub("\r\n?|[\x0b\x0c\x85\u2028\u2029]", "\n", INVISIBLE.sub("", text))
    text = WRAPPING.sub("", text)
    if stray := BINARY.search(text):
        line = text.count("\n", 0, stray.start()) + 1
        raise Refused(f"Line {line} holds a control character. {NOT_TEXT}")
    return unicodedata.normalize("NFC", re.sub(r"[^\S\n\t]", " ", text)), warnings


def _decoded(data: bytes) -> tuple[str, list[str]]:
    known = next((name for mark, name in MARKS.items() if data.startswith(mark)), "")
    if not known and data.count(0) > len(data) // 4:
        known = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        return data.decode(known or "utf-8"), []
    except UnicodeDecodeError:
        if known or b"\0" in data:
            raise Refused(NOT_TEXT) from None
    # A few accents are too little for a detector, which is asked only if the usual answer is odd.
    encoding, text = "cp1252", data.decode("cp1252", "replace")
    if NOT_WESTERN.search(text):
        best = from_bytes(data, cp_isolation=LEGACY).best()
        if best is None:
            raise Refused("Its encoding cannot be told. Save it as UTF-8.")
        encoding, text = best.encoding, str(best)
    return text, [f"The file is not UTF-8, and was read as {encoding}. Check any accents."]


def json_of(text: str) -> Any:
    too_deep = Refused(f"The JSON is nested over {DEEPEST} deep, the limit.")
    try:
        data = json.loads(text, object_pairs_hook=_object, parse_float=_number)
    except json.JSONDecodeError as error:
        where = f"Line {error.lineno}, column {error.colno}"
        raise Refused(f"{where}: the JSON is broken ({error.msg.removesuffix(' at')}).") from None
    except ValueError:
        raise Refused("The JSON holds a number that is too long.") from None
    except RecursionError:
        raise too_deep from None
    level = [data]
    for _ in range(DEEPEST + 1):
        inner = (v.values() if isinstance(v, dict) else v for v in level if type(v) in (dict, list))
        level = [value for values in inner for value in values]
    if level:
        raise too_deep
    try:
        json.dumps(data, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise Refused("The JSON holds a \\u escape that is no character.") from None
    return data


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) is not value and found[key] != value:
            raise Refused(f"The JSON gives {key[:40]!a} twice in one object, with two values.")
    return found


def _number(written: str) -> float:
    number = float(written)
    return int(number) if number.is_integer() else number
