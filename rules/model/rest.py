"""Time between fights, counted in minutes, and what a rule set makes of it for one character."""

from rules.model.base import Data
from rules.model.sheet import Sheet
from rules.text import counted, listed

HOUR = 60
DAY = 24 * HOUR
# Rulings. A night brings its day with it, so that seven of them heal what a week does.
SCENE, NIGHT = HOUR, DAY
MOST_DAYS = 999


class Recovery(Data, frozen=True, gc=True):
    """A sheet after some rest, and `why` it is so, in a line.

    `offer` names a choice of the GM's that would let it heal more, such as care for the dying.
    """

    sheet: Sheet
    why: str
    offer: str = ""


def span_in_words(minutes: int) -> str:
    """
    >>> span_in_words(15), span_in_words(29 * DAY + 23 * HOUR)
    ('15 minutes', '29 days and 23 hours')
    """
    parts = {"day": minutes // DAY, "hour": minutes % DAY // HOUR, "minute": minutes % HOUR}
    return listed(counted(count, unit) for unit, count in parts.items() if count)


def next_level_in(minutes: int) -> str:
    """A sentence to follow another, if a level is waiting."""
    return f" The next level needs {span_in_words(minutes)} more." if minutes else ""
