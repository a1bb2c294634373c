#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/piece.hpp"
#include "core/explain/explained_line.hpp"
#include "core/explain/idea_wording.hpp"
#include "core/explain/outcome.hpp"
#include "core/explain/played_line.hpp"
#include "core/explain/searcher.hpp"
#include "core/explain/spoils.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"

namespace blindspot {
namespace {

explain::ExplainedLine best_of(std::string_view fen, std::string_view uci_moves, int centipawns) {
  const History game = game_of(fen, uci_moves);
  const analysis::Line line{analysis::Score::centipawns(centipawns), {game.moves().begin(), game.moves().end()}};
  return explain::explain_best(game_of(fen), line, explain::Searcher());
}

std::string aim_of(std::string_view fen, std::string_view uci_moves, int centipawns) {
  return explain::aim_in_words(best_of(fen, uci_moves, centipawns));
}

/// Answers with the line that it was given for the number of plies played, or else with the first legal move.
class LineBook : public analysis::Evaluator {
 public:
  std::vector<analysis::Search> search_all(std::span<const analysis::SearchRequest> requests) override {
    std::vector<analysis::Search> answers;
    for (const analysis::SearchRequest& request : requests) {
      analysis::Line line{{}, {legal_moves(request.history.current()).front()}};
      if (const auto known = lines.find(request.history.plies()); known != lines.end()) {
        const History game = game_of(to_fen(request.history.current()), known->second);
        line.pv.assign(game.moves().begin(), game.moves().end());
      }
      answers.push_back({{{request.limits.depth, 0, {line}}}});
    }
    return answers;
  }

  std::map<std::size_t, std::string> lines;
};

}  // namespace

TEST_CASE("material counts only if it falls against the best defence") {
  // The line ends with d3, which leaves the queen to be taken.
  const std::string fen = "r4rk1/pp3ppp/8/q7/3p4/8/PPP1QPPP/R1B2RK1 w - - 0 1";
  const std::string moves = "c1d2 a5f5 e2c4 f5e4 c4a4 d4d3 a4e4";
  CHECK_HAS(aim_of(fen, moves, 575), "wins the queen");

  LineBook engine;
  engine.lines = {{1, "a5f5"}, {3, "f5e4"}, {5, "e4e6 a4b3 e6c6 a1e1 h7h6 h2h3"}};
  const History game = game_of(fen, moves);
  const analysis::Line line{analysis::Score::centipawns(575), {game.moves().begin(), game.moves().end()}};
  const explain::Outcome outcome = explain::outcome_of(game_of(fen), line, game.start(), {}, {engine, {}});
  CHECK(outcome.kind == explain::Outcome::Kind::None);
}

TEST_CASE("a pawn that is taken as it promotes becomes a queen") {
  const std::string fen = "r5k1/2P2ppp/8/8/8/8/5PPP/1R4K1 b - - 0 1";
  const History game = game_of(fen, "h7h6 c7c8n a8c8 g2g3 g8h7 g1g2");
  const analysis::Line line{analysis::Score::centipawns(10), {game.moves().begin(), game.moves().end()}};
  const explain::PlayedLine played = explain::play_out(game_of(fen), line, {.even_lead = -3}, {});
  CHECK(played.moves.at(1).promotion() == Role::Queen);
}

TEST_CASE("a new queen is not a queen that the other side has lost") {
  const History game = game_of("8/1P4k1/8/8/7q/8/8/K7 w - - 0 1", "b7b8q");
  const explain::Spoils spoils = explain::spoils_of(game.start(), game.current(), Color::White);
  CHECK(spoils.promotes == Role::Queen);
  CHECK(spoils.won.empty());
  CHECK(spoils.given.empty());
}

TEST_CASE("a gain is counted after a recapture that was put off") {
  // Bxb3 takes the queen, and axb3 comes only after Rxc5 Nxc5.
  CHECK_HAS(aim_of("r4rk1/p1qn1pp1/1p2bb1p/2Pp4/6PP/1QN2N2/PP1RPPB1/2K4R b - - 0 15",
                   "d5d4 c3b5 c7c5 d2c2 e6b3 c2c5 d7c5 a2b3 a8c8 g4g5 c5b3 c1b1", 340),
            "wins the exchange and a pawn");
}

TEST_CASE("only the side that gives the checks has a perpetual") {
  CHECK(best_of("Q3k3/8/3q1p2/2pP4/2P4p/1P4RP/6PK/4r3 b - - 1 37", "e8e7 a8b7 e7e8 b7a8", 0).line.ending ==
        explain::Ending::Repetition);
  CHECK(aim_of("Q7/4k3/3q1p2/2pP4/2P4p/1P4RP/6PK/4r3 w - - 2 38", "a8b7 e7e8 b7a8 e8e7", 0) ==
        "leads to a perpetual check");
}

TEST_CASE("a sacrifice that follows is no part of the gain") {
  CHECK_HAS(aim_of("r1bq1rk1/pppnbppp/4p3/1B1n2N1/3N4/3P4/PPP2PPP/R1BQ1RK1 b - - 2 9", "e7g5 d4e6 f7e6", 400),
            "wins a knight");
}

}  // namespace blindspot
