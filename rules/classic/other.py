"""Other action: free text with an optional roll. The GM sets its difficulty, then its effect."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules import declarations, telling
from rules.classic import legal, pools
from rules.classic.acting import roll_action, use_up
from rules.classic.actions import Action
from rules.classic.damage import Hit, RollSoak, wound
from rules.classic.ledger import ledger_of, sheet_of
from rules.classic.reports import report
from rules.classic.rolls import EASIEST, HARDEST, STANDARD, roll
from rules.data import Data
from rules.log import Part
from rules.pools import Pool
from rules.referee import Referee
from rules.shapes import Blank, Option, Question, Role
from rules.state import Condition, Fighter, State
from rules.supplied import Task
from rules.words import successes_count
from rules.wounds import Harm

MOST_LEVELS = 30
ROLL = Option("roll", "Roll")
NOTHING = Option("nothing", "No further effect")
DAMAGE = Option("damage", "Deal damage")
HEALING = Option("healing", "Heal")
CONDITION = Option("condition", "Add condition")


class Attempt(Data, frozen=True):
    actor: str
    index: int
    action: Action
    new_target: bool = False

    def target(self, state: State) -> Fighter | None:
        found = state.find(self.action.target)
        return found if found and found.visible else None

    def told(self, state: State, ending: str = "", role: Role = "line") -> Part:
        actor, target = state[self.actor], self.target(state)
        on = f" on {target.name}" if target else ""
        return telling.about(actor, f"{actor.name} tries “{self.action.text}”{on}{ending}", role)


def attempt(
    referee: Referee, actor_id: str, index: int, action: Action, *, new_target: bool = False
) -> None:
    """Put an other action on show, and start it."""
    tried = Attempt(actor_id, index, action, new_target)
    if tried.target(referee.state):
        declarations.act_openly(referee, actor_id)
    caption = declarations.caption(referee[actor_id], "Reflexive" * action.reflexive)
    referee.open_card(actor_id, tried.told(referee.state, role="headline"), *caption)
    if action.rolls:
        referee.push(SetDifficulty(actor_id, tried))
    else:
        use_up(referee, actor_id, index)
        referee.push(PickEffect(actor_id, tried))


class SetDifficulty(Data, Task, frozen=True, tag="classic.set-difficulty"):
    actor: str
    tried: Attempt

    def question(self, state: State) -> Question | None:
        actor, action = state[self.actor], self.tried.action
        if not actor.alert:
            return None
        labels = {"difficulty": "Difficulty"}
        detail = pools.action_pool(sheet_of(actor), ledger_of(actor), self.tried.index).explained
        if action.resist and self.tried.target(state):
            labels["resist"] = "Difficulty to resist"
            detail += f", resisted by {' + '.join(action.resist).title()}"
        blanks = tuple(
            Blank(key, label, ROLL.key, str(STANDARD), (EASIEST, HARDEST))
            for key, label in labels.items()
        )
        text = f"How hard is it for {actor.name} to “{action.text}”?"
        return Question(actor.id, text, (ROLL,), detail, blanks, for_gm=True)

    def answer(self, referee: Referee, choice: str, values: Mapping[str, str]) -> None:
        resist = int(values.get("resist", STANDARD))
        referee.push(RollAttempt(self.actor, self.tried, int(values["difficulty"]), resist))

    def run(self, referee: Referee) -> None:
        referee.close_card(self.actor)


class RollAttempt(Data, Task, frozen=True, tag="classic.attempt"):
    actor: str
    tried: Attempt
    difficulty: int
    resist_difficulty: int

    def run(self, referee: Referee) -> None:
        actor, tried = referee[self.actor], self.tried
        pool = pools.action_pool(sheet_of(actor), ledger_of(actor), tried.index)
        difficulty = Pool().plus("The GM", self.difficulty)
        if tried.new_target:
            difficulty = pools.at_new_target(difficulty, tried.action)
        result, shown = roll_action(referee, actor.id, tried.index, "Roll", pool, difficulty)
        referee.show(actor.id, shown)
        if tried.action.resist and tried.target(referee.state) and result.successes:
            referee.push(RollResistance(actor.id, tried, self.resist_difficulty, result.successes))
        else:
            _judge(referee, tried, result.successes, botch=result.botch)


class RollResistance(Data, Task, frozen=True, tag="classic.resistance"):
    actor: str
    tried: Attempt
    difficulty: int
    successes: int

    def run(self, referee: Referee) -> None:
        target = referee[self.tried.action.target]
        pool = pools.trait_pool(sheet_of(target), self.tried.action.resist, ledger_of(target))
        result = roll(referee.dice, pool.total, self.difficulty)
        difficulty = Pool().plus("The GM", self.difficulty)
        referee.show(self.actor, report(target, f"{target.name} resists", result, pool, difficulty))
        _judge(referee, self.tried, max(self.successes - result.successes, 0), botch=False)


def _judge(referee: Referee, tried: Attempt, successes: int, *, botch: bool) -> None:
    verdict = successes_count(successes) if successes else "a botch" if botch else "a failure"
    actor = referee[tried.actor]
    referee.show(actor.id, telling.about(actor, verdict.capitalize(), "outcome"))
    referee.push(PickEffect(actor.id, tried, successes, verdict))


class PickEffect(Data, Task, frozen=True, tag="classic.effect"):
    actor: str
    tried: Attempt
    successes: int = 0
    verdict: str = ""

    def question(self, state: State) -> Question | None:
        actor = state[self.actor]
        if actor.left:
            return None
        subjects = {f.id: f.name for f in (*legal.subjects(state), actor)}
        names = tuple(Option(*subject) for subject in subjects.items())
        whom = (self.tried.target(state) or actor).id
        levels = str(min(max(self.successes, 1), MOST_LEVELS))
        harms = tuple(Option(harm, harm.capitalize()) for harm in Harm)
        soaks = (Option("yes", "Roll soak"), Option("no", "No soak"))
        blanks = (
            Blank("victim", "To", DAMAGE.key, whom, choices=names),
            Blank("damage", "Levels", DAMAGE.key, levels, (1, MOST_LEVELS)),
            Blank("harm", "Kind", DAMAGE.key, Harm.BASHING, choices=harms),
            Blank("soak", "Soak", DAMAGE.key, "yes", choices=soaks),
            Blank("patient", "Whom", HEALING.key, whom, choices=names),
            Blank("healing", "Levels", HEALING.key, levels, (1, MOST_LEVELS)),
            Blank("bearer", "On", CONDITION.key, whom, choices=names),
            Blank("name", "Condition", CONDITION.key),
        )
        text = f"What comes of {actor.name}’s “{self.tried.action.text}”?"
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
        # The effect has a card of its own: its subject may be seen where the attempt was not.
        actor = referee[self.actor]
        if choice == DAMAGE.key:
            hit = Hit(actor.id, subject.id, Harm(values["harm"]), f"hurts {subject.name}")
            referee.open_card(actor.id, telling.deed(actor, subject, hit.deed, "headline"))
            if values["soak"] == "yes":
                referee.push(RollSoak(actor.id, hit, int(values["damage"])))
            else:
                wound(referee, actor.id, hit, int(values["damage"]))
        elif choice == HEALING.key:
            _heal(referee, actor, subject, int(values["healing"]))
        else:
            others = (c for c in subject.conditions if c.name != values["name"])
            referee.update(subject.id, conditions=(*others, Condition(values["name"])))
            referee.tell(telling.about(subject, f"{subject.name} is now {values['name']}."))

    def run(self, referee: Referee) -> None:
        ending = f": {self.verdict}." if self.verdict else "."
        referee.close_card(self.actor, self.tried.told(referee.state, ending))


def _heal(referee: Referee, healer: Fighter, patient: Fighter, levels: int) -> None:
    """Healing takes the lightest marks first, and raises nobody from the dead."""
    sheet = sheet_of(patient)
    referee.update(patient.id, sheet=replace(sheet, wounds=sheet.wounds.less(levels)))
    said = f"heals {patient.name} by {levels}."
    referee.tell(telling.deed(healer, patient, said), referee.health(patient.id))
