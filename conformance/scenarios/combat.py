"""Weapons, damage, and what the dead leave behind.

The server scatters most bullets at random. Those weapons fire from so close that every
bullet must hit. Everybody spawns at (10.5, 10.5).
"""
import itertools
import math

from bv2check.bvm import Map
from bv2check.facts import frames_between, gaps, near, usual
from bv2check.protocol import (
    BAZOOKA,
    BLUE,
    CHAIN_GUN,
    DROPPED_WEAPON,
    DUAL_MACHINE_GUN,
    FLAME,
    FLAME_THROWER,
    GRENADE,
    ITEM_WEAPON,
    KNIVES,
    MINIBOT,
    MOLOTOV,
    NUKE,
    PHOTON_RIFLE,
    RED,
    SHIELD,
    SHOTGUN,
    SMG,
    SNIPER,
    TDM,
)
from bv2check.scenario import scenario


def duel(game, distance, weapon=SNIPER, melee=KNIVES):
    """Ann is armed and Bob is her target, `distance` cells east of her."""
    ann, bob = game.fighter("Ann", BLUE, weapon, melee), game.fighter("Bob", RED)
    game.walk({ann: (10.5 - distance / 2, 10.5), bob: (10.5 + distance / 2, 10.5)})
    game.forget()
    return ann, bob


def shots_by(player):
    return [shot for shot in player.got("PLAYER_SHOOT", "PLAYER_PROJECTILE")
            if shot.player == player.id]


@scenario()
def machine_guns(game):
    ann, bob = duel(game, 0.8, SMG)
    cid = game.fighter("Cid", BLUE, DUAL_MACHINE_GUN)
    dee = game.fighter("Dee", BLUE, CHAIN_GUN)
    game.walk({cid: (10.9, 9.7), dee: (10.9, 11.3)})
    game.forget()
    for label, shooter in [("SMG", ann), ("dual machine gun", cid), ("chain gun", dee)]:
        shooter.shoot(bob)
        game.observe(label)
    while bob.alive and len(shots_by(ann)) < 10:
        ann.shoot(bob)
    game.observe_lives("SMG until dead", bob)


@scenario()
def shotgun(game):
    ann, bob = duel(game, 0.8, SHOTGUN)
    ann.shoot((0, 10.5))
    game.observe("a miss")
    ann.shoot(bob)
    game.observe("point blank", "PLAYER_HIT", "PLAYER_SHOOT")


@scenario(sv_sniperDamage=0.1)
def sniper(game):
    ann, bob = duel(game, 6)
    ann.shoot(bob)
    game.observe("from the hip")
    ann.camera_height = 12
    ann.shoot(bob)
    game.observe("through the scope")
    ann.camera_height = 7
    for offset in (0.22, 0.28):
        bob.walk((13.5, 10.5 + offset))
        ann.shoot((20, 10.5))
        game.observe(f"passing {offset} from the centre")


@scenario()
def photon_rifle(game):
    """The beam goes through players, and goes on hurting for a second."""
    ann, bob = duel(game, 8, PHOTON_RIFLE)
    cid = game.fighter("Cid", RED)
    cid.walk((9.5, 10.5))
    game.forget()
    ann.shoot(bob)
    game.wait(40)
    hits = [hit for hit in bob.got("PLAYER_HIT") if hit.player == bob.id]
    game.fact("frames between hits", usual(gaps(hits)))
    game.fact("beam", game.describe(ann.got("PLAYER_SHOOT")))
    game.fact("3 cells away", cid.lives())
    game.fact("8 cells away", bob.lives())


@scenario()
def flame_thrower(game):
    ann, bob = duel(game, 2, FLAME_THROWER)
    ann.shoot(bob)
    game.observe("2 cells away")
    bob.walk((13, 10.5))
    ann.shoot(bob)
    game.observe("3.5 cells away")
    ann.hold_trigger((9.5, 0), 45)
    game.fact("the reach that a long burst shrinks to, in hundredths of a cell",
              near(min(math.dist(shot.start, shot.end) for shot in shots_by(ann)), 3))


def hold_triggers(game, weapons, frames):
    """One player per weapon asks to fire on every frame. Returns the shots that were let by."""
    players = {label: game.fighter(f"Gun {weapon}", BLUE, weapon)
               for label, weapon in weapons.items()}
    game.walk({player: (10.5, 7.5 + 2 * row) for row, player in enumerate(players.values())})
    game.forget()
    end = game.frame + frames
    while game.frame < end:
        for player in players.values():
            player.pull_trigger((0, player.position[1]))
        game.wait(1)
    game.settle()
    return {label: shots_by(player) for label, player in players.items()}


@scenario()
def fire_rate_of_fast_weapons(game):
    weapons = {"SMG": SMG, "dual machine gun": DUAL_MACHINE_GUN, "chain gun": CHAIN_GUN,
               "flame thrower": FLAME_THROWER}
    for label, shots in hold_triggers(game, weapons, 60).items():
        game.fact(f"{label}: frames between shots", usual(gaps(shots)))


@scenario(sv_zookaRemoteDet=False)
def fire_rate_of_slow_weapons(game):
    weapons = {"shotgun": SHOTGUN, "sniper": SNIPER, "photon rifle": PHOTON_RIFLE,
               "bazooka": BAZOOKA}
    for label, shots in hold_triggers(game, weapons, 250).items():
        volleys = shots[:1] + [shot for shot, gap in zip(shots[1:], gaps(shots)) if gap > 9]
        game.fact(f"{label}: frames between shots", near(usual(gaps(volleys)), 1))


@scenario(maps={"arena": Map(walls={(12, 8): 1})})
def walls_and_bodies(game):
    ann, bob = game.fighter("Ann", BLUE), game.fighter("Bob", RED)
    bob.walk((14.5, 10.5), (14.5, 8.5))
    ann.walk((8.5, 8.5))
    game.forget()
    ann.shoot(bob)
    game.observe("a wall is in the way")
    game.fighter("Cid", RED)
    game.walk({ann: (8.5, 10.5), bob: (14.5, 10.5)})
    game.forget()
    ann.shoot(bob)
    game.observe("Cid is in the way")


@scenario(sv_spawnImmunityTime=2, sv_smgDamage=0.02)
def spawn_immunity(game):
    ann, bob = game.fighter("Ann", BLUE, SMG), game.join("Bob", RED)
    ann.walk((9.7, 10.5))
    ann.reload()
    game.forget()
    bob.spawn()
    ann.hold_trigger(bob, 65)
    hits = bob.got("PLAYER_HIT")
    game.fact("a hit while immune", game.describe(hits[:1]))
    harmful = [hit for hit in hits if hit.life < 1]
    game.fact("the first hit that hurts", game.describe(harmful[:1]))
    game.fact("frames until then", frames_between(bob.expect("PLAYER_SPAWN"), harmful[0], 3))


@scenario(sv_gameType=TDM, sv_sniperDamage=0.1)
def friendly_fire(game):
    admin, ann, bob = game.admin(), game.fighter("Ann", BLUE), game.fighter("Bob", BLUE)
    ann.walk((7.5, 10.5))
    for friendly, reflected in [("false", "false"), ("true", "false"), ("false", "true"),
                                ("true", "true")]:
        admin.console(f"set sv_friendlyFire {friendly}")
        admin.console(f"set sv_reflectedDamage {reflected}")
        game.forget()
        ann.shoot(bob)
        game.observe(f"friendly fire {friendly}, reflected damage {reflected}")


@scenario(sv_serverType=0, sv_dmgDamage=0.3)
def normal_server_damage(game):
    """sv_serverType 0 ignores the damage variables."""
    ann, bob = duel(game, 0.8, DUAL_MACHINE_GUN)
    ann.shoot(bob)
    game.observe_lives("at first", bob)


@scenario()
def rocket(game):
    ann, bob = duel(game, 6, BAZOOKA)
    cid = game.fighter("Cid", RED)
    cid.walk((13.5, 12))
    game.forget()
    ann.shoot(bob)
    ann.expect("DELETE_PROJECTILE", 30)
    game.settle()
    game.fact("frames in the air",
              frames_between(ann.expect("PLAYER_PROJECTILE"), ann.expect("EXPLOSION"), 1))
    game.observe("direct hit, with Cid 1.5 cells away")


@scenario(maps={"arena": Map(walls={(14, 10): 2})})
def rocket_wall_and_remote(game):
    ann, bob = game.fighter("Ann", BLUE, BAZOOKA), game.fighter("Bob", RED)
    game.walk({ann: (12.5, 10.5), bob: (13.5, 11.5)})
    game.forget()
    ann.shoot((20, 10.5))
    ann.expect("DELETE_PROJECTILE", 30)
    game.settle()
    game.observe("a wall close to both")
    ann.shoot((0, 10.5))
    game.wait(16)
    ann.pull_trigger((0, 10.5))
    ann.expect("DELETE_PROJECTILE", 30)
    game.settle()
    game.fact("the second pull stops the rocket short of the wall",
              ann.expect("EXPLOSION").position[0] > 1.5)
    game.observe("remote detonation", hide=["position"])


@scenario()
def grenade(game):
    ann, bob = duel(game, 6.5)
    bob.walk((13.75, 11.5))
    ann.shoot((20, 10.5), GRENADE)
    ann.expect("DELETE_PROJECTILE", 60)
    game.settle()
    game.fact("frames of fuse",
              frames_between(ann.expect("PLAYER_PROJECTILE"), ann.expect("EXPLOSION"), 1))
    game.observe("first grenade")
    ann.shoot((7.25, 0), GRENADE)
    game.observe("second grenade", "PLAYER_PROJECTILE")
    ann.shoot((7.25, 0), GRENADE)
    game.observe("there is no third", "PLAYER_PROJECTILE")


@scenario()
def molotov_on_a_player(game):
    ann, bob = duel(game, 2)
    ann.shoot(bob, MOLOTOV)
    ann.expect("DELETE_PROJECTILE", 30)
    game.settle()
    game.observe("impact", where=lambda message: message.type != "PLAYER_HIT")
    game.until(lambda: not bob.alive, "Bob to burn to death", 90)
    game.settle()
    burns = bob.ever_got("PLAYER_HIT")
    game.fact("frames between burns", near(max(gaps(burns)), 1))
    game.fact("burns", game.describe(burns))


@scenario()
def molotov_on_the_floor(game):
    ann = game.fighter("Ann", BLUE)
    game.forget()
    ann.shoot((20, 10.5), MOLOTOV)
    ann.expect("DELETE_PROJECTILE", 30)
    game.settle()
    flame = next(message for message in ann.got("PLAYER_PROJECTILE") if message.kind == FLAME)
    game.observe("impact")
    ann.shoot((20, 10.5), MOLOTOV)
    game.observe("there is no second bottle")
    game.fact("frames of fire", frames_between(flame, ann.expect("DELETE_PROJECTILE", 300)))


@scenario()
def knives(game):
    ann, bob = duel(game, 0.9)
    cid = game.fighter("Cid", RED)
    cid.walk((10.05, 9.4))
    game.forget()
    ann.use_melee()
    game.observe("Bob at 0.9 cells, Cid at 1.1")
    game.wait(30)
    ann.use_melee()
    game.observe_lives("second stab", bob)


@scenario(maps={"arena": Map(walls={(7, 8): 2})})
def nuke(game):
    ann, bob = game.fighter("Ann", BLUE, melee=NUKE), game.fighter("Bob", RED)
    cid = game.fighter("Cid", RED)
    game.walk({ann: (7.5, 10.5), bob: (13, 10.5), cid: (9.5, 6.5)})
    cid.walk((7.5, 6.5))
    game.forget()
    ann.use_melee()
    planted = ann.expect("CREATE_MINIBOT")
    game.observe("planting")
    game.fact("frames of fuse", frames_between(planted, ann.expect("EXPLOSION", 90), 1))
    game.settle()
    game.observe("Ann stays, Bob is 5.5 cells away, Cid is behind a wall",
                 "EXPLOSION", "PLAYER_HIT")


@scenario(sv_smgDamage=0.02)
def shield(game):
    ann, bob = game.fighter("Ann", BLUE, SMG), game.fighter("Bob", RED, melee=SHIELD)
    ann.walk((9.7, 10.5))
    ann.reload()
    game.forget()
    bob.use_melee()
    raised = bob.expect("PLAYER_SHOOT_MELEE")
    game.observe("raising it")
    ann.hold_trigger(bob, 55)
    hits = bob.got("PLAYER_HIT")
    losses = [round(a.life - b.life, 4) for a, b in itertools.pairwise(hits)]
    game.fact("loss per hit, first and last", [losses[0], losses[-1]])
    game.fact("frames of protection", frames_between(raised, hits[losses.index(losses[-1]) + 1], 3))


@scenario()
def minibot(game):
    ann, bob = duel(game, 1.6, melee=MINIBOT)
    ann.aim = bob.position
    game.wait(10)
    ann.use_melee()
    game.wait(170)
    reports = bob.ever_got("MINIBOT_COORD_FRAME")
    game.fact("creation", game.describe(bob.got("CREATE_MINIBOT")))
    game.fact("position report", game.describe(reports[-1:], hide=["frame"]))
    # A safe server stops reporting half a second before the bot expires.
    game.fact("frames of life", frames_between(bob.expect("CREATE_MINIBOT"), reports[-1], 18))
    game.fact("first shot", game.describe(bob.got("PLAYER_HIT", "PLAYER_SHOOT")[:2]))
    game.fact("frames between shots", usual(gaps(bob.got("PLAYER_SHOOT"))))
    game.observe_lives("lives", bob)


@scenario(sv_sniperDamage=0.5)
def drops(game):
    ann, bob = game.fighter("Ann", BLUE), game.fighter("Bob", RED, CHAIN_GUN)
    ann.walk((6.5, 10.5))
    game.forget()
    ann.shoot(bob)
    dropped = {item.unique_id: item for item in ann.got("PLAYER_PROJECTILE")}
    game.observe("death")
    game.until(lambda: len(ann.got("DELETE_PROJECTILE")) >= len(dropped), "the items to go", 900)
    game.fact("kind of item and the frames it lies there", [
        [dropped[gone.unique_id].kind, frames_between(dropped[gone.unique_id], gone, 3)]
        for gone in ann.got("DELETE_PROJECTILE")])


@scenario(sv_smgDamage=1, sv_cgDamage=0.7)
def pickups(game):
    """Ann stands so close that she collects Bob's things before they can scatter."""
    ann, bob = game.fighter("Ann", BLUE, SMG), game.fighter("Bob", RED, CHAIN_GUN)
    ann.walk((10.4, 10.5))
    bob.shoot(ann)
    game.forget()
    ann.request("PICKUP_REQUEST")
    game.observe("asking with nothing there")
    ann.pull_trigger(bob)
    ann.request("PICKUP_REQUEST")
    game.settle()
    items = ann.got("PICKUP_ITEM")
    game.fact("by touch", game.describe([item for item in items if item.item != ITEM_WEAPON]))
    game.fact("by request", game.describe([item for item in items if item.item == ITEM_WEAPON]))
    game.fact("weapons dropped", game.describe(
        [item for item in ann.got("PLAYER_PROJECTILE") if item.kind == DROPPED_WEAPON]))
    game.fact("items removed", len(ann.got("DELETE_PROJECTILE")))
    game.fact("Ann afterwards", game.describe(
        [state for state in game.state_dump()
         if state.type == "PLAYER_ENUM_STATE" and state.player == ann.id]))
    for _ in range(4):
        ann.shoot((0, 10.5), GRENADE)
    game.fact("grenades that she can throw", len(shots_by(ann)))


@scenario(sv_enableSniper=False, sv_enableSMG=False, sv_enableMolotov=False, sv_enableNuclear=False)
def disabled_weapons(game):
    ann, bob = duel(game, 0.8, SNIPER, NUKE)
    ann.use_melee()
    game.observe("the nuke has become knives")
    ann.shoot(bob, MOLOTOV)
    game.observe("no molotov")
    ann.shoot((0, 10.5), SHOTGUN)
    game.observe("the sniper rifle has become a shotgun")
