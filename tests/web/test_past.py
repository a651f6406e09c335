"""Reading a fight afterwards, and its log as Markdown."""

import re
from datetime import UTC, datetime

import pytest
from django.utils import timezone

from encounters.archives.writing import archive_of
from encounters.fights import past_log
from encounters.fights.markdown import plain
from encounters.models import Encounter
from rules.model import commands
from rules.model.conditions import Condition
from rules.model.pools import FreeRoll
from rules.model.wounds import Harm
from tests.storage.archives import edited, imported, upload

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


def test_a_fight_has_the_moment_when_it_started_and_an_older_one_has_none(game):
    before = timezone.now()
    encounter = game.begin().do(commands.End()).fight.encounter
    assert before <= encounter.started <= timezone.now()
    pages = [(game.seat, "fights/"), (game.seat, f"fights/{encounter.slug}/")]
    pages.append((game.gm, "campaign"))
    Encounter.objects.update(started=datetime(2026, 3, 1, 23, 30, tzinfo=UTC))
    for browser, url in pages:
        date = browser.page(url).find("time")
        assert (date["datetime"], date.text) == ("2026-03-01T23:30:00Z", "1 Mar 2026, 23:30 UTC")
    archive = archive_of(game.campaign)
    assert imported(game.gm, archive).fight.started == game.fight.encounter.started
    for wrong in ("soon", "2026-03-01T23:30:00", "0001-01-01T00:00:00+12:00", 5):
        refusal = upload(game.gm, edited(archive, "encounter.jsonl", (0, "started"), wrong))
        assert "encounter 1 is damaged" in refusal
    Encounter.objects.update(started=None)
    assert not any(browser.page(url).find("time") for browser, url in pages)


def test_the_list_of_fights_counts_and_pictures_nobody_who_is_hidden(game):
    game.begin("Raven", "Lurker", "Thor").do(commands.Hurt(game.ids["Thor"], 7, Harm.BASHING))
    game.do(commands.End())
    for browser, count in [(game.gm, 3), (game.seat, 2)]:
        entry = browser.page("fights/").find("main").find("li")
        assert f"1 round · 1 of {count} down" in entry.text
        assert len(entry.all("svg")) == count


def pages_of(browser, url, rel):
    """The text of each page's lines, following that link for as long as there is one."""
    pages, query = [], url
    while query:
        page = browser.page(query)
        pages.append([line.text for line in page.find(id="log").elements])
        link = page.find("a", rel=rel)
        query = link and url.partition("?")[0] + link["href"].partition("#")[0]
    return pages


def test_a_long_log_comes_in_pages_that_tell_of_no_hidden_line(game, monkeypatch):
    monkeypatch.setattr(past_log, "PAGE", 3)
    monkeypatch.setattr(past_log, "ROWS_AT_ONCE", 2)
    game.begin()
    for number in range(7):
        game.do(commands.RollFreely(FreeRoll(f"Luck {number}", dice=1)))
        game.do(commands.RollFreely(FreeRoll("Ambush", dice=1), secret=True))
    encounter = game.fight.encounter
    url = f"fights/{encounter.slug}/"
    forwards, backwards = (
        pages_of(game.seat, url, "next"),
        pages_of(game.seat, f"{url}?before=end", "prev"),
    )
    lines = [line for page in forwards for line in page]
    assert [found[1] for line in lines if (found := re.search(r"Luck (\d)", line))] == [*"0123456"]
    assert {len(page) for page in (*forwards[:-1], *backwards)} == {3}
    assert (backwards[0], backwards[-1]) == (lines[-3:], lines[:3])
    assert {line for page in backwards for line in page} == set(lines)

    secret = encounter.log.filter(entry_json__contains="Ambush")
    for browser, status in ((game.gm, 200), (game.seat, 404)):
        assert browser.fetch(f"{url}?after={secret.last().slug}").status_code == status
    assert game.gm.fetch(f"{url}?before=nonsense").status_code == 404
    secret.delete()
    assert pages_of(game.seat, url, "next") == forwards
    assert "Luck 6" in game.seat.fetch(f"{url}log.md").text


def test_a_page_of_the_log_says_which_rounds_it_holds(game, monkeypatch):
    game.begin("Thor", "Raven")
    for _ in range(2):
        game.declare_all()
        while game.waiting != "round":
            game.gm.press("Next")
        game.gm.press("Next round")
    url = f"fights/{game.fight.encounter.slug}/"

    def rounds(query):
        pager = game.gm.page(url + query).find("nav", aria_label="Pages of the log")
        return pager.find("span").text

    monkeypatch.setattr(past_log, "PAGE", 1)
    assert (rounds(""), rounds("?before=end")) == ("Round 1", "Round 3")
    monkeypatch.setattr(past_log, "PAGE", game.fight.encounter.log.count() - 1)
    assert rounds("?before=end") == "Rounds 1 to 3"


def test_the_time_between_fights_is_not_among_them(game):
    game.begin().do(commands.End()).do(commands.RollFreely(FreeRoll("Luck", dice=1)))
    interlude = Encounter.objects.get(interlude=True)
    assert len(game.gm.page("fights/").find("main").all("li")) == 1
    for url in (f"fights/{interlude.slug}/", f"fights/{interlude.slug}/log.md"):
        assert game.gm.fetch(url).status_code == 404
