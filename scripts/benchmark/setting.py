"""Making the tables that are measured: fights of thugs in vests, half players and half NPCs."""

from dataclasses import dataclass
from typing import Any

from django.contrib.auth.models import User
from django.test import Client
from msgspec.structs import replace

from encounters import play
from encounters.desks import frontend_of
from encounters.fights import Fight
from encounters.frontends import FRONTENDS
from encounters.keys import new_secret, new_slug
from encounters.lineups import usual_side
from encounters.models import Campaign, Character
from rules import prompts
from rules.catalogue import default_options
from rules.classic import equipment as classic
from rules.commands import Answer, Declare, SetWounds
from rules.tactical import equipment as tactical
from rules.wounds import Wounds

SEATS = 6
VESTS = {"classic": classic.ARMOURS["Vest"], "tactical": tactical.ARMOURS["Flak jacket"]}
USUAL_ANSWERS = ("next", "round", "take")


@dataclass(frozen=True)
class Table:
    """The addresses of its eight views, the console first, and one jar of cookies for them all."""

    campaign: Campaign
    paths: tuple[str, ...]
    cookies: dict[str, str]


def make_table(ruleset: str, fighters: int = 12, head_start: int = 0) -> Table:
    """A fight that has played its first round, so that everybody has something to repeat."""
    owner = User.objects.create_user(new_slug())
    campaign = Campaign(owner=owner, name="Benchmark")
    campaign.options = default_options(ruleset)
    campaign.save()
    encounter = campaign.encounters.create(name="The Yard")
    seats = [campaign.seats.create(name=f"Player {n}") for n in range(min(SEATS, fighters // 2))]
    thug: Any = FRONTENDS[ruleset].library["Thug"]
    for number in range(fighters):
        seat = seats[number] if number < len(seats) else None
        npc = number >= fighters // 2
        character = Character(campaign=campaign, name=f"Fighter {number}", seat=seat, npc=npc)
        character.sheet = replace(thug, armour=VESTS[ruleset])
        character.save()
        encounter.entrants.create(character=character, side=usual_side(character))
    play.start(encounter)
    play_until(campaign, 2)
    for _ in range(head_start):
        play.submit(campaign, new_secret(), _usual)
    browser = Client()
    browser.force_login(owner)
    cookies = {name: cookie.value for name, cookie in browser.cookies.items()}
    cookies |= {f"seat-{seat.slug}": seat.secret for seat in seats}
    views = (f"/gm/{campaign.slug}/", f"/screen/{campaign.slug}/")
    return Table(campaign, (*views, *(f"/seat/{seat.slug}/" for seat in seats)), cookies)


def play_until(campaign: Campaign, round_number: int) -> None:
    """Through the real write path, but with no HTTP. Everybody is healed between rounds."""
    campaign.refresh_from_db()
    assert campaign.fight is not None
    while Fight.load(campaign.fight).state.round < round_number:
        play.submit(campaign, new_secret(), _usual)


def _usual(fight: Fight) -> list[play.Intent]:
    state = fight.state
    prompt = next(prompt for prompt in prompts.open_prompts(state) if prompt.due)
    if prompt.kind is prompts.Kind.DECLARE:
        opening = frontend_of(state).declarations.opening(state, state[prompt.fighter])
        return [Declare(prompt.fighter, opening)]
    keys = [option.key for option in prompt.options]
    answer = Answer(prompt.key, next((key for key in USUAL_ANSWERS if key in keys), keys[0]))
    hurt = [f for f in state.order if f.sheet.wounds.total and prompt.kind is prompts.Kind.ROUND]
    return [*(SetWounds(fighter.id, Wounds()) for fighter in hurt), answer]
