"""Does a review know how long people think, and is "played like" fair to each player?

    reviews.py GAMES HISTORY.pgn... [-- FLAG...]

It annotates the newest GAMES games of each history, whose owner is named `player`. The searches go to depth 8, which is
all that either model reads. The baseline for the time is a table, by move number and share of the clock, of the very
times that are to be guessed, from the player's other half of the games.
"""

import collections
import dataclasses
import itertools
import json
import math
import pathlib
import statistics
import subprocess
import sys
from typing import Any

from measured_run import BLINDSPOT


@dataclasses.dataclass
class Think:
    half: int
    cell: tuple[int, int]  # the stage of the game, and of the clock
    duration: float
    seconds: float
    usual: float


def ranks(values: list[float]) -> list[float]:
    """Ties share the mean of their ranks."""
    rank_of, below = {}, 0
    for value, ties in itertools.groupby(sorted(values)):
        count = len(list(ties))
        rank_of[value] = below + count / 2
        below += count
    return [rank_of[value] for value in values]


def rank_correlation(a: list[float], b: list[float]) -> float:
    return statistics.correlation(ranks(a), ranks(b))


def side_in(game: Any) -> str:
    return "white" if game["tags"]["White"] == "player" else "black"


def thinks_in(game: Any) -> list[Think]:
    base, _, increment = game["tags"].get("TimeControl", "").partition("+")
    own = game["moves"][side_in(game) == "black"::2]
    return [Think(game["index"] % 2, (int(3 * math.log(move["ply"])), int(6 * min(last["clock"] / int(base), 0.99))),
                  int(base) + 40 * int(increment or 0), move["seconds"], move["usual_seconds"])
            for last, move in zip(own, own[1:]) if None not in (move["seconds"], move["usual_seconds"])]


def guessed_by_table(thinks: list[Think]) -> list[float]:
    shares = collections.defaultdict(list)
    for think in thinks:
        for key in (think.cell, think.cell[:1], ()):
            shares[think.half, key].append(math.log((think.seconds + 0.4) / think.duration))
    means = {key: statistics.fmean(logs) for key, logs in shares.items() if len(logs) >= 5}
    guesses = []
    for think in thinks:
        keys = [(1 - think.half, key) for key in (think.cell, think.cell[:1], ())]
        guesses.append(next(means[key] for key in keys if key in means) + math.log(think.duration))
    return guesses


def report(name: str, games: list[Any]) -> None:
    rated = [(game["played_like"][side] - int(game["tags"][side.title() + "Elo"]), game["accuracy"][side])
             for game in games if game["played_like"][side := side_in(game)] is not None]
    gaps = [gap for gap, _ in rated]
    by_accuracy = rank_correlation(gaps, [accuracy for _, accuracy in rated])
    print(f"{name}: played like the rating {statistics.fmean(gaps):+.0f}, spread {statistics.stdev(gaps):.0f}, "
          f"rank correlation with accuracy {by_accuracy:.2f} ({len(gaps)} games)", flush=True)
    if thinks := [think for game in games for think in thinks_in(game)]:
        seconds = [think.seconds for think in thinks]
        ours = rank_correlation([think.usual for think in thinks], seconds)
        table = rank_correlation(guessed_by_table(thinks), seconds)
        print(f"  time: {ours:.2f}, the table's {table:.2f} ({len(thinks)} moves)", flush=True)


def main() -> None:
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    for file in sys.argv[2:split]:
        arguments = ["annotate", file, "--player", "player", "--last", sys.argv[1], "--depth", "8", "--format", "jsonl"]
        lines = subprocess.check_output([BLINDSPOT, *arguments, *sys.argv[split + 1:]], text=True).splitlines()
        report(pathlib.Path(file).name.partition(".")[0], [json.loads(line) for line in lines])


if __name__ == "__main__":
    main()
