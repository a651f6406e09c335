"""The working copy of a fight while one command plays out, and the loop that runs tasks."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rules import telling
from rules.dice import Dice
from rules.log import Entry, Part
from rules.ruleset import Ruleset
from rules.state import Card, Fighter, Paused, State
from rules.supplied import Task


class Referee:
    def __init__(self, state: State, ruleset: Ruleset, dice: Dice) -> None:
        self.state = state
        self.ruleset = ruleset
        self.dice = dice
        self.log: list[Entry] = []
        self._stack: list[Task] = []

    def __getitem__(self, fighter_id: str) -> Fighter:
        return self.state[fighter_id]

    def change(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)

    def update(self, fighter_id: str, **changes: object) -> Fighter:
        """Change one fighter. Any `Fighter` read before this is out of date."""
        updated = replace(self[fighter_id], **changes)
        fighters = (updated if f.id == fighter_id else f for f in self.state.fighters)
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
        if choice:
            paused.task.answer(self, choice, values or {})
        else:
            paused.task.run(self)
        self._run()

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
                task.run(self)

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

    def clear_cards(self) -> None:
        self.change(cards=tuple(card for card in self.state.cards if card.open))

    def _card_of(self, actor: str) -> Card:
        return next(card for card in self.state.cards if card.open and card.actor == actor)

    def _swap(self, old: Card, new: Card) -> None:
        self.change(cards=tuple(new if card is old else card for card in self.state.cards))
