"""Adding an action to a draft: whether it is open, and where it goes."""

from collections.abc import Callable
from functools import cache

from rules.model.base import replace
from rules.model.state import Fighter, State
from rules.tactical.actions.table import ACTIONS, GROUPS
from rules.tactical.declaration import drafts, legal, offers
from rules.tactical.declaration.types import Action, Declaration, Do

NOT_LISTED = (Do.LOWER_DEFENSE, Do.RAISE_DEFENSE, Do.POWER)  # a tick and the tiles do these


def closed_beside(state: State, fighter: Fighter, actions: list[Action]) -> Callable[[Do], str]:
    """Why an action cannot be added to this draft. A new Instant takes the place of the draft's."""
    _, others = split_at_instant(state, fighter, actions)
    at_end, freed = drafts.after(state, fighter, actions), drafts.after(state, fighter, others)

    @cache
    def why_closed(do: Do) -> str:
        if do is not Do.SPRINT:
            return offers.why_closed(
                state, freed if ACTIONS[do] in GROUPS["Instant"] else at_end, do
            )
        sprinting = [*drafts.with_sprint(state, fighter, actions), Action(do)]
        rehearsal = legal.rehearse(state, fighter, Declaration(tuple(sprinting)))
        return next((refusal.sentence for _, _, refusal in rehearsal if refusal), "")

    return why_closed


def with_added(state: State, fighter: Fighter, actions: list[Action], do: Do) -> list[Action]:
    """Before the Instant if it works there, else last, else in the Instant's place.

    A new Instant is aimed as the old one was, if it can be. If the usual weapon or target works
    nowhere, it takes one that does.
    """
    if do is Do.SPRINT:
        return [Action(do), *drafts.with_sprint(state, fighter, actions)]
    place, others = split_at_instant(state, fighter, actions)
    tries = [(actions, place), (actions, len(actions)), (others, place), (others, len(others))]
    old = actions[place] if place < len(actions) and ACTIONS[do] in GROUPS["Instant"] else None
    if old and old.do is do:
        return actions
    if old is None:
        del tries[2:]
    aimed, usual, varied = [], [], []
    for kept, at in tries:
        before = _before(state, fighter, kept, at)
        action = offers.fresh(state, before, do)
        usual.append((kept[:at], action, kept[at:]))
        if old and _on_one_side(state, old.target, action.target):
            aimed.append((kept[:at], replace(action, target=old.target), kept[at:]))
        varied += [
            (kept[:at], other, kept[at:]) for other in offers.variants(state, before, action)
        ]
    for earlier, action, later in (*aimed, *usual, *varied):
        if drafts.is_legal(state, fighter, [*earlier, offers.as_if_typed(action), *later]):
            break
    else:
        earlier, action, later = usual[-1]
    return [*earlier, action, *later]


def _on_one_side(state: State, one_id: str, other_id: str) -> bool:
    one, other = state.find(one_id), state.find(other_id)
    return one is not None and other is not None and one.side is other.side


def _before(state: State, fighter: Fighter, actions: list[Action], at: int) -> Fighter:
    lowering = [action for action in actions[at:] if action.do is Do.LOWER_DEFENSE]
    return drafts.after(state, fighter, [*actions[:at], *lowering])


def split_at_instant(
    state: State, fighter: Fighter, actions: list[Action]
) -> tuple[int, list[Action]]:
    """Where the draft's Instant is, or its end; and the draft without it."""
    instants = (
        i for i, action in enumerate(actions) if legal.needs_instant(state, fighter, action)
    )
    place = next(instants, len(actions))
    return place, [action for i, action in enumerate(actions) if i != place]
