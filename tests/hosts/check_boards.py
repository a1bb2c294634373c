"""The user's notes, analyses, games against Blindspot, live lines and settings, in the real app.

Usage: check_boards.py BLINDSPOT
"""

import json
import re
import unittest

from app_case import AppCase, CLUB_GAMES, games_of, pgn, query
from running_app import wait_until
from stand_in_sites import Game

FLAG_OR_KEY = re.compile(r"--[a-z]|\b(sites|engine|cache|rating)\.[a-z]")


def step(san, **notes):
    return {"san": san, "uci": "", **notes}


def line(*moves):
    return {"before": "", "moves": list(moves), "after": ""}


class Notes(AppCase):
    def setUp(self):
        super().setUp()
        self.add(pgn(moves="1. e4 { [%clk 0:05:00] as  it\nwas } e5 { [%clk 0:04:59] old } 2. Nf3 Qh4 3. Nxh4 1-0"),
                 player="Ann")
        self.sheet = self.app.ask("games/1/notes")
        self.moves = self.sheet["line"]["moves"]

    def save(self):
        return self.put("games/1/notes", line=self.sheet["line"], basis=self.sheet["basis"])

    def annotated(self):
        return " ".join(self.app.request("GET", "/api/games/1/pgn")[1].decode().split())

    def test_they_keep_the_clocks_and_the_review_and_go_through_an_export(self):
        self.app.ask("games/1")
        self.moves[1].update(comment="new", drawings=["Ge2e4", "Rd5", "]{"], signs=["!?"],
                             alternatives=[line(step("c5", comment="sharp"))])
        self.assertFalse(self.save()["merged"])
        self.assertEqual(self.app.player(1)["reviewed"], 1)
        other = self.another_app()
        other.ask("import", "POST", json.dumps(self.app.ask("export")).encode())
        self.assertIn("e5 $5 { [%clk 0:04:59] } { [%csl Rd5] [%cal Ge2e4] new } ( 1... c5 { sharp } )",
                      self.text_of(1, other))
        self.assertIn(b"as  it\nwas", self.app.request("GET", "/api/players/1/pgn")[1])

    def test_a_comment_comes_back_as_it_was_typed(self):
        self.moves[0]["comment"] = typed = "Plan: {a}\n1) c5\n\n2) " + "Nc6 " * 30 + "next"
        self.assertEqual(self.save()["line"]["moves"][0]["comment"], typed)

    def test_an_edit_of_an_older_state_loses_nothing(self):
        self.moves[0]["alternatives"] = [line(step("d4"))]
        self.save()
        self.moves[0]["alternatives"] = [line(step("c4"))]
        self.assertTrue(self.save()["merged"])
        self.assertIn("( 1. d4 ) ( 1. c4 )", self.text_of(1))

    def test_our_line_stands_beside_one_that_starts_alike_and_a_hidden_note_is_left_out(self):
        best = self.app.ask("games/1")["moves"][3]["shown"][0]["moves"]
        self.moves[3]["alternatives"] = [line(step(best[0]["san"]), step("Na3"))]
        self.sheet["basis"] = self.save()["basis"]
        self.assertEqual(self.annotated().count(f"( 2... {best[0]['san']}"), 2)
        self.assertIn("Qh4 puts", self.annotated().split("2. Nf3")[1])
        self.moves[3]["hides_note"] = True
        self.save()
        self.assertNotIn("Qh4 puts", self.annotated().split("2. Nf3")[1])

    def test_the_games_moves_and_the_rules_hold(self):
        for moves, cause in (([step("d4")], "other moves"), ([step("e5")], "e5"), ([step("e4", signs=["x"])], "sign")):
            body = json.dumps({"line": line(*moves), "basis": self.sheet["basis"]})
            self.assertIn(cause, self.refusal("PUT", "games/1/notes", body))

    def test_both_sides_are_marked_and_only_one_is_trained(self):
        self.add(pgn(moves="1. e4 e5 2. Qh5 Nc6 3. Qxf7+ Kxf7 0-1", Date="2025.04.01"), player="Ann")
        review = self.app.ask("games/2")
        self.assertEqual(review["moves"][4]["judgement"], "blunder")
        self.assertEqual([(side["judged"], side["marked"]) for side in review["sides"]], [(False, True), (True, True)])
        self.assertEqual([[part is None for part in side["phases"]] for side in review["sides"]],
                         [[False, True, True]] * 2)
        self.assertEqual(self.rows(1)[0]["mistakes"], 0)


class Analyses(AppCase):
    def test_they_are_kept_apart_from_the_games_and_restored_once(self):
        self.assertEqual(self.app.ask("analyses", "POST", (pgn() + "1. d4 f5 *").encode())["added"], 2)
        self.put("analyses/1", title='A "plan"')
        self.assertEqual([row["title"] for row in self.app.ask("analyses")].count("Bob – Ann"), 1)
        self.assertEqual(self.app.player(0)["games"], 0)
        other = self.another_app()
        other.ask("import", "POST", json.dumps(self.app.ask("export")).encode())
        self.put("analyses/1/notes", line=line(step("d4"), step("d5")), basis=self.app.ask("analyses/1/notes")["basis"])
        other.ask("import", "POST", json.dumps(self.app.ask("export")).encode())
        rows = {row["title"]: row["id"] for row in other.ask("analyses")}
        self.assertEqual(sorted(rows), ['A "plan"', "Bob – Ann"])
        self.assertIn(b"1. d4 f5 ( 1... d5 )", other.request("GET", "/api/analyses/%d/pgn" % rows['A "plan"'])[1])

    def test_an_illegal_move_in_pasted_moves_is_named(self):
        self.assertIn("Bxf7", self.refusal("POST", "analyses", "1. e4 e5 2. Bb5 a6 3. Bxf7 Nf6"))


class Positions(AppCase):
    def test_lines_deepen_until_another_position_is_asked_about(self):
        first = self.app.ask("lines" + query(moves="e4 e5 Nf3 Qh4", depth=60))
        deeper = self.app.ask("lines" + query(moves="e4 e5 Nf3 Qh4", depth=60, known=first["depth"]))
        self.assertGreater(deeper["depth"], first["depth"])
        self.assertEqual((len(deeper["lines"]), deeper["lines"][0]["moves"][0]["san"]), (3, "Nxh4"))
        self.assertEqual((deeper["moves"][0]["san"], deeper["state"]), ("Nxh4", "searching"))
        mate = wait_until(lambda: (live := self.app.ask("lines?moves=f3+e5+g4&depth=10"))["state"] == "finished"
                          and live)
        self.assertEqual((mate["depth"], mate["lines"][0]["eval"]), (10, {"mate": -1}))
        self.assertEqual(self.app.ask("lines" + query(moves="e4 e5 Nf3 Qh4", depth=60, known=9))["state"],
                         "interrupted")

    def test_own_moves_are_found_by_position_and_colour(self):
        self.add(games_of("Ann", 3) + pgn(moves="1. Nf3 e5 2. e4 Nc6 0-1") + pgn("Ann", "Bob"), player="Ann")
        self.app.ask("games/1", "DELETE")
        played = self.app.ask("players/1/played?moves=e4+e5+Nf3&side=black")
        self.assertEqual([(move["san"], move["won"], move["lost"]) for move in played], [("Qh4", 0, 2), ("Nc6", 1, 0)])
        self.assertEqual([(game["index"], game["ply"]) for game in played[0]["newest"]], [(3, 4), (2, 4)])


class Playing(AppCase):
    def play(self, sans, ending=None, **setup):
        play = self.app.ask("plays" + query(**setup), "POST")
        moves = [step(san, clock=60 if "base" in setup else None) for san in sans.split()]
        return self.put(f"plays/{play['id']}", moves=moves, **({"ending": ending} if ending else {}))

    def test_each_ending_has_its_result_and_reason(self):
        for sans, claimed, fen, wanted in (
                ("f3 e5 g4 Qh4", None, "", ("0-1", "checkmate")),
                ("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", None, "", ("1/2-1/2", "repetition")),
                ("e4 e5", "resignation", "", ("0-1", "resignation")),
                ("e4 e5", "time", "", ("0-1", "time")),
                ("Qa3 Kh7", "time", "7k/8/8/8/8/8/Q7/1K6 w - - 0 1", ("1/2-1/2", "time")),
                ("Qg6", None, "7k/8/8/8/8/8/8/KQ6 w - - 0 1", ("1/2-1/2", "stalemate")),
                ("Kxb2", None, "7k/8/8/8/8/8/1r6/K7 w - - 0 1", ("1/2-1/2", "dead-position"))):
            play = self.play(sans, claimed, fen=fen)
            self.assertEqual((play["result"], play["ending"]), wanted)
        self.assertEqual(self.app.ask("plays"), [])

    def test_a_game_outlives_a_kill_and_ends_once_as_its_players(self):
        self.app.ask("players", "POST", b'{"name": "Ann", "stated_rating": {"value": 900, "scale": "chess.com"}}')
        play = self.play("e4 e5 Nf3", player=1, base=60, increment=1)
        self.restart()
        self.assertEqual(self.app.ask("plays"), [play])
        self.assertTrue(0 <= self.app.ask("plays/1/reply")["seconds"] <= 12)
        for moves in (play["moves"], []):
            ended = self.put("plays/1", moves=moves, ending="resignation")
        self.assertEqual((len(ended["moves"]), [row["counted"] for row in self.rows(1)]), (3, [False]))
        side = self.app.ask(f"games/{ended['game']}")["sides"][0]
        self.assertEqual((side["name"], side["rating"], side["scale"]), ("Ann", 900, "chess.com"))

    def test_a_draw_is_taken_only_by_an_opponent_who_is_worse_or_done(self):
        for sans, fen, result in (("e4 e5", "", "*"), ("e4 e5 Nf3 Qh4", "", "1/2-1/2"),
                                  ("Ke2 Ke7", "4k3/r7/8/8/8/8/8/4K2R w - - 0 1", "1/2-1/2")):
            play = self.play(sans, fen=fen)
            self.assertEqual(self.app.ask(f"plays/{play['id']}/draw", "POST")["result"], result)


class Settings(AppCase):
    def test_another_depth_has_the_reviews_made_again_and_outlives_a_restart(self):
        self.add(CLUB_GAMES.split("\n\n[")[0])
        self.assertLessEqual(max(move["depth"] for move in self.app.ask("games/1")["moves"]), 6)
        self.put("settings", preset="quick", cores=1, looks={"board": "green"})
        self.assertGreater(max(move["depth"] for move in self.app.ask("games/1")["moves"]), 6)
        self.restart()
        kept = self.app.ask("state")["preferences"]
        self.assertEqual((kept["depth"], kept["cores"], kept["looks"]["board"]), (10, 1, "green"))
        self.assertIn("no setting", self.refusal("PUT", "settings", '{"looks": {"board": "<b>"}}'))

    def test_the_token_reaches_lichess_and_nothing_else(self):
        state = self.put("settings", lichess_token="secret", contact="ann@example.org")
        self.sites.games = [Game("game0001", "2025-01-01 00:00:00")]
        self.fetch("lichess:ann")
        headers = self.sites.requests[-1][2]
        self.assertEqual(headers["Authorization"], "Bearer secret")
        self.assertIn("ann@example.org", headers["User-Agent"])
        self.assertNotIn("secret", json.dumps([state, self.app.ask("export")]))

    def test_no_message_names_a_flag_or_a_key(self):
        puzzles = "FEN,Moves\n6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1,a1a2 g8h8 a2a8\n".encode() + b"caf\xe9,\n"
        messages = self.app.ask("puzzles", "POST", puzzles)["messages"]
        self.put("settings", proxy="http://127.0.0.1:1")
        messages.append(self.refusal("POST", "sources?source=lichess:ann"))
        self.restart("--engine", "no-such-engine")
        messages += [json.loads(self.app.request("GET", f"/api/{route}")[1])["error"]
                     for route in ("position", "lines")]
        for wanted in ("The first move", "UTF-8", "Settings", "Install Stockfish"):
            self.assertIn(wanted, " ".join(messages))
        self.assertEqual([message for message in messages if FLAG_OR_KEY.search(message)], [])


if __name__ == "__main__":
    unittest.main()
