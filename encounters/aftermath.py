"""When a fight ends, wounds and points go back to the characters."""

from encounters.models import Campaign
from rules import saving
from rules.refused import Refused
from rules.state import State

# By character: its sheet "before" and "after", as JSON, and the "format" of both.
WrittenBack = dict[str, dict[str, str]]


def write_back(campaign: Campaign, state: State) -> WrittenBack:
    written = {}
    fought = {fighter.id: fighter.sheet for fighter in state.fighters if not fighter.copy}
    for character in campaign.characters.filter(slug__in=fought):
        before = character.sheet
        character.sheet = before.after_fight(fought[character.slug])
        character.save()
        written[character.slug] = {
            "before": saving.dump(before).decode(),
            "after": character.sheet_json,
            "format": str(character.format),
        }
    return written


def take_back(campaign: Campaign, written: WrittenBack) -> None:
    """Undo `write_back`, unless that would overwrite a later change."""
    characters = {c.slug: c for c in campaign.characters.filter(slug__in=written)}
    for slug, sheets in written.items():
        character, version = characters.get(slug), int(sheets["format"])
        if character is None or character.sheet != saving.load_sheet(sheets["after"], version):
            who = character.name if character else "A character"
            raise Refused(f"{who} has changed since the fight ended, so it cannot be reopened.")
        character.sheet = saving.load_sheet(sheets["before"], version)
        character.save()
