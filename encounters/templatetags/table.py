"""Filters for the table's templates."""

import zlib

from django import template

from rules import words
from rules.geometry import in_yards
from rules.shapes import Blank, Meter

register = template.Library()
register.filter("percent", words.percent)
register.filter("dice_count", words.dice_count)

register.filter("in_yards", in_yards)

MOST_DOTS = 10


@register.filter
def tag(shape: object) -> str:
    """Which kind of shape it is: "Words", "RollReport" or "Health"."""
    return type(shape).__name__


@register.filter
def fingerprint(shape: object) -> str:
    """A name that changes when the shape does, so that a new roll is a new element and lands."""
    return f"{zlib.crc32(repr(shape).encode()):08x}"


@register.filter
def dots(meter: Meter) -> str:
    if meter.maximum > MOST_DOTS:
        return f"{meter.points}/{meter.maximum}"
    return "●" * meter.points + "○" * (meter.maximum - meter.points)


@register.filter
def needed_by(blanks: tuple[Blank, ...], option: str) -> list[Blank]:
    return [blank for blank in blanks if blank.option == option]
