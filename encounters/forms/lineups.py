"""Choosing who fights: for an encounter ahead of time, or in the middle of one."""

from collections.abc import Iterable
from typing import Any

from django.forms import Form

from encounters.forms.fields import Number, Pick, Text, Tick
from encounters.lineups import MOST_COPIES, usual_side
from encounters.models import Character, Entrant
from rules.rulings import MOST_FIGHTERS
from rules.state import Mode, Side


class EntrantForm(Form):
    fights = Tick("Fights")
    count = Number("How many", 1, MOST_COPIES)
    side = Pick("Side", Side)
    hidden = Tick("Hidden")
    surprised = Tick("Surprised")
    grouped = Tick("As a group")

    def __init__(self, data: Any, character: Character, entrant: Entrant | None) -> None:
        shown = entrant or Entrant(side=usual_side(character), grouped=True)
        initial = {name: getattr(shown, name) for name in self.base_fields if name != "fights"}
        # A character made after the page was opened has no line in it, and stays out.
        super().__init__(
            data if data and f"{character.slug}-side" in data else None,
            prefix=character.slug,
            initial=initial | {"fights": entrant is not None},
        )
        self.character = character
        self.fields["fights"].label = character.name
        if not character.npc:
            del self.fields["count"], self.fields["hidden"], self.fields["grouped"]


class LineupForm(Form):
    def __init__(
        self,
        data: Any,
        characters: Iterable[Character],
        entrants: Iterable[Entrant] = (),
        **kwargs: Any,
    ) -> None:
        super().__init__(data, **kwargs)
        chosen = {entrant.character_id: entrant for entrant in entrants}
        self.lines = [EntrantForm(data, c, chosen.get(c.pk)) for c in characters]

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(line.is_valid() for line in self.lines if line.is_bound)])

    def clean(self) -> None:
        if (total := sum(entrant.count for entrant in self.entrants())) > MOST_FIGHTERS:
            self.add_error(None, f"That is {total} fighters. A fight holds {MOST_FIGHTERS}.")

    def entrants(self) -> list[Entrant]:
        given = (
            (line.character, dict(line.cleaned_data)) for line in self.lines if line.is_valid()
        )
        return [Entrant(character=c, **values) for c, values in given if values.pop("fights")]


class EncounterForm(LineupForm):
    name = Text("Name", help_text="Players see it once the fight starts.")
    mode = Pick("Declaring", Mode, help_text="You can change this between rounds.")
    on_map = Tick("Use a battlefield", "You place the tokens, and add any picture, on the console.")


class ReinforcementsForm(LineupForm):
    def clean(self) -> None:
        super().clean()
        if not any(line["fights"].value() for line in self.lines):
            self.add_error(None, "Tick at least one character.")


class NameForm(Form):
    name = Text("Name")


class ArrivalForm(NameForm):
    count = Number("How many", 1, MOST_COPIES, initial=1)
