"""The declaration form, read back from its own HTML."""

from html.parser import HTMLParser
from random import Random

import pytest
from django.http import QueryDict

from encounters.classic.declaration import ClassicDeclarations
from encounters.templating import template
from rules import commands
from rules.classic import legal
from rules.classic.actions import Declaration, Move
from rules.classic.modifiers import Fire
from rules.classic.sheet import Favourite
from rules.geometry import Goal
from rules.refused import Refused
from rules.state import Mode
from tests import bots
from tests.rules.builders import Fight, dodge, foe, hero, strike
from tests.rules.test_properties import play

EDITOR = ClassicDeclarations()


class Fields(HTMLParser):
    """What a browser would send."""

    def __init__(self, html):
        super().__init__()
        self.data, self.select = QueryDict(mutable=True), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and ("selected" in attrs or self.select not in self.data):
            self.data[self.select] = attrs["value"]
        elif tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.data[attrs["name"]] = attrs.get("value", "on")


def drawn(state, fighter, draft, refusal=None, gm=False):
    shape = EDITOR.shape(state, fighter, draft, refusal, gm=gm)
    hash(shape)
    return template(EDITOR.template).render(draft=shape, form_id="form")


def changed(state, fighter, draft, **changes):
    data = Fields(drawn(state, fighter, draft)).data
    for name, value in changes.items():
        data[name] = value
    return EDITOR.edited(state, fighter, EDITOR.read(data), "")


@pytest.mark.parametrize("seed", range(4))
def test_whatever_a_bot_declares_can_be_said_with_the_form(seed):
    rng = Random(seed)
    for step in play("classic", Mode.DECLARE_UP, seed):
        if isinstance(step.command, commands.Declare):
            state, fighter = step.before, step.before[step.command.fighter]
            assert legal.allows(state, fighter, EDITOR.opening(state, fighter))
            draft = bots.declaration(state, fighter, rng)
            read = EDITOR.read(Fields(drawn(state, fighter, draft, gm=True)).data)
            assert legal.allows(state, fighter, read)
            assert [a.move for a in read.actions] == [a.move for a in draft.actions]


def test_every_open_action_in_the_list_is_legal_as_soon_as_it_is_picked():
    state = Fight(hero("Raven", "Assault rifle", "Sword", perception=2), foe("Thor")).state
    draft = Declaration((strike("Thor", "Assault rifle", fire=Fire.AUTO, willpower=True),))
    (line,) = EDITOR.shape(state, state["Raven"], draft, None, gm=False).lines
    for option in (o for o in line.move.options if not o.closed and o.key != Move.OTHER):
        picked = changed(state, state["Raven"], draft, **{"0-move": option.key})
        legal.check(state, state["Raven"], picked)


def test_a_favourite_fills_in_an_other_action():
    glare = Favourite("Glare", ("wits", "brawl"), ("willpower",))
    state = Fight(hero("Raven", favourites=(glare,)), foe("Thor")).state
    draft = changed(state, state["Raven"], Declaration((dodge(),)), **{"0-move": "favourite:Glare"})
    (action,) = draft.actions
    assert (action.text, action.traits, action.resist) == ("Glare", glare.traits, glare.resist)
    legal.check(state, state["Raven"], draft)


@pytest.mark.parametrize(
    ("name", "target", "gm", "shown"),
    [
        ("Thor", "Raven", True, True),
        ("Raven", "Thor", True, False),
        ("Raven", "Thor", False, False),
    ],
)
def test_only_the_gm_sees_a_forecast_and_only_for_an_npc(name, target, gm, shown):
    state = Fight(hero("Raven"), foe("Thor")).state
    html = drawn(state, state[name], Declaration((strike(target),)), gm=gm)
    assert ("to wound" in html) is shown


def test_on_a_battlefield_the_form_shows_the_distance_and_does_not_ask_the_range():
    fight = Fight(hero("Raven", "Rifle"), foe("Thor"))
    draft = Declaration((strike("Thor", "Rifle"),))
    assert "0-band" in drawn(fight.state, fight["Raven"], draft)
    html = drawn(fight.lay_out(Raven=0, Thor=12).state, fight["Raven"], draft)
    assert "0-band" not in html
    assert "12 yards away" in html


def test_a_draft_that_names_a_hidden_npc_shows_no_more_than_one_that_names_nobody():
    def html(*lurkers):
        fight = Fight(hero("Raven", "Rifle"), foe("Thor"), *lurkers).lay_out(Raven=0, Thor=12)
        for lurker in lurkers:
            fight.now(lurker.id, "posture", cover="wall")
        draft = Declaration((strike("x", "Rifle"),), step=Goal("x"))
        with pytest.raises(Refused) as refused:
            legal.check(fight.state, fight["Raven"], draft)
        return drawn(fight.state, fight["Raven"], draft, refused.value)

    assert html(foe("x", hidden=True)) == html()
