"""Long fights and large campaigns: what they read, what they lock, and what a failure leaves."""

import threading
from contextlib import contextmanager
from datetime import timedelta
from io import BytesIO
from unittest.mock import Mock

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.db.models import Count
from django.utils import timezone

from encounters.archives import background, checking, reading, writing
from encounters.archives.unpacking import Archive
from encounters.archives.writing import archive_of
from encounters.campaigns import hidden
from encounters.fights import play
from encounters.live.feed import NoAccess
from encounters.models import Campaign, Encounter, HiddenCampaign, Import, Step
from encounters.views import archives, undo
from rules.errors import Refused
from rules.model import commands
from rules.model.pools import FreeRoll
from rules.model.wounds import Harm
from tests.storage.archives import contents, edited, imported, upload
from tests.web.builders import stored
from tests.web.dom import parse

KEEP = "Undo, and keep the dice"


class Killed(BaseException):
    """Nothing catches it, so it leaves what a killed server would."""


@contextmanager
def queries():
    """Each statement, and whether it ran in a transaction that this block began."""
    made, depth = [], len(connection.atomic_blocks)

    def note(execute, sql, *rest):
        made.append((sql, len(connection.atomic_blocks) > depth))
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield made


def roll(game, times):
    for _ in range(times):
        game.do(commands.RollFreely(FreeRoll("Luck", dice=3)))


def first_roll_dialog(game):
    line = game.fight.encounter.log.filter(entry_json__contains="Luck", undone=False).first()
    return game.gm.page(f"undo/{line.slug}")


def campaigns_listed(browser):
    return [
        link.text for link in browser.page("/").find("main").all("a") if link["class"] == "name"
    ]


def undrawable(archive):
    """Its second step passes every check but that of being drawn."""
    return edited(
        archive, "step.jsonl", (1, "state", "fighters", 0, "ledger"), {"type": "tactical"}
    )


def long_ago():
    return timezone.now() - timedelta(hours=1)


def test_a_long_undo_makes_no_more_queries_and_reads_its_dice_before_the_lock(game):
    game.begin()
    counts = []
    for steps in (2, 12):
        roll(game, steps)
        rolled = [r for s in game.fight.encounter.steps.all() for r in s.state.rolled][-steps:]
        dialog = first_roll_dialog(game)
        with queries() as made:
            game.gm.press(KEEP, dialog)
        assert list(game.state.kept[:steps]) == rolled
        many_steps = [locked for sql, locked in made if '"encounters_step"."number" BETWEEN' in sql]
        assert set(many_steps) == {False}
        counts.append(len(made))
    assert counts[0] == counts[1]


def test_a_roll_made_while_an_undo_reads_ahead_is_taken_back_too(game, monkeypatch):
    roll(game.begin(), 2)
    dialog, read_ahead = first_roll_dialog(game), play.read_ahead

    def and_somebody_rolls(*arguments, **named):
        ahead = read_ahead(*arguments, **named)
        roll(game, 1)
        return ahead

    monkeypatch.setattr(play, "read_ahead", and_somebody_rolls)
    game.gm.press(KEEP, dialog)
    assert (len(game.state.kept), game.gm.sees("log").count("Undone:")) == (3, 3)


def test_the_dialog_of_a_long_undo_counts_every_step_and_lists_the_newest(game, monkeypatch):
    monkeypatch.setattr(undo, "MOST_LISTED", 2)
    roll(game.begin(), 5)
    dialog = first_roll_dialog(game)
    assert "takes back 5 steps" in dialog.text
    assert (len(dialog.all("li")), "And 3 before these" in dialog.text) == (2, True)


def test_ending_a_fight_reads_only_the_steps_that_moved_sheets(game, monkeypatch):
    roll(game.begin(), 5)
    game.do(commands.Hurt(game.ids["Raven"], 2, Harm.LETHAL))
    game.gm.page()
    read, from_db = [], Step.from_db

    def counted(*arguments):
        read.append(step := from_db(*arguments))
        return step

    monkeypatch.setattr(Step, "from_db", counted)
    game.do(commands.End())
    assert [step.number for step in read if "snapshot" in step.get_deferred_fields()] == [1]
    assert game.campaign.characters.get(name="Raven").sheet.wounds.total == 2


def test_an_import_is_out_of_sight_until_it_is_whole(game, monkeypatch):
    monkeypatch.setattr(hidden, "BATCH_ROWS", 2)
    archive, seen = archive_of(game.begin().campaign), []

    def look(share):
        others = Campaign.objects.exclude(pk=game.campaign.pk)
        assert not others.filter(joining_open=True).exists()
        assert game.campaign.owner.campaigns.count() == 1
        seen.append((share, others.aggregate(rows=Count("characters"))["rows"]))

    copy = reading.Reader(Archive(BytesIO(archive)), game.campaign.owner, look).read()
    shares, saved = zip(*seen, strict=True)
    assert (sorted(shares), shares[0] < 0.1, 0.7 <= shares[-1] < 1) == (list(shares), True, True)
    assert set(saved) == {0, 2, 4}
    assert contents(archive_of(copy)) == contents(archive)
    assert (User.objects.count(), HiddenCampaign.objects.count()) == (1, 0)


def test_what_a_killed_import_leaves_is_hidden_and_later_cleared(game, monkeypatch):
    archive = archive_of(game.begin().campaign)
    listed, before = campaigns_listed(game.gm), stored()
    monkeypatch.setattr(checking, "try_showing", Mock(side_effect=Killed))
    with pytest.raises(Killed):
        reading.bring_in(BytesIO(archive), game.campaign.owner)
    half = HiddenCampaign.objects.get().campaign
    assert campaigns_listed(game.gm) == listed
    for url in (f"/gm/{half.slug}/", f"/gm/{half.slug}/campaign", f"/screen/{half.slug}/"):
        assert game.gm.get(url).status_code == 404
    hidden.clear_abandoned()
    assert half.encounters.exists(), "Another process may still be at work on it."
    HiddenCampaign.objects.update(touched=long_ago())
    hidden.clear_abandoned()
    assert stored() == before


def test_an_import_that_slept_until_it_was_cleared_does_not_appear(game):
    archive, before = archive_of(game.begin().campaign), stored()

    def sleep(share):
        if share >= reading.READING_SHARE:
            HiddenCampaign.objects.update(discarded=True)

    with pytest.raises(Refused, match="paused for too long"):
        reading.Reader(Archive(BytesIO(archive)), game.campaign.owner, sleep).read()
    assert stored() == before


def test_the_fight_before_an_interlude_is_checked_as_far_as_undo_reaches(game):
    game.begin().do(commands.End())
    roll(game, 1)
    archive = archive_of(game.campaign)
    assert imported(game.gm, archive).fight.interlude
    assert "step 2 of “The Rooftop” is damaged" in upload(game.gm, undrawable(archive))


@pytest.fixture
def held_import(live_game, monkeypatch):
    """Starts a background import, which waits before its last checks. `finish` lets it end."""
    monkeypatch.setattr(archives, "MOST_AT_ONCE", 0)
    monkeypatch.setattr(background, "REPORT_EVERY", 0)
    waiting, go_on, threads = threading.Semaphore(0), threading.Event(), set()
    try_showing = checking.try_showing

    def held(*arguments, **named):
        threads.add(threading.current_thread())
        waiting.release()
        assert go_on.wait(60)
        try_showing(*arguments, **named)

    def start(archive):
        token = live_game.gm.cookies["csrftoken"].value
        fields = {"csrfmiddlewaretoken": token, "archive": SimpleUploadedFile("big.zip", archive)}
        url = live_game.gm.post("/campaigns/import", fields).url
        assert waiting.acquire(timeout=60)
        return url

    def finish():
        go_on.set()
        for thread in threads:
            thread.join(60)

    monkeypatch.setattr(checking, "try_showing", held)
    live_game.begin().gm.page("/")
    start.finish = finish
    yield start
    finish()


def poll(browser, url):
    return browser.get(url, headers={"HX-Request": "true"})


def test_a_large_import_shows_its_progress_and_then_leads_to_the_campaign(live_game, held_import):
    gm, archive = live_game.gm, archive_of(live_game.campaign)
    url = held_import(archive)
    assert 60 < int(gm.page(url).find("progress")["value"]) < 100
    assert parse(poll(gm, url)).find("progress")
    line = gm.page("/").find("p", hx_get=f"{url}?line")
    assert "big.zip is being imported" in line.text
    assert parse(poll(gm, line["hx-get"])).find("p")["hx-trigger"] == "every 2s"
    assert len(campaigns_listed(gm)) == 1
    held_import(archive)
    assert "already importing two" in upload(gm, archive)
    held_import.finish()
    assert "big.zip is imported" in parse(poll(gm, line["hx-get"])).text
    page = gm.page(poll(gm, url)["HX-Redirect"])
    assert "is imported" in page.find("main").find(role="status").text
    assert (len(campaigns_listed(gm)), "big.zip" in gm.page("/").text) == (3, False)
    assert contents(archive_of(Import.objects.first().campaign)) == contents(archive)


def test_a_large_import_that_is_refused_says_why_to_a_gm_who_comes_back(live_game, held_import):
    gm, url = live_game.gm, held_import(undrawable(archive_of(live_game.campaign)))
    held_import.finish()
    assert "big.zip was not imported" in gm.page("/").text
    assert "step 2 of “The Rooftop” is damaged" in gm.get(url, follow=True).text
    assert ("big.zip" in gm.page("/").text, Campaign.objects.count()) == (False, 1)


def test_an_import_that_has_gone_silent_is_said_to_be_cut_off(game):
    job = game.campaign.owner.imports.create(file_name="big.zip", touched=long_ago())
    assert "nothing was imported" in game.gm.get(f"/campaigns/import/{job.slug}", follow=True).text


def test_an_export_takes_no_lock_and_sees_nothing_that_is_written_meanwhile(live_game, monkeypatch):
    before = contents(archive_of(live_game.begin().campaign))
    mend = writing.Salvage.mend

    def play_meanwhile():
        roll(live_game, 1)
        connection.close()

    def interrupted(salvage, row):
        if isinstance(row, Encounter):
            (player := threading.Thread(target=play_meanwhile)).start()
            player.join()
        return mend(salvage, row)

    monkeypatch.setattr(writing.Salvage, "mend", interrupted)
    assert contents(archive_of(live_game.campaign)) == before
    assert live_game.steps == len(before["step.jsonl"]) + 1


def test_a_deleted_campaign_is_gone_at_once_though_its_rows_go_later(game, monkeypatch):
    feeds = [browser.feed() for browser in (game.begin().gm, game.seat, game.screen)]
    campaign = game.campaign
    code, screen = campaign.join_code, campaign.screen_secret
    with monkeypatch.context() as patch:
        patch.setattr(hidden, "_purge", Mock(side_effect=Killed))
        with pytest.raises(Killed):
            hidden.delete_campaign(campaign)
        hidden.delete_campaign(campaign)  # a second press
    assert (Step.objects.exists(), campaigns_listed(game.gm)) == (True, [])
    for browser in (game.gm, game.seat, game.screen):
        assert browser.fetch().status_code == 404
    assert [game.stranger.get(url).status_code for url in (f"/j/{code}", f"/s/{screen}")] == [
        404
    ] * 2
    for feed in feeds:
        with pytest.raises(NoAccess):
            feed.frames()
    HiddenCampaign.objects.update(touched=long_ago())
    hidden.clear_abandoned()
    assert {name: len(rows) for name, rows in stored().items() if rows} == {"User": 1}


def test_rows_are_deleted_a_few_at_a_time_and_only_those_of_that_fight(game, monkeypatch):
    monkeypatch.setattr(hidden, "BULKY", [(model, by, 2) for model, by, _ in hidden.BULKY])
    kept = game.begin().do(commands.End()).fight.encounter
    steps = list(Step.objects.values())
    roll(game.begin(), 3)
    doomed, count = game.fight.encounter, game.steps
    with queries() as made:
        game.gm.send(f"encounters/{doomed.slug}/delete")
    deletions = [
        sql
        for sql, _ in made
        if sql.startswith('DELETE FROM "encounters_step" WHERE "encounters_step"."id"')
    ]
    assert len(deletions) == (count + 1) // 2 > 1
    assert (list(Encounter.objects.all()), list(Step.objects.values())) == ([kept], steps)
    assert (Campaign.objects.get().fight, User.objects.count()) == (None, 1)


def test_a_copy_that_fails_halfway_leaves_nothing(game, monkeypatch):
    game.prepare("Raven", "Thor")
    game.gm.page("campaign")
    before = stored()
    monkeypatch.setattr(Encounter.objects, "bulk_create", Mock(side_effect=OperationalError))
    assert game.gm.send("copy").status_code == 503
    assert stored() == before
