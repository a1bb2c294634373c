"""Does PlayLikeHuman play at its label?

    human_play.py GAMES.pgn [GAMES_AT_EACH_RATING]

It plays itself at three ratings, and `annotate` judges those games and as many of real players of the same ratings.
Only moves in undecided positions count, because people resign and it does not. Then each setting plays the next.
It needs python-chess.
"""

import concurrent.futures
import io
import json
import math
import subprocess
import sys
from collections.abc import Iterator

import chess
import chess.engine
import chess.pgn

from measured_run import BLINDSPOT

RATINGS = (1100, 1500, 1900)
BAND = 100
MOST_PLIES = 80
DECIDED_CENTIPAWNS = 600
DEPTH = 10


def play(white: int, black: int, most_plies: int) -> chess.Board:
    board = chess.Board()
    with chess.engine.SimpleEngine.popen_uci(BLINDSPOT) as engine:
        while not board.is_game_over(claim_draw=True) and board.ply() < most_plies:
            options = {"PlayLikeHuman": True, "HumanRating": white if board.turn else black}
            move = engine.play(board, chess.engine.Limit(depth=1), options=options).move
            assert move
            board.push(move)
    return board


def real_games(path: str, rating: int, count: int) -> Iterator[chess.Board]:
    """Blitz and rapid since 2015."""
    command = [BLINDSPOT, "convert", path, "--since", "2015-01-01", "--speed", "blitz,rapid"]
    text = io.StringIO(subprocess.run(command, capture_output=True, text=True, check=False).stdout)
    while count > 0:
        start = text.tell()
        tags = chess.pgn.read_headers(text)
        if tags is None:
            return
        if all(abs(int(tags.get(tag, "0")) - rating) <= BAND for tag in ("WhiteElo", "BlackElo")):
            text.seek(start)
            game = chess.pgn.read_game(text)
            assert game
            board = game.end().board()
            while board.ply() > MOST_PLIES:
                board.pop()
            count -= 1
            yield board


def error_rates(boards: list[chess.Board]) -> str:
    pgn = "\n\n".join(str(chess.pgn.Game.from_board(board)) for board in boards)
    command = [BLINDSPOT, "annotate", "-", "--format", "jsonl", "--rating", "1500", "--depth", str(DEPTH)]
    marks = []
    for line in subprocess.run(command, input=pgn, capture_output=True, text=True, check=True).stdout.splitlines():
        moves = json.loads(line)["moves"]
        for before, move in zip(moves, moves[1:]):
            if abs((before["eval"] or {}).get("cp", DECIDED_CENTIPAWNS)) < DECIDED_CENTIPAWNS:
                marks.append(move["judgement"])
    errors = (marks.count("mistake") + marks.count("blunder")) / len(marks)
    margin = 1.96 * math.sqrt(errors * (1 - errors) / len(marks))
    return (f"mistakes and blunders {errors:.1%} (±{margin:.1%}), blunders {marks.count('blunder') / len(marks):.1%}, "
            f"of {len(marks)} moves")


def points_of_higher(lower: int, higher: int, game: int) -> float:
    is_white = game % 2 == 0
    outcome = play(*((higher, lower) if is_white else (lower, higher)), 300).outcome(claim_draw=True)
    return 0.5 if outcome is None or outcome.winner is None else float(outcome.winner == is_white)


def main() -> None:
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 40
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        for rating in RATINGS:
            own = list(pool.map(play, [rating] * count, [rating] * count, [MOST_PLIES] * count))
            print(f"{rating}, the model: {error_rates(own)}")
            print(f"{rating}, people:    {error_rates(list(real_games(sys.argv[1], rating, count)))}", flush=True)
        games = count // 2
        for lower, higher in zip(RATINGS, RATINGS[1:]):
            points = sum(pool.map(points_of_higher, [lower] * games, [higher] * games, range(games)))
            print(f"{higher} against {lower}: {points} of {games}", flush=True)


if __name__ == "__main__":
    main()
