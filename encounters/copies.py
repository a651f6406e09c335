"""Copies of campaigns, characters and encounters. None takes a link, a seat or a fight along."""

from collections.abc import Mapping

from encounters.models import LONGEST_NAME, Campaign, Character, Encounter

SUFFIX = " (copy)"


def of_campaign(original: Campaign) -> Campaign:
    campaign = Campaign(owner=original.owner, name=_renamed(original.name))
    campaign.options = original.options
    campaign.save()
    characters = {c.pk: _character(c, campaign, c.name) for c in original.characters.all()}
    for encounter in original.encounters.all():
        _encounter(encounter, campaign, encounter.name, characters)
    return campaign


def of_character(original: Character) -> Character:
    return _character(original, original.campaign, _renamed(original.name))


def of_encounter(original: Encounter) -> Encounter:
    characters = original.campaign.characters.in_bulk()
    return _encounter(original, original.campaign, _renamed(original.name), characters)


def _character(original: Character, campaign: Campaign, name: str) -> Character:
    character = Character(campaign=campaign, name=name, npc=original.npc, quick=original.quick)
    character.sheet = original.sheet
    character.save()
    return character


def _encounter(
    original: Encounter, campaign: Campaign, name: str, characters: Mapping[int, Character]
) -> Encounter:
    encounter = campaign.encounters.create(name=name, mode=original.mode, on_map=original.on_map)
    for entrant in original.entrants.all():
        entrant.pk, entrant.encounter = None, encounter
        entrant.character = characters[entrant.character_id]
        entrant.save()
    return encounter


def _renamed(name: str) -> str:
    return name[: LONGEST_NAME - len(SUFFIX)] + SUFFIX
