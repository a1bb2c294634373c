"""Holds what a default run says of some games against a deep search: its advice, its marks and its lines.

    truth.py GAMES.pgn… [--games 50] [--depth 16] [--tries 100] [--noise] [--keep FOLDER]

It takes the newest games of ten moves or more, evenly from the files. It needs python-chess. The deep searches take
long, so they are kept in FOLDER. --noise puts a second deep search in Blindspot's place.
"""

import argparse
import dataclasses
import io
import json
import pathlib
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from typing import Any

import chess
import chess.engine
import chess.pgn

from measured_run import BLINDSPOT
from referee import MATE, Referee, win_percent

GIVEN_AWAY = 150  # centipawns
CLAIMS_MATERIAL = re.compile(r"\b(wins|gets a new) ")


@dataclasses.dataclass
class Said:
    """A position, and what Blindspot says of the move played in it."""

    board: chess.Board
    move: dict[str, Any]

    def __str__(self) -> str:
        return f"{self.board.fen()} {self.move['san']}: {self.move['note']}"


def newest_games(files: list[str], count: int) -> list[str]:
    histories = []
    for file in files:
        pgn = subprocess.check_output([BLINDSPOT, "convert", file], text=True)
        games = ["[Event " + game for game in pgn.split("[Event ")[1:]]
        histories.append([game for game in reversed(games) if re.search(r"\s11\.\s", game) and "[FEN" not in game])
    return [game for games in zip(*histories) for game in games][:count]


def annotate(texts: list[str]) -> Iterator[Said]:
    with tempfile.NamedTemporaryFile("w", suffix=".pgn") as file:
        print("".join(texts), file=file, flush=True)
        results = subprocess.check_output([BLINDSPOT, "annotate", file.name, "--format", "jsonl"], text=True)
    for text, result in zip(texts, results.splitlines()):
        board = chess.pgn.read_game(io.StringIO(text)).board()
        for move in json.loads(result)["moves"]:
            yield Said(board.copy(), move)
            board.push_uci(move["uci"])


def row(title: str, checks: Iterable[tuple[Said, bool]]) -> None:
    results = list(checks)
    faults = [said for said, is_fault in results if is_fault]
    print(f"| {title} | {len(faults)} of {len(results)} ({len(faults) / max(len(results), 1):.1%}) |", flush=True)
    for said in faults:
        print(f"    {said}")


def allows_short_mate(said: Said, referee: Referee) -> bool:
    return referee.score(said.board, said.move["best"]) <= 3 - MATE < referee.best(said.board)


def holds(judgement: str, loss: float) -> bool:
    return loss >= (2.5 if judgement == "inaccuracy" else 5)


def claimed_lines(said: Said) -> Iterator[tuple[chess.Board, list[str]]]:
    """Each starts with a move of the side that is said to win material."""
    why = said.move["why"]
    if why and CLAIMS_MATERIAL.search(why["text"]) and why["kind"] == "misses-material":
        yield said.board.copy(), why["better"]
    if why and CLAIMS_MATERIAL.search(why["text"]) and why["kind"] == "loses-material":
        after = said.board.copy()
        after.push_uci(said.move["uci"])
        yield after, why["refutation"]


def defences(board: chess.Board, line: list[str]) -> Iterator[tuple[chess.Board, str]]:
    for ply, move in enumerate(line):
        if ply % 2 == 1 and board.legal_moves.count() > 1:
            yield board.copy(), move
        board.push_uci(move)


def gives_away(board: chess.Board, move: str, referee: Referee) -> bool:
    best, played = (max(-1000, min(1000, score)) for score in (referee.best(board), referee.score(board, move)))
    return best - played >= GIVEN_AWAY


def judgement_when_tried(said: Said) -> Any:
    moves = " ".join(move.uci() for move in said.board.move_stack)
    answer = subprocess.check_output([BLINDSPOT, "position", said.board.root().fen(), "--moves", moves,
                                      "--try", said.move["uci"], "--format", "json"])
    return json.loads(answer)["tried"]["judgement"]


def mates_within(board: chess.Board, move: chess.Move, moves: int) -> bool:
    board.push(move)
    try:
        if moves == 1 or not any(board.legal_moves):
            return bool(board.is_checkmate())
        for reply in board.legal_moves:
            board.push(reply)
            is_mated = any(mates_within(board, last, moves - 1) for last in board.legal_moves)
            board.pop()
            if not is_mated:
                return False
        return True
    finally:
        board.pop()


def misses_short_mate(said: Said) -> bool:
    board = said.board.copy(stack=False)
    for moves in (1, 2):
        if any(mates_within(board, move, moves) for move in board.legal_moves):
            return not mates_within(board, board.parse_uci(said.move["uci"]), moves)
    return False


def report(all_said: list[Said], referee: Referee, tries: int) -> None:
    advised = [said for said in all_said if said.move["why"] or said.move["only_move"]]
    marked = [said for said in all_said if said.move["judgement"]]
    row("Recommended moves that lose 10 Win% points",
        ((said, referee.loss(said.board, said.move["best"]) >= 10) for said in advised))
    row("Recommended moves that allow a mate in three", ((said, allows_short_mate(said, referee)) for said in advised))
    row("Marks that do not hold",
        ((said, not holds(said.move["judgement"], referee.loss(said.board, said.move["uci"]))) for said in marked))
    row("Lines in which the loser gives away 1.5 pawns",
        ((said, any(gives_away(board, move, referee) for board, move in defences(*line)))
         for said in all_said for line in claimed_lines(said)))
    if tries > 0:
        row("Marked moves that are good when tried again",
            ((said, judgement_when_tried(said) is None) for said in marked[::max(1, len(marked) // tries)]))
        row("Missed mates in one or two with no note",
            ((said, not said.move["note"]) for said in all_said if misses_short_mate(said)))


def report_noise(all_said: list[Said], referee: Referee, second: Referee) -> None:
    """In the same positions, the second search's advice, marks and defences are held against the first."""
    marked = [said for said in all_said if said.move["judgement"]]
    row("A second search: recommended moves that lose 10 Win% points",
        ((said, referee.loss(said.board, second.lines(said.board)[0][0]) >= 10) for said in marked))
    losses = [(said, win_percent(second.best(said.board)) - win_percent(second.score(said.board, said.move["uci"])))
              for said in marked]
    row("A second search: marks that do not hold",
        ((said, not holds("inaccuracy" if loss < 10 else "mistake", referee.loss(said.board, said.move["uci"])))
         for said, loss in losses if loss >= 5))
    row("A second search: lines in which the loser gives away 1.5 pawns",
        ((said, any(gives_away(board, second.lines(board)[0][0], referee) for board, _ in defences(*line)))
         for said in all_said for line in claimed_lines(said)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", nargs="+")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--depth", type=int, default=16)
    parser.add_argument("--tries", type=int, default=100)
    parser.add_argument("--noise", action="store_true")
    parser.add_argument("--judge", default=str(pathlib.Path(BLINDSPOT).parent / "engine" / "stockfish"))
    parser.add_argument("--keep", type=pathlib.Path, default=pathlib.Path(BLINDSPOT).parent / "bench")
    options = parser.parse_args()
    all_said = list(annotate(newest_games(options.pgn, options.games)))
    print(f"{len(all_said)} moves")
    with chess.engine.SimpleEngine.popen_uci(options.judge) as engine:
        referee = Referee(engine, options.keep, options.depth, 1)
        report(all_said, referee, options.tries)
        if options.noise:
            # With two lines, the search takes another course from its first ply.
            report_noise(all_said, referee, Referee(engine, options.keep, options.depth, 2))


if __name__ == "__main__":
    main()
