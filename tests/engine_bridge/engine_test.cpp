#include "engine_bridge/uci/engine.hpp"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "engine_bridge/pool/pool.hpp"
#include "engine_bridge/uci/iteration_builder.hpp"
#include "engine_bridge/uci/locate.hpp"
#include "engine_bridge/uci/protocol.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {
namespace {

void no_warning(const std::string& warning) { throw std::logic_error(warning); }

pool::PoolSettings faulty(const Sandbox& box, const std::string& arguments) {
  return {{box.fake_engine(arguments), std::chrono::milliseconds(1500)}, {{"Hash", "32"}}, 1, {.enabled = false}};
}

std::vector<int> depths_from(const std::vector<std::string>& lines) {
  engine::IterationBuilder builder(Position(), 2, {});
  for (const std::string& line : lines) builder.add(engine::ScoredInfo::parse("info " + line).value());
  std::vector<int> depths;
  for (const analysis::Iteration& iteration : builder.iterations()) depths.push_back(iteration.depth);
  return depths;
}

}  // namespace

TEST_CASE("info lines are read in the forms of several Stockfish versions") {
  const auto info = engine::ScoredInfo::parse(
      "info depth 9 seldepth 12 multipv 2 score mate -3 upperbound wdl 0 0 1000 nodes 77 pv e2e4 e7e5");
  CHECK(info->depth == 9);
  CHECK(info->rank == 2);
  CHECK(info->score == analysis::Score::mate_in(-3));
  CHECK(info->is_bound);
  CHECK(info->nodes == 77);
  CHECK(info->pv.size() == 2);
  for (const char* line : {"info depth 0 score mate 0", "info string depth 1 score cp 1 pv e2e4",
                           "info depth x score cp 1 pv e2e4", "", "pv e2e4"}) {
    CHECK_FALSE(engine::ScoredInfo::parse(line));
  }
}

TEST_CASE("only whole, exact batches of one depth count") {
  const std::string first = "depth 1 multipv 1 score cp 9 pv e2e4";
  const std::string second = "depth 1 multipv 2 score cp 1 pv d2d4";
  const std::string deeper = "depth 2 multipv 1 score cp 9 pv d2d4";
  const std::string bound = "depth 2 multipv 2 score cp 1 lowerbound pv e2e4";
  CHECK(depths_from({first, second, deeper, second}) == std::vector{1});
  CHECK(depths_from({first, second, deeper, bound}) == std::vector{1});
  CHECK(depths_from({first, second, deeper, bound, "depth 3 multipv 1 score cp 9 pv d2d4"}) == std::vector{1, 2});
  CHECK_THROWS_AS(depths_from({"depth 1 score cp 0 pv e2e5"}), EngineError);
}

TEST_CASE("a position is sent with its history, but from after a null move") {
  CHECK(engine::position_command(game_of("", "e2e4")) == "position startpos moves e2e4");
  CHECK(engine::position_command(game_of("", "e2e4 0000 d2d4")) ==
        "position fen rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2 moves d2d4");
}

TEST_CASE("of a very long game, the engine is told the last 300 plies and the true counters") {
  std::string dance;
  for (int round = 0; round < 75; ++round) dance += " g1f3 g8f6 f3g1 f6g8";
  CHECK(engine::position_command(game_of("", "e2e4 e7e5 b1c3 b8c6" + dance)) ==
        "position fen r1bqkbnr/pppp1ppp/2n5/4p3/4P3/2N5/PPPP1PPP/R1BQKBNR w KQkq - 2 3 moves" + dance);
}

TEST_CASE("a stopped or shallower search is the start of the full one, as the cache and the schedule assume") {
  engine::Engine stockfish({});
  Random random(21);
  for (int round = 0; round < 6; ++round) {
    const History game = random_game(random, round % 2 == 0 ? Variant::Standard : Variant::Chess960, 14 + 9 * round);
    if (!has_legal_move(game.current())) continue;
    const analysis::Search full = stockfish.search({game, {9}});
    const std::vector start(full.iterations.begin(), full.iterations.begin() + 6);
    CHECK(stockfish.search({game, {6}}).iterations == start);
    CHECK(
        stockfish.search({game, {20}, {}, [](analysis::Iterations iterations) { return iterations.back().depth == 6; }})
            .iterations == start);
    // Nothing before the last capture or pawn move matters.
    CHECK(stockfish.search({game.last(game.current().halfmove_clock() + 1), {6}}).iterations == start);
  }
}

TEST_CASE("a node limit gives a whole iteration, however small it is") {
  engine::Engine stockfish({});
  const History game = game_of("", kWorkedExample);
  for (const std::uint64_t nodes : {1, 300, 20'000}) {
    const analysis::Search search = stockfish.search({game, {30, 2, nodes}});
    CHECK(search.reached_limit);
    CHECK(search.deepest().lines.size() == 2);
    CHECK(search.deepest().lines == stockfish.search({game, {search.deepest().depth}}).deepest().lines);
  }
}

TEST_CASE("a missing engine, a program that is none, and a bad option are explained") {
  const Sandbox box;
  CHECK_THROWS_WITH(engine::locate_engine("no-such-engine"), Catch::Matchers::EndsWith("the EnginePath option"));
  CHECK_THROWS_AS(engine::Engine({box.script("quits", "exit")}), EngineError);
  CHECK_THROWS_AS(engine::Engine({box.script("echoes", "exec cat"), std::chrono::milliseconds(100)}), EngineError);
  CHECK_THROWS_AS(engine::Engine({box.script("chatters", "exec yes"), std::chrono::milliseconds(100)}), EngineError);
  engine::Engine stockfish({});
  CHECK_THROWS_AS(stockfish.set_option("Hush", "1"), UsageError);
  CHECK_THROWS_AS(stockfish.set_option("Hash", "lots"), UsageError);
  CHECK_THROWS_AS(stockfish.set_option("SyzygyPath", "x\nquit"), UsageError);
}

TEST_CASE("an engine that fails once is restarted with its options, and the position is tried again") {
  const std::string fault = GENERATE("crash", "hang", "mute", "rubbish", "illegal", "scoreless");
  const Sandbox box;
  {
    pool::EnginePool pool(faulty(box, fault + " e2e4 once"), no_warning);
    CHECK(pool.search({game_of("", "e2e4"), {3}}).deepest().depth == 3);
  }
  const auto log = lines_of(box.read("fake.log"));
  CHECK(std::count(log.begin(), log.end(), "setoption name Hash value 32") == 2);
  for (const std::string& process : lines_of(box.read("fake.pids")))
    CHECK_FALSE(std::filesystem::exists("/proc/" + process));
}

TEST_CASE("a second failure fails that request, and the pool goes on") {
  const Sandbox box;
  pool::EnginePool pool(faulty(box, "crash e2e4"), no_warning);
  CHECK_THROWS_WITH(pool.search({game_of("", "e2e4"), {3}}),
                    Catch::Matchers::StartsWith("the engine died, twice, on rnbqkbnr"));
  CHECK(pool.search({game_of("", "d2d4"), {3}}).deepest().depth == 3);
}

}  // namespace blindspot
