"""A target who is down or gone when the action comes."""

import pytest

from rules.model.commands import Remove, SetStealth, SetWounds
from tests.rules.builders import CELERITY, DOWN, Fight, foe, hero, misses, other, strike


def aimed(action):
    """Raven's turn is next and last."""
    fight = Fight(foe("Thor"), foe("Edmond"), hero("Raven", **CELERITY))
    return fight.declare_all(Raven=action).next().next()


@pytest.mark.parametrize(
    "ruling", [SetWounds("Thor", DOWN), Remove("Thor"), SetStealth("Thor", hidden=True)]
)
def test_a_new_target_costs_one_difficulty(ruling):
    fight = aimed(strike("Thor")).do(ruling).next()
    assert fight.choices == ["Edmond", "let-go"]
    assert fight.answer("Edmond", misses(5)).summaries("Attack") == ["5 dice · difficulty 7"]


def test_an_extra_action_changes_target_for_nothing():
    fight = aimed(strike("Thor", power="Celerity")).wound("Thor", DOWN).next().next()
    assert fight.answer("Edmond", misses(5)).summaries("Attack") == ["5 dice · difficulty 6"]


def test_an_other_action_pays_for_a_new_target_too():
    fight = aimed(other("Trip", "dexterity", target="Thor")).do(Remove("Thor")).next()
    fight.answer("Edmond").answer("roll", misses(3), difficulty="6").answer("nothing")
    assert fight.summaries("Roll") == ["3 dice · difficulty 7"]


def test_its_owner_may_let_the_action_go():
    fight = aimed(strike("Thor")).wound("Thor", DOWN).next().answer("let-go")
    assert (fight.rolls("Attack"), fight.waiting) == ([], "round")


def test_with_no_enemy_left_nobody_is_asked():
    assert aimed(strike("Thor")).wound("Thor", DOWN).wound("Edmond", DOWN).next().waiting == "round"


def test_an_ally_is_marked_among_the_new_targets():
    fight = Fight(hero("Ann"), hero("Cy"), foe("Bob"), foe("Dee")).declare_all(Ann=strike("Bob"))
    options = fight.do(SetStealth("Bob", True)).next().prompt.options
    hints = {option.label: option.hint for option in options}
    assert (hints["Cy"], hints["Dee"]) == ("Ally · +1 difficulty", "+1 difficulty")
