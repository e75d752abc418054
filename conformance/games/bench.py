"""Times a game's frames on each renderer."""

from pathlib import Path
from statistics import median

from .play import Renderer, play
from .table import Game

ROUNDS = 5


def frame_times(game: Game, renderer: Renderer, shim: Path, folder: Path) -> tuple[float, float]:
    """Returns the mean CPU and wall milliseconds of a frame, between the last two that are compared."""
    first, last = sorted(game.frames)[-2:]
    play(game, renderer, shim, [(first, "times times"), (last, "times times")], folder)
    cpu, wall, later_cpu, later_wall = map(float, (folder / "times").read_text().split())
    return 1000 * (later_cpu - cpu) / (last - first), 1000 * (later_wall - wall) / (last - first)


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
