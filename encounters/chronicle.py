"""A fight's log as Markdown, for one viewer."""

import re
from collections.abc import Iterable, Iterator

from encounters.models import LogEntry
from rules.log import Viewer
from rules.shapes import Content, Health, RollReport, Words

# Whatever could start markup, raw HTML, a list, or a bare link or address.
MARKUP = re.compile(r"[\\`*_\[\]<>&|~#!$@{}]|^[-+=]|(?<=\d)[.)](?= )|:(?=\S)|\.(?=\w)")


def plain(text: str) -> str:
    r"""Text that stays text.

    >>> print(plain("[Raven](http://a.example) <b>"))
    \[Raven\](http\://a\.example) \<b\>
    """
    return MARKUP.sub(lambda found: "\\" + found[0], " ".join(text.split()))


def markdown(title: str, summary: Iterable[str], rows: Iterable[LogEntry], viewer: Viewer) -> str:
    opening = [f"# {plain(title)}", "", *(f"- {plain(line)}" for line in summary), "", "## Log", ""]
    return "\n".join([*opening, *_lines(rows, viewer)]) + "\n"


def _lines(rows: Iterable[LogEntry], viewer: Viewer) -> Iterator[str]:
    for row in rows:
        told = None if row.undone else row.entry.told_to(viewer)
        if told is None:
            continue
        heading = isinstance(told.lead, Words) and told.lead.role == "round"
        lead = plain(_said(told.lead))
        yield from ("", f"### {lead}", "") if heading else (f"- {lead}",)
        details = filter(None, map(_said, told.details))
        yield from (f"{'' if heading else '  '}- {plain(detail)}" for detail in details)


def _said(content: Content) -> str:
    if isinstance(content, Health):
        return ", ".join(filter(None, (content.word, content.penalty)))
    if isinstance(content, RollReport):
        faces = " ".join(str(face.value) for face in content.faces)
        about = "; ".join(filter(None, (content.summary, content.parts, *content.notes)))
        return f"{content.label} ({about}): {faces} → {content.result}"
    return content.text
