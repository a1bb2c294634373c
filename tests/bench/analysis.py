"""Compares a default run with a plain python-chess loop: their CPU time, and their labels against depth 18.

    analysis.py GAMES.pgn [--games 50] [--judge STOCKFISH] [--keep FOLDER]

Run it on a quiet machine. It needs python-chess. The depth-18 searches take long, so they are kept in FOLDER.
"""

import argparse
import dataclasses
import io
import json
import math
import pathlib
import resource
import subprocess
import tempfile
from collections.abc import Callable

import chess
import chess.engine
import chess.pgn

from measured_run import BLINDSPOT, STOCKFISH, measure
from referee import MATE, Lines, Referee, lines_of, win_percent

ONLY_MOVE_GAP = 150


@dataclasses.dataclass
class Verdict:
    """What one analyser says of one move."""

    best: str
    gap: int  # centipawns from the best move to the second
    loss: float  # Win% points
    is_marked: bool
    is_mistake: bool
    is_only_move: bool


def gap_of(scores: list[int]) -> int:
    clamped = [max(-500, min(500, score)) for score in scores]
    return clamped[0] - clamped[1] if len(scores) > 1 else 0


def verdict_from(lines: Lines, played: str, after: int) -> Verdict:
    best, before = lines[0]
    loss = 0.0 if played == best else win_percent(before) - win_percent(after)
    # As in Blindspot: a short mate that is lost or allowed is a mistake unless the game was decided, a long one is not.
    mate, lead = (before, after) if before > MATE / 2 else (-after, -before)
    if played != best and mate > MATE / 2 > lead:
        loss = 0 if MATE - mate > 7 and lead >= 400 else 15 if lead < 1000 else 5
    gap = gap_of([score for _, score in lines])
    return Verdict(best, gap, loss, loss >= 5, loss >= 10, gap > ONLY_MOVE_GAP)


def cpu_seconds() -> float:
    """Of this process, and of its children that have ended."""
    usages = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def plain_loop(games: list[chess.pgn.Game]) -> list[Verdict]:
    """One long-lived Stockfish, depth 14, two lines."""
    verdicts = []
    with chess.engine.SimpleEngine.popen_uci(STOCKFISH) as engine:
        for game in games:
            found = [lines_of(engine, node.board(), 14, 2) for node in [game, *game.mainline()]]
            verdicts += [verdict_from(found[ply], move.uci(), -found[ply + 1][0][1])
                         for ply, move in enumerate(game.mainline_moves())]
        engine.quit()  # its time counts only once it has been waited for
    return verdicts


def default_run(pgn: pathlib.Path, folder: pathlib.Path) -> list[Verdict]:
    result = folder / "result.jsonl"
    run = measure(["annotate", str(pgn), "-o", str(result)], folder)
    print(f"Blindspot: {run.seconds:.0f} s, {run.own_cpu_share:.0%} of the CPU its own, {run.peak_megabytes:.0f} MB")
    verdicts = []
    for line in result.read_text().splitlines():
        for move in json.loads(line)["moves"]:
            evals = [shown["eval"] for shown in move["lines"]]
            scores = [score.get("cp", math.copysign(MATE, score.get("mate", 0))) for score in evals]
            verdicts.append(Verdict(move["best"], abs(gap_of(scores)), 0, move["judgement"] is not None,
                                    move["judgement"] in ("mistake", "blunder"), move["only_move"]))
    return verdicts


class Judge(Referee):
    def __init__(self, engine: chess.engine.SimpleEngine, folder: pathlib.Path) -> None:
        super().__init__(engine, folder, 18, 2)

    def verdict(self, board: chess.Board, move: str) -> Verdict:
        return verdict_from(self.lines(board), move, self.score(board, move))


def f1(said: list[Verdict], true: list[Verdict], label: Callable[[Verdict], bool]) -> str:
    pairs = [(label(a), label(b)) for a, b in zip(said, true)]
    score = 2 * sum(a and b for a, b in pairs) / max(sum(a + b for a, b in pairs), 1)
    return f"{score:.3f} ({sum(b for _, b in pairs)})"


def refuted(said: list[Verdict], true: list[Verdict], boards: list[chess.Board], judge: Judge) -> str:
    """A recommended move that is a mistake, a mistake that earns no mark, an only move with a rival within 50."""
    claims = []
    for verdict, deep, board in zip(said, true, boards):
        if verdict.is_marked or verdict.is_only_move:
            claims.append(judge.verdict(board, verdict.best).is_mistake)
        if verdict.is_mistake:
            claims.append(not deep.is_marked)
        if verdict.is_only_move:
            claims.append(deep.gap <= 50)
    return f"{sum(claims) / len(claims):.2%} ({sum(claims)} of {len(claims)})"


def compare(games: list[chess.pgn.Game], ours: list[Verdict], loop: list[Verdict], judge: Judge) -> None:
    nodes = [node for game in games for node in game.mainline()]
    # Where neither sees the least sign of a label, depth 18 is taken to see none either.
    chosen = [at for at, (a, b) in enumerate(zip(ours, loop))
              if a.is_marked or b.loss >= 4 or max(a.gap, b.gap) > ONLY_MOVE_GAP / 2]
    boards = [nodes[at].parent.board() for at in chosen]
    true = [judge.verdict(board, nodes[at].move.uci()) for at, board in zip(chosen, boards)]
    print(f"\n{judge.engine.id['name']} at depth 18, on {len(chosen)} of {len(nodes)} moves\n")
    print("| | F1, only moves | F1, mistakes and blunders | Claims refuted |\n|---|--:|--:|--:|")
    for title, verdicts in (("Blindspot", ours), ("The plain loop", loop)):
        said = [verdicts[at] for at in chosen]
        print(f"| {title} | {f1(said, true, lambda verdict: verdict.is_only_move)} "
              f"| {f1(said, true, lambda verdict: verdict.is_mistake)} | {refuted(said, true, boards, judge)} |")


def settle_disputes(games: list[chess.pgn.Game], ours: list[Verdict], loop: list[Verdict], judge: Judge) -> None:
    """An engine tends to agree with itself, so the loop's own engine is asked too, where the two differ."""
    nodes = [node for game in games for node in game.mainline()]
    for label in ("is_only_move", "is_mistake"):
        ours_right = [getattr(judge.verdict(node.parent.board(), node.move.uci()), label) == getattr(a, label)
                      for node, a, b in zip(nodes, ours, loop) if getattr(a, label) != getattr(b, label)]
        print(f"{label}: {judge.engine.id['name']} sides with Blindspot in {sum(ours_right)} of {len(ours_right)}")


def games_without_evaluations(file: str, count: int) -> list[str]:
    pgn = subprocess.check_output([BLINDSPOT, "convert", file, "--first", str(count * 4)], text=True)
    return ["[Event " + game for game in pgn.split("[Event ")[1:] if "[%eval" not in game][:count]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--judge", default=str(pathlib.Path(BLINDSPOT).parent / "engine" / "stockfish"))
    parser.add_argument("--keep", type=pathlib.Path, default=pathlib.Path(BLINDSPOT).parent / "bench")
    options = parser.parse_args()
    texts = games_without_evaluations(options.pgn, options.games)
    games = [chess.pgn.read_game(io.StringIO(text)) for text in texts]

    start = cpu_seconds()
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        (folder / "games.pgn").write_text("".join(texts))
        ours = default_run(folder / "games.pgn", folder)
    our_cpu = cpu_seconds() - start
    loop = plain_loop(games)
    loop_cpu = cpu_seconds() - start - our_cpu
    print(f"CPU: {our_cpu:.0f} s, and {loop_cpu:.0f} s for the loop: {loop_cpu / our_cpu:.1f} times ours", flush=True)

    with chess.engine.SimpleEngine.popen_uci(options.judge) as engine:
        compare(games, ours, loop, Judge(engine, options.keep))
        settle_disputes(games, ours, loop, Judge(engine, options.keep))
    with chess.engine.SimpleEngine.popen_uci(STOCKFISH) as engine:
        settle_disputes(games, ours, loop, Judge(engine, options.keep))


if __name__ == "__main__":
    main()
