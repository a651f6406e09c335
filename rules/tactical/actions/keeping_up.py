"""Where a follower goes, what that costs them, and when one in front stops a Move."""

import math

from rules.engine import battlefield, free_places, messages
from rules.engine.referee import Referee
from rules.model.base import Data, replace
from rules.model.geometry import ARMS_LENGTH, REACH, Goal, Point, in_yards
from rules.model.log import Part
from rules.model.state import Fighter, State
from rules.tactical import pools
from rules.tactical.ledger import (
    Follow,
    Position,
    fighters_of,
    stance_of,
    update_stance,
    with_stance,
)

STILL_IN_FRONT = (45, -45, 60, -60, 75, -75)  # degrees, where somebody stands straight ahead


class Block(Data, frozen=True, gc=True):
    """A follower in front stops a Move after this many yards."""

    by: Fighter
    yards: float


def following(fighter: Fighter) -> Follow | None:
    """The Follow that holds in this round."""
    follow = stance_of(fighter).follow
    return follow if follow and follow.paid and fighter.alert else None


def followers(state: State, target: Fighter) -> list[tuple[Fighter, Follow]]:
    if not ([f for f in fighters_of(state) if f.ledger.stance.follow] and target.visible):
        return []
    found = ((f, following(f)) for f in state.order)
    return [(f, follow) for f, follow in found if follow and follow.target == target.id]


def gap_of(state: State, follower: Fighter, follow: Follow) -> float:
    """The yards to arm's length of the target, or 0 for a follower who is within reach."""
    yards = battlefield.distance(state, follower, state[follow.target])
    if yards is None:
        return follow.gap
    return 0 if yards <= REACH else round(yards - ARMS_LENGTH, 1)


def to_spare(state: State, follower: Fighter, follow: Follow) -> float:
    """The yards that the follower can still go this round."""
    return max(round(pools.stride(state, follower) * follow.movements - follow.gone, 1), 0)


def lags(state: State, follower: Fighter) -> bool:
    follow = following(follower)
    return bool(follow and state[follow.target].visible and gap_of(state, follower, follow))


def closed_up(state: State, follower: Fighter) -> Fighter:
    """The follower after closing as much of any gap as their yards allow."""
    follow = following(follower)
    return _advanced(state, follower, follow) if follow and lags(state, follower) else follower


def shields(state: State, target: Fighter) -> list[Fighter]:
    """A hidden follower shields nobody, since the lost dice would give them away."""
    found = followers(state, target)
    return [f for f, follow in found if follow.position is Position.SHIELDING and f.visible]


def shielded(state: State, target: Fighter) -> bool:
    """Whether a shot would find a shield in place, once the shields have closed up."""
    return any(not lags(state, closed_up(state, shield)) for shield in shields(state, target))


def block(
    state: State, target: Fighter, goal: Goal, end: Point | None, yards: float
) -> Block | None:
    """The nearest enemy in front whom this Move would pass, and who can keep ahead of it."""
    blocks = []
    for follower, follow in followers(state, target):
        in_the_way = follow.position is Position.IN_FRONT and follower.side != target.side
        if not in_the_way or follower.hidden or goal.fighter == follower.id or not yards:
            continue
        spare = to_spare(state, follower, follow)
        if end and target.at and follower.at:
            stop = _stop(target.at, end, follower.at, follow, spare)
        else:
            stop = 0 if follow.gap + yards <= spare else None
        if stop is not None:
            blocks.append(Block(follower, stop))
    return min(blocks, key=lambda found: found.yards, default=None)


def _stop(start: Point, end: Point, here: Point, follow: Follow, spare: float) -> float | None:
    """How far a Move gets: to arm's length of where the follower steps into its line."""
    length = math.hypot(end.x - start.x, end.y - start.y)
    dot = (end.x - start.x) * (here.x - start.x) + (end.y - start.y) * (here.y - start.y)
    if dot <= 0 or (stop := max(round(dot / length - ARMS_LENGTH, 1), 0)) >= round(length, 1):
        return None
    ahead = start.towards(end, length + ARMS_LENGTH)
    # Ruling: coming to meet the target earlier in the round does not make one easier to pass.
    origin = follow.came_from or here
    keeps_ahead = origin.distance(ahead) <= spare + min(origin.distance(here), follow.gone)
    steps_in = here.distance(start.towards(end, stop + ARMS_LENGTH)) <= spare
    return stop if steps_in and (keeps_ahead or here.distance(ahead) <= spare) else None


def carry_gaps(referee: Referee, mover: Fighter, goal: Goal, yards: float) -> None:
    """With no battlefield, keep count of the gaps to and from a fighter who has moved."""
    if referee.state.battlefield:
        return
    for fighter in referee.state.fighters:
        follow = stance_of(fighter).follow
        if follow is None or mover.id not in (fighter.id, follow.target):
            continue
        nearer = not goal.away and goal.fighter in (fighter.id, follow.target)
        gap = max(round(follow.gap + (-yards if nearer else yards), 1), 0)
        if referee[follow.target].visible:
            update_stance(referee, fighter.id, follow=replace(follow, gap=gap))


def draw_along(referee: Referee, target_id: str, front: Point | None) -> list[Part]:
    """Bring the followers after a Move, and say how each did. `front` is just ahead of it."""
    news = []
    for follower_id in [
        follower.id for follower, _ in followers(referee.state, referee[target_id])
    ]:
        follower, follow, _ = _go(referee, follower_id, front)
        update_stance(referee, follower.id, follow=replace(follow, came_from=None))
        name = referee[target_id].name
        if follow.gap:
            said = f"falls {in_yards(follow.gap)} short of {name}"
        elif (ahead := _ahead(referee.state, follower, follow, front)) and follower.at not in ahead:
            said = f"keeps up with {name}, but not in front"
        else:
            said = f"keeps up with {name}, {follow.position}"
        news.append(messages.about(follower, f"{follower.name} {said}.", "aside"))
    return news


def close_gap(referee: Referee, follower_id: str) -> None:
    """Close up on a target who is not moving. One who cannot move gives nothing away."""
    before = referee[follower_id]
    earlier = following(before)
    if not (earlier and lags(referee.state, before) and to_spare(referee.state, before, earlier)):
        return
    follower, follow, yards = _go(referee, follower_id, None)
    came_from = follow.came_from or battlefield.place_of(referee.state, before)
    update_stance(referee, follower.id, follow=replace(follow, came_from=came_from))
    outcome = f"{in_yards(follow.gap)} short" if follow.gap else follow.position
    said = f"{follower.name} follows {referee[follow.target].name} for {in_yards(yards)}"
    referee.announce(follower.id, messages.about(follower, f"{said}, and ends {outcome}."))


def _go(referee: Referee, follower_id: str, front: Point | None) -> tuple[Fighter, Follow, float]:
    before = referee[follower_id]
    earlier = following(before)
    assert earlier is not None
    follower = _advanced(referee.state, before, earlier, front)
    follow = following(follower)
    assert follow is not None
    yards = round(follow.gone - earlier.gone, 1)
    carry_gaps(referee, follower, Goal(follow.target), yards)
    follow = replace(follow, seen=follow.seen or follower.visible)
    return referee.put(with_stance(follower, follow=follow)), follow, yards


def _advanced(
    state: State, follower: Fighter, follow: Follow, front: Point | None = None
) -> Fighter:
    spare, here = to_spare(state, follower, follow), battlefield.place_of(state, follower)
    there = state[follow.target].at
    if here and there:
        others = free_places.taken(state, follower)
        wanted = _ahead(state, follower, follow, front)
        if here.distance(there) <= REACH and free_places.is_free(here, others):
            wanted.append(here)
        end = (
            next((at for at in wanted if here.distance(at) <= spare), None)
            or free_places.beside(there, here, spare, others)
            or free_places.closing_in(there, here, spare, others)
        )
        follower, yards = replace(follower, at=end), here.distance(end)
        gap = gap_of(state, follower, follow)
    else:
        yards = min(spare, follow.gap)
        gap = round(follow.gap - yards, 1)
    follower = with_stance(follower, follow=replace(follow, gap=gap, gone=follow.gone + yards))
    return with_stance(follower, aim=0, aiming_at="", cover=0) if yards else follower


def _ahead(state: State, follower: Fighter, follow: Follow, front: Point | None) -> list[Point]:
    """The places for a follower who keeps in front: `front`, unless somebody stands there."""
    there = state[follow.target].at
    if not (front and there and follow.position is Position.IN_FRONT):
        return []
    others = free_places.taken(state, follower)
    if free_places.is_free(front, others):
        return [front]
    places = free_places.around(there, ARMS_LENGTH, front, STILL_IN_FRONT)
    return [place for place in places if free_places.is_free(place, others)] or [front]
