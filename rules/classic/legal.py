"""Whether a declaration is legal, on the strength only of what its fighter knows."""

from collections import Counter

from rules import battlefield
from rules.classic import arms, body, costs, holds, movement, pools
from rules.classic.actions import DEFENCES, Action, Declaration, Move
from rules.classic.chores import CHORES
from rules.classic.ledger import Ledger, ledger_of, sheet_of, supposing
from rules.classic.manoeuvres import manoeuvre_of
from rules.classic.modifiers import Called, Fire
from rules.classic.offers import AIMED, closed, key_of, starts, targets
from rules.classic.sheet import USUAL_TRAITS, Sheet
from rules.geometry import Goal, in_yards
from rules.refused import Refused
from rules.state import Fighter, State
from rules.words import dice_count

MOST_ACTIONS = 20
LONGEST_TEXT = 120


def subjects(state: State) -> list[Fighter]:
    """Whom an other action can be about: the fallen too, and the fighter themselves."""
    return [fighter for fighter in state.fighters if fighter.visible]


def willpower_closed(fighter: Fighter) -> str:
    if ledger_of(fighter).willpower_spent:
        return "Only one Willpower point can be spent in a round."
    return "" if sheet_of(fighter).willpower_points else "There are no Willpower points left."


def after_step(state: State, fighter: Fighter, declaration: Declaration) -> Fighter:
    """The fighter as they would stand after the declared half run."""
    if declaration.step is None:
        return fighter
    return movement.moved(state, fighter, declaration.step, movement.stride(state, fighter))


def allows(state: State, fighter: Fighter, declaration: Declaration) -> bool:
    try:
        check(state, fighter, declaration)
    except Refused:
        return False
    return True


def check(state: State, fighter: Fighter, declaration: Declaration) -> None:
    """Raise `Refused` unless it is legal. An action's fields are named like `2-target`."""
    if len(declaration.actions) > MOST_ACTIONS:
        raise Refused(f"A declaration holds at most {MOST_ACTIONS} actions.")
    sheet = sheet_of(fighter)
    _check_step(state, fighter, declaration)
    for index, action in enumerate(declaration.actions):
        try:
            if key_of(action) not in starts(sheet):
                lacks = "has no such weapon" if action.weapon else "cannot do that"
                raise Refused(f"{fighter.name} {lacks}.", "move")
            _check_action(state, fighter, action, declaration)
        except Refused as refusal:
            raise Refused(refusal.sentence, f"{index}-{refusal.field}") from None
    _check_split(sheet, declaration, supposing(fighter, declaration))
    _check_ammunition(sheet, declaration)
    if sentence := costs.unaffordable(fighter, declaration):
        raise Refused(sentence, "powers")
    points = declaration.ignore_wounds + sum(action.willpower for action in declaration.actions)
    if points > 1:
        raise Refused("Only one Willpower point can be spent in a round.", "willpower")
    if points and (sentence := willpower_closed(fighter)):
        raise Refused(sentence, "willpower")


def _check_step(state: State, fighter: Fighter, declaration: Declaration) -> None:
    if declaration.step is None:
        return
    if sentence := movement.rooted(state, fighter):
        raise Refused(sentence, "step")
    if any(action.move in movement.PACES for action in declaration.normal):
        raise Refused("A walk, a jog or a run is the turn’s whole move.", "step")
    if any(holds.keeps_up(fighter, a) for a in declaration.actions) and holds.held_by(
        state, fighter
    ):
        raise Refused("Moving would give up the hold.", "step")
    battlefield.check_goal(state, fighter, declaration.step, "step")


def _check_action(state: State, fighter: Fighter, action: Action, whole: Declaration) -> None:
    sheet = sheet_of(fighter)
    if action.move is Move.OTHER:
        _check_other(sheet, action)
    elif action.reflexive:
        raise Refused(
            "An attack or a defence cannot be reflexive, nor can what takes the turn.", "move"
        )
    if action.using not in (None, *DEFENCES):
        raise Refused("A full defence dodges, blocks or parries.", "using")
    if sentence := closed(state, fighter, action, whole):
        raise Refused(sentence, "traits" if action.move is Move.OTHER else "move")
    allowed = subjects(state) if action.move is Move.OTHER else targets(state, fighter)
    if (action.target or action.move in AIMED) and all(
        other.id != action.target for other in allowed
    ):
        # One sentence for the hidden, the fallen and the made-up alike.
        raise Refused("That target is not there. Pick one from the list.", "target")
    if action.move is Move.ATTACK:
        _check_attack(state, fighter, action, whole)
    elif action.move in movement.PACES:
        battlefield.check_goal(state, fighter, action.goal or Goal(), "goal")
    elif action.move is Move.HEAL and not 0 < action.levels <= body.mendable(sheet):
        raise Refused(f"Blood can heal 1 to {body.mendable(sheet)} of these levels.", "levels")
    if action.power:
        if action.move in CHORES and CHORES[action.move].once:
            raise Refused("That needs the turn itself, and cannot be an extra action.", "move")
        if all(power.name != action.power for power in sheet.powers):
            raise Refused(f"{fighter.name} has no such power.", "move")
        if action.reflexive or action.move is Move.FULL_DEFENCE:
            raise Refused("An extra action cannot be reflexive or a full defence.", "move")
    if action.specialty and not sheet.specialties:
        raise Refused(f"{fighter.name} has no specialty on the sheet.", "specialty")
    if action.willpower and not action.rolls:
        raise Refused("Willpower adds to a roll, and this action has none.", "willpower")


def _check_attack(state: State, fighter: Fighter, action: Action, whole: Declaration) -> None:
    sheet, target = sheet_of(fighter), state[action.target]
    weapon = arms.weapons(sheet)[action.weapon]
    if action.called is not Called.NONE and not manoeuvre_of(weapon).harms:
        raise Refused("Only an attack that does damage can be a called shot.", "called")
    if arms.needs_hold(sheet, weapon.name):
        grabbed = any(holds.grabs(a) and a.target == target.id for a in whole.actions)
        if not grabbed and holds.held_by(state, fighter) != target:
            raise Refused(f"A vampire’s bite needs a hold on {target.name}.", "target")
    # A riposte waits for its target to come, and a run may bring an extra action into reach.
    hopeful = action.riposte or any(a.move in movement.PACES for a in whole.actions)
    there = after_step(state, fighter, whole)
    if not hopeful and not movement.can_reach(state, there, weapon, target):
        away = in_yards(battlefield.distance(state, there, target) or 0)
        beyond = "beyond twice the range" if weapon.ranged else "too far to reach and attack"
        raise Refused(f"{target.name} is {away} away: {beyond}.", "target")


def _check_ammunition(sheet: Sheet, declaration: Declaration) -> None:
    fires: dict[str, list[Fire]] = {}
    as_played = sorted(enumerate(declaration.actions), key=lambda pair: bool(pair[1].power))
    for index, action in as_played:
        if action.move is Move.ATTACK:
            fires.setdefault(action.weapon, []).append(action.fire)
            weapon = arms.weapons(sheet)[action.weapon]
            if sentence := arms.too_few_rounds(weapon, fires[action.weapon]):
                raise Refused(sentence, f"{index}-fire")


def _check_other(sheet: Sheet, action: Action) -> None:
    if not action.text.strip():
        raise Refused("Say what the action is.", "text")
    if len(action.text) > LONGEST_TEXT:
        raise Refused(f"Say it in at most {LONGEST_TEXT} characters.", "text")
    if len(action.traits) > 2 or not set(action.traits) <= set(sheet.trait_names()):
        raise Refused("A pool is one or two traits from the list.", "traits")
    if len(action.resist) > 2 or not set(action.resist) <= set(USUAL_TRAITS):
        raise Refused("A pool is one or two traits from the list.", "resist")
    if action.resist and not (action.target and action.traits):
        raise Refused("Only an action with a pool and a target can be resisted.", "resist")


def _check_split(sheet: Sheet, declaration: Declaration, ledger: Ledger) -> None:
    split = {i: a for i, a in enumerate(declaration.actions) if declaration.split and a.normal}
    # What cannot be in a split comes first, since no sharing out would mend it.
    for index, action in split.items():
        if action.move is Move.FULL_DEFENCE:
            raise Refused("A full defence allows no other normal action.", f"{index}-move")
        if not action.rolls:
            sentence = "An action with no roll takes the whole turn, so it cannot be in a split."
            raise Refused(sentence, f"{index}-traits")
    for index, action in enumerate(declaration.actions):
        if index in split and action.dice < 1:
            raise Refused("Each action in a split needs at least one die.", f"{index}-dice")
        if action.dice and not action.normal:
            raise Refused("An extra or reflexive action cannot be split.", f"{index}-dice")
    if not declaration.normal:
        return
    pool = pools.shared_pool(sheet, declaration.normal, ledger).total
    given = sum(action.dice for action in declaration.normal)
    if given > pool:
        raise Refused(f"That is {dice_count(given)}, and the lowest pool has {pool}.", "split")
    if given and given < pool:
        raise Refused(f"Share out all {pool} dice: {pool - given} left over.", "split")
    attacks = Counter(a.weapon for a in declaration.normal if a.move is Move.ATTACK)
    for name, shots in attacks.items():
        weapon = arms.weapons(sheet)[name]
        if weapon.ranged and shots > weapon.rate:
            raise Refused(f"The {name.lower()} has a rate of {weapon.rate} a turn.", "split")
