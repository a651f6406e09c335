"""Named forms that a character switches between."""

from rules.data import Data


class Form(Data, frozen=True):
    """`changes` are added to traits, and `soak` to every soak pool.

    `weapons` names weapons on the sheet, which then work only in the forms that name them.
    Changing into the form takes `cost` from `resource`.
    """

    name: str
    changes: dict[str, int] = {}
    soak: int = 0
    weapons: tuple[str, ...] = ()
    resource: str = ""
    cost: int = 0
    breed: bool = False


def _wolf(name: str, *weapons: str, **changes: int) -> Form:
    return Form(name, changes, weapons=weapons, resource="Rage", cost=1)


WEREWOLF_FORMS = (
    Form("Homid", breed=True),
    _wolf("Glabro", strength=2, stamina=2, manipulation=-2, appearance=-1),
    _wolf("Crinos", "Claws", "Bite", strength=4, dexterity=1, stamina=3, manipulation=-3),
    _wolf("Hispo", "Claws", "Bite", strength=3, dexterity=2, stamina=3, manipulation=-3),
    _wolf("Lupus", "Bite", strength=1, dexterity=2, stamina=2, manipulation=-3),
)
