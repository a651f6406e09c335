"""The Tactical rule set: Instant, Movement and Reflexive actions; manoeuvres."""

from rules.tactical.rolls import roll

__all__ = ["roll"]
