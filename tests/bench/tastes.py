"""Measures both rankers on tastes defined by Lichess's themes and ratings, and the learned one through --labels.

The rankers are given only FEN and Moves.
"""

import argparse
import csv
import io
import pathlib
import random
import statistics
import subprocess
import tempfile
from collections.abc import Callable

from measured_run import BLINDSPOT

Row = dict[str, str]


def tagged(*themes: str) -> Callable[[Row], bool]:
    return lambda row: set(themes) <= set(row["Themes"].split())


TASTES: dict[str, Callable[[Row], bool]] = {
    "forks": tagged("fork"),
    "sacrifices": tagged("sacrifice"),
    "mates in the endgame": tagged("mate", "endgame"),
    "pins or skewers": lambda row: tagged("pin")(row) or tagged("skewer")(row),
    "crushing": tagged("crushing"),
    "three moves or more": lambda row: len(row["Moves"].split()) >= 6,
    "openings": tagged("opening"),
    "rated above 2000": lambda row: int(row["Rating"]) > 2000,
    "rated 1300 to 1700": lambda row: 1300 <= int(row["Rating"]) <= 1700,
    "easy middlegames": lambda row: int(row["Rating"]) < 1200 and tagged("middlegame")(row),
}


def run(*arguments: object) -> list[Row]:
    text = subprocess.check_output([BLINDSPOT, *map(str, arguments)], text=True, stderr=subprocess.DEVNULL)
    return list(csv.DictReader(io.StringIO(text)))


def saved(path: pathlib.Path, rows: list[Row]) -> pathlib.Path:
    path.write_text("FEN,Moves\n" + "".join(f"{row['FEN']},{row['Moves']}\n" for row in rows))
    return path


def ranked(folder: pathlib.Path, rows: list[Row], *flags: object) -> list[Row]:
    return [rows[int(row["index"]) - 1] for row in run("rank", saved(folder / "new.csv", rows), *flags)]


def top_half_shares(folder: pathlib.Path, puzzles: list[Row], likes: Callable[[Row], bool]) -> list[float]:
    liked = [row for row in puzzles if likes(row)]
    disliked = [row for row in puzzles if not likes(row)]
    new = random.Random(1).sample(liked[100:200] + disliked[300:400], 200)
    return [sum(map(likes, ranked(folder, new, "--liked", saved(folder / "liked.csv", liked[:known]), "--disliked",
                                  saved(folder / "disliked.csv", disliked[:3 * known]), "--method", method)[:100]))
            for method, known in (("learned", 100), ("learned", 24), ("arp", 100))]


def auc_above_1500(order: list[Row]) -> float:
    hard = [int(row["Rating"]) > 1500 for row in order]
    return sum(sum(hard[:at]) for at, is_hard in enumerate(hard) if not is_hard) / (sum(hard) * hard.count(False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("puzzles", help="Lichess CSV, unpacked")
    parser.add_argument("labels", help="the output of `label`")
    options = parser.parse_args()
    with open(options.puzzles) as file:
        puzzles = list(csv.DictReader(file))
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        shares = {taste: top_half_shares(folder, puzzles, likes) for taste, likes in TASTES.items()}
        shares["mean"] = [statistics.mean(column) for column in zip(*shares.values())]
        print("| Taste | Learned | From 24 liked | ARP |\n|---|--:|--:|--:|")
        for taste, row in shares.items():
            print(f"| {taste} | " + " | ".join(f"{share:.3g}" for share in row) + " |")
        run("puzzles", "rate", saved(folder / "unrated.csv", puzzles[:300]), "-o", folder / "rated.csv")
        for labels in (folder / "rated.csv", options.labels):
            for method in ("learned", "arp"):
                order = ranked(folder, puzzles[300:2300], "--labels", labels, "--method", method)
                print(f"AUC for above 1500, {method}, from {pathlib.Path(labels).name}: {auc_above_1500(order):.3f}")


if __name__ == "__main__":
    main()
