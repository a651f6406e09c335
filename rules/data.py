"""The two bases of everything that the rules hold."""

import msgspec


class Data(msgspec.Struct, frozen=True, omit_defaults=True):
    """Immutable, typed data. Defaults are not stored, so a stored field's default never changes."""


class Supplied:
    """Data whose shape a rule set chooses, and which the core only carries.

    Each concrete kind is also `Data`, with an explicit tag by which `saving` finds it again.
    """

    __slots__ = ()
