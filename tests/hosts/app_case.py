"""What the tests of the app's library share: an app in a home of its own, with stand-ins for the sites."""

import json
import os
import pathlib
import sys
import tempfile
import unittest
import urllib.parse

from running_app import App, wait_until
from stand_in_sites import Sites

BLINDSPOT = os.path.abspath(sys.argv.pop(1))
CLUB_GAMES = (pathlib.Path(__file__).parents[1] / "support/club_games.pgn").read_text()
MATE = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
HUNG_QUEEN = "1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0"
LONG = " ".join(CLUB_GAMES.split("\n\n")[1].split())


def pgn(white="Bob", black="Ann", moves=HUNG_QUEEN, **tags):
    tags = {"White": white, "Black": black, "Date": "2025.03.01", "Result": moves.split()[-1], **tags}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves}\n\n"


def games_of(name, count, **tags):
    return "".join(pgn(f"Rival {game}", name, Date=f"2025.03.{game + 1:02}", **tags) for game in range(count))


def query(**values):
    return "?" + urllib.parse.urlencode(values)


class AppCase(unittest.TestCase):
    paused = True

    def setUp(self):
        self.home = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.data = self.home / ".local/share/blindspot"
        self.sites = Sites()
        self.addCleanup(self.sites.server_close)
        self.addCleanup(self.sites.shutdown)
        self.settings = self.home / ".config/blindspot/config.toml"
        self.settings.parent.mkdir(parents=True)
        self.settings.write_text(f'engine.depth = 6\n[sites]\nlichess = "{self.sites.address}"\n'
                                 f'chess_com = "{self.sites.address}/pub"\npause = 0.3\n')
        self.app = self.start()
        self.app.pause(self.paused)

    def start(self, *flags):
        app = App(BLINDSPOT, self.home, *flags)
        self.addCleanup(app.kill)
        return app

    def restart(self, *flags):
        self.app.kill()
        self.app = self.start(*flags)

    def another_app(self):
        app = self.start("--data", self.enterContext(tempfile.TemporaryDirectory()))
        app.pause()
        return app

    def add(self, file, **values):
        return self.app.ask("games" + query(**values), "POST", file.encode() if isinstance(file, str) else file)

    def fetch(self, source, **values):
        """Returns the player, once the rest of their games has come."""
        return self.fetched(self.app.ask("sources" + query(source=source, **values), "POST")["player"])

    def fetched(self, player):
        wait_until(lambda: not any(account["asked"] for account in self.app.player(player)["accounts"]))
        return self.app.player(player)

    def put(self, path, **changes):
        return self.app.ask(path, "PUT", json.dumps(changes).encode())

    def refusal(self, method, path, body=None):
        status, text = self.app.request(method, "/api/" + path, body.encode() if isinstance(body, str) else body)
        self.assertIn(status, (400, 404, 409), text)
        return json.loads(text)["error"]

    def people(self, app=None):
        """Each one's name, standing and number of games."""
        return [(one["name"], one["standing"], one["games"]) for one in (app or self.app).ask("state")["players"][1:]]

    def rows(self, player):
        return self.app.ask(f"players/{player}/games")

    def text_of(self, player, app=None):
        return " ".join((app or self.app).request("GET", f"/api/players/{player}/pgn")[1].decode().split())

    def remember(self, player, card, changed=5):
        memory = {"streak": 1, "due": 0, "changed": changed, "fails": 0, "epd": "", "taste": None}
        self.put(f"players/{player}/progress", format="blindspot-drill", version=1, positions={card: memory})

    def cards_begun(self, player, app=None):
        return sorted((app or self.app).ask(f"players/{player}/progress")["positions"])

    def studied(self, player):
        """Returns their profile, once it is of all their games."""
        wait_until(lambda: (one := self.app.player(player))["studied"] == one["games"] and not one["waiting"])
        return self.app.ask(f"players/{player}/profile")
