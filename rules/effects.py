"""What comes of an other action, which the GM picks: damage, healing, a condition or nothing."""

from collections.abc import Mapping

from rules import conditions, declarations, telling
from rules.data import Data
from rules.log import Part
from rules.referee import Referee
from rules.shapes import Blank, Option, Question
from rules.state import Condition, Fighter, State
from rules.supplied import Task
from rules.wounds import Harm

MOST_LEVELS = 30
NOTHING = Option("nothing", "No further effect")
DAMAGE = Option("damage", "Deal damage")
HEALING = Option("healing", "Heal")
CONDITION = Option("condition", "Add condition")


def tried(state: State, actor: str, text: str, target: str, ending: str = "") -> Part:
    """The words for an attempt: with no ending, as a card's headline."""
    subject = state.find(target)
    on = f" on {subject.name}" if subject and subject.visible else ""
    said = f"{state[actor].name} tries “{text}”{on}{ending}"
    return telling.about(state[actor], said, "line" if ending else "headline")


class PickEffect(Data, Task, frozen=True, tag="effect"):
    """It finishes the actor's open card. `soakable` is whether the rule set rolls soak."""

    actor: str
    text: str
    target: str = ""
    successes: int = 0
    verdict: str = ""
    soakable: bool = False

    def question(self, state: State) -> Question | None:
        actor = state[self.actor]
        if actor.left:
            return None
        subjects = {f.id: f.name for f in state.fighters if f.visible or f.id == actor.id}
        names = tuple(Option(*subject) for subject in subjects.items())
        whom = self.target if self.target in subjects else actor.id
        levels = str(min(max(self.successes, 1), MOST_LEVELS))
        harms = tuple(Option(harm, harm.capitalize()) for harm in Harm)
        soaks = (Option("yes", "Roll soak"), Option("no", "No soak"))
        blanks = (
            Blank("victim", "To", DAMAGE.key, whom, choices=names),
            Blank("damage", "Levels", DAMAGE.key, levels, (1, MOST_LEVELS)),
            Blank("harm", "Kind", DAMAGE.key, Harm.BASHING, choices=harms),
            *[Blank("soak", "Soak", DAMAGE.key, "yes", choices=soaks)] * self.soakable,
            Blank("patient", "Whom", HEALING.key, whom, choices=names),
            Blank("healing", "Levels", HEALING.key, levels, (1, MOST_LEVELS)),
            Blank("bearer", "On", CONDITION.key, whom, choices=names),
            Blank("name", "Condition", CONDITION.key),
        )
        text = f"What comes of {actor.name}’s “{self.text}”?"
        options = (NOTHING, DAMAGE, HEALING, CONDITION)
        return Question(actor.id, text, options, self.verdict.capitalize(), blanks, for_gm=True)

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        if choice == NOTHING.key:
            self.run(referee)
            return
        subject = referee[values.get("victim") or values.get("patient") or values["bearer"]]
        if subject.id != self.actor:
            declarations.act_openly(referee, self.actor)
        self.run(referee)
        actor = referee[self.actor]
        if choice == DAMAGE.key:
            # It has a card of its own: its victim may be seen where the attempt was not.
            headline = telling.deed(actor, subject, f"hurts {subject.name}", "headline")
            referee.open_card(actor.id, headline)
            harm, levels = Harm(values["harm"]), int(values["damage"])
            soak = values.get("soak") == "yes"
            referee.ruleset.hurt(referee, actor, subject, harm, levels, soak=soak)
        elif choice == HEALING.key:
            _heal(referee, actor, subject, int(values["healing"]))
        else:
            referee.tell(conditions.add(referee, referee[subject.id], Condition(values["name"])))

    def run(self, referee: Referee) -> None:
        ending = f": {self.verdict}." if self.verdict else "."
        referee.close_card(
            self.actor, tried(referee.state, self.actor, self.text, self.target, ending)
        )


def _heal(referee: Referee, healer: Fighter, patient: Fighter, levels: int) -> None:
    referee.update(patient.id, sheet=patient.sheet.healed(levels))
    amount = f" by {levels}" if referee.ruleset.shows_tracks(referee.state) else ""
    said = f"heals {patient.name}{amount}."
    referee.tell(telling.deed(healer, patient, said), referee.health(patient.id))
