"""What the stage draws: its portraits, its beats and its moments."""

import pytest

from encounters.models import Pace
from rules.classic.declaration.types import Declaration
from rules.model import commands
from rules.model.wounds import Harm, Wounds
from tests.rules.builders import hits, misses, strike
from tests.rules.tactical import builders as tactical
from tests.web.builders import by_link

NO_SOAK = misses(20)


def stage(browser):
    return browser.page().find(id="stage")


def classed(element, name):
    return [each for each in element.descendants() if name in (each["class"] or "").split()]


def sounds(browser):
    return [each["data-sound"] for each in stage(browser).descendants() if each["data-sound"]]


def pictured(browser):
    return [name.text for name in classed(stage(browser), "corner-name")]


def blow(game, attacker, target, *rolls):
    game.do(commands.SetStanding(game.ids[target], asks=False))
    # A target with nothing to give up would defend.
    actions = {attacker: strike(game.ids[target]), target: strike(game.ids[attacker])}
    game.declare_all(**actions).script(*rolls)
    game.gm.press("Next")
    return game


def test_a_blow_is_a_beat_for_its_seal_each_roll_and_its_wound_between_two_portraits(game):
    blow(game.begin(), "Missy", "Thor", hits(1, of=5), hits(2, of=2), NO_SOAK)
    assert sounds(game.screen) == ["seal", "dice", "dice", "dice", "wound"]
    assert pictured(game.screen) == ["Missy", "Thor"]
    assert stage(game.screen).find("em").text == "punches"
    assert classed(stage(game.screen), "of-target")[0].text == "Hurt"
    assert sounds(game.other_seat) == sounds(game.screen)


@pytest.mark.parametrize(
    ("attack", "moment"), [([1, 2, 3, 4, 5], "botch"), ([6, 7, 8, 9, 10], "exceptional")]
)
def test_a_botch_and_an_exceptional_success_have_their_moment(game, attack, moment):
    blow(game.begin(), "Missy", "Thor", attack, NO_SOAK)
    assert sounds(game.screen)[:2] == ["seal", moment]
    assert f"is-{moment}" in stage(game.screen).find("article")["class"]


def test_the_fall_of_a_players_fighter_takes_the_stage(game):
    game.begin("Missy", "Thor", "Raven")
    game.do(commands.SetWounds(game.ids["Raven"], Wounds(lethal=5)))
    blow(game, "Missy", "Raven", hits(1, of=5), hits(2, of=2), NO_SOAK)
    [fall] = classed(stage(game.screen), "fall")
    assert fall.find("h2").text == "Raven is incapacitated"
    assert "Missy punches Raven. Raven takes 2 bashing. Still standing Missy" in fall.text


def test_an_npcs_fall_ends_the_card_that_caused_it(game):
    game.begin().do(commands.SetWounds(game.ids["Thor"], Wounds(lethal=5)))
    blow(game, "Missy", "Thor", hits(1, of=5), hits(2, of=2), NO_SOAK)
    assert [line.text for line in classed(stage(game.screen), "felled")] == ["Thor is down."]
    assert "Thor is incapacitated." in stage(game.gm).text
    assert len(stage(game.screen).all("article")) == 1


def test_a_fall_by_a_ruling_is_on_show_until_it_is_healed(game):
    game.begin().do(commands.Hurt(game.ids["Raven"], 7, Harm.BASHING))
    assert sounds(game.screen) == ["fall"]
    game.do(commands.Hurt(game.ids["Raven"], 1, None))
    assert sounds(game.screen) == []


def test_a_hidden_npcs_fall_is_the_gms_alone(game):
    feed = game.begin("Missy", "Lurker").screen.listening()
    game.do(commands.Hurt(game.ids["Lurker"], 9, Harm.LETHAL))
    assert (feed.frames(), sounds(game.gm)) == ([], ["fall"])


def test_somebody_unseen_has_no_portrait_even_after_coming_into_sight(game):
    lurker = game.begin("Missy", "Lurker", "Raven").ids["Lurker"]
    game.do(commands.SetStealth(lurker, hidden=True, stays_hidden=True))
    game.do(commands.Declare(lurker, Declaration((strike(game.ids["Raven"]),))))
    game.declare_all().script(NO_SOAK)
    game.gm.press("Next")
    assert pictured(game.gm)[-2:] == ["Lurker", "Raven"]
    before = list(stage(game.screen).outline())
    assert "Somebody unseen" in stage(game.screen).text
    assert lurker not in game.screen.fetch().text
    game.do(commands.SetStealth(lurker, hidden=False))
    assert list(stage(game.screen).outline()) == before


def shot(game, faces):
    game.begin("Missy", "Thor", "Raven").do(commands.SetStanding(game.ids["Thor"], asks=False))
    while game.waiting != "declare Missy":
        game.gm.press("Do nothing" if game.waiting == "declare Thor" else "Skip Raven")
    game.other_seat.declare("Missy")
    game.script(faces, tactical.misses(30))
    game.gm.press("Next")
    return list(stage(game.screen).outline())


def test_tacticals_private_dice_are_a_beat_that_tells_nothing_of_them(tactical_game):
    game = tactical_game
    heavy = shot(game, [8, 8, 8])
    assert sounds(game.screen) == ["seal", "dice", "wound"]
    assert "The dice are rolled in secret Thor takes a heavy blow" in stage(game.screen).text
    game.gm.press("Undo")
    game.script([8, 8, 8, 8, 8], tactical.misses(30))
    game.gm.press("Next")
    assert "exceptional" in sounds(game.other_seat)
    assert [line for line in stage(game.screen).outline() if "urt" not in str(line)] == [
        line for line in heavy if "urt" not in str(line)
    ]


@pytest.mark.parametrize(
    ("fallen", "verdict"),
    [((), "The dust settles"), (("Thor",), "The party stands"), (("Missy",), "The foes prevail")],
)
def test_the_end_says_who_stands_and_leaves_out_the_hidden(game, fallen, verdict):
    game.begin("Missy", "Thor", "Lurker")
    for name in fallen:
        game.do(commands.Hurt(game.ids[name], 7, Harm.BASHING))
    game.do(commands.End())
    assert f"After 1 round {verdict} The fight is over" in stage(game.screen).text
    assert "Lurker" not in stage(game.screen).text
    standing = [each.find("b").text for each in stage(game.screen).all("li")]
    assert standing == [name for name in ("Missy", "Thor") if name not in fallen]


def test_the_gm_sets_the_pace_which_is_no_step_of_the_fight(game):
    feed, steps = game.begin().screen.listening(), game.steps
    assert game.gm.send("pace", {"pace": Pace.INSTANT}).status_code == 204
    assert 'data-beat-ms="0"' in feed.frames()[0]
    assert game.gm.send("pace", {"pace": "brisk"}).status_code == 422
    assert (game.steps, game.campaign.pace) == (steps, Pace.INSTANT)


def test_the_overlays_link_lets_a_browser_in_and_keeps_its_wish_for_sound(game):
    link = game.gm.page("invite").find("input", aria_label="Overlay link")["value"]
    assert by_link(link).path == f"/screen/{game.slug}/overlay"
    overlay = by_link(f"{link}?sound")
    assert overlay.path.endswith("/overlay?sound=on")
    assert [part["id"] for part in overlay.page().find("main").elements] == [None, "stage"]
