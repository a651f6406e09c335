"""Regions of a page, drawn through a cache. Pages and pushes use the same ones."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from encounters.templating import template


def _render(name: str, shape: Hashable, *, gm: bool = False) -> SafeString:
    """A template sees one view shape, as `it`, and so the shape is all that a cache needs."""
    lines = template(name).render(it=shape, gm=gm).splitlines()
    return mark_safe("\n".join(filter(None, map(str.strip, lines))))


@lru_cache(maxsize=2048)
def draw(name: str, shape: Hashable, *, gm: bool = False) -> SafeString:
    """For what is wanted several times at once, like a line of the log."""
    return _render(name, shape, gm=gm)


@dataclass(frozen=True)
class Stack:
    """A list whose items are regions of their own, by element id."""

    id: str
    items: dict[str, SafeString]

    def __str__(self) -> str:
        return self._around(mark_safe("".join(self.items.values())))

    __html__ = __str__

    def changes_from(self, sent: "Stack | None") -> Iterator[str]:
        """The order if it has changed, as empty slots, and then each item that has."""
        if sent is None or list(sent.items) != list(self.items):
            slots = ((item,) for item in self.items)
            yield self._around(format_html_join("", '<li id="{}" data-slot></li>', slots))
        known = sent.items if sent else {}
        yield from (html for item, html in self.items.items() if known.get(item) != html)

    def _around(self, inside: SafeString) -> SafeString:
        return format_html('<ol id="{}" hx-swap-oob="morph">{}</ol>', self.id, inside)


Drawing = dict[str, SafeString | Stack]


class Easel:
    """What has been drawn for one table at one revision, and what it can reuse from the last.

    In one cache for the whole process, busy tables would push out each other's regions.
    """

    def __init__(self, last: "Easel | None" = None) -> None:
        self.views: dict[str, Drawing] = {}  # by address
        self._regions: dict[Hashable, SafeString] = {}
        self._last: dict[Hashable, SafeString] = (last._regions or last._last) if last else {}

    def draw(self, name: str, shape: Hashable, *, gm: bool = False) -> SafeString:
        key = (name, shape, gm)
        if (html := self._regions.get(key)) is None:
            html = self._regions[key] = self._last.get(key) or _render(name, shape, gm=gm)
        return html


def changes(drawing: Drawing, sent: Drawing) -> Iterator[str]:
    """The fragments that turn a page showing `sent` into one showing `drawing`."""
    for name, region in drawing.items():
        before = sent.get(name)
        if isinstance(region, Stack):
            yield from region.changes_from(before if isinstance(before, Stack) else None)
        elif region != before:
            yield region
