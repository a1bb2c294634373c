#include "plugin/api/config.hpp"

#include <algorithm>

namespace blindspot::api {

review::ReviewOptions Config::review_options(const GivenRating& given) const {
  const human::TemptingOptions limited{analysis.exact ? 0 : tempting.moves,
                                       std::min(tempting.depth, analysis.limits.depth), analysis.limits.nodes};
  review::ReviewOptions options{analysis, limited, rating};
  if (given.value) options.rating.given = given.value;
  if (given.scale) options.rating.scale = given.scale;
  return options;
}

}  // namespace blindspot::api
