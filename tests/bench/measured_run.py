"""Runs Blindspot once, and measures it apart from its engines."""

import dataclasses
import os
import pathlib
import shutil
import subprocess
import threading
import time

BLINDSPOT = os.environ.get("BLINDSPOT", str(pathlib.Path(__file__).parents[2] / "build" / "blindspot"))
STOCKFISH = shutil.which("stockfish", path=os.environ["PATH"] + ":/usr/games") or "stockfish"


@dataclasses.dataclass
class Run:
    seconds: float
    own_cpu_share: float
    peak_megabytes: float


def measure(arguments: list[str], cache_folder: pathlib.Path) -> Run:
    start = time.monotonic()
    process = subprocess.Popen([BLINDSPOT, *arguments], env={**os.environ, "XDG_CACHE_HOME": str(cache_folder)})
    folder = pathlib.Path("/proc") / str(process.pid)
    ended = threading.Event()
    peaks = [0]

    def watch_memory() -> None:
        # The kernel's own figure for an ended process would include its engines.
        while not ended.wait(0.02):
            lines = (folder / "status").read_text().splitlines()
            peaks.extend(int(line.split()[1]) for line in lines if line.startswith("VmHWM"))

    watcher = threading.Thread(target=watch_memory)
    watcher.start()
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)  # leaves it in /proc to be read
    seconds = time.monotonic() - start
    ended.set()
    watcher.join()
    ticks = [int(field) for field in (folder / "stat").read_text().rpartition(")")[2].split()[11:15]]
    if process.wait() != 0:
        raise SystemExit(f"blindspot {' '.join(arguments)} failed")
    return Run(seconds, sum(ticks[:2]) / max(sum(ticks), 1), max(peaks) / 1024)
