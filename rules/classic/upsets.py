"""What a manoeuvre that lands does besides damage: a fall, or a weapon knocked away."""

from msgspec.structs import replace

from rules import telling
from rules.classic import arms, pools, reports
from rules.classic.equipment import Style, Weapon
from rules.classic.house import house_of
from rules.classic.ledger import ledger_of, pose, sheet_of, stance_of
from rules.data import Data
from rules.pools import Pool
from rules.referee import Referee
from rules.state import Fighter
from rules.supplied import Task


class KeepFeet(Data, Task, frozen=True, tag="classic.keep-feet"):
    actor: str
    fighter: str
    difficulty: int

    def run(self, referee: Referee) -> None:
        fighter = referee[self.fighter]
        if not fighter.standing or stance_of(fighter).prone:
            return
        pool = pools.trait_pool(sheet_of(fighter), ("dexterity", "athletics"), ledger_of(fighter))
        terms = reports.conditioned(fighter, pool, Pool().plus("Balance", self.difficulty))
        result, shown = reports.rolled(referee, fighter, "Balance", *terms)
        pose(referee, fighter.id, prone=not result.successes)
        said = f"{fighter.name} {'stays up' if result.successes else 'falls prone'}"
        referee.open_card(self.actor, telling.about(fighter, said, "headline"), shown)
        referee.close_card(self.actor, telling.about(fighter, f"{said}."))


class RollDisarm(Data, Task, frozen=True, tag="classic.disarm"):
    """Damage that is neither soaked nor marked. It must beat the target's Strength."""

    actor: str
    target: str
    pool: Pool

    def run(self, referee: Referee) -> None:
        attacker, target = referee[self.actor], referee[self.target]
        sheet, weapon = sheet_of(target), _wielded(target)
        outcome = f"{target.name} has nothing to drop"
        if weapon:
            ones_subtract = house_of(referee.state).ones_subtract_damage
            result, shown = reports.rolled_effect(
                referee, attacker, "Disarm", self.pool, ones_subtract=ones_subtract
            )
            referee.show(attacker.id, shown)
            outcome = f"{target.name} keeps hold"
            if result.successes > sheet.rating("strength"):
                dropped = (*sheet.dropped, weapon.name)
                referee.update(target.id, sheet=replace(sheet, dropped=dropped))
                outcome = f"The {weapon.name.lower()} falls"
        referee.show(attacker.id, telling.about(target, outcome, "outcome"))
        line = f"tries to disarm {target.name}. {outcome}."
        referee.close_card(attacker.id, telling.deed(attacker, target, line))


def _wielded(fighter: Fighter) -> Weapon | None:
    """Ruling: the weapon of this round's attack, or else the first in hand."""
    declared = [slot.action.weapon for slot in ledger_of(fighter).slots]
    held = (w for w in arms.in_hand(sheet_of(fighter)) if w.style is not Style.NATURAL)
    return min(held, key=lambda weapon: weapon.name not in declared, default=None)
