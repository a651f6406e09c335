"""What somebody has typed, chosen or uploaded is still there when they come back to it."""

from encounters.live.broadcast import changing
from encounters.models import Step
from rules.model import commands
from rules.model.wounds import Harm, Wounds
from tests.web.builders import attack
from tests.web.dom import parse


def test_take_back_leaves_the_plan_in_its_makers_form_and_nobody_elses(game):
    game.begin()
    split = attack(game.ids["Thor"]) | {"0-dice": "3", "note": "Low, then high", "ask-if": "side"}
    split |= {"1-move": "attack:Punch", "1-target": game.ids["Raven"], "1-dice": "2"}
    game.other_seat.declare("Missy", **split)
    planned = game.other_seat.form("Missy").values()
    assert (planned["1-target"], planned["note"]) == (game.ids["Raven"], "Low, then high")
    game.other_seat.press("Take back")
    assert game.other_seat.form("Missy").values() == planned
    assert "Low, then" not in game.gm.fetch(f"declare/{planned['token']}").text


def test_after_an_undo_past_the_start_of_a_round_its_plans_wait_in_their_forms(game):
    game.begin().other_seat.declare("Missy", note="Old plan")
    game.gm.press("All do the usual")
    game.gm.press("Undo")
    game.gm.press("Roll initiative")
    game.seat.press("Do nothing")
    assert game.waiting == "declare Thor"
    game.gm.press("Do nothing")
    assert game.waiting == "declare Missy"
    assert game.other_seat.form("Missy").values()["note"] == "Old plan"


def test_healing_between_fights_shows_in_the_header_and_the_order_but_not_in_the_record(game):
    unhurt = game.begin().seat.page().find(id="banner").find(role="img")["aria-label"]
    game.do(commands.Hurt(game.ids["Raven"], 4, Harm.LETHAL)).gm.press("End the fight")
    record = game.seat.fetch(f"fights/{game.campaign.fight.slug}/").text
    page, feed = game.seat.page(), game.seat.listening()
    assert page.find(id="banner").find(role="img")["aria-label"] != unhurt
    with changing(game.campaign):
        raven = game.character("Raven")
        raven.sheet = raven.sheet.with_wounds(Wounds())
        raven.save()
    page.apply("".join(feed.frames()))
    row = f"row-{game.ids['Raven']}"
    for shown in (page.find(id="banner"), page.find(id=row), game.screen.page().find(id=row)):
        assert shown.find(role="img")["aria-label"] == unhurt
    assert game.seat.fetch(f"fights/{game.campaign.fight.slug}/").text == record


def test_a_battlefield_that_was_put_away_comes_back_with_its_picture(game):
    laid_out = game.begin().lay_out().state.battlefield
    game.gm.press("Put it away", game.gm.page("battlefield"))
    assert game.seat.fetch(f"picture/{laid_out.picture}").status_code == 404
    game.gm.press("Hold")
    game.gm.press("Lay out the battlefield", game.gm.page("battlefield"))
    assert game.state.battlefield == laid_out


def test_a_picture_that_was_undone_does_not_come_back(game):
    game.begin().lay_out().gm.press("Put it away", game.gm.page("battlefield"))
    game.gm.press("Undo")
    game.gm.press("Undo")
    game.gm.press("Lay out the battlefield", game.gm.page("battlefield"))
    assert game.state.battlefield.picture == ""


def undo_dialog_for_a_wound(game):
    game.begin().do(commands.Hurt(game.ids["Raven"], 1, Harm.LETHAL))
    return game.gm.page(game.gm.page().find(id="log").find("button")["hx-get"])


def test_a_free_roll_does_not_put_the_undo_dialog_out_of_date(game):
    dialog = undo_dialog_for_a_wound(game)
    game.seat.press("Roll", game.seat.page("dice"), dice="3")
    game.gm.press("Undo, and keep the dice", dialog)
    assert game["Raven"].sheet.wounds.total == 0


def test_an_undo_dialog_that_is_out_of_date_is_drawn_again_and_then_works(game):
    dialog = undo_dialog_for_a_wound(game)
    game.seat.press("Do nothing")
    again = parse(game.gm.press("Undo, and keep the dice", dialog, 409))
    assert "This takes back 2 steps" in again.text
    game.gm.press("Undo, and keep the dice", again)
    assert game["Raven"].sheet.wounds.total == 0


def test_a_page_can_ask_whether_a_press_counted(game):
    game.begin()
    presses = {
        "a-ready-plan": (game.other_seat, "Declare"),
        "a-declaration": (game.seat, "Declare"),
        "an-undo-press": (game.gm, "Undo"),
    }
    for key, (browser, label) in presses.items():
        assert browser.fetch(f"counted/{key}").json() == {"counted": False}
        browser.send(*browser.request_of(label), key=key)
        assert browser.fetch(f"counted/{key}").json() == {"counted": True}
    game.gm.send("undo", {"step": "stale"}, key="a-refused-press")
    assert game.gm.fetch("counted/a-refused-press").json() == {"counted": False}


def test_two_edits_to_a_fights_own_sheet_are_both_kept(game):
    url = f"fighter/{game.begin().ids['Raven']}/sheet/"
    first, second = (game.gm.page(url).find(id="sheet").values() for _ in range(2))
    assert game.gm.send(url, first | {"strength": "5"}).status_code == 302
    assert game.gm.send(url, second | {"stamina": "5"}).status_code == 302
    assert [game["Raven"].sheet.rating(name) for name in ("strength", "stamina")] == [5, 5]


def test_a_page_can_ask_about_a_press_that_is_no_step_too(game):
    assert game.gm.fetch("counted/fight-now-key").json() == {"counted": False}
    game.gm.send("fight-now", key="fight-now-key", HX_Request="true")
    assert game.gm.fetch("counted/fight-now-key").json() == {"counted": True}


def test_a_fight_goes_on_though_its_open_prompts_are_not_those_that_were_stored(game):
    """As after an upgrade that corrects a rule."""
    game.begin("Thor", "Raven").declare_all()
    Step.objects.update(tokens={"question/1": "lapsed"})
    with changing(game.campaign):
        pass
    waiting = game.waiting
    game.gm.press("Next")
    assert game.waiting != waiting
