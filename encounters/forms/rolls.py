"""The form for a roll outside any action."""

from typing import Any

from django import forms

from encounters.forms.fields import Number, Text
from rules.catalogue import ruleset_of
from rules.commands import CallForRoll, RollFreely
from rules.log import Viewer
from rules.pools import LARGEST_POOL, FreeRoll
from rules.refused import Refused
from rules.shapes import LONGEST_LABEL
from rules.state import State

EVERY_PLAYER = "every-player"


class RollForm(forms.Form):
    who = forms.ChoiceField(label="Who", required=False)
    first = forms.ChoiceField(label="Trait", required=False)
    second = forms.ChoiceField(label="Plus", required=False)
    dice = Number("Dice besides", -LARGEST_POOL, LARGEST_POOL, required=False)
    difficulty = Number("Difficulty", 2, 10, initial=6)
    reason = Text("What for", LONGEST_LABEL, required=False)

    def __init__(self, data: Any, state: State, viewer: Viewer) -> None:
        super().__init__(data, auto_id="roll-%s")
        self.viewer = viewer
        self.own = [fighter for fighter in state.order if viewer.controls(fighter.id)]
        names = [(fighter.id, fighter.name) for fighter in self.own]
        nobody = [("", "Just dice")]
        who = [*nobody, (EVERY_PLAYER, "Every player"), *names] if viewer.gm else names + nobody
        known = dict.fromkeys(trait for f in self.own for trait in f.sheet.trait_names())
        traits = [("", "None"), *((trait, trait.title()) for trait in known)]
        for name, choices in {"who": who, "first": traits, "second": traits}.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices
        self.initial = {"who": who[0][0]}
        if "difficulty" not in ruleset_of(state).knobs:
            del self.fields["difficulty"]

    def commands(self, how: str, name: str) -> list[RollFreely | CallForRoll]:
        """`how` is "call" or "secret" for the GM. `name` is whose roll it is if no fighter's."""
        given = self.cleaned_data
        traits = tuple(filter(None, (given["first"], given["second"])))
        wanted = FreeRoll(given["reason"], traits, given["dice"] or 0, given.get("difficulty", 0))
        rollers = [given["who"]]
        if given["who"] == EVERY_PLAYER:
            rollers = [fighter.id for fighter in self.own if not fighter.npc]
        calls = how == "call" and self.viewer.gm
        if not rollers or (calls and rollers == [""]):
            raise Refused("Say who is to roll.")
        if calls:
            return [CallForRoll(wanted, tuple(rollers))]
        secret = how == "secret" and self.viewer.gm
        return [RollFreely(wanted, roller, name, secret) for roller in rollers]
