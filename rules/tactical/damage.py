"""Dealing damage, and who learns how much."""

from msgspec.structs import replace

from rules import telling
from rules.log import EVERYBODY, GM_ALONE, Audience, Part
from rules.referee import Referee
from rules.shapes import Words
from rules.state import Fighter, State
from rules.tactical.house import house_of
from rules.tactical.ledger import Posture, let_go, pose, posed, sheet_of, stance_of
from rules.tactical.sheet import ARMS, Limb, Maimed
from rules.wounds import Harm

HEAVY = 3  # points


def in_the_know(state: State, actor: Fighter, victim: Fighter) -> Audience:
    """Who gets an attack's dice and its exact damage."""
    if victim.hidden:
        return GM_ALONE
    return EVERYBODY if house_of(state).open_attacks else Audience(fighters=(actor.id, victim.id))


def wound(
    referee: Referee,
    actor: Fighter,
    victim_id: str,
    harm: Harm,
    points: int,
    deed: str,
    part: str = "",
) -> None:
    """Mark the points, and finish the actor's card. `deed` is like "shoots Raven"."""
    before = sheet_of(referee[victim_id])
    victim = referee.update(victim_id, sheet=before.hurt(harm, points))
    told = in_the_know(referee.state, actor, victim)
    vague = "a heavy blow" if points >= HEAVY else "a graze"
    outline = telling.about(victim, f"{victim.name} takes {vague}", "wound")
    taken = Part(Words(f"{victim.name} takes {points} {harm}", "wound"), told, outline)
    referee.show(actor.id, taken, referee.health(victim.id))
    line = telling.deed(actor, victim, f"{deed}: {vague}.", "wound")
    exact = telling.deed(actor, victim, f"{deed} for {points} {harm}.", "wound")
    if exact.otherwise:
        exact = replace(exact, otherwise=Part(exact.otherwise.content, told, line))
    else:
        exact = Part(exact.content, told, line)
    maimed = _maim(referee, victim, Limb(part), points) if part in list(Limb) else ""
    if maimed:
        referee.show(actor.id, telling.about(victim, maimed, "aside"))
    referee.close_card(actor.id, exact)
    if maimed:
        referee.tell(telling.about(victim, maimed, "wound"))
    after = sheet_of(victim)
    if after.down and after.health().word != before.health().word:
        fall(referee, victim.id, already_down=before.down)


def fall(referee: Referee, fighter_id: str, *, already_down: bool = False) -> None:
    """Any grapple ends. Everybody learns that the fighter is down, but only its owner how badly."""
    fighter = pose(referee, fighter_id, grappling="", immobilised=False)
    exact = f"{fighter.name} is {sheet_of(fighter).health().word.lower()}."
    if referee.ruleset.shows_tracks(referee.state) and not fighter.npc:
        referee.tell(telling.about(fighter, exact, "wound"))
    elif already_down:
        # Hearing it a second time would tell the rest that it has got worse.
        referee.tell(telling.private(fighter, exact, "wound"))
    else:
        down = telling.about(fighter, f"{fighter.name} is down.", "wound")
        referee.tell(Part(Words(exact, "wound"), fighter.owner, down))


def _maim(referee: Referee, victim: Fighter, limb: Limb, points: int) -> str:
    """Disable Limb. Returns what everybody sees of it, if anything."""
    sheet = sheet_of(victim)
    stamina = sheet.rating("stamina")
    state = Maimed.REMOVED if points > 2 * stamina else Maimed.USELESS
    if points <= stamina or sheet.limbs.get(limb) in (state, Maimed.REMOVED):
        return ""
    victim = replace(victim, sheet=replace(sheet, limbs=sheet.limbs | {limb: state}))
    said = f"{victim.name}’s {limb} is {state}"
    if limb not in ARMS:
        referee.put(posed(victim, posture=Posture.PRONE))
        return f"{said}, and {victim.name} falls prone."
    held = stance_of(victim).hands[ARMS.index(limb)]
    referee.put(let_go(victim, held))
    return f"{said}, and what it held falls." if held else f"{said}."
