"""Makes the sheets on which notes and stories are graded blind, and counts the grades.

    grading.py sheets GAMES.pgn NOTES.jsonl STORIES.jsonl FOLDER [--engine PATH]
    grading.py count FOLDER

NOTES.jsonl is what `annotate --format jsonl` says of the games, and STORIES.jsonl the same with `--player`.
A grader reads positions.txt or games.txt, and writes down a coach's point for each. Only then do they read notes.txt or
stories.txt, and write a line for each to notes.tsv or stories.tsv: its number, a tab, and one of the grades below.
"""

import argparse
import collections
import json
import pathlib
import random
from typing import Any

import chess
import chess.engine
import chess.pgn

GRADES = ("right", "beside", "empty", "false")
NOTES = 100
STORIES = 30
MOST_FROM_A_GAME = 5
DEPTH = 15

Json = dict[str, Any]


def lines_of(engine: chess.engine.SimpleEngine, board: chess.Board, count: int) -> list[str]:
    if board.is_game_over():
        return ["  the game is over"]
    found = engine.analyse(board, chess.engine.Limit(depth=DEPTH), multipv=count)
    return [f"  {line['score'].white()}: {board.variation_san(line['pv'][:10])}" for line in found]


def position_sheet(engine: chess.engine.SimpleEngine, board: chess.Board, move: Json) -> str:
    earlier = board.copy()
    recent = [earlier.pop() for _ in range(min(4, len(board.move_stack)))]
    after = board.copy()
    after.push_uci(move["uci"])
    rows = [f"{8 - rank} {row}" for rank, row in enumerate(str(board).splitlines())]
    return "\n".join([board.fen(), *rows, "  a b c d e f g h", f"Before: {earlier.variation_san(recent[::-1])}",
                      f"Played by {chess.COLOR_NAMES[board.turn]}: {move['san']}",
                      "Best lines, in centipawns for White:", *lines_of(engine, board, 3),
                      "After the move played:", *lines_of(engine, after, 2)])


def game_sheet(game: chess.pgn.Game, result: Json) -> str:
    def entry(move: Json) -> str:
        score = move["eval"] or {}
        mark = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}.get(move["judgement"], "")
        value = f"#{score['mate']}" if "mate" in score else f"{score['cp'] / 100:+.1f}" if score else "end"
        return f"{(move['ply'] + 1) // 2}.{'' if move['ply'] % 2 else '..'}{move['san']}{mark}({value})"

    tags = [f"{tag}: {game.headers.get(tag)}" for tag in ("White", "Black", "Result", "Termination", "TimeControl")]
    return "; ".join(tags) + "\n" + " ".join(map(entry, result["moves"]))


def write_numbered(file: pathlib.Path, entries: list[str]) -> None:
    file.write_text("".join(f"#{number} {entry}\n\n" for number, entry in enumerate(entries, 1)), encoding="utf-8")


def make_sheets(options: argparse.Namespace) -> None:
    with options.games.open(encoding="utf-8") as stream:
        games = []
        while game := chess.pgn.read_game(stream):
            games.append(game)
    results, told = ([json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
                     for file in (options.notes, options.stories))
    chooser = random.Random(1)
    errors: list[tuple[chess.Board, Json]] = []
    for game, result in zip(games, results):
        marked = [move for move in result["moves"] if move["judgement"] in ("mistake", "blunder")]
        for move in chooser.sample(marked, min(len(marked), MOST_FROM_A_GAME)):
            board = game.board()
            for earlier in result["moves"][:move["ply"] - 1]:
                board.push_uci(earlier["uci"])
            errors.append((board, move))
    errors = chooser.sample(errors, min(len(errors), NOTES))
    options.folder.mkdir(exist_ok=True)
    with chess.engine.SimpleEngine.popen_uci(options.engine) as engine:
        write_numbered(options.folder / "positions.txt", [position_sheet(engine, *error) for error in errors])
    write_numbered(options.folder / "notes.txt", [move["note"] for _, move in errors])
    write_numbered(options.folder / "games.txt", [game_sheet(*pair) for pair in zip(games[:STORIES], results)])
    write_numbered(options.folder / "stories.txt", [result["story"]["text"] for result in told[:STORIES]])


def count(options: argparse.Namespace) -> None:
    for file in sorted(options.folder.glob("*.tsv")):
        grades = collections.Counter(line.split("\t")[1] for line in file.read_text(encoding="utf-8").splitlines())
        print(f"{file.stem}, of {grades.total()}:", ", ".join(f"{grade} {grades[grade]}" for grade in GRADES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    sheets = commands.add_parser("sheets")
    for name in ("games", "notes", "stories", "folder"):
        sheets.add_argument(name, type=pathlib.Path)
    sheets.add_argument("--engine", default="build/engine/stockfish")
    sheets.set_defaults(run=make_sheets)
    counter = commands.add_parser("count")
    counter.add_argument("folder", type=pathlib.Path)
    counter.set_defaults(run=count)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
