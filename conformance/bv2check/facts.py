"""Facts are JSON values. This module makes them from messages, compares and merges them."""
import itertools
import json
import statistics

from .protocol import (
    ALIVE,
    DROPPED_GRENADE,
    DROPPED_WEAPON,
    FLAG_DROPPED,
    FLAME,
    LIFE_PACK,
    LOADING,
    PHOTON_RIFLE,
    SNIPER,
)

FLOAT_TOLERANCE = 0.001

# Private, random, or a number that each server may choose for itself.
_NEVER_RECORDED = {"ip", "mac", "account", "password", "net_id", "seed"}

# Integers that the server truncates from floats, so that they may be one off.
_TRUNCATED = {
    "PLAYER_SHOOT": ("start", "end", "normal"),
    "PLAYER_PROJECTILE": ("position", "velocity"),
    "PLAYER_COORD_FRAME": ("position", "velocity", "aim"),
    "MINIBOT_COORD_FRAME": ("position", "velocity", "aim"),
    "CREATE_MINIBOT": ("position", "aim"),
}


def near(value, tolerance):
    """A number, or a list of numbers, that may be off by `tolerance`."""
    return {"about": _rounded(value), "within": tolerance}


def frames_between(first, second, tolerance=2):
    return near(second.at - first.at, tolerance)


def gaps(messages):
    """The frames from each message to the next."""
    return [second.at - first.at for first, second in itertools.pairwise(messages)]


def usual(values):
    """The most frequent value, which a single late packet does not change."""
    return statistics.mode(values) if values else None


def without_repeats(items):
    return [item for i, item in enumerate(items) if i == 0 or item != items[i - 1]]


def describe(message, hide=()):
    """The fields of a message that every conforming server must agree on."""
    hidden = {*_NEVER_RECORDED, *_unpredictable(message), *hide}
    fact = {"type": message.type}
    for field, value in message.fields.items():
        if field not in hidden:
            loose = field in _TRUNCATED.get(message.type, ())
            fact[field] = near(value, 1) if loose else _rounded(value)
    return fact


def _unpredictable(message):
    """Fields that hold a random number or that the original leaves unset."""
    match message.type:
        case "PLAYER_SHOOT" if message.weapon not in (SNIPER, PHOTON_RIFLE):
            return ["end", "normal"]
        case "PLAYER_PROJECTILE" if message.kind in (LIFE_PACK, DROPPED_WEAPON, DROPPED_GRENADE,
                                                     FLAME):
            return ["velocity"]
        case "PLAYER_ENUM_STATE" if message.status == LOADING:
            return ["life", "decals"]
        case "PLAYER_ENUM_STATE" if message.status != ALIVE:
            return ["life"]
        case "FLAG_ENUM":
            return [field for field, state in zip(("blue_position", "red_position"), message.states)
                    if state != FLAG_DROPPED]
    return []


def _rounded(value):
    if isinstance(value, (list, tuple)):
        return [_rounded(item) for item in value]
    return round(value, 5) + 0.0 if isinstance(value, float) else value


def _is_near(value):
    return isinstance(value, dict) and value.keys() == {"about", "within"}


def _is_number(value):
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def _within(expected, actual, tolerance):
    if isinstance(expected, list):
        return (isinstance(actual, list) and len(expected) == len(actual)
                and all(_within(e, a, tolerance) for e, a in zip(expected, actual)))
    return _is_number(expected) and _is_number(actual) and abs(expected - actual) <= tolerance


def show(value):
    """A one-line rendering for people."""
    if _is_near(value):
        return f"{show(value['about'])} (+/-{value['within']})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {show(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(show, value)) + "]"
    return json.dumps(value)


def _listing(label, value):
    if isinstance(value, dict) and value and all(isinstance(v, list) for v in value.values()):
        return "".join(_listing(f"{label} for {key}", item) for key, item in value.items())
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return f"\n  {label}:" + "".join(f"\n    {show(item)}" for item in value)
    return f"\n  {label}: {show(value)}"


def differences(expected, actual, path):
    """Yield one readable text for each place where `actual` does not fit `expected`."""
    if _is_near(expected):
        actual = actual["about"] if _is_near(actual) else actual
        if not _within(expected["about"], actual, expected["within"]):
            yield f"{path}: expected {show(expected)}, got {show(actual)}"
    elif isinstance(expected, dict) and isinstance(actual, dict) and set(expected) == set(actual):
        for key in expected:
            yield from differences(expected[key], actual[key], f"{path} / {key}")
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, pair in enumerate(zip(expected, actual)):
            yield from differences(*pair, f"{path} [{index}]")
    elif isinstance(expected, (dict, list)):
        yield f"{path}:{_listing('expected', expected)}{_listing('got', actual)}"
    elif not (_within(expected, actual, FLOAT_TOLERANCE) if isinstance(expected, float)
              else expected == actual):
        yield f"{path}: expected {show(expected)}, got {show(actual)}"


def merge(samples):
    """One value that all the samples of a fact fit. Raises ValueError if there is none."""
    candidates = [sample for sample in samples
                  if not any(any(differences(sample, other, "")) for other in samples)]
    if not candidates:
        raise ValueError(next(text for other in samples
                              for text in differences(samples[0], other, "")))
    if _is_near(candidates[0]):
        return sorted(candidates, key=lambda sample: sample["about"])[len(candidates) // 2]
    return max(candidates, key=samples.count)


def to_json(value, indent=0):
    """JSON with one message or short value per line."""
    flat = json.dumps(value)
    if not isinstance(value, (dict, list)) or len(flat) + indent <= 80 or "type" in value:
        return flat
    if isinstance(value, dict):
        items = [f"{json.dumps(key)}: {to_json(item, indent + 2)}" for key, item in value.items()]
    else:
        items = [to_json(item, indent + 2) for item in value]
    body = ",\n".join(" " * (indent + 2) + item for item in items)
    return f"{flat[0]}\n{body}\n{' ' * indent}{flat[-1]}"
