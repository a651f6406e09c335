"""The Stamina roll that opens each turn of a fighter whose last box holds bashing."""

from msgspec.structs import replace

from rules import declarations, telling
from rules.data import Data
from rules.pools import Pool
from rules.referee import Referee
from rules.state import Fighter
from rules.supplied import Task
from rules.tactical import acting, damage
from rules.tactical.ledger import note, sheet_of


def must_roll(fighter: Fighter) -> bool:
    return fighter.alert and sheet_of(fighter).reeling


def stay_conscious(referee: Referee, actor: Fighter) -> None:
    if not must_roll(actor):
        return
    sheet = sheet_of(actor)
    pool = Pool().plus("Stamina", sheet.rating("stamina"))
    result, report = acting.throw(referee, actor, "Stay conscious", pool)
    # That the roll is needed at all says how hurt they are.
    shown = referee.ruleset.shows_tracks(referee.state) and not actor.npc
    tell = telling.about if shown else telling.private
    roll = acting.shown(actor, report, None if shown else actor.owner)
    outcome = "stays conscious" if result.successes else "passes out"
    referee.tell(tell(actor, f"{actor.name} {outcome}.", "line"), roll)
    if not result.successes:
        referee.update(actor.id, sheet=replace(sheet, unconscious=True))
        damage.fall(referee, actor.id)
        declarations.display(referee, actor.id, "is down")


class SkippedTurn(Data, Task, frozen=True, tag="tactical.skipped-turn"):
    """Skip gives up the turn's actions, and not its roll."""

    actor: str

    def run(self, referee: Referee) -> None:
        stay_conscious(referee, note(referee, self.actor, owes_stamina_roll=False))
