"""The stage, on which actions are revealed. `static/js/show.js` plays what is drawn here."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from django.utils.safestring import SafeString

from encounters.auth.access import Visit
from encounters.models import Campaign, Pace
from encounters.ui.regions.common import ending_on_show
from rules.model.base import Data, replace
from rules.model.display import Content, Health, Moment, RollReport, Words
from rules.model.log import SCREEN
from rules.model.state import Phase, Side
from rules.view.types import Likeness, Row, ToldCard, View

BEAT_MS = {Pace.SLOW: 950, Pace.STEADY: 600, Pace.QUICK: 320, Pace.INSTANT: 0}
ENDINGS = ("outcome", "wound", "botch")  # the roles of words that say how it came out
MOST_PICTURED = 8


class Reveal(Data, frozen=True, cache_hash=True):
    """A card, taken apart for showing. `deed` is the headline between its two names."""

    card: ToldCard
    opening: str
    deed: str
    closing: str
    caption: str
    note: str
    beats: tuple[Content, ...]
    ending: str
    targets_health: Health | None
    moment: Moment
    felled: tuple[ToldCard, ...] = ()  # the NPCs whom it brought down


class Fall(Data, frozen=True):
    """A player's fighter goes down, which takes the whole stage."""

    who: Likeness
    how: str
    health: Health
    cause: str
    allies: tuple[Row, ...]


class Finale(Data, frozen=True):
    rounds: int
    victors: Side | None  # if only one side is standing
    standing: tuple[Likeness, ...]


class Stage(Data, frozen=True):
    beat_ms: int
    acts: tuple[Reveal | Fall | Finale, ...] = ()


def region(visit: Visit, view: View | None) -> SafeString:
    if ended := ending_on_show(visit, view):
        view = ended.view(SCREEN)
    return visit.table.region_cache.draw("regions/stage.jinja", shape_of(view, visit.campaign))


def shape_of(view: View | None, campaign: Campaign) -> Stage:
    return Stage(BEAT_MS[Pace(campaign.pace)], tuple(_acts(view)) if view else ())


def _acts(view: View) -> Sequence[Reveal | Fall | Finale]:
    if view.clock.phase is Phase.OVER:
        return [_finale(view)]
    acts: list[Reveal | Fall] = []
    for card in view.cards:
        last = acts[-1] if acts and isinstance(acts[-1], Reveal) else None
        cause = last if last and card.fall and last.card.target == card.actor else None
        if card.fall and card.actor and not card.actor.npc:
            acts.append(_fall(view, card.actor, _text(card.lead), cause))
        elif cause:
            acts[-1] = replace(cause, felled=(*cause.felled, card))
        else:
            acts.append(_reveal(card))
    return acts


@lru_cache(maxsize=256)
def _reveal(card: ToldCard) -> Reveal:
    opening = card.actor.name if card.actor else ""
    deed, closing = _text(card.lead).removeprefix(opening), ""
    if card.target:
        deed, name, rest = deed.rpartition(card.target.name)
        closing = name + rest
    beats, caption, note = list(card.details), "", ""
    if beats and isinstance(beats[0], Words) and beats[0].role == "aside":
        caption, quote, note = _text(beats.pop(0)).partition("“")
        caption, note = caption.removesuffix(" · "), quote + note
    ending = next((b.text for b in beats if isinstance(b, Words) and b.role in ENDINGS), "")
    health = next((beat for beat in beats if isinstance(beat, Health)), None)
    # A parry that cuts back wounds the attacker, and then the track is not the target's.
    if health and card.target and ending.startswith(f"{card.target.name} "):
        beats.remove(health)
    else:
        health = None
    moment: Moment = next(_moments(beats), "")
    return Reveal(card, opening, deed, closing, caption, note, tuple(beats), ending, health, moment)


def _moments(beats: Sequence[Content]) -> Iterator[Moment]:
    """The first of these is the actor's own: that of the first roll, or of its public outcome."""
    for beat in beats:
        if isinstance(beat, RollReport):
            yield beat.moment
        elif isinstance(beat, Words) and beat.role == "botch":
            yield "botch"


def _fall(view: View, who: Likeness, said: str, cause: Reveal | None) -> Fall:
    health = next(row.health for row in view.rows if row.id == who.id)
    allies = (row for row in view.rows if row.side is who.side and not row.down and not row.hidden)
    return Fall(
        who,
        said.removeprefix(who.name).strip(" ."),
        health,
        f"{_text(cause.card.lead)}. {cause.ending}." if cause else "",
        tuple(replace(row, status="", doing="", meters=()) for row in allies)[:MOST_PICTURED],
    )


def _finale(view: View) -> Finale:
    standing = [r for r in view.rows if not (r.down or r.hidden) and r.side is not Side.BYSTANDERS]
    sides = {row.side for row in standing}
    victors = sides.pop() if len(sides) == 1 else None
    shown = sorted(standing, key=lambda row: row.side is not Side.PARTY)
    likenesses = (Likeness(row.id, row.name, row.side, row.portrait) for row in shown)
    return Finale(view.clock.round, victors, tuple(likenesses)[:MOST_PICTURED])


def _text(content: Content) -> str:
    return content.text if isinstance(content, Words) else ""
