#include "core/analysis/commented_score.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "core/base/text.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/piece.hpp"

namespace blindspot::analysis {

std::optional<WhiteScore> commented_score(const GameMove& node) {
  const auto argument = comment_command(node, "eval");
  if (!argument) return std::nullopt;
  const std::string_view text = split(*argument, ',').front();  // a depth may follow
  if (text.starts_with('#')) {
    const auto moves = parse_number<std::int16_t>(text.substr(1));
    return moves && *moves != 0 ? std::optional(WhiteScore(Score::mate_in(*moves), Color::White)) : std::nullopt;
  }
  // ChessBase writes whole centipawns and a depth. Its mates are numbers near 30,000.
  constexpr int kLargestCentipawns = 10'000;
  if (const auto centipawns = parse_number<int>(text); centipawns && text.size() < argument->size())
    return WhiteScore(Score::centipawns(std::clamp(*centipawns, -kLargestCentipawns, kLargestCentipawns)),
                      Color::White);
  const auto pawns = parse_number<double>(text);
  if (!pawns || std::abs(*pawns) > 1000) return std::nullopt;
  return WhiteScore(Score::centipawns(static_cast<int>(std::lround(*pawns * 100))), Color::White);
}

}  // namespace blindspot::analysis
