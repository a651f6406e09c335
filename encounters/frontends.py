"""Each rule set's forms and templates. This is the one place where the app names them."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Protocol

from django.http import QueryDict

from encounters.casts import Demo
from encounters.classic.declaration import ClassicDeclarations
from encounters.classic.demo import CLASSIC_DEMO
from encounters.classic.library import LIBRARY as CLASSIC_LIBRARY
from encounters.classic.options import ClassicOptions
from encounters.classic.quick import QuickClassic
from encounters.classic.sheet import ClassicSheet
from encounters.forms.npcs import QuickSheet
from encounters.forms.options import OptionsForm
from encounters.forms.sheets import SheetEditor
from encounters.tactical.declaration import TacticalDeclarations
from encounters.tactical.demo import TACTICAL_DEMO
from encounters.tactical.library import LIBRARY as TACTICAL_LIBRARY
from encounters.tactical.options import TacticalOptions
from encounters.tactical.quick import QuickTactical
from encounters.tactical.sheet import TacticalSheet
from rules.refused import Refused
from rules.state import Fighter, State
from rules.supplied import Declaration, Sheet


class DeclarationEditor(Protocol):
    """A rule set's own part of the declaration form. It shows only what the fighter knows."""

    template: str

    def opening(self, state: State, fighter: Fighter) -> Declaration:
        """A legal declaration to start from."""

    def repeated(self, state: State, fighter: Fighter) -> Declaration:
        """Last round's declaration, fitted to this one."""

    def read(self, data: QueryDict) -> Declaration:
        """What the form holds, legal or not."""

    def edited(self, state: State, fighter: Fighter, draft: Declaration, press: str) -> Declaration:
        """The draft after a press of one of the form's buttons; with none, after a change."""

    def shape(
        self,
        state: State,
        fighter: Fighter,
        draft: Declaration,
        refusal: Refused | None,
        *,
        gm: bool,
        brief: bool = False,
    ) -> Hashable:
        """All that the template needs, with a refusal put beside its field.

        The GM may get more. A `brief` form is folded, and is drawn again when it is opened.
        """


@dataclass(frozen=True)
class Frontend:
    options: type[OptionsForm]
    sheet: type[SheetEditor]
    declarations: DeclarationEditor
    demo: Demo
    library: Mapping[str, Sheet]
    quick: type[QuickSheet]


FRONTENDS = {
    "classic": Frontend(
        ClassicOptions,
        ClassicSheet,
        ClassicDeclarations(),
        CLASSIC_DEMO,
        CLASSIC_LIBRARY,
        QuickClassic,
    ),
    "tactical": Frontend(
        TacticalOptions,
        TacticalSheet,
        TacticalDeclarations(),
        TACTICAL_DEMO,
        TACTICAL_LIBRARY,
        QuickTactical,
    ),
}
