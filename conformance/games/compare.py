"""Judges one game: its symbols, its log, and its pictures on the layer beside those on Mesa."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import symbols
from .picture import Picture
from .play import MESA, Failure, Renderer, play
from .table import Game

MOST_DIFFERING = 0.01
LEAST_DRAWN = 0.02


@dataclass
class Verdict:
    """The share of pixels that differ in each frame, and every reason why the game fails."""

    differing: dict[int, float] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


def photograph(game: Game, renderer: Renderer, shim: Path, folder: Path) -> dict[int, Picture]:
    """Plays the game and returns its frames, which are also left in `folder` as PNG files."""
    steps = [(frame, f"picture {frame}.ppm") for frame in game.frames]
    steps += [(frame, "pipeline pipeline") for frame in game.frames]
    play(game, renderer, shim, steps, folder)
    pictures = {}
    for frame in game.frames:
        taken = folder / f"{frame}.ppm"
        pictures[frame] = Picture.read_ppm(taken)
        pictures[frame].write_png(taken.with_suffix(".png"))
        taken.unlink()
    return pictures


def compare(game: Game, layer: Renderer, shim: Path, folder: Path, verdict: Verdict) -> None:
    expected = photograph(game, MESA, shim, folder / MESA.name)
    again = photograph(game, replace(MESA, name="mesa-again"), shim, folder / "mesa-again")
    for frame, picture in expected.items():
        if picture != again[frame]:
            verdict.faults.append(f"frame {frame} is not the same in two runs on Mesa")
        if picture.drawn_share() < LEAST_DRAWN:
            verdict.faults.append(f"frame {frame} is blank on Mesa")

    for frame, picture in photograph(game, layer, shim, folder / layer.name).items():
        if (picture.width, picture.height) != (expected[frame].width, expected[frame].height):
            raise Failure(f"frame {frame} has another size on the layer")
        difference = picture.difference(expected[frame])
        difference.write_png(folder / f"difference-{frame}.png")
        verdict.differing[frame] = difference.white_share()
        if verdict.differing[frame] >= MOST_DIFFERING:
            verdict.faults.append(f"frame {frame} differs; see {folder}")
    if "fixed" in (folder / layer.name / "pipeline").read_text():
        verdict.faults.append("the driver's own fixed-function pipeline was used")


def warnings(game: Game, log: Path, mesas_log: Path) -> list[str]:
    """Returns our lines in a log, but for the game's probes and for calls that Mesa refuses too."""
    if not log.exists():
        return []
    refused = re.findall(r"User error: \w+ in (gl\w+)", mesas_log.read_text(errors="replace"))
    ours = re.findall(r"(rejoin: (?:(gl\w+):)?.*)", log.read_text(errors="replace"))
    # We name a function without its suffix, as in glTexImage.
    excused = {line for line, call in ours for name in refused if call and name.startswith(call)}
    excused |= {line for line, _ in ours for name in game.probes if f"glGet: {name} " in line}
    return sorted({line for line, _ in ours} - excused)


def judge(game: Game, library: Path, shim: Path, folder: Path) -> Verdict:
    """Runs every check that the game's entry allows. The pictures and logs go into `folder`."""
    verdict = Verdict()
    files = symbols.files_of(game.packages)
    if game.command:
        layer = Renderer("layer", library)
        try:
            compare(game, layer, shim, folder, verdict)
            files |= set(map(Path, (folder / layer.name / "libraries").read_text().splitlines()))
        except Failure as failure:
            verdict.faults.append(str(failure))
        verdict.faults += warnings(game, folder / layer.name / "log", folder / MESA.name / "log")
    for file, names in symbols.missing(files, library).items():
        verdict.faults.append(f"{file} imports {' '.join(names)}, which the layer lacks")
    return verdict
