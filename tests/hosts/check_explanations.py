"""Checks Blindspot's explanations with python-chess, which shares no code with it.

    check_explanations.py games GAMES.pgn [FLAGS…]     every `why` must be proved by its lines
    check_explanations.py puzzles PUZZLES.csv COUNT    a Lichess puzzle's first move must be refuted by its solution
    check_explanations.py reasons REASONS.json         the reason must make the point of a labelled one
    check_explanations.py data FOLDER                  those two on the optional real data, or that in $BLINDSPOT_DATA

$BLINDSPOT is the program.
"""

import collections
import csv
import io
import json
import os
import re
import subprocess
import sys
import tempfile

import chess
import chess.pgn

# A square after a word such as "on" or "guards" is no pawn's move.
MOVE = r"\b(?:O-O(?:-O)?|(?:[KQRBN][a-h1-8]?x?|[a-h]x|(?<=allows )|(?<=misses )|(?<=was )|(?<=then ))[a-h][1-8])[+#]?"
MOST_WORDS = 45
VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}
TACTICS = {"mate", "hangingPiece", "fork", "pin", "skewer", "discoveredAttack", "discoveredCheck", "doubleCheck",
           "trappedPiece", "capturingDefender", "attraction", "deflection", "interference", "xRayAttack",
           "intermezzo", "promotion", "sacrifice"}


def annotate(pgn, flags=()):
    with tempfile.TemporaryDirectory() as home:
        environment = {"XDG_CACHE_HOME": home, **os.environ, "XDG_CONFIG_HOME": home}
        text = subprocess.check_output([os.environ["BLINDSPOT"], "annotate", "-", "--format", "jsonl", *flags],
                                       input=pgn, text=True, env=environment)
    return [json.loads(line) for line in text.splitlines()]


def lead(board, side):
    return sum(VALUES[man.piece_type] * (1 if man.color == side else -1) for man in board.piece_map().values())


def played(board, moves):
    board = board.copy()
    for move in moves:
        board.push_uci(move)
    return board


def is_drawn(board):
    """A position with only kings and pawns that cannot move stands for a dead one."""
    locked = board.occupied == board.kings | board.pawns and not any(board.generate_legal_moves(board.pawns))
    return (board.is_stalemate() or board.is_repetition() or board.is_insufficient_material() or locked
            or board.is_fifty_moves())


def is_book_ending(board):
    """The tests of the endings hold these against the tablebases."""
    return not board.queens | board.rooks and chess.popcount(board.occupied) <= 7


def is_at_rest(end, moves):
    if end.is_checkmate() or is_drawn(end):
        return True
    before = end.copy()
    last = before.pop()
    can_be_taken_back = before.is_capture(last) and any(move.to_square == last.to_square for move in end.legal_moves)
    return bool(moves) and not end.is_check() and not can_be_taken_back


def sans(board, moves):
    board = board.copy()
    return {board.san_and_push(board.parse_uci(move)) for move in moves}


def flaws_of(board, move):
    why, side = move["why"], board.turn
    after = played(board, [move["uci"]])
    refuted, better = played(after, why["refutation"]), played(board, why["better"])
    was, is_, could_be = lead(board, side), lead(refuted, side), lead(better, side)
    # Only the line that is said to end in a theoretical draw may stop in a book ending.
    is_theory = "theoretical draw" in why["text"]
    book_refuted = is_theory and why["kind"] == "allows-draw" and is_book_ending(refuted)
    book_better = is_theory and why["kind"] != "allows-draw" and is_book_ending(better)
    proved = {
        "allows-mate": refuted.is_checkmate() and refuted.turn == side,
        "misses-mate": better.is_checkmate() and better.turn != side,
        "loses-material": is_ < was and is_ < could_be,
        "misses-material": could_be > was and could_be > is_,
        "allows-draw": is_drawn(refuted) or book_refuted,
        "misses-draw": is_drawn(better) or book_better,
    }
    proved["positional"] = not any(proved[kind] for kind in list(proved)[:4])
    shown = sans(board, [move["uci"], *why["refutation"]]) | sans(board, why["better"])
    if why["expected"]:
        shown |= sans(after, [why["expected"]])
    named = set(re.findall(r"\b(?:[KQRBN][a-h1-8]?x?|[a-h]x)[a-h][1-8](?:=[QRBN])?[+#]?", why["text"]))
    men = re.findall(r"the (pawn|knight|bishop|rook) on ([a-h][1-8])", why["text"])
    boards = [played(start, line[:plies]) for start, line in ((after, why["refutation"]), (board, why["better"]))
              for plies in range(len(line) + 1)]
    checks = {
        "the kind": proved[why["kind"]],
        "the better move": why["better"][0] == move["best"],
        "the end of the refutation": book_refuted or is_at_rest(refuted, why["refutation"]),
        "the end of the better line": book_better or is_at_rest(better, why["better"]),
        "the moves named": named <= shown,
        "the count of moves": len(set(re.findall(MOVE, why["text"])) - {move["san"]}) <= 3,
        "the length": len(why["text"].split()) <= MOST_WORDS,
        "the men named": all(any(at.piece_type_at(chess.parse_square(square)) == chess.PIECE_NAMES.index(name)
                                 for at in boards) for name, square in men),
        "the threat": all(chess.Move.from_uci(threat) in played(board, ["0000"]).legal_moves
                          for threat in why["threat"]),
    }
    return [name for name, holds in checks.items() if not holds]


def report(title, count, total, least):
    print(f"{title}: {count} of {total} ({count / total:.1%})")
    return count >= least * total


def check_games(file, *flags):
    with open(file, encoding="utf-8") as games:
        pgn = games.read()
    stream = io.StringIO(pgn)
    kinds, blunders, unproved = collections.Counter(), collections.Counter(), 0
    for result in annotate(pgn, flags):
        board = chess.pgn.read_game(stream).board()
        for move in result["moves"]:
            is_marked = move["judgement"] or move["missed"]
            flaws = flaws_of(board, move) if move["why"] else ["that it is there"] if is_marked else []
            if flaws:
                unproved += 1
                print(f"{board.fen()} {move['san']}: wrong in {', '.join(flaws)}: {move['why']}")
            if move["why"]:
                kinds[move["why"]["kind"]] += 1
                blunders[move["why"]["kind"] != "positional"] += move["judgement"] == "blunder"
            board.push_uci(move["uci"])
    print(dict(kinds))
    return all([report("Proved", kinds.total() - unproved, kinds.total(), 1),
                report("Blunders with a concrete reason", blunders[True], blunders.total(), 0.7)])


def first_moves(starts):
    """The annotation of each FEN's one move."""
    return [game["moves"][0] for game in annotate("".join(f'[FEN "{fen}"]\n\n{move} *\n\n' for fen, move in starts))]


def check_puzzles(file, count):
    with open(file, encoding="utf-8") as rows:
        puzzles = [row for row in csv.DictReader(rows) if TACTICS & set(row["Themes"].split())][:int(count)]
    moves = first_moves((puzzle["FEN"], puzzle["Moves"].split()[0]) for puzzle in puzzles)
    whys = [(puzzle, move["why"]) for puzzle, move in zip(puzzles, moves) if move["why"]]
    solved = sum(why["refutation"][:1] == puzzle["Moves"].split()[1:2] for puzzle, why in whys)
    named = sum(why["motif"] in puzzle["Themes"].split() for puzzle, why in whys)
    # Most of the others are moves of a side that is being mated whatever it does.
    return all([report("Marked", len(whys), len(puzzles), 0.8),
                report("The refutation starts with the solution", solved, len(whys), 0.9),
                report("The motif is among the themes", named, len(whys), 0.75)])


def check_reasons(file):
    """The same point: the text names the move that the labelled reason turns on."""
    with open(file, encoding="utf-8") as reasons:
        errors = [error for error in json.load(reasons) if error["concrete"]]
    same = 0
    for error, move in zip(errors, first_moves((error["fen"], error["move"]) for error in errors)):
        firsts = {error["refutation"][0], error["better"][0]}
        key_moves = {first for first in firsts if first.rstrip("+#") in error["reason"]} or firsts
        same += move["why"] is not None and any(key in move["why"]["text"] for key in key_moves)
    return report("The same point", same, len(errors), 0.9)


def check_data(folder):
    folder = os.environ.get("BLINDSPOT_DATA", folder)
    if not os.path.exists(f"{folder}/reasons.json"):
        print(f"SKIPPED: there is no real data in {folder}")
        sys.exit(77)
    with tempfile.NamedTemporaryFile() as puzzles:
        subprocess.run(["zstd", "-dc", f"{folder}/puzzles/train-natural.csv.zst"], stdout=puzzles, check=True)
        return all([check_puzzles(puzzles.name, 200), check_reasons(f"{folder}/reasons.json")])


if __name__ == "__main__":
    check = {"games": check_games, "puzzles": check_puzzles, "reasons": check_reasons, "data": check_data}[sys.argv[1]]
    sys.exit(0 if check(*sys.argv[2:]) else 1)
