"""Times a game's frames on each renderer."""

from itertools import pairwise
from pathlib import Path
from statistics import median

from .play import Renderer, play
from .table import Game

ROUNDS = 3
FRAMES = 60


def frame_times(game: Game, renderer: Renderer, shim: Path, folder: Path) -> list[float]:
    """Returns the median CPU and wall milliseconds of the frames after the last one compared."""
    steps = [(max(game.frames) + later, "times times") for later in range(FRAMES + 1)]
    play(game, renderer, shim, steps, folder)
    readings = [map(float, line.split()) for line in (folder / "times").read_text().splitlines()]
    return [
        1000 * median(end - start for start, end in pairwise(clock)) for clock in zip(*readings)
    ]


def report(games: list[Game], renderers: list[Renderer], shim: Path, folder: Path) -> None:
    """Prints a table of the medians, and of the first renderer's ratio to each other one."""
    ours, *peers = (renderer.name for renderer in renderers)
    columns = ["Game", "Time", *(f"{renderer.name}, ms" for renderer in renderers)]
    columns += [f"{ours} ÷ {peer}" for peer in peers]
    print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
    for game in games:
        # The renderers take turns, so that a busy spell falls on all alike.
        rounds = [
            [frame_times(game, each, shim, folder / game.name / each.name) for each in renderers]
            for _ in range(ROUNDS)
        ]
        for at, kind in enumerate(["CPU", "Wall"]):
            times = [median(run[at] for run in runs) for runs in zip(*rounds)]
            cells = [f"{time:.1f}" for time in times] + [
                f"{times[0] / time:.2f}" for time in times[1:]
            ]
            print("|", " | ".join([game.name, kind, *cells]), "|", flush=True)
