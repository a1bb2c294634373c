#include "plugin/api/config.hpp"

#include <algorithm>

namespace blindspot::api {

review::ReviewOptions Config::review_options() const {
  const human::TemptingOptions limited{analysis.exact ? 0 : tempting.moves,
                                       std::min(tempting.depth, analysis.limits.depth), analysis.limits.nodes};
  return {analysis, limited, rating};
}

}  // namespace blindspot::api
