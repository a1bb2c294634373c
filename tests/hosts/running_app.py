"""`blindspot serve` as a child process, and requests to it."""

import http.client
import json
import os
import pathlib
import subprocess
import time
import urllib.parse
from typing import Any, Callable


def wait_until(look: Callable[[], Any], longest: float = 300, pause: float = 0.05) -> Any:
    """Gives what `look` finds. The deadline only keeps a fault from hanging the tests."""
    deadline = time.monotonic() + longest
    while not (found := look()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return found


class App:
    """Keeps all its files under `home`."""

    def __init__(self, program: str, home: pathlib.Path, *flags: str, shows_errors: bool = False) -> None:
        self.command = [program, "serve", "--no-open", "--port", "0", *flags]
        # The app fetches by itself, and this proxy keeps it from the real sites.
        self.environment = {"HOME": str(home), "PATH": os.environ["PATH"], "https_proxy": "http://127.0.0.1:9"}
        self.process = subprocess.Popen(self.command, env=self.environment, text=True,
                                        stdout=subprocess.PIPE, stderr=None if shows_errors else subprocess.DEVNULL)
        assert self.process.stdout
        with self.process.stdout as output:
            self.address = output.readline().strip()
        self.port = urllib.parse.urlsplit(self.address).port
        self.key = self.address.partition("key=")[2]

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def request(self, method: str, path: str, body: bytes | None = None, **headers: str) -> tuple[int, bytes]:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, body, {"Authorization": f"Bearer {self.key}", **named})
        with connection.getresponse() as response:
            return response.status, response.read()

    def ask(self, path: str, method: str = "GET", body: bytes | None = None) -> Any:
        status, text = self.request(method, "/api/" + path, body)
        if status != 200:
            raise RuntimeError(f"{path}: {status} {text.decode()}")
        return json.loads(text)

    def pause(self, paused: bool = True) -> None:
        self.ask("settings", "PUT", json.dumps({"paused": paused}).encode())

    def player(self, player: int) -> Any:
        return next(one for one in self.ask("state")["players"] if one["id"] == player)

    def wait_for(self, player: int, count: str, least: int) -> None:
        wait_until(lambda: self.player(player)[count] >= least)
