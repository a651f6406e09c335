"""Sums that can be explained: a dice pool, a difficulty or an initiative rating."""

from rules.data import Data
from rules.words import signed


class Term(Data, frozen=True):
    """One labelled part. It is its owner's secret unless it is `public`."""

    label: str
    value: int
    public: bool = False


class Pool(Data, frozen=True):
    """
    >>> pool = Pool().plus("Dexterity", 4).plus("Melee", 3).plus("Wounded", -2)
    >>> pool.total, pool.explained
    (5, 'Dexterity 4 + Melee 3 − Wounded 2')
    """

    terms: tuple[Term, ...] = ()

    def plus(self, label: str, value: int, *, public: bool = False) -> "Pool":
        return Pool((*self.terms, Term(label, value, public))) if value else self

    @property
    def total(self) -> int:
        return sum(term.value for term in self.terms)

    @property
    def explained(self) -> str:
        said = (f"{'−' if t.value < 0 else '+'} {t.label} {abs(t.value)}" for t in self.terms)
        return " ".join(said).removeprefix("+ ")

    def public_terms(self, unit: str = "") -> tuple[str, ...]:
        """Like "Rain −1" for dice, or "Rain: difficulty +1"."""
        of = f": {unit}" if unit else ""
        return tuple(f"{t.label}{of} {signed(t.value)}" for t in self.terms if t.public)


class FreeRoll(Data, frozen=True):
    """A roll outside any action: up to two traits, and dice besides."""

    reason: str = ""
    traits: tuple[str, ...] = ()
    dice: int = 0
    difficulty: int = 0  # 0 is the rule set's usual one

    @property
    def label(self) -> str:
        return self.reason or " + ".join(self.traits).title() or "A free roll"
