"""Which powers the autopilot can judge, and what each way of using one is likely to do."""

from collections.abc import Iterator
from functools import lru_cache

from rules.autopilot import spreads
from rules.autopilot.pilot import ME, Kit, Pilot, billed
from rules.autopilot.spreads import NONE, Spread
from rules.model.amounts import Figures
from rules.model.base import Data, replace
from rules.model.conditions import Stat, Status, matches
from rules.model.pools import TraitRoll
from rules.model.powers import Effect, Landing, Lasts, On, Power, PowerChoice, Targets, Use, When
from rules.model.ruleset_types import Sheet
from rules.model.temperament import Temperament
from rules.model.wounds import Injury, Wounds
from rules.powers import choices, lasting, prices
from rules.powers.effects.ask import Ask
from rules.powers.effects.change import ChangeStat
from rules.powers.effects.damage import Damage
from rules.powers.effects.end_status import EndStatus
from rules.powers.effects.extra import Extra
from rules.powers.effects.heal import Heal
from rules.powers.effects.points import Points
from rules.powers.effects.status import GiveStatus
from rules.powers.effects.weapon import GiveWeapon
from rules.powers.playing import happens
from rules.powers.prices import Bill

BY_THEMSELVES = (When.ALWAYS, When.HIT, When.ROUND, When.FALLING, When.CALLED)
ON_ITS_USER = (Targets.SELF, Targets.ANYBODY)
STOPPING = (Status.HELPLESS, Status.CANNOT_ATTACK, Status.FLEEING, Status.LOSES_ACTION)
# The odds of one round's blows say nothing of these.
UNJUDGED = (Stat.INITIATIVE, Stat.SPEED, Stat.HEALTH)
LONG = 3  # rounds: as good as the rest of the fight
USUAL_POOL = 6  # dice; one who loses them all has lost the round
MOST_NUMBERS = 4  # that are tried for a power's number


class Working(Data, frozen=True, gc=True):
    """One way to use a power, and what it comes to against the stand-in or on its user."""

    power: Power
    choice: PowerChoice
    bill: Bill
    backlash: int = 0  # points that it puts on its user, such as Paradox
    levels: Spread = NONE
    stalls: float = 0  # the rounds that its target loses
    heals: Spread = NONE
    puts_out: bool = False
    after: Kit | None = None  # its user if it works, which it does with `chance`, for `rounds`
    chance: float = 1
    rounds: float = 0

    @property
    def name(self) -> str:
        return f"{self.power.name}: {self.choice.option}" if self.choice.option else self.power.name


def never_uses(sheet: Sheet, temperament: Temperament) -> tuple[str, ...]:
    """The names of the sheet's powers that a fighter of that temperament leaves alone."""
    chosen = (power for power in sheet.all_powers.values() if power.when not in BY_THEMSELVES)
    unused = (power for power in chosen if not power.inborn and not _suits(power, temperament))
    extras = (p for p in sheet.powers if p.when is When.ALWAYS and p.prices)
    bought = extras if temperament is Temperament.PLAIN else ()
    return tuple(power.name for power in (*unused, *bought))


def _suits(power: Power, temperament: Temperament) -> bool:
    if temperament is Temperament.BERSERK and not harms(power):
        return (
            power.when in (When.REFLEXIVE, When.ATTACK) and can_judge(power) and not _tends(power)
        )
    return temperament is not Temperament.PLAIN and can_judge(power)


def _tends(power: Power) -> bool:
    return power.hostile or any(isinstance(effect, Heal | EndStatus) for effect in power.effects)


def harms(power: Power) -> bool:
    return power.hostile and any(isinstance(e, Damage) and not e.to_user for e in power.effects)


def pierces(power: Power) -> bool:
    """Whether it does harm that nothing lessens."""
    return harms(power) and any(isinstance(e, Damage) and not e.soak for e in power.effects)


def can_judge(power: Power) -> bool:
    """Whether it needs no ruling, and does something that the odds can weigh."""
    ruled = power.confirm or (power.roll and power.roll.gm_sets)
    if ruled or any(
        isinstance(effect, Ask) or _backfires(power, effect) for effect in power.effects
    ):
        return False
    if power.when is When.ATTACK:
        lent = (isinstance(effect, ChangeStat | Extra) for effect in power.effects)
        return all(lent) and not power.roll
    if power.hostile:
        # A free one could be tried for ever.
        once_a_round = power.when in (When.ACTION, When.MOVEMENT) or _is_limited(power)
        return (
            once_a_round and power.when is not When.ATTACKED and any(map(_hinders, power.effects))
        )
    if power.roll and power.when in (When.REFLEXIVE, When.ATTACKED) and not _is_limited(power):
        return False
    return power.targets in ON_ITS_USER and any(map(_helps, power.effects))


def _is_limited(power: Power) -> bool:
    return any(not price.outside_limit for price in prices.bill_for(power, power.fewest))


def _backfires(power: Power, effect: Effect) -> bool:
    on_user = effect.to_user or not power.hostile
    return on_user and effect.on is not On.BOTCH and isinstance(effect, Damage | GiveStatus)


def _hinders(effect: Effect) -> bool:
    if isinstance(effect, ChangeStat):
        return effect.stat in (Stat.DICE, Stat.DIFFICULTY) and matches(effect.only, ("attack",))
    return isinstance(effect, Damage) or (
        isinstance(effect, GiveStatus) and effect.status in STOPPING
    )


def _helps(effect: Effect) -> bool:
    if isinstance(effect, ChangeStat):
        return effect.stat not in UNJUDGED
    if isinstance(effect, EndStatus):
        return effect.status is Status.BURNING
    return isinstance(effect, Heal | Extra | GiveWeapon)


def with_attacks(sheet: Sheet) -> Iterator[tuple[Power, PowerChoice]]:
    """The powers that a rule set's candidates may add to an attack."""
    for power in filter(can_judge, choices.powers_for(sheet, When.ATTACK)):
        yield from ((power, choice) for choice in _ways(sheet, power))


def _ways(sheet: Sheet, power: Power) -> Iterator[PowerChoice]:
    """A number that costs nothing, such as a Bunk's, is the GM's to judge, so it is the lowest."""
    paid = any(price.each for price in power.prices)
    for number in choices.numbers(sheet, power)[: MOST_NUMBERS if paid else 1]:
        yield from (PowerChoice(power.name, number, option) for option in power.options or ("",))


@lru_cache(maxsize=2048)
def workings(pilot: Pilot, kit: Kit) -> tuple[Working, ...]:
    """Of every power that the fighter could pick now, but for those that heal."""
    return tuple(_workings(pilot, kit, kit.me.current, healing=False))


@lru_cache(maxsize=2048)
def cures(pilot: Pilot, kit: Kit, wounds: Wounds) -> tuple[Working, ...]:
    """A kit does not keep its wounds, so these are worked out apart."""
    return tuple(_workings(pilot, kit, kit.me.current.with_wounds(wounds), healing=True))


def _workings(pilot: Pilot, kit: Kit, sheet: Sheet, *, healing: bool) -> Iterator[Working]:
    me = replace(kit.me, sheet=sheet.under(()))
    in_effect = {condition.power for condition in me.conditions}
    for power in choices.powers_for(
        sheet, When.ACTION, When.MOVEMENT, When.REFLEXIVE, When.ATTACKED
    ):
        heals = not power.hostile and any(isinstance(effect, Heal) for effect in power.effects)
        again = power.name in in_effect and not (power.stacks and power.prices)
        if heals is healing and not again and can_judge(power):
            open_ways = (c for c in _ways(sheet, power) if not choices.closed(me, power, c.option))
            yield from (_working(pilot, kit, sheet, power, choice) for choice in open_ways)


def _working(pilot: Pilot, kit: Kit, sheet: Sheet, power: Power, choice: PowerChoice) -> Working:
    target = pilot.stand_in(kit).current if power.hostile else sheet
    usual = Figures(sheet.figure, target.figure, chosen=choice.chosen)
    outcomes = []
    for count, chance in enumerate(_successes(pilot, kit, power, usual)):
        figures = Figures(sheet.figure, target.figure, count, choice.chosen)
        landing = Landing(Use(power, ME, option=choice.option), ME, ME, count)
        effects = [e for e in power.effects if not e.to_user and happens(e, landing, figures)]
        outcomes.append(Outcome(chance, figures, effects, _rounds(power, figures)))
    backlash = sum(
        effect.amount("points", usual)
        for effect in power.effects
        if isinstance(effect, Points) and effect.to_user and effect.on is On.ANY
    )
    working = Working(power, choice, billed(sheet, prices.bill_for(power, choice.chosen)), backlash)
    if power.hostile:
        return _on_an_enemy(pilot, kit, working, outcomes)
    return _on_its_user(kit, sheet, working, outcomes)


class Outcome(Data, frozen=True, gc=True):
    """What a power does with one number of successes."""

    chance: float
    figures: Figures
    effects: list[Effect]
    rounds: int


def _successes(pilot: Pilot, kit: Kit, power: Power, figures: Figures) -> Spread:
    roll, own = power.roll, spreads.exactly(1)
    if roll and roll.traits:
        difficulty, tags = figures.value(roll.difficulty), ("power", power.name.lower())
        wanted = TraitRoll("", roll.traits, difficulty, unhindered=roll.unhindered, tags=tags)
        own = pilot.successes(kit.me, kit.options, wanted)
    if not (roll and roll.resist and power.hostile):
        return own
    wanted = TraitRoll("", roll.resist, figures.value(roll.resist_difficulty))
    resisted = list(enumerate(pilot.successes(pilot.stand_in(kit), kit.options, wanted)))
    return spreads.gathered((n - less, p * q) for n, p in enumerate(own) for less, q in resisted)


def _rounds(power: Power, figures: Figures) -> int:
    """How many it lasts, the one in which it begins included."""
    if power.lasts in (Lasts.ROUNDS, Lasts.USES):
        return max(min(figures.value(power.duration), LONG + 1), 1)
    return 2 if power.lasts is Lasts.NEXT_ROUND else LONG + 1


def _on_an_enemy(pilot: Pilot, kit: Kit, working: Working, outcomes: list[Outcome]) -> Working:
    dealt, stalls = [], 0.0
    for outcome in outcomes:
        blows = (
            pilot.injured(kit, _injury(effect, outcome.figures))
            for effect in outcome.effects
            if isinstance(effect, Damage)
        )
        dealt += [(n, outcome.chance * p) for n, p in enumerate(spreads.total(blows))]
        stalls += outcome.chance * _stalled(outcome)
    return replace(working, levels=spreads.gathered(dealt), stalls=stalls)


def _injury(effect: Damage, figures: Figures) -> Injury:
    levels, difficulty = (effect.amount(field, figures) for field in ("levels", "soak_difficulty"))
    return Injury(effect.harm, levels, "", effect.soak, effect.rolled, effect.armour, difficulty)


def _stalled(outcome: Outcome) -> float:
    """The target may have acted already in the round in which it begins."""
    left = lasting.gathered(outcome.effects, outcome.figures)
    rounds = outcome.rounds - 0.5
    if stops := set(left.statuses).intersection(STOPPING):
        return 1 if stops == {Status.LOSES_ACTION} else rounds
    dice = sum(change.by for change in left.changes_to(Stat.DICE, ("attack",)))
    harder = sum(change.by for change in left.changes_to(Stat.DIFFICULTY, ("attack",)))
    return rounds * max(min((harder - dice) / USUAL_POOL, 1), 0)


def _on_its_user(kit: Kit, sheet: Sheet, working: Working, outcomes: list[Outcome]) -> Working:
    """What lasts is judged as it would be with the middle number of successes, if there are any."""
    healed = (
        (sum(_healed(sheet, e, o.figures) for e in o.effects if isinstance(e, Heal)), o.chance)
        for o in outcomes
    )
    puts_out = any(isinstance(effect, EndStatus) for effect in working.power.effects)
    working = replace(working, heals=spreads.gathered(healed), puts_out=puts_out)
    working_ones = [outcome for outcome in outcomes if outcome.effects and outcome.chance]
    chance = left = sum(outcome.chance for outcome in working_ones)
    for outcome in working_ones:
        if (left := left - outcome.chance) > chance / 2:
            continue
        condition = lasting.gathered(outcome.effects, outcome.figures)
        if not condition.does_something:
            break
        name = working.power.name
        conditions = (*kit.me.conditions, replace(condition, name=name, power=name))
        after = Kit.of(replace(kit.me, conditions=conditions), kit.options)
        raised = (trait for c in condition.changes if c.stat is Stat.TRAIT for trait in c.only)
        if working.power.stacks and not all(map(after.me.current.can_keep, raised)):
            break
        return replace(working, after=after, chance=chance, rounds=outcome.rounds)
    return working


def _healed(sheet: Sheet, effect: Heal, figures: Figures) -> int:
    left = sheet.wounds.less(effect.amount("levels", figures), effect.kinds)
    return sheet.wounds.total - left.total
