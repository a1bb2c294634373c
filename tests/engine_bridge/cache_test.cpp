#include <sqlite3.h>

#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/analysis/search.hpp"
#include "core/base/error.hpp"
#include "core/base/random.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "core/chess/position.hpp"
#include "engine_bridge/cache/cache_database.hpp"
#include "engine_bridge/cache/search_cache.hpp"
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

TEST_CASE("a full cache drops what was used least recently") {
  const Sandbox box;
  Random random(3);
  const auto noise = [&] {
    std::string text(1000, ' ');
    for (char& c : text) c = static_cast<char>(random.below(256));
    return text;
  };
  {
    cache::CacheDatabase database(box.path("cache.sqlite"), 400'000);
    for (int entry = 0; entry < 1000; ++entry) {
      database.put(std::to_string(entry), 1, noise());
      REQUIRE(database.get("0"));
    }
    CHECK_FALSE(database.get("1"));
    CHECK(database.get("999"));
    CHECK(database.count() > 150);
  }
  CHECK(std::filesystem::file_size(box.path("cache.sqlite")) < 450'000);
  CHECK(cache::CacheDatabase(box.path("cache.sqlite"), 100'000).get("999"));
  CHECK(std::filesystem::file_size(box.path("cache.sqlite")) < 120'000);
}

TEST_CASE_METHOD(CachedStockfish, "the cache is still read while another process holds it for writing") {
  open().search({History(), {5}});
  sqlite3* writer = nullptr;
  sqlite3_open(box.path("cache.sqlite").c_str(), &writer);
  REQUIRE(sqlite3_exec(writer, "BEGIN IMMEDIATE", nullptr, nullptr, nullptr) == SQLITE_OK);
  {
    pool::EnginePool pool = open();
    CHECK(pool.search({History(), {6}}).nodes_spent > 0);
    CHECK(pool.search({History(), {5}}).nodes_spent == 0);
  }
  sqlite3_close(writer);
  CHECK(warnings.empty());
}

TEST_CASE("an entry that may hold interim lines is searched again, and replaced") {
  const Sandbox box;
  const cache::CacheSettings settings{true, box.path("cache.sqlite")};
  const std::string key = "engine|1|0||" + to_fen(Position()) + "||";
  cache::CacheDatabase(settings.file)
      .put(key, 3,
           "info depth 1 cp 1 nodes 20 pv e2e4\ninfo depth 2 cp 2 nodes 3000000 pv a2a3\ninfo depth 3 cp 2 nodes "
           "4000000 pv a2a3\n");
  cache::SearchCache cache(settings, "engine", [](const std::string& warning) { throw Error(warning); });
  CHECK(cache.find({History(), {1, 1}}));
  CHECK_FALSE(cache.find({History(), {2, 1}}));
  const analysis::Search right{{{2, 3'000'000, {{analysis::Score(), {game_of("", "d2d4").moves()[0]}}}}}, true};
  cache.store({History(), {2, 1}}, right);
  CHECK(cache.find({History(), {2, 1}}).value().iterations == right.iterations);
}

TEST_CASE_METHOD(CachedStockfish, "a cache of another version, or one that cannot grow, can be cleared") {
  open().search({History(), {5}});
  box.write("own.toml", "cache.path = '~/cache.sqlite'");
  std::string limit;
  SECTION("another version") { run_sql("PRAGMA user_version = 2"); }
  SECTION("no room for its log") { limit = "ulimit -f 1; "; }
  const Ran ran = box.run(limit + "blindspot cache clear --config own.toml");
  CHECK(ran.status == 0);
  CHECK_HAS(ran.out, box.path("cache.sqlite").string());
  CHECK(cache::CacheDatabase(box.path("cache.sqlite")).count() == 0);
}

}  // namespace blindspot
