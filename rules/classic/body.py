"""Flesh that mends itself: a vampire's by blood, and a werewolf's by regeneration."""

from msgspec.structs import replace

from rules import telling
from rules.classic import reports
from rules.classic.ledger import sheet_of
from rules.classic.sheet import Sheet
from rules.data import Data
from rules.log import Part
from rules.pools import Pool
from rules.referee import Referee
from rules.supplied import Task

REGENERATION = 8  # its difficulty


def mendable(sheet: Sheet) -> int:
    return sheet.wounds.bashing + sheet.wounds.lethal


def regenerates(sheet: Sheet) -> bool:
    return sheet.shifted and not sheet.fate and mendable(sheet) > 0


def mend(referee: Referee, fighter_id: str, levels: int, *details: Part) -> None:
    """Heal bashing, then lethal. That an NPC can would say what it is, so only the GM is told."""
    fighter = referee[fighter_id]
    sheet = sheet_of(fighter)
    levels = min(levels, mendable(sheet))
    referee.update(fighter_id, sheet=replace(sheet, wounds=sheet.wounds.less(levels)))
    said = f"{fighter.name} heals {levels or 'no'} level{'s' * (levels != 1)}."
    tell = telling.private if fighter.npc else telling.about
    referee.tell(tell(fighter, said, "line"), *details, referee.health(fighter_id))


class Regenerate(Data, Task, frozen=True, tag="classic.regenerate"):
    """Ruling: it is rolled as each round starts, with no wound penalty, even when Incapacitated."""

    actor: str

    def run(self, referee: Referee) -> None:
        fighter = referee[self.actor]
        pool = Pool().plus("Stamina", sheet_of(fighter).rating("stamina"))
        difficulty = Pool().plus("Regeneration", REGENERATION)
        result, shown = reports.rolled(referee, fighter, "Regeneration", pool, difficulty)
        mend(referee, fighter.id, min(result.successes, 1), shown)
