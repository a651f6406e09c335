"""The frame of a sheet editor: a name, and lists of rows to add to and remove from."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.forms import Form
from django.http import QueryDict

from encounters.forms.fields import Text
from rules.supplied import Sheet

Values = Mapping[str, Any]

MOST_ROWS = 20


@dataclass(frozen=True)
class Listing:
    """A kind of row. `picks` are the ready-made ones, by the name that the list shows."""

    noun: str
    form: type[Form]
    picks: Mapping[str, Values]
    most: int = MOST_ROWS


@dataclass(frozen=True)
class Rows:
    key: str
    listing: Listing
    forms: list[Form]

    @property
    def values(self) -> list[dict[str, Any]]:
        return [form.cleaned_data for form in self.forms]


class SheetEditor(Form):
    """Bound to `data` it checks a sheet. Otherwise it only shows `values` and `rows`."""

    template: str
    listings: Mapping[str, Listing]

    name = Text("Name")

    def __init__(
        self,
        data: QueryDict | None = None,
        values: Values | None = None,
        rows: Mapping[str, list[Values]] | None = None,
    ) -> None:
        super().__init__(data, initial=dict(values or {}))
        self.rows: dict[str, Rows] = {}
        for key, listing in self.listings.items():
            given = _typed_rows(data, key, listing) if data else (rows or {}).get(key, [])
            forms = [
                listing.form(data, prefix=f"{key}-{index}", initial=dict(row))
                for index, row in enumerate(given)
            ]
            self.rows[key] = Rows(key, listing, forms)

    @classmethod
    @abstractmethod
    def blank(cls) -> Sheet:
        """A new character's sheet."""

    @classmethod
    @abstractmethod
    def showing(cls, name: str, sheet: Sheet) -> "SheetEditor":
        """An editor filled in from a sheet."""

    @abstractmethod
    def sheet(self) -> Sheet:
        """The sheet that a valid editor holds."""

    @classmethod
    def pressed(cls, data: QueryDict, press: str) -> "SheetEditor":
        """The editor after "add:weapons" or "remove:weapons-2", with all else as it was typed."""
        rows = {key: _typed_rows(data, key, listing) for key, listing in cls.listings.items()}
        verb, _, subject = press.partition(":")
        for key, listing in cls.listings.items():
            pick = listing.picks.get(data.get(f"pick-{key}", ""))
            if (verb, subject) == ("add", key) and pick is not None:
                rows[key] = [*rows[key][: listing.most - 1], pick]
            elif verb == "remove":
                rows[key] = [row for i, row in enumerate(rows[key]) if f"{key}-{i}" != subject]
        cls.complete(rows)
        return cls(values=data.dict(), rows=rows)

    @classmethod
    def complete(cls, rows: dict[str, list[Values]]) -> None:
        """Add any row that another one needs."""

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(form.is_valid() for form in self._row_forms())])

    def clean(self) -> None:
        for rows in self.rows.values():
            names: set[str] = set()
            for form in (form for form in rows.forms if form.is_valid()):
                name = form.cleaned_data["name"].casefold()
                if name in names:
                    form.add_error("name", f"Another {rows.listing.noun} has this name.")
                names.add(name)

    def _row_forms(self) -> Iterator[Form]:
        return (form for rows in self.rows.values() for form in rows.forms)


def _typed_rows(data: QueryDict, key: str, listing: Listing) -> list[Values]:
    return [
        {name: data.get(f"{key}-{index}-{name}") for name in listing.form.base_fields}
        for index in range(listing.most)
        if f"{key}-{index}-name" in data
    ]
