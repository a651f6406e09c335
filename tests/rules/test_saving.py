"""Saving and loading."""

import pytest

from rules import saving, supplied
from rules.classic.actions import Declaration
from rules.plans import AskIf, Plan
from rules.refused import Refused
from rules.state import State
from rules.wounds import Harm
from tests.rules.builders import CELERITY, Fight, foe, hero, misses, sheet, strike


def test_a_fight_saved_in_the_middle_of_an_attack_goes_on_from_there():
    fight = Fight(foe("Thor"), hero("Raven"))
    fight.declare_all(Thor=[strike("Raven", dice=3), strike("Raven", dice=2)]).next()
    fight.state = saving.load(saving.dump(fight.state), State)
    assert len(fight.answer("quiet", misses(3), misses(2)).rolls("Attack")) == 2


def test_a_sheet_is_found_again_by_its_tag():
    saved = sheet("Sword", armour="Vest", soak={Harm.LETHAL: 2}, **CELERITY)
    assert saving.load(saving.dump(saved), supplied.Sheet) == saved


def test_a_plan_is_saved_whole():
    known = frozenset({("Thor", "Raven"), ("Edmond", "Raven")})
    plan = Plan(Declaration((strike("Thor"),)), "Low", AskIf.SIDE, known)
    assert saving.load(saving.dump(plan), Plan) == plan


def test_a_newer_format_is_refused():
    with pytest.raises(Refused, match="newer version"):
        saving.load(saving.dump(Fight(hero("Raven")).state), State, saving.FORMAT + 1)
