"""A deep search, against which the benchmarks hold what Blindspot says."""

import json
import math
import pathlib
from typing import Any

import chess
import chess.engine

MATE = 10_000

Lines = list[tuple[str, int]]  # moves and the mover's centipawns, best first


def win_percent(centipawns: int) -> float:
    return 100 / (1 + math.exp(-0.00368208 * centipawns))


def lines_of(engine: chess.engine.SimpleEngine, board: chess.Board, depth: int, lines: int, **how: Any) -> Lines:
    if not any(board.legal_moves):
        return [("", -MATE if board.is_check() else 0)]
    infos = engine.analyse(board, chess.engine.Limit(depth=depth), multipv=lines, **how)
    return [(info["pv"][0].uci(), info["score"].relative.score(mate_score=MATE)) for info in infos]


class Referee:
    """Searches from a cleared hash, and keeps its answers in a folder."""

    def __init__(self, engine: chess.engine.SimpleEngine, folder: pathlib.Path, depth: int, lines: int) -> None:
        self.engine, self.depth, self.count = engine, depth, lines
        folder.mkdir(parents=True, exist_ok=True)
        self.file = folder / f"{engine.id['name']}, depth {depth}, {lines} lines.jsonl"
        self.known: dict[str, Lines] = dict(map(json.loads, self.file.open())) if self.file.exists() else {}

    def lines(self, board: chess.Board, only: str = "") -> Lines:
        key = f"{board.fen()} {only}"
        if key not in self.known:
            among = {"root_moves": [chess.Move.from_uci(only)]} if only else {}
            count = 1 if only else self.count
            self.known[key] = lines_of(self.engine, board, self.depth, count, game=object(), **among)
            with self.file.open("a") as kept:
                print(json.dumps([key, self.known[key]]), file=kept)
        return self.known[key]

    def best(self, board: chess.Board) -> int:
        return self.lines(board)[0][1]

    def score(self, board: chess.Board, move: str) -> int:
        known = dict(self.lines(board))
        return known[move] if move in known else self.lines(board, move)[0][1]

    def loss(self, board: chess.Board, move: str) -> float:
        """Win% points."""
        return win_percent(self.best(board)) - win_percent(self.score(board, move))
