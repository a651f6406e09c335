"""From a campaign to an archive."""

import zlib
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import transaction
from django.db.models import Model
from django.shortcuts import get_object_or_404
from msgspec import Raw

from encounters.archives import layout
from encounters.archives.layout import KINDS, Kind
from encounters.models import Campaign, Character, LogEntry, Step
from rules import saving
from rules.refused import Refused

TOO_LARGE = (
    "This campaign is larger than an import accepts. "
    "Delete some old fights, or move the whole server with “declareup backup”."
)


def archive_of(campaign: Campaign) -> bytes:
    """The file; or `Refused`, rather than one that no server would take back."""
    rows = _rows(campaign)
    lines = {kind: {row.pk: line for line, row in enumerate(rows[kind], 1)} for kind in KINDS}
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        manifest = {"application": layout.APPLICATION, "format": saving.FORMAT}
        archive.writestr(layout.MANIFEST, saving.dump(manifest))
        for kind in KINDS:
            with archive.open(kind.file, "w") as member:
                for row in rows[kind]:
                    member.write(_line(kind, row, lines))
        for line, picture in enumerate(rows[layout.PICTURE], 1):
            archive.writestr(layout.picture_file(line), bytes(picture.data))
        unpacked = sum(info.file_size for info in archive.infolist())
    too_many = sum(map(len, rows.values())) > layout.MOST_ROWS
    if too_many or unpacked > layout.MOST_UNPACKED or file.tell() > layout.MOST_BYTES:
        raise Refused(TOO_LARGE)
    return file.getvalue()


@transaction.atomic
def _rows(campaign: Campaign) -> dict[Kind, list[Any]]:
    """Under the lock that every change takes, so they are of one moment. Packing them can wait."""
    get_object_or_404(Campaign.objects.select_for_update(), pk=campaign.pk)
    return {
        kind: list(
            kind.model._default_manager.filter(**{kind.campaign: campaign.pk}).order_by("pk")
        )
        for kind in KINDS
    }


def _line(kind: Kind, row: Model, lines: dict[Kind, dict[int, int]]) -> bytes:
    fields = {name: getattr(row, name) for name in kind.plain}
    for link in kind.links:
        fields[link] = lines[layout.linked_by(kind, link)].get(getattr(row, f"{link}_id"))
    line = saving.dump(fields | _packed(row)) + b"\n"
    if len(line) > layout.LONGEST_ROW:
        raise Refused(TOO_LARGE)
    return line


def _packed(row: Model) -> dict[str, object]:
    """The rules' data as it is stored, in the format that it was stored in."""
    match row:
        case Campaign():
            return {"format": row.format, "options": Raw(row.options_json)}
        case Character():
            return {"format": row.format, "sheet": Raw(row.sheet_json)}
        case LogEntry():
            return {"format": row.format, "entry": Raw(row.entry_json)}
        case Step():
            return {
                "format": row.format,
                "state": Raw(zlib.decompress(row.snapshot)),
                "commands": Raw(row.commands_json),
                "written_back": {
                    slug: {when: Raw(sheets[when]) for when in ("format", "before", "after")}
                    for slug, sheets in row.written_back.items()
                },
            }
    return {}
