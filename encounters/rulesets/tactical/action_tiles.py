"""The tiles and buttons from which a Tactical turn is put together."""

from collections.abc import Callable, Iterable
from itertools import islice

from encounters.forms.choices import Detail, keeping
from encounters.forms.tiles import Tile, Tiles
from encounters.rulesets.tactical import add_action, explanations, power_tiles
from rules.model.base import replace
from rules.model.display import Option
from rules.model.state import Fighter, State
from rules.tactical.actions import attack_pools
from rules.tactical.actions.table import ACTIONS, GROUPS
from rules.tactical.character.equipment import Style
from rules.tactical.declaration.types import Action, Do
from rules.tactical.ledger import at_hand, stance_of, weapons
from rules.text import dice_count

ICONS = {
    "blade": (Do.ATTACK, Do.DISABLE_LIMB, Do.DRAW, Do.SHEATHE, Do.IMPROVISE),
    "dodge": (Do.DODGE, Do.FEINT),
    "aim": (Do.AIM, Do.ACQUIRE),
    "fist": (Do.GRAPPLE, Do.OVERPOWER, Do.SHOVE),
    "drop": (Do.ASSESS, Do.TRIAGE),
    "eye": (Do.INVESTIGATE, Do.SURVEY),
    "undo": (Do.RELOAD, Do.CLEAR_JAM, Do.JURY_RIG),
    "move": (Do.MOVE, Do.FOLLOW, Do.CONVERT),
    "fast": (Do.SPRINT,),
    "rise": (Do.STAND, Do.SPRING_UP, Do.JUMP, Do.GRAB),
    "crouch": (Do.CROUCH, Do.DROP_PRONE, Do.DROP),
}
WEAPON_ICONS = {Style.UNARMED: "fist", Style.MELEE: "blade", Style.GUN: "gun"}
HINTS = {Do.ATTACK: "One roll", Do.DODGE: "Defense ×2", Do.AIM: "+1 die", Do.OTHER: "Anything"}
# The first few of these that are open are on show.
USUAL_INSTANTS = (Do.OVERPOWER, Do.CLEAR_JAM, Do.ATTACK, Do.DODGE, Do.AIM, Do.GRAPPLE, Do.OTHER)
USUAL_ADDERS = (Do.STAND, Do.MOVE, Do.GRAB, Do.RELOAD, Do.DRAW, Do.CROUCH, Do.SPRINT)
LISTED = [
    (group, spec.do)
    for group, specs in GROUPS.items()
    for spec in specs
    if spec.do not in add_action.NOT_LISTED
]


def menu(state: State, fighter: Fighter, actions: list[Action], detail: Detail, room: int) -> Tiles:
    """The Instant is one of a set of radio buttons. Any other tile adds a step."""
    why_closed = add_action.closed_beside(state, fighter, actions)
    place, _ = add_action.split_at_instant(state, fighter, actions)
    chosen = actions[place].do if place < len(actions) else None
    likeliest = _first_open(USUAL_INSTANTS, why_closed, room)
    instants = [do for group, do in LISTED if group == "Instant"]
    shown = [*likeliest[: room - 1], chosen] if chosen in {*instants} - {*likeliest} else likeliest

    def tile(group: str, do: Do) -> Tile:
        icon = next((icon for icon, dos in ICONS.items() if do in dos), "talk")
        return Tile(
            do,
            ACTIONS[do].label,
            icon,
            HINTS.get(do, group),
            why_closed(do),
            chosen=do is chosen and group == "Instant",
            rest=do not in shown,
            kind="radio" if group == "Instant" else "button",
            press=f"add:{do}",
            heading=f"Add a {group} action"
            if group != "Instant" and GROUPS[group][0].do is do
            else "",
        )

    listed = sorted(LISTED, key=lambda each: each[1] not in likeliest)
    tiles = [tile(group, do) for group, do in listed if do in shown or detail is Detail.WHOLE]
    powers = list(power_tiles.tiles(state, fighter, actions))
    usual = sum(each.key in likeliest for each in tiles)
    every = (*tiles[:usual], *powers, *tiles[usual:])
    rules = tuple(f"{ACTIONS[do].label}: {explanations.ACTIONS[do]}" for do in likeliest)
    return Tiles("instant", "Action", every, len(LISTED) + len(powers), rules)


def adders(state: State, fighter: Fighter, actions: list[Action]) -> tuple[Option, ...]:
    """The likeliest small steps that the draft lacks. Each key is a press."""
    lacking = [do for do in USUAL_ADDERS if all(action.do is not do for action in actions)]
    found = _first_open(lacking, add_action.closed_beside(state, fighter, actions), 3)
    return tuple(Option(f"add:{do}", ACTIONS[do].label) for do in found)


def _first_open(dos: Iterable[Do], why_closed: Callable[[Do], str], count: int) -> list[Do]:
    return list(islice((do for do in dos if not why_closed(do)), count))


def choice_of_weapon(fighter: Fighter, index: int, action: Action) -> Tiles:
    """Those at hand, and then those that would first have to be drawn or picked up."""
    ready, owned = at_hand(fighter), weapons(fighter)
    options = (*ready, *(key for key in owned if key not in ready and key != action.how))
    tiles = []
    for option in keeping(tuple(Option(key, owned[key].name) for key in options), action.how):
        tile = Tile(option.key, option.label, "blade", chosen=option.key == action.how)
        if weapon := owned.get(option.key):
            tile = replace(tile, icon=WEAPON_ICONS.get(weapon.style, "aim"))
        if weapon and option.key in ready:
            attack = Action(Do.ATTACK, how=option.key)
            dice = attack_pools.pool_at_a_glance(fighter, attack, known=True).total
            tile = replace(tile, hint=dice_count(dice) if dice > 0 else "Chance die")
        elif not tile.chosen:
            lying = option.key in stance_of(fighter).dropped
            tile = replace(tile, closed="Grab it first" if lying else "Draw it first")
        tiles.append(tile)
    return Tiles(f"{index}-how", "Weapon", tuple(tiles))
