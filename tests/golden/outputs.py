"""The golden outputs, in three parts. Each part lets one thing vary, holds the other two still, and keeps only what its
own thing decides.

    part      search                                   models
    engine    the default one, with our Stockfish 17   those of release 0.2.0
    models    --exact, with Debian's Stockfish 15.1    the built-in ones
    wording   --exact, with Debian's Stockfish 15.1    those of release 0.2.0
"""

import csv
import json
import os
import pathlib
import re
import subprocess

from readable import lines, only, without

HERE = pathlib.Path(__file__).resolve().parent
GAMES = HERE / "games.pgn"
RELEASED = HERE.parent / "released"
OUR_ENGINE = HERE.parents[1] / "build/engine/stockfish"
STILL_ENGINE = "/usr/games/stockfish"
STILL_SEARCH = ["--engine", STILL_ENGINE, "--exact", "--depth", "10"]
STILL_POLICY = [f"--model={RELEASED}/0.1.0/models/policy.model", f"--model={RELEASED}/0.2.0/models/lookahead.model"]
STILL_MODELS = STILL_POLICY + [f"--model={RELEASED}/0.2.0/models/{kind}.model"
                               for kind in ("miss", "mistakes", "strength")]
STILL_PEERS = f"--model={RELEASED}/0.2.0/models/peers.model"

WORD_KEYS = {"note", "text", "sentence", "summary", "advice", "introduction", "remarks", "figures", "Remark"}
MODEL_KEYS = {"p_miss", "p_mistake", "p_overlook", "p_mistake_known", "curve", "likeliest", "found_from", "played_like",
              "PredictedRating", "RatingLow", "RatingHigh", "Difficulty", "PredictedThemes"}
# In a GUI's sentence, which cannot be given all the still models: "83%", or "Bxd3? 26%, Qg6 17%".
MOVE_CHANCE = r"(?:\b(?:O-O(?:-O)?|[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8])\S* )?\d+%"
CHANCES = re.compile(rf"{MOVE_CHANCE}(?:, {MOVE_CHANCE})*")


class Program:
    """`blindspot`, with its settings and its cache in `home`."""

    def __init__(self, path, home):
        self.path = path
        self.home = home
        self.environment = {"HOME": str(home), "PATH": os.environ["PATH"]}

    def run(self, *arguments):
        ran = subprocess.run([self.path, *arguments], env=self.environment, capture_output=True, encoding="utf-8")
        assert ran.returncode == 0, ran.stderr
        return ran

    def games(self, *flags):
        return list(map(json.loads, self.run("annotate", GAMES, "--format", "jsonl", *flags).stdout.splitlines()))

    def profile(self, *flags):
        return json.loads(self.run("profile", GAMES, "--pool", "--format", "json", *flags).stdout)

    def puzzles(self, *flags):
        return list(csv.DictReader(self.run("puzzles", "rate", HERE / "puzzles.csv", *flags).stdout.splitlines()))

    def dialogue(self, engine):
        """Each command of dialogue.uci, with the last sentence and the other lines that answer it."""
        endings = {"uci": "uciok", "isready": "readyok", "go": "bestmove"}
        with subprocess.Popen([self.path], env=self.environment, encoding="utf-8", bufsize=1,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            print("setoption name EnginePath value", engine, file=process.stdin)
            for command in (HERE / "dialogue.uci").read_text().splitlines():
                print(command, file=process.stdin)
                ending = endings.get(command.split()[0])
                heard = []
                while ending and not (heard and heard[-1].startswith(ending)):
                    heard.append(next(process.stdout).strip())
                # Of the sentences, only the one before `bestmove` is sure to come.
                sentences = [line for line in heard if line.startswith("info string")]
                sentence = sentences[-1] if ending == "bestmove" else ""
                yield command, sentence, [line for line in heard if line not in sentences]


def game_lines(games, part_of):
    for game in games:
        place = f"game {game['index']}"
        yield from lines(part_of(without(game, {"moves", "index"})), place)
        for move in game["moves"]:
            yield from lines(part_of(without(move, {"ply", "san"})), f"{place} ply {move['ply']} {move['san']}")


def engine_part(program):
    def searched(value):
        return without(value, WORD_KEYS | MODEL_KEYS | {"nodes"})  # which depend on the cache

    search = ["--engine", OUR_ENGINE, "--depth", "11"]
    dialogue = []
    for command, _, answer in program.dialogue(OUR_ENGINE):
        dialogue.append("> " + command)
        dialogue += [re.sub(r" (nps|time|hashfull) \d+", "", line) for line in answer if not line.startswith("id name")]
    return {"games.txt": game_lines(program.games(*search, *STILL_MODELS), searched),
            "labels.csv": program.run("label", GAMES, *search).stdout.splitlines(),
            "puzzles.txt": lines(searched(program.puzzles(*search)), "puzzle"),
            "dialogue.txt": dialogue}


def models_part(program):
    def predicted(value):
        return only(value, MODEL_KEYS.__contains__)

    return {"games.txt": game_lines(program.games(*STILL_SEARCH), predicted),
            "predicted.csv": program.run("predict", HERE / "labels.csv", *STILL_SEARCH).stdout.splitlines(),
            "puzzles.txt": lines(predicted(program.puzzles(*STILL_SEARCH)), "puzzle"),
            "profile.txt": lines(without(program.profile(*STILL_SEARCH), WORD_KEYS | {"name"}), "profile"),
            "dialogue.txt": [" | ".join(CHANCES.findall(sentence))
                             for _, sentence, _ in program.dialogue(STILL_ENGINE) if "%" in sentence]}


def shown_report(page):
    """The data in a report's page, with each line of moves as one text."""
    def joined(value):
        if isinstance(value, list):
            return list(map(joined, value))
        if not isinstance(value, dict):
            return value
        if "uci" in value and value.keys() <= {"san", "uci", "comment"}:
            return "/".join(str(part) for part in value.values() if part)
        return {key: joined(part) for key, part in value.items()}

    report = json.loads(re.search(r'<script id="data"[^>]*>(.*)</script>', page.read_text())[1])
    for card in report["drill"]:
        card["legal"] = [f"{len(moves)} moves" for moves in card["legal"]]
    report["puzzles"] = [card["id"] for card in report["puzzles"]]
    return joined(without(report, {"profile"}))


def wording_part(program):
    def worded(value):
        return only(value, (WORD_KEYS | {"name"}).__contains__)

    still = STILL_SEARCH + STILL_MODELS
    page = program.home / "report.html"
    annotated = program.run("annotate", GAMES, *still, STILL_PEERS, "--summary", "--report", page)
    return {"annotated.pgn": annotated.stdout.splitlines(),
            "summary.txt": [line for line in annotated.stderr.splitlines() if not line.startswith("blindspot:")],
            "games.txt": game_lines(program.games(*still), lambda value: only(value, WORD_KEYS.__contains__)),
            "profile.txt": lines(worded(program.profile(*still, STILL_PEERS)), "profile"),
            "report.txt": lines(shown_report(page), ""),
            "dialogue.txt": [CHANCES.sub("N%", sentence)
                             for _, sentence, _ in program.dialogue(STILL_ENGINE) if sentence]}


PARTS = {"engine": engine_part, "models": models_part, "wording": wording_part}
