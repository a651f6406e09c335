"""The Tactical declaration form, read back from its own HTML, in the fights that bots play."""

import pytest
from django.http import QueryDict

from encounters.tactical.declaration import TacticalDeclarations
from encounters.templating import template
from rules import commands
from rules.catalogue import ruleset_of
from rules.state import Mode
from rules.tactical import drafts, offers
from rules.tactical.actions import Do
from tests.rules.test_properties import play
from tests.tactical.builders import Battle, follow, hero, move
from tests.web.dom import parse

EDITOR = TacticalDeclarations()
SEEDS = range(3)


def declarations(seed):
    for step in play("tactical", Mode.DECLARE_UP, seed):
        if isinstance(step.command, commands.Declare):
            yield step.before, step.before[step.command.fighter], step.command.declaration


def sent_back(state, fighter, draft):
    shape = EDITOR.shape(state, fighter, draft, None, gm=True, brief=True)
    html = template(EDITOR.template).render(draft=shape, form_id="form")
    data = QueryDict(mutable=True)
    data.update(parse(html).values())
    return EDITOR.read(data)


def kinds(declaration):
    return sorted((s.do, s.target, s.how, s.times, s.willpower, s.burst) for s in declaration.steps)


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_a_bot_declares_can_be_said_with_the_form(seed):
    for state, fighter, draft in declarations(seed):
        read = sent_back(state, fighter, draft)
        ruleset_of(state).check(state, fighter, read)
        assert kinds(read) == kinds(draft)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_open_entry_of_the_add_list_gives_a_legal_draft_or_one_that_lacks_text(seed):
    for state, fighter, declared in list(declarations(seed))[::4]:
        for draft in (EDITOR.opening(state, fighter), sent_back(state, fighter, declared)):
            menu = EDITOR.shape(state, fighter, draft, None, gm=False).menu
            for option in (o for _, options in menu for o in options if not o.closed):
                steps = EDITOR.edited(state, fighter, draft, option.key).steps
                typed = [offers.as_if_typed(step) for step in steps]
                assert Do(option.key.removeprefix("add:")) in (step.do for step in steps)
                assert drafts.is_legal(state, fighter, typed), option.key


def test_a_repeated_follow_does_not_bring_back_a_gap_that_has_been_closed():
    fight = Battle(hero("Ann"), hero("Bob")).plan(Ann=move(yards=3), Bob=follow("Ann", yards=4))
    fight.new_round()
    assert EDITOR.repeated(fight.state, fight["Bob"]).steps == (follow("Ann"),)


def test_t21_a_closed_entry_of_the_add_list_says_why(tactical_game):
    options = (
        tactical_game.begin().seat.form("Raven").find(aria_label="Add an action").all("option")
    )
    closed = {o["value"]: o.text for o in options if o["disabled"] is not None}
    assert {"add:stand", "add:jury-rig", "add:shove"} <= closed.keys()
    assert all(text.endswith(".)") for text in closed.values())
