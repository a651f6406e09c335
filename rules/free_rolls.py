"""Rolls outside any action: anybody's own, one that the GM calls for, or the GM's secret one."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.commands import CallForRoll, RollFreely
from rules.data import Data
from rules.log import EVERYBODY, GM_ALONE, Part
from rules.pools import LARGEST_POOL, FreeRoll
from rules.referee import Referee
from rules.refused import Refused
from rules.shapes import Option, Question, Words
from rules.state import Fighter, State
from rules.supplied import Task
from rules.words import dice_count, signed

MOST_BESIDES = 50  # dice on top of traits, which leaves room for them and for conditions
MOST_WAITING = 3  # rolls that one fighter has still to make


def roll_freely(referee: Referee, command: RollFreely, roller: Fighter | None) -> None:
    _check(roller, command.wanted)
    if roller and not command.secret:
        _check_room(referee.state, roller)
        referee.play([Rolling(roller.id, command.wanted)])
    else:
        _roll(
            referee, roller, roller.name if roller else command.name, command.wanted, command.secret
        )


def call_for(referee: Referee, command: CallForRoll, rollers: list[Fighter]) -> None:
    for roller in rollers:
        _check(roller, command.wanted)
        _check_room(referee.state, roller)
        said = f"The GM calls for a roll from {roller.name}: {command.wanted.label}."
        referee.tell(Part(Words(said, "quiet"), roller.onlookers))
        referee.play([Rolling(roller.id, command.wanted, called=True)])


class Rolling(Data, Task, frozen=True, tag="free-roll"):
    actor: str
    wanted: FreeRoll
    called: bool = False

    @property
    def aside(self) -> bool:
        return True

    def question(self, state: State) -> Question | None:
        roller, wanted = state[self.actor], self.wanted
        if not self.called or roller.npc or roller.away or roller.left:
            return None
        dice = signed(wanted.dice) if wanted.traits else dice_count(wanted.dice)
        terms = [" + ".join(wanted.traits).title(), dice * bool(wanted.dice)]
        terms.append(f"at difficulty {wanted.difficulty}" * bool(wanted.difficulty))
        text = f"The GM calls for a roll from {roller.name}: {wanted.label}"
        detail = " ".join(filter(None, terms))
        return Question(roller.id, text, (Option("roll", "Roll"),), detail, aside=True)

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        self.run(referee)

    def run(self, referee: Referee) -> None:
        roller = referee[self.actor]
        if not roller.left:
            _roll(referee, roller, roller.name, self.wanted, secret=False)


def _check_room(state: State, roller: Fighter) -> None:
    if sum(p.task.aside and p.task.actor == roller.id for p in state.paused) >= MOST_WAITING:
        raise Refused(f"{roller.name} has {MOST_WAITING} rolls still to make.")


def _check(roller: Fighter | None, wanted: FreeRoll) -> None:
    known = roller.sheet.trait_names() if roller else []
    if unknown := next((trait for trait in wanted.traits if trait not in known), None):
        whose = f"{roller.name}’s sheet has no {unknown.title()}." if roller else ""
        raise Refused(whose or "Traits need somebody whose traits they are.")
    if abs(wanted.dice) > LARGEST_POOL or not (wanted.traits or wanted.dice > 0):
        raise Refused(f"Pick traits, or give 1 to {LARGEST_POOL} dice.")
    if wanted.traits and wanted.dice > MOST_BESIDES:
        raise Refused(f"A pool holds {LARGEST_POOL} dice, so add at most {MOST_BESIDES} to traits.")


def _roll(
    referee: Referee, roller: Fighter | None, name: str, wanted: FreeRoll, secret: bool
) -> None:
    report, result = referee.ruleset.free_roll(referee, roller, wanted)
    audience = GM_ALONE if secret else roller.onlookers if roller else EVERYBODY
    outward = Part(replace(report, parts=""), audience)
    shown = Part(report, roller.owner if roller and not secret else GM_ALONE, outward)
    said = f"{name} rolls{' in secret' * secret}, {wanted.label}: {result}."
    referee.announce(roller.id if roller else "", Part(Words(said), audience), shown)
