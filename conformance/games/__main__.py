"""The command line behind scripts/test-games and `bench/run games`."""

import argparse
import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from . import bench, table
from .compare import judge
from .play import MESA, UNSCALED, Failure, Renderer, build_shim


def test(games: list[table.Game], library: Path, shim: Path, out: Path) -> None:
    failed = []
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        verdicts = [pool.submit(judge, game, library, shim, out / game.name) for game in games]
        for game, verdict in zip(games, (future.result() for future in verdicts)):
            shares = ", ".join(
                f"{frame}: {share:.2%}" for frame, share in verdict.differing.items()
            )
            shares = shares if game.command else "symbols only"
            print(f"{'FAILED' if verdict.faults else 'ok':6} {game.name:16} {shares}")
            print("".join(f"         {fault}\n" for fault in verdict.faults), end="", flush=True)
            if verdict.faults:
                failed.append(game.name)
    print(f"{len(games) - len(failed)} of {len(games)} passed. The pictures and logs are in {out}.")
    sys.exit(bool(failed))


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/test-games")
    parser.add_argument("task", choices=["packages", "test", "bench"], help=argparse.SUPPRESS)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a game; the default is all")
    parser.add_argument("--table", type=Path, default=table.DEFAULT, help="another table of games")
    parser.add_argument("--library", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--out", type=Path, help="the folder for pictures and logs")
    options = parser.parse_intermixed_args()
    games = table.load(options.table, options.names)
    if options.task == "packages":
        print(*(package for game in games for package in game.packages))
        return

    out, library = options.out.resolve(), options.library.resolve()
    out.mkdir(parents=True, exist_ok=True)
    for game in games:
        shutil.rmtree(out / game.name, ignore_errors=True)
    shim = build_shim(out)
    if options.task == "test":
        test(games, library, shim, out)
        return
    renderers = [Renderer("layer", library), MESA]
    if gl4es := os.environ.get("REJOIN_GL4ES"):
        renderers.append(Renderer("gl4es", Path(gl4es).resolve(), UNSCALED))
    try:
        bench.report(games, renderers, shim, out)
    except Failure as failure:
        sys.exit(f"A game could not be timed: {failure}")


if __name__ == "__main__":
    main()
