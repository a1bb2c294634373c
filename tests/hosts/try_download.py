#!/usr/bin/env python3
"""Does a user's first jobs with an installed Blindspot, on any system: try_download.py PROGRAM OPERA_GAME"""

import json
import pathlib
import subprocess
import sys
import tempfile
import urllib.request


def run(*command, given=b""):
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True, timeout=600).stdout.decode()


def try_commands(program, game):
    print(run(program, "doctor"))
    pgn = run(program, "annotate", "-", "--player", "Paul Morphy", "--no-cache", given=game)
    assert "Only move: Qb8+" in " ".join(pgn.split()), pgn


def try_as_engine(program):
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        print("uci\nposition startpos moves f2f3 e7e5 g2g4\ngo depth 8", file=engine.stdin, flush=True)
        assert next(line for line in engine.stdout if line.startswith("bestmove")).split()[1] == "d8h4"


def try_app(program, folder):
    command = [program, "serve", "--no-open", "--port", "0", "--data", "data"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as app:
        address = app.stdout.readline().strip()

        def ask(route, body=None):
            with urllib.request.urlopen(address.replace("/?", f"/{route}?"), body, timeout=600) as answer:
                return answer.read()

        try:
            assert b"<title>Blindspot" in ask("")
            game = json.loads(ask("api/sample", b""))["first_game"]
            assert json.loads(ask(f"api/games/{game}"))["moves"][-1]["san"] == "Rd8#"
        finally:
            ask("api/quit", b"")
    assert app.returncode == 0


def main(program, game):
    try_commands(program, pathlib.Path(game).read_bytes())
    try_as_engine(program)
    with tempfile.TemporaryDirectory() as folder:
        try_app(program, folder)
    print("The commands, the engine and the app work.")


if __name__ == "__main__":
    main(*sys.argv[1:])
