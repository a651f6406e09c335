"""Choosing a portrait."""

from django import forms

from rules.model.portrait import Emblem


class PortraitForm(forms.Form):
    """A page sends either an emblem or a picture."""

    emblem = forms.ChoiceField(
        choices=[(emblem.value, emblem.label) for emblem in Emblem],
        required=False,
        error_messages={"invalid_choice": "Pick one of the emblems."},
    )
    picture = forms.FileField(
        label="Or a picture",
        required=False,
        help_text="PNG, JPEG or WebP, up to 10 MB and 64 million pixels (13 for a progressive "
        "JPEG, 9 for a PNG, 5 for a WebP). It is cropped to a square and shrunk, "
        "and whatever the file says of its camera and place is left out.",
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
        error_messages={"empty": "That file is empty."},
    )

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            self.add_error("picture", "Choose a file first.")
