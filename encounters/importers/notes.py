"""What a source says of one character, before any rule set has made sense of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from encounters.importers.vocabulary import FIGURES, POOLS
from rules.classic.sheet import HIGHEST_RATING
from rules.refused import Refused
from rules.supplied import Sheet

HIGHEST_FIGURE = 100
MOST_LISTED = 25
MOST_PHRASES = 200


class Rating(NamedTuple):
    """`more` are the numbers after a stroke, as in Willpower 4/6."""

    value: int
    place: str
    more: tuple[int, ...] = ()

    @property
    def written(self) -> str:
        return "/".join(map(str, (self.value, *self.more)))


class Phrase(NamedTuple):
    text: str
    place: str


@dataclass(frozen=True)
class Imported:
    """`npc` is None unless the source says."""

    name: str
    ruleset: str
    sheet: Sheet
    warnings: tuple[str, ...] = ()
    npc: bool | None = None


@dataclass
class Notes:
    """A `place` is a line, a cell or a path, written to open a sentence: "Line 3"."""

    place: str
    name: str = ""
    kind: str = ""
    likely_kind: str = ""
    ratings: dict[str, Rating] = field(default_factory=dict)
    specialties: list[tuple[str, str]] = field(default_factory=list)  # the trait may be ""
    merits: list[str] = field(default_factory=list)
    weapons: list[Phrase] = field(default_factory=list)
    armour: list[Phrase] = field(default_factory=list)
    track: Phrase | None = None
    guesses: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def rate(self, trait: str, rating: Rating) -> None:
        said = f"{rating.place}: {trait.title()} is {rating.written}"
        highest = HIGHEST_FIGURE if trait in (*FIGURES, *POOLS, "willpower") else HIGHEST_RATING
        if not all(0 <= number <= highest for number in (rating.value, *rating.more)):
            top = HIGHEST_RATING if trait == "willpower" else highest
            raise Refused(f"{said}, but a rating runs from 0 to {top}.")
        if len(rating.more) not in {"soak": (0, 2)}.get(trait, (0, 1)) or (
            rating.more and trait not in (*POOLS, "willpower", "soak")
        ):
            raise Refused(f"{said}. Give one number.")
        first = self.ratings.setdefault(trait, rating)
        if first.written != rating.written:
            earlier = first.place[0].lower() + first.place[1:]
            raise Refused(f"{said}, but {earlier} gave {first.written}. Keep one of the two.")
        if len(self.ratings) > MOST_PHRASES:
            raise Refused(f"{rating.place}: one character has over {MOST_PHRASES} traits.")

    def value(self, trait: str, otherwise: int = 0) -> int:
        return self.ratings[trait].value if trait in self.ratings else otherwise

    def leave_out(self, text: str) -> None:
        if any(map(str.isalnum, text)):
            self.left_out.append(text)

    @property
    def warnings(self) -> tuple[str, ...]:
        unused = list(dict.fromkeys(filter(None, self.left_out)))
        shown = [shortened(text) for text in unused[:MOST_LISTED]]
        shown += [f"and {len(unused) - MOST_LISTED} more"] * (len(unused) > MOST_LISTED)
        return (*dict.fromkeys(self.guesses), *[f"Left out: {'; '.join(shown)}."] * bool(shown))


def shortened(text: str, longest: int = 40) -> str:
    text = " ".join(text.split())
    return text if len(text) <= longest else text[: longest - 1] + "…"
