"""Starts and stops the server under test."""
import os
import random
import shlex
import signal
import socket
import subprocess
import time

from .protocol import Failure
from .transport import HOST

_START_SECONDS = 15

# Below the range that the kernel hands to outgoing connections.
_PORTS = range(15000, 30000)


def free_ports():
    """Yield different ports that are free for both TCP and UDP."""
    for port in random.sample(_PORTS, len(_PORTS)):
        with socket.socket() as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
            try:
                tcp.bind((HOST, port))
                udp.bind((HOST, port))
            except OSError:
                continue
        yield port
    raise SystemExit(f"no free port on {HOST}")


class Server:
    def __init__(self, template, scenario, folder, port):
        self.port = port
        self.log = folder / "server.log"
        self.reached = False
        self.died = False
        content, data = folder / "content", folder / "data"
        data.mkdir()
        script = scenario.prepare(content, self.port)
        command = shlex.split(template)
        for key, value in {"dir": content, "script": script, "port": self.port, "data": data}.items():
            command = [word.replace(f"{{{key}}}", str(value)) for word in command]
        try:
            with self.log.open("wb") as log:
                self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log,
                                                stderr=log, start_new_session=True)
        except OSError as error:
            raise Failure(f"the server command could not be started: {error}") from None

    def connect(self, link_class):
        """Connect a player. The first one waits for the port: a probe would take a slot."""
        deadline = time.monotonic() + _START_SECONDS
        while True:
            self.check_running()
            try:
                link = link_class(self.port)
            except OSError as error:
                if self.reached:
                    raise Failure(f"cannot connect to port {self.port}: {error}") from None
                if time.monotonic() > deadline:
                    raise Failure(f"the server did not listen on port {self.port} within"
                                  f" {_START_SECONDS} s{self._last_output()}") from None
                time.sleep(0.05)
            else:
                self.reached = True
                return link

    def check_running(self):
        if self.process.poll() is not None:
            self.died = True
            when = "during the scenario" if self.reached else "before it listened"
            raise Failure(f"the server exited with status {self.process.returncode} {when}"
                          + self._last_output())

    def stop(self):
        """End the child and whatever it started, which share a process group of their own."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        self.process.stdin.close()

    def _last_output(self):
        lines = self.log.read_text(errors="replace").splitlines()[-6:]
        return "".join(f"\n  | {line}" for line in lines)
