"""Connecting, the state dump, teams, spawning, and what is relayed between players."""
import re

from bv2check.bvm import Map
from bv2check.facts import frames_between, gaps, near, usual, without_repeats
from bv2check.protocol import (
    AUTO_ASSIGN,
    BLUE,
    CHAIN_GUN,
    CTF,
    EVERYONE,
    GRENADE,
    MINIBOT,
    PHOTON_RIFLE,
    RED,
    SHIELD,
    SHOTGUN,
    SMG,
    SPECTATOR,
    TDM,
)
from bv2check.scenario import scenario

DOWNLOAD = Map(width=40, height=33, walls={(5, 5): 2, (30, 20): 1})


def observe_variables(game, player):
    """One fact per variable. The server's password is never a fact."""
    lines = [message.text.replace(str(game.server.port), "{port}")
             for message in player.got("SV_CHANGE") if "sv_password" not in message.text]
    names = [re.match(r"set (\w+)", line)[1] for line in lines]
    game.fact("order of variables", " ".join(names))
    for name, line in dict(zip(names, lines)).items():
        game.fact(name, line)


@scenario()
def handshake(game):
    ann = game.join("Ann")
    game.fact("order", without_repeats([message.type for message in ann.inbox]))
    game.observe("first player", where=lambda message: message.type != "SV_CHANGE")
    bob = game.join("Bob")
    game.fact("net IDs differ", ann.net_id != bob.net_id)
    game.fact("each is told the other's net ID", [
        ann.expect("NEWPLAYER").net_id == bob.net_id,
        bob.expect("PLAYER_ENUM_STATE").net_id == ann.net_id])
    game.observe("second player", where=lambda message: message.type != "SV_CHANGE")


@scenario(sv_gameName="A name with spaces", sv_gameType=TDM, sv_friendlyFire=True,
          sv_scoreLimit=12, sv_gameTimeLimit=754.5, sv_enableShotgun=False, sv_nukeRadius=7.25,
          sv_joinMessage="A greeting that is too long to fit into the eighty bytes of one message")
def variables(game):
    observe_variables(game, game.join("Ann"))


@scenario(baseline={})
def default_variables(game):
    """With no bv2.cfg and a script that sets next to nothing."""
    observe_variables(game, game.join("Ann"))


@scenario(sv_gameType=CTF, sv_sniperDamage=0.3)
def state_dump(game):
    """A newcomer finds a flag carrier who is hurt, a dead player, items and a spectator."""
    ann, bob = game.fighter("Ann", BLUE), game.fighter("Bob", RED, CHAIN_GUN)
    game.walk({ann: (10.5, 14.5), bob: (7.5, 10.5)})
    ann.shoot(bob)
    cid = game.fighter("Cid", RED, SHOTGUN)
    ann.shoot(cid)
    ann.shoot(cid)
    game.join("Dee")
    dump = [message for message in game.state_dump() if message.type != "SV_CHANGE"]
    start = [message.type for message in dump].index("SERVER_INFO")
    seen = game.describe(dump[start:], hide=["position"])
    for item in seen:
        if item["type"] == "PLAYER_PROJECTILE":  # the original garbles these two fields
            del item["player"], item["weapon"]
    game.fact("dump", seen)


@scenario(sv_password="secret")
def password(game):
    for name, attempt in [("Right", "secret"), ("Wrong", "guess"), ("Empty", ""),
                          ("Prefix", "sec")]:
        player = game.connect(name, password=attempt)
        game.fact(name, {"connected": player.connected, "got the state dump": player.joined})


@scenario(sv_maxPlayer=3)
def full_server_and_leaving(game):
    ann, bob, cid = game.join("Ann"), game.join("Bob"), game.join("Cid")
    game.fact("slots", [ann.id, bob.id, cid.id])
    game.forget()
    dee = game.connect("Dee")
    game.fact("one too many", {"connected": dee.connected, "slot": dee.id})
    game.observe("the others hear nothing of it")
    bob.leave()
    game.observe("Bob leaves")
    eve = game.join("Eve")
    game.fact("the free slot is used again", eve.id)
    game.fact("with a new net ID", eve.net_id != bob.net_id)


@scenario(maps={"big": DOWNLOAD, "listed": Map(), "unlisted": Map()}, commands=["addmap listed"])
def map_download_and_list(game):
    ann, _ = game.join("Ann"), game.join("Bob")
    game.forget()
    ann.send("MAP_REQUEST", map="big", net_id=ann.net_id)
    game.until(lambda: any(chunk.size == 0 for chunk in ann.got("MAP_CHUNK")), "the last chunk")
    chunks = ann.got("MAP_CHUNK")
    game.fact("the file arrives whole",
              b"".join(bytes(chunk.data[:chunk.size]) for chunk in chunks) == DOWNLOAD.encode())
    game.observe("chunks", hide=["data"])
    ann.request("MAP_LIST_REQUEST", all=False)
    game.observe("maps in the rotation")
    ann.request("MAP_LIST_REQUEST", all=True)
    names = {message.map.removesuffix(".bvm") for message in ann.got("MAP_LIST")}
    game.fact("this folder's maps", sorted(names & {"big", "listed", "unlisted"}))


@scenario(sv_gameType=TDM)
def teams(game):
    ann, bob, cid = game.join("Ann"), game.join("Bob"), game.join("Cid")
    game.forget()
    for label, player, team in [
            ("Ann picks blue", ann, BLUE), ("Ann picks blue again", ann, BLUE),
            ("Bob is assigned", bob, AUTO_ASSIGN), ("Ann changes to red", ann, RED),
            ("Cid is assigned", cid, AUTO_ASSIGN), ("Bob watches", bob, SPECTATOR)]:
        player.choose_team(team)
        game.observe(label)
    ann.spawn()
    game.forget()
    ann.choose_team(BLUE)
    game.observe("changing team while alive")
    game.observe_scores("scores")


@scenario(maps={"arena": Map(spawns=[(4.5, 7.25)])}, sv_enableMinibot=False)
def spawning(game):
    ann, bob = game.join("Ann", BLUE), game.join("Bob")
    game.forget()
    bob.request_spawn()
    game.observe("a spectator asks")
    ann.request_spawn(PHOTON_RIFLE, SHIELD)
    game.observe("a player asks")
    bob.choose_team(RED)
    bob.request_spawn(SHOTGUN, MINIBOT)
    game.observe("with a disabled minibot", "PLAYER_SPAWN")
    cid = game.join("Cid", RED)
    game.forget()
    cid.request_spawn(GRENADE)
    game.fact("a grenade as the main weapon: still connected", cid.connected)
    game.observe("a grenade as the main weapon", "PLAYER_SPAWN", "PLAYER_DISCONNECT")


@scenario(maps={"arena": Map(spawns=[(7.5, 7.5), (13.5, 7.5), (13.5, 13.5), (8.5, 12.5)])})
def spawn_point_choice(game):
    """The point farthest from the nearest living player. Only the first choice is random."""
    ann = game.fighter("Ann", BLUE)
    ann.walk((9.5, 9))
    for name in ("Bob", "Cid", "Dee"):
        game.fact(name, game.fighter(name, BLUE).position)


@scenario(sv_minSendInterval=3)
def movement_relay(game):
    ann, bob, cid = game.fighter("Ann", BLUE, SMG), game.fighter("Bob", RED), game.join("Cid")
    ann.aim = (3, 4.5)
    game.walk({ann: (12.25, 8.75), bob: (9.5, 10.5)})
    game.wait(30)
    for player in (ann, bob, cid):
        latest = {report.player: report for report in player.ever_got("PLAYER_COORD_FRAME")}
        game.fact(f"{player.name} sees",
                  game.describe([latest[slot] for slot in sorted(latest)], hide=["frame"]))
    game.fact("reports carry the net ID of their subject",
              {(report.player, report.net_id) for report in cid.ever_got("PLAYER_COORD_FRAME")}
              == {(ann.id, ann.net_id), (bob.id, bob.net_id)})
    timers = cid.ever_got("SYNCHRONIZE_TIMER")
    game.fact("frames between batches", usual(gaps(timers)))
    batch = cid.history[cid.history.index(timers[-2]) + 1:cid.history.index(timers[-1]) + 1]
    game.fact("one batch", [[message.type, message.fields.get("player")]
                            for message in batch if message.type != "PING"])
    first, last = timers[0], timers[-1]
    game.fact("frames per second of game time", near(
        (last.frame - first.frame) / (first.game_time - last.game_time), 0.2))
    game.fact("game time minus round time", near(last.game_time - last.round_time, 0.1))


@scenario()
def speed_limit(game):
    """The reported speed is sampled every three seconds. Three excesses end the connection."""
    ann, bob = game.fighter("Ann", BLUE), game.fighter("Bob", RED)
    ann.velocity, bob.velocity = (3.2, 0), (2.5, -2.5)
    game.fact("frames from Bob's arrival until he is dropped", frames_between(
        ann.got("NEWPLAYER")[-1], ann.expect("PLAYER_DISCONNECT", 280), 10))
    game.settle()
    game.fact("still connected", [ann.connected, bob.connected])
    game.fact("Ann's velocity as Bob saw it",
              near(bob.ever_got("PLAYER_COORD_FRAME")[-1].velocity, 1))


@scenario(sv_gameType=TDM)
def chat(game):
    ann, _, cid = game.join("Ann", BLUE), game.join("Bob", BLUE), game.join("Cid", RED)
    dee, _ = game.join("Dee"), game.join("Eve")
    game.forget()
    for label, player, team, text in [
            ("to all", ann, EVERYONE, "{\x01 Ann : \x08hello"),
            ("to blue", ann, BLUE, "(team)\x01Ann : \x08go left"),
            ("to red", cid, RED, "(team)\x04Cid : \x08caf\xe9"),
            ("to spectators", dee, SPECTATOR, "(team)\x08Dee : \x08nice shot"),
            ("from a spectator to all", dee, EVERYONE, "\x08(spectator)Dee : \x08hi")]:
        player.request("CHAT", team=team, text=text)
        game.observe(label)


@scenario()
def rename_skin_and_sound(game):
    ann, _ = game.fighter("Ann", BLUE), game.join("Bob")
    game.forget()
    ann.request("PLAYER_CHANGE_NAME", name="\x03Annie")
    game.observe("rename")
    ann.request("PLAYER_UPDATE_SKIN", skin="skin02", decals=[1, 2, 3, 4, 5, 6, 7, 8, 9])
    game.observe("skin", once=True)
    ann.request("PLAY_SOUND", sound=3, volume=150, range=5, position=[10, 10, 0])
    game.observe("sound")
    game.fact("names that a newcomer is told",
              [message.name for message in game.state_dump()
               if message.type == "PLAYER_ENUM_STATE"])


@scenario(sv_sendJoinMessage=True, sv_joinMessage="Play nicely")
def ping_and_greeting(game):
    ann = game.join("Ann")
    bob = game.join("Bob")
    bob.pong_delay = 6
    game.wait(150)
    game.fact("frames between pings", near(usual(gaps(ann.ever_got("PING"))), 1))
    game.fact("ping", game.describe(bob.ever_got("PING")[:1]))
    for player in (ann, bob):
        pings = [report.ping for report in ann.ever_got("PLAYER_PING")
                 if report.player == player.id]
        game.fact(f"{player.name}'s ping in frames", near(usual(pings[-20:]), 2))
    game.fact("frames until the greeting",
              frames_between(ann.got("NEWPLAYER")[1], bob.expect("CHAT"), 3))
    game.observe("greeting", "CHAT")


@scenario()
def timeouts(game):
    ann, mute = game.join("Ann"), game.join("Mute")
    mute.pong_delay = None
    answered = len(mute.ever_got("PING"))
    game.forget()
    rude = game.join("Rude", answers_hash_seed=False)
    game.until(lambda: not mute.connected and not rude.connected, "both to be dropped", 340)
    game.settle()
    left = {message.player: message for message in ann.got("PLAYER_DISCONNECT")}
    game.fact("dropped", sorted(left))
    game.fact("frames allowed for a pong",
              frames_between(mute.ever_got("PING")[answered], left[mute.id], 4))
    game.fact("frames allowed for the hash reply",
              frames_between(ann.expect("PLAYER_INFO"), left[rude.id], 4))


@scenario(sv_maxPing=100)
def ping_limit(game):
    """A slow player is spared for five seconds, then benched after five more."""
    ann, slow = game.join("Ann", BLUE), game.join("Slow", RED)
    slow.pong_delay = 10
    arrival = ann.got("NEWPLAYER")[-1]
    game.forget()
    game.fact("frames until benched", frames_between(arrival, ann.expect("TEAM_REQUEST", 300), 4))
    game.wait(15)
    game.observe("benched")
