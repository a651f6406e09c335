"""Powers that come by themselves: with an attack or a hit, each round, on falling, on a status."""

from collections.abc import Collection, Mapping

from rules.engine import conditions
from rules.engine.referee import Referee
from rules.model.amounts import TARGET, Figures
from rules.model.base import Data, replace
from rules.model.conditions import Condition, Repeating, Status
from rules.model.display import Option, Question
from rules.model.powers import Effect, Landing, Lasts, Power, PowerChoice, Use, When
from rules.model.ruleset_types import Task
from rules.model.sheet import Sheet
from rules.model.state import Fighter, State
from rules.model.wounds import Harm
from rules.powers import choices, lasting, playing, sentence
from rules.powers.effects.base import EffectData
from rules.powers.effects.damage import Damage
from rules.powers.effects.status import GiveStatus

USE, DECLINE = "use", Option("decline", "Not now")


def _small_fire(sheet: Sheet) -> Repeating:
    """For a Burning with no damage of its own. The sheet's fire hazard says what kind it does."""
    hazards = choices.powers_for(sheet, When.CALLED)
    fires = (power.effects for power in hazards if GiveStatus(Status.BURNING) in power.effects)
    harms = (effect.harm for effects in fires for effect in effects if isinstance(effect, Damage))
    return Repeating(Damage(1, next(harms, Harm.AGGRAVATED), armour=False))


def each_round(fighter: Fighter) -> list[Task]:
    """What repeats on the fighter, and then their own powers that come each round."""
    if fighter.current.dead:
        return []
    tasks: list[Task] = []
    for condition in fighter.conditions:
        burning = (_small_fire(fighter.current),) if Status.BURNING in condition.statuses else ()
        for again in condition.repeating or burning:
            use = Use(Power(condition.name, When.ROUND), fighter.id, chosen=again.chosen)
            landing = Landing(use, fighter.id, fighter.id, again.successes)
            tasks.append(playing.PlayEffect(fighter.id, landing, again.effect))
    for power in choices.powers_for(fighter.current, When.ROUND):
        tasks.append(UseIfAble(fighter.id, power.name))
    return tasks


class UseIfAble(Data, Task, frozen=True, tag="power.if-able"):
    actor: str
    power: str

    def run(self, referee: Referee) -> None:
        fighter = referee[self.actor]
        use = _ready(referee.state, fighter, fighter.current.all_powers.get(self.power))
        if use and not fighter.current.dead:
            referee.push(playing.start(use))


def on_falling(referee: Referee, fighter_id: str, before: Sheet) -> None:
    """After harm: offer any power for a fall, and then tell of the fall if it stands."""
    fighter = referee[fighter_id]
    falls = fighter.current.down and not before.down
    for power in choices.powers_for(fighter.current, When.FALLING) if falls else ():
        if use := _ready(referee.state, fighter, power):
            referee.push(OfferPower(fighter_id, use), TellFall(fighter_id, before.under(())))
            return
    referee.ruleset.tell_of_fall(referee, fighter_id, before)


class TellFall(Data, Task, frozen=True, gc=True, tag="power.tell-fall"):
    actor: str
    before: Sheet

    def run(self, referee: Referee) -> None:
        before = self.before.under(referee[self.actor].current.lasting)
        referee.ruleset.tell_of_fall(referee, self.actor, before)


class OfferPower(Data, Task, frozen=True, tag="power.offer"):
    """Offer a falling fighter their power. An NPC, or a player who is away, uses it unasked."""

    actor: str
    use: Use

    @property
    def spares(self) -> str:
        return self.actor

    def question(self, state: State) -> Question | None:
        fighter, power = state[self.actor], self.use.power
        if fighter.run_by_gm or fighter.away or fighter.left or not fighter.current.down:
            return None
        options = (Option(USE, power.name), DECLINE)
        return Question(
            fighter.id, f"{fighter.name} is falling", options, sentence.of(power, fighter.current)
        )

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        if choice == USE:
            self.run(referee)

    def run(self, referee: Referee) -> None:
        if referee[self.actor].current.down:
            referee.push(playing.start(self.use))


def on_status(referee: Referee, fighter_id: str, status: Status) -> None:
    """Offer the GM each check that the status provokes. A check names it in `provoked_by`."""
    fighter = referee[fighter_id]
    for power in choices.powers_for(fighter.current, When.CALLED):
        if power.provoked_by == status and (use := _ready(referee.state, fighter, power)):
            referee.ask_aside(OfferCheck(fighter_id, use))


class OfferCheck(Data, Task, frozen=True, tag="power.check"):
    """Play goes on around it, since a wait would tell the table what an NPC is."""

    actor: str
    use: Use

    @property
    def aside(self) -> bool:
        return True

    def question(self, state: State) -> Question | None:
        fighter, power = state[self.actor], self.use.power
        if not fighter.standing or power.provoked_by.lower() not in choices.tags_of(fighter):
            return None
        blank = playing.difficulty_blank(state, self.use, "difficulty", USE)
        text = f"{fighter.name} is {power.provoked_by.lower()}"
        options = (Option(USE, f"Call for {power.name}"), DECLINE)
        return Question(fighter.id, text, options, power.about, (blank,), for_gm=True, aside=True)

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        if choice == USE:
            referee.push(playing.start(replace(self.use, difficulty=int(values["difficulty"]))))

    def run(self, referee: Referee) -> None:
        """The fighter has fallen, or the provocation is over."""


def with_attack(state: State, fighter: Fighter, power: Power, choice: PowerChoice) -> Condition:
    """What a power that is used along with an attack does to its user for that attack."""
    landing = Landing(choices.use_of(fighter, power, choice), fighter.id, fighter.id)
    figures = Figures(fighter.current.figure, chosen=choice.chosen)
    before = (e for e in power.effects if _before_the_roll(e) and e.option in ("", choice.option))
    gathered = replace(lasting.gathered(before, figures), extra_actions=0)
    return replace(lasting.named(state, landing, gathered), endable=False)


def begin_attack(referee: Referee, fighter_id: str, power: Power, choice: PowerChoice) -> None:
    """Put an attack's power on its user. Push the attack's own tasks after this."""
    fighter = referee[fighter_id]
    condition = with_attack(referee.state, fighter, power, choice)
    if power.lasts is Lasts.ROUNDS:
        figures = Figures(fighter.current.figure, chosen=choice.chosen)
        condition = replace(condition, rounds=max(figures.value(power.duration), 1))
    else:
        referee.push(EndAttackPower(fighter_id, power.name))
    used_up = (*fighter.used_up, power.name) if power.once else fighter.used_up
    others = (c for c in fighter.conditions if not conditions.is_like(c, condition))
    added = [condition] if condition.does_something else []
    referee.update(fighter_id, conditions=(*others, *added), used_up=used_up)


class EndAttackPower(Data, Task, frozen=True, tag="power.end-attack"):
    actor: str
    power: str

    def run(self, referee: Referee) -> None:
        kept = (
            c
            for c in referee[self.actor].conditions
            if (c.power, c.source) != (self.power, self.actor)
        )
        conditions.set_all(referee, self.actor, tuple(kept))


def on_hit(
    referee: Referee,
    attacker_id: str,
    target_id: str,
    levels: int,
    tags: Collection[str],
    choice: PowerChoice | None = None,
) -> None:
    """After an attack has done that much damage: its own power's effects, and any for a hit."""
    attacker, target = referee[attacker_id], referee[target_id]
    powers = choices.powers_for(attacker.current, When.HIT)
    if not (choice or powers):
        return
    tags = [*tags, *[TARGET + tag for tag in choices.tags_of(target)]]
    uses = [
        choices.use_of(attacker, power, choices.usual(attacker.current, power), target_id)
        for power in powers
        if not choices.closed(attacker, power, tags=tags)
    ]
    if choice and (chosen := attacker.current.all_powers.get(choice.name)):
        after = tuple(effect for effect in chosen.effects if not _before_the_roll(effect))
        use = choices.use_of(
            attacker, replace(chosen, effects=after, once=False), choice, target_id
        )
        uses.append(replace(use, declared=True))
    for use in reversed(uses):
        figures = Figures(attacker.current.figure, target.current.figure, levels, use.chosen)
        landing = Landing(use, target_id, target_id, levels)
        if any(playing.happens(effect, landing, figures) for effect in use.power.effects):
            referee.push(playing.RollPower(attacker_id, replace(use, hit_for=levels)))


def _before_the_roll(effect: Effect) -> bool:
    return isinstance(effect, EffectData) and effect.lasts


def _ready(state: State, fighter: Fighter, power: Power | None) -> Use | None:
    """The usual use of a power, if it is open and can be paid for."""
    if power is None:
        return None
    choice = choices.usual(fighter.current, power)
    no_dice = (
        power.roll and power.roll.traits and not any(map(fighter.current.figure, power.roll.traits))
    )
    if no_dice or choices.unusable(state, fighter, power, choice):
        return None
    nearest = next(iter(choices.in_range(state, fighter, power)), None)
    return choices.use_of(fighter, power, choice, nearest.id if power.aimed and nearest else "")
