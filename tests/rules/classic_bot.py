"""The Classic part of the bots: sheets, house rules and declarations."""

from msgspec.structs import replace

from rules import battlefield
from rules.classic import arms, body, costs, drafts, legal, movement, offers
from rules.classic.actions import Declaration, Move
from rules.classic.equipment import ARMOURS, WEAPONS, Band
from rules.classic.forms import WEREWOLF_FORMS
from rules.classic.house import HouseRules
from rules.classic.manoeuvres import manoeuvre_of
from rules.classic.modifiers import Angle, Called, Cover, Fire
from rules.classic.pools import defences
from rules.classic.sheet import Kind, Power, Resource, Sheet
from rules.refused import Refused

# What parts that are each on offer can come to together.
TOO_MUCH = ("split", "powers", "step", "traits", "fire", "target", "move")
ATTRIBUTES = ("strength", "dexterity", "stamina", "wits", "perception", "intelligence")
ABILITIES = ("athletics", "brawl", "dodge", "firearms", "medicine", "melee")
MAGIC = {
    Kind.VAMPIRE: {
        "fortitude": 1,
        "potence": 1,
        "resources": (Resource("Blood", 8, 10, limit=2),),
        "powers": (Power("Celerity", 2, "Blood", outside_limit=True, quickens=True),),
    },
    Kind.WEREWOLF: {
        "resources": (Resource("Rage", 4, 5, limit=2),),
        "powers": (Power("Rage", 3, "Rage"),),
        "forms": WEREWOLF_FORMS,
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
        weapons=tuple(
            _weapon(w, rng) for w in rng.sample(list(WEAPONS.values()), rng.randint(0, 3))
        ),
        armour=rng.choice(list(ARMOURS.values())) if rng.random() < 0.3 else None,
        **MAGIC.get(kind, {}),
    )


def house_rules(rng):
    return HouseRules(**{name: rng.random() < 0.3 for name in HouseRules.__struct_fields__})


def declaration(state, fighter, rng):
    """Only a combination may be too much for the fighter: each part of it is on offer."""
    point = rng.random() < 0.25 and not legal.willpower_closed(fighter)
    ignore_wounds = point and rng.random() < 0.3
    offered = offers.offers(state, fighter, Declaration(ignore_wounds=ignore_wounds))
    starts = [offer.action for offer in offered if not offer.closed]
    if not starts:
        return Declaration()
    sharing = [
        a for a in starts if a.move is Move.OTHER or (a.rolls and a.move is not Move.FULL_DEFENCE)
    ]
    attacks = [action for action in starts if action.move is Move.ATTACK]
    pressing = [offer.action for offer in offered if offer.rare and not offer.closed]

    def one(among, **fields):
        return replace(_filled(state, fighter, rng.choice(among), rng), **fields)

    count = rng.choice([0, 1, 1, 1, 1, 1, 2, 2, 2, 3])
    actions = [one((sharing if count > 1 else starts + pressing) + attacks) for _ in range(count)]
    for power in costs.powers(fighter):
        if not power.closed:
            actions += [
                one(rng.choice([sharing, sharing, starts]), power=power.key)
                for _ in range(rng.choice([0, 0, 1, 2]))
            ]
    if rng.random() < 0.1:
        actions.append(one([a for a in starts if a.move is Move.OTHER], reflexive=True))
    rng.shuffle(actions)
    rolling = [index for index, action in enumerate(actions) if action.rolls]
    if point and rolling and not ignore_wounds:
        index = rng.choice(rolling)
        actions[index] = replace(actions[index], willpower=True)
    step = _goal(state, fighter, rng) if rng.random() < 0.15 else None
    draft = drafts.shared_out(fighter, Declaration(tuple(actions), ignore_wounds, step))
    if actions:
        draft = drafts.stepped(draft, rng.randrange(len(actions)), rng.choice([-1, 1]))
    try:
        legal.check(state, fighter, draft)
    except Refused as refusal:
        if refusal.field.rpartition("-")[2] not in TOO_MUCH:
            raise
        return drafts.opening(state, fighter)
    return draft


def _weapon(weapon, rng):
    weapon = replace(weapon, silver=rng.random() < 0.2, chimerical=rng.random() < 0.2)
    return weapon.holding(rng.choice([weapon.clip, weapon.clip, 1]))


def _goal(state, fighter, rng):
    spot = f"{rng.randint(0, 30)}, {rng.randint(0, 20)}"
    return battlefield.read_goal(rng.choice(battlefield.goals(state, fighter)).key, spot)


def _attack(fighter, action, rng):
    weapon = arms.weapons(fighter.sheet)[action.weapon]
    called = rng.random() < 0.2 and manoeuvre_of(weapon).harms
    return replace(
        action,
        band=rng.choice(list(Band)),
        riposte=rng.random() < 0.25,
        angle=rng.choice(list(Angle)),
        called=rng.choice(list(Called)) if called else Called.NONE,
        fire=rng.choice([fire for fire in Fire if not arms.too_few_rounds(weapon, [fire])]),
        chimerical=rng.random() < 0.1,
    )


def _filled(state, fighter, action, rng):
    targets = [other.id for other in offers.targets(state, fighter)]
    action = replace(action, specialty=bool(fighter.sheet.specialties) and rng.random() < 0.3)
    if action.move in offers.AIMED:
        target = rng.choice([drafts.likely_target(state, fighter), rng.choice(targets)])
        action = replace(action, target=target)
        return _attack(fighter, action, rng) if action.move is Move.ATTACK else action
    if action.move in movement.PACES:
        return replace(action, goal=_goal(state, fighter, rng))
    if action.move is Move.HEAL:
        return replace(action, levels=rng.randint(1, body.mendable(fighter.sheet)))
    if action.move is Move.COVER:
        return replace(action, cover=rng.choice(list(Cover)))
    if action.move is Move.FULL_DEFENCE:
        usable = {o.action.move for o in offers.offers(state, fighter) if not o.closed}
        named = [move for move in defences(fighter.sheet) if move in usable]
        return replace(action, using=rng.choice([None, None, *named]))
    if action.defends:
        return replace(action, target=rng.choice(["", "", "", *targets[:1]]))
    if action.move is not Move.OTHER:
        return action
    target = rng.choice(["", *(other.id for other in legal.subjects(state))])
    traits = rng.choice([(), ("willpower",), ("dexterity", "athletics"), ("wits", "medicine")])
    resist = rng.choice([(), ("willpower",), ("stamina",)]) if target and traits else ()
    return replace(action, text="a stunt", target=target, traits=traits, resist=resist)
