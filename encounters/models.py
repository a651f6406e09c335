"""What is stored. Data that the rules define is kept as JSON, beside its format version."""

import zlib
from functools import lru_cache

from django.conf import settings
from django.db import models

from encounters.keys import new_code, new_secret, new_slug
from rules import log, plans, saving
from rules.state import Mode, Options, Side, State
from rules.supplied import Sheet

LONGEST_NAME = 60


class Versioned(models.Model):
    format = models.PositiveSmallIntegerField()

    class Meta:
        abstract = True

    def pack(self, data: object) -> str:
        self.format = saving.FORMAT
        return saving.dump(data).decode()


class Campaign(Versioned):
    slug = models.SlugField(unique=True, default=new_slug)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="campaigns")
    name = models.CharField(max_length=LONGEST_NAME)
    options_json = models.TextField()
    demo = models.CharField(max_length=16, blank=True)  # the rule set whose demo it is, if any
    join_code = models.CharField(max_length=16, unique=True, default=new_code)
    joining_open = models.BooleanField(default=True)
    screen_secret = models.CharField(max_length=64, unique=True, default=new_secret)
    # The fight that seats and the screen follow: the one running, or else the last.
    fight = models.ForeignKey("Encounter", models.SET_NULL, null=True, related_name="+")
    # Rises with every change that any view could show. It never reaches a browser.
    revision = models.PositiveBigIntegerField(default=0)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def options(self) -> Options:
        return saving.load(self.options_json, Options, self.format)

    @options.setter
    def options(self, options: Options) -> None:
        self.options_json = self.pack(options)


class Seat(models.Model):
    """A player's place at a campaign. Its secret is both its personal link and its cookie."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    slug = models.SlugField(unique=True, default=new_slug)
    name = models.CharField(max_length=LONGEST_NAME)
    secret = models.CharField(max_length=64, unique=True, default=new_secret)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Claim(models.Model):
    """Somebody with the join code who says of a seat "That's me", and waits for the GM."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="claims")
    slug = models.SlugField(unique=True, default=new_slug)
    secret = models.CharField(max_length=64, default=new_secret)
    approved = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        """What the claimant reads out, so that the GM approves the right one."""
        return self.slug[:4].upper()


class Character(Versioned):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    slug = models.SlugField(default=new_slug)  # also its fighter's id, in every fight
    name = models.CharField(max_length=LONGEST_NAME)
    npc = models.BooleanField(default=False)
    quick = models.BooleanField(default=False)  # made from a few pools, and never asked
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="characters")
    sheet_json = models.TextField()

    class Meta:
        ordering = ["npc", "pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "slug"], name="character_slug")]

    def __str__(self) -> str:
        return self.name

    @property
    def sheet(self) -> Sheet:
        return saving.load_sheet(self.sheet_json, self.format)

    @sheet.setter
    def sheet(self, sheet: Sheet) -> None:
        self.sheet_json = self.pack(sheet)


class Encounter(models.Model):
    """A fight: prepared while it has no steps, then running, then over."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    slug = models.SlugField(unique=True, default=new_slug)
    name = models.CharField(max_length=LONGEST_NAME)
    mode = models.CharField(max_length=16, default=Mode.DECLARE_UP.value)
    on_map = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Picture(models.Model):
    """A battlefield's background. Steps name it by its slug, so it is kept for undo."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    slug = models.SlugField(default=new_slug)
    content_type = models.CharField(max_length=16)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.slug


class Entrant(models.Model):
    """A line of an encounter's line-up. Sheets are copied in only when the fight starts."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="entrants")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    count = models.PositiveSmallIntegerField(default=1)
    side = models.CharField(max_length=16, default=Side.PARTY.value)
    hidden = models.BooleanField(default=False)
    surprised = models.BooleanField(default=False)
    grouped = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.count} × {self.character}"


class Step(Versioned):
    """The whole fight after one command. Steps are only ever appended.

    An undo appends a copy of an earlier step, and `origin` is then that step's number rather
    than its own. `parent` is the step that the next undo goes back to.
    """

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    origin = models.PositiveIntegerField()
    parent = models.PositiveIntegerField(null=True)
    slug = models.SlugField(default=new_slug, db_index=False)  # how Undo names it
    request_key = models.CharField(max_length=64)
    commands_json = models.TextField()
    summary = models.TextField()
    snapshot = models.BinaryField()
    tokens = models.JSONField(default=dict)  # by the key of each open prompt
    written_back = models.JSONField(default=dict)  # by character: the sheet before and after

    _made: State | None = None  # for a step that this process has just made

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["encounter", "number"], name="one_history"),
            models.UniqueConstraint(fields=["encounter", "request_key"], name="once_a_request"),
        ]

    def __str__(self) -> str:
        return self.summary

    @property
    def state(self) -> State:
        return self._made or _unpack_state(bytes(self.snapshot), self.format)

    @state.setter
    def state(self, state: State) -> None:
        self._made, self.snapshot = state, zlib.compress(self.pack(state).encode())


@lru_cache(maxsize=256)
def _unpack_state(snapshot: bytes, version: int) -> State:
    return saving.load(zlib.decompress(snapshot), State, version)


class Plan(Versioned):
    """A ready plan. It is no step, so undo never touches it."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="plans")
    round = models.PositiveIntegerField()
    fighter = models.SlugField(db_index=False)
    plan_json = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["encounter", "round", "fighter"], name="one_plan")
        ]

    def __str__(self) -> str:
        return f"A plan for round {self.round}"

    @property
    def plan(self) -> plans.Plan:
        return saving.load(self.plan_json, plans.Plan, self.format)

    @plan.setter
    def plan(self, plan: plans.Plan) -> None:
        self.plan_json = self.pack(plan)


class LogEntry(Versioned):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="log")
    step = models.PositiveIntegerField()  # the number of the step that wrote it
    slug = models.SlugField(default=new_slug, db_index=False)
    entry_json = models.TextField()
    undone = models.BooleanField(default=False)
    revision = models.PositiveBigIntegerField()  # the campaign's, when it was written or undone

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["encounter", "revision"])]

    def __str__(self) -> str:
        return self.slug

    @property
    def entry(self) -> log.Entry:
        return _unpack_entry(self.entry_json, self.format)

    @entry.setter
    def entry(self, entry: log.Entry) -> None:
        self.entry_json = self.pack(entry)


@lru_cache(maxsize=4096)
def _unpack_entry(stored: str, version: int) -> log.Entry:
    return saving.load(stored, log.Entry, version)


class EntryLink(models.Model):
    """A printed link. It signs in the demo's GM or, with no user, makes the first GM."""

    secret = models.CharField(max_length=64, unique=True, default=new_secret)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True)

    def __str__(self) -> str:
        return f"The link for {self.user or 'the first GM'}"


class Invitation(models.Model):
    """A link from a GM that makes one more GM."""

    secret = models.CharField(max_length=64, unique=True, default=new_secret)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"An invitation from {self.host}"
