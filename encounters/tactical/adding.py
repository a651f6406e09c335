"""Adding an action to a draft: whether it is open, and where it goes."""

from rules.shapes import Option
from rules.state import Fighter, State
from rules.tactical import drafts, legal, offers
from rules.tactical.actions import Declaration, Do, Step
from rules.tactical.deeds import DEEDS, GROUPS

DONE_ONCE = (
    *(Do.DRAW, Do.GRAB, Do.SHEATHE, Do.DROP, Do.RELOAD, Do.CLEAR_JAM),
    *(Do.STAND, Do.SPRING_UP, Do.CROUCH, Do.DROP_PRONE),
)
BY_THE_TOKENS = (Do.LOWER_DEFENSE, Do.RAISE_DEFENSE)


def menu(
    state: State, fighter: Fighter, steps: list[Step]
) -> tuple[tuple[str, tuple[Option, ...]], ...]:
    """Every action by its usual cost. A new Instant takes the place of the draft's."""
    _, others = _split(state, fighter, steps)
    at_end, freed = drafts.after(state, fighter, steps), drafts.after(state, fighter, others)

    def option(do: Do, group: str) -> Option:
        if do is Do.SPRINT:
            sprinting = [*drafts.with_sprint(state, fighter, steps), Step(do)]
            rehearsal = legal.rehearse(state, fighter, Declaration(tuple(sprinting)))
            closed = next((refusal.sentence for _, _, refusal in rehearsal if refusal), "")
        else:
            closed = offers.why_closed(state, freed if group == "Instant" else at_end, do)
        return Option(f"add:{do}", DEEDS[do].label, closed=closed)

    return tuple(
        (group, tuple(option(deed.do, group) for deed in deeds if deed.do not in BY_THE_TOKENS))
        for group, deeds in GROUPS.items()
    )


def with_added(state: State, fighter: Fighter, steps: list[Step], do: Do) -> list[Step]:
    """Before the Instant if it works there, else last, else in the Instant's place.

    If the usual weapon or target works nowhere, it takes one that does.
    """
    if do is Do.SPRINT:
        return [Step(do), *drafts.with_sprint(state, fighter, steps)]
    place, others = _split(state, fighter, steps)
    tries = [(steps, place), (steps, len(steps)), (others, place), (others, len(others))]
    if DEEDS[do] not in GROUPS["Instant"]:
        del tries[2:]
    usual, varied = [], []
    for kept, at in tries:
        before = _before(state, fighter, kept, at)
        step = offers.fresh(state, before, do)
        usual.append((kept[:at], step, kept[at:]))
        varied += [(kept[:at], other, kept[at:]) for other in offers.variants(state, before, step)]
    for earlier, step, later in (*usual, *varied):
        if drafts.is_legal(state, fighter, [*earlier, offers.as_if_typed(step), *later]):
            break
    else:
        earlier, step, later = usual[-1]
    return [*earlier, step, *later]


def _before(state: State, fighter: Fighter, steps: list[Step], at: int) -> Fighter:
    lowering = [step for step in steps[at:] if step.do is Do.LOWER_DEFENSE]
    return drafts.after(state, fighter, [*steps[:at], *lowering])


def _split(state: State, fighter: Fighter, steps: list[Step]) -> tuple[int, list[Step]]:
    """Where the draft's Instant is, or its end; and the draft without it."""
    instants = (i for i, step in enumerate(steps) if legal.needs_instant(state, fighter, step))
    place = next(instants, len(steps))
    return place, [step for i, step in enumerate(steps) if i != place]
