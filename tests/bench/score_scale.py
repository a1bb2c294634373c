"""Measures another Stockfish's centipawns against those of 15.1, for engine_bridge/uci/score_scale.cpp.

    score_scale.py GAMES.pgn STOCKFISH_15_1 OTHER_STOCKFISH

Both search the same positions. Scores that are equally rare are taken to mean the same. It needs python-chess.
"""

import argparse
import bisect

import chess
import chess.engine
import chess.pgn


def positions(file: str, count: int) -> list[chess.Board]:
    boards: list[chess.Board] = []
    with open(file, encoding="utf-8") as games:
        while len(boards) < count and (game := chess.pgn.read_game(games)):
            boards += [node.board() for node in list(game.mainline())[8:-1:5]]
    return boards[:count]


def leads(program: str, boards: list[chess.Board], depth: int) -> list[int]:
    """By how much one side leads in each position, least first."""
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        found = [engine.analyse(board, chess.engine.Limit(depth=depth), game=object()) for board in boards]
    return sorted(abs(info["score"].relative.score(mate_score=100_000)) for info in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn")
    parser.add_argument("reference")
    parser.add_argument("other")
    parser.add_argument("--positions", type=int, default=4000)
    parser.add_argument("--depth", type=int, default=10)
    options = parser.parse_args()
    boards = positions(options.pgn, options.positions)
    reference = leads(options.reference, boards, options.depth)
    other = leads(options.other, boards, options.depth)
    print("| Its centipawns | Those of 15.1 | Positions with a greater lead |\n|--:|--:|--:|")
    for lead in (25, 50, 100, 150, 200, 300, 400, 500, 600, 700, 800, 1000):
        rank = min(bisect.bisect(other, lead), len(other) - 1)
        print(f"| {lead} | {reference[rank]} | {len(other) - rank} |")


if __name__ == "__main__":
    main()
