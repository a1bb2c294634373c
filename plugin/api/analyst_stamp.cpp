#include <fmt/core.h>

#include <string>
#include <string_view>

#include "core/analysis/search.hpp"
#include "core/base/text.hpp"
#include "core/chess/history.hpp"
#include "engine_bridge/pool/pool.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/resources.hpp"

// What results depend on, for those who keep them.
namespace blindspot::api {
namespace {

std::string short_hash(std::string_view text) { return fmt::format("{:08x}", stable_hash(text) >> 32); }

std::string search_settings(const Config& config) {
  const auto& [limits, exact, only_move, stopping] = config.analysis;
  return fmt::format("{} {} {} {} {} {} {} {} {}", limits.depth, limits.lines, limits.nodes.value_or(0), exact,
                     only_move.gap, stopping.effort, config.trust_evals, config.tempting.moves, config.tempting.depth);
}

std::string rating_settings(const human::RatingSettings& ratings) {
  std::string text =
      fmt::format("{} {} {}", ratings.given.value_or(0), ratings.fallback, ratings.scale ? name(*ratings.scale) : "");
  for (const auto [slope, offset] :
       {ratings.chesscom_bullet, ratings.chesscom_blitz, ratings.chesscom_rapid, ratings.fide})
    text += fmt::format(" {} {}", slope, offset);
  return text;
}

}  // namespace

std::string Analyst::settings_stamp() const {
  return fmt::format("version {}, models {}, depth {}, settings {}", version(), short_hash(models().checksums()),
                     config().analysis.limits.depth,
                     short_hash(search_settings(config()) + rating_settings(config().rating)));
}

std::string Analyst::engine_stamp() { return "engine " + short_hash(pool().engine_identity()); }

void Analyst::check_engine(const Job& job) const {
  pool::PoolSettings settings = config().pool;
  settings.jobs = 1;
  settings.cache.enabled = false;
  const analysis::SearchRequest request{History(), {.depth = analysis::StoppingRule::kLeastDepth}};
  pool::EnginePool(settings, [](const std::string& /*warning*/) {}).search_all({&request, 1}, job.priority, job.stop);
}

}  // namespace blindspot::api
