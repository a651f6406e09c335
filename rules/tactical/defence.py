"""Defense, the Dodge, and what a fighter can still do as an attack comes."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules import telling
from rules.referee import Referee
from rules.refused import Refused
from rules.shapes import Option
from rules.state import Fighter, State
from rules.tactical import pools
from rules.tactical.actions import Do, Step
from rules.tactical.budget import INSTANT, MOVEMENT, REFLEXIVE, Budget, Defense
from rules.tactical.deed import Deed
from rules.tactical.house import house_of
from rules.tactical.ledger import (
    Posture,
    grappler,
    ledger_of,
    noted,
    posed,
    stance_of,
    willpower_closed,
    with_willpower_spent,
    without_steps,
)

RAISE, DODGING, WILLPOWER, PRONE, CROUCH = "raise", "dodge", "willpower", "prone", "crouch"
REACTIONS = {
    RAISE: ("Raise Defense", "raises Defense"),
    DODGING: ("Dodge", "dodges"),
    WILLPOWER: ("Willpower on Defense", "spends Willpower on Defense"),
    PRONE: ("Drop Prone", "drops prone"),
    CROUCH: ("Crouch", "crouches"),
}


def with_budget(fighter: Fighter, budget: Budget) -> Fighter:
    return noted(fighter, budget=budget)


def with_instant_freed(fighter: Fighter) -> Fighter:
    """With the declared Instant given up, for a Dodge, a Feint or a Shove."""
    ledger = ledger_of(fighter)
    fighter = without_steps(fighter, [s for s in ledger.steps if s == ledger.instant][:1])
    return noted(fighter, instant=None, budget=replace(ledger.budget, promised=False))


def apply_defense(fighter: Fighter) -> Fighter:
    """Defense that meets an attack is locked and wears down, and its owner's aim is lost."""
    ledger = ledger_of(fighter)
    budget = replace(ledger.budget, defense=Defense.LOCKED)
    fighter = noted(fighter, budget=budget, defenses_applied=ledger.defenses_applied + 1)
    return posed(fighter, aim=0, aiming_at="")


def reactions(
    state: State,
    fighter: Fighter,
    *,
    meets_defense: bool,
    ranged: bool,
    from_afar: bool,
    concealment: int,
) -> list[Option]:
    """Whatever is legal and would help. A key joins the parts of a reaction with "+"."""
    if not pools.can_defend(state, fighter):
        return []
    found = list(_better_defenses(state, fighter)) if meets_defense else []
    posture = stance_of(fighter).posture
    if from_afar and posture is not Posture.PRONE:
        found.append(Option(PRONE, REACTIONS[PRONE][0], "−2 to the shot; standing is a Movement"))
    crouch = house_of(state).crouch_penalty
    if ranged and posture is Posture.STANDING and crouch > concealment:
        found.append(Option(CROUCH, REACTIONS[CROUCH][0], f"−{crouch} to the shot"))
    return found


def _better_defenses(state: State, fighter: Fighter) -> Iterator[Option]:
    now = pools.defense_value(state, fighter)
    for parts in ([RAISE], [DODGING], [WILLPOWER], [RAISE, WILLPOWER], [DODGING, WILLPOWER]):
        if DODGING in parts and grappler(state, fighter):
            continue  # the Instant goes to the grapple
        try:
            value = pools.defense_value(state, reacted(fighter, parts))
        except Refused:
            continue
        if WILLPOWER in parts:
            value += pools.WILLPOWER_DEFENSE
        if value > now:
            label = " and ".join(REACTIONS[part][0] for part in parts)
            lost = ", and the Instant is given up" if DODGING in parts else ""
            yield Option("+".join(parts), label, f"Defense {value}{lost}")


def reacted(fighter: Fighter, parts: list[str]) -> Fighter:
    for part in parts:
        budget = ledger_of(fighter).budget
        if part == RAISE:
            fighter = with_budget(fighter, budget.raise_defense())
        elif part == DODGING:
            fighter = with_instant_freed(fighter)
            budget = ledger_of(fighter).budget.pay(INSTANT)
            budget = budget if budget.defended else budget.raise_defense()
            fighter = noted(fighter, budget=budget, dodging=True)
        elif part == WILLPOWER:
            if not budget.defended:
                raise Refused("Defense is down.")
            if sentence := willpower_closed(fighter):
                raise Refused(sentence)
            fighter = with_willpower_spent(fighter)
        else:
            fighter = posed(fighter, posture=Posture.PRONE if part == PRONE else Posture.CROUCHED)
    return fighter


def react(referee: Referee, card: str, fighter: Fighter, choice: str) -> None:
    parts = choice.split("+")
    referee.put(reacted(fighter, parts))
    said = f"{fighter.name} {' and '.join(REACTIONS[part][1] for part in parts)}."
    referee.show(card, telling.about(fighter, said, "aside"))
    referee.tell(telling.about(fighter, said))


def costless(fighter: Fighter, offered: list[Option]) -> str:
    """What a fighter who is not asked does: the best reaction that gives up nothing planned."""
    idle = fighter.away or fighter.late or (fighter.declared and not ledger_of(fighter).steps)
    keys = [option.key for option in offered]
    return next((key for key in (DODGING, RAISE) if idle and key in keys), "")


def _needs_defense(state: State, fighter: Fighter, step: Step) -> str:
    return "" if ledger_of(fighter).budget.defended else "A Dodge needs Defense raised."


def _lowered(state: State, fighter: Fighter, step: Step) -> Fighter:
    if ledger_of(fighter).dodging:
        raise Refused("A Dodge needs Defense raised.")
    return with_budget(fighter, ledger_of(fighter).budget.lower())


def _raised(state: State, fighter: Fighter, step: Step) -> Fighter:
    """Its Movement has been paid by now."""
    return with_budget(fighter, replace(ledger_of(fighter).budget, defense=Defense.RAISED))


def _cannot_raise(state: State, fighter: Fighter, step: Step) -> str:
    try:
        ledger_of(fighter).budget.raise_defense()
    except Refused as refusal:
        return refusal.sentence
    return ""


def _converted(state: State, fighter: Fighter, step: Step) -> Fighter:
    budget = ledger_of(fighter).budget
    return with_budget(fighter, replace(budget, movements=budget.movements + 1, converted=True))


DODGE = Deed(
    Do.DODGE,
    "Dodge",
    INSTANT,
    "dodges",
    _needs_defense,
    change=lambda state, fighter, step: noted(fighter, dodging=True),
    at_once=True,
)
RAISE_DEFENSE = Deed(
    Do.RAISE_DEFENSE, "Raise Defense", MOVEMENT, "raises Defense", _cannot_raise, change=_raised
)
LOWER_DEFENSE = Deed(
    Do.LOWER_DEFENSE, "Lower Defense", REFLEXIVE, "lowers Defense", change=_lowered, at_once=True
)
CONVERT = Deed(
    Do.CONVERT,
    "Turn it into a Movement",
    INSTANT,
    "trades the Instant for a Movement",
    change=_converted,
    at_once=True,
)
