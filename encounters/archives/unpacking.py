"""Opening an archive within the limits, and reading its rows as plain JSON."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from os import SEEK_END
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec

from encounters.archives import layout
from encounters.archives.layout import MEGABYTE, Kind
from rules import saving
from rules.refused import Refused

NOT_OURS = "That is not a campaign exported from Declare Up, or it is cut short or damaged."
TOO_NEW = "That file is from a newer version of Declare Up. Upgrade this server to import it."

# Far beyond what play produces. A page draws a box for every level of health, and the like.
LARGEST_NUMBER = 100_000
LARGEST_MEASURE = 1e12
LONGEST_TEXT = 20_000
DEEPEST = 40


class Manifest(msgspec.Struct):
    application: str
    format: int


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        if file.seek(0, SEEK_END) > layout.MOST_BYTES:
            raise Refused(f"That file is larger than {layout.MOST_BYTES // MEGABYTE} MB.")
        with _whole():
            self._zip = ZipFile(file)
        self._rows = 0
        members = self._zip.infolist()
        # zipfile holds a member to its stated size, but piece by piece only for these two methods.
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise Refused(NOT_OURS)
        if sum(member.file_size for member in members) > layout.MOST_UNPACKED:
            most = layout.MOST_UNPACKED // MEGABYTE
            raise Refused(f"That file holds more than {most} MB once unpacked.")
        with _whole():
            stated = self.read(layout.MANIFEST, layout.LONGEST_ROW)
            manifest = msgspec.json.decode(stated, type=Manifest)
        if manifest.application != layout.APPLICATION or manifest.format < 1:
            raise Refused(NOT_OURS)
        if manifest.format > saving.FORMAT:
            raise Refused(TOO_NEW)

    def read(self, name: str, most: int) -> bytes:
        """One byte more than `most`, if there is that much."""
        with _whole(), self._zip.open(name) as member:
            return member.read(most + 1)

    def lines(self, kind: Kind) -> Iterator[bytes]:
        with _whole(), self._zip.open(kind.file) as member:
            while line := member.readline(layout.LONGEST_ROW + 1):
                self._rows += 1
                if self._rows > layout.MOST_ROWS:
                    raise Refused(f"That file holds more than {layout.MOST_ROWS:,} rows.")
                yield line


def fields_of(line: bytes) -> dict[str, Any]:
    if len(line) > layout.LONGEST_ROW:
        raise Refused(f"It is larger than {layout.LONGEST_ROW // MEGABYTE} MB.")
    fields = msgspec.json.decode(line, type=dict[str, Any])
    _check_size(fields, DEEPEST)
    return fields


def _check_size(value: object, room: int) -> None:
    if isinstance(value, str):
        if len(value) > LONGEST_TEXT:
            raise Refused(f"It holds a text of more than {LONGEST_TEXT:,} characters.")
    elif isinstance(value, int | float):
        if abs(value) > (LARGEST_NUMBER if isinstance(value, int) else LARGEST_MEASURE):
            raise Refused("It holds a number that is far too large.")
    elif isinstance(value, dict | list):
        if not room:
            raise Refused(f"It is nested more than {DEEPEST} deep.")
        for inner in value.values() if isinstance(value, dict) else value:
            _check_size(inner, room - 1)


@contextmanager
def _whole() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError, zlib.error):
        raise Refused(NOT_OURS) from None
    except msgspec.DecodeError:
        raise Refused(NOT_OURS) from None
