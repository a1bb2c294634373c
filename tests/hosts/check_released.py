#!/usr/bin/env python3
"""Opens what the app and `fetch` of release 0.2.0 stored: check_released.py BLINDSPOT [unittest's arguments]"""

import contextlib
import json
import os
import pathlib
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import unittest
import urllib.parse

from running_app import App
from stand_in_sites import Game, Sites

BLINDSPOT = os.path.abspath(sys.argv.pop(1))
RELEASED = pathlib.Path(__file__).parents[1] / "released/0.2.0"
EXPORT = json.loads((RELEASED / "export.json").read_bytes())
JO, ANN = 1, 2
OWN_NOTES = ["Club night; I was ill – “zäh”", "2. c4 $1", "[%cal Gc3b5] I forgot my preparation",
             "( 3. Nf3 { is the book } 3... Nf6 ( 3... a6 ) 4. e3 )"]


class InHome(unittest.TestCase):
    def setUp(self):
        self.home = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self):
        app = App(BLINDSPOT, self.home, "--depth", "8")
        self.addCleanup(app.kill)
        return app

    def check_holds_the_export(self, app):
        def essence(export):
            return [([player[key] for key in ("id", "name", "key", "opponent", "games", "pgn", "progress")],
                     [account["source"] for account in player["accounts"]]) for player in export["players"]]

        self.assertEqual(essence(app.ask("export")), essence(EXPORT))
        self.assertEqual(app.ask("export")["settings"], EXPORT["settings"])

    def check_own_notes(self, app, path):
        text = " ".join(app.request("GET", "/api/" + path)[1].decode().split())
        for note in OWN_NOTES:
            self.assertIn(note, text)


class Library(InHome):
    def setUp(self):
        super().setUp()
        folder = self.home / ".local/share/blindspot"
        folder.mkdir(parents=True)
        shutil.copy(RELEASED / "library.sqlite", folder)
        self.app = self.start()

    def test_players_accounts_and_settings(self):
        state = self.app.ask("state")
        self.assertEqual([(one["id"], one["name"], one["games"], one["outdated"]) for one in state["players"]],
                         [(0, "", 1, 1), (JO, "Müller, Jo", 10, 10), (ANN, "Ann", 3, 3)])
        self.assertEqual([account["source"] for account in state["players"][ANN]["accounts"]], ["lichess:ann"])
        self.assertEqual(state["settings"], {"paused": True, "theme": "dark", "player": JO})

    def test_games_with_their_clocks_and_the_users_notes(self):
        rows = self.app.ask(f"players/{JO}/games")
        self.assertEqual([row["date"] for row in rows], [f"2024.05.{day}" for day in range(20, 10, -1)])
        self.assertEqual([(side["name"], side["rating"], side["judged"]) for side in rows[0]["sides"]],
                         [("Müller, Jo", 1436, True), ("Opponent", 1416, False)])
        self.check_own_notes(self.app, f"players/{JO}/pgn")
        self.assertIn("I forgot my preparation", self.app.request("GET", "/api/games/1/pgn")[1].decode())
        self.assertIn(b"[%clk 0:02:54]", self.app.request("GET", f"/api/players/{ANN}/pgn")[1])

    def test_reviews_plans_and_cards(self):
        blunder = self.app.ask("games/12")["moves"][4]
        self.assertEqual((blunder["san"], blunder["sign"], blunder["best"]), ("Qxe5+", "??", "f1c4"))
        self.assertEqual(self.app.ask("games/1")["moves"][4]["comment"], "I forgot my preparation")
        plan = self.app.ask(f"players/{JO}/profile")["plan"]
        self.assertEqual([(item["id"], item["cost"]) for item in plan],
                         [("collapsing", 28.82), ("opening", 12.57), ("missing-combinations", 11.23)])
        lines = {card["id"]: card["line"] for card in self.app.ask(f"players/{JO}/cards")}
        self.assertEqual([lines["ZY2VJLfUb"], lines["oSOFkCkcS"]], [["Nxb5"], ["Bxe6+", "Kg7", "gxf3"]])

    def test_progress(self):
        def memories(player):
            return {card: (memory["streak"], memory["fails"], memory["due"], memory["taste"])
                    for card, memory in self.app.ask(f"players/{player}/progress")["positions"].items()}

        self.assertEqual(memories(JO), {"ZY2VJLfUb": (3, 1, 1799000000000, "liked"),
                                        "vQgQD5hnt": (0, 2, 1797800000000, None),
                                        "oSOFkCkcS": (1, 0, 1797986400000, "disliked")})
        self.assertEqual(memories(ANN), {"qQMRHPIKy": (1, 0, 1797986400000, "disliked")})

    def test_a_copy_is_kept_and_the_reviews_are_made_again(self):
        with contextlib.closing(sqlite3.connect(self.home / ".local/share/blindspot/library-version-1.sqlite")) as copy:
            self.assertEqual(copy.execute("SELECT count(*) FROM reviews").fetchall(), [(14,)])
        self.assertNotIn(None, [row["mistakes"] for row in self.app.ask(f"players/{JO}/games")])
        self.app.pause(False)
        self.app.wait_for(JO, "studied", 10)
        self.assertIn("before", self.app.ask(f"players/{JO}/cards")[0])

    def test_it_is_exported_as_it_was_and_knows_its_games_again(self):
        self.check_holds_the_export(self.app)
        self.assertEqual(self.app.ask("import", "POST", json.dumps(EXPORT).encode())["left_out"], 14)
        again = self.app.ask("games?player=Ann", "POST", EXPORT["players"][ANN]["pgn"].encode())
        self.assertEqual((again["player"], again["games"], again["added"]), (ANN, 3, 0))


class Export(InHome):
    def test_it_is_restored(self):
        app = self.start()
        app.pause()
        self.assertEqual(app.ask("import", "POST", (RELEASED / "export.json").read_bytes())["added"], 14)
        self.check_holds_the_export(app)
        self.assertEqual([side["judged"] for side in app.ask(f"players/{JO}/games")[0]["sides"]], [True, False])

    def test_its_games_and_progress_go_into_a_new_library(self):
        app = self.start()
        app.pause()
        for player, games, cards in ((JO, 10, 3), (ANN, 3, 1)):
            stored = EXPORT["players"][player]
            added = app.ask("games?player=" + urllib.parse.quote(stored["name"]), "POST", stored["pgn"].encode())
            self.assertEqual((added["player"], added["added"]), (player, games))
            app.ask(f"players/{player}/progress", "PUT", json.dumps(stored["progress"]).encode())
            self.assertEqual(app.ask(f"players/{player}/progress"), stored["progress"])
            self.assertEqual(len(stored["progress"]["positions"]), cards)
        self.check_own_notes(app, f"players/{JO}/pgn")


class FetchedGames(InHome):
    def setUp(self):
        super().setUp()
        self.sites = Sites()
        self.addCleanup(self.sites.server_close)
        self.addCleanup(self.sites.shutdown)
        self.store = shutil.copytree(RELEASED / "games", self.home / ".cache/blindspot/games")

    def fetch(self, source, status):
        """The numbers of the games, and their PGN. As a proxy, the stand-in lets nothing through to the real sites."""
        ran = subprocess.run([BLINDSPOT, "fetch", source], capture_output=True, encoding="utf-8", timeout=120,
                             env={"HOME": str(self.home), "https_proxy": self.sites.address})
        self.assertEqual(ran.returncode, status, ran.stderr)
        return [int(number) for number in re.findall(r"/game(\d{4})", ran.stdout)], " ".join(ran.stdout.split())

    def test_they_serve_without_a_network(self):
        for source in ("lichess:Ann", "chess.com:Ann"):
            numbers, pgn = self.fetch(source, status=3)
            self.assertEqual(numbers, [3, 2, 1])
            self.assertIn("3. Qxe5+ { [%clk 0:02:54] }", pgn)
            self.assertEqual(pgn.count('[Black "Müller"]'), 3)

    def test_what_they_cover_is_not_asked_for_again(self):
        bases = {"lichess": self.sites.address, "chess.com": self.sites.address + "/pub"}
        settings = self.home / ".config/blindspot/config.toml"
        settings.parent.mkdir(parents=True)
        settings.write_text(f'[sites]\nlichess = "{bases["lichess"]}"\nchess_com = "{bases["chess.com"]}"\n')
        self.sites.games = [Game(f"game000{month}", f"2025-0{month}-10 12:00:00") for month in (1, 2, 3, 4)]
        for site, base in bases.items():
            # A file's name ends in the upper half of the address's FNV-1a hash.
            digest = 0xCBF29CE484222325
            for byte in base.encode():
                digest = (digest ^ byte) * 0x100000001B3 % 2**64
            next(self.store.glob(f"{site}-*")).rename(self.store / f"{site}-ann-{digest >> 32:08x}.jsonl")
            self.sites.games_sent = 0
            numbers, pgn = self.fetch(f"{site}:Ann", status=0)
            self.assertEqual(numbers, [4, 3, 2, 1])
            self.assertIn("Qxe5+", pgn)
            self.assertEqual(self.sites.games_sent, 2)  # the newest known game comes again


if __name__ == "__main__":
    unittest.main()
