#!/usr/bin/env python3
"""People and their games in the app's library: check_people.py BLINDSPOT [unittest's arguments]"""

import gzip
import io
import subprocess
import unittest
import zipfile

from app_case import HUNG_QUEEN, LONG, MATE, AppCase, games_of, pgn
from running_app import wait_until

LICHESS = "https://lichess.org/"


def zipped(**files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


class Importing(AppCase):
    def test_a_game_that_comes_again_with_notes_or_corrections_is_updated(self):
        first = self.add(pgn(moves="1. e4 e5 { my first note } 2. Nf3 Qh4 *"), player="Ann")
        again = self.add(pgn(moves="1. e4 e5 2. Nf3 Qh4?? { too early } (2... Nc6) 1-0"))
        self.assertEqual((again["first_game"], again["added"], again["updated"]), (first["first_game"], 0, 1))
        self.assertEqual(again["summary"], "Added 0 of 1, updated 1, left out 0.")
        self.assertIn("e5 { my first note } 2. Nf3 Qh4 $4 { too early } ( 2... Nc6 ) 1-0", self.text_of(1))
        bare = self.add(pgn(moves="1. e4 e5 2. Nf3 Qh4 *"))
        self.assertEqual(bare["summary"], "Added 0 of 1, updated 0, left out 1, because it was here already.")
        self.assertEqual([row["result"] for row in self.rows(1)], ["1-0"])

    def test_a_corrected_name_date_or_move_makes_no_second_game(self):
        self.add(pgn("Smyth, J.", moves=LONG) + pgn("Miller", Date="2025.04.01"), player="Ann")
        for game in (pgn("Smith, John", moves=LONG), pgn("Smith, John", moves=LONG, Date="2025.03.02"),
                     pgn("Smith, John", moves=LONG.replace("Re7+", "Qf7+"), Date="2025.03.02"),
                     pgn("Müller", Date="2025.04.01")):
            self.assertEqual(self.add(game)["updated"], 1)
        self.assertEqual([(row["sides"][0]["name"], row["date"]) for row in self.rows(1)],
                         [("Müller", "2025.04.01"), ("Smith, John", "2025.03.02")])
        self.assertIn("Qf7+", self.text_of(1))

    def test_a_score_sheet_that_is_completed_or_put_in_order_makes_no_second_game(self):
        moves = LONG.split()
        self.add(pgn(moves=" ".join(moves[:48] + moves[-1:])), player="Ann")
        self.assertIn("further moves", self.add(pgn(moves=LONG))["messages"][0])
        moves[1], moves[4] = moves[4], moves[1]
        self.assertEqual((self.add(pgn(moves=" ".join(moves)))["updated"], len(self.rows(1))), (1, 1))

    def test_an_import_says_what_it_changed_and_which_game_is_new(self):
        self.add(pgn("Novák", moves=LONG) + pgn(Date="2025.04.01"), player="Ann")
        self.app.ask("games/2", "DELETE")
        self.assertEqual(self.add(pgn("Novak", moves=LONG))["messages"],
                         ['Novak – Ann, 2025.03.01: White is now "Novak", not "Novák"'])
        self.assertEqual(self.add(pgn(Date="2025.04.01"))["messages"],
                         ["Bob – Ann, 2025.04.01: it had been deleted, and is back"])
        older = self.add(pgn(Date="2025.04.01") + pgn(Date="2020.01.01") + pgn(Date="2021.01.01"))
        self.assertEqual(older["newest"], {"player": 1, "game": 4})

    def test_a_file_that_comes_again_undoes_no_correction_and_no_deletion(self):
        season = pgn(moves=LONG) + pgn("Cy") + pgn("Di")
        self.add(season, player="Ann")
        self.add(pgn(moves=LONG.replace("Re7+", "Qf7+")))
        self.app.ask("games/2", "DELETE")
        export = self.app.request("GET", "/api/export")[1]
        again = self.add(season)
        self.assertEqual(again["summary"], "Added 0 of 3, updated 0, left out 3, because 2 were here already, "
                                           "and 1 was deleted here.")
        self.assertIn("your correction stays", again["messages"][0])
        self.assertIn("Qf7+", self.text_of(1))
        self.assertEqual(self.add(pgn(moves=LONG))["updated"], 1)
        self.app = self.another_app()
        self.app.ask("import", "POST", export)
        self.assertEqual(self.add(season)["left_out"], 3)
        self.add(season, player="Bob")
        self.assertIn("Qf7+", self.text_of(2))

    def test_an_export_brings_its_corrections_and_names_a_conflict(self):
        self.add(pgn(moves=LONG) + pgn("Cy"), player="Ann")
        self.add(pgn(moves=LONG.replace("Re7+", "Qf7+")))
        export = self.app.request("GET", "/api/export")[1]
        self.app = self.another_app()
        self.add(pgn(moves=LONG) + pgn("Cy", moves=HUNG_QUEEN.replace("1-0", "0-1")), player="Ann")
        messages = " ".join(self.app.ask("import", "POST", export)["messages"])
        self.assertRegex(messages, r"Bob – Ann, 2025.03.01: it has other moves from move \d+")
        self.assertIn("Cy – Ann, 2025.03.01: the export has another result", messages)
        self.assertIn("Qf7+", self.text_of(1))
        self.assertEqual(self.rows(1)[1]["result"], "0-1")

    def test_what_was_corrected_here_outlives_the_file(self):
        game = self.add(pgn("Who"), player="Ann")["first_game"]
        self.put(f"games/{game}/record", tags={"White": "Carl", "Result": "0-1", "Date": "2024-12-24"}, comment="Tired")
        self.assertEqual(self.add(pgn("Who", moves=HUNG_QUEEN.replace("e5", "e5 { good }")))["updated"], 1)
        self.assertEqual(self.add(self.app.request("GET", "/api/players/1/pgn")[1])["added"], 0)
        row, = self.rows(1)
        self.assertEqual((row["sides"][0]["name"], row["result"], row["date"]), ("Carl", "0-1", "2024.12.24"))
        self.assertIn("{ Tired } 1. e4 e5 { good }", self.text_of(1))
        for tags, cause in (({"Date": "soon"}, "no date"), ({"WhiteElo": "12"}, "no rating"), ({"FEN": "x"}, "only")):
            self.assertIn(cause, self.refusal("PUT", f"games/{game}/record", str({"tags": tags}).replace("'", '"')))

    def test_games_with_the_same_moves_are_each_kept(self):
        online = "".join(pgn(name, moves=MATE, Site=f"{LICHESS}example{at}") for at, name in enumerate(["Bob"] * 2))
        self.assertEqual(self.add(online + pgn("Cy", moves=MATE) + pgn("Di", moves=MATE), player="Ann")["added"], 4)
        chapters = ('[Event "Study: One"]\n\n1. d4 { solid } *\n\n[Event "Study: Two"]\n\n1. d4 { sharp } *\n\n'
                    '[Event "Study: Text"]\n\n{ Read this first } *\n\n[Event "Study: Text"]\n\n{ And this last } *\n')
        self.assertEqual([self.add(chapters)["added"] for _ in range(2)], [4, 0])
        self.assertEqual(self.app.ask(f"games/{self.rows(0)[-1]['index']}")["comment"], "And this last")

    def test_games_under_another_spelling_are_counted_and_named(self):
        file = games_of("Smith, John", 9) + pgn(black="Smith, J.") + pgn(moves="1. e5 *")
        added = self.add(file)
        self.assertEqual(added["summary"], "Added 9 of 11, updated 0, left out 2, because 1 is between other players, "
                                           "and 1 could not be read.")
        self.assertIn('"Smith, J." (1)', added["messages"][-1])
        self.put("players/1", aliases=[{"site": "", "name": "smith, j."}])
        self.assertEqual(self.add(file)["added"], 1)

    def test_a_zip_archive_is_read_whole(self):
        added = self.add(zipped(**{"a/one.pgn": games_of("Ann", 2), "two.pgn.gz": gzip.compress(pgn().encode()),
                                   "__MACOSX/._one.pgn": b"\0\5\x16", "me.png": b"\x89PNG\r\n"}))
        self.assertEqual((added["added"], self.people()), (3, [("Ann", "me", 3)]))
        self.assertEqual([message.split(";")[0] for message in added["messages"]], ["me.png: it is a picture"])

    def test_what_is_no_game_is_told_by_its_cause(self):
        for file, cause in (("Magnus Carlsen", "no spaces"), ("8/8/8/8/8/8/K6k w - - 0 1", "FEN cannot be used"),
                            ("Dear Ann,\nsee you at 8 on Friday, at the club.\n" * 9, "holds no games"),
                            (b"\xff\xd8\xff\xe0" + bytes(range(256)), "picture"), (bytes(range(256)), "not text"),
                            (zipped(a=pgn())[:-30], "damaged"), ("", "empty"),
                            (self.app.request("GET", "/api/export")[1], "restore it")):
            with self.subTest(cause):
                error = self.refusal("POST", "games", file)
                self.assertIn(cause, error)
                self.assertLess(len(error), 200)
        self.assertNotIn("--", " ".join(self.add(pgn("Müller").encode("cp1252"))["messages"]))

    def test_a_file_that_unpacks_beyond_the_limit_is_refused(self):
        bomb = subprocess.run("head -c 220000000 /dev/zero | zstd -c", shell=True, capture_output=True).stdout
        for path, file in (("games?encoding=windows-1251", bomb), ("games", zipped(a=bomb)), ("puzzles", bomb),
                           ("names", gzip.compress(bomb)), ("import", bomb + bomb)):
            self.assertRegex(self.refusal("POST", path, file), r"more than \d00 MB")

    def test_games_are_ordered_by_the_time_of_day(self):
        self.add(pgn("Early", EndTime="9:05:10 PDT") + pgn("Late", EndTime="17:41:50 PDT"), player="Ann")
        self.assertEqual([row["sides"][0]["name"] for row in self.rows(1)], ["Late", "Early"])


class People(AppCase):
    def test_a_pasted_game_of_mine_is_mine(self):
        self.add(games_of("Ann", 2, Site=LICHESS))
        self.assertEqual(self.add(pgn(black="ann"))["player"], 1)
        self.assertEqual(self.add(pgn(Site="Chess.com", moves=MATE))["player"], 0)

    def test_a_clubs_file_shows_its_names_and_goes_to_those_that_are_ticked(self):
        file = pgn("Ann", "Bob") + pgn("Bob", "Cy") + pgn("Cy", "Di") + pgn("Bob", "Di")
        survey = self.app.ask("names", "POST", file.encode())
        self.assertEqual([(name["name"], name["games"]) for name in survey["names"]],
                         [("Bob", 3), ("Cy", 2), ("Di", 2), ("Ann", 1)])
        for name in ("Ann", "Bob"):
            body = f'{{"name": "{name}", "standing": "student", "aliases": [{{"site": "", "name": "{name}"}}]}}'
            self.app.ask("players", "POST", body.encode())
        added = self.add(file, people="1,2")
        self.assertEqual(added["left_out"], 1)
        self.assertEqual(added["messages"][0], "each player of a game gets it: Ann (1); Bob (3)")
        self.assertEqual(self.people(), [("Ann", "student", 1), ("Bob", "student", 3)])
        self.assertEqual([side["judged"] for side in self.rows(1)[0]["sides"]], [True, False])

    def test_a_game_among_the_others_goes_to_its_player_once_they_are_known(self):
        self.add(pgn(moves=HUNG_QUEEN.replace("e5", "e5 { mine }")))
        self.add(pgn(), player="Ann")
        self.assertEqual((len(self.rows(0)), len(self.rows(1))), (0, 1))
        self.assertIn("mine", self.text_of(1))

    def test_people_are_joined_parted_and_renamed(self):
        self.add(games_of("Ann", 3, Site=LICHESS))
        self.add(games_of("Ann", 2, Site="Chess.com", moves=MATE))
        self.assertEqual(self.people(), [("Ann", "me", 3), ("Ann", "student", 2)])
        self.remember(1, "one")
        self.remember(2, "two")
        joined = self.app.ask("players/2/join?other=1", "POST")
        self.put("players/2", name="Ann Example")
        self.assertEqual((self.people(), self.cards_begun(2)), ([("Ann Example", "me", 5)], ["one", "two"]))
        self.assertEqual(self.add(games_of("Ann", 4, Site=LICHESS))["added"], 1)
        parted = self.app.ask(f"aliases/{joined['aliases'][1]['id']}/part", "POST")
        self.assertEqual(self.people(), [("Ann Example", "me", 4), ("Ann", "student", 2)])
        self.assertEqual(self.cards_begun(parted["id"]), ["one", "two"])

    def test_one_who_is_parted_again_has_their_name_rating_and_games_back(self):
        self.add(games_of("Ann", 2))
        self.add(pgn("Tom", "Cy", MATE), player="Tom")
        self.put("games/1/record", player=2, side="black")
        tom = self.put("players/2", name="Tommy", stated_rating={"value": 1320, "scale": "FIDE"})
        self.app.ask("players/1/join?other=2", "POST")
        parted = self.app.ask(f"aliases/{tom['aliases'][0]['id']}/part", "POST")
        self.assertEqual(self.people(), [("Ann", "me", 1), ("Tommy", "student", 2)])
        self.assertEqual(parted["rating"], tom["rating"])
        self.assertEqual(self.app.player(1)["aliases"][0]["games"], 1)

    def test_a_game_that_both_had_is_there_once_after_a_join(self):
        self.add(pgn("Smith, J.", moves=LONG.replace("d5", "d5 { one }", 1)), player="Smith, J.")
        self.add(pgn("Smith, John", moves=LONG.replace("d5", "d5 { two }", 1)), player="Smith, John")
        self.assertEqual(self.app.ask("players/1/join?other=2", "POST")["games"], 1)
        self.assertIn("{ one } { two }", self.text_of(1))

    def test_a_game_is_deleted_brought_back_and_moved(self):
        game = self.add(pgn(), player="Ann")["first_game"]
        self.add(pgn("Bob", "Cy", MATE), player="Bob")
        self.app.ask(f"games/{game}", "DELETE")
        self.assertEqual((self.rows(1), self.refusal("GET", f"games/{game}")[:21]), ([], "there is no such game"))
        self.assertNotIn(b"Qh4", self.app.request("GET", "/api/export")[1])
        self.put(f"games/{game}/record", deleted=False)
        self.put(f"games/{game}/record", player=2, side="white")
        self.assertEqual(self.add(pgn(), player="Ann")["added"], 0)
        self.assertEqual(self.people(), [("Ann", "me", 0), ("Bob", "student", 2)])
        self.assertEqual([side["judged"] for side in self.app.ask(f"games/{game}")["sides"]], [True, False])

    def test_both_players_copies_of_a_game_are_corrected_and_counted_as_one(self):
        self.add(pgn(), player="Ann")
        self.add(pgn(), player="Bob")
        self.put("games/1/record", tags={"Result": "0-1"}, comment="Only for Ann")
        self.assertEqual([self.rows(player)[0]["result"] for player in (1, 2)], ["0-1"] * 2)
        self.assertNotIn("Only for Ann", self.text_of(2))
        self.assertIn("other side", self.refusal("PUT", "games/2/record", '{"player": 1, "side": "white"}'))
        export = self.app.request("GET", "/api/export")[1]
        self.assertEqual(self.another_app().ask("import", "POST", export)["added"], 1)

    def test_people_follow_their_names_when_the_colours_are_corrected(self):
        def own_sides():
            rows = self.rows(1) + self.rows(2)
            return [[at for at, side in enumerate(row["sides"]) if side["judged"]] for row in rows]

        for name in ("Ann", "Bob"):
            self.add(pgn("Bob", "Ann", LONG), player=name)
        self.assertEqual(self.add(pgn("Ann", "Bob", LONG))["updated"], 1)
        self.assertEqual(own_sides(), [[0], [1]])
        self.put("games/1/record", tags={"White": "Bob", "Black": "Ann"})
        self.assertEqual(own_sides(), [[1], [0]])

    def test_two_owners_of_one_side_of_a_game_are_named(self):
        self.add(pgn(moves=LONG), player="Ann")
        self.assertIn("Ann has it too", self.add(pgn(black="Carl", moves=LONG), player="Carl")["messages"][0])

    def test_an_export_that_gives_a_game_to_somebody_else_says_so(self):
        self.add(pgn(), player="Ann")
        self.add(pgn("Cy", "Di", MATE), player="Cy")
        export = self.app.request("GET", "/api/export")[1]
        self.put("games/1/record", player=2, side="black")
        self.assertIn("it stays with Cy, though", self.app.ask("import", "POST", export)["messages"][0])

    def test_only_a_name_without_games_can_be_forgotten(self):
        self.add(pgn(), player="Ann")
        used, slip = self.put("players/1", aliases=[{"site": "", "name": "Anm"}])["aliases"]
        self.assertEqual(self.app.ask(f"aliases/{slip['id']}", "DELETE")["aliases"], [used])
        self.assertIn("part it", self.refusal("DELETE", f"aliases/{used['id']}"))

    def test_a_stated_rating_serves_the_games_that_have_none(self):
        def side(game):
            found = self.app.ask(f"games/{game}")["sides"][1]
            return found["rating"], found["scale"], found["assumed"]

        self.add(pgn(), player="Ann")
        self.assertEqual((side(1), self.app.player(1)["rating"]["assumed"]), ((1500, "Lichess", True), True))
        self.add(pgn(moves=MATE, Site="Chess.com", BlackElo=900), people=1, others="true")
        self.put("games/2/record", player=1, side="black")
        self.put("players/1", stated_rating={"value": 1350, "scale": "FIDE"})
        self.assertEqual([side(1), side(2)], [(1350, "FIDE", False), (900, "chess.com", False)])
        self.assertEqual(self.app.player(1)["rating"]["value"], 1350)
        self.put("games/2/record", tags={"BlackElo": "1100 (Lichess)"})
        self.assertEqual(side(2), (1100, "Lichess", False))


class Planning(AppCase):
    paused = False

    def test_games_against_computers_and_unrated_ones_count_only_if_asked(self):
        casual = [pgn(Event="Play vs Coach", Date="2024.01.01"), pgn("lichess AI level 3"),
                  pgn(WhiteTitle="BOT", Date="2024.01.02"), pgn(Rated="false", Date="2024.01.03")]
        self.add(games_of("Ann", 3) + "".join(casual))
        self.assertEqual((self.studied(1)["games"], self.app.player(1)["uncounted"]), (3, 4))
        self.put("games/1/record", counted=False)
        wait_until(lambda: self.studied(1)["games"] == 2)
        self.put("players/1", counts_casual=True)
        wait_until(lambda: self.studied(1)["games"] == 6)

    def test_a_new_game_gets_its_cards_before_anybodys_backlog(self):
        self.add(games_of("Ann", 2))
        self.studied(1)
        self.add("".join(pgn(f"Rival {game}", "Bob", LONG, Site=f"{LICHESS}{game:08}") for game in range(3000)))
        new = self.add(pgn(moves=MATE, Date="2025.06.01"))["first_game"]
        wait_until(lambda: any(card["index"] == new for card in self.app.ask("players/1/cards")))
        self.assertGreater(self.app.player(2)["waiting"], 2800)


if __name__ == "__main__":
    unittest.main()
