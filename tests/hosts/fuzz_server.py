#!/usr/bin/env python3
"""Sends mutated requests to a `blindspot serve` of its own: fuzz_server.py BLINDSPOT SECONDS [SEED]

It fails if the server dies, takes a request's fault for its own (status 500), or answers with broken JSON.
"""

import collections
import json
import os
import pathlib
import random
import sys
import tempfile
import time
import urllib.parse

from running_app import App
from stand_in_sites import Game, Sites

GAMES = (pathlib.Path(__file__).parents[1] / "support/club_games.pgn").read_bytes()
GAME = b'[White "ann"]\n[Black "B"]\n[WhiteElo "1500"]\n[Date "2025.03.01"]\n\n1. e4 {[%clk 0:03:00]} e5 2. Nf3 1-0\n'
FEN = b"6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 30"
BOARD = {"fen": FEN, "moves": b"h3 h6", "rating": b"1500", "scale": b"fide", "player": b"1"}
PROGRESS = {"format": "blindspot-drill", "version": 1,
            "positions": {"a": {"streak": 1, "due": 0, "changed": 5, "fails": 0, "epd": ""}},
            "log": [{"card": "a", "at": 9, "day": "2025-03-01", "what": "right"}]}
CARD = {"id": "a", "kind": "practice", "fen": FEN.decode(), "question": "", "answer": "", "solution": ["d1d8"],
        "line": ["Rd8#"], "alternatives": [[]], "legal": [{"d1d8": "Rd8#"}], "causes": []}
HOMEWORK = {"key": "k", "words": "", "given": "2025-03-01", "due": "", "cards": [CARD]}
# Method, path, query and body.
REQUESTS = [
    ("GET", "moves", BOARD, None),
    ("GET", "reply", BOARD, None),
    ("GET", "players/1/played", BOARD, None),
    ("POST", "plays", {**BOARD, "base": "60", "increment": "1", "player": "1", "against": "1"}, None),
    ("PUT", "plays/1", {}, b'{"moves": [{"san": "e4", "clock": 5.5}], "ending": "time"}'),
    ("POST", "analyses", BOARD, b""),
    ("PUT", "games/1/notes", {}, b'{"basis": "", "line": {"moves": [{"san": "e4", "signs": ["$9"], "drawings": ["Ge4"],'
                                 b' "alternatives": [{"before": "a", "moves": [{"san": "d4"}]}]}]}}'),
    ("GET", "position", {**BOARD, "try": b"Rd8+", "depth": b"4"}, None),
    ("POST", "puzzles", {"first_move": b"opponent"}, b"FEN,Moves\n" + FEN + b",d1d7 g8h8 d7d8\n"),
    ("POST", "games", {"player": b"ann", "side": b"white", "encoding": b"windows-1251", "opponent": b"false"}, GAME),
    ("POST", "sources", {"source": b"lichess:ann", "opponent": b"true"}, None),
    ("PUT", "settings", {}, b'{"theme": "dark", "player": 1, "paused": false}'),
    ("PUT", "players/{id}/progress", {}, json.dumps(PROGRESS).encode()),
    ("POST", "players/{id}/homework", {}, json.dumps(HOMEWORK).encode()),
    ("GET", "players/{id}/practice", {"rating": b"900", "themes": b"fork pin", "count": b"2"}, None),
    ("GET", "homework/{id}/page", {}, None),
    ("POST", "names", {}, GAME),
    ("POST", "players/{id}/repertoire", {"side": b"white"}, GAME),
    ("PUT", "players/{id}/repertoire", {"side": b"black"}, b'{"change": "choose", "moves": "e4 c6", "note": "a"}'),
    ("GET", "players/{id}/branches", {"side": b"white", "moves": b"e4 e5"}, None),
    ("GET", "scores", {"moves": b"e4", "among": b"e5 c5"}, None),
    ("PUT", "players/{id}", {}, b'{"name": "Ann", "stated_rating": {"value": 1300, "scale": "FIDE"}}'),
    ("POST", "players/{id}/join", {"other": b"2"}, None),
    ("POST", "aliases/{id}/part", {}, None),
    ("PUT", "games/{id}/record", {}, b'{"tags": {"Date": "2025-03-02"}, "comment": "a", "player": 1, "side": "white"}'),
    ("POST", "import", {}, (pathlib.Path(__file__).parents[1] / "released/0.2.0/export.json").read_bytes()),
    ("POST", "players/{id}/fetch", {"older": b"5"}, None),
    *(("GET", f"players/{{id}}/{part}", {}, None) for part in ["games", "profile", "cards", "progress", "openings"]),
    *(("GET", path, {}, None) for path in ["state", "export", "games/{id}", "games/{id}/pgn"])]
PIECES = [b"\0", b"\xff", b"\n", b'"', b"'", b"%", b"-1", b"0", b"1e999", b"9" * 20, b"null", b"[]", b"{}", b"--", b" "]


def mutated(text, draw):
    for _ in range(draw.choice([0, 0, 1, 1, 2, 5])):
        start = draw.randint(0, len(text))
        end = start + draw.choice([0, 1, 1, 3, 20])
        piece = draw.choice([b"", draw.choice(PIECES), bytes([draw.randrange(32, 127)]), text[start:end] * 9])
        text = text[:start] + piece + text[end:]
    return text


def draw_request(draw):
    method, path, query, body = draw.choice(REQUESTS)
    path = path.format(id=draw.choice([0, 1, 1, 2, draw.randrange(200), 10 ** draw.randrange(20)]))
    query = {name: mutated(value, draw) for name, value in query.items() if draw.random() < 0.7}
    return method, f"/api/{path}?{urllib.parse.urlencode(query)}", body and mutated(body, draw)


def fuzz(app, seconds, draw):
    app.ask("games?player=YourName", "POST", GAMES)
    statuses = collections.Counter()
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        request = draw_request(draw)
        try:
            status, answer = app.request(*request)
            if "/pgn" not in request[1]:
                json.loads(answer)
        except (OSError, ValueError) as error:
            sys.exit(f"{request}: {error!r}")
        if status >= 500:
            print(f"{request}: {answer}")
        statuses[status] += 1
    print("server: answers by status:", dict(sorted(statuses.items())))
    return max(statuses) < 500


def main(program, seconds, seed="1"):
    sites = Sites()
    sites.games = [Game("abcdefgh", "2025-03-01 12:00:00")]
    with tempfile.TemporaryDirectory() as folder:
        home = pathlib.Path(folder)
        settings = home / ".config/blindspot/config.toml"
        settings.parent.mkdir(parents=True)
        settings.write_text(f'[sites]\nlichess = "{sites.address}"\nchess_com = "{sites.address}/pub"\n')
        app = App(os.path.abspath(program), home, "--depth", "6", shows_errors=True)
        try:
            return fuzz(app, float(seconds), random.Random(seed))
        finally:
            app.kill()


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
