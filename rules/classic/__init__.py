"""The Classic rule set: declare up, resolve down; split pools; attack, defence, damage, soak."""

from rules.classic.rolls import roll

__all__ = ["roll"]
