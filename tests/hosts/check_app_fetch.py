#!/usr/bin/env python3
"""The app's fetching, from stand-ins for the sites: check_app_fetch.py BLINDSPOT [unittest's arguments]"""

import concurrent.futures
import datetime
import unittest

from app_case import AppCase, query
from running_app import wait_until
from stand_in_sites import Game

BOTH = ("lichess:ann", "chess.com:ann")


def history(count):
    start = datetime.datetime(2025, 1, 1)
    return [Game(f"game{number:04}", str(start + datetime.timedelta(hours=7 * number))) for number in range(count)]


class Fetching(AppCase):
    def setUp(self):
        super().setUp()
        self.sites.chunk = 4096
        self.sites.games = history(8)

    def again(self, player, **values):
        self.app.ask(f"players/{player}/fetch" + query(**values), "POST")
        found = self.fetched(player)
        return found["games"], found["accounts"][0]["added"]

    def test_every_new_game_comes_and_is_counted(self):
        for source in BOTH:
            self.sites.games = history(230)
            player = self.fetch(source)
            self.assertEqual(player["games"], 200)
            self.sites.games = history(490)
            self.assertEqual(self.again(player["id"]), (460, 260))
            self.assertEqual(self.again(player["id"], older=20), (480, 20))
            self.assertEqual(self.again(player["id"], older=20), (490, 10))
            self.assertEqual(self.again(player["id"]), (490, 0))

    def test_new_games_come_by_themselves_at_the_start_and_deleted_ones_stay_away(self):
        self.fetch(BOTH[0])
        self.app.ask("games/1", "DELETE")
        self.app.pause(False)
        self.sites.games = history(10)
        self.restart()
        player = self.fetched(1)
        self.assertEqual((player["games"], player["accounts"][0]["added"]), (9, 2))

    def test_accounts_of_one_name_join_only_when_the_user_says_so(self):
        self.fetch(BOTH[0])
        self.fetch(BOTH[1], opponent="true")
        self.assertEqual(self.people(), [("Ann", "me", 8), ("Ann", "opponent", 8)])
        self.assertIn("belongs to another person", self.refusal("POST", "sources" + query(source=BOTH[1], people=1)))
        self.app.ask("players/2", "DELETE")
        self.assertEqual(self.fetch(BOTH[1], people=1)["games"], 16)

    def test_an_unrated_game_of_chess_com_is_kept_but_not_counted(self):
        self.sites.games[0].is_rated = False
        self.assertEqual([self.fetch(source)["uncounted"] for source in BOTH], [1, 1])

    def test_a_correspondence_game_that_ended_later_comes(self):
        self.fetch(BOTH[0])
        self.sites.games.append(Game("game0099", "2024-12-01 08:00:00", control="-", last_move="2025-02-01 08:00:00"))
        self.assertEqual(self.again(1), (9, 1))

    def test_a_rate_limit_on_the_first_screen_is_told_at_once(self):
        self.sites.faults["/games/user"].append(429)
        self.assertIn("too many requests", self.refusal("POST", "sources?source=lichess:ann"))
        self.assertEqual(len(self.sites.requests), 2)

    def test_a_site_that_hangs_is_cancelled_and_keeps_neither_the_other_nor_quit_waiting(self):
        self.sites.faults["/games/user"] += [("stall", 0)] * 2
        with concurrent.futures.ThreadPoolExecutor() as threads:
            hanging = threads.submit(self.refusal, "POST", "sources?source=lichess:ann&errand=first")
            wait_until(lambda: len(self.sites.requests) == 2)
            self.assertEqual(self.fetch(BOTH[1])["games"], 8)
            self.assertFalse(hanging.done())
            self.app.ask("cancel?name=first", "POST")
            self.assertIn("cancelled", hanging.result())
            threads.submit(self.app.request, "POST", "/api/sources?source=lichess:ann")
            wait_until(lambda: not self.sites.faults["/games/user"])
            self.app.ask("quit", "POST")
            self.assertEqual(self.start().ask("state")["players"][1]["games"], 8)
        self.assertEqual(self.app.process.wait(), 0)

    def stall_behind(self):
        self.sites.faults["until="].append(("stall", 0))
        self.app.ask("sources?source=lichess:ann", "POST")
        wait_until(lambda: not self.sites.faults["until="])

    def test_a_fetch_behind_is_cancelled(self):
        self.stall_behind()
        account, = self.app.ask("players/1/fetch", "DELETE")["players"][1]["accounts"]
        self.assertEqual((account["asked"], "cancelled" in account["message"]), (False, True))
        self.assertEqual(self.again(1), (8, 3))

    def test_a_person_who_is_removed_during_a_download_is_gone(self):
        self.stall_behind()
        store = self.home / ".cache/blindspot/games"
        self.assertEqual(store.stat().st_mode & 0o077, 0)
        self.app.ask("players/1", "DELETE")
        self.assertEqual(self.fetch(BOTH[1])["id"], 2)
        self.assertEqual(([file.name[:9] for file in store.iterdir()], len(self.people())), (["chess.com"], 1))

    def test_a_fetch_that_fails_halfway_says_so_and_is_tried_again(self):
        self.sites.faults["until="].append(403)
        player = self.fetch(BOTH[0], opponent="true")
        self.assertEqual((player["games"], player["accounts"][0]["failed"]), (5, True))
        self.app.pause(False)
        wait_until(lambda: self.app.player(1)["games"] == 8)

    def test_the_link_of_a_game_on_chess_com_is_read_once_its_player_is_known(self):
        link = "https://www.chess.com/game/live/game0002"
        self.assertIn("add your user name", self.refusal("POST", "sources" + query(source=link)))
        self.assertEqual(self.app.ask("sources" + query(source=link + "?username=Ann"), "POST")["added"], 1)
        self.fetch(BOTH[1])
        self.sites.games = history(9)
        found = self.app.ask("sources" + query(source=link.replace("0002", "0008")), "POST")
        self.assertEqual((found["player"], found["added"], len(self.rows(0))), (1, 1, 0))


if __name__ == "__main__":
    unittest.main()
