"""Checks that time and memory grow no faster than the input, and that input beyond the limits is refused quickly.

Each awkward shape of file is run at two sizes. Run it on a quiet machine; arguments choose shapes by a word of their
name. It fails if any shape does. It needs GNU time.
"""

import dataclasses
import os
import pathlib
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable

from measured_run import BLINDSPOT

FACTOR = 4  # between the two sizes; quadratic work would show as 16
MOST_GROWTH = 7
MEMORY_CAP = 1 << 30  # bytes of data, for every run
MOST_REFUSAL_SECONDS = 10
SHORTEST_TIMED = 0.05  # seconds; a shorter run is mostly noise

FEN = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
DANCE = "Nf3 Nf6 Ng1 Ng8 "
UCI_DANCE = "g1f3 g8f6 f3g1 f6g8 "
ROOK_DANCE = "a1b1 g8h8 b1a1 h8g8 "
ANNOTATE = "annotate --depth 1 --no-cache"
RATE = "puzzles rate --no-engine"


@dataclasses.dataclass
class Shape:
    name: str
    command: str
    count: int  # for the larger file
    text: Callable[[int], str]


def columns(count: int) -> str:
    return "".join(f",{'column' * 10}{number}" for number in range(count))


BELOW_THE_LIMITS = [
    Shape("games", "convert", 400_000, lambda n: '[Event "a"]\n1. e4 *\n' * n),
    Shape("games on one line", "convert", 400_000, lambda n: '[Event "a"] 1. e4 * ' * n + " " * n),
    Shape("games without moves", "convert", 400_000, lambda n: '[White "a"]\n\n' * n),
    Shape("moves", "convert", 240_000, lambda n: DANCE * n),
    Shape("moves, as JSON", "convert --format jsonl", 240_000, lambda n: DANCE * n),
    Shape("moves, as EPD", "convert --format epd --every-position", 240_000, lambda n: DANCE * n),
    Shape("moves in French", "convert", 240_000, lambda n: "e4 e5\n" + "Re2 Re7 Re1 Re8\n" * n),
    Shape("variations", "convert", 300_000, lambda n: "1. e4 " + "(d4)" * n),
    Shape("nested variations", "convert", 1600, lambda n: "1. e4 " + ("(d4 " * 200 + ")" * 200) * n),
    Shape("glyphs", "convert", 900_000, lambda n: "1. e4 " + "$1 " * n),
    Shape("comments", "convert", 900_000, lambda n: "1. e4 " + "{a}" * n),
    Shape("lines of a comment", "convert", 4_000_000, lambda n: "1. e4 {" + "[a\n" * n + "}"),
    Shape("quotes in tags", "convert", 900, lambda n: ('[A "' + '" \\' * 5000 + '"]\n') * n + "1. e4 *"),
    Shape("prose", "convert", 1_000_000, lambda n: "some words\n" * n + "1. e4 *"),
    Shape("receipts in a comment", "annotate --strip", 400_000, lambda n: "1. e4 {" + "a b [%bs w1 $1] " * n + "}"),
    Shape("receipts", "annotate --strip", 200_000, lambda n: "1. e4 " + "{[%bs v1]}" * n + "(d4)" * n),
    Shape("entries of a receipt", "annotate --strip", 900_000, lambda n: f"1. e4 {{{'a ' * n}[%bs {'w1 ' * n}]}}"),
    Shape("moves to annotate", ANNOTATE, 500, lambda n: DANCE * n),
    Shape("moves to report", ANNOTATE + " --report report.html", 500, lambda n: DANCE * n),
    Shape("notes to report", ANNOTATE + " --report report.html", 200_000, lambda n: "1. e4 " + "(d4 {a})" * n),
    Shape("moves to cluster", "cluster --clusters 2", 60_000, lambda n: "".join(
        f'[Event "a"]\n1. {pawn}3 a6 {DANCE * n}*\n' for pawn in "abcd")),
    Shape("moves to an outcome", "outcome --no-engine", 500, lambda n: ('[Event "a"]\n' + DANCE * n) * 4),
    Shape("moves before a question", "predict --no-engine", 200_000,
          lambda n: f"moves,rating,best\n{UCI_DANCE * n},1500,e2e4\n"),
    Shape("moves of a solution", RATE, 249, lambda n: "FEN,Solution\n" + f"{FEN},{ROOK_DANCE * n}a1a8\n" * 20),
    Shape("puzzles", RATE, 4000, lambda n: "FEN,Solution\n" + f"{FEN},a1a8\n" * n),
    Shape("columns", RATE, 19_000, lambda n: f"FEN,Solution{columns(n)}\n" + f"{FEN},a1a8{',1' * n}\n" * 20),
    Shape("lines of a cell", RATE, 96,
          lambda n: f'FEN,Solution,Note\n{FEN},a1a8,"' + ("a" * 150_000 + '""\n') * n + '"'),
    Shape("operations", RATE, 900_000, lambda n: f"{FEN} bm Ra8#;" + "".join(f"c{at} a;" for at in range(n))),
]

BEYOND_THE_LIMITS = [
    Shape("a line", "convert", 200_000_000, lambda n: "a" * n),
    Shape("a comment", "convert", 2_000_000, lambda n: "1. e4 {" + ("a" * 99 + "\n") * n),
    Shape("comments", "convert", 200, lambda n: "1. e4 " + ("{" + "a" * 1_000_000 + "}\n") * n),
    Shape("moves", "convert", 5_000_000, lambda n: (DANCE + "\n") * n),
    Shape("marks on a move", "convert", 16_000_000, lambda n: "1. e4" + "=" * n),
    Shape("brackets", "convert", 16_000_000, lambda n: "1. e4 " + "(" * n),
    Shape("tags", "convert", 5_000_000, lambda n: '[A "b"]\n' * n),
    Shape("a tag", "convert", 16_000_000, lambda n: '[A "' + "b" * n + '"]\n1. e4 *'),
    Shape("moves to annotate", ANNOTATE, 240_000, lambda n: DANCE * n),
    Shape("moves of a solution", RATE, 700_000, lambda n: f"FEN,Solution\n{FEN},{ROOK_DANCE * n}a1a8\n"),
    Shape("cells", RATE, 16_000_000, lambda n: "FEN,Solution\n" + "," * n + "a\n"),
    Shape("an open quote", RATE, 200, lambda n: 'FEN,Solution\n"' + ("a" * 1_000_000 + "\n") * n),
]


@dataclasses.dataclass
class Cost:
    status: int
    seconds: float
    megabytes: float
    message: str


def set_limits() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def cost_of(shape: Shape, count: int) -> Cost:
    """CPU seconds and peak memory, engines included."""
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        (folder / "input").write_text(shape.text(count))
        # GNU time stands between, since a child of this process would inherit its peak of memory.
        command = ["time", "-o", "cost", "-f", "%U %S %M", BLINDSPOT, *shape.command.split(), "input"]
        run = subprocess.run(command, cwd=folder, env={**os.environ, "XDG_CACHE_HOME": name}, preexec_fn=set_limits,
                             stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        user, system, kilobytes = (float(word) for word in (folder / "cost").read_text().split()[-3:])
        return Cost(run.returncode, user + system, kilobytes / 1024, run.stderr.partition("\n")[0])


def grows_linearly(shape: Shape) -> bool:
    small, large = cost_of(shape, shape.count // FACTOR), cost_of(shape, shape.count)
    time = large.seconds / max(small.seconds, SHORTEST_TIMED)
    memory = large.megabytes / small.megabytes
    passed = large.status == 0 and max(time, memory) <= MOST_GROWTH
    print(f"{shape.name:24} {large.seconds:6.2f} s {time:5.1f} times {large.megabytes:5.0f} MB {memory:4.1f} times"
          f"{'' if passed else '  FAILED ' + large.message}", flush=True)
    return passed


def is_refused(shape: Shape) -> bool:
    cost = cost_of(shape, shape.count)
    passed = cost.status in (1, 3) and cost.seconds <= MOST_REFUSAL_SECONDS and "input:" in cost.message
    print(f"{shape.name:24} {cost.seconds:6.2f} s {cost.megabytes:5.0f} MB  "
          f"{'' if passed else 'FAILED '}{cost.message}", flush=True)
    return passed


def main() -> None:
    def chosen(shapes: list[Shape]) -> list[Shape]:
        return [shape for shape in shapes if any(word in shape.name for word in sys.argv[1:] or [""])]

    print(f"Below the limits, and against a file {FACTOR} times smaller:")
    results = [grows_linearly(shape) for shape in chosen(BELOW_THE_LIMITS)]
    print("\nBeyond the limits:")
    results += [is_refused(shape) for shape in chosen(BEYOND_THE_LIMITS)]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
