from msgspec.structs import replace

from rules import saving, turns
from rules.wounds import Wounds
from tests.rules.builders import Fight, foe, hero


def test_what_a_state_remembers_is_not_passed_on_to_the_next():
    state = Fight(hero("Raven"), foe("Thor")).state
    assert [fighter.name for fighter in turns.undeclared(state)] == ["Thor", "Raven"]
    after = replace(state, fighters=state.fighters[:1])
    assert [fighter.name for fighter in turns.undeclared(after)] == ["Raven"]
    assert after.find("Thor") is None


def test_what_a_sheet_remembers_is_not_passed_on_to_a_wounded_copy():
    sheet = hero("Raven").sheet
    assert (sheet.down, sheet.health().word) == (False, "Unhurt")
    hurt = sheet.with_wounds(Wounds(lethal=7))
    assert (hurt.down, hurt.health().word) == (True, "Incapacitated")


def test_what_a_state_remembers_is_not_stored():
    state = Fight(hero("Raven"), foe("Thor")).state
    fresh = replace(state)
    turns.undeclared(state)
    assert saving.dump(state) == saving.dump(fresh)
