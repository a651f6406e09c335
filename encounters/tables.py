"""A campaign at one revision, loaded once in a process for all of its sockets and pages."""

import threading
from collections import OrderedDict
from dataclasses import dataclass, field, replace

from encounters.fights import Fight
from encounters.models import Campaign, Character, Claim, Encounter, LogEntry, Seat
from encounters.rendering import Easel

MOST_KEPT = 1024


@dataclass(frozen=True)
class Table:
    """Shared between threads, so nothing in it is ever changed or saved."""

    campaign: Campaign
    fight: Fight | None
    since: int
    news: list[LogEntry]  # written or undone after revision `since`
    newest_line: int
    prepared: list[Encounter]
    characters: list[Character]
    claims: list[Claim]
    seats: list[Seat]
    played: dict[int, list[Character]] = field(default_factory=dict)  # by seat
    seated: frozenset[str] = frozenset()  # the slugs of those characters
    read_at: int = 0  # the revision at which all but the fight was read
    easel: Easel = field(default_factory=Easel)

    @property
    def revision(self) -> int:
        return self.campaign.revision

    def characters_of(self, seat: Seat) -> list[Character]:
        return self.played.get(seat.pk, [])

    def news_since(self, revision: int) -> list[LogEntry]:
        if revision == self.since:
            return self.news
        return _news(self.fight, revision, self.newest_line)


_tables: OrderedDict[str, Table] = OrderedDict()
_lock = threading.Lock()


def table_of(campaign_slug: str, revision: int) -> Table | None:
    """The table at that revision or a later one; None if the campaign is gone."""
    known = _tables.get(campaign_slug)
    if known and known.revision >= revision:
        return known
    easel = Easel(known.easel if known else None)
    table = _load(campaign_slug, known.revision if known else revision, easel)
    if table:
        _keep(table)
    return table


def at_hand(campaign_slug: str, revision: int) -> Table | None:
    """The table at exactly that revision, if this process has it."""
    known = _tables.get(campaign_slug)
    return known if known and known.revision == revision else None


def played_on(campaign: Campaign, fight: Fight, news: list[LogEntry]) -> None:
    """After a commit that changed nothing but the fight, save reading back what was written."""
    if before := at_hand(campaign.slug, campaign.revision - 1):
        newest = news[-1].pk if news else before.newest_line
        table = replace(before, campaign=campaign, fight=fight, easel=Easel(before.easel))
        _keep(replace(table, since=before.revision, news=news, newest_line=newest))


def _keep(table: Table) -> None:
    with _lock:
        known = _tables.pop(table.campaign.slug, table)
        _tables[table.campaign.slug] = known if known.revision > table.revision else table
        while len(_tables) > MOST_KEPT:
            _tables.popitem(last=False)


def _load(campaign_slug: str, since: int, easel: Easel) -> Table | None:
    # These reads are not one snapshot, so their order matters. The revision comes first: anything
    # newer than it is read again at the next notice. Who may see what comes last: it is then
    # never older than what there is to see.
    campaign = Campaign.objects.select_related("fight").filter(slug=campaign_slug).first()
    if campaign is None:
        return None
    fight = Fight.load(campaign.fight) if campaign.fight else None
    running = fight is not None and fight.running
    lines = fight.encounter.log.values_list("pk", flat=True) if fight else None
    newest_line = (lines.last() or 0) if lines is not None else 0
    news = _news(fight, since, newest_line)
    prepared = [] if running else list(campaign.encounters.filter(steps=None))
    characters = list(campaign.characters.all())
    played: dict[int, list[Character]] = {}
    for character in characters:
        if character.seat_id:
            played.setdefault(character.seat_id, []).append(character)
    return Table(
        campaign,
        fight,
        since,
        news,
        newest_line,
        prepared,
        characters,
        list(Claim.objects.filter(seat__campaign=campaign, approved=False)),
        list(campaign.seats.all()),
        played,
        frozenset(character.slug for character in characters if character.seat_id),
        read_at=campaign.revision,
        easel=easel,
    )


def _news(fight: Fight | None, since: int, newest_line: int) -> list[LogEntry]:
    """It may run ahead of the table's revision. A line that comes twice replaces itself."""
    if fight is None:
        return []
    return list(fight.encounter.log.filter(revision__gt=since, pk__lte=newest_line))
