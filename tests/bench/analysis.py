"""Compares ways to analyse the same games: a python-chess loop, --exact, the default, and the default from the cache.

Run it on a quiet machine. It needs python-chess.
"""

import argparse
import io
import json
import pathlib
import subprocess
import tempfile
import time
from collections.abc import Callable
from typing import Any

import chess.engine
import chess.pgn

from measured_run import BLINDSPOT, STOCKFISH, Run, measure

Move = dict[str, Any]


def games_without_evaluations(file: str, count: int) -> list[str]:
    pgn = subprocess.check_output([BLINDSPOT, "convert", file, "--first", str(count * 4)], text=True)
    games = ["[Event " + game for game in pgn.split("[Event ")[1:] if "[%eval" not in game]
    return games[:count]


def python_loop(games: list[str]) -> tuple[float, int]:
    """Seconds and nodes for one long-lived Stockfish at depth 14 with two lines."""
    start = time.monotonic()
    nodes = 0
    with chess.engine.SimpleEngine.popen_uci(STOCKFISH) as engine:
        for text in games:
            game = chess.pgn.read_game(io.StringIO(text))
            for node in [game, *game.mainline()]:
                nodes += engine.analyse(node.board(), chess.engine.Limit(depth=14), multipv=2)[-1].get("nodes", 0)
    return time.monotonic() - start, nodes


def f1(ours: list[Move], reference: list[Move], label: Callable[[Move], bool]) -> str:
    pairs = [(label(a), label(b)) for a, b in zip(ours, reference)]
    score = 2 * sum(a and b for a, b in pairs) / max(sum(a + b for a, b in pairs), 1)
    return f"{score:.3f} (of {sum(b for _, b in pairs)})"


def agreement(ours: list[Move], reference: list[Move]) -> str:
    only_moves = f1(ours, reference, lambda move: bool(move["only_move"]))
    mistakes = f1(ours, reference, lambda move: move["judgement"] in ("mistake", "blunder"))
    return f"F1 {only_moves} for only moves, {mistakes} for mistakes and blunders"


def nodes_of(moves: list[Move]) -> int:
    return sum(move["nodes"] for move in moves)


def compare(games: list[str], loop_games: int, deep_games: int, folder: pathlib.Path) -> None:
    def annotate(title: str, chosen: list[str], flags: str) -> tuple[Run, list[Move]]:
        source, result = folder / "games.pgn", folder / "result.jsonl"
        source.write_text("".join(chosen))
        run = measure(["annotate", str(source), "--format", "jsonl", "-o", str(result), *flags.split()], folder)
        moves = [move for line in result.read_text().splitlines() for move in json.loads(line)["moves"]]
        print(f"| {title} | {len(chosen)} | {run.seconds:.1f} | {nodes_of(moves) / 1e6:.1f} "
              f"| {run.own_cpu_share:.1%} | {run.peak_megabytes:.1f} |", flush=True)
        return run, moves

    print("| Run | Games | Seconds | Million nodes | Own CPU share | Own peak MB |\n|---|--:|--:|--:|--:|--:|")
    default, default_moves = annotate("default, 2 jobs", games, "--jobs 2")
    cached, _ = annotate("default again, from the cache", games, "--jobs 2")
    tenfold, _ = annotate("the same ten times over", games * 10, "--jobs 2")
    exact, exact_moves = annotate("`--exact`, 2 jobs", games, "--jobs 2 --exact --no-cache")
    single, _ = annotate("default, 1 job", games, "--jobs 1 --no-cache")
    if loop_games:
        seconds, nodes = python_loop(games[:loop_games])
        print(f"| python-chess loop | {len(games[:loop_games])} | {seconds:.1f} | {nodes / 1e6:.1f} | | |", flush=True)
        if loop_games < len(games):
            annotate("default on the loop's games, 2 jobs", games[:loop_games], "--jobs 2 --no-cache")
    deep_moves = annotate("`--exact --depth 18`", games[:deep_games], "--exact --depth 18")[1] if deep_games else []

    print(f"\n{len(exact_moves)} positions")
    print(f"nodes, exact over default: {nodes_of(exact_moves) / nodes_of(default_moves):.2f}")
    print(f"wall time, exact over default: {exact.seconds / default.seconds:.2f}")
    print(f"default against exact: {agreement(default_moves, exact_moves)}")
    print(f"two jobs over one: {single.seconds / default.seconds:.2f}")
    print(f"from the cache: {default.seconds / cached.seconds:.0f} times as fast")
    print(f"peak memory with ten times the games: {tenfold.peak_megabytes / cached.peak_megabytes - 1:+.1%}")
    if deep_moves:
        print(f"default against depth 18: {agreement(default_moves, deep_moves)}")
        print(f"exact against depth 18: {agreement(exact_moves, deep_moves)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--loop-games", type=int, default=50, help="how many of them the python-chess loop gets")
    parser.add_argument("--deep-games", type=int, default=5, help="how many of them are also searched to depth 18")
    options = parser.parse_args()
    games = games_without_evaluations(options.pgn, options.games)
    with tempfile.TemporaryDirectory() as folder:
        compare(games, options.loop_games, options.deep_games, pathlib.Path(folder))


if __name__ == "__main__":
    main()
