"""Lichess and chess.com on the loopback address, with the habits that their specifications and source describe."""

import collections
import dataclasses
import datetime
import gzip
import hashlib
import http.server
import json
import select
import socket
import ssl
import subprocess
import sys
import threading
import time
import urllib.parse

LIBRARY_AGENTS = ("curl", "wget", "python-requests", "python-urllib")
MOVES = "1. e4 { [%clk 0:03:00] } 1... e5 { [%clk 0:03:00] } 2. Nf3 { [%clk 0:02:58] }"


@dataclasses.dataclass
class Game:
    id: str
    start: str  # such as "2025-03-01 12:00:00", in UTC
    control: str = "180+2"
    variant: str = "Standard"
    black: str = "Müller"
    moves: str = MOVES
    has_pgn: bool = True
    is_rated: bool = True
    last_move: str = ""  # if it was not made at once

    @property
    def seconds(self):
        return int(datetime.datetime.fromisoformat(self.start + "+00:00").timestamp())

    @property
    def last_seconds(self):
        return dataclasses.replace(self, start=self.last_move or self.start).seconds

    @property
    def perf(self):
        """Lichess's class of the game. Chess960 is one, at any speed."""
        is_slow = self.control == "-" or "day" in self.control
        return "chess960" if self.variant == "Chess960" else "correspondence" if is_slow else "blitz"

    def pgn(self, **site_tags):
        day, hour = self.start.replace("-", ".").split()
        tags = {"Event": "Live Chess", **site_tags, "Date": day, "White": "Ann", "Black": self.black, "Result": "1-0",
                "UTCDate": day, "UTCTime": hour, "Variant": self.variant, "TimeControl": self.control}
        return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{self.moves} 1-0\n"

    def on_lichess(self):
        return self.pgn(Event=f"{'rated' if self.is_rated else 'casual'} game",
                        Site=f"https://lichess.org/{self.id}") + "\n\n"

    def on_chess_com(self):
        url = f"https://www.chess.com/game/live/{self.id}"
        rules = "chess" if self.variant == "Standard" else self.variant.lower()
        entry = {"url": url, "end_time": self.seconds + 300, "rules": rules, "rated": self.is_rated}
        return {**entry, "pgn": self.pgn(Site="Chess.com", Link=url)} if self.has_pgn else entry


def new_certificate(file):
    """Writes one for the loopback address, signed by itself, and its key."""
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                    "-subj", f"/CN={file.stem}", "-addext", "subjectAltName=IP:127.0.0.1",
                    "-keyout", file.with_suffix(".key"), "-out", file], check=True, capture_output=True)
    file.write_text(file.read_text() + file.with_suffix(".key").read_text())
    return file


class Sites(http.server.ThreadingHTTPServer):
    """One account, "ann", on both sites, and a closed one, "gone"."""

    daemon_threads = True

    def __init__(self, certificate=None):
        """With the file of a certificate and its key, it speaks HTTPS."""
        super().__init__(("127.0.0.1", 0), Handler)
        self.scheme = "https" if certificate else "http"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.tunnel_port = None
        self.proxy_login = None  # the header that a tunnel needs
        self.games = []
        # By a part of the path: what befalls the next such requests. A fault is a status, or a word and a byte count.
        self.faults = collections.defaultdict(collections.deque)
        self.requests = []  # (path, query, headers)
        self.statuses = []
        self.games_sent = 0
        self.chunk = 7  # bytes, which split games and characters
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def address(self):
        return f"{self.scheme}://127.0.0.1:{self.server_port}"

    def handle_error(self, request, client_address):
        """The client hangs up once it has enough."""


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def reply(self, status, body="", **headers):
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.server.statuses.append(status)
        self.send_response(status)
        if data and "gzip" in self.headers.get("Accept-Encoding", ""):
            data, headers = gzip.compress(data), {**headers, "Content-Encoding": "gzip"}
        for name, value in {**headers, "Content-Length": len(data)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        url = urllib.parse.urlsplit(self.path)
        query = dict(urllib.parse.parse_qsl(url.query))
        self.server.requests.append((url.path, query, self.headers))
        fault = next((due.popleft() for part, due in self.server.faults.items() if part in self.path and due), None)
        if fault == 301:
            self.reply(301, Location=self.server.address + self.path)
        elif isinstance(fault, int):
            self.reply(fault, "<html>Sorry</html>")
        elif url.path.startswith("/pub/player/"):
            self.chess_com(url.path.split("/")[3:])
        else:
            self.lichess(url.path, query, fault)

    def do_CONNECT(self):
        """As a proxy. Its only tunnel leads to `tunnel_port` on the loopback address, whatever is asked for."""
        self.server.requests.append((self.path, {}, self.headers))
        self.close_connection = True
        if self.server.tunnel_port is None:
            return self.reply(403)
        if self.server.proxy_login not in (None, self.headers["Proxy-Authorization"]):
            return self.reply(407, **{"Proxy-Authenticate": 'Basic realm="office"', "Connection": "close"})
        with socket.create_connection(("127.0.0.1", self.server.tunnel_port)) as site:
            self.wfile.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
            other_end = {site: self.connection, self.connection: site}
            while data := (source := select.select(other_end, [], [])[0][0]).recv(65536):
                other_end[source].sendall(data)

    def is_library(self):
        return any(agent in self.headers.get("User-Agent", "curl") for agent in LIBRARY_AGENTS)

    def lichess(self, path, query, fault):
        single = {f"/game/export/{game.id}": game for game in self.server.games}
        if self.headers["Authorization"] == "Bearer expired":
            self.reply(401, {"error": "No such token"})
        elif path == "/api/user/ann":
            self.reply(200, {"id": "ann", "username": "Ann"})
        elif path == "/api/user/lichess":
            self.reply(200, {"id": "lichess", "username": "Lichess"})
        elif path == "/api/user/gone":
            self.reply(200, {"id": "gone", "username": "Gone", "disabled": True})
        elif path == "/api/games/user/ann" and not self.is_library():
            self.stream(self.chosen(query), fault)
        elif path in single:
            self.reply(200, single[path].on_lichess())
        elif path in ("/api/study/Study001.pgn", "/api/study/Study001/Chapter2.pgn", "/api/broadcast/Tour0001.pgn"):
            chapters = ['[Event "One"]\n\n1. d4 *\n\n\n', '[Event "Two"]\n\n1. c4 *\n\n\n']
            self.reply(200, chapters[1] if "Chapter" in path else "".join(chapters))
        else:
            self.reply(401 if "Private1" in path else 404, "<html>Page not found</html>")

    def chosen(self, query):
        since, until = int(query.get("since", 0)), int(query.get("until", 2**62))
        if "perfType" in query:  # then Lichess goes by the last move
            games = [game for game in self.server.games
                     if game.perf in query["perfType"].split(",") and since <= game.last_seconds * 1000 + 500 < until]
        else:
            games = [game for game in self.server.games if since <= game.seconds * 1000 + 500 < until]
        return sorted(games, key=lambda game: -game.seconds)[:int(query.get("max", 10**9))]

    def stream(self, games, fault):
        kind, count = fault or (None, None)
        data = "".join(game.on_lichess() for game in games).encode()[:count]
        self.server.games_sent += data.count(b" 1-0\n")
        self.send_response(200)
        self.send_header("Content-Type", "application/x-chess-pgn")
        self.send_header(*(("Connection", "close") if kind == "close" else ("Transfer-Encoding", "chunked")))
        self.end_headers()
        for at in range(0, len(data), self.server.chunk):
            piece = data[at:at + self.server.chunk]
            self.wfile.write(piece if kind == "close" else b"%x\r\n%s\r\n" % (len(piece), piece))
            if kind == "pause" and at % 280 == 0:
                time.sleep(0.3)
        if kind == "stall":
            self.rfile.read(1)  # until the client gives up
        if kind in (None, "pause"):
            self.wfile.write(b"0\r\n\r\n")
        else:
            self.close_connection = True

    def chess_com(self, path):
        name, *rest = path
        months = collections.defaultdict(list)
        for game in sorted(self.server.games, key=lambda game: game.seconds):
            months[game.start[:7].replace("-", "/")].append(game.on_chess_com())
        if self.is_library():
            self.reply(403, "<html>Blocked</html>")
        elif path == ["erik"]:
            self.reply(200, {"username": name, "status": "staff"})
        elif name not in ("ann", "gone"):
            self.reply(404, {"code": 0, "message": f'User "{name}" not found.'})
        elif not rest:
            self.reply(200, {"username": name, "status": "basic" if name == "ann" else "closed:fair_play_violations"})
        elif rest == ["games", "archives"]:
            self.reply(200, {"archives": [f"{self.server.address}/pub/player/{name}/games/{one}" for one in months]})
        else:
            body = {"games": months["/".join(rest[1:])]}
            etag = f'W/"{hashlib.md5(json.dumps(body).encode()).hexdigest()}"'
            if self.headers.get("If-None-Match") == etag:
                self.reply(304)
            else:
                self.server.games_sent += len(body["games"])
                self.reply(200, body, etag=etag)


def main():
    """Prints the address, and serves eight games, and one more for each line of input."""
    sites = Sites()
    sites.games = [Game(f"game000{day}", f"2025-03-0{day} 12:00:00") for day in range(1, 9)]
    print(sites.address, flush=True)
    for day, _ in enumerate(sys.stdin, 9):
        sites.games.append(Game(f"game{day:04}", f"2025-03-{day:02} 12:00:00"))


if __name__ == "__main__":
    main()
