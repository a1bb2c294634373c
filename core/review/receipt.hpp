#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/score.hpp"
#include "core/base/text.hpp"
#include "core/chess/game.hpp"
#include "core/chess/move.hpp"

// The entries of `[%bs …]`, by which our notes are known again. Their meaning never changes.

namespace blindspot::review {

/// FNV-1a over the words from last to first, so that every ending of a text is checked in one pass, however another
/// program has wrapped its lines.
class Checksum {
 public:
  void prepend(std::string_view word) {
    for (const unsigned char c : std::string(word) + ' ') state_ = (state_ ^ c) * 16777619U;
  }
  std::string text() const { return fmt::format("{:06x}", state_ >> 8); }

  static std::string of(std::string_view text) {
    Checksum sum;
    const auto all = words(text);
    std::for_each(all.rbegin(), all.rend(), [&](std::string_view word) { sum.prepend(word); });
    return sum.text();
  }

 private:
  std::uint32_t state_ = 2166136261U;
};

/// Empty for a variation that has notes, and so is the user's.
std::string receipt_for(const Variation& line);

/// By value, since other programs write 0.30 as 0.3.
std::string receipt_for(analysis::WhiteScore score);

/// For the argument of `[%cal]` or `[%csl]`, in any order.
std::string receipt_for_drawing(std::string_view argument);

/// The evaluations of ours that stand alone in their comments. The game's first comment vouches for all of them.
class BareEvaluations {
 public:
  void add(std::size_t ply, Move move, analysis::WhiteScore score);
  bool has(std::size_t ply, Move move, analysis::WhiteScore score) const;

  /// Such as `p30:x7Qa--9k`: from ply 30 on, two characters for each ply.
  std::vector<std::string> entries() const;
  /// Ignores an entry of another kind.
  void read(std::string_view entry);

 private:
  std::map<std::size_t, std::string> marks_;
};

}  // namespace blindspot::review
