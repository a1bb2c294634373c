#!/usr/bin/env python3
"""Nothing that the app has taken is lost: check_keeping.py BLINDSPOT [unittest's arguments]"""

import concurrent.futures
import json
import os
import random
import re
import resource
import shutil
import signal
import socket
import sqlite3
import unittest

from app_case import CLUB_GAMES, HUNG_QUEEN, LONG, MATE, AppCase, games_of, pgn
from running_app import wait_until
from stand_in_sites import Game

STOCKFISH = shutil.which("stockfish", path=os.environ["PATH"] + ":/usr/games")


def without_ids(export):
    """What an export says, however its people and aliases are numbered."""
    return [{key: value for key, value in player.items() if key not in ("id", "aliases", "records")}
            | {"names": [(alias["site"], alias["name"]) for alias in player["aliases"]],
               "records": [{**record, "alias": None} for record in player["records"]]} for player in export["players"]]


class Restoring(AppCase):
    def fill(self):
        self.sites.games = [Game(f"game000{day}", f"2025-03-0{day} 12:00:00") for day in (1, 2, 3)]
        self.fetch("lichess:ann")
        self.add(games_of("Bob", 3))
        self.add(pgn("Cy", "Di", LONG.replace("d5", "d5 { my note }", 1)), player="Cy", opponent="true")
        self.add(pgn("Me", "Model", MATE), side="white")
        self.put("players/2", name="Robert", stated_rating={"value": 1200, "scale": "FIDE"}, counts_casual=True)
        self.put("games/4/record", tags={"White": "Rival of old"}, comment="Noisy room", counted=False)
        self.put("games/5/record", player=1, side="white")
        self.app.ask("games/1", "DELETE")
        self.put("settings", theme="dark")
        self.remember(2, "card")
        cards = self.app.ask("players/2/practice?count=2")
        self.put("players/2/progress", format="blindspot-drill", version=2, positions={}, cards=cards[:1],
                 log=[{"card": cards[0]["id"], "at": 9, "day": "2025-03-04", "what": "wrong", "tried": "h3"}])
        homework = {"key": "k", "words": "Forks", "given": "2025-03-04", "due": "", "cards": cards}
        self.app.ask("players/2/homework", "POST", json.dumps(homework).encode())
        return self.app.request("GET", "/api/export")[1]

    def test_an_export_comes_back_whole_and_a_second_time_changes_nothing(self):
        export = self.fill()
        other = self.another_app()
        self.assertEqual([other.ask("import", "POST", export)["added"] for _ in range(2)], [7, 0])
        self.assertEqual(without_ids(other.ask("export")), without_ids(json.loads(export)))
        self.assertEqual(other.ask("state")["settings"]["theme"], "dark")
        self.app = other
        self.app.ask("players/1/fetch", "POST")
        self.assertEqual(self.fetched(1)["accounts"][0]["added"], 0)

    def test_a_library_that_is_not_empty_keeps_what_it_has(self):
        export = self.fill()
        self.app = self.another_app()
        self.add(pgn("Eve", "Fay"), player="Eve")
        self.add(pgn("Cy", "Di", LONG.replace("c4", "c4 { another }", 1)), player="Cy")
        restored = self.app.ask("import", "POST", export)
        self.assertEqual((restored["added"], restored["updated"]), (6, 1))
        self.assertEqual(self.people(), [("Eve", "me", 1), ("Cy", "student", 1), ("Ann", "student", 3),
                                         ("Robert", "student", 2)])
        self.assertIn("{ my note } 2. c4 { another }", self.text_of(2))

    def test_a_game_among_the_others_goes_to_the_person_who_is_restored(self):
        self.add(pgn(), player="Ann")
        export = self.app.request("GET", "/api/export")[1]
        self.app = self.another_app()
        self.add(pgn())
        self.app.ask("import", "POST", export)
        self.assertEqual((self.rows(0), self.people()), ([], [("Ann", "me", 1)]))

    def test_a_wrong_or_cut_file_changes_nothing(self):
        export = self.fill()
        self.app = self.another_app()
        for file, cause in ((export[:-9], "cut short"), (b"[1, 2]", "not an export"), (CLUB_GAMES, "not an export"),
                            (export.replace(b'"version":2', b'"version":3'), "newer"),
                            (export.replace(b'"streak":1', b'"streak":"1"'), "damaged")):
            self.assertIn(cause, self.refusal("POST", "import", file))
        self.assertEqual(self.people(), [])


class Training(AppCase):
    paused = False

    def test_logs_and_earlier_memories_merge_without_loss(self):
        def put(player, positions, *log):
            self.put(f"players/{player}/progress", format="blindspot-drill", version=2, positions=positions,
                     log=[{"card": "a", "at": at, "day": "2025-03-04", "what": what} for at, what in log])

        self.add(pgn(), player="Ann")
        self.add(pgn("Cy", "Di"), player="Cy")
        memory = {"streak": 4, "due": 90, "changed": 5, "fails": 2, "taste": "liked", "epd": ""}
        put(1, {"a": memory}, (7, "wrong"), (9, "right"))
        put(2, {"a": {**memory, "streak": 1, "due": 8, "changed": 6, "fails": 0, "taste": None}}, (8, "liked"))
        put(2, {}, (9, "right"))
        self.app.ask("players/1/join?other=2", "POST")
        progress = self.app.ask("players/1/progress")
        self.assertEqual(progress["positions"], {"a": {**memory, "changed": 6}})
        self.assertEqual([entry["what"] for entry in progress["log"]], ["wrong", "liked", "right"])

    def test_practice_has_the_theme_and_the_level_and_does_not_repeat(self):
        self.add(pgn(), player="Ann")
        first = self.app.ask("players/1/practice?rating=900&themes=skewer&count=5")
        self.assertTrue(all("skewer" in card["themes"] and abs(card["rating"] - 900) < 100 for card in first))
        self.put("players/1/progress", format="blindspot-drill", version=2, positions={},
                 log=[{"card": card["id"], "at": 1, "day": "2025-03-04", "what": "right"} for card in first])
        second = self.app.ask("players/1/practice?rating=900&themes=skewer&count=5")
        self.assertEqual(len({card["id"] for card in first + second}), 10)

    def test_the_plan_keeps_its_start_and_says_when_an_item_is_beaten(self):
        def add_games(month, count, moves):
            self.add("".join(pgn(f"Rival {game}", "Ann", moves, Date=f"2025.{month:02}.{game % 28 + 1:02}")
                             for game in range(count)), player="Ann")
            return self.studied(1)

        add_games(3, 50, HUNG_QUEEN)
        plan = {item["id"]: item for item in add_games(4, 5, "1. e4 e5 2. Nf3 Nc6 0-1")["plan"]}
        hanging = plan["hanging-pieces"]
        self.assertEqual((hanging["games"], hanging["since"]["start"], hanging["since"]["games"]),
                         (50, "2025.03.28", 5))

        export = self.app.request("GET", "/api/export")[1]
        self.app = self.another_app()
        self.app.ask("import", "POST", export)
        self.app.pause(False)
        profile = add_games(5, 30, "1. e4 e5 2. Nf3 Nc6 0-1")
        self.assertNotIn("hanging-pieces", [item["id"] for item in profile["plan"]])
        self.assertIn("You have beaten “Hanging pieces”: over 35 games", " ".join(profile["plan_summary"]["changes"]))

    def test_a_stored_review_still_knows_who_gave_mate(self):
        self.add(pgn("Ann", "Bob", MATE), player="Ann")
        self.studied(1)
        self.assertGreater(self.app.ask("games/1")["sides"][0]["phases"][0], 60)


class Damage(AppCase):
    def setUp(self):
        super().setUp()
        self.library = self.data / "library.sqlite"
        self.add(CLUB_GAMES, player="YourName")
        self.remember(1, "card")
        self.app.process.send_signal(signal.SIGINT)
        self.assertEqual(self.app.process.wait(), 0)

    def check_backup_is_offered(self):
        self.restart()
        state = self.app.ask("state")
        self.assertIn("backup of", state["fault"])
        self.add(pgn(), player="Ann")
        self.app.ask("quit", "POST")
        self.app.process.wait()
        self.restart()
        self.app.ask("restore?day=" + state["backups"]["days"][0], "POST")
        self.assertEqual((self.people()[1][2], self.cards_begun(2), self.app.ask("state")["loss"]), (12, ["card"], ""))

    def damage_table(self, table):
        with sqlite3.connect(self.library) as database:
            page, = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
        database.close()
        with self.library.open("r+b") as file:
            file.seek(4096 * (page - 1))
            file.write(b"\xff" * 4096)

    def test_a_damaged_page(self):
        self.damage_table("games")
        damaged = self.library.read_bytes()
        self.check_backup_is_offered()
        self.assertEqual((self.data / "library-damaged-1.sqlite").read_bytes(), damaged)

    def test_damage_to_the_reviews_alone_loses_nothing_even_without_a_backup(self):
        shutil.rmtree(self.data / "backups")
        self.damage_table("reviews")
        self.check_backup_is_offered()

    def test_a_file_that_is_cut_to_nothing(self):
        self.library.write_bytes(b"")
        self.check_backup_is_offered()

    def check_copy_outlives_the_next_backup(self):
        self.add(pgn(), player="Ann")
        self.app.ask("quit", "POST")
        self.app.process.wait()
        self.restart()
        self.app.ask("restore?day=" + self.app.ask("state")["backups"]["copies"][0]["name"], "POST")
        self.assertEqual([(name, games) for name, _, games in self.people()], [("Ann", 1), ("YourName", 12)])

    def test_a_person_who_is_removed_can_be_restored_on_the_same_day(self):
        self.restart()
        self.assertEqual(self.app.ask("players/1", "DELETE")["backups"]["copies"][0]["person"], "YourName")
        self.check_copy_outlives_the_next_backup()

    def test_starting_afresh_keeps_the_last_good_backup(self):
        self.library.write_bytes(b"")
        self.restart()
        self.app.ask("loss", "DELETE")
        self.check_copy_outlives_the_next_backup()

    def test_after_ctrl_c_the_one_file_is_all(self):
        (self.home / "copy").mkdir(mode=0o755)
        shutil.copy(self.library, self.home / "copy")
        self.assertEqual(self.people(self.start("--data", self.home / "copy")), [("YourName", "me", 12)])
        self.assertEqual((self.home / "copy").stat().st_mode & 0o077, 0)

    def test_a_few_backups_are_kept(self):
        for day in range(10, 20):
            (self.data / f"backups/2020-01-{day}.json.zst").touch()
        self.restart()
        wait_until(lambda: len(self.app.ask("state")["backups"]["days"]) == 5)
        self.assertEqual(self.app.ask("state")["backups"]["days"][1:], [f"2020-01-{day}" for day in (19, 18, 17, 16)])


class Faults(AppCase):
    paused = False

    def engine(self, script):
        file = self.home / "engine"
        file.write_text(f"#!/bin/sh\n{script}\n")
        file.chmod(0o755)
        return file

    def test_while_the_engine_dies_at_every_search_the_games_wait(self):
        broken = self.home / "broken"
        broken.touch()
        self.restart("--engine", self.engine(f"if [ -e {broken} ]; then sed -u '/^go/Q' | {STOCKFISH}; "
                                             f"else exec {STOCKFISH}; fi"), "--engine-timeout", "1")
        self.add(games_of("Ann", 12))
        wait_until(lambda: self.app.ask("state")["fault"])
        self.assertEqual([self.app.player(1)[count] for count in ("waiting", "failed")], [12, 0])
        broken.unlink()
        self.assertEqual((self.studied(1)["games"], self.app.ask("state")["fault"]), (12, ""))

    def test_a_game_on_which_the_engine_dies_does_not_hold_up_the_others(self):
        self.restart("--engine", self.engine(f"sed -u '/^position.* moves h2h4/Q' | {STOCKFISH}"),
                     "--engine-timeout", "1")
        self.add(pgn(moves="1. h4 h5 *", Date="2026.01.01") + games_of("Ann", 3))
        self.app.wait_for(1, "studied", 3)
        self.assertEqual((self.app.player(1)["failed"], self.app.ask("state")["fault"]), (1, ""))
        self.assertNotEqual(self.rows(1)[0]["fault"], "")

    def test_the_work_goes_on_once_the_disk_has_room_again(self):
        self.app.pause()
        self.add(CLUB_GAMES, player="YourName")
        self.app.pause(False)
        resource.prlimit(self.app.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
        self.assertIn("disk", wait_until(lambda: self.app.ask("state")["fault"]))
        resource.prlimit(self.app.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        wait_until(lambda: not self.app.ask("state")["fault"] and self.app.player(1)["studied"])

    def test_another_writer_is_waited_for(self):
        database = sqlite3.connect(self.data / "library.sqlite", isolation_level=None)
        self.addCleanup(database.close)
        database.execute("BEGIN IMMEDIATE")
        with concurrent.futures.ThreadPoolExecutor() as threads:
            adding = threads.submit(self.add, pgn())
            self.assertRaises(TimeoutError, adding.result, 0.5)
            database.execute("COMMIT")
            self.assertEqual(adding.result()["added"], 1)

    def test_other_settings_have_the_reviews_made_again(self):
        self.add(games_of("Ann", 3, BlackElo=1200))
        before = self.studied(1)["rating"], self.app.ask("games/1")["sides"][1]["scale"]
        self.app.pause()
        self.restart("--rating-scale", "chess.com")
        self.assertEqual([self.app.player(1)[count] for count in ("reviewed", "outdated")], [0, 3])
        self.assertEqual((before[1], self.app.ask("games/1")["sides"][1]["scale"]), ("FIDE", "chess.com"))
        self.assertEqual(self.app.ask("players/1/profile")["rating"], before[0])
        self.app.pause(False)
        wait_until(lambda: "chess.com" in str(self.studied(1)) or self.studied(1)["plan_summary"]["rating"] > 1500)
        self.restart("--rating-scale", "chess.com")
        self.assertEqual(self.app.player(1)["outdated"], 0)

    def test_closed_event_streams_free_their_threads(self):
        for _ in range(60):
            with socket.create_connection(("127.0.0.1", self.app.port), timeout=120) as tab:
                tab.sendall(f"GET /api/events?key={self.app.key} HTTP/1.1\r\n"
                            f"Host: 127.0.0.1:{self.app.port}\r\n\r\n".encode())
                self.assertIn(b"200 OK", tab.recv(4096))


class AnySequence(AppCase):
    """Games are told apart by their rounds and notes by their numbers, so a model of the library is two sets."""

    NAMES = ("Ann", "Ann Example", "Bob", "Cy")

    def game(self, number, note=None):
        moves = (MATE, LONG)[number % 2].replace(" 2.", f" {{ note {note} }} 2." if note else " 2.", 1)
        site = {"Site": f"https://lichess.org/game{number:04}"} if number % 3 == 0 else {}
        return pgn(f"Rival {number}", self.NAMES[number % 4], moves, Round=number, **site)

    def find(self, number):
        """The game's id, and its player's."""
        for player in self.app.ask("state")["players"]:
            for row in self.rows(player["id"]):
                if self.app.ask(f"games/{row['index']}/record")["tags"]["Round"] == str(number):
                    return row["index"], player["id"]

    def send(self, draw):
        numbers = draw.choices(range(1, 13), k=3)
        for number in numbers:
            note = self.new_note(number) if draw.random() < 0.5 else None
            self.add(self.game(number, note), player=self.NAMES[number % 4])
            self.live.add(number)

    def new_note(self, number):
        self.notes.append(number)
        return len(self.notes)

    def edit(self, draw):
        if not self.live:
            return
        number = draw.choice(sorted(self.live))
        game, _ = self.find(number)
        someone = draw.choice(self.app.ask("state")["players"][1:])["id"]
        change = draw.choice([{"tags": {"White": f"Renamed {number}"}}, {"counted": False},
                              {"player": someone, "side": "black"}, {"deleted": True}])
        self.put(f"games/{game}/record", **change)
        if "deleted" in change:
            self.live.remove(number)

    def regroup(self, draw):
        people = self.app.ask("state")["players"][1:]
        person = draw.choice(people)
        if len(person["aliases"]) > 1:
            self.app.ask(f"aliases/{draw.choice(person['aliases'])['id']}/part", "POST")
        elif (other := draw.choice(people)) != person:
            self.app.ask(f"players/{person['id']}/join?other={other['id']}", "POST")

    def kill(self, draw):
        """Before, while or after all the games are sent again."""
        with concurrent.futures.ThreadPoolExecutor() as threads:
            sending = threads.submit(self.add, "".join(self.game(number) for number in self.live), others="true")
            concurrent.futures.wait([sending], draw.choice([draw.random() / 100, None]))
            self.app.kill()
        self.app = self.start("--data", self.folder)

    def export(self, _):
        self.exports.append((self.app.request("GET", "/api/export")[1], set(self.live)))

    def restore(self, draw):
        if self.exports:
            export, games = draw.choice(self.exports)
            self.app.ask("import", "POST", export)
            self.live |= games

    def move_house(self, _):
        """The notes of deleted games stay behind."""
        export = self.app.request("GET", "/api/export")[1]
        self.notes = [number if number in self.live else None for number in self.notes]
        self.open_new_library()
        self.app.ask("import", "POST", export)

    def open_new_library(self):
        self.app.kill()
        self.folder = self.home / f"data-{len(list(self.home.iterdir()))}"
        self.app = self.start("--data", self.folder)
        self.app.pause()

    def check(self):
        text = " ".join(" ".join(player["pgn"].split()) for player in self.app.ask("export")["players"])
        self.assertEqual(sorted(map(int, re.findall(r'Round "(\d+)"', text))), sorted(self.live))
        for note, number in enumerate(self.notes, 1):
            if number in self.live:
                self.assertEqual(text.count(f"{{ note {note} }}"), 1, note)

    def test_every_game_and_note_that_was_acknowledged_is_there_exactly_once(self):
        steps = [self.send, self.edit, self.regroup] * 3 + [self.kill, self.export, self.restore, self.move_house]
        for seed in range(4):
            draw = random.Random(seed)
            self.live, self.notes, self.exports = set(), [], []
            self.open_new_library()
            for at, step in enumerate([self.send] + draw.choices(steps, k=50)):
                with self.subTest(seed=seed, at=at, step=step.__name__):
                    step(draw)
                    self.check()


if __name__ == "__main__":
    unittest.main()
