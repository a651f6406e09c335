"""An attack: one prompt for the target, then one roll, whose successes are the damage."""

import dataclasses
from collections.abc import Mapping

from msgspec.structs import replace

from rules import declarations, telling
from rules.conditions import UNLABELLED
from rules.data import Data
from rules.log import GM_ALONE, Part
from rules.pools import Pool
from rules.referee import Referee
from rules.shapes import Option, Question
from rules.state import Adjustment, Fighter, State
from rules.supplied import Task
from rules.tactical import acting, damage, defence, gear, pools, shots
from rules.tactical.actions import BURSTS, Band, Do, Step
from rules.tactical.budget import INSTANT
from rules.tactical.deed import Deed, opponents
from rules.tactical.equipment import ROLLS_WITH, Style, Weapon
from rules.tactical.ledger import (
    FOUND,
    at_hand,
    grappler,
    ledger_of,
    let_go,
    pose,
    posed,
    stance_of,
)
from rules.tactical.rolls import Result
from rules.tactical.sheet import Limb

TAKE_IT = Option("take", "Do nothing", "Meet it as you are")
NOT_THIS_ROUND = Option("quiet", "Not this round", "Meet every attack without being asked")
MOST_AIM = 3
VERBS = {
    Style.UNARMED: ("swings at", "hits"),
    Style.MELEE: ("strikes at", "strikes"),
    Style.THROWN: ("throws at", "hits"),
    Style.GUN: ("shoots at", "shoots"),
    Style.BOW: ("shoots at", "shoots"),
}


class Blow(Data, frozen=True):
    """An attack on one target. One from hiding is an `ambush`, and meets no Defense."""

    step: Step
    weapon: Weapon
    target: str
    band: Band
    ambush: bool = False

    @property
    def meets_defense(self) -> bool:
        return not self.ambush and shots.meets_defense(self.weapon, self.band)

    def aimed(self, state: State) -> str:
        name = state[self.target].name
        if self.step.do is Do.GRAPPLE:
            return f"grabs at {name}"
        whom = f"{name}’s {self.step.part}" if self.step.part else name
        return f"{VERBS[self.weapon.style][0]} {whom}"


def _attack(referee: Referee, actor: Fighter, step: Step) -> None:
    ambush = actor.hidden and not actor.grants_defence
    actor = declarations.act_openly(referee, actor.id)
    state, weapon = referee.state, shots.weapon_of(actor, step)
    blows: list[Task] = []
    for target in filter(None, map(state.find, (step.target, *step.also))):
        if band := shots.band_of(state, actor, step, target):
            # Willpower adds to one roll, so in a burst to the first.
            each = replace(step, willpower=step.willpower and not blows)
            blows.append(Strike(actor.id, Blow(each, weapon, target.id, band, ambush)))
    referee.push(*blows, FollowThrough(actor.id, step))


class Strike(Data, Task, frozen=True, tag="tactical.strike"):
    actor: str
    blow: Blow

    def run(self, referee: Referee) -> None:
        actor, target, blow = referee[self.actor], referee[self.blow.target], self.blow
        if not (actor.alert and target.visible and target.standing):
            return
        if blow.step.how in stance_of(actor).jammed:
            return  # earlier in the same burst
        armed = "" if blow.weapon.style is Style.UNARMED else blow.weapon.name
        caption = declarations.caption(actor, armed, "From hiding" if blow.ambush else "")
        headline = telling.deed(actor, target, blow.aimed(referee.state), "headline")
        referee.open_card(actor.id, headline, *caption)
        referee.push(React(actor.id, blow))


class React(Data, Task, frozen=True, tag="tactical.react"):
    actor: str
    blow: Blow

    def question(self, state: State) -> Question | None:
        target, attacker = state[self.blow.target], state[self.actor]
        offered = self._offered(state)
        if not offered or not target.wants_asking:
            return None
        who = "Somebody unseen" if attacker.hidden else attacker.name
        value = pools.defense_value(state, target)
        detail = f"Defense is {value}." if self.blow.meets_defense else "Defense does not apply."
        options = (*offered, TAKE_IT, NOT_THIS_ROUND)
        return Question(target.id, f"{who} attacks {target.name}", options, detail)

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        if choice == NOT_THIS_ROUND.key:
            referee.update(self.blow.target, quiet=True)
            self.run(referee)
            return
        if choice not in (TAKE_IT.key, ""):
            defence.react(referee, self.actor, referee[self.blow.target], choice)
        referee.push(RollAttack(self.actor, self.blow, defence.WILLPOWER in choice.split("+")))

    def run(self, referee: Referee) -> None:
        target = referee[self.blow.target]
        self.answer(referee, defence.costless(target, self._offered(referee.state)), {})

    def _offered(self, state: State) -> list[Option]:
        blow, target = self.blow, state[self.blow.target]
        if blow.ambush or not target.visible or not state[self.actor].alert:
            return []
        return defence.reactions(
            state,
            target,
            meets_defense=blow.meets_defense,
            ranged=not blow.weapon.style.close,
            from_afar=blow.band is not Band.POINT_BLANK,
            concealment=blow.step.concealment,
        )


class RollAttack(Data, Task, frozen=True, tag="tactical.attack"):
    actor: str
    blow: Blow
    willpower_on_defense: bool = False

    def run(self, referee: Referee) -> None:
        state, blow = referee.state, self.blow
        actor, target = state[self.actor], state[blow.target]
        if not (actor.alert and target.visible and target.standing):
            referee.show(actor.id, telling.about(actor, "It comes to nothing", "outcome"))
            referee.close_card(actor.id)
            return
        defense = 0
        if blow.meets_defense and ledger_of(target).budget.defended:
            defense = pools.defense_value(state, target)
            defense += pools.WILLPOWER_DEFENSE * self.willpower_on_defense
            if pools.can_defend(state, target):
                referee.put(defence.apply_defense(target))
        own = acting.boosted(
            shots.own_pool(state, actor, blow.step, target, blow.band), actor, blow.step
        )
        against = shots.resistance(state, blow.weapon, blow.step, target, defense)
        result = _roll(referee, actor, target, own, against, blow.weapon.again)
        if result.successes:
            self._land(referee, result.successes)
        else:
            self._miss(referee, dramatic=result.dramatic_failure)

    def _land(self, referee: Referee, successes: int) -> None:
        actor, target, blow = referee[self.actor], referee[self.blow.target], self.blow
        if blow.step.do is Do.GRAPPLE:
            actor = declarations.appear(referee, actor.id)
            pose(referee, actor.id, grappling=target.id, immobilised=False)
            pose(referee, target.id, grappling=actor.id, immobilised=False)
            acting.finish(referee, actor, blow.aimed(referee.state), "takes hold")
            return
        deed = f"{VERBS[blow.weapon.style][1]} {target.name}"
        harm = shots.harm_of(blow.weapon, blow.step, target)
        damage.wound(referee, actor, target.id, harm, successes, deed, blow.step.part)

    def _miss(self, referee: Referee, *, dramatic: bool) -> None:
        actor, target, blow = referee[self.actor], referee[self.blow.target], self.blow
        jams = dramatic and blow.weapon.style is Style.GUN
        if jams:
            pose(referee, actor.id, jammed=(*stance_of(actor).jammed, blow.step.how))
        outcome = "the gun jams" if jams else "a dramatic failure" if dramatic else "a miss"
        referee.show(actor.id, telling.about(target, outcome.capitalize(), "outcome"))
        said = f"{blow.aimed(referee.state)}: {outcome}."
        referee.close_card(actor.id, telling.deed(actor, target, said))


def _roll(
    referee: Referee, actor: Fighter, target: Fighter, own: Pool, against: Pool, again: int
) -> Result:
    """The GM sees every part. The attacker sees the target's as one, and the target only dice."""
    result, report = acting.throw(referee, actor, "Attack", Pool(own.terms + against.terms), again)
    referee.update(actor.id, adjustment=Adjustment())
    told = GM_ALONE if actor.hidden else damage.in_the_know(referee.state, actor, target)
    outward = Part(replace(report, parts=""), told)
    mine = replace(report, parts=acting.veiled(own.plus(UNLABELLED, against.total)).explained)
    referee.show(actor.id, Part(report, GM_ALONE, Part(mine, actor.owner, outward)))
    return result


class FollowThrough(Data, Task, frozen=True, tag="tactical.follow-through"):
    """Aim is used up, and a thrown weapon is gone from the hand, only after the rolls."""

    actor: str
    step: Step

    def run(self, referee: Referee) -> None:
        actor = pose(referee, self.actor, aim=0, aiming_at="")
        if shots.weapon_of(actor, self.step).style is Style.THROWN:
            target = referee[self.step.target]
            referee.put(let_go(actor, self.step.how, target.at if target.visible else None))


def _closed(state: State, fighter: Fighter, step: Step) -> str:
    weapon = shots.weapon_of(fighter, step)
    if step.do is Do.DISABLE_LIMB and step.part not in list(Limb):
        return "Name an arm or a leg."
    if step.all_out and not weapon.style.close:
        return "Only a close attack can be all-out."
    if step.how in stance_of(fighter).jammed:
        return f"The {weapon.name.lower()} is jammed."
    burst = BURSTS[step.burst]
    if step.burst and not weapon.automatic:
        return "Only an automatic weapon fires bursts."
    if weapon.clip and not weapon.loaded:
        return "The gun is empty."
    if weapon.clip and weapon.loaded < burst.rounds:
        return f"That takes {burst.rounds} rounds, and the gun holds {weapon.loaded}."
    targets = (step.target, *step.also)
    if len(targets) > burst.targets or len(set(targets)) < len(targets):
        return f"That fire covers at most {burst.targets}, each once."
    return ""


def _fired(state: State, fighter: Fighter, step: Step) -> Fighter:
    weapon = shots.weapon_of(fighter, step)
    if not weapon.clip:
        return fighter
    return gear.with_fired(fighter, step.how, weapon.fired + BURSTS[step.burst].rounds)


def _says(state: State, fighter: Fighter, step: Step) -> str:
    weapon = shots.weapon_of(fighter, step)
    names = " and ".join(f.name for f in map(state.find, (step.target, *step.also)) if f)
    armed = step.how == FOUND or weapon.style is not Style.UNARMED
    flags = {
        gear.weapon_name(fighter, step.how): armed,
        f"at the {step.part}": step.part,
        f"{step.burst} burst": step.burst,
        "all-out": step.all_out,
    }
    details = ", ".join(flag for flag, on in flags.items() if on)
    said = f"{VERBS[weapon.style][0]} {names}"
    return f"{said} ({details})" if details else said


def _weapons(state: State, fighter: Fighter) -> list[Option]:
    return [Option(key, weapon.name) for key, weapon in at_hand(fighter).items()]


def _aimed(state: State, fighter: Fighter, step: Step) -> Fighter:
    stance = stance_of(fighter)
    rounds = stance.aim + 1 if stance.aiming_at == step.target else 1
    return posed(fighter, aiming_at=step.target, aim=min(rounds, MOST_AIM))


def _nothing_to_aim(state: State, fighter: Fighter, step: Step) -> str:
    close = all(weapon.style.close for weapon in at_hand(fighter).values())
    return "No ranged weapon is in hand." if close else ""


def _already_held(state: State, fighter: Fighter, step: Step) -> str:
    target = state[step.target]
    return f"{target.name} is already in a grapple." if grappler(state, target) else ""


ATTACK = Deed(
    Do.ATTACK,
    "Attack",
    INSTANT,
    _says,
    _closed,
    _weapons,
    targets=opponents,
    fields=("attack",),
    traits=lambda fighter, step: ROLLS_WITH[shots.weapon_of(fighter, step).style],
    change=_fired,
    play=_attack,
)
DISABLE_LIMB = dataclasses.replace(ATTACK, do=Do.DISABLE_LIMB, label="Disable Limb")
GRAPPLE = Deed(
    Do.GRAPPLE,
    "Grapple",
    INSTANT,
    "grabs at {target}",
    _already_held,
    targets=opponents,
    traits=ROLLS_WITH[Style.UNARMED],
    play=_attack,
)
AIM = Deed(
    Do.AIM,
    "Take Aim",
    INSTANT,
    "aims at {target}",
    _nothing_to_aim,
    targets=opponents,
    change=_aimed,
)
STRIKES = (Do.ATTACK, Do.DISABLE_LIMB, Do.GRAPPLE)
