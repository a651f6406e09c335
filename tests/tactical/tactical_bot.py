"""The Tactical part of the bots: sheets, house rules and declarations."""

from msgspec.structs import replace

from rules import battlefield
from rules.tactical import drafts, legal, offers
from rules.tactical.actions import AIMED_AT, BURSTS, Band, Declaration, Do
from rules.tactical.deed import opponents
from rules.tactical.deeds import DEEDS
from rules.tactical.equipment import ARMOURS, WEAPONS, Carried
from rules.tactical.house import HouseRules
from rules.tactical.sheet import ATTRIBUTE_NAMES, Merit, Sheet, Specialty

SKILLS = ("athletics", "brawl", "crafts", "firearms", "medicine", "subterfuge", "weaponry")
POOLS = ((), ("resolve",), ("dexterity", "athletics"), ("presence", "persuasion"))
# These are seldom open, so they are often tried first.
SELDOM = (Do.OVERPOWER, Do.FEINT, Do.SHOVE, Do.CLEAR_JAM, Do.JURY_RIG, Do.RELOAD, Do.SPRING_UP)
USUAL = (*Do, *[Do.ATTACK] * 8, Do.MOVE, Do.MOVE, Do.FOLLOW, Do.FOLLOW, Do.GRAPPLE)
OPENS = {Do.IMPROVISE: Do.GRAB, Do.DROP: Do.GRAB, Do.LOWER_DEFENSE: Do.RAISE_DEFENSE}


def sheet(rng):
    owned = rng.sample(list(WEAPONS.values()), rng.randint(0, 3))
    return Sheet(
        {name: rng.randint(1, 4) for name in ATTRIBUTE_NAMES}
        | {name: rng.randint(0, 4) for name in SKILLS},
        specialties=rng.choice([(), (Specialty("weaponry", "Improvised"),)]),
        merits=tuple(rng.sample(list(Merit), rng.randint(0, 2))),
        defense_boon=rng.choice([0, 0, 1]),
        vampire=rng.random() < 0.2,
        weapons=tuple(replace(weapon, carried=rng.choice(list(Carried))) for weapon in owned),
        armour=rng.choice(list(ARMOURS.values())) if rng.random() < 0.3 else None,
        willpower_spent=rng.randint(0, 2),
    )


def house_rules(rng):
    flags = ("keep_initiative", "open_health", "open_attacks", "quick_stand")
    return HouseRules(
        **{name: rng.random() < 0.5 for name in flags},
        crouched_speed=rng.choice([0, 50, 100]),
        prone_speed=rng.randint(0, 2),
        crouch_penalty=rng.randint(0, 2),
        extra_sprints=rng.randint(0, 1),
        reflexive_assess_medicine=rng.randint(1, 4),
    )


def declaration(state, fighter, rng):
    """Steps on offer, each kept if the declaration is still legal with it."""
    if rng.random() < 0.15:
        return drafts.opening(state, fighter)
    steps = []
    wanted = rng.choices(SELDOM, k=rng.randint(0, 3))
    for do in rng.choices(USUAL, k=rng.randint(0, 5)):
        wanted += [do, OPENS[do]] if do in OPENS and rng.random() < 0.5 else [do]
    for do in wanted:
        rehearsed = drafts.after(state, fighter, steps)
        if do is not Do.SPRINT and offers.why_closed(state, rehearsed, do):
            continue
        plain = offers.fresh(state, rehearsed, do)
        for step in (_varied(state, rehearsed, plain, rng), plain):
            tried = [*steps, step]
            if do is Do.SPRINT:
                tried = drafts.with_sprint(state, fighter, tried)
            if drafts.is_legal(state, fighter, tried):
                steps = tried
                break
    declared = Declaration(tuple(steps))
    legal.check(state, fighter, declared)
    return declared


def _varied(state, fighter, step, rng):
    deed = DEEDS[step.do]
    changes = {"willpower": bool(deed.rolls(fighter, step)) and rng.random() < 0.2}
    if ways := deed.ways and deed.ways(state, fighter):
        changes["how"] = rng.choice(ways).key
    if (targets := deed.targets and deed.targets(state, fighter)) and rng.random() < 0.5:
        changes["target"] = rng.choice(targets).id
    if "times" in deed.fields:
        changes["times"] = rng.choice([1, 1, 2, 3])
    if "goal" in deed.fields:
        key = rng.choice(battlefield.goals(state, fighter)).key
        changes["goal"] = battlefield.read_goal(key, f"{rng.randint(0, 30)}, {rng.randint(0, 20)}")
    if "yards" in deed.fields:
        changes["yards"] = rng.choice([0, 0, 4])
    if "text" in deed.fields:
        changes["text"] = "a stunt"
    changes |= {name: rng.choice(POOLS) for name in ("traits", "resist") if name in deed.fields}
    if "attack" in deed.fields:
        changes |= {
            "part": rng.choice(["", rng.choice(list(AIMED_AT))]),
            "band": rng.choice(list(Band)),
            "concealment": rng.choice([0, 0, 3]),
            "burst": rng.choice(list(BURSTS)),
            "also": tuple(other.id for other in opponents(state, fighter)[1:2]),
            "all_out": rng.random() < 0.3,
        }
    return offers.fitted(state, fighter, replace(step, **changes))
