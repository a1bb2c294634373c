"""Whether plans and preparation hold in the games that players went on to play.

    plans.py plans PLAYER.pgn... [-- FLAG...]     of the newest 300 games, each 100 against the next 100
    plans.py spreads PLAYER.pgn... [-- FLAG...]   how far players truly differ in each cause, from the same runs
    plans.py made-up GAMES.pgn [-- FLAG...]       players of 120 games, each drawn from many people's
    plans.py prepare PLAYER.pgn... [-- FLAG...]   each 300 games against all later ones, with and without a repertoire

A player's file holds their games, oldest first, under the name "player". The flags go to Blindspot.
It needs python-chess.
"""

import collections
import io
import itertools
import json
import math
import random
import re
import statistics
import subprocess
import sys
import time
from typing import Any

import chess
import chess.pgn

from measured_run import BLINDSPOT

RUN = 100  # games
RUNS = 3
MADE_UP_GAMES = 120
MADE_UP_PLAYERS = 40
MADE_UP_POOL = 600  # games
PREPARED_FROM = 300
MOST_PREPARED_RUNS = 5
# These do not rise and fall with a player's errors as a whole.
OWN_LEVEL = {"haste", "time-trouble", "losing-on-time", "burning-time", "repeated-opening-errors"}


def games_of(file: str, *flags: str) -> list[str]:
    pgn = subprocess.check_output([BLINDSPOT, "convert", file, *flags], text=True)
    return ["[Event " + game for game in pgn.split("[Event ")[1:]]


def ask(command: str, games: list[str], flags: list[str]) -> Any:
    arguments = [BLINDSPOT, command, "-", "--player", "player", "--format", "json", *flags]
    return json.loads(subprocess.check_output(arguments, input="".join(games), text=True))


def runs_of(file: str) -> list[list[str]]:
    games = games_of(file, "--last", str(RUNS * RUN))
    return [games[first:first + RUN] for first in range(0, len(games), RUN)]


def verdicts(early: list[str], late: list[str], flags: list[str]) -> list[str]:
    day = re.findall(r'\[Date "(.*)"\]', late[0])[0]
    return [item["since"]["verdict"] for item in ask("profile", early + late, [*flags, "--baseline", day])["plan"]]


def check_plans(files: list[str], flags: list[str]) -> None:
    pairs, kept, judged, causes = [], [], [], []
    for runs in map(runs_of, files):
        profiles = [ask("profile", run, flags) for run in runs]
        causes += [cause for profile in profiles for cause in profile["causes"]]
        for at, (early, late) in enumerate(zip(profiles, profiles[1:])):
            pairs += [(a, b) for a, b in zip(early["causes"], late["causes"]) if a["games"] and b["games"]]
            kept += [any(item["id"] == other["id"] for other in late["plan"]) for item in early["plan"]]
            judged += verdicts(runs[at], runs[at + 1], flags)

    def correlation(chosen: list[tuple[Any, Any]]) -> str:
        early = [a["excess"] for a, _ in chosen]
        shrunk = statistics.correlation(early, [b["excess"] for _, b in chosen])
        raw = statistics.correlation(early, [b["cost"] - b["peers"] for _, b in chosen])
        return f"{shrunk:.2f} with the later excess, {raw:.2f} with it unshrunk ({len(chosen)})"

    print("All:", correlation(pairs))
    print("Without the habits:", correlation([pair for pair in pairs if not pair[0]["habit"]]))
    again = [b["cost"] > b["peers"] for a, b in pairs if a["stands_out"]]
    print(f"Stands out, and is above the peers again: {sum(again)} of {len(again)}")
    print(f"Any cause is above the peers: {sum(b['cost'] > b['peers'] for _, b in pairs)} of {len(pairs)}")
    print(f"An item is in the next plan too: {sum(kept)} of {len(kept)}")
    print(f"Of {len(judged)} items, {judged.count('better')} are called better and {judged.count('worse')} worse")
    flagged = [cause for cause in causes if cause["id"] == "losing-on-time"]
    seen, expected = (sum(cause[key] for cause in flagged) for key in ("cost", "peers"))
    print(f"Losing on time, seen over expected: {seen / expected:.2f}")


def measure_spreads(files: list[str], flags: list[str]) -> None:
    """What two runs of one player's games have in common is no luck, so their covariance is the true variance."""
    products: dict[str, list[tuple[float, float]]] = collections.defaultdict(list)
    for runs in map(runs_of, files):
        shares = []
        for run in runs:
            causes = [cause for cause in ask("profile", run, flags)["causes"] if cause["peers"]]
            errors = [cause for cause in causes if not cause["habit"]]
            level = sum(cause["cost"] for cause in errors) / sum(cause["peers"] for cause in errors)
            shares.append({"all errors": (level - 1, 1.0)} | {
                one["id"]: (one["cost"] / one["peers"] - (1 if one["id"] in OWN_LEVEL else level), one["peers"])
                for one in causes})
        for a, b in itertools.combinations(shares, 2):
            for cause in a.keys() & b.keys():
                products[cause].append((a[cause][0] * b[cause][0], a[cause][1] * b[cause][1]))
    for cause, weighed in sorted(products.items()):
        variance = sum(product * weight for product, weight in weighed) / sum(weight for _, weight in weighed)
        print(f"{cause}: {math.sqrt(max(variance, 0)):.2f}")


def check_made_up_players(files: list[str], flags: list[str]) -> None:
    pool = [game for game in games_of(files[0], "--first", str(MADE_UP_POOL)) if "[TimeControl" in game]
    chance = random.Random(1)
    flagged = []
    for _ in range(MADE_UP_PLAYERS):
        games = [re.sub(rf'\[({chance.choice(["White", "Black"])}) ".*"\]', r'[\1 "player"]', game)
                 for game in chance.sample(pool, MADE_UP_GAMES)]
        flagged.append([item["id"] for item in ask("profile", games, flags)["plan"] if item["stands_out"]])
    print(f"{sum(map(bool, flagged))} of {MADE_UP_PLAYERS} get an item that stands out:", *filter(None, flagged))


def positions_of(moves: list[str]) -> list[str]:
    board = chess.Board()
    positions = [board.epd()]
    for move in moves:
        board.push_uci(move)
        positions.append(board.epd())
    return positions


def openings_of(games: list[str], colour: str) -> list[dict[str, str]]:
    """For each game with that colour, the moves by their positions."""
    parsed = (chess.pgn.read_game(io.StringIO(game)) for game in games if f'[{colour.title()} "player"]' in game)
    openings = ([move.uci() for move in game.mainline_moves()][:24] for game in parsed)
    return [dict(zip(positions_of(moves), moves)) for moves in openings]


def seen_reach(trap: Any, later: list[dict[str, str]]) -> float | None:
    """The product of how often each of the opponent's moves came. None if a position never arose again."""
    reach = 1.0
    for position, move in list(zip(positions_of(trap["moves"]), trap["moves"]))[trap["colour"] == "black"::2]:
        played = [game[position] for game in later if position in game]
        if not played:
            return None
        reach *= played.count(move) / len(played)
        if reach == 0:
            break
    return reach


def prepared_from(games: list[str], repertoire: list[str], flags: list[str]) -> Any:
    start = time.monotonic()
    found = ask("prepare", games, [*flags, *repertoire])
    print(f"{time.monotonic() - start:.0f} s, {len(found['traps'])} lines", flush=True)
    return found


def check_preparation(files: list[str], flags: list[str]) -> None:
    pairs: dict[str, list[tuple[float, float]]] = collections.defaultdict(list)
    lines = []
    for file, other in zip(files, files[1:] + files[:1]):
        games = games_of(file)
        for end in range(PREPARED_FROM, len(games) - PREPARED_FROM // 4, PREPARED_FROM)[:MOST_PREPARED_RUNS]:
            later = {colour: openings_of(games[end:], colour) for colour in ("white", "black")}
            for repertoire in (list[str](), ["--repertoire", other, "--me", "player"]):
                found = prepared_from(games[end - PREPARED_FROM:end], repertoire, flags)
                lines += found["traps"]
                for title, kind in (("A likely line comes", "likely"), ("Plays along, by line", "traps")):
                    for line in found[kind]:
                        if line["reach"] and (reach := seen_reach(line, later[line["colour"]])) is not None:
                            pairs[title].append((line["reach"], reach))
                for trap in (trap for trap in found["traps"] if trap["p_mistake"] is not None):
                    last = positions_of(trap["moves"])[-1]
                    mistakes = [mistake["uci"] for mistake in trap["mistakes"]]
                    erred = [game[last] in mistakes for game in later[trap["colour"]] if last in game]
                    pairs["Goes wrong, by game"] += [(trap["p_mistake"], one) for one in erred]
                    if erred:
                        pairs["Goes wrong, by line"].append((trap["p_mistake"], statistics.mean(erred)))
    print(f"{sum(line['reach'] is not None for line in lines)} of {len(lines)} lines have numbers")
    for title, figures in pairs.items():
        predicted, seen = map(statistics.mean, zip(*figures))
        print(f"{title}: predicted {predicted:.0%}, seen {seen:.0%} ({len(figures)})")


def main() -> None:
    checks = {"plans": check_plans, "spreads": measure_spreads,
              "made-up": check_made_up_players, "prepare": check_preparation}
    if len(sys.argv) < 3 or sys.argv[1] not in checks:
        sys.exit(__doc__)
    end = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    checks[sys.argv[1]](sys.argv[2:end], sys.argv[end + 1:])


if __name__ == "__main__":
    main()
