"""Draws sets of five openings, 20 games of each, from real games, and gives each clustering's mean purity on them."""

import argparse
import collections
import random
import re
import statistics
import subprocess

from measured_run import BLINDSPOT

# Many are close relatives, and none is the start of another.
LINES = """
e4 e5 Nf3 Nc6 Bb5 a6; e4 e5 Nf3 Nc6 Bb5 Nf6; e4 e5 Nf3 Nc6 Bb5 d6; e4 e5 Nf3 Nc6 Bc4 Bc5 c3; e4 e5 Nf3 Nc6 Bc4 Bc5 d3;
e4 e5 Nf3 Nc6 Bc4 Nf6; e4 e5 Nf3 Nc6 d4; e4 e5 Nf3 d6; e4 e5 Nf3 Nf6; e4 e5 f4; e4 c5 Nf3 d6 d4; e4 c5 Nf3 Nc6 d4;
e4 c5 c3; e4 e6 d4 d5 e5; e4 e6 d4 d5 exd5; e4 e6 d4 d5 Nc3; e4 c6 d4 d5; e4 d5 exd5 Qxd5; d4 d5 c4 e6; d4 d5 c4 c6;
d4 d5 c4 dxc4; d4 d5 Bf4; d4 Nf6 c4 g6; d4 Nf6 c4 e6; c4 e5""".split(";")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn")
    parser.add_argument("--sets", type=int, default=20)
    options = parser.parse_args()
    games = collections.defaultdict(list)
    starts = [" ".join(line.split()) + " " for line in LINES]
    for block in subprocess.check_output([BLINDSPOT, "convert", options.pgn], text=True).split("\n\n")[1::2]:
        moves = " ".join(re.sub(r"\{[^}]*\}|\$\d+|\d+\.+", "", block).split())
        for start in starts:
            if moves.startswith(start):
                games[start].append(f'[Opening "{start}"]\n\n{moves}\n\n')
    draw = random.Random(1)
    purities = collections.defaultdict(list)
    for _ in range(options.sets):
        pgn = "".join(game for start in draw.sample(starts, 5) for game in draw.sample(games[start], 20))
        table = subprocess.check_output([BLINDSPOT, "evaluate", "cluster", "-"], input=pgn, text=True)
        for method, figures in re.findall(r"(\w+, \w+) +([\d. ]+)", table):
            purities[method].append([float(figure) for figure in figures.split()])
    print("| Method | 20 plies | 30 | 40 | 60 | Worst set |\n|---|--:|--:|--:|--:|--:|")
    for method, rows in purities.items():
        means = " | ".join(f"{statistics.mean(column):.1f}" for column in zip(*rows))
        print(f"| {method} | {means} | {min(min(row) for row in rows):.0f} |")


if __name__ == "__main__":
    main()
