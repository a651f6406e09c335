"""The one write path: lock, answer a known request, check freshness, apply, insert, notify."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from random import SystemRandom

from django.db import transaction
from msgspec.structs import replace

from encounters import aftermath, statements, tables
from encounters.broadcast import changing
from encounters.fights import Fight, Stale, plans_for, running_fight
from encounters.keys import new_secret, new_slug
from encounters.lineups import fighters_for
from encounters.models import Campaign, Encounter, LogEntry, Plan, Step
from encounters.undoing import retreat
from rules import plans, prompts, saving
from rules.commands import Command, Declare, Join, Reopen
from rules.dice import Dice, RandomDice
from rules.engine import apply
from rules.log import GM, Entry
from rules.refused import Refused
from rules.shapes import Words
from rules.state import Battlefield, Mode, Phase, State
from rules.throws import Rolled

DICE: Dice = RandomDice(SystemRandom())
MOST_REQUESTS = 20  # whose keys one plan keeps


@dataclass(frozen=True)
class Ready:
    """Leave a ready plan for a fighter or, with none, take it back."""

    fighter: str
    plan: plans.Plan | None


@dataclass(frozen=True)
class GoOn:
    """Commit the plans that are due, which after an undo wait to be told."""


Intent = Command | Ready | GoOn


def submit(
    campaign: Campaign,
    request_key: str,
    decide: Callable[[Fight], Intent | list[Intent]],
    dice: Dice | None = None,
) -> None:
    """Do what `decide` makes of the fight as it is under the lock, or raise `Refused`.

    A request key that is already known succeeds again and does nothing.
    """
    with changing(campaign) as campaign:
        fight = _current(campaign)
        if _already_done(fight, request_key):
            return
        try:
            decided = decide(fight)
        except Stale:
            if _planned_in_another_round(fight, request_key):
                return
            raise
        intents = decided if isinstance(decided, list) else [decided]
        ready = dict(fight.plans)
        for intent in intents:
            if isinstance(intent, Ready):
                _store_plan(fight, ready, intent, request_key)
            elif isinstance(intent, Declare | Reopen):
                # Or else the old plan would come back after an undo, to be committed unasked.
                _store_plan(fight, ready, Ready(intent.fighter, None), request_key)
        commands = [intent for intent in intents if not isinstance(intent, Ready | GoOn)]
        # Plans that are due already were put back by an undo, and wait for the GM's word.
        put_back = [] if GoOn() in intents else plans.due_now(fight.state, fight.plans)
        resting = {declare.fighter for declare in put_back}
        encounter, head = fight.encounter, fight.step
        step, news = _play(
            campaign, encounter, head, fight.state, ready, commands, request_key, dice, resting
        )
        if step and step.state.phase is not Phase.OVER:
            if step.state.round != fight.state.round:
                ready = plans_for(encounter, step.state.round)
            after = Fight(encounter, step, step.state, ready)
            transaction.on_commit(lambda: tables.played_on(campaign, after, news))


def start(encounter: Encounter) -> None:
    """Copy the line-up's sheets into a new fight, which every view then follows."""
    with changing(encounter.campaign) as campaign:
        if running_fight(campaign):
            if campaign.fight == encounter:
                return
            raise Refused(f"“{campaign.fight}” is still running. End it first.")
        if encounter.steps.exists():
            raise Refused(f"“{encounter}” has been fought. Copy it to fight it again.")
        mode = Mode(encounter.mode)
        join = Join(tuple(fighters_for(encounter.entrants.select_related("character"))))
        state = State(
            campaign.options, mode, mode, battlefield=Battlefield() if encounter.on_map else None
        )
        _play(campaign, encounter, None, state, {}, [join], new_secret())
        campaign.fight = encounter
        campaign.save(update_fields=["fight"])


def undo(
    campaign: Campaign,
    request_key: str,
    step_slug: str,
    through: int | None = None,
    *,
    keep_dice: bool = False,
) -> None:
    """Take back the latest step, which the GM's page names, or all from the one numbered `through`.

    It appends a copy of the step before them. With `keep_dice`, their rolls will come out the same.
    """
    with changing(campaign) as campaign:
        fight = _current(campaign)
        if _already_done(fight, request_key):
            return
        head, encounter = fight.step, fight.encounter
        if head.slug != step_slug:
            raise Stale("Something else happened first, so nothing was undone.")
        back = retreat(fight, through or head.origin)
        aftermath.take_back(campaign, head.written_back)
        earlier, state = back.to, back.to.state
        as_played = encounter.steps.get(number=head.origin).state
        if state.options == as_played.options:
            # These steps set no options, so any that were saved since the fight ended stay.
            state = replace(state, options=campaign.options)
        if through:
            state = replace(state, kept=back.rolls if keep_dice else ())
        elif fight.state.kept != as_played.kept:
            # Going back further must not lose the rolls that "Undo to here" has just kept.
            used = (roll for roll in state.kept if roll not in as_played.kept)
            state = replace(state, kept=(*used, *fight.state.kept))
        step = Step(origin=earlier.origin, parent=earlier.parent, summary=earlier.summary)
        _append(step, encounter, head, state, request_key, [])
        struck = encounter.log.filter(step__in=[undone.origin for undone in back.undone])
        struck.update(undone=True, revision=campaign.revision)
        _keep_options(campaign, state)


def _current(campaign: Campaign) -> Fight:
    """`campaign` is locked, and already one revision on from the last commit."""
    if (table := tables.at_hand(campaign.slug, campaign.revision - 1)) and table.fight:
        return table.fight
    if campaign.fight is None:
        raise Stale("No fight is running, so nothing changed.")
    return Fight.load(campaign.fight)


def _already_done(fight: Fight, request_key: str) -> bool:
    planned = any(request_key in plan.requests for plan in fight.plans.values())
    return planned or statements.is_known(fight.encounter.pk, request_key)


def _planned_in_another_round(fight: Fight, request_key: str) -> bool:
    """A form lasts one round, so such a retry is always stale, and only then worth a query."""
    rows = fight.encounter.plans.filter(plan_json__contains=request_key)
    return any(request_key in row.plan.requests for row in rows)


def _keep_options(campaign: Campaign, state: State) -> None:
    """A campaign's options are always those of its running fight."""
    if state.options != campaign.options:
        campaign.options = state.options
        campaign.save(update_fields=["options_json", "format"])


def _store_plan(
    fight: Fight, ready: dict[str, plans.Plan], change: Ready, request_key: str
) -> None:
    old = ready.get(change.fighter)
    if change.plan:
        plan = change.plan
    elif old and not old.withdrawn:
        plan = replace(old, withdrawn=True)
    else:
        return
    requests = (*(old.requests if old else ()), request_key)[-MOST_REQUESTS:]
    where = {"round": fight.state.round, "fighter": change.fighter}
    row = Plan(encounter=fight.encounter, **where)
    row.plan = ready[change.fighter] = replace(plan, requests=requests)
    if old:
        fight.encounter.plans.filter(**where).update(plan_json=row.plan_json, format=row.format)
    else:
        row.save()


def _play(
    campaign: Campaign,
    encounter: Encounter,
    head: Step | None,
    state: State,
    ready: dict[str, plans.Plan],
    commands: list[Command],
    request_key: str,
    dice: Dice | None = None,
    resting: Collection[str] = (),
) -> tuple[Step | None, list[LogEntry]]:
    """Apply the commands, and then each ready plan whose time has come, as one step.

    One step, so that an undo takes back something that somebody did, and never only a plan that
    would at once commit itself again.
    """
    played: list[Command] = []
    entries: list[Entry] = []
    rolled: tuple[Rolled, ...] = ()
    while commands := commands or _due(state, ready, resting):
        for command in commands:
            round_before = state.round
            state, told = apply(state, command, DICE if dice is None else dice)
            ready = ready if state.round == round_before else plans_for(encounter, state.round)
            entries, rolled = entries + told, rolled + state.rolled
        played, commands = played + commands, []
    if not played:
        return head, []
    state, number = replace(state, rolled=rolled), head.number + 1 if head else 1
    step = Step(origin=number, parent=head.number if head else None, summary=_summary(entries))
    if state.phase is Phase.OVER:
        step.written_back = aftermath.write_back(campaign, state)
    _append(step, encounter, head, state, request_key, played)
    _keep_options(campaign, state)
    rows = [LogEntry(encounter=encounter, step=number, revision=campaign.revision) for _ in entries]
    for row, entry in zip(rows, entries, strict=True):
        row.entry = entry
    return step, LogEntry.objects.bulk_create(rows)


def _due(state: State, ready: dict[str, plans.Plan], resting: Collection[str]) -> list[Command]:
    due = plans.due_now(state, ready)
    return [] if all(declare.fighter in resting for declare in due) else [*due]


def _append(
    step: Step,
    encounter: Encounter,
    head: Step | None,
    state: State,
    request_key: str,
    commands: Sequence[Command],
) -> None:
    # A prompt keeps its token for as long as it stays open, so six players can answer at once.
    held = head.tokens if head else {}
    step.tokens = {p.key: held.get(p.key) or new_slug() for p in prompts.open_prompts(state)}
    step.encounter, step.number = encounter, head.number + 1 if head else 1
    step.request_key, step.commands_json = request_key, saving.dump(commands).decode()
    step.state = state
    step.save()


def _summary(entries: list[Entry]) -> str:
    """What the GM is told that Undo would take back: the first thing of note."""
    lines = [words for e in entries if isinstance(words := e.lead.seen_by(GM), Words)]
    return min(lines, key=lambda words: words.role == "quiet").text if lines else "The last press"
