import pytest

from rules.model import commands
from rules.model.conditions import Condition
from tests.rules.builders import hits, misses, strike
from tests.web.builders import stored

KEEP, NEW = "Undo, and keep the dice", "Undo, and roll new dice"


@pytest.fixture
def game(game):
    """Thor has punched Raven for 2, and missed Raven's punch back."""
    game.begin("Thor", "Raven").do(commands.SetStanding(game.ids["Raven"], asks=False))
    game.do(commands.SetStanding(game.ids["Thor"], asks=False))
    game.declare_all(Thor=strike(game.ids["Raven"]), Raven=strike(game.ids["Thor"]))
    for faces in ((hits(1, 5), hits(2, 2), misses(2)), (misses(4),)):
        game.script(*faces)
        game.gm.press("Next")
    return game


def dialog_at(game, words):
    lines = game.gm.page().find(id="log").elements
    line = next(line for line in lines if words in line.text and line.all("button"))
    return game.gm.page(line.all("button")[-1]["hx-get"])


def test_the_rolls_come_out_the_same_after_a_late_correction(game):
    game.gm.press(KEEP, dialog_at(game, "for 2 bashing"))
    assert (game.waiting, game["Raven"].sheet.wounds.total) == ("turn Thor", 0)
    assert game.seat.sees("log").count("Undone:") == 4
    game.gm.rule(game.ids["Raven"], "new-condition", name="Braced", soak="1")
    dice = game.script([10], [2])
    game.gm.press("Next")
    game.gm.press("Next")
    assert (game["Raven"].sheet.wounds.total, len(dice), game.waiting) == (1, 0, "round")


def test_the_gm_can_ask_for_new_dice(game):
    game.gm.press(NEW, dialog_at(game, "for 2 bashing"))
    game.script(misses(5))
    game.gm.press("Next")
    assert game["Raven"].sheet.wounds.total == 0


def test_a_plain_undo_before_or_after_playing_again_loses_no_kept_roll(game):
    game.gm.press(KEEP, dialog_at(game, "for 2 bashing"))
    game.script()
    game.gm.press("Undo")
    game.declare_all(Thor=strike(game.ids["Raven"], "Punch"))
    game.gm.press("Next")
    game.gm.press("Undo")
    game.gm.press("Next")
    assert game["Raven"].sheet.wounds.total == 2


def test_w14_undoing_across_the_end_of_a_round_brings_back_each_duration(game):
    game.gm.press("Undo")
    game.do(commands.AddCondition(game.ids["Raven"], Condition("Dizzy", rounds=1)))
    game.script(misses(4))
    game.gm.press("Next")
    before = game.state
    game.gm.press("Next round")
    assert not game.declare_all()["Raven"].conditions
    game.gm.press(KEEP, dialog_at(game, "Round 2 begins"))
    assert game.state == before


def test_w3_a_dialog_that_is_out_of_date_undoes_nothing(game):
    dialog = dialog_at(game, "for 2 bashing")
    game.gm.press("Hold")
    before = stored()
    game.gm.press(KEEP, dialog, 409)
    assert stored() == before


def test_w2_a_line_is_undone_once(game):
    dialog = dialog_at(game, "for 2 bashing")
    url, values = game.gm.request_of(KEEP, dialog)
    assert [game.gm.send(url, values, key="the-same-key").status_code for _ in range(2)] == [
        204
    ] * 2
    again = game.gm.send(url, values | {"step": game.fight.step.slug})
    assert (again.status_code, game.waiting) == (422, "turn Thor")


def test_each_round_that_stands_has_a_button_that_goes_back_to_before_it(game):
    def offered():
        buttons = game.gm.page("rounds").all("button")
        return {button.text: button["hx-get"] for button in buttons}

    game.script([5], [5])
    game.gm.press("Next round")
    game.do(commands.AddCondition(game.ids["Raven"], Condition("Round 9 begins.")))
    assert list(offered()) == ["Round 1", "Round 2"]
    dialog = game.gm.page(offered()["Round 2"])
    assert "takes back 2 steps, into round 1." in dialog.text
    game.gm.press(KEEP, dialog)
    assert (game.state.round, game.waiting, list(offered())) == (1, "round", ["Round 1"])
