"""What a fighter can attack with: what is in hand, and what is in the clip."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.classic.equipment import WEAPONS, Style, Weapon
from rules.classic.manoeuvres import MANOEUVRES, manoeuvre_of
from rules.classic.modifiers import Fire
from rules.classic.sheet import Kind, Sheet
from rules.memory import remembered
from rules.wounds import Harm

BITE = WEAPONS["Bite"]
BURST = 3


@remembered
def weapons(sheet: Sheet) -> dict[str, Weapon]:
    """The sheet's own by name, in hand or not, and then the manoeuvres that everybody has."""
    found = {weapon.name: weapon for weapon in sheet.weapons}
    edge = parrying_weapon(sheet)
    for name, manoeuvre in MANOEUVRES.items():
        weapon = manoeuvre.weapon
        if manoeuvre.disarms and edge:
            weapon = replace(weapon, damage=edge.damage, harm=edge.harm)
        found.setdefault(name, weapon)
    if sheet.kind is Kind.VAMPIRE:
        bite = found.get(BITE.name, BITE)
        found[BITE.name] = replace(bite, accuracy=bite.accuracy + 1)
    return found


def needs_hold(sheet: Sheet, weapon_name: str) -> bool:
    return sheet.kind is Kind.VAMPIRE and weapon_name == BITE.name


def out_of_hand(sheet: Sheet, weapon: Weapon) -> str:
    """Why the weapon cannot be used, if it cannot."""
    if weapon.name in sheet.dropped:
        return f"The {weapon.name.lower()} is on the ground."
    forms = [form.name for form in sheet.forms if weapon.name in form.weapons]
    if forms and sheet.present_form.name not in forms:
        return f"That needs another form: {' or '.join(forms)}."
    return ""


def in_hand(sheet: Sheet) -> list[Weapon]:
    return [weapon for weapon in sheet.weapons if not out_of_hand(sheet, weapon)]


@remembered
def parrying_weapon(sheet: Sheet) -> Weapon | None:
    """The weapon in hand that would do most to a bare arm."""
    held = (weapon for weapon in in_hand(sheet) if weapon.style is Style.MELEE)
    return max(held, key=lambda w: (w.harm is not Harm.BASHING, w.damage), default=None)


def unusable(sheet: Sheet, weapon: Weapon, fire: Fire) -> str:
    """Why one attack cannot be made with it now, if it cannot."""
    if manoeuvre_of(weapon).disarms and not parrying_weapon(sheet):
        return "A disarm needs a weapon in hand."
    return out_of_hand(sheet, weapon) or too_few_rounds(weapon, [fire])


def too_few_rounds(weapon: Weapon, fires: Iterable[Fire]) -> str:
    """Why the clip does not last through these attacks, if it does not."""
    name = weapon.name.lower()
    for before, fire in enumerate(fires):
        if fire is not Fire.SINGLE and not weapon.automatic:
            return f"The {name} is not automatic."
        if not weapon.counted:
            continue
        left = f"{weapon.rounds} left" + " after the earlier attacks" * bool(before)
        if fire is Fire.AUTO and 2 * weapon.rounds < weapon.clip:
            return f"Full auto needs half a clip, and the {name} has {left}."
        if fire is Fire.BURST and weapon.rounds < BURST:
            return f"A burst needs {BURST} rounds, and the {name} has {left}."
        if not weapon.rounds:
            return f"The {name} has {left}."
        weapon = fired(weapon, fire)
    return ""


def fired(weapon: Weapon, fire: Fire) -> Weapon:
    used = {Fire.SINGLE: 1, Fire.BURST: BURST, Fire.AUTO: weapon.clip}[fire]
    return weapon.holding(weapon.rounds - used)
