"""Are mates in one, and loose queens, missed as often as `predict` says?

    plain.py GAMES.pgn... [--last N] [--model FILE]...

python-chess finds the positions, in the moves of both sides: one move alone mates, or an unguarded queen can be taken,
and Stockfish at depth 10 takes it. The margins treat each game as one draw.
"""

import argparse
import collections
import csv
import dataclasses
import io
import math
import pathlib
import subprocess
import tomllib
from collections.abc import Iterator

import chess
import chess.engine
import chess.pgn

from measured_run import BLINDSPOT, STOCKFISH

CONVERSIONS = tomllib.loads((pathlib.Path(__file__).parents[2] / "configs" / "default.toml").read_text())["rating"]


@dataclasses.dataclass
class Case:
    group: str
    game: int
    missed: bool
    row: dict[str, object]  # for `predict`


def on_lichess(rating: int, tags: chess.pgn.Headers) -> int:
    if tags["Site"] != "Chess.com":
        return rating
    base, _, increment = tags["TimeControl"].rpartition("/")[2].partition("+")
    duration = int(base) + 40 * int(increment or 0)
    speed = "bullet" if duration < 180 else "blitz" if duration < 480 else "rapid"
    return int(CONVERSIONS[f"chesscom_{speed}_slope"] * rating + CONVERSIONS[f"chesscom_{speed}_offset"])


def plain_move(board: chess.Board, engine: chess.engine.SimpleEngine) -> tuple[str, chess.Move] | None:
    mates = []
    for move in board.legal_moves:
        board.push(move)
        mates += [move] if board.is_checkmate() else []
        board.pop()
    if mates:
        return ("mate in one", mates[0]) if len(mates) == 1 and board.legal_moves.count() > 1 else None
    them = not board.turn
    queens = [square for square in board.pieces(chess.QUEEN, them) if not board.attackers(them, square)]
    captures = [move for move in board.legal_moves if move.to_square in queens]
    if len(captures) != 1 or not board.pieces(chess.QUEEN, board.turn) or board.legal_moves.count() == 1:
        return None
    best = engine.play(board, chess.engine.Limit(depth=10)).move
    return ("loose queen", best) if best == captures[0] else None


def cases_in(game: chess.pgn.Game, number: int, engine: chess.engine.SimpleEngine) -> Iterator[Case]:
    board, tags = game.board(), game.headers
    clocks: dict[chess.Color, float | None] = {chess.WHITE: None, chess.BLACK: None}
    for node in game.mainline():
        rating = tags.get("WhiteElo" if board.turn else "BlackElo", "")
        if rating.isdigit() and "FEN" not in tags and (found := plain_move(board, engine)):
            band = "below 1200" if int(rating) < 1200 else "1200 to 2199" if int(rating) < 2200 else "2200 and above"
            yield Case(f"{found[0]}, {band}", number, node.move != found[1],
                       {"moves": " ".join(map(str, board.move_stack)), "best": found[1], "clock": clocks[board.turn],
                        "rating": on_lichess(int(rating), tags), "time_control": tags.get("TimeControl", ""),
                        "site": tags["Site"], "date": tags["Date"]})
        clocks[board.turn] = node.clock()
        board.push(node.move)


def report(cases: list[Case], models: list[str]) -> None:
    rows = io.StringIO()
    writer = csv.DictWriter(rows, list(cases[0].row))
    writer.writeheader()
    writer.writerows(case.row for case in cases)
    answers = subprocess.check_output([BLINDSPOT, "predict", "-", *(f"--model={model}" for model in models)],
                                      input=rows.getvalue(), text=True)
    groups = collections.defaultdict(list)
    for case, answer in zip(cases, csv.DictReader(answers.splitlines()), strict=True):
        groups[case.group].append((case, float(answer["p_miss"])))
    for group, members in sorted(groups.items()):
        by_game: dict[int, float] = collections.defaultdict(float)
        for case, chance in members:
            by_game[case.game] += chance - case.missed
        count = len(members)
        margin = 1.96 * math.sqrt(sum(error ** 2 for error in by_game.values())) / count
        print(f"{group}: predicted {sum(chance for _, chance in members) / count:.1%}, "
              f"seen {sum(case.missed for case, _ in members) / count:.1%} (±{margin:.1%}), of {count}")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--last", default="500")
    parser.add_argument("--model", action="append", default=[])
    arguments = parser.parse_args()
    cases: list[Case] = []
    with chess.engine.SimpleEngine.popen_uci(STOCKFISH) as engine:
        for file in arguments.files:
            newest = subprocess.check_output([BLINDSPOT, "convert", file, "--last", arguments.last], text=True)
            pgn = io.StringIO(newest)
            while game := chess.pgn.read_game(pgn):
                cases += list(cases_in(game, len(cases), engine))
    report(cases, arguments.model)


if __name__ == "__main__":
    main()
