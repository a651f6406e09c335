"""What a fighter may do. The same checks draw the form, take a declaration and run a turn."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from rules import battlefield
from rules.refused import Refused
from rules.state import Fighter, State
from rules.tactical import shots
from rules.tactical.actions import AIMED_AT, BURSTS, MOST_CONCEALMENT, Band, Declaration, Do, Step
from rules.tactical.attack import STRIKES
from rules.tactical.deed import opponents
from rules.tactical.deeds import DEEDS
from rules.tactical.follow import following
from rules.tactical.ledger import (
    grappler,
    ledger_of,
    noted,
    posed,
    sheet_of,
    willpower_closed,
    with_willpower_spent,
)
from rules.tactical.movement import cuts_sprint_short
from rules.tactical.sheet import TRAITS

MOST_STEPS = 12
MOST_MOVEMENTS = 3
LONGEST_TEXT = 120
KEEPS_AIM = (Do.AIM, *STRIKES)  # an attack uses it up only once it is rolled


def taken(state: State, fighter: Fighter, step: Step) -> Fighter:
    """The fighter after paying for a step and its sure effects, or `Refused`."""
    deed = DEEDS[step.do]
    check_choices(state, fighter, step)
    _check_words_and_pools(fighter, step)
    if sentence := deed.closed(state, fighter, step):
        raise Refused(sentence, "do")
    cost = deed.price(state, fighter, step)
    if cost.instant and step.do not in (Do.OVERPOWER, Do.OTHER) and grappler(state, fighter):
        raise Refused("In a grapple, the Instant goes to the grapple.", "do")
    budget = ledger_of(fighter).budget
    try:
        if step.all_out:
            budget = replace(budget, promised=True).sacrifice()
        after = noted(fighter, budget=budget.pay(cost))
        if cost.instant and step.do not in KEEPS_AIM:
            after = posed(after, aim=0, aiming_at="")
        after = deed.change(state, after, step)
    except Refused as refusal:
        raise Refused(refusal.sentence, "do") from None
    if cost.movements and cuts_sprint_short(fighter, after):
        raise Refused("The Sprint needs that Movement for running.", "do")
    return after


def closed(state: State, fighter: Fighter, step: Step) -> str:
    try:
        taken(state, fighter, step)
    except Refused as refusal:
        return refusal.sentence
    return ""


def played_order(declaration: Declaration) -> list[tuple[int, Step]]:
    """What frees Movements, then what holds at once, then a Sprint, then the rest as declared."""
    return sorted(enumerate(declaration.steps), key=lambda indexed: _rank(indexed[1].do))


def _rank(do: Do) -> int:
    if do in (Do.LOWER_DEFENSE, Do.CONVERT):
        return 0
    if DEEDS[do].at_once:
        return 1
    return 2 if do is Do.SPRINT else 3


def rehearse(
    state: State, fighter: Fighter, declaration: Declaration
) -> Iterator[tuple[int, Fighter, Refused | None]]:
    """Run through a declaration with no dice. A step that is refused changes nothing.

    For each step it gives its index, the fighter just before it, and any refusal; and last,
    with index -1, the fighter at the end.
    """
    order = played_order(declaration)
    if any(step.all_out for step in declaration.steps):
        with suppress(Refused):  # the attack's own step will say why
            budget = replace(ledger_of(fighter).budget, promised=True)
            fighter = noted(fighter, budget=budget.sacrifice())
    for place, (index, step) in enumerate(order):
        later = [step for _, step in order[place + 1 :]]
        # Until the Instant's step comes, an earlier one cannot spend it as a Movement.
        promised = any(needs_instant(state, fighter, other) for other in later)
        budget = replace(ledger_of(fighter).budget, promised=promised)
        fighter = noted(fighter, steps=tuple(later), budget=budget)
        try:
            after = taken(state, fighter, step)
            if step.willpower:
                if sentence := willpower_closed(after):
                    raise Refused(sentence, "willpower")
                after = with_willpower_spent(after)
        except Refused as refusal:
            yield index, fighter, Refused(refusal.sentence, f"{index}-{refusal.field}")
        else:
            yield index, fighter, None
            fighter = DEEDS[step.do].hope(state, after, step)
    budget = replace(ledger_of(fighter).budget, promised=False)
    yield -1, noted(fighter, steps=(), budget=budget), None


def check(state: State, fighter: Fighter, declaration: Declaration) -> None:
    """Raise `Refused` unless it is legal. A step's fields are named like `2-target`."""
    if len(declaration.steps) > MOST_STEPS:
        raise Refused(f"A declaration holds at most {MOST_STEPS} actions.")
    for _, _, refusal in rehearse(state, fighter, declaration):
        if refusal:
            raise refusal


def needs_instant(state: State, fighter: Fighter, step: Step) -> bool:
    try:
        return DEEDS[step.do].price(state, fighter, step).instant
    except KeyError:  # its weapon is yet to be found, or was made up
        return False


def committed(state: State, fighter: Fighter, declaration: Declaration) -> Fighter:
    """The fighter once a legal declaration is made: what holds at once is done, the rest waits."""
    steps = [step for _, step in played_order(declaration)]
    waiting = tuple(step for step in steps if not DEEDS[step.do].at_once)
    instant = next((step for step in waiting if needs_instant(state, fighter, step)), None)
    fighter = noted(fighter, budget=replace(ledger_of(fighter).budget, promised=bool(instant)))
    if any(step.all_out for step in steps):
        fighter = noted(fighter, budget=ledger_of(fighter).budget.sacrifice())
    for step in steps:
        if DEEDS[step.do].at_once:
            fighter = taken(state, fighter, step)
        if step.willpower:
            fighter = with_willpower_spent(fighter)
    # A Follow that is not declared again is cancelled.
    return posed(noted(fighter, steps=waiting, instant=instant), follow=following(fighter))


def check_choices(state: State, fighter: Fighter, step: Step) -> None:
    """Raise `Refused` unless all that the step names is on offer, whatever it would cost."""
    deed = DEEDS[step.do]
    if deed.ways:
        ways = {way.key: way for way in deed.ways(state, fighter)}
        if step.how not in ways:
            raise Refused(
                deed.no_ways if not ways else "That choice is not open. Pick another.", "how"
            )
        if sentence := ways[step.how].closed:
            raise Refused(sentence, "how")
    allowed = {other.id for other in deed.targets(state, fighter)} if deed.targets else set()
    if (step.target or (deed.targets and not deed.target_optional)) and step.target not in allowed:
        nobody = (deed.no_ways or "There is nobody.") if not allowed else ""
        # One sentence for the hidden, the fallen and the made-up alike.
        raise Refused(nobody or "That target is not there.", "target")
    _check_attack_fields(step)
    if not set(step.also) <= {other.id for other in opponents(state, fighter)}:
        raise Refused("That target is not there.", "also")
    if not 1 <= step.times <= MOST_MOVEMENTS or step.yards < 0:
        raise Refused(f"Give it 1 to {MOST_MOVEMENTS} Movements.", "times")
    if step.do is Do.MOVE or (step.do is Do.JUMP and step.goal.fighter):
        battlefield.check_goal(state, fighter, step.goal, "goal")
    if step.do in STRIKES and not state.battlefield:
        target = state[step.target]
        sentence = shots.out_of_reach(state, fighter, step, target)
        if sentence and shots.band_of(state, fighter, step, target) is Band.LONG:
            raise Refused(sentence, "band")


def _check_attack_fields(step: Step) -> None:
    used = step.part or step.burst or step.also or step.all_out
    if used and "attack" not in DEEDS[step.do].fields:
        raise Refused("Only an attack can be aimed at a part, all-out or a burst.", "do")
    concealments = range(MOST_CONCEALMENT + 1)
    known = step.part in ("", *AIMED_AT) and step.burst in BURSTS
    if not known or step.concealment not in concealments:
        raise Refused("That is not one of the form’s choices.", "do")


def _check_words_and_pools(fighter: Fighter, step: Step) -> None:
    deed = DEEDS[step.do]
    if "text" in deed.fields and not step.text and not (step.do is Do.INVESTIGATE and step.target):
        raise Refused("Say what.", "text")
    if len(step.text) > LONGEST_TEXT:
        raise Refused(f"Say it in at most {LONGEST_TEXT} characters.", "text")
    if any(len(pool) > 2 or not set(pool) <= set(TRAITS) for pool in (step.traits, step.resist)):
        raise Refused("A pool is one or two traits from the list.", "traits")
    rolls = deed.rolls(fighter, step)
    if step.willpower and not rolls:
        raise Refused("Willpower adds to a roll, and this action has none.", "willpower")
    if step.specialty and not any(map(sheet_of(fighter).specialises, rolls)):
        raise Refused("The sheet has no specialty in that Skill.", "specialty")
