"""Checks that our library has every GL and GLU function that a game's files import."""

import re
import subprocess
from functools import cache
from pathlib import Path

GL_NAME = re.compile(r"glu?[A-Z]\w*")
# The system's GLU stays loaded but unused, since ours hides whatever a game imports from it.
REPLACED = ("libGL.so", "libGLU.so", "libGLX.so", "libOpenGL.so")


def output(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@cache
def symbols(file: Path, which: str) -> frozenset[str]:
    """Returns the names that a file has as `defined` or as `undefined`."""
    listing = output("nm", "--dynamic", f"--{which}-only", "--format=just-symbols", file)
    return frozenset(name.partition("@")[0] for name in listing.split())


def is_linked_at_run_time(path: Path) -> bool:
    if not path.is_file() or path.is_symlink():
        return False
    with path.open("rb") as file:
        header = file.read(18)
    return header[:4] == b"\x7fELF" and header[16] in (2, 3)


def files_of(packages: list[str]) -> set[Path]:
    """Returns the programs and plug-ins of these packages, and every library that they link."""
    listed = map(Path, output("dpkg-query", "--listfiles", *packages).splitlines())
    own = list(filter(is_linked_at_run_time, listed))
    return {*own, *map(Path, re.findall(r"=> (/\S+)", output("ldd", *own)))}


def missing(files: set[Path], library: Path) -> dict[str, list[str]]:
    """Returns, for each file that has some, the functions that would not be found in `library`."""
    ours = symbols(library, "defined")
    return {
        file.name: names
        for file in sorted(files)
        if not file.name.startswith(REPLACED)
        and (names := sorted(filter(GL_NAME.fullmatch, symbols(file, "undefined") - ours)))
    }
