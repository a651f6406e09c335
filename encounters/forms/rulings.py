"""The small forms behind the GM's rulings. Each makes one command, and changes nothing else."""

from abc import abstractmethod
from typing import Any

from django import forms
from django.forms import Form

from encounters.forms.fields import Number, Pick, Text, Tick
from rules import commands
from rules.catalogue import ruleset_of
from rules.declarations import may_reopen
from rules.effects import MOST_LEVELS
from rules.geometry import Point
from rules.refused import Refused
from rules.shapes import LONGEST_LABEL
from rules.state import Adjustment, Condition, Fighter, Mode, Phase, Side, State
from rules.wounds import Harm, Wounds


class FighterForm(Form):
    key: str
    title: str
    button = "Set"
    for_players = False

    def __init__(self, data: Any, state: State, fighter: Fighter) -> None:
        super().__init__(data, auto_id=f"{self.key}-%s")
        self.state, self.fighter = state, fighter
        for knob in {"difficulty", "soak"} - set(ruleset_of(state).knobs):
            self.fields.pop(knob, None)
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


class ReorderForm(FighterForm):
    key, title, button = "reorder", "Order", "Move"

    @classmethod
    def applies(cls, state: State, fighter: Fighter) -> bool:
        return fighter.initiative is not None and len(state.order) > 1

    def prepare(self, fighter: Fighter) -> None:
        others = (f for f in self.state.order if f.id != fighter.id and f.initiative)
        places = [
            (f"{way}:{f.id}", f"Just {way} {f.name}") for f in others for way in ("before", "after")
        ]
        self.fields["place"] = forms.ChoiceField(label="Place", choices=places)

    def command(self) -> commands.Reorder:
        way, _, other = self.cleaned_data["place"].partition(":")
        return commands.Reorder(self.fighter.id, other, after=way == "after")


class ReopenForm(FighterForm):
    key, title, button = "reopen", "Declaration", "Reopen it"

    @classmethod
    def applies(cls, state: State, fighter: Fighter) -> bool:
        return may_reopen(state, fighter)

    def command(self) -> commands.Reopen:
        return commands.Reopen(self.fighter.id)


class HurtForm(FighterForm):
    key, title, button = "hurt", "Deal or heal", "Apply"
    levels = Number("Levels", 1, MOST_LEVELS)
    harm = forms.ChoiceField(
        label="Of",
        choices=[*((harm.value, f"{harm} damage") for harm in Harm), ("heal", "healing")],
    )

    def prepare(self, fighter: Fighter) -> None:
        self.initial = {"levels": 1}

    def command(self) -> commands.Hurt:
        harm = next((harm for harm in Harm if harm == self.cleaned_data["harm"]), None)
        return commands.Hurt(self.fighter.id, self.cleaned_data["levels"], harm)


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
    alone = Tick("Leaves its group")

    def prepare(self, fighter: Fighter) -> None:
        self.initial = {"side": fighter.side, "surprised": fighter.surprised}
        if not fighter.group:
            del self.fields["alone"]

    def command(self) -> commands.SetFooting:
        return commands.SetFooting(self.fighter.id, **self.cleaned_data)


class StandingForm(FighterForm):
    key, title = "standing", "Standing answer"
    for_players = True
    asks = Tick("Ask before each defence", "Unticked, an attack with no defence ready just lands.")
    away = Tick("Away", "Defends as well as possible, and is never asked.")
    real_dice = Tick("Throws real dice", "You are told the pool, and type what it shows.")

    def prepare(self, fighter: Fighter) -> None:
        if not self.state.options.real_dice:
            del self.fields["real_dice"]
        super().prepare(fighter)

    def command(self) -> commands.SetStanding:
        return commands.SetStanding(self.fighter.id, **self.cleaned_data)


class NewConditionForm(FighterForm):
    key, title, button = "new-condition", "New condition", "Add"
    name = Text("Called", LONGEST_LABEL)
    dice = Number("Dice", -20, 20)
    difficulty = Number("Difficulty", -8, 8)
    soak = Number("Soak", -20, 20)
    rounds = Number("Rounds", 0, 99, help_text="0 is until cleared.")
    secret = Tick("GM only")

    def prepare(self, fighter: Fighter) -> None:
        self.initial = {name: getattr(Condition(""), name) for name in self.fields}

    def command(self) -> commands.AddCondition:
        return commands.AddCondition(self.fighter.id, Condition(**self.cleaned_data))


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
        HurtForm,
        WoundsForm,
        PointsForm,
        InitiativeForm,
        ReorderForm,
        ReopenForm,
        PlaceForm,
        NewConditionForm,
        ConditionForm,
        StealthForm,
        FootingForm,
        StandingForm,
        RemoveForm,
    )
}

TABLE_RULINGS: dict[str, commands.TableRuling] = {
    "hold": commands.Hold(True),
    "resume": commands.Hold(False),
    "end": commands.End(),
    **{f"mode-{mode}": commands.SetMode(mode) for mode in Mode},
}
