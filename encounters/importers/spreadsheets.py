"""Tables: a character a row, or a character a column."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from encounters.importers import entries
from encounters.importers.limits import LONGEST_LINE, check_count, check_table
from encounters.importers.notes import Notes, shortened
from encounters.importers.vocabulary import CORE, HEADINGS, TRAITS, Part, key
from rules.refused import Refused

Grid = list[list[str]]

SEPARATORS = ",;\t|"
HEADER_WITHIN = 100  # rows, or columns
SUMS = {"total", "totals", "sum", "average", "mean", "subtotal", "grandtotal"}


def read_text(text: str) -> list[Notes] | None:
    """None if the text is no table."""
    for separator in sorted(SEPARATORS, key=text[:20_000].count, reverse=True):
        if separator not in text:
            break
        try:
            top = [
                [c.strip() for c in row] for row in islice(_rows(text, separator), HEADER_WITHIN)
            ]
        except csv.Error:
            continue
        top = [row[:HEADER_WITHIN] for row in top]
        if _header(top) is not None or _side(top) is not None:
            return read_grid(_grid(text, separator), ragged=True)
    return None


def read_grid(grid: Grid, sheet: str = "", *, ragged: bool = False) -> list[Notes] | None:
    """None if the cells are no table. In a `ragged` one, a row's length tells of a slip."""
    if (header := _header(grid)) is not None:
        return _characters(grid, header, sheet, across=True, ragged=ragged)
    if (side := _side(grid)) is None:
        return None
    check_table(0, len(grid) * max(map(len, grid)))
    columns = [list(column) for column in zip_longest(*grid, fillvalue="")]
    _label_names(columns, side)
    return _characters(columns, side, sheet, across=False, ragged=False)


def _rows(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _grid(text: str, separator: str) -> Grid:
    grid: Grid = []
    cells = 0
    try:
        for row in _rows(re.sub(rf'" +(?=[{separator}\n]|$)', '"', text), separator, strict=True):
            grid.append([cell.strip() for cell in row])
            check_table(len(grid), cells := cells + len(row))
    except csv.Error:
        cause = "a quotation mark is out of place or never closed"
        raise Refused(f"Row {len(grid) + 1}: {cause}.") from None
    return grid


def _label(cell: str) -> str:
    """Without what people add to a header: "Strength (1-5)", "Weapon 2"."""
    bare = re.sub(entries.BRACKET, "", cell[:80]).strip()
    label = "" if entries.is_dotted(bare) else key(bare)
    numbered = label.rstrip("0123456789")
    return numbered if HEADINGS.get(numbered) in (Part.WEAPONS, Part.SPECIALTIES) else label


def _heads(cells: list[str]) -> bool:
    traits = [_trait(cell) for cell in cells]
    named = _has_name(cells)
    pairs = zip(traits, cells[1:], strict=False)
    rated = any(trait and entries.BARE_VALUE.fullmatch(cell) for trait, cell in pairs)
    if named and any(map(_lists, cells)):
        return not rated
    return not rated and bool(CORE.intersection(traits)) and sum(map(bool, traits)) + named >= 2


def _header(grid: Grid) -> int | None:
    rows = grid[:HEADER_WITHIN]
    found = [index for index, row in enumerate(rows) if _heads(row)]
    # A row of groups, such as Physical and Social, may stand over the traits' own.
    return max(found, key=lambda i: sum(_label(c) in TRAITS for c in rows[i]), default=None)


def _side(grid: Grid) -> int | None:
    """The one column with traits down it. Where several have them, it is a printed sheet."""
    columns = zip_longest(*(row[:HEADER_WITHIN] for row in grid[:HEADER_WITHIN]), fillvalue="")
    found = [(i, cells) for i, cells in enumerate(columns) if CORE & {*map(_trait, cells)}]
    if len(found) != 1 or not _heads(list(found[0][1])):
        return None
    side, cells = found[0]
    return None if any(map(_is_typed, cells)) else side


def _is_typed(cell: str) -> bool:
    """A label and its value in one cell belong to a stat block, whatever tabs it has."""
    heading, _, text = cell[:LONGEST_LINE].partition(":")
    return bool(entries.traits_in(cell[:LONGEST_LINE]) or (key(heading) in HEADINGS and key(text)))


def _trait(cell: str) -> str:
    return TRAITS.get(_label(cell), "")


def _label_names(columns: Grid, side: int) -> None:
    """With no row labelled Name, the names are in a row above the traits: a bare one, if any."""
    labels = columns[side]
    if _has_name(labels):
        return
    first = next(row for row, label in enumerate(labels) if _trait(label))
    for row in sorted(range(first), key=lambda row: (bool(labels[row]), -row)):
        names = {key(column[row]) for column in columns[side + 1 :]} - {""}
        if names - {"value", "rating", "dots", "score"}:
            labels[row] = "Name"
            return
    filled = [column for column in columns[side + 1 :] if any(column)]
    titles = [row for row in range(first) if labels[row] and _label(labels[row]) not in HEADINGS]
    if len(filled) == 1 and titles and not filled[0][titles[-1]]:
        filled[0][titles[-1]], labels[titles[-1]] = labels[titles[-1]], "Name"


def _characters(grid: Grid, header: int, sheet: str, *, across: bool, ragged: bool) -> list[Notes]:
    def place(line: int, field: int | None = None) -> str:
        if field is None:
            return (f"Row {line + 1}" if across else f"Column {_letters(line)}") + sheet
        row, column = (line, field) if across else (field, line)
        return f"Cell {_letters(column)}{row + 1}{sheet}"

    labels, found, skipped = grid[header], [], []
    for line, cells in enumerate(grid):
        if not any(map(key, cells)) and not any(map(entries.BARE_VALUE.match, cells)):
            continue
        if line >= header and _heads(cells):
            labels = cells
            continue
        first = next(filter(None, cells))
        rated = (
            _trait(label) or _lists(label) for label, c in zip(labels, cells, strict=False) if c
        )
        aside = key(first) in SUMS or (not across and key(first) in ("note", "notes", "comment"))
        if line < header or aside or first.startswith("# ") or not any(rated):
            skipped.append(f"{place(line)} ({shortened(first, 24)})")
            continue
        notes = Notes(place(line))
        if ragged and any(cells[len(labels) :]):
            cause = f"it has {len(cells)} cells under {len(labels)} headers"
            raise Refused(f"{place(line)}: {cause}. Put quotes round a cell that holds a comma.")
        if ragged and any(labels[len(cells) :]):
            notes.guesses.append(f"{place(line)} is short of cells: check that none has slipped.")
        for field, (label, cell) in enumerate(zip_longest(labels, cells, fillvalue="")):
            if cell:
                _read_cell(notes, label, cell, place(line, field))
        if not notes.name and not _has_name(labels):
            _guess_name(notes, labels, cells)
        found.append(notes)
        check_count(len(found))
    if not found:
        raise Refused(f"{place(header)} names the traits, but no character follows it.")
    found[0].left_out += skipped
    return found


def _has_name(labels: list[str]) -> bool:
    return any(HEADINGS.get(_label(label)) is Part.NAME for label in labels)


def _lists(label: str) -> bool:
    return HEADINGS.get(_label(label)) in (Part.STATS, Part.ABILITIES)


def _read_cell(notes: Notes, label: str, cell: str, place: str) -> None:
    if len(cell) > LONGEST_LINE:
        raise Refused(f"{place}: it is over {LONGEST_LINE:,} letters, the limit.")
    if trait := _trait(label):
        entries.read_rating(notes, trait, cell, place)
    elif _label(label) == "npc" and key(cell) in ("yes", "no", "true", "false", "x", "y", "n"):
        notes.leave_out(label)
    elif HEADINGS.get(_label(label), Part.PROSE) is not Part.PROSE:
        entries.read_part(notes, _label(label).title(), cell, place)
    else:
        notes.leave_out(label or place)


def _guess_name(notes: Notes, labels: list[str], cells: list[str]) -> None:
    for label, cell in zip(labels, cells, strict=False):
        if any(map(str.isalpha, cell)) and _label(label) not in TRAITS | HEADINGS:
            notes.name = cell
            notes.guesses.append("Nothing is headed Name, so the first spare cell was taken.")
            return


def _letters(column: int) -> str:
    """
    >>> _letters(0), _letters(26)
    ('A', 'AA')
    """
    above, letter = divmod(column, 26)
    return (_letters(above - 1) if above else "") + chr(ord("A") + letter)
