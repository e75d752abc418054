"""Runs one game once, cut off from the network and from every other run."""

import os
import shlex
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from .table import Game, Step

HERE = Path(__file__).parent
# This only ends a game that has hung. No result depends on it.
PATIENCE_SECONDS = 300
NAMESPACES = ["--net", "--mount", "--ipc", "--pid", "--fork", "--kill-child", "--mount-proc"]
ISOLATED = ["unshare", "--map-root-user", *NAMESPACES]
ENVIRONMENT = {
    "PATH": "/usr/games:/usr/bin:/bin",
    "USER": "player",
    "LANG": "C.UTF-8",
    "TZ": "UTC",
    "SDL_AUDIODRIVER": "dummy",
    "ALSOFT_DRIVERS": "null",
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "MESA_SHADER_CACHE_DISABLE": "true",
}


class Failure(Exception):
    """A game did not play to the end of its script."""


@dataclass(frozen=True)
class Renderer:
    """Whose OpenGL a game gets: the library that is preloaded, or else the driver's."""

    name: str
    library: Path | None = None
    environment: dict[str, str] = field(default_factory=dict)


# Where it finds framebuffer objects, sdl12-compat copies each frame once more. The layer has none,
# so its peers are spared that copy too.
UNSCALED = {"SDL12COMPAT_OPENGL_SCALING": "0"}
MESA = Renderer("mesa", environment=UNSCALED | {"MESA_DEBUG": "1"})


def build_shim(folder: Path) -> Path:
    """Compiles the library that holds the pretend clock and the player."""
    shim = folder / "shim.so"
    options = ["-shared", "-fPIC", "-O2", "-Wall", "-Wextra", "-U_FORTIFY_SOURCE"]
    sources = [str(HERE / "clock.c"), str(HERE / "player.c")]
    subprocess.run(["cc", *options, *sources, "-o", str(shim), "-lX11", "-lXtst"], check=True)
    return shim


def play(game: Game, renderer: Renderer, shim: Path, steps: list[Step], folder: Path) -> None:
    """Plays the game with these further steps. Their results and the log go into a new `folder`."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    steps = sorted([*steps, *game.steps()], key=lambda step: step[0])
    steps.append((steps[-1][0], "libraries libraries"))
    (folder / "script").write_text("".join(f"{frame} {action}\n" for frame, action in steps))

    preloaded = os.pathsep.join(str(path) for path in (shim, renderer.library) if path)
    command = [str(HERE / "stage.sh"), "env", f"LD_PRELOAD={preloaded}", *shlex.split(game.command)]
    with tempfile.TemporaryDirectory() as home, (folder / "log").open("w") as log:
        for name, text in game.files.items():
            Path(home, name).parent.mkdir(parents=True, exist_ok=True)
            Path(home, name).write_text(text)
        environment = ENVIRONMENT | renderer.environment
        environment |= {
            "HOME": home,
            "SCREEN": game.screen,
            "PLAYER_SCRIPT": str(folder / "script"),
            "PLAYER_FRAME_MS": str(game.frame_ms),
        }
        try:
            status = subprocess.run(
                ISOLATED + command,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                timeout=PATIENCE_SECONDS,
                check=False,
            ).returncode
        except subprocess.TimeoutExpired:
            raise Failure(f"it hung on {renderer.name}; see {log.name}") from None
    if not (folder / "libraries").exists():
        raise Failure(f"it ended early on {renderer.name}, with status {status}; see {log.name}")
