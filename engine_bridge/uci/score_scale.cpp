#include "engine_bridge/uci/score_scale.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/base/text.hpp"

namespace blindspot::engine {

std::optional<double> stockfish_version(std::string_view engine_name) {
  const auto all = words(engine_name);
  const auto number = all.size() > 1 && all[0] == "Stockfish" ? parse_number<double>(all[1]) : std::nullopt;
  // A six-digit number is the date of a development build, which gave way to "dev" with 15.1.
  return number > 10'000 ? 15 : number;
}

ScoreScale ScoreScale::of(std::string_view engine_name) {
  const auto version = stockfish_version(engine_name);
  // Until 15, a pawn was 208 of the engine's own units, and in 15.1 it became 361. Later versions keep that meaning:
  // see docs/reference/engines.md.
  if (version && *version < 15.05) return {208.0 / 361, true};
  if (version && *version >= 17) return {.mate_limits = {665, 785}};
  return {};
}

analysis::Score ScoreScale::operator()(analysis::Score score) const {
  return score.mate() ? score : analysis::Score::centipawns(static_cast<int>(std::lround(score.clamped() * factor)));
}

std::optional<std::string> scale_warning(std::string_view engine_name) {
  if (!ScoreScale::of(engine_name).is_too_old) return std::nullopt;
  return fmt::format("{} is older than 15.1: its scores are converted, but only roughly, so install a newer one",
                     engine_name);
}

}  // namespace blindspot::engine
