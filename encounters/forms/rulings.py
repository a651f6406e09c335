"""The small forms behind the GM's rulings. Each makes one command, and changes nothing else."""

from abc import abstractmethod
from typing import Any

from django import forms
from django.forms import Form

from encounters.forms.fields import Number, Pick, Text, Tick
from rules import commands
from rules.geometry import Point
from rules.refused import Refused
from rules.shapes import LONGEST_LABEL
from rules.state import Adjustment, Fighter, Mode, Phase, Side, State
from rules.wounds import Harm, Wounds


class FighterForm(Form):
    key: str
    title: str
    button = "Set"
    for_players = False

    def __init__(self, data: Any, fighter: Fighter) -> None:
        super().__init__(data, auto_id=f"{self.key}-%s")
        self.fighter = fighter
        self.prepare(fighter)

    @classmethod
    def applies(cls, state: State, fighter: Fighter) -> bool:
        return True

    def prepare(self, fighter: Fighter) -> None:
        """Add the fields that depend on the fighter, and fill in how things stand."""
        self.initial = {name: getattr(fighter, name) for name in self.fields}

    @abstractmethod
    def command(self) -> commands.FighterRuling: ...


class AdjustForm(FighterForm):
    key, title = "adjust", "Add to the coming action"
    dice = Number("Dice", -20, 20)
    difficulty = Number("Difficulty", -8, 8)
    reason = Text("Reason, shown with the roll", LONGEST_LABEL, required=False)

    @classmethod
    def applies(cls, state: State, fighter: Fighter) -> bool:
        return state.phase is not Phase.SET_UP

    def prepare(self, fighter: Fighter) -> None:
        self.initial = {name: getattr(fighter.adjustment, name) for name in self.fields}

    def command(self) -> commands.Adjust:
        return commands.Adjust(self.fighter.id, Adjustment(**self.cleaned_data))


class InitiativeForm(FighterForm):
    key, title = "initiative", "Initiative"
    total = Number("Initiative", -20, 99)

    def prepare(self, fighter: Fighter) -> None:
        self.initial = {"total": fighter.initiative.total if fighter.initiative else None}

    def command(self) -> commands.SetInitiative:
        return commands.SetInitiative(self.fighter.id, self.cleaned_data["total"])


class PlaceForm(FighterForm):
    key, title = "place", "Place"
    at = Text("Yards east, yards south")

    @classmethod
    def applies(cls, state: State, fighter: Fighter) -> bool:
        return state.battlefield is not None

    def clean_at(self) -> Point:
        try:
            return Point.read(self.cleaned_data["at"])
        except Refused as refusal:
            raise forms.ValidationError(refusal.sentence) from None

    def command(self) -> commands.Place:
        return commands.Place(self.fighter.id, self.cleaned_data["at"])


class WoundsForm(FighterForm):
    key, title = "wounds", "Health"

    def prepare(self, fighter: Fighter) -> None:
        size, wounds = len(fighter.sheet.health().boxes), fighter.sheet.wounds
        for harm in Harm:
            self.fields[harm.value] = Number(harm.capitalize(), 0, size, initial=wounds.of(harm))

    def command(self) -> commands.SetWounds:
        return commands.SetWounds(self.fighter.id, Wounds(**self.cleaned_data))


class PointsForm(FighterForm):
    key, title = "points", "Points"

    def prepare(self, fighter: Fighter) -> None:
        for index, meter in enumerate(fighter.sheet.meters()):
            field = Number(meter.name, 0, meter.maximum, initial=meter.points)
            self.fields[f"meter-{index}"] = field

    def command(self) -> commands.SetPoints:
        points = {str(field.label): self.cleaned_data[name] for name, field in self.fields.items()}
        return commands.SetPoints(self.fighter.id, points)


class StealthForm(FighterForm):
    key, title = "stealth", "Hiding"
    hidden = Tick("Hidden from players")
    stays_hidden = Tick("Stays hidden when it attacks")
    grants_defence = Tick("Its targets may defend")

    @classmethod
    def applies(cls, state: State, fighter: Fighter) -> bool:
        return fighter.npc

    def command(self) -> commands.SetStealth:
        return commands.SetStealth(self.fighter.id, **self.cleaned_data)


class FootingForm(FighterForm):
    key, title = "footing", "Side and surprise"
    side = Pick("Side", Side)
    surprised = Tick("Surprised for a round")

    def command(self) -> commands.SetFooting:
        return commands.SetFooting(self.fighter.id, **self.cleaned_data)


class StandingForm(FighterForm):
    key, title = "standing", "Standing answer"
    for_players = True
    asks = Tick("Ask before each defence", "Unticked, an attack with no defence ready just lands.")
    away = Tick("Away", "Defends as well as possible, and is never asked.")

    def command(self) -> commands.SetStanding:
        return commands.SetStanding(self.fighter.id, **self.cleaned_data)


class ConditionForm(FighterForm):
    key, title, button = "condition", "Conditions", "Clear"

    @classmethod
    def applies(cls, state: State, fighter: Fighter) -> bool:
        return bool(fighter.conditions)

    def prepare(self, fighter: Fighter) -> None:
        names = [(condition.name, condition.name) for condition in fighter.conditions]
        self.fields["name"] = forms.ChoiceField(label="Condition", choices=names)

    def command(self) -> commands.ClearCondition:
        return commands.ClearCondition(self.fighter.id, self.cleaned_data["name"])


class RemoveForm(FighterForm):
    key, title, button = "remove", "Leaving", "Remove from the fight"

    def command(self) -> commands.Remove:
        return commands.Remove(self.fighter.id)


FIGHTER_FORMS: dict[str, type[FighterForm]] = {
    form.key: form
    for form in (
        AdjustForm,
        InitiativeForm,
        PlaceForm,
        WoundsForm,
        PointsForm,
        StealthForm,
        FootingForm,
        StandingForm,
        ConditionForm,
        RemoveForm,
    )
}

TABLE_RULINGS: dict[str, commands.TableRuling] = {
    "hold": commands.Hold(True),
    "resume": commands.Hold(False),
    "end": commands.End(),
    **{f"mode-{mode}": commands.SetMode(mode) for mode in Mode},
}
