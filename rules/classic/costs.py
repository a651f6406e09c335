"""Points from a sheet's pools: what a declaration takes, and the limit a round."""

from collections import Counter

from rules.classic.actions import Declaration, Move
from rules.classic.ledger import ledger_of, note, sheet_of
from rules.classic.sheet import Power, Sheet
from rules.referee import Referee
from rules.shapes import Option
from rules.state import Fighter


def powers(fighter: Fighter) -> list[Option]:
    return [
        Option(power.name, power.name, _price(power), _too_dear(fighter, Counter([power])))
        for power in sheet_of(fighter).powers
    ]


def of(sheet: Sheet, declaration: Declaration) -> Counter[str]:
    """What its extra actions and its healing take from each pool."""
    return _bill(_bought(sheet, declaration)) + _healing(sheet, declaration)


def unaffordable(fighter: Fighter, declaration: Declaration) -> str:
    sheet = sheet_of(fighter)
    return _too_dear(fighter, _bought(sheet, declaration), _healing(sheet, declaration))


def pay_for(referee: Referee, fighter: Fighter, declaration: Declaration) -> Counter[str]:
    sheet = sheet_of(fighter)
    bill = of(sheet, declaration)
    limited = _limited(_bought(sheet, declaration)) + _healing(sheet, declaration)
    for name, cost in bill.items():
        pay(referee, fighter.id, name, cost, limited[name])
    return bill


def refund(referee: Referee, fighter_id: str, declaration: Declaration) -> None:
    sheet = sheet_of(referee[fighter_id])
    limited = _limited(_bought(sheet, declaration)) + _healing(sheet, declaration)
    for name, cost in of(sheet, declaration).items():
        resource = sheet.resource(name)
        room = resource.maximum - resource.points if resource else 0
        pay(referee, fighter_id, name, -min(cost, room), -limited[name])


def shortfall(fighter: Fighter, name: str, cost: int, limited: int | None = None) -> str:
    """Why that much cannot be paid, if it cannot. `limited` of it counts against the limit."""
    resource = sheet_of(fighter).resource(name)
    points = resource.points if resource else 0
    if cost > points:
        return f"That costs {cost} {name}, and there is {points} left."
    limited = cost if limited is None else limited
    spent = ledger_of(fighter).spent.get(name, 0)
    if resource and limited and 0 < resource.limit < spent + limited:
        return f"At most {resource.limit} {name} can be spent in a round."
    return ""


def pay(
    referee: Referee, fighter_id: str, name: str, cost: int, limited: int | None = None
) -> None:
    fighter = referee[fighter_id]
    sheet, spent = sheet_of(fighter), ledger_of(fighter).spent
    if resource := sheet.resource(name):
        referee.update(fighter_id, sheet=sheet.with_points(name, resource.points - cost))
        counted = spent.get(name, 0) + (cost if limited is None else limited)
        note(referee, fighter_id, spent=spent | {name: counted})


def _bought(sheet: Sheet, declaration: Declaration) -> Counter[Power]:
    named = {power.name: power for power in sheet.powers}
    return Counter(named[action.power] for action in declaration.actions if action.power)


def _healing(sheet: Sheet, declaration: Declaration) -> Counter[str]:
    levels = sum(action.levels for action in declaration.actions if action.move is Move.HEAL)
    return +Counter({sheet.blood: levels})


def _bill(bought: Counter[Power]) -> Counter[str]:
    bill: Counter[str] = Counter()
    for power, count in bought.items():
        if power.resource:
            bill[power.resource] += power.cost * count
    return +bill


def _limited(bought: Counter[Power]) -> Counter[str]:
    return _bill(Counter({power: n for power, n in bought.items() if not power.outside_limit}))


def _price(power: Power) -> str:
    return f"{power.cost} {power.resource}" if power.resource else "granted by the GM"


def _too_dear(fighter: Fighter, bought: Counter[Power], healing: Counter[str] | None = None) -> str:
    for power, count in bought.items():
        if count > power.most:
            return f"{power.name} gives at most {power.most} a round."
        if not power.resource and count > power.granted:
            return f"The GM has granted {power.granted or 'no'} extra actions by {power.name}."
    healing = healing or Counter()
    limited, bill = _limited(bought) + healing, _bill(bought) + healing
    sentences = (shortfall(fighter, name, cost, limited[name]) for name, cost in bill.items())
    return next(filter(None, sentences), "")
