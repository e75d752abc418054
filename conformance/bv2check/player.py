"""A scripted player. It walks at a legal speed and waits for its weapon to reload."""
import hashlib
import math

from . import protocol
from .protocol import (
    BAZOOKA,
    GRENADE,
    GRENADE_SHELL,
    KNIVES,
    MOLOTOV,
    MOLOTOV_BOTTLE,
    PHOTON_RIFLE,
    PLAYING,
    ROCKET_SHELL,
    SHOTGUN,
    SNIPER,
    SPECTATOR,
)

PERIODIC = {"PING", "PLAYER_PING", "SYNCHRONIZE_TIMER", "PLAYER_COORD_FRAME",
            "MINIBOT_COORD_FRAME"}
SKIN = "skin07"
DECALS = [255, 0, 0, 0, 255, 0, 0, 0, 255]

_BALL_HEIGHT = 0.25
_CELLS_PER_FRAME = 0.1
_NO_LIFE = 2.0 ** -23
_RELOAD_FRAMES = {SHOTGUN: 26, SNIPER: 60, BAZOOKA: 53, PHOTON_RIFLE: 45, GRENADE: 30, MOLOTOV: 30}
_SHELLS = {BAZOOKA: ROCKET_SHELL, GRENADE: GRENADE_SHELL, MOLOTOV: MOLOTOV_BOTTLE}


def _scaled(values, factor):
    return [round(value * factor) for value in values]


def _md5(text):
    return hashlib.md5(text.encode("latin-1")).hexdigest()


class Player:
    def __init__(self, game, link, name, password="", answers_hash_seed=True):
        self.game = game
        self.link = link
        self.name = name
        self.password = password
        self.answers_hash_seed = answers_hash_seed
        self.pong_delay = 0  # in frames; None never answers

        self.history = []  # every message received
        self.inbox = []  # the messages, periodic ones aside, since Game.forget()
        self.id = self.net_id = None
        self.joined = False
        self.playing = True
        self.frame = 0
        self.game_time = None  # seconds left
        self.team = SPECTATOR
        self.alive = False
        self.weapon = None
        self.position = self.destination = self.aim = (0, 0)
        self.velocity = (0, 0)
        self.camera_height = 7
        self.reports_at_rest = 0

        self._last_report = 0
        self._loaded_at = 0
        self._pong_at = None

    @property
    def connected(self):
        return not self.link.closed

    @property
    def has_clock(self):
        """Whether the server should be sending this player its frame counter."""
        return (self.joined and self.playing and self.connected and not self.link.leaving
                and self.pong_delay is not None)

    def got(self, *types):
        return [message for message in self.inbox if message.type in types]

    def ever_got(self, *types):
        return [message for message in self.history if message.type in types]

    def lives(self):
        """The life that each hit in the inbox left this player."""
        return [round(hit.life, 5) + 0.0 for hit in self.got("PLAYER_HIT") if hit.player == self.id]

    def expect(self, type, frames=0):
        """Return the first message of a type in the inbox, waiting for it if need be."""
        self.game.until(lambda: self.got(type), f"{type} to reach {self.name}", frames)
        return self.got(type)[0]

    # Actions.

    def send(self, type, **fields):
        self.link.send(*protocol.pack(type, {"player": self.id, **fields}))

    def request(self, type, **fields):
        """Send a message and give the server time to act on it."""
        self.send(type, **fields)
        self.game.settle()

    def choose_team(self, team):
        self.request("TEAM_REQUEST", team=team)

    def request_spawn(self, weapon=SNIPER, melee=KNIVES):
        self.request("SPAWN_REQUEST", weapon=weapon, melee=melee, skin=SKIN, decals=DECALS)

    def spawn(self, weapon=SNIPER, melee=KNIVES):
        self.request_spawn(weapon, melee)
        self.game.until(lambda: self.alive, f"{self.name} to spawn")

    def walk(self, *waypoints):
        for point in waypoints:
            self.game.walk({self: point})

    def pull_trigger(self, target, weapon=None):
        """Fire at a player or a point right now, loaded or not."""
        weapon = self.weapon if weapon is None else weapon
        point = target.position if isinstance(target, Player) else target
        distance = math.dist(self.position, point)
        heading = [(to - at) / distance for at, to in zip(self.position, point)] + [0]
        start = _scaled([*self.position, _BALL_HEIGHT], 100)
        if weapon in _SHELLS:
            self.send("PLAYER_PROJECTILE", weapon=weapon, nuzzle=0, kind=_SHELLS[weapon],
                      position=start, velocity=_scaled(heading, 10), unique_id=0)
        else:
            self.send("SHOOT_REQUEST", weapon=weapon, nuzzle=0, start=start,
                      direction=_scaled(heading, 100))

    def reload(self):
        self.game.wait(self._loaded_at - self.game.frame)

    def shoot(self, target, weapon=None):
        """Fire once, as soon as the weapon is loaded. `weapon` picks GRENADE or MOLOTOV."""
        self.reload()
        self.pull_trigger(target, weapon)
        self.game.settle()
        self._loaded_at = self.game.frame + _RELOAD_FRAMES.get(
            self.weapon if weapon is None else weapon, 0)

    def hold_trigger(self, target, frames):
        """Ask to fire on every frame, faster than any weapon allows."""
        self.reload()
        end = self.game.frame + frames
        while self.game.frame < end and self.playing:
            self.pull_trigger(target)
            self.game.wait(1)
        self.game.settle()

    def use_melee(self):
        self.request("PLAYER_SHOOT_MELEE")

    def log_in(self, user, password):
        self.request("ADMIN_REQUEST", login=_md5(user), password=_md5(password))

    def console(self, command):
        self.request("CONSOLE", text=command)

    def leave(self):
        self.link.hang_up()
        self.game.until(lambda: not self.connected, f"the server to close {self.name}'s connection")
        self.game.settle()

    # Reactions.

    def receive(self):
        for packet in self.link.receive():
            message = protocol.unpack(*packet)
            if message is None:
                continue
            self._react(message)
            message.at = self.frame
            self.history.append(message)
            if message.type not in PERIODIC:
                self.inbox.append(message)

    def keep_up(self):
        """Send what is due: a pong, a position report."""
        if self._pong_at is not None and self.game.frame >= self._pong_at:
            self._pong_at = None
            self.send("PONG")
        if self.alive and self.frame - self._last_report >= 2:
            self._report_position()

    def _react(self, message):
        mine = message.fields.get("player") == self.id
        match message.type:
            case "SYNCHRONIZE_TIMER":
                self.frame, self.game_time = message.frame, message.game_time
            case "PING" if self.pong_delay is not None:
                self._pong_at = self.game.frame + self.pong_delay
            case "NEWPLAYER" if self.id is None:
                self.id, self.net_id = message.player, message.net_id
            case "GAMEVERSION":
                if self.id is None:
                    raise protocol.Failure("GAMEVERSION came before NEWPLAYER")
                self.send("PLAYER_INFO", name=self.name, ip="", account="", password=_md5(""),
                          mac=f"02-00-00-00-00-{self.id:02x}")
                self.send("GAMEVERSION_ACCEPTED", password=self.password)
            case "HASH_SEED" if self.answers_hash_seed:
                self.send("HASH_SEED_REPLY", seed=message.seed)
            case "SERVER_INFO":
                self.joined = True
            case "GAME_STATE":
                self.playing = message.state == PLAYING
            case "CHANGE_GAME_TYPE" | "MAP_CHANGE":
                self.alive = False
            case "TEAM_REQUEST" if mine and message.team != self.team:
                self.team, self.alive = message.team, False
            case "PLAYER_HIT" if mine and message.life <= _NO_LIFE:
                self.alive = False
            case "PLAYER_SPAWN" if mine:
                self.alive, self.weapon = True, message.weapon
                self.position = self.destination = tuple(v / 10 for v in message.position[:2])
                self._last_report = self.frame
                self._loaded_at = self.frame + protocol.FPS
            case "PICKUP_ITEM" if mine and message.item == protocol.ITEM_WEAPON:
                self.weapon = message.detail
                self._loaded_at = self.frame + protocol.FPS

    def _report_position(self):
        reach = _CELLS_PER_FRAME * (self.frame - self._last_report)
        distance = math.dist(self.position, self.destination)
        if distance <= reach:
            self.position = self.destination
            self.reports_at_rest += 1
        else:
            self.position = tuple(at + (to - at) * reach / distance
                                  for at, to in zip(self.position, self.destination))
        self._last_report = self.frame
        self.send("PLAYER_COORD_FRAME", frame=self.frame, net_id=self.net_id,
                  position=_scaled([*self.position, _BALL_HEIGHT], 100),
                  velocity=_scaled([*self.velocity, 0], 10), aim=_scaled([*self.aim, 0], 100),
                  camera_height=self.camera_height)
