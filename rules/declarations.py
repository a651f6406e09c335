"""A declaration's life: committed under seal, then revealed or lost."""

from msgspec.structs import replace

from rules import names, telling
from rules.log import Audience, Part
from rules.memory import remembered
from rules.real_dice import is_throwing
from rules.referee import Referee
from rules.refused import Refused
from rules.shapes import Words
from rules.state import Declared, Fighter, Mode, Phase, State
from rules.supplied import Declaration


def readers(state: State, fighter: Fighter) -> list[Fighter]:
    """The others whose players would see this fighter's declaration if it were made now."""
    declaring_up = state.mode is Mode.DECLARE_UP and state.phase is Phase.DECLARE
    faster = state.faster_than(fighter) if declaring_up and not fighter.hidden else []
    return [other for other in faster if not other.late]


@remembered
def threats(state: State, fighter: Fighter) -> frozenset[tuple[str, str]]:
    """Who targets whom, among the sealed declarations that this fighter can see."""
    return frozenset(
        (other.id, target)
        for other in state.order
        if other.visible and (declared := other.declared) and not declared.revealed
        if fighter.id in declared.audience.fighters
        for target in declared.declaration.targets()
    )


def commit(referee: Referee, fighter_id: str, declaration: Declaration, note: str = "") -> None:
    state, fighter = referee.state, referee[fighter_id]
    referee.ruleset.check(state, fighter, declaration)
    audience = Audience(fighters=(fighter.id, *(other.id for other in readers(state, fighter))))
    summary = referee.ruleset.describe(state, fighter, declaration)
    cost = referee.ruleset.commit(referee, fighter, declaration)
    declared = Declared(declaration, summary, audience, note, cost)
    referee.update(fighter_id, declared=declared)
    outward = Part(_wording(f"Declared: {fighter.name}", declared), audience)
    whole = _wording(f"Declared: {fighter.name}", declared, with_cost=True)
    referee.tell(Part(whole, fighter.owner, outward))


def reveal(referee: Referee, fighter_id: str, opening: str = "Revealed:") -> None:
    """Show a visible fighter's declaration to everybody, once."""
    fighter = referee[fighter_id]
    declared = fighter.declared
    if declared is None or declared.revealed or fighter.hidden:
        return
    referee.update(fighter_id, declared=replace(declared, revealed=True))
    # What an NPC pays with would say what it is.
    words = _wording(f"{opening} {fighter.name}", declared, with_cost=not fighter.npc)
    referee.tell(Part(words, fighter.onlookers))


def lose(referee: Referee, fighter_id: str) -> None:
    """Give up what is left of a declaration. One that was still sealed is revealed as lost."""
    reveal(referee, fighter_id, "Declaration lost:")
    referee.ruleset.forfeit(referee, referee[fighter_id])
    if declared := referee[fighter_id].declared:
        referee.update(fighter_id, declared=replace(declared, lost=True))


def reopen(referee: Referee, fighter: Fighter) -> Part:
    """Hand a declaration back, with what it cost. Its owner declares again when next due."""
    if is_throwing(referee.state, fighter):
        raise Refused(f"{fighter.name} is in the middle of a roll. Finish it or undo it first.")
    if not may_reopen(referee.state, fighter):
        raise Refused(f"{fighter.name} has no declaration that is still to be played.")
    referee.ruleset.withdraw(referee, fighter)
    referee.update(fighter.id, declared=None, delayed=False)
    return telling.about(fighter, f"The GM reopens {fighter.name}’s declaration.")


def may_reopen(state: State, fighter: Fighter) -> bool:
    unplayed = fighter.active and fighter.declared is not None and not fighter.next_pass
    return unplayed and not is_throwing(state, fighter)


def act_openly(referee: Referee, fighter_id: str) -> Fighter:
    """A hidden fighter who acts on somebody appears, unless the GM keeps them hidden."""
    fighter = referee[fighter_id]
    return fighter if fighter.stays_hidden else appear(referee, fighter_id)


def appear(referee: Referee, fighter_id: str) -> Fighter:
    fighter = referee[fighter_id]
    if fighter.hidden:
        fighter = names.unhide(referee, fighter_id)
        referee.tell(telling.public(f"{fighter.name} appears."))
        reveal(referee, fighter_id)
    return referee[fighter_id]


def display(referee: Referee, fighter_id: str, predicate: str) -> None:
    """Put something on show that has no roll."""
    fighter = referee[fighter_id]
    headline = telling.about(fighter, f"{fighter.name} {predicate}", "headline")
    referee.open_card(fighter_id, headline, *caption(fighter))
    referee.close_card(fighter_id)


def caption(fighter: Fighter, *details: str) -> list[Part]:
    """The line under a card's headline, if there is anything to say: details, then the note."""
    note = fighter.declared.note if fighter.declared else ""
    said = " · ".join(filter(None, [*details, note and f"“{note}”"]))
    return [telling.about(fighter, said, "aside")] if said else []


def _wording(opening: str, declared: Declared, *, with_cost: bool = False) -> Words:
    cost = f", spending {declared.cost}" if with_cost and declared.cost else ""
    note = f" “{declared.note}”" if declared.note else ""
    return Words(f"{opening} {declared.summary}{cost}.{note}", "quiet")
