"""Walking, jogging and running; the half run that goes with an action; and what is in reach."""

from msgspec.structs import replace

from rules import battlefield, declarations, telling
from rules.classic import holds
from rules.classic.actions import Move
from rules.classic.equipment import Weapon
from rules.classic.ledger import Stance, ledger_of, note, sheet_of, stance_of
from rules.classic.sheet import Sheet
from rules.data import Data
from rules.geometry import Goal, in_yards
from rules.log import Part
from rules.referee import Referee
from rules.shapes import Words
from rules.state import Fighter, State
from rules.supplied import Task

# Yards, and yards more for each dot of Dexterity.
PACES = {Move.WALK: (7, 0), Move.JOG: (12, 1), Move.RUN: (20, 3)}


def speed(sheet: Sheet, pace: Move) -> int:
    yards, a_dot = PACES[pace]
    return yards + a_dot * sheet.rating("dexterity")


def rooted(state: State, fighter: Fighter) -> str:
    """Why the fighter cannot move, if they cannot."""
    if holds.holder_of(state, fighter):
        return f"{fighter.name} is held, and cannot move."
    if ledger_of(fighter).dazed:
        return f"{fighter.name} is dazed, and loses this turn."
    return f"{fighter.name} is prone, and must stand up first." * stance_of(fighter).prone


def stride(state: State, fighter: Fighter) -> float:
    """What is left of the round's half run."""
    if rooted(state, fighter):
        return 0
    return max(speed(sheet_of(fighter), Move.RUN) / 2 - ledger_of(fighter).moved, 0)


def moved(state: State, fighter: Fighter, goal: Goal, yards: float) -> Fighter:
    """The fighter after a move, which gives up cover, an aim and a hold."""
    there, gone = battlefield.travel(state, fighter, goal, yards)
    if not gone:
        return fighter
    ledger = ledger_of(fighter)
    stance = Stance(opponents=ledger.stance.opponents)
    ledger = replace(ledger, moved=ledger.moved + gone, stance=stance)
    return replace(fighter, at=there or fighter.at, ledger=ledger)


def closed_in(state: State, fighter: Fighter, weapon: Weapon, target: Fighter) -> Fighter:
    """The fighter where they would attack from: a close attack closes the gap by itself."""
    if weapon.ranged or battlefield.within(state, fighter, target):
        return fighter
    return moved(state, fighter, Goal(target.id), stride(state, fighter))


def in_reach(state: State, fighter: Fighter, weapon: Weapon, target: Fighter) -> bool:
    """From where the fighter stands. A ranged weapon with no range given reaches everybody."""
    if not weapon.ranged:
        return battlefield.within(state, fighter, target)
    return not weapon.range or battlefield.within(state, fighter, target, 2 * weapon.range)


def can_reach(state: State, fighter: Fighter, weapon: Weapon, target: Fighter) -> bool:
    return in_reach(state, closed_in(state, fighter, weapon, target), weapon, target)


def go(referee: Referee, fighter_id: str, verb: str, goal: Goal, yards: float) -> None:
    state, before = referee.state, referee[fighter_id]
    after = moved(state, before, goal, yards)
    referee.update(fighter_id, at=after.at, ledger=after.ledger)
    gone = in_yards(ledger_of(after).moved - ledger_of(before).moved)
    heading = battlefield.heading(state, goal)
    declarations.display(referee, fighter_id, verb + heading)
    exact = f"{before.name} {verb} {gone}{heading}."
    if before.npc:
        # The yards would give away its Dexterity.
        vague = telling.about(before, f"{before.name} {verb}{heading}.")
        referee.tell(Part(Words(exact), before.owner, vague))
    else:
        referee.tell(telling.about(before, exact))


class Step(Data, Task, frozen=True, tag="classic.step"):
    """The half run that was declared with the turn's actions. It comes before them."""

    actor: str

    def run(self, referee: Referee) -> None:
        actor = referee[self.actor]
        goal, yards = ledger_of(actor).step, stride(referee.state, actor)
        note(referee, actor.id, step=None)
        if goal and yards and actor.alert:
            go(referee, actor.id, "moves", goal, yards)
