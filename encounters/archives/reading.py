"""From an archive to a new campaign. Every row is built and checked before the first is saved."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import msgspec
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import BooleanField, Field, FloatField, IntegerField, Model

from encounters import pictures
from encounters.archives import checking, layout
from encounters.archives.layout import CAMPAIGN, KINDS, Kind
from encounters.archives.unpacking import NOT_OURS, TOO_NEW, Archive, fields_of
from encounters.frontends import FRONTENDS
from encounters.keys import new_secret, new_slug
from encounters.models import Campaign, Character, Encounter, Entrant, LogEntry, Picture, Step
from rules import prompts, saving
from rules.commands import Command
from rules.log import Entry
from rules.refused import Refused
from rules.state import Mode, Options, State
from rules.supplied import Sheet

Fields = dict[str, Any]
TYPES = {BooleanField: bool, IntegerField: int, FloatField: float}  # any other field holds text


def bring_in(file: IO[bytes], owner: User) -> Campaign:
    """The new campaign; or `Refused`, with nothing saved."""
    reader = Reader(Archive(file), Campaign(owner=owner))
    reader.read()
    campaign = reader.campaign
    with transaction.atomic():
        campaign.save()
        for kind in KINDS[1:]:
            kind.model._default_manager.bulk_create(reader.rows[kind], batch_size=500)
        campaign.fight = reader.fight
        campaign.save(update_fields=["fight"])
    return campaign


class Reader:
    """It takes each field out of a row as it reads it, so that any left over is not one of ours."""

    def __init__(self, archive: Archive, campaign: Campaign) -> None:
        self.archive, self.campaign = archive, campaign
        self.rows: dict[Kind, list[Any]] = {kind: [] for kind in KINDS}
        self.fight: Encounter | None = None
        self._fight_line: object = None
        self._ruleset = ""
        self._steps: dict[str, list[Step]] = defaultdict(list)  # by their encounter's slug
        self._characters: set[str] = set()
        self._pictures: set[str] = set()
        self._entered: set[tuple[str, str]] = set()

    def read(self) -> None:
        for kind in KINDS:
            for number, line in enumerate(self.archive.lines(kind), 1):
                with _blaming(f"{kind.noun} {number}"):
                    self.rows[kind].append(self._row(kind, fields_of(line)))
            if len(self.rows[CAMPAIGN]) != 1:
                raise Refused(NOT_OURS)
        if self._fight_line is not None:
            with _blaming("the campaign"):
                self.fight = self._linked(layout.ENCOUNTER, self._fight_line)
                if self.fight is None or self.fight.slug not in self._steps:
                    raise Refused("Its fight has no steps.")
        for steps in self._steps.values():
            # Undo reaches only the fight that the views follow.
            current = steps[0].encounter is self.fight
            for step in checking.undo_path(steps) if current else steps[-1:]:
                with _blaming(f"step {step.number} of “{step.encounter}”"):
                    step.tokens = {p.key: new_slug() for p in prompts.open_prompts(step.state)}
                    checking.try_showing(self.campaign, step, to_all=step is steps[-1])

    def _row(self, kind: Kind, fields: Fields) -> Model:
        row = self._start(kind, fields)
        for name in kind.plain:
            field = kind.model._meta.get_field(name)
            assert isinstance(field, Field)
            # A file from before a field was added has none, and gets the default.
            setattr(row, name, _plain(field, fields.pop(name, field.get_default())))
        match row:
            case Campaign():
                self._campaign(row, fields)
            case Character():
                self._character(row, fields)
            case Picture():
                _add_once(self._pictures, row.slug)
            case Encounter():
                Mode(row.mode)
            case Entrant():
                checking.check_entrant(row)
                _add_once(self._entered, (row.encounter.slug, row.character.slug))
            case Step():
                self._step(row, fields)
            case LogEntry():
                row.entry = saving.load(saving.dump(fields.pop("entry")), Entry, _format(fields))
                row.revision = self.campaign.revision
                if not 1 <= row.step <= len(self._steps.get(row.encounter.slug, ())):
                    raise Refused("Its step is missing.")
        if fields:
            unknown = min(fields)[:40]
            raise Refused(f"Its “{unknown}” is unknown here, and may be from a newer version.")
        return row

    def _start(self, kind: Kind, fields: Fields) -> Model:
        """A row that has only its place among the others."""
        if kind is CAMPAIGN:
            self._fight_line = fields.pop("fight")  # the encounters are still to come
            return self.campaign
        if kind is layout.PICTURE:
            name = layout.picture_file(len(self.rows[kind]) + 1)
            return pictures.checked(self.campaign, self.archive.read(name, pictures.MOST_BYTES))
        links = {
            link: self._linked(layout.linked_by(kind, link), fields.pop(link))
            for link in kind.links
        }
        if "campaign" in kind.left_out:
            links["campaign"] = self.campaign
        return kind.model(**links)

    def _linked(self, kind: Kind, line: object) -> Any:
        if type(line) is not int or not 1 <= line <= len(self.rows[kind]):
            raise Refused(f"Its {kind.noun} is missing.")
        return self.rows[kind][line - 1]

    def _campaign(self, campaign: Campaign, fields: Fields) -> None:
        options = saving.load(saving.dump(fields.pop("options")), Options, _format(fields))
        checking.check_options(options)
        campaign.options, self._ruleset = options, options.ruleset
        FRONTENDS[self._ruleset].options(None, campaign)

    def _character(self, character: Character, fields: Fields) -> None:
        _add_once(self._characters, character.slug)
        character.sheet = sheet = self._sheet(fields.pop("sheet"), _format(fields))
        FRONTENDS[self._ruleset].sheet.showing(character.name, sheet)

    def _step(self, step: Step, fields: Fields) -> None:
        steps, version = self._steps[step.encounter.slug], _format(fields)
        checking.check_place(step, len(steps))
        step.state = state = saving.load(saving.dump(fields.pop("state")), State, version)
        checking.check_state(state, self._ruleset, self._pictures)
        commands = saving.load(saving.dump(fields.pop("commands")), list[Command], version)
        step.commands_json, step.request_key = step.pack(commands), new_secret()
        for slug, sheets in fields.pop("written_back").items():
            if not any(fighter.id == slug for fighter in state.fighters):
                raise Refused("It writes back to a character who did not fight.")
            version = _format(sheets)
            step.written_back[slug] = {"format": str(saving.FORMAT)} | {
                when: step.pack(self._sheet(sheets[when], version)) for when in ("before", "after")
            }
        steps.append(step)

    def _sheet(self, plain: object, version: int) -> Sheet:
        sheet = saving.load_sheet(saving.dump(plain).decode(), version)
        checking.check_sheet(sheet, self._ruleset)
        return sheet


def _format(fields: Fields) -> int:
    return msgspec.convert(fields.pop("format"), int)


def _plain(field: "Field[Any, Any]", value: Any) -> object:
    if value is None and field.null:
        return None
    wanted = next((held for kind, held in TYPES.items() if isinstance(field, kind)), str)
    if type(value) is not wanted or (isinstance(value, str) and "\0" in value):
        raise Refused(f"Its “{field.name}” is missing or of the wrong kind.")
    try:
        return field.clean(value, None)
    except ValidationError as error:
        raise Refused(f"Its “{field.name}” is not allowed. {error.messages[0]}") from None


def _add_once(known: set[Any], name: object) -> None:
    if name in known:
        raise Refused("It is there twice.")
    known.add(name)


@contextmanager
def _blaming(what: str) -> Iterator[None]:
    try:
        yield
    except saving.TooNew:
        raise Refused(TOO_NEW) from None
    except Exception as error:  # whatever fails on this data now would fail on a page later
        raise Refused(f"Nothing was imported: {what} is damaged. {_cause(error)}") from error


def _cause(error: Exception) -> str:
    if isinstance(error, Refused):
        return error.sentence
    if isinstance(error, msgspec.DecodeError):
        return f"{str(error)[:200]}."
    return "A part of it is missing, or does not fit the rest."
