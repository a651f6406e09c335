"""The Jinja templates: all that a socket pushes. They render in a third of the time of Django's."""

import zlib
from functools import cache

from django.conf import settings
from django.utils.text import capfirst
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from rules.geometry import in_yards
from rules.shapes import Meter
from rules.words import dice_count, percent

MOST_DOTS = 10


def tag(shape: object) -> str:
    """Which kind of shape it is: "Words", "RollReport" or "Health"."""
    return type(shape).__name__


def fingerprint(shape: object) -> str:
    """A name that changes when the shape does, so that a new roll is a new element and lands."""
    return f"{zlib.crc32(repr(shape).encode()):08x}"


def dots(meter: Meter) -> str:
    if meter.maximum > MOST_DOTS:
        return f"{meter.points}/{meter.maximum}"
    return "●" * meter.points + "○" * (meter.maximum - meter.points)


_environment = Environment(
    loader=FileSystemLoader(settings.ASSETS / "templates"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
)
_environment.globals.clear()
_environment.filters |= {
    function.__name__: function
    for function in (capfirst, dice_count, dots, fingerprint, in_yards, percent, tag)
}


@cache
def template(name: str) -> Template:
    return _environment.get_template(name)
