"""Other action: free text with an optional roll. The GM sets its difficulty, then its effect."""

from collections.abc import Mapping

from rules import declarations, effects, telling
from rules.classic import pools, reports
from rules.classic.acting import roll_action, use_up
from rules.classic.actions import Action
from rules.classic.ledger import ledger_of, sheet_of
from rules.classic.rolls import EASIEST, HARDEST, STANDARD
from rules.data import Data
from rules.pools import Pool
from rules.referee import Referee
from rules.shapes import Blank, Option, Question
from rules.state import Fighter, State
from rules.supplied import Task
from rules.words import successes_count

ROLL = Option("roll", "Roll")


class Attempt(Data, frozen=True):
    actor: str
    index: int
    action: Action
    new_target: bool = False

    def target(self, state: State) -> Fighter | None:
        found = state.find(self.action.target)
        return found if found and found.visible else None

    def effect(self, successes: int = 0, verdict: str = "") -> effects.PickEffect:
        action = self.action
        return effects.PickEffect(self.actor, action.text, action.target, successes, verdict, True)


def attempt(
    referee: Referee, actor_id: str, index: int, action: Action, *, new_target: bool = False
) -> None:
    """Put an other action on show, and start it."""
    tried = Attempt(actor_id, index, action, new_target)
    if tried.target(referee.state):
        declarations.act_openly(referee, actor_id)
    caption = declarations.caption(referee[actor_id], "Reflexive" * action.reflexive)
    referee.open_card(
        actor_id, effects.tried(referee.state, actor_id, action.text, action.target), *caption
    )
    if action.rolls:
        referee.push(SetDifficulty(actor_id, tried))
    else:
        use_up(referee, actor_id, index)
        referee.push(tried.effect())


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
        terms = reports.conditioned(target, pool, Pool().plus("The GM", self.difficulty))
        result, shown = reports.rolled(referee, target, f"{target.name} resists", *terms)
        referee.show(self.actor, shown)
        _judge(referee, self.tried, max(self.successes - result.successes, 0), botch=False)


def _judge(referee: Referee, tried: Attempt, successes: int, *, botch: bool) -> None:
    verdict = successes_count(successes) if successes else "a botch" if botch else "a failure"
    actor = referee[tried.actor]
    referee.show(actor.id, telling.about(actor, verdict.capitalize(), "outcome"))
    referee.push(tried.effect(successes, verdict))
