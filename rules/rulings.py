"""The GM's rulings: changes that answer no prompt."""

from typing import assert_never

from msgspec.structs import replace

from rules import commands, initiative, placing, rounds, telling
from rules.log import Part
from rules.referee import Referee
from rules.refused import Refused
from rules.state import Adjustment, Fighter, Initiative, Phase, State
from rules.words import listed, signed
from rules.wounds import Harm, Wounds

MOST_FIGHTERS = 100


def rule_on_table(referee: Referee, ruling: commands.TableRuling) -> None:
    match ruling:
        case commands.Join(fighters, now):
            for fighter in fighters:
                _join(referee, fighter, now=now)
            placing.place_newcomers(referee)
        case commands.SetBattlefield(battlefield):
            placing.set_battlefield(referee, battlefield)
        case commands.SetMode(mode):
            referee.change(next_mode=mode)
            if referee.state.phase is Phase.SET_UP:
                referee.change(mode=mode)
            referee.tell(telling.public(f"From the next round: {mode.label}.", "quiet"))
        case commands.SetOptions(options):
            referee.change(options=options)
            referee.tell(telling.public("The GM changes the campaign’s options.", "quiet"))
        case commands.Hold(held):
            referee.change(held=held)
            said = "The GM holds play." if held else "Play goes on."
            referee.tell(telling.public(said, "quiet"))
        case commands.End():
            rounds.end_fight(referee)
        case _:
            assert_never(ruling)


def present(state: State, fighter_id: str) -> Fighter:
    fighter = state.find(fighter_id)
    if fighter is None or fighter.left:
        raise Refused("That fighter is no longer in the fight.")
    return fighter


def rule_on_fighter(referee: Referee, ruling: commands.FighterRuling) -> None:
    fighter = present(referee.state, ruling.fighter)
    match ruling:
        case commands.Remove():
            referee.update(fighter.id, left=True)
            line = telling.about(fighter, f"{fighter.name} leaves the fight.")
        case commands.SetInitiative(total=total):
            rating = referee.ruleset.initiative(fighter).total
            initiative.place(referee, fighter.id, Initiative(total, rating))
            line = telling.about(fighter, f"The GM sets {fighter.name}’s initiative to {total}.")
        case commands.Place(at=at):
            line = placing.place(referee, fighter, at)
        case commands.SetWounds(wounds=wounds):
            line = _set_wounds(referee, fighter, wounds)
        case commands.SetPoints(points=points):
            line = _set_points(referee, fighter, points)
        case commands.Adjust(adjustment=adjustment):
            line = _adjust(referee, fighter, adjustment)
        case commands.SetStealth():
            line = _set_stealth(referee, fighter, ruling)
        case commands.SetFooting(side=side, surprised=surprised):
            referee.update(fighter.id, side=side, surprised=surprised)
            said = f"{fighter.name} is with the {side}{', and is surprised' * surprised}."
            line = telling.about(fighter, said, "quiet")
        case commands.SetStanding(asks=asks, away=away):
            referee.update(fighter.id, asks=asks, away=away)
            asking = "is asked about defences" if asks else "is never asked about defences"
            line = telling.private(fighter, f"{fighter.name} {'is away' if away else asking}.")
        case commands.ClearCondition(name=name):
            kept = tuple(condition for condition in fighter.conditions if condition.name != name)
            referee.update(fighter.id, conditions=kept)
            line = telling.about(fighter, f"{fighter.name} is no longer {name}.")
        case _:
            assert_never(ruling)
    referee.tell(line)


def _join(referee: Referee, fighter: Fighter, *, now: bool) -> None:
    state = referee.state
    if len(state.order) >= MOST_FIGHTERS:
        raise Refused(f"A fight holds at most {MOST_FIGHTERS} fighters.")
    if fighter.hidden and not fighter.npc:
        raise Refused(f"{fighter.name} is a player’s character, and only an NPC can be hidden.")
    begun = state.phase is not Phase.SET_UP
    fighter = replace(fighter, late=begun and not now)
    if earlier := state.find(fighter.id):
        if not earlier.left:
            raise Refused(f"{fighter.name} is already in the fight.")
        # Leaving and coming back heals nothing and gives no second turn.
        fighter = replace(
            fighter,
            sheet=fighter.sheet.after_fight(earlier.sheet),
            ledger=earlier.ledger,
            declared=earlier.declared,
            next_pass=earlier.next_pass,
            late=fighter.late or earlier.declared is not None,
        )
    fighter = replace(fighter, ledger=fighter.ledger or referee.ruleset.new_ledger(state, fighter))
    referee.change(fighters=(*(f for f in state.fighters if f.id != fighter.id), fighter))
    rolls = [initiative.roll(referee, fighter.id)] if begun else []
    referee.tell(telling.about(fighter, f"{fighter.name} joins the fight.", "quiet"), *rolls)


def _set_wounds(referee: Referee, fighter: Fighter, wounds: Wounds) -> Part:
    size = len(fighter.sheet.health().boxes)
    if wounds.total > size or any(wounds.of(harm) < 0 for harm in Harm):
        raise Refused(f"{fighter.name}’s track holds 0 to {size} marks, not {wounds.total}.")
    referee.update(fighter.id, sheet=fighter.sheet.with_wounds(wounds))
    return telling.private(fighter, f"The GM sets {fighter.name}’s health: {wounds.said}.", "line")


def _set_points(referee: Referee, fighter: Fighter, points: dict[str, int]) -> Part:
    sheet = fighter.sheet
    maxima = {meter.name: meter.maximum for meter in sheet.meters()}
    for name, count in points.items():
        if name not in maxima:
            raise Refused(f"{fighter.name} has no {name}.")
        if not 0 <= count <= maxima[name]:
            raise Refused(f"{fighter.name}’s {name} runs from 0 to {maxima[name]}.")
        sheet = sheet.with_points(name, count)
    referee.update(fighter.id, sheet=sheet)
    said = listed(f"{name} {count}" for name, count in points.items())
    return telling.private(fighter, f"The GM sets {fighter.name}’s points: {said}.", "line")


def _adjust(referee: Referee, fighter: Fighter, adjustment: Adjustment) -> Part:
    if referee.state.phase is Phase.SET_UP:
        raise Refused("No action is coming until initiative is rolled.")
    referee.update(fighter.id, adjustment=adjustment)
    said = f"dice {signed(adjustment.dice)}, difficulty {signed(adjustment.difficulty)}"
    reason = f" ({adjustment.reason})" if adjustment.reason else ""
    return telling.private(fighter, f"{fighter.name}’s coming action: {said}{reason}.", "line")


def _set_stealth(referee: Referee, fighter: Fighter, ruling: commands.SetStealth) -> Part:
    if not fighter.npc:
        raise Refused("Only an NPC can be hidden.")
    referee.update(
        fighter.id,
        hidden=ruling.hidden,
        stays_hidden=ruling.stays_hidden,
        grants_defence=ruling.grants_defence,
    )
    if ruling.hidden == fighter.hidden:
        return telling.private(fighter, f"The GM changes how {fighter.name} attacks from hiding.")
    return telling.public(f"{fighter.name} {'is out of sight' if ruling.hidden else 'appears'}.")
