#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/training/thesis/example.hpp"

namespace blindspot::training {

/// Two moves that people often miss, or often find.
struct Lesson {
  /// Which two moves they are.
  enum class Pattern : std::uint8_t {
    Reply,     ///< the only move, and the reply to it
    FollowUp,  ///< the only move, and the same side's next
    Answer,    ///< the opponent's last move, and the only move
  };

  Pattern pattern;
  std::string sequence;   ///< in SAN
  std::size_t count = 0;  ///< how often it was missed or, for an answer, found
  std::size_t met = 0;
  std::optional<std::uint64_t> last_game;
  std::vector<std::string> examples;  ///< FENs of a few such times, with the only move to play

  bool is_missed() const { return pattern != Pattern::Answer; }
  double miss_rate() const { return static_cast<double>(is_missed() ? count : met - count) / static_cast<double>(met); }
};

class LessonBook {
 public:
  /// An example of the miss task. A sequence counts once in a game, since a move that is missed often stays on the
  /// board.
  void add(const Example& example);
  /// Up to `most`, the commonest first. Sequences that are missed, or found, more than only moves at large come before
  /// others in the choice, or every common recapture would be among the missed too.
  std::vector<Lesson> lessons(bool missed, std::size_t most) const;

 private:
  std::map<std::pair<Lesson::Pattern, std::string>, Lesson> seen_;
  std::size_t positions_ = 0;
  std::size_t misses_ = 0;
};

}  // namespace blindspot::training
