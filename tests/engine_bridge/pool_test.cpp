#include "engine_bridge/pool/pool.hpp"

#include <future>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/base/error.hpp"
#include "core/chess/history.hpp"
#include "engine_bridge/uci/engine.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {
namespace {

pool::EnginePool one_stockfish() {
  return {{.jobs = 1, .cache = {.enabled = false}}, [](const std::string& warning) { throw Error(warning); }};
}

}  // namespace

TEST_CASE("pool: an interactive request is the next to start, however full the queue") {
  pool::EnginePool pool = one_stockfish();
  std::vector<std::string> order;  // written by the one worker
  std::promise<void> first_is_done;
  std::promise<void> urgent_is_queued;
  std::vector<analysis::SearchRequest> backlog(30, {History(), {4}, {}, {}, [&] { order.emplace_back("background"); }});
  backlog[0].on_done = [&] {
    first_is_done.set_value();
    urgent_is_queued.get_future().wait();
  };
  auto background =
      std::async(std::launch::async, [&] { return pool.search_all(backlog, pool::Priority::Background, {}); });
  first_is_done.get_future().wait();
  const analysis::SearchRequest click{History(), {4}, {}, {}, [&] { order.emplace_back("interactive"); }};
  auto urgent = std::async(std::launch::async, [&] {
    return pool.search_all({&click, 1}, pool::Priority::Interactive, {});
  });
  while (pool.waiting() < backlog.size()) std::this_thread::yield();
  urgent_is_queued.set_value();
  CHECK(urgent.get().size() == 1);
  CHECK(background.get().size() == 30);
  CHECK(order.at(0) == "interactive");
}

TEST_CASE("pool: a stop ends a running search and those behind it, and no others") {
  pool::EnginePool pool = one_stockfish();
  const analysis::Search before = pool.search({History(), {6}});
  std::stop_source stop;
  const auto stop_at_depth_5 = [&stop](analysis::Iterations iterations) {
    if (iterations.back().depth == 5) stop.request_stop();
    return false;
  };
  const std::vector<analysis::SearchRequest> endless(3, {History(), {200}, {}, stop_at_depth_5});
  auto other = std::async(std::launch::async, [&] { return pool.search({History(), {6}}); });
  CHECK_THROWS_AS(pool.search_all(endless, pool::Priority::Normal, stop.get_token()), Cancelled);
  CHECK(other.get().iterations == before.iterations);
  CHECK(pool.search({History(), {6}}).iterations == before.iterations);
  CHECK_THROWS_AS(pool.search_all(endless, pool::Priority::Normal, stop.get_token()), Cancelled);
}

TEST_CASE("pool: an engine outlives the thread that started it") {
  std::optional<engine::Engine> stockfish;
  std::thread([&] { stockfish.emplace(engine::EngineSettings()); }).join();
  CHECK(stockfish->search({History(), {3}}).deepest().depth == 3);
}

}  // namespace blindspot
