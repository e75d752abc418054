"""The table of games: how each is started and played, and which frames are compared."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

DEFAULT = Path(__file__).with_name("games.toml")
FRAMES_HELD = {"tap": 0, "press": 2}

Step = tuple[int, str]


@dataclass(frozen=True)
class Game:
    """One entry of the table. The top of games.toml says what each field means."""

    name: str
    packages: list[str]
    command: str = ""
    files: dict[str, str] = field(default_factory=dict)
    screen: str = "1024x768"
    frame_ms: int = 50
    input: list[str] = field(default_factory=list)
    frames: list[int] = field(default_factory=list)
    probes: list[str] = field(default_factory=list)

    def steps(self) -> list[Step]:
        """Returns the input in the words of player.c, up to the last frame that is compared."""
        steps = []
        for line in self.input:
            number, action, argument = line.split(maxsplit=2)
            frame = int(number)
            if action in FRAMES_HELD:
                steps.append((frame, f"down {argument}"))
                steps.append((frame + FRAMES_HELD[action], f"up {argument}"))
            else:
                steps.append((frame, f"{action} {argument}"))
        return [step for step in steps if step[0] < max(self.frames)]


def load(path: Path, names: list[str]) -> list[Game]:
    """Returns the games with these names, or all of them if there are no names."""
    table = tomllib.loads(path.read_text())
    if unknown := [name for name in names if name not in table]:
        raise SystemExit(f"{path} has no {', '.join(unknown)}. It has {', '.join(table)}.")
    return [Game(name, **{"packages": [name], **table[name]}) for name in names or table]
