"""An attack's last two steps: damage, then soak."""

from rules import conditions, declarations, telling
from rules.classic import health, reports
from rules.classic.house import house_of
from rules.classic.ledger import note, sheet_of
from rules.classic.sheet import Fate
from rules.data import Data
from rules.pools import Pool
from rules.referee import Referee
from rules.shapes import Role
from rules.supplied import Task
from rules.wounds import Harm

FALLS = {
    Fate.NONE: "is incapacitated",
    Fate.DEAD: "is dead",
    Fate.TORPOR: "falls into torpor",
    Fate.FINAL_DEATH: "meets Final Death",
}


class Hit(Data, frozen=True):
    """Harm on its way. The log will read: `source`'s name, `deed`, and how much it did."""

    source: str
    victim: str
    harm: Harm
    deed: str
    chimerical: bool = False
    unsoakable: bool = False

    @property
    def kind(self) -> str:
        return f"chimerical {self.harm}" if self.chimerical else self.harm


class RollDamage(Data, Task, frozen=True, tag="classic.damage"):
    actor: str
    hit: Hit
    pool: Pool

    def run(self, referee: Referee) -> None:
        ones_subtract = house_of(referee.state).ones_subtract_damage
        source = referee[self.hit.source]
        result, shown = reports.rolled_effect(
            referee, source, "Damage", self.pool, ones_subtract=ones_subtract
        )
        referee.show(self.actor, shown)
        referee.push(RollSoak(self.actor, self.hit, result.successes))


class RollSoak(Data, Task, frozen=True, tag="classic.soak"):
    actor: str
    hit: Hit
    damage: int

    def run(self, referee: Referee) -> None:
        victim = referee[self.hit.victim]
        sheet = sheet_of(victim)
        pool = health.soak_pool(sheet, self.hit.harm, self.hit.chimerical)
        pool = conditions.modified(pool, victim, "soak")
        unsoaked = self.damage
        if self.damage and pool.total > 0 and not self.hit.unsoakable:
            ones_subtract = house_of(referee.state).ones_subtract_soak
            result, shown = reports.rolled_effect(
                referee, victim, "Soak", pool, ones_subtract=ones_subtract
            )
            referee.show(self.actor, shown)
            unsoaked = max(self.damage - result.successes, 0)
        levels = unsoaked // 2 if health.halves(sheet, self.hit.harm) else unsoaked
        if levels < unsoaked:
            # Only a vampire halves, so for an NPC this is the GM's to know.
            tell = telling.private if victim.npc else telling.about
            referee.show(self.actor, tell(victim, f"{unsoaked} is halved.", "aside"))
        wound(referee, self.actor, self.hit, levels)
        if house_of(referee.state).dazing and health.dazes(sheet, levels):
            _daze(referee, victim.id)


def _daze(referee: Referee, victim_id: str) -> None:
    """The next turn is this round's if that is still to come."""
    victim = referee[victim_id]
    if not victim.standing:
        return
    referee.tell(telling.about(victim, f"{victim.name} is dazed, and loses the next turn."))
    if victim.active and not victim.next_pass:
        note(referee, victim_id, dazed=True)
        declarations.lose(referee, victim_id)
    else:
        note(referee, victim_id, dazed_next=True)


def wound(referee: Referee, actor: str, hit: Hit, levels: int) -> None:
    """Mark the levels, and finish the actor's card."""
    before = sheet_of(referee[hit.victim])
    after = health.wounded(before, hit.harm, levels, hit.chimerical)
    victim = referee.update(hit.victim, sheet=after)
    if levels:
        taken = telling.about(victim, f"{victim.name} takes {levels} {hit.kind}", "wound")
        referee.show(actor, taken, referee.health(victim.id))
        line = f"{hit.deed} for {levels} {hit.kind}."
    else:
        referee.show(actor, telling.about(victim, f"{victim.name} takes no damage", "outcome"))
        line = f"{hit.deed}, but does no damage."
    role: Role = "wound" if levels else "line"
    referee.close_card(actor, telling.deed(referee[hit.source], victim, line, role))
    if after.down and (not before.down or after.fate is not before.fate):
        referee.tell(telling.fall(referee.state, victim, FALLS[after.fate]))
