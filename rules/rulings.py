"""The GM's rulings: changes that answer no prompt."""

from typing import assert_never

from msgspec.structs import replace

from rules import (
    commands,
    conditions,
    declarations,
    initiative,
    names,
    placing,
    rounds,
    telling,
    turns,
)
from rules.log import Part
from rules.referee import Referee
from rules.refused import Refused
from rules.shapes import Role, Words
from rules.state import Adjustment, Fighter, Initiative, Phase, State
from rules.supplied import Sheet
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
        case commands.Reorder(other=other, after=after):
            line = initiative.reorder(referee, fighter, present(referee.state, other), after=after)
        case commands.Reopen():
            line = declarations.reopen(referee, fighter)
        case commands.Hurt(levels=levels, harm=harm):
            line = _hurt(referee, fighter, levels, harm)
        case commands.SetSheet(sheet=sheet):
            line = _set_sheet(referee, fighter, sheet)
        case commands.AddCondition(condition=condition):
            # One that comes between two rounds starts counting with the next.
            spare = bool(condition.rounds) and turns.round_is_over(referee.state)
            lasting = replace(condition, rounds=condition.rounds + spare)
            line = conditions.add(referee, fighter, lasting)
        case commands.SetWounds(wounds=wounds):
            line = _set_wounds(referee, fighter, wounds)
        case commands.SetPoints(points=points):
            line = _set_points(referee, fighter, points)
        case commands.Adjust(adjustment=adjustment):
            line = _adjust(referee, fighter, adjustment)
        case commands.SetStealth():
            line = _set_stealth(referee, fighter, ruling)
        case commands.SetFooting():
            line = _set_footing(referee, fighter, ruling)
        case commands.SetStanding():
            line = _set_standing(referee, fighter, ruling)
        case commands.ClearCondition(name=name):
            named = [condition for condition in fighter.conditions if condition.name == name]
            if not named:
                raise Refused(f"{fighter.name} is not {name}.")
            line = conditions.clear(referee, fighter, named[-1])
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
    rolls = initiative.roll(referee, fighter.id) if begun else []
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
    said = f"dice {signed(adjustment.dice)}"
    if "difficulty" in referee.ruleset.knobs:
        said += f", difficulty {signed(adjustment.difficulty)}"
    reason = f" ({adjustment.reason})" if adjustment.reason else ""
    return telling.private(fighter, f"{fighter.name}’s coming action: {said}{reason}.", "line")


def _set_stealth(referee: Referee, fighter: Fighter, ruling: commands.SetStealth) -> Part:
    if not fighter.npc:
        raise Refused("Only an NPC can be hidden.")
    referee.update(
        fighter.id, stays_hidden=ruling.stays_hidden, grants_defence=ruling.grants_defence
    )
    if ruling.hidden == fighter.hidden:
        return telling.private(fighter, f"The GM changes how {fighter.name} attacks from hiding.")
    if ruling.hidden:
        referee.update(fighter.id, hidden=True)
        return telling.public(f"{fighter.name} is out of sight.")
    return telling.public(f"{names.unhide(referee, fighter.id).name} appears.")


def _hurt(referee: Referee, fighter: Fighter, levels: int, harm: Harm | None) -> Part:
    sheet = fighter.sheet.hurt(harm, levels) if harm else fighter.sheet.healed(levels)
    referee.update(fighter.id, sheet=sheet)
    exact = f"{fighter.name} takes {levels} {harm}." if harm else f"{fighter.name} heals {levels}."
    vague = f"{fighter.name} is {'down' if sheet.down else 'hurt' if harm else 'healed'}."
    role: Role = "wound" if harm else "line"
    if referee.ruleset.shows_tracks(referee.state):
        return telling.about(fighter, exact, role)
    return Part(Words(exact, role), fighter.owner, telling.about(fighter, vague, role))


def _set_sheet(referee: Referee, fighter: Fighter, sheet: Sheet) -> Part:
    lost = sorted(fighter.sheet.means() - sheet.means())
    if lost and fighter.declared:
        raise Refused(
            f"{fighter.name} has declared with {listed(lost)} on the sheet. "
            "Reopen the declaration first, or wait for the next round."
        )
    referee.update(fighter.id, sheet=sheet)
    return telling.private(
        fighter, f"The GM changes {fighter.name}’s sheet for this fight.", "line"
    )


def _set_footing(referee: Referee, fighter: Fighter, ruling: commands.SetFooting) -> Part:
    group = "" if ruling.alone else fighter.group
    referee.update(fighter.id, side=ruling.side, surprised=ruling.surprised, group=group)
    if fighter.initiative and group != fighter.group:
        initiative.place(referee, fighter.id, fighter.initiative)
    said = f"{fighter.name} is with the {ruling.side}{', and is surprised' * ruling.surprised}."
    return telling.about(fighter, said, "quiet")


def _set_standing(referee: Referee, fighter: Fighter, ruling: commands.SetStanding) -> Part:
    referee.update(fighter.id, asks=ruling.asks, away=ruling.away, real_dice=ruling.real_dice)
    asking = "is asked about defences" if ruling.asks else "is never asked about defences"
    said = "is away" if ruling.away else asking + ", and throws real dice" * ruling.real_dice
    return telling.private(fighter, f"{fighter.name} {said}.")
