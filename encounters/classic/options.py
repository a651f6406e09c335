"""The Classic options, each explained in a line."""

from encounters.forms.fields import Tick
from encounters.forms.options import OptionsForm


class ClassicOptions(OptionsForm):
    keep_initiative = Tick(
        "Roll initiative once and keep it",
        "Faster than rolling every round. A kept total does not change with later wounds.",
    )
    ones_subtract_damage = Tick(
        "1s subtract on damage rolls", "Otherwise they are ignored. Damage never botches."
    )
    ones_subtract_soak = Tick(
        "1s subtract on soak rolls", "Otherwise they are ignored. Soak never botches."
    )
    split_waits = Tick(
        "A split’s later actions wait for the end of the round",
        "Otherwise all of them come on the fighter’s turn, in the order declared.",
    )
    opponents_spare_other_actions = Tick(
        "Multiple opponents hinder only attacks and defences",
        "Otherwise they raise the difficulty of every action.",
    )
    wounds_weaken_damage = Tick(
        "Wound penalties come off Strength-based damage",
        "Otherwise they come only off actions and initiative.",
    )
    dazing = Tick(
        "A heavy blow dazes",
        "Damage above Stamina costs the next turn; above Stamina + 2 for vampires, werewolves and "
        "changelings.",
    )
