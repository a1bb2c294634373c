"""python-chess reads our annotations, analyses through Blindspot, and plays clock games with it against Stockfish.

usage: check_python_chess.py BLINDSPOT [ENGINE_BEHIND_IT]
"""

import io
import os
import pathlib
import shutil
import subprocess
import sys

import chess
import chess.engine
import chess.pgn

# The clocks are made up, so that a busy machine loses no game. tests/bench/uci_overhead.py plays on real ones.
CLOCK_SECONDS = 3.0
INCREMENT_SECONDS = 0.02
SHARE_SPENT = 0.05


def check_annotations(blindspot):
    source = pathlib.Path(__file__).parents[2] / "docs" / "opera-game.pgn"
    text = subprocess.check_output([blindspot, "annotate", source, "--no-cache", "--rating", "1500"], text=True)
    game = chess.pgn.read_game(io.StringIO(text))
    assert not game.errors
    assert all(node.eval() is not None or node.board().is_checkmate() for node in game.mainline())
    # python-chess joins and rewrites comments; ours must still come out.
    stripped = subprocess.check_output([blindspot, "annotate", "-", "--strip"], input=str(game), text=True)
    assert stripped == subprocess.check_output([blindspot, "convert", source], text=True)


def check_analysis(ours):
    board = chess.Board()
    for san in "d4 d5 e3 Bf5 f3 e6 c3 Nc6 b3 Qf6 Bd3".split():
        board.push_san(san)
    lines = ours.analyse(board, chess.engine.Limit(depth=14), multipv=3)
    assert len(lines) == 3
    assert board.san(lines[0]["pv"][0]) == "Qg6"
    assert lines[0]["string"].startswith("Best Qg6: "), lines[0]["string"]
    print(lines[0]["string"])


def play(board, players, ponder):
    """python-chess raises on an illegal move."""
    clocks = {chess.WHITE: CLOCK_SECONDS, chess.BLACK: CLOCK_SECONDS}
    while not board.is_game_over(claim_draw=True):
        limit = chess.engine.Limit(white_clock=clocks[chess.WHITE], black_clock=clocks[chess.BLACK],
                                   white_inc=INCREMENT_SECONDS, black_inc=INCREMENT_SECONDS)
        move = players[board.turn].play(board, limit, game=id(board), ponder=ponder).move
        assert move, f"no move at {board.fen()}"
        clocks[board.turn] += INCREMENT_SECONDS - SHARE_SPENT * clocks[board.turn]
        board.push(move)
    print(f"{board.result(claim_draw=True)} after {board.ply()} plies")


def main(blindspot, behind=""):
    check_annotations(blindspot)
    stockfish = shutil.which("stockfish", path=os.environ["PATH"] + ":/usr/games")
    start = chess.engine.SimpleEngine.popen_uci
    with start(blindspot) as ours, start(stockfish) as other:
        if behind:
            ours.configure({"EnginePath": behind})
        check_analysis(ours)
        play(chess.Board(), {chess.WHITE: ours, chess.BLACK: other}, ponder=False)
        play(chess.Board.from_chess960_pos(77), {chess.WHITE: other, chess.BLACK: ours}, ponder=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
