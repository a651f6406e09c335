"""NPCs who share an initiative."""

from rules.commands import Join, Remove, SetFooting
from rules.state import Side
from tests.rules.builders import Fight, foe, hero, misses, strike


def guards(*faces):
    """Everybody's rating is 5."""
    group = (foe(f"Guard {number}", group="guards") for number in (1, 2, 3))
    return Fight(hero("Raven"), *group, begin=False, keep_initiative=False).next_round(*faces)


def test_a_group_rolls_one_die_for_all_in_every_round():
    fight = guards([3, 8])
    assert [row.initiative for row in fight.view().rows] == [13, 13, 13, 8]
    fight.declare_all().next().next().next().next().next_round([9, 2])
    assert [row.initiative for row in fight.view().rows] == [14, 7, 7, 7]


def test_the_rest_of_a_group_are_not_said_to_declare_after_it():
    assert guards([8, 3]).view().now.detail == "Then Raven."


def test_a_tie_is_rolled_off_once_and_never_splits_the_group():
    assert guards([5, 5], [9, 2]).order == ["Guard 1", "Guard 2", "Guard 3", "Raven"]
    assert guards([5, 5], [2, 9]).order == ["Raven", "Guard 1", "Guard 2", "Guard 3"]


def test_a_newcomer_takes_its_groups_initiative():
    fight = guards([3, 8]).do(Remove("Guard 1")).do(Join((foe("Guard 4", group="guards"),)))
    assert fight.order == ["Guard 2", "Guard 3", "Guard 4", "Raven"]


def test_one_who_leaves_the_group_rolls_off_and_then_rolls_alone():
    fight = guards([3, 8]).do(SetFooting("Guard 2", Side.FOES, alone=True), [9, 2])
    assert fight.order == ["Guard 2", "Guard 1", "Guard 3", "Raven"]
    fight.declare_all().next().next().next().next().next_round([5, 9, 1])
    assert fight.row("Guard 2").initiative != fight.row("Guard 1").initiative


def test_a_member_whose_target_is_gone_attacks_another_enemy_unasked():
    fight = Fight(foe("Guard 1", group="guards"), hero("Raven"), hero("Missy", asks=False))
    fight.declare_all(Missy=strike("Guard 1"), **{"Guard 1": strike("Raven")})
    fight.do(Remove("Raven")).next(misses(5))
    assert fight.summaries("Attack") == ["5 dice · difficulty 7"]
    assert "Guard 1 punches at Missy and misses." in fight.text()
