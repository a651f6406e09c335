"""What an archive holds, and its limits. This is the one place that lists the models' fields.

An archive is a zip. Beside its manifest it has a file for each kind of row, with one JSON object
a line, and a file for each picture.
"""

from dataclasses import dataclass

from django.db.models import Model

from encounters import models

APPLICATION = "Declare Up"
MANIFEST = "manifest.json"

MEGABYTE = 1024 * 1024
MOST_BYTES = 100 * MEGABYTE
MOST_UNPACKED = 500 * MEGABYTE
MOST_ROWS = 250_000
LONGEST_ROW = 2 * MEGABYTE


@dataclass(frozen=True)
class Kind:
    """The rows of one model. Every field but the primary key is in one of these lists."""

    model: type[Model]
    noun: str
    campaign: str  # the lookup from a row to its campaign's key
    plain: tuple[str, ...] = ()  # text, numbers and ticks, copied as they are
    links: tuple[str, ...] = ()  # to another row, by its line in its own file, from 1
    packed: tuple[str, ...] = ()  # `writing` and `reading` each have code for these
    left_out: tuple[str, ...] = ()  # an import makes these afresh

    @property
    def file(self) -> str:
        return f"{self.noun.replace(' ', '-')}.jsonl"


CAMPAIGN = Kind(
    models.Campaign,
    "campaign",
    "pk",
    plain=("name", "joining_open"),
    links=("fight",),
    packed=("format", "options_json"),
    left_out=("slug", "owner", "demo", "join_code", "screen_secret", "revision"),
)
# States name characters and pictures by their slugs, which mean something in one campaign only.
CHARACTER = Kind(
    models.Character,
    "character",
    "campaign",
    plain=("slug", "name", "npc", "quick"),
    packed=("format", "sheet_json"),
    left_out=("campaign", "seat"),
)
PICTURE = Kind(
    models.Picture,
    "picture",
    "campaign",
    plain=("slug",),
    packed=("data",),
    left_out=("campaign", "content_type", "width", "height"),
)
ENCOUNTER = Kind(
    models.Encounter,
    "encounter",
    "campaign",
    plain=("name", "mode", "on_map"),
    left_out=("campaign", "slug"),
)
ENTRANT = Kind(
    models.Entrant,
    "entrant",
    "encounter__campaign",
    plain=("count", "side", "hidden", "surprised", "grouped"),
    links=("encounter", "character"),
)
STEP = Kind(
    models.Step,
    "step",
    "encounter__campaign",
    plain=("number", "origin", "parent", "summary"),
    links=("encounter",),
    packed=("format", "snapshot", "commands_json", "written_back"),
    left_out=("slug", "request_key", "tokens"),
)
LOG_ENTRY = Kind(
    models.LogEntry,
    "log entry",
    "encounter__campaign",
    plain=("step", "undone"),
    links=("encounter",),
    packed=("format", "entry_json"),
    left_out=("slug", "revision"),
)

# In the order of saving.
KINDS = (CAMPAIGN, CHARACTER, PICTURE, ENCOUNTER, ENTRANT, STEP, LOG_ENTRY)
# Ways in, and what players keep from the GM.
LEFT_OUT = (models.Seat, models.Claim, models.EntryLink, models.Invitation, models.Plan)


def picture_file(line: int) -> str:
    return f"pictures/{line}"


def linked_by(kind: Kind, link: str) -> Kind:
    model = kind.model._meta.get_field(link).related_model
    return next(other for other in KINDS if other.model is model)
