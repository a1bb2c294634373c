"""Compares Blindspot as a UCI engine with Stockfish alone: the time to `uciok`, and nodes a second with two lines."""

import statistics
import subprocess
import time

from measured_run import BLINDSPOT, STOCKFISH

ROUNDS = 11
SEARCH = ("setoption name MultiPV value 2\n"
          "position startpos moves d2d4 d7d5 e2e3 c8f5 f2f3 e7e6 c2c3 b8c6 b2b3 d8f6 f1d3\n"
          "go nodes 1000000")


def time_one(program: str) -> tuple[float, float]:
    """Seconds to `uciok`, and seconds for a search of a fixed number of nodes, as the host sees them."""
    start = time.monotonic()
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        def ask(commands: str, answer: str) -> float:
            assert process.stdin and process.stdout
            print(commands, file=process.stdin, flush=True)
            while not next(process.stdout).startswith(answer):
                pass
            return time.monotonic()

        greeted = ask("uci", "uciok")
        ready = ask("isready", "readyok")
        return greeted - start, ask(SEARCH, "bestmove") - ready


def main() -> None:
    rounds = [(time_one(BLINDSPOT), time_one(STOCKFISH)) for _ in range(ROUNDS)]
    start = statistics.median(ours[0] / theirs[0] for ours, theirs in rounds)
    speed = statistics.median(theirs[1] / ours[1] for ours, theirs in rounds)
    print(f"time to uciok: {start:.2f} times Stockfish's\nnodes a second: {speed:.1%} of Stockfish's")


if __name__ == "__main__":
    main()
