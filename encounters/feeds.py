"""What one socket has been sent, and what it must be sent next."""

from collections.abc import Iterable, Iterator, Mapping

from encounters import access, logbook
from encounters.access import Role, Visit
from encounters.regions import drawing_for
from encounters.rendering import Drawing, changes
from encounters.sessions import stored_session
from encounters.tables import Table, table_of
from rules.log import Viewer

LARGEST_FRAME = 200_000  # characters; daphne refuses to send more than 1 MiB at once


class NoAccess(Exception):
    """The viewer may not have this view, or may no longer."""


class Feed:
    def __init__(
        self,
        role: Role,
        slug: str,
        cookies: Mapping[str, str],
        user_id: int | None = None,
        session_key: str | None = None,
    ) -> None:
        where = access.locate(role, slug)
        if where is None:
            raise NoAccess
        self.campaign_slug = where[0]
        self.role, self.slug = role, slug
        self.revision = -1
        self.seats: dict[str, str] = {}  # for a console: the players' names, by slug
        self._cookies = cookies
        self._user_id, self._session_key = user_id if role is not Role.SEAT else None, session_key
        self._sent: Drawing = {}
        self._log_of: tuple[int | None, Viewer] | None = None
        self._newest_line = 0
        self._checked_at = -1

    def frames(self, revision: int | None = None) -> list[str]:
        """Catch up to that revision, or to the latest. The first call gives the whole view."""
        if revision is None:
            where = access.locate(self.role, self.slug)
            if where is None:
                raise NoAccess
            revision = where[1]
        if revision <= self.revision:
            return []
        return self.frames_for(table_of(self.campaign_slug, revision))

    def can_follow(self, table: Table) -> bool:
        """Whether `frames_for` needs no database: the table is just a step of play further on."""
        return table.since == self.revision and table.read_at == self._checked_at

    def frames_for(self, table: Table | None) -> list[str]:
        visit = self._admit(table)
        drawing = drawing_for(visit)
        fragments = [*changes(drawing, self._sent), *self._log(visit)]
        self._sent, self.revision = drawing, visit.table.revision
        self._checked_at = visit.table.read_at
        self.seats = {seat.slug: seat.name for seat in visit.table.seats if visit.viewer.gm}
        return list(_framed(fragments))

    def _admit(self, table: Table | None) -> Visit:
        if table is None:
            raise NoAccess
        # Signing out is a change to the campaign, which is then read afresh.
        afresh = table.read_at != self._checked_at
        if self._user_id and self._session_key and afresh and not stored_session(self._session_key):
            self._user_id = None
        visit = access.admit(table, self.role, self.slug, self._user_id, self._cookies)
        if visit is None:
            raise NoAccess
        return visit

    def _log(self, visit: Visit) -> list[str]:
        encounter = visit.table.fight.encounter if visit.table.fight else None
        log_of = (encounter.pk if encounter else None, visit.viewer)
        if log_of != self._log_of:
            lines = logbook.page(visit)  # first: if this read fails, it must be tried again
            self._log_of, self._newest_line = log_of, visit.table.newest_line
            return [logbook.listing(lines)]
        struck: list[str] = []
        fresh: list[str] = []
        for row in visit.table.news_since(self.revision):
            if line := logbook.line_for(row, visit.viewer):
                (fresh if row.pk > self._newest_line else struck).append(line)
            self._newest_line = max(self._newest_line, row.pk)
        return [*struck, *(logbook.listing(line, "afterbegin") for line in fresh)]


def _framed(fragments: Iterable[str]) -> Iterator[str]:
    frame = ""
    for fragment in fragments:
        if frame and len(frame) + len(fragment) > LARGEST_FRAME:
            yield frame
            frame = ""
        frame += fragment
    if frame:
        yield frame
