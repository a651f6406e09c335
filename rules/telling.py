"""How a fact about a fighter becomes a part, with the audience that such a fact gets."""

from rules.log import EVERYBODY, GM_ALONE, Part
from rules.shapes import Health, Role, RollReport, Words
from rules.state import Fighter, NpcHealth, State


def public(text: str, role: Role = "line") -> Part:
    return Part(Words(text, role), EVERYBODY)


def private(fighter: Fighter, text: str, role: Role = "quiet") -> Part:
    """For the fighter's player and the GM."""
    return Part(Words(text, role), fighter.owner)


def about(fighter: Fighter, text: str, role: Role = "line") -> Part:
    """For everybody who can see the fighter."""
    return Part(Words(text, role), fighter.onlookers)


def deed(actor: Fighter, target: Fighter, predicate: str, role: Role = "line") -> Part:
    """Something done to a target. Who sees the target learns of it, but not who hides behind it."""
    named = Words(f"{actor.name} {predicate}", role)
    if not actor.hidden:
        return Part(named, target.onlookers)
    return Part(named, GM_ALONE, about(target, f"Somebody unseen {predicate}", role))


def fall(state: State, fighter: Fighter, how: str) -> Part:
    """That a fighter is down is public; how, for an NPC, only where its track is on show."""
    exact = f"{fighter.name} {how}."
    if not fighter.npc or state.options.npc_health is NpcHealth.TRACK:
        return about(fighter, exact, "wound")
    return Part(
        Words(exact, "wound"), GM_ALONE, about(fighter, f"{fighter.name} is down.", "wound")
    )


def roll(roller: Fighter, whole: RollReport, outward: RollReport) -> Part:
    """A roll: with the parts of its pool for its owner, and without them for onlookers."""
    return Part(whole, roller.owner, Part(outward, roller.onlookers))


def health(state: State, fighter: Fighter, *, shows_tracks: bool) -> Part:
    """A fighter's track for its owner, and as much of it as the campaign shows for onlookers."""
    track = fighter.sheet.health()
    setting = state.options.npc_health
    if not fighter.npc:
        setting = NpcHealth.TRACK if shows_tracks else NpcHealth.NOTHING
    marks = max(fighter.sheet.wounds.total, sum(map(bool, track.second)))
    if setting is NpcHealth.TRACK:
        outward = track
    elif fighter.sheet.down:
        outward = Health("Down")
    elif setting is NpcHealth.NOTHING:
        outward = Health("")
    elif marks * 2 > len(track.boxes):
        outward = Health("Badly hurt")
    else:
        outward = Health("Hurt" if marks else "Unhurt")
    return Part(track, fighter.owner, Part(outward, fighter.onlookers))
