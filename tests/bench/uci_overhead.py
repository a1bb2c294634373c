"""Compares Blindspot as a UCI engine with Stockfish alone: the time to `uciok`, nodes a second with two lines, and the
least time left in a game against itself on a short clock."""

import statistics
import subprocess
import time

from measured_run import BLINDSPOT, STOCKFISH

ROUNDS = 11
SEARCH = ("setoption name MultiPV value 2\n"
          "position startpos moves d2d4 d7d5 e2e3 c8f5 f2f3 e7e6 c2c3 b8c6 b2b3 d8f6 f1d3\n"
          "go nodes 1000000")


def answer(process: "subprocess.Popen[str]", commands: str, start: str) -> str:
    assert process.stdin and process.stdout
    print(commands, file=process.stdin, flush=True)
    return next(line for line in process.stdout if line.startswith(start))


def time_one(program: str) -> tuple[float, float]:
    """Seconds to `uciok`, and seconds for a search of a fixed number of nodes, as the host sees them."""
    start = time.monotonic()
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        def ask(commands: str, last: str) -> float:
            answer(process, commands, last)
            return time.monotonic()

        greeted = ask("uci", "uciok")
        ready = ask("isready", "readyok")
        return greeted - start, ask(SEARCH, "bestmove") - ready


def least_time_left(program: str) -> float:
    """In seconds, of 6 with 0.05 a move. Below zero it has lost on time."""
    clocks, moves, least = [6.0, 6.0], "", 6.0
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        answer(process, "uci\nisready", "readyok")
        for ply in range(200):
            start = time.monotonic()
            go = f"go wtime {clocks[0] * 1000:.0f} btime {clocks[1] * 1000:.0f} winc 50 binc 50"
            move = answer(process, f"position startpos moves{moves}\n{go}", "bestmove").split()[1]
            clocks[ply % 2] -= time.monotonic() - start
            least = min(least, clocks[ply % 2])
            if move == "(none)" or least < 0:
                break
            clocks[ply % 2] += 0.05
            moves += " " + move
    return least


def main() -> None:
    rounds = [(time_one(BLINDSPOT), time_one(STOCKFISH)) for _ in range(ROUNDS)]
    start = statistics.median(ours[0] / theirs[0] for ours, theirs in rounds)
    speed = statistics.median(theirs[1] / ours[1] for ours, theirs in rounds)
    print(f"time to uciok: {start:.2f} times Stockfish's\nnodes a second: {speed:.1%} of Stockfish's")
    print(f"least time left: {least_time_left(BLINDSPOT):.2f} s, and Stockfish's {least_time_left(STOCKFISH):.2f} s")


if __name__ == "__main__":
    main()
