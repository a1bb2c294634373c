#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "core/base/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/results.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/test_files.hpp"

namespace blindspot {
namespace {

std::string pgn_from(const std::string& fen, const std::string& moves) {
  return fmt::format("[White \"Ann\"]\n[Black \"Bob\"]\n{}\n{} *\n\n", fen.empty() ? "" : "[FEN \"" + fen + "\"]\n",
                     moves);
}

Json judged_moves(const Sandbox& box, const std::string& fen, const std::string& moves, const std::string& flags = "") {
  box.write("in.pgn", pgn_from(fen, moves));
  return Json::parse(output_of(box, "blindspot annotate in.pgn --format jsonl " + flags))["moves"];
}

Json judged(const std::string& fen, const std::string& move, const std::string& flags = "") {
  return judged_moves(Sandbox(), fen, move, flags)[0];
}

std::string note_of(const Json& move) { return move["note"].get<std::string>(); }

/// The card for a better move at the ply.
Json card_at(const std::string& fen, const std::string& moves, const std::string& player, int ply) {
  const Sandbox box;
  box.write("in.pgn", pgn_from(fen, moves));
  const Json drill = Json::parse(output_of(box, "blindspot drill in.pgn --player " + player));
  for (const Json& card : drill["cards"]) {
    if (card["ply"] == ply && card["kind"] == "better-move") return card;
  }
  return {};
}

bool accepts(const Json& card, const std::string& move) {
  const Json& others = card.at("alternatives")[0];
  return card["solution"][0] == move || std::find(others.begin(), others.end(), move) != others.end();
}

/// The engine that is built, and Debian's.
std::string either_engine() { return GENERATE("", "--engine stockfish"); }

}  // namespace

TEST_CASE("verdict: a move that is mated in three is neither advised nor accepted") {
  const std::string fen = "1qr3k1/bb2Qppp/p7/2N1R3/8/1P1p3P/P1P3p1/4R1K1 b - - 1 31";
  const std::string depth = GENERATE("", "--depth 4");
  CHECK(judged(fen, "Bxc5+", depth)["best"] != "d3d2");
  CHECK_HAS(note_of(judged(fen, "d2", depth)), "mate in 3");
  const Json card = card_at(fen, "a5", "Bob", 1);
  CHECK_FALSE(accepts(card, "d3d2"));
}

TEST_CASE("verdict: a mark that a deeper search does not bear out is dropped") {
  const std::string flags = either_engine();
  CHECK(
      judged("5rk1/pb1p2pp/1p1pp2r/3Pqp2/2P5/2P1PB1P/P1Q2PP1/3R1RK1 w - - 1 19", "Rfe1", flags)["judgement"].is_null());
  // Every move is mated.
  CHECK(note_of(judged("3k1r2/3P4/3K4/1p2P2p/8/p7/6R1/8 b - - 1 55", "b4", flags)).empty());
  // Won either way.
  CHECK_FALSE(has(note_of(judged("r4rk1/pp3ppp/8/q7/3p4/8/PPP1QPPP/R1B2RK1 w - - 0 1", "c4", flags)), "wins"));
}

TEST_CASE("verdict: the loser of a line gives away no more than it must") {
  CHECK_HAS(note_of(judged("r1bqk1nr/pppp1ppp/2n5/2b5/3NP3/4B3/PPP2PPP/RN1QKB1R b KQkq - 2 5", "Nf6")),
            "the bishop on c5, and wins a piece");
  const std::string note = note_of(judged("r1bq1rk1/ppp2pbp/6p1/8/P2pn3/1P4P1/1BPP1PBP/1R1Q1RK1 b - - 1 12", "Bf5"));
  CHECK_FALSE((has(note, "wins a bishop") || has(note, "wins a piece")));
}

TEST_CASE("verdict: a score that jumps is looked into, which finds Saavedra's underpromotion") {
  const Json moves = judged_moves(Sandbox(), "8/8/1KP5/3r4/8/8/8/k7 w - - 0 1",
                                  "c7 Rd6+ Kb5 Rd5+ Kb4 Rd4+ Kb3 Rd3+ Kc2 Rd4 c8=Q Rc4+ Qxc4");
  CHECK(moves[10]["judgement"] == "blunder");
  CHECK(moves[10]["best"] == "c7c8r");
}

TEST_CASE("verdict: a slow way to win an ending earns no mark") {
  const auto [fen, moves] = GENERATE(table<std::string, std::string>({
      {"8/6p1/8/5Q2/3K4/k7/8/8 w - - 0 1", "Qg5 Ka4 Qh5"},
      {"7k/5B2/8/2B5/8/6K1/8/8 w - - 0 1", "Kg2"},
      {"8/8/8/4k3/8/8/8/R3K3 w - - 99 80", "Rb1 Kd5 Rc1"},
      {"8/8/8/4k3/8/8/8/R3K3 w - - 56 80", "Rb1 Kd5 Rc1 Ke5 Rd1 Ke4"},
  }));
  for (const Json& move : judged_moves(Sandbox(), fen, moves)) CHECK(move["judgement"].is_null());
}

TEST_CASE("verdict: a short mate that is missed gets a note, however won the game is") {
  const std::string flags = either_engine();
  const Json ladder = judged("4k3/8/8/8/8/8/R5PP/1R4K1 w - - 0 50", "g3", flags);
  CHECK_HAS(note_of(ladder), "g3 misses mate in 2");
  CHECK(ladder["judgement"].is_null());
  CHECK_HAS(note_of(judged("8/p4R2/1p5p/1PpP2pk/P1P5/6K1/1Q6/8 w - - 0 44", "Qh2+", flags)), "misses mate in 2");
  CHECK_HAS(note_of(judged("8/3k4/5Q2/5R2/5KB1/7P/8/8 w - - 3 83", "Rd5+", flags)), "misses mate in 2");
  CHECK(judged("8/6P1/8/8/8/8/5K2/7k w - - 0 1", "g8=B", flags)["best"] == "g7g8q");
}

TEST_CASE("verdict: a move that is tried again gets the review's verdict, and the advice gets no mark") {
  const Sandbox box;
  const std::string games = source_path("tests/support/club_games.pgn").string();
  int marks = 0;
  for (const Json& game : json_lines(output_of(box, "blindspot annotate --first 2 --format jsonl '" + games + "'"))) {
    std::string played;
    for (const Json& move : game["moves"]) {
      const auto tried = [&](const Json& uci) {
        return Json::parse(output_of(box, fmt::format("blindspot position startpos --moves '{}' --try {} --format json",
                                                      played, uci.get<std::string>())));
      };
      if (!move["why"].is_null() && ++marks % 3 == 0) {
        INFO(played << ' ' << move["uci"]);
        const Json again = tried(move["uci"]);
        CHECK(again["best"] == move["best"]);
        for (const char* key : {"judgement", "best", "eval", "lines", "why"}) CHECK(again["tried"][key] == move[key]);
        const Json advised = tried(move["best"]);
        CHECK(advised["best"] == move["best"]);
        CHECK(advised["tried"]["why"].is_null());
      }
      played += ' ' + move["uci"].get<std::string>();
    }
  }
  CHECK(marks >= 9);
}

TEST_CASE("verdict: a card accepts the moves that earn no mark, in the game as it stood") {
  const Json stalemate = card_at("8/k1P5/8/1K6/8/8/8/8 w - - 0 70", "c8=Q", "Ann", 1);
  CHECK(accepts(stalemate, "c7c8r"));
  CHECK_FALSE(accepts(stalemate, "c7c8n"));
  // Two pieces down, White also allows mate: a mark, but no exercise.
  const std::string lost = "4r1k1/1bb2ppp/8/8/8/8/5PPP/R5K1 w - - 0 1";
  CHECK(judged(lost, "Ra7")["judgement"].is_string());
  CHECK(card_at(lost, "Ra7", "Ann", 1).is_null());

  // Mate in four in place of three: a card would accept that move.
  CHECK(card_at("8/8/8/7P/4k1q1/8/5K2/3b4 b - - 1 49", "Qf3+", "Bob", 1).is_null());

  const Json shuffle =
      card_at("6k1/r4pp1/7p/8/8/7P/5PP1/3Q2K1 b - - 0 40", "Kh7 Qd2 Kg8 Qd1 Kh7 Qd2 Kg8 Qd7 Rxd7", "Ann", 8);
  CHECK(accepts(shuffle, "g2g3"));
  CHECK_FALSE(accepts(shuffle, "d2d1"));

  const std::string fen = "r2qnrk1/pppnbp1p/6p1/4P3/5B2/2N2Q2/PPP1B1PP/R4RK1 w - - 0 14";
  CHECK(accepts(card_at(fen, "Qc6", "Ann", 1), "f3h3") == judged(fen, "Qh3")["judgement"].is_null());
}

TEST_CASE("verdict: the openings and the review say the same of a repeated error") {
  const Sandbox box;
  const std::string moves = "1. e4 e5 2. Nf3 d6 3. Bc4 f5";
  const Json in_review = judged_moves(box, "", moves + " 4. d3")[5];
  box.write("twice.pgn", pgn_from("", moves + " 4. d3") + pgn_from("", moves + " 4. d4"));
  const Json errors = Json::parse(output_of(box, "blindspot openings twice.pgn --player Bob --format json"))["errors"];
  REQUIRE(errors.size() == (in_review["why"].is_null() ? 0 : 1));
  for (const Json& error : errors) {
    CHECK(error["better"] == in_review["why"]["better"]);
    CHECK(error["refutation"] == in_review["why"]["refutation"]);
    CHECK_FALSE(has(error.dump(), "wins a rook"));
  }
}

TEST_CASE("verdict: the fifty-move rule, claimed or not") {
  const std::string flags = GENERATE("", "--exact");
  const Json idle = judged("8/8/4k3/8/8/3K4/P7/R7 w - - 99 90", "Rb1", flags);
  CHECK(idle["why"]["kind"] == "allows-draw");
  CHECK_HAS(note_of(idle), "Rb1 allows a draw by the fifty-move rule");

  const Json played_on = judged_moves(Sandbox(), "8/8/3k4/8/6r1/3K4/8/R7 w - - 98 110", "Ra6+ Ke5 Ra4 Rxa4", flags);
  CHECK(played_on[2]["judgement"] == "blunder");
  // The defender gets to the fiftieth move, and does not claim. No move since is to blame for that.
  for (const Json& move : judged_moves(Sandbox(), "8/8/3k4/8/8/3K4/8/Q7 w - - 98 110", "Qa5 Ke6 Ke4 Kd6", flags))
    CHECK(move["judgement"].is_null());
}

TEST_CASE("verdict: book draws are known without tablebases") {
  const auto [fen, move, said] = GENERATE(table<std::string, std::string, std::string>({
      {"7k/8/7p/6PP/8/3B3P/8/4K3 w - - 0 55", "gxh6",
       "gxh6 leaves a theoretical draw: the bishop is of the wrong colour"},
      {"8/6k1/8/7p/6P1/3B2KP/8/8 w - - 0 1", "gxh5", "gxh5 leaves a theoretical draw: the bishop"},
      {"8/8/4k3/8/8/4K3/4P3/8 w - - 0 1", "Kd3", "Kd3 leaves a theoretical draw. Best was K"},
      {"8/8/8/4k3/8/3KP3/8/8 b - - 0 1", "Kf6", "which leads to a theoretical draw. A draw becomes a loss."},
  }));
  const Json reviewed = judged(fen, move, either_engine());
  CHECK(reviewed["judgement"] == "blunder");
  CHECK_HAS(reviewed["why"]["text"], said);
  CHECK(reviewed["eval"]["tablebase"] == true);
}

TEST_CASE("verdict: two knights cannot win") {
  const Json knights = judged("8/8/4k3/8/8/8/8/1N2K1N1 w - - 0 1", "Nc3", either_engine());
  CHECK(knights["eval"] == Json{{"cp", 0}, {"tablebase", true}});
}

TEST_CASE("verdict: with tablebases, a draw is called theoretical, from the cache too") {
  const auto tables = real_data("syzygy");
  if (!tables) return;
  const Sandbox box;
  const std::string flags = fmt::format("{} --engine-option 'SyzygyPath={}'", either_engine(), tables->string());
  for (int run = 0; run < 2; ++run) {
    const Json moves = judged_moves(box, "8/8/8/K7/2pk4/8/8/7R w - - 0 1", "Rh8 c3 Kb6", flags);
    CHECK(moves[0]["eval"] == Json{{"cp", 20000}, {"tablebase", true}});
    CHECK(moves[0]["judgement"].is_null());
    CHECK(moves[2]["eval"] == Json{{"cp", 0}, {"tablebase", true}});
    CHECK_HAS(note_of(moves[2]), "Kb6 leaves a theoretical draw.");
  }
}

TEST_CASE("verdict: a promotion is no capture, and is to a queen wherever that does as well") {
  const std::string flags = either_engine();
  CHECK_HAS(note_of(judged("8/1q1P1k2/8/8/8/7P/6P1/7K w - - 0 50", "d8=Q", flags)),
            "d8=N+, which forks the king and the queen, and wins the queen.");
  CHECK_HAS(note_of(judged("6k1/2P2ppp/8/8/8/r7/6PP/7K w - - 0 35", "h3", flags)), "c8=Q#");
  CHECK(judged("8/1P6/8/8/8/5k2/8/K7 w - - 0 1", "b8=B", flags)["best"] == "b7b8q");
}

}  // namespace blindspot
