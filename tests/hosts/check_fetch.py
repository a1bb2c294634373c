#!/usr/bin/env python3
"""Runs `blindspot fetch` against stand-ins for the sites: check_fetch.py BLINDSPOT [unittest's arguments]"""

import datetime
import json
import os
import pathlib
import re
import subprocess
import sys
import tempfile
import unittest

from stand_in_sites import Game, Sites

BLINDSPOT = os.path.abspath(sys.argv.pop(1))
BOTH = ("lichess:Ann", "chess.com:Ann")
ALL = list(range(9, 0, -1))


def game(number, **more):
    """Three a month, from January 2025."""
    return Game(f"game{number:04}", f"2025-{(number + 2) // 3:02}-{(number - 1) % 3 + 10} 12:00:00", **more)


def numbers(pgn):
    return [int(number) for number in re.findall(r"/game(\d{4})", pgn)]


class Fetching(unittest.TestCase):
    def setUp(self):
        self.sites = Sites()
        self.addCleanup(self.sites.server_close)
        self.addCleanup(self.sites.shutdown)
        self.sites.games = [game(number) for number in ALL]
        self.home = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.settings = self.home / ".config/blindspot/config.toml"
        self.settings.parent.mkdir(parents=True)
        self.settings.write_text(f'[sites]\nlichess = "{self.sites.address}"\nchess_com = "{self.sites.address}/pub"\n'
                                 "pause = 0.3\ntimeout = 30\n")

    def command(self, *words):
        # With the stand-in as its proxy, a command that ignored the settings would still not reach the real sites.
        env = {"HOME": str(self.home), "PATH": os.environ["PATH"], "https_proxy": self.sites.address}
        return {"args": [BLINDSPOT, *words], "cwd": self.home, "encoding": "utf-8", "env": env}

    def blindspot(self, *words, status=0):
        self.sites.requests.clear()
        self.sites.statuses.clear()
        self.sites.games_sent = 0
        ran = subprocess.run(**self.command(*words), capture_output=True, timeout=120)
        self.assertEqual(ran.returncode, status, ran.stderr)
        self.said = ran.stderr
        return ran.stdout

    def fetch(self, *words, status=0):
        return numbers(self.blindspot("fetch", *words, status=status))

    def test_a_history_comes_whole_and_newest_first(self):
        for source in BOTH:
            pgn = self.blindspot("fetch", source)
            self.assertEqual(numbers(pgn), ALL)
            self.assertEqual(pgn.count('[Black "Müller"]'), 9)
            self.assertEqual(pgn.count("[%clk 0:02:58]"), 9)

    def test_lichess_is_asked_for_clocks_and_only_it_gets_the_token(self):
        self.settings.write_text(self.settings.read_text() + 'lichess_token = "secret"\ncontact = "ann@example.org"\n')
        self.fetch(*BOTH)
        for path, query, headers in self.sites.requests:
            self.assertEqual(headers["Authorization"], None if path.startswith("/pub") else "Bearer secret")
            self.assertRegex(headers["User-Agent"], r"^Blindspot/[\d.]+ \(.*ann@example.org\)$")
            self.assertEqual(query.get("clocks"), "true" if "/games/user" in path else None)

    def test_a_top_up_asks_only_for_what_is_new(self):
        self.fetch(*BOTH)
        self.sites.games += [game(10), game(11)]
        self.assertEqual(self.fetch(BOTH[0]), [11, 10] + ALL)
        self.assertEqual(self.sites.games_sent, 3)  # the newest known game comes again
        self.assertEqual(self.fetch(BOTH[1]), [11, 10] + ALL)
        self.assertEqual(self.sites.statuses, [200, 200, 200, 304])
        self.assertIn("new games: 2", self.said)
        self.fetch(BOTH[1])
        self.assertEqual(self.sites.statuses, [200, 200, 304])

    def test_a_top_up_finds_the_correspondence_games_that_began_earlier_once(self):
        self.fetch(BOTH[0])
        late = {"start": "2025-01-01 08:00:00", "control": "-", "last_move": "2025-03-20 08:00:00"}
        self.sites.games += [Game("game0099", **late), Game("game0098", variant="Chess960", **late), game(10)]
        self.assertEqual(self.fetch(BOTH[0]), [10] + ALL + [99, 98])
        self.fetch(BOTH[0])
        self.assertEqual(self.sites.games_sent, 1)

    def test_the_request_for_those_comes_last_and_its_failure_is_a_notice(self):
        self.fetch(BOTH[0])
        self.sites.games += [Game("game0099", "2025-01-01 08:00:00", "-", last_move="2025-03-20 08:00:00"), game(10)]
        self.sites.faults["perfType"].append(403)
        self.assertEqual(self.fetch(BOTH[0]), [10] + ALL)
        self.assertIn("correspondence games that have ended lately may be missing", self.said)
        self.assertEqual(self.fetch(BOTH[0]), [10] + ALL + [99])

    def test_a_month_is_asked_for_again_until_two_days_after_its_end(self):
        this_month = datetime.datetime.now(datetime.timezone.utc).replace(day=1)
        next_month = (this_month + datetime.timedelta(days=32)).replace(day=1)
        first, stale, newest = (Game(f"game000{number}", f"{day:%Y-%m-%d} 0{number}:00:00")
                                for number, day in enumerate((this_month, this_month, next_month)))
        self.sites.games = [first, newest]
        self.fetch(BOTH[1])
        self.sites.games.append(stale)
        self.assertEqual(self.fetch(BOTH[1]), [2, 1, 0])

    def test_a_token_that_is_refused_does_not_close_what_is_public(self):
        self.settings.write_text(self.settings.read_text() + 'lichess_token = "expired"\n')
        self.assertIn("1. d4", self.blindspot("fetch", "https://lichess.org/study/Study001"))
        self.assertIn("does not accept your token", self.said)
        self.assertEqual(self.fetch(BOTH[0]), ALL)

    def test_the_name_that_was_typed_is_the_contact_for_chess_com(self):
        self.fetch(*BOTH)
        for path, _, headers in self.sites.requests:
            self.assertEqual("contact: ann" in headers["User-Agent"], path.startswith("/pub"))

    def test_only_as_much_is_fetched_as_is_chosen_and_the_rest_later(self):
        for source in BOTH:
            self.assertEqual(self.fetch(source, "--last", "2"), [9, 8])
            self.assertEqual(self.sites.games_sent, 3)
            self.assertEqual(self.fetch(source, "--since", "2025-02-11"), [9, 8, 7, 6, 5])
            self.assertLessEqual(self.sites.games_sent, 5)
            self.assertEqual(self.fetch(source, "--until", "2025-01-11"), [2, 1])
            self.assertEqual(self.fetch(source), ALL)

    def test_no_gap_is_left_behind_many_new_games(self):
        for source in BOTH:
            self.sites.games = [game(number) for number in (1, 2)]
            self.fetch(source)
            self.sites.games = [game(number) for number in ALL]
            self.assertEqual(self.fetch(source, "--last", "1"), [9])
            self.assertEqual(self.fetch(source), ALL)

    def test_the_newest_of_a_speed_are_found_behind_others(self):
        self.sites.games[-2:] = [game(2, control="900+10"), game(1, control="900+10")]
        for source in BOTH:
            self.assertEqual(self.fetch(source, "--speed", "rapid", "--last", "1"), [2])

    def test_odd_games_are_kept_once_or_counted(self):
        self.sites.games = [game(1, moves=""), game(2, black="lichess AI level 8"), game(3), game(3),
                            game(4, variant="Crazyhouse", moves="1. e4 d5 2. exd5 Qxd5 3. P@e4")]
        self.assertEqual(self.fetch(BOTH[0]), [3, 2, 1])
        self.assertIn("other variants or without PGN: 1", self.said)
        self.sites.games.append(game(5, has_pgn=False))
        self.assertEqual(self.fetch(BOTH[1]), [3, 2, 1])
        self.assertIn("other variants or without PGN: 2", self.said)

    def test_an_empty_history_is_no_fault(self):
        self.sites.games = []
        for source in BOTH:
            self.assertEqual(self.fetch(source), [])
            self.assertIn("no games", self.said)

    def test_unknown_and_closed_accounts_are_named(self):
        for source, message in (("lichess:nobody", 'Lichess has no user named "nobody"'),
                                ("chess.com:nobody", 'chess.com has no user named "nobody"'),
                                ("lichess:gone", '"gone" is closed')):
            self.fetch(source, status=1)
            self.assertIn(message, self.said)
        self.assertEqual(self.fetch("chess.com:gone"), ALL)
        self.assertIn('"gone" is closed', self.said)
        self.assertEqual(self.fetch("lichess:nobody", BOTH[0], status=3), ALL)

    def test_a_broken_stream_goes_on_where_it_broke(self):
        self.sites.games.append(Game("game0010", game(8).start))  # two games of one second, with the cut between them
        self.sites.faults["/games/user"] += [("cut", 700), ("close", 800), ("cut", 0), ("cut", 1000)]
        self.assertEqual(self.fetch(BOTH[0]), [9, 10] + ALL[1:])
        self.assertLess(self.sites.games_sent, 18)

    def test_a_slow_stream_is_waited_for_and_a_silent_one_is_not(self):
        self.settings.write_text(self.settings.read_text().replace("timeout = 30", "timeout = 2"))
        self.sites.faults["/games/user"] += [("stall", 400), ("pause", None)]
        self.assertEqual(self.fetch(BOTH[0]), ALL)

    def test_a_stream_that_keeps_breaking_loses_no_game(self):
        self.sites.faults["/games/user"] += [("cut", 1000)] + [("cut", 50)] * 3
        self.assertEqual(self.fetch(BOTH[0], status=3), [9, 8, 7])
        self.assertIn("broke off", self.said)
        self.assertEqual(self.fetch(BOTH[0]), ALL)
        self.assertLessEqual(self.sites.games_sent, 8)

    def test_a_kill_loses_no_game(self):
        self.sites.faults["/games/user"].append(("stall", 1000))
        with subprocess.Popen(**self.command("fetch", BOTH[0]), stdout=subprocess.DEVNULL) as run:
            while run.poll() is None and not any("game0007" in file.read_text() for file in self.stores()):
                self.assertRaises(subprocess.TimeoutExpired, run.wait, 0.05)
            run.kill()
        self.sites.faults["/api/user"].append(404)
        self.assertEqual(self.fetch(BOTH[0], status=3), [9, 8, 7])
        self.assertEqual(self.fetch(BOTH[0]), ALL)

    def test_rate_limits_faults_and_redirects_are_got_over(self):
        self.sites.faults["/games/user"] += [429, 502]
        self.sites.faults["/archives"] += [429, 301]
        self.sites.faults["/2025/02"] += [503]
        for source in BOTH:
            self.assertEqual(self.fetch(source), ALL)
            self.assertIn("too many requests; waiting", self.said)

    def test_refusals_get_their_cause(self):
        for source, part, faults, message in ((BOTH[0], "/games/user", [429] * 4, "try again later"),
                                              (BOTH[0], "/games/user", [200], "not PGN"),
                                              (BOTH[0], "/api/user", [200], "cannot be read"),
                                              (BOTH[1], "/pub", [403], "sites.contact")):
            self.sites.faults[part] += faults
            self.fetch(source, status=1)
            self.assertIn(message, self.said)

    def test_a_month_that_fails_is_named_and_asked_for_again_unless_it_is_gone(self):
        self.sites.faults["/2025/03"] += [404]
        self.sites.faults["/2025/02"] += [410]
        self.assertEqual(self.fetch(BOTH[1], status=3), [3, 2, 1])
        self.assertIn("the games of 2025/03 are missing", self.said)
        self.sites.faults["/2025/03"] += [500] * 4
        self.assertEqual(self.fetch(BOTH[1], status=3), [3, 2, 1])
        self.assertEqual(self.fetch(BOTH[1]), [9, 8, 7, 3, 2, 1])

    def test_without_a_network_the_kept_games_serve(self):
        self.fetch(BOTH[0])
        self.sites.shutdown()
        self.sites.server_close()
        self.assertEqual(self.fetch(BOTH[0], status=3), ALL)
        self.assertIn("cannot reach Lichess", self.said)
        self.fetch(BOTH[1], status=1)
        self.assertIn("cannot reach chess.com", self.said)

    def stores(self):
        return sorted(self.home.glob(".cache/blindspot/games/*"))

    def test_a_damaged_store_is_filled_again_and_a_newer_one_is_left_alone(self):
        self.fetch(*BOTH)
        self.assertEqual(len(self.stores()), 2)
        for store in self.stores():
            store.write_text(store.read_text().replace('game0005","pgn"', "damage") + '{"id":"unfinish')
        for source in BOTH:
            self.assertEqual(self.fetch(source), ALL)
        self.stores()[1].write_text('{"version":2}\n')
        self.assertEqual(self.fetch(BOTH[0]), ALL)
        self.assertEqual(self.stores()[1].read_text(), '{"version":2}\n')

    def test_links(self):
        for link in ("https://lichess.org/@/Ann/all", "https://www.chess.com/member/Ann?x=1"):
            self.assertEqual(self.fetch(link), ALL)
        for link in ("https://lichess.org/game0004", "lichess.org/game0004wxyz",
                     "https://lichess.org/game0004/black#3", "fr.lichess.org/game0004",
                     "https://lichess.org/game/export/game0004", "https://lichess.org/embed/game/game0004?theme=auto",
                     "https://www.chess.com/game/live/game0004?username=ann"):
            self.assertEqual(self.fetch(link), [4])
        for link, events in (("study/Study001", ["One", "Two"]), ("study/Study001/Chapter2", ["Two"]),
                             ("broadcast/open/round-1/Study001", ["One", "Two"]),
                             ("broadcast/open/Tour0001", ["One", "Two"]), ("study/embed/Study001/Chapter2", ["Two"])):
            pgn = self.blindspot("fetch", "https://lichess.org/" + link)
            self.assertEqual(re.findall(r'Event "(\w+)', pgn), events)
        for link, status, message in (("https://lichess.org/study/Private1", 1, "private"),
                                      ("https://lichess.org/nosuchid", 1, "no such game"),
                                      ("https://lichess.org/analysis", 2, "not to a profile"),
                                      ("https://www.chess.com/game/live/185342069780", 2, "chess.com:NAME"),
                                      ("lichess:a/../b", 2, "not a user name"), ("Ann", 2, "lichess:NAME")):
            self.fetch(link, status=status)
            self.assertIn(message, self.said)
            self.assertEqual(len(self.sites.requests), 1 if status == 1 else 0)

    def test_other_commands_take_a_source_in_place_of_a_file(self):
        (self.home / "own.pgn").write_text("1. d4 *\n")
        lines = self.blindspot("convert", "own.pgn", BOTH[1], "--format", "jsonl").splitlines()
        self.assertEqual([json.loads(line)["plies"] for line in lines], [1] + [3] * 9)
        pgn = self.blindspot("annotate", BOTH[0], "--player", "ann", "--last", "2", "--depth", "2", "--jobs", "1")
        self.assertEqual(numbers(pgn), [9, 8])
        self.assertIn("[%eval", pgn)

    def test_a_roster_fetches_each_source_once(self):
        (self.home / "roster.csv").write_text("name\nAnn\nMüller\n")
        self.blindspot("coach", BOTH[0], "--roster", "roster.csv", "-o", "reports", "--depth", "2", "--jobs", "1")
        self.assertEqual(len(list(self.home.glob("reports/*.html"))), 3)
        self.assertEqual(len(self.sites.requests), 2)


if __name__ == "__main__":
    unittest.main()
