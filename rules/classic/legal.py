"""What a fighter may declare. The same lists draw the form, check its answer and drive bots."""

from collections import Counter

from rules.classic import pools
from rules.classic.actions import DEFENCES, Action, Declaration, Move
from rules.classic.equipment import Style
from rules.classic.ledger import Ledger, ledger_of, sheet_of
from rules.classic.sheet import ABILITIES, ATTRIBUTES, Power, Sheet
from rules.data import Data
from rules.refused import Refused
from rules.shapes import Option
from rules.state import Fighter, State
from rules.words import dice_count

MOST_ACTIONS = 20
LONGEST_TEXT = 120
USUAL_TRAITS = (
    *(trait for group in (ATTRIBUTES | ABILITIES).values() for trait in group),
    "willpower",
)


class Offer(Data, frozen=True):
    """An action to start from. `closed` says why it cannot be declared now."""

    key: str
    label: str
    action: Action
    closed: str = ""


def key_of(action: Action) -> str:
    return f"{action.move}:{action.weapon}" if action.move is Move.ATTACK else action.move.value


def label_of(action: Action) -> str:
    names = {Move.FULL_DEFENCE: "Full defence", Move.OTHER: "Other action"}
    return action.weapon or names.get(action.move, action.move.capitalize())


def offers(state: State, fighter: Fighter, *, ignore_wounds: bool = False) -> list[Offer]:
    sheet, ledger = sheet_of(fighter), Ledger(ignoring_wounds=ignore_wounds)
    attacks = (Action(Move.ATTACK, weapon=name) for name in pools.weapons(sheet))
    others = (Action(move) for move in (*DEFENCES, Move.FULL_DEFENCE, Move.OTHER))
    nobody = not targets(state, fighter)
    return [
        Offer(key_of(action), label_of(action), action, _closed(sheet, action, ledger, nobody))
        for action in (*attacks, *others)
    ]


def targets(state: State, fighter: Fighter) -> list[Fighter]:
    """Everybody visible and standing, enemies first."""
    others = (f for f in state.fighters if f.visible and f.standing and f.id != fighter.id)
    return sorted(others, key=lambda other: other.side == fighter.side)


def subjects(state: State) -> list[Fighter]:
    """Whom an other action can be about: the fallen too, and the fighter themselves."""
    return [fighter for fighter in state.fighters if fighter.visible]


def traits(sheet: Sheet) -> list[str]:
    return list(dict.fromkeys([*USUAL_TRAITS, *sheet.traits]))


def powers(sheet: Sheet) -> list[Option]:
    return [
        Option(power.name, power.name, _price(power), _unaffordable(sheet, Counter([power])))
        for power in sheet.powers
    ]


def willpower_closed(fighter: Fighter) -> str:
    if ledger_of(fighter).willpower_spent:
        return "Only one Willpower point can be spent in a round."
    return "" if sheet_of(fighter).willpower_points else "There are no Willpower points left."


def costs(sheet: Sheet, declaration: Declaration) -> Counter[str]:
    """What its extra actions take from each resource."""
    return _bill(_bought(sheet, declaration))


def check(state: State, fighter: Fighter, declaration: Declaration) -> None:
    """Raise `Refused` unless it is legal. An action's fields are named like `2-target`."""
    if len(declaration.actions) > MOST_ACTIONS:
        raise Refused(f"A declaration holds at most {MOST_ACTIONS} actions.")
    sheet, ledger = sheet_of(fighter), Ledger(ignoring_wounds=declaration.ignore_wounds)
    offered = {o.key: o for o in offers(state, fighter, ignore_wounds=declaration.ignore_wounds)}
    for index, action in enumerate(declaration.actions):
        try:
            _check_action(state, fighter, action, offered, ledger)
        except Refused as refusal:
            raise Refused(refusal.sentence, f"{index}-{refusal.field}") from None
    _check_split(sheet, declaration, ledger)
    if sentence := _unaffordable(sheet, _bought(sheet, declaration)):
        raise Refused(sentence, "powers")
    points = declaration.ignore_wounds + sum(action.willpower for action in declaration.actions)
    if points > 1:
        raise Refused("Only one Willpower point can be spent in a round.", "willpower")
    if points and (sentence := willpower_closed(fighter)):
        raise Refused(sentence, "willpower")


def _closed(sheet: Sheet, action: Action, ledger: Ledger, nobody: bool) -> str:
    if action.move is Move.ATTACK and nobody:
        return "There is nobody to attack."
    if Move.PARRY in (action.move, action.using) and not pools.parrying_weapon(sheet):
        return "A parry needs a weapon in hand."
    if action.rolls and (pool := pools.base_pool(sheet, action, ledger)).total <= 0:
        return f"That pool has no dice: {pool.explained or 'its traits are at 0'}."
    return ""


def _check_action(
    state: State, fighter: Fighter, action: Action, offered: dict[str, Offer], ledger: Ledger
) -> None:
    sheet = sheet_of(fighter)
    if key_of(action) not in offered:
        raise Refused(f"{fighter.name} has no such weapon.", "move")
    if action.move is Move.OTHER:
        _check_other(sheet, action)
    elif action.reflexive:
        raise Refused("An attack or a defence cannot be reflexive.", "move")
    if action.using not in (None, *DEFENCES):
        raise Refused("A full defence dodges, blocks or parries.", "using")
    if sentence := offered[key_of(action)].closed or _closed(sheet, action, ledger, False):
        raise Refused(sentence, "traits" if action.move is Move.OTHER else "move")
    allowed = subjects(state) if action.move is Move.OTHER else targets(state, fighter)
    if (action.target or action.move is Move.ATTACK) and all(
        other.id != action.target for other in allowed
    ):
        # One sentence for the hidden, the fallen and the made-up alike.
        raise Refused("That target is not there. Pick one from the list.", "target")
    if action.power:
        if all(power.name != action.power for power in sheet.powers):
            raise Refused(f"{fighter.name} has no such power.", "move")
        if action.reflexive or action.move is Move.FULL_DEFENCE:
            raise Refused("An extra action cannot be reflexive or a full defence.", "move")
    if action.specialty and not sheet.specialties:
        raise Refused(f"{fighter.name} has no specialty on the sheet.", "specialty")
    if action.willpower and not action.rolls:
        raise Refused("Willpower adds to a roll, and this action has none.", "willpower")


def _check_other(sheet: Sheet, action: Action) -> None:
    if not action.text.strip():
        raise Refused("Say what the action is.", "text")
    if len(action.text) > LONGEST_TEXT:
        raise Refused(f"Say it in at most {LONGEST_TEXT} characters.", "text")
    if len(action.traits) > 2 or not set(action.traits) <= set(traits(sheet)):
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
        weapon = pools.weapons(sheet)[name]
        if weapon.style is Style.GUN and shots > weapon.rate:
            raise Refused(f"The {name.lower()} has a rate of {weapon.rate} a turn.", "split")


def _bought(sheet: Sheet, declaration: Declaration) -> Counter[Power]:
    named = {power.name: power for power in sheet.powers}
    return Counter(named[action.power] for action in declaration.actions if action.power)


def _bill(bought: Counter[Power]) -> Counter[str]:
    bill: Counter[str] = Counter()
    for power, count in bought.items():
        if power.resource:
            bill[power.resource] += power.cost * count
    return +bill


def _price(power: Power) -> str:
    return f"{power.cost} {power.resource}" if power.resource else "granted by the GM"


def _unaffordable(sheet: Sheet, bought: Counter[Power]) -> str:
    for power, count in bought.items():
        if count > power.most:
            return f"{power.name} gives at most {power.most} a round."
        if not power.resource and count > power.granted:
            return f"The GM has granted {power.granted or 'no'} extra actions by {power.name}."
    limited = _bill(Counter({p: count for p, count in bought.items() if not p.outside_limit}))
    for name, cost in _bill(bought).items():
        resource = sheet.resource(name)
        points = resource.points if resource else 0
        if cost > points:
            return f"That costs {cost} {name}, and there is {points} left."
        if resource and 0 < resource.limit < limited[name]:
            return f"At most {resource.limit} {name} can be spent in a round."
    return ""
