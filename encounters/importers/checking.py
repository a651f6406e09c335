"""An imported sheet is one that the sheet editor would have saved: it is put through it."""

from dataclasses import replace
from typing import Any

from django.forms import Form
from django.http import QueryDict
from msgspec import Struct
from msgspec.structs import asdict

from encounters.forms.sheets import SheetEditor
from encounters.frontends import FRONTENDS
from encounters.importers.notes import Imported, shortened
from rules.refused import Refused
from rules.supplied import Sheet
from rules.words import listed

LONGEST_LIST = 250


def checked(character: Imported, place: str) -> Imported:
    editor = FRONTENDS[character.ruleset].sheet
    who = shortened(character.name) or "A character"
    where = f"{place} ({who})" if place else who
    given = _fields(character.sheet)
    for name, value in given.items():
        if isinstance(value, tuple | dict) and len(value) > LONGEST_LIST:
            raise Refused(f"{where}: it has {len(value)} {name}, far more than a sheet holds.")
    shown = editor.showing(character.name, character.sheet)
    for rows in shown.rows.values():
        if len(rows.forms) > rows.listing.most:
            holds = f"a sheet holds {rows.listing.most}"
            raise Refused(f"{where}: it has {len(rows.forms)} {rows.key}, and {holds}.")
    sent = editor(_as_sent(shown))
    if not sent.is_valid():
        raise Refused(f"{where}: {_first_error(sent)}")
    sheet, warnings = sent.sheet(), character.warnings
    kept = _fields(sheet)
    if changed := [name for name in given if given[name] != kept[name]]:
        warnings += (f"Changed to what the sheet editor can hold: {listed(changed)}.",)
    # Of two equal sheets the given one is kept, so that it is exported again byte for byte.
    sheet = character.sheet if sheet == character.sheet else sheet
    return replace(character, name=sent.cleaned_data["name"], sheet=sheet, warnings=warnings)


def _fields(sheet: Sheet) -> dict[str, Any]:
    assert isinstance(sheet, Struct)
    fields = asdict(sheet)
    return fields | {"traits": {name: dots for name, dots in fields["traits"].items() if dots}}


def _forms(editor: SheetEditor) -> list[Form]:
    return [editor, *(form for rows in editor.rows.values() for form in rows.forms)]


def _as_sent(editor: SheetEditor) -> QueryDict:
    data = QueryDict(mutable=True)
    for form in _forms(editor):
        for name, field in form.fields.items():
            value = form.get_initial_for_field(field, name)
            if value is not None and value is not False:
                data[form.add_prefix(name)] = str(value)
    return data


def _first_error(editor: SheetEditor) -> str:
    form = next(form for form in _forms(editor) if form.errors)
    name, errors = next(iter(form.errors.items()))
    if name not in form.fields:
        return str(errors[0])
    row = "" if form is editor or name == "name" else f"{shortened(form['name'].value() or '')}, "
    value = shortened(form[name].value() or "")
    return f"{row}{form[name].label} is “{value}”. {shortened(str(errors[0]), 200)}"
