"""Runs programs for the tests beside it. scripts/test-windows builds them, and sets up Wine."""
import http.cookiejar
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).parents[2]
BUILT = Path(os.environ["REJOIN_BUILT"])
ON_LINUX = os.environ["REJOIN_PROGRAM"]
REJOIN = BUILT / "rejoin.exe"
WEB = "http://127.0.0.1:8080"
# Only a test that fails waits this long.
PATIENCE = 90

Word = str | Path
T = TypeVar("T")


def eventually(look: Callable[[], T | None], complaint: Callable[[], str]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, complaint()
        time.sleep(0.1)
    return found


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Process:
    """A running program, under Wine if it is an .exe, and all that it has printed."""

    def __init__(self, command: tuple[Word, ...], folder: Path, variables: dict[str, str]) -> None:
        wine = ["wine"] if str(command[0]).endswith(".exe") else []
        self._log, self._log_name = tempfile.mkstemp()
        self.child = subprocess.Popen(
            [*wine, *command], cwd=folder, env=os.environ | variables,
            stdin=subprocess.PIPE, stdout=self._log, stderr=self._log)

    def output(self) -> str:
        return os.pread(self._log, 1 << 24, 0).decode().replace("\r\n", "\n")

    def says(self, pattern: str) -> re.Match[str]:
        def look() -> re.Match[str] | None:
            has_ended = self.child.poll() is not None
            found = re.search(pattern, self.output())
            assert found or not has_ended, f"it ended without {pattern!r}:\n{self.output()}"
            return found
        return eventually(look, lambda: f"it does not say {pattern!r}:\n{self.output()}")

    def ends(self, status: int = 0) -> str:
        eventually(lambda: self.child.poll() is not None, lambda: f"it goes on:\n{self.output()}")
        assert self.child.returncode == status, f"status {self.child.returncode}:\n{self.output()}"
        return self.output()

    def ctrl_c(self) -> None:
        self.child.send_signal(signal.SIGINT)

    def kill(self) -> None:
        with self.child:
            self.child.kill()
        os.close(self._log)
        os.unlink(self._log_name)


class Browser:
    """A visitor to the server's pages, with cookies."""

    def __init__(self) -> None:
        cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
        self._opener = urllib.request.build_opener(cookies, urllib.request.ProxyHandler({}))
        self._headers = {"Content-Type": "application/json"}

    def page(self, path: str, body: object = None) -> bytes:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(WEB + path, data, self._headers)
        with self._opener.open(request, timeout=PATIENCE) as answer:
            return bytes(answer.read())

    def api(self, path: str, body: object = None) -> Any:
        return json.loads(self.page("/admin/api" + path, body) or "null")

    def enter(self, path: str, **more: str) -> None:
        self.api(path, {"name": "Ada", "password": "a long enough password", **more})
        self._headers["X-CSRF-Token"] = self.api("/me")["csrf_token"]


class Trial(unittest.TestCase):
    """Each test starts in an empty folder whose name no single ANSI code page can spell."""

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="Zoë и друзья "))
        self.addCleanup(shutil.rmtree, self.folder)

    def start(self, *command: Word, **variables: str) -> Process:
        process = Process(command, self.folder, variables)
        self.addCleanup(process.kill)
        return process

    def serve(self, *flags: str, program: Word = REJOIN) -> Process:
        server = self.start(program, "serve", *flags)
        server.says("Ctrl-C stops the server")
        return server
