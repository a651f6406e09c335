"""The dice dialog, real dice and conditions, as the pages have them."""

from rules import commands
from rules.state import Condition
from tests.rules.builders import hits, strike
from tests.web.builders import stored
from tests.web.dom import parse


def test_a_player_rolls_for_their_own_fighter_and_never_in_secret(game):
    dialog = game.begin("Missy", "Lurker", "Raven").seat.page("dice")
    assert [o.text for o in dialog.find(name="who").all("option")] == ["Raven", "Just dice"]
    game.seat.press("Roll", dialog, 422, who=game.ids["Missy"], dice="1")
    game.script(hits(2, 5))
    game.seat.press("Roll", dialog, first="dexterity", second="brawl", how="secret")
    assert "Raven rolls, Dexterity + Brawl: 2 successes." in game.screen.sees("log")


def test_the_gm_calls_for_a_roll_from_every_player(game):
    typed = {"who": "every-player", "first": "wits", "reason": "Notice"}
    game.begin().gm.press("Call for it", game.gm.page("dice"), **typed)
    for seat, name, faces in ((game.other_seat, "Missy", [9, 9]), (game.seat, "Raven", [1, 2])):
        game.script(faces)
        seat.press("Roll", seat.page().find(id="now"))
        assert f"{name} rolls, Notice" in game.screen.sees("log")


def test_a_roll_with_no_dice_gets_a_sentence_and_changes_nothing(game):
    dialog, before = game.begin().gm.page("dice"), stored()
    assert "1 to 100 dice" in game.gm.press("Roll in secret", dialog, 422).text
    assert stored() == before


def test_real_faces_that_do_not_fit_are_refused_beside_their_field(game):
    game.gm.submit("options", real_dice="on")
    game.begin("Raven", "Thor").seat.rule(game.ids["Raven"], "standing", real_dice="on")
    game.do(commands.SetStanding(game.ids["Thor"], asks=False))
    game.declare_all(Raven=strike(game.ids["Thor"]), Thor=strike(game.ids["Raven"]))
    game.seat.press("Next")
    page = game.seat.page()
    assert "throw 5 dice · difficulty 6" in page.find(id="now").text
    page.apply(game.seat.press("These faces", page, 422, faces="2 3").text)
    assert page.errors_beside("faces") == ["That is 2 faces, and the roll has 5."]
    game.seat.press("These faces", page, faces="2 3 4 5 5")
    assert "Real dice" in game.screen.sees("log")


def test_w13_a_gm_only_condition_changes_no_preview_or_dialog_of_its_bearer(game):
    def looks():
        values = game.seat.form("Raven").values()
        pages = ("", "dice", f"fighter/{raven}", f"fights/{game.fight.encounter.slug}/")
        texts = [game.seat.page(url).text for url in pages]
        return [*texts, game.seat.send("redraw", values).text]

    raven = game.begin().ids["Raven"]
    before = looks()
    typed = {"name": "Cursed", "dice": "-2", "difficulty": "1", "secret": "on"}
    game.gm.rule(raven, "new-condition", **typed)
    assert looks() == before
    assert "Cursed · GM only" in game.gm.sees("order")
    game.do(commands.AddCondition(raven, Condition("Dizzy", dice=-1)))
    assert "Dizzy 1" in parse(looks()[-1]).text
