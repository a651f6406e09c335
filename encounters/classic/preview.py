"""The shape of a Classic declaration form: its lists, pools and odds."""

from msgspec.structs import replace

from encounters.classic import selects
from encounters.forms.choices import GoalField, Select
from rules import battlefield
from rules.classic import arms, costs, drafts, forecast, legal, movement, offers, strikes, wording
from rules.classic.actions import Action, Declaration, Move
from rules.classic.drafts import Prospect
from rules.classic.forecast import Forecast
from rules.classic.ledger import sheet_of
from rules.classic.manoeuvres import manoeuvre_of
from rules.classic.rolls import Odds
from rules.data import Data
from rules.geometry import in_yards
from rules.pools import Pool
from rules.refused import Refused
from rules.shapes import Option
from rules.state import Fighter, State


class Chances(Data, frozen=True):
    """The `forecast` of a whole attack, and the defence that it `meets`, are the GM's alone."""

    pool: Pool
    difficulty: int
    notes: tuple[str, ...]
    odds: Odds
    forecast: Forecast | None = None
    meets: Move | None = None


class Line(Data, frozen=True):
    """One action of the draft. `picked` sums up what has been chosen behind More."""

    index: int
    action: Action
    label: str
    move: Select
    aim: tuple[Select, ...]
    goal: GoalField | None
    details: tuple[Select, ...]
    more: tuple[Select, ...]
    step: GoalField | None
    may_be_chimerical: bool
    picked: str
    remark: str
    prospect: Chances | None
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


def preview(
    state: State, fighter: Fighter, draft: Declaration, refusal: Refused | None, *, gm: bool
) -> Preview:
    sheet = sheet_of(fighter)
    offered = offers.offers(state, fighter, draft)
    # A forged weapon or power has been refused by now; it must only not break the form.
    known = {offer.key for offer in offered}
    powers = {"", *(power.name for power in sheet.powers)}
    kept = (a for a in draft.actions if offers.key_of(a) in known and a.power in powers)
    draft = replace(draft, actions=tuple(kept))
    place, sentence = (refusal.field.partition("-")[0], refusal.sentence) if refusal else ("", "")
    prospects = drafts.prospects(state, fighter, draft)
    lines = tuple(
        Line(
            index,
            action,
            offers.label_of(sheet, action),
            selects.moves(fighter, offered, index, action),
            selects.aim(state, fighter, index, action),
            selects.goal(state, fighter, index, action),
            selects.details(state, fighter, index, action),
            selects.more(fighter, index, action),
            None if index else selects.step(state, fighter, draft),
            _may_be_chimerical(fighter, action),
            ", ".join([*wording.choices(action), *["moving"] * bool(draft.step and not index)]),
            _remark(state, legal.after_step(state, fighter, draft), action),
            _chances(state, prospects[index], whole=gm and fighter.npc),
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
        powers=tuple(costs.powers(fighter)),
        cost=tuple(costs.of(sheet, draft).items()),
        error="" if placed else sentence,
    )


def _chances(state: State, prospect: Prospect | None, *, whole: bool) -> Chances | None:
    if prospect is None:
        return None
    ahead = (whole and forecast.of_attack(state, prospect)) or (None, None)
    return Chances(prospect.pool, prospect.difficulty, prospect.notes, prospect.odds, *ahead)


def _may_be_chimerical(fighter: Fighter, action: Action) -> bool:
    if action.move is not Move.ATTACK:
        return False
    weapon = strikes.weapon_of(fighter, action)
    return manoeuvre_of(weapon).harms and not weapon.chimerical


def _remark(state: State, fighter: Fighter, action: Action) -> str:
    """What the fighter would want to know that is in no pool."""
    sheet = sheet_of(fighter)
    if action.move in movement.PACES:
        return f"Up to {in_yards(movement.speed(sheet, action.move))}."
    if action.move is Move.AIM:
        return f"+1 die for each round of aiming, up to {sheet.rating('perception')}."
    if action.move is not Move.ATTACK:
        return ""
    weapon, target = arms.weapons(sheet)[action.weapon], strikes.target_of(state, action)
    manoeuvre = manoeuvre_of(weapon)
    yards = battlefield.distance(state, fighter, target) if target else None
    closes = target and not weapon.ranged and not movement.in_reach(state, fighter, weapon, target)
    remarks = {
        f"{in_yards(yards or 0)} away.": yards is not None,
        "The attack closes the gap.": closes
        and target
        and movement.can_reach(state, fighter, weapon, target),
        f"{weapon.rounds} of {weapon.clip} left.": weapon.counted,
        f"A hit may knock {'both' if manoeuvre.dives else 'the target'} prone.": manoeuvre.topples,
        "A hit holds the target.": manoeuvre.holds,
        "Damage above the target’s Strength takes their weapon.": manoeuvre.disarms,
    }
    return " ".join(remark for remark, true in remarks.items() if true)
