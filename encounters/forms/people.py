"""Forms for a new campaign and for those who join one."""

from typing import Any

from django import forms
from django.forms import Form

from encounters.forms.fields import Text
from encounters.models import Character
from rules.catalogue import RULESETS

NEW_CHARACTER, NO_CHARACTER = "new", "none"


class NewCampaignForm(Form):
    name = Text("Campaign name")
    ruleset = forms.ChoiceField(
        label="Rules", choices=[(ruleset.key, ruleset.name) for ruleset in RULESETS.values()]
    )


class CodeForm(Form):
    code = Text("Join code", widget=forms.TextInput({"autocapitalize": "characters"}))

    def clean_code(self) -> str:
        return "".join(c for c in self.cleaned_data["code"].upper() if c.isalnum())


class JoinForm(Form):
    name = Text("Your name")
    character = forms.ChoiceField(
        label="Your character",
        widget=forms.RadioSelect,
        error_messages={
            "required": "Pick one of these.",
            "invalid_choice": "Somebody has just taken that character. Pick another.",
        },
    )

    def __init__(self, data: Any, free: list[Character]) -> None:
        super().__init__(data, initial={} if free else {"character": NEW_CHARACTER})
        field = self.fields["character"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [
            *((character.slug, character.name) for character in free),
            (NEW_CHARACTER, "Make a new character"),
            (NO_CHARACTER, "Choose later"),
        ]
