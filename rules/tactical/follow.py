"""Follow: moving along with somebody, and the Feint and the Shove that shake a follower off."""

from msgspec.structs import replace

from rules import battlefield, conditions, telling
from rules.conditions import UNLABELLED
from rules.geometry import Goal, Point, in_yards
from rules.log import Part
from rules.referee import Referee
from rules.state import Fighter, Phase, State
from rules.tactical import acting, pools
from rules.tactical.actions import Do, Step
from rules.tactical.budget import INSTANT, Cost
from rules.tactical.deed import Deed, choices, opponents
from rules.tactical.ledger import (
    Follow,
    Position,
    grappler,
    ledger_of,
    note,
    pose,
    posed,
    sheet_of,
    stance_of,
)


def following(fighter: Fighter) -> Follow | None:
    """The Follow that holds in this round."""
    follow = stance_of(fighter).follow
    return follow if follow and follow.paid and fighter.alert else None


def followers(state: State, target: Fighter) -> list[tuple[Fighter, Follow]]:
    found = ((f, following(f)) for f in state.order) if target.visible else ()
    return [(f, follow) for f, follow in found if follow and follow.target == target.id]


def known_followers(state: State, target: Fighter) -> list[Fighter]:
    """Those whom the target has seen following, or has read that they will."""
    return [
        other
        for other, follow in followers(state, target)
        if other.visible
        if follow.seen or _has_read(target, other)
    ]


def _has_read(reader: Fighter, declarer: Fighter) -> bool:
    declared = declarer.declared
    return declared is not None and (declared.revealed or reader.id in declared.audience.fighters)


def gap_of(state: State, follower: Fighter, follow: Follow) -> float:
    yards = battlefield.distance(state, follower, state[follow.target])
    if yards is None:
        return follow.gap
    return 0 if yards <= battlefield.REACH else yards - battlefield.ARMS_LENGTH


def to_spare(state: State, follower: Fighter, follow: Follow) -> float:
    """The yards that the follower can still go this round."""
    return max(pools.stride(state, follower) * follow.movements - follow.gone, 0)


def shielded(state: State, target: Fighter) -> bool:
    return any(
        follow.position is Position.SHIELDING and not gap_of(state, follower, follow)
        for follower, follow in followers(state, target)
        if not follower.hidden
    )


def blocker(
    state: State, target: Fighter, goal: Goal, end: Point | None, yards: float
) -> Fighter | None:
    """An enemy in front who can keep up with this Move, and whom it would have to pass."""
    for follower, follow in followers(state, target):
        if follow.position is not Position.IN_FRONT or follower.side == target.side:
            continue
        if follower.hidden or goal.fighter == follower.id:
            continue
        if to_spare(state, follower, follow) < gap_of(state, follower, follow) + yards:
            continue
        if end and target.at and follower.at and not _passes(target.at, end, follower.at):
            continue
        return follower
    return None


def _passes(start: Point, end: Point, there: Point) -> bool:
    """Whether a move heads that way at all, and would go beyond arm's length of it."""
    ahead = (end.x - start.x) * (there.x - start.x) + (end.y - start.y) * (there.y - start.y)
    return ahead > 0 and start.distance(end) > start.distance(there) - battlefield.ARMS_LENGTH


def draw_along(referee: Referee, before: State, target_id: str, yards: float) -> list[Part]:
    """Move the target's followers after its Move, and say how each did. `before` is before it."""
    news = []
    for follower, follow in followers(before, before[target_id]):
        target = referee[target_id]
        needed, can = gap_of(before, follower, follow) + yards, to_spare(before, follower, follow)
        short, gone = round(max(needed - can, 0), 1), min(needed, can)
        follow = replace(follow, gap=short, gone=follow.gone + gone, seen=True)
        pose(referee, follower.id, follow=follow)
        if gone:
            pose(referee, follower.id, aim=0, aiming_at="")
        start, here, there = before[target_id].at, follower.at, target.at
        if referee.state.battlefield and start and here and there:
            behind = here.distance(there) - battlefield.ARMS_LENGTH - short
            lagging = here.towards(there, max(min(gone, behind), 0))
            referee.update(
                follower.id, at=lagging if short else _station(follow, start, there, here)
            )
        outcome = f"falls {in_yards(short)} short of" if short else "keeps up with"
        place = "" if short else f", {follow.position}"
        said = f"{follower.name} {outcome} {target.name}{place}."
        news.append(telling.about(follower, said, "aside"))
    return news


def take_position(referee: Referee, follower: Fighter, follow: Follow, position: Position) -> None:
    """With distance to spare, a follower may go round to another side of the target."""
    pose(referee, follower.id, follow=replace(follow, position=position))
    here, there = follower.at, referee[follow.target].at
    goes_round = Position.SHIELDING not in (position, follow.position)
    if referee.state.battlefield and here and there and goes_round:
        referee.update(follower.id, at=there.towards(here, -battlefield.ARMS_LENGTH))


def start_openly(referee: Referee, follower: Fighter) -> None:
    """For a Follow that has just been paid for outside any declaration."""
    follow = stance_of(follower).follow
    referee.put(posed(follower, follow=follow and replace(follow, seen=True)))


def shake_off(referee: Referee, target: Fighter) -> None:
    for follower, _ in followers(referee.state, target):
        pose(referee, follower.id, follow=None)
        referee.tell(
            telling.about(follower, f"{follower.name} can no longer follow {target.name}.")
        )


def _station(follow: Follow, start: Point, end: Point, follower: Point) -> Point:
    """Where one who keeps up ends: ahead or behind on the line of the move, or to one side."""
    if start == end:
        return end.towards(follower, min(end.distance(follower), battlefield.ARMS_LENGTH))
    beside = Point(end.x - (end.y - start.y), end.y + (end.x - start.x))
    if follow.position is Position.SHIELDING:
        return end.towards(beside, battlefield.ARMS_LENGTH)
    back = battlefield.ARMS_LENGTH * (1 if follow.position is Position.BEHIND else -1)
    return end.towards(start, back)


def _closed(state: State, fighter: Fighter, step: Step) -> str:
    if following(fighter):
        return "Movements are already given to a Follow this round."
    if state.phase is Phase.RESOLVE and state[step.target].next_pass:
        return f"{state[step.target].name}’s turn has passed, so it is too late to follow."
    return "Nobody moves in a grapple." if grappler(state, fighter) else ""


def _set(state: State, fighter: Fighter, step: Step) -> Fighter:
    earlier = stance_of(fighter).follow
    gap = earlier.gap if earlier and earlier.target == step.target else 0
    follow = Follow(step.target, Position(step.how), step.times, step.yards or gap, paid=True)
    return posed(fighter, follow=follow)


def _says(state: State, fighter: Fighter, step: Step) -> str:
    return f"follows {state[step.target].name} ({step.how}, {Cost(movements=step.times).said})"


def _slow(referee: Referee, fighter: Fighter, yards: int) -> str:
    note(referee, fighter.id, speed_change=ledger_of(referee[fighter.id]).speed_change - yards)
    return f"{fighter.name}’s Speed is {yards} lower this round"


def _feint(referee: Referee, actor: Fighter, step: Step) -> None:
    follower = referee[step.target]
    predicate = f"feints to lose {follower.name}"
    acting.begin(referee, actor, predicate)
    pool = FEINT.pool(actor, step).plus(UNLABELLED, -sheet_of(follower).rating("composure"))
    result = acting.roll_step(referee, actor, step, "Feint", pool)
    outcome = _slow(referee, follower, result.successes) if result.successes else result.said
    acting.finish(referee, actor, predicate, outcome)


def _shove(referee: Referee, actor: Fighter, step: Step) -> None:
    follower = referee[step.target]
    predicate = f"shoves {follower.name}"
    acting.begin(referee, actor, predicate)
    push = acting.roll_step(referee, actor, step, "Shove", SHOVE.pool(actor, step))
    footing = pools.trait_pool(sheet_of(follower), ("dexterity", "athletics"))
    footing = conditions.modified(footing, follower, "dice")
    hold, report = acting.throw(referee, follower, f"{follower.name} resists", footing)
    referee.show(actor.id, acting.shown(follower, report))
    margin = push.successes - hold.successes
    outcome = _slow(referee, follower if margin > 0 else actor, abs(margin)) if margin else "a tie"
    acting.finish(referee, actor, predicate, outcome)


FOLLOW = Deed(
    Do.FOLLOW,
    "Follow",
    lambda state, fighter, step: Cost(movements=step.times),
    _says,
    _closed,
    choices(*Position),
    targets=opponents,
    fields=("times", "yards"),
    change=_set,
    at_once=True,
)
FEINT = Deed(
    Do.FEINT,
    "Feint",
    INSTANT,
    "feints to lose {target}",
    targets=known_followers,
    no_ways="Nobody is seen to be following.",
    traits=("manipulation", "subterfuge"),
    play=_feint,
)
SHOVE = Deed(
    Do.SHOVE,
    "Shove",
    INSTANT,
    "shoves {target}",
    targets=known_followers,
    no_ways="Nobody is seen to be following.",
    traits=("strength", "brawl"),
    play=_shove,
)
