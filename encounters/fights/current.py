"""A fight as it stands: its latest step and this round's ready plans."""

from dataclasses import dataclass

from encounters.fights import history, ready_plans
from encounters.keys import slug_from
from encounters.models import Campaign, Damaged, Encounter, Step
from rules.dice import ScriptedDice
from rules.engine import prompts
from rules.engine.apply import apply
from rules.engine.plans import Plan
from rules.errors import Refused
from rules.model.base import replace
from rules.model.commands import End
from rules.model.log import Viewer
from rules.model.state import Phase, State
from rules.view.build import view_for
from rules.view.types import Now, View

DAMAGED_PLAN = "The plan that was ready is damaged and cannot be read. Declare again."
MOVED_ON = "The fight moved on before that arrived, so nothing changed."
NOT_RUNNING = (Phase.OVER, Phase.BETWEEN)
BETWEEN_FIGHTS = "between"


class Stale(Refused):
    """A command from a page that is out of date."""


@dataclass(frozen=True)
class Fight:
    """If the latest `step` cannot be read, `damage` says so and `state` is the last sound one.

    It may be an interlude, the time between two fights, which is stored and played in the same way.
    """

    encounter: Encounter
    step: Step
    state: State
    plans: dict[str, Plan]
    damaged_plans: frozenset[str] = frozenset()  # by fighter
    damage: str = ""

    @classmethod
    def load(cls, encounter: Encounter) -> "Fight":
        """Raises `Damaged` only if none of its steps can be read."""
        step = encounter.steps.latest("number")
        try:
            step.tokens = _tokens_of(step)
            return cls(encounter, step, step.state, *ready_plans.read(encounter, step.state.round))
        except Damaged as damage:
            _, state = history.last_sound(step)
            # Only a fight that is over has no prompts. It must not stand in the way of the next.
            if not step.tokens and state.phase not in NOT_RUNNING:
                state, _ = apply(state, End(), ScriptedDice(()))
            return cls(encounter, step, state, {}, damage=damage.sentence)

    @property
    def running(self) -> bool:
        return self.state.phase not in NOT_RUNNING

    @property
    def name_in_forms(self) -> str:
        """Storing an interlude must not change it, since the first step may be a secret one."""
        return BETWEEN_FIGHTS if self.encounter.interlude else self.encounter.slug

    def holds(self, character_slug: str) -> bool:
        """Whether that character is fighting now."""
        return self.running and self.takes_commands_for(character_slug)

    def takes_commands_for(self, fighter_id: str) -> bool:
        """Whether they are in the running fight or, in an interlude, at the table."""
        fighter = self.state.find(fighter_id)
        return self.state.phase is not Phase.OVER and fighter is not None and not fighter.left

    def view(self, viewer: Viewer) -> View:
        if self.damage:
            return self._stopped_view(viewer)
        view = view_for(self.state, viewer, self.plans, self.step.tokens)
        if not self.damaged_plans:
            return view
        declarers = (
            replace(d, objection=DAMAGED_PLAN) if d.fighter in self.damaged_plans else d
            for d in view.declarers
        )
        return replace(view, declarers=tuple(declarers))

    def prompt(self, token: str, viewer: Viewer) -> prompts.Prompt:
        """The viewer's open prompt with that token. Anybody else's is as good as closed."""
        for prompt in prompts.open_prompts(self.state):
            if self.step.tokens[prompt.key] == token and prompts.is_theirs(prompt, viewer):
                return prompt
        raise Stale(MOVED_ON)

    def taken_back(self, fighter_id: str, viewer: Viewer) -> Plan | None:
        """The plan that this viewer made for the fighter in this round, if it is withdrawn."""
        plan = self.plans.get(fighter_id)
        return plan if plan and plan.withdrawn and plan.visible_to(viewer, fighter_id) else None

    def _stopped_view(self, viewer: Viewer) -> View:
        """The last sound step, with nothing to answer. A step's number is for the GM alone."""
        no_tokens = {prompt.key: "" for prompt in prompts.open_prompts(self.state)}
        view = view_for(self.state, viewer, {}, no_tokens)
        detail = "This page shows the last sound one, from which the GM can go on."
        if viewer.gm:
            detail = f"{self.damage} This page shows the last sound step."
        now = Now("The latest step is damaged", detail)
        return replace(view, now=now, choices=(), declarers=())


def _tokens_of(step: Step) -> dict[str, str]:
    """A rule that was corrected after the step was stored may open a prompt which has none."""
    keys = (prompt.key for prompt in prompts.open_prompts(step.state))
    return {key: step.tokens.get(key) or slug_from(f"{step.slug}/{key}") for key in keys}


def running_fight(campaign: Campaign) -> Fight | None:
    """A fight of which nothing can be read is not running, so that another can start."""
    try:
        fight = Fight.load(campaign.fight) if campaign.fight else None
    except Damaged:
        return None
    return fight if fight and fight.running else None
