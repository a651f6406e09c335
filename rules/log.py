"""What is told, and to whom. Every part gets its audience when it is written."""

from rules.data import Data
from rules.shapes import Content


class Viewer(Data, frozen=True):
    """Who is looking: the GM, a player with these fighters, or, with neither, the screen."""

    gm: bool = False
    fighters: frozenset[str] = frozenset()

    def controls(self, fighter: str) -> bool:
        return self.gm or fighter in self.fighters


GM = Viewer(gm=True)
SCREEN = Viewer()


class Audience(Data, frozen=True):
    """Everybody, or else the GM and whoever plays these fighters."""

    everybody: bool = False
    fighters: tuple[str, ...] = ()

    def includes(self, viewer: Viewer) -> bool:
        return self.everybody or viewer.gm or not viewer.fighters.isdisjoint(self.fighters)


EVERYBODY = Audience(everybody=True)
GM_ALONE = Audience()


class Part(Data, frozen=True):
    """Something for an audience, and what those outside it get `otherwise`."""

    content: Content
    audience: Audience
    otherwise: "Part | None" = None

    def seen_by(self, viewer: Viewer) -> Content | None:
        if self.audience.includes(viewer):
            return self.content
        return self.otherwise.seen_by(viewer) if self.otherwise else None


class Told(Data, frozen=True):
    """An entry as one viewer gets it. It is `secret` if the screen does not get it."""

    lead: Content
    details: tuple[Content, ...]
    secret: bool


class Entry(Data, frozen=True):
    """A lead and its details. Who may not see the lead gets nothing of the entry."""

    lead: Part
    details: tuple[Part, ...] = ()

    def told_to(self, viewer: Viewer) -> Told | None:
        lead = self.lead.seen_by(viewer)
        if lead is None:
            return None
        details = (part.seen_by(viewer) for part in self.details)
        secret = self.lead.seen_by(SCREEN) is None
        return Told(lead, tuple(detail for detail in details if detail), secret)
