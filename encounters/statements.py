"""The queries that every command makes, written out.

The ORM takes several times longer to build one of these than the database takes to answer it.
"""

from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model

from encounters.models import Campaign

M = TypeVar("M", bound=Model)


def first_row(sql: str, *values: int | str | None) -> tuple[Any, ...] | None:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        row: tuple[Any, ...] | None = cursor.fetchone()
        return row


def by_key(model: type[M], key: int, *columns: str) -> M | None:
    """With those columns, in the model's order, or with all. Dates and JSON come unconverted."""
    table, columns = model._meta, columns or tuple(f.attname for f in model._meta.concrete_fields)
    sql = f"SELECT {', '.join(columns)} FROM {table.db_table} WHERE {table.pk.column} = %s"
    row = first_row(sql, key)
    return model.from_db(connection.alias, columns, row) if row else None


def revision_of(campaign_slug: str) -> tuple[str, int] | None:
    """The campaign's slug and its revision."""
    asking = "SELECT slug, revision FROM encounters_campaign WHERE slug = %s"
    return first_row(asking, campaign_slug)


def revision_at(seat_slug: str) -> tuple[str, int] | None:
    """The same for the campaign that has this seat."""
    return first_row(
        "SELECT slug, revision FROM encounters_campaign"
        " WHERE id = (SELECT campaign_id FROM encounters_seat WHERE slug = %s)",
        seat_slug,
    )


def revise(campaign_id: int) -> Campaign | None:
    """Raise the revision, which locks the campaign until the transaction ends, and read it."""
    with connection.cursor() as cursor:
        raising = "UPDATE encounters_campaign SET revision = revision + 1 WHERE id = %s"
        cursor.execute(raising, [campaign_id])
    return by_key(Campaign, campaign_id)


def is_known(encounter_id: int, request_key: str) -> bool:
    asking = "SELECT 1 FROM encounters_step WHERE encounter_id = %s AND request_key = %s"
    return first_row(asking, encounter_id, request_key) is not None
