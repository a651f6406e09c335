"""One round of the demo in Firefox and one in WebKit, on the console, a seat and the screen."""

import pytest

from tests.browser.engines import Window, firefox, webkit
from tests.browser.moves import WHAT_WAITS
from tests.server.running import wait_until

SOUNDS = ("seal", "dice", "outcome", "wound", "botch", "exceptional", "fall", "end")


def answer_what_waits(gm):
    """Whatever the dice do: declare what the form offers, press Next, and take the hit."""
    prompt = wait_until(lambda: gm.run(f"return ({WHAT_WAITS})()"), "something to answer")
    within = f"[id='{prompt}']"
    if gm.has(f"{within} button", "Next round"):
        return False
    if prompt.startswith("for-"):
        gm.click(f"{within} button", "Declare for")
        gm.click("dialog[open] .send .go")
        gm.wait_for("#dialog:not([open])")
    elif gm.has(f"{within} button", "Take the hit"):
        gm.click(f"{within} button", "Take the hit")
    else:
        gm.click(f"{within} {'.send .go' if prompt.startswith('declarer-') else 'button:enabled'}")
    wait_until(lambda: not gm.has(within), "the prompt to close")
    return True


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_round_is_played_live_in_all_three_views(serve, engine, tmp_path_factory):
    links = serve("--demo").links
    with engine(tmp_path_factory.mktemp("home")) as send:
        screen, raven, gm = (
            Window(send, links[n]) for n in ("Classic screen", "Raven", "Classic GM")
        )
        raven.click("[data-press=defend]")
        raven.wait_for(".action ~ .action")
        raven.type("[name=note]", "For my sister")
        raven.click(".send .go")
        gm.wait_for("#log", "For my sister")
        screen.wait_for("#order .is-sealed")
        assert not screen.has("body", "For my sister")

        screen.click("#sound")
        screen.run("for (const name of arguments) window.playSound(name)", *SOUNDS)
        while answer_what_waits(gm):
            pass
        for window in (screen, raven):
            window.wait_for("#now", "Round 1 is over")
            window.wait_for("#log", "For my sister")
            window.wait_for("#log .die")
        assert [window.faults() for window in (screen, raven, gm)] == [""] * 3
