#include "engine_bridge/cache/search_cache.hpp"

#include <fmt/core.h>

#include <string_view>
#include <utility>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/uci_move.hpp"
#include "engine_bridge/cache/cache_database.hpp"
#include "engine_bridge/os/system.hpp"
#include "engine_bridge/uci/iteration_builder.hpp"
#include "engine_bridge/uci/protocol.hpp"

namespace blindspot::cache {
namespace {

/// The last line of a search that its node limit, or the engine itself, ended short of the depth that follows.
constexpr std::string_view kEndedShortOf = "ended short of ";
/// The first line of an entry whose iterations are known to be the engine's last word on each depth.
constexpr std::string_view kFinal = "final\n";
/// An entry without it may hold interim lines from where its search had lasted three seconds. A slow, busy machine
/// searches so many nodes in that time.
constexpr std::uint64_t kNodesTrustedUnmarked = 500'000;

/// The engine's own kind of lines, so that one parser reads both and checks every move.
std::string encode(const analysis::SearchRequest& request, const analysis::Search& search) {
  std::string text(kFinal);
  for (const analysis::Iteration& iteration : search.iterations) {
    int rank = 0;
    for (const auto& [score, pv] : iteration.lines) {
      text += fmt::format("info depth {} multipv {} {} {}{} nodes {} pv {}\n", iteration.depth, ++rank,
                          score.mate() ? "mate" : "cp", score.mate().value_or(score.clamped()),
                          score.is_tablebase() ? " tablebase" : "", iteration.nodes, to_uci(pv, Variant::Chess960));
    }
  }
  if (search.reached_limit && search.deepest().depth < request.limits.depth) {
    text += fmt::format("{}{}", kEndedShortOf, request.limits.depth);
  }
  return text;
}

std::optional<analysis::Search> decode(std::string_view text, const analysis::SearchRequest& request) {
  engine::IterationBuilder builder(request.history.current(), request.limits.lines, request.among);
  for (const auto line : split(text, '\n')) {
    const auto info = engine::ScoredInfo::parse(line);
    if (info && !text.starts_with(kFinal) && info->nodes > kNodesTrustedUnmarked)
      return analysis::answer_from(builder.iterations(), request);
    if (info) builder.add(*info);
  }
  builder.finish();
  const analysis::Iterations iterations = builder.iterations();
  if (auto answer = analysis::answer_from(iterations, request)) return answer;
  if (iterations.empty() || !text.ends_with(fmt::format("{}{}", kEndedShortOf, request.limits.depth)))
    return std::nullopt;
  return analysis::Search{{iterations.begin(), iterations.end()}, true};
}

}  // namespace

SearchCache::SearchCache(const CacheSettings& settings, std::string engine, Warn warn)
    : file_(settings.file), engine_(std::move(engine)), warn_(std::move(warn)) {
  try {
    database_ = std::make_unique<CacheDatabase>(settings.file, settings.most_bytes);
  } catch (const IoError& error) {
    give_up(error);
  }
}

SearchCache::~SearchCache() = default;

std::string SearchCache::key(const analysis::SearchRequest& request) const {
  return engine_ + '|' + analysis::key_of(request);
}

std::optional<analysis::Search> SearchCache::find(const analysis::SearchRequest& request) {
  const std::string wanted = key(request);
  std::unique_lock lock(mutex_);
  try {
    const auto text = database_ ? database_->get(wanted) : std::nullopt;
    lock.unlock();
    auto search = text ? decode(*text, request) : std::nullopt;
    lock.lock();
    if (text && !search && !text->starts_with(kFinal)) distrusted_.insert(wanted);
    return search;
  } catch (const Error& error) {
    if (!lock.owns_lock()) lock.lock();
    give_up(error);
    return std::nullopt;
  }
}

void SearchCache::store(const analysis::SearchRequest& request, const analysis::Search& search) {
  const std::string at = key(request);
  const std::string text = encode(request, search);
  const std::lock_guard lock(mutex_);
  try {
    if (database_) database_->put(at, search.deepest().depth, text, distrusted_.erase(at) > 0);
  } catch (const IoError& error) {
    give_up(error);
  }
}

void SearchCache::give_up(const std::exception& error) {
  if (!std::exchange(has_warned_, true))
    warn_(fmt::format("going on without the cache {}: {}", file_.string(), error.what()));
  database_.reset();
}

std::filesystem::path default_cache_file() {
  return os::cache_folder().empty() ? "" : os::cache_folder() / "searches.sqlite";
}

}  // namespace blindspot::cache
