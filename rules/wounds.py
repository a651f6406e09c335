"""Marks on a health track, which every rule set counts in the same three kinds."""

from enum import StrEnum

from msgspec.structs import replace

from rules.data import Data
from rules.words import listed


class Harm(StrEnum):
    BASHING = "bashing"
    LETHAL = "lethal"
    AGGRAVATED = "aggravated"


class Wounds(Data, frozen=True):
    aggravated: int = 0
    lethal: int = 0
    bashing: int = 0

    @property
    def total(self) -> int:
        return self.aggravated + self.lethal + self.bashing

    @property
    def said(self) -> str:
        return listed(f"{self.of(h)} {h}" for h in reversed(Harm) if self.of(h)) or "no wounds"

    def of(self, harm: Harm) -> int:
        count: int = getattr(self, harm)
        return count

    def plus(self, harm: Harm, levels: int) -> "Wounds":
        return replace(self, **{harm.value: self.of(harm) + levels})

    def less(self, levels: int) -> "Wounds":
        """With that many levels healed, the lightest first."""
        left = self
        for harm in Harm:
            healed = min(levels, left.of(harm))
            left, levels = left.plus(harm, -healed), levels - healed
        return left

    def boxes(self, size: int) -> tuple[str, ...]:
        """The track from the top: the worst marks first, then "" for each empty box."""
        marks = [harm.value for harm in reversed(Harm) for _ in range(self.of(harm))]
        return (*marks, *[""] * (size - len(marks)))
