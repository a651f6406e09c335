"""Reading a fight afterwards, and its log as Markdown."""

import re

import pytest

from encounters.chronicle import plain
from rules import commands
from rules.pools import FreeRoll
from rules.state import Condition
from rules.wounds import Harm

SECRETS = ("Lurker", "Cursed", "Ambush")


def test_each_viewer_reads_only_what_they_may_of_a_finished_fight(game):
    thor = game.begin("Missy", "Lurker", "Thor", "Raven").ids["Thor"]
    game.do(commands.AddCondition(thor, Condition("Cursed", secret=True)))
    game.do(commands.RollFreely(FreeRoll("Ambush", dice=2), secret=True))
    game.do(commands.SetPoints(game.ids["Raven"], {"Willpower": 1}))
    game.do(commands.Hurt(thor, 7, Harm.BASHING)).do(commands.End())
    address = f"fights/{game.fight.encounter.slug}/"
    game.begin("Raven")
    readers = [(game.gm, (*SECRETS, "points")), (game.seat, ("points",)), (game.other_seat, ())]
    for browser, known in readers:
        assert address.removeprefix("fights/") in browser.fetch("fights/").text
        for text in (browser.fetch(address).text, browser.fetch(f"{address}log.md").text):
            assert "It lasted 1 round, 3 seconds." in text
            assert "Down: Thor." in text
            assert tuple(word for word in (*SECRETS, "points") if word in text) == known


def test_an_encounter_that_has_not_begun_is_not_among_the_fights(game):
    slug = game.prepare("Thor").slug
    assert "Rooftop" not in game.seat.fetch("fights/").text
    assert game.seat.fetch(f"fights/{slug}/").status_code == 404


def test_the_download_is_a_file_that_leaves_out_what_was_undone(game):
    game.begin().seat.declare("Raven", note="![a](http://a.example) <b>")
    game.gm.press("Hold")
    game.gm.press("Undo")
    response = game.seat.fetch(f"fights/{game.fight.encounter.slug}/log.md")
    assert response["Content-Disposition"] == 'attachment; filename="the-rooftop.md"'
    assert r"\!\[a\](http\://a\.example) \<b\>" in response.text
    assert "holds play" not in response.text


@pytest.mark.parametrize(
    "typed",
    [
        "# a",
        "- a",
        "+ a",
        "1. a",
        "2) a",
        "> a",
        "*a* _b_ `c` ~~d~~",
        "&amp; \\",
        "a\n\n===",
        "a|b",
    ],
)
def test_typed_text_stays_text_in_markdown(typed):
    escaped = plain(typed)
    assert re.sub(r"\\(.)", r"\1", escaped) == " ".join(typed.split())
    assert not re.search(r"^[-+]|^\d+[.)]|[#>*_`~&|\\\n]", re.sub(r"\\.", "x", escaped))
