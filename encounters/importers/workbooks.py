"""An .xlsx file's worksheets, as text. They are streamed, so a far-off cell costs nothing."""

import io
import re
import unicodedata
import warnings
import zipfile
from typing import Any

from encounters.importers import spreadsheets, statblocks
from encounters.importers.limits import check_count, check_size, check_table
from encounters.importers.notes import Notes
from encounters.importers.spreadsheets import Grid
from encounters.importers.vocabulary import HEADINGS, key
from rules.refused import Refused

FORMULA = re.compile(rb"<(?:\w{1,9}:)?f[ >][^<]*")
LONGEST_FORMULA = 10_000  # Excel allows 8,192 letters
NOT_XLSX = "It is not a sound .xlsx workbook. Save it again as .xlsx or CSV, with no password."


def read(data: bytes) -> list[Notes]:
    try:
        with warnings.catch_warnings(action="ignore"):
            grids = _grids(data)
    except Refused:
        raise
    except Exception:
        # A damaged file surfaces as whatever zipfile, zlib, the XML parser or openpyxl trips on.
        raise Refused(NOT_XLSX) from None
    found: list[Notes] = []
    unread = []
    for title, grid in grids.items():
        sheet = f" of “{title}”" if len(grids) > 1 else ""
        notes = spreadsheets.read_grid(grid, sheet) or statblocks.read(_typed(grid), "Row")
        found += notes
        check_count(len(found))
        unread += [f"the worksheet {title}"] * (not notes and any(map(any, grid)))
    for first in found[:1]:
        first.left_out += unread
    return found


def _grids(data: bytes) -> dict[str, Grid]:
    # Only now: it takes a third of a second, and most imports are text.
    from openpyxl import load_workbook

    has_formulas = _inspect(data)
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    written = load_workbook(io.BytesIO(data), read_only=True) if has_formulas else book
    grids: dict[str, Grid] = {}
    rows = cells = letters = 0
    for sheet, formulas in zip(book.worksheets, written.worksheets, strict=True):
        grid = grids[sheet.title] = []
        # The size that a worksheet states is often wrong, and openpyxl would pad or cut to it.
        sheet.reset_dimensions()
        formulas.reset_dimensions()
        pairs = (
            zip(sheet.rows, formulas.rows, strict=True)
            if has_formulas
            else ((row, row) for row in sheet.rows)
        )
        for row, as_written in pairs:
            check_table(rows := rows + 1, cells := cells + len(row))
            # Any number of cells can share one stored text.
            letters += sum(len(c.value) for c in (*row, *as_written) if isinstance(c.value, str))
            check_size(letters // 2, " once unpacked")
            grid.append(list(map(_text, row, as_written)))
    return grids


def _inspect(data: bytes) -> bool:
    """Refuse what would unpack into too much, and say whether any cell has a formula."""
    has_formulas = False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(member.file_size for member in archive.infolist()), " once unpacked")
        for member in archive.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refused(NOT_XLSX)
            # With a size to stop at, a member that understates its own cannot fill the memory.
            with archive.open(member) as packed:
                content = packed.read(member.file_size + 1).replace(b"\0", b"")
            if b"<!DOCTYPE" in content and member.filename.endswith((".xml", ".rels")):
                raise Refused(NOT_XLSX)
            formulas = FORMULA.findall(content) if member.filename.endswith(".xml") else []
            if max(map(len, formulas), default=0) > LONGEST_FORMULA:
                raise Refused(NOT_XLSX)
            has_formulas |= bool(formulas)
    return has_formulas


def _text(cell: Any, as_written: Any) -> str:
    """A formula that was never calculated is given as written, so that it is not taken as blank."""
    value = as_written.value if cell.value is None and cell.data_type == "n" else cell.value
    return "" if value is None else unicodedata.normalize("NFC", str(value)).strip()


def _typed(grid: Grid) -> str:
    """A worksheet laid out like a printed sheet, as the stat block that it reads as."""
    rows = ((f"{c.rstrip(':')}:" if key(c) in HEADINGS else c for c in row) for row in grid)
    return "\n".join(" ".join(" ".join(row).split()) for row in rows)
