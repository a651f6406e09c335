"""An attack's first two steps: the attacker rolls, and the defender may.

The defender chooses before the attack is rolled, so `Strike` comes first and asks.
"""

from collections.abc import Mapping

from rules import declarations, telling
from rules.classic import arms, defence, grappling, movement, obstacles, pools, strikes
from rules.classic.acting import roll_action
from rules.classic.actions import Move
from rules.classic.damage import RollDamage
from rules.classic.defence import Guard
from rules.classic.equipment import Style, Weapon
from rules.classic.ledger import Stage, ledger_of, mark, note, sheet_of
from rules.classic.manoeuvres import MANOEUVRES, attempt_with, manoeuvre_of
from rules.classic.upsets import KeepFeet, RollDisarm
from rules.classic.wording import DEFENDS
from rules.data import Data
from rules.pools import Pool
from rules.referee import Referee
from rules.shapes import Option, Question
from rules.state import Fighter, State
from rules.supplied import Task
from rules.wounds import Harm

TAKE_THE_HIT = Option("take", "Take the hit", "Keep what was declared")
NOT_THIS_ROUND = Option("quiet", "Not this round", "Take every hit without being asked")


class Blow(Data, frozen=True):
    """An attack under way. One from hiding is an `ambush`, and allows no defence."""

    attacker: str
    index: int
    target: str
    weapon: Weapon
    ambush: bool = False
    new_target: bool = False


def attack(referee: Referee, attacker_id: str, index: int, *, new_target: bool) -> None:
    """Put an attack on show, and start it."""
    attacker = referee[attacker_id]
    action = ledger_of(attacker).slots[index].action
    target = referee[action.target]
    ambush = attacker.hidden and not attacker.grants_defence
    attacker = declarations.act_openly(referee, attacker_id)
    weapon = strikes.weapon_of(attacker, action)
    near = movement.closed_in(referee.state, attacker, weapon, target)
    referee.update(attacker_id, at=near.at, ledger=near.ledger)
    manoeuvre = MANOEUVRES.get(weapon.name)
    words = (manoeuvre.attempt or manoeuvre.verb) if manoeuvre else attempt_with(weapon)
    deed = f"{words} {target.name}"
    caption = declarations.caption(
        attacker,
        "" if manoeuvre else weapon.name,
        "Closing in" * (near.at != attacker.at),
        "From hiding" * ambush,
    )
    referee.open_card(attacker_id, telling.deed(attacker, target, deed, "headline"), *caption)
    blow = Blow(attacker_id, index, target.id, weapon, ambush, new_target)
    referee.push(Strike(attacker_id, blow))


class Strike(Data, Task, frozen=True, tag="classic.strike"):
    """The moment at which a target with no defence ready may still get one."""

    actor: str
    blow: Blow

    def question(self, state: State) -> Question | None:
        target = state[self.blow.target]
        ways = self._ways(state)
        if not ways or not target.wants_asking:
            return None
        attacker = state[self.actor]
        who = "Somebody unseen" if attacker.hidden else attacker.name
        on_the_spot = defence.may_declare_on_the_spot(target)
        return Question(
            target.id,
            f"{who} attacks {target.name}",
            (*ways, TAKE_THE_HIT, NOT_THIS_ROUND),
            "Defend now, or declare a split with a defence in it."
            if on_the_spot
            else "No declared defence answers it. Aborting gives up the declared action.",
            invites_declaration=on_the_spot,
        )

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        if choice == NOT_THIS_ROUND.key:
            referee.update(self.blow.target, quiet=True)
        elif choice != TAKE_THE_HIT.key:
            referee.show(self.actor, *defence.defend(referee, self.blow.target, choice))
        referee.push(RollAttack(self.actor, self.blow))

    def run(self, referee: Referee) -> None:
        if not self._stands(referee.state):
            _come_to_nothing(referee, self.blow)
            return
        target = referee[self.blow.target]
        free = [
            way.key
            for way in self._ways(referee.state)
            if not way.closed and way.key != defence.BY_POINT
        ]
        # Unasked, a fighter defends if away, or if there is no action to give up and they have
        # not chosen to take this round's hits.
        idle = target.late or (target.declared and not ledger_of(target).slots)
        defends = target.away or (idle and not target.quiet)
        self.answer(referee, free[0] if free and defends else TAKE_THE_HIT.key, {})

    def _stands(self, state: State) -> bool:
        attacker, target = state[self.actor], state[self.blow.target]
        live = ledger_of(attacker).slots[self.blow.index].live
        near = movement.in_reach(state, attacker, self.blow.weapon, target)
        return live and near and attacker.alert and target.visible and target.standing

    def _ways(self, state: State) -> list[Option]:
        target = state[self.blow.target]
        if not self._stands(state) or self.blow.ambush or not obstacles.can_defend(state, target):
            return []
        if defence.guard_against(target, self.actor, self.blow.weapon):
            return []
        return defence.ways_to_defend(target, self.blow.weapon)


class RollAttack(Data, Task, frozen=True, tag="classic.attack"):
    actor: str
    blow: Blow

    def run(self, referee: Referee) -> None:
        blow, attacker = self.blow, referee[self.actor]
        sheet, ledger = sheet_of(attacker), ledger_of(attacker)
        action = ledger.slots[blow.index].action
        if not blow.weapon.ranged and blow.target not in ledger.closed_with:
            note(referee, self.actor, closed_with=(*ledger.closed_with, blow.target))
        if blow.weapon.counted:
            fired = arms.fired(strikes.weapon_of(attacker, action), action.fire)
            referee.update(self.actor, sheet=sheet.with_weapon(fired))
        pool, difficulty = strikes.attack_roll(referee.state, attacker, blow.index)
        if blow.new_target:
            difficulty = pools.at_new_target(difficulty, action)
        result, shown = roll_action(referee, self.actor, blow.index, "Attack", pool, difficulty)
        referee.show(self.actor, shown)
        target = referee[blow.target]
        open_to_defence = obstacles.can_defend(referee.state, target) and not blow.ambush
        guard = defence.guard_against(target, self.actor, blow.weapon) if open_to_defence else None
        if guard:
            referee.push(RollDefence(self.actor, blow, guard, result.successes, result.botch))
        elif result.successes:
            _land(referee, blow, result.successes)
        else:
            _miss(referee, blow, botch=result.botch)


class RollDefence(Data, Task, frozen=True, tag="classic.defence"):
    actor: str
    blow: Blow
    guard: Guard
    successes: int
    botch: bool = False

    def run(self, referee: Referee) -> None:
        blow, guard, defender = self.blow, self.guard, referee[self.blow.target]
        label = f"{defender.name} {DEFENDS[guard.move]}"
        pool = defence.guard_pool(defender, guard)
        difficulty = pools.standard_difficulty()
        result, shown = roll_action(referee, defender.id, guard.index, label, pool, difficulty)
        referee.show(self.actor, shown)
        if result.botch:
            referee.tell(telling.about(defender, f"{defender.name} botches a {guard.move}."))
        margin = result.successes - self.successes
        if margin < 0:
            _land(referee, blow, -margin)
        elif margin and guard.move is Move.PARRY and (edge := _edge(defender, blow.weapon)):
            _cut_back(referee, blow, edge, margin, label)
        else:
            _miss(referee, blow, botch=self.botch, stopped_by=label if self.successes else "")


def _edge(defender: Fighter, attacked_with: Weapon) -> Weapon | None:
    """The lethal weapon, if any, that an unarmed attack runs onto."""
    weapon = arms.parrying_weapon(sheet_of(defender))
    lethal = weapon and weapon.harm is not Harm.BASHING
    return weapon if lethal and attacked_with.style is Style.NATURAL else None


def _cut_back(referee: Referee, blow: Blow, edge: Weapon, margin: int, parry: str) -> None:
    attacker, defender = referee[blow.attacker], referee[blow.target]
    hit = strikes.hit_with(defender, edge, attacker, f"parries {attacker.name} and cuts back")
    if attacker.hidden:
        # The parry is for everybody, and the wound for the GM, so each has a card.
        _miss(referee, blow, botch=False, stopped_by=parry)
        referee.open_card(attacker.id, telling.deed(defender, attacker, hit.deed, "headline"))
    pool = Pool().plus(edge.name, edge.damage).plus("Margin", margin, public=True)
    referee.push(RollDamage(attacker.id, hit, pool))


def _land(referee: Referee, blow: Blow, successes: int) -> None:
    attacker, target = referee[blow.attacker], referee[blow.target]
    action, manoeuvre = ledger_of(attacker).slots[blow.index].action, manoeuvre_of(blow.weapon)
    pool = strikes.damage_pool(referee.state, attacker, action, successes)
    hit = strikes.hit_by(attacker, action, target)
    if manoeuvre.topples:
        fallers = (target, attacker) if manoeuvre.dives else (target,)
        referee.push(*(KeepFeet(attacker.id, f.id, manoeuvre.topples) for f in fallers))
    if manoeuvre.holds:
        grappling.take_hold(referee, attacker.id, target.id)
        referee.show(attacker.id, telling.about(target, f"{target.name} is held", "outcome"))
    if manoeuvre.harms:
        referee.push(RollDamage(attacker.id, hit, pool))
    elif manoeuvre.disarms:
        referee.push(RollDisarm(attacker.id, target.id, pool))
    else:
        referee.close_card(attacker.id, telling.deed(referee[attacker.id], target, f"{hit.deed}."))


def _miss(referee: Referee, blow: Blow, *, botch: bool, stopped_by: str = "") -> None:
    attacker, target = referee[blow.attacker], referee[blow.target]
    outcome = stopped_by or ("A botch" if botch else "A miss")
    ending = f", but {stopped_by}" if stopped_by else " and botches" if botch else " and misses"
    referee.show(attacker.id, telling.about(target, outcome, "outcome"))
    deed = f"{attempt_with(blow.weapon)} {target.name}{ending}."
    referee.close_card(attacker.id, telling.deed(attacker, target, deed))


def _come_to_nothing(referee: Referee, blow: Blow) -> None:
    """A ruling took the attacker or the target away while the question was open."""
    attacker = referee[blow.attacker]
    referee.show(attacker.id, telling.about(attacker, "It comes to nothing", "outcome"))
    referee.close_card(attacker.id)
    if ledger_of(attacker).slots[blow.index].live:
        # Back in hand: its owner is asked for a new target, as for any other that has gone.
        mark(referee, attacker.id, blow.index, stage=Stage.HELD)
