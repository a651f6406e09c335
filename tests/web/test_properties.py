"""What holds of pages, frames and undo, on seeded fights that bots play."""

import re
from collections import OrderedDict
from itertools import count, product
from random import Random
from unittest.mock import patch

import pytest
from django.contrib.auth.models import User
from msgspec.structs import replace

from encounters import keys, logbook, play, tables
from encounters.fights import Fight
from encounters.models import Campaign, Character
from rules import commands, prompts, turns
from rules.catalogue import ruleset_of
from rules.dice import RandomDice
from rules.engine import apply
from rules.plans import AskIf, Plan
from rules.pools import FreeRoll
from rules.state import Condition, Mode, State
from tests import bots
from tests.web.builders import by_link, signed_in
from tests.web.dom import parse

SEEDS = 1
UNDO = "undo"
LETTERS = "JQXZ6789"  # no word is spelt with these, so a random name can be told from one
# The longer first: a join code that starts with ten digits must not be taken for a slug.
RANDOM_NAME = re.compile(f"[{LETTERS}]{{16}}|[{LETTERS.lower()}]{{10}}")
FIGHTS = list(product(bots.BOTS, Mode, range(SEEDS)))
# For time, a property takes half of the fights. Each half has every mode and both rule sets.
HALVES = (FIGHTS[::2], FIGHTS[1::2])

pytestmark = pytest.mark.django_db


class CountedDice(RandomDice):
    def __init__(self, seed):
        super().__init__(Random(seed))
        self.thrown = []

    def throw(self, count):
        self.thrown.append(count)
        return super().throw(count)


class Table:
    """An empty fight, with a browser for the "GM", the "screen" and each player's fighter."""

    def __init__(self, opening, cast):
        name = f"gm-{User.objects.count()}"
        gm = signed_in(name)
        self.campaign = Campaign(owner=User.objects.get(username=name), name="Bots")
        self.campaign.options = opening.options
        self.campaign.save()
        gm.path = f"/gm/{self.campaign.slug}/"
        self.browsers = {"GM": gm, "screen": by_link(f"/s/{self.campaign.screen_secret}")}
        for fighter in (fighter for fighter in cast if not fighter.npc):
            seat = self.campaign.seats.create(name="A player")
            self.browsers[fighter.id] = by_link(f"/p/{seat.secret}")
            character = Character(campaign=self.campaign, slug=fighter.id, name=fighter.name)
            character.seat, character.sheet = seat, fighter.sheet
            character.save()
        self.encounter = self.campaign.encounters.create(name="A fight", mode=opening.mode)
        play.start(self.encounter)

    @property
    def fight(self):
        return Fight.load(self.encounter)

    def do(self, intent, seed=0):
        if intent == UNDO:
            play.undo(self.campaign, keys.new_secret(), self.fight.step.slug)
        else:
            play.submit(self.campaign, keys.new_secret(), lambda _: intent, CountedDice(seed))


def opening(rng, ruleset, mode):
    return State(bots.options(rng, ruleset), mode, mode), bots.cast(rng, ruleset)


def plan_for(state, fighter, rng, note=""):
    return play.Ready(fighter.id, Plan(bots.declaration(state, fighter, rng), note, AskIf.ME))


class Twins:
    """Two fights, tried out on the engine, and the script of each. `viewers` lack the secret."""

    def __init__(self, state, *casts):
        self.opening, self.cast = state, casts[0]
        self.states, self.scripts, self.seeds = [state, state], ([], []), count()
        self.viewers = {"screen", *(fighter.id for fighter in self.cast if not fighter.npc)}
        self.both(*(commands.Join(tuple(cast)) for cast in casts))

    def both(self, first, second=None, *, unless=lambda states, dice: False):
        """Play a command in each, unless that would give the secret away by right."""
        seed, pair = next(self.seeds), (first, second or first)
        dice = [CountedDice(seed), CountedDice(seed)]
        states = [apply(*each)[0] for each in zip(self.states, pair, dice, strict=True)]
        if unless(states, dice):
            return False
        self.states = states
        for script, command in zip(self.scripts, pair, strict=True):
            script.append((command, seed))
        return True

    def only_in(self, twin, intent, *, undone=False):
        seed = next(self.seeds)
        self.scripts[twin].append((intent, seed))
        if undone:
            self.scripts[twin].append((UNDO, seed))
        elif not isinstance(intent, play.Ready):
            self.states[twin], _ = apply(self.states[twin], intent, CountedDice(seed))


def a_sealed_declaration(rng, state, cast):
    """What the last visible fighter to declare in round 1 does, says and spends."""
    twins = Twins(state, cast[:-1], cast[:-1])
    while True:
        state = twins.states[0]
        command = bots.next_command(state, rng)
        late = len(turns.undeclared(state)) <= 2 or state.mode is not Mode.DECLARE_UP
        if isinstance(command, commands.Declare) and late and not turns.mid_turn(state):
            break
        twins.both(command)
    who = command.fighter
    other = commands.Declare(who, bots.declaration(state, state[who], rng), "A secret")
    twins.both(replace(command, and_act=False), other)
    twins.viewers -= set(twins.states[0][who].declared.audience.fighters)

    def comes_into_play(states, dice):
        return any(s[who].declared.revealed or s.paused or s.cards for s in states)

    while twins.both(bots.next_command(twins.states[0], rng), unless=comes_into_play):
        pass
    return twins


def what_a_plan_says(rng, state, cast):
    """The GM knows only that there is one."""
    return a_ready_plan(rng, state, cast, shown_as_ready=True)


def a_ready_plan(rng, state, cast, shown_as_ready=False):
    """That a player has one at all, except where all declare at once and are shown as ready."""
    twins, who = Twins(state, cast, cast), cast[0].id
    twins.viewers -= {who}
    twins.both(commands.SetFooting(who, cast[0].side, surprised=False))
    # Last to declare, so that there is time for a plan.
    twins.both(commands.SetInitiative(who, 0 if state.mode is Mode.DECLARE_AND_RESOLVE else 50))
    shown_as_ready |= state.mode is Mode.ALL_AT_ONCE
    if shown_as_ready:
        twins.viewers.add("GM")
    for _ in range(200):
        state = twins.states[0]
        if sum(isinstance(intent, play.Ready) for intent, _ in twins.scripts[1]) >= 4:
            break
        command = bots.next_command(state, rng)
        may_plan = who in (f.id for f in turns.undeclared(state))
        if may_plan and [f.id for f in turns.due_to_declare(state)] != [who]:
            planners = (0, 1) if shown_as_ready else (1,)
            for twin in planners:
                twins.only_in(twin, plan_for(state, state[who], rng, f"Plan {twin}"))
            for twin in planners:
                twins.only_in(twin, play.Ready(who, None))
        twins.both(command)
    return twins


def an_npcs_traits(rng, state, cast):
    """Its whole sheet, for a round with the same initiative totals."""
    bot, cast = bots.BOTS[state.options.ruleset], [replace(f, asks=False) for f in cast[:-1]]
    twins = Twins(state, cast, [replace(f, sheet=bot.sheet(rng)) if f.npc else f for f in cast])
    for place, fighter in enumerate(cast):
        twins.both(commands.SetInitiative(fighter.id, 30 - place))

    def changes_a_roll(states, dice):
        return bool(dice[0].thrown or dice[1].thrown)

    for _ in range(12):
        state = twins.states[0]
        command = bots.next_command(state, rng)
        if isinstance(command, commands.Declare) and state[command.fighter].npc:
            meter = twins.states[1][command.fighter].sheet.meters()[0]
            twins.only_in(1, commands.SetPoints(command.fighter, {meter.name: 0}))
            command = replace(command, declaration=ruleset_of(state).no_action())
        if state.round > 1 or not twins.both(command, unless=changes_a_roll):
            break
    return twins


def a_hidden_npc(rng, state, cast):
    """That it exists, its turn, the GM's rulings on it, and undoing them."""
    twins, lurker = Twins(state, cast[:-1], cast), cast[-1].id
    for _ in range(12):
        twins.both(bots.next_command(twins.states[0], rng))
        state = twins.states[1]
        if lurker in (fighter.id for fighter in turns.undeclared(state)) and rng.random() < 0.5:
            twins.only_in(1, commands.Declare(lurker, ruleset_of(state).no_action(), "Waits"))
        elif rng.random() < 0.6:
            rulings = (bots.ruling(state, rng) for _ in count())
            on_it = (r for r in rulings if getattr(r, "fighter", "") == lurker)
            ruling = next(r for r in on_it if getattr(r, "hidden", True))
            twins.only_in(1, ruling, undone=isinstance(ruling, commands.Remove))
    return twins


def a_gm_only_condition(rng, state, cast):
    """On players and NPCs, as it comes, runs out or is cleared, until it changes a roll."""
    twins = Twins(state, cast[:-1], cast[:-1])
    for fighter in twins.cast:
        secret = Condition("Cursed", -2, rounds=rng.randint(0, 1), secret=True)
        twins.only_in(1, commands.AddCondition(fighter.id, secret))

    def changes_a_roll(states, dice):
        return states[0].round > 0 and (states[0].cards != states[1].cards or states[0].paused)

    for _ in range(12):
        if not twins.both(bots.next_command(twins.states[0], rng), unless=changes_a_roll):
            break
    for fighter in (fighter for fighter in twins.states[1].order if fighter.conditions):
        twins.only_in(1, commands.ClearCondition(fighter.id, fighter.conditions[0].name))
    return twins


def a_secret_roll(rng, state, cast):
    """The GM's own, and one made for a fighter behind their back."""
    twins = Twins(state, cast, cast)
    for _ in range(8):
        twins.both(bots.next_command(twins.states[0], rng))
        roller = rng.choice(["", *(fighter.id for fighter in cast)])
        twins.only_in(1, commands.RollFreely(FreeRoll("Ambush", dice=4), roller, secret=True))
    return twins


def all_that_is_sent(twins, script):
    """By viewer: each frame, a fresh page and the exported log, with random names numbered."""
    table = Table(twins.opening, twins.cast)
    feeds = {viewer: table.browsers[viewer].listening() for viewer in twins.viewers}
    sent = {viewer: [] for viewer in feeds}
    for intent, seed in script:
        table.do(intent, seed)
        for viewer, feed in feeds.items():
            sent[viewer] += feed.frames()
    for viewer in sent:
        browser = table.browsers[viewer]
        sent[viewer].append(browser.fetch().text)
        if viewer != "screen":
            sent[viewer].append(browser.fetch(f"fights/{table.encounter.slug}/log.md").text)
    return {viewer: numbered(texts) for viewer, texts in sent.items()}


def numbered(texts):
    seen = {}
    return [RANDOM_NAME.sub(lambda m: seen.setdefault(m[0], f"#{len(seen)}"), t) for t in texts]


SECRETS = [a_sealed_declaration, a_ready_plan, what_a_plan_says, an_npcs_traits, a_hidden_npc]
SECRETS += [a_gm_only_condition, a_secret_roll]
PAIRINGS = [(*fight, secret) for n, secret in enumerate(SECRETS) for fight in HALVES[n % 2]]


@pytest.mark.parametrize(("ruleset", "mode", "seed", "secret"), PAIRINGS)
def test_changing_only_a_secret_changes_nothing_that_others_are_sent(
    ruleset, mode, seed, secret, monkeypatch
):
    monkeypatch.setattr(keys, "CODE_LETTERS", LETTERS)
    monkeypatch.setattr(keys, "CODE_LENGTH", 16)
    rng = Random(f"{ruleset} {mode} {seed} {secret.__name__}")
    twins = secret(rng, *opening(rng, ruleset, mode))
    assert twins.scripts[0] != twins.scripts[1]
    first, second = (all_that_is_sent(twins, script) for script in twins.scripts)
    for viewer in sorted(twins.viewers):
        for one, other in zip(first[viewer], second[viewer], strict=True):
            assert one.splitlines() == other.splitlines(), viewer


def unfolded(browser, page):
    """A page's outline, with all of its older log lines fetched."""
    log = page.find(id="log")
    while older := log.buttons("Older lines"):
        log.children.remove(older[0].parent)
        log.children += parse(browser.fetch(older[0]["hx-get"])).children
    return list(page.outline())


def read_afresh(browser):
    """Its page, from the database alone, without disturbing what the process has kept."""
    with patch.object(tables, "_tables", OrderedDict()):
        return unfolded(browser, browser.page())


@pytest.mark.django_db(transaction=True)  # a commit hands the fight straight to the sockets
@pytest.mark.parametrize(("ruleset", "mode", "seed"), HALVES[0])
def test_what_a_socket_is_sent_adds_up_to_a_fresh_page(ruleset, mode, seed, monkeypatch):
    monkeypatch.setattr(logbook, "PAGE", 20)
    rng = Random(f"{ruleset} {mode} {seed}")
    state, cast = opening(rng, ruleset, mode)
    table = Table(state, cast)
    browsers = [table.browsers[viewer] for viewer in ("GM", cast[0].id, "screen")]
    watching = [(browser, browser.page(), browser.feed()) for browser in browsers]
    table.do(commands.Join(tuple(cast)))
    intents = [*rng.choices(["play", "rule", "plan", UNDO], [10, 2, 2, 3], k=24), "end", UNDO]
    for number, kind in enumerate(intents, 1):
        fight = table.fight
        state = fight.state
        early = [f for f in turns.undeclared(state) if prompts.keeps_as_plan(state, f.id)]
        if kind == UNDO and fight.step.parent not in (None, 1):
            table.do(UNDO)
        elif kind == "plan" and early:
            table.do(plan_for(state, rng.choice(early), rng), number)
        elif kind == "end":
            table.do(commands.End())
        else:
            table.do((bots.ruling if kind == "rule" else bots.next_command)(state, rng), number)
        checking = number % 8 == 0 or number == len(intents)
        for browser, page, feed in watching:
            if checking or rng.random() < 0.6:
                for frame in feed.frames():
                    page.apply(frame)
            if checking:
                assert unfolded(browser, page) == read_afresh(browser)


@pytest.mark.parametrize(("ruleset", "mode", "seed"), HALVES[1])
def test_a_command_and_then_undo_gives_back_the_state(ruleset, mode, seed):
    rng = Random(f"{ruleset} {mode} {seed}")
    state, cast = opening(rng, ruleset, mode)
    table, history = Table(state, cast), []

    def everything():
        campaign = Campaign.objects.get(pk=table.campaign.pk)
        lines = list(table.encounter.log.filter(undone=False).values_list("pk"))
        sheets = [character.sheet for character in campaign.characters.all()]
        return table.fight.state, campaign.options, sheets, lines

    for number in range(15):
        choose = bots.ruling if rng.random() < 0.3 else bots.next_command
        bookends = {0: commands.Join(tuple(cast)), 14: commands.End()}
        command = bookends.get(number) or choose(table.fight.state, rng)
        history.append(everything())
        table.do(command, number)
        if rng.random() < 0.5:
            table.do(UNDO)
            assert everything() == history[-1]
            table.do(command, number)
    for before in reversed(history):
        table.do(UNDO)
        assert everything() == before
