"""The log as one viewer reads it: newest first, a page at a time."""

from collections.abc import Iterator
from typing import Literal

from django.utils.safestring import SafeString, mark_safe

from encounters.access import Visit
from encounters.models import Encounter, LogEntry
from encounters.rendering import draw
from rules.data import Data
from rules.log import Told, Viewer

PAGE = 50


class Line(Data, frozen=True):
    slug: str
    told: Told
    undone: bool


def line_for(row: LogEntry, viewer: Viewer, *, live: bool = True) -> SafeString | None:
    """In a `live` fight, the GM's lines have "Undo to here"."""
    told = row.entry.told_to(viewer)
    can_undo = viewer.gm and live and row.step > 1 and not row.undone
    return (
        draw("regions/line.jinja", Line(row.slug, told, row.undone), gm=can_undo) if told else None
    )


def page(visit: Visit, before: LogEntry | None = None) -> SafeString:
    """A page counts the lines that the viewer may see, so that its length tells nothing."""
    lines: list[str] = []
    oldest = ""
    fight, stop = visit.table.fight, before.pk if before else visit.table.newest_line + 1
    for row in _newest_first(fight.encounter, stop) if fight else ():
        if line := line_for(row, visit.viewer):
            if len(lines) == PAGE:
                lines.append(draw("regions/older.jinja", oldest))
                break
            lines.append(line)
            oldest = row.slug
    return mark_safe("".join(lines))


def listing(lines: str, swap: Literal["morph", "afterbegin"] = "morph") -> SafeString:
    return mark_safe(f'<ol id="log" hx-swap-oob="{swap}">{lines}</ol>')


def _newest_first(encounter: Encounter, before: int) -> Iterator[LogEntry]:
    rows = encounter.log.order_by("-pk")
    while batch := list(rows.filter(pk__lt=before)[: 2 * PAGE]):
        yield from batch
        before = batch[-1].pk
