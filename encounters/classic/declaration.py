"""Reading and editing a Classic declaration form. An action's fields are named like `2-target`."""

from contextlib import suppress

from django.http import QueryDict
from msgspec.structs import replace

from encounters.classic.preview import Preview, preview
from encounters.classic.selects import FAVOURITE
from encounters.forms.choices import member, read_goal, read_traits
from rules import supplied
from rules.classic import arms, drafts, legal, movement, offers
from rules.classic.actions import Action, Declaration, Move
from rules.classic.equipment import Band
from rules.classic.ledger import sheet_of
from rules.classic.manoeuvres import manoeuvre_of
from rules.classic.modifiers import Angle, Called, Cover, Fire
from rules.geometry import Goal, Point
from rules.refused import Refused
from rules.state import Fighter, State


class ClassicDeclarations:
    template = "classic/declaration.jinja"

    def opening(self, state: State, fighter: Fighter) -> Declaration:
        return drafts.opening(state, fighter)

    def repeated(self, state: State, fighter: Fighter) -> Declaration:
        """Without Willpower, too dear to spend again in one tap, and without the half run."""
        if not isinstance(fighter.previous, Declaration):
            raise Refused("There is no earlier declaration to repeat.")
        actions = (replace(action, willpower=False) for action in fighter.previous.actions)
        return _fitted(state, fighter, Declaration(tuple(actions)), retarget=False)

    def read(self, data: QueryDict) -> Declaration:
        indices = (i for i in range(legal.MOST_ACTIONS + 1) if f"{i}-move" in data)
        step = read_goal(data, "step") if data.get("step") else None
        return Declaration(tuple(_action(data, i) for i in indices), "ignore-wounds" in data, step)

    def edited(
        self, state: State, fighter: Fighter, draft: supplied.Declaration, press: str
    ) -> Declaration:
        assert isinstance(draft, Declaration)
        verb, _, subject = press.partition(":")
        index = next((i for i in range(len(draft.actions)) if str(i) == subject), -1)
        if verb in ("more", "fewer"):
            return drafts.stepped(
                _fitted(state, fighter, draft), index, 1 if verb == "more" else -1
            )
        if verb == "go":
            with suppress(Refused):
                draft = _heading_for(draft, Goal(spot=Point.read(subject)))
        actions = [
            action for i, action in enumerate(draft.actions) if (verb, i) != ("remove", index)
        ]
        if len(actions) < legal.MOST_ACTIONS and (added := _added(state, fighter, verb, subject)):
            actions.append(added)
        return _fitted(state, fighter, replace(draft, actions=tuple(actions)))

    def shape(
        self,
        state: State,
        fighter: Fighter,
        draft: supplied.Declaration,
        refusal: Refused | None,
        *,
        gm: bool,
        brief: bool = False,
    ) -> Preview:
        assert isinstance(draft, Declaration)
        return preview(state, fighter, draft, refusal, gm=gm)


def _heading_for(draft: Declaration, goal: Goal) -> Declaration:
    """A tap on the map: the goal of a walk, jog or run if there is one, or else of the half run."""
    actions = (replace(a, goal=goal) if a.move in movement.PACES else a for a in draft.actions)
    return replace(draft, actions=tuple(actions), step=goal)


def _added(state: State, fighter: Fighter, verb: str, subject: str) -> Action | None:
    match verb:
        case "attack":
            return drafts.new_attack(state, fighter)
        case "defend":
            return drafts.new_defence(state, fighter)
        case "other":
            return Action(Move.OTHER)
        case "power":
            action = drafts.new_attack(state, fighter) or Action(Move.OTHER)
            return replace(action, power=subject)
    return None


def _fitted(
    state: State, fighter: Fighter, draft: Declaration, *, retarget: bool = True
) -> Declaration:
    """With every attack aimed at somebody, and the shares adding up to the pool."""
    offered = {offer.key for offer in offers.offers(state, fighter)}
    actions = tuple(
        _completed(state, fighter, action, retarget=retarget)
        for action in draft.actions
        if offers.key_of(action) in offered
    )
    travels = any(action.normal and action.move in movement.PACES for action in actions)
    draft = replace(draft, actions=actions, step=None if travels else draft.step)
    return drafts.shared_out(fighter, draft)


def _completed(state: State, fighter: Fighter, action: Action, *, retarget: bool) -> Action:
    """An action that has just been picked lacks some choices, and has another's left over."""
    sheet, likely = sheet_of(fighter), drafts.likely_target(state, fighter)
    if kept := next((kept for kept in sheet.favourites if kept.name == action.favourite), None):
        return replace(
            action,
            favourite="",
            text=kept.name,
            traits=kept.traits,
            target=likely if kept.resist else "",
            resist=kept.resist if likely else (),
            reflexive=kept.reflexive and not action.power,
        )
    there = any(other.id == action.target for other in offers.targets(state, fighter))
    if retarget and action.move in offers.AIMED and not there:
        action = replace(action, target=likely)
    if action.move in movement.PACES and action.goal is None:
        action = replace(action, goal=Goal(likely))
    if action.move is Move.ATTACK:
        weapon = arms.weapons(sheet)[action.weapon]
        if not weapon.automatic:
            action = replace(action, fire=Fire.SINGLE)
        if not manoeuvre_of(weapon).harms:
            action = replace(action, called=Called.NONE, chimerical=False)
    if action.move is not Move.OTHER and not action.rolls:
        action = replace(action, specialty=False, willpower=False)
    return action


def _action(data: QueryDict, index: int) -> Action:
    """Only the fields that belong to the chosen move: the rest are left over from another."""

    def field(name: str) -> str:
        return data.get(f"{index}-{name}", "")

    def traits(name: str) -> tuple[str, ...]:
        return read_traits(data, f"{index}-{name}")

    def count(name: str, default: int) -> int:
        typed = field(name) or str(default)
        if not (typed.isdecimal() and len(typed) <= 3):
            raise Refused("Dice and levels come in whole numbers.")
        return int(typed)

    name, _, which = field("move").partition(":")
    action = Action(
        Move.OTHER if name == FAVOURITE else member(Move, name),
        dice=count("dice", 0),
        power=field("power"),
        specialty=bool(field("specialty")),
        willpower=bool(field("willpower")),
    )
    if name == FAVOURITE:
        return replace(action, favourite=which)
    if action.move is Move.ATTACK:
        return replace(
            action,
            weapon=which,
            target=field("target"),
            band=member(Band, field("band") or Band.IN_RANGE),
            riposte=bool(field("riposte")),
            angle=member(Angle, field("angle") or Angle.FRONT),
            called=member(Called, field("called") or Called.NONE),
            fire=member(Fire, field("fire") or Fire.SINGLE),
            chimerical=bool(field("chimerical")),
        )
    if action.move is Move.OTHER:
        return replace(
            action,
            text=" ".join(field("text").split()),
            target=field("subject"),
            traits=traits("trait"),
            resist=traits("resist") if field("subject") and traits("trait") else (),
            reflexive=bool(field("reflexive")),
        )
    if action.move is Move.FULL_DEFENCE:
        return replace(action, using=member(Move, field("using")) if field("using") else None)
    if action.defends:
        return replace(action, target=field("against"))
    if action.move in movement.PACES:
        return replace(action, goal=read_goal(data, f"{index}-goal") if field("goal") else None)
    own: dict[Move, dict[str, object]] = {
        Move.AIM: {"target": field("target")},
        Move.RELOAD: {"weapon": which},
        Move.COVER: {"cover": member(Cover, field("cover") or Cover.WALL)},
        Move.HEAL: {"levels": count("levels", 1)},
    }
    return replace(action, **own.get(action.move, {}))
