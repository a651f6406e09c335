"""The odds of a whole attack, against icepool."""

import icepool
import pytest

from rules.classic import drafts
from rules.classic.actions import Declaration, Move
from rules.classic.forecast import Throw, forecast, of_attack
from rules.classic.sheet import Kind
from tests.rules.builders import Fight, dodge, foe, hero, strike


def successes(throw, more=0):
    def worth(face):
        if face == 1:
            return -int(throw.ones_subtract)
        return 2 if face == 10 and throw.specialty else int(face >= throw.difficulty)

    if throw.pool + more <= 0:
        return icepool.Die([0])
    return ((throw.pool + more) @ icepool.d10.map(worth)).map(lambda n: max(n, 0) + throw.willpower)


def effect(pool):
    return Throw(pool, ones_subtract=False)


@pytest.mark.parametrize(
    ("attack", "guard", "damage", "soak", "halved"),
    [
        (Throw(5), Throw(), effect(2), effect(2), False),
        (Throw(7, 7, specialty=True), Throw(4, 8), effect(5), effect(0), False),
        (Throw(3, willpower=True), Throw(3, willpower=True), Throw(4), Throw(3), False),
        (Throw(17, 8), Throw(5), effect(7), effect(6), True),
        (Throw(0, willpower=True), Throw(), effect(4), effect(1), False),
        (Throw(4), Throw(), effect(-1), effect(1), False),
    ],
)
def test_the_forecast_is_exact(attack, guard, damage, soak, halved):
    margin = successes(attack) - successes(guard)
    rolled = margin.map(lambda n: successes(damage, n - 1) if n > 0 else 0)
    levels = (rolled - successes(soak)).map(lambda n: max(n, 0) // (1 + halved))
    found = forecast(attack, guard, damage, soak, halved)
    assert found.wound == pytest.approx(float(1 - levels.probability(0)))
    assert found.mean == pytest.approx(float(levels.mean()))


def test_it_takes_in_the_targets_declared_defence_armour_and_kind():
    fight = Fight(foe("Thor", "Rifle"), hero("Raven", kind=Kind.VAMPIRE, armour="Vest"))
    state = fight.declare("Raven", dodge()).state
    (prospect,) = drafts.prospects(state, state["Thor"], Declaration((strike("Raven", "Rifle"),)))
    expected = forecast(Throw(5), Throw(4), effect(8), effect(5), True)
    assert of_attack(state, prospect) == (expected, Move.DODGE)
