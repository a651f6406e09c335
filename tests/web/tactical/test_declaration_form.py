"""The Tactical declaration form, read back from its own HTML, in the fights that bots play."""

from itertools import cycle

import pytest
from django.http import QueryDict

from encounters.forms.choices import Detail
from encounters.rulesets.tactical.declaration import TacticalDeclarations
from encounters.ui.render import template
from rules.engine import repeating
from rules.model import commands
from rules.model.base import replace
from rules.model.conditions import Condition
from rules.model.state import Mode
from rules.registry import ruleset_of
from rules.tactical.character.equipment import Carried
from rules.tactical.declaration import drafts, offers
from rules.tactical.declaration.types import Action, Band, Declaration, Do
from tests.rules.classic.test_properties import play
from tests.rules.tactical.builders import Battle, attack, carried, foe, follow, hero, misses, move
from tests.web.builders import shaped
from tests.web.dom import parse

EDITOR = TacticalDeclarations()
SEEDS = range(3)


def declarations(seed):
    for step in play("tactical", Mode.DECLARE_UP, seed):
        if isinstance(step.command, commands.Declare):
            yield step.before, step.before[step.command.fighter], step.command.declaration


def drawn(state, fighter, draft, detail=Detail.USUAL):
    shape = shaped(EDITOR, state, fighter, draft, gm=True, detail=detail)
    return template(EDITOR.template).render(draft=shape, form_id="form")


def sent_back(state, fighter, draft, typed=None, detail=Detail.USUAL):
    data = QueryDict(mutable=True)
    data.update(parse(drawn(state, fighter, draft, detail)).values() | (typed or {}))
    return EDITOR.read(data)


def kinds(declaration):
    return sorted(
        (s.do, s.target, s.how, s.times, s.willpower, s.burst) for s in declaration.actions
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_a_bot_declares_can_be_said_with_the_form(seed):
    for (state, fighter, draft), detail in zip(declarations(seed), cycle(Detail)):
        read = sent_back(state, fighter, draft, detail=detail)
        ruleset_of(state).check(state, fighter, read)
        assert kinds(read) == kinds(draft)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_form_without_its_longer_lists_says_what_the_whole_one_does(seed):
    for form in declarations(seed):
        assert sent_back(*form, detail=Detail.USUAL) == sent_back(*form, detail=Detail.WHOLE)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_open_entry_of_the_add_list_gives_a_legal_draft_or_one_that_lacks_text(seed):
    for state, fighter, declared in list(declarations(seed))[::4]:
        for draft in (drafts.opening(state, fighter), sent_back(state, fighter, declared)):
            menu = shaped(EDITOR, state, fighter, draft).menu
            for option in (tile for tile in menu.tiles if not (tile.closed or tile.power)):
                actions = EDITOR.edited(state, fighter, draft, option.press).actions
                typed = [offers.as_if_typed(action) for action in actions]
                assert Do(option.key) in (action.do for action in actions)
                assert drafts.is_legal(state, fighter, typed), option.key


def test_a_repeated_follow_does_not_bring_back_a_gap_that_has_been_closed():
    fight = Battle(hero("Ann"), hero("Bob")).plan(Ann=move(yards=3), Bob=follow("Ann", yards=4))
    fight.new_round()
    assert repeating.last_again(fight.state, fight["Bob"]).actions == (follow("Ann"),)


def test_t21_a_closed_entry_of_the_add_list_says_why(tactical_game):
    seat = tactical_game.begin().seat
    tiles = parse(seat.send("redraw", seat.form("Raven").values())).tiles("Action")
    closed = {name: tile.closest("label") or tile for name, tile in tiles.items()}
    closed = {name: tile for name, tile in closed.items() if tile["title"]}
    assert {"Stand", "Jury-Rig", "Shove"} <= closed.keys()
    assert all(tile.text.endswith(".") and not tile["data-press"] for tile in closed.values())


@pytest.mark.parametrize(("typed", "gap"), [("", 3), ("0", 0), ("5", 5)])
def test_the_form_shows_the_carried_gap_and_takes_any_other(typed, gap):
    fight = Battle(hero("Ann"), hero("Bob")).plan(Ann=move(), Bob=follow("Ann", yards=3))
    form = (fight.new_round().state, fight["Bob"])
    draft = drafts.opening(*form)
    assert parse(drawn(*form, draft)).find(name="0-yards")["placeholder"] == "3"
    redrawn = sent_back(*form, sent_back(*form, draft, {"0-yards": typed}))
    assert fight.declare("Bob", *redrawn.actions).stance("Bob").follow.gap == gap


def test_the_range_changes_with_the_target_to_what_it_last_was():
    fight = Battle(hero("Ann", "Light pistol"), foe("Bob"), foe("Cy"))
    fight.plan(Ann=attack("Bob", "Light pistol", band=Band.MEDIUM)).turn(misses(5)).new_round()
    form, draft = (fight.state, fight["Ann"]), Declaration((attack("Cy", "Light pistol"),))
    draft = EDITOR.edited(*form, sent_back(*form, draft, {"0-target": "Bob"}), "")
    assert draft.actions[0].band is Band.MEDIUM
    draft = EDITOR.edited(*form, sent_back(*form, draft, {"0-band": "short"}), "")
    assert draft.actions[0].band is Band.SHORT


def test_a_plan_whose_weapon_is_gone_says_to_pick_another_only_where_there_is_one():
    fight = Battle(hero("Ann"), foe("Bob"))
    form = (fight.state, fight["Ann"])
    html = drawn(*form, Declaration((attack("Bob", "Knife"),)))
    assert list(parse(html).tiles("Weapon")) == ["Pick another", "Unarmed"]
    for action in (Action(Do.DRAW, how="Knife"), Action(Do.FEINT, "Bob")):
        assert "Pick another" not in drawn(*form, Declaration((action,)))


def test_a_weapons_tile_counts_the_conditions_that_its_player_knows_of():
    def dice(*conditions):
        fight = Battle(replace(hero("Ann", "Knife"), conditions=conditions), foe("Bob"))
        html = drawn(fight.state, fight["Ann"], Declaration((attack("Bob", "Knife"),)))
        return int(parse(html).tiles("Weapon")["Knife"].closest("label").text.split()[1])

    blessed, cursed = Condition("Blessed", dice=2), Condition("Cursed", dice=-1, secret=True)
    assert dice(blessed) == dice(blessed, cursed) == dice() + 2


def test_a_part_and_concealment_are_under_more_and_the_range_is_not():
    fight = Battle(hero("Ann", "Light pistol"), foe("Bob"))
    draft = Declaration((attack("Bob", "Light pistol"),))
    form = parse(drawn(fight.state, fight["Ann"], draft, Detail.WHOLE))
    assert list(form.find(**{"class": "behind-more details"}).values()) == [
        "0-part",
        "0-concealment",
    ]
    assert "0-band" in form.values()


def test_a_new_instant_keeps_the_target_and_the_same_one_again_keeps_everything():
    fight = Battle(hero("Ann", "Knife"), foe("Bob"), foe("Cy"))
    for target in ("Bob", "Cy"):
        draft = Declaration((attack(target, willpower=True),))
        after = {
            do: EDITOR.edited(fight.state, fight["Ann"], draft, f"add:{do}").actions
            for do in (Do.ATTACK, Do.GRAPPLE)
        }
        assert after[Do.ATTACK] == draft.actions
        assert [(a.do, a.target) for a in after[Do.GRAPPLE]] == [(Do.GRAPPLE, target)]


def test_a_burst_offers_only_what_the_gun_holds_and_each_target_once():
    rifle = carried("Assault rifle", Carried.IN_HAND, clip=12)
    fight = Battle(hero("Ann", rifle), foe("Bob"), foe("Cy"), foe("Dee"))
    draft = Declaration((attack("Bob", rifle.name, burst="medium", also=("Cy",)),))
    form = parse(drawn(fight.state, fight["Ann"], draft))
    closed = [label["title"] for label in form.all("label") if label["title"]]
    assert "That takes 20 rounds, and the gun holds 12." in closed
    lists = [form.find("select", name=f"0-also-{n}").all("option") for n in range(2)]
    offered = [[option.text for option in each] for each in lists]
    assert offered == [["Nobody", "Cy", "Dee"], ["Nobody", "Dee"]]


def test_the_odds_of_a_grapple_do_not_speak_of_armour():
    fight = Battle(hero("Ann"), foe("Bob"))
    grapple = offers.fresh(fight.state, fight["Ann"], Do.GRAPPLE)
    prospect = drafts.prospect(fight.state, fight["Ann"], grapple, gm=False)
    assert prospect.caveat == "before their Defense"
