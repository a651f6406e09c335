"""What a fighter declares, and any reflexive power or change of form that comes first."""

from collections.abc import Iterator
from functools import lru_cache

from rules.autopilot import kits, powers, spreads, targeting, worth
from rules.autopilot.kits import Purse
from rules.autopilot.picture import Enemy, Picture, Threat
from rules.autopilot.pilot import ME, STAND_IN, Candidate, Kit, Look, Pilot, billed
from rules.autopilot.powers import Working
from rules.autopilot.seeing import life_in
from rules.autopilot.spreads import NONE
from rules.autopilot.worth import WEIGHTS, Danger, Outlook
from rules.model.base import Data, replace
from rules.model.powers import Price, Targets, When
from rules.model.ruleset_types import Declaration
from rules.model.temperament import Temperament
from rules.model.wounds import Wounds
from rules.powers.prices import Bill

CHARGE = 25  # yards, from which somebody who fights up close could soon be at hand
BACKING_OFF = 0.7  # what it leaves of their harm, as a rule of thumb
CLOSING_IN = 1.3  # and what this makes of anybody's
FLAMES = 0.3  # the worth of not burning
MOST_TRIED = 6
PATIENCE = 10  # rounds, after which the enemy is taken to be better protected than it looks


class Stakes(Data, frozen=True):
    """All that a choice turns on, besides the fighter's kit and the target's look."""

    temperament: Temperament
    life: int
    wounds: Wounds
    purse: Purse
    danger: Danger
    targets_life: int
    brawler: bool  # the target fights up close, and is near
    harmless: bool
    others: int  # enemies whom a power on them all would stop, besides the target
    may_wait: bool  # it attacked in the last round, so it may do something else in this
    may_back_off: bool  # it held its ground in the last round, or a fight could drift for ever
    dragging: bool


class Weighed(Data, frozen=True):
    worth: float
    declaration: Declaration
    words: str
    bill: Bill = ()
    defends: bool = False


class Boost(Data, frozen=True, gc=True):
    """Something reflexive: a `working` of a power, or else a change to that `form`."""

    words: str
    working: Working | None = None
    form: str = ""


class Intention(Data, frozen=True, gc=True):
    """Declarations against the stand-in, the best first, and what to do before any."""

    ranked: tuple[Weighed, ...]
    boosts: tuple[Boost, ...] = ()


def intention(
    pilot: Pilot, picture: Picture, temperament: Temperament, facing: Threat | None = None
) -> tuple[Enemy, str, Intention]:
    """With the target, and why. One who is `facing` an attack declares on the spot."""
    kit = kits.kit_of(pilot, picture)
    target, why = targeting.pick(pilot, picture, kit, temperament, picture.enemies)
    look = kits.look_of(pilot, kit, target)
    if temperament is Temperament.PLAIN:
        return target, why, _plain(pilot, kit, look)
    me, danger = picture.me, worth.danger_in(picture)
    if facing:
        danger = replace(danger, known=(facing,), first=1)
    near = target.yards is not None and target.yards <= CHARGE
    stakes = Stakes(
        temperament,
        life_in(me.current.health()),
        me.sheet.wounds,
        kits.purse_of(pilot, me),
        danger,
        target.seen.life,
        near and not worth.usual_threat(target).ranged,
        target.seen.harmless,
        min(sum(not e.seen.harmless for e in picture.enemies if e is not target), 2),
        _attacked_last_round(pilot, picture),
        near and not (me.previous and pilot.gives_ground(me.previous)),
        picture.round > PATIENCE,
    )
    return target, why, _intention(pilot, kit, look, stakes)


def _attacked_last_round(pilot: Pilot, picture: Picture) -> bool:
    me = picture.me
    if me.previous is None or pilot.aims(me, me.previous):
        return True
    used = map(me.current.all_powers.get, pilot.powers_in(me.previous))
    return any(power and powers.harms(power) for power in used)


@lru_cache(maxsize=2048)
def _plain(pilot: Pilot, kit: Kit, look: Look) -> Intention:
    weighed = (
        Weighed(
            spreads.mean(c.levels) + worth.LATER * spreads.mean(c.later), c.declaration, _said(c)
        )
        for c in pilot.plain(kit, look)
    )
    return Intention(_best_first(weighed))


def _best_first(weighed: Iterator[Weighed]) -> tuple[Weighed, ...]:
    return tuple(sorted(weighed, key=lambda each: -each.worth)[:MOST_TRIED])


def _said(candidate: Candidate) -> str:
    if candidate.levels == NONE:
        return candidate.words
    return f"{candidate.words}, for {worth.in_levels(candidate.levels)}"


@lru_cache(maxsize=8192)
def _intention(pilot: Pilot, kit: Kit, look: Look, stakes: Stakes) -> Intention:
    judge = Judge(pilot, kit, look, stakes)
    ranked = _best_first(judge.declarations())
    purse = kits.left_after(stakes.purse, ranked[0].bill) if ranked else stakes.purse
    boosts = sorted(judge.boosts(purse or ()), key=lambda pair: -pair[0])
    return Intention(ranked, tuple(boost for gain, boost in boosts if gain > 0))


class Judge:
    """Weighs each thing that a fighter could do in one situation."""

    def __init__(self, pilot: Pilot, kit: Kit, look: Look, stakes: Stakes) -> None:
        self.pilot, self.kit, self.look, self.stakes = pilot, kit, look, stakes
        self.weights, danger = WEIGHTS[stakes.temperament], stakes.danger
        self.outlook: Outlook = worth.outlook(
            pilot, kit, look, self.weights, stakes.life, danger.guess, danger.enemies_each
        )
        self.berserk = stakes.temperament is Temperament.BERSERK
        cures = powers.cures(pilot, kit, stakes.wounds) if stakes.wounds.total else ()
        self.workings = (*powers.workings(pilot, kit), *cures)
        if stakes.dragging and any(powers.pierces(each.power) for each in self.workings):
            self.workings = tuple(
                each
                for each in self.workings
                if powers.pierces(each.power) or not powers.harms(each.power)
            )

    def declarations(self) -> Iterator[Weighed]:
        stakes = self.stakes
        for candidate in _candidates(self.pilot, self.kit, self.look):
            if kits.left_after(stakes.purse, candidate.bill) is not None and self._fits(candidate):
                yield self._weighed(candidate)
        for working in self.workings:
            declared = working.power.when in (When.ACTION, When.MOVEMENT)
            if declared and self._open(working, stakes.purse):
                yield from self._as_the_action(working)

    def _fits(self, candidate: Candidate) -> bool:
        if candidate.levels == NONE and candidate.later == NONE:
            return self.stakes.may_wait and not self.berserk
        if candidate.step == "closer":
            return self.berserk or not self.stakes.brawler
        return not candidate.step or (self.stakes.may_back_off and not self.berserk)

    def _weighed(self, candidate: Candidate) -> Weighed:
        stakes, outlook = self.stakes, self.outlook
        dealt = worth.loss(candidate.levels, stakes.targets_life)
        dealt += worth.LATER * worth.loss(candidate.later, stakes.targets_life)
        exposure = {"closer": CLOSING_IN, "away": BACKING_OFF if stakes.brawler else 1.01}
        total = self._round(dealt, candidate.guard, exposure.get(candidate.step, 1))
        if candidate.step == "away" and stakes.brawler:  # it gains time, whoever is attacked now
            total += outlook.rate * outlook.taken * (1 - BACKING_OFF) * worth.LATER
        if candidate.after:
            total += outlook.rounds * self._gains(candidate.after)
        total -= self._price(candidate.bill)
        defends = candidate.guard is not None
        return Weighed(total, candidate.declaration, _said(candidate), candidate.bill, defends)

    def _round(self, dealt: float, guard: object, exposure: float = 1) -> float:
        """What the fighter does counts for less if they are likely to be hurt before doing it."""
        stakes = self.stakes
        taken = worth.taken(self.pilot, self.kit, guard, stakes.life, stakes.danger)
        spoiled = 0 if self.berserk else stakes.danger.first * taken / worth.of_life(stakes.life)
        return dealt * (1 - spoiled) - self.outlook.rate * taken * exposure

    def _as_the_action(self, working: Working) -> Iterator[Weighed]:
        power = working.power
        attacks = powers.harms(power)
        if not (attacks or working.puts_out or self.stakes.may_wait) or (
            self.berserk and not attacks
        ):
            return
        good = self._good_of(working, rounds_lost=1)
        target = (STAND_IN if power.hostile else ME) if power.aimed else ""
        declaration = self.pilot.using(self.kit, power, working.choice, target)
        total = self._round(good, None) - self._price(working.bill, working.backlash)
        if good > 0:
            yield Weighed(total, declaration, self._words(working), working.bill)

    def boosts(self, purse: Purse) -> Iterator[tuple[float, Boost]]:
        """Each with what it gains. They have only the points that the declaration leaves."""
        for working in self.workings:
            power = working.power
            wanted = not self.berserk or working.after or powers.harms(power)
            if power.when is When.REFLEXIVE and wanted and self._open(working, purse):
                price = self._price(working.bill, working.backlash) or self.weights.point / 2
                yield (
                    self._good_of(working, rounds_lost=0) - price,
                    Boost(self._words(working), working),
                )
        for form, bill, after in _forms(self.kit):
            if kits.left_after(purse, bill) is not None:
                gain = (1 + self.outlook.rounds) * self._gains(after)
                price = self._price(bill) or self.weights.point / 2
                yield gain - price, Boost(f"{form} is the better form to fight in", form=form)

    def _open(self, working: Working, purse: Purse) -> bool:
        power, yards = working.power, self.look.yards
        too_far = power.hostile and yards is not None and 0 < power.yards < yards
        return not too_far and kits.left_after(purse, working.bill) is not None

    def _good_of(self, working: Working, *, rounds_lost: int) -> float:
        stakes, outlook = self.stakes, self.outlook
        struck = 1 + stakes.others * (working.power.targets is Targets.ENEMIES)
        stopped = struck - stakes.harmless
        good = struck * worth.loss(working.levels, stakes.targets_life)
        good += stopped * min(working.stalls, outlook.rounds + 0.5) * outlook.rate * outlook.taken
        mended = worth.of_life(stakes.life + spreads.mean(working.heals)) - worth.of_life(
            stakes.life
        )
        good += mended * max(outlook.rate, 0 if rounds_lost else 0.5) + FLAMES * working.puts_out
        if working.after:
            rounds = min(working.rounds, outlook.rounds + 1) - rounds_lost
            good += working.chance * rounds * self._gains(working.after)
        return good

    def _gains(self, after: Kit) -> float:
        stakes, rate = self.stakes, self.outlook.rate
        return worth.gains(self.pilot, self.kit, after, self.look, stakes.life, stakes.danger, rate)

    def _price(self, bill: Bill, more: int = 0) -> float:
        return (
            self.weights.point * (sum(price.points for price in bill) + more) if bill or more else 0
        )

    def _words(self, working: Working) -> str:
        what_for = {
            f"for {worth.in_levels(working.levels)}": powers.harms(working.power),
            "to stop the attacks": working.stalls,
            f"to heal {worth.in_levels(working.heals)}": spreads.mean(working.heals),
            "before it does more harm": working.puts_out,
        }
        said = next((words for words, holds in what_for.items() if holds), "to better the odds")
        return f"{working.name}, {said}"


@lru_cache(maxsize=2048)
def _candidates(pilot: Pilot, kit: Kit, look: Look) -> tuple[Candidate, ...]:
    return (*pilot.plain(kit, look), *pilot.clever(kit, look))


@lru_cache(maxsize=1024)
def _forms(kit: Kit) -> tuple[tuple[str, Bill, Kit], ...]:
    """Only a fighter in their own shape changes, or two free forms might follow each other."""
    sheet = kit.me.sheet
    if sheet.present_form.name and not sheet.present_form.breed:
        return ()
    return tuple(
        (
            form.name,
            billed(sheet, [Price(form.resource, form.cost)] if form.resource and form.cost else []),
            Kit.of(replace(kit.me, sheet=sheet.in_form(form.name)), kit.options),
        )
        for form in sheet.forms
        if not form.breed
    )
