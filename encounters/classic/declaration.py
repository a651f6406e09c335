"""Reading and editing a Classic declaration form. An action's fields are named like `2-target`."""

from django.http import QueryDict
from msgspec.structs import replace

from encounters.classic.preview import Preview, preview
from encounters.forms.choices import member, read_traits
from rules import supplied
from rules.classic import drafts, legal
from rules.classic.actions import Action, Declaration, Move
from rules.classic.equipment import Band
from rules.refused import Refused
from rules.state import Fighter, State


class ClassicDeclarations:
    template = "classic/declaration.html"

    def opening(self, state: State, fighter: Fighter) -> Declaration:
        return drafts.opening(state, fighter)

    def repeated(self, state: State, fighter: Fighter) -> Declaration:
        """Willpower is too dear to spend again in one tap, so that is left out."""
        if not isinstance(fighter.previous, Declaration):
            raise Refused("There is no earlier declaration to repeat.")
        actions = (replace(action, willpower=False) for action in fighter.previous.actions)
        return _fitted(state, fighter, Declaration(tuple(actions)), retarget=False)

    def read(self, data: QueryDict) -> Declaration:
        indices = (i for i in range(legal.MOST_ACTIONS + 1) if f"{i}-move" in data)
        return Declaration(tuple(_action(data, i) for i in indices), "ignore-wounds" in data)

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
        brief: bool,
    ) -> Preview:
        assert isinstance(draft, Declaration)
        return preview(state, fighter, draft, refusal)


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
    there = {other.id for other in legal.targets(state, fighter)}
    offered = {offer.key for offer in legal.offers(state, fighter)}
    actions = (
        replace(action, target=drafts.likely_target(state, fighter))
        if retarget and action.move is Move.ATTACK and action.target not in there
        else action
        for action in draft.actions
        if legal.key_of(action) in offered
    )
    return drafts.shared_out(fighter, replace(draft, actions=tuple(actions)))


def _action(data: QueryDict, index: int) -> Action:
    """Only the fields that belong to the chosen move: the rest are left over from another."""

    def field(name: str) -> str:
        return data.get(f"{index}-{name}", "")

    def traits(name: str) -> tuple[str, ...]:
        return read_traits(data, f"{index}-{name}")

    name, _, weapon = field("move").partition(":")
    dice = field("dice") or "0"
    if not (dice.isdecimal() and len(dice) <= 3):
        raise Refused("A share of the pool is a whole number of dice.")
    action = Action(
        member(Move, name),
        dice=int(dice),
        power=field("power"),
        specialty=bool(field("specialty")),
        willpower=bool(field("willpower")),
    )
    if action.move is Move.ATTACK:
        band = member(Band, field("band") or Band.IN_RANGE)
        riposte = bool(field("riposte"))
        return replace(action, weapon=weapon, target=field("target"), band=band, riposte=riposte)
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
    return replace(action, target=field("against"))
