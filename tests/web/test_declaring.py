"""The declaration form, and ready plans."""

import pytest

from encounters.models import Seat
from rules.model import commands
from rules.model.state import Mode
from tests.rules.builders import DOWN, hits, strike
from tests.web.builders import attack, stored
from tests.web.dom import parse

NOTE = "From the shadows"


def redrawn(browser, form, press="", **typed):
    return parse(browser.send("redraw", form.values() | typed | {"press": press})).find("form")


def test_a_declaration_reaches_only_its_owner_the_gm_and_the_faster(game):
    game.begin("Missy", "Raven", "Thor").declare_all()
    game.gm.press("Undo")
    game.gm.press("Undo")
    game.seat.declare("Raven", note=NOTE)
    game.other_seat.declare("Missy", note="Quick as a cat")
    browsers = [game.gm, *game.outsiders]
    pages = [browser.fetch().text for browser in browsers]
    assert [NOTE in page for page in pages] == [True, True, True, False]
    assert ["Quick as a cat" in page for page in pages] == [True, False, True, False]


def test_nobody_can_use_the_form_of_a_fighter_who_is_not_theirs(game):
    form, before = game.begin().seat.form("Raven"), stored()
    assert game.other_seat.send("declare", form.values()).status_code == 409
    assert game.other_seat.send("redraw", form.values()).text == ""
    assert stored() == before


def test_the_steppers_share_out_a_split_and_store_nothing(game):
    form, before = game.begin().seat.form("Raven"), stored()
    form = redrawn(game.seat, redrawn(game.seat, form, "defend", note=NOTE), "more:0")
    assert stored() == before
    game.seat.press("Declare", form)
    declared = game["Raven"].declared
    assert ([a.dice for a in declared.declaration.actions], declared.note) == ([4, 1], NOTE)


def test_a_redraw_leaves_the_longer_lists_out_only_if_asked(game):
    pushed = game.begin().seat.form("Raven")
    whole, partial = redrawn(game.seat, pushed), redrawn(game.seat, pushed, partial="true")
    assert list(partial.tiles("Action")) == list(pushed.tiles("Action"))
    assert len(partial.tiles("Action")) < len(whole.tiles("Action"))
    assert ["data-partial" in form.attrs for form in (whole, partial)] == [False, True]


def test_an_illegal_declaration_gets_a_sentence_stays_typed_and_changes_nothing(game):
    form, before = redrawn(game.seat, game.begin().seat.form("Raven"), "defend"), stored()
    typed = {"0-dice": "9", "note": NOTE}
    refused = parse(game.seat.press("Declare", form, 422, **typed)).find("form")
    assert refused.find(role="alert").text.endswith(".")
    assert refused.values() == form.values() | typed
    assert stored() == before


def test_a_ready_plan_is_unseen_until_it_commits_itself(game):
    feeds = [browser.listening() for browser in (game.begin().seat, game.screen)]
    steps = game.steps
    game.other_seat.declare("Missy", note=NOTE, **{"0-willpower": "on"})
    assert [feed.frames() for feed in feeds] == [[], []]
    token = game.fight.step.tokens[f"declare/1/{game.ids['Missy']}"]
    to_the_gm = [game.gm.fetch(), game.gm.fetch(f"declare/{token}")]
    to_the_gm += [game.gm.send("declare", {"token": token, "how": "withdraw"})]
    assert not [response for response in to_the_gm if NOTE in response.text]
    assert (game.steps, game["Missy"].sheet.willpower_points) == (steps, 3)
    game.seat.press("Do nothing")
    game.gm.press("Do nothing")
    assert (game["Missy"].declared.note, game["Missy"].sheet.willpower_points) == (NOTE, 2)


def test_a_plan_names_its_willpower_and_its_form_says_when_it_shows_something_else(game):
    seat = game.begin().other_seat
    seat.declare("Missy", **{"0-willpower": "on"})
    assert ", with Willpower." in seat.sees("declarers")
    values, warning = seat.form("Missy").values(), "The old plan stands"
    assert warning not in seat.sees("declarers")
    assert warning not in seat.send("redraw", values).text
    assert warning in seat.send("redraw", values | {"0-move": "dodge"}).text


def test_a_plan_can_be_changed_and_taken_back(game):
    game.begin().other_seat.declare("Missy", note="First thoughts")
    game.other_seat.declare("Missy", note=NOTE)
    assert game.other_seat.form("Missy").values()["note"] == NOTE
    game.other_seat.press("Take back")
    assert "Ready" not in game.other_seat.sees("declarers")
    game.seat.press("Do nothing")
    game.gm.press("Do nothing")
    assert game.waiting == "declare Missy"


def test_w6_the_retry_of_a_plan_that_has_since_been_committed_succeeds(game):
    request = game.begin("Missy", "Raven").other_seat.request_of("Do nothing")
    game.other_seat.send(*request, key="lost-reply")
    game.seat.press("Do nothing")
    assert game.other_seat.send(*request, key="lost-reply").status_code == 204
    for label in ("Next", "Next", "Next round"):
        game.gm.press(label)
    before = stored()["Step"]
    assert game.other_seat.send(*request, key="lost-reply").status_code == 204
    assert game.other_seat.send(*request).status_code == 409
    assert stored()["Step"] == before


def test_w6_a_late_retry_changes_no_plan_that_came_after_it(game):
    player = game.begin("Missy", "Raven").other_seat
    first = player.request_of("Do nothing")
    player.send(*first, key="first-plan")
    back = player.request_of("Take back")
    player.send(*back, key="taking-back")
    assert player.send(*first, key="first-plan").status_code == 204
    assert not player.page().buttons("Take back")
    player.declare("Missy", note=NOTE)
    assert player.send(*first, key="first-plan").status_code == 204
    assert player.send(*back, key="taking-back").status_code == 204
    game.seat.press("Do nothing")
    assert game["Missy"].declared.note == NOTE


@pytest.mark.parametrize(
    ("ask_if", "target", "asked"),
    [
        ("me", "Missy", True),
        ("me", "Raven", False),
        ("side", "Raven", True),
        ("never", "Missy", False),
    ],
)
def test_a_plans_owner_is_asked_again_when_targeted_if_they_wish(game, ask_if, target, asked):
    game.begin().other_seat.declare("Missy", **{"ask-if": ask_if})
    game.seat.press("Do nothing")
    game.gm.declare("Thor", **attack(game.ids[target]))
    assert (f"Thor has targeted {target}" in game.other_seat.sees("declarers")) is asked
    if asked:
        game.other_seat.declare("Missy")
    assert game.waiting == "turn Missy"


def test_all_at_once_commits_everybody_when_the_last_is_in(game):
    game.begin(mode=Mode.ALL_AT_ONCE).seat.declare("Raven", note=NOTE)
    game.gm.declare("Thor")
    assert NOTE not in game.gm.fetch().text
    assert "Waiting for Missy" in game.screen.sees("now")
    game.gm.press("Skip Missy")
    assert NOTE in game.gm.sees("log")
    assert NOTE not in game.other_seat.fetch().text
    assert game["Missy"].declared.declaration.actions == ()


def test_after_an_undo_plans_that_are_all_in_wait_for_the_gm(game):
    game.begin("Missy", "Raven", mode=Mode.ALL_AT_ONCE).seat.declare("Raven")
    game.other_seat.declare("Missy")
    game.gm.press("Undo")
    assert game.waiting == "declare Raven"
    game.gm.press("Go on with the plans")
    assert game.waiting == "turn Missy"


def test_after_an_undo_neither_a_ruling_nor_a_changed_plan_commits_the_plans_again(game):
    game.begin("Missy", "Lurker", "Raven", mode=Mode.ALL_AT_ONCE).seat.declare("Raven")
    game.other_seat.declare("Missy")
    game.gm.press("Undo")
    feed = game.screen.listening()
    game.gm.rule(game.ids["Lurker"], "wounds", lethal="1")
    game.seat.declare("Raven", note=NOTE)
    assert (game.waiting, feed.frames()) == ("declare Raven", [])


def test_a_plan_that_its_owner_replaced_does_not_come_back_with_an_undo(game):
    game.begin("Missy", "Thor").other_seat.declare("Missy", note=NOTE)
    game.gm.declare("Thor", **attack(game.ids["Missy"]))
    game.other_seat.press("Do nothing")
    game.gm.press("Undo")
    assert game.other_seat.form("Missy").values()["note"] == ""


def test_w19_undo_takes_back_steps_and_leaves_a_plan_there_and_unseen(game):
    start = game.begin().state
    game.gm.press("Hold")
    game.gm.press("Resume")
    game.other_seat.declare("Missy", note=NOTE)
    game.gm.press("Undo")
    game.gm.press("Undo")
    assert game.state == start
    assert game.other_seat.form("Missy").values()["note"] == NOTE
    assert NOTE not in game.gm.fetch().text


def test_w20_the_owner_of_a_plan_made_illegal_is_asked_and_nobody_else_learns(game):
    game.begin().other_seat.declare("Missy", note=NOTE, **attack(game.ids["Thor"]))
    game.gm.rule(game.ids["Thor"], "remove")
    feed = game.seat.listening()
    assert game.seat.press("Do nothing").text == ""
    assert "The plan no longer works" in game.other_seat.sees("declarers")
    told = "".join(feed.frames()) + game.gm.fetch().text
    assert "Waiting for Missy" in told
    assert "no longer works" not in told
    assert NOTE not in told


def test_a_plan_does_not_go_with_a_character_that_is_moved(game):
    feed = game.begin().other_seat.listening()
    game.other_seat.declare("Missy", note=NOTE)
    late = game.other_seat.request_of("Declare")
    ann = Seat.objects.get(name="Ann")
    game.gm.send(f"characters/{game.ids['Missy']}/move", {"seat": ann.slug})
    assert game.seat.form("Missy").values()["note"] == ""
    assert game.other_seat.send(*late).status_code == 409
    assert '<ol id="declarers" hx-swap-oob="morph"></ol>' in "".join(feed.frames())


def test_a_plan_lasts_for_its_own_round_only(game):
    game.begin("Missy", "Raven").other_seat.declare("Missy", note=NOTE)
    game.do(commands.SetWounds(game.ids["Missy"], DOWN)).declare_all()
    game.gm.press("Next")
    game.gm.rule(game.ids["Missy"], "wounds", bashing="0")
    game.gm.press("Next")
    game.gm.press("Next round")
    game.seat.press("Do nothing")
    assert game.waiting == "declare Missy"


def test_the_gm_can_declare_for_an_absent_player(game):
    (button,) = game.begin().gm.page().buttons("Declare for Raven")
    game.gm.press("Declare", game.gm.page(button["hx-get"]), note=NOTE)
    assert NOTE in game.seat.sees("sealed")
    assert "nothing to declare now" in game.gm.page(button["hx-get"]).text


def test_last_rounds_declaration_can_be_repeated(game):
    blow = strike(game.ids["Thor"], "Kick")
    game.begin("Raven", "Thor").declare_all(Raven=blow)
    game.gm.press("Skip")
    game.gm.press("Skip")
    game.gm.press("Next round")
    game.gm.press("Do nothing")
    game.seat.press("Repeat last")
    assert game["Raven"].declared.declaration.actions == (blow,)


@pytest.mark.parametrize("gm_keeps_next", [None, "on"])
def test_in_declare_and_resolve_declaring_acts_unless_the_gm_keeps_next(game, gm_keeps_next):
    game.begin("Raven", "Thor", mode=Mode.DECLARE_AND_RESOLVE)
    game.gm.submit("options", gm_keeps_next=gm_keeps_next)
    game.seat.press("Do nothing")
    assert game.waiting == ("turn Raven" if gm_keeps_next else "declare Thor")


def test_a_fighter_attacked_before_their_turn_can_declare_on_the_spot(game):
    game.begin("Thor", "Raven", mode=Mode.DECLARE_AND_RESOLVE)
    game.gm.declare("Thor", **attack(game.ids["Raven"]))
    game.gm.press("Hold")
    assert "holding play" in game.seat.declare("Raven", 422, **{"0-move": "dodge"}).text
    game.gm.press("Resume")
    dice = game.script(hits(1, 5), hits(1, 5))
    game.seat.declare("Raven", **{"0-move": "dodge"})
    assert (len(dice), game["Raven"].sheet.willpower_points) == (0, 3)
    assert not game.state.paused
