"""A declaration form whose redraws are slow or lost declares what it showed, or nothing."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.moves import choose, declare, tile
from tests.browser.people import LOST_CONNECTION, PHONE

HELD_BACK = "The form is not as it was when you pressed “Declare”"


@contextmanager
def slow_redraw(somebody, tap, *, lost=False):
    """Tap something, and keep its redraw on the line until the block ends."""
    held = []
    expect(somebody.page.locator(".htmx-request")).to_have_count(0)
    somebody.page.route("**/redraw", lambda route: held.append(route), times=1)
    tap.tap()
    somebody.wait_until(lambda: held, "the request")
    yield
    (held[0].abort if lost else held[0].continue_)()


def unchosen_target(somebody, *names):
    radios = {name: somebody.page.get_by_role("radio", name=name) for name in names}
    return next(name for name, radio in radios.items() if not radio.is_checked())


def test_a_tile_that_is_passed_over_does_not_take_the_target_with_it(demo, person):
    missy = person(demo.links["Missy"], PHONE)
    target = unchosen_target(missy, "Thor", "Edmond")
    choose(missy, missy.page, "Target", target)
    with slow_redraw(missy, tile(missy.page, "Dodge")):
        tile(missy.page, "Kick").tap()
        missy.button("Declare").tap()
    missy.sees(f"Ready: kicks {target}.")


def test_going_back_to_a_tactical_tile_keeps_all_that_was_chosen_for_it(demo, person):
    ilse = person(demo.links["Ilse"], PHONE)
    target = unchosen_target(ilse, "Bruiser", "Gunman")
    choose(ilse, ilse.page, "Target", target)
    choose(ilse, ilse.page.locator(".step"), "Willpower", True)
    with slow_redraw(ilse, tile(ilse.page, "Dodge")):
        tile(ilse.page, "Attack").tap()
        ilse.button("Declare").tap()
    ilse.sees(target, ".ready")
    ilse.sees("with Willpower", ".ready")


def test_declare_is_held_back_when_the_tap_before_it_is_lost(demo, person):
    ilse = person(demo.links["Ilse"], PHONE)
    ilse.excuse(LOST_CONNECTION)
    with slow_redraw(ilse, tile(ilse.page, "Dodge"), lost=True):
        ilse.button("Declare").tap()
    ilse.sees(HELD_BACK, "#notice")
    expect(ilse.page.locator(".ready")).to_have_count(0)
    ilse.page.locator("#notice").tap()
    choose(ilse, ilse.page, "Action", "Dodge")
    declare(ilse, "Ilse")
    ilse.sees("Ready: dodges.")


def test_declare_is_held_back_when_the_redraw_before_it_changes_a_choice(demo, person):
    ilse = person(demo.links["Ilse"], PHONE)
    choose(ilse, ilse.page.locator(".step"), "Willpower", True)
    ilse.page.locator(".all summary").tap()
    expect(tile(ilse.page, "Disable Limb")).to_be_visible()
    with slow_redraw(ilse, tile(ilse.page, "Disable Limb")):
        ilse.button("Declare").tap()
    ilse.sees(HELD_BACK, "#notice")
    expect(ilse.page.locator(".ready")).to_have_count(0)


def test_no_action_can_be_removed_while_the_list_is_changing(demo, person):
    raven = person(demo.links["Raven"], PHONE)
    shares = raven.page.locator(".share")
    for count, adder in enumerate(("+ Defend", "+ Other"), 2):
        raven.press(adder)
        expect(shares).to_have_count(count)
    with slow_redraw(raven, raven.button("Remove Sword")):
        raven.button("Remove Parry").tap(force=True)
        raven.button("Remove Parry").press("Enter")
        raven.button("+ Attack").tap()
    expect(shares.locator(".share-head b")).to_have_text(["Parry", "Other action", "Sword"])


def test_a_draft_outlasts_a_reload_and_a_declared_one_does_not_come_back(demo, person):
    missy = person(demo.links["Missy"], PHONE)
    missy.excuse("The page reloaded")
    choose(missy, missy.page, "Action", "Kick")
    missy.press("+ Defend")
    missy.sees("Split pool")
    missy.page.get_by_label("Note").fill("Low blow")
    missy.open(missy.page.url)
    expect(missy.page.locator(".share-head b").first).to_have_text("Kick")
    expect(missy.page.get_by_label("Note")).to_have_value("Low blow")
    declare(missy, "Missy")
    missy.sees("Ready: kicks")
    expect(missy.page.locator(".htmx-request")).to_have_count(0)
    missy.open(missy.page.url)
    assert missy.page.evaluate("sessionStorage.getItem(`drafts ${location.pathname}`)") == "[]"


def test_the_notice_of_a_lost_tap_goes_when_the_line_is_back(demo, person):
    missy = person(demo.links["Missy"], PHONE)
    missy.excuse(LOST_CONNECTION)
    missy.context.set_offline(True)
    missy.button("+ Defend").tap()
    missy.sees("There is no connection", "#notice")
    missy.context.set_offline(False)
    missy.connected()
    expect(missy.page.locator("#notice")).to_be_empty()


def test_a_form_takes_a_press_from_the_moment_that_it_is_shown(demo, person):
    gm = person(demo.links["Classic GM"])
    gm.page.evaluate("""() => document.addEventListener("htmx:afterRequest", () => {
        document.querySelector("dialog[open] .send .go").click();
    }, { once: true })""")
    gm.press("Declare for Raven")
    expect(gm.button("Declare for Raven")).to_have_count(0)
