"""The numbers in a power: fixed, or worked out from ratings, successes and the points chosen."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.model.base import Data
from rules.model.rating_groups import titled
from rules.text import counted, listed

SUCCESSES, CHOSEN = "successes", "chosen"
TARGET = "target "  # before a figure's name, for the target's and not the user's


class Amount(Data, frozen=True, forbid_unknown_fields=True):
    """The sum `of` some figures, looked up in any `table`, `times`, divided by `per`, `plus`.

    A figure is `SUCCESSES`, `CHOSEN`, or a name that `Sheet.figure` knows. A table starts at 0,
    and goes on past its end by its last step.

    >>> mage = Amount(("successes",), table=(0, 0, 2, 6, 8, 10))
    >>> [Figures(len, successes=n).value(mage) for n in (1, 3, 7)]
    [0, 6, 14]
    """

    of: tuple[str, ...]
    times: int = 1
    per: int = 1
    plus: int = 0
    table: tuple[int, ...] = ()
    highest: bool = False  # the highest of the figures, in place of their sum


Number = int | Amount


@dataclass(frozen=True)
class Figures:
    """What amounts are worked out from. `user` and `target` each give a figure by its name."""

    user: Callable[[str], int]
    target: Callable[[str], int] | None = None
    successes: int = 0
    chosen: int = 0

    def value(self, number: Number) -> int:
        if isinstance(number, int):
            return number
        figures = [self._figure(name) for name in number.of]
        total = max(figures, default=0) if number.highest else sum(figures)
        if number.table:
            total = _looked_up(number.table, total)
        return total // number.per * number.times + number.plus

    def _figure(self, name: str) -> int:
        if name.startswith(TARGET):
            return self.target(name.removeprefix(TARGET)) if self.target else 0
        fixed = {SUCCESSES: self.successes, CHOSEN: self.chosen}
        return fixed[name] if name in fixed else self.user(name)


def settled(number: Number, successes: int, chosen: int) -> Number:
    """As a plain number, if a use's own figures are all that it depends on.

    >>> settled(Amount(("chosen",), plus=1), 0, 3), settled(Amount(("wits",)), 0, 3).of
    (4, ('wits',))
    """
    known = isinstance(number, int) or {SUCCESSES, CHOSEN}.issuperset(number.of)
    return Figures(lambda name: 0, None, successes, chosen).value(number) if known else number


def needs_target(number: Number) -> bool:
    """Whether it depends on a target's figure, which the user may not know."""
    return isinstance(number, Amount) and any(name.startswith(TARGET) for name in number.of)


def in_words(number: Number) -> str:
    """
    >>> in_words(Amount(("target wits", "target courage")))
    'the target’s Wits + Courage'
    >>> in_words(Amount(("successes",), per=2, plus=1))
    'half the successes + 1'
    >>> in_words(Amount(("chosen",), times=-1, plus=7))
    '7 − the number chosen'
    >>> in_words(Amount(("successes",), table=(0, 2, 6)))
    '0, 2, 6… (for 0, 1, 2… successes)'
    >>> [in_words(Amount(("rage",), table=table)) for table in ((2, 2, 2, 3), (6, 1, 2))]
    ['Rage (at least 2)', 'Rage (or 6, with none)']
    """
    if isinstance(number, int):
        return str(number).replace("-", "−")
    said = _figures_in_words(number)
    per, times = number.per, abs(number.times)
    if len(number.of) > 1 and not number.table and (per, number.times) != (1, 1):
        said = f"({said})"
    said = {1: said, 2: f"half {said}"}.get(per, f"{said} ÷ {per}")
    said = {1: said, 2: f"twice {said}"}.get(times, f"{times} times {said}")
    if number.times < 0:
        return f"{in_words(number.plus)} − {said}"
    return f"{said} {'+' if number.plus > 0 else '−'} {abs(number.plus)}" if number.plus else said


def how_many(number: Number, noun: str) -> str:
    """
    >>> [how_many(n, "level") for n in (2, Amount(("wits",)), Amount(("successes",), per=2))]
    ['2 levels', 'levels equal to Wits', '1 level for every 2 successes']
    """
    if isinstance(number, int):
        return counted(number, noun)
    if number == Amount((SUCCESSES,), abs(number.times), number.per):
        each = "each success" if number.per == 1 else f"every {number.per} successes"
        return f"{counted(number.times, noun)} for {each}"
    return f"{noun}s equal to {in_words(number)}"


def _figures_in_words(amount: Amount) -> str:
    theirs = all(name.startswith(TARGET) for name in amount.of)
    names = [
        figure_in_words(name.removeprefix(TARGET) if theirs and n else name)
        for n, name in enumerate(amount.of)
    ]
    said = f"the higher of {listed(names)}" if amount.highest else " + ".join(names)
    if not amount.table:
        return said
    first, *rest = amount.table
    if len(rest) > first and rest == [max(first, n) for n in range(1, len(rest) + 1)]:
        return f"{said} (at least {first})"
    if len(rest) > 1 and rest == [*range(1, len(rest) + 1)]:
        return f"{said} (or {first}, with none)"
    counted_in = SUCCESSES if amount.of == (SUCCESSES,) else f"in {said}"
    return f"{', '.join(map(in_words, amount.table))}… (for 0, 1, 2… {counted_in})"


def figure_in_words(name: str) -> str:
    if name.startswith(TARGET):
        return f"the target’s {figure_in_words(name.removeprefix(TARGET))}"
    fixed = {SUCCESSES: "the successes", CHOSEN: "the number chosen"}
    return fixed.get(name) or titled(name).replace(" Points", " points").replace(
        " Wounds", " wounds"
    )


def _looked_up(table: tuple[int, ...], place: int) -> int:
    last = len(table) - 1
    if place <= last:
        return table[max(place, 0)]
    return table[last] + (place - last) * (table[last] - table[max(last - 1, 0)])
