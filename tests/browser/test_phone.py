"""A seat under a thumb: tabs, tiles on a slow line, and what must never be out of sight."""

from playwright.sync_api import expect

from tests.browser.checks import usable
from tests.browser.moves import answer, choose, declare, declare_in_turn, open_tab, tile
from tests.browser.people import SMALL_PHONE


def test_tiles_answer_at_once_and_no_tab_hides_a_prompt_or_a_reveal(demo, person):
    gm, missy = person(demo.links["Classic GM"]), person(demo.links["Missy"], SMALL_PHONE)
    page, held = missy.page, []
    page.route("**/redraw", lambda route: held.append(route), times=2)
    for name in ("Dodge", "Kick"):
        tile(page, name).tap()
        expect(page.get_by_role("radio", name=name)).to_be_checked()
    for number in range(2):
        missy.wait_until(lambda n=number: held[n:], "the request")
        expect(page.get_by_role("radio", name="Kick")).to_be_checked()
        held[number].continue_()
    expect(page.get_by_role("group", name="Kick", exact=True)).to_be_visible()
    expect(page.locator(".htmx-request")).to_have_count(0)

    page.get_by_label("Explain this choice").tap()
    expect(page.get_by_text("you can abort")).to_be_visible()
    expect(page.locator(".tile")).to_have_count(9)  # the rest come only when they are asked for
    page.locator(".all summary").tap()
    tile(page, "Parry").tap(force=True)
    missy.sees("A parry needs a weapon in hand.", "#notice")
    page.locator("#notice").tap()
    expect(missy.button("Declare")).to_be_in_viewport(ratio=1)
    tile(page, "Tackle").tap()
    expect(page.locator(".tile:visible")).to_have_count(9)
    expect(page.get_by_role("radio", name="Tackle")).to_be_checked()

    open_tab(missy, "Sheet")
    expect(page.get_by_role("region", name="Missy’s sheet")).to_be_visible()
    expect(missy.button("Declare")).to_be_hidden()
    usable(missy)
    declare_in_turn(gm, "Raven", "Thor", "Edmond")
    expect(page.get_by_role("tab", name="Act")).to_have_attribute("aria-selected", "true")
    open_tab(missy, "Order")
    expect(page.get_by_text("Your turn to declare")).to_be_in_viewport()
    page.get_by_role("tab", name="Order").press("ArrowLeft")
    missy.inputs()
    choose(
        missy,
        page,
        "Target",
        "Thor" if page.get_by_role("radio", name="Edmond").is_checked() else "Edmond",
    )
    declare(missy, "Missy")
    assert missy.inputs() == 2

    answer(missy, "Skip")
    open_tab(missy, "Log")
    answer(gm, "Next")
    expect(page.locator("#stage")).to_be_in_viewport()
    expect(page.get_by_role("tab", name="Log")).to_have_attribute("aria-selected", "true")
    missy.button("Put the reveal away").tap()
    expect(page.locator("#stage")).to_be_hidden()

    page.set_viewport_size({"width": 1366, "height": 768})
    expect(page.get_by_role("tablist")).to_be_hidden()
    for region in ("#order", "#stage", "#log"):
        expect(page.locator(region)).to_be_in_viewport()
