#include "plugin/api/analyst.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cstddef>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "core/analysis/move_query.hpp"
#include "core/base/error.hpp"
#include "core/chess/game.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/chess/uci_move.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/move_policy.hpp"
#include "core/human/policy.hpp"
#include "core/review/review.hpp"
#include "engine_bridge/uci/live_search.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/position_report.hpp"
#include "plugin/api/resources.hpp"
#include "plugin/api/settings.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/api/watcher.hpp"
#include "plugin/render/json_lines.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/results.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {
namespace {

api::Config quick(int jobs = 2) {
  api::Config config;
  config.pool.jobs = jobs;
  config.pool.cache.enabled = false;
  config.analysis.limits.depth = 10;
  return config;
}

Game worked_example() {
  return api::GameInput::from_text("example", std::string(kWorkedExamplePgn)).next().value().game;
}

std::string many_games(int count) {
  std::string pgn;
  for (int game = 0; game < count; ++game) pgn += fmt::format("[Event \"{}\"]\n{}\n", game, kWorkedExamplePgn);
  return pgn;
}

/// Every move is as likely as any other.
class CountingPolicy : public human::MovePolicy {
 public:
  std::vector<std::unique_ptr<const human::PolicyAnswer>> evaluate(
      std::span<const human::PolicyQuery> queries) const override {
    ++calls;
    std::vector<std::unique_ptr<const human::PolicyAnswer>> answers;
    for (const human::PolicyQuery& query : queries) answers.push_back(std::make_unique<Uniform>(query.moves.size()));
    return answers;
  }

  mutable std::atomic<int> calls = 0;

 private:
  struct Uniform : human::PolicyAnswer {
    explicit Uniform(std::size_t count) : moves(count) {}
    human::MoveOdds odds(const Player& /*player*/) const override {
      return {std::vector<float>(moves, 1 / static_cast<float>(moves)), std::vector<float>(moves, 0.5F)};
    }
    std::size_t moves;
  };
};

/// As JSON, without the nodes, which depend on how soon an engine hears that it is to stop.
std::string reviewed_example(api::Analyst& analyst) {
  review::GameReview review = analyst.review(worked_example());
  for (review::MoveReview& move : review.moves) move.nodes = 0;
  return render::annotated_json(1, worked_example(), review);
}

}  // namespace

TEST_CASE("api: Config{} is what configs/default.toml says") {
  api::SettingSources sources;
  sources.config_text = api::resource("default.toml").value();
  const auto numbers = [](const api::Config& config) {
    const auto& [pool, use_engine, search, trust_evals, tempting, rating, sites, models] = config;
    return std::tuple(pool.jobs, pool.engine.patience, pool.engine.path, pool.cache.enabled, pool.cache.file,
                      pool.cache.most_bytes, search.limits.depth, search.limits.lines, search.limits.nodes,
                      search.exact, search.stopping.effort, search.only_move.gap, trust_evals, tempting.moves,
                      tempting.depth, rating.fallback, rating.scale, rating.chesscom_blitz.slope,
                      rating.chesscom_blitz.offset, rating.chesscom_rapid.slope, rating.chesscom_rapid.offset,
                      rating.fide.slope, rating.fide.offset, sites.lichess, sites.chess_com);
  };
  CHECK((numbers(api::load_config(sources)) == numbers(api::Config())));
}

TEST_CASE("api: calls on several threads give what one alone gives") {
  api::Analyst analyst(quick());
  const analysis::MoveQuery query{
      game_of("", kWorkedExample), {1500}, game_of("", std::string(kWorkedExample) + " f6g6").moves().back()};
  const auto ask = [&] { return std::pair(reviewed_example(analyst), analyst.predict(query).miss_chance); };
  std::vector<std::future<std::pair<std::string, double>>> together(3);
  for (auto& answer : together) answer = std::async(std::launch::async, ask);
  const auto alone = ask();
  CHECK(json_lines(alone.first).at(0)["moves"][11]["missed"] == true);
  CHECK(alone.second > 0.5);
  for (auto& answer : together) CHECK((answer.get() == alone));
}

TEST_CASE("api: a bad game is an event, progress adds up, and results come in order") {
  api::Analyst analyst(quick());
  std::mutex mutex;
  double done = 0;
  std::optional<double> total;
  std::vector<api::Refused> refused;
  const auto listen = [&](const api::Event& event) {
    const std::lock_guard lock(mutex);
    if (const auto* begun = std::get_if<api::WorkBegun>(&event)) total = begun->total;
    if (const auto* more = std::get_if<api::WorkDone>(&event)) done += more->amount;
    if (const auto* refusal = std::get_if<api::Refused>(&event)) refused.push_back(*refusal);
  };
  const api::Job job{.on_event = listen, .wants_totals = true};
  api::GameInput games =
      api::GameInput::from_text("pasted", many_games(2) + "[Event \"x\"]\n1. e5 *\n\n" + many_games(1), job);
  std::vector<std::size_t> indices;
  analyst.review_all(
      games, {}, [&](api::InputGame& game, const auto& /*review*/) { indices.push_back(game.origin.index); }, job);
  CHECK(indices == std::vector<std::size_t>{1, 2, 4});
  REQUIRE(refused.size() == 1);
  CHECK(refused[0].file + ':' + std::to_string(refused[0].line) == "pasted:8");
  CHECK(done == Approx(3 * 14));
  CHECK(total == 3 * 14 + 2);
}

TEST_CASE("api: a cancelled or failed call leaves the rest working") {
  api::Analyst analyst(quick());
  auto other = std::async(std::launch::async, [&] { return reviewed_example(analyst); });
  api::GameInput games = api::GameInput::from_text("many", many_games(500));
  int reviewed = 0;
  SECTION("cancelled") {
    std::stop_source stop;
    const auto stop_at_once = [&](api::InputGame& /*game*/, const auto& /*review*/) {
      ++reviewed;
      stop.request_stop();
    };
    CHECK_THROWS_AS(analyst.review_all(games, {}, stop_at_once, {stop.get_token()}), Cancelled);
  }
  SECTION("failed") {
    const auto fail = [&](api::InputGame& /*game*/, const auto& /*review*/) {
      ++reviewed;
      throw IoError("the disk is full");
    };
    CHECK_THROWS_AS(analyst.review_all(games, {}, fail), IoError);
  }
  CHECK(reviewed == 1);
  CHECK(other.get() == reviewed_example(analyst));
}

TEST_CASE("api: a watch reports until it is stopped, and then names a move") {
  api::Watcher watcher = api::Analyst(quick()).watch();
  std::stop_source stop;
  std::optional<api::PositionReport> last;
  const auto on_report = [&](const api::PositionReport& report) {
    last = report;
    if (report.iterations.back().depth >= 12) stop.request_stop();
  };
  const engine::LiveResult result =
      watcher.search({game_of("", kWorkedExample)}, {.on_report = on_report}, {stop.get_token()});
  CHECK(to_uci(result.best, Variant::Standard) == "f6g6");
  REQUIRE(last);
  CHECK(last->only_move);
}

TEST_CASE("api: without an engine, a puzzle is rated and a game is refused") {
  api::Config config = quick();
  config.use_engine = false;
  config.pool.engine.path = "/no/such/engine";
  api::Analyst analyst(config);
  const History mate = game_of("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 30", "a1a8");
  const auto rated = analyst.rate({{mate.first(0), {mate.moves()[0]}}});
  REQUIRE(rated);
  CHECK(rated->themes.contains("mateIn1"));
  CHECK(rated->rating.rounded() < 1200);
  CHECK_FALSE(analyst.rate({{mate.first(0), {}}}));
  CHECK_THROWS_AS(analyst.review(worked_example()), UsageError);
}

TEST_CASE("api: another policy can be put in, and a review asks it once") {
  api::Analyst analyst(quick());
  const auto policy = std::make_shared<CountingPolicy>();
  human::HumanModels models = analyst.human_models();
  models.policy = human::Policy(policy);
  const Game game = worked_example();
  const auto result = review::review_game(game, {game.history()}, analyst.config().review_options(), models,
                                          *analyst.batch({}).evaluator());
  CHECK(policy->calls == 1);
  CHECK(render::annotated_json(1, game, result) != render::annotated_json(1, game, analyst.review(game)));
}

}  // namespace blindspot
