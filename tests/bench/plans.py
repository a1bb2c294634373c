"""Whether plans and preparation hold in the games that players went on to play.

    plans.py plans PLAYER.pgn... [-- FLAG...]     120 games against the next 120
    plans.py made-up GAMES.pgn [-- FLAG...]       players of 120 games, each drawn from many people's
    plans.py prepare PLAYER.pgn... [-- FLAG...]   300 games against all later ones

A player's file holds their games, oldest first, under the name "player". The flags go to Blindspot.
It needs python-chess.
"""

import io
import json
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

GAMES = 120
MADE_UP_PLAYERS = 40
MADE_UP_POOL = 600  # games
PREPARED_FROM = 300


def games_of(file: str, *flags: str) -> list[str]:
    pgn = subprocess.check_output([BLINDSPOT, "convert", file, *flags], text=True)
    return ["[Event " + game for game in pgn.split("[Event ")[1:]]


def ask(command: str, games: list[str], flags: list[str]) -> Any:
    arguments = [BLINDSPOT, command, "-", "--player", "player", "--format", "json", *flags]
    return json.loads(subprocess.check_output(arguments, input="".join(games), text=True))


def check_plans(files: list[str], flags: list[str]) -> None:
    pairs = []
    for file in files:
        games = games_of(file, "--first", str(2 * GAMES))
        early, late = (ask("profile", part, flags)["causes"] for part in (games[:GAMES], games[GAMES:]))
        pairs += [(a, b) for a, b in zip(early, late) if a["games"] and b["games"]]

    def correlation(chosen: list[tuple[Any, Any]]) -> str:
        early = [a["excess"] for a, _ in chosen]
        shrunk = statistics.correlation(early, [b["excess"] for _, b in chosen])
        raw = statistics.correlation(early, [b["cost"] - b["peers"] for _, b in chosen])
        return f"{shrunk:.2f} with the later excess, {raw:.2f} with it unshrunk ({len(chosen)})"

    print("All:", correlation(pairs))
    print("Without the habits:", correlation([pair for pair in pairs if not pair[0]["habit"]]))
    for cause in dict.fromkeys(a["id"] for a, _ in pairs):
        print(f"  {cause}:", correlation([pair for pair in pairs if pair[0]["id"] == cause]))
    again = [b["cost"] > b["peers"] for a, b in pairs if a["stands_out"]]
    print(f"Stands out, and is above the peers again: {sum(again)} of {len(again)}")
    print(f"Any cause is above the peers: {sum(b['cost'] > b['peers'] for _, b in pairs)} of {len(pairs)}")


def check_made_up_players(files: list[str], flags: list[str]) -> None:
    pool = [game for game in games_of(files[0], "--first", str(MADE_UP_POOL)) if "[TimeControl" in game]
    chance = random.Random(1)
    flagged = []
    for _ in range(MADE_UP_PLAYERS):
        games = [re.sub(rf'\[({chance.choice(["White", "Black"])}) ".*"\]', r'[\1 "player"]', game)
                 for game in chance.sample(pool, GAMES)]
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


def check_preparation(files: list[str], flags: list[str]) -> None:
    reached: list[tuple[float, float]] = []
    erred: list[tuple[float, float]] = []
    for file in files:
        games = games_of(file)
        start = time.monotonic()
        traps = ask("prepare", games[:PREPARED_FROM], flags)["traps"]
        print(f"{file}: {time.monotonic() - start:.0f} s, {len(traps)} traps", flush=True)
        later = {colour: openings_of(games[PREPARED_FROM:], colour) for colour in ("white", "black")}
        for trap in traps:
            if (reach := seen_reach(trap, later[trap["colour"]])) is not None:
                reached.append((trap["reach"], reach))
            end = positions_of(trap["moves"])[-1]
            mistakes = [mistake["uci"] for mistake in trap["mistakes"]]
            erred += [(trap["p_mistake"], game[end] in mistakes) for game in later[trap["colour"]] if end in game]
    for title, pairs in (("Plays along, by trap", reached), ("Goes wrong, by game", erred)):
        predicted, seen = map(statistics.mean, zip(*pairs))
        print(f"{title}: predicted {predicted:.0%}, seen {seen:.0%} ({len(pairs)})")


def main() -> None:
    checks = {"plans": check_plans, "made-up": check_made_up_players, "prepare": check_preparation}
    if len(sys.argv) < 3 or sys.argv[1] not in checks:
        sys.exit(__doc__)
    end = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    checks[sys.argv[1]](sys.argv[2:end], sys.argv[end + 1:])


if __name__ == "__main__":
    main()
