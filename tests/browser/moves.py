"""What people do at the table, through the pages alone. Each move waits until it has landed."""

import re

from playwright.sync_api import expect

WHAT_WAITS = """() => document.querySelector(
    "#now :is(.choice.question, .choice.turn, .choice.round, [id^=for-]), .desk.due")?.id"""


def row(somebody, name):
    named = somebody.page.locator(".name", has_text=re.compile(f"^{name}$"))
    return somebody.page.locator("#order > li").filter(has=named)


def form_of(somebody, name):
    return somebody.page.get_by_role("form", name=f"{name}’s declaration")


def dialog(somebody):
    return somebody.page.get_by_role("dialog")


def close_dialog(somebody):
    dialog(somebody).get_by_role("button", name="Close", exact=True).click()
    expect(somebody.page.locator("#dialog-body")).to_be_empty()


def fill(within, fields):
    """Set each field, found by its label, as its kind needs."""
    for label, value in fields.items():
        field = within.get_by_label(label, exact=True)
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("(field) => field.matches('select')"):
            field.select_option(label=value)
        else:
            field.fill(str(value))


def choose(somebody, within, label, value):
    """Change a field of a declaration, which the server then draws again."""
    with somebody.sending("redraw"):
        fill(within, {label: value})
    expect(somebody.page.locator(".htmx-request")).to_have_count(0)


def declare(somebody, name, note=""):
    form = form_of(somebody, name)
    if note:
        form.get_by_label("Note").fill(note)
    with somebody.sending("declare") as answer:
        somebody.button("Declare", form).click()
    assert answer.value.status == 204


def declare_for(gm, name, note=""):
    gm.press(f"Declare for {name}")
    declare(gm, name, note)
    expect(dialog(gm)).to_be_hidden()


def declare_in_turn(gm, *names):
    """The GM declares whatever each form opens with, for NPCs and players alike."""
    for name in names:
        expect(row(gm, name)).to_contain_text("Deciding")
        (declare if form_of(gm, name).count() else declare_for)(gm, name)
        expect(row(gm, name)).not_to_contain_text("Deciding")


def answer(somebody, label):
    """Answer a prompt, and wait until it has left that page."""
    button = somebody.button(label, somebody.page.locator("#now"))
    prompt = button.evaluate("(button) => button.closest('[id]').id")
    assert somebody.press(label, somebody.page.locator("#now")).status == 204
    expect(somebody.page.locator(f"[id='{prompt}']")).to_have_count(0)


def rule(gm, name, title, fields, button="Set"):
    """Make one of the rulings in a fighter's dialog."""
    gm.press(name, row(gm, name))
    form = dialog(gm).get_by_role("form", name=title)
    fill(form, fields)
    assert gm.press(button, form).status == 204
    expect(gm.page.locator("#dialog-body")).to_be_empty()


def from_the_fight_menu(gm, label):
    gm.page.locator(".menu summary").click()
    assert gm.press(label).status == 204


def line_of(somebody, name):
    """A character's line in a list of who fights."""
    return somebody.page.locator(".lineup > li").filter(has_text=name)


def reinforce(gm, name, fields):
    gm.press("+ Add fighters")
    fill(line_of(gm, name), {name: True} | fields)
    assert gm.press("Add to the fight").status == 204


def play_out_the_round(gm, players=None):
    """Whatever the dice do: declare what each form offers, press Next, and take every hit.

    `players` maps fighters' names to those who declare for themselves.
    """
    while True:
        prompt = gm.wait_until(lambda: gm.page.evaluate(WHAT_WAITS), "something to answer")
        waiting = gm.page.locator(f"[id='{prompt}']")
        if gm.button("Next round", waiting).count():
            return
        if prompt.startswith("desk-"):
            declare(gm, waiting.locator("h2").inner_text())
        elif prompt.startswith("for-"):
            name = gm.button("Declare for", waiting).inner_text().removeprefix("Declare for ")
            if player := (players or {}).get(name):
                player.sees("Your turn to declare", "#now")
                declare(player, name)
            else:
                declare_for(gm, name)
        elif gm.button("Take the hit", waiting).count():
            gm.press("Take the hit", waiting)
        else:
            waiting.locator("button:enabled").first.click()
        expect(waiting).to_have_count(0)


def log_of(somebody):
    return somebody.page.locator("#log > li")
