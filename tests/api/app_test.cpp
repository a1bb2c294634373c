#include <fmt/core.h>

#include <chrono>
#include <future>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "plugin/api/config.hpp"
#include "plugin/server/route.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {
namespace {

server::Json ask(server::App& app, std::string_view method, std::string_view path,
                 const server::Request& request = {}) {
  for (const server::Route& route : server::all_routes()) {
    if (route.method == method && route.path == path) return server::Json::parse(route.answer(app, request));
  }
  throw std::logic_error(fmt::format("there is no route {} {}", method, path));
}

}  // namespace

TEST_CASE("the app answers requests on several threads while it reviews, pauses and goes on") {
  constexpr int kGames = 4;
  const Sandbox box;
  api::Config config;
  config.pool.jobs = 2;
  config.pool.cache.enabled = false;
  config.analysis.limits.depth = 8;
  server::App app(config, box.path(""));

  struct Answers {
    server::Json review;
    server::Json verdict;
  };
  std::vector<std::future<Answers>> asked;
  asked.reserve(kGames);
  for (int game = 0; game < kGames; ++game) {
    asked.push_back(std::async(std::launch::async, [&app, game] {
      const std::string pgn = fmt::format("[White \"{}\"]\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 *", game);
      const server::Json import = ask(app, "POST", "/api/games", {.query = {{"side", "black"}}, .body = pgn});
      ask(app, "PUT", "/api/settings", {.body = fmt::format(R"({{"paused": {}}})", game % 2 == 0)});
      return Answers{ask(app, "GET", "/api/games/{id}", {.id = import["first_game"]}),
                     ask(app, "GET", "/api/position", {.query = {{"moves", "e4 e5 Nf3"}, {"try", "Qg5"}}})};
    }));
  }
  for (int game = 0; game < kGames; ++game) {
    Answers answers = asked[game].get();
    CHECK(answers.review["sides"][0]["name"] == std::to_string(game));
    CHECK(answers.review["moves"][3]["san"] == "Qh4");
    CHECK(answers.review["moves"][3]["sign"] == "??");
    CHECK(answers.verdict["tried"]["refuted"][1]["san"] == "Nxg5");
  }

  ask(app, "PUT", "/api/settings", {.body = R"({"paused": false})"});
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(5);
  for (;;) {
    const auto seen = app.library.database.changes().count();
    const server::Json state = ask(app, "GET", "/api/state");
    REQUIRE(state["fault"].get<std::string>().empty());
    if (state["players"][0]["studied"] == kGames) break;
    REQUIRE(std::chrono::steady_clock::now() < deadline);
    app.library.database.changes().wait(seen, {}, std::chrono::seconds(1));
  }
  CHECK(ask(app, "GET", "/api/players/{id}/cards")[0]["line"].size() == 1);
}

}  // namespace blindspot
