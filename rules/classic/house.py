"""The Classic options of a campaign."""

from rules import supplied
from rules.data import Data
from rules.state import State


class HouseRules(Data, supplied.HouseRules, frozen=True, tag="classic"):
    keep_initiative: bool = False
    ones_subtract_damage: bool = False
    ones_subtract_soak: bool = False
    split_waits: bool = False  # all of a split but its first action waits for the round's end
    opponents_spare_other_actions: bool = False
    wounds_weaken_damage: bool = False
    dazing: bool = False


def house_of(state: State) -> HouseRules:
    assert isinstance(state.options.house, HouseRules)
    return state.options.house
