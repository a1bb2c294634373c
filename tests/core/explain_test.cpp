#include <string>
#include <string_view>

#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "core/explain/idea.hpp"
#include "core/explain/searcher.hpp"
#include "core/explain/wording.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"

namespace blindspot {
namespace {

std::string aim_of(std::string_view fen, std::string_view uci_moves, int centipawns) {
  const History game = game_of(fen, uci_moves);
  const analysis::Line line{analysis::Score::centipawns(centipawns), {game.moves().begin(), game.moves().end()}};
  return explain::aim_in_words(explain::forcing_idea(game_of(fen), line, game.start(), true, explain::Searcher()));
}

}  // namespace

TEST_CASE("a gain is counted after a recapture that was put off") {
  // Bxb3 takes the queen, and axb3 comes only after Rxc5 Nxc5.
  CHECK_HAS(aim_of("r4rk1/p1qn1pp1/1p2bb1p/2Pp4/6PP/1QN2N2/PP1RPPB1/2K4R b - - 0 15",
                   "d5d4 c3b5 c7c5 d2c2 e6b3 c2c5 d7c5 a2b3 a8c8 g4g5 c5b3 c1b1", 340),
            "wins the exchange and a pawn");
}

TEST_CASE("only the side that gives the checks has a perpetual") {
  CHECK(aim_of("Q3k3/8/3q1p2/2pP4/2P4p/1P4RP/6PK/4r3 b - - 1 37", "e8e7 a8b7 e7e8 b7a8", 0) ==
        "leads to a draw by repetition");
  CHECK(aim_of("Q7/4k3/3q1p2/2pP4/2P4p/1P4RP/6PK/4r3 w - - 2 38", "a8b7 e7e8 b7a8 e8e7", 0) ==
        "leads to a perpetual check");
}

TEST_CASE("a sacrifice that follows is no part of the gain") {
  CHECK_HAS(aim_of("r1bq1rk1/pppnbppp/4p3/1B1n2N1/3N4/3P4/PPP2PPP/R1BQ1RK1 b - - 2 9", "e7g5 d4e6 f7e6", 400),
            "wins a knight");
}

}  // namespace blindspot
