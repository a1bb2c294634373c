"""How near is `blindspot rating` to the players' real ratings, from one game and from twenty?

    strength.py GAMES.pgn [SINGLE_GAMES]

Each player who has twenty rated games in the file is judged by the first twenty, against their mean rating in those.
"""

import collections
import csv
import dataclasses
import re
import statistics
import subprocess
import sys

from measured_run import BLINDSPOT

GAMES_OF_A_PLAYER = 20


@dataclasses.dataclass
class RatedGame:
    pgn: str
    names: dict[str, str]  # by side
    ratings: dict[str, int]


def rated_games(path: str) -> list[RatedGame]:
    text = subprocess.run([BLINDSPOT, "convert", path], capture_output=True, text=True, check=False).stdout
    games = []
    for pgn in re.split(r"(?m)^(?=\[Event )", text):
        names = {side.lower(): name for side, name in re.findall(r'\[(White|Black) "(.*)"\]', pgn)}
        ratings = {side.lower(): int(elo) for side, elo in re.findall(r'\[(White|Black)Elo "(\d+)"\]', pgn)}
        if len(ratings) == 2:
            games.append(RatedGame(pgn, names, ratings))
    return games


def estimates(games: list[RatedGame], *flags: str) -> list[dict[str, str]]:
    pgn = "".join(game.pgn for game in games)
    ran = subprocess.run([BLINDSPOT, "rating", "-", *flags], input=pgn, capture_output=True, text=True, check=True)
    return list(csv.DictReader(ran.stdout.splitlines()))


def report(title: str, cases: list[tuple[float, dict[str, str]]]) -> None:
    median = statistics.median(real for real, _ in cases)
    error = statistics.fmean(abs(int(row["rating"]) - real) for real, row in cases)
    baseline = statistics.fmean(abs(median - real) for real, _ in cases)
    covered = statistics.fmean(int(row["low"]) <= real <= int(row["high"]) for real, row in cases)
    print(f"{title}: mean error {error:.0f}, the median's {baseline:.0f} ({error / baseline:.2f}); "
          f"{covered:.0%} in the interval; {len(cases)} cases", flush=True)


def main() -> None:
    games = rated_games(sys.argv[1])
    singles = games[:int(sys.argv[2]) if len(sys.argv) > 2 else 1000]
    report("One game", [(singles[int(row["index"]) - 1].ratings[row["side"]], row) for row in estimates(singles)])

    histories = collections.defaultdict(list)
    for game in games:
        for side, name in game.names.items():
            histories[name].append((game, game.ratings[side]))
    cases = []
    for name, history in histories.items():
        first = history[:GAMES_OF_A_PLAYER]
        if name != "?" and len(first) == GAMES_OF_A_PLAYER:
            real = statistics.fmean(rating for _, rating in first)
            cases.append((real, estimates([game for game, _ in first], "--player", name)[-1]))
    if cases:
        report(f"{GAMES_OF_A_PLAYER} games", cases)


if __name__ == "__main__":
    main()
