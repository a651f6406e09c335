"""Soak, and marking damage on the track."""

from msgspec.structs import replace

from rules.classic.sheet import Kind, Sheet
from rules.pools import Pool
from rules.wounds import Harm

STAMINA, FORTITUDE = "Stamina", "Fortitude"

_FRAIL = {Harm.BASHING: (STAMINA,), Harm.LETHAL: (), Harm.AGGRAVATED: ()}
_BLOODED = {
    Harm.BASHING: (STAMINA, FORTITUDE),
    Harm.LETHAL: (STAMINA, FORTITUDE),
    Harm.AGGRAVATED: (FORTITUDE,),
}
SOAKS_WITH: dict[Kind, dict[Harm, tuple[str, ...]]] = {
    Kind.MORTAL: _FRAIL,
    Kind.MAGE: _FRAIL,
    Kind.CHANGELING: _FRAIL,
    Kind.GHOUL: _BLOODED,
    Kind.VAMPIRE: _BLOODED,
    Kind.WEREWOLF: dict.fromkeys(Harm, (STAMINA,)),
}


def soak_pool(sheet: Sheet, harm: Harm, chimerical: bool = False) -> Pool:
    traits = SOAKS_WITH[sheet.kind][harm]
    if chimerical and sheet.kind is Kind.CHANGELING and harm is Harm.LETHAL:
        traits = (STAMINA,)
    elif sheet.kind is Kind.WEREWOLF and not sheet.shifted and harm is Harm.AGGRAVATED:
        traits = ()
    pool = Pool()
    if harm in sheet.soak:
        pool = pool.plus("Soak", sheet.soak[harm])
    else:
        ratings = {STAMINA: sheet.rating("stamina"), FORTITUDE: sheet.fortitude}
        for trait in traits:
            pool = pool.plus(trait, ratings[trait])
    pool = pool.plus(sheet.present_form.name, sheet.present_form.soak)
    return pool.plus(sheet.armour.name, sheet.armour.against(harm)) if sheet.armour else pool


def halves(sheet: Sheet, harm: Harm) -> bool:
    return sheet.kind is Kind.VAMPIRE and harm is Harm.BASHING


def dazes(sheet: Sheet, levels: int) -> bool:
    tough = sheet.kind in (Kind.VAMPIRE, Kind.WEREWOLF, Kind.CHANGELING)
    return levels > sheet.rating("stamina") + 2 * tough


def wounded(sheet: Sheet, harm: Harm, levels: int, chimerical: bool = False) -> Sheet:
    """Ruling: chimerical harm never kills a changeling, and is ordinary harm to anybody else."""
    if chimerical and sheet.kind is Kind.CHANGELING:
        dreamt = wounded(replace(sheet, wounds=sheet.chimerical), harm, levels)
        return replace(sheet, chimerical=dreamt.wounds)
    return sheet.hurt(harm, levels)
