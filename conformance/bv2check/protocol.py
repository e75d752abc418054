"""Game constants and the byte layout of each message."""
import struct

FPS = 30

DM, TDM, CTF, CHAMPION = range(4)
EVERYONE, SPECTATOR, BLUE, RED, AUTO_ASSIGN = range(-2, 3)
ALIVE, DEAD, LOADING = range(3)
PLAYING = -1
FLAG_DROPPED = -1

(SMG, SHOTGUN, SNIPER, DUAL_MACHINE_GUN, CHAIN_GUN, BAZOOKA, PHOTON_RIFLE, FLAME_THROWER,
 GRENADE, MOLOTOV, KNIVES, NUKE, SHIELD, MINIBOT) = range(14)

(ROCKET_SHELL, GRENADE_SHELL, LIFE_PACK, DROPPED_WEAPON, DROPPED_GRENADE, MOLOTOV_BOTTLE,
 FLAME) = range(2, 9)

ITEM_LIFE_PACK, ITEM_WEAPON, ITEM_GRENADE = 1, 2, 3

_LOOK = "skin:7s decals:9B"
_MOTION = "player:b 3x frame:i position:3h velocity:3b x aim:3h net_id:i"

# name: (type ID, layout). A layout lists "field:struct code" items; a bare "x" is padding.
_LAYOUTS = {
    "PONG": (1, "player:b"),
    "SPAWN_REQUEST": (2, f"player:b weapon:b melee:b {_LOOK}"),
    "SHOOT_REQUEST": (3, "player:b weapon:b nuzzle:b x start:3h direction:3h"),
    "GAMEVERSION_ACCEPTED": (4, "player:b password:16s"),
    "PICKUP_REQUEST": (5, "player:b"),
    "ADMIN_REQUEST": (6, "login:33s password:33s"),
    "VOTE": (7, "yes:? player:b"),
    "MAP_LIST_REQUEST": (8, "player:b all:?"),
    "NEWPLAYER": (101, "player:b 3x net_id:i"),
    "SERVER_INFO": (102, ("seed:i map:16s game_type:b x blue_score:h red_score:h"
                         " blue_wins:h red_wins:h 2x")),
    "PLAYER_DISCONNECT": (104, "player:b"),
    "PLAYER_ENUM_STATE": (105, ("player:b name:32s team:b status:b x kills:h deaths:h score:h"
                               " returns:h flag_attempts:h damage:h life:f dealt:f weapon:b"
                               f" ip:16s 3x net_id:i {_LOOK}")),
    "PING": (106, "player:b"),
    "PLAYER_PING": (107, "player:b x ping:h"),
    "PLAYER_SPAWN": (108, f"player:b weapon:b melee:b x position:3h {_LOOK}"),
    "SV_CHANGE": (109, "text:80s"),
    "PLAYER_SHOOT": (110, "player:b victim:b nuzzle:b weapon:b start:3h end:3h normal:3b x"),
    "DELETE_PROJECTILE": (111, "unique_id:i"),
    "EXPLOSION": (113, "position:3f normal:3f radius:f player:b 3x"),
    "PLAYER_HIT": (114, "player:b attacker:b weapon:b x life:f push:3b x"),
    "PLAY_SOUND": (115, "sound:b volume:B range:b position:3B"),
    "GAMEVERSION": (116, "version:I"),
    "SYNCHRONIZE_TIMER": (117, "frame:i game_time:f round_time:f"),
    "CHANGE_FLAG_STATE": (118, "flag:b state:b player:b"),
    "DROP_FLAG": (119, "flag:b 3x position:3f"),
    "FLAG_ENUM": (120, "states:2b 2x blue_position:3f red_position:3f"),
    "GAME_STATE": (121, "state:b reinit:b"),
    "CHANGE_GAME_TYPE": (122, "game_type:b"),
    "MAP_CHANGE": (123, "map:16s game_type:b"),
    "PICKUP_ITEM": (124, "player:b item:b detail:b"),
    "FLAME_STICK_TO_PLAYER": (125, "index:h player:b x"),
    "CONSOLE": (126, None),  # one NUL-terminated string of any length
    "ADMIN_ACCEPTED": (127, ""),
    "AUTOBALANCE": (128, ""),
    "UPDATE_VOTE": (130, "yes:b no:b"),
    "VOTE_RESULT": (131, "passed:?"),
    "PLAYER_INFO": (201, "player:b ip:16s name:32s account:21s password:32s mac:20s"),
    "CHAT": (202, "team:b text:130s"),
    "TEAM_REQUEST": (203, "player:b team:b"),
    "PLAYER_COORD_FRAME": (204, f"{_MOTION} camera_height:i"),
    "PLAYER_CHANGE_NAME": (205, "player:b name:32s"),
    "PLAYER_PROJECTILE": (206, ("player:b weapon:b nuzzle:b kind:b position:3h velocity:3b 3x"
                               " unique_id:i")),
    "PLAYER_SHOOT_MELEE": (207, "player:b"),
    "VOTE_REQUEST": (208, "command:80s player:b"),
    "MAP_REQUEST": (209, "map:16s net_id:I"),
    "MAP_CHUNK": (210, "size:H data:250B"),
    "MAP_LIST": (211, "map:16s"),
    "PLAYER_UPDATE_SKIN": (212, f"player:b {_LOOK}"),
    "HASH_SEED": (404, "seed:4h"),
    "HASH_SEED_REPLY": (405, "seed:4h"),
    "CREATE_MINIBOT": (1001, "player:b x position:3h aim:3h"),
    "MINIBOT_COORD_FRAME": (1002, _MOTION),
}


class Failure(Exception):
    """The server did something that stops a scenario from going on."""


class Message:
    """A decoded message. Its fields are attributes; `at` is the server frame it came in."""

    def __init__(self, type, fields):
        self.type = type
        self.fields = fields
        self.at = 0
        vars(self).update(fields)


def _text(raw):
    return raw.split(b"\0", 1)[0].decode("latin-1")


class _Layout:
    def __init__(self, name, description):
        items = [item.rpartition(":") for item in description.split()]
        self.name = name
        self.struct = struct.Struct("<" + "".join(code for _, _, code in items))
        self.fields = [(field, code) for field, _, code in items if field]

    def pack(self, fields):
        values = []
        for field, code in self.fields:
            if code.endswith("s"):
                values.append(fields[field].encode("latin-1"))
            elif len(code) > 1:
                values.extend(fields[field])
            else:
                values.append(fields[field])
        return self.struct.pack(*values)

    def unpack(self, payload):
        if len(payload) != self.struct.size:
            raise Failure(f"{self.name} has {len(payload)} bytes, not {self.struct.size}")
        values = iter(self.struct.unpack(payload))
        fields = {}
        for field, code in self.fields:
            if code.endswith("s"):
                fields[field] = _text(next(values))
            elif len(code) > 1:
                fields[field] = [next(values) for _ in range(int(code[:-1]))]
            else:
                fields[field] = next(values)
        return fields


_NAMES = {type_id: name for name, (type_id, _) in _LAYOUTS.items()}
_CODECS = {name: _Layout(name, text) for name, (_, text) in _LAYOUTS.items() if text is not None}


def pack(type, fields):
    """Return (type ID, payload)."""
    if type == "CONSOLE":
        return _LAYOUTS[type][0], fields["text"].encode("latin-1") + b"\0"
    return _LAYOUTS[type][0], _CODECS[type].pack(fields)


def unpack(type_id, payload):
    """Return a Message, or None for a type that is not in the table."""
    type = _NAMES.get(type_id)
    if type is None:
        return None
    if type == "CONSOLE":
        return Message(type, {"text": _text(payload)})
    return Message(type, _CODECS[type].unpack(payload))
