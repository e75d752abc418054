"""Scoring, flags, the end of a round, map rotation and team balance.

Everybody spawns at (10.5, 10.5) unless a map says otherwise. The first sniper bullet kills.
"""
from bv2check.bvm import Map
from bv2check.facts import frames_between, near
from bv2check.protocol import (
    AUTO_ASSIGN,
    BAZOOKA,
    BLUE,
    CHAMPION,
    CTF,
    DM,
    KNIVES,
    RED,
    SMG,
    SPECTATOR,
    TDM,
)
from bv2check.scenario import scenario

BLUE_BASE, RED_BASE = Map().blue_flag, Map().red_flag
SNIPING_SPOT = (10.5, 14.5)  # too far from the spawn point to pick anything up
ROUND = ("GAME_STATE", "CHANGE_GAME_TYPE", "MAP_CHANGE")
FLAGS = ("CHANGE_FLAG_STATE", "DROP_FLAG", "GAME_STATE")


def sniper_and_target(game):
    ann = game.fighter("Ann", BLUE)
    ann.destination = SNIPING_SPOT
    bob = game.fighter("Bob", RED)
    ann.walk(SNIPING_SPOT)
    game.forget()
    return ann, bob


@scenario(sv_gameType=DM, sv_sniperDamage=1, sv_zookaDamage=4,
          maps={"arena": Map(walls={(11, 10): 2})})
def dm_scoring(game):
    ann, bob = sniper_and_target(game)
    ann.shoot(bob)
    cid = game.fighter("Cid", BLUE)
    ann.shoot(cid)
    game.observe_scores("Ann has killed one of each colour")
    bob.spawn(BAZOOKA)
    bob.shoot((20, 10.5))
    game.until(lambda: not bob.alive, "Bob to blow himself up")
    game.observe_scores("Bob has killed himself")


@scenario(sv_gameType=DM, sv_sniperDamage=1, sv_scoreLimit=2)
def dm_score_limit(game):
    ann, bob = sniper_and_target(game)
    ann.shoot(bob)
    game.observe("one kill", *ROUND)
    bob.spawn()
    ann.shoot(bob)
    game.observe("two kills", *ROUND)
    bob.request_spawn()
    game.observe("spawning between rounds", "PLAYER_SPAWN")
    game.fact("state that a newcomer is told", game.describe(
        [message for message in game.state_dump() if message.type == "GAME_STATE"]))
    game.fact("frames between rounds", near(game.next_round(ann), 3))
    game.observe("new round")
    game.observe_scores("scores in the new round")


@scenario(sv_gameType=TDM, sv_sniperDamage=1, sv_friendlyFire=True)
def tdm_scoring(game):
    ann, bob = sniper_and_target(game)
    ann.shoot(bob)
    game.observe_scores("an enemy is killed")
    cid = game.join("Cid", AUTO_ASSIGN)
    game.fact("with even teams a newcomer joins the losers", cid.team)
    cid.choose_team(BLUE)
    cid.spawn()
    ann.shoot(cid)
    game.observe_scores("a team mate is killed")


@scenario(sv_gameType=TDM, sv_sniperDamage=1, sv_scoreLimit=2)
def tdm_score_limit(game):
    ann, bob = sniper_and_target(game)
    bob.shoot(ann)
    game.observe("one kill", *ROUND)
    ann.spawn()
    ann.walk(SNIPING_SPOT)
    bob.shoot(ann)
    game.observe("two kills", *ROUND)
    game.observe_scores("final scores")


@scenario(sv_gameType=CTF, sv_winLimit=2)
def ctf_capture_and_win(game):
    ann, _ = game.fighter("Ann", BLUE), game.join("Bob", RED)
    game.forget()
    ann.walk((RED_BASE[0] - 0.3, RED_BASE[1]))
    game.observe("0.3 cells from the red flag", *FLAGS)
    ann.walk((RED_BASE[0] - 0.2, RED_BASE[1]))
    game.observe("0.2 cells from it", *FLAGS)
    ann.walk(BLUE_BASE)
    game.observe("home with it", *FLAGS)
    game.observe_scores("one capture")
    ann.walk(RED_BASE, BLUE_BASE)
    game.observe("second capture", *FLAGS)


@scenario(sv_gameType=CTF, sv_sniperDamage=1)
def ctf_drop_and_return(game):
    ann, bob = sniper_and_target(game)
    bob.walk(BLUE_BASE, (7.5, 11.5))
    ann.walk((11.5, 11.5))
    game.forget()
    ann.shoot(bob)
    game.observe("the carrier is killed", "PLAYER_HIT", *FLAGS)
    game.observe_scores("the flag lies on the floor")
    ann.walk((8.1, 11.5))
    game.observe("0.6 cells from it", *FLAGS)
    ann.walk((7.9, 11.5))
    game.observe("0.4 cells from it", *FLAGS)
    game.observe_scores("the flag is back")


@scenario(sv_gameType=CTF)
def ctf_dropped_red_flag(game):
    """A dropped red flag has to be approached more closely than a blue one."""
    ann, bob = game.fighter("Ann", BLUE), game.fighter("Bob", RED)
    ann.walk(RED_BASE, (12.5, 10.5))
    ann.choose_team(SPECTATOR)
    game.forget()
    for distance in (0.3, 0.2):
        bob.walk((12.5 - distance, 10.5))
        game.observe(f"{distance} cells from it", *FLAGS)


@scenario(sv_gameType=CTF)
def ctf_both_flags_taken(game):
    ann, bob = game.fighter("Ann", BLUE), game.fighter("Bob", RED)
    game.forget()
    ann.walk(RED_BASE)
    bob.walk(BLUE_BASE)
    game.observe("both take a flag", *FLAGS)
    game.walk({ann: BLUE_BASE, bob: (10.5, 13.5)})
    game.observe("no capture while the own flag is away", *FLAGS)
    bob.leave()
    game.observe("a carrier leaves")
    cid = game.fighter("Cid", RED)
    game.forget()
    cid.walk((10.5, 13.5))
    game.observe("a team mate takes over", *FLAGS)
    cid.choose_team(BLUE)
    game.observe("a carrier changes team")


@scenario(sv_gameType=CTF, sv_spawnType=1, sv_gameTimeLimit=100)
def ctf_ladder_spawns(game):
    """During the first ten seconds players spawn at their flag."""
    ann = game.fighter("Ann", BLUE)
    game.fighter("Bob", RED)
    game.observe("early", "PLAYER_SPAWN")
    game.until(lambda: ann.game_time < 89.8, "ten seconds to pass", 300)
    game.fighter("Cid", BLUE)
    game.observe("late", "PLAYER_SPAWN")


def run_out_of_time(game, admin):
    admin.console("set sv_gameTimeLimit 2")
    change = admin.expect("SV_CHANGE")
    game.fact("frames until the end", frames_between(change, admin.expect("GAME_STATE", 60), 3))
    game.settle()
    game.observe("the end", *ROUND)


@scenario(sv_gameType=TDM, sv_sniperDamage=1)
def tdm_time_limit(game):
    admin = game.admin()
    ann, bob = sniper_and_target(game)
    ann.shoot(bob)
    run_out_of_time(game, admin)


@scenario(sv_gameType=CTF)
def ctf_time_limit(game):
    admin = game.admin()
    game.forget()
    run_out_of_time(game, admin)


@scenario(sv_gameType=CHAMPION, sv_sniperDamage=1, sv_roundTimeLimit=10, sv_gameTimeLimit=100,
          maps={"arena": Map(spawns=[(6.5, 10.5)] * 5 + [(14.5, 10.5)] * 5)})
def champion(game):
    """Each player owns five spawn points. When the round timer runs out, everybody is reset."""
    ann, bob = game.fighter("Ann", BLUE), game.fighter("Bob", BLUE)
    game.fact("spawn points", [ann.position, bob.position])
    game.forget()
    ann.shoot(bob)
    game.observe_lives("the same colour is no protection", bob)
    game.observe_scores("scores")
    reset = ann.expect("PLAYER_HIT", 300)
    game.settle()
    game.fact("game time left at the reset", near(next(
        timer.game_time for timer in ann.ever_got("SYNCHRONIZE_TIMER")
        if timer.frame == reset.at), 0.1))
    game.observe("reset", "PLAYER_HIT", *ROUND)
    bob.spawn()
    game.fact("the first to spawn gets the first five points", bob.position)


@scenario(sv_gameTimeLimit=3, commands=["addmap second", "addmap third"],
          maps={"first": Map(), "second": Map(spawns=[(3.5, 4.5)], version=20201),
                "third": Map(spawns=[(6.5, 2.5)], version=10011)})
def rotation(game):
    """The later maps are in older file formats."""
    ann = game.join("Ann", BLUE)
    for label in ("second map", "third map"):
        game.next_round(ann)
        ann.spawn()
        game.observe(label, "MAP_CHANGE", "PLAYER_SPAWN")


@scenario(sv_gameTimeLimit=3, sv_minTilesPerBabo=55, sv_maxTilesPerBabo=80,
          commands=["addmap tiny", "addmap huge", "addmap fitting"],
          maps={"first": Map(), "tiny": Map(8, 8, [(3.5, 3.5)]), "huge": Map(40, 40),
                "fitting": Map(14, 14)})
def rotation_by_size(game):
    ann = game.join("Ann", BLUE)
    game.next_round(ann)
    game.observe("next map", "MAP_CHANGE")


@scenario(sv_gameType=TDM, sv_autoBalance=True, sv_autoBalanceTime=2)
def auto_balance(game):
    game.fighter("Ann", BLUE)
    bob = game.join("Bob")
    game.observe("one against none", "AUTOBALANCE")
    bob.choose_team(BLUE)
    warning = bob.expect("AUTOBALANCE")
    game.observe("two against none")
    game.fact("frames of warning", frames_between(warning, bob.expect("TEAM_REQUEST", 60)))
    game.wait(15)
    game.observe("whoever has played least is moved")


@scenario(sv_subGameType=1)
def instagib(game):
    ann, bob = game.fighter("Ann", BLUE, SMG, KNIVES), game.fighter("Bob", RED)
    ann.walk((9.7, 10.5))
    game.forget()
    ann.use_melee()
    game.observe_lives("knives do their usual damage", bob)
    ann.shoot(bob)
    game.observe_lives("a bullet takes what is left", bob)


@scenario(sv_subGameType=2)
def random_weapon(game):
    """The client draws the weapon. The server only announces the mode."""
    game.fighter("Ann", BLUE, BAZOOKA)
    game.observe("mode and spawn", "SV_CHANGE", "PLAYER_SPAWN",
                 where=lambda message: message.type != "SV_CHANGE" or "subGame" in message.text)
