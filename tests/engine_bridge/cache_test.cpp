#include <sqlite3.h>

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/chess/history.hpp"
#include "engine_bridge/cache/cache_database.hpp"
#include "engine_bridge/pool/pool.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chess_samples.hpp"
#include "tests/support/sandbox.hpp"

namespace blindspot {
namespace {

struct CachedStockfish {
  Sandbox box;
  std::vector<std::string> warnings;

  pool::EnginePool open(std::map<std::string, std::string> options = {}) {
    return {{{}, std::move(options), 1, {true, box.path("cache.sqlite")}},
            [this](const std::string& text) { warnings.push_back(text); }};
  }

  void run_sql(const char* sql) const {
    sqlite3* connection = nullptr;
    sqlite3_open(box.path("cache.sqlite").c_str(), &connection);
    REQUIRE(sqlite3_exec(connection, sql, nullptr, nullptr, nullptr) == SQLITE_OK);
    sqlite3_close(connection);
  }
};

}  // namespace

TEST_CASE_METHOD(CachedStockfish, "the cache gives what the engine gave, and only for the same question") {
  const History game = game_of("", kWorkedExample);
  const analysis::Search fresh = open().search({game, {8}});
  pool::EnginePool pool = open();
  const analysis::Search again = pool.search({game, {8}});
  CHECK(fresh.nodes_spent > 0);
  CHECK(again.nodes_spent == 0);
  CHECK(again.iterations == fresh.iterations);
  const analysis::Search shallower = pool.search({game, {5}});
  CHECK(shallower.nodes_spent == 0);
  CHECK(shallower.deepest() == fresh.iterations[4]);

  CHECK(pool.search({game, {9}}).nodes_spent > 0);
  CHECK(pool.search({game, {8, 3}}).nodes_spent > 0);
  CHECK(pool.search({game, {8}, {fresh.deepest().best().move()}}).nodes_spent > 0);
  CHECK(open({{"Hash", "1"}}).search({game, {8}}).nodes_spent > 0);
  const analysis::Search limited = pool.search({game, {30, 2, 2000}});
  CHECK(limited.nodes_spent > 0);
  CHECK(pool.search({game, {30, 2, 2000}}).nodes_spent == 0);
  CHECK(pool.search({game, {30, 2, 2000}}).iterations == limited.iterations);
  CHECK(warnings.empty());
}

TEST_CASE_METHOD(CachedStockfish, "the cache tells a repetition from the same position without its history") {
  pool::EnginePool pool = open();
  const History repeated = game_of("6k1/5pp1/7p/8/8/7P/5PP1/3Q2K1 w", "d1d2 g8h7 d2d1 h7g8 d1d2 g8h7 d2d1");
  CHECK(pool.search({repeated.last(0), {8}}).deepest().best().score < analysis::Score::centipawns(-200));
  CHECK(pool.search({repeated, {8}}).deepest().best().score.clamped() == Approx(0).margin(2));
}

TEST_CASE_METHOD(CachedStockfish, "a cache that cannot be trusted is named once and left alone") {
  const analysis::SearchRequest request{game_of("", kWorkedExample), {5}};
  const analysis::Search right = open().search(request);
  open().search({History(), {5}});
  std::string cause = "it is damaged";
  SECTION("not a database") { box.write("cache.sqlite", std::string(5000, 'x')); }
  SECTION("a damaged entry") {
    run_sql("UPDATE searches SET trace = substr(trace, 1, 60) || 'x' || substr(trace, 62)");
  }
  SECTION("another position's entry") {
    run_sql("UPDATE searches SET trace = (SELECT trace FROM searches WHERE rowid = 2)");
  }
  SECTION("a newer format") {
    run_sql("PRAGMA user_version = 2");
    cause = "its format version is 2";
  }
  SECTION("another program's") {
    run_sql("PRAGMA application_id = 7");
    cause = "another program's";
    CHECK_THROWS(cache::CacheDatabase::clear(box.path("cache.sqlite")));
  }
  const std::string before = box.read("cache.sqlite");
  {
    pool::EnginePool pool = open();
    CHECK(pool.search(request).iterations == right.iterations);
    CHECK(pool.search(request).nodes_spent > 0);
  }
  REQUIRE(warnings.size() == 1);
  CHECK_HAS(warnings[0], cause);
  CHECK(box.read("cache.sqlite") == before);
}

}  // namespace blindspot
