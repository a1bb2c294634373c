#pragma once

#include <string>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/human/rating_scale.hpp"
#include "core/human/tempting_moves.hpp"
#include "core/review/review.hpp"
#include "engine_bridge/pool/pool_settings.hpp"
#include "plugin/api/sources/roster.hpp"
#include "plugin/api/sources/sites/site_settings.hpp"

namespace blindspot::api {

/// What an Analyst is made from. `Config{}` is the built-in defaults, and reads no file; `load_config` adds the user's.
struct Config {
  pool::PoolSettings pool;
  /// Without one, predictions, outcomes and puzzle ratings are a little less accurate, and games cannot be reviewed.
  bool use_engine = true;
  analysis::AnalysisOptions analysis;
  bool trust_evals = false;
  human::TemptingOptions tempting;
  human::RatingSettings rating;
  SiteSettings sites;  ///< for `Job::reading`
  /// Files that replace the built-in models of their kinds, or "thesis".
  std::vector<std::string> models;

  /// With the search of tempting moves kept within the limits of all others.
  review::ReviewOptions review_options(const GivenRating& given = {}) const;
};

}  // namespace blindspot::api
