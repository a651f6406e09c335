"""Attacks: pools, range, armour, ammunition, aiming and grapples."""

import pytest

from rules.model.commands import AddCondition, Adjust, Hurt, Place, SetStealth
from rules.model.conditions import Condition
from rules.model.geometry import Point
from rules.model.state import Adjustment, Mode
from rules.model.wounds import Harm, Wounds
from rules.tactical.character.equipment import WEAPONS, Carried
from rules.tactical.declaration import drafts
from rules.tactical.declaration.types import Action, Band, Do
from rules.tactical.ledger import in_hand
from tests.rules.tactical.builders import (
    DODGE,
    Battle,
    attack,
    carried,
    every_mode,
    foe,
    hero,
    hits,
    misses,
    move,
    with_and_without_a_map,
)

PISTOL, RIFLE = "Light pistol", "Assault rifle"
AIM = Action(Do.AIM, "Bob")


def duel(*weapons, at=None, mode=Mode.DECLARE_UP, **bob):
    return Battle(hero("Ann", *weapons), foe("Bob", **bob), at=at, mode=mode)


def shot(**fields):
    return attack("Bob", PISTOL, **fields)


def grappled(**bob):
    return duel(**bob).plan(Ann=Action(Do.GRAPPLE, "Bob")).turn(hits(1, 2)).new_round()


@every_mode
@with_and_without_a_map
def test_t8_a_pistol_at_thirty_yards_in_the_rain(mode, mapped):
    fight = duel(PISTOL, at=(0, 30) if mapped else None, mode=mode)
    fight.do(Adjust("Ann", Adjustment(-1, reason="Rain")))
    fight.plan(Ann=shot(band=Band.SHORT if mapped else Band.MEDIUM)).turn([3, 5, 8, 9])
    assert (fight.wounds("Bob"), fight.points("Ann", "Light pistol rounds")) == (
        Wounds(lethal=2),
        17,
    )


@pytest.mark.parametrize(
    ("weapon", "yards", "dice", "harm"),
    [
        ("Unarmed", 2, 4 - 2, Harm.BASHING),
        ("Mace", 2, 7 - 2, Harm.BASHING),
        ("Sword", 2, 7 - 2, Harm.LETHAL),
        ("Throwing knife", 5, 6 - 2, Harm.LETHAL),
        ("Bow", 5, 8, Harm.LETHAL),
        (PISTOL, 2, 7 - 2, Harm.LETHAL),
        (PISTOL, 2.1, 7, Harm.LETHAL),
        (PISTOL, 20, 7, Harm.LETHAL),
        (PISTOL, 40, 7 - 2, Harm.LETHAL),
    ],
)
def test_each_attack_has_its_pool_and_a_shot_meets_defense_only_within_two_yards(
    weapon, yards, dice, harm
):
    fight = duel(*{weapon} & set(WEAPONS), at=(0, yards)).plan(Ann=attack("Bob", weapon))
    assert fight.turn(hits(1, dice)).wounds("Bob") == Wounds().plus(harm, 1)


def test_a_thrown_weapon_leaves_the_hand():
    assert not in_hand(
        duel("Throwing knife").plan(Ann=attack("Bob", "Throwing knife")).turn(misses(4))["Ann"]
    )


def test_a_large_axe_has_nine_again():
    fight = duel("Large axe").plan(Ann=attack("Bob", "Large axe"))
    assert fight.turn([9, 2, 2, 2, 2], [8]).wounds("Bob").total == 2


def test_the_off_hand_costs_two_dice():
    fight = duel("Sword", PISTOL).plan(Ann=shot())
    assert fight.turn(hits(1, 5)).wounds("Bob").total == 1


@pytest.mark.parametrize(
    ("part", "penalty"),
    [("torso", 1), ("left arm", 2), ("left leg", 2), ("head", 3), ("hand", 4), ("eye", 5)],
)
def test_aiming_at_a_part_costs_dice(part, penalty):
    assert (
        duel(PISTOL).plan(Ann=shot(part=part)).turn(hits(1, 7 - penalty)).wounds("Bob").total == 1
    )


@pytest.mark.parametrize(
    ("weapon", "part", "bob", "dice", "harm"),
    [
        (PISTOL, "", {"armour": "Thin vest"}, 7 - 2, Harm.BASHING),
        ("Sword", "", {"armour": "Flak jacket", "wits": 1}, 7 - 2, Harm.LETHAL),
        (PISTOL, "torso", {"armour": "Thin vest"}, 7 - 1 - 2, Harm.BASHING),
        (PISTOL, "head", {"armour": "Thin vest"}, 7 - 3, Harm.LETHAL),
        ("Bow", "", {"armour": "Thin vest"}, 8 - 2, Harm.LETHAL),
        (PISTOL, "", {"vampire": True}, 7, Harm.BASHING),
    ],
)
def test_t24_armour_takes_dice_where_it_covers_and_may_turn_gunfire_to_bashing(
    weapon, part, bob, dice, harm
):
    fight = duel(weapon, **bob).plan(Ann=attack("Bob", weapon, part=part))
    assert fight.turn(hits(1, dice)).wounds("Bob") == Wounds().plus(harm, 1)


def test_heavy_armour_costs_defense_and_speed():
    fight = duel(armour="Riot gear", wits=3)
    assert (fight.defense("Bob"), fight.stride("Bob")) == (1, 9)


@pytest.mark.parametrize(
    ("posture", "action", "dice"),
    [
        ("prone", shot(), 5),
        ("prone", shot(band=Band.POINT_BLANK), 7),
        ("prone", attack("Bob"), 4),
        ("crouched", shot(), 6),
        ("crouched", shot(concealment=3), 4),
        ("crouched", attack("Bob"), 2),
        ("standing", shot(concealment=2), 5),
    ],
)
def test_posture_and_concealment_change_an_attack(posture, action, dice):
    fight = duel(PISTOL).now("Bob", "posture", posture=posture).plan(Ann=action)
    assert fight.turn(hits(1, dice)).wounds("Bob").total == 1


def test_the_crouch_penalty_is_a_setting():
    fight = Battle(foe("Bob"), hero("Ann", PISTOL), crouch_penalty=3).plan(
        Bob=Action(Do.CROUCH), Ann=shot()
    )
    assert fight.turn().turn(hits(1, 4)).wounds("Bob").total == 1


@with_and_without_a_map
@pytest.mark.parametrize(("how", "dice"), [("locate", 4), ("identify", 5)])
def test_a_shot_at_long_range_needs_its_target_acquired(mapped, how, dice):
    fight = Battle(hero("Ann", PISTOL, investigation=3), foe("Bob"), at=(0, 80) if mapped else None)
    far = shot(band=Band.LONG)
    assert "acquired" in drafts.warning(fight.state, fight["Ann"], far)
    fight.plan(Ann=Action(Do.ACQUIRE, "Bob", how)).turn(hits(1, dice)).new_round().new_round()
    assert fight.plan(Ann=far).turn(hits(1, 3)).wounds("Bob").total == 1


def test_there_is_no_shot_beyond_long_range_and_no_round_is_spent():
    fight = duel(PISTOL, at=(0, 81)).plan(Ann=shot()).turn()
    assert "out of range" in fight.prompt.detail
    assert fight.answer("let-go").points("Ann", "Light pistol rounds") == 18


def test_a_close_attack_out_of_reach_offers_to_close_the_gap():
    fight = duel(at=(0, 8)).plan(Ann=attack("Bob")).turn().answer("move").answer("take", hits(1, 2))
    assert (fight.east("Ann"), fight.wounds("Bob").total) == (6.5, 1)


def test_a_target_who_is_down_can_be_changed_with_no_penalty():
    fight = Battle(hero("Ann"), foe("Bob"), foe("Cy")).plan(Ann=attack("Bob"))
    fight.do(Hurt("Bob", 7, Harm.LETHAL)).turn().answer("at-Cy").answer("take", hits(1, 2))
    assert fight.wounds("Cy").total == 1


@pytest.mark.parametrize(
    ("burst", "dice", "rounds"), [("short", 10, 3), ("medium", 11, 10), ("long", 12, 20)]
)
def test_a_burst_adds_dice_and_spends_rounds(burst, dice, rounds):
    fight = duel(RIFLE).plan(Ann=attack("Bob", RIFLE, burst=burst)).turn(misses(dice))
    assert fight.points("Ann", "Assault rifle rounds") == 43 - rounds


def test_a_burst_at_two_is_one_roll_each_less_two():
    fight = Battle(hero("Ann", RIFLE), foe("Bob"), foe("Cy"))
    assert "at most 1" in fight.refusal("Ann", attack("Bob", RIFLE, burst="short", also=("Cy",)))
    fight.plan(Ann=attack("Bob", RIFLE, burst="medium", also=("Cy",))).turn(hits(1, 9), hits(2, 9))
    assert (fight.wounds("Bob").total, fight.wounds("Cy").total) == (1, 2)


def test_a_jam_ends_a_burst():
    fight = Battle(hero("Ann", RIFLE), foe("Bob"), foe("Cy")).do(
        AddCondition("Ann", Condition("Blind", -9))
    )
    fight.plan(Ann=attack("Bob", RIFLE, burst="medium", also=("Cy",))).turn([1])
    assert fight.stance("Ann").jammed == (RIFLE,)


def test_a_burst_needs_an_automatic_weapon_and_the_rounds():
    fight = duel(PISTOL, carried(RIFLE, Carried.IN_HAND, fired=41))
    assert "automatic" in fight.refusal("Ann", shot(burst="short"))
    assert "holds 2" in fight.refusal("Ann", attack("Bob", RIFLE, burst="short"))


def test_a_dramatic_failure_jams_a_gun_until_an_instant_clears_it():
    fight = duel(PISTOL).plan(Ann=shot(part="eye", concealment=3)).turn([1]).new_round()
    assert "jammed" in fight.refusal("Ann", shot())
    assert [action.do for action in drafts.opening(fight.state, fight["Ann"]).actions] == [
        Do.CLEAR_JAM
    ]
    fight.plan(Ann=Action(Do.CLEAR_JAM, how=PISTOL)).turn()
    assert not fight.budget("Ann").instant
    assert fight.new_round().refusal("Ann", shot()) == ""


@every_mode
def test_t25_taking_aim_for_four_rounds_adds_three_dice_to_one_shot(mode):
    fight = duel(PISTOL, mode=mode)
    for _ in range(4):
        fight.plan(Ann=AIM).new_round()
    assert fight.plan(Ann=shot()).turn(misses(10)).stance("Ann").aim == 0


@pytest.mark.parametrize(
    ("actions", "faces"),
    [({"Ann": move()}, []), ({"Ann": DODGE}, []), ({"Bob": attack("Ann")}, misses(2))],
)
def test_aim_is_lost_by_moving_by_another_instant_or_by_applying_defense(actions, faces):
    fight = duel(PISTOL).plan(Ann=AIM).new_round()
    assert fight.stance("Ann").aim == 1
    assert fight.plan(**actions).turn().turn(faces).stance("Ann").aim == 0


def test_in_a_grapple_nobody_moves_and_the_instant_goes_to_the_grapple():
    fight = grappled()
    assert all("grapple" in fight.refusal(name, move()) for name in ("Ann", "Bob"))
    assert "grapple" in fight.refusal("Bob", attack("Ann"))


def test_a_grappled_fighter_is_not_offered_a_dodge():
    fight = Battle(hero("Ann"), hero("Cy"), foe("Bob")).plan(
        Ann=Action(Do.GRAPPLE, "Bob"), Cy=attack("Bob")
    )
    assert fight.turn(hits(1, 2)).next().choices == ["willpower", "take", "quiet"]


def test_a_grapple_rolls_less_the_others_strength_to_hurt_disarm_immobilise_or_break_free():
    def won(way):
        fight = Battle(hero("Ann"), foe("Bob", "Knife", strength=1)).plan(
            Ann=Action(Do.GRAPPLE, "Bob")
        )
        return (
            fight.turn(hits(1, 2))
            .new_round()
            .plan(Ann=Action(Do.OVERPOWER, how=way))
            .turn(hits(2, 3))
        )

    assert won("hurt").wounds("Bob") == Wounds(bashing=2)
    assert not in_hand(won("disarm")["Bob"])
    assert won("immobilise").defense("Bob") == 0
    assert won("break free").stride("Bob") == 9


@pytest.mark.parametrize(
    ("parting", "meeting"),
    [
        (SetStealth("Bob", True), SetStealth("Bob", False)),
        (Place("Bob", Point(9, 0)), Place("Bob", Point(1, 0))),
    ],
)
def test_a_grapple_that_a_ruling_has_parted_does_not_come_back(parting, meeting):
    fight = Battle(hero("Ann"), foe("Bob"), hero("Cy"), at=(0, 1, 5))
    fight.plan(Ann=Action(Do.GRAPPLE, "Bob")).turn(hits(1, 2))
    assert "Grappling" in fight.row("Ann").badges
    for ruling in (parting, meeting):
        fight.do(ruling)
        assert "Grappling" not in (*fight.row("Ann").badges, *fight.row("Bob").badges)


def test_a_grapple_ends_for_both_when_one_falls_or_the_gm_says_so():
    for fight in (grappled().do(Hurt("Bob", 7, Harm.LETHAL)), grappled().now("Ann", "release")):
        assert fight.row("Ann").badges == fight.row("Bob").badges == ()


@pytest.mark.parametrize(
    "fields", [{"also": ("Cy",)}, {"part": "tail"}, {"burst": "long"}, {"all_out": True}]
)
def test_a_grapple_has_none_of_an_attacks_choices(fields):
    fight = Battle(hero("Ann"), foe("Bob"), foe("Cy"))
    assert "Only an attack" in fight.refusal("Ann", Action(Do.GRAPPLE, "Bob", **fields))
