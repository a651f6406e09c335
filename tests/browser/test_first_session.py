"""A first evening, from an empty database and through the pages alone, with real dice."""

import re

from playwright.sync_api import expect

from tests.browser.moves import (
    answer,
    choose,
    close_dialog,
    declare,
    dialog,
    fill,
    form_of,
    from_the_fight_menu,
    line_of,
    play_out_the_round,
    row,
    rule,
)
from tests.browser.people import PHONE, PROJECTOR

NPC_TRAITS = ("Melee 4", "Brawl 3", "Strength 5")
RAVENS_NOTE, RAVENS_SPLIT = "For my sister", "parries (5 dice)"
EDMONDS_NOTE, EDMONDS_STRIKE = "For the insult at court", "at Raven (sword"
THORS_NOTE, MISSYS_NOTE = "Hand hammer", "Right in the nadgers"
LURKERS_NOTE = "Behind the chimney"
MOST_ROUNDS = 60


def test_both_example_fights_are_played_to_the_end_and_nothing_leaks(serve, person):
    server = serve()
    gm = person(server.links["Create the first GM account"])
    found_a_campaign(gm)

    gm.press("Invite players")
    expect(dialog(gm)).to_contain_text("These links work only on this computer")
    code = dialog(gm).locator(".code").inner_text()
    raven = join_by_code_and_make_raven(person(server.url, PHONE), code)
    link = gm.page.get_by_label("Join link", exact=True).input_value()
    missy = join_and_claim_missy(person(link))
    screen = person(gm.page.get_by_label("Screen link", exact=True).input_value(), PROJECTOR)
    close_dialog(gm)
    gm.follow("Console")
    onlookers = (raven, missy, screen)

    start(gm, "The duel", {"Raven": {}, "Edmond": {}, "Lurker": {"Hidden": True}}, "Edmond")
    lurkers_id = row(gm, "Lurker").get_attribute("id").removeprefix("row-")
    open_the_duel(gm, raven, missy, screen)
    tracks = fight_to_the_end(gm, {"Raven": raven}, "Edmond")
    expect(raven.page.locator("#roster .track")).to_have_text(tracks["Raven"])

    start(gm, "The brawl", {"Missy": {}, "Thor": {}}, "Missy")
    open_the_brawl(gm, raven, missy, screen)
    tracks |= fight_to_the_end(gm, {"Missy": missy}, "Thor")

    start(gm, "The reckoning", {name: {} for name in tracks} | {"Lurker": {"Hidden": True}})
    assert any(tracks.values())
    assert {name: track_of(gm, name) for name in tracks} == tracks

    for somebody in onlookers:
        somebody.sees("The reckoning", "#banner")
    only(gm, among=onlookers, got=("Lurker", lurkers_id, LURKERS_NOTE, *NPC_TRAITS))
    rule(gm, "Lurker", "Hiding", {"Hidden from players": False})
    for somebody in onlookers:
        somebody.sees("Lurker appears.")
    only(*onlookers, among=(), got=("Lurker", RAVENS_NOTE, EDMONDS_NOTE, THORS_NOTE, MISSYS_NOTE))


def only(*knowing, among, got):
    """The record holds each secret for those who may know it, and for none of the others."""
    for somebody in knowing:
        record = somebody.received()
        assert [secret for secret in got if secret not in record] == []
    for somebody in (somebody for somebody in among if somebody not in knowing):
        record = somebody.received()
        assert [secret for secret in got if secret in record] == []


def found_a_campaign(gm):
    password = "correct horse battery"
    fill(gm.page, {"Username": "Morgan", "Password": password, "Password confirmation": password})
    gm.press("Create account")
    fill(gm.page, {"Campaign name": "Rooftops"})
    gm.press("Create campaign")
    for link, name, weapon, dots in (
        ("New NPC", "Edmond", "Sword", {"Dexterity": 3, "Melee": 4}),
        ("New NPC", "Thor", None, {"Strength": 5, "Dexterity": 3, "Brawl": 3}),
        ("New NPC", "Lurker", None, {}),
        ("New character", "Missy", None, {"Dexterity": 4, "Dodge": 3, "Brawl": 1}),
    ):
        gm.follow(link)
        write_sheet(gm, name, weapon, dots)
        expect(gm.page.get_by_role("link", name=name, exact=True)).to_be_visible()


def write_sheet(somebody, name, weapon, dots):
    page = somebody.page
    fill(page, {"Name": name})
    for trait, rating in dots.items():
        dots = page.locator(f"fieldset:has(> legend:text-is('{trait}'))")
        dots.get_by_label(str(rating), exact=True).check()
    if weapon:
        fill(page, {"Weapon to add": weapon})
        somebody.press("Add weapon")
        expect(page.get_by_label("Weapon", exact=True)).to_have_value(weapon)
    somebody.press("Save character")


def join_by_code_and_make_raven(player, code):
    fill(player.page, {"Join code": code.lower()})
    player.press("Find the table")
    fill(player.page, {"Your name": "Ana", "Make a new character": True})
    player.press("Join")
    player.sees("New character", "h1")
    write_sheet(player, "Raven", "Sword", {"Dexterity": 4, "Melee": 3})
    player.connected()
    return player


def join_and_claim_missy(player):
    fill(player.page, {"Your name": "Ben", "Missy": True})
    player.press("Join")
    player.connected()
    return player


def start(gm, title, fighters, fastest=None):
    gm.follow("Prepare an encounter")
    fill(gm.page, {"Name": title})
    for name in ("Raven", "Missy"):
        fill(line_of(gm, name), {name: False})
    for name, fields in fighters.items():
        fill(line_of(gm, name), {name: True} | fields)
    gm.press("Save and start")
    gm.connected()
    answer(gm, "Roll initiative")
    if fastest:
        rule(gm, fastest, "Initiative", {"Initiative": 30})
        expect(row(gm, fastest).locator(".figure")).to_have_text("30")


def open_the_duel(gm, raven, missy, screen):
    """Raven parries with 5 dice and keeps 2 for a riposte."""
    everybody = (gm, raven, missy, screen)
    gm.page.get_by_text("More for Lurker").click()
    choose(gm, form_of(gm, "Lurker"), "Action", "Full defence")
    declare(gm, "Lurker", LURKERS_NOTE)

    raven.sees("Your turn to declare")
    raven.press("+ Defend")
    raven.sees("Split pool · 7 dice")
    for _ in range(2):
        raven.press("One die more for Parry")
    expect(raven.page.get_by_label("Dice for Parry")).to_have_text("5")
    choose(raven, raven.page, "Riposte", True)
    raven.sees("84% for a success")
    declare(raven, "Raven", RAVENS_NOTE)
    gm.sees("Your turn to declare: Edmond")
    declare(gm, "Edmond", EDMONDS_NOTE)

    for somebody in everybody:
        somebody.sees("Edmond acts next")
    only(gm, raven, among=everybody, got=(RAVENS_NOTE, RAVENS_SPLIT, "2 dice, riposte"))
    only(gm, among=everybody, got=(EDMONDS_NOTE, EDMONDS_STRIKE))
    answer(gm, "Next")
    screen.sees("Edmond strikes at Raven", "#stage")
    screen.sees(EDMONDS_NOTE, "#stage")


def open_the_brawl(gm, raven, missy, screen):
    """Missy dodges and kicks, and so shares the smaller pool of 5."""
    everybody = (gm, raven, missy, screen)
    declare(gm, "Thor", THORS_NOTE)
    missy.sees("You are faster, so you can see")
    choose(missy, missy.page, "Action", "Kick")
    missy.press("+ Defend")
    missy.sees("Split pool · 5 dice")
    expect(missy.page.get_by_label("Dice for Kick")).to_have_text("3")
    expect(missy.page.get_by_label("Dice for Dodge")).to_have_text("2")
    declare(missy, "Missy", MISSYS_NOTE)

    for somebody in everybody:
        somebody.sees(re.compile("Missy acts next|Your turn to act"))
    only(gm, missy, among=everybody, got=(THORS_NOTE, "punches Missy", MISSYS_NOTE, "kicks Thor"))
    answer(missy, "Next")
    for somebody in everybody:
        somebody.sees("Missy kicks Thor", "#stage")


def fight_to_the_end(gm, players, npc):
    """Until somebody is down. Gives each fighter's track."""
    for _ in range(MOST_ROUNDS):
        play_out_the_round(gm, players)
        if gm.page.locator("#order .down").count():
            break
        answer(gm, "Next round")
    expect(gm.page.locator("#order .down").first).to_be_visible()
    tracks = {name: track_of(gm, name) for name in (*players, npc)}
    from_the_fight_menu(gm, "End the fight")
    for somebody in (gm, *players.values()):
        somebody.sees("The fight is over", "#now")
    return tracks


def track_of(gm, name):
    return row(gm, name).locator(".track").text_content()
