#!/usr/bin/env python3
"""Uses `blindspot serve` as another program would: check_server.py BLINDSPOT [unittest's arguments]"""

import gzip
import json
import os
import pathlib
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import unittest
import urllib.parse
import urllib.request

from running_app import App, wait_until

BLINDSPOT = os.path.abspath(sys.argv.pop(1))
TESTS = pathlib.Path(__file__).parents[1]
GAMES = (TESTS / "support/club_games.pgn").read_bytes()
LIBRARY = ".local/share/blindspot/library.sqlite"


class ServerTest(unittest.TestCase):
    def setUp(self):
        self.home = pathlib.Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.home)
        self.app = self.start()

    def start(self, *flags):
        app = App(BLINDSPOT, self.home, "--depth", "8", *flags)
        self.addCleanup(app.kill)
        return app

    def refusal(self, *request, **headers):
        status, text = self.app.request(*request, **headers)
        return status, json.loads(text)["error"]

    def test_every_described_route_needs_the_key_our_host_and_our_origin(self):
        paths = self.app.ask("openapi.json")["paths"]
        self.assertGreater(len(paths), 15)
        for path, operations in paths.items():
            for method in operations:
                request = (method.upper(), path.replace("{id}", "0"))
                with self.subTest(request):
                    self.assertEqual(self.refusal(*request, Authorization="")[0], 401)
                    self.assertEqual(self.refusal(*request, Authorization=f"Bearer {self.app.key[:-1]}")[0], 401)
                    self.assertEqual(self.refusal(*request, Host=f"example.org:{self.app.port}")[0], 403)
                    self.assertEqual(self.refusal(*request, Origin="null")[0], 403)
        status, page = self.app.request("GET", "/", Authorization="")
        self.assertEqual(status, 200)
        self.assertNotIn(self.app.key.encode(), page)
        self.assertEqual((self.home / LIBRARY).parent.stat().st_mode & 0o077, 0)

    def test_bad_requests_are_told_why(self):
        (self.home / "mine.pgn").write_bytes(GAMES)
        for request, status, cause in [
                (("POST", f"/api/sources?source={self.home}/mine.pgn"), 400, "lichess:"),
                (("POST", "/api/games", b"\x00\x01 no game"), 400, ""),
                (("POST", "/api/games", gzip.compress(GAMES)[:40]), 400, ""),
                (("POST", "/api/games?encoding=klingon", GAMES), 400, "klingon"),
                (("POST", "/api/games?player=Nobody", GAMES), 400, "Nobody"),
                (("GET", "/api/position?moves=e4+e4"), 400, "e4"),
                (("GET", "/api/position?fen=x%0Aquit"), 400, "FEN"),
                (("GET", "/api/moves?rating=high"), 400, "rating"),
                (("GET", "/api/games/7"), 404, "no such game"),
                (("GET", "/api/players/7/cards"), 404, "no such player"),
                (("GET", "/api/nothing"), 404, "openapi"),
                (("PUT", "/api/settings", b'{"engine": "/bin/true"}'), 400, "no setting"),
                (("PUT", "/api/settings", b"[" * 5000), 400, "nested"),
                (("PUT", "/api/players/0/progress", b'{"format": "blindspot-drill", "version": 3}'), 400, "newer")]:
            with self.subTest(request[:2]):
                got, error = self.refusal(*request)
                self.assertEqual(got, status)
                self.assertRegex(error, cause or r"\w+ \w+")
        self.assertEqual(self.refusal("POST", "/api/games", Content_Length=str(51 << 20)),
                         (413, "a file may have 50 MB at most"))
        self.assertEqual([player["games"] for player in self.app.ask("state")["players"]], [0])

    def test_files_as_they_are_saved_give_the_same_games(self):
        self.app.pause()
        pgn = '[White "Müller\'; DROP TABLE games; --"]\n[Black "B"]\n\n1. e4 e5 *\n'
        files = [pgn.encode(), pgn.encode("utf-16"), pgn.replace("\n", "\r\n").encode("cp1252"),
                 gzip.compress(pgn.encode("utf-8-sig"))]
        self.assertEqual([self.app.ask("games", "POST", file)["added"] for file in files], [1, 0, 0, 0])
        self.assertEqual(self.app.ask("players/0/games")[0]["sides"][0]["name"], "Müller'; DROP TABLE games; --")

    def test_a_kill_loses_nothing_and_the_work_goes_on(self):
        player = self.app.ask("games?player=YourName", "POST", GAMES)["player"]
        self.app.wait_for(player, "reviewed", 1)
        self.app.pause()
        self.assertGreater(self.app.player(player)["waiting"], 0)
        self.app.pause(False)
        self.app.kill()
        again = self.start()
        self.assertNotEqual(again.key, self.app.key)
        again.wait_for(player, "studied", 12)
        self.assertEqual(len(again.ask(f"players/{player}/profile")["plan"]), 3)
        self.assertEqual(again.ask("export")["players"][1]["pgn"].count("[Event "), 12)

    def test_a_second_serve_gives_the_address_of_the_first(self):
        second = self.start()
        self.assertEqual(second.process.wait(), 0)
        self.assertEqual(second.address, self.app.address)

    def start_from_menu(self, status=0):
        """The desktop's programs only write down their last argument, and end with `status`."""
        programs = self.home / "bin"
        programs.mkdir(exist_ok=True)
        for name in ("xdg-open", "notify-send"):
            (programs / name).write_text('#!/bin/sh\nfor last; do :; done\n'
                                         f'printf %s "$last" >"$0.part" && mv "$0.part" "$0.told"\nexit {status}\n')
            (programs / name).chmod(0o755)
        process = subprocess.Popen([BLINDSPOT, "serve", "--port", "0"], text=True,
                                   env={"HOME": str(self.home), "PATH": f"{programs}:/bin"},
                                   stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def told_to(self, program):
        file = self.home / f"bin/{program}.told"
        wait_until(file.exists)
        text = file.read_text()
        file.unlink()
        return text

    def opened_address(self, status=0):
        """What a browser is started with, and the messages."""
        process = self.start_from_menu(status)
        return self.told_to("xdg-open"), process.stderr

    def key_for(self, address):
        with urllib.request.urlopen(address) as page:
            self.assertIn(b"<title>Blindspot", page.read())
            return page.url.partition("key=")[2]

    def test_a_browser_that_can_read_no_file_gets_in_with_a_ticket_that_works_once(self):
        address, _ = self.opened_address()
        self.assertRegex(address, rf"^http://127.0.0.1:{self.app.port}/\?ticket=\w{{32}}$")
        self.assertNotIn(self.app.key, address)
        ticket = address.partition("=")[2]
        self.assertEqual(self.refusal("GET", f"/api/state?key={ticket}&ticket={ticket}", Authorization="")[0], 401)
        for wrong in ("", "0" * 32, "../serve.lock"):
            self.assertEqual(self.key_for(address.replace(ticket, wrong)), "")
        later, _ = self.opened_address()
        self.assertEqual([self.key_for(one) for one in (address, address, later)], [self.app.key, "", self.app.key])

    def test_a_ticket_expires(self):
        address, _ = self.opened_address()
        file, = (self.home / LIBRARY).parent.glob("tickets/*")
        os.utime(file, (0, file.stat().st_mtime - 11 * 60))
        self.assertEqual(self.key_for(address), "")

    @unittest.skipUnless(os.geteuid() == 0, "only root can act as another user")
    def test_a_ticket_does_not_serve_another_user(self):
        address, _ = self.opened_address()
        os.seteuid(65534)
        try:
            stolen = self.key_for(address)
        finally:
            os.seteuid(0)
        self.assertEqual([stolen, self.key_for(address)], ["", self.app.key])

    def test_a_browser_that_does_not_start_is_told_and_the_first_start_has_a_ticket_too(self):
        self.app.kill()
        address, messages = self.opened_address(status=3)
        self.assertTrue(any("no browser could be started" in line for line in messages))
        self.assertIn("No browser could be started", self.told_to("notify-send"))
        self.assertEqual(len(self.key_for(address)), 32)

    def test_a_start_from_the_menu_that_fails_is_shown_on_the_desktop(self):
        settings = self.home / ".config/blindspot/config.toml"
        settings.parent.mkdir(parents=True)
        settings.write_text("'<b>' = 1")
        self.assertEqual(self.start_from_menu().wait(), 2)
        self.assertRegex(self.told_to("notify-send"), "The app cannot run: .*config.toml:1.*&lt;b>")

    def test_changes_come_as_events_until_it_quits(self):
        with urllib.request.urlopen(self.app.address.replace("/?", "/api/events?")) as stream:
            events = (json.loads(line[6:]) for line in stream if line.startswith(b"data: "))
            self.assertFalse(next(events)["settings"]["paused"])
            self.app.pause()
            self.assertTrue(next(events)["settings"]["paused"])
            self.app.ask("quit", "POST")
            self.assertEqual(self.app.process.wait(), 0)

    def test_the_later_memory_of_a_card_stands(self):
        def put(**changed):
            cards = {card: {"streak": 1, "due": 0, "changed": time, "fails": 0, "epd": ""}
                     for card, time in changed.items()}
            file = {"format": "blindspot-drill", "version": 1, "positions": cards}
            self.app.ask("players/0/progress", "PUT", json.dumps(file).encode())
        put(a=5, b=5)
        put(a=4, b=6, c=1)
        stored = self.app.ask("players/0/progress")["positions"]
        self.assertEqual({card: memory["changed"] for card, memory in stored.items()}, {"a": 5, "b": 6, "c": 1})

    def test_castling_is_judged_in_either_spelling(self):
        fen = urllib.parse.quote("r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1")
        for move in ("e1g1", "e1h1", "O-O"):
            self.assertEqual(self.app.ask(f"position?fen={fen}&try={move}")["tried"]["san"], "O-O")

    def test_games_with_passes_and_without_names_can_be_explored(self):
        self.assertEqual(self.app.ask("games", "POST", b'[White "?"]\n\n1. e4 -- 2. d4 *\n\n1. d4 *')["player"], 0)
        self.assertEqual([side["name"] for side in self.app.ask("games/1")["sides"]], ["White", "Black"])
        self.assertEqual(self.app.ask("position?moves=e4+--&try=d4")["tried"]["san"], "d4")
        self.assertIn("illegal", self.refusal("GET", "/api/moves?moves=e4+f5+Qh5+--")[1])

    def test_a_library_of_a_later_version_is_left_alone(self):
        self.app.kill()
        with sqlite3.connect(self.home / LIBRARY) as library:
            library.execute("PRAGMA user_version = 3")
        library.close()
        before = (self.home / LIBRARY).read_bytes()
        ran = subprocess.run(self.app.command, env=self.app.environment, capture_output=True, text=True)
        self.assertIn("newer Blindspot", ran.stderr)
        self.assertEqual((self.home / LIBRARY).read_bytes(), before)

    def test_a_missing_engine_is_told_and_costs_no_game(self):
        self.app.kill()
        broken = self.start("--engine", str(self.home / "missing"))
        player = broken.ask("games?player=YourName", "POST", GAMES)["player"]
        self.assertIn("missing", wait_until(lambda: broken.ask("state")["fault"]))
        self.assertEqual(broken.player(player)["waiting"], 12)
        broken.kill()
        self.start().wait_for(player, "reviewed", 12)


if __name__ == "__main__":
    unittest.main()
