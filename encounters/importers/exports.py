"""Our own JSON, written and read."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from encounters.importers.limits import check_count
from encounters.importers.notes import Imported, Notes, shortened
from encounters.importers.vocabulary import key
from rules import saving
from rules.catalogue import RULESETS
from rules.refused import Refused
from rules.supplied import Sheet

MARK, HOLDS = "declare_up", "characters"


def write(characters: Iterable[tuple[str, bool, Sheet]]) -> bytes:
    """Of each character: its name, whether it is an NPC, and its sheet."""
    listed = [
        {"name": name, "npc": npc, "sheet": msgspec.Raw(saving.dump(sheet))}
        for name, npc, sheet in characters
    ]
    whole = {MARK: HOLDS, "format": saving.FORMAT, "characters": listed}
    return msgspec.json.format(msgspec.json.encode(whole)) + b"\n"


def is_ours(data: Any) -> bool:
    return isinstance(data, dict) and (MARK in data or {"format", "characters"} <= data.keys())


def read(data: dict[str, Any]) -> list[Imported]:
    version, listed = data.get("format"), data.get("characters")
    if type(version) is not int or version < 1:
        raise Refused("At format: give the number that the export came with.")
    if version > saving.FORMAT:
        raise saving.TooNew
    if key(str(data.get(MARK, HOLDS))) != HOLDS or not isinstance(listed, list):
        raise Refused("This Declare Up file is not an export of characters.")
    check_count(len(listed))
    return [_character(each, f"At characters[{i}]", version) for i, each in enumerate(listed)]


def _character(given: Any, place: str, version: int) -> Imported:
    if not isinstance(given, dict) or not isinstance(given.get("name"), str):
        raise Refused(f"{place}: a character needs a name and a sheet.")
    fields, npc = given.get("sheet"), given.get("npc")
    if not isinstance(fields, dict) or fields.get("type") not in list(RULESETS):
        raise Refused(f"{place}.sheet.type: give {' or '.join(RULESETS)}.")
    if not isinstance(npc, bool | None):
        raise Refused(f"{place}.npc: give true or false.")
    try:
        sheet = saving.load_sheet(json.dumps(fields), version)
    except msgspec.DecodeError as error:
        cause, _, path = str(error).replace("`", "").partition(" - at $")
        raise Refused(f"{place}.sheet{shortened(path, 80)}: {shortened(cause, 120)}.") from None
    notes = Notes(place, left_out=list(_unknown(fields, sheet)))
    return Imported(given["name"], fields["type"], sheet, notes.warnings, npc)


def _unknown(given: Any, loaded: object) -> Iterator[str]:
    """The fields that loading passed over, such as a misspelt one."""
    if isinstance(loaded, msgspec.Struct):
        for name, value in given.items():
            if name in loaded.__struct_fields__:
                yield from _unknown(value, getattr(loaded, name))
            elif name != "type":
                yield name
    elif isinstance(loaded, tuple):
        for pair in zip(given, loaded, strict=False):
            yield from _unknown(*pair)
