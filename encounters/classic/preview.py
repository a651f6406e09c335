"""The shape of a Classic declaration form: its lists, pools and odds."""

from encounters.forms.choices import Select, named, trait_selects
from rules.classic import drafts, legal, pools
from rules.classic.actions import Action, Declaration, Move
from rules.classic.drafts import Prospect
from rules.classic.equipment import Band, Style, Weapon
from rules.classic.ledger import sheet_of
from rules.data import Data
from rules.pools import Pool
from rules.refused import Refused
from rules.shapes import Option
from rules.state import Fighter, State


class Line(Data, frozen=True):
    """One action of the draft."""

    index: int
    action: Action
    label: str
    move: Select
    aim: tuple[Select, ...]
    details: tuple[Select, ...]
    prospect: Prospect | None
    error: str


class Preview(Data, frozen=True):
    lines: tuple[Line, ...]
    split: Pool | None
    ignore_wounds: bool
    wounded: bool
    has_specialty: bool
    willpower_closed: str
    can_attack: bool
    can_defend: bool
    powers: tuple[Option, ...]
    cost: tuple[tuple[str, int], ...]
    error: str


def preview(state: State, fighter: Fighter, draft: Declaration, refusal: Refused | None) -> Preview:
    sheet = sheet_of(fighter)
    offers = legal.offers(state, fighter, ignore_wounds=draft.ignore_wounds)
    moves = tuple(Option(offer.key, offer.label, closed=offer.closed) for offer in offers)
    # A forged weapon or power has been refused by now; it must only not break the form.
    known = {offer.key for offer in offers}
    powers = {"", *(power.name for power in sheet.powers)}
    kept = (a for a in draft.actions if legal.key_of(a) in known and a.power in powers)
    draft = Declaration(tuple(kept), draft.ignore_wounds)
    place, sentence = (refusal.field.partition("-")[0], refusal.sentence) if refusal else ("", "")
    prospects = drafts.prospects(state, fighter, draft)
    lines = tuple(
        Line(
            index,
            action,
            legal.label_of(action),
            Select(f"{index}-move", "Action", moves, legal.key_of(action)),
            _aim(state, fighter, index, action),
            _details(fighter, index, action),
            prospects[index],
            sentence if place == str(index) else "",
        )
        for index, action in enumerate(draft.actions)
    )
    placed = place in ("", "note") or any(line.error for line in lines)
    return Preview(
        lines,
        drafts.shared_pool(fighter, draft) if draft.split else None,
        draft.ignore_wounds,
        wounded=sheet.level.penalty > 0,
        has_specialty=bool(sheet.specialties),
        willpower_closed=legal.willpower_closed(fighter),
        can_attack=drafts.new_attack(state, fighter) is not None,
        can_defend=drafts.new_defence(state, fighter) is not None,
        powers=tuple(legal.powers(sheet)),
        cost=tuple(legal.costs(sheet, draft).items()),
        error="" if placed else sentence,
    )


def _aim(state: State, fighter: Fighter, index: int, action: Action) -> tuple[Select, ...]:
    """Whom the action is about."""
    others = legal.targets(state, fighter)
    if action.move is Move.ATTACK:
        options = named(others, action.target)
        return (Select(f"{index}-target", "Target", options, action.target),)
    if action.move is Move.OTHER:
        options = (Option("", "No target"), *named(legal.subjects(state), action.target))
        return (Select(f"{index}-subject", "Target", options, action.target),)
    if action.move is Move.FULL_DEFENCE:
        only = (Option(move, f"Only {move}") for move in pools.defences(sheet_of(fighter)))
        options = (Option("", "The best for each attack"), *only)
        return (Select(f"{index}-using", "Defence", options, action.using or ""),)
    options = (Option("", "The first attack"), *named(others, action.target, "’s attack"))
    return (Select(f"{index}-against", "Against", options, action.target),)


def _details(fighter: Fighter, index: int, action: Action) -> tuple[Select, ...]:
    sheet = sheet_of(fighter)
    if action.move is Move.ATTACK:
        weapon = pools.weapons(sheet)[action.weapon]
        if weapon.style is Style.GUN:
            return (Select(f"{index}-band", "Range", _bands(weapon), action.band),)
    if action.move is not Move.OTHER:
        return ()
    own = trait_selects(f"{index}-trait", "Pool", "No roll", legal.traits(sheet), action.traits)
    if not (action.target and action.traits):
        return own
    resist = trait_selects(
        f"{index}-resist", "Resisted by", "Nothing", legal.USUAL_TRAITS, action.resist
    )
    return (*own, *resist)


def _bands(gun: Weapon) -> tuple[Option, ...]:
    return (
        Option(Band.POINT_BLANK, "Within 2 yards"),
        Option(Band.IN_RANGE, f"Within {gun.range} yards" if gun.range else "Within range"),
        Option(Band.LONG, f"Up to {2 * gun.range} yards" if gun.range else "Up to twice the range"),
    )
