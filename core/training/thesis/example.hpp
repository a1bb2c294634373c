#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/move.hpp"

// The tasks of Goren's thesis, and what they learn from.

namespace blindspot::training {

/// Stored in model files: never renumber.
enum class Task : std::uint8_t {
  Result,      ///< of a finished game: White, Black or a draw
  Winner,      ///< of a game in progress: White or Black
  Miss,        ///< an only move is found or missed
  Difficulty,  ///< a puzzle is easy or difficult
  Theme,       ///< a puzzle lacks or has one theme
};
/// In the order of the tasks.
inline constexpr std::array<std::string_view, 5> kTaskNames{"result", "winner", "miss", "difficulty", "themes"};
constexpr std::string_view name(Task task) { return kTaskNames[static_cast<std::size_t>(task)]; }
constexpr bool is_about_games(Task task) { return task == Task::Result || task == Task::Winner; }

/// In the order of the labels.
std::span<const std::string_view> class_names(Task task);

/// The lengths of game that the thesis studies.
inline constexpr std::size_t kShortestGame = 11;
inline constexpr std::size_t kLongestGame = 100;
inline constexpr int kDraw = 2;

struct Example {
  History history;
  std::vector<Move> line;  ///< the engine's, or the solution; empty for games
  int label = 0;           ///< for games, the winner's `index` or kDraw
  std::uint64_t game = 0;  ///< examples from one game never part between training and testing
};

/// As many examples of each class as of the rarest, and no more than `most` in all. They keep their order.
std::vector<std::size_t> balanced_indices(std::span<const Example> examples, Task task, std::uint64_t seed,
                                          std::size_t most = SIZE_MAX);
std::vector<Example> balanced(const std::vector<Example>& examples, Task task, std::uint64_t seed,
                              std::size_t most = SIZE_MAX);

}  // namespace blindspot::training
