#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "core/chess/board.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/san.hpp"
#include "core/learn/dataset.hpp"
#include "core/learn/model_file.hpp"

namespace blindspot::features {

/// How many moves on each side of a position a model sees.
struct MoveWindow {
  static constexpr std::uint8_t kMostBefore = 100;
  static constexpr std::uint8_t kMostAfter = 8;

  std::uint8_t before = 1;
  std::uint8_t after = 3;
};

/// What a model sees. Stored in model files: never renumber.
enum class FeatureSet : std::uint8_t {
  AllPlus = 1,  ///< for misses: ALL, the rating, the gap, recapture and sacrifice
  Full,         ///< ALL, the human policy's view, and whatever else Blindspot knows for the task
  San,          ///< piece, target square, capture and check
  SanWithoutPiece,
  SanWithoutSquare,
  SanWithoutCapture,
  SanWithoutCheck,
  Uci,    ///< both squares
  All,    ///< SAN, the source square and the captured piece
  Board,  ///< 64 × 13 flags, and no moves
};
/// In the order of the sets.
inline constexpr std::array<std::string_view, 10> kFeatureSetNames{
    "all-plus",       "full",         "san", "san-no-piece", "san-no-square",
    "san-no-capture", "san-no-check", "uci", "all",          "board"};

struct FeatureChoice {
  FeatureSet set = FeatureSet::Full;
  MoveWindow window;

  /// Only the thesis's raw moves or board.
  bool is_raw() const { return set >= FeatureSet::San; }
  static FeatureChoice load(learn::ModelReader& reader);
};

/// Goren's features, or the ALL set for a choice that is not raw. The moves before are those played, newest first; the
/// moves after are `line`, which must never be what the person went on to play. Squares are seen from the side to move,
/// so that both colours share what is learnt.
void add_raw_features(const History& history, std::span<const Move> line, FeatureChoice choice,
                      learn::Features& features);

inline void add_raw_moves(const History& history, std::span<const Move> line, MoveWindow window,
                          learn::Features& features) {
  add_raw_features(history, line, {FeatureSet::All, window}, features);
}

}  // namespace blindspot::features
