#pragma once

#include <optional>
#include <string_view>

#include "core/base/expected.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "plugin/api/sources/roster.hpp"

namespace blindspot::api {

/// A position to review, and perhaps a move to try in it.
struct PositionQuestion {
  History history;
  std::optional<Move> tried;
  GivenRating rating;
  std::optional<int> most_depth;  ///< for a quick first answer

  /// `fen` may be "startpos". `moves` are played from it; they may be SAN or UCI, and numbered. `tried` may be empty.
  static Expected<PositionQuestion> parse(std::string_view fen, std::string_view moves, std::string_view tried);
};

}  // namespace blindspot::api
