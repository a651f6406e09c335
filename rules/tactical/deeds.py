"""The action table, in the order in which it is offered: by usual cost, the common ones first."""

from rules.tactical import (
    attack,
    defence,
    follow,
    gear,
    grapple,
    jury_rig,
    medicine,
    movement,
    other,
    senses,
)

GROUPS = {
    "Instant": (
        attack.ATTACK,
        defence.DODGE,
        attack.AIM,
        attack.DISABLE_LIMB,
        attack.GRAPPLE,
        grapple.OVERPOWER,
        medicine.ASSESS,
        medicine.TRIAGE,
        gear.IMPROVISE,
        jury_rig.JURY_RIG,
        follow.FEINT,
        follow.SHOVE,
        senses.ACQUIRE,
        senses.INVESTIGATE,
        senses.NEGOTIATE,
        gear.CLEAR_JAM,
        defence.CONVERT,
        other.OTHER,
    ),
    "Movement": (
        movement.MOVE,
        gear.DRAW,
        gear.RELOAD,
        movement.STAND,
        follow.FOLLOW,
        movement.JUMP,
        gear.GRAB,
        gear.SHEATHE,
        senses.SURVEY,
        defence.RAISE_DEFENSE,
    ),
    "Reflexive": (
        movement.SPRINT,
        movement.CROUCH,
        movement.DROP_PRONE,
        senses.ORDERS,
        gear.DROP,
        movement.SPRING_UP,
        defence.LOWER_DEFENSE,
    ),
}
DEEDS = {deed.do: deed for group in GROUPS.values() for deed in group}
