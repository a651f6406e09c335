"""The shape of a Tactical declaration form: its budget, lists, pools and odds."""

from encounters.forms.choices import GoalField, Select, goal_field, keeping, named, trait_selects
from encounters.tactical import adding
from rules.data import Data
from rules.geometry import in_yards
from rules.refused import Refused
from rules.shapes import Option
from rules.state import Fighter, State
from rules.tactical import drafts, legal, movement, pools, shots
from rules.tactical.actions import AIMED_AT, BURSTS, MOST_CONCEALMENT, Band, Declaration, Do, Step
from rules.tactical.budget import Cost, Defense
from rules.tactical.deed import opponents
from rules.tactical.deeds import DEEDS
from rules.tactical.drafts import Prospect
from rules.tactical.ledger import in_hand, ledger_of, sheet_of, willpower_closed
from rules.tactical.sheet import TRAITS, Limb


class Token(Data, frozen=True):
    """One of the budget's three, and what it has gone to."""

    name: str
    spent_on: str


class Line(Data, frozen=True):
    """One step of the draft."""

    index: int
    step: Step
    label: str
    cost: str
    main: tuple[Select, ...]
    details: tuple[Select, ...]
    goal: GoalField | None
    yards: str  # the label of its box for yards, if it has one
    has_text: bool
    can_go_all_out: bool
    has_specialty: bool
    prospect: Prospect | None
    warning: str
    error: str


class Preview(Data, frozen=True):
    tokens: tuple[Token, ...]
    defense: str
    lowered: bool
    cannot_lower: str
    holding: str
    lines: tuple[Line, ...]
    menu: tuple[tuple[str, tuple[Option, ...]], ...]
    willpower_closed: str


def preview(
    state: State,
    fighter: Fighter,
    draft: Declaration,
    refusal: Refused | None,
    *,
    gm: bool,
    brief: bool,
) -> Preview:
    rehearsal = {i: (before, no) for i, before, no in legal.rehearse(state, fighter, draft)}
    end, _ = rehearsal.pop(-1)
    lines, cannot_lower = [], legal.closed(state, fighter, Step(Do.LOWER_DEFENSE))
    for index, step in enumerate(draft.steps):
        before, wrong = rehearsal[index]
        # A text box that is still to be filled in is no mistake until it is sent.
        told = wrong and (refusal or not wrong.field.endswith("text"))
        error = wrong.sentence if wrong and told else ""
        if step.do is Do.LOWER_DEFENSE:
            cannot_lower = error
        else:
            lines.append(_line(state, before, index, step, error, works=not wrong, gm=gm))
    defense = ledger_of(end).budget.defense
    value = f" {pools.defense_value(state, end)}" if ledger_of(end).budget.defended else ""
    return Preview(
        _tokens(end, lines),
        f"Defense{value}, {'dodging' if ledger_of(end).dodging else defense}",
        lowered=any(step.do is Do.LOWER_DEFENSE for step in draft.steps),
        cannot_lower=cannot_lower,
        holding=" and ".join(weapon.name.lower() for weapon in in_hand(fighter).values()),
        lines=tuple(lines),
        menu=() if brief else adding.menu(state, fighter, list(draft.steps)),
        willpower_closed=willpower_closed(fighter),
    )


def _tokens(end: Fighter, lines: list[Line]) -> tuple[Token, ...]:
    budget = ledger_of(end).budget
    working = [line for line in lines if not line.error]
    instant = next((line.label for line in working if line.cost == "Instant"), "Used")
    uses = [] if budget.defense is Defense.LOWERED else ["Defense" if budget.defended else "Lost"]
    for line in working:
        uses += [line.label] * next(
            (n for n in (1, 2, 3) if Cost(movements=n).said == line.cost), 0
        )
    spent = 2 + budget.converted - budget.movements
    uses = (uses + ["Used"] * spent)[:spent] + [""] * budget.movements
    first = Token("Instant", "" if budget.instant else instant)
    moves = [Token("Movement", use) for use in uses]
    return (
        (Token("Instant as a Movement", uses[2]), *moves[:2])
        if budget.converted
        else (first, *moves)
    )


def _line(
    state: State, fighter: Fighter, index: int, step: Step, error: str, *, works: bool, gm: bool
) -> Line:
    deed = DEEDS[step.do]
    ways = tuple(deed.ways(state, fighter)) if deed.ways else ()
    known = not deed.ways or any(way.key == step.how for way in ways)
    main = []
    if deed.ways:
        main.append(Select(f"{index}-how", "How", keeping(ways, step.how), step.how))
    if deed.targets:
        nobody = (Option("", "No target"),) * deed.target_optional
        options = (*nobody, *named(deed.targets(state, fighter), step.target))
        main.append(Select(f"{index}-target", "Target", options, step.target))
    if "times" in deed.fields:
        main.append(_movements(state, fighter, index, step))
    if step.do is Do.DISABLE_LIMB:
        limbs = tuple(Option(limb, limb.capitalize()) for limb in Limb)
        main.append(Select(f"{index}-part", "Limb", limbs, step.part))
    attacks = "attack" in deed.fields
    yards = {Do.MOVE: "Stop after, in yards", Do.FOLLOW: "Gap at the start, in yards"}
    reach = movement.farthest(state, fighter, step)
    return Line(
        index,
        step,
        deed.label,
        deed.price(state, fighter, step).said if known else "",
        tuple(main),
        _attack_details(state, fighter, index, step) if attacks else _pools(index, step),
        goal_field(state, fighter, f"{index}-goal", step.goal, reach)
        if "goal" in deed.fields
        else None,
        "" if state.battlefield else yards.get(step.do, ""),
        has_text="text" in deed.fields,
        can_go_all_out=attacks and shots.weapon_of(fighter, step).style.close,
        has_specialty=any(map(sheet_of(fighter).specialises, deed.rolls(fighter, step))),
        prospect=drafts.prospect(state, fighter, step, gm=gm) if works else None,
        warning=drafts.warning(state, fighter, step) if works else "",
        error=error,
    )


def _movements(state: State, fighter: Fighter, index: int, step: Step) -> Select:
    stride = pools.stride(state, fighter)
    counts = range(1, legal.MOST_MOVEMENTS + 1)
    options = tuple(Option(str(n), f"{n} × Move: {in_yards(n * stride)}") for n in counts)
    return Select(f"{index}-movements", "Movements", options, str(step.times))


def _attack_details(state: State, fighter: Fighter, index: int, step: Step) -> tuple[Select, ...]:
    weapon, found = shots.weapon_of(fighter, step), []
    if not weapon.style.close and not state.battlefield:
        limits = zip(Band, (2, weapon.short, weapon.medium, weapon.long), strict=True)
        bands = tuple(Option(band, f"{band.capitalize()}: {in_yards(n)}") for band, n in limits)
        found.append(Select(f"{index}-band", "Range", bands, step.band))
    if step.do is Do.ATTACK:
        parts = (Option(part, f"{part.capitalize()} −{n}") for part, (n, _) in AIMED_AT.items())
        found.append(
            Select(f"{index}-part", "Aimed at", (Option("", "Anywhere"), *parts), step.part)
        )
    if not weapon.style.close:
        covers = (Option(str(n), f"−{n}" if n else "None") for n in range(MOST_CONCEALMENT + 1))
        found.append(
            Select(f"{index}-concealment", "Concealment", tuple(covers), str(step.concealment))
        )
    if weapon.automatic:
        bursts = tuple(
            Option(key, f"{key.capitalize()}: +{b.dice}, {b.rounds} rounds" if key else "One shot")
            for key, b in BURSTS.items()
        )
        found.append(Select(f"{index}-burst", "Burst", bursts, step.burst))
    room = BURSTS.get(step.burst, BURSTS[""]).targets - 1
    for n, chosen in enumerate((*step.also, "")[:room]):
        options = (Option("", "Nobody"), *named(opponents(state, fighter), chosen))
        found.append(Select(f"{index}-also-{n}", "Also at", options, chosen))
    return tuple(found)


def _pools(index: int, step: Step) -> tuple[Select, ...]:
    fields = DEEDS[step.do].fields
    found: list[Select] = []
    if "traits" in fields:
        found += trait_selects(f"{index}-trait", "Pool", "No roll", TRAITS, step.traits)
    if "resist" in fields and step.target and step.traits:
        found += trait_selects(f"{index}-resist", "Resisted by", "Nothing", TRAITS, step.resist)
    return tuple(found)
