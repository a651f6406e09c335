"""Builders of log parts. Each gives a kind of fact the audience that may know it."""

from rules.model.base import remembered
from rules.model.display import Health, Role, RollReport, Words
from rules.model.log import EVERYBODY, GM_ALONE, Part
from rules.model.state import Fighter, NpcHealth, State

# These stand in for whatever is slow to word, when nobody will read it.
UNWORDED = Part(Words(""), GM_ALONE)
UNWORDED_ROLL = RollReport("", "", (), "")


def public(text: str, role: Role = "line") -> Part:
    return Part(Words(text, role), EVERYBODY)


def private(fighter: Fighter, text: str, role: Role = "quiet") -> Part:
    """For the fighter's player and the GM."""
    return Part(Words(text, role), fighter.owner)


def about(fighter: Fighter, text: str, role: Role = "line") -> Part:
    """For everybody who can see the fighter."""
    return Part(Words(text, role), fighter.onlookers)


def done_to(actor: Fighter, target: Fighter, predicate: str, role: Role = "line") -> Part:
    """What an actor does to a target. If the actor is hidden, players read "Somebody unseen"."""
    named = Words(f"{actor.name} {predicate}", role)
    if not actor.hidden:
        return Part(named, target.onlookers)
    return Part(named, GM_ALONE, about(target, f"Somebody unseen {predicate}", role))


def fall(state: State, fighter: Fighter, how: str) -> Part:
    """Everybody learns that a fighter is down. How an NPC fell is public only if its track is."""
    exact = f"{fighter.name} {how}."
    if not fighter.npc or state.options.npc_health is NpcHealth.TRACK:
        return about(fighter, exact, "wound")
    return Part(
        Words(exact, "wound"), fighter.owner, about(fighter, f"{fighter.name} is down.", "wound")
    )


def roll(roller: Fighter, whole: RollReport, outward: RollReport) -> Part:
    """A roll: with the parts of its pool for its owner, and without them for onlookers."""
    return Part(whole, roller.owner, Part(outward, roller.onlookers))


def health(state: State, fighter: Fighter, *, shows_tracks: bool) -> Part:
    """A fighter's track for its owner, and as much of it as the campaign shows for onlookers."""
    if fighter.npc:
        return _health(fighter, state.options.npc_health)
    return _health(fighter, NpcHealth.TRACK if shows_tracks else NpcHealth.NOTHING)


@remembered
def _health(fighter: Fighter, setting: NpcHealth) -> Part:
    track = fighter.current.health()
    marks = max(fighter.sheet.wounds.total, sum(map(bool, track.second)))
    if setting is NpcHealth.TRACK:
        outward = track
    elif fighter.current.down:
        outward = Health("Down")
    elif setting is NpcHealth.NOTHING:
        outward = Health("")
    elif marks * 2 > len(track.boxes):
        outward = Health("Badly hurt")
    else:
        outward = Health("Hurt" if marks else "Unhurt")
    return Part(track, fighter.owner, Part(outward, fighter.onlookers))


def ally_mark(actor: Fighter, target: Fighter | None) -> str:
    """A hint on an option with a new target, so that nobody shoots a friend by a slip."""
    return "Ally" if target and target.id != actor.id and target.side is actor.side else ""
