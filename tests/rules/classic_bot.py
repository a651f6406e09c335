"""The Classic part of the bots: sheets, house rules and declarations."""

from msgspec.structs import replace

from rules.classic import drafts, legal
from rules.classic.actions import Declaration, Move
from rules.classic.equipment import ARMOURS, WEAPONS, Band
from rules.classic.house import HouseRules
from rules.classic.pools import defences
from rules.classic.sheet import Kind, Power, Resource, Sheet
from rules.refused import Refused

ATTRIBUTES = ("strength", "dexterity", "stamina", "wits", "perception", "intelligence")
ABILITIES = ("athletics", "brawl", "dodge", "firearms", "medicine", "melee")
MAGIC = {
    Kind.VAMPIRE: {
        "fortitude": 1,
        "resources": (Resource("Blood", 8, 10, limit=1),),
        "powers": (Power("Celerity", 2, "Blood", outside_limit=True),),
    },
    Kind.WEREWOLF: {
        "resources": (Resource("Rage", 4, 5, limit=2),),
        "powers": (Power("Rage", 3, "Rage"),),
    },
    Kind.MAGE: {"powers": (Power("Time", 2, granted=1),)},
}


def sheet(rng):
    kind, willpower = rng.choice(list(Kind)), rng.randint(2, 7)
    return Sheet(
        {name: rng.randint(1, 4) for name in ATTRIBUTES}
        | {name: rng.randint(0, 4) for name in ABILITIES},
        kind,
        initiative=rng.choice([None, None, 4]),
        specialties=rng.choice([(), ("Dirty fighting",)]),
        willpower=willpower,
        willpower_points=rng.randint(0, willpower),
        weapons=tuple(rng.sample(list(WEAPONS.values()), rng.randint(0, 2))),
        armour=rng.choice(list(ARMOURS.values())) if rng.random() < 0.3 else None,
        **MAGIC.get(kind, {}),
    )


def house_rules(rng):
    return HouseRules(**{name: rng.random() < 0.3 for name in HouseRules.__struct_fields__})


def declaration(state, fighter, rng):
    """Only a combination may be too much for the fighter: each part of it is on offer."""
    point = rng.random() < 0.25 and not legal.willpower_closed(fighter)
    ignore_wounds = point and rng.random() < 0.3
    offered = legal.offers(state, fighter, ignore_wounds=ignore_wounds)
    starts = [offer.action for offer in offered if not offer.closed]
    sharing = [action for action in starts if action.move is not Move.FULL_DEFENCE]
    attacks = [action for action in starts if action.move is Move.ATTACK]

    def one(among, **fields):
        return replace(_filled(state, fighter, rng.choice(among), rng), **fields)

    count = rng.choice([0, 1, 1, 1, 1, 1, 2, 2, 2, 3])
    actions = [one((sharing if count > 1 else starts) + attacks) for _ in range(count)]
    for power in legal.powers(fighter.sheet):
        if not power.closed:
            actions += [one(sharing, power=power.key) for _ in range(rng.choice([0, 0, 1, 2]))]
    if rng.random() < 0.1:
        actions.append(one([a for a in starts if a.move is Move.OTHER], reflexive=True))
    rng.shuffle(actions)
    rolling = [index for index, action in enumerate(actions) if action.rolls]
    if point and rolling and not ignore_wounds:
        index = rng.choice(rolling)
        actions[index] = replace(actions[index], willpower=True)
    draft = drafts.shared_out(fighter, Declaration(tuple(actions), ignore_wounds))
    if actions:
        draft = drafts.stepped(draft, rng.randrange(len(actions)), rng.choice([-1, 1]))
    try:
        legal.check(state, fighter, draft)
    except Refused as refusal:
        if refusal.field not in ("split", "powers") and not refusal.field.endswith("-traits"):
            raise
        return drafts.opening(state, fighter)
    return draft


def _filled(state, fighter, action, rng):
    targets = [other.id for other in legal.targets(state, fighter)]
    action = replace(action, specialty=bool(fighter.sheet.specialties) and rng.random() < 0.3)
    if action.move is Move.ATTACK:
        target = rng.choice([drafts.likely_target(state, fighter), rng.choice(targets)])
        band = rng.choice(list(Band))
        return replace(action, target=target, band=band, riposte=rng.random() < 0.25)
    if action.move is Move.FULL_DEFENCE:
        usable = {o.action.move for o in legal.offers(state, fighter) if not o.closed}
        named = [move for move in defences(fighter.sheet) if move in usable]
        return replace(action, using=rng.choice([None, None, *named]))
    if action.move is not Move.OTHER:
        return replace(action, target=rng.choice(["", "", "", *targets[:1]]))
    target = rng.choice(["", *(other.id for other in legal.subjects(state))])
    traits = rng.choice([(), ("willpower",), ("dexterity", "athletics"), ("wits", "medicine")])
    resist = rng.choice([(), ("willpower",), ("stamina",)]) if target and traits else ()
    return replace(action, text="a stunt", target=target, traits=traits, resist=resist)
