#include <fmt/core.h>

#include <future>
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
  for (const auto& routes : {server::library_routes(), server::board_routes()}) {
    for (const server::Route& route : routes) {
      if (route.method == method && route.path == path) return server::Json::parse(route.answer(app, request));
    }
  }
  return nullptr;
}

}  // namespace

TEST_CASE("the app answers requests on several threads while it reviews, pauses and goes on") {
  constexpr int kGames = 4;
  const Sandbox box;
  api::Config config;
  config.pool.jobs = 2;
  config.pool.cache.enabled = false;
  config.analysis.limits.depth = 8;
  server::App app(config, box.path("library.sqlite"));

  std::vector<std::future<server::Json>> verdicts;
  verdicts.reserve(kGames);
  for (int game = 0; game < kGames; ++game) {
    verdicts.push_back(std::async(std::launch::async, [&app, game] {
      const std::string pgn = fmt::format("[White \"{}\"]\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 *", game);
      const server::Json import = ask(app, "POST", "/api/games", {.query = {{"side", "black"}}, .body = pgn});
      app.reviewer.set_paused(game % 2 == 0);
      ask(app, "GET", "/api/games/{id}", {.id = import["first_game"]});
      return ask(app, "GET", "/api/position", {.query = {{"moves", "e4 e5 Nf3"}, {"try", "Qg5"}}});
    }));
  }
  for (auto& verdict : verdicts) CHECK(verdict.get()["tried"]["refuted"][1]["san"] == "Nxg5");

  app.reviewer.set_paused(false);
  for (;;) {
    const auto seen = app.library.changes().count();
    const server::Json state = ask(app, "GET", "/api/state");
    REQUIRE(state["fault"].get<std::string>().empty());
    if (state["players"][0]["studied"] == kGames) break;
    app.library.changes().wait(seen, {});
  }
  CHECK(ask(app, "GET", "/api/players/{id}/cards")[0]["line"].size() == 1);
}

}  // namespace blindspot
