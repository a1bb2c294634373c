#include "engine_bridge/cache.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "core/chess/fen.hpp"
#include "core/chess/uci_move.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "engine_bridge/cache_database.hpp"
#include "engine_bridge/protocol.hpp"
#include "engine_bridge/trace_builder.hpp"

namespace blindspot {
namespace {

/// The last line of a search that its node limit, or the engine itself, ended short of the depth that follows.
constexpr std::string_view kEndedShortOf = "ended short of ";

/// The engine's own kind of lines, so that one parser reads both and checks every move.
std::string encode(const SearchRequest& request, const Search& search) {
  std::string text;
  for (const Iteration& iteration : search.iterations) {
    int rank = 0;
    for (const auto& [score, pv] : iteration.lines) {
      text += fmt::format("info depth {} multipv {} {} {} nodes {} pv {}\n", iteration.depth, ++rank,
                          score.mate() ? "mate" : "cp", score.mate().value_or(score.clamped()), iteration.nodes,
                          to_uci(pv, Variant::Chess960));
    }
  }
  if (search.reached_limit && search.deepest().depth < request.limits.depth) {
    text += fmt::format("{}{}", kEndedShortOf, request.limits.depth);
  }
  return text;
}

std::optional<Search> decode(std::string_view text, const SearchRequest& request) {
  TraceBuilder builder(request.history.current(), request.limits.lines, request.among);
  for (const auto line : split(text, '\n')) {
    if (const auto info = ScoredInfo::parse(line)) builder.add(*info);
  }
  const Trace trace = builder.trace();
  if (auto answer = answer_from(trace, request)) return answer;
  if (trace.empty() || !text.ends_with(fmt::format("{}{}", kEndedShortOf, request.limits.depth))) return std::nullopt;
  return Search{{trace.begin(), trace.end()}, true};
}

}  // namespace

SearchCache::SearchCache(const std::filesystem::path& file, std::string engine, Warn warn)
    : file_(file), engine_(std::move(engine)), warn_(std::move(warn)) {
  try {
    database_ = std::make_unique<CacheDatabase>(file);
  } catch (const IoError& error) {
    give_up(error);
  }
}

SearchCache::~SearchCache() = default;

/// The depth is no part of it: a deeper search passes through the same iterations as a shallower one.
std::string SearchCache::key(const SearchRequest& request) const {
  // Nothing before the last capture or pawn move can repeat. That move stays, as engines note what it took.
  const History relevant = request.history.since_null_move().last(request.history.current().halfmove_clock() + 1);
  return fmt::format("{}|{}|{}|{}|{}|{}|{}", engine_, request.limits.lines, request.limits.nodes.value_or(0),
                     relevant.variant() == Variant::Chess960 ? "960" : "", to_fen(relevant.start(), relevant.variant()),
                     to_uci(relevant.moves(), Variant::Chess960), to_uci(request.among, Variant::Chess960));
}

std::optional<Search> SearchCache::find(const SearchRequest& request) {
  const std::string wanted = key(request);
  std::unique_lock lock(mutex_);
  try {
    const auto text = database_ ? database_->get(wanted) : std::nullopt;
    lock.unlock();
    return text ? decode(*text, request) : std::nullopt;
  } catch (const Error& error) {
    if (!lock.owns_lock()) lock.lock();
    give_up(error);
    return std::nullopt;
  }
}

void SearchCache::store(const SearchRequest& request, const Search& search) {
  const std::string place = key(request);
  const std::string text = encode(request, search);
  const std::lock_guard lock(mutex_);
  try {
    if (database_) database_->put(place, search.deepest().depth, text);
  } catch (const IoError& error) {
    give_up(error);
  }
}

void SearchCache::give_up(const std::exception& error) {
  warn_(fmt::format("going on without the cache {}: {}", file_.string(), error.what()));
  database_.reset();
}

std::filesystem::path default_cache_file() {
  const std::filesystem::path ours = std::filesystem::path("blindspot") / "searches.sqlite";
  if (const char* folder = std::getenv("XDG_CACHE_HOME"); folder != nullptr && folder[0] == '/') return folder / ours;
  if (const char* home = std::getenv("HOME"); home != nullptr && home[0] != 0) return home / (".cache" / ours);
  return {};
}

}  // namespace blindspot
