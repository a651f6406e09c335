"""Rolling for an action, and putting it on show."""

from msgspec.structs import replace

from rules import conditions, declarations, telling
from rules.conditions import UNLABELLED
from rules.log import Audience, Part
from rules.pools import Pool
from rules.referee import Referee
from rules.shapes import RollReport
from rules.state import Adjustment, Fighter
from rules.tactical.actions import Step
from rules.tactical.pools import WILLPOWER_DICE
from rules.tactical.rolls import Result, roll
from rules.words import dice_count


def boosted(pool: Pool, fighter: Fighter, step: Step, *, known: bool = False) -> Pool:
    """With what the player, the GM and conditions add. A preview has only what is `known`."""
    pool = pool.plus("Specialty", step.specialty)
    pool = pool.plus("Willpower", WILLPOWER_DICE * step.willpower, public=True)
    pool = pool.plus(fighter.adjustment.reason or "The GM", fighter.adjustment.dice, public=True)
    return veiled(conditions.modified(pool, fighter, "dice", known=known))


def veiled(pool: Pool) -> Pool:
    """With all its secret terms as one, so that none of them can be told from another."""
    secret = sum(term.value for term in pool.terms if term.label == UNLABELLED)
    known = tuple(term for term in pool.terms if term.label != UNLABELLED)
    return Pool(known).plus(UNLABELLED, secret)


def terms(pool: int, again: int = 10) -> str:
    if pool <= 0:
        return "a chance die"
    return f"{dice_count(pool)} · {again}-again" if again < 10 else dice_count(pool)


def throw(
    referee: Referee, roller: Fighter | None, label: str, pool: Pool, again: int = 10
) -> tuple[Result, RollReport]:
    """Roll a finished pool. The report holds its parts, which are not for everybody."""
    said = terms(pool.total, again)
    dice = referee.throw(roller, label, max(pool.total, 1), said)
    result = roll(dice, pool.total, again) if dice.successes is None else Result(dice.successes)
    verdict = "Dramatic failure" if result.dramatic_failure else str(result.successes)
    notes = (*pool.public_terms(), *dice.marks)
    return result, RollReport(
        label, said.capitalize(), result.faces, verdict, notes, pool.explained
    )


def shown(roller: Fighter, report: RollReport, told: Audience | None = None) -> Part:
    return Part(report, roller.owner, Part(replace(report, parts=""), told or roller.onlookers))


def roll_step(
    referee: Referee,
    actor: Fighter,
    step: Step,
    label: str,
    pool: Pool,
    told: Audience | None = None,
) -> Result:
    """Roll for a step, and add the roll to the actor's open card, for all who are to be `told`."""
    result, report = throw(referee, actor, label, boosted(pool, actor, step))
    referee.update(actor.id, adjustment=Adjustment())
    referee.show(actor.id, shown(actor, report, told))
    return result


def begin(referee: Referee, actor: Fighter, predicate: str) -> None:
    headline = telling.about(actor, f"{actor.name} {predicate}", "headline")
    # A follower's Sprint can come before their declaration, note and all, is revealed.
    sealed = actor.visible and actor.declared and not actor.declared.revealed
    referee.open_card(actor.id, headline, *([] if sealed else declarations.caption(actor)))


def finish(referee: Referee, actor: Fighter, predicate: str, outcome: str = "") -> None:
    """Close the actor's card, and log it."""
    if outcome:
        referee.show(actor.id, telling.about(actor, outcome[0].upper() + outcome[1:], "outcome"))
        predicate = f"{predicate}: {outcome}"
    stop = "" if predicate.endswith("”") else "."
    referee.close_card(actor.id, telling.about(actor, f"{actor.name} {predicate}{stop}"))
