"""Compares `convert` with python-chess at reading games with full legality, and watches its memory."""

import argparse
import pathlib
import tempfile
import time

import chess.pgn

from measured_run import measure

GAMES = 2000
COPIES = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", help=f"at least {GAMES} games")
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        small, large = folder / "small.pgn", folder / "large.pgn"
        measure(["convert", parser.parse_args().pgn, "--first", str(GAMES), "-o", str(small)], folder)
        large.write_text(small.read_text() * COPIES)

        start = time.monotonic()
        with small.open() as file:
            while chess.pgn.read_game(file) is not None:
                pass
        theirs = GAMES / (time.monotonic() - start)
        print(f"python-chess, reading alone: {theirs:.0f} games a second")
        for source, games, output in ((small, GAMES, "jsonl"), (large, GAMES * COPIES, "jsonl"),
                                      (large, GAMES * COPIES, "pgn")):
            run = measure(["convert", str(source), "--format", output, "-o", "/dev/null"], folder)
            print(f"convert to {output}, {games} games: {games / run.seconds:.0f} games a second, "
                  f"{games / run.seconds / theirs:.0f} times as fast, peak {run.peak_megabytes:.1f} MB")


if __name__ == "__main__":
    main()
