"""Every power in the Tactical library is played, and its effect checked.

Ann has 2 in most things and Dexterity 3; so has Bob, whose Defense takes 2 from a blow.
"""

import pytest

from rules.model.conditions import Status
from rules.model.wounds import Wounds
from rules.powers import checking, library
from rules.registry import RULESETS
from rules.tactical import pools
from rules.tactical.character.ratings import ARCANA
from rules.view.at_hand import in_words
from tests.rules.tactical.builders import (
    DODGE,
    Battle,
    attack,
    foe,
    gifted,
    hits,
    misses,
    move,
    power,
)

PLAYS = {}
BLADES, PISTOLS = ("Sword", "Knife"), ("Heavy pistol", "Light pistol")


def plays(*names):
    return lambda play: PLAYS.update(dict.fromkeys(names, play))


@pytest.mark.parametrize("name", library.by_name("tactical"))
def test_a_library_power_does_what_it_says(name):
    PLAYS[name](name)


def duel(creature="mortal", *weapons, bob=None, **fields):
    return Battle(gifted("Ann", creature, *weapons, **fields), bob or foe("Bob"), foe("Cy"))


def acts(fight, action, *faces):
    return fight.plan(Ann=action, Bob=move(), Cy=move()).turn(*faces)


def struck(ann, weapon, *faces):
    bob = foe("Bob") if weapon == "Unarmed" else foe("Bob", weapon)
    return Battle(bob, ann).plan(Bob=attack("Ann", weapon), Ann=move()).turn(*faces)


@plays("Fire", "Put out the flames")
def burn(name):
    fight = duel().use("Ann", "fire", chosen=2)
    assert fight.new_round().wounds("Ann") == Wounds(lethal=4)
    assert acts(fight, power("Put out the flames")).new_round().wounds("Ann") == Wounds(lethal=4)


@plays("Staking")
def stake(name):
    for points, creature, stilled in [
        (3, "vampire", True),
        (2, "vampire", False),
        (3, "mage", False),
    ]:
        fight = duel("mortal", "Stake", weaponry=6, bob=gifted("Bob", creature))
        acts(fight, attack("Bob", "Stake", part="heart"), hits(points, 9 - 4 - 2))
        assert fight["Bob"].has(Status.HELPLESS) == stilled


@plays("Undead flesh")
def shoot_a_vampire(name):
    fight = struck(gifted("Ann", "vampire"), "Light pistol", hits(3, 7))
    assert fight.wounds("Ann") == Wounds(bashing=3)


@plays("Physical boost")
def boost(name):
    fight = duel("vampire", blood_potency=4).use("Ann", "physical-boost-strength", chosen=2)
    assert acts(fight, attack("Bob"), misses(6)).points("Ann", "Vitae") == 11
    assert fight.new_round()["Ann"].conditions == ()


@plays("Heal with Vitae")
def heal_with_vitae(name):
    fight = duel("vampire", wounds=Wounds(1, 1, 3)).use("Ann", "heal-with-vitae-2-bashing")
    assert fight.new_round().use("Ann", "heal-with-vitae-1-lethal").wounds("Ann") == Wounds(1, 0, 1)
    assert fight.points("Ann", "Vitae") == 8


@plays("Frenzy check")
def frenzy(name):
    fight = duel("vampire").use("Ann", "frenzy-check", hits(1, 4))
    assert not fight["Ann"].has(Status.BERSERK)
    fight.use("Ann", "frenzy-check", misses(3), difficulty=1).wound("Ann", Wounds(lethal=6))
    assert acts(fight, attack("Bob"), misses(3))["Ann"].has(Status.BERSERK)


@plays("Fire on dead flesh", "Rötschreck check")
def burn_a_vampire(name):
    fight = duel("vampire").use("Ann", "fire-on-dead-flesh").answer("use", misses(4))
    assert fight["Ann"].has(Status.FLEEING)
    assert fight.new_round().wounds("Ann") == Wounds(aggravated=2)


@plays("Sunlight")
def sun(name):
    fight = duel("vampire").use("Ann", "sunlight", chosen=3)
    said = in_words(fight["Ann"], fight["Ann"].conditions[0], gm=True).does
    assert "deals 3 aggravated levels" in said
    assert fight.new_round().wounds("Ann") == Wounds(aggravated=6)


@plays("Celerity")
def celerity(name):
    fight = duel("vampire", celerity=3).use("Ann", "celerity")
    assert (fight.stride("Ann"), pools.initiative_rating(fight["Ann"].current).total) == (40, 8)


@plays("Vigor")
def vigor(name):
    fight = acts(duel("vampire", vigor=3), power(name)).new_round()
    assert (fight["Ann"].current.rating("strength"), fight.stride("Ann")) == (5, 13)
    assert fight.refusal("Ann", power(name)) == "It can be used once a fight."


@plays("Resilience")
def resilience(name):
    assert acts(duel("vampire", resilience=3), power(name))["Ann"].current.boxes == 10


@plays("Claws of the Wild")
def claws(name):
    fight = duel("vampire", protean=3).use("Ann", "claws-of-the-wild")
    assert acts(fight, attack("Bob", "Claws"), hits(2, 3)).wounds("Bob") == Wounds(aggravated=2)
    fight.now("Ann", "use-end-claws-of-the-wild").new_round()
    assert fight.refusal("Ann", attack("Bob", "Claws")) == "That weapon is not in hand."


@plays("Monstrous Countenance")
def countenance(name):
    for resisted, rounds in [(hits(1, 2), [2]), ([10, 8, 8], [])]:
        fight = duel("vampire", nightmare=2, intimidation=1)
        acts(fight, power(name, "Bob"), hits(3, 5), resisted)
        assert [c.rounds for c in fight["Bob"].conditions if Status.FLEEING in c.statuses] == rounds


@plays("Command")
def command(name):
    fight = duel("vampire", dominate=1, intimidation=1)
    acts(fight, power(name, "Bob"), hits(1, 4), misses(2)).answer("usual").turn()
    assert "Bob loses the action." in fight.text()


@plays("Shift")
def shift(name):
    fight = acts(duel("werewolf", survival=1), power(name, option="Urshul"), hits(1, 4))
    assert (fight.stride("Ann"), fight["Ann"].current.boxes) == (17, 10)
    assert fight.points("Ann", "Essence") == 10


@plays("Regeneration", "Heal with Essence")
def regenerate(name):
    fight = duel("werewolf").wound("Ann", Wounds(1, 2, 2)).use("Ann", "heal-with-essence")
    assert fight.new_round().wounds("Ann") == Wounds(1, 1, 1)


@plays("Gauru’s rage")
def gauru(name):
    fight = duel("werewolf", form="Gauru")
    assert fight.refusal("Ann", DODGE) == "Ann is berserk, and can only attack or move."
    assert acts(fight, attack("Bob", "Bite"), hits(1, 7)).wounds("Bob") == Wounds(lethal=1)
    assert fight.now("Ann", "form-0").new_round().refusal("Ann", DODGE) == ""


@plays("Death Rage check")
def death_rage(name):
    ann = duel("werewolf").use("Ann", "death-rage-check", misses(4))["Ann"]
    assert (ann.sheet.form, ann.has(Status.BERSERK)) == ("Gauru", True)


@plays("Heal with Mana")
def heal_with_mana(name):
    fight = acts(duel("mage", wounds=Wounds(lethal=2)), power(name))
    assert (fight.wounds("Ann"), fight.points("Ann", "Mana")) == (Wounds(lethal=1), 7)


@plays("Paradox")
def paradox(name):
    fight = duel("mage", gnosis=5).use("Ann", "paradox-backlash", hits(2, 3))
    assert fight.wounds("Ann") == Wounds(bashing=2)
    assert "what does it bring" in fight.use("Ann", "paradox-let-loose", hits(1, 3)).prompt.text


@plays("Unseen Shield", "Organic Resilience")
def mage_armour(name):
    fight = duel("mage", forces=3, life=3, bob=foe("Bob", "Light pistol"))
    fight.plan(Ann=power(name), Bob=attack("Ann", "Light pistol")).turn(hits(1, 4)).turn(misses(4))
    assert fight.rolls("Attack")[0].parts.endswith(f"− {name} 3")


@plays("Telekinetic Strike", "Telekinetic Blade", "Telekinetic Rending")
def telekinesis(name):
    wounds, mana = {
        "Telekinetic Strike": (Wounds(bashing=3), 10),
        "Telekinetic Blade": (Wounds(lethal=3), 10),
        "Telekinetic Rending": (Wounds(aggravated=3), 9),
    }[name]
    fight = acts(duel("mage", forces=5), power(name, "Bob"), hits(3, 6 - 2))
    assert (fight.wounds("Bob"), fight.points("Ann", "Mana")) == (wounds, mana)


@plays("Psychic Assault")
def assault(name):
    fight = duel("mage", mind=4, bob=foe("Bob", armour="Riot gear", resolve=3))
    assert acts(fight, power(name, "Bob"), hits(2, 2)).wounds("Bob") == Wounds(bashing=2)


@plays(*(f"{arcanum.title()} spell" for arcanum in ARCANA))
def spell(name):
    fight = duel("mage", **{name.split()[0].lower(): 2})
    acts(fight, power(name, "Bob"), hits(2, 3)).answer("damage", damage="2", harm="lethal")
    assert fight.wounds("Bob") == Wounds(lethal=2)


@plays("Body Blow")
def body_blow(name):
    fight = acts(duel(boxing=1, brawl=3, bob=foe("Bob", size=3)), attack("Bob"), hits(3, 3))
    assert fight["Bob"].has(Status.LOSES_ACTION)


@plays("Duck and Weave")
def duck(name):
    ann = gifted("Ann", boxing=2)
    assert struck(ann, "Unarmed", misses(1)).rolls("Attack")[0].parts.endswith("Defense 3")
    assert struck(ann, "Knife", misses(3)).rolls("Attack")[0].parts.endswith("Defense 2")


@plays("Combination Blows")
def combination(name):
    fight = acts(duel(boxing=3), attack("Bob", using=name), hits(1, 2), hits(2, 2))
    assert (fight.wounds("Bob"), fight.defense("Ann")) == (Wounds(bashing=3), 0)


@plays("Haymaker")
def haymaker(name):
    for stamina, rounds in [(misses(5), 5), (hits(1, 5), None)]:
        fight = duel(boxing=4, strength=5, bob=foe("Bob", stamina=5))
        bob = acts(fight, attack("Bob", using=name), hits(5, 5), stamina)["Bob"]
        assert next((c.rounds for c in bob.conditions if "Helpless" in c.statuses), None) == rounds
        assert bob.has(Status.LOSES_ACTION)


@plays("Brutal Blow", "Lethal Strike")
def lethal_fists(name):
    fight = acts(duel(boxing=5, kung_fu=5), attack("Bob", using=name), hits(2, 2))
    assert (fight.wounds("Bob"), fight.points("Ann")) == (Wounds(lethal=2), 3)
    assert fight["Ann"].conditions == ()


@plays("Focused Strike")
def focused_strike(name):
    for armour, part, dice in [("", "", 4), ("", "head", 2), ("Thick clothing", "", 4)]:
        fight = duel(kung_fu=1, brawl=4, bob=foe("Bob", armour=armour))
        acts(fight, attack("Bob", part=part), misses(dice))
        assert (name in fight.rolls("Attack")[0].parts) == bool(armour or part)


@plays("Iron Skin")
def iron_skin(name):
    ann = gifted("Ann", kung_fu=2)
    assert struck(ann, "Club", misses(3)).rolls("Attack")[0].parts.endswith("Iron Skin 1")
    assert name not in struck(ann, "Rapier", misses(4)).rolls("Attack")[0].parts


@plays("Defensive Attack", "Deflect and Thrust")
def guarded(name):
    fight = duel("mortal", *BLADES, kung_fu=3, two_weapons=2, brawl=5)
    weapon = "Unarmed" if name == "Defensive Attack" else "Sword"
    assert acts(fight, attack("Bob", weapon, name), misses(7 - 2 - 2)).defense("Ann") == 4
    assert fight.new_round().defense("Ann") == 2


@plays("Whirlwind Strike")
def whirlwind(name):
    fight = duel(kung_fu=4, dexterity=5, brawl=4)
    acts(fight, attack("Bob", using=name), hits(1, 4), hits(1, 4), hits(1, 4), hits(1, 3))
    assert fight.wounds("Bob") == Wounds(bashing=4)


@plays("Whirling Blades")
def whirling(name):
    mob = [foe(letter, strength=5) for letter in "VWXYZ"]
    fight = Battle(gifted("Ann", "mortal", *BLADES, two_weapons=1, weaponry=3), *mob)
    fight.plan(Ann=DODGE, **dict.fromkeys("VWXYZ", attack("Ann"))).turn()
    for defense in (4, 4, 4, 3, 2):
        assert fight.defense("Ann") == defense
        fight.turn(misses(7 - defense))


@plays("Focused Attack")
def focused_attack(name):
    fight = duel("mortal", *BLADES, two_weapons=3)
    acts(fight, attack("Bob", "Sword", name), hits(1, 7 - 2), hits(1, 5 - 2 - 1 - 1))
    assert fight.wounds("Bob") == Wounds(lethal=2)
    alone = duel("mortal", "Sword", two_weapons=3)
    assert "two weapons" in alone.refusal("Ann", attack("Bob", "Sword", name))


@plays("Fluid Attack")
def fluid(name):
    fight = duel("mortal", *BLADES, two_weapons=4, weaponry=4)
    acts(fight, attack("Bob", "Sword", name, also=("Cy",)), hits(1, 7), hits(2, 7 - 2 - 1 - 2))
    assert (fight.wounds("Bob"), fight.wounds("Cy")) == (Wounds(lethal=1), Wounds(lethal=2))


@plays("Gunslinger", "Gunslinger, two targets")
def gunslinger(name):
    also, wounds, defense = ((), 3, 2) if name == "Gunslinger" else (("Cy",), 1, 0)
    fight = duel("mortal", *PISTOLS, gunslinger=3)
    acts(fight, attack("Bob", PISTOLS[0], name, also=also), hits(1, 8), hits(2, 7 - 2 - 1))
    assert (fight.wounds("Bob").lethal, fight.defense("Ann")) == (wounds, defense)
    assert [gun.fired for gun in fight["Ann"].sheet.weapons] == [1, 1]


@plays("Fighting Finesse")
def finesse(name):
    fight = duel("mortal", "Rapier", fighting_finesse=2, dexterity=5)
    assert acts(fight, attack("Bob", "Rapier"), hits(1, 5 + 2 + 2 - 2)).wounds("Bob").lethal == 1


@plays("Fast Reflexes", "Fleet of Foot", "Giant")
def figures(name):
    sheet = duel(fast_reflexes=2, fleet_of_foot=3, giant=4)["Ann"].current
    assert (pools.initiative_rating(sheet).total, sheet.speed, sheet.boxes) == (7, 13, 8)


@plays("Iron Stamina")
def iron_stamina(name):
    fight = duel(iron_stamina=1, wounds=Wounds(lethal=6))
    assert "− Wounds 1" in acts(fight, attack("Bob"), misses(1)).rolls("Attack")[0].parts


@plays("Disarm")
def disarm(name):
    for successes, dropped in [(3, ("Knife",)), (2, ())]:
        fight = duel("mortal", "Sword", disarm=2, bob=foe("Bob", "Knife"))
        acts(fight, attack("Bob", "Sword", name), hits(successes, 5))
        assert (fight.stance("Bob").dropped, fight.wounds("Bob")) == (dropped, Wounds())


@plays("Ambidextrous")
def ambidextrous(name):
    fight = acts(duel("mortal", *BLADES, ambidextrous=3), attack("Bob", "Knife"), misses(5 - 2))
    assert "− Off hand 2 + Ambidextrous 2" in fight.rolls("Attack")[0].parts


@plays("Fresh Start")
def fresh_start(name):
    fight = acts(duel(fresh_start=1), power(name))
    assert "place in the order" in fight.prompt.text
    assert not fight.budget("Ann").instant


def test_the_editor_would_take_every_library_power():
    found = {
        n: checking.faults(p, RULESETS["tactical"]) for n, p in library.by_name("tactical").items()
    }
    assert {name: faults for name, faults in found.items() if faults} == {}
