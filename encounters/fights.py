"""A fight as it stands: its latest step and this round's ready plans."""

from dataclasses import dataclass

from encounters.models import Campaign, Encounter, Step
from rules import prompts
from rules.log import Viewer
from rules.plans import Plan
from rules.refused import Refused
from rules.state import Phase, State
from rules.view import View
from rules.visibility import view_for


class Stale(Refused):
    """A command from a page that is out of date."""


@dataclass(frozen=True)
class Fight:
    encounter: Encounter
    step: Step
    state: State
    plans: dict[str, Plan]

    @classmethod
    def load(cls, encounter: Encounter) -> "Fight":
        step = encounter.steps.latest("number")
        return cls(encounter, step, step.state, plans_for(encounter, step.state.round))

    @property
    def running(self) -> bool:
        return self.state.phase is not Phase.OVER

    def holds(self, character_slug: str) -> bool:
        """Whether that character is fighting now."""
        fighter = self.state.find(character_slug)
        return self.running and fighter is not None and not fighter.left

    def view(self, viewer: Viewer) -> View:
        return view_for(self.state, viewer, self.plans, self.step.tokens)

    def prompt(self, token: str, viewer: Viewer) -> prompts.Prompt:
        """The viewer's open prompt with that token. Anybody else's is as good as closed."""
        for prompt in prompts.open_prompts(self.state):
            if self.step.tokens[prompt.key] == token and prompts.is_theirs(prompt, viewer):
                return prompt
        raise Stale("The fight moved on before that arrived, so nothing changed.")


def plans_for(encounter: Encounter, round_number: int) -> dict[str, Plan]:
    return {row.fighter: row.plan for row in encounter.plans.filter(round=round_number)}


def running_fight(campaign: Campaign) -> Fight | None:
    fight = Fight.load(campaign.fight) if campaign.fight else None
    return fight if fight and fight.running else None
