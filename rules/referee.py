"""The working copy of a fight while one command plays out, and the loop that runs tasks."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rules import telling
from rules.dice import Dice
from rules.log import Entry, Part
from rules.real_dice import AwaitDice, throws_real_dice
from rules.ruleset import Ruleset
from rules.state import Card, Fighter, Paused, State
from rules.supplied import Task
from rules.throws import Call, NeedsRealDice, Outcome, Rolled, Throw


class Referee:
    def __init__(self, state: State, ruleset: Ruleset, dice: Dice) -> None:
        self.state = state
        self.ruleset = ruleset
        self.dice = dice
        self.log: list[Entry] = []
        self._stack: list[Task] = []
        self._given: list[Rolled] | None = None
        self._throws: list[tuple[tuple[int, str, str], Throw]] = []

    def __getitem__(self, fighter_id: str) -> Fighter:
        return self.state[fighter_id]

    def change(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)

    def update(self, fighter_id: str, **changes: object) -> Fighter:
        """Change one fighter. Any `Fighter` read before this is out of date."""
        return self.put(replace(self[fighter_id], **changes))

    def put(self, updated: Fighter) -> Fighter:
        fighters = (updated if f.id == updated.id else f for f in self.state.fighters)
        self.change(fighters=tuple(fighters))
        return updated

    def play(self, tasks: Iterable[Task]) -> None:
        """Run these in order, until they are done or one asks a question."""
        self._stack = list(tasks)[::-1]
        self._run()

    def push(self, *tasks: Task) -> None:
        """From inside a task: run these next, in order, before whatever was waiting."""
        self._stack.extend(reversed(tasks))

    def resume(
        self, paused: Paused, choice: str = "", values: Mapping[str, str] | None = None
    ) -> None:
        """Go on from a paused task: with its answer, or without if its question has lapsed."""
        self.change(paused=tuple(p for p in self.state.paused if p.serial != paused.serial))
        self._stack = list(paused.stack)
        self.perform(paused.task, choice, values)
        self._run()

    def perform(
        self,
        task: Task,
        choice: str = "",
        values: Mapping[str, str] | None = None,
        earlier: Iterable[Rolled] = (),
    ) -> None:
        """Run or answer one task. If it comes to a roll of real dice, take it all back and ask.

        `earlier` are the rolls that it made the last time that it was tried.
        """
        self.remember_throws()
        state, told, stack = self.state, len(self.log), list(self._stack)
        self._given = list(earlier)
        try:
            if choice:
                task.answer(self, choice, values or {})
            else:
                task.run(self)
        except NeedsRealDice as need:
            made = tuple(Rolled(*name, throw.outcome()) for name, throw in self._throws)
            self.state, self.log[told:], self._throws = state, [], []
            waiting = AwaitDice(task.actor, task, need.call, made, choice, dict(values or {}))
            self._stack = [*stack, waiting]
        self._given = None
        self.remember_throws()

    def throw(self, roller: Fighter | None, label: str, dice: int, terms: str) -> Throw:
        """The dice for one roll. Only a task's rolls can be real ones: nothing else can pause."""
        name = (self.state.round, roller.id if roller else "", label)
        real = roller is not None and throws_real_dice(self.state, roller)
        kept = next((roll for roll in self.state.kept if roll.name == name), None)
        given = next((roll for roll in self._given or () if roll.name[1:] == name[1:]), None)
        if given and self._given:
            self._given.remove(given)
        if kept:
            self.change(kept=tuple(other for other in self.state.kept if other is not kept))
            throw = Throw(self.dice, kept.outcome, kept=True)
        elif given:
            # A ruling may have changed the pool since the player was told it.
            throw = Throw(self.dice, given.outcome, exact=0 < dice == given.asked_for)
        elif self._given is None or dice <= 0 or not real:
            throw = Throw(self.dice, Outcome())
        else:
            raise NeedsRealDice(Call(name[1], label, dice, terms))
        self._throws.append((name, throw))
        return throw

    def remember_throws(self) -> None:
        if self._throws:
            rolled = (Rolled(*name, throw.outcome()) for name, throw in self._throws)
            self.change(rolled=(*self.state.rolled, *rolled))
            self._throws = []

    def _run(self) -> None:
        while self._stack:
            task = self._stack.pop()
            if task.question(self.state):
                # The stack goes with the question, so that a hidden fighter's can stay open
                # while everybody else plays on.
                paused = Paused(self.state.serial + 1, task, tuple(self._stack))
                self.change(paused=(*self.state.paused, paused), serial=paused.serial)
                self._stack = []
            else:
                self.perform(task)

    def tell(self, lead: Part, *details: Part) -> None:
        self.log.append(Entry(lead, details))

    def health(self, fighter_id: str) -> Part:
        shows_tracks = self.ruleset.shows_tracks(self.state)
        return telling.health(self.state, self[fighter_id], shows_tracks=shows_tracks)

    def open_card(self, actor: str, headline: Part, *parts: Part) -> None:
        self.change(cards=(*self.state.cards, Card(actor, Entry(headline, parts))))

    def show(self, actor: str, *parts: Part) -> None:
        """Add to the actor's open card."""
        card = self._card_of(actor)
        self._swap(card, Card(actor, Entry(card.entry.lead, (*card.entry.details, *parts))))

    def close_card(self, actor: str, line: Part | None = None) -> None:
        """Finish the actor's open card, and log it under that line."""
        card = self._card_of(actor)
        self._swap(card, replace(card, open=False))
        if line:
            self.tell(line, *card.entry.details)

    def announce(self, actor: str, line: Part, *details: Part) -> None:
        """Log something that is no part of a turn, and show it beside whatever else is on show."""
        self.tell(line, *details)
        # A secret one is only logged: pushing an older card off the stage would be noticed.
        if line.audience.everybody:
            cards = [card for card in self.state.cards if not card.aside]
            self.change(cards=(*cards, Card(actor, Entry(line, details), open=False, aside=True)))

    def clear_cards(self) -> None:
        self.change(cards=tuple(card for card in self.state.cards if card.open))

    def _card_of(self, actor: str) -> Card:
        return next(card for card in self.state.cards if card.open and card.actor == actor)

    def _swap(self, old: Card, new: Card) -> None:
        self.change(cards=tuple(new if card is old else card for card in self.state.cards))
