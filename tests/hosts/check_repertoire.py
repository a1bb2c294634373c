"""The repertoire in the app's library: check_repertoire.py BLINDSPOT"""

import json
import unittest

from app_case import AppCase, games_of, pgn, query

LONDON = "1. d4 d5 (1... g6 2. Bf4 {<b>Always</b>}) (1... Nf6 2. Bf4) 2. Bf4 Nf6 3. e3 *"


class Repertoire(AppCase):
    def setUp(self):
        super().setUp()
        self.add(games_of("Ann", 10, moves="1. e4 e5 2. Nf3 Nc6 1-0"), player="Ann")

    def change(self, change, side="white", player=1, **more):
        self.put(f"players/{player}/repertoire?side={side}", change=change, **more)

    def bring_in(self, study, side="white"):
        return self.app.ask(f"players/1/repertoire?side={side}", "POST", study.encode())["messages"]

    def chosen(self, moves, side="white", app=None, player=1):
        branches = (app or self.app).ask(f"players/{player}/branches" + query(side=side, moves=moves))["moves"]
        return [move["san"] for move in sorted((one for one in branches if one["place"]), key=lambda one: one["place"])]

    def test_it_follows_the_games_until_it_is_edited(self):
        self.assertEqual(self.chosen("e4", "black"), ["e5"])
        self.add("".join(pgn(f"Other {day}", "Ann", "1. d4 f5 0-1", Date=f"2025.04.0{day}") for day in (1, 2)))
        self.assertEqual(self.chosen("d4", "black"), ["f5"])
        self.change("choose", "black", moves="e4 c6")
        self.add("".join(pgn(f"Other {day}", "Ann", "1. c4 e5 0-1", Date=f"2025.04.0{day}") for day in (3, 4)))
        self.restart()
        self.assertEqual([self.chosen(move, "black") for move in ("e4", "d4", "c4")], [["c6"], ["f5"], []])
        self.change("add-games", "black")
        self.assertEqual([self.chosen(move, "black") for move in ("e4", "c4")], [["c6"], ["e5"]])
        self.change("undo", "black")
        self.assertEqual(self.chosen("c4", "black"), [])
        deviation = self.app.ask("games/1/deviation")
        self.assertEqual(deviation["text"], "You left your repertoire with 1... e5. You meant to play c6.")

    def test_the_tree_has_results_and_names_the_worst_opening(self):
        self.add("".join(pgn(f"Other {day}", "Ann", "1. d4 d5 0-1", Date=f"2025.04.{day}") for day in range(10, 22)))
        e4 = next(move for move in self.app.ask("players/1/branches?side=black")["moves"] if move["san"] == "e4")
        self.assertEqual([e4[key] for key in ("name", "games", "won", "lost", "score", "expected", "weak")],
                         ["King's Pawn Game", 10, 0, 10, 0, 0.5, True])
        worst = [line["san"] for line in self.app.ask("players/1/survey?side=black")["lines"] if line["worst"]]
        self.assertEqual(worst, ["1. e4 e5 2. Nf3 Nc6"])

    def test_coverage_and_gaps_add_up(self):
        self.bring_in(LONDON)
        coverage = self.app.ask("players/1/repertoire?side=white")["coverage"][0]
        replies = self.app.ask("players/1/branches?side=white&moves=d4")["moves"]
        self.assertAlmostEqual(coverage["shares"][1], sum(one["chance"] for one in replies if one["goes_on"]), 3)
        self.assertEqual((coverage["shares"][0], coverage["shares"][7]), (1, 0))
        chances = [gap["chance"] for gap in coverage["gaps"]]
        self.assertEqual(chances, sorted(chances, reverse=True))
        self.assertIn("1. d4 e6", [gap["san"] for gap in coverage["gaps"]])

    def test_a_bad_study_gets_a_sentence_and_changes_nothing(self):
        self.assertIn("Ke3", self.refusal("POST", "players/1/repertoire?side=black", "1. e4 c6 2. Ke3 d5 *"))
        self.assertIn("study", self.refusal("POST", "players/1/repertoire?side=black&source=lichess:ann"))
        self.assertIn("with Black", self.refusal("POST", "players/1/repertoire?side=white", pgn()))
        self.assertFalse(self.app.ask("players/1/repertoire?side=black")["edited"])
        said = self.bring_in('[Event "a"]\n\n1. e4 c6 2. Ke3 *\n\n[Event "b"]\n\n1. d4 f5 *', "black")
        self.assertIn("Ke3", said[0])
        self.assertEqual((self.chosen("e4", "black"), self.chosen("d4", "black")), (["e5"], ["f5"]))

    def test_a_study_takes_nothing_away_unless_it_is_asked_to(self):
        self.assertIn("stays as a second choice", self.bring_in("1. e4 c6 *", "black")[-1])
        self.assertEqual((self.chosen("e4", "black"), self.chosen("e4 e5 Nf3", "black")), (["c6", "e5"], ["Nc6"]))
        self.app.ask("players/1/repertoire?side=black&replace=true", "POST", b"1. e4 c6 *")
        self.assertEqual(self.chosen("e4", "black"), ["c6"])

    def test_it_is_in_the_export_and_outlives_joining(self):
        self.bring_in(LONDON)
        other = self.another_app()
        other.ask("import", "POST", json.dumps(self.app.ask("export")).encode())
        self.assertEqual(other.ask("players/1/branches?side=white&moves=d4+g6+Bf4")["note"], "<b>Always</b>")
        self.add(games_of("Bea", 1), player="Bea")
        self.change("choose", player=2, moves="d4 f5 g3")
        self.app.ask("players/2/join?other=1", "POST")
        self.assertEqual([self.chosen(moves, player=2) for moves in ("d4 f5", "d4 g6")], [["g3"], ["Bf4"]])

    def test_the_chosen_move_is_right_unless_it_is_a_mistake(self):
        self.bring_in(LONDON)
        self.change("choose", moves="d4 e5 Qd3")
        self.change("choose", "black", moves="e4 e5 Nf3 Qh4 Nxh4 d5")
        cards = self.app.ask("players/1/repertoire/cards")
        wrong = next(card for card in cards if card["kind"] == "unsound" and "Qh4" in card["question"])
        self.assertNotIn("d8h4", wrong["solution"] + wrong["alternatives"][0])
        lines = [card for card in cards if card["kind"] == "line"]
        self.assertEqual(lines[0]["line"], ["d4", "d5", "Bf4", "Nf6", "e3"])
        self.assertEqual([card["reach"] for card in lines], sorted((card["reach"] for card in lines), reverse=True))
        modern = next(card for card in lines if "1. d4 g6" in card["question"])
        self.assertEqual((modern["line"], modern["alternatives"]), (["Bf4"], [[]]))
        self.assertFalse(any("Qh4" in card["question"] + " ".join(card["line"]) for card in lines))

    def test_the_moves_for_a_level_are_sound_and_show_where_peers_go_wrong(self):
        found = self.app.ask("candidates" + query(moves="e4 e5 Bc4 Nc6", among="Qh5 Qg4 Ba6", rating=600))
        by_move = {move["san"]: move for move in found}
        self.assertNotIn("Ba6", by_move)
        trickiest = max(found, key=lambda move: move["opponent_errs"])
        self.assertEqual(trickiest["to_error"][0]["san"], trickiest["san"])
        self.assertGreater(trickiest["opponent_errs"], 0.1)


if __name__ == "__main__":
    unittest.main()
