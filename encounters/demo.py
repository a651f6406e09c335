"""The demo campaigns, and the links that lead straight into them."""

from django.db import transaction
from django.urls import reverse
from msgspec.structs import replace

from encounters import pictures, play
from encounters.accounts import demo_gm
from encounters.fights import Fight
from encounters.frontends import FRONTENDS
from encounters.keys import new_secret
from encounters.lineups import usual_side
from encounters.models import Campaign, Character
from rules import prompts
from rules.catalogue import RULESETS, default_options
from rules.commands import Answer, Place, SetBattlefield
from rules.dice import ScriptedDice


@transaction.atomic
def demo_links() -> list[tuple[str, str]]:
    """Each label and path. A campaign that is missing is made first."""
    user, entry = demo_gm()
    links = []
    for key, ruleset in RULESETS.items():
        campaign = user.campaigns.filter(demo=key).first() or _make(Campaign(owner=user, demo=key))
        links += [
            (f"{ruleset.name} GM", reverse("demo", args=[entry.secret, campaign.slug])),
            (f"{ruleset.name} screen", reverse("screen-link", args=[campaign.screen_secret])),
            *((s.name, reverse("personal-link", args=[s.secret])) for s in campaign.seats.all()),
        ]
    return links


def _make(campaign: Campaign) -> Campaign:
    demo = FRONTENDS[campaign.demo].demo
    campaign.name = f"{RULESETS[campaign.demo].name} demo"
    campaign.options = default_options(campaign.demo)
    campaign.save()
    encounter = campaign.encounters.create(name=demo.title)
    for part in demo.cast:
        seat = None if part.npc else campaign.seats.create(name=part.name)
        character = Character(campaign=campaign, name=part.name, npc=part.npc, seat=seat)
        character.sheet = part.sheet
        character.save()
        encounter.entrants.create(character=character, side=usual_side(character))
    play.start(encounter)
    if demo.picture:
        picture = pictures.checked(campaign, demo.picture.read_bytes())
        picture.save()
        slugs = dict(campaign.characters.values_list("name", "slug"))
        scene: list[play.Intent] = [
            SetBattlefield(pictures.battlefield_on(picture, demo.yards_wide)),
            *(Place(slugs[part.name], part.at) for part in demo.cast if part.at),
            *(replace(prop, fighter=slugs[name]) for name, prop in demo.props),
        ]
        play.submit(campaign, new_secret(), lambda _: scene)
    play.submit(campaign, new_secret(), _begin, ScriptedDice(p.initiative_die for p in demo.cast))
    return campaign


def _begin(fight: Fight) -> Answer:
    (prompt,) = prompts.open_prompts(fight.state)
    return Answer(prompt.key, prompt.options[0].key)
