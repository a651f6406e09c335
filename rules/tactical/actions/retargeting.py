"""A declared action whose target has fallen, hidden or moved off, or whose weapon is gone."""

from collections.abc import Iterator, Mapping

from rules.engine.messages import ally_mark
from rules.engine.referee import Referee
from rules.model.base import Data, remembered_by_value, replace
from rules.model.conditions import Status
from rules.model.display import Option, Question
from rules.model.geometry import Goal
from rules.model.ruleset_types import Task
from rules.model.state import Fighter, State
from rules.tactical import pools
from rules.tactical.actions import attack_pools, grappling, power_row
from rules.tactical.actions.defence import with_instant_freed
from rules.tactical.actions.move_prompts import MOVE, StartMove
from rules.tactical.actions.perform import ADVICE, LET_GO, Take, let_go
from rules.tactical.actions.table import ACTIONS, spec_of
from rules.tactical.declaration import legal, offers
from rules.tactical.declaration.types import STRIKES, Action, Do
from rules.tactical.ledger import at_hand, in_hand, ledger_of, refunded, update_ledger


class WayOut(Data, frozen=True):
    """What to do instead. The action is checked again after the one that comes `first`."""

    label: str
    action: Action
    first: Action | None = None


class CheckTarget(Data, Task, frozen=True, tag="tactical.ready", rename={"action": "step"}):
    """Before any action but a Move: if it cannot be done as declared, offer what can."""

    actor: str
    action: Action

    def question(self, state: State) -> Question | None:
        actor = state[self.actor]
        if not actor.alert or not actor.asks or actor.away:
            return None
        trouble = self._trouble(state, self.action)
        ways = dict(self._ways(state)) if trouble else {}
        if not ways:
            return None
        options = (
            Option(key, way.label, ally_mark(actor, state.find(way.action.target)))
            for key, way in ways.items()
        )
        text = f"{actor.name} cannot do as declared"
        return Question(actor.id, text, (*options, LET_GO), ADVICE.sub("", trouble))

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        actor = referee[self.actor]
        if choice == LET_GO.key:
            let_go(referee, actor, self.action, self._trouble(referee.state, self.action))
            return
        way = next(way for key, way in self._ways(referee.state) if key == choice)
        if way.action.do is Do.MOVE:
            let_go(referee, actor, self.action, self._trouble(referee.state, self.action))
            referee.push(StartMove(actor.id, way.action, told_where=True))
            return
        if way.action.use != self.action.use:
            referee.put(refunded(actor, replace(self.action, willpower=False)))
        if self.action == ledger_of(actor).instant:
            update_ledger(referee, actor.id, instant=way.action)
        if way.first is None:
            referee.push(Take(actor.id, way.action))
        elif way.first.do is Do.MOVE:
            run = StartMove(actor.id, way.first, told_where=True)
            referee.push(run, CheckTarget(actor.id, way.action))
        else:
            referee.push(Take(actor.id, way.first), CheckTarget(actor.id, way.action))

    def run(self, referee: Referee) -> None:
        state, actor = referee.state, referee[self.actor]
        if not actor.alert:
            return
        if not self._trouble(state, self.action):
            referee.push(Take(actor.id, self._pruned(state)))
            return
        # A fighter who is never asked takes the first way out that hurts no friend.
        targets = ((key, way.action.target) for key, way in self._ways(state))
        fair = (
            key
            for key, target in targets
            if target in ("", self.action.target) or state[target].side != actor.side
        )
        self.answer(referee, LET_GO.key if actor.away else next(fair, LET_GO.key), {})

    def _pruned(self, state: State) -> Action:
        """A burst or a power goes on without those of its other targets that it cannot reach."""
        if not self.action.also:
            return self.action
        alone = replace(self.action, also=())
        there = (t for t in self.action.also if not self._trouble(state, replace(alone, target=t)))
        return replace(self.action, also=tuple(there))

    def _trouble(self, state: State, action: Action) -> str:
        return _trouble_now(state, self.actor, action)

    def _ways(self, state: State) -> Iterator[tuple[str, WayOut]]:
        """Closing the gap, another target, another weapon or, for one who is held, the grapple."""
        actor, action, spec = (
            state[self.actor],
            self.action,
            spec_of(state[self.actor], self.action),
        )
        if flight := _flight(state, actor, action):
            yield "flee", WayOut("Flee", flight)
        if near := _closing_in(state, actor, action):
            yield MOVE.key, WayOut(f"Move towards {state[action.target].name}", action, near)
        for other, changed in _at_each_open_target(state, actor, action):
            yield f"at-{other.id}", WayOut(f"{spec.label}: {other.name}", changed)
        if "attack" in spec.fields and _weapon_fails(state, actor, action):
            yield from _other_weapons(state, actor, action).items()
        if action == ledger_of(actor).instant:
            for way in (way for way in grappling.ways(state, actor) if not way.closed):
                instead = Action(Do.OVERPOWER, how=way.key, willpower=action.willpower)
                yield f"grapple-{way.key}", WayOut(f"In the grapple: {way.key}", instead)


@remembered_by_value
def _trouble_now(state: State, actor_id: str, action: Action) -> str:
    after = legal.tried(state, actor_id, replace(action, also=()) if action.also else action)
    return after if isinstance(after, str) else _too_far(state, state[actor_id], action)


def _trouble(state: State, actor: Fighter, action: Action) -> str:
    return legal.closed(state, actor, replace(action, also=())) or _too_far(state, actor, action)


def _too_far(state: State, actor: Fighter, action: Action) -> str:
    if action.do in STRIKES:
        return attack_pools.out_of_reach(state, actor, action, state[action.target])
    return power_row.out_of_range(state, actor, action) if action.do is Do.POWER else ""


def _flight(state: State, actor: Fighter, action: Action) -> Action | None:
    """For one who was put to flight after declaring an Instant, and has not moved."""
    ledger = ledger_of(actor)
    moves = ledger.moves or any(later.do is Do.MOVE for later in ledger.actions)
    if not actor.has(Status.FLEEING) or action != ledger.instant or moves:
        return None
    away = replace(offers.fresh(state, actor, Do.MOVE), times=ledger.budget.movements + 1)
    return None if legal.closed(state, with_instant_freed(actor), away) else away


def _closing_in(state: State, actor: Fighter, action: Action) -> Action | None:
    """A Move towards a target who is too far away, if nothing else is wrong with the attack."""
    if not state.battlefield or action.do not in STRIKES:
        return None
    if legal.closed(state, actor, replace(action, also=())):
        return None
    near = Action(Do.MOVE, goal=Goal(action.target))
    far = attack_pools.band_of(state, actor, action, state[action.target]) is None
    can_move = pools.stride(state, actor) and not legal.closed(state, actor, near)
    return near if far and can_move else None


def _at_each_open_target(
    state: State, actor: Fighter, action: Action
) -> Iterator[tuple[Fighter, Action]]:
    """An attack that is open against one target is open against all who are in its reach."""
    spec, proven = spec_of(actor, action), False
    for other in spec.targets(state, actor) if spec.targets and action.target else ():
        same = other.id == action.target
        band = action.band if same else attack_pools.last_band(actor, other.id, action.band)
        changed = replace(action, target=other.id, also=(), band=band)
        if not (_too_far if proven else _trouble)(state, actor, changed):
            proven = "attack" in spec.fields
            yield other, changed


def _weapon_fails(state: State, actor: Fighter, action: Action) -> bool:
    """Whether it is gone, jammed, or short of rounds."""
    return action.how not in at_hand(actor) or bool(ACTIONS[action.do].closed(state, actor, action))


def _other_weapons(state: State, actor: Fighter, action: Action) -> dict[str, WayOut]:
    """Each weapon in hand or that can be got in hand, then bare hands."""
    choices: list[tuple[str, Action | None]] = [(key, None) for key in in_hand(actor)]
    for do in (Do.GRAB, Do.DRAW):
        fetches = offers.variants(state, actor, Action(do))
        choices += [(f.how, f) for f in fetches if not legal.closed(state, actor, f)]
    choices += [(key, None) for key in at_hand(actor) if key not in in_hand(actor)]
    ways: dict[str, WayOut] = {}
    for key, first in choices:
        armed = legal.taken(state, actor, first) if first else actor
        weapon = at_hand(armed)[key]
        single = replace(action, how=key, burst="", all_out=action.all_out and weapon.style.close)
        if action.use and ACTIONS[action.do].closed(state, armed, single):
            single = replace(single, use=None, also=())
        label = f"{first.do.capitalize()} the {weapon.name.lower()}" if first else weapon.name
        found = {
            other.id: WayOut(f"{label}: attack {other.name}", attack, first)
            for other, attack in _at_each_open_target(state, armed, single)
        }
        if action.target in found:
            found = {action.target: found[action.target]}
        elif near := _closing_in(state, armed, single):
            said = f"{label}: move towards {state[action.target].name}"
            found = {action.target: WayOut(said, replace(single, also=()), first or near)} | found
        ways |= {f"with-{key}-at-{target}": way for target, way in found.items()}
    return ways
