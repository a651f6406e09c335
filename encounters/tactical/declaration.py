"""Reading and editing a Tactical declaration form. A step's fields are named like `2-target`."""

from contextlib import suppress

from django.http import QueryDict
from msgspec.structs import replace

from encounters.forms.choices import member, read_goal, read_traits
from encounters.tactical import adding
from encounters.tactical.preview import Preview, preview
from rules import supplied
from rules.geometry import Goal, Point
from rules.refused import Refused
from rules.state import Fighter, State
from rules.tactical import drafts, legal, offers
from rules.tactical.actions import BURSTS, Band, Declaration, Do, Step
from rules.tactical.deeds import DEEDS

MOST_TARGETS = max(burst.targets for burst in BURSTS.values())


class TacticalDeclarations:
    template = "tactical/declaration.jinja"

    def opening(self, state: State, fighter: Fighter) -> Declaration:
        return drafts.opening(state, fighter)

    def repeated(self, state: State, fighter: Fighter) -> Declaration:
        """What is done once, like drawing a gun, Willpower and a Follow's gap are left out."""
        if not isinstance(fighter.previous, Declaration):
            raise Refused("There is no earlier declaration to repeat.")
        steps = tuple(
            replace(step, willpower=False, yards=0 if step.do is Do.FOLLOW else step.yards)
            for step in fighter.previous.steps
        )
        rehearsal = legal.rehearse(state, fighter, Declaration(steps))
        done = {i for i, _, no in rehearsal if no and steps[i].do in adding.DONE_ONCE}
        return Declaration(tuple(step for i, step in enumerate(steps) if i not in done))

    def read(self, data: QueryDict) -> Declaration:
        indices = (i for i in range(legal.MOST_STEPS + 1) if f"{i}-do" in data)
        lowered = [Step(Do.LOWER_DEFENSE)] * ("lowered" in data)
        return Declaration((*(_step(data, i) for i in indices), *lowered))

    def edited(
        self, state: State, fighter: Fighter, draft: supplied.Declaration, press: str
    ) -> Declaration:
        assert isinstance(draft, Declaration)
        steps = list(draft.steps)
        verb, _, subject = press.partition(":")
        index = next((i for i in range(len(steps)) if str(i) == subject), None)
        if verb == "remove" and index is not None:
            del steps[index]
        elif verb == "earlier" and index:
            steps.insert(index - 1, steps.pop(index))
        elif verb == "add" and subject in DEEDS and len(steps) < legal.MOST_STEPS:
            steps = adding.with_added(state, fighter, steps, Do(subject))
        elif verb == "go" and len(steps) < legal.MOST_STEPS:
            with suppress(Refused):
                goal = Goal(spot=Point.read(subject))
                steps = adding.with_added(state, fighter, steps, Do.MOVE)
                steps = [replace(s, goal=goal) if s.do is Do.MOVE else s for s in steps]
        return _fitted(state, fighter, steps)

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
        return preview(state, fighter, draft, refusal, gm=gm, brief=brief)


def _fitted(state: State, fighter: Fighter, steps: list[Step]) -> Declaration:
    """Each step with choices that the ones before it leave open. Lowering Defense comes last."""
    steps = sorted(steps, key=lambda step: step.do is Do.LOWER_DEFENSE)
    for index, _ in legal.played_order(Declaration(tuple(steps))):
        rehearsal = legal.rehearse(state, fighter, Declaration(tuple(steps)))
        before = next(before for i, before, _ in rehearsal if i == index)
        fitted = offers.fitted(state, before, steps[index])
        # A choice with no stand-in is kept, so that the form can say what is wrong with it.
        steps[index] = replace(fitted, how=fitted.how or steps[index].how)
    return Declaration(tuple(steps))


def _step(data: QueryDict, index: int) -> Step:
    def field(name: str) -> str:
        return data.get(f"{index}-{name}", "")

    def number(name: str, usual: int) -> int:
        typed = field(name).strip()
        if typed and not (typed.isascii() and typed.isdecimal() and len(typed) <= 4):
            raise Refused(f"“{typed}” is not a whole number of {name}.")
        return int(typed or usual)

    deed = DEEDS[member(Do, field("do"))]
    step = Step(
        deed.do,
        field("target") if deed.targets else "",
        field("how") if deed.ways else "",
        willpower=bool(field("willpower")),
        specialty=bool(field("specialty")),
    )
    traits = read_traits(data, f"{index}-trait")
    wanted = {
        "times": number("movements", 1),
        "goal": read_goal(data, f"{index}-goal"),
        "yards": number("yards", 0),
        "text": " ".join(field("text").replace("\0", "").split()),
        "traits": traits,
        "resist": read_traits(data, f"{index}-resist") if step.target and traits else (),
    }
    step = replace(step, **{name: wanted[name] for name in deed.fields if name in wanted})
    if "attack" not in deed.fields:
        return step
    also = (field(f"also-{n}") for n in range(MOST_TARGETS - 1))
    return replace(
        step,
        part=field("part"),
        band=member(Band, field("band") or Band.SHORT),
        concealment=number("concealment", 0),
        burst=field("burst"),
        also=tuple(filter(None, also)),
        all_out=bool(field("all-out")),
    )
