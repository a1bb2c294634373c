#include "engine_bridge/uci/engine.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/base/error.hpp"
#include "core/base/expected.hpp"
#include "core/base/random.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "engine_bridge/pool/pool.hpp"
#include "engine_bridge/uci/iteration_builder.hpp"
#include "engine_bridge/uci/locate.hpp"
#include "engine_bridge/uci/protocol.hpp"
#include "engine_bridge/uci/score_scale.hpp"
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
  const auto processes = lines_of(box.read("fake.pids"));
  CHECK(processes.size() == 2);
  for (const std::string& process : processes) CHECK_FALSE(std::filesystem::exists("/proc/" + process));
}

TEST_CASE("a second failure fails that request, and the pool goes on") {
  const Sandbox box;
  pool::EnginePool pool(faulty(box, "crash e2e4"), no_warning);
  CHECK_THROWS_WITH(pool.search({game_of("", "e2e4"), {3}}),
                    Catch::Matchers::StartsWith("the engine died, twice, on rnbqkbnr"));
  CHECK(pool.search({game_of("", "d2d4"), {3}}).deepest().depth == 3);
}

TEST_CASE("the reason that a newer Stockfish gives for ending is passed on") {
  const Sandbox box;
  pool::EnginePool pool(faulty(box, "refuse startpos"), no_warning);
  const std::vector<analysis::SearchRequest> requests{{History(), {.depth = 3}}};
  CHECK_THROWS_WITH(pool.search_all(requests),
                    Catch::Matchers::Matches(".*died, saying: CRITICAL ERROR: .* Reason: Unsupported position.*"));
}

TEST_CASE("late in a search, the last batch of a depth counts, and only once the engine has gone on") {
  engine::IterationBuilder builder(Position(), 2, {});
  for (const char* line : {"multipv 1 score cp 30 time 3100 pv d2d4", "multipv 2 score cp 25 time 3100 pv e2e4",
                           "multipv 1 score cp 40 time 3200 pv c2c4", "multipv 2 score cp 30 time 3200 pv d2d4"}) {
    builder.add(engine::ScoredInfo::parse(fmt::format("info depth 9 {}", line)).value());
    CHECK(builder.iterations().empty());
  }
  builder.reach(10);
  REQUIRE(builder.iterations().size() == 1);
  CHECK(builder.iterations()[0].best().score == analysis::Score::centipawns(40));
}

TEST_CASE("a pause of Debian's Stockfish does not change its answer") {
  const Sandbox box;
  const std::string paused = box.script("paused", R"(exec 3<&0
sh -c 'echo $$ >pid; exec stockfish' <&3 | while read -r line; do
  case $line in "info depth 3 "*) mkdir once 2>/dev/null && kill -STOP $(cat pid) && sleep 3.1 && kill -CONT $(cat pid) ;; esac
  echo "$line"
done)");
  const analysis::SearchRequest request{game_of("rn1qkb1r/ppp2ppp/5n2/4p3/2B1P3/1Q6/PPP2PPP/RNB1K2R b KQkq - 3 7"),
                                        {15}};
  CHECK(engine::Engine({paused}).search(request).iterations ==
        engine::Engine({box.script("plain", "exec stockfish")}).search(request).iterations);
  CHECK(std::filesystem::exists(box.path("once")));
}

TEST_CASE("an engine may indent its lines and order their fields as it likes") {
  const Sandbox box;
  engine::Engine odd(
      {box.script("odd", R"(blindspot-fake-engine | sed -uE 's/(score cp [-0-9]+) (.*)/\2 \1/; s/ /\t /; s/^/  /')")});
  CHECK(odd.name() == "Fake");
  const analysis::Search search = odd.search({History(), {2}});
  CHECK(search.deepest().lines.at(1).score == analysis::Score::centipawns(-10));
  CHECK(search.deepest().best().pv.size() == 1);
}

TEST_CASE("an engine is asked to quit") {
  const Sandbox box;
  { const engine::Engine polite({box.script("polite", "blindspot-fake-engine; echo done > farewell")}); }
  CHECK(box.read("farewell") == "done\n");
}

TEST_CASE("an engine's own reason for dying is told") {
  const Sandbox box;
  CHECK_THROWS_WITH(engine::Engine({box.script("broken", "echo 'Illegal instruction' >&2")}),
                    Catch::Matchers::EndsWith("saying: Illegal instruction"));
  box.write("game.pgn", std::string(kWorkedExamplePgn));
  const Ran ran = box.run("blindspot annotate game.pgn --engine-option EvalFile=nope.nnue");
  CHECK(ran.status == 1);
  CHECK_HAS(ran.err, "nope.nnue was not loaded");
  CHECK_HAS(box.run("blindspot label game.pgn --depth 2 --engine-option SyzygyPath=/nope").err, "found no tablebases");
}

TEST_CASE("a program that cannot be started leaves no process and no open file") {
  const Sandbox box;
  box.write("no-interpreter", "exit");
  std::filesystem::permissions(box.path("no-interpreter"), std::filesystem::perms::owner_all);
  const auto open_files = [] { return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {}); };
  const auto before = open_files();
  for (int round = 0; round < 20; ++round) CHECK_THROWS_AS(engine::Engine({box.path("no-interpreter")}), EngineError);
  CHECK(open_files() < before + 20);  // the last one's thread may not have closed its own yet
  CHECK(waitpid(-1, nullptr, WNOHANG) <= 0);
}

TEST_CASE("an engine that is slow to load what an option names is waited for") {
  const Sandbox box;
  const std::string slow = box.script(
      "slow",
      R"(while read -r line; do case $line in *Hash*) sleep 1.5 ;; esac; echo "$line"; done | blindspot-fake-engine)");
  engine::Engine loading({slow, std::chrono::seconds(1)});
  loading.set_option("Hash", "99");
  CHECK(loading.search({History(), {2}}).deepest().depth == 2);
}

TEST_CASE("positions that newer engines refuse are refused with the cause") {
  const auto cause = [](std::string_view fen) {
    return engine::unfit_for_engines(game_of(fen).start()).value_or(Problem()).cause;
  };
  CHECK(cause("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w") == "White has more than 8 pawns");
  CHECK(cause("3qk3/pppppppp/q7/8/8/8/8/4K3 w") == "Black has more promoted pieces than missing pawns");
  CHECK(cause("4k3/8/8/8/8/8/8/R3K3 w - - 40000 1") == "the halfmove clock is above 32767");
  CHECK(cause("3qk3/ppppppp1/q7/8/8/8/8/4K3 w").empty());
}

TEST_CASE("an old Stockfish is named as such, and its scores are converted") {
  const Sandbox box;
  const std::string old =
      box.script("old", "blindspot-fake-engine | sed -u 's/Fake/Stockfish 14.1/; s/cp -10/cp -361/'");
  std::string warning;
  pool::EnginePool pool({{old}, {}, 1, {.enabled = false}}, [&](const std::string& text) { warning = text; });
  CHECK_HAS(warning, "Stockfish 14.1 is older than 15.1");
  CHECK(pool.search({History(), {1}}).deepest().lines[1].score == analysis::Score::centipawns(-208));
  CHECK(engine::ScoreScale::of("Stockfish 15.1").factor == 1);
  // A lead that is as rare with one engine as with the other gives the same mark for a missed mate.
  const auto missed_mate = [](const char* name, int lead) {
    return analysis::judge(analysis::Score::mate_in(2), analysis::Score::centipawns(lead), 14,
                           engine::ScoreScale::of(name).mate_limits);
  };
  for (const auto& [older, newer] : {std::pair{600, 578}, {810, 717}, {1100, 820}}) {
    CHECK(missed_mate("Stockfish 15.1", older) == missed_mate("Stockfish 17.1", newer));
    CHECK(missed_mate("Stockfish 16", older) == missed_mate("Stockfish 18", newer));
  }
  CHECK(engine::ScoreScale::of("Stockfish 15.1")(analysis::Score::mate_in(3)) == analysis::Score::mate_in(3));
}

}  // namespace blindspot
