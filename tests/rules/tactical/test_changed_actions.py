"""An action that cannot be played as declared: what is offered, and what the order then says."""

import pytest
from msgspec.structs import replace

from rules.model.commands import Adjust, Hurt, SetStealth
from rules.model.log import GM, SCREEN
from rules.model.state import Adjustment, Mode
from rules.model.wounds import Harm, Wounds
from rules.tactical.character.sheet import Specialty
from rules.tactical.declaration import drafts, legal
from rules.tactical.declaration.types import Action, Band, Declaration, Do
from rules.tactical.ledger import FOUND, with_stance
from tests.rules.builders import seat
from tests.rules.tactical.builders import (
    SPRINT,
    Battle,
    attack,
    carried,
    every_mode,
    foe,
    follow,
    hero,
    hits,
    misses,
    move,
)

SHOT = attack("Bob", "Light pistol")


def doing(fight, name="Ann", viewer=SCREEN):
    return fight.row(name, viewer).doing.lower()


def labels(fight):
    return [option.label for option in fight.prompt.options]


def with_ann(fight, **stance):
    ann = with_stance(fight["Ann"], **stance)
    fight.state = replace(fight.state, fighters=(ann, *fight.state.fighters[1:]))
    return fight


def armed(*more, mode=Mode.DECLARE_UP, at=None, **fields):
    ann = hero("Ann", "Light pistol", *more, **fields)
    return Battle(ann, foe("Bob"), foe("Cy"), mode=mode, at=at).plan(Ann=SHOT)


@every_mode
@pytest.mark.parametrize(
    "lose",
    [
        lambda fight: with_ann(fight, hands=("", "")),
        lambda fight: with_ann(fight, jammed=("Light pistol",)),
    ],
    ids=["out of the hand", "jammed"],
)
def test_one_whose_weapon_is_gone_is_offered_bare_hands(lose, mode):
    fight = lose(armed(mode=mode)).turn()
    assert labels(fight)[-2:] == ["Unarmed: attack Bob", "Let it go"]
    assert "Pick" not in fight.prompt.detail
    fight.answer("with-Unarmed-at-Bob").answer("take", hits(1, 2))
    assert (fight.wounds("Bob"), doing(fight)) == (Wounds(bashing=1), "swings at bob")


def test_a_spare_movement_can_grab_the_weapon_or_draw_another():
    fight = with_ann(armed(carried("Knife")), hands=("", ""), dropped=("Light pistol",)).turn()
    assert labels(fight)[:2] == ["Grab the light pistol: attack Bob", "Draw the knife: attack Bob"]
    fight.answer("with-Knife-at-Bob").answer("take", misses(3))
    assert doing(fight) == "draws the knife; strikes at bob (knife)"


def test_bare_hands_out_of_reach_come_with_a_move():
    fight = with_ann(armed(at=(0, 8, 40)), jammed=("Light pistol",)).turn()
    assert labels(fight) == ["Unarmed: move towards Bob", "Let it go"]
    assert fight.answer("with-Unarmed-at-Bob").answer("take", hits(1, 2)).east("Ann") == 6.5


def test_an_improvised_weapon_that_is_never_found_leaves_bare_hands():
    ann = hero("Ann", specialties=(Specialty("weaponry", "Improvised"),))
    search = Action(Do.IMPROVISE, how="reflexive")
    fight = Battle(ann, foe("Bob")).plan(
        Ann=[search, Action(Do.GRAB, how=FOUND), attack("Bob", FOUND)]
    )
    assert labels(fight.turn(misses(4))) == ["Unarmed: attack Bob", "Let it go"]


def test_one_who_is_never_asked_attacks_with_what_is_left():
    fight = with_ann(armed("Knife", asks=False), jammed=("Light pistol",))
    assert doing(fight.turn(misses(1))) == "strikes at bob (knife)"


def test_only_the_new_targets_who_are_in_reach_are_offered():
    foes = map(foe, ("Bob", "Cy", "Di", "Ed", "Flo"))
    fight = Battle(hero("Ann"), *foes, at=(0, 1, 40, 2, 30, -1)).plan(Ann=attack("Bob"))
    fight.do(Hurt("Bob", 7, Harm.LETHAL)).turn()
    assert [option.key for option in fight.prompt.options] == ["at-Di", "at-Flo", "let-go"]


def test_nobody_is_told_to_pick_where_there_is_nothing_to_pick():
    fight = Battle(hero("Ann"), foe("Bob"), foe("Cy"), at=(0, 1, 40)).plan(Ann=attack("Bob"))
    fight.do(Hurt("Bob", 7, Harm.LETHAL)).turn()
    assert fight.text().endswith("Ann cannot act as declared: Attack. That target is not there.")


@every_mode
@pytest.mark.parametrize(
    ("choice", "said"),
    [("at-Cy", "shoots at cy (light pistol)"), ("let-go", "lets it go")],
)
def test_the_order_says_what_became_of_an_attack_whose_target_fell(choice, said, mode):
    fight = armed(mode=mode).do(Hurt("Bob", 7, Harm.LETHAL)).turn().answer(choice)
    assert doing(fight) == said


def test_an_instant_turned_into_a_dodge_is_restated_and_the_rest_stays_sealed():
    fight = Battle(foe("Bob"), hero("Ann"), mode=Mode.ALL_AT_ONCE)
    fight.plan(Bob=attack("Ann"), Ann=[move("Bob"), attack("Bob", willpower=True)])
    fight.next().answer("dodge", misses(1))
    assert (doing(fight, viewer=seat("Ann")), doing(fight)) == ("dodges; moves towards bob", "")
    assert "Revealed: Ann dodges; moves towards Bob.\n" in fight.turn().text(SCREEN)


def test_an_instant_turned_into_a_feint_is_restated():
    fight = Battle(hero("Ann"), foe("Bob")).plan(Ann=[move(), attack("Bob")], Bob=follow("Ann"))
    assert doing(fight.turn().answer("feint-Bob", misses(2))) == "feints to lose bob; moves"


def test_what_is_skipped_or_added_step_by_step_is_restated():
    fight = Battle(hero("Ann"), foe("Bob")).plan(Ann=move("Bob")).now("Ann", "stepwise").turn()
    assert doing(fight.answer("let-go")) == "lets it go"
    assert doing(fight.answer("do", what="crouch//")) == "crouches"


def test_a_follow_that_is_ended_in_secret_leaves_the_order_only_at_its_reveal():
    fight = Battle(hero("Ann"), hero("Bob")).plan(Bob=follow("Ann")).now("Bob", "unfollow")
    assert doing(fight, "Bob", seat("Ann")).startswith("follows ann")
    assert doing(fight.turn().turn(), "Bob") == "lets it go"


def test_a_declaration_that_is_played_as_made_keeps_its_words():
    fight = Battle(hero("Ann"), foe("Bob")).plan(Ann=[move("Bob"), attack("Bob")])
    said = doing(fight, viewer=GM)
    assert doing(fight.turn(misses(2))) == said == "moves towards bob; swings at bob"


@every_mode
def test_with_no_map_each_target_stays_at_its_last_range(mode):
    fight = Battle(hero("Ann", "Light pistol"), foe("Bob"), mode=mode)
    fight.plan(Ann=replace(SHOT, band=Band.MEDIUM)).turn(misses(5))
    for _ in range(2):
        fight.new_round()
        assert drafts.opening(fight.state, fight["Ann"]).actions[0].band is Band.MEDIUM
        fight.plan(Ann=Action(Do.DODGE))


@pytest.mark.parametrize(
    ("posture", "concealment", "house", "choice", "dice"),
    [
        ("standing", 0, {}, "prone", 2),
        ("crouched", 0, {}, "prone", 1),
        ("standing", 0, {}, "crouch", 1),
        ("standing", 1, {"crouch_penalty": 2}, "crouch", 1),
    ],
)
def test_a_reaction_takes_off_the_dice_that_it_promises(posture, concealment, house, choice, dice):
    def shot():
        fight = Battle(hero("Ann", "Light pistol"), foe("Bob"), **house)
        fight.now("Bob", "posture", posture=posture)
        return fight.plan(Ann=replace(SHOT, concealment=concealment)).next()

    pool = 7 - max(concealment, posture == "crouched")
    shot().answer("take", misses(pool))
    fight = shot()
    assert next(o for o in fight.prompt.options if o.key == choice).hint.startswith(f"−{dice} ")
    fight.answer(choice, misses(pool - dice))


def test_the_gms_dice_are_previewed_on_the_first_roll_only():
    fight = Battle(hero("Ann"), foe("Bob")).do(Adjust("Ann", Adjustment(2)))
    actions = (Action(Do.SURVEY), attack("Bob"))
    rehearsal = list(legal.rehearse(fight.state, fight["Ann"], Declaration(actions)))[:-1]
    seen = [drafts.prospect(fight.state, f, actions[i], gm=False) for i, f, _ in rehearsal]
    assert [prospect.pool.total for prospect in seen] == [6, 4]


def test_the_preview_of_an_attack_from_hiding_takes_off_no_defense():
    fight = Battle(foe("Lurker", hidden=True), hero("Ann"))
    seen = drafts.prospect(fight.state, fight["Lurker"], attack("Ann"), gm=True)
    assert (seen.whole, seen.caveat) == (seen.odds, "before their armour")


def test_a_followers_preview_counts_the_gap_that_they_will_have_closed():
    fight = Battle(hero("Ann", "Light pistol"), foe("Bob"), at=(0, 25))
    before = drafts.after(fight.state, fight["Ann"], [follow("Bob")])
    assert drafts.prospect(fight.state, before, SHOT, gm=False).pool.total == 7
    fight.plan(Ann=[follow("Bob"), SHOT]).turn(misses(7))


def test_an_ally_is_marked_among_the_new_targets():
    fight = Battle(hero("Ann"), hero("Cy"), foe("Bob"), foe("Dee")).plan(Ann=attack("Bob"))
    options = fight.do(SetStealth("Bob", True)).next().prompt.options
    assert {o.key: o.hint for o in options} == {"at-Cy": "Ally", "at-Dee": "", "let-go": ""}


def test_a_hidden_fighter_who_sprints_runs_as_declared_since_play_would_not_wait():
    fight = Battle(hero("Ann"), foe("Bob", hidden=True), at=(0, 30))
    fight.declare("Bob", SPRINT, move(25, times=2)).plan().turn(hits(1, 4))
    assert (fight.east("Bob"), fight.prompt.options[0].hint) == (25, "")


def test_the_gm_alone_is_told_when_a_new_round_drops_a_hidden_turn():
    fight = Battle(hero("Ann"), foe("Bob", hidden=True), hero("Cy"))
    fight.declare("Bob", attack("Cy")).plan().do(Hurt("Cy", 30, Harm.AGGRAVATED)).turn()
    assert fight.prompt.options[0].hint == "Drops the rest of the turn of Bob"
    assert "Bob" not in fight.all_seen_by(seat("Ann"))
    fight.next_round()
    assert "The rest of Bob’s turn is dropped." in fight.text()
    assert "Bob" not in fight.all_seen_by(seat("Ann"))
